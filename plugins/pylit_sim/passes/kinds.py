"""What a pass is, and what it is given."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from pylit_sim.ir.module import Module
from pylit_sim.passes.editor import FunctionEditor

if TYPE_CHECKING:
    from pylit_sim.verifier import Report


class BrokenModule(Exception):
    """Verification failed within a pipeline. The message is the whole text for stderr."""


class PassContext(NamedTuple):
    """One run of a pipeline."""

    module: Module
    log: Callable[[str], object]
    """Writes text to the tool's stderr."""
    verify: Callable[[], Report]
    """Verifies the module, with the rules that plugins add."""
    debugify_atoms: bool = False
    """Whether `debugify` makes each instruction a key instruction."""


class ModulePass(NamedTuple):
    """A pass that runs once, on `context.module`."""

    name: str
    function: Callable[[PassContext], None]

    def run(self, context: PassContext) -> None:
        self.function(context)


class FunctionPass(NamedTuple):
    """A pass that runs on each definition that is not `optnone`."""

    name: str
    function: Callable[[FunctionEditor, PassContext], None]

    def run(self, context: PassContext) -> None:
        for function in list(context.module.functions):
            if function.blocks and "optnone" not in function.attributes.function:
                with FunctionEditor(context.module, function) as editor:
                    self.function(editor, context)


Pass: TypeAlias = ModulePass | FunctionPass
