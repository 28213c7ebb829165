"""Arithmetic and floating-point intrinsics."""

from __future__ import annotations

from pylit_sim.ir.instructions import FLOAT_PREDICATES, Call
from pylit_sim.ir.types import VectorType, primitive_bits
from pylit_sim.ir.typing_rules import lanes
from pylit_sim.ir.values import MetadataValue
from pylit_sim.verifier.context import Body, IntrinsicRule
from pylit_sim.verifier.queries import immediate, string_argument
from pylit_sim.verifier.report import require

TESTING_PREDICATES = FLOAT_PREDICATES[1:-1]  # all but `false` and `true`
_STATIC_ROUNDING = [
    f"round.{mode}" for mode in ("tonearest", "tonearestaway", "downward", "upward", "towardzero")
]
_EXCEPTION_BEHAVIORS = [f"fpexcept.{behavior}" for behavior in ("ignore", "maytrap", "strict")]
_ROUNDED_TO_INTEGER = ("lround", "llround", "lrint", "llrint")
_CONVERSIONS = ("fptosi", "fptoui", "sitofp", "uitofp", "fptrunc", "fpext")


def _check_byte_swap(body: Body, call: Call, name: str) -> None:
    require(primitive_bits(call.type.scalar) % 16 == 0, "bswap must be an even number of bytes", call)


def _check_fixed_point(body: Body, call: Call, name: str) -> None:
    is_signed = name[0] == "s"
    relation = "less than" if is_signed else "less than or equal to"
    message = f"the scale of {name[0]}[mul|div]_fix[_sat] must be {relation} the width of the operands"
    scale, bits = immediate(call, 2), primitive_bits(call.type.scalar)
    require(scale < bits if is_signed else scale <= bits, message)


def _check_three_way_compare(body: Body, call: Call, name: str) -> None:
    source, result = lanes(call.operands[0].type), lanes(call.type)
    require(primitive_bits(call.type.scalar) >= 2, "result type must be at least 2 bits wide", call)
    message = "ucmp/scmp argument and result types must both be either vector or scalar types"
    require(bool(source) == bool(result), message, call)
    require(source == result, "return type and arguments must have the same number of elements", call)


def _check_rounding_to_integer(body: Body, call: Call, name: str) -> None:
    source, result = lanes(call.operands[0].type), lanes(call.type)
    require(
        bool(source) == bool(result), f"{call.callee.name}: argument and result disagree on vector use", call
    )
    require(source == result, f"{call.callee.name}: argument must be same length as result", call)


def _check_class_test(body: Body, call: Call, name: str) -> None:
    require(immediate(call, 1) < 1 << 10, f"unsupported bits for llvm.{name} test mask")


def _check_rounded_truncation(body: Body, call: Call, name: str) -> None:
    mode = call.operands[1]
    assert isinstance(mode, MetadataValue)
    message = "invalid value for llvm.fptrunc.round metadata operand (the operand should be a string)"
    require(isinstance(mode.metadata, str), message, mode.metadata)
    require(string_argument(mode) in _STATIC_ROUNDING, "unsupported rounding mode argument", call)


def check_constrained(body: Body, call: Call, name: str) -> None:
    operation = name.rpartition(".")[2]
    *options, behavior = (string_argument(each) for each in call.args if isinstance(each, MetadataValue))
    if operation in _ROUNDED_TO_INTEGER:
        has_vector = any(isinstance(each.type, VectorType) for each in (call, call.operands[0]))
        require(not has_vector, "Intrinsic does not support vectors", call)
    elif operation in _CONVERSIONS:
        _check_conversion(call, operation)
    elif operation in ("fcmp", "fcmps"):
        message = "invalid predicate for constrained FP comparison intrinsic"
        require(options.pop() in TESTING_PREDICATES, message, call)
    require(behavior in _EXCEPTION_BEHAVIORS, "invalid exception behavior argument", call)
    for mode in options:
        require(mode in (*_STATIC_ROUNDING, "round.dynamic"), "invalid rounding mode argument", call)


def _check_conversion(call: Call, operation: str) -> None:
    source, result = call.operands[0].type, call.type
    message = "Intrinsic first argument and result"
    require(bool(lanes(source)) == bool(lanes(result)), f"{message} disagree on vector use", call)
    require(lanes(source) == lanes(result), f"{message} vector lengths must be equal", call)
    growth = primitive_bits(result) - primitive_bits(source)
    if operation == "fptrunc":
        require(growth < 0, "Intrinsic first argument's type must be larger than result type", call)
    elif operation == "fpext":
        require(growth > 0, "Intrinsic first argument's type must be smaller than result type", call)


RULES: dict[str, IntrinsicRule] = {
    "bswap": _check_byte_swap,
    **{
        f"{operation}.fix{saturation}": _check_fixed_point
        for operation in ("smul", "umul", "sdiv", "udiv")
        for saturation in ("", ".sat")
    },
    **dict.fromkeys(("scmp", "ucmp"), _check_three_way_compare),
    **dict.fromkeys(_ROUNDED_TO_INTEGER, _check_rounding_to_integer),
    **dict.fromkeys(("is.fpclass", "vp.is.fpclass"), _check_class_test),
    "fptrunc.round": _check_rounded_truncation,
}
