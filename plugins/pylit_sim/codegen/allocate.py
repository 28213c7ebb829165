"""Register allocation by linear scan. A value has one register for its whole life, or else a spill slot.

Unoptimized, a value is also spilled if it outlives its block or a call, as in LLVM's fast allocator.
"""

from __future__ import annotations

from collections.abc import Iterator

from pylit_sim.codegen.liveness import Liveness
from pylit_sim.codegen.machine import (
    CALLS,
    DebugValue,
    InSlot,
    MachineBlock,
    MachineFunction,
    MachineInstruction,
    Operand,
    VirtualRegister,
)
from pylit_sim.codegen.target import Register

_Homes = dict[VirtualRegister, Register | InSlot]
_Contents = dict[Register, VirtualRegister | None]


def allocate_registers(function: MachineFunction) -> None:
    liveness = Liveness(function)
    homes = _assign(function, liveness)
    left_by: dict[MachineBlock, _Contents] = {}
    for block, predecessors in zip(function.blocks, function.predecessors(), strict=True):
        inherits = len(predecessors) == 1 and not block.is_landing_pad
        contents = left_by[block] = dict(left_by.get(predecessors[0], {})) if inherits else {}
        block.instructions = list(_Rewriter(function, block, liveness, homes, contents).instructions())


def _hints(function: MachineFunction) -> dict[Operand, Register]:
    """A value that is copied to or from a register is best kept in it."""
    hints: dict[Operand, Register] = {}
    for copy in function.instructions():
        if copy.opcode == "COPY":
            for value, register in ((copy.defs[0], copy.uses[0]), (copy.uses[0], copy.defs[0])):
                if isinstance(value, VirtualRegister) and isinstance(register, Register):
                    hints.setdefault(value, register)
    return hints


def _assign(function: MachineFunction, liveness: Liveness) -> _Homes:
    target, intervals, hints = function.target, liveness.intervals, _hints(function)
    reserved = target.base_pointer if function.needs_base_pointer else None
    usable = {
        bank: [
            r for r in (*bank.volatile, *(bank.preserved if function.optimize else ())) if r is not reserved
        ]
        for bank in (target.integers, target.floats)
    }
    homes: _Homes = {}
    holders: dict[Register, VirtualRegister] = {}
    for value in sorted(intervals, key=lambda value: intervals[value][0]):
        first, last = intervals[value]
        registers = usable[value.bank] if function.optimize or value not in liveness.crossing else []
        preferred = [hints[value]] if hints.get(value) in registers else []
        chosen, latest_end = None, last
        for register in (*preferred, *registers):
            if liveness.is_free(register, first, last):
                end = intervals[holders[register]][1] if register in holders else -1
                if end < first:
                    chosen = register
                    break
                if end > latest_end:  # If none is vacant, the value that lives longest goes to memory.
                    chosen, latest_end = register, end
        if chosen is None:
            homes[value] = _spill_slot(function, value)
            continue
        if chosen in holders and intervals[holders[chosen]][1] >= first:
            homes[holders[chosen]] = _spill_slot(function, holders[chosen])
        homes[value], holders[chosen] = chosen, value
    return homes


def _spill_slot(function: MachineFunction, value: VirtualRegister) -> InSlot:
    return InSlot(function.new_slot(value.size, 1 << (value.size - 1).bit_length(), "spill-slot"))


class _Rewriter:
    """Puts the homes into one block. `contents` says what was last written to each register."""

    def __init__(
        self,
        function: MachineFunction,
        block: MachineBlock,
        liveness: Liveness,
        homes: _Homes,
        contents: _Contents,
    ) -> None:
        self._function = function
        self._block = block
        self._liveness = liveness
        self._homes = homes
        self._contents = contents

    def instructions(self) -> Iterator[MachineInstruction]:
        for instruction in self._block.instructions:
            if isinstance(instruction, DebugValue):
                yield self._function.redescribe(instruction, [*map(self._whereabouts, instruction.uses)])
                continue
            results = instruction.defs
            yield from self._copy(instruction) if instruction.opcode == "COPY" else self._compute(instruction)
            if instruction.opcode in CALLS:
                self._contents.update(dict.fromkeys(self._function.target.clobbered))
            for result in results:
                if isinstance(home := self._home(result), Register):
                    self._contents[home] = result if isinstance(result, VirtualRegister) else None

    def _home(self, operand: Operand) -> Operand:
        return self._homes.get(operand) if isinstance(operand, VirtualRegister) else operand

    def _whereabouts(self, operand: Operand) -> Operand:
        """A dead value is still in its register until something else is put there."""
        home = self._home(operand)
        if not isinstance(operand, VirtualRegister) or not isinstance(home, Register):
            return home
        if home in self._contents:
            return home if self._contents[home] is operand else None
        return home if self._liveness.is_live_in(operand, self._block) else None

    def _copy(self, copy: MachineInstruction) -> Iterator[MachineInstruction]:
        result, source = self._home(copy.defs[0]), self._home(copy.uses[0])
        if isinstance(result, InSlot) and isinstance(source, Register):
            yield MachineInstruction("SPILL", [result], [source], copy.location)
        elif isinstance(result, Register) and isinstance(source, InSlot):
            yield MachineInstruction("RELOAD", [result], [source], copy.location)
        elif result is not source and source is not None:
            yield from self._compute(copy)

    def _compute(self, instruction: MachineInstruction) -> Iterator[MachineInstruction]:
        """The instruction, after the reloads of what it reads and before the spill of what it writes."""
        reloaded: dict[Operand, Register] = {}
        for use in instruction.uses:
            if (
                isinstance(use, VirtualRegister)
                and isinstance(self._home(use), InSlot)
                and use not in reloaded
            ):
                reloaded[use] = use.bank.scratch[len(reloaded)]
                yield MachineInstruction("RELOAD", [reloaded[use]], [self._home(use)], instruction.location)
        instruction.uses = [reloaded.get(use) or self._home(use) for use in instruction.uses]
        result = instruction.defs[0] if instruction.defs else None
        if isinstance(result, VirtualRegister) and isinstance(slot := self._home(result), InSlot):
            instruction.defs = [result.bank.scratch[0]]
            yield instruction
            yield MachineInstruction("SPILL", [slot], instruction.defs, instruction.location)
        else:
            instruction.defs = [*map(self._home, instruction.defs)]
            yield instruction
