"""A pattern as words, signs and blocks; how alike two words are; and which lines resemble a pattern."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pyfilecheck import Piece
from pylit_authoring.update.handwritten.output import Output, Range, Scope

WORD = re.compile(rb"[\w\x80-\xff]+")
_TOKEN = re.compile(rb"(?P<word>[\w\x80-\xff]+)|(?P<blank>[ \t]+)|(?P<sign>.)", re.DOTALL)
_NUMBER = re.compile(rb"\d[\da-fA-Fx]*|(?=.*\d)[\da-fA-F]{6,}")
_DIGITS = re.compile(rb"\d+")
_BEST_LINES, _NEAREST_LINES = 6, 4


class Token(NamedTuple):
    kind: str
    """word, blank or sign; or, for a block, the kind of its piece."""
    text: bytes
    variable: str = ""
    regex: bytes | None = None

    @property
    def is_block(self) -> bool:
        return self.kind not in ("word", "blank", "sign")

    @property
    def is_wildcard(self) -> bool:
        """Whether it accepts text of about any kind."""
        return self.regex is not None and bool(re.search(rb"(?:(?<!\\)\.|\[\^[^]]*\])[*+]", self.regex))

    @property
    def weight(self) -> float:
        """How much it tells of the line that the pattern is about."""
        if _NUMBER.fullmatch(self.text):
            return 0.25
        return {"word": 1, "use": 1, "blank": 0, "sign": 0.15}.get(self.kind, 0.2 if self.is_wildcard else 1)


def tokens_of(pieces: Iterable[Piece]) -> list[Token]:
    tokens = []
    for piece in pieces:
        if piece.kind == "text":
            tokens += [Token(found.lastgroup or "", found[0]) for found in _TOKEN.finditer(piece.text)]
        else:
            tokens.append(Token(piece.kind, piece.text, piece.variable, piece.regex))
    return tokens


def token_at(text: bytes, offset: int) -> Token | None:
    found = _TOKEN.match(text, offset)
    return Token(found.lastgroup or "", found[0]) if found else None


def neighbours(tokens: Sequence[Token], first: int, after: int) -> tuple[Token | None, Token | None]:
    """The tokens around those from `first` to `after`, not counting blanks."""
    sides = tokens[max(first - 2, 0) : first][::-1], tokens[after : after + 2]
    before, behind = (next((token for token in side if token.kind != "blank"), None) for side in sides)
    return before, behind


def likeness(old: bytes, new: bytes) -> float:
    """From 0 to 1, by how the two words start and end. Any two numbers are fairly alike."""
    start = _common_start(old, new)
    end = _common_start(old[start:][::-1], new[start:][::-1])
    shared = (start + end) / max(len(old), len(new))
    if _NUMBER.fullmatch(old) and _NUMBER.fullmatch(new):
        return (0.7 if len(old) == len(new) else 0.55) + 0.25 * shared
    if _DIGITS.sub(b"0", old) == _DIGITS.sub(b"0", new):  # such as two types, or two registers
        return max(shared, 0.7)
    return 0 if start + end == 1 and (old + new).isalpha() else shared


def is_akin(old: bytes, new: bytes) -> bool:
    """Whether the new word may be the old one, changed, and not another."""
    has_grown = len(old) > 3 and old in new
    return has_grown or likeness(old, new) >= 0.7 or bool(_NUMBER.fullmatch(old) and _NUMBER.fullmatch(new))


def _common_start(first: bytes, second: bytes) -> int:
    differences = (n for n, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(differences, min(len(first), len(second)))


def _hints(tokens: Sequence[Token], scope: Scope) -> Counter[bytes]:
    """Texts that a line of about this pattern has, each with its weight. Half a word counts for some."""
    hints: Counter[bytes] = Counter()
    for token in tokens:
        value = scope[token.variable].value if token.kind == "use" and token.variable in scope else None
        if isinstance(value, bytes) or token.kind in ("word", "sign"):
            text = (value if isinstance(value, bytes) else token.text).lower()
            half = max(len(text) // 2, 2)
            parts = [b"", b""] if _NUMBER.fullmatch(text) else [text[:half], text[-half:]]
            for hint in (text, text, *parts):
                hints[hint] += round(20 * token.weight)
    return hints


def likely_lines(
    output: Output, tokens: Sequence[Token], scope: Scope, lines: Iterable[Range]
) -> list[Range]:
    """The few that are worth a close look: the most like the pattern, and the nearest good ones."""
    hints = _hints(tokens, scope)
    scores = {}
    for line in lines:
        text = output.text[line.start : line.end].lower()
        scores[line] = sum(weight for hint, weight in hints.items() if hint in text)
    least = max(0.7 * max(scores.values(), default=0), 0.2 * hints.total())
    good = [line for line, score in scores.items() if score >= least]
    best = sorted(good, key=lambda line: -scores[line])[:_BEST_LINES]
    return list(dict.fromkeys([*best, *good[:_NEAREST_LINES]]))
