"""What one debug record says, in terms of machine operands."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeGuard

from pylit_sim.codegen.builder import Builder
from pylit_sim.codegen.machine import WHOLE, DebugValue, Entity, Extent, Operand, is_entry_value
from pylit_sim.dwarf.nodes import linked, number, underlying
from pylit_sim.ir.expressions import fragment, operations
from pylit_sim.ir.instructions import DebugRecord, Instruction
from pylit_sim.ir.metadata import MDNode
from pylit_sim.ir.types import Type
from pylit_sim.ir.values import Argument, Constant, Undef, Value
from pylit_sim.passes.debug.dwarf_ops import (
    add_offset,
    apply_to_argument,
    as_stack_value,
    on_only_argument,
    ops,
)
from pylit_sim.passes.records import elements_of, is_list, location_values


class Statement(NamedTuple):
    """A record of any kind, in one form. If `indirect`, the expression gives the variable's address."""

    entity: Entity
    location: MDNode
    values: Sequence[Value | None]
    elements: tuple[int, ...]
    indirect: bool

    @property
    def extent(self) -> Extent:
        return fragment(self.elements) or WHOLE


def read_record(record: DebugRecord, store: Instruction | None) -> Statement | None:
    """`store` is what a #dbg_assign is linked to, if that still exists: then the variable is in memory."""
    if not record.variable or not record.debug_loc:
        return None
    entity = Entity(record.variable, linked(record.debug_loc, "inlinedAt"))
    elements, values = elements_of(record.expression), location_values(record)
    if store and _is_defined(record.address):
        part = fragment(elements)
        elements = elements_of(record.address_expression) + (ops("LLVM_fragment", *part) if part else ())
        return Statement(entity, record.debug_loc, [record.address], elements, indirect=True)
    if record.kind == "declare" and not any(map(_is_defined, values)):
        return None
    is_killed = not values and not is_list(record) and record.kind != "label"
    return Statement(
        entity, record.debug_loc, [None] if is_killed else values, elements, record.kind == "declare"
    )


def _is_defined(operand: object) -> TypeGuard[Value]:
    return isinstance(operand, Value) and not isinstance(operand, Undef)


class Describer:
    def __init__(
        self,
        builder: Builder,
        folded: Mapping[Value, tuple[Operand, int]],
        arrivals: Mapping[Value, Sequence[Operand]],
    ) -> None:
        self.arrivals = arrivals
        self._builder = builder
        self._folded = folded

    def at(self, statement: Statement, operands: Sequence[Operand]) -> DebugValue:
        function, elements = self._builder.function, statement.elements
        expression = function.module.nodes.expression(
            on_only_argument(elements) if len(operands) == 1 else elements
        )
        return function.describe(
            statement.entity, statement.location, operands, expression, statement.indirect
        )

    def lower(self, statement: Statement, on_arrival: bool = False) -> list[DebugValue]:
        """With `on_arrival`, an argument is where the caller put it, and not in its virtual register."""
        on_arrival |= is_entry_value(statement.elements)
        operands: list[Sequence[Operand]] = []
        for index, value in enumerate(statement.values):
            if isinstance(value, Instruction) and value in self._folded:
                base, offset = self._folded[value]
                moved = apply_to_argument(statement.elements, index, add_offset(offset))
                statement = statement._replace(
                    elements=moved if statement.indirect else as_stack_value(moved)
                )
                operands.append([base])
            else:
                operands.append(self._parts(value, on_arrival))
        if len(operands) == 1 and len(operands[0]) > 1 and statement.values[0] and _is_plain(statement):
            return self._fragments(statement, statement.values[0].type, operands[0])
        return [self.at(statement, [parts[0] if len(parts) == 1 else None for parts in operands])]

    def _parts(self, value: Value | None, on_arrival: bool) -> Sequence[Operand]:
        if isinstance(value, Constant):
            return [self._builder.shapes.constant(value)]
        if isinstance(value, Argument) and on_arrival:
            return self.arrivals[value]
        return self._builder.values.known.get(value, ()) if value else ()

    def _fragments(self, statement: Statement, type_: Type, operands: Sequence[Operand]) -> list[DebugValue]:
        """A value in several registers is described as several fragments."""
        variable_type = underlying(linked(statement.entity.node, "type"))
        start, bits = statement.extent
        if statement.extent == WHOLE and variable_type:
            bits = number(variable_type.get("size")) or bits
        values = []
        for operand, part in zip(operands, self._builder.shapes.parts(type_), strict=True):
            offset = 8 * part.offset
            if offset < bits:
                elements = ops("LLVM_fragment", start + offset, min(8 * part.size, bits - offset))
                values.append(self.at(statement._replace(elements=elements), [operand]))
        return values


def _is_plain(statement: Statement) -> bool:
    """Whether the variable is the value itself."""
    steps = operations(statement.elements)
    return not statement.indirect and all(step.name in ("LLVM_fragment", "stack_value") for step in steps)
