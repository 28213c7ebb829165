"""What a run prints: a header, a line for each result, and the summary. Scripts match on this text."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from pylit import results
from pylit.report import console, progress, toolchains
from pylit.reporter import Reporter
from pylit.results import Result, ResultCode

if TYPE_CHECKING:
    from pylit.report.failure.view import FailureView
    from pylit.suite.lit_config import LitConfig
    from pylit.suite.test import Test

_STARS = "*" * 20
_FEW_STARS = "*" * 10


class Terminal(Reporter):
    def __init__(self, lit_config: LitConfig, plugins: Sequence[object]) -> None:
        self._plugins = plugins
        self._lit_config = lit_config
        self._options = lit_config.options
        self._progress = progress.Progress()
        self._total = self._finished = 0
        self._has_failures = False
        self._explains: bool | None = self._options.explain
        if self._explains is None:
            self._explains = console.is_terminal() and not lit_config.quiet
        self.wants_inputs = self._explains

    @cached_property
    def _failure_view(self) -> FailureView:
        from pylit.report.failure.view import FailureView

        return FailureView(self._lit_config)

    def start(self, selected: Sequence[Test], discovered: Sequence[Test], workers: int) -> None:
        options, self._total = self._options, len(selected)
        if options.print_result_after != "off":
            of_all = f" of {len(discovered)}" if len(discovered) != len(selected) else ""
            console.write(f"-- Testing: {len(selected)}{of_all} tests, {workers} workers --\n")
        for notice in toolchains.notices(selected, self._lit_config, self._plugins):  # even when quiet
            console.write(f"-- {notice} --\n")
        if options.progress_bar is not False and console.is_terminal():
            self._progress = progress.Bar(options.min_output_interval)
        elif options.progress_bar and options.print_result_after != "off":
            self._progress = progress.NumberRow()
        self._progress.update(0, "", has_failures=False)

    def test_finished(self, test: Test) -> None:
        assert test.result is not None
        self._finished += 1
        self._has_failures |= bool(test.isFailure())
        if _is_shown(self._options.print_result_after, test.result):
            self._progress.clear()
            self._quote(self._describe(test, test.result))
            if (failed := test.result.failed_attempt) and self._options.test_output != "off":
                self._quote(f"Attempt {failed.attempts} failed:\n{failed.output}\n{_STARS}\n")
            if self._explains and (test.isFailure() or failed):
                self._quote(self._failure_view.render(test))
        self._progress.update(self._finished / self._total, test.getFullName(), self._has_failures)

    def _quote(self, text: str) -> None:
        """Write what holds a test's own text."""
        if self._options.annotations:
            from pylit.report.annotations import disarmed

            text = disarmed(text)
        console.write(text)

    def _shows_output(self, result: Result) -> bool:
        """A failure that may not come again is shown in one way or the other."""
        is_repeated_failure = result.repeats is not None and result.repeats[0] > 0
        return (is_repeated_failure and not self._explains) or _is_shown(self._options.test_output, result)

    def _describe(self, test: Test, result: Result) -> str:
        name = test.getFullName()
        counts = [f"{self._finished} of {self._total}"]
        if result.attempts > 1:
            counts.append(f"{result.attempts} of {result.max_allowed_attempts} attempts")
        if result.repeats and result.repeats[0]:
            counts.append("failed {} of {}".format(*result.repeats))
        text = f"{result.code.name}: {name} ({', '.join(counts)})\n"
        details = []
        if self._shows_output(result):
            banner = f"{_STARS} TEST '{name}' FAILED {_STARS}\n" if result.code.isFailure else ""
            details.append(f"{banner}{result.output}\n")
        if result.metrics or result.microResults or result.test_updater_outputs:
            details += filter(None, (_metrics(name, result), _micro_results(result), _updates(result)))
        return text + f"{_FEW_STARS}\n".join(details) + f"{_STARS}\n" if details else text

    def finish(self, selected: Sequence[Test], discovered: Sequence[Test], elapsed: float) -> None:
        options = self._options
        self._progress.clear()
        if options.time_tests:
            from pylit.report import timing

            self._quote(timing.render(discovered, options.slowest_limit))
        groups: dict[ResultCode, list[Test]] = {code: [] for code in ResultCode.all_codes()}
        for test in discovered:
            assert test.result is not None
            groups[test.result.code].append(test)
        for code, tests in groups.items():
            if tests and (code.isFailure or code in options.shown_codes):
                ordered = sorted(tests, key=lambda test: test.getFullName())
                names = "".join(f"  {test.getSummaryName(options.relative_paths)}\n" for test in ordered)
                self._quote(f"{_STARS}\n{code.label} Tests ({len(tests)}):\n{names}\n")
        if not options.terse_summary:
            console.write(f"\nTesting Time: {elapsed:.2f}s\n")
        shown = [
            code for code, tests in groups.items() if tests and (code.isFailure or not options.terse_summary)
        ]
        console.write(_totals([(code.label, len(groups[code])) for code in shown], len(discovered)))


def _is_shown(level: str, result: Result) -> bool:
    if level == "failed-or-flaky":
        return result.code.isFailure or result.code in (results.FLAKYPASS, results.FIXED)
    return level == "all" or (level == "failed" and result.code.isFailure)


def _updates(result: Result) -> str:
    form = "[Attempt {0}]\n{1}\n" if (result.max_allowed_attempts or 1) > 1 else "{1}\n"
    return "".join(form.format(*each) for each in enumerate(result.test_updater_outputs, 1) if each[1])


def _metrics(name: str, result: Result) -> str:
    rows = "".join(f"{key}: {result.metrics[key].format()} \n" for key in sorted(result.metrics))
    return rows and f"{_FEW_STARS} TEST '{name}' RESULTS {_FEW_STARS}\n{rows}"


def _micro_results(result: Result) -> str:
    text = ""
    for micro_name, micro in sorted(result.microResults.items()):
        text += f"*** MICRO-TEST: {micro_name}\n"
        text += "".join(f"    {key}:  {micro.metrics[key].format()} \n" for key in sorted(micro.metrics))
    return text


def _totals(counts: Sequence[tuple[str, int]], total: int) -> str:
    """Two statuses may have one label."""
    label_width = max((len(label) for label, _ in counts), default=0)
    count_width = max((len(str(n)) for _, n in counts), default=0)
    rows = (f"  {label:{label_width}}: {n:{count_width}} ({n / total:.2%})\n" for label, n in counts)
    return f"\nTotal Discovered Tests: {total}\n" + "".join(rows)
