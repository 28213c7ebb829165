"""The value history: where each variable is, over which addresses."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from itertools import count
from typing import NamedTuple

from pylit_sim.codegen.code import Code
from pylit_sim.codegen.liveness import members
from pylit_sim.codegen.machine import DebugValue, Entity, GlobalAddress, InSlot, Operand, SlotAddress
from pylit_sim.codegen.scopes import ScopeMap
from pylit_sim.codegen.target import Register
from pylit_sim.codegen.tracking import Claims
from pylit_sim.dwarf.assembly import Symbol
from pylit_sim.dwarf.constants import OPERATIONS
from pylit_sim.dwarf.facts import AddressOf, Computed, InRegister, Local, Number, Piece, Pieces, Scope, Source
from pylit_sim.ir.module import GlobalValue


class _Stretch(NamedTuple):
    first: int
    end: int
    pieces: Pieces


class History:
    def __init__(self, code: Code, symbols: Mapping[GlobalValue, Symbol], entry_values: bool) -> None:
        self._code = code
        self._function = code.function
        self._symbols = symbols
        self._ranks = count()
        self._entry_values = code.function.entry_values if entry_values else {}

    def add_locals(self, scopes: ScopeMap) -> None:
        """Give each scope its variables and labels. The table of stack variables has the last word."""
        homes: dict[Entity, list[DebugValue]] = {}
        for value in self._function.stack_variables:
            self._function.check(value)
            homes.setdefault(value.entity, []).append(value)
        for entity, values in homes.items():
            if scope := scopes.of_entity(entity):
                self._add(scope, Local(entity.node, self._pieces(values)))
        for entity, changes in self._changes().items():
            scope = scopes.of_entity(entity)
            if scope in scopes.positions and entity not in homes and changes:
                self._add(scope, self._local(entity, changes, scopes.positions[scope]))
        for position, label in enumerate(self._code.instructions):
            if isinstance(label, DebugValue) and label.opcode == "DBG_LABEL":
                self._function.check(label)
                if scope := scopes.of_entity(label.entity):
                    self._add(scope, Local(label.entity.node, address=self._code.label(position)))

    def _add(self, scope: Scope, local: Local) -> None:
        scope.locals.append(local._replace(rank=next(self._ranks)))

    def _changes(self) -> dict[Entity, list[tuple[int, Pieces]]]:
        """For each variable, the instructions at which it is somewhere new."""
        claims, holding, reported = Claims(self._function), 0, 0
        changes: dict[Entity, list[tuple[int, Pieces]]] = {}
        current: dict[Entity, set[DebugValue]] = {}
        for position, instruction in enumerate(self._code.instructions):
            if isinstance(instruction, DebugValue):
                self._function.check(instruction)
                changes.setdefault(instruction.entity, [])
            elif holding != reported:
                toggled = [claims.values[number] for number in members(holding ^ reported)]
                for value in toggled:
                    current.setdefault(value.entity, set()).symmetric_difference_update([value])
                for entity in {value.entity for value in toggled}:
                    changes[entity].append(
                        (position, self._pieces(current[entity]) or self._on_entry(entity))
                    )
                reported = holding
            holding = claims.after(instruction, holding)
        return changes

    def _on_entry(self, entity: Entity) -> Pieces:
        """A parameter that never changes still has the value that its register had at the call."""
        if entity not in self._entry_values:
            return ()
        expression = self._function.module.nodes.expression((OPERATIONS["LLVM_entry_value"], 1))
        return (Piece((InRegister(self._entry_values[entity].dwarf_number),), expression),)

    def _local(
        self, entity: Entity, changes: list[tuple[int, Pieces]], scope: list[tuple[int, int]]
    ) -> Local:
        stretches: list[_Stretch] = []
        ends = [*(position for position, _ in changes[1:]), len(self._code.instructions)]
        for (first, pieces), end in zip(changes, ends, strict=True):
            if stretches and stretches[-1][1:] == (first, pieces):
                first = stretches.pop().first
            if pieces:
                stretches.append(_Stretch(first, end, pieces))
        is_function_wide = not entity.inlined_at and entity.node.fields["scope"].kind == "DISubprogram"
        if not is_function_wide:
            stretches = [stretch for stretch in stretches if _meets(stretch, scope)]
        is_simple = len(stretches) == 1 and len(stretches[0].pieces) == 1
        if is_simple and stretches[0].first <= scope[0][0] and stretches[0].end >= scope[-1][1]:
            return Local(entity.node, stretches[0].pieces)
        history = [
            (span, pieces) for first, end, pieces in stretches for span in self._code.spans(first, end)
        ]
        return Local(entity.node, history=history)

    def _pieces(self, values: Iterable[DebugValue]) -> Pieces:
        """In the order of their fragments. Of two that overlap, the first is kept."""
        pieces, covered = [], 0
        for value in sorted(values, key=lambda value: value.extent[0]):
            sources = tuple(filter(None, map(self._source, value.uses)))
            if len(sources) == len(value.uses) and value.extent[0] >= covered:
                pieces.append(Piece(sources, value.expression, value.indirect))
                covered = sum(value.extent)
        return tuple(pieces)

    def _source(self, operand: Operand) -> Source | None:
        if isinstance(operand, Register):
            return InRegister(operand.dwarf_number)
        if isinstance(operand, SlotAddress) and operand.slot.base:
            return Computed(operand.slot.base.dwarf_number, operand.slot.offset + operand.offset)
        if isinstance(operand, InSlot) and operand.slot.base:
            return Computed(operand.slot.base.dwarf_number, operand.slot.offset, operand.slot.size)
        if isinstance(operand, GlobalAddress) and isinstance(operand.value, GlobalValue):
            return AddressOf(self._symbols[operand.value], operand.offset)
        return operand if isinstance(operand, Number) else None


def _meets(stretch: _Stretch, ranges: list[tuple[int, int]]) -> bool:
    index = bisect_right(ranges, stretch.first, key=lambda pair: pair[1])
    return index < len(ranges) and ranges[index][0] < stretch.end
