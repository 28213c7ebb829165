"""Check an input against a check file: the order of directives, and what each demands."""

from __future__ import annotations

import re
from bisect import bisect_right

from .directives import DAG, EMPTY, END, LABEL, NEXT, NOT, SAME
from .errors import PatternError
from .events import ABSENT, DISCARDED, EXCLUDED, FOUND, INVALID, NOT_FOUND, WRONG_LINE, Event
from .finder import Finder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .check_file import CheckFile
    from .directives import Check
    from .pattern import Pattern

    Range = tuple[int, int]

LINE_BREAK = rb"\r\n?|\n\r?"  # A lone CR breaks a line too; one beside an LF is part of that break.
FAILURES, MATCHES, EVERY_SEARCH = 0, 1, 2
"""How much a run records. These are also the verbosities of no flag, `-v` and `-vv`."""
_LINES_BEFORE = {NEXT: 1, EMPTY: 1, SAME: 0}


class _Failed(Exception):
    """A directive failed, so the rest of its label's block is not tried."""


class Matcher:
    """One run, and the `events` that it records."""

    def __init__(self, check_file: CheckFile, text: bytes, verbosity: int) -> None:
        self.check_file = check_file
        self.options = check_file.options
        self.text = text
        self.has_cr = b"\r" in text
        self.verbosity = verbosity
        self.variables = check_file.variables.copy()
        self.finder = Finder(text, self.variables, self.options.ignore_case)
        self.events: list[Event] = []

    def run(self) -> bool:
        passed = True
        start = 0
        for number, block in enumerate(self._blocks()):
            stop = len(self.text)
            if block[-1].kind is LABEL:
                try:
                    stop = self._expect(block[-1], start, stop)[1]
                except _Failed:
                    return False
            if number and self.options.enable_var_scope:
                self.variables.forget_locals()
            try:
                self._check_block(block, start, stop)
            except _Failed:
                passed = False
            start = stop
        return passed

    def reported_events(self) -> list[Event]:
        """Those that the options ask to see, where more were recorded."""
        wanted = self.options.verbosity
        if wanted == self.verbosity:
            return self.events
        return [
            event
            for event in self.events
            if event.is_failure
            or (wanted == MATCHES and event.outcome is FOUND and event.check.kind is not END)
        ]

    def failed_line(self) -> int | None:
        """The line of the first directive that failed, unless that is an implicit one."""
        failed = next(event.check for event in self.events if event.is_failure)
        return failed.source.line_of(failed.offset) if failed.source is self.check_file.source else None

    def _blocks(self) -> Iterator[list[Check]]:
        """The directives up to and including each label, and then the rest."""
        checks = self.check_file.checks
        first = 0
        for after, check in enumerate(checks, 1):
            if check.kind is LABEL:
                yield checks[first:after]
                first = after
        rest = checks[first:]
        if self.check_file.implicit or (rest and rest[-1].kind in (NOT, DAG)):
            rest.append(self.check_file.scanner.end_of_file())
        if rest:
            yield rest

    def _check_block(self, block: list[Check], position: int, stop: int) -> None:
        implicit = self.check_file.implicit
        excluded = implicit.copy()
        unordered: list[Check] = []
        for check in block:
            kind = check.kind
            if kind is DAG:
                unordered.append(check)
                continue
            if unordered:
                begin, end = self._expect_in_any_order(unordered, position, stop)
                self._exclude(excluded, position, begin)
                position, excluded, unordered = end, [], []
            if kind is NOT:
                excluded.append(check)
                continue
            begin, end = self._expect(check, position, stop)
            if kind in _LINES_BEFORE:
                if self.has_cr:
                    breaks = count_line_breaks(self.text, position, begin)
                else:
                    breaks = self.text.count(b"\n", position, begin)
                if breaks != _LINES_BEFORE[kind]:
                    self._fail_on_wrong_line(check, position, stop, (begin, end))
            elif check.count > 1:
                end = self._expect_again(check, end, stop)
            if excluded or implicit:
                self._exclude(excluded, position, begin)
                excluded = implicit.copy()
            position = end

    def _expect(self, check: Check, start: int, stop: int, repetition: int = 1) -> Range:
        try:
            found = self.finder.find(check, start, stop)
        except PatternError as error:
            self._record(check, INVALID, (start, stop), None, repetition).faults = error.faults
            raise _Failed from None
        if found is None:
            self._record(check, NOT_FOUND, (start, stop), None, repetition)
            raise _Failed
        if self.verbosity and (check.kind is not END or self.verbosity >= EVERY_SEARCH):
            self._record(check, FOUND, (start, stop), found, repetition)
        return found

    def _expect_again(self, check: Check, position: int, stop: int) -> int:
        for repetition in range(2, check.count + 1):
            previous, position = position, self._expect(check, position, stop, repetition)[1]
            # An empty match would only repeat itself, up to two thousand million times.
            if position == previous and repetition > 1000:
                break
        return position

    def _fail_on_wrong_line(self, check: Check, start: int, stop: int, found: Range) -> None:
        event = self.events[-1] if self.verbosity else self._record(check, FOUND, (start, stop), found)
        event.outcome, event.other = WRONG_LINE, (start, found[0])
        raise _Failed

    def _exclude(self, checks: list[Check], start: int, stop: int) -> None:
        failed = False
        for check in checks:
            try:
                found = self.finder.find(check, start, stop)
            except PatternError as error:
                self._record(check, INVALID, (start, stop), None).faults = error.faults
                failed = True
                continue
            if found or self.verbosity >= EVERY_SEARCH:
                self._record(check, EXCLUDED if found else ABSENT, (start, stop), found)
            failed = failed or found is not None
        if failed:
            raise _Failed

    def _expect_in_any_order(self, checks: list[Check], start: int, stop: int) -> Range:
        """Match a group of DAG directives; return the range that they cover."""
        if self.options.allow_deprecated_dag_overlap:
            ranges = [self._expect(check, start, stop) for check in checks]
            return min(begin for begin, _ in ranges), max(end for _, end in ranges)
        begins: list[int] = []
        ends: list[int] = []
        # Up to there, others have taken exactly the pattern's matches. An equal one need not find them again.
        taken_to: dict[Pattern | bytes, int] = {}
        for check in checks:
            key = check.pattern or check.text
            may_skip = self.verbosity < EVERY_SEARCH and _is_constant(check)
            position, index = taken_to.get(key, start), 0
            while True:
                begin, end = self._expect(check, position, stop)
                index = bisect_right(ends, begin, index)
                if index == len(ends) or end <= begins[index]:
                    break
                self._discard((begins[index], ends[index]))
                position = ends[index]
                if may_skip := may_skip and (begin, end) == (begins[index], position):
                    taken_to[key] = position
                index += 1
            begins.insert(index, begin)
            ends.insert(index, end)
        return begins[0], ends[-1]

    def _discard(self, earlier: Range) -> None:
        if self.verbosity >= EVERY_SEARCH:
            self.events[-1].outcome, self.events[-1].other = DISCARDED, earlier
        elif self.verbosity:
            self.events.pop()

    def _record(
        self, check: Check, outcome: str, searched: Range, found: Range | None, repetition: int = 1
    ) -> Event:
        event = Event(check, outcome, searched, found)
        event.repetition = repetition
        if check.pattern:
            event.values = self.finder.values(check.pattern)
            if found:
                event.captures = self.finder.captures(check.pattern)
            elif outcome is INVALID:
                event.undefined = self.finder.undefined(check.pattern)
        self.events.append(event)
        return event


def _is_constant(check: Check) -> bool:
    return check.pattern is None or not (check.pattern.uses or check.pattern.captures)


def count_line_breaks(text: bytes, start: int, stop: int) -> int:
    return len(re.findall(LINE_BREAK, text[start:stop]))
