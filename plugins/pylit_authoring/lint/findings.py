"""What lint finds, how it is printed, and how it is silenced."""

from __future__ import annotations

import re
from functools import cached_property
from typing import NamedTuple

from pylit_authoring.text import BOM, decode, shown_path

RULES = (
    "missing-colon",
    "space-before-colon",
    "wrong-case",
    "misspelled-directive",
    "unused-prefix",
    "no-filecheck",
    "undefined-variable",
    "regex-escape",
    "regex-outside-braces",
    "unverified-diagnostic",
    "stray-end",
    "hidden-character",
    "unknown-feature",
    "invalid-check",
    "invalid-script",
)

_SILENCER = re.compile(r"pylit: ignore(-file)?\[([-\w, ]*)\]")
_LONGEST_QUOTE = 160


class Finding(NamedTuple):
    line: int
    column: int
    rule: str
    message: str
    fix: str


class LintedFile:
    def __init__(self, path: str, source: bytes) -> None:
        self.path = path
        self.source = source

    @cached_property
    def lines(self) -> list[str]:
        return decode(self.source).removeprefix(BOM).split("\n")

    def is_silenced(self, finding: Finding) -> bool:
        return any(finding.rule in self._silenced.get(line, ()) for line in (finding.line, None))

    def describe(self, finding: Finding) -> str:
        line, column, rule, message, fix = finding
        quote = self.lines[line - 1].strip().expandtabs(1)
        quote = quote if len(quote) <= _LONGEST_QUOTE else quote[:_LONGEST_QUOTE] + "..."
        rows = (
            f"{shown_path(self.path)}:{line}:{column}: warning: {message} [{rule}]",
            f"  {line} | {quote}",
            f"  fix: {fix}",
        )
        return "\n".join("".join(c if c.isprintable() else "?" for c in row) for row in rows)

    @cached_property
    def _silenced(self) -> dict[int | None, list[str]]:
        """The rules that comments turn off, by line, or under None for the whole file."""
        silenced: dict[int | None, list[str]] = {}
        for number, line in enumerate(self.lines, 1):
            if found := _SILENCER.search(line):
                # It speaks for the next line, since on a directive's own it would join the pattern.
                rules = silenced.setdefault(None if found[1] else number + 1, [])
                rules += found[2].replace(",", " ").split()
        return silenced
