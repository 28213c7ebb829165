"""Named texts, and the whitespace rules that check files and inputs share."""

from __future__ import annotations

import io
import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import BinaryIO

_CR = ord("\r")
_PIECE_SIZE = 1 << 16
_SEVERAL_SPACES = re.compile(rb"   *")  # Faster than " {2,}": `re` looks for the two fixed spaces first.


class Source:
    """A text in canonical form, under the name that diagnostics give it."""

    __slots__ = ("_known", "file_lines", "name", "occurrences", "text")

    def __init__(self, name: str, text: bytes, first_line: int = 1) -> None:
        self.name = name
        self.text = text
        self.file_lines: Mapping[int, int] = {}
        """For a text that is a string in some program: where each of its lines is written."""
        self.occurrences: dict[str, list[tuple[int, int, str]]] = {}
        """Where the scanner has found each prefix."""
        self._known = (0, first_line)  # One value, since threads may share a source.

    def line_of(self, offset: int) -> int:
        # Questions come mostly in order, so counting on from the last answer is linear overall.
        known, line = self._known
        if offset >= known:
            line += self.text.count(b"\n", known, offset)
        else:
            line -= self.text.count(b"\n", offset, known)
        self._known = (offset, line)
        return line

    def place_of(self, offset: int) -> str:
        line = self.line_of(offset)
        if line in self.file_lines:  # Indentation and escapes leave the column unknown.
            return f"{self.name}:{self.file_lines[line]}"
        return f"{self.name}:{line}:{self.column_of(offset) + 1}"

    def column_of(self, offset: int) -> int:
        """Counted from 0, and from the last CR too, although a CR starts no new line."""
        line_start = self.text.rfind(b"\n", 0, offset) + 1
        return offset - (self.text.rfind(b"\r", line_start, offset) + 1 or line_start)


def encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def decode(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")


def read_canonical(stream: BinaryIO, strict_whitespace: bool) -> bytes:
    """Read a stream a piece at a time, so that only one copy of a large input is ever held."""
    whole = io.BytesIO()
    last = b""  # It may be the first half of a CRLF, or part of a run.
    while piece := stream.read(_PIECE_SIZE):
        piece = canonical(last + piece, strict_whitespace)
        whole.write(piece[:-1])
        last = piece[-1:]
    whole.write(last)
    return whole.getvalue()


def canonical(text: bytes, strict_whitespace: bool) -> bytes:
    """Turn CRLF into LF and, unless strict, each run of blanks into one space."""
    if _CR in text:
        text = text.replace(b"\r\n", b"\n")
    return text if strict_whitespace else _SEVERAL_SPACES.sub(b" ", text.replace(b"\t", b" "))


class LatestSource:
    """Remembers one check file, since a test gives the same to FileCheck again and again."""

    def __init__(self) -> None:
        self._latest: tuple[tuple[str, bool, bytes], Source] | None = None

    def source(self, name: str, text: bytes, strict_whitespace: bool) -> Source:
        key, latest = (name, strict_whitespace, text), self._latest
        if latest is None or latest[0] != key:
            latest = self._latest = (key, Source(name, canonical(text, strict_whitespace)))
        return latest[1]
