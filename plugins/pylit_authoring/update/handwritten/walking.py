"""Follow a row of directives as FileCheck does, one at a time, so that other ways can branch off."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from pylit_authoring.update.handwritten.output import Output, Range, Scope
from pylit_authoring.update.handwritten.steps import DROPPED, Step

_LINE_BREAKS = {"same": 0, "next": 1, "empty": 1}


class State(NamedTuple):
    """Where FileCheck stands before the directive whose index is `at`."""

    position: int
    scope: Scope
    at: int = 0
    cost: float = 0
    taken: tuple[Range, ...] = ()
    """The matches of the DAG group that is under way."""
    pulled: frozenset[int] = frozenset()
    """The directives ahead that have been moved up."""
    dropped: tuple[Step, ...] = ()
    step: Step = Step(DROPPED, b"")
    """The one that led here."""
    before: State | None = None


class Walk:
    def __init__(self, output: Output, steps: Sequence[Step], stop: int) -> None:
        """`steps` must match before `stop`."""
        self.output, self.steps, self.stop = output, steps, stop

    def key(self, state: State) -> Hashable:
        """Equal for states from which the rest goes the same way."""
        if state.at == len(self.steps):
            return None
        values = tuple(state.scope[name].value for name in self._live[state.at] if name in state.scope)
        return state.at, state.position, frozenset(state.taken), state.pulled, state.dropped, values

    @cached_property
    def _live(self) -> list[frozenset[str]]:
        """Before each directive, the variables whose values are yet to be used."""
        live = [frozenset[str]()]
        for old in (step.old for step in reversed(self.steps) if step.old):
            live.append(live[-1].difference(x.name for x in old.defines).union(x.name for x in old.uses))
        return live[::-1]

    def held(self, state: State) -> State | None:
        """The state after the directive, if it is true as it stands."""
        step = self.steps[state.at]
        if state.at in state.pulled:
            return state._replace(at=state.at + 1, pulled=state.pulled - {state.at})
        if step.kind == "not":
            return state._replace(at=state.at + 1, step=step, before=state)
        return self.done(state, step, 0)

    def done(self, state: State, step: Step, cost: float) -> State | None:
        """Match a step in the place of the directive, and go on to the next."""
        after = self.matched(state, step, cost)
        if after is None:
            return None
        if after.taken and self.kind(state.at + 1) != "dag":
            after = after._replace(position=max(match.end for match in after.taken), taken=())
        return after._replace(at=state.at + 1)

    def matched(self, state: State, step: Step, cost: float) -> State | None:
        """Match a step as FileCheck would, and stay at the same directive."""
        position, scope, taken = state.position, state.scope, state.taken
        stop, breaks = self.stop, _LINE_BREAKS.get(step.kind)
        # Only with `[[:space:]]` or the like can a match go on past its line.
        if breaks is not None and step.pattern and b"[:" not in step.pattern:
            stop = min(stop, self.output.line_at(self.output.line_at(position).end + breaks).end)
        for _ in range(step.count):
            match = self.output.find(step, position, stop, scope)
            while match and (clash := self._clash(Range(match.start, match.end), taken)):
                match = self.output.find(step, clash.end, stop, scope)
            if match is None:
                return None
            if breaks is not None and self.output.text.count(b"\n", position, match.start) != breaks:
                return None
            if match.bindings:
                scope = {**scope, **match.bindings}
            if step.kind == "dag":
                taken += (Range(match.start, match.end),)
            elif position == match.end:
                break
            else:
                position = match.end
        return state._replace(
            position=position, scope=scope, cost=state.cost + cost, taken=taken, step=step, before=state
        )

    def _clash(self, match: Range, taken: Sequence[Range]) -> Range | None:
        if self.output.options.allow_deprecated_dag_overlap:
            return None
        return next(filter(match.overlaps, taken), None)

    def kind(self, index: int) -> str:
        return self.steps[index].kind if index < len(self.steps) else ""

    def ahead(self, state: State, kinds: Sequence[str]) -> Iterator[int]:
        """The directives after this one, for as long as they are of these kinds."""
        indices = takewhile(lambda n: self.kind(n) in kinds, range(state.at + 1, len(self.steps)))
        return (index for index in indices if index not in state.pulled)

    def next_line(self, state: State) -> Range | None:
        return next(self.output.lines(self.output.line_at(state.position).end + 1, self.stop), None)
