"""Intrinsics that are tied to their function, or to other instructions in it."""

from __future__ import annotations

from itertools import pairwise

from pylit_sim.ir.instructions import Alloca, Call
from pylit_sim.ir.metadata import MDNode, Metadata
from pylit_sim.ir.module import Function, GlobalVariable, Module
from pylit_sim.ir.types import VOID, ArrayType, StructType
from pylit_sim.ir.values import ConstantInt, ConstantZero, MetadataValue
from pylit_sim.verifier import attachments
from pylit_sim.verifier.context import Body, Context, IntrinsicRule
from pylit_sim.verifier.queries import (
    bundle_inputs,
    has_opcode,
    has_parameter_attribute,
    immediate,
    intrinsic_name,
    string_argument,
    strip_casts,
)
from pylit_sim.verifier.report import Fault, require

_FUNCLET_PERSONALITIES = (
    "__CxxFrameHandler3", "__C_specific_handler", "_except_handler3", "_except_handler4",
    "ProcessCLRException", "__gxx_wasm_personality_v0",
)  # fmt: skip
_SETUP = "llvm.call.preallocated.setup"


def note_convergence_token(body: Body, call: Call, name: str) -> None:
    body.has_convergence_tokens = True


def check_funclet_token(body: Body, call: Call, name: str) -> None:
    """An intrinsic that becomes a real call must say which funclet it is in."""
    personality = body.function.personality
    if name.startswith("objc.clang.") or personality is None:
        return
    if strip_casts(personality).name in _FUNCLET_PERSONALITIES and call.parent in body.funclets:
        require(bundle_inputs(call, "funclet"), "Missing funclet token on intrinsic call", call)


def _check_va_start(body: Body, call: Call, name: str) -> None:
    require(body.function.value_type.vararg, "va_start called in a non-varargs function")


def _check_relocation(body: Body, call: Call, name: str) -> None:
    message = "llvm.reloc.none argument must be a metadata string"
    require(string_argument(call.operands[0]) is not None, message, call)


def _check_exception_query(body: Body, call: Call, name: str) -> None:
    require(has_opcode(call.operands[0], "catchpad"), "eh.exceptionpointer argument must be a catchpad", call)


def _check_coroutine_id(body: Body, call: Call, name: str) -> None:
    info = strip_casts(call.operands[3])
    if isinstance(info, ConstantZero):
        return
    if not isinstance(info, GlobalVariable) or not info.is_constant or info.initializer is None:
        raise Fault("info argument of llvm.coro.id must refer to an initialized constant")
    message = "info argument of llvm.coro.id must refer to either a struct or an array"
    require(isinstance(info.value_type, (StructType, ArrayType)), message)


def _check_escape(body: Body, call: Call, name: str) -> None:
    function, escaped = body.function, body.context.escaped_slots
    require(call.parent is function.blocks[0], "llvm.localescape used outside of entry block", call)
    require(function not in escaped, "multiple calls to llvm.localescape in one function", call)
    for slot in (strip_casts(each) for each in call.args if not isinstance(each, ConstantZero)):
        is_static = (
            isinstance(slot, Alloca)
            and isinstance(slot.operands[0], ConstantInt)
            and slot.parent is call.parent
            and "inalloca" not in slot.flags
        )
        require(is_static, "llvm.localescape only accepts static allocas", call)
    escaped[function] = len(call.args)


def _check_recover(body: Body, call: Call, name: str) -> None:
    owner, recovered = strip_casts(call.operands[0]), body.context.recovered_slots
    if not isinstance(owner, Function) or owner.is_declaration:
        raise Fault("llvm.localrecover first argument must be function defined in this module", call)
    recovered[owner] = max(recovered.get(owner, 0), immediate(call, 2) + 1)


def check_recovered_slots(context: Context) -> None:
    for function, count in context.recovered_slots.items():
        require(
            count <= context.escaped_slots.get(function, 0),
            "all indices passed to llvm.localrecover must be less than the number of arguments passed to "
            "llvm.localescape in the parent function",
            function,
        )


def _check_deoptimizing(body: Body, call: Call, name: str) -> None:
    title = name.replace(".", "_")
    require(call.opcode == "call", f"{title} cannot be invoked", call)
    require(len(bundle_inputs(call, "deopt")) == 1, f'{title} must have exactly one "deopt" operand bundle')
    if name == "experimental.guard":
        return
    require(
        call.type is body.function.value_type.result, f"{title} return type must match caller return type"
    )
    following, message = body.following(call), f"calls to {title} must be followed by a return"
    require(following.opcode == "ret", message)
    require(call.type is VOID or following.operands == [call], f"{message} of the value computed by {title}")


def check_deoptimize_conventions(module: Module) -> None:
    declarations = [each for each in module.functions if intrinsic_name(each) == "experimental.deoptimize"]
    for other in declarations[1:]:
        message = "All llvm.experimental.deoptimize declarations must have the same calling convention"
        require(
            other.calling_convention == declarations[0].calling_convention, message, declarations[0], other
        )


