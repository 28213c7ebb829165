"""IR values as machine operands. A value that no register can hold is split into parts."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pylit import Refusal
from pylit_sim.codegen.machine import GlobalAddress, MachineFunction, Operand, SlotAddress, VirtualRegister
from pylit_sim.codegen.target import Bank, Target
from pylit_sim.dwarf.attributes import as_number
from pylit_sim.dwarf.facts import Number
from pylit_sim.ir.layout import DataLayout
from pylit_sim.ir.module import GlobalValue
from pylit_sim.ir.types import (
    ArrayType,
    IntType,
    PointerType,
    StructType,
    Type,
    is_scalable,
    member_type,
    type_text,
)
from pylit_sim.ir.values import BlockAddress, Constant, ConstantExpr, ConstantInt, Undef, Value, is_null

MOST_PARTS = 1 << 16
FREE_CASTS = frozenset(("bitcast", "addrspacecast", "ptrtoint", "ptrtoaddr", "inttoptr", "trunc", "freeze"))


class Part(NamedTuple):
    """What one register holds of a value. Both numbers are in bytes."""

    bank: Bank
    offset: int
    size: int


class Shapes:
    """How the types of one module are split, and what its addresses come to."""

    def __init__(self, layout: DataLayout, target: Target) -> None:
        self.layout = layout
        self._target = target
        self._parts: dict[Type, list[Part]] = {}

    def parts(self, type_: Type) -> list[Part]:
        if type_ not in self._parts:
            self.require_fixed_size(type_)
            if self.layout.store_size(type_) > MOST_PARTS:
                raise Refusal(f"a value of more than {MOST_PARTS} bytes in registers is not simulated")
            self._parts[type_] = self._split(type_)
        return self._parts[type_]

    @staticmethod
    def require_fixed_size(type_: Type) -> None:
        if is_scalable(type_):
            raise Refusal(f"the scalable type '{type_text(type_)}' is not simulated")

    def _split(self, root: Type) -> list[Part]:
        layout, parts, pending = self.layout, [], [(root, 0)]
        while pending:
            type_, start = pending.pop()
            size = layout.store_size(type_)
            if size and isinstance(type_, StructType):
                members = zip(type_.elements, layout.member_offsets(type_), strict=True)
                pending += reversed([(member, start + offset) for member, offset in members])
            elif size and isinstance(type_, ArrayType):
                stride = layout.alloc_size(type_.element)
                pending += [(type_.element, start + index * stride) for index in reversed(range(type_.count))]
            else:
                bank = (
                    self._target.integers
                    if isinstance(type_, (IntType, PointerType))
                    else self._target.floats
                )
                parts += [
                    Part(bank, start + at, min(bank.width, size - at)) for at in range(0, size, bank.width)
                ]
        return parts

    def member_parts(self, aggregate: Type, indices: Sequence[int]) -> slice:
        """Which of an aggregate's parts are those of one member."""
        type_, start = aggregate, 0
        for index in indices:
            offset, type_ = self._member(type_, index)
            start += offset
        first = sum(part.offset < start for part in self.parts(aggregate))
        return slice(first, first + len(self.parts(type_)))

    def _member(self, aggregate: Type, index: int) -> tuple[int, Type]:
        if isinstance(aggregate, StructType):
            return self.layout.member_offsets(aggregate)[index], aggregate.elements[index]
        element = member_type(aggregate, 0) or aggregate.parts()[0]
        return index * self.layout.alloc_size(element), element

    def address_terms(self, source: Type, indices: Sequence[Value]) -> tuple[int, list[tuple[Value, int]]]:
        """What a getelementptr adds: a constant, and indices with their strides."""
        constant, scaled, type_ = 0, [], source
        for position, index in enumerate(indices):
            if position and isinstance(type_, StructType):
                offset, type_ = self._member(type_, _field_number(index))
                constant += offset
                continue
            type_ = type_.parts()[0] if position else type_
            if isinstance(index, ConstantInt):
                constant += index.value * self.layout.alloc_size(type_)
            else:
                scaled.append((index, self.layout.alloc_size(type_)))
        return constant, scaled

    def constant(self, value: Value) -> Operand:
        """A number or an address in a global; None for any other constant."""
        offset = 0
        while isinstance(value, ConstantExpr):
            if value.source_type:
                distance, scaled = self.address_terms(value.source_type, value.operands[1:])
                if scaled:
                    return None
                offset += distance
            elif value.opcode == "trunc" or value.opcode not in FREE_CASTS:
                return None
            value = value.operands[0]
        if isinstance(value, GlobalValue):
            return displaced(GlobalAddress(value), offset)
        number = as_number(value) or (Number(0) if is_null(value) else None)
        return displaced(number, offset) if offset else number


def _field_number(index: Value) -> int:
    """In a getelementptr of vectors, the number is in every lane."""
    lane = index.operands[0] if isinstance(index, Constant) and index.operands else index
    return lane.value if isinstance(lane, ConstantInt) else 0


def displaced(operand: Operand, offset: int) -> Operand:
    """A constant address, moved on; None if the operand is no such thing."""
    if isinstance(operand, SlotAddress):
        return SlotAddress(operand.slot, Number(operand.offset + offset & (1 << 64) - 1).signed)
    if isinstance(operand, GlobalAddress):
        return GlobalAddress(operand.value, Number(operand.offset + offset & (1 << 64) - 1).signed)
    if isinstance(operand, Number):
        return Number(operand.pattern + offset & (1 << operand.bits) - 1, operand.bits)
    return None


class Values:
    """The operands of one function's values."""

    def __init__(self, function: MachineFunction, shapes: Shapes) -> None:
        self.shapes = shapes
        self.known: dict[Value, Sequence[Operand]] = {}
        self._function = function

    def define(self, value: Value) -> list[VirtualRegister]:
        parts = self.shapes.parts(value.type)
        registers = [self._function.new_register(part.bank, part.size) for part in parts]
        self.known[value] = registers
        return registers

    def of(self, value: Value) -> Sequence[Operand]:
        """One operand for each part."""
        if not isinstance(value, Constant):
            return self.known.get(value) or [None] * len(self.shapes.parts(value.type))
        parts, whole = self.shapes.parts(value.type), self.shapes.constant(value)
        if isinstance(value, Undef) or (whole is not None and len(parts) == 1):
            return [whole] * len(parts)
        if isinstance(whole, Number):
            return [Number(whole.pattern >> 8 * at & (1 << 8 * size) - 1, 8 * size) for _, at, size in parts]
        name = ".Lblock_address" if isinstance(value, BlockAddress) else ".Lconstant_pool"
        return [GlobalAddress(name, part.offset) for part in parts]

    def first(self, value: Value) -> Operand:
        return next(iter(self.of(value)), None)
