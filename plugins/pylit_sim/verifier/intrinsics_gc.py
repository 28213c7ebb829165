"""Garbage collection intrinsics and statepoints."""

from __future__ import annotations

from pylit_sim.ir.instructions import Alloca, Call
from pylit_sim.ir.types import VOID, FunctionType, PointerType
from pylit_sim.ir.typing_rules import lanes
from pylit_sim.ir.values import Constant, ConstantZero, Undef, Value
from pylit_sim.verifier.context import Body, IntrinsicRule
from pylit_sim.verifier.queries import (
    address_space,
    bundle_inputs,
    has_opcode,
    immediate,
    integer,
    intrinsic_name,
    is_pointer,
    signed_immediate,
    strip_casts,
)
from pylit_sim.verifier.report import Fault, require

_STATEPOINT, _RESULT, _RELOCATE = (f"experimental.gc.{name}" for name in ("statepoint", "result", "relocate"))
_CALLEE, _ARGUMENT_COUNT, _FLAGS, _FIRST_ARGUMENT = 2, 3, 4, 5
# These collectors manage only the pointers of address space 1.
_PARTIAL_COLLECTORS = ("statepoint-example", "coreclr")


def _check_uses_collector(body: Body, call: Call, name: str) -> None:
    require(body.function.gc, "Enclosing function does not use GC.", call)


def _check_root(body: Body, call: Call, name: str) -> None:
    slot, description = strip_casts(call.operands[0]), call.operands[1]
    if not isinstance(slot, Alloca):
        raise Fault("llvm.gcroot parameter #1 must be an alloca.", call)
    require(isinstance(description, Constant), "llvm.gcroot parameter #2 must be a constant.", call)
    require(
        isinstance(slot.allocated_type, PointerType) or not isinstance(description, ConstantZero),
        "llvm.gcroot parameter #1 must either be a pointer alloca, or argument #2 "
        "must be a non-null constant.",
        call,
    )
    _check_uses_collector(body, call, name)


def _check_statepoint(body: Body, call: Call, name: str) -> None:
    _check_uses_collector(body, call, name)
    effects = call.attributes.function.get("memory")
    require(
        effects is None or any(access & 2 for access in effects[1:]),
        "gc.statepoint must read and write all memory to preserve reordering restrictions required by "
        "safepoint semantics",
        call,
    )
    require(signed_immediate(call, 1) >= 0, "gc.statepoint number of patchable bytes must be positive", call)
    _check_wrapped_call(call)
    rest = call.args[_FIRST_ARGUMENT + immediate(call, _ARGUMENT_COUNT) :]
    require(len(rest) >= 2, "gc.statepoint too few arguments", call)
    nouns = (("transition", "transition bundle"), ("deoptimization", "deopt operands"))
    for count, (noun, inline) in zip(rest, nouns, strict=False):
        message = f"gc.statepoint number of {noun} arguments must be constant integer"
        require(integer(count) is not None, message, call)
        require(integer(count) == 0, f"gc.statepoint w/inline {inline} is deprecated", call)
    require(len(rest) == 2, "gc.statepoint too many arguments", call)
    for user in body.users(call):
        require(user.opcode == "call", "illegal use of statepoint token", call, user)
        message = "gc.result or gc.relocate are the only value uses of a gc.statepoint"
        require(intrinsic_name(user) in (_RESULT, _RELOCATE), message, call, user)


