"""Change only the stale words of a pattern, so that the regexes and variables that a person wrote stay."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from difflib import SequenceMatcher

from pyfilecheck import Directive
from pylit_authoring.update.bindings import Capture
from pylit_authoring.update.checks import Piece, pieces_of

_TOKEN = re.compile(r"\w+|\s+|.")
_MOST_TOKENS = 2000


def patched(
    old: Directive, line: str, captures: Mapping[str, Capture], escape: Callable[[str], str], whole_line: bool
) -> str:
    """A guess, which the caller must try. Without `whole_line` it covers about as much as the old pattern."""
    pieces = [
        token
        for piece in pieces_of(old)
        for token in ([piece] if piece.is_block else map(Piece, _TOKEN.findall(piece.text)))
    ]
    tokens = _TOKEN.findall(line.strip())
    if max(len(pieces), len(tokens)) > _MOST_TOKENS:
        return ""
    keys = [piece.text.strip() for piece in pieces], [token.strip() for token in tokens]
    edits = SequenceMatcher(lambda key: not key, *keys, autojunk=False).get_opcodes()
    kept = sum(len(piece.text) for edit in edits if edit[0] == "equal" for piece in pieces[edit[1] : edit[2]])
    if 2 * kept < sum(len(piece.text) for piece in pieces if not piece.is_block):
        return ""  # What is left would say too little.
    pattern = ""
    for number, (tag, first, last, start, end) in enumerate(edits):
        if tag == "equal":
            pattern += "".join(piece.text for piece in pieces[first:last])
        elif tag != "insert" or whole_line or 0 < number < len(edits) - 1:
            pattern += _replacement(pieces[first:last], tokens[start:end], captures, escape)
    return pattern.strip()


def _replacement(
    old: Sequence[Piece], new: Sequence[str], captures: Mapping[str, Capture], escape: Callable[[str], str]
) -> str:
    text, pattern = "".join(new), ""
    for piece in old:
        known = captures.get(piece.variable) if piece.text == f"[[{piece.variable}]]" else None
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
