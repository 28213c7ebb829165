"""Change a file's directives, and no other byte of it."""

from __future__ import annotations

import re
from collections import defaultdict

from pyfilecheck import Directive
from pylit_authoring.text import BOM, decode, encode, shown_path
from pylit_authoring.update.checks import Check
from pylit_authoring.update.refusal import NotUpdated

_BLOCK_COMMENTS = ("/*", "(*", "<!--", "{-")


class Editor:
    """Line numbers count from 1, and are always those of the file as it was."""

    def __init__(self, path: str, data: bytes) -> None:
        self.path = path
        self._bom = encode(BOM) if data.startswith(encode(BOM)) else b""
        self.source = data[len(self._bom) :]
        if b"\r" in self.source.replace(b"\r\n", b""):
            raise NotUpdated(f"{shown_path(path)} has a carriage return that is not part of a line ending")
        self.lines = re.findall(rb"[^\n]*\n|[^\n]+", self.source)
        self._changed: dict[int, bytes] = {}
        self._inserted: dict[int, list[str]] = defaultdict(list)

    @property
    def is_changed(self) -> bool:
        return bool(self._changed or self._inserted)

    def lead_of(self, directive: Directive) -> str | None:
        """The comment sign before a directive that has its line to itself."""
        return comment_lead(decode(self.lines[directive.line - 1][: directive.column - 1]))

    def replace(self, directive: Directive, check: Check) -> None:
        line, start = self.lines[directive.line - 1], directive.column - 1
        if Check.of(directive).suffix == check.suffix:
            start, text = directive.pattern_span.column - 1, check.pattern
        else:
            text = f"{directive.prefix}{check.suffix}:{check.margin}{check.pattern}"
        self._changed[directive.line] = line[:start] + encode(text) + _ending(line)

    def delete(self, directive: Directive) -> None:
        if self.lead_of(directive) is None:
            raise NotUpdated(f"{Check.of(directive).quoted()} must go, but its line holds other text too")
        self.delete_line(directive.line)

    def delete_line(self, number: int) -> None:
        self._changed[number] = b""

    def insert(self, after: int, text: str) -> None:
        self._inserted[after].append(text)

    def insert_at_top(self, text: str) -> None:
        # `#!` and Emacs's `-*- mode -*-` work only in the first line; `--- |` opens the IR of a MIR file.
        first = self.lines[0] if self.lines else b""
        self._inserted[int(first.startswith((b"#!", b"--- |")) or b"-*-" in first)].insert(0, text)

    def result(self) -> bytes:
        newline = _ending(self.lines[0]) if self.lines else b""
        pieces = []
        for number, line in enumerate([b"", *self.lines]):
            newline = _ending(line) or newline or b"\n"
            line = self._changed.get(number, line)
            pieces += [line if _ending(line) else line + newline] if line else []
            pieces += [encode(text) + newline for text in self._inserted.get(number, ())]
        if pieces and self.lines and not _ending(self.lines[-1]):
            pieces[-1] = pieces[-1].rstrip(b"\r\n")
        return self._bom + b"".join(pieces)


def comment_lead(text: str) -> str | None:
    """The text, if it is no more than what starts a line comment."""
    is_sign = re.fullmatch(r"\s*(?:[;#/!%@*'|.-]*|REM|dnl|[Cc])\s*", text)
    return text if is_sign and not any(opening in text for opening in _BLOCK_COMMENTS) else None


def _ending(line: bytes) -> bytes:
    return line[len(line.rstrip(b"\r\n")) :]
