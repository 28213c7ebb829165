"""Where LLVM's matches start later than POSIX says.

If a pattern can begin with a choice that can be empty, and the choice's last branch ends in a plain
byte, LLVM may leave that branch out of the match: `(x?|a)z` finds only the `z` of `az`. It starts
from the last place at which it saw no match under way, and that branch's end looks like no match.
Tests were written against LLVM, so their captures and CHECK-NOT ranges must come out the same here.
"""

from __future__ import annotations

from functools import partial

from .program import Fork
from .syntax import UNBOUNDED, Anchor, Run

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from .program import Step
    from .search import Walk

    # A step, and how many of its bytes have been taken.
    State = tuple[int, int]


def late_start(walk: Walk, position: int) -> int:
    """Where LLVM starts the match that by rights starts at `position`."""
    steps, text = walk.program.steps, walk.text
    idle = None if isinstance(steps[0], bytes) and steps[0] else _idle_states(steps)
    if not idle:
        return position
    cursor = max(walk.start, text.rfind(b"\n", walk.start, position) + 1)
    states: set[State] = set()
    while True:
        if states <= idle:
            position = max(position, cursor)
        reached = _closure(steps, [*states, (0, 0)], partial(walk.holds, position=cursor))
        if (len(steps), 0) in reached:
            return position
        states = {after for state in reached if (after := _advance(steps, state, text[cursor]))}
        cursor += 1


def _idle_states(steps: list[Step]) -> set[State]:
    """The ends of last branches that cannot be told from the state in which a search begins."""
    fresh = _closure(steps, [(0, 0)], lambda _: False)
    return {
        (index + fork.size - 1, 0)
        for index, fork in enumerate(steps)
        if isinstance(fork, Fork) and fork.ends_in_byte
        if any((index + target - 1, 0) in fresh for target in fork.targets[:-1])
    }


def _closure(steps: list[Step], states: Iterable[State], holds: Callable[[Anchor], bool]) -> set[State]:
    """All that can be reached from `states` without taking a byte."""
    reached: set[State] = set()
    pending = list(states)
    while pending:
        index, taken = state = pending.pop()
        if state in reached:
            continue
        reached.add(state)
        step = steps[index] if index < len(steps) else None
        if isinstance(step, Fork):
            pending += [(index + target, 0) for target in step.targets]
        elif (
            step == b""
            or (isinstance(step, Run) and taken >= step.least)
            or (isinstance(step, Anchor) and holds(step))
        ):
            pending.append((index + 1, 0))
    return reached


def _advance(steps: list[Step], state: State, byte: int) -> State | None:
    index, taken = state
    step = steps[index]
    if isinstance(step, bytes) and taken < len(step) and step[taken] == byte:
        return (index + 1, 0) if taken + 1 == len(step) else (index, taken + 1)
    if not (isinstance(step, Run) and byte in step.members):
        return None
    if step.most == UNBOUNDED:
        return index, min(taken + 1, step.least)
    return (index + 1, 0) if taken + 1 == step.most else (index, taken + 1)
