"""Places in a text as its author wrote it. Matching sees only the canonical form."""

from __future__ import annotations

import re
from bisect import bisect_right
from functools import cached_property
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

    def __init__(
        self,
        name: str,
        text: bytes,
        strict_whitespace: bool,
        first_line: int = 1,
        source: Source | None = None,
    ) -> None:
        self.text = text
        self.source = source or Source(name, canonical(text, strict_whitespace), first_line)
        self._shortened = rb"\r\n" if strict_whitespace else rb"\r\n|[ \t]{2,}"

    @cached_property
    def _shifts(self) -> tuple[list[int], list[int]]:
        """Canonical offsets, and how many bytes have been dropped before each."""
        offsets, dropped = [0], [0]
        if len(self.text) != len(self.source.text):
            for run in re.finditer(self._shortened, self.text):
                dropped.append(dropped[-1] + len(run[0]) - 1)
                offsets.append(run.end() - dropped[-1])
        return offsets, dropped

    def span(self, start: int, end: int) -> Span:
        line = self.source.line_of(start)
        offsets, dropped = self._shifts
        start += dropped[bisect_right(offsets, start) - 1]
        end += dropped[bisect_right(offsets, end) - 1]
        return Span(start, end, line, start - self.text.rfind(b"\n", 0, start))
