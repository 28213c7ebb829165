"""Apply every rule to one test's trace, and place the findings in the files that the user wrote."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from pyfilecheck import Explanation
from pylit import Call, TestScript, Trace
from pylit_authoring.audit import echoes, functions, nots, reasons, streams
from pylit_authoring.audit.checking import ELSEWHERE, Checking
from pylit_authoring.audit.flow import Flow, outcome_of
from pylit_authoring.calls import is_filecheck, is_made_by_test, part_named
from pylit_authoring.findings import Entry, Finding, ReportedFile
from pylit_authoring.text import shown_path


class Auditor:
    def __init__(self, script: TestScript, trace: Trace) -> None:
        self._script = script
        self._trace = trace
        self._path = script.test.getSourcePath()
        self._flow = Flow(trace.calls)
        self.entries: list[Entry] = []
        self.is_whole = not (
            trace.real_bash or any(call.executable and is_filecheck(call) for call in trace.calls)
        )

    def audit_pass(self) -> None:
        self._add_at_run_lines(reasons.wrong_negations(self._flow))
        for call in self._flow.calls:
            outcome = outcome_of(call)
            if outcome and outcome.explanation and outcome.explanation.passed and not call.is_negated:
                self._audit_checks(call, outcome.explanation)

    def audit_expected_failure(self) -> None:
        self._add_at_run_lines(reasons.wrong_xfail(self._trace, self._flow))

    def blame(self, leftovers: Sequence[str]) -> None:
        """The test has failed without these files, and passed with them."""
        words = [word for call in self._trace.last_pipeline for word in (*call.words, call.stdin_file or "")]
        named = [path for path in leftovers if any(path in word for word in words)]
        path = max(named, key=len, default=leftovers[0])
        message = f"the test passes only with what an earlier run left, such as {shown_path(path)}"
        fix = "have a RUN line make the file before this one reads it"
        self._add_at_run_lines([Finding(self._trace.failed_line or 1, 1, "stale-file", message, fix)])

    def _audit_checks(self, call: Call, explanation: Explanation) -> None:
        path = call.path(explanation.options.check_file)
        file, lines_before = self._origin(path, explanation.checks)
        for finding in self._findings(call, Checking(explanation, lines_before)):
            if file and finding.line != ELSEWHERE:
                self.entries += file.entries([finding], self._script.test)
            else:
                self._add_at_run_lines([finding._replace(line=call.line)])

    def _findings(self, call: Call, checking: Checking) -> Iterator[Finding]:
        yield from echoes.self_matches(checking)
        yield from echoes.file_name_matches(checking, self._path)
        yield from echoes.function_name_matches(checking)
        yield from functions.wrong_labels(checking)
        yield from functions.foreign_variables(checking)
        yield from nots.idle_nots(checking)
        yield from streams.deaf_nots(checking, self._flow.writers_for(call))

    def _origin(self, path: str, checks: bytes) -> tuple[ReportedFile | None, int]:
        """The file in which the checks were written, if that is known, and the lines before them."""
        if not is_made_by_test(path, self._script) and os.path.isfile(path):
            return ReportedFile(path, checks), 0
        source = self._file.source
        if (part := part_named(path, source)) and checks.endswith(text := source[part.start : part.end]):
            return self._file, part.line - checks.count(b"\n", 0, len(checks) - len(text))  # --leading-lines
        return self._file if checks == source else None, 0

    def _add_at_run_lines(self, findings: Iterable[Finding]) -> None:
        for finding in findings:
            self.entries += self._file.entries([self._file.at_run_line(finding)], self._script.test)

    @cached_property
    def _file(self) -> ReportedFile:
        return ReportedFile(self._path, self._script.source)
