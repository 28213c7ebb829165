"""Which line of the output each old check is about, judged by their shapes alone."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from pylit_authoring.update.shapes import HOLE, NAME, Shape

_MOST_COMPARISONS = 2_000_000
_MOST_LINES_TO_DIFF_FULLY = 2000
_FITS = 2.0  # more than any likeness
_FOLLOWS = 0.5

Pairs = dict[int, int]
"""From the index of a check to that of its line. Both only grow."""


def pair(checks: Sequence[Shape], lines: Sequence[Shape]) -> Pairs:
    """Most checks have exactly their line's shape. Those between go by likeness."""
    pairs: Pairs = {}
    first = start = 0
    for last, end in [
        *_equal_keys([x.key for x in checks], [x.key for x in lines]),
        (len(checks), len(lines)),
    ]:
        if 0 < (last - first) * (end - start) <= _MOST_COMPARISONS:
            inner = _pair_by_likeness(checks[first:last], lines[start:end])
            pairs.update((first + check, start + line) for check, line in inner.items())
        if last < len(checks):
            pairs[last] = end
        first, start = last + 1, end + 1
    return pairs


def _equal_keys(old: Sequence[Hashable], new: Sequence[Hashable]) -> Iterator[tuple[int, int]]:
    """The indices of a common subsequence. difflib is quadratic, so a long text is first cut at anchors."""
    first = start = 0
    anchors = _anchors(old, new) if len(new) > _MOST_LINES_TO_DIFF_FULLY else []
    for last, end in [*anchors, (len(old), len(new))]:
        if first < last and start < end:
            is_long = end - start > _MOST_LINES_TO_DIFF_FULLY
            matcher = SequenceMatcher(None, old[first:last], new[start:end], autojunk=is_long)
            for a, b, size in matcher.get_matching_blocks():
                yield from ((first + a + step, start + b + step) for step in range(size))
        if last < len(old):
            yield last, end
        first, start = last + 1, end + 1


def _anchors(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[tuple[int, int]]:
    """The longest rising run among the keys that each side has just once."""
    counts = Counter(old), Counter(new)
    index_of = {key: index for index, key in enumerate(new) if counts[0][key] == counts[1][key] == 1}
    return rising([(check, index_of[key]) for check, key in enumerate(old) if key in index_of])


def rising(pairs: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    """The longest subsequence in which the second numbers never fall."""
    ends: list[_Path] = []  # For each length, the run that ends earliest.
    for first, second in pairs:
        length = bisect_right(ends, second, key=lambda path: path.line)
        ends[length : length + 1] = [_Path(0, first, second, ends[length - 1] if length else _START)]
    return _steps(ends[-1]) if ends else []


class _Path(NamedTuple):
    score: float
    check: int
    line: int
    before: _Path | None


_START = _Path(0, -1, -1, None)


def _steps(path: _Path) -> list[tuple[int, int]]:
    steps = []
    while path.before is not None:
        steps.append((path.check, path.line))
        path = path.before
    return steps[::-1]


def _pair_by_likeness(checks: Sequence[Shape], shapes: Sequence[Shape]) -> Pairs:
    """The pairing in order with the highest sum of likenesses."""
    lines = [shape.text for shape in shapes]
    line_words = [_words(line) for line in lines]
    # For the checks so far: the best path within the first n lines, and those that pair the latest check.
    best = [_START] * (len(lines) + 1)
    latest: dict[int, _Path] = {}
    for index, (check, _, follows_directly) in enumerate(checks):
        pieces, words = _pieces(check), _words(check)
        row, paired = [best[0]], {}
        for number, line in enumerate(lines):
            path = max(row[-1], best[number + 1], key=_rank)
            fits = _holds_in_order(line, pieces) if check else not line
            if gain := _FITS if fits else _likeness(words, line_words[number]):
                before, score = best[number], best[number].score
                if follows_directly and (near := latest.get(number - 1)) and near.score + _FOLLOWS > score:
                    before, score = near, near.score + _FOLLOWS
                paired[number] = _Path(score + gain, index, number, before)
                path = max(path, paired[number], key=_rank)
            row.append(path)
        best, latest = row, paired
    return dict(_steps(best[-1]))


def _rank(path: _Path) -> tuple[float, int]:
    return path.score, -path.line  # FileCheck takes the first line that fits


def _pieces(shape: str) -> list[str]:
    return [piece.strip() for piece in re.split(f"[{NAME}{HOLE}]", shape)]


def _words(shape: str) -> frozenset[str]:
    """With each word also in a form that ignores its numbers."""
    return frozenset(re.findall(r"\w+", shape) + re.findall(r"\w+", re.sub(r"\d+", "0", shape)))


def _holds_in_order(line: str, pieces: Sequence[str]) -> bool:
    position = 0
    for piece in pieces:
        position = line.find(piece, position)
        if position < 0:
            return False
        position += len(piece)
    return True


def _likeness(check: frozenset[str], line: frozenset[str]) -> float:
    """From 0 to 1; 0 unless the line has most of the check's words."""
    common = len(check & line)
    return common / len(check | line) if common and 2 * common > len(check) else 0
