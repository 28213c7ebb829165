"""The ways to mend one directive: reword it, move it, drop it, or put new checks before it."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from pyfilecheck import Directive
from pylit_authoring.update.handwritten.output import Range
from pylit_authoring.update.handwritten.rewording import Rewording
from pylit_authoring.update.handwritten.spelling import Speller
from pylit_authoring.update.handwritten.steps import CHAINED, DROPPED, Step
from pylit_authoring.update.handwritten.tokens import WORD, Token, likely_lines, tokens_of
from pylit_authoring.update.handwritten.walking import State, Walk

# What each move costs. To change one word of a pattern costs from 0.3 to 1.
_KNOWN, _NEW_LINE, _MOVE, _LOWER_COUNT, _DROP, _GUESS = 0.3, 0.7, 0.9, 1.0, 1.5, 2.5
_OTHER_FUNCTION, _WAS_TRUE = 0.6, 0.5
# How much of a pattern may go, the surer its line is.
_MOST_LOSS_ANYWHERE, _MOST_LOSS, _MOST_LOSS_IF_PINNED = 0.35, 0.49, 0.7
_FEW_LINES = 6
_WORSE_LINE = 2.0  # A line that costs this much more than another is not tried.
_MOST_NEW_LINES = _FARTHEST_MOVE = 16
_WORDINGS = 3


class Moves:
    def __init__(self, walk: Walk, speller: Speller, known: Mapping[Directive, Step]) -> None:
        """`known` is what has served for other calls of FileCheck."""
        self._walk, self._output, self._steps = walk, walk.output, walk.steps
        self._speller, self._known = speller, known
        self._tokens: dict[int, list[Token]] = {}

    def mended(self, state: State) -> Iterator[State]:
        step = self._steps[state.at]
        if step.kind == "not" or state.at in state.pulled:
            return
        held = self._walk.held(state)
        if held is not None:
            yield from filter(None, self._instead_of_holding(state, step, held))
            return
        if known := step.old and self._known.get(step.old):
            yield from filter(None, [self._walk.done(state, known, _KNOWN)])
        if step.kind in CHAINED:
            yield from filter(None, self._in_chain(state, step))
        elif step.kind == "same":
            rest = Range(state.position, min(self._output.line_at(state.position).end, self._walk.stop))
            yield from self._reworded(state, [rest])
        else:
            # A line that is much like the check, but out of reach, must not hide those that are in reach.
            reach = self._next_match(state)
            stops = dict.fromkeys([self._walk.stop if reach is None else reach, self._walk.stop])
            reworded = [after for stop in stops for after in self._reworded_anywhere(state, stop)]
            yield from reworded
            yield from self._fewer(state, step)
            if not _any_is_slight(state, reworded):
                yield from self._after_definitions(state, step)
                yield from self._between_neighbours(state, step)

    def _next_match(self, state: State) -> int | None:
        """Where the next plain check that holds without this directive would match."""
        indices = islice(self._walk.ahead(state, ("plain", "next", "same", "not")), _FARTHEST_MOVE)
        plain = (self._steps[index] for index in indices if self._walk.kind(index) == "plain")
        matches = (self._output.find(step, state.position, self._walk.stop, state.scope) for step in plain)
        return next((match.start for match in matches if match), None)

    def _instead_of_holding(self, state: State, step: Step, held: State) -> Iterator[State | None]:
        """A directive may pass by reaching too far, so that true ones after it fail."""
        if step.kind == "plain":
            yield from self._pulled_up(state, held.position)
        if step.kind in ("plain", "label", "count"):
            gap_end = self._output.line_at(held.position).start
            for after in (*self._reworded_anywhere(state, gap_end), *self._fewer(state, step)):
                if after.position < gap_end:
                    yield after._replace(cost=after.cost + _WAS_TRUE)

    def _pulled_up(self, state: State, end: int) -> Iterator[State | None]:
        """Plain checks from further down, whose one line in the output now comes before `end`."""
        for index in islice(self._walk.ahead(state, ("plain", "next", "same")), _FARTHEST_MOVE):
            step = self._steps[index]
            if step.kind == "plain" and self._walk.kind(index + 1) not in (*CHAINED, "same", "not"):
                matches = list(
                    islice(self._output.find_all(step, state.position, self._walk.stop, state.scope), 2)
                )
                if len(matches) == 1 and self._output.vicinity(end) <= matches[0].start < end:
                    yield self._moved(state, index)

    def _moved(self, state: State, index: int) -> State | None:
        after = self._walk.matched(state, replace(self._steps[index], is_moved=True), _MOVE)
        return after and after._replace(pulled=state.pulled | {index})

    def _fewer(self, state: State, step: Step) -> Iterator[State]:
        """A lower COUNT alone would accept the old number too, so a NOT follows it."""
        matches = self._output.find_all(step, state.position, self._walk.stop, state.scope)
        found = len(list(islice(matches, step.count - 1)))
        for number in range(found, max(found - _MOST_NEW_LINES, 0), -1):
            after = self._walk.done(state, replace(step, count=number), _LOWER_COUNT + (found - number) / 100)
            following = self._steps[state.at + 1 : state.at + 2]
            if after and not any(
                x.kind in CHAINED or (x.kind, x.pattern) == ("not", step.pattern) for x in following
            ):
                after = after._replace(step=Step("not", _without_captures(step)), before=after)
            if after:
                yield after

    def _after_definitions(self, state: State, step: Step) -> Iterator[State]:
        """An operand may now come from an instruction that has no check. That gets one, which captures it."""
        if step.kind != "plain" or not (step.old and step.old.uses):
            return
        lines = self._output.lines(state.position, self._walk.stop)
        for line in likely_lines(self._output, self._tokens_at(state), state.scope, lines):
            start = max(self._output.vicinity(line.start), state.position)
            gap = list(self._output.lines(start, line.start))[-_FARTHEST_MOVE:]
            after: State | None = state
            for definition in self._speller.defining_lines(line, gap):
                after = after and self._walk.matched(
                    after, self._new_step("plain", definition, after), _NEW_LINE
                )
            if after is not None and after is not state:
                yield from self._reworded(after, [line])

    def _between_neighbours(self, state: State, step: Step) -> Iterator[State]:
        """A plain check is pinned as well, if its neighbours leave it just one line."""
        line = self._walk.next_line(state)
        if (
            line is None
            or step.kind != "plain"
            or not state.position
            or self._walk.kind(state.at + 1) != "plain"
        ):
            return
        guess = self._guessed(state, step, line, _MOST_LOSS_IF_PINNED)
        following = guess and self._walk.held(guess)
        if guess and following and self._output.line_at(following.position).start == line.end + 1:
            yield guess

    def _new_step(self, kind: str, line: Range, state: State) -> Step:
        text = self._output.text[line.start : line.end]
        if not text:
            return Step("empty", b"")
        indent = self._output.indent_at(line.start) - self._output.indent_at(state.position)
        return Step(kind, self._speller.line(line, state.scope), output=text, indent=indent)

    def _in_chain(self, state: State, step: Step) -> Iterator[State | None]:
        """NEXT pins a line, so here a line that is gone or new can be told from one that has changed."""
        is_pinned = self._walk.kind(state.at + 1) in CHAINED
        line = self._walk.next_line(state)
        reworded = list(self._reworded(state, [line])) if line else []
        yield from reworded
        if is_pinned and (not reworded or self._is_next_line_spoken_for(state)):
            gone = Step(DROPPED, b"", old=step.old)
            dropped = (*state.dropped, step)
            yield state._replace(
                at=state.at + 1, cost=state.cost + _DROP, dropped=dropped, step=gone, before=state
            )
        if line is None:
            return
        is_slight = _any_is_slight(state, reworded)
        if is_pinned and step.kind == "next" and not step.is_literal and not is_slight:
            yield self._guessed(state, step, line, 1)
        # A new check in the place of a dropped one would be a way to lose its variables.
        for may_pull in (True,) if state.step.kind == DROPPED else (True, False):
            yield from self._after_other_lines(state, step, may_pull, may_reword=not is_slight)

    def _is_next_line_spoken_for(self, state: State) -> bool:
        later = islice(self._walk.ahead(state, CHAINED), _FARTHEST_MOVE)
        return any(self._walk.matched(state, self._steps[index], 0) for index in later)

    def _after_other_lines(
        self, state: State, step: Step, may_pull: bool, may_reword: bool
    ) -> Iterator[State]:
        for _ in range(_MOST_NEW_LINES):
            after = self._with_check_of_next_line(state, may_pull)
            if after is None or (line := self._walk.next_line(state := after)) is None:
                return
            if held := self._walk.done(state, step, 0):
                yield held
                return
            if may_reword:
                yield from self._reworded(state, [line])

    def _with_check_of_next_line(self, state: State, may_pull: bool) -> State | None:
        line = self._walk.next_line(state)
        if line is None:
            return None
        for step in state.dropped:
            if after := self._walk.matched(state, replace(step, is_moved=True), _MOVE - _DROP + _NEW_LINE):
                return after._replace(dropped=tuple(other for other in state.dropped if other is not step))
        for index in islice(self._walk.ahead(state, CHAINED), _FARTHEST_MOVE if may_pull else 0):
            if self._walk.kind(index + 1) not in ("same", "not") and (after := self._moved(state, index)):
                return after
        if state.step.kind == DROPPED:
            return None
        return self._walk.matched(state, self._new_step("next", line, state), _NEW_LINE)

    def _guessed(self, state: State, step: Step, line: Range, most_loss: float) -> State | None:
        rewording = Rewording(self._output, self._speller, step, self._tokens_at(state), line, state.scope)
        for wording in rewording.wordings(whole_line=True, most_loss=most_loss):
            text = self._output.text[line.start : line.end]
            return self._walk.done(
                state,
                replace(step, pattern=wording.pattern, is_guess=True, output=text),
                _GUESS + wording.cost / 10,
            )
        return None

    def _reworded_anywhere(self, state: State, stop: int) -> Iterator[State]:
        lines = list(self._output.lines(state.position, stop))
        if self._walk.kind(state.at) == "dag":
            claimed = self._claimed_by_group(state)
            free = [line for line in lines if not any(map(line.overlaps, claimed))]
            yield from (found := list(self._reworded(state, free)))
            # Several of a group may share a line.
            lines = (
                [] if found else [part for line in lines if line not in free for part in _gaps(line, claimed)]
            )
        yield from self._reworded(state, lines)

    def _claimed_by_group(self, state: State) -> list[Range]:
        """The matches of all in the DAG group that hold."""
        for index in self._walk.ahead(state, ("dag",)):
            state = self._walk.matched(state, self._steps[index], 0) or state
        return sorted(state.taken)

    def _reworded(self, state: State, lines: Iterable[Range]) -> Iterator[State]:
        """The ways for the likely ones of these lines, the earlier lines first."""
        # A pattern must leave the text that a SAME after it is about.
        most = _WORDINGS if self._walk.kind(state.at + 1) == "same" else 1
        step, tokens, output = self._steps[state.at], self._tokens_at(state), self._output
        found: list[tuple[Range, State]] = []
        most_cost = math.inf
        for line in likely_lines(output, tokens, state.scope, lines) if tokens else ():
            rewording = Rewording(output, self._speller, step, tokens, line, state.scope)
            function = output.function_at(line.start)
            strays = (
                function is not None and state.position < function[1] < line.start and step.kind != "label"
            )
            wordings = rewording.wordings(output.options.match_full_lines, _MOST_LOSS, most_cost)
            for wording in islice(wordings, most):
                is_doubtful = wording.loss > _MOST_LOSS_ANYWHERE or not wording.keeps_word
                if is_doubtful and not self._has_little_choice(state):
                    continue
                text = output.text[line.start : line.end]
                new = replace(step, pattern=wording.pattern, output=text, is_drastic=wording.is_drastic)
                new = replace(new, is_guess=is_doubtful and wording.is_drastic)
                cost = max(wording.cost, _KNOWN) + (_OTHER_FUNCTION if strays else 0)
                if not new.is_as_written and (after := self._walk.done(state, new, cost)):
                    found.append((line, after))
                    most_cost = min(most_cost, cost + _WORSE_LINE)
        return (after for _, after in sorted(found, key=lambda each: each[0]))

    def _has_little_choice(self, state: State) -> bool:
        """Among many lines some will be half like a check whose own line is gone. Among a few, hardly."""
        if self._walk.kind(state.at) in (*CHAINED, "same"):
            return True
        reach = self._next_match(state)
        lines = self._output.lines(state.position, self._walk.stop if reach is None else reach)
        with_words = (line for line in lines if WORD.search(self._output.text, *line))
        return len(list(islice(with_words, _FEW_LINES + 1))) <= _FEW_LINES

    def _tokens_at(self, state: State) -> list[Token]:
        if state.at not in self._tokens:
            self._tokens[state.at] = tokens_of(self._steps[state.at].pieces)
        return self._tokens[state.at]


def _any_is_slight(state: State, mended: Iterable[State]) -> bool:
    """Whether one of them is cheaper than anything that needs a new check."""
    return any(after.cost - state.cost < _NEW_LINE for after in mended)


def _gaps(line: Range, claimed: Sequence[Range]) -> Iterator[Range]:
    start = line.start
    for match in filter(line.overlaps, claimed):
        yield Range(start, max(start, match.start))
        start = min(match.end, line.end)
    yield Range(start, line.end)


def _without_captures(step: Step) -> bytes:
    """The pattern, fit for a directive of its own."""
    if step.is_literal:
        return step.pattern.replace(b"{{", rb"{{\{\{}}").replace(b"[[", rb"{{\[\[}}")
    return b"".join(b"{{%s}}" % p.regex if p.kind == "definition" else p.text for p in step.pieces)
