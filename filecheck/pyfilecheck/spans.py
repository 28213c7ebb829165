"""Places in a text as its author wrote it. Matching sees only the canonical form."""

from __future__ import annotations

import re
from bisect import bisect_right
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import NamedTuple

from .source import Source, canonical


class Span(NamedTuple):
    """`text[start:end]`, which begins at `line` and `column`. Those count from 1, in bytes."""

    start: int
    end: int
    line: int
    column: int


class Document:
    """A text, its canonical `source`, and the way back from offsets in that."""

    def __init__(self, name: str, text: bytes, strict_whitespace: bool, first_line: int = 1) -> None:
        self.text = text
        self.source = Source(name, canonical(text, strict_whitespace), first_line)
        self._strict_whitespace = strict_whitespace

    @cached_property
    def _anchors(self) -> tuple[list[int], list[int]]:
        """The offset after each stretch that became one byte: in the canonical form, and in the text."""
        if len(self.text) == len(self.source.text):
            return [0], [0]
        if self._strict_whitespace:
            shortened = rb"(\r\n)"
        else:
            shortened = rb"(\r\n|   *)" if b"\r" in self.text else rb"(   *)"  # which is far faster
        # What was kept and what was shortened, in turn.
        sizes = list(map(len, re.split(shortened, self.text.replace(b"\t", b" "))))
        canonical_ends = accumulate([size + 1 for size in sizes[:-1:2]], initial=0)
        return list(canonical_ends), list(accumulate(sizes, initial=0))[::2]

    def span(self, start: int, end: int) -> Span:
        line = self.source.line_of(start)
        start, end = self._original(start), self._original(end)
        return Span(start, end, line, start - self.text.rfind(b"\n", 0, start))

    def _original(self, offset: int) -> int:
        canonical_offsets, offsets = self._anchors
        index = bisect_right(canonical_offsets, offset) - 1
        return offsets[index] + offset - canonical_offsets[index]


latest_document = lru_cache(maxsize=1)(Document)
"""So that the calls of one test share one copy of its checks."""
