"""The failure view: a diagnosis as text for the terminal."""

from __future__ import annotations

import shutil
import unicodedata
from collections.abc import Iterator
from typing import TYPE_CHECKING

from pylit import results
from pylit.report import console
from pylit.report.failure.model import Diagnosis, Finding, Row
from pylit.report.failure.rerun import Rerun
from pylit.report.failure.text import ROW_LIMIT, clip, excerpt

if TYPE_CHECKING:
    from pylit.suite.lit_config import LitConfig
    from pylit.suite.test import Test

_BOLD, _DIM, _WANTED, _FOUND = "1", "2", "1;7;32", "1;7;31"
_NARROWEST = 30


def diagnosis_of(result: results.Result) -> Diagnosis:
    """The worker's, or for a test that ran no script, one made of its output."""
    for attachment in result.attachments:
        if isinstance(attachment, Diagnosis):
            return attachment
    if result.code is results.XPASS:
        return Diagnosis([Finding("", "the test passed, but is marked as expected to fail")])
    return Diagnosis([Finding("", result.code.label.lower(), excerpt("output", str(result.output)))])


class FailureView:
    def __init__(self, lit_config: LitConfig) -> None:
        self._rerun = Rerun(lit_config)
        self._colour = console.wants_colour()

    def render(self, test: Test) -> str:
        assert test.result is not None
        columns = shutil.get_terminal_size().columns if console.is_terminal() else ROW_LIMIT
        findings = diagnosis_of(test.result).findings
        lines = [line for finding in findings for line in self._finding(finding, columns - 2)]
        lines.append(f"{self._paint('rerun:', _BOLD)} {self._rerun.command(test)}")
        return "".join(f"  {line}".rstrip(" ") + "\n" for line in lines) + "\n"

    def _finding(self, finding: Finding, columns: int) -> Iterator[str]:
        yield self._paint(f"{finding.place}: " * bool(finding.place) + finding.headline, _BOLD)
        margin = 2 + max((len(row.label) for row in finding.rows), default=0)
        for row in finding.rows:
            yield from self._row(row, margin, max(_NARROWEST, columns - margin - 4))
        yield from (f"  {note}" for note in finding.notes)

    def _row(self, row: Row, margin: int, width: int) -> Iterator[str]:
        # A marked line must not wrap, or its carets would point at nothing.
        is_marked = any(part.is_marked for part in row.parts)
        parts = clip(row.parts, width) if is_marked else row.parts
        style = _WANTED if row.is_expectation else _FOUND
        text = "".join(self._paint(text, style) if marked else text for text, marked in parts)
        yield f"{self._paint(f'{row.label:>{margin}} |', _DIM)} {text}"
        if is_marked and not self._colour:
            carets = "".join(("^" if marked else " ") * _cells(text) for text, marked in parts)
            yield f"{'':{margin}} | {carets}"

    def _paint(self, text: str, style: str) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if self._colour else text


def _cells(text: str) -> int:
    return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF") for c in text)
