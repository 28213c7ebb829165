"""Named texts, and the whitespace rules that check files and inputs share."""

from __future__ import annotations

import io

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

_CHUNK = 1 << 18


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


def canonical(text: bytes, strict_whitespace: bool) -> bytes:
    """Turn CRLF into LF and, unless strict, each run of spaces and tabs into one space."""
    if b"\r" in text:
        text = text.replace(b"\r\n", b"\n")
    if strict_whitespace:
        return text
    text = text.replace(b"\t", b" ")
    while len(shorter := text.replace(b"  ", b" ")) < len(text):
        text = shorter
    return text


def read_canonical(stream: BinaryIO, strict_whitespace: bool) -> bytes:
    """Read a stream to its end, some whole lines at a time, so that only one copy is ever held."""
    whole = io.BytesIO()
    while chunk := stream.read(_CHUNK):
        whole.write(canonical(chunk + stream.readline(), strict_whitespace))
    return whole.getvalue()
