"""Translate the beginning of a program into a Python regex that finds the places worth trying.

The sieve matches wherever the program does, and in some more places. Python's `re` backtracks with
no memory, so the translation stops before its cost at one place could grow with the text.
"""

from __future__ import annotations

import re

from .program import Fork
from .syntax import LINE_END, LINE_START, UNBOUNDED, Backreference, Run, python_class

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .program import Step

_LONGEST_RUN = 80
# Each step at which `re` may have to choose uses up fuel, the more so the more it can multiply the work.
_FUEL = 7
_CHEAP, _TWO_WAYS, _MANY_WAYS = 1, 2, 4


def sieve(steps: list[Step]) -> re.Pattern[bytes]:
    """Good for any place whose left neighbour has been ruled out."""
    first = steps[0]
    # What could begin inside an open-ended run could as well have begun one byte before.
    guard = (
        b"(?<!%s)" % python_class(first.members)
        if isinstance(first, Run) and first.most == UNBOUNDED
        else b""
    )
    return re.compile(guard + _translate(steps, 0, _FUEL), re.MULTILINE)


def _translate(steps: list[Step], index: int, fuel: int) -> bytes:
    regex = b""
    while index < len(steps) and not isinstance(step := steps[index], Backreference):
        if isinstance(step, bytes):
            regex += re.escape(step)
        elif step is LINE_START or step is LINE_END:
            regex += b"^" if step is LINE_START else b"$"
        elif isinstance(step, Run):
            if step.least < step.most:
                return regex + _run(step, steps, index + 1, fuel)
            regex += b"%s{%d}" % (python_class(step.members), step.least)
        elif isinstance(step, Fork):
            if len(step.targets) > 1:
                return regex + _fork(step, steps, index, fuel)
            index += step.targets[0] - 1
        index += 1
    return regex


def _run(run: Run, steps: list[Step], after: int, fuel: int) -> bytes:
    members = python_class(run.members)
    fuel -= _CHEAP if after < len(steps) and _cannot_continue(run, steps[after]) else _MANY_WAYS
    rest = _translate(steps, after, fuel) if fuel >= 0 else b""
    if not rest:
        return b"%s{%d}" % (members, run.least)
    most = run.least + _LONGEST_RUN
    if run.most <= most:
        return b"%s{%d,%d}%s" % (members, run.least, run.most, rest)
    return b"(?:%s{%d,%d}%s|%s{%d})" % (members, run.least, most, rest, members, most)


def _cannot_continue(run: Run, following: Step) -> bool:
    """Whether the step after a run can begin only where the run has to end."""
    if isinstance(following, bytes):
        return bool(following) and following[0] not in run.members
    return isinstance(following, Run) and following.least > 0 and following.members.isdisjoint(run.members)


def _fork(fork: Fork, steps: list[Step], index: int, fuel: int) -> bytes:
    fuel -= _TWO_WAYS if len(fork.targets) == 2 else _MANY_WAYS
    if fuel < 0:
        return b""
    return b"(?:%s)" % b"|".join(_translate(steps, index + target, fuel) for target in fork.targets)
