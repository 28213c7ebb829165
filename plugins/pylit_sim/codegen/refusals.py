"""What a module may ask for that the code generator does not do."""

from __future__ import annotations

import re
from collections.abc import Iterable

from pylit import Refusal
from pylit_sim.codegen.target import Target
from pylit_sim.codegen.triples import may_emulate_tls
from pylit_sim.ir.instructions import Call
from pylit_sim.ir.intrinsics import target_of
from pylit_sim.ir.metadata import MDNode
from pylit_sim.ir.module import Function, Module
from pylit_sim.ir.values import Constant, InlineAsm, MetadataValue

# Each of these has LLVM write a section or print a diagnostic.
_NAMED_METADATA = (
    "llvm.commandline", "llvm.dependent-libraries", "llvm.embedded.objects", "llvm.linker.options",
    "llvm.pseudo_probe_desc", "llvm.stats",
)  # fmt: skip
_MODULE_FLAGS = (
    "CG Profile", "branch-target-enforcement", "cf-protection-branch", "cf-protection-return",
    "guarded-control-stack", "kcfi", "sign-return-address",
)  # fmt: skip
_ATTRIBUTES = (
    "dontcall-error", "dontcall-warn", "fentry-call", "function-instrument", "mrecord-mcount",
    "patchable-function-entry", "patchable-function-prefix", "split-stack", "warn-stack-size",
    "xray-instruction-threshold",
)  # fmt: skip
_ATTACHMENTS = ("pcsections", "associated", "exclude", "func_sanitize", "make.implicit")
_INTRINSICS = (
    "llvm.experimental.deoptimize", "llvm.experimental.gc.", "llvm.experimental.patchpoint",
    "llvm.experimental.stackmap", "llvm.gc", "llvm.icall.", "llvm.localescape", "llvm.localrecover",
    "llvm.xray.",
)  # fmt: skip
_NAMING_A_REGISTER = ("llvm.read_register", "llvm.read_volatile_register", "llvm.write_register")
_NEEDS_NO_ASSEMBLER = re.compile(r"\s*(nop\s*|(#|//)[^$]*)?").fullmatch
_PLAIN_CONSTRAINT = re.compile(r"~\{.*\}|[=&*+%]*([imnrXg]+|\d+|\{st\})|!i").fullmatch


def _refuse(what: str) -> Refusal:
    return Refusal(f"{what} is not simulated")


def check_module(module: Module) -> None:
    _check_assembly(module.inline_assembly)
    for name in _NAMED_METADATA:
        if any(node.elements for node in module.named_metadata.get(name, ())):
            raise _refuse(f"writing out !{name}")
    for name in _MODULE_FLAGS:
        if module.integer_flag(name) or isinstance(module.flag(name), MDNode):
            raise _refuse(f"the module flag '{name}'")
    for value in module.globals():
        _check_attachments(kind for kind, _ in value.metadata)
        if value.partition:
            raise _refuse("a partition")
        if value.thread_local and may_emulate_tls(module.triple):
            raise _refuse(f"a thread-local variable on '{module.triple}'")
    for function in module.functions:
        for name in _ATTRIBUTES:
            if f'"{name}"' in function.attributes.function:
                raise _refuse(f'the attribute "{name}"')


def check_function(function: Function, target: Target) -> None:
    if function.gc:
        raise _refuse("garbage collection")
    if function.prefix or function.prologue:
        raise _refuse("data before a function's code")
    for instruction in function.instructions():
        _check_attachments(instruction.metadata)
        if isinstance(instruction, Call):
            _check_call(instruction, target)


def _check_attachments(kinds: Iterable[str]) -> None:
    for kind in kinds:
        if kind in _ATTACHMENTS:
            raise _refuse(f"the attachment !{kind}")


def _check_call(call: Call, target: Target) -> None:
    callee = call.callee
    if isinstance(callee, InlineAsm):
        _check_assembly(callee.assembly.split("\n"))
        for constraint in filter(None, callee.constraints.split(",")):
            is_unmet = set(constraint) <= {"i", "n"} and not all(
                isinstance(each, Constant) for each in call.args
            )
            if is_unmet or not _PLAIN_CONSTRAINT(constraint):
                raise _refuse(f"the constraint '{constraint}' of inline assembly")
    elif isinstance(callee, Function) and callee.name.startswith("llvm."):
        if target_of(callee.name) not in ("", target.intrinsics):
            raise Refusal(
                f"{callee.name} is an intrinsic of another target, or of one whose own are not simulated"
            )
        if callee.name.startswith(_INTRINSICS):
            raise _refuse(f"the intrinsic {callee.name}")
        if callee.name.startswith(_NAMING_A_REGISTER) and _register_name(call) != target.stack_pointer.name:
            raise _refuse(f"{callee.name} on any register but the stack pointer")


def _register_name(call: Call) -> object:
    node = call.args[0].metadata if isinstance(call.args[0], MetadataValue) else None
    return node.elements[0] if isinstance(node, MDNode) and node.elements else None


def _check_assembly(lines: Iterable[str]) -> None:
    """There is no assembler, which would find its faults and obey its directives."""
    for line in lines:
        if not _NEEDS_NO_ASSEMBLER(line):
            raise _refuse(f"assembling the inline assembly '{line.strip()}'")
