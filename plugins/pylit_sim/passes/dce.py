"""`dce`: remove each instruction that has no users and no effect."""

from __future__ import annotations

from collections.abc import Callable

from pylit import Refusal
from pylit_sim.ir import intrinsics
from pylit_sim.ir.instructions import EXCEPTION_PADS, TERMINATORS, Call, Instruction, MemoryAccess
from pylit_sim.ir.module import GlobalVariable
from pylit_sim.ir.types import VOID
from pylit_sim.ir.values import ConstantInt, MetadataValue, Undef, Value
from pylit_sim.passes import library
from pylit_sim.passes.calls import (
    LIFETIME_MARKERS,
    attributes_of,
    called_function,
    falls_through,
    intrinsic_name,
    may_write,
)
from pylit_sim.passes.debug import salvage_debug_users
from pylit_sim.passes.editor import FunctionEditor
from pylit_sim.passes.facts import strip_pointer_casts
from pylit_sim.passes.kinds import PassContext

_ALWAYS_KEPT = TERMINATORS | EXCEPTION_PADS | {"store", "fence", "cmpxchg", "atomicrmw", "va_arg"}


def remove_dead_code(editor: FunctionEditor, context: PassContext) -> None:
    # Operands that die wait until the sweep is over. That decides the order of a salvaged DIArgList.
    orphans: dict[Instruction, None] = {}
    for instruction in editor.instructions():
        if instruction not in orphans and is_dead(editor, instruction):
            _remove(editor, instruction, orphans)
    while orphans:
        _remove(editor, orphans.popitem()[0], orphans)


def _remove(editor: FunctionEditor, instruction: Instruction, orphans: dict[Instruction, None]) -> None:
    salvage_debug_users(editor, instruction)
    editor.erase(instruction)
    for operand in reversed(dict.fromkeys(reversed(instruction.operands))):
        if isinstance(operand, Instruction) and is_dead(editor, operand):
            orphans[operand] = None


def is_dead(editor: FunctionEditor, instruction: Instruction) -> bool:
    """Whether the program means the same without the instruction."""
    if editor.is_used(instruction) or instruction.opcode in _ALWAYS_KEPT:
        return False
    if isinstance(instruction, Call):
        return _is_idle_call(editor, instruction)
    if isinstance(instruction, MemoryAccess):
        source = strip_pointer_casts(instruction.operands[0])
        is_constant = isinstance(source, GlobalVariable) and source.is_constant
        return "volatile" not in instruction.flags and (
            instruction.ordering in ("", "unordered") or is_constant
        )
    return True


def _is_true(value: Value) -> bool:
    return isinstance(value, ConstantInt) and value.value != 0


def _marks_nothing(editor: FunctionEditor, marker: Call) -> bool:
    slot = marker.args[-1]
    return isinstance(slot, Undef) or all(
        intrinsic_name(user) in LIFETIME_MARKERS for user, _ in editor.uses(slot)
    )


def _assumes_nothing(_: FunctionEditor, assume: Call) -> bool:
    return _is_true(assume.args[0]) and all(tag == "ignore" for tag, _ in assume.bundle_sizes)


# These intrinsics claim an effect only to stay in their place. The second kind may go when a test holds.
_IDLE_INTRINSICS = (
    "llvm.allow.runtime.check",
    "llvm.allow.ubsan.check",
    "llvm.launder.invariant.group",
    "llvm.ptrauth.auth",
    "llvm.ptrauth.resign",
    "llvm.stacksave",
)
_IDLE_WHEN: dict[str, Callable[[FunctionEditor, Call], bool]] = {
    **dict.fromkeys(LIFETIME_MARKERS, _marks_nothing),
    "llvm.assume": _assumes_nothing,
    "llvm.experimental.guard": lambda _, guard: _is_true(guard.args[0]),
}


def _is_idle_call(editor: FunctionEditor, call: Call) -> bool:
    name = intrinsic_name(call)
    if name in _IDLE_INTRINSICS:
        return True
    if name in _IDLE_WHEN:
        return _IDLE_WHEN[name](editor, call)
    if name.startswith("llvm.experimental.constrained."):
        exceptions = call.args[-1]
        return isinstance(exceptions, MetadataValue) and exceptions.metadata != "fpexcept.strict"
    if library.only_allocates(editor.module, call) or (falls_through(call) and not may_write(call)):
        return True
    if not name:
        _refuse_unknown_intrinsic(call)
    return "willreturn" in attributes_of(call).function and (
        library.frees_nothing(editor.module, call) or library.is_errorless_math(editor.module, call)
    )


def _refuse_unknown_intrinsic(call: Call) -> None:
    """LLVM has a table of each target's intrinsics. Here only a declaration's attributes can stand in."""
    callee = called_function(call)
    if callee is None or call.type is VOID or "memory" in callee.attributes.function:
        return
    if intrinsics.belongs_to_target(callee.name):
        raise Refusal(
            f"dce cannot tell whether '{callee.name}' has effects: target intrinsics are not simulated"
        )
