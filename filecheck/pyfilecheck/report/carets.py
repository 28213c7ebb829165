"""A message about a place in a text, with the line and a caret under it."""

from __future__ import annotations

from ..errors import NOWHERE, UNUSED_PREFIX, Rejection
from ..source import Source, encode

RESET = b"\x1b[0m"
BOLD = b"\x1b[1m"
GREY, RED, GREEN, BLUE, MAGENTA, CYAN = (b"\x1b[0;1;3%dm" % code for code in (0, 1, 2, 4, 5, 6))
ON_CYAN = b"\x1b[0;1;46m"

_SEVERITY_COLORS = {"error": RED, "note": GREY, "remark": BLUE}
_TAB_STOP = 8


class Painter:
    """Puts text in colour, or leaves it plain."""

    def __init__(self, enabled: bool) -> None:
        self.enabled = enabled

    def __call__(self, color: bytes, text: bytes) -> bytes:
        return color + text + RESET if self.enabled else text


def caret_message(
    paint: Painter, severity: str, message: str, source: Source, start: int, end: int | None = None
) -> bytes:
    """`name:line:column: severity: message`, the line, and marks from `start` to `end`."""
    text = source.text
    line_end = text.find(b"\n", start)
    column = source.column_of(start)
    line = text[start - column : len(text) if line_end < 0 else line_end].partition(b"\r")[0]
    parts = [
        paint(BOLD, encode(f"{source.place_of(start)}: ")),
        paint(_SEVERITY_COLORS[severity], f"{severity}: ".encode()),
        paint(BOLD, encode(message) + b"\n"),
        line.expandtabs(_TAB_STOP) + b"\n",
    ]
    # Columns of bytes would mislead under wider characters.
    if line.isascii():
        width = 0 if end is None else min(end - start, len(line) - column)
        parts.append(paint(GREEN, _under_tabs(line, b" " * column + b"^" + b"~" * (width - 1)) + b"\n"))
    return b"".join(parts)


def _under_tabs(line: bytes, marks: bytes) -> bytes:
    """Stretch each mark that is under a tab."""
    if b"\t" not in line:
        return marks
    stretched = bytearray()
    for index, mark in enumerate(marks):
        is_tab = line[index : index + 1] == b"\t"
        stretched += bytes([mark]) * (_TAB_STOP - len(stretched) % _TAB_STOP if is_tab else 1)
    return bytes(stretched)


def render_rejection(rejection: Rejection, color: bool) -> bytes:
    source, error = rejection.source, rejection.error
    parts = []
    for offset, message in error.faults:
        if offset == NOWHERE:
            parts.append(encode(f"error: {message}\n" if error.cause is UNUSED_PREFIX else f"{message}\n"))
        else:
            parts.append(caret_message(Painter(color), "error", message, source, offset))
            if error.spaced:
                parts.append(b"\n")
    return b"".join(parts)
