"""A failed directive's pattern, and the characters in which a line differs from it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import accumulate, groupby, takewhile
from operator import eq
from typing import NamedTuple

import pyfilecheck
from pylit.report.failure.model import Range
from pylit.report.failure.text import decode

_TOKEN = re.compile(r"\w+|.", re.S)
_NUMBER = "-?(0x)?[0-9a-fA-F]+"


class Token(NamedTuple):
    """A word, one other character, or a hole such as `{{.*}}`, which has an `ere`."""

    text: str
    ere: str | None = None


class Pattern:
    """The pattern with the values of its variables filled in."""

    def __init__(self, failure: pyfilecheck.Failure, options: pyfilecheck.Options) -> None:
        self.options = options
        self.text = decode(failure.expected)
        self.tokens: list[Token] = []
        for is_text, pieces in groupby(failure.pieces, key=lambda piece: piece.kind == "text"):
            if is_text:
                self.tokens += map(Token, _TOKEN.findall(decode(b"".join(piece.text for piece in pieces))))
            else:
                self.tokens += (Token(decode(piece.text), _ere_of(piece)) for piece in pieces)
        self.is_exact = all(piece.kind not in ("number", "use") for piece in failure.pieces)
        """Whether the tokens say all that the pattern does: no hole is a number or refers to another."""

    def normal(self, text: str) -> str:
        """The text with its blanks as FileCheck sees them."""
        return text if self.options.strict_whitespace else re.sub(r"[ \t]+", " ", text)

    def folded(self, text: str) -> str:
        return text.lower() if self.options.ignore_case else text

    def differences(self, line: str) -> tuple[list[Range], list[Range]]:
        """What to mark in the pattern, and in the line, which is in normal form."""
        indent = int(self._is_margin(line, 0))
        words = _TOKEN.findall(line, indent, len(line) - self._is_margin(line, -1))
        mine = [0, *accumulate(len(token.text) for token in self.tokens)]
        theirs = list(accumulate(map(len, words), initial=indent))
        in_pattern, in_line = [], []
        for first, after, start, end in self._gaps(words):
            tokens, at_start, at_end = self.tokens[first:after], first == 0, after == len(self.tokens)
            if self.options.match_full_lines:
                at_start = at_end = False
            if self._accepts(tokens, "".join(words[start:end]), at_start, at_end):
                continue
            # The line may go on at either end of the pattern, and that is no difference.
            if at_start and not at_end:
                start = max(start, end - len(tokens))
            elif at_end and not at_start:
                end = min(end, start + len(tokens))
            wanted, found = self.text[mine[first] : mine[after]], line[theirs[start] : theirs[end]]
            lead, trail = _shared_ends(self.folded(wanted), self.folded(found))
            in_pattern.append((mine[first] + lead, mine[after] - trail))
            in_line.append((theirs[start] + lead, theirs[end] - trail))
        return in_pattern, in_line

    def _gaps(self, words: Sequence[str]) -> list[tuple[int, int, int, int]]:
        """The stretches of tokens and of words that lie between those which agree."""
        keys = [self.folded(token.text) if token.ere is None else None for token in self.tokens]
        matcher = SequenceMatcher(None, keys, list(map(self.folded, words)), autojunk=False)
        return [(i, j, k, m) for kind, i, j, k, m in matcher.get_opcodes() if kind != "equal"]

    def _is_margin(self, line: str, end: int) -> bool:
        """Whether the line has a space at that end which the pattern has no use for."""
        if self.options.strict_whitespace or not (line and self.tokens):
            return False
        return line[end] == " " != self.tokens[end].text and self.tokens[end].ere is None

    def _accepts(self, tokens: Sequence[Token], text: str, at_start: bool, at_end: bool) -> bool:
        """Whether FileCheck would match these tokens with all of `text`, or with its open end left over."""
        if all(token.ere is None for token in tokens):
            wanted, text = self.folded("".join(token.text for token in tokens)), self.folded(text)
            return (at_start and text.endswith(wanted)) or (at_end and text.startswith(wanted))
        inner = "".join(
            re.sub(r"\W", r"\\\g<0>", token.text) if token.ere is None else token.ere and f"({token.ere})"
            for token in tokens
        )
        check = "CHECK:{{(" + ("" if at_start else "^") + inner + ("" if at_end else "$") + ")}}"
        options = pyfilecheck.Options(strict_whitespace=True, ignore_case=self.options.ignore_case)
        try:
            return pyfilecheck.explain(options, _encode(check), _encode(text)).passed
        except pyfilecheck.CheckSyntaxError:
            return False


def _ere_of(hole: pyfilecheck.Piece) -> str:
    if hole.kind == "number":
        return _NUMBER
    return ".*" if hole.regex is None else decode(hole.regex)


def _shared_ends(one: str, other: str) -> tuple[int, int]:
    lead = _shared_length(one, other)
    return lead, _shared_length(one[lead:][::-1], other[lead:][::-1])


def _shared_length(one: str, other: str) -> int:
    return sum(takewhile(bool, map(eq, one, other)))


def _encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")
