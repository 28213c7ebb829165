"""Instructions whose operands are all constants."""

from __future__ import annotations

import math
import operator
import re
import struct
from collections.abc import Sequence
from typing import Literal

from pylit import Refusal
from pylit_sim.ir import constants, floats
from pylit_sim.ir.instructions import (
    BINARY,
    CASTS,
    INTEGER_BINARY,
    Call,
    Compare,
    GetElementPtr,
    Instruction,
    MemberAccess,
    Phi,
)
from pylit_sim.ir.layout import DataLayout
from pylit_sim.ir.module import GlobalValue, GlobalVariable
from pylit_sim.ir.types import (
    DOUBLE,
    FLOAT,
    I1,
    I8,
    ArrayType,
    FloatType,
    IntType,
    PointerType,
    StructType,
    Type,
    int_type,
    member_type,
)
from pylit_sim.ir.values import (
    Constant,
    ConstantAggregate,
    ConstantExpr,
    ConstantFloat,
    ConstantInt,
    ConstantString,
    ConstantZero,
    Poison,
    Undef,
    Value,
    null_value,
)
from pylit_sim.passes.calls import attributes_of, intrinsic_name
from pylit_sim.passes.pointers import base_and_offset, gep_offset
from pylit_sim.passes.simplify import arithmetic

_PURE = {
    *BINARY, *CASTS, "fneg", "icmp", "fcmp", "select", "getelementptr", "extractvalue", "insertvalue",
    "extractelement", "insertelement", "shufflevector",
}  # fmt: skip
_FLOAT_OPERATORS = {
    "fadd": operator.add,
    "fsub": operator.sub,
    "fmul": operator.mul,
    "fdiv": operator.truediv,
}
_MATH_FUNCTION = re.compile(
    r"(__)?(a?(sin|cos|tan)h?|atan2|ceil|floor|exp2?|fabs|fmod|i?logb|log(2|10|1p)?|erf|nearbyint|pow|remainder"
    r"|rint|round|sqrt|trunc)f?(_finite)?"
)
_REPLACEABLE = ("weak", "linkonce", "common", "extern_weak")
_LONGEST_UNROLLED_AGGREGATE = 1 << 12


def cannot_simplify(instruction: Instruction) -> Refusal:
    what = intrinsic_name(instruction) or instruction.opcode
    where = instruction.parent.parent.name
    return Refusal(f"whether LLVM simplifies a '{what}' that is inlined into '@{where}' is not simulated")


def folded(layout: DataLayout, instruction: Instruction) -> Value | None:
    """The constant that it comes to. Refuses where LLVM may find one that we cannot."""
    operands = [operand for operand in instruction.operands if isinstance(operand, Constant)]
    if len(operands) < len(instruction.operands) or isinstance(instruction, Phi):
        return None
    result: Value | None
    if instruction.opcode in _PURE:
        result = _operation(layout, instruction, operands)
    elif isinstance(instruction, Call) and _may_fold(instruction):
        result = _call(instruction)
    elif instruction.opcode == "load" and "volatile" not in instruction.flags:
        source, offset = base_and_offset(layout, operands[0])
        if not isinstance(source, GlobalVariable) or not _never_changes(source):
            return None
        result = _loaded(layout, source.constants()[0], offset, instruction.type)
    else:
        return None
    if result is None:
        raise cannot_simplify(instruction)
    return result


def _never_changes(variable: GlobalVariable) -> bool:
    is_final = not (
        variable.is_declaration or variable.externally_initialized or variable.linkage in _REPLACEABLE
    )
    return variable.is_constant and is_final


def _may_fold(call: Call) -> bool:
    if call.opcode != "call" or not call.args or not isinstance(call.type, (IntType, FloatType, StructType)):
        return isinstance(call.type.scalar, (IntType, FloatType)) and bool(call.args and intrinsic_name(call))
    if name := intrinsic_name(call):
        is_pure = not any(attributes_of(call).function.get("memory", (1,)))
        return is_pure and not name.startswith(("llvm.expect", "llvm.objectsize", "llvm.eh."))
    return bool(_MATH_FUNCTION.fullmatch(call.callee.name))


