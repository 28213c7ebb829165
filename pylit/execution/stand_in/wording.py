"""The words that a pattern asks for. Whatever else it matches is taken to be anything at all."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

from pyfilecheck import Piece
from pyfilecheck.ere.syntax import Anchor, Choice, Group, Regex, RegexError

if TYPE_CHECKING:
    from pyfilecheck.ere.syntax import Node

_ANYTHING = b"\0"
_NOT_IN_WORDS = re.compile(rb'[^\w"\0]')
_WORD = re.compile(rb"(?=( [^ \0]+ ?|(?<![^\0])[^ \0]+ ?))")  # Two words may share the space between them.
_MOST_ALTERNATIVES = 64


class Wording(NamedTuple):
    """One alternative of a pattern."""

    words: tuple[bytes, ...]
    """With a space at each end where the pattern lets the word go no further."""
    is_open: bool
    """It also matches text that `words` do not spell."""


def as_words(text: bytes) -> bytes:
    """The text with spaces for its punctuation. A quotation mark belongs to its word."""
    return _NOT_IN_WORDS.sub(b" ", text)


def of_pieces(pieces: Iterable[Piece]) -> list[Wording]:
    return _wordings(_joined(map(_piece_texts, pieces)))


def of_regex(source: bytes) -> list[Wording]:
    """Of a POSIX extended regex."""
    return _wordings(_regex_texts(source))


def of_text(text: bytes) -> list[Wording]:
    return _wordings([text])


def _wordings(texts: Iterable[bytes]) -> list[Wording]:
    found = ((tuple(_WORD.findall(as_words(text))), _ANYTHING in text) for text in texts)
    return [Wording(words, is_open or not words) for words, is_open in found]


def _piece_texts(piece: Piece) -> list[bytes]:
    if piece.kind == "text":
        return [piece.text]
    return _regex_texts(piece.regex) if piece.regex else [_ANYTHING]


def _regex_texts(source: bytes) -> list[bytes]:
    try:
        return _sequence_texts(Regex(source, fold_case=False).nodes)
    except RegexError:
        return [_ANYTHING]


def _sequence_texts(nodes: list[Node]) -> list[bytes]:
    return _joined(map(_node_texts, nodes))


def _node_texts(node: Node) -> list[bytes]:
    if isinstance(node, bytes):
        return [node]
    if isinstance(node, Anchor):
        return [b" "]
    if isinstance(node, Group):
        return _sequence_texts(node.body)
    if isinstance(node, Choice):
        return [text for branch in node.branches for text in _sequence_texts(branch)]
    return [_ANYTHING]


def _joined(parts: Iterable[list[bytes]]) -> list[bytes]:
    texts = [b""]
    for alternatives in parts:
        if len(texts) * len(alternatives) > _MOST_ALTERNATIVES:
            alternatives = [_ANYTHING]
        texts = [head + tail for head, tail in product(texts, alternatives)]
    return texts
