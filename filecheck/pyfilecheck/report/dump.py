"""The annotated input dump. Its cost follows the lines that it shows, not the size of the input."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from ..options import Options
from ..source import Source, encode
from .annotations import Annotation
from .carets import BOLD, GREY, ON_CYAN, RESET, Painter

_ELLIPSIS_HEIGHT = 3


def render_dump(text: bytes, annotations: list[Annotation], options: Options, paint: Painter) -> bytes:
    dump = _Dump(text, annotations, paint, highlight=options.verbosity > 0)
    selection = options.dump_input_filter or ("all" if options.dump_input == "always" else "error")
    parts = [b"Input was:\n<<<<<<\n", paint(BOLD, b"")]
    line = 1
    for first, last in dump.shown(selection, options.dump_input_context):
        parts += dump.gap(line, first)
        parts += dump.lines(max(line, first), last + 1)
        line = max(line, last + 1)
    return b"".join([*parts, *dump.gap(line, dump.last_line + 1), b">>>>>>\n"])


class _Placed(NamedTuple):
    """An annotation by lines and columns. With no `end_column`, it runs to the end of its last line."""

    first_line: int
    order: int
    last_line: int
    column: int
    end_column: int | None
    lead: str
    annotation: Annotation

    def columns(self, line: int, width: int) -> tuple[int, int]:
        """The columns that it covers on a line of that width."""
        is_cut = line == self.last_line and self.end_column is not None
        start = self.column if line == self.first_line else 0
        return start, (self.end_column or 0) if is_cut else width


def _place(source: Source, order: int, annotation: Annotation) -> _Placed:
    first, column = source.line_of(annotation.start), source.column_of(annotation.start)
    last, end_column = source.line_of(annotation.end), source.column_of(annotation.end)
    if (first, column) == (last, end_column):
        return _Placed(
            first,
            order,
            last,
            column,
            column + 1,
            " " if annotation.is_aside else annotation.lead,
            annotation,
        )
    if first == last:
        return _Placed(first, order, last, column, end_column, annotation.lead, annotation)
    return _Placed(
        first, order, last - (end_column == 0), column, end_column or None, annotation.lead, annotation
    )


class _Dump:
    """Renders lines in rising order."""

    def __init__(self, text: bytes, annotations: list[Annotation], paint: Painter, highlight: bool) -> None:
        self.text = text
        self.paint = paint
        self.highlight = highlight
        source = Source("", text)
        placed = [_place(source, order, annotation) for order, annotation in enumerate(annotations)]
        self.upcoming = sorted(placed, reverse=True)
        self.current: list[_Placed] = []
        line_count = text.count(b"\n") + (not text.endswith(b"\n"))
        self.last_line = max([line_count if text else 0, *(mark.last_line for mark in placed)])
        self.margin = 3 + max([len(str(line_count)), *(len(annotation.label) for annotation in annotations)])
        self.line, self.offset = 1, 0

    def shown(self, selection: str, context: int) -> list[tuple[int, int]]:
        """The first and last line of each stretch that the filter selects."""
        if selection == "all":
            return [(1, self.last_line)]
        return [
            (
                first - context,
                min(self.last_line, (last if selection == "annotation-full" else first) + context),
            )
            for first, _, last, *_, annotation in reversed(self.upcoming)
            if selection != "error" or annotation.is_error
        ]

    def gap(self, first: int, after: int) -> list[bytes]:
        """Lines that are not selected: an ellipsis, unless they take no more room than one."""
        if after - first <= _ELLIPSIS_HEIGHT:
            rows = list(self.lines(first, after))
            if len(rows) <= _ELLIPSIS_HEIGHT:
                return rows
        return [self.paint(GREY, b".".rjust(self.margin)) + b"\n"] * _ELLIPSIS_HEIGHT

    def lines(self, first: int, after: int) -> Iterator[bytes]:
        for line in range(first, after):
            content = self._read(line).replace(b"\n", b" ")
            while self.upcoming and self.upcoming[-1].first_line <= line:
                self.current.append(self.upcoming.pop())
            self.current = [mark for mark in self.current if mark.last_line >= line]
            self.current.sort(key=attrgetter("order"))
            yield self.paint(GREY, b"%*d: " % (self.margin, line)) + self._painted(line, content) + b"\n"
            for mark in self.current:
                yield self._marker(mark, line, len(content))

    def _read(self, line: int) -> bytes:
        text, start, to_skip = self.text, self.offset, line - self.line
        # No stretch has more line breaks than bytes, so these strides never go too far.
        while to_skip > 8 and start < len(text):
            stride = to_skip - 1
            to_skip -= text.count(b"\n", start, start + stride)
            start += stride
        for _ in range(to_skip):
            start = text.find(b"\n", start) + 1 or len(text)
        self.line, self.offset = line + 1, text.find(b"\n", start) + 1 or len(text)
        return text[start : self.offset]

    def _painted(self, line: int, content: bytes) -> bytes:
        """With `-v`, what no directive matched is highlighted."""
        if not (self.paint.enabled and self.highlight):
            return self.paint(BOLD, content)
        matched: set[int] = set()
        for mark in self.current:
            if mark.annotation.lead == "^":
                matched.update(range(*mark.columns(line, len(content))))
        parts = [ON_CYAN]
        for is_matched, run in groupby(range(len(content)), matched.__contains__):
            columns = list(run)
            if is_matched or columns[0]:
                parts.append(RESET if is_matched else ON_CYAN)
            parts.append(content[columns[0] : columns[-1] + 1])
        return self.paint(BOLD, b"".join(parts))

    def _marker(self, mark: _Placed, line: int, width: int) -> bytes:
        annotation, opens = mark.annotation, line == mark.first_line
        column, end_column = mark.columns(line, width)
        tail = "~" * (min(end_column, width) - column - 1)
        row = annotation.label.ljust(self.margin + 2 + column) + (mark.lead if opens else "~") + tail
        if opens and annotation.note:
            row = f"{row.ljust(self.margin + 2 + width)} {annotation.note}"
        return self.paint(annotation.color, encode(row) + b"\n")
