"""The text of `-passes=`, read into a list of passes and run."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from pylit import Refusal
from pylit_sim import extensions
from pylit_sim.ir.module import Module
from pylit_sim.passes.dce import remove_dead_code
from pylit_sim.passes.debugify import check_debugify, debugify
from pylit_sim.passes.kinds import BrokenModule, FunctionPass, ModulePass, Pass, PassContext
from pylit_sim.passes.mem2reg import promote_allocas
from pylit_sim.verifier import Rule, verify_module

_STEP = re.compile(r"([^,()]*)(?:(\()|(\)*)(,|\Z))")
_LEVELS = ("module", "function")
_EITHER_LEVEL = ("verify", "require<verify>")


class PipelineSyntaxError(Exception):
    """A pipeline that the real `opt` rejects too."""


def _verify(context: PassContext) -> None:
    report = context.verify()
    if report.broken or report.broken_debug_info:
        raise BrokenModule(f"{report.text}LLVM ERROR: Broken module found, compilation aborted!\n")


def _show_faults(context: PassContext) -> None:
    context.log(context.verify().text)


_BUILT_IN: Sequence[Pass] = (
    ModulePass("check-debugify", check_debugify),
    FunctionPass("dce", remove_dead_code),
    ModulePass("debugify", debugify),
    FunctionPass("mem2reg", promote_allocas),
    ModulePass("require<verify>", _show_faults),
    ModulePass("verify", _verify),
)


class Pipeline(NamedTuple):
    passes: Sequence[Pass]
    rules: Sequence[Rule]

    def run(
        self, module: Module, log: Callable[[str], object], verify_each: bool = False, odr_types: bool = True
    ) -> None:
        """Run each pass on the whole module before the next.

        `log` takes the text for stderr. `odr_types` is the verifier's setting, with the default of `opt`.
        """
        context = PassContext(module, log, partial(verify_module, module, self.rules, odr_types=odr_types))
        for step in self.passes:
            step.run(context)
            if verify_each:
                _verify(context)


class _Step(NamedTuple):
    name: str
    depth: int
    has_body: bool


def parse_pipeline(text: str, plugins: Sequence[object] = ()) -> Pipeline:
    """Read a pipeline such as `debugify,function(mem2reg,dce)`. An unknown pass is a `Refusal`."""
    known = {each.name: each for each in (*_BUILT_IN, *extensions.passes(plugins))}
    steps = _split(text)
    # As in LLVM, a pipeline that begins with a function pass is a function pipeline as a whole.
    begins_with_function_pass = steps and isinstance(known.get(steps[0].name), FunctionPass)
    levels = ["function" if begins_with_function_pass else "module"]
    for step in steps:
        del levels[step.depth + 1 :]
        _check(step, levels[-1], known)
        if step.has_body:
            levels.append(step.name)
    return Pipeline([known[s.name] for s in steps if not s.has_body], extensions.verifier_rules(plugins))


def _split(text: str) -> list[_Step]:
    steps: list[_Step] = []
    position = depth = 0
    while text and depth >= 0 and (found := _STEP.match(text, position)):
        name, opening, closing, comma = found.groups("")
        steps.append(_Step(name, depth, bool(opening)))
        position, depth = found.end(), depth + len(opening) - len(closing)
        if not opening and not comma and depth == 0:
            return steps
        if not opening and not comma:
            break
    if text:
        raise PipelineSyntaxError(f"invalid pipeline '{text}'")
    return steps


def _check(step: _Step, level: str, known: Mapping[str, Pass]) -> None:
    """Raise unless the step may stand in a pipeline of this level."""
    name = step.name
    if name and name not in known and name not in _LEVELS:
        raise Refusal(f"the pass '{name}' is not simulated; the passes are {', '.join(sorted(known))}")
    if step.has_body:
        if name not in ("function", level):
            raise PipelineSyntaxError(f"invalid use of '{name}' pass as {level} pipeline")
    elif name not in known or (
        level == "function" and isinstance(known[name], ModulePass) and name not in _EITHER_LEVEL
    ):
        raise PipelineSyntaxError(f"unknown {level} pass '{name}'")