def _call(call: Call) -> Constant | None:
    name = intrinsic_name(call)
    numbers = [argument.unsigned for argument in call.args if isinstance(argument, ConstantInt)]
    first = call.args[0].type
    if len(numbers) < len(call.args) or not isinstance(first, IntType):
        return None
    if name == "llvm.is.constant":
        return ConstantInt(I1, 1)
    if name.endswith(".with.overflow"):
        opcode, flag = name[6:9], f"n{name[5]}w"
        overflows = arithmetic.binary(opcode, numbers[0], numbers[1], first.bits, (flag,)) is None
        wrapped = _integer(first, arithmetic.binary(opcode, numbers[0], numbers[1], first.bits))
        return constants.aggregate(call.type, [wrapped, ConstantInt(I1, overflows)])
    return (
        _integer(first, arithmetic.intrinsic(name, numbers, first.bits))
        if name in arithmetic.INTRINSICS
        else None
    )


def _integer(type_: IntType, value: int | None) -> Constant:
    return Poison(type_) if value is None else ConstantInt(type_, value)


def _operation(layout: DataLayout, instruction: Instruction, operands: Sequence[Constant]) -> Constant | None:
    opcode, type_, first = instruction.opcode, instruction.type, operands[0]
    if isinstance(instruction, MemberAccess):
        return _member_access(first, instruction.indices, operands[1] if opcode == "insertvalue" else None)
    if opcode == "select":
        return operands[1 if first.value else 2] if isinstance(first, ConstantInt) else None
    if isinstance(instruction, GetElementPtr):
        return _address(layout, instruction, first)
    if opcode in ("extractelement", "insertelement", "shufflevector"):
        result = constants.vector_operation(opcode, type_, operands)
        return None if isinstance(result, ConstantExpr) else result
    if any(isinstance(operand, Poison) for operand in operands):
        return Poison(type_)
    if opcode in CASTS and isinstance(first, Undef):
        return null_value(type_) if opcode in ("zext", "sext", "uitofp", "sitofp") else Undef(type_)
    if opcode == "bitcast" and first.type is type_:
        return first
    if isinstance(first, ConstantFloat):
        return _float_operation(instruction, operands)
    if isinstance(first, ConstantInt):
        return _integer_operation(layout, instruction, first, operands[-1])
    if opcode == "ptrtoint" and isinstance(first, (GlobalValue, ConstantZero)):
        return constants.cast(opcode, first, type_)
    if isinstance(instruction, Compare) and isinstance(first.type, PointerType):
        return _pointer_comparison(instruction.predicate, first, operands[1])
    return None


def _pointer_comparison(predicate: str, left: Constant, right: Constant) -> Constant | None:
    if left == right and not isinstance(left, Undef):
        return ConstantInt(I1, arithmetic.compare(predicate, 0, 0, 1))
    named = [each for each in (left, right) if not isinstance(each, ConstantZero)]
    is_nonnull = isinstance(named[0], GlobalValue) and named[0].linkage != "extern_weak" if named else False
    if predicate in ("eq", "ne") and len(named) == 1 and is_nonnull:
        return ConstantInt(I1, predicate == "ne")
    return None


def _integer_operation(
    layout: DataLayout, instruction: Instruction, left: ConstantInt, right: Constant
) -> Constant | None:
    opcode, type_, bits = instruction.opcode, instruction.type, left.type.bits
    if not isinstance(right, ConstantInt):
        return None
    if isinstance(instruction, Compare):
        return ConstantInt(I1, arithmetic.compare(instruction.predicate, left.unsigned, right.unsigned, bits))
    if opcode in INTEGER_BINARY:  # Folding pays no heed to flags such as `nsw`.
        return _integer(left.type, arithmetic.binary(opcode, left.unsigned, right.unsigned, bits))
    if isinstance(type_, IntType):
        return _integer(type_, arithmetic.cast(opcode, left.unsigned, bits, type_.bits))
    if opcode in ("sitofp", "uitofp"):
        number = left.value if opcode == "sitofp" else left.unsigned
        return _float(type_, number) if number.bit_length() <= 53 else None
    is_plain = not isinstance(type_, PointerType) or bits == layout.pointer_bits(type_.address_space)
    return constants.cast(opcode, left, type_) if is_plain and type_.scalar is type_ else None


def _float(type_: Type, number: float) -> Constant | None:
    """The nearest float or double, if that is finite."""
    if type_ is DOUBLE and math.isfinite(number):
        return ConstantFloat(DOUBLE, floats.double_bits(number))
    if type_ is FLOAT and abs(number) < 3e38:
        return ConstantFloat(FLOAT, int.from_bytes(struct.pack("<f", number), "little"))
    return None


