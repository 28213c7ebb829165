"""Find the directives in a check file: a prefix that begins a word, a suffix, a colon and a pattern."""

from __future__ import annotations

import re

from .errors import BAD_CHECK_FILE, PatternError, Rejection
from .source import decode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import NoReturn

    from .blocks import Block
    from .ere.syntax import Backreference
    from .options import Options
    from .pattern import Pattern
    from .source import Source

PLAIN, NEXT, SAME, EMPTY, NOT, DAG, LABEL = "plain", "next", "same", "empty", "not", "dag", "label"
COUNT, COMMENT, END = "count", "comment", "eof"
_KINDS = {None: PLAIN} | {kind.upper().encode(): kind for kind in (NEXT, SAME, EMPTY, NOT, DAG, LABEL)}

# What follows a prefix: the suffix, a modifier, and the rest of the line after the colon.
_TAIL = re.compile(
    rb"(?:[-_](NEXT|SAME|EMPTY|NOT|DAG|LABEL|COUNT-\d+))?"
    rb"(\{\s*LITERAL\s*(?:,\s*LITERAL\s*)*\})?"
    rb":([ \t]*)([^\n\r]*)"
)
_WORD_BYTES = frozenset(b"-_0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz")
_BAD_NOT = tuple(
    form % other for form in (b"NOT-%s:", b"%s-NOT:") for other in (b"DAG", b"NEXT", b"SAME", b"EMPTY")
)
_MAX_COUNT = 2**31 - 1


class Check:
    """A directive. `text` is its pattern, which begins at `offset`; `pattern` is None for plain text."""

    __slots__ = (
        "count",
        "is_literal",
        "kind",
        "line",
        "offset",
        "pattern",
        "prefix",
        "source",
        "start",
        "text",
    )

    def __init__(self, kind: str, prefix: str, source: Source, start: int, offset: int, text: bytes) -> None:
        self.kind = kind
        self.prefix = prefix
        self.source = source
        self.start = start
        self.offset = offset
        self.text = text
        self.count = 1
        self.is_literal = False
        self.pattern: Pattern | None = None
        self.line: int | None = None
        """The value of @LINE, kept only where a pattern may need it."""

    @property
    def name(self) -> str:
        """What diagnostics call it, such as `CHECK-NEXT`."""
        if self.kind == END:
            return "implicit EOF"
        suffix = "" if self.kind in (PLAIN, COMMENT) else "-" + self.kind.upper()
        return self.prefix + suffix + ("{LITERAL}" if self.is_literal else "")

    def split(self) -> list[tuple[int, int, bytes | Block | Backreference]]:
        """The pieces of the pattern, each after its start and its end in `text`."""
        if self.pattern is None:
            return [(0, len(self.text), self.text)] if self.text else []
        pieces = self.pattern.pieces
        ends = [*(start for start, _ in pieces[1:]), len(self.text)]
        return [(start, end, piece) for (start, piece), end in zip(pieces, ends, strict=True)]

    def refuse(self, message: str, offset: int | None = None, cause: str = BAD_CHECK_FILE) -> NoReturn:
        fault = (self.offset if offset is None else offset, message)
        raise Rejection(self.source, PatternError(fault, cause=cause))


class Scanner:
    """Yields the directives and comments of a text in order, with their patterns still unparsed."""

    def __init__(self, source: Source, options: Options) -> None:
        self.source = source
        self.comment_prefixes = options.active_comment_prefixes
        self.prefixes = options.active_prefixes + self.comment_prefixes
        self.keeps_margins = options.strict_whitespace and options.match_full_lines
        self.read_to = 0

    def __iter__(self) -> Iterator[Check]:
        source, text = self.source, self.source.text
        previous = -1
        for start, minus_size, prefix in self._occurrences():
            if start < self.read_to or start == previous:
                continue
            previous, end = start, start - minus_size
            tail = _TAIL.match(text, end)
            if prefix in self.comment_prefixes:
                if tail and text[end] == ord(":"):
                    self.read_to = tail.end()
                    yield Check(COMMENT, prefix, source, start, tail.start(4), self.trimmed(tail[4]))
            elif tail:
                self.read_to = tail.end()
                yield self._directive(prefix, start, tail)
            elif text.startswith((b"-", b"_"), end):
                self._refuse_near_miss(prefix, start)

    def trimmed(self, pattern: bytes) -> bytes:
        return pattern if self.keeps_margins else pattern.rstrip(b" \t")

    def end_of_file(self) -> Check:
        """What closes the range of the last NOTs. It stands after the last word with a prefix in it."""
        text = self.source.text
        end = max(text.rfind(prefix.encode(), self.read_to) for prefix in self.prefixes)
        while 0 <= end < len(text) and text[end] in _WORD_BYTES:
            end += 1
        end = max(end, self.read_to)
        return Check(END, "", self.source, end, end, b"")

    def _occurrences(self) -> list[tuple[int, int, str]]:
        """Each prefix that begins a word, after its start and its negated size: the longest sorts first."""
        text = self.source.text
        found = []
        for prefix in self.prefixes:
            needle = prefix.encode()
            size = len(needle)
            start = text.find(needle)
            while start >= 0:
                if not start or text[start - 1] not in _WORD_BYTES:
                    found.append((start, -size, prefix))
                start = text.find(needle, start + size)
        return sorted(found)

    def _directive(self, prefix: str, start: int, tail: re.Match[bytes]) -> Check:
        suffix, modifier, margin, pattern = tail.groups()
        pattern = margin + pattern if self.keeps_margins else pattern
        offset = self.read_to - len(pattern)
        check = Check(_KINDS.get(suffix, COUNT), prefix, self.source, start, offset, self.trimmed(pattern))
        check.is_literal = modifier is not None
        if check.kind is COUNT:
            check.count = self._count(prefix, start)
            check.kind = COUNT if check.count > 1 else PLAIN
        if suffix and tail[0].startswith(b"_"):
            self._refuse(prefix, start, tail.start(3), "")
        return check

    def _refuse_near_miss(self, prefix: str, start: int) -> None:
        """Most words that only begin like a directive are prose. These two kinds are errors."""
        suffix = start + len(prefix) + 1
        if self.source.text.startswith(b"COUNT-", suffix):
            self._count(prefix, start)
        elif self.source.text.startswith(_BAD_NOT, suffix):
            self._refuse(prefix, start, suffix, f"unsupported -NOT combo on prefix '{prefix}'")

    def _count(self, prefix: str, start: int) -> int:
        text = self.source.text
        place = start + len(prefix) + len("-COUNT-")
        number = re.compile(rb"(-?)0*(\d{1,19})(?!\d)").match(text, place)
        count = int(number[1] + number[2]) if number else 0
        if number and -(2**63) <= count < 2**63:
            place = number.end()
        if not (0 < count <= _MAX_COUNT and text.startswith((b":", b"{"), place)):
            self._refuse(prefix, start, place, f"invalid count in -COUNT specification on prefix '{prefix}'")
        return count

    def _refuse(self, prefix: str, start: int, place: int, message: str) -> NoReturn:
        """An underscore in place of the dash is the first thing to mend, whatever else is wrong."""
        text = self.source.text
        if text[start + len(prefix)] == ord("_"):
            place, message = start, f"misspelled directive '{decode(text[start:place])}'"
        raise Rejection(self.source, PatternError((place, message)))
