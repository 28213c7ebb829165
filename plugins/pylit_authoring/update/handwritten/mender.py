"""Mend the directives that one call of FileCheck reads: first its labels, and then each label's block."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from pyfilecheck import Directive
from pylit_authoring.update.handwritten.invariant import require_no_weaker
from pylit_authoring.update.handwritten.moves import Moves
from pylit_authoring.update.handwritten.output import Output
from pylit_authoring.update.handwritten.search import Found, search
from pylit_authoring.update.handwritten.spelling import Speller
from pylit_authoring.update.handwritten.steps import CHAINED, DROPPED, Step, Unmendable, quoted
from pylit_authoring.update.handwritten.walking import State, Walk

_SYMBOL = re.compile(rb"@[\w.$]+|^\s*[\w.$<>]+:?\s*$")


class Mended(NamedTuple):
    steps: list[Step]
    warnings: list[str]


def mend(
    output: Output,
    speller: Speller,
    directives: Sequence[Directive],
    known: Mapping[Directive, Step],
    selects: Callable[[str], bool],
) -> Mended:
    """A block stays as it is unless it `selects` its function. Raises Unmendable."""

    def cheapest(steps: Sequence[Step], start: State, stop: int) -> Found:
        walk = Walk(output, steps, stop)
        return search(walk, Moves(walk, speller, known), start)

    old = [Step.of(directive) for directive in directives]
    start = State(0, output.defines)
    labels = cheapest([step for step in old if step.kind == "label"], start, len(output.text))
    mended = Mended([], labels.warnings)
    left_out: set[Directive | None] = set()
    for block, label, following in zip(
        _blocks(old), [None, *labels.states], [*labels.states, None], strict=True
    ):
        stop = following.position if following else len(output.text)
        # FileCheck matches the next label once more, as the last directive of the block.
        closing = [following.step] if following else []
        try:
            states, warnings = cheapest(block + closing, start, stop)
            _require_selected(output, states, selects)
            _require_no_straying(output, start, states[: len(states) - len(closing)])
            if label is not None:
                _require_same_function(label.step, states[: len(states) - len(closing)])
        except Unmendable:
            if selects(_function_at(output, start.position)):
                raise
            left_out.update(step.old for step in block)
            mended.steps.extend(block + closing)
            states = []
        else:
            mended.steps.extend(state.step for state in states if state.step.kind != DROPPED)
            mended.warnings.extend(warnings)
        scope = (states[-1] if states else start).scope
        if output.options.enable_var_scope:
            scope = {name: binding for name, binding in scope.items() if name.startswith("$")}
        start = State(stop, scope)
    require_no_weaker(
        output,
        [directive for directive in directives if directive not in left_out],
        [step for step in mended.steps if step.old not in left_out],
    )
    mended.warnings.extend(_warnings(directives, mended.steps))
    return mended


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


def _require_no_straying(output: Output, start: State, states: Sequence[State]) -> None:
    """Checks that follow the name of a function are about it. A like line in the next is not their line."""
    named = None
    for state in (start, *states):
        step, position = state.step, state.taken[-1].end if state.taken else state.position
        function = output.body_at(position)
        if function and output.line_number(position) - 1 == function.head:
            named = function
        elif function and named and function != named:
            if step.old and step.kind not in CHAINED and not step.is_as_written:
                raise Unmendable(step.old, f"resembles a line in '{function.name}', not in '{named.name}'")
            named = None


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


def _require_selected(output: Output, states: Sequence[State], selects: Callable[[str], bool]) -> None:
    for step, position in ((x.step, x.taken[-1].start if x.taken else x.position) for x in states):
        is_changed = step.is_moved or not step.is_as_written
        if step.old and is_changed and not selects(_function_at(output, position)):
            raise Unmendable(step.old, "is outside the functions that --function names")


def _function_at(output: Output, offset: int) -> str:
    function = output.function_at(offset)
    return function[0] if function else ""
