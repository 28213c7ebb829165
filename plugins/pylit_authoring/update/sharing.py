"""Give checks their prefixes, so that each run sees exactly its own and agreeing runs share them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from functools import cache
from typing import NamedTuple, TypeVar

from pylit_authoring.update.checks import Check

Wishes = Mapping[int, Sequence[Check]]
"""The checks that each run should see, by the run's number."""


DISAGREEMENT = "RUN lines that share a prefix print different things"

_Name = TypeVar("_Name")


class Block(NamedTuple):
    prefix: str
    checks: Sequence[Check]
    after: int | None = None
    """The line that it should follow, where that is known."""


class Prefixes:
    def __init__(self, prefixes_of_runs: Sequence[Sequence[str]]) -> None:
        runs = defaultdict(set)
        for number, prefixes in enumerate(prefixes_of_runs):
            for prefix in prefixes:
                runs[prefix].add(number)
        self.runs = {prefix: frozenset(numbers) for prefix, numbers in runs.items()}

    def in_blocks(self, wishes: Wishes, preferred: Collection[str] = ()) -> list[Block] | None:
        """One block for each set of runs that agree in everything. None if the prefixes do not allow it."""
        needy = frozenset(run for run, checks in wishes.items() if checks)
        usable = [
            prefix
            for prefix, runs in self.runs.items()
            if runs <= needy and all(wishes[run] == wishes[min(runs)] for run in runs)
        ]
        usable.sort(key=lambda prefix: (prefix not in preferred, -len(self.runs[prefix])))

        @cache
        def cover(left: frozenset[int]) -> tuple[str, ...] | None:
            if not left:
                return ()
            for prefix in usable:
                runs = self.runs[prefix]
                if min(left) in runs and runs <= left and (others := cover(left - runs)) is not None:
                    return (prefix, *others)
            return None

        chosen = cover(needy)
        return None if chosen is None else [Block(p, wishes[min(self.runs[p])]) for p in chosen]

    def line_by_line(self, wishes: Wishes) -> list[Block] | None:
        """Leave each old check that all its runs still want, and share what they add between those."""
        kept = {run: {c.old for c in checks if c.output is None} for run, checks in wishes.items()}
        anchors: dict[int, Block] = {}
        additions: dict[int, dict[int, list[Check]]] = defaultdict(lambda: defaultdict(list))
        for run, checks in wishes.items():
            line = 0
            for check in checks:
                old = check.old
                if old and all(old in kept.get(other, ()) for other in self.runs[old.prefix]):
                    line = old.line
                    anchors[line] = Block(old.prefix, [check])
                else:
                    additions[line][run].append(check)
        blocks = []
        for line in sorted({*anchors, *additions}):
            added = self._sharing_lines(additions[line])
            if added is None:
                return None
            blocks += [anchors[line]] if line in anchors else []
            blocks += [block._replace(after=line or None) for block in added]
        return blocks

    def _sharing_lines(self, wishes: Wishes) -> list[Block] | None:
        former = {check.old.prefix for checks in wishes.values() for check in checks if check.old}
        whole = self.in_blocks(wishes, former)
        shared = next((prefix for prefix, runs in self.runs.items() if runs == set(wishes)), None)
        if shared is None or (whole is not None and (len(whole) == 1 or (former and shared not in former))):
            return whole
        blocks: list[Block] = []
        done = dict.fromkeys(wishes, 0)
        for indices in [*_common_checks(wishes), {run: len(checks) for run, checks in wishes.items()}]:
            own = self.in_blocks({run: checks[done[run] : indices[run]] for run, checks in wishes.items()})
            if own is None:
                return whole
            first = min(wishes)
            blocks += [*own, Block(shared, wishes[first][indices[first] : indices[first] + 1])]
            done = {run: index + 1 for run, index in indices.items()}
        return [block for block in blocks if block.checks]


def merged(orders: Iterable[Iterable[_Name]]) -> list[_Name]:
    """The names of all runs' sections, each before the one that follows it in its run."""
    names: list[_Name] = []
    for order in orders:
        # A new name goes as late as it can, so that the earlier run's comes first.
        known, position = set(names), len(names)
        for name in reversed(list(order)):
            if name not in known:
                names.insert(position, name)
            elif position and names[position - 1] == name:
                position -= 1
            else:
                position = names.index(name)
    return names


def _common_checks(wishes: Wishes) -> list[dict[int, int]]:
    """For each check that all runs have, in order: its index in each."""
    first, *others = sorted(wishes)
    common = [{first: index} for index in range(len(wishes[first]))]
    for run in others:
        matcher = SequenceMatcher(None, [wishes[first][indices[first]] for indices in common], wishes[run])
        common = [
            common[a + step] | {run: b + step}
            for a, b, size in matcher.get_matching_blocks()
            for step in range(size)
        ]
    return common
