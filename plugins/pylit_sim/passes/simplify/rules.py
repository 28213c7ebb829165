"""The rules by which an instruction is replaced with a constant, or with a value that exists."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence

from pylit_sim.ir import constants, floats
from pylit_sim.ir.instructions import FLOAT_BINARY, INTEGER_BINARY, Compare, Instruction, MemberAccess, Phi
from pylit_sim.ir.layout import DataLayout
from pylit_sim.ir.module import BasicBlock
from pylit_sim.ir.types import I1, IntType, PointerType, VectorType, like
from pylit_sim.ir.typing_rules import splat_integer
from pylit_sim.ir.values import (
    Constant,
    ConstantFloat,
    ConstantInt,
    Poison,
    Undef,
    Value,
    is_null,
    null_value,
)
from pylit_sim.passes.facts import is_plainly_defined, is_plainly_nonnull
from pylit_sim.passes.pointers import base_and_offset
from pylit_sim.passes.simplify import arithmetic
from pylit_sim.passes.simplify.doubts import looks_redundant, unsigned_bounds
from pylit_sim.passes.simplify.folding import cannot_simplify, folded
from pylit_sim.verifier.queries import has_opcode

_COMMUTATIVE = ("add", "mul", "and", "or", "xor", "fadd", "fmul")
# The right operand that leaves the left as it is, and the one that is the result whatever the left is.
_NEUTRAL = {
    "add": 0,
    "sub": 0,
    "or": 0,
    "xor": 0,
    "shl": 0,
    "lshr": 0,
    "ashr": 0,
    "and": -1,
    "mul": 1,
    "udiv": 1,
    "sdiv": 1,
}
_ABSORBING = {"mul": 0, "and": 0, "or": -1}
_NEUTRAL_FLOAT = {"fadd": -0.0, "fsub": 0.0, "fmul": 1.0, "fdiv": 1.0}
_UNDOES = {"sub": "add", "add": "sub", "xor": "xor"}
# An operation and the one that undoes it, if the first has this flag.
_LOSSLESS = {
    **dict.fromkeys((("lshr", "shl"), ("ashr", "shl"), ("sdiv", "mul"), ("udiv", "mul")), "exact"),
    **dict.fromkeys((("shl", "lshr"), ("mul", "udiv")), "nuw"),
    **dict.fromkeys((("shl", "ashr"), ("mul", "sdiv")), "nsw"),
}
_INVERSE_CASTS = {
    "trunc": ("zext", "sext"),
    "bitcast": ("bitcast",),
    "fneg": ("fneg",),
    "fptrunc": ("fpext",),
    "ptrtoint": ("inttoptr",),
    "inttoptr": ("ptrtoint",),
}
_MIRRORED = str.maketrans("lg", "gl")


def simplified(
    layout: DataLayout, instruction: Instruction, predecessors: Mapping[BasicBlock, Sequence[BasicBlock]]
) -> Value | None:
    """What can take the instruction's place; None if nothing can. Refuses if that is in doubt."""
    if isinstance(instruction, Phi):
        return _merged_value(instruction)
    result = folded(layout, instruction) or _by_rule(layout, instruction)
    if result is None and looks_redundant(layout, instruction, predecessors.get(instruction.parent, ())):
        raise cannot_simplify(instruction)
    return Poison(instruction.type) if result is instruction else result


def _merged_value(phi: Phi) -> Value | None:
    others = {operand for operand in phi.operands if operand is not phi}
    blanks = {operand for operand in others if isinstance(operand, Undef)}
    values = others - blanks
    has_undef = any(not isinstance(blank, Poison) for blank in blanks)
    if not values:
        return Undef(phi.type) if has_undef else Poison(phi.type)
    if len(values) > 1:
        return None
    value = values.pop()
    # With no dominator tree at hand, only what the entry block defines is known to be there on every edge.
    if (
        blanks
        and isinstance(value, Instruction)
        and (value.targets or value.parent is not phi.parent.parent.blocks[0])
    ):
        return None
    if has_undef and not is_plainly_defined(value):
        if isinstance(value, Instruction):
            raise cannot_simplify(phi)
        return None
    return value


def _by_rule(layout: DataLayout, instruction: Instruction) -> Value | None:
    opcode, operands = instruction.opcode, instruction.operands
    if opcode in _COMMUTATIVE and isinstance(operands[0], Constant):
        operands = operands[::-1]
    if opcode == "sub" and has_opcode(operands[0], "ptrtoint") and has_opcode(operands[1], "ptrtoint"):
        return _distance(layout, operands[0], operands[1])
    if opcode in INTEGER_BINARY:
        return _integer_binary(opcode, *operands)
    if opcode in FLOAT_BINARY:
        return operands[0] if _is_float(operands[1], _NEUTRAL_FLOAT.get(opcode, math.nan)) else None
    if isinstance(instruction, Compare) and opcode == "icmp":
        if isinstance(operands[0], Constant):
            return _comparison(instruction.predicate.translate(_MIRRORED), operands[1], operands[0])
        return _comparison(instruction.predicate, *operands)
    if isinstance(instruction, MemberAccess):
        return _member(instruction)
    if opcode == "select":
        return _choice(*operands)
    if opcode == "freeze":
        return operands[0] if is_plainly_defined(operands[0]) else None
    if opcode in ("bitcast", "getelementptr") and operands[0].type is instruction.type:
        return operands[0] if all(map(is_null, operands[1:])) else None
    if opcode in _INVERSE_CASTS and has_opcode(operands[0], *_INVERSE_CASTS[opcode]):
        source = operands[0].operands[0]
        is_lossless = layout.size_in_bits(source.type) <= layout.size_in_bits(operands[0].type)
        return source if source.type is instruction.type and is_lossless else None
    return None


