"""Whether the verdict of one FileCheck call rests on an invention."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pyfilecheck import Directive, Explanation, Failure, Result
from pylit.execution.stand_in.lines import InventedLines
from pylit.execution.stand_in.places import Output
from pylit.execution.stand_in.wording import Wording, of_pieces
from pylit.inventions import Invention

CONTENTS = ("made up", "likely", "label")
"""The kinds of invention by which the real tool may print other words."""
_ALL = (*CONTENTS, "order")


class Doubt(NamedTuple):
    directive: Directive
    invention: Invention


def doubted_check(run: Explanation, outputs: Sequence[Output]) -> Doubt | None:
    lines = InventedLines(run.input, outputs, run.options.ignore_case)
    if run.passed:
        return next(_doubted_passes(run, lines), None)
    first = None
    for failure in run.failures:
        if first and failure.reason == "invalid":
            continue  # It uses a variable that the earlier failure left undefined.
        invention = _excuse(failure, run, lines)
        if invention is None:
            return None  # The real tool would fail it too.
        first = first or Doubt(failure.directive, invention)
    return first


def _doubted_passes(run: Explanation, lines: InventedLines) -> Iterator[Doubt]:
    for result in (*run.results, *run.implicit):
        wordings = _wordings(result)
        if result.directive.kind == "not":
            found = (lines.could_match(wordings, span.start, span.end, CONTENTS) for span in result.searched)
        else:
            found = (lines.spelled(wordings, span.start, span.end, ["made up"]) for span in result.matches)
        yield from (Doubt(result.directive, invention) for invention in found if invention)


def _excuse(failure: Failure, run: Explanation, lines: InventedLines) -> Invention | None:
    """The invention without which the directive might have held."""
    if failure.reason == "invalid":
        return None
    wordings = of_pieces(failure.directive.pieces)
    search, found = failure.search, failure.found
    start, stop = (found.start, found.end) if found and failure.reason == "excluded" else search[:2]
    if failure.directive.kind in ("next", "same", "empty"):
        stop = min(stop, lines.end_of_next(start, CONTENTS))
    if invention := lines.could_match(wordings, start, stop, _ALL):
        return invention
    if found and failure.reason == "wrong-line" and (invention := lines.filling(search.start, found.start)):
        return invention
    end = search.end if failure.reason == "excluded" else search.start
    if lines.having(wordings):
        return _displacement(run, lines, end, ("made up", "likely", "order"))
    if lines.could_match(wordings, 0, search.start, CONTENTS):
        return _displacement(run, lines, end, ("made up", "likely"))
    return None


def _displacement(run: Explanation, lines: InventedLines, end: int, kinds: Sequence[str]) -> Invention | None:
    """An invention that a directive up to here matched. It decided where the later ones searched."""
    spelled = (
        lines.spelled(_wordings(result), match.start, match.end, kinds)
        for result in run.results
        for match in result.matches
        if match.start <= end
    )
    return next(filter(None, spelled), None)


def _wordings(result: Result) -> list[Wording]:
    return of_pieces(result.directive.pieces)
