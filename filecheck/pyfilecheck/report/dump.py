"""The annotated input dump. Its cost follows the lines that it shows, not the size of the input."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from ..options import Options
from ..source import Source, encode
from .annotations import Annotation
from .carets import BOLD, GREY, ON_CYAN, RESET, Painter

_ELLIPSIS_HEIGHT = 3


def render_dump(text: bytes, annotations: list[Annotation], options: Options, paint: Painter) -> bytes:
    dump = _Dump(text, annotations, paint, highlight=options.verbosity > 0)
    selection = options.dump_input_filter or ("all" if options.dump_input == "always" else "error")
    parts = [b"Input was:\n<<<<<<\n"]
    line = 1
    for first, last in dump.shown(selection, options.dump_input_context):
        parts += dump.gap(line, first)
        parts += dump.lines(max(line, first), last + 1)
        line = max(line, last + 1)
    return b"".join([*parts, *dump.gap(line, dump.last_line + 1), b">>>>>>\n"])


class _Dump:
    """Renders lines in rising order."""

    def __init__(self, text: bytes, annotations: list[Annotation], paint: Painter, highlight: bool) -> None:
        self.text = text
        self.paint = paint
        self.highlight = highlight
        source = Source("", text)
        offsets = sorted(
            {offset for mark in annotations for offset in (mark.start, mark.end - 1) if offset >= 0}
        )
        line_of = {offset: source.line_of(offset) for offset in offsets}
        # Each entry: the first line, the place in the order of events, the last line, the annotation.
        self.upcoming = sorted(
            (
                (line_of[mark.start], order, line_of[max(mark.start, mark.end - 1)], mark)
                for order, mark in enumerate(annotations)
            ),
            reverse=True,
        )
        self.current: list[tuple[int, int, int, Annotation]] = []
        line_count = text.count(b"\n") + (not text.endswith(b"\n"))
        self.last_line = max(line_count if text else 0, self.upcoming[0][0] if annotations else 0)
        self.margin = 3 + max([len(str(line_count)), *(len(mark.label) for mark in annotations)])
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
            for first, _, last, mark in reversed(self.upcoming)
            if selection != "error" or mark.is_error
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
            start = self._seek(line)
            end = self.text.find(b"\n", start) + 1 or len(self.text)
            self.line, self.offset = line + 1, end
            while self.upcoming and self.upcoming[-1][0] <= line:
                self.current.append(self.upcoming.pop())
            self.current = sorted(
                (entry for entry in self.current if entry[2] >= line), key=lambda entry: entry[1]
            )
            yield self.paint(GREY, b"%*d: " % (self.margin, line)) + self._content(start, end) + b"\n"
            for first_line, _, _, mark in self.current:
                yield self._marker(mark, start, end, opens=first_line == line)

    def _seek(self, line: int) -> int:
        text, offset, remaining = self.text, self.offset, line - self.line
        while remaining:
            # No stretch has more line breaks than bytes, so this never goes too far.
            stride = max(remaining - 1, 0)
            if stride > 8:
                remaining -= text.count(b"\n", offset, offset + stride)
                offset += stride
            else:
                offset = text.find(b"\n", offset) + 1 or len(text)
                remaining -= 1
        return offset

    def _content(self, start: int, end: int) -> bytes:
        """The line, with a space for its newline; what no directive matched is highlighted."""
        content = self.text[start:end].replace(b"\n", b" ")
        if not self.paint.enabled:
            return content
        if not self.highlight:
            return self.paint(BOLD, content)
        matched = bytearray(len(content))
        for _, _, _, mark in self.current:
            if mark.is_match:
                low, high = max(mark.start, start), min(max(mark.end, mark.start + 1), end)
                matched[low - start : high - start] = b"\1" * (high - low)
        parts, column = [ON_CYAN], 0
        for is_matched, run in groupby(matched):
            size = len(list(run))
            parts += [RESET if is_matched else ON_CYAN if column else b"", content[column : column + size]]
            column += size
        return self.paint(BOLD, b"".join(parts))

    def _marker(self, mark: Annotation, start: int, end: int, opens: bool) -> bytes:
        column = max(mark.start - start, 0)
        width = min(mark.end, end) - start - column
        row = mark.label.ljust(self.margin + 2 + column) + (mark.lead if opens else "~") + "~" * (width - 1)
        if opens and mark.note:
            row = f"{row.ljust(self.margin + 2 + end - start)} {mark.note}"
        return self.paint(mark.color, encode(row) + b"\n")
