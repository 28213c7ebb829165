"""Calls to intrinsics: what holds for all of them, and the way to each one's own rule."""

from __future__ import annotations

from pylit_sim.ir import intrinsics
from pylit_sim.ir.instructions import Call
from pylit_sim.ir.module import Function
from pylit_sim.ir.types import X86_AMX
from pylit_sim.ir.values import Constant, MetadataValue
from pylit_sim.verifier import (
    intrinsics_gc,
    intrinsics_memory,
    intrinsics_numeric,
    intrinsics_runtime,
    intrinsics_vector,
    metadata,
)
from pylit_sim.verifier.context import Body, Context
from pylit_sim.verifier.report import Fault, require

_RULES = {
    **intrinsics_gc.RULES,
    **intrinsics_memory.RULES,
    **intrinsics_numeric.RULES,
    **intrinsics_runtime.RULES,
    **intrinsics_vector.RULES,
}
# Families whose members share a rule, by the start of their names.
_FAMILY_RULES = {
    "experimental.constrained.": intrinsics_numeric.check_constrained,
    "experimental.convergence.": intrinsics_runtime.note_convergence_token,
    "objc.": intrinsics_runtime.check_funclet_token,
}


def check_intrinsic_call(body: Body, call: Call) -> None:
    context, callee = body.context, call.callee
    assert isinstance(callee, Function)
    intrinsic = intrinsics.lookup(callee.name)
    if intrinsic is not None:
        _check_declaration(context, intrinsic, callee)
        _check_arguments(body, call)
        name = intrinsic.name.removeprefix("llvm.")
        rule = _RULES.get(name) or next(
            (rule for prefix, rule in _FAMILY_RULES.items() if name.startswith(prefix)), None
        )
        if rule is not None:
            rule(body, call, name)


def _check_declaration(context: Context, intrinsic: intrinsics.Intrinsic, callee: Function) -> None:
    if callee in context.sound:
        return
    require(callee.is_declaration, "Intrinsic functions should never be defined!", callee)
    mismatch = intrinsic.mismatch(callee.value_type)
    if mismatch:
        raise Fault(mismatch, callee)
    name = intrinsic.mangled_name(callee.value_type) or ""
    # A number tells apart the names that have a nameless struct in them.
    is_right = callee.name == name or ("s_s" in name and callee.name.startswith(name))
    require(is_right, f"Intrinsic name not mangled correctly for type arguments! Should be: {name}", callee)
    context.sound.add(callee)


def _check_arguments(body: Body, call: Call) -> None:
    for argument in call.args:
        if isinstance(argument, MetadataValue):
            metadata.check_argument(body, argument)
        elif argument.type is X86_AMX and isinstance(argument, Constant):
            raise Fault("const x86_amx is not allowed in argument!")
