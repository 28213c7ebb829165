"""Find the directives in a check file: a prefix that begins a word, a suffix, a colon and a pattern."""

from __future__ import annotations

import re

from .directives import COMMENT, COUNT, DAG, EMPTY, END, LABEL, NEXT, NOT, PLAIN, SAME, Check
from .ere.syntax import WORD_BYTES
from .errors import PatternError, Rejection
from .source import decode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import NoReturn

    from .options import Options
    from .source import Source

_KINDS = {b"": PLAIN} | {f"-{kind.upper()}".encode(): kind for kind in (NEXT, SAME, EMPTY, NOT, DAG, LABEL)}

# What follows a prefix: the suffix, a modifier, and the rest of the line after the colon.
_TAIL = (
    rb"([-_](?:NEXT|SAME|EMPTY|NOT|DAG|LABEL|COUNT-\d+)|)"
    rb"(\{\s*LITERAL\s*(?:,\s*LITERAL\s*)*\}|)"
    rb":[ \t]*(%s*)"
)
_BAD_NOT = [
    form % other for form in (b"NOT-%s:", b"%s-NOT:") for other in (b"DAG", b"NEXT", b"SAME", b"EMPTY")
]
_NEAR_MISS = tuple(joint + suffix for joint in (b"-", b"_") for suffix in (b"COUNT-", *_BAD_NOT))
_WORD_BYTES = WORD_BYTES | {ord("-")}
_MAY_FOLLOW_PREFIX = _WORD_BYTES | frozenset(b":{")
_MAX_COUNT = 2**31 - 1


