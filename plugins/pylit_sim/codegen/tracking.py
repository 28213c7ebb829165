"""Follows variables through allocated code: which DBG_VALUEs still hold, within blocks and across them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable

from pylit_sim.codegen.liveness import members, postorder
from pylit_sim.codegen.machine import (
    CALLS,
    DebugValue,
    Entity,
    Extent,
    InSlot,
    MachineFunction,
    MachineInstruction,
    Operand,
    is_entry_value,
)
from pylit_sim.codegen.target import Register


class Claims:
    """A claim is what equal DBG_VALUEs say. A set of claims is the bits of an integer."""

    def __init__(self, function: MachineFunction) -> None:
        self.values: list[DebugValue] = []
        self._effects: dict[MachineInstruction, tuple[Entity, Extent, int | None]] = {}
        self._resting_on: dict[Operand, int] = defaultdict(int)
        self._about: dict[Entity, dict[Extent, int]] = {}
        numbers: dict[Hashable, int] = {}
        for value in function.instructions():
            if isinstance(value, DebugValue) and value.opcode == "DBG_VALUE":
                self._about.setdefault(value.entity, {}).setdefault(value.extent, 0)
                key = (value.entity, value.expression, value.indirect, *value.uses)
                if None not in value.uses and key not in numbers:
                    numbers[key] = len(self.values)
                    self._add(value)
                self._effects[value] = (value.entity, value.extent, numbers.get(key))
        self._overlapping = {entity: _overlaps(parts) for entity, parts in self._about.items()}
        self._lost_in_calls = 0
        for register in function.target.clobbered:
            self._lost_in_calls |= self._resting_on.get(register, 0)

    def _add(self, value: DebugValue) -> None:
        bit = 1 << len(self.values)
        self.values.append(value)
        self._about[value.entity][value.extent] |= bit
        for use in value.uses:
            if isinstance(use, (Register, InSlot)) and not is_entry_value(value.expression.elements):
                self._resting_on[use] |= bit

    def after(self, instruction: MachineInstruction, claims: int) -> int:
        """The claims that hold after an instruction, given those before it."""
        if instruction in self._effects:
            entity, bits, number = self._effects[instruction]
            claims &= ~self._overlapping[entity][bits]
            return claims if number is None else claims | 1 << number
        if instruction.opcode in CALLS:
            claims &= ~self._lost_in_calls
        for result in instruction.defs:
            if result in self._resting_on:
                claims &= ~self._resting_on[result]
        return claims


def _overlaps(claims: dict[Extent, int]) -> dict[Extent, int]:
    """For each part of a variable, the claims about any of its bits."""
    parts, overlapping = sorted(claims), dict(claims)
    for index, part in enumerate(parts):
        later = index + 1
        while later < len(parts) and parts[later][0] < sum(part):
            overlapping[part] |= claims[parts[later]]
            overlapping[parts[later]] |= claims[part]
            later += 1
    return overlapping


def propagate_debug_values(function: MachineFunction) -> None:
    """Make the DBG_VALUEs true when read from top to bottom, as a location list is.

    A claim holds at the start of a block if it does at the end of all predecessors. Where that differs
    from the end of the block above, DBG_VALUEs are inserted.
    """
    claims = Claims(function)
    if not claims.values or len(function.blocks) == 1:
        return
    at_start, at_end = _solve(function, claims)
    for block in function.blocks[1:]:
        above, here = at_end[block.number - 1], at_start[block.number]
        ended = [claims.values[number] for number in members(above & ~here)]
        begun = [claims.values[number] for number in members(here & ~above)]
        replaced = {(value.entity, value.extent) for value in begun}
        block.instructions[:0] = [
            *(
                function.redescribe(v, [None])
                for v in reversed(ended)
                if (v.entity, v.extent) not in replaced
            ),
            *(function.redescribe(value, value.uses) for value in reversed(begun)),
        ]


def _solve(function: MachineFunction, claims: Claims) -> tuple[list[int], list[int]]:
    everything = (1 << len(claims.values)) - 1
    effects = []
    for block in function.blocks:
        made, kept = 0, everything
        for instruction in block.instructions:
            made, kept = claims.after(instruction, made), claims.after(instruction, kept)
        effects.append((made, kept))
    at_start, at_end = [0] * len(effects), [everything] * len(effects)
    order, predecessors, changed = postorder(function)[::-1], function.predecessors(), True
    while changed:
        changed = False
        for block in order:
            holding = everything if block.number else 0
            for predecessor in predecessors[block.number]:
                holding &= at_end[predecessor.number]
            made, kept = effects[block.number]
            at_start[block.number], holding = holding, made | holding & kept
            changed |= holding != at_end[block.number]
            at_end[block.number] = holding
        order.reverse()  # as in `Liveness`
    return at_start, at_end
