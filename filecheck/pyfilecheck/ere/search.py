"""Find the leftmost, longest match of a program.

The walk backtracks, but never tries a step twice at one position, so its time is linear in the
text. Only backreferences cost more, since what a group took is then part of the state.

A program with no fork needs only its first success. Its runs are greedy, and a path that overtook
the greedy one would have to do so inside a run, which the greedy path could have stretched as far.
"""

from __future__ import annotations

from ..errors import MAX_BACKREFERENCE_TRIES, LimitExceeded
from .late_start import late_start
from .program import Fork, Mark
from .starts import Starts
from .syntax import UNBOUNDED, Anchor, Run

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .program import Program, Step

    Marks = tuple[int, ...]

_UNMARKED: Marks = (-1,) * 20
_FORGET_EVERY = 4096


def search(
    program: Program, text: bytes, exact: bytes, start: int, stop: int, dissect: bool
) -> list[int] | None:
    """Search `text[start:stop]`, whose ends count as the ends of lines.

    The answer holds the position at each step, so it begins and ends with the match's bounds.
    The rest is right only for outermost steps, and only if `dissect` is set. `exact` is `text`
    before any folding of case, for backreferences.
    """
    steps = program.steps
    position = text.find(steps[0], start, stop) if isinstance(steps[0], bytes) else start
    if position < 0:
        return None
    if not program.has_forks and (trail := _greedy_path(steps, text, position, start, stop)):
        return trail
    starts = Starts(program, text, start, stop)
    tried, position = position, starts.first_from(position)
    if (
        position > tried
        and not program.has_forks
        and (trail := _greedy_path(steps, text, position, start, stop))
    ):
        return trail
    walk = Walk(program, text, exact, start, stop)
    while position >= 0:
        if trail := walk.longest(position, dissect):
            return trail
        program.false_starts += 1
        position = starts.first_from(position + 1)
        walk.forget_before(position)
    return None


def _greedy_path(steps: list[Step], text: bytes, position: int, start: int, stop: int) -> list[int] | None:
    """The trail of the first path that a walk would try, if that matches. It mostly does, and is cheap."""
    trail = []
    lowest = position  # The latest run may give back as far as this.
    for step in steps:
        if isinstance(step, bytes):
            limit = position + len(step)
            position = text.rfind(step, lowest, limit if limit < stop else stop)
            if position < 0:
                return None
            trail.append(position)
            lowest = position = position + len(step)
        elif isinstance(step, Run):
            trail.append(position)
            limit = position + step.most
            lowest = position + step.least
            position = step.reach(text, position, limit if limit < stop else stop)
            if position < lowest:
                return None
        elif isinstance(step, Anchor) and step.holds(text, position, start, stop):
            trail.append(position)
            lowest = position
        else:
            return None
    trail.append(position)
    return trail


