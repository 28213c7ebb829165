"""Find the directives in a check file."""

from __future__ import annotations

import re

from .blocks import Declarations
from .errors import NOWHERE, PatternError, Rejection
from .pattern import PatternReader
from .source import Source, decode, encode
from .variables import Variables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import NoReturn

    from .options import Options
    from .pattern import Pattern

PLAIN, NEXT, SAME, EMPTY, NOT, DAG, LABEL = "plain", "next", "same", "empty", "not", "dag", "label"
COUNT, COMMENT, END = "count", "comment", "eof"
_KINDS = {None: PLAIN} | {kind.upper().encode(): kind for kind in (NEXT, SAME, EMPTY, NOT, DAG, LABEL)}

# What follows a prefix: the suffix, a modifier, and the rest of the line after the colon.
_TAIL = re.compile(rb"(?:[-_](NEXT|SAME|EMPTY|NOT|DAG|LABEL|COUNT-\d+))?(\{[^}]*\})?:([ \t]*)([^\n\r]*)")
_WORD_BYTES = frozenset(b"-_0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz")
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
        return self.prefix + suffix + "{LITERAL}" * self.is_literal


class CheckFile:
    """A parsed check file, with what the options add to it. Raises Rejection."""

    def __init__(self, source: Source, options: Options) -> None:
        self.source = source
        self.options = options
        self.variables = Variables()
        self.checks: list[Check] = []
        self.comments: list[Check] = []
        self._patterns = PatternReader(options, Declarations())
        if options.defines:
            from .defines import define_all

            define_all(options.defines, self._patterns.declared, self.variables)
        self.implicit = [self._implicit_not(encode(text)) for text in options.implicit_check_not]
        self._read_to = self._read_checks()

    def require_prefixes(self) -> None:
        """Refuse a file in which a prefix checks nothing."""
        options = self.options
        used = {check.prefix for check in self.checks}
        unused = sorted(set(options.active_prefixes) - used)
        if not unused or (self.implicit and not options.prefixes) or (used and options.allow_unused_prefixes):
            return
        names = ", ".join(f"'{prefix}:'" for prefix in unused)
        message = f"error: no check strings found with prefix{'es' * (len(unused) > 1)} {names}"
        raise Rejection(self.source, PatternError((NOWHERE, message)))

    def end_of_file(self) -> Check:
        """What closes the range of the last NOTs. It stands after the last word with a prefix in it."""
        text, options = self.source.text, self.options
        prefixes = options.active_prefixes + options.active_comment_prefixes
        end = max(text.rfind(prefix.encode(), self._read_to) for prefix in prefixes)
        while 0 <= end < len(text) and text[end] in _WORD_BYTES:
            end += 1
        end = max(end, self._read_to)
        return Check(END, "", self.source, end, end, b"")

    def _implicit_not(self, text: bytes) -> Check:
        lead = b"-implicit-check-not='"
        check = Check(NOT, "IMPLICIT-CHECK", Source("command line", lead + text + b"'"), 0, len(lead), text)
        self._read_pattern(check)
        return check

    def _occurrences(self) -> Iterator[tuple[int, int, str]]:
        """Where each prefix starts and ends, in order; of two at one place, the longer first."""
        text = self.source.text
        found = []
        for prefix in self.options.active_prefixes + self.options.active_comment_prefixes:
            needle = prefix.encode()
            size = len(needle)
            start = text.find(needle)
            while start >= 0:
                if not start or text[start - 1] not in _WORD_BYTES:
                    found.append((start, -size, prefix))
                start = text.find(needle, start + size)
        found.sort()
        return ((start, start - minus_size, prefix) for start, minus_size, prefix in found)

    def _read_checks(self) -> int:
        source, options = self.source, self.options
        text = source.text
        comment_prefixes = options.active_comment_prefixes
        keep_margins = options.strict_whitespace and options.match_full_lines
        has_anchor = False
        resume, previous = 0, -1
        for start, end, prefix in self._occurrences():
            if start < resume or start == previous:
                continue
            previous = start
            tail = _TAIL.match(text, end)
            if prefix in comment_prefixes:
                if tail and text[end] == ord(":"):
                    resume = tail.end()
                    self.comments.append(Check(COMMENT, prefix, source, start, tail.start(4), tail[4]))
                continue
            if not tail or (tail[2] and not _is_literal(tail[2])):
                self._refuse_bad_suffix(prefix, end)
                continue
            suffix, modifier, margin, rest = tail.groups()
            offset, resume = tail.span(4)
            check = Check(_KINDS.get(suffix, COUNT), prefix, source, start, offset, rest)
            if keep_margins:
                check.offset, check.text = offset - len(margin), margin + rest
            if check.kind is COUNT:
                self._refuse_bad_suffix(prefix, end)
                check.count = int(suffix[len("COUNT-") :].lstrip(b"0"))
                check.kind = COUNT if check.count > 1 else PLAIN
            if suffix and text[end] == ord("_"):
                self._refuse(start, f"misspelled directive '{decode(text[start : tail.start(3)])}'")
            check.is_literal = modifier is not None
            self._read_pattern(check)
            if check.kind is LABEL and check.pattern and check.pattern.has_variables():
                self._refuse(start, f"found '{prefix}-LABEL:' with variable definition or use")
            if not has_anchor and check.kind in (NEXT, SAME, EMPTY):
                self._refuse(start, f"found '{prefix}-{check.kind.upper()}' without previous '{prefix}: line")
            has_anchor = has_anchor or check.kind not in (NOT, DAG)
            self.checks.append(check)
        return resume

    def _read_pattern(self, check: Check) -> None:
        options = self.options
        if not (options.strict_whitespace and options.match_full_lines):
            check.text = check.text.rstrip(b" \t")
        text = check.text
        if (check.kind is EMPTY) == bool(text):
            fault = "non-empty check string for empty check" if text else "empty check string"
            message = f"found {fault} with prefix '{check.prefix}:'"
            raise Rejection(check.source, PatternError((check.offset, message)))
        whole_line = options.match_full_lines and check.kind is not NOT
        if check.is_literal or not text or not (whole_line or b"[[" in text or b"{{" in text):
            return
        if check.source is self.source and (b"[[#" in text or b"[[@" in text or self.implicit):
            check.line = self.source.line_of(check.offset)
        try:
            check.pattern = self._patterns.read(text, whole_line, check.line)
        except PatternError as error:
            raise Rejection(check.source, error.shift(check.offset)) from None

    def _refuse_bad_suffix(self, prefix: str, end: int) -> None:
        """Refuse a count that is no count, and NOT combined with another suffix."""
        text = self.source.text
        if not text.startswith((b"-", b"_"), end):
            return
        found = re.compile(_BAD_SUFFIX).match(text, end + 1)
        if not found:
            return
        digits = found["digits"]
        if digits is None:
            place, message = end + 1, f"unsupported -NOT combo on prefix '{prefix}'"
            quoted_to = place
        else:
            significant = digits.lstrip(b"-0")
            is_number = (
                digits.strip(b"-") != b"" and len(significant) < 20 and int(b"0" + significant) < 2**63
            )
            place = quoted_to = found.end() if is_number else found.start("digits")
            in_range = is_number and not digits.startswith(b"-") and 0 < int(b"0" + significant) <= _MAX_COUNT
            if in_range and text.startswith((b":", b"{"), place):
                return
            message = f"invalid count in -COUNT specification on prefix '{prefix}'"
        if text[end] == ord("_"):
            start = end - len(prefix)
            place, message = start, f"misspelled directive '{decode(text[start:quoted_to])}'"
        self._refuse(place, message)

    def _refuse(self, offset: int, message: str) -> NoReturn:
        raise Rejection(self.source, PatternError((offset, message)))


_BAD_SUFFIX = rb"COUNT-(?P<digits>-?\d*)|(?:DAG|NEXT|SAME|EMPTY)-NOT:|NOT-(?:DAG|NEXT|SAME|EMPTY):"


def _is_literal(modifiers: bytes) -> bool:
    return all(word.strip() == b"LITERAL" for word in modifiers[1:-1].split(b","))
