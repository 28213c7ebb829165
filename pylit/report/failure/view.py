"""The failure view: a diagnosis as text for the terminal."""

from __future__ import annotations

import shutil
import unicodedata
from collections.abc import Iterator
from typing import TYPE_CHECKING

from pylit import results
from pylit.report import console
from pylit.report.failure.model import NOWHERE, Diagnosis, Finding, Row
from pylit.report.failure.rerun import Rerun
from pylit.report.failure.text import ROW_LIMIT, clip, excerpt, printable, short_path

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
        return Diagnosis([Finding(NOWHERE, "the test passed, but is marked as expected to fail")])
    return Diagnosis([Finding(NOWHERE, result.code.label.lower(), excerpt("output", str(result.output)))])


class FailureView:
    def __init__(self, lit_config: LitConfig) -> None:
        self._rerun = Rerun(lit_config)
        self._painter = _Painter(console.wants_colour())

    def render(self, test: Test) -> str:
        assert test.result is not None
        columns = shutil.get_terminal_size().columns if console.is_terminal() else ROW_LIMIT
        diagnosis = diagnosis_of(test.result)
        lines = [line for finding in diagnosis.findings for line in self._painter.lines(finding, columns - 2)]
        for label, text in (*next_steps(diagnosis), ("rerun", self._rerun.command(test))):
            lines.append(f"{self._painter.paint(label + ':', _BOLD)} {text}")
        return "".join(f"  {line}".rstrip(" ") + "\n" for line in lines) + "\n"


def next_steps(diagnosis: Diagnosis) -> Iterator[tuple[str, str]]:
    """Each with its label."""
    if diagnosis.saved_input:
        yield "input", printable(short_path(diagnosis.saved_input))
    if diagnosis.culprit:
        yield "command", printable(diagnosis.culprit.command)


def plain_lines(finding: Finding) -> Iterator[str]:
    """With no colour, and without its place."""
    return _Painter(False).lines(finding._replace(place=NOWHERE), ROW_LIMIT)


class _Painter:
    def __init__(self, colour: bool) -> None:
        self._colour = colour

    def lines(self, finding: Finding, columns: int) -> Iterator[str]:
        yield self.paint(": ".join(filter(None, (finding.place.shown, finding.headline))), _BOLD)
        margin = 2 + max((len(row.label) for row in finding.rows), default=0)
        for row in finding.rows:
            yield from self._row(row, margin, max(_NARROWEST, columns - margin - 4))
        yield from (f"  {note}" for note in finding.notes)

    def _row(self, row: Row, margin: int, width: int) -> Iterator[str]:
        # A marked line must not wrap, or its carets would point at nothing.
        is_marked = any(part.is_marked for part in row.parts)
        parts = clip(row.parts, width) if is_marked else row.parts
        style = _WANTED if row.is_expectation else _FOUND
        text = "".join(self.paint(text, style) if marked else text for text, marked in parts)
        yield f"{self.paint(f'{row.label:>{margin}} |', _DIM)} {text}"
        if is_marked and not self._colour:
            carets = "".join(("^" if marked else " ") * _cells(text) for text, marked in parts)
            yield f"{'':{margin}} | {carets}"

    def paint(self, text: str, style: str) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if self._colour else text


def _cells(text: str) -> int:
    return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF") for c in text)
