"""A mended test is never weaker. Each mend is held to this before anything is written, however it was found.

- A directive that held still stands, and matches what it matched.
- Every NOT guards at least the text that it guarded.
- A variable or a regex stays one, and no wildcard takes the place of words.
"""

from __future__ import annotations

import copy
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import pyfilecheck
from pyfilecheck import Directive, Explanation, Searcher
from pylit_authoring.text import encode
from pylit_authoring.update.handwritten.output import Output, Range, Scope
from pylit_authoring.update.handwritten.steps import Step, Unmendable
from pylit_authoring.update.handwritten.tokens import tokens_of


class _Outcome(NamedTuple):
    step: Step
    matches: list[Range]
    scope: Scope
    """The variables before it."""

    @property
    def stands(self) -> bool:
        """Whether it marks the same place in the output as it would have before."""
        return bool(self.matches) and self.step.is_as_written and not self.step.is_moved


def require_no_weaker(output: Output, old: Sequence[Directive], new: Sequence[Step]) -> None:
    """Raises Unmendable."""
    if not old:
        return
    before = _explain(output, [Step.of(directive) for directive in old])
    after = _explain(output, new)
    for failure in after.failures:
        so_far = (step.old for step in reversed(new[: failure.directive.line]) if step.old)
        culprit = failure.directive if failure.directive.implicit else next(so_far, old[0])
        found = f"finds {output.shown(failure.found.start)}" if failure.found else "cannot be made to pass"
        raise Unmendable(culprit, found)
    outcomes = list(_outcomes(output, new, after))
    _require_held_to_stand(output, old, before, outcomes)
    _require_changed_to_be_false(output, old, outcomes)
    _require_guards(output, outcomes, [result.directive for result in after.implicit])
    for step in new:
        if step.old and not step.is_as_written:
            _require_blocks_to_stay(step.old, step)


def _explain(output: Output, steps: Sequence[Step]) -> Explanation:
    """Run FileCheck on the steps, one to a line. @LINE keeps the value that the output was made for."""
    options = copy.copy(output.options)
    options.prefixes, options.comment_prefixes = ("CHECK",), ("COM",)
    lines = []
    for step in steps:
        pattern = step.pattern
        if b"@LINE" in pattern:
            line = b"%d" % output.line_of(step)
            pattern = b"".join(
                re.sub(rb"^\[\[#?", b"[[#", piece.text).replace(b"@LINE", line)
                if piece.kind == "number"
                else piece.text
                for piece in step.pieces
            )
        lines.append(encode(f"CHECK{step.suffix}:") + pattern)
    return pyfilecheck.explain(options, b"\n".join(lines), output.text)


def _outcomes(output: Output, steps: Sequence[Step], explanation: Explanation) -> Iterator[_Outcome]:
    scope: Scope = output.defines
    for step, result in zip(steps, explanation.results, strict=True):
        matches = [Range(span.start, span.end) for span in result.matches]
        yield _Outcome(step, matches, scope)
        if result.directive.defines and matches and (match := output.find(step, *matches[-1], scope)):
            scope = {**scope, **match.bindings}


def _require_held_to_stand(
    output: Output, old: Sequence[Directive], before: Explanation, outcomes: Sequence[_Outcome]
) -> None:
    now = {outcome.step.old: outcome for outcome in outcomes}
    for directive, result in zip(old, before.results, strict=True):
        outcome = now.get(directive)
        if directive.kind == "not":
            if outcome is None or not outcome.step.is_as_written:
                raise Unmendable(directive, "would be lost")
        elif result.status == "passed":
            matches = [Range(span.start, span.end) for span in result.matches]
            if outcome is None or not outcome.step.is_as_written or outcome.matches != matches:
                raise Unmendable(
                    directive, f"holds, but perhaps by chance: it matches {output.shown(matches[-1].start)}"
                )


def _require_changed_to_be_false(
    output: Output, old: Sequence[Directive], outcomes: Sequence[_Outcome]
) -> None:
    """FileCheck stops at the first failure. A later directive held if it is true near its place."""
    places = {outcome.step.old: index for index, outcome in enumerate(outcomes)}
    claimed = [match for outcome in outcomes if outcome.step.is_as_written for match in outcome.matches]
    index = -1
    for directive in old:
        is_dropped = directive not in places
        index = places.get(directive, index)
        step, matches, scope = outcomes[index]
        if directive.kind == "not" or (step.pattern == directive.pattern and not is_dropped):
            continue
        start, stop = _between_standing(output, outcomes, index + 1 if is_dropped else index, index + 1)
        if directive.kind == "label":
            start, stop = 0, len(output.text)
        elif directive.kind in ("next", "same") and not is_dropped:
            start, stop = (
                max(start, output.line_at(matches[0].start).start),
                output.line_at(matches[0].end).end,
            )
        else:
            start = max(output.vicinity(start), _label_before(outcomes, index))
        found = [Range(x.start, x.end) for x in output.find_all(Step.of(directive), start, stop, scope)]
        free = [match for match in found if not any(map(match.overlaps, claimed))]
        if len(free) >= directive.count and directive.kind != "empty":
            raise Unmendable(directive, f"is out of order, but true of {output.shown(free[0].start)}")


