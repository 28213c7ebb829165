"""The reporters that write a file when the run ends."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from importlib import import_module
from typing import TYPE_CHECKING

from pylit.files import OPEN_STREAMS, replace_file
from pylit.reporter import Reporter
from pylit.suite import timings
from pylit.suite.sniffing import kind_of

if TYPE_CHECKING:
    from pylit.suite.lit_config import LitConfig
    from pylit.suite.test import Test, TestSuite

_STARTS_OF_REPORTS = (b"{", b"<?xml", b"<!doctype", b"<!DOCTYPE")


class FileReport(Reporter):
    """Writes the pieces that `render(tests, elapsed)` in the named module gives."""

    def __init__(self, path: str, module: str, lit_config: LitConfig) -> None:
        self._path = path
        self._module = module
        self._lit_config = lit_config

    def render(self, tests: Sequence[Test], elapsed: float) -> Iterable[str]:
        if self._lit_config.options.report_failures_only:
            tests = [test for test in tests if test.isFailure()]
        pieces: Iterable[str] = import_module(self._module).render(tests, elapsed)
        return pieces

    def finish(self, selected: Sequence[Test], discovered: Sequence[Test], elapsed: float) -> None:
        options, path = self._lit_config.options, self._path
        tests = selected if options.num_shards else discovered
        if options.use_unique_output_file_name:
            stem, suffix = os.path.splitext(path)
            path = f"{stem}.{os.urandom(4).hex()}{suffix}"
        if _holds_a_test(path):  # as after `pylit -o test/*.ll`
            self._lit_config.report("error", f"cannot write the report {path!r}: that file is a test")
            return
        pieces = self.render(tests, elapsed)
        try:
            replace_file(path, (piece.encode("utf-8", "backslashreplace") for piece in pieces))
        except OSError as error:
            self._lit_config.report("error", f"cannot write the report {path!r}: {error.strerror}")


def _holds_a_test(path: str) -> bool:
    if not os.path.isfile(path) or not os.access(path, os.R_OK) or path.startswith(OPEN_STREAMS):
        return False
    with open(path, "rb") as file:
        is_report = file.read(9).startswith(_STARTS_OF_REPORTS)  # It may quote tests.
    return not is_report and kind_of(os.path.basename(path), path) == "test"


class TimesRecord(Reporter):
    """Keeps each test's time and whether it failed, for the next run's order."""

    def __init__(self, lit_config: LitConfig) -> None:
        self._lit_config = lit_config
        self._by_suite: dict[TestSuite, dict[str, float]] = {}

    def test_finished(self, test: Test) -> None:
        assert test.result is not None
        options = self._lit_config.options
        is_in_part = (options.filter or options.filter_out) and not all(
            x.is_chosen for x in test.pylit_cases()
        )
        if is_in_part and test.previous_failure and not test.isFailure():
            return  # The case that failed may be among those that were left out.
        times = self._by_suite.setdefault(test.suite, {})
        seconds = max(test.result.elapsed or 0.0, 1e-6)  # Zero could not carry the sign.
        times["/".join(test.path_in_suite)] = -seconds if test.isFailure() else seconds

    def finish(self, selected: Sequence[Test], discovered: Sequence[Test], elapsed: float) -> None:
        for suite, times in self._by_suite.items():
            folder = suite.exec_root
            try:
                # Read now, since another run, such as that of another shard, may have ended meanwhile.
                timings.write(folder, timings.read(folder, suite.source_root) | times)
            except OSError as error:
                self._lit_config.report(
                    "warning", f"Could not save test time in {folder!r}: {error.strerror}"
                )