def _check_wrapped_call(call: Call) -> None:
    type_ = call.attributes.param(_CALLEE).get("elementtype")
    require(type_, "gc.statepoint callee argument must have elementtype attribute", call)
    if not isinstance(type_, FunctionType):
        raise Fault("gc.statepoint callee elementtype must be function type", call)
    count = signed_immediate(call, _ARGUMENT_COUNT)
    require(count >= 0, "gc.statepoint number of arguments to underlying call must be positive", call)
    if type_.vararg:
        require(count >= len(type_.params), "gc.statepoint mismatch in number of vararg call args", call)
        message = "gc.statepoint doesn't support wrapping non-void vararg functions yet"
        require(type_.result is VOID, message, call)
    else:
        require(count == len(type_.params), "gc.statepoint mismatch in number of call args", call)
    require(immediate(call, _FLAGS) < 4, "unknown flag used in gc.statepoint flags argument", call)
    for index, (param, argument) in enumerate(zip(type_.params, call.args[_FIRST_ARGUMENT:], strict=False)):
        require(
            argument.type is param, "gc.statepoint call argument does not match wrapped function type", call
        )
        if type_.vararg and "sret" in call.attributes.param(_FIRST_ARGUMENT + index):
            raise Fault("Attribute 'sret' cannot be used for vararg call arguments!", call)


def _check_result(body: Body, call: Call, name: str) -> None:
    _check_uses_collector(body, call, name)
    token = call.operands[0]
    if isinstance(token, Undef):
        return
    if not isinstance(token, Call) or intrinsic_name(token) != _STATEPOINT:
        raise Fault("gc.result operand #1 must be from a statepoint", call, token)
    type_ = token.attributes.param(_CALLEE).get("elementtype")
    is_right = not isinstance(type_, FunctionType) or type_.result is call.type
    require(is_right, "gc.result result type does not match wrapped callee", call)


def _check_relocate(body: Body, call: Call, name: str) -> None:
    require(is_pointer(call.type), "gc.relocate must return a pointer or a vector of pointers", call)
    statepoint = _statepoint_of(body, call)
    if not isinstance(statepoint, Call):
        return
    live = next(iter(bundle_inputs(statepoint, "gc-live")), statepoint.operands)
    require(immediate(call, 1) < len(live), "gc.relocate: statepoint base index out of bounds", call)
    require(immediate(call, 2) < len(live), "gc.relocate: statepoint derived index out of bounds", call)
    base, derived = live[immediate(call, 1)].type, live[immediate(call, 2)].type
    require(is_pointer(base) and is_pointer(derived), "gc.relocate: relocated value must be a pointer", call)
    message = "gc.relocate: vector relocates to vector and pointer to pointer"
    require(bool(lanes(derived)) == bool(lanes(call.type)), message, call)
    message = "gc.relocate: relocating a pointer shouldn't change its address space"
    require(address_space(derived) == address_space(call.type), message, call)
    if body.function.gc in _PARTIAL_COLLECTORS:
        require(address_space(derived) == 1, "gc.relocate: must return gc pointer", call)


def _statepoint_of(body: Body, relocate: Call) -> Value:
    """The statepoint whose pointers are relocated, or an undefined token."""
    token = relocate.operands[0]
    if has_opcode(token, "landingpad") and token in body.position:
        sources = set(body.predecessors[token.parent])
        require(len(sources) == 1, "safepoints should have unique landingpads", token.parent)
        source = sources.pop()
        message = "gc relocate should be linked to a statepoint"
        require(intrinsic_name(source.instructions[-1]) == _STATEPOINT, message, source)
        return source.instructions[-1]
    is_tied = isinstance(token, Undef) or intrinsic_name(token) == _STATEPOINT
    require(is_tied, "gc relocate is incorrectly tied to the statepoint", relocate, token)
    return token


def _check_pointer_base(body: Body, call: Call, name: str) -> None:
    message = "gc.get.pointer.base operand and result must be of the same type"
    require(call.type is call.operands[0].type, message, call.callee)


RULES: dict[str, IntrinsicRule] = {
    "gcroot": _check_root,
    "gcread": _check_uses_collector,
    "gcwrite": _check_uses_collector,
    "experimental.gc.get.pointer.base": _check_pointer_base,
    _STATEPOINT: _check_statepoint,
    _RESULT: _check_result,
    _RELOCATE: _check_relocate,
}