def _check_patchpoint(body: Body, call: Call, name: str) -> None:
    if call.calling_convention == "anyregcc":
        is_single = not isinstance(call.type, (StructType, ArrayType))
        require(is_single, "patchpoint: invalid return type used with anyregcc", call)


def _check_preallocated_setup(body: Body, setup: Call, name: str) -> None:
    count, calls = immediate(setup, 0), 0
    for user in body.users(setup):
        if not isinstance(user, Call):
            raise Fault(f"Uses of {_SETUP} must be calls")
        if intrinsic_name(user) == "call.preallocated.arg":
            message = f"llvm.call.preallocated.alloc arg index must be between 0 and corresponding {_SETUP}'s"
            require(immediate(user, 1) < count, f"{message} argument count")
        elif intrinsic_name(user) != "call.preallocated.teardown":
            calls += 1
            require(calls == 1, f"Can have at most one call corresponding to a {_SETUP}")
            _check_preallocated_call(setup, user, count)


def _check_preallocated_call(setup: Call, call: Call, count: int) -> None:
    found = sum(has_parameter_attribute(call, index, "preallocated") for index in range(len(call.args)))
    require(found, "cannot use preallocated intrinsics on a call without preallocated arguments")
    message = f"{_SETUP} arg size must be equal to number of preallocated arguments at call site"
    require(found == count, message, setup, call)
    bundles = bundle_inputs(call, "preallocated")
    require(bundles, f'Use of {_SETUP} outside intrinsics must be in "preallocated" operand bundle')
    require(bundles[0][:1] == [setup], f"preallocated bundle must have token from corresponding {_SETUP}")


def _check_preallocated_user(body: Body, call: Call, name: str) -> None:
    is_setup = intrinsic_name(call.operands[0]) == "call.preallocated.setup"
    require(is_setup, f"llvm.{name} token argument must be a {_SETUP}")
    if name.endswith("arg"):
        message = f'llvm.{name} must be called with a "preallocated" call site attribute'
        require("preallocated" in call.attributes.function, message)


def _check_callbr_landing(body: Body, call: Call, name: str) -> None:
    branch, block = call.operands[0], call.parent
    if not has_opcode(branch, "callbr"):
        raise Fault("intrinstic requires callbr operand", call)
    sources = set(body.predecessors[block])
    require(len(sources) == 1, "Intrinsic in block must have 1 unique predecessor", call)
    message = "Intrinsic must have corresponding callbr in predecessor"
    require(sources.pop().instructions[-1].opcode == "callbr", message, call)
    message = (
        "Intrinsic's corresponding callbr must have intrinsic's parent basic block "
        "in indirect destination list"
    )
    require(block in branch.targets[1:], message, call)
    require(block.instructions[0] is call, "No other instructions may proceed intrinsic", call)


def _note_scope_declaration(body: Body, call: Call, name: str) -> None:
    body.scope_declarations.append(call)


def check_scope_declarations(body: Body) -> None:
    by_scope: dict[Metadata, list[Call]] = {}
    for call in body.scope_declarations:
        argument = call.operands[0]
        scopes = argument.metadata if isinstance(argument, MetadataValue) else None
        if not isinstance(scopes, MDNode):
            raise Fault("!id.scope.list must point to an MDNode", call)
        require(len(scopes.operands()) == 1, "!id.scope.list must point to a list with a single scope", call)
        attachments.check_scope_list(body.context, scopes)
        by_scope.setdefault(scopes.operands()[0], []).append(call)
    if body.context.scope_dominance:
        for calls in by_scope.values():
            _check_none_dominates(body, calls)


def _check_none_dominates(body: Body, calls: list[Call]) -> None:
    # In a preorder of the dominator tree, a call that dominates any other dominates the next.
    reachable = [call for call in calls if body.tree.is_reachable(call.parent)]
    for call, following in pairwise(
        sorted(reachable, key=lambda call: body.tree.preorder_index(call.parent))
    ):
        message = "llvm.experimental.noalias.scope.decl dominates another one with the same scope"
        require(not body.tree.dominates(call.parent, following.parent), message, call)


RULES: dict[str, IntrinsicRule] = {
    **dict.fromkeys(("eh.exceptionpointer", "eh.exceptioncode"), _check_exception_query),
    **dict.fromkeys(("experimental.deoptimize", "experimental.guard"), _check_deoptimizing),
    **dict.fromkeys(("call.preallocated.arg", "call.preallocated.teardown"), _check_preallocated_user),
    "call.preallocated.setup": _check_preallocated_setup,
    "va_start": _check_va_start,
    "reloc.none": _check_relocation,
    "coro.id": _check_coroutine_id,
    "localescape": _check_escape,
    "localrecover": _check_recover,
    "experimental.patchpoint": _check_patchpoint,
    "callbr.landingpad": _check_callbr_landing,
    "experimental.noalias.scope.decl": _note_scope_declaration,
}