def _label_before(outcomes: Sequence[_Outcome], index: int) -> int:
    labels = (outcome for outcome in reversed(outcomes[:index]) if outcome.step.kind == "label")
    return next((label.matches[0].end for label in labels), 0)


def _between_standing(output: Output, outcomes: Sequence[_Outcome], first: int, after: int) -> Range:
    """The text that the outcomes from `first` to `after` have to themselves, whatever else has changed."""
    earlier = _nearest_standing(reversed(outcomes[:first]))
    later = _nearest_standing(outcomes[after:])
    if outcomes[first:after] and outcomes[first].step.kind == "dag":
        earlier = _nearest_standing(x for x in reversed(outcomes[:first]) if x.step.kind != "dag")
        later = _nearest_standing(x for x in outcomes[after:] if x.step.kind != "dag")
    start = max((match.end for match in earlier), default=0)
    return Range(start, max(start, min((match.start for match in later), default=len(output.text))))


def _nearest_standing(outcomes: Iterable[_Outcome]) -> list[Range]:
    """The matches of the first outcome that stands, or of all that do in its DAG group."""
    matches: list[Range] = []
    for outcome in outcomes:
        if matches and outcome.step.kind != "dag":
            break
        # A label bounds its block even if it was mended.
        if outcome.stands or outcome.step.kind == "label":
            matches += outcome.matches
            if outcome.step.kind != "dag":
                break
    return matches


def _require_guards(output: Output, outcomes: Sequence[_Outcome], implicit: Sequence[Directive]) -> None:
    """While a check fails, the NOT beside it guards all the text up to the next check that holds."""
    for index, (step, _, scope) in enumerate(outcomes):
        if step.kind == "not" and step.old is not None:
            guarded = _between_standing(output, outcomes, index, index + 1)
            _require_absent(output, step, step.old, guarded, outcomes, scope)
    for outcome in outcomes:
        if not outcome.step.is_as_written:
            for guard in implicit:
                for match in outcome.matches:
                    _require_absent(
                        output, Step("not", guard.pattern), guard, match, [outcome], outcome.scope
                    )


def _require_absent(
    output: Output,
    guard: Step,
    directive: Directive,
    guarded: Range,
    outcomes: Sequence[_Outcome],
    scope: Scope,
) -> None:
    """What a NOT forbids may stand in the text only where a mended check always had it."""
    inside = [x for x in outcomes if not x.stands and any(map(guarded.overlaps, x.matches))]
    excused = sorted(match for x in inside if _always_had(output, x, guard, scope) for match in x.matches)
    start = guarded.start
    for match in (*excused, Range(guarded.end, guarded.end)):
        if start <= match.start and (found := output.find(guard, start, match.start, scope)):
            raise Unmendable(directive, f"would no longer guard against {output.shown(found.start)}")
        start = max(start, match.end)


def _always_had(output: Output, outcome: _Outcome, guard: Step, scope: Scope) -> bool:
    """Whether the text of the old pattern has what the guard forbids."""
    if outcome.step.old is None:
        return False
    known = {name: value for name, (value, _) in outcome.scope.items() if isinstance(value, bytes)}
    pieces = outcome.step.old.pieces
    text = b"".join(x.text if x.kind == "text" else known.get(x.variable, b"0") for x in pieces)
    return bool(
        Searcher(output.options, b"", text).find(guard.pattern, 0, len(text), scope, literal=guard.is_literal)
    )


def _require_blocks_to_stay(old: Directive, new: Step) -> None:
    if _blocks(Step.of(old)) - _blocks(new):
        raise Unmendable(old, "would lose a regex or a variable")
    before, after = _between_wildcards(Step.of(old)), _between_wildcards(new)
    for index, (was, now) in enumerate(zip(before, after, strict=True) if len(before) == len(after) else ()):
        loses_start = index > 0 and was[len(was) - len(now) :] == now
        loses_end = index < len(before) - 1 and was[: len(now)] == now
        if len(now) < len(was) and (loses_start or loses_end):
            raise Unmendable(old, "would only be loosened: a wildcard would cover the words that are gone")


def _between_wildcards(step: Step) -> list[list[bytes]]:
    stretches: list[list[bytes]] = [[]]
    for token in tokens_of(step.pieces):
        if token.is_wildcard:
            stretches.append([])
        elif token.kind not in ("blank", "sign"):
            stretches[-1].append(token.text)
    return stretches


def _blocks(step: Step) -> Counter[bytes]:
    """A use may come to name another variable. Any other block must stay as it is."""
    return Counter(
        b"use" if piece.kind == "use" or (piece.kind == "number" and b":" not in piece.text) else piece.text
        for piece in step.pieces
        if piece.kind != "text"
    )
