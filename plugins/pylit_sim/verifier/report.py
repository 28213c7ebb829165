"""How rules say what is wrong, and how that is printed."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple, ParamSpec, TypeAlias

from pylit import Refusal
from pylit_sim.ir.instructions import DebugRecord, Instruction
from pylit_sim.ir.metadata import MDNode, Metadata
from pylit_sim.ir.module import Module
from pylit_sim.ir.printer import Printer
from pylit_sim.ir.types import Type
from pylit_sim.ir.values import Value

_Parameters = ParamSpec("_Parameters")
_DEEPEST_NESTING = 256


class Line(NamedTuple):
    """A subject that is printed as it is. A plain `str` is a metadata string."""

    text: str


class NamedMetadata(NamedTuple):
    name: str


Subject: TypeAlias = Metadata | DebugRecord | Type | int | Line | NamedMetadata


class Report(NamedTuple):
    text: str
    broken: bool  # something other than debug info is wrong
    broken_debug_info: bool


class Fault(Exception):
    """Ends the rule that raises it, since its later steps take the earlier ones for granted."""

    def __init__(self, message: str, *subjects: Subject) -> None:
        self.message = message
        self.subjects = subjects


class DebugFault(Fault):
    """A fault that stripping the debug info may cure."""


def require(condition: object, message: str, *subjects: Subject) -> None:
    if not condition:
        raise Fault(message, *subjects)


def require_debug(condition: object, message: str, *subjects: Subject) -> None:
    if not condition:
        raise DebugFault(message, *subjects)


def limit_nesting(depth: int, noun: str) -> None:
    """For the rules whose cost grows with the square of a depth."""
    if depth > _DEEPEST_NESTING:
        raise Refusal(f"verifying {noun} that are nested more than {_DEEPEST_NESTING} deep is not simulated")


class Reporter:
    """Collects messages, each followed by the instructions, values and nodes that it is about."""

    def __init__(self, module: Module) -> None:
        self.module = module
        self.broken = self.broken_debug_info = False
        self.messages: list[str] = []

    def fail(self, message: str, *subjects: Subject) -> None:
        self.broken = True
        self._write(message, subjects)

    def fail_debug(self, message: str, *subjects: Subject) -> None:
        self.broken_debug_info = True
        self._write(message, subjects)

    def record(self, fault: Fault) -> None:
        (self.fail_debug if isinstance(fault, DebugFault) else self.fail)(fault.message, *fault.subjects)

    def run(
        self, rule: Callable[_Parameters, object], *args: _Parameters.args, **kwargs: _Parameters.kwargs
    ) -> bool:
        """Apply a rule and record the fault that it raises. Return whether it raised none."""
        try:
            rule(*args, **kwargs)
        except Fault as fault:
            self.record(fault)
            return False
        return True

    @cached_property
    def printer(self) -> Printer:
        return Printer(self.module)

    def _write(self, message: str, subjects: tuple[Subject, ...]) -> None:
        self.messages.append(message + "\n" + "".join(map(self._describe, subjects)))

    def _describe(self, subject: Subject) -> str:
        if subject is None:
            return ""
        if isinstance(subject, Type):  # LLVM ends no line after a type.
            return " " + self.printer.type(subject)
        return self._line(subject) + "\n"

    def _line(self, subject: MDNode | str | Value | DebugRecord | int | Line | NamedMetadata) -> str:
        printer = self.printer
        if isinstance(subject, Instruction):
            return printer.instruction(subject)
        if isinstance(subject, Value):
            return printer.typed(subject)
        if isinstance(subject, DebugRecord):
            return printer.record(subject)
        if isinstance(subject, MDNode) and subject.kind not in ("DIExpression", "DIArgList"):
            return printer.node(subject)
        if isinstance(subject, Line):
            return subject.text
        if isinstance(subject, NamedMetadata):
            return printer.named_metadata(subject.name) + "\n"
        return str(subject) if isinstance(subject, int) else printer.metadata(subject)
