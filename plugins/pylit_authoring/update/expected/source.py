"""The lines of a test with expected diagnostics: where its comments are, and where one can be put."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import defaultdict
from functools import cached_property
from itertools import accumulate, groupby

from pylit_authoring.diagnostics import Dialect, Expectation


class Source:
    """Lines count from 1."""

    def __init__(self, dialect: Dialect, text: str) -> None:
        self.dialect, self.text = dialect, text
        self.expectations = dialect.read(text)
        self.newline = "\r\n" if text.partition("\n")[0].endswith("\r") else "\n"
        self._starts = [0, *(found.end() for found in re.finditer(r"\n(?=[\s\S])", text)), len(text)]
        self.line_count = len(self._starts) - 1

    def is_conditional(self, line: int) -> bool:
        """Whether the preprocessor may skip it."""
        return 0 < line < len(self._depths) and self._depths[line] > 0

    @cached_property
    def _depths(self) -> list[int]:
        lines = (re.match(r"\s*#\s*(?:(if)|endif)", self.line(n)) for n in range(len(self._starts)))
        return list(accumulate(0 if not found else 1 if found[1] else -1 for found in lines))

    def line(self, number: int) -> str:
        is_there = 0 < number < len(self._starts)
        return self.text[self._starts[number - 1] : self._starts[number]].rstrip("\r\n") if is_there else ""

    def line_at(self, offset: int) -> int:
        return bisect_right(self._starts, offset, hi=len(self._starts) - 1)

    def start_of(self, line: int) -> int:
        return self._starts[max(min(line, len(self._starts)), 1) - 1]

    @cached_property
    def comment_at(self) -> dict[int, re.Match[str]]:
        """For each line, the last comment that starts in it."""
        return {self.line_at(found.start()): found for found in self.dialect.comments(self.text)}

    @cached_property
    def continuing(self) -> set[int]:
        """The lines that go on with a comment, a string or a macro."""
        lines = {n + 1 for n in range(1, len(self._starts)) if self.line(n).rstrip().endswith("\\")}
        for found in self.dialect.comment.finditer(self.text):
            if "\n" in found[0]:
                lines.update(range(self.line_at(found.start()) + 1, self.line_at(found.end() - 1) + 1))
        return lines

    @cached_property
    def directives_at(self) -> dict[int, list[Expectation]]:
        by_origin = groupby(self.expectations, lambda each: each.origin)
        return defaultdict(list, {origin: list(each) for origin, each in by_origin})

    def stands_alone(self, line: int) -> bool:
        """Whether the line starts with a comment."""
        comment = self.comment_at.get(line)
        return comment is not None and not self.text[self.start_of(line) : comment.start()].strip()

    def free_line(self, line: int) -> int:
        """This line or an earlier one, before which a comment can be put."""
        line = max(min(line, len(self._starts) - (not self.text.endswith("\n"))), 1)
        while line in self.continuing:
            line -= 1
        return line

    def code_of(self, source: str) -> list[str]:
        """The words that are not in comments."""
        return self.dialect.comment.sub(lambda found: found.groupdict().get("code") or " ", source).split()
