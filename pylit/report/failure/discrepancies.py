"""What plugins have said about a failed call. The words in which expected and seen differ are marked."""

from __future__ import annotations

import re
from difflib import SequenceMatcher

from pylit.calls import Call, Discrepancy
from pylit.report.failure.model import NOWHERE, Finding, Range, Row
from pylit.report.failure.text import ROW_LIMIT, brief, marked, place_of

_MOST = 10


def findings_of(call: Call) -> list[Finding]:
    found = [each for each in call.attachments if isinstance(each, Discrepancy)]
    findings = [_finding(each) for each in found[:_MOST]]
    if len(found) > _MOST:
        findings.append(Finding(NOWHERE, f"and {len(found) - _MOST:,} more"))
    return findings


def _finding(discrepancy: Discrepancy) -> Finding:
    path, line, headline, expected, seen = discrepancy
    marks = _differences(expected, seen) if expected and seen else ([], [])
    rows = [Row("expected", marked(expected, marks[0]), True)] if expected else []
    if seen:
        rows.append(Row("seen", marked(seen, marks[1])))
    return Finding(place_of(path, line) if path else NOWHERE, brief(headline), rows)


def _differences(expected: str, seen: str) -> tuple[list[Range], list[Range]]:
    words = [list(re.finditer(r"\w+|\S", text[: 2 * ROW_LIMIT])) for text in (expected, seen)]
    matcher = SequenceMatcher(None, [x[0] for x in words[0]], [x[0] for x in words[1]], autojunk=False)
    marks: tuple[list[Range], list[Range]] = ([], [])
    for tag, *bounds in matcher.get_opcodes():
        for side, (first, after) in enumerate((bounds[:2], bounds[2:])):
            if tag != "equal" and first < after:
                marks[side].append((words[side][first].start(), words[side][after - 1].end()))
    return marks
