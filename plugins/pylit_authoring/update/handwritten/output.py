"""What one call of FileCheck was given to check: its lines, its functions, and what a pattern finds in it."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from pyfilecheck import Binding, Match, Options, Searcher
from pylit_authoring.text import decode
from pylit_authoring.update.handwritten.steps import Step
from pylit_authoring.update.style import Function, Style

Scope = Mapping[str, Binding]
"""The variables that have a value."""

_LINES_NEARBY = 4
_LONGEST_QUOTE = 100


class Range(NamedTuple):
    start: int
    end: int

    def overlaps(self, other: Range) -> bool:
        return self.start < other.end and other.start < self.end


class Output:
    """Offsets are in `text`, whose blanks are as FileCheck sees them."""

    def __init__(
        self, options: Options, checks: bytes, text: bytes, styles: Sequence[Style], skipped_lines: int = 0
    ) -> None:
        """FileCheck does not see the first `skipped_lines` of the user's file, which matters to @LINE."""
        self.options, self._skipped_lines = options, skipped_lines
        self.keeps_margins = options.strict_whitespace and options.match_full_lines
        self._searcher = Searcher(options, checks, text)
        self.text, self.defines = self._searcher.text, self._searcher.defines
        self._printed_lines = decode(text).replace("\r\n", "\n").split("\n")
        self.style = next((style for style in styles if style.recognises(decode(text))), Style())

    def line_of(self, step: Step) -> int:
        """The value of @LINE."""
        return step.old.line - self._skipped_lines if step.old else 0

    def find(self, step: Step, start: int, stop: int, scope: Scope) -> Match | None:
        if step.kind == "empty":
            found = self.text.find(b"\n\n", start, stop) + 1
            if not found and self.text.endswith(b"\n", start, stop):
                found = stop
            return Match(found, found, {}) if found else None
        whole_line = self.options.match_full_lines and step.kind != "not"
        return self._searcher.find(
            step.pattern,
            start,
            stop,
            scope,
            line=self.line_of(step),
            literal=step.is_literal,
            whole_line=whole_line,
        )

    def find_block(self, block: bytes, start: int, stop: int, scope: Scope, step: Step) -> Match | None:
        """Search for one regex or variable of a step's pattern."""
        return self._searcher.find(block, start, stop, scope, line=self.line_of(step))

    def find_all(self, step: Step, start: int, stop: int, scope: Scope) -> Iterator[Match]:
        while start <= stop and (match := self.find(step, start, stop, scope)):
            yield match
            start = max(match.end, start + 1)

    def line_at(self, offset: int) -> Range:
        """Without its line break."""
        end = self.text.find(b"\n", offset)
        return Range(self.text.rfind(b"\n", 0, offset) + 1, len(self.text) if end < 0 else end)

    def lines(self, start: int, stop: int) -> Iterator[Range]:
        """The first and the last may be parts of lines."""
        while start < stop:
            end = min(self.line_at(start).end, stop)
            yield Range(start, end)
            start = end + 1

    def line_number(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def indent_at(self, offset: int) -> int:
        """That of the line as it was printed."""
        line = self._printed_lines[self.line_number(offset) - 1]
        return len(line) - len(line.lstrip(" "))

    def shown(self, offset: int) -> str:
        start, end = self.line_at(offset)
        if end - start > _LONGEST_QUOTE:
            start = max(start, min(offset - _LONGEST_QUOTE // 4, end - _LONGEST_QUOTE))
        text = self.text[start : min(end, start + _LONGEST_QUOTE)].decode(errors="replace").strip()
        return f"'{text}' (line {self.line_number(offset)} of the output)"

    def function_at(self, offset: int) -> tuple[str, int] | None:
        """The name and the start of the latest function that begins at or before `offset`."""
        index = bisect_right(self._functions, offset, key=lambda function: function[1])
        return self._functions[index - 1] if index else None

    def body_at(self, offset: int) -> Function | None:
        """The function that has `offset` in its head or its body."""
        line = self.line_number(offset) - 1
        index = bisect_right(self._bodies, line, key=lambda function: function.head)
        return self._bodies[index - 1] if index and line < self._bodies[index - 1].end else None

    def vicinity(self, offset: int) -> int:
        """From where on the text before `offset` is likely to be about the same thing."""
        if function := self.function_at(offset):
            return function[1]
        return self._line_starts[max(self.line_number(offset) - 1 - _LINES_NEARBY, 0)]

    @cached_property
    def _line_starts(self) -> list[int]:
        return list(accumulate((len(line) + 1 for line in self.text.split(b"\n")), initial=0))

    @cached_property
    def _functions(self) -> list[tuple[str, int]]:
        return [(function.name, self._line_starts[function.start]) for function in self._bodies]

    @cached_property
    def _bodies(self) -> list[Function]:
        return list(self.style.functions(self._printed_lines))
