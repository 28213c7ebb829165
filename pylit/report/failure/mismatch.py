"""Set a directive that failed against the input."""

from __future__ import annotations

from collections.abc import Sequence
from importlib.util import find_spec
from itertools import islice

import pyfilecheck
from pyfilecheck import Span
from pylit.report.failure.model import Finding, Link, Place, Range, Row
from pylit.report.failure.pattern import Pattern
from pylit.report.failure.text import brief, counted, decode, marked, place_of

_SEARCHED_LINES = 20_000
_COMPARED_LENGTH = 2_000
_SHOWN_VARIABLES = 12
_RIVALS = 100
_LINES_AHEAD = {"same": 0, "next": 1, "empty": 1}
_NO_REGEX = "Without the package 'regex', the nearest line is only FileCheck's own guess."


class Input:
    """What FileCheck read, by lines, which count from 1."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._lines = data.removesuffix(b"\n").split(b"\n")
        self.line_count = len(self._lines)

    def line(self, number: int) -> str:
        return decode(self._lines[number - 1].removesuffix(b"\r")) if number <= self.line_count else ""

    def link(self, span: Span) -> Link:
        """The part of the span that is on its first line."""
        start = len(decode(self._data[span.start - span.column + 1 : span.start]))
        newline = self._data.find(b"\n", span.start, span.end)
        length = len(decode(self._data[span.start : span.end if newline < 0 else newline]))
        return Link(span.line, start, start + length)

    def last_line(self, span: Span) -> int:
        return min(span.line + self._data.count(b"\n", span.start, span.end), self.line_count)


class Mismatch:
    """One failure. `link` is the place in the input that its `finding` is about."""

    def __init__(
        self,
        failure: pyfilecheck.Failure,
        options: pyfilecheck.Options,
        check_file: str,
        input: Input,
        results: Sequence[pyfilecheck.Result],
    ) -> None:
        self._failure = failure
        self._pattern = Pattern(failure, options)
        self._input = input
        self._results = results
        self._search_start = input.link(failure.search)
        self._last_line = input.last_line(failure.search)
        self._notes: list[str] = []
        self.link = input.link(failure.found or failure.search)
        directive = failure.directive
        rows = [Row("check", marked(directive_text(directive)))]
        if failure.reason == "not-found":
            rows += self._not_found()
        elif failure.found:
            rows += self._wrongly_found()
        place = Place("--implicit-check-not") if directive.implicit else place_of(check_file, directive.line)
        # A use that is still a hole refers to this directive's own definition, and not to an earlier one.
        holes = {token.text for token in self._pattern.tokens}
        used = [capture for capture in failure.variables if f"[[{capture.name}]]" not in holes]
        variables = [_describe(capture) for capture in used[:_SHOWN_VARIABLES]]
        self.finding = Finding(place, brief(failure.message), rows, variables + self._notes)

    def _wrongly_found(self) -> list[Row]:
        number, start, end = self.link
        previous = self._search_start.line
        context = [previous, previous + 1] if self._failure.reason == "wrong-line" else []
        if context and number > previous:
            distance = counted(number - previous, "line")
            self._notes.append(f"The previous match ends on input line {previous}, {distance} earlier.")
        line, normal = self._input.line(number), self._pattern.normal
        found = self._row(number, [(len(normal(line[:start])), len(normal(line[:end])))])
        return [*(self._row(each) for each in context if each < number), found]

    def _not_found(self) -> list[Row]:
        kind, first, last = self._failure.directive.kind, self._search_start.line, self._last_line
        due = first + _LINES_AHEAD[kind] if kind in _LINES_AHEAD else None
        nearest, behind = (None, None) if kind == "empty" else self._search(due)
        if behind:
            self._notes.append(f"It would match input line {behind}, but earlier checks had gone past that.")
        if due is not None and due > last:
            self._notes.append(f"There is nothing to match after input line {last}.")
            return [self._row(last)]
        if due and nearest and nearest != due:
            self._notes.append(f"It had to match on input line {due}; line {nearest} is the nearest.")
            wanted, found = self._compare(nearest)
            return [wanted, self._row(due), found]
        if number := due or nearest:
            return self._compare(number)
        first = min(first, last)
        if behind:
            return [self._row(each) for each in sorted({behind, first})]
        self._notes.append(f"Nothing like it is in what was searched: {_lines(first, last)}.")
        return [self._row(each) for each in range(first, min(first + 2, last) + 1)]

    def _search(self, due: int | None) -> tuple[int | None, int | None]:
        """The nearest of the lines that were searched, and a line before them that would match."""
        if find_spec("regex") is None:
            self._notes.append(_NO_REGEX)
            return due or self._guess(), None
        from pylit.report.failure.nearest import Search

        search, first = Search(self._pattern, self._later_texts()), self._search_start.line
        ahead = range(first, min(self._last_line + 1, first + _SEARCHED_LINES))
        found = search.nearest([self._searched(number) for number in ahead])
        nearest = ahead[found.position] if found and (found.is_close or not due) else None
        if due and search.first_within(search.most_edits, [self._searched(due)]) is not None:
            nearest = due
        # The earlier matches of a COUNT are no news.
        if self._failure.directive.count > 1 or not self._pattern.is_exact:
            return nearest, None
        back = range(first, max(self._line_of_label() - 1, first - _SEARCHED_LINES), -1)
        behind = search.first_within(0, (self._whole(number)[:_COMPARED_LENGTH] for number in back))
        return nearest, None if behind is None else back[behind]

    def _guess(self) -> int:
        """FileCheck names no "possible intended match" when that is right where its search began."""
        if self._failure.nearest:
            return min(self._failure.nearest.line, self._last_line)
        first = self._search_start.line
        return min(first + (not self._searched(first).strip()), self._last_line)

    def _later_texts(self) -> list[str]:
        """The plain text of the checks that follow, and of the DAGs just before: any may match later."""
        own = self._failure.directive
        others = (each.directive for each in self._results if each.directive.kind not in ("not", "comment"))
        first_dag = own.line - _RIVALS if own.kind == "dag" else own.line
        later = (each for each in others if each.line > (first_dag if each.kind == "dag" else own.line))
        return [
            decode(b" ".join(piece.text for piece in each.pieces if piece.kind == "text"))
            for each in islice(later, 2 * _RIVALS)
        ]

    def _line_of_label(self) -> int:
        labels = (span for each in self._results if each.directive.kind == "label" for span in each.matches)
        return max((span.line for span in labels if span.end <= self._failure.search.start), default=1)

    def _compare(self, number: int) -> list[Row]:
        pattern, searched = self._pattern, self._searched(number)
        in_pattern: list[Range] = []
        in_line: list[Range] = []
        if self._failure.directive.kind == "empty":
            in_line = [(0, len(searched))]
        elif len(pattern.text) <= _COMPARED_LENGTH:
            in_pattern, in_line = pattern.differences(searched)
        self.link = Link(number, 0, len(self._input.line(number)))
        skipped = self._skipped(number)
        return [
            Row("expected", marked(pattern.text or "(an empty line)", in_pattern), is_expectation=True),
            self._row(number, [(start + skipped, end + skipped) for start, end in in_line]),
        ]

    def _row(self, number: int, marks: Sequence[Range] = ()) -> Row:
        line = self._whole(number)
        indent = line.startswith(" ") and line != " " and not self._pattern.options.strict_whitespace
        shifted = [(max(0, start - indent), max(0, end - indent)) for start, end in marks]
        return Row(f"input {number}", marked(line[indent:], shifted))

    def _whole(self, number: int) -> str:
        return self._pattern.normal(self._input.line(number))

    def _skipped(self, number: int) -> int:
        """How much of a line, in normal form, lies before the start of the search."""
        first, column, _ = self._search_start
        return len(self._pattern.normal(self._input.line(number)[:column])) if number == first else 0

    def _searched(self, number: int) -> str:
        return self._whole(number)[self._skipped(number) :][:_COMPARED_LENGTH]


def directive_text(directive: pyfilecheck.Directive) -> str:
    count = f"-{directive.count}" if directive.kind == "count" or directive.count > 1 else ""
    modifier = "{LITERAL}" if directive.literal else ""
    return f"{directive.name.removesuffix(modifier)}{count}{modifier}: {decode(directive.pattern)}"


def binding(capture: pyfilecheck.Capture) -> str:
    return f'{brief(capture.name, 80)} = "{brief(decode(capture.value), 120)}"'


def _describe(capture: pyfilecheck.Capture) -> str:
    if capture.directive is None or capture.span is None:
        return f"{binding(capture)}, defined by -D"
    return f"{binding(capture)}, bound on line {capture.directive.line} from input line {capture.span.line}"


def _lines(first: int, last: int) -> str:
    return f"input line {first}" if first == last else f"input lines {first} to {last}"
