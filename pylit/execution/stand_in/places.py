"""Where a tool's inventions lie in a text."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pylit.inventions import Invention

LINE = re.compile(rb".+")


class Stretch(NamedTuple):
    """Invented text within one line. An empty one stands for lines that only the real tool may print."""

    start: int
    end: int
    invention: Invention

    def meets(self, start: int, end: int) -> bool:
        if self.start == self.end:
            return start <= self.start <= end
        return start < self.end and self.start < end


class Output(NamedTuple):
    """What a tool wrote and marked, on its way through a test's pipes and files."""

    tool: str
    text: bytes
    inventions: Sequence[Invention]
    excerpt: bytes | None = None
    """The lines that can be left after a grep, which would have left as many of the real tool's."""

    def stretches_in(self, seen: bytes) -> Iterator[Stretch]:
        """`seen` is what has become of the text by the time that a command reads it."""
        if self.excerpt is None:
            yield from self._stretches(seen)
            return
        # The headings by which an invention is found may be gone, so lines are known by their text.
        by_line: dict[bytes, set[Stretch]] = {}
        for start, end, invention in self._stretches(self.text):
            if start < end:
                first, last = line_at(self.text, start)
                by_line.setdefault(self.text[first:last], set()).add(
                    Stretch(start - first, end - first, invention)
                )
        for line in LINE.finditer(seen):
            for start, end, invention in sorted(by_line.get(line[0], ())):
                yield Stretch(line.start() + start, line.start() + end, invention)

    def _stretches(self, text: bytes) -> Iterator[Stretch]:
        for invention in self.inventions:
            place = re.compile(invention.place, re.MULTILINE)
            for region in re.finditer(invention.within or rb"\A(?s:.*)", text, re.MULTILINE):
                for found in place.finditer(text, *region.span()):
                    parts = LINE.finditer(text, *found.span()) if found[0] else [found]
                    yield from (Stretch(*part.span(), invention) for part in parts)


def line_at(text: bytes, position: int) -> tuple[int, int]:
    end = text.find(b"\n", position)
    return text.rfind(b"\n", 0, position) + 1, len(text) if end < 0 else end
