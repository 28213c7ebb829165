"""Vector, matrix and vector-predicated intrinsics."""

from __future__ import annotations

from pylit_sim.ir.instructions import INTEGER_PREDICATES, Call
from pylit_sim.ir.types import I1, FloatType, IntType, PointerType, Type, VectorType, primitive_bits
from pylit_sim.ir.typing_rules import lanes
from pylit_sim.ir.values import ConstantInt, Value
from pylit_sim.verifier.context import Body, IntrinsicRule
from pylit_sim.verifier.intrinsics_numeric import TESTING_PREDICATES
from pylit_sim.verifier.queries import (
    immediate,
    is_float,
    is_integer,
    signed_immediate,
    string_argument,
)
from pylit_sim.verifier.report import require

_INTEGER_REDUCTIONS = ("add", "mul", "and", "or", "xor", "smax", "smin", "umax", "umin")
_NOUNS: dict[type[Type], str] = {IntType: "integer", FloatType: "floating-point", PointerType: "pointer"}
# The names of each family of casts, its title in messages, its kinds of element, and the sign of its growth.
_CASTS = (
    (("trunc",), "llvm.vp.trunc ", IntType, IntType, -1),
    (("zext", "sext"), "llvm.vp.zext or llvm.vp.sext ", IntType, IntType, 1),
    (("fptrunc",), "llvm.vp.fptrunc ", FloatType, FloatType, -1),
    (("fpext",), "llvm.vp.fpext ", FloatType, FloatType, 1),
    (("uitofp", "sitofp"), "llvm.vp.uitofp or llvm.vp.sitofp ", IntType, FloatType, 0),
    (("ptrtoint",), "llvm.vp.ptrtoint ", PointerType, IntType, 0),
    (("inttoptr",), "llvm.vp.inttoptr ", IntType, PointerType, 0),
    (
        ("fptoui", "fptosi"),
        "llvm.vp.fptoui, llvm.vp.fptosi, llvm.vp.lrint or llvm.vp.llrint",
        FloatType,
        IntType,
        0,
    ),
)
_CAST_RULES = {f"vp.{name}": row[1:] for row in _CASTS for name in row[0]}


def _vector(value: Value) -> VectorType:
    """The type of a value that the signature has made a vector."""
    assert isinstance(value.type, VectorType)
    return value.type


def _check_reduction(body: Body, call: Call, name: str) -> None:
    fits = is_integer if name.rpartition(".")[2] in _INTEGER_REDUCTIONS else is_float
    require(fits(call.args[-1].type), "Intrinsic has incorrect argument type!")


def _check_partial_reduction(body: Body, call: Call, name: str) -> None:
    accumulator, source = (lanes(argument.type) or (1, False) for argument in call.args)
    require(
        source[0] % accumulator[0] == 0,
        "Invalid vector widths for partial reduction. The width of the input vector must be a positive "
        "integer multiple of the width of the accumulator vector.",
    )


def _check_extract(body: Body, call: Call, name: str) -> None:
    whole, part, index = _vector(call.operands[0]), _vector(call), immediate(call, 1)
    message = "vector_extract result must have the same element type as the input vector."
    require(whole.element is part.element, message, call)
    message = (
        "vector_extract index must be a constant multiple of the result type's known minimum vector length."
    )
    require(index % part.count == 0, message)
    require(
        whole.scalable != part.scalable or index + part.count <= whole.count, "vector_extract would overrun."
    )


def _check_insert(body: Body, call: Call, name: str) -> None:
    whole, part, index = _vector(call), _vector(call.operands[1]), immediate(call, 2)
    require(whole.element is part.element, "vector_insert parameters must have the same element type.", call)
    message = (
        "vector_insert index must be a constant multiple of the subvector's known minimum vector length."
    )
    require(index % part.count == 0, message)
    message = "subvector operand of vector_insert would overrun the vector being inserted into."
    require(whole.scalable != part.scalable or index + part.count <= whole.count, message)


def _check_splice(body: Body, call: Call, name: str) -> None:
    vector = _vector(call)
    least_scale = body.function.attributes.function.get("vscale_range", (1,))[0]
    count = vector.count * (least_scale if vector.scalable else 1)
    text, lowest, highest = {
        "vector.splice.left": ("[0, VL-1]", 0, count - 1),
        "vector.splice.right": ("[0, VL]", 0, count),
        "experimental.vp.splice": ("[-VL, VL-1]", -count, count - 1),
    }[name]
    require(
        lowest <= signed_immediate(call, 2) <= highest,
        f"The splice index exceeds the range {text} where VL is the known minimum number of elements in the "
        "vector. For scalable vectors the minimum number of elements is determined from vscale_range.",
        call,
    )


