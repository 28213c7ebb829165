"""Change only the stale words of a pattern, so that the regexes and variables that a person wrote stay."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from pyfilecheck import Directive
from pylit_authoring.text import decode
from pylit_authoring.update.bindings import Capture
from pylit_authoring.update.shapes import pieces_of

_TOKEN = re.compile(r"\w+|\s+|.")
_MOST_TOKENS = 2000


class _Token(NamedTuple):
    text: str
    is_block: bool = False


def patched(old: Directive, line: str, captures: Mapping[str, Capture], escape: Callable[[str], str]) -> str:
    """A guess, which the caller must try."""
    pieces: list[_Token] = []
    for piece in pieces_of(old):
        text = decode(piece.text)
        pieces += map(_Token, _TOKEN.findall(text)) if piece.kind == "text" else [_Token(text, is_block=True)]
    tokens = _TOKEN.findall(line.strip())
    if max(len(pieces), len(tokens)) > _MOST_TOKENS:
        return ""
    keys = [piece.text.strip() for piece in pieces], [token.strip() for token in tokens]
    edits = SequenceMatcher(lambda key: not key, *keys, autojunk=False).get_opcodes()
    kept = sum(len(piece.text) for edit in edits if edit[0] == "equal" for piece in pieces[edit[1] : edit[2]])
    if 2 * kept < sum(len(piece.text) for piece in pieces if not piece.is_block):
        return ""  # What is left would say too little.
    pattern = ""
    for tag, first, last, start, end in edits:
        if tag == "equal":
            pattern += "".join(piece.text for piece in pieces[first:last])
        else:
            pattern += _replacement(pieces[first:last], tokens[start:end], captures, escape)
    return pattern.strip()


def _replacement(
    old: Sequence[_Token], new: Sequence[str], captures: Mapping[str, Capture], escape: Callable[[str], str]
) -> str:
    text, pattern = "".join(new), ""
    for piece in old:
        known = captures.get(piece.text[2:-2]) if piece.is_block else None
        if known and known.text and known.text in text:
            before, _, text = text.partition(known.text)
            pattern += escape(before) + piece.text
    if pattern:
        return pattern + escape(text)
    if old and all(piece.is_block for piece in old):
        return "".join(piece.text for piece in old)
    if len(old) == len(new):
        return "".join(a.text if a.is_block else escape(b) for a, b in zip(old, new, strict=True))
    return escape(text)
