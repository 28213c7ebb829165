"""Operand bundles."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pylit_sim.ir.instructions import Call
from pylit_sim.ir.module import Function
from pylit_sim.ir.types import I64, VOID, PointerType
from pylit_sim.ir.values import Value
from pylit_sim.verifier.queries import (
    called_function,
    has_function_attribute,
    has_opcode,
    integer,
    intrinsic_name,
)
from pylit_sim.verifier.report import require

_ATTACHED_CALLS = [
    f"{family}{action}AutoreleasedReturnValue"
    for family in ("objc_", "llvm.objc.")
    for action in ("retain", "claim", "unsafeClaim")
]


class _Kind(NamedTuple):
    """A tag that a call may have only once."""

    title: str
    arity: int | None = None
    check: Callable[[Call, Sequence[Value]], None] | None = None


def _check_funclet(call: Call, inputs: Sequence[Value]) -> None:
    message = "Funclet bundle operands should correspond to a FuncletPadInst"
    require(has_opcode(inputs[0], "catchpad", "cleanuppad"), message, call)


def _check_ptrauth(call: Call, inputs: Sequence[Value]) -> None:
    require(integer(inputs[0], 32) is not None, "Ptrauth bundle key operand must be an i32 constant", call)
    require(inputs[1].type is I64, "Ptrauth bundle discriminator operand must be an i64", call)
    require(called_function(call) is None, "Direct call cannot have a ptrauth bundle", call)


def _check_kcfi(call: Call, inputs: Sequence[Value]) -> None:
    require(integer(inputs[0], 32) is not None, "Kcfi bundle operand must be an i32 constant", call)


def _check_preallocated(call: Call, inputs: Sequence[Value]) -> None:
    message = '"preallocated" argument must be a token from llvm.call.preallocated.setup'
    require(intrinsic_name(inputs[0]) == "call.preallocated.setup", message, call)


def _check_attached_call(call: Call, inputs: Sequence[Value]) -> None:
    require(
        isinstance(call.type, PointerType)
        or (call.type is VOID and has_function_attribute(call, "noreturn")),
        'a call with operand bundle "clang.arc.attachedcall" must call a function returning a pointer '
        "or a non-returning function that has a void return type",
        call,
    )
    message = 'operand bundle "clang.arc.attachedcall" requires one function as an argument'
    require(len(inputs) == 1 and isinstance(inputs[0], Function), message, call)
    require(inputs[0].name in _ATTACHED_CALLS, "invalid function argument", call)


_KINDS = {
    "deopt": _Kind("deopt"),
    "gc-transition": _Kind("gc-transition"),
    "gc-live": _Kind("gc-live"),
    "funclet": _Kind("funclet", 1, _check_funclet),
    "cfguardtarget": _Kind("CFGuardTarget", 1),
    "ptrauth": _Kind("ptrauth", 2, _check_ptrauth),
    "kcfi": _Kind("kcfi", 1, _check_kcfi),
    "preallocated": _Kind("preallocated", 1, _check_preallocated),
    "clang.arc.attachedcall": _Kind('"clang.arc.attachedcall"', None, _check_attached_call),
}


def check_bundles(call: Call) -> None:
    seen = set()
    for tag, inputs in call.bundles:
        kind = _KINDS.get(tag)
        if kind is None:
            continue
        require(tag not in seen, f"Multiple {kind.title} operand bundles", call)
        seen.add(tag)
        wanted = f"one {tag} bundle operand" if kind.arity == 1 else f"two {tag} bundle operands"
        require(kind.arity in (None, len(inputs)), f"Expected exactly {wanted}", call)
        if kind.check is not None:
            kind.check(call, inputs)
