"""Mend the directives that one call of FileCheck reads: first its labels, and then each label's block."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from pyfilecheck import Directive
from pylit_authoring.update.handwritten.invariant import require_no_weaker
from pylit_authoring.update.handwritten.moves import Moves, State
from pylit_authoring.update.handwritten.output import Output
from pylit_authoring.update.handwritten.search import search
from pylit_authoring.update.handwritten.spelling import Speller
from pylit_authoring.update.handwritten.steps import Step, Unmendable, quoted

_SYMBOL = re.compile(rb"@[\w.$]+|^\s*[\w.$<>]+:?\s*$")


class Mended(NamedTuple):
    steps: list[Step]
    warnings: list[str]
    functions: dict[Directive, str]
    """For each directive that changes, the function of the output that it is in."""


def mend(
    output: Output, speller: Speller, directives: Sequence[Directive], known: Mapping[Directive, Step]
) -> Mended:
    """Raises Unmendable."""
    old = [Step.of(directive) for directive in directives]
    state = State(0, output.defines)
    labels = search(
        Moves(output, speller, [x for x in old if x.kind == "label"], len(output.text), known), state
    )
    states, warnings = [], labels.warnings
    label: State | None = None
    for block, following in zip(_blocks(old), [*labels.states, None], strict=True):
        stop = following.position if following else len(output.text)
        steps = [*block, following.step] if following else block
        found = search(Moves(output, speller, steps, stop, known), state)
        if label is not None:
            _require_same_function(label.step, found.states[: len(found.states) - bool(following)])
        states += found.states
        warnings += found.warnings
        scope = (found.states[-1] if found.states else state).scope
        if output.options.enable_var_scope:
            scope = {name: binding for name, binding in scope.items() if name.startswith("$")}
        label, state = following, State(stop, scope)
    steps = [state.step for state in states if state.step.kind != "dropped"]
    require_no_weaker(output, directives, steps)
    return Mended(steps, warnings + list(_warnings(directives, steps)), dict(_functions(output, states)))


def _blocks(steps: Sequence[Step]) -> list[list[Step]]:
    blocks: list[list[Step]] = [[]]
    for step in steps:
        if step.kind == "label":
            blocks.append([])
        else:
            blocks[-1].append(step)
    return blocks


def _require_same_function(label: Step, block: Sequence[State]) -> None:
    """A label may follow its function to a new name. If the body differs too, it is another function."""
    assert label.old is not None
    is_renamed = _SYMBOL.findall(label.pattern)[:1] != _SYMBOL.findall(label.old.pattern)[:1]
    if is_renamed and not all(state.step.is_as_written for state in block):
        raise Unmendable(label.old, "names something that is gone from the output")


def _warnings(directives: Sequence[Directive], steps: Sequence[Step]) -> Iterator[str]:
    now = {step.old: step for step in steps}
    for directive in directives:
        step = now.get(directive)
        if step is None:
            yield f"{quoted(directive)} is removed, as its line is gone"
        elif step.is_moved:
            yield f"{quoted(directive)} is moved, as the order of the lines has changed"
        elif step.is_guess:
            yield f"{quoted(directive)} now checks a quite different line"
        elif step.count != directive.count:
            yield f"{quoted(directive)} now counts only {step.count}"


def _functions(output: Output, states: Sequence[State]) -> Iterator[tuple[Directive, str]]:
    directive = None
    for state in states:
        directive = state.step.old or directive
        if directive and (state.step.is_moved or not state.step.is_as_written):
            function = output.function_at(state.taken[-1].start if state.taken else state.position)
            yield directive, function[0] if function else ""
