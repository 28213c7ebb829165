"""Flatten a regex tree into steps.

Jumps are relative, so the steps of a pattern are those of its parts, joined. That lets a hole
such as `{{[0-9]+}}` be compiled once for all the patterns that it appears in.
"""

from __future__ import annotations

from .syntax import Choice, Group, Loop, Run

TYPE_CHECKING = False
if TYPE_CHECKING:
    import re
    from collections.abc import Container, Iterator
    from typing import TypeAlias

    from .syntax import Anchor, Backreference, Node

    Step: TypeAlias = "bytes | Run | Anchor | Backreference | Fork | Mark"


class Fork:
    """Go on at each of `targets`. One that opens a choice or a loop knows that construct's `size`."""

    __slots__ = ("ends_in_byte", "size", "targets")

    def __init__(self, *targets: int, size: int = 1, ends_in_byte: bool = False) -> None:
        self.targets = targets[::-1]  # They go on a stack.
        self.size = size
        self.ends_in_byte = ends_in_byte
        """Whether a choice's last branch ends in a byte that is not repeated; see `late_start`."""


class Mark:
    """Remember the position, for a backreference: group N has slots 2N and 2N + 1."""

    __slots__ = ("slot",)

    def __init__(self, slot: int) -> None:
        self.slot = slot


class Program:
    """Steps, and what a search has learnt about where to try them."""

    __slots__ = ("false_starts", "has_backreferences", "has_forks", "sieve", "steps")

    def __init__(self, steps: list[Step], has_forks: bool, has_backreferences: bool = False) -> None:
        self.steps = steps
        self.has_forks = has_forks
        self.has_backreferences = has_backreferences
        self.false_starts = 0
        self.sieve: re.Pattern[bytes] | None = None

    def parts(self) -> Iterator[tuple[int, int]]:
        """The first step of each outermost part, and the step after it."""
        index = 0
        while index < len(self.steps):
            step = self.steps[index]
            after = index + (step.size if isinstance(step, Fork) else 1)
            yield index, after
            index = after


def flatten(nodes: list[Node], marked: Container[int] = (), groups_before: int = 0) -> list[Step]:
    """The steps of `nodes`. `marked` groups, numbered on from `groups_before`, are remembered."""
    steps: list[Step] = []
    for node in nodes:
        if isinstance(node, Group):
            body = flatten(node.body, marked, groups_before)
            number = groups_before + node.number
            steps += [Mark(2 * number), *body, Mark(2 * number + 1)] if number in marked else body
        elif isinstance(node, Loop):
            body = flatten(node.body, marked, groups_before)
            steps += [Fork(1, size=len(body) + 2), *body, Fork(-len(body), 1)]
        elif isinstance(node, Choice):
            steps += _choice(node, [flatten(branch, marked, groups_before) for branch in node.branches])
        else:
            steps.append(node)
    return steps


def _choice(choice: Choice, branches: list[list[Step]]) -> list[Step]:
    size = 1 + sum(len(branch) + 1 for branch in branches)
    starts = []
    steps: list[Step] = []
    for branch in branches:
        starts.append(1 + len(steps))
        steps += branch
        steps.append(Fork(size - 1 - len(steps)))
    last = choice.branches[-1][-1] if choice.branches[-1] else None
    ends_in_byte = isinstance(last, bytes) or (isinstance(last, Run) and last.least == last.most)
    return [Fork(*starts, size=size, ends_in_byte=ends_in_byte), *steps]
