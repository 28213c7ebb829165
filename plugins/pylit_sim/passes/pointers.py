"""Where pointers point."""

from __future__ import annotations

from collections.abc import Callable

from pylit_sim.ir.instructions import Alloca, Call, GetElementPtr, Instruction, Phi
from pylit_sim.ir.layout import DataLayout
from pylit_sim.ir.module import GlobalAlias, GlobalValue
from pylit_sim.ir.types import ArrayType, PointerType, StructType, VectorType, is_scalable
from pylit_sim.ir.values import Argument, ConstantExpr, ConstantInt, Value
from pylit_sim.passes.calls import attributes_of, intrinsic_name

_MAX_STEPS = 10
_SAME_OBJECT_INTRINSICS = (
    "llvm.launder.invariant.group",
    "llvm.strip.invariant.group",
    "llvm.ptrmask",
    "llvm.threadlocal.address",
)


def constant_index(value: Value) -> int | None:
    return value.value if isinstance(value, ConstantInt) else None


def gep_offset(
    layout: DataLayout,
    gep: GetElementPtr | ConstantExpr,
    index_of: Callable[[Value], int | None] = constant_index,
) -> int | None:
    """The bytes that a GEP adds; None unless all its indices are known."""
    type_, offset = gep.source_type, 0
    if type_ is None or is_scalable(type_):
        return None
    for position, operand in enumerate(gep.operands[1:]):
        index = index_of(operand)
        if index is None:
            return None
        if position and isinstance(type_, StructType):
            offset += layout.member_offsets(type_)[index]
            type_ = type_.elements[index]
            continue
        if position and isinstance(type_, (ArrayType, VectorType)):
            type_ = type_.element
        offset += index * layout.alloc_size(type_)
    return offset


def base_and_offset(layout: DataLayout, pointer: Value) -> tuple[Value, int]:
    """What a pointer is made from by casts and constant offsets, and their sum."""
    total, seen = 0, set()
    while isinstance(pointer, (Instruction, ConstantExpr)) and pointer not in seen:
        seen.add(pointer)
        offset = 0 if pointer.opcode in ("bitcast", "addrspacecast") else None
        if isinstance(pointer, (GetElementPtr, ConstantExpr)) and pointer.opcode == "getelementptr":
            offset = gep_offset(layout, pointer)
        if offset is None or not isinstance(pointer.type, PointerType):
            break
        pointer, total = pointer.operands[0], total + offset
    return pointer, total


def slot_size(layout: DataLayout, slot: Alloca) -> int | None:
    """In bytes; None if it is not known before the program runs."""
    count = slot.operands[0]
    if not isinstance(count, ConstantInt) or is_scalable(slot.allocated_type):
        return None
    return count.unsigned * layout.alloc_size(slot.allocated_type)


def is_static(slot: Alloca) -> bool:
    """Whether it is part of the frame, given that it lies in the entry block."""
    return isinstance(slot.operands[0], ConstantInt) and "inalloca" not in slot.flags


def derived_from(pointer: Value) -> Value | None:
    """The pointer into the same object that this one is computed from."""
    if isinstance(pointer, Call):
        attributes = attributes_of(pointer)
        returned = [arg for n, arg in enumerate(pointer.args) if "returned" in attributes.param(n)]
        return (
            pointer.args[0]
            if intrinsic_name(pointer) in _SAME_OBJECT_INTRINSICS
            else next(iter(returned), None)
        )
    if isinstance(pointer, (Instruction, ConstantExpr)):
        is_derived = pointer.opcode in ("getelementptr", "bitcast", "addrspacecast")
        return pointer.operands[0] if is_derived else None
    return None


def underlying_objects(pointer: Value) -> set[Value]:
    """The objects that a pointer may point into, or the values behind which they are hidden."""
    objects, seen, pending = set(), set(), [pointer]
    while pending:
        value = pending.pop()
        for _ in range(_MAX_STEPS):
            value = derived_from(value) or value
        if value in seen:
            continue
        seen.add(value)
        if isinstance(value, Phi):
            pending += value.operands
        elif isinstance(value, Instruction) and value.opcode == "select":
            pending += value.operands[1:]
        else:
            objects.add(value)
    return objects


def is_identified_object(value: Value) -> bool:
    """Whether it is an object that no other such value points into."""
    if isinstance(value, Argument):
        return not {"noalias", "byval"}.isdisjoint(value.parent.attributes.param(value.index))
    if isinstance(value, Call):
        return "noalias" in attributes_of(value).result
    return isinstance(value, (Alloca, GlobalValue)) and not isinstance(value, GlobalAlias)
