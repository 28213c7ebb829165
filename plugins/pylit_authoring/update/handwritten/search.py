"""The cheapest way to make a row of directives pass.

The search follows FileCheck, so a directive that holds costs nothing. Where one fails, the ways of mending it
compete, and each is judged by what the directives after it then need. NOT has no say here: a choice that was
made to get around one would defeat it.
"""

from __future__ import annotations

import heapq
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from pylit_authoring.update.handwritten.moves import Moves
from pylit_authoring.update.handwritten.output import Output
from pylit_authoring.update.handwritten.steps import Step, Unmendable, quoted
from pylit_authoring.update.handwritten.walking import State, Walk

_MOST_STATES, _MOST_MENDED_STATES = 12, 4  # for each directive
_HORIZON = 50  # A choice is final once so many directives after it have been dealt with.
_SLACK = 8.0  # A state that costs this much more than the best one at its directive is given up.
_LEAST_COST = 0.3
_TIE = 0.005


class Found(NamedTuple):
    states: list[State]
    """One for each step that was taken or dropped."""
    warnings: list[str]


def search(walk: Walk, moves: Moves, start: State) -> Found:
    """Raises Unmendable."""
    order = count()
    # A state is queued twice: to be followed, and then, at a price, to be mended.
    heap = [(0.0, next(order), False, start)]
    best: dict[Hashable, State] = {}
    rivals: dict[int, State] = {}
    visits: Counter[int] = Counter()
    cheapest: dict[int, float] = {}
    done, furthest = None, 0
    while heap and (done is None or heap[0][0] <= done.cost + _TIE):
        _, _, is_mending, state = heapq.heappop(heap)
        if state.at < furthest - _HORIZON:
            continue
        furthest = max(furthest, state.at)
        if is_mending:
            following = list(moves.mended(state))
        elif (first := best.setdefault(walk.key(state), state)) is not state:
            if state.cost <= first.cost + _TIE and _difference(first, state):
                rivals.setdefault(id(first), state)
            continue
        elif state.at == len(walk.steps):
            done = state
            continue
        else:
            visits[state.at] += 1
            is_hopeless = state.cost > cheapest.setdefault(state.at, state.cost) + _SLACK
            if is_hopeless or visits[state.at] > _MOST_STATES:
                continue
            following = list(filter(None, [walk.held(state)]))
            if visits[state.at] <= _MOST_MENDED_STATES:
                heapq.heappush(heap, (state.cost + _LEAST_COST, next(order), True, state))
        for after in following:
            heapq.heappush(heap, (after.cost, next(order), False, after))
    if done is None:
        stuck = walk.steps[furthest].old
        assert stuck is not None
        has_blocks = any(piece.kind != "text" for piece in stuck.pieces)
        keeping = " closely enough to keep its regexes and variables" if has_blocks else ""
        raise Unmendable(stuck, f"resembles nothing at that place in the output{keeping}")
    states = _history(done)
    return Found(states, list(_doubts(walk.output, states, rivals)))


def _history(state: State) -> list[State]:
    states = []
    while state.before is not None:
        states.append(state)
        state = state.before
    return states[::-1]


def _difference(first: State, second: State) -> tuple[State, State] | None:
    """The first directive that the two histories reword in different ways."""
    theirs = {state.step.old: state for state in _history(second) if _is_reworded(state.step)}
    for state in _history(first):
        other = theirs.get(state.step.old) if _is_reworded(state.step) else None
        if other and other.step != state.step and other.step.output != state.step.output:
            return state, other
    return None


def _is_reworded(step: Step) -> bool:
    return step.old is not None and not step.is_as_written


def _doubts(output: Output, states: Sequence[State], rivals: dict[int, State]) -> Iterator[str]:
    """Where two lines would do equally well, the first is taken, unless that changes a word outright."""
    for state in states:
        if id(state) in rivals and (pair := _difference(state, rivals[id(state)])):
            chosen = pair[0]
            old = chosen.step.old
            assert old is not None
            lines = " or ".join(output.shown(each.position) for each in pair)
            if chosen.step.is_drastic:
                raise Unmendable(old, f"may be about {lines}")
            yield f"{quoted(old)} may be about {lines}; the first was taken"
