"""Compound constants in their one canonical form, folded as LLVM folds them when it reads a module."""

from __future__ import annotations

import operator
from collections.abc import Iterator, Sequence

from pylit_sim.ir.types import (
    I8,
    I32,
    I64,
    PPC_FP128,
    ArrayType,
    FloatType,
    IntType,
    StructType,
    Type,
    VectorType,
    like,
    vector_type,
)
from pylit_sim.ir.typing_rules import gep_result, indexed_type, lanes, splat_integer
from pylit_sim.ir.values import (
    Constant,
    ConstantAggregate,
    ConstantExpr,
    ConstantFloat,
    ConstantInt,
    ConstantSplat,
    ConstantString,
    ConstantZero,
    Poison,
    Undef,
    Value,
    is_null,
    null_value,
)

BINARY_OPERATORS = {"add": operator.add, "sub": operator.sub, "xor": operator.xor}
_LONGEST_UNROLLED_VECTOR = 1 << 16


def aggregate(type_: Type, elements: Sequence[Constant]) -> Constant:
    if all(map(is_null, elements)):
        return ConstantZero(type_)
    kind = type(elements[0])
    if issubclass(kind, Undef) and all(type(element) is kind for element in elements):
        return kind(type_)
    if isinstance(type_, VectorType) and _is_number(elements[0]) and len(set(elements)) == 1:
        return ConstantSplat(type_, elements[:1])
    if isinstance(type_, ArrayType) and type_.element is I8:
        codes = [element.unsigned for element in elements if isinstance(element, ConstantInt)]
        if len(codes) == len(elements):
            return ConstantString(type_, "".join(map(chr, codes)))
    return ConstantAggregate(type_, elements)


def splat(type_: VectorType, element: Constant) -> Constant:
    if is_null(element) or isinstance(element, Undef):
        return aggregate(type_, [element])
    if _is_number(element) or not (type_.scalable or _can_unroll(type_)):
        return ConstantSplat(type_, [element])
    if not type_.scalable:
        return ConstantAggregate(type_, [element] * type_.count)
    first = ConstantExpr("insertelement", type_, [Poison(type_), element, ConstantInt(I64, 0)])
    return ConstantExpr("shufflevector", type_, [first, Poison(type_), ConstantZero(like(type_, I32))])


def _is_number(constant: Constant) -> bool:
    return isinstance(constant, (ConstantInt, ConstantFloat))


def _can_unroll(type_: VectorType) -> bool:
    return not type_.scalable and type_.count <= _LONGEST_UNROLLED_VECTOR


def vector_elements(vector: Constant) -> Sequence[Constant] | None:
    """A vector's elements, if they are known."""
    type_ = vector.type
    if not isinstance(type_, VectorType) or not _can_unroll(type_):
        return None
    if isinstance(vector, ConstantAggregate):
        return vector.operands
    if isinstance(vector, ConstantSplat):
        return [vector.operands[0]] * type_.count
    if isinstance(vector, Undef):
        return [type(vector)(type_.element)] * type_.count
    return [null_value(type_.element)] * type_.count if isinstance(vector, ConstantZero) else None


def cast(opcode: str, value: Constant, type_: Type) -> Constant:
    if value.type is type_:
        return value
    if isinstance(value, Undef):
        return type(value)(type_)
    if is_null(value) and opcode != "addrspacecast":
        return null_value(type_)
    if isinstance(value, ConstantExpr) and value.opcode == opcode and opcode != "addrspacecast":
        return cast(opcode, value.operands[0], type_)
    if opcode == "bitcast" and splat_integer(value) == -1 and isinstance(type_.scalar, IntType):
        ones = ConstantInt(type_.scalar, -1)
        return splat(type_, ones) if isinstance(type_, VectorType) else ones
    elements = vector_elements(value)
    if elements and lanes(value.type) == lanes(type_):
        return aggregate(type_, [cast(opcode, element, type_.scalar) for element in elements])
    if PPC_FP128 not in (type_, value.type):
        if isinstance(value, ConstantInt) and isinstance(type_, FloatType):
            return ConstantFloat(type_, value.unsigned)
        if isinstance(value, (ConstantInt, ConstantFloat)) and isinstance(type_, IntType):
            return ConstantInt(type_, value.value if isinstance(value, ConstantInt) else value.bits)
    if (
        opcode == "bitcast"
        and _is_number(value)
        and isinstance(type_, VectorType)
        and lanes(type_) == (1, False)
    ):
        return aggregate(type_, [cast(opcode, value, type_.element)])
    return ConstantExpr(opcode, type_, [value])


