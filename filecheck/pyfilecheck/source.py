"""Named texts, and the whitespace rules that check files and inputs share."""

from __future__ import annotations

import io
import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

_PIECE_SIZE = 1 << 16
_SEVERAL_SPACES = re.compile(rb"   *")  # Faster than " {2,}": `re` looks for the two fixed spaces first.


class Source:
    """A text in canonical form, under the name that diagnostics give it."""

    __slots__ = ("_known_line", "_known_offset", "name", "text")

    def __init__(self, name: str, text: bytes, first_line: int = 1) -> None:
        self.name = name
        self.text = text
        self._known_offset = 0
        self._known_line = first_line

    def line_of(self, offset: int) -> int:
        # Questions come mostly in order, so counting on from the last answer is linear overall.
        if offset >= self._known_offset:
            self._known_line += self.text.count(b"\n", self._known_offset, offset)
        else:
            self._known_line -= self.text.count(b"\n", offset, self._known_offset)
        self._known_offset = offset
        return self._known_line

    def column_of(self, offset: int) -> int:
        """Counted from 0, and from the last CR too, although a CR starts no new line."""
        line_start = self.text.rfind(b"\n", 0, offset) + 1
        return offset - (self.text.rfind(b"\r", line_start, offset) + 1 or line_start)


def encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def decode(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")


def read_canonical(stream: BinaryIO, strict_whitespace: bool) -> bytes:
    """Read a stream, turning CRLF into LF and, unless strict, each run of blanks into one space.

    It goes a piece at a time, so that only one copy of a large input is ever held.
    """
    whole = io.BytesIO()
    last = b""  # It may be the first half of a CRLF, or part of a run.
    while piece := stream.read(_PIECE_SIZE):
        piece = last + piece
        if b"\r" in piece:
            piece = piece.replace(b"\r\n", b"\n")
        if not strict_whitespace:
            piece = _SEVERAL_SPACES.sub(b" ", piece.replace(b"\t", b" "))
        whole.write(piece[:-1])
        last = piece[-1:]
    whole.write(last)
    return whole.getvalue()


def canonical(text: bytes, strict_whitespace: bool) -> bytes:
    return read_canonical(io.BytesIO(text), strict_whitespace)