def _check_step_vector(body: Body, call: Call, name: str) -> None:
    message = "stepvector only supported for vectors of integers with a bitwidth of at least 8."
    require(is_integer(call.type) and primitive_bits(call.type.scalar) >= 8, message, call)


def _check_lane_mask(body: Body, call: Call, name: str) -> None:
    require(call.type.scalar is I1, "get_active_lane_mask: element type is not i1", call)


def _check_vector_length(body: Body, call: Call, name: str) -> None:
    require(signed_immediate(call, 1) > 0, "get_vector_length: VF must be positive", call)


def _check_match(body: Body, call: Call, name: str) -> None:
    haystack, needles = _vector(call.operands[0]), _vector(call.operands[1])
    require(not needles.scalable, "Second operand must be a fixed length vector.", call)
    require(is_integer(haystack), "First operand must be a vector of integers.", call)
    require(haystack.element is needles.element, "First two operands must have the same element type.", call)


def _check_matrix(body: Body, call: Call, name: str) -> None:
    arguments = call.args
    matrix = _vector(arguments[0] if name.endswith("store") else call)
    rows, columns = immediate(call, len(arguments) - 2), immediate(call, len(arguments) - 1)
    if name.endswith("multiply"):
        rows, inner = immediate(call, 2), rows
        message = "argument of a matrix operation does not match specified shape!"
        require(_vector(arguments[0]).count == rows * inner, f"First {message}")
        require(_vector(arguments[1]).count == inner * columns, f"Second {message}")
    message = "Result type must be an integer or floating-point type!"
    require(is_integer(matrix) or is_float(matrix), message, call.callee)
    for ordinal, operand in zip(("first", "second"), arguments, strict=False):
        message = f"Vector element type mismatch of the result and {ordinal} operand vector!"
        require(not lanes(operand.type) or operand.type.scalar is matrix.element, message, call.callee)
    require(
        matrix.count == rows * columns, "Result of a matrix operation does not fit in the returned vector!"
    )
    stride = arguments[-4] if "column.major" in name else None
    if isinstance(stride, ConstantInt):
        require(stride.type.bits <= 64, "Stride bitwidth cannot exceed 64!", call.callee)
        require(
            stride.unsigned >= rows, "Stride must be greater or equal than the number of rows!", call.callee
        )


def _check_predicated_cast(body: Body, call: Call, name: str) -> None:
    title, source_kind, result_kind, direction = _CAST_RULES[name]
    source, result = call.operands[0].type, call.type
    message = "VP cast intrinsic first argument and result vector lengths must be equal"
    require(lanes(source) == lanes(result), message, call)
    first = "" if source_kind is result_kind else f"element type must be {_NOUNS[source_kind]} "
    message = f"{title}intrinsic first argument {first}and result element type must be {_NOUNS[result_kind]}"
    require(isinstance(source.scalar, source_kind) and isinstance(result.scalar, result_kind), message, call)
    if direction:
        require(
            (primitive_bits(result) - primitive_bits(source)) * direction > 0,
            f"{title}intrinsic the bit size of first argument must be "
            f"{'smaller' if direction > 0 else 'larger'} than the bit size of the return type",
            call,
        )


def _check_predicated_compare(body: Body, call: Call, name: str) -> None:
    noun, predicates = ("FP", TESTING_PREDICATES) if name == "vp.fcmp" else ("integer", INTEGER_PREDICATES)
    message = f"invalid predicate for VP {noun} comparison intrinsic"
    require(string_argument(call.operands[2]) in predicates, message, call)


RULES: dict[str, IntrinsicRule] = {
    **{
        f"vector.reduce.{name}": _check_reduction
        for name in (*_INTEGER_REDUCTIONS, "fadd", "fmul", "fmax", "fmin")
    },
    **{f"vector.partial.reduce.{name}": _check_partial_reduction for name in ("add", "fadd")},
    **{
        f"matrix.{name}": _check_matrix
        for name in ("transpose", "multiply", "column.major.load", "column.major.store")
    },
    **dict.fromkeys(("vector.splice.left", "vector.splice.right", "experimental.vp.splice"), _check_splice),
    **dict.fromkeys(_CAST_RULES, _check_predicated_cast),
    **dict.fromkeys(("vp.icmp", "vp.fcmp"), _check_predicated_compare),
    "vector.extract": _check_extract,
    "vector.insert": _check_insert,
    "stepvector": _check_step_vector,
    "get.active.lane.mask": _check_lane_mask,
    "experimental.get.vector.length": _check_vector_length,
    "experimental.vector.match": _check_match,
}
