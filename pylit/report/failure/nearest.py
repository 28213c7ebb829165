"""Find the line that a pattern was meant for, by approximate matching. It needs `regex`, and only hints."""

from __future__ import annotations

import heapq
import math
import re
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

import regex

from pylit.report.failure.pattern import Pattern

_SECONDS = 0.04  # of CPU time, for each number of edits
_MOST_EDITS = 6  # The time grows threefold with each.
_SHORTLIST = 16
_ENOUGH_WORDS = 0.45
_CLAIMED = 12  # edits that a line counts for more if it is what another check looks for
_WORD = re.compile(r"\w+|\S")
_ERE_PIECE = re.compile(r"\\(.)|(\[\^?\]?(?:\[:\w+:\]|[^]])*\])", re.S)


class Nearest(NamedTuple):
    position: int
    is_close: bool
    """It is a few edits away, and does not merely have many of the pattern's words."""


class Search:
    def __init__(self, pattern: Pattern, later_texts: Iterable[str]) -> None:
        self._flags = regex.IGNORECASE * pattern.options.ignore_case
        self._source = "".join(
            regex.escape(token.text) if token.ere is None else f"(?:{_ERE_PIECE.sub(_translated, token.ere)})"
            for token in pattern.tokens
        )
        if pattern.options.match_full_lines:
            margin = "" if pattern.options.strict_whitespace else " ?"
            self._source = f"^{margin}{self._source}{margin}$"
        literal = "".join(token.text if token.ere is None else " " for token in pattern.tokens)
        self._words = _words(literal)
        self._length = len(literal.replace(" ", ""))
        self.most_edits = min(_MOST_EDITS, self._length // 3)
        self._rivals = [_words(text) for text in later_texts]

    def nearest(self, lines: Sequence[str]) -> Nearest | None:
        """The line with the least cost, which is its edits, and more the further down it is."""
        shares = self._shares(lines)
        distance = [math.log2(1 + index) / 3 for index in range(len(lines))]
        rough = [(1 - share) * self._length + extra for share, extra in zip(shares, distance, strict=True)]
        shortlist = heapq.nsmallest(_SHORTLIST, range(len(lines)), key=rough.__getitem__)
        handicap = {index: distance[index] + _CLAIMED * self._is_claimed(lines[index]) for index in shortlist}
        most = self.most_edits
        # Beyond `most` edits, the missing words stand in for them.
        costs = {
            index: max(most + 1, (1 - shares[index]) * self._length / 2) + handicap[index]
            for index in shortlist
            if shares[index] >= _ENOUGH_WORDS
        }
        close = set()
        for edits in range(most + 1):
            best = min(costs.values(), default=math.inf)
            hopeful = sorted((i for i in shortlist if edits + handicap[i] < best), key=handicap.__getitem__)
            if (found := self.first_within(edits, [lines[index] for index in hopeful])) is not None:
                costs[hopeful[found]] = edits + handicap[hopeful[found]]
                close.add(hopeful[found])
        winner = min(costs, key=costs.__getitem__, default=None)
        return None if winner is None else Nearest(winner, winner in close)

    def first_within(self, edits: int, lines: Iterable[str]) -> int | None:
        """The position of the first line that matches with so many edits; None also when the time is over."""
        source = f"(?:{self._source}){{e<={edits}}}" if edits else self._source
        deadline = time.process_time() + _SECONDS
        with suppress(TimeoutError, regex.error):
            for index, line in enumerate(lines):
                if regex.search(source, line, self._flags, timeout=max(0, deadline - time.process_time())):
                    return index
        return None

    def _shares(self, lines: Sequence[str]) -> list[float]:
        """How much of the pattern's words each line has. Long and rare words count for more."""
        shared = [self._words & _words(line) for line in lines]
        frequency = Counter(word for words in shared for word in words)
        weights = {word: math.sqrt(len(word)) / math.log2(2 + frequency[word] / 8) for word in self._words}
        total = math.fsum(weights.values()) or 1
        return [math.fsum(map(weights.__getitem__, words)) / total for words in shared]

    def _is_claimed(self, line: str) -> bool:
        words = _words(line)
        mine = len(self._words & words)
        return any(
            len(rival) >= mine and rival <= words and not rival <= self._words for rival in self._rivals
        )


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.lower()))


def _translated(piece: re.Match[str]) -> str:
    """In a POSIX regex `\\d` is the letter, and a backslash in brackets is itself."""
    return piece[2].replace("\\", "\\\\") if piece[2] else regex.escape(piece[1])
