"""What `--lint` and `--audit` find, how it is printed, and how it is silenced."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from pylit import LitConfig, Test, annotation, disarmed
from pylit_authoring.text import BOM, counted, decode, shown_path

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
    # Those of the audit
    "self-match",
    "name-match",
    "wrong-label",
    "foreign-variable",
    "empty-not-range",
    "missed-not",
    "wrong-stream",
    "wrong-reason",
    "stale-file",
)

_SILENCER = re.compile(r"pylit: ignore(-file)?\[([-\w, ]*)\]")
_LONGEST_QUOTE = 160


class Finding(NamedTuple):
    line: int
    column: int
    rule: str
    message: str
    fix: str


class Entry(NamedTuple):
    """A finding with all that it takes to print it."""

    path: str
    finding: Finding
    source_line: str

    def describe(self) -> str:
        line, column, rule, message, fix = self.finding
        rows = (
            f"{shown_path(self.path)}:{line}:{column}: warning: {message} [{rule}]",
            f"  {line} | {self.source_line}",
            f"  fix: {fix}",
        )
        return "\n".join("".join(c if c.isprintable() else "?" for c in row) for row in rows)


class Report:
    def __init__(self, lit_config: LitConfig) -> None:
        self._annotates = bool(lit_config.options.annotations)
        self.entries: dict[tuple[str, int, int, str], Entry] = {}

    def add(self, entries: Iterable[Entry]) -> None:
        """RUN lines and tests that share their checks find the same fault, and it is reported once."""
        for entry in entries:
            key = (entry.path, entry.finding.line, entry.finding.column, entry.finding.rule)
            self.entries[key] = min(entry, self.entries.get(key, entry))

    def print(self, done: str) -> None:
        outcome = "no findings"
        if self.entries:
            files = {entry.path for entry in self.entries.values()}
            outcome = f"{counted(len(self.entries), 'finding')} in {counted(len(files), 'file')}"
        for entry in sorted(self.entries.values()):
            text = entry.describe() + "\n"
            print(disarmed(text) if self._annotates else text, end="")
            if self._annotates:
                line, column, rule, message, fix = entry.finding
                print(annotation("warning", entry.path, line, rule, f"{message}\nfix: {fix}", column))
        print(f"{done}: {outcome}")


class ReportedFile:
    def __init__(self, path: str, source: bytes) -> None:
        self.path = path
        self.source = source

    @cached_property
    def lines(self) -> list[str]:
        return decode(self.source).removeprefix(BOM).split("\n")

    def entries(self, findings: Iterable[Finding], test: Test) -> list[Entry]:
        """For those that neither a comment nor the test's config silences."""
        return [
            Entry(self.path, finding, self._quote(finding.line))
            for finding in findings
            if finding.rule not in _ignored_rules(test) and not self._is_silenced(finding)
        ]

    def at_run_line(self, finding: Finding) -> Finding:
        """With the column of the `RUN:` on its line."""
        line = max(finding.line, 1)  # A preamble has no line.
        return finding._replace(line=line, column=self.lines[line - 1].find("RUN:") + 1 or 1)

    def _is_silenced(self, finding: Finding) -> bool:
        return any(finding.rule in self._silenced.get(line, ()) for line in (finding.line, None))

    def _quote(self, line: int) -> str:
        quote = self.lines[line - 1].strip().expandtabs(1)
        return quote if len(quote) <= _LONGEST_QUOTE else quote[:_LONGEST_QUOTE] + "..."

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


def require_known_rules(tests: Sequence[Test], lit_config: LitConfig) -> None:
    for test in tests:
        for rule in (each for each in _ignored_rules(test) if each not in RULES):
            meant = difflib.get_close_matches(rule, RULES, n=1, cutoff=0)[0]
            place = test.config.pylit_places.get("lint_ignore", "")
            lit_config.stop(f"lint_ignore names the unknown rule {rule!r}; did you mean {meant!r}?", place)


def _ignored_rules(test: Test) -> Sequence[str]:
    return getattr(test.config, "lint_ignore", ())