class Walk:
    """The paths of one program through one stretch of text."""

    __slots__ = (
        "exact",
        "forget_at",
        "line_end",
        "offered",
        "program",
        "start",
        "stop",
        "text",
        "trail",
        "tried",
        "tries",
    )

    def __init__(self, program: Program, text: bytes, exact: bytes, start: int, stop: int) -> None:
        self.program = program
        self.text = text
        self.exact = exact
        self.start = start
        self.stop = stop
        self.trail = [0] * (len(program.steps) + 1)
        self.tried: set[tuple[int, int, Marks]] = set()
        self.offered: dict[tuple[int, Marks], tuple[int, int]] = {}
        self.forget_at = _FORGET_EVERY
        self.tries = 0
        self.line_end = -1

    def longest(self, position: int, dissect: bool) -> list[int] | None:
        """The trail of the longest match that begins at `position`."""
        program = self.program
        ends = self.ends(0, len(program.steps), position)
        if program.has_backreferences:
            if position > self.line_end:
                newline = self.text.find(b"\n", position, self.stop)
                self.tries, self.line_end = 0, self.stop if newline < 0 else newline
            return max((self.trail[:] for _ in ends), key=lambda trail: trail[-1], default=None)
        if not program.has_forks:
            return None if next(ends, None) is None else self.trail
        end = max(ends, default=-1)
        if end < 0:
            return None
        if (later := late_start(self, position)) > position:
            position, end = later, max(self._afresh().ends(0, len(program.steps), later))
        return self._dissected(position, end) if dissect else [position, end]

    def forget_before(self, position: int) -> None:
        """Keep memory bounded on a long search: no path goes back to an earlier position."""
        if len(self.tried) > self.forget_at:
            keep = not self.program.has_backreferences
            self.tried = {state for state in self.tried if keep and state[1] >= position}
            self.offered = self.offered if keep else {}
            self.forget_at = 2 * len(self.tried) + _FORGET_EVERY

    def _dissected(self, position: int, end: int) -> list[int]:
        """Give each part, from the left, the most that it can take while the rest still reaches `end`."""
        goal = len(self.program.steps)
        trail = [end] * (goal + 1)
        for first, after in self.program.parts():
            trail[first] = position
            options = sorted(set(self._afresh().ends(first, after, position)), reverse=True)
            self._afresh()
            position = next(p for p in options if p == options[-1] or end in self.ends(after, goal, p))
        return trail

    def _afresh(self) -> Walk:
        self.tried, self.offered = set(), {}
        return self

    def ends(self, index: int, goal: int, position: int) -> Iterator[int]:
        """Each position at which step `goal` is reached from step `index`, greediest path first.

        This is the inner loop of every pattern that is not plain text, hence its length.
        """
        steps, text, stop, trail, tried = self.program.steps, self.text, self.stop, self.trail, self.tried
        # Each entry is a step that waits to be tried at a range of positions.
        marks = _UNMARKED if self.program.has_backreferences else ()
        waiting = [(index, position, position, marks)]
        while waiting:
            index, lowest, position, marks = waiting.pop()
            if position > lowest:
                if index < goal and isinstance(step := steps[index], bytes):
                    limit = position + len(step)
                    position = text.rfind(step, lowest, limit if limit < stop else stop)
                    if position < 0:
                        continue
                if position > lowest:
                    waiting.append((index, lowest, position - 1, marks))
            if marks:
                self._count_try()
            while index < goal:
                trail[index] = position
                step = steps[index]
                index += 1
                if isinstance(step, bytes):
                    if not text.startswith(step, position, stop):
                        break
                    position += len(step)
                elif isinstance(step, (Run, Fork)):
                    state = (index, position, marks)
                    if state in tried:
                        break
                    tried.add(state)
                    if isinstance(step, Fork):
                        for target in step.targets:
                            waiting.append((index - 1 + target, position, position, marks))
                    elif (highest := self._reach(step, state)) >= position + step.least:
                        waiting.append((index, position + step.least, highest, marks))
                    break
                elif isinstance(step, Anchor):
                    if not self.holds(step, position):
                        break
                elif isinstance(step, Mark):
                    marks = (*marks[: step.slot], position, *marks[step.slot + 1 :])
                else:
                    begin, end = marks[2 * step.number : 2 * step.number + 2]
                    if end < 0 or not self.exact.startswith(self.exact[begin:end], position, stop):
                        break
                    position += end - begin
            else:
                trail[goal] = position
                yield position

    def _count_try(self) -> None:
        self.tries += 1
        if self.tries > MAX_BACKREFERENCE_TRIES:
            raise LimitExceeded(f"more than {MAX_BACKREFERENCE_TRIES} partial matches on one line")

    def _reach(self, run: Run, state: tuple[int, int, Marks]) -> int:
        """The last position at which a run can end, leaving out ends that were offered before."""
        index, position, marks = state
        if run.most != UNBOUNDED:
            return run.reach(self.text, position, min(self.stop, position + run.most))
        key = (index, marks)
        begin, end = self.offered.get(key, (-1, -1))
        if begin <= position <= end:
            return -1
        highest = run.reach(self.text, position, begin if position < begin else self.stop)
        if highest == begin:
            self.offered[key] = (position, end)
            return min(end, begin + run.least - 1)
        self.offered[key] = (position, highest)
        return highest

    def holds(self, anchor: Anchor, position: int) -> bool:
        return anchor.holds(self.text, position, self.start, self.stop)
