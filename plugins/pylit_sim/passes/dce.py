"""`dce`: remove each instruction that has no users and no effect."""

from __future__ import annotations

from collections import Counter

from pylit_sim.ir.instructions import EXCEPTION_PADS, TERMINATORS, Call, Instruction, MemoryAccess
from pylit_sim.ir.module import GlobalVariable, Module
from pylit_sim.ir.types import I1
from pylit_sim.ir.values import ConstantInt, MetadataValue, Undef
from pylit_sim.passes import library
from pylit_sim.passes.calls import (
    LIFETIME_MARKERS,
    attributes_of,
    falls_through,
    intrinsic_name,
    may_write,
)
from pylit_sim.passes.debug import erase_and_salvage
from pylit_sim.passes.editor import FunctionEditor
from pylit_sim.passes.facts import strip_pointer_casts
from pylit_sim.passes.kinds import PassContext

_ALWAYS_KEPT = TERMINATORS | EXCEPTION_PADS | {"store", "fence", "cmpxchg", "atomicrmw", "va_arg"}
# These claim an effect only to stay in their place.
_IDLE_INTRINSICS = (
    "llvm.allow.runtime.check",
    "llvm.allow.ubsan.check",
    "llvm.launder.invariant.group",
    "llvm.ptrauth.auth",
    "llvm.ptrauth.resign",
    "llvm.stacksave",
)


def remove_dead_code(editor: FunctionEditor, context: PassContext) -> None:
    erase_and_salvage(editor, _DeadCode(editor).find())


class _DeadCode:
    def __init__(self, editor: FunctionEditor) -> None:
        self._editor = editor
        self._instructions = editor.instructions()
        self._marked = {
            each: each.operands[0] for each in self._instructions if intrinsic_name(each) in LIFETIME_MARKERS
        }
        self._marker_counts = Counter(self._marked.values())
        self._dead: list[Instruction] = []
        self._orphans: dict[Instruction, None] = {}

    def find(self) -> list[Instruction]:
        """The dead instructions, each before its operands."""
        # Operands that die wait until the sweep is over. That decides the order of a salvaged DIArgList.
        for instruction in self._instructions:
            if instruction not in self._orphans and self._is_dead(instruction):
                self._condemn(instruction)
        while self._orphans:
            self._condemn(self._orphans.popitem()[0])
        return self._dead

    def _condemn(self, instruction: Instruction) -> None:
        self._dead.append(instruction)
        self._editor.release_operands(instruction)
        if instruction in self._marked:
            self._marker_counts[self._marked[instruction]] -= 1
        # An operand that comes twice dies at its last use.
        for operand in reversed(dict.fromkeys(reversed(instruction.operands))):
            if isinstance(operand, Instruction) and self._is_dead(operand):
                self._orphans[operand] = None

    def _is_dead(self, instruction: Instruction) -> bool:
        if instruction in self._marked:
            slot = self._marked[instruction]
            return isinstance(slot, Undef) or self._editor.use_count(slot) == self._marker_counts[slot]
        return not self._editor.use_count(instruction) and is_idle(self._editor.module, instruction)


def is_idle(module: Module, instruction: Instruction) -> bool:
    """Whether the instruction does nothing but give a result."""
    if instruction.opcode in _ALWAYS_KEPT:
        return False
    if isinstance(instruction, Call):
        return _is_idle_call(module, instruction)
    if isinstance(instruction, MemoryAccess):
        source = strip_pointer_casts(instruction.operands[0])
        is_constant = isinstance(source, GlobalVariable) and source.is_constant
        return "volatile" not in instruction.flags and (
            instruction.ordering in ("", "unordered") or is_constant
        )
    return True


def _is_idle_call(module: Module, call: Call) -> bool:
    name = intrinsic_name(call)
    if name in _IDLE_INTRINSICS:
        return True
    if name in ("llvm.assume", "llvm.experimental.guard"):
        states_more = name == "llvm.assume" and any(tag != "ignore" for tag, _ in call.bundle_sizes)
        return call.args[0] == ConstantInt(I1, 1) and not states_more
    if name.startswith("llvm.experimental.constrained."):
        exceptions = call.args[-1]
        return isinstance(exceptions, MetadataValue) and exceptions.metadata != "fpexcept.strict"
    if library.only_allocates(module, call) or (falls_through(call) and not may_write(call)):
        return True
    return "willreturn" in attributes_of(call).function and (
        library.frees_nothing(module, call) or library.is_errorless_math(module, call)
    )
