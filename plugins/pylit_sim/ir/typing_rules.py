"""Which operand types an operation takes, and what type it gives."""

from __future__ import annotations

from collections.abc import Sequence

from pylit_sim.ir.types import (
    I1,
    I32,
    TOKEN,
    ArrayType,
    FloatType,
    IntType,
    PointerType,
    StructType,
    Type,
    VectorType,
    like,
    member_type,
    primitive_bits,
)
from pylit_sim.ir.values import ConstantAggregate, ConstantInt, ConstantSplat, ConstantZero, Undef, Value

# The kinds of the source and of the result, and whether the width must grow (1) or shrink (-1).
_CASTS: dict[str, tuple[type[Type], type[Type], int]] = {
    "trunc": (IntType, IntType, -1),
    "zext": (IntType, IntType, 1),
    "sext": (IntType, IntType, 1),
    "fptrunc": (FloatType, FloatType, -1),
    "fpext": (FloatType, FloatType, 1),
    "uitofp": (IntType, FloatType, 0),
    "sitofp": (IntType, FloatType, 0),
    "fptoui": (FloatType, IntType, 0),
    "fptosi": (FloatType, IntType, 0),
    "ptrtoint": (PointerType, IntType, 0),
    "ptrtoaddr": (PointerType, IntType, 0),
    "inttoptr": (IntType, PointerType, 0),
    "addrspacecast": (PointerType, PointerType, 0),
}


def lanes(type_: Type) -> tuple[int, bool] | None:
    return (type_.count, type_.scalable) if isinstance(type_, VectorType) else None


def cast_is_valid(opcode: str, source: Type, result: Type) -> bool:
    if opcode == "bitcast":
        return _bitcast_is_valid(source, result)
    source_kind, result_kind, growth = _CASTS[opcode]
    old, new = source.scalar, result.scalar
    if not (isinstance(old, source_kind) and isinstance(new, result_kind)) or lanes(source) != lanes(result):
        return False
    return old is not new and (not growth or (primitive_bits(new) - primitive_bits(old)) * growth > 0)


def _bitcast_is_valid(source: Type, result: Type) -> bool:
    single = (1, False)
    source_lanes, result_lanes = lanes(source) or single, lanes(result) or single
    if isinstance(source.scalar, PointerType) or isinstance(result.scalar, PointerType):
        return source.scalar is result.scalar and source_lanes == result_lanes
    if any(isinstance(type_, (ArrayType, StructType)) for type_ in (source, result)):
        return False
    return primitive_bits(source) == primitive_bits(result) and source_lanes[1] == result_lanes[1]


def indexed_type(source: Type, indices: Sequence[Value]) -> Type | None:
    """What a getelementptr points at; None if its indices do not fit. The first index steps over `source`."""
    for index in indices[1:]:
        if isinstance(source, (ArrayType, VectorType)):
            source = source.element
            continue
        number = splat_integer(index) if index.type.scalar is I32 else None
        member = None if number is None else member_type(source, number)
        if member is None or (isinstance(index.type, VectorType) and index.type.scalable):
            return None
        source = member
    return source


def splat_integer(value: Value) -> int | None:
    """The value of an integer constant, or of every element of a vector of them."""
    if isinstance(value, ConstantSplat):
        value = value.operands[0]
    if isinstance(value, ConstantZero) and isinstance(value.type.scalar, IntType):
        return 0
    return value.value if isinstance(value, ConstantInt) else None


def gep_result(operands: Sequence[Value]) -> Type:
    """The base's pointer type, as a vector if any operand is one."""
    for operand in operands:
        if isinstance(operand.type, VectorType):
            return like(operand.type, operands[0].type.scalar)
    return operands[0].type


def nested_member_type(aggregate: Type, indices: Sequence[int]) -> Type | None:
    member: Type | None = aggregate
    for index in indices:
        member = member and member_type(member, index)
    return member


def select_fault(condition: Type, first: Type, second: Type) -> str:
    """Why a select may not have operands of these types; empty if it may."""
    if first is not second:
        return "both values to select must have same type"
    if first is TOKEN:
        return "select values cannot have token type"
    if not isinstance(condition, VectorType):
        return "" if condition is I1 else "select condition must be i1 or <n x i1>"
    if condition.element is not I1:
        return "vector select condition element type must be i1"
    if not isinstance(first, VectorType):
        return "selected values for vector select must be vectors"
    if lanes(first) != lanes(condition):
        return "vector select requires selected vectors to have the same vector length as select condition"
    return ""


def vector_operation_result(opcode: str, operands: Sequence[Value]) -> Type | None:
    """The type of an extractelement, insertelement or shufflevector; None if the operands do not fit."""
    vector, last = operands[0].type, operands[-1]
    if not isinstance(vector, VectorType):
        return None
    if opcode == "shufflevector":
        fits = operands[1].type is vector and _is_mask(last, vector)
        return like(last.type, vector.element) if fits else None
    if not isinstance(last.type, IntType):
        return None
    if opcode == "extractelement":
        return vector.element
    return vector if operands[1].type is vector.element else None


def _is_mask(mask: Value, vector: VectorType) -> bool:
    if not isinstance(mask.type, VectorType) or (mask.type.element, mask.type.scalable) != (
        I32,
        vector.scalable,
    ):
        return False
    if isinstance(mask, (Undef, ConstantZero)):
        return True
    if vector.scalable or not isinstance(mask, (ConstantAggregate, ConstantSplat)):
        return False
    return all(
        isinstance(lane, Undef) or (isinstance(lane, ConstantInt) and lane.unsigned < 2 * vector.count)
        for lane in mask.operands
    )


def takes_fast_math(type_: Type) -> bool:
    """Whether a call, phi or select of this type may have fast-math flags."""
    if isinstance(type_, StructType) and type_.name is None and len(set(type_.elements)) == 1:
        type_ = type_.elements[0]
    else:
        while isinstance(type_, ArrayType):
            type_ = type_.element
    return isinstance(type_.scalar, FloatType)
