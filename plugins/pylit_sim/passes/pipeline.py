"""The text of `-passes=`, read into a list of passes and run."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from importlib import import_module
from typing import NamedTuple

from pylit import Refusal
from pylit_sim import extensions
from pylit_sim.ir.module import Module
from pylit_sim.passes.kinds import BrokenModule, FunctionPass, ModulePass, Pass, PassContext
from pylit_sim.verifier import Rule, verify_module

_STEP = re.compile(r"([^,()]*)(?:(\()|(\)*)(,|\Z))")
_LEVELS = ("module", "cgscc", "function")  # Each may hold those after it.
# Passes that LLVM runs at an inner level, though here they take the whole module.
_INNER_LEVELS = {"inline": "cgscc", "declare-to-assign": "function"}
_ANY_LEVEL = ("verify", "require<verify>")


class PipelineSyntaxError(Exception):
    """A pipeline that the real `opt` rejects too."""


def _verify(context: PassContext) -> None:
    report = context.verify()
    if report.broken or report.broken_debug_info:
        raise BrokenModule(f"{report.text}LLVM ERROR: Broken module found, compilation aborted!\n")


def _show_faults(context: PassContext) -> None:
    context.log(context.verify().text)


def _lazy(module: str, function: str) -> Callable[..., None]:
    """Most runs of `opt` need no pass at all, so each is imported when it runs."""
    return lambda *arguments: getattr(import_module(f"pylit_sim.passes.{module}"), function)(*arguments)


_BUILT_IN: Sequence[Pass] = (
    ModulePass("always-inline", _lazy("inlining", "always_inline")),
    ModulePass("check-debugify", _lazy("debugify", "check_debugify")),
    FunctionPass("dce", _lazy("dce", "remove_dead_code")),
    ModulePass("debugify", _lazy("debugify", "debugify")),
    ModulePass("declare-to-assign", _lazy("assignments", "declare_to_assign")),
    ModulePass("inline", _lazy("inlining", "inline")),
    FunctionPass("mem2reg", _lazy("mem2reg", "promote_allocas")),
    ModulePass("print<module-debuginfo>", _lazy("debug_summary", "print_debug_summary")),
    FunctionPass("redundant-dbg-inst-elim", _lazy("redundant_records", "remove_redundant_records")),
    ModulePass("require<verify>", _show_faults),
    ModulePass("verify", _verify),
)


class Pipeline(NamedTuple):
    passes: Sequence[Pass]
    rules: Sequence[Rule]

    def run(
        self,
        module: Module,
        log: Callable[[str], object],
        verify_each: bool = False,
        odr_types: bool = True,
        debugify_atoms: bool = False,
    ) -> None:
        """Run each pass on the whole module before the next.

        `log` takes the text for stderr. `odr_types` is the verifier's setting, with the default of `opt`.
        """
        context = PassContext(
            module, log, partial(verify_module, module, self.rules, odr_types=odr_types), debugify_atoms
        )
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
    first = known.get(steps[0].name) if steps else None
    levels = [_level(first) if first else "module"]
    for step in steps:
        del levels[step.depth + 1 :]
        _check(step, levels[-1], known)
        if step.has_body:
            levels.append(step.name)
        elif "cgscc" in levels and step.name not in ("inline", "verify"):
            raise Refusal(f"running '{step.name}' in turns with the inliner is not simulated")
    return Pipeline([known[s.name] for s in steps if not s.has_body], extensions.verifier_rules(plugins))


def _level(step: Pass) -> str:
    return "function" if isinstance(step, FunctionPass) else _INNER_LEVELS.get(step.name, "module")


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
    inner_levels = _LEVELS[_LEVELS.index(level) :]
    if step.has_body:
        if name not in inner_levels:
            raise PipelineSyntaxError(f"invalid use of '{name}' pass as {level} pipeline")
    elif name not in known or (name not in _ANY_LEVEL and _level(known[name]) not in inner_levels):
        raise PipelineSyntaxError(f"unknown {level} pass '{name}'")