def _float_operation(instruction: Instruction, operands: Sequence[Constant]) -> Constant | None:
    opcode, type_ = instruction.opcode, instruction.type
    numbers = [
        floats.to_float(each) for each in operands if isinstance(each, ConstantFloat) and each.type.bits <= 64
    ]
    if len(numbers) < len(operands) or not all(map(math.isfinite, numbers)):
        return None
    if isinstance(instruction, Compare):
        order = arithmetic.ORDERS.get(instruction.predicate[1:])
        return ConstantInt(I1, order(*numbers) if order else instruction.predicate in ("true", "ord"))
    if opcode in _FLOAT_OPERATORS and (opcode != "fdiv" or numbers[1]):
        return _float(type_, _FLOAT_OPERATORS[opcode](*numbers))
    if opcode in ("fneg", "fpext", "fptrunc"):
        return _float(type_, -numbers[0] if opcode == "fneg" else numbers[0])
    if opcode in ("fptosi", "fptoui") and isinstance(type_, IntType):
        result = ConstantInt(type_, int(numbers[0]))
        fits = int(numbers[0]) == (result.value if opcode == "fptosi" else result.unsigned)
        return result if fits else Poison(type_)
    return (
        constants.cast(opcode, operands[0], type_)
        if opcode == "bitcast" and isinstance(type_, IntType)
        else None
    )


def _members(aggregate: Constant) -> Sequence[Constant] | None:
    type_ = aggregate.type
    if isinstance(aggregate, ConstantString):
        return [ConstantInt(I8, ord(letter)) for letter in aggregate.data]
    if isinstance(aggregate, ConstantAggregate):
        return aggregate.operands
    count = type_.count if isinstance(type_, ArrayType) else len(type_.parts())
    if not isinstance(aggregate, (Undef, ConstantZero)) or count > _LONGEST_UNROLLED_AGGREGATE:
        return None
    make = type(aggregate) if isinstance(aggregate, Undef) else null_value
    return [make(member) for index in range(count) if (member := member_type(type_, index))]


def _member_access(whole: Constant, indices: Sequence[int], inserted: Constant | None) -> Constant | None:
    """An extractvalue, or an insertvalue of `inserted`."""
    if not indices:
        return inserted or whole
    members = _members(whole)
    inner = _member_access(members[indices[0]], indices[1:], inserted) if members else None
    if members and inner and inserted:
        return constants.aggregate(whole.type, [*members[: indices[0]], inner, *members[indices[0] + 1 :]])
    return inner


def _loaded(layout: DataLayout, constant: Constant, offset: int, type_: Type) -> Constant | None:
    """The member of this type at this offset."""
    while offset or constant.type is not type_:
        whole, end = constant.type, offset + layout.store_size(type_)
        is_inside = offset >= 0 and end <= layout.store_size(whole)
        if is_inside and isinstance(constant, (Undef, ConstantZero)):
            return type(constant)(type_) if isinstance(constant, Undef) else null_value(type_)
        if is_inside and isinstance(constant, ConstantString) and isinstance(type_, (IntType, PointerType)):
            order: Literal["big", "little"] = "big" if layout.text.startswith("E") else "little"
            number = int.from_bytes(constant.data[offset:end].encode("latin-1"), order)
            integer = ConstantInt(int_type(layout.size_in_bits(type_)), number)
            return constants.cast("inttoptr", integer, type_)
        members = _members(constant)
        if not members or not 0 <= offset < layout.alloc_size(whole):
            return None
        if isinstance(whole, StructType):
            start, index = max((at, n) for n, at in enumerate(layout.member_offsets(whole)) if at <= offset)
            offset -= start
        else:
            index, offset = divmod(offset, layout.alloc_size(members[0].type))
        constant = members[min(index, len(members) - 1)]
    return constant


def _address(layout: DataLayout, gep: GetElementPtr, pointer: Constant) -> Constant | None:
    """LLVM restates a constant address as bytes from its global."""
    added = gep_offset(layout, gep)
    if added is None or gep.type is not pointer.type:
        return None
    if all(index == null_value(index.type) for index in gep.operands[1:]):
        return pointer
    base, offset = base_and_offset(layout, pointer)
    offset += added
    if not isinstance(base, GlobalVariable) or base.type is not gep.type or base.linkage == "extern_weak":
        return None
    is_inside = 0 <= offset <= layout.alloc_size(base.value_type)
    if not is_inside and (pointer is not base or gep.flags):
        return None
    index = ConstantInt(int_type(layout.index_bits(base.type.address_space)), offset)
    return constants.getelementptr(I8, [base, index], ("inbounds", "nuw") if is_inside else (), None)
