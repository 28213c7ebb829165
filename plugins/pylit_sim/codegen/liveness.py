"""Where registers are live. Instruction number n reads at point 2n and writes at point 2n + 1."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Iterator

from pylit_sim.codegen.machine import CALLS, DebugValue, MachineBlock, MachineFunction, VirtualRegister
from pylit_sim.codegen.target import Register


def members(mask: int) -> Iterator[int]:
    """The numbers in a set that is held as the bits of an integer."""
    while mask:
        highest = mask.bit_length() - 1
        yield highest
        mask ^= 1 << highest


def postorder(function: MachineFunction) -> list[MachineBlock]:
    entry = function.blocks[0]
    order, seen, path = [], {entry}, [(entry, iter(entry.successors))]
    while path:
        successor = next((block for block in path[-1][1] if block not in seen), None)
        if successor:
            seen.add(successor)
            path.append((successor, iter(successor.successors)))
        else:
            order.append(path.pop()[0])
    return order


class Liveness:
    def __init__(self, function: MachineFunction) -> None:
        self.intervals: dict[VirtualRegister, list[int]] = {}  # the first and the last point
        self.crossing: dict[VirtualRegister, int] = {}  # those live between blocks, with their bit numbers
        self._calls: list[int] = []
        self._reserved: dict[Register, list[tuple[int, int]]] = {}  # as (last point, first point)
        self._clobbered = function.target.clobbered
        self._point = 0
        summaries = [self._scan(block) for block in function.blocks]
        self._live_in = [self._mask(read) for read, _, _ in summaries]
        if self.crossing:
            written = [
                self._mask(r for r in registers if r in self.crossing) for _, registers, _ in summaries
            ]
            live_out = self._solve(function, written)
            ends = [end for _, _, end in summaries]
            self._extend(zip([0, *(end + 1 for end in ends)], self._live_in, strict=False))
            self._extend(zip(reversed(ends), reversed(live_out), strict=True))

    def is_live_in(self, register: VirtualRegister, block: MachineBlock) -> bool:
        return register in self.crossing and bool(self._live_in[block.number] >> self.crossing[register] & 1)

    def is_free(self, register: Register, first: int, last: int) -> bool:
        """Whether calls and the calling convention leave the register alone between two points."""
        call = bisect_left(self._calls, first + 1)
        if register in self._clobbered and call < len(self._calls) and self._calls[call] <= last:
            return False
        ranges = self._reserved.get(register, ())
        index = bisect_left(ranges, (first, 0))
        return index == len(ranges) or ranges[index][1] > last

    def _scan(self, block: MachineBlock) -> tuple[list[VirtualRegister], set[VirtualRegister], int]:
        """Gives the registers that are read before they are written, those written, and the last point."""
        read, written, start = [], set(), self._point
        filled: dict[Register, int] = {}
        for instruction in block.instructions:
            if isinstance(instruction, DebugValue):
                continue
            self._point += 2
            for use in instruction.uses:
                if isinstance(use, VirtualRegister):
                    self._touch(use, self._point)
                    if use not in written:
                        read.append(use)
                elif isinstance(use, Register):
                    self._reserved.setdefault(use, []).append((self._point, filled.get(use, start)))
            if instruction.opcode in CALLS:
                self._calls.append(self._point + 1)
            for result in instruction.defs:
                if isinstance(result, VirtualRegister):
                    self._touch(result, self._point + 1)
                    written.add(result)
                elif isinstance(result, Register):
                    filled[result] = self._point + 1
        self._point += 2
        return read, written, self._point - 1

    def _touch(self, register: VirtualRegister, point: int) -> None:
        interval = self.intervals.setdefault(register, [point, point])
        interval[:] = min(interval[0], point), max(interval[1], point)

    def _mask(self, registers: Iterable[VirtualRegister]) -> int:
        return sum({1 << self.crossing.setdefault(register, len(self.crossing)) for register in registers})

    def _solve(self, function: MachineFunction, written: list[int]) -> list[int]:
        live_in, live_out = self._live_in, [0] * len(function.blocks)
        order, changed = postorder(function), True
        while changed:
            changed = False
            for block in order:
                live = 0
                for successor in block.successors:
                    live |= live_in[successor.number]
                if live != live_out[block.number]:
                    live_out[block.number], changed = live, True
                    live_in[block.number] |= live & ~written[block.number]
            order.reverse()  # What flows along a chain of back edges would take a sweep for each.
        return live_out

    def _extend(self, boundaries: Iterable[tuple[int, int]]) -> None:
        """Stretch each interval to the first of these points at which its register is live."""
        registers, seen = list(self.crossing), 0
        for point, live in boundaries:
            for bit in members(live & ~seen):
                self._touch(registers[bit], point)
            seen |= live