class Scanner:
    """Yields the directives of a text in order, with their patterns still unparsed.

    A test may have thousands of RUN lines that each call FileCheck on it. So comments are looked for
    only on the line of a directive, and the `Source` remembers where each prefix stands.
    """

    def __init__(self, source: Source, options: Options) -> None:
        self.source = source
        self.prefixes = options.active_prefixes
        self.comment_prefixes = options.active_comment_prefixes
        self.keeps_margins = options.strict_whitespace and options.match_full_lines
        self.read_to = 0
        # A lone CR ends a pattern too, but few files have one, and `.` is much the faster.
        self._tail = re.compile(_TAIL % (rb"[^\n\r]" if ord("\r") in source.text else b"."))

    def __iter__(self) -> Iterator[Check]:
        source, text = self.source, self.source.text
        # As in --comment-prefixes=CHECK-NEXT.
        looks_like_comment = any(comment.startswith(self.prefixes) for comment in self.comment_prefixes)
        previous, read_to = -1, 0
        for start, minus_size, prefix in self._occurrences():
            if start < read_to or start == previous:
                continue
            previous = start
            tail = self._tail.match(text, start - minus_size)
            if not (tail or text.startswith(_NEAR_MISS, start - minus_size)):
                continue
            follows_colon = text.rfind(b":", read_to, start) > text.rfind(b"\n", read_to, start)
            if (follows_colon or looks_like_comment) and (comment := self._comment_over(start)):
                read_to = comment.end()
            elif (looks_like_comment or not tail) and self._begins_longer_prefix(start, prefix):
                continue
            elif tail:
                suffix, modifier, pattern = tail.groups()
                read_to = tail.end()
                kind = _KINDS.get(suffix)
                check = Check(
                    kind or PLAIN, prefix, source, start, read_to - len(pattern), pattern.rstrip(b" \t")
                )
                if modifier or not kind or self.keeps_margins:
                    self._read_rare_parts(check, tail)
                yield check
            else:
                self._refuse_near_miss(prefix, start)
        self.read_to = read_to

    def comments(self, directives: Sequence[Check]) -> Iterator[Check]:
        """The comments between `directives`, which are all that the text has."""
        gap_starts = [0, *(check.end() for check in directives)]
        gap_ends = [*(check.start for check in directives), len(self.source.text)]
        for start, stop in zip(gap_starts, gap_ends, strict=True):
            read_to = start
            for place, prefix in self._comment_starts(start, stop):
                if place >= read_to:
                    comment = self._comment(place, prefix)
                    read_to = comment.end()
                    yield comment

    def trimmed(self, pattern: bytes) -> bytes:
        return pattern if self.keeps_margins else pattern.rstrip(b" \t")

    def end_of_file(self) -> Check:
        """What closes the range of the last NOTs. It stands after the last word with a prefix in it."""
        text = self.source.text
        end = max(
            text.rfind(prefix.encode(), self.read_to) for prefix in self.prefixes + self.comment_prefixes
        )
        if end < 0:
            end = self.read_to
        elif comment := self._comment_over(end):
            end = comment.end()
        else:
            while end < len(text) and text[end] in _WORD_BYTES:
                end += 1
        return Check(END, "", self.source, end, end, b"")

    def _occurrences(self) -> list[tuple[int, int, str]]:
        """Each prefix that begins a word, after its start and its negated size: the longest sorts first."""
        known = self.source.occurrences
        found = []
        for prefix in self.prefixes:
            if prefix not in known:
                known[prefix] = _occurrences_of(prefix, self.source.text)
            found += known[prefix]
        return sorted(found) if len(self.prefixes) > 1 else found

    def _begins_longer_prefix(self, start: int, prefix: str) -> bool:
        """The longest prefix takes the word, even where no colon follows it."""
        others = self.prefixes + self.comment_prefixes
        longer = tuple(other.encode() for other in others if len(other) > len(prefix))
        return self.source.text.startswith(longer, start)

    def _comment_over(self, place: int) -> Check | None:
        """The comment that begins on the line of `place`, and no later than that."""
        found = self._comment_starts(place - self.source.column_of(place), place + 1)
        return self._comment(*found[0]) if found else None

    def _comment_starts(self, start: int, stop: int) -> list[tuple[int, str]]:
        text = self.source.text
        found = []
        for prefix in self.comment_prefixes:
            needle = prefix.encode() + b":"
            place = start - 1
            while (place := text.find(needle, place + 1, stop + len(needle) - 1)) >= 0:
                if not place or text[place - 1] not in _WORD_BYTES:
                    found.append((place, prefix))
        return sorted(found)

    def _comment(self, start: int, prefix: str) -> Check:
        tail = self._tail.match(self.source.text, start + len(prefix))
        assert tail
        return Check(COMMENT, prefix, self.source, start, tail.start(3), self.trimmed(tail[3]))

    def _read_rare_parts(self, check: Check, tail: re.Match[bytes]) -> None:
        """A count, `{LITERAL}`, an underscore for the dash, and blanks that are part of the pattern."""
        text, suffix = self.source.text, tail[1]
        after_colon = text.index(b":", tail.start()) + 1
        check.is_literal = bool(tail[2])
        if self.keeps_margins:
            check.offset, check.text = after_colon, text[after_colon : tail.end()]
        if suffix.startswith(b"COUNT", 1):
            check.count = self._count(check.prefix, check.start)
            check.kind = COUNT if check.count > 1 else PLAIN
        if suffix.startswith(b"_"):
            self._refuse(check.prefix, check.start, after_colon, "")

    def _refuse_near_miss(self, prefix: str, start: int) -> None:
        """Most words that only begin like a directive are prose. A `_NEAR_MISS` may be an error."""
        suffix = start + len(prefix) + 1
        if self.source.text.startswith(b"COUNT-", suffix):
            self._count(prefix, start)
        else:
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


def _occurrences_of(prefix: str, text: bytes) -> list[tuple[int, int, str]]:
    needle = prefix.encode()
    size, last = len(needle), len(text) - len(needle)
    found = []
    start = text.find(needle)
    while 0 <= start < last:
        if (not start or text[start - 1] not in _WORD_BYTES) and text[start + size] in _MAY_FOLLOW_PREFIX:
            found.append((start, -size, prefix))
        start = text.find(needle, start + size)
    return found