def _distance(layout: DataLayout, left: Instruction, right: Instruction) -> Value | None:
    """The difference of two addresses in one object."""
    (base, end), (other, start) = (base_and_offset(layout, each.operands[0]) for each in (left, right))
    return ConstantInt(left.type, end - start) if base is other and isinstance(left.type, IntType) else None


def _is_float(value: Value, number: float) -> bool:
    is_narrow = isinstance(value, ConstantFloat) and value.type.bits <= 64
    return isinstance(value, ConstantFloat) and is_narrow and floats.to_float(value).hex() == number.hex()


def _integer_binary(opcode: str, left: Value, right: Value) -> Value | None:
    if isinstance(left, Poison) or isinstance(right, Poison):
        return Poison(left.type)
    constant = splat_integer(right)
    if constant is not None and constant == _NEUTRAL.get(opcode):
        return left
    if constant is not None and constant == _ABSORBING.get(opcode):
        return right
    if constant == 0:  # a division
        return Poison(left.type)
    if (is_null(left) and opcode != "sub") or (constant == 1 and opcode in ("urem", "srem")):
        return null_value(left.type)
    if (
        isinstance(right, ConstantInt)
        and opcode in ("shl", "lshr", "ashr")
        and right.unsigned >= right.type.bits
    ):
        return Poison(left.type)
    if left is right and opcode in ("and", "or"):
        return left
    if left is right and opcode in ("sub", "xor", "urem", "srem", "lshr", "ashr"):
        return null_value(left.type)
    if left is right and opcode in ("udiv", "sdiv") and isinstance(left.type, IntType):
        return ConstantInt(left.type, 1)
    if opcode in _UNDOES and has_opcode(left, _UNDOES[opcode]):
        if left.operands[1] == right:
            return left.operands[0]
        if left.operands[0] == right and opcode != "add":
            return left.operands[1]
    if (
        has_opcode(left, *INTEGER_BINARY)
        and left.operands[1] == right
        and _LOSSLESS.get((left.opcode, opcode)) in left.flags
    ):
        return left.operands[0]
    if opcode in ("and", "or") and has_opcode(left, opcode) and right in left.operands:
        return left
    if opcode == "and" and isinstance(right, ConstantInt):
        mask = (1 << unsigned_bounds(left)[1].bit_length()) - 1
        return left if right.unsigned & mask == mask else None
    return None


def _truth(like_value: Value, truth: bool) -> Value:
    type_, answer = like(like_value.type, I1), ConstantInt(I1, truth)
    return constants.splat(type_, answer) if isinstance(type_, VectorType) else answer


def _comparison(predicate: str, left: Value, right: Value) -> Value | None:
    if isinstance(left, Poison) or isinstance(right, Poison):
        return Poison(like(left.type, I1))
    if left is right:
        return _truth(left, arithmetic.compare(predicate, 0, 0, 1))
    if isinstance(left.type, PointerType) and is_null(right) and predicate in ("eq", "ne"):
        return _truth(left, predicate == "ne") if is_plainly_nonnull(left) else None
    if not isinstance(right, ConstantInt) or not isinstance(left.type, IntType):
        return None
    flag = left.operands[0] if has_opcode(left, "zext") else left
    if flag.type is I1 and (predicate, right.unsigned) in (("ne", 0), ("eq", 1), ("ugt", 0)):
        return flag
    least, most = unsigned_bounds(left)
    bits, number = left.type.bits, right.unsigned
    # The answer can change only at the constant, and where the sign does.
    turns = [least, most, number, (1 << bits - 1) - 1, 1 << bits - 1]
    if has_opcode(left, "phi", "select"):
        choices = left.operands if left.opcode == "phi" else left.operands[1:]
        if all(isinstance(choice, ConstantInt) for choice in choices):
            turns = [choice.unsigned for choice in choices if isinstance(choice, ConstantInt)]
    answers = {arithmetic.compare(predicate, each, number, bits) for each in turns if least <= each <= most}
    return _truth(left, answers.pop()) if len(answers) == 1 else None


def _choice(condition: Value, first: Value, second: Value) -> Value | None:
    if isinstance(condition, ConstantInt):
        return first if condition.value else second
    if first == second or isinstance(second, Poison):
        return first
    if isinstance(first, Poison):
        return second
    if first.type is condition.type and splat_integer(first) == -1 and is_null(second):
        return condition
    if first.type is I1 and (first is condition or splat_integer(first) == -1):
        return condition if second is condition or is_null(second) else None
    return None


def _reinserted(insertion: MemberAccess) -> Value | None:
    whole, member = insertion.operands
    if isinstance(member, Poison) or (isinstance(member, Undef) and is_plainly_defined(whole)):
        return whole
    if not isinstance(member, MemberAccess) or member.opcode != "extractvalue":
        return None
    source = member.operands[0]
    is_blank = isinstance(whole, Poison) or (isinstance(whole, Undef) and is_plainly_defined(source))
    is_back_in_place = source.type is whole.type and list(member.indices) == list(insertion.indices)
    return source if is_back_in_place and (whole is source or is_blank) else None


def _member(access: MemberAccess) -> Value | None:
    whole = access.operands[0]
    if access.opcode == "insertvalue":
        return _reinserted(access)
    seen = set()
    while isinstance(whole, MemberAccess) and whole.opcode == "insertvalue" and whole not in seen:
        seen.add(whole)
        if all(one == other for one, other in zip(whole.indices, access.indices, strict=False)):
            return whole.operands[1] if len(whole.indices) == len(access.indices) else None
        whole = whole.operands[0]
    return None