def binary(opcode: str, left: Constant, right: Constant, flags: tuple[str, ...] = ()) -> Constant:
    type_ = left.type
    if is_null(right) or isinstance(left, Poison):
        return left
    if isinstance(right, Poison) or (is_null(left) and opcode != "sub"):
        return right
    if isinstance(left, Undef) and isinstance(right, Undef) and opcode == "xor":
        return null_value(type_)
    if isinstance(left, Undef) or isinstance(right, Undef):
        return Undef(type_)
    if isinstance(left, ConstantInt) and isinstance(right, ConstantInt):
        return ConstantInt(left.type, BINARY_OPERATORS[opcode](left.value, right.value))
    lefts, rights = vector_elements(left), vector_elements(right)
    if lefts and rights:
        return aggregate(type_, [binary(opcode, *pair) for pair in zip(lefts, rights, strict=True)])
    if isinstance(left, ConstantInt) and opcode != "sub":
        left, right = right, left
    return ConstantExpr(opcode, type_, [left, right], flags)


def getelementptr(
    source: Type, operands: Sequence[Constant], flags: tuple[str, ...], inrange: tuple[int, int] | None
) -> Constant:
    base, *indices = operands
    type_ = gep_result(operands)
    if isinstance(base, Undef):
        return type(base)(type_)
    if not indices or (not inrange and all(is_null(index) or isinstance(index, Undef) for index in indices)):
        return splat(type_, base) if isinstance(type_, VectorType) and base.type is not type_ else base
    if isinstance(type_, VectorType):
        operands = [base, *_vector_indices(source, indices, type_)]
    return ConstantExpr("getelementptr", type_, operands, flags, source, inrange)


def _vector_indices(source: Type, indices: Sequence[Constant], shape: VectorType) -> Iterator[Constant]:
    """An index into a struct is a scalar, and every other one a vector."""
    for position, index in enumerate(indices):
        if position and isinstance(indexed_type(source, indices[:position]), StructType):
            yield ConstantInt(I32, splat_integer(index) or 0)
        elif isinstance(index.type, VectorType):
            yield index
        else:
            yield splat(vector_type(index.type, shape.count, shape.scalable), index)


def vector_operation(opcode: str, type_: Type, operands: Sequence[Constant]) -> Constant:
    """An extractelement, insertelement or shufflevector."""
    elements, last = vector_elements(operands[0]), operands[-1]
    if isinstance(last, Undef):
        return Poison(type_)
    if elements and isinstance(last, ConstantInt):
        index = last.unsigned
        if index >= len(elements):
            return Poison(type_)
        if opcode == "extractelement":
            return elements[index]
        return aggregate(type_, [*elements[:index], operands[1], *elements[index + 1 :]])
    if opcode == "shufflevector":
        others, mask = vector_elements(operands[1]), vector_elements(last)
        if elements and others and mask:
            both = [*elements, *others]
            chosen = [both[m.value] if isinstance(m, ConstantInt) else Undef(type_.scalar) for m in mask]
            return aggregate(type_, chosen)
        if isinstance(type_, VectorType) and is_null(last) and (first := _inserted_first(operands[0])):
            return splat(type_, first)
    return ConstantExpr(opcode, type_, operands)


def _inserted_first(vector: Constant) -> Constant | None:
    inserts = isinstance(vector, ConstantExpr) and vector.opcode == "insertelement"
    return vector.operands[1] if inserts and splat_integer(vector.operands[2]) == 0 else None


def shuffle_mask(mask: Value) -> Constant:
    """The mask with poison for every lane that it leaves open."""
    assert isinstance(mask, Constant)
    if isinstance(mask, ConstantAggregate):
        return aggregate(mask.type, [shuffle_mask(lane) for lane in mask.operands])
    return Poison(mask.type) if isinstance(mask, Undef) else mask
