"""What it takes to guarantee a `musttail` call."""

from __future__ import annotations

from pylit_sim.ir.attributes import AttributeList, Attributes
from pylit_sim.ir.instructions import Call, Instruction
from pylit_sim.ir.module import Function
from pylit_sim.ir.values import InlineAsm, Undef
from pylit_sim.verifier.context import Body
from pylit_sim.verifier.queries import called_function, is_intrinsic
from pylit_sim.verifier.report import require

_MISMATCH = "cannot guarantee tail call due to mismatched"
_ABI_ATTRIBUTES = (
    "sret", "byval", "inalloca", "inreg", "alignstack", "swiftself", "swiftasync", "swifterror",
    "preallocated", "byref",
)  # fmt: skip


def check_musttail(body: Body, call: Call) -> None:
    caller = body.function
    require(not isinstance(call.callee, InlineAsm), "cannot use musttail call with inline asm", call)
    require(caller.value_type.vararg == call.function_type.vararg, f"{_MISMATCH} varargs", call)
    require(caller.value_type.result is call.type, f"{_MISMATCH} return types", call)
    require(caller.calling_convention == call.calling_convention, f"{_MISMATCH} calling conv", call)
    _check_returned(body, call)
    if call.calling_convention in ("tailcc", "swifttailcc"):
        _check_tail_convention(body, call)
    else:
        _check_same_parameters(caller, call)


def _check_returned(body: Body, call: Call) -> None:
    result: Instruction = call
    following = body.following(call)
    if following.opcode == "bitcast":
        require(following.operands[0] is call, "bitcast following musttail call must use the call", following)
        result, following = following, body.following(following)
    require(following.opcode == "ret", "musttail call must precede a ret with an optional bitcast", call)
    for returned in following.operands:
        is_result = returned is result or isinstance(returned, Undef)
        require(is_result, "musttail call result must be returned", following)


def _check_tail_convention(body: Body, call: Call) -> None:
    """These conventions let the parameters differ, but forbid some ways to pass them."""
    convention = call.calling_convention
    for role, attributes in (("caller", body.function.attributes), ("callee", call.attributes)):
        for own in attributes.params:
            body.context.run(_check_tail_parameter, own, f"{convention} musttail {role}")
    require(not call.function_type.vararg, f"cannot guarantee {convention} tail call for varargs function")


def _check_tail_parameter(own: Attributes, place: str) -> None:
    for name in ("inalloca", "inreg", "swifterror", "preallocated", "byref"):
        require(name not in own, f"{name} attribute not allowed in {place}")


def _check_same_parameters(caller: Function, call: Call) -> None:
    params, arguments = caller.value_type.params, call.args
    if not is_intrinsic(called_function(call)):
        require(len(params) == len(call.function_type.params), f"{_MISMATCH} parameter counts", call)
        require(params == call.function_type.params, f"{_MISMATCH} parameter types", call)
    for index in range(len(params)):
        require(
            _abi_attributes(caller.attributes, index) == _abi_attributes(call.attributes, index),
            f"{_MISMATCH} ABI impacting function attributes",
            call,
            *arguments[index : index + 1],
        )


def _abi_attributes(attributes: AttributeList, index: int) -> list[object]:
    own = attributes.param(index)
    is_copied = "byval" in own or "byref" in own
    return [*map(own.get, _ABI_ATTRIBUTES), own.get("align") if is_copied else None]
