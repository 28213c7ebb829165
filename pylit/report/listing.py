"""--show-suites, --show-tests, --show-used-features and --show-shells."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from pylit.execution.test_script import TestScript
from pylit.report import console
from pylit.script import directives
from pylit.suite.lit_config import LitConfig
from pylit.suite.test import Test, TestSuite


def show(tests: Sequence[Test], lit_config: LitConfig) -> None:
    options = lit_config.options
    if options.show_suites:
        console.write(_suites(tests))
    if options.show_tests:
        console.write(_names(tests))
    if options.show_used_features:
        console.write(_used_features(tests))
    if options.show_shells:
        console.write(_shells(tests, lit_config))


def _sorted(tests: Sequence[Test]) -> list[Test]:
    return sorted(tests, key=lambda test: (test.suite.name, id(test.suite), tuple(test.path_in_suite)))


def _suites(tests: Sequence[Test]) -> str:
    counts: dict[TestSuite, int] = {}
    for test in _sorted(tests):
        counts[test.suite] = counts.get(test.suite, 0) + 1
    text = "-- Test Suites --\n"
    for suite, count in counts.items():
        substitutions = sorted((str(pattern), str(value)) for pattern, value in suite.config.substitutions)
        heading = "    Available Substitutions: "
        text += f"  {suite.name} - {count} tests\n"
        text += f"    Source Root: {suite.source_root}\n    Exec Root  : {suite.exec_root}\n"
        text += f"    Available Features: {' '.join(sorted(suite.config.available_features))}\n"
        text += heading + f"\n{' ' * len(heading)}".join(f"{a} => {b}" for a, b in substitutions) + "\n"
    return text


def _names(tests: Sequence[Test]) -> str:
    return "-- Available Tests --\n" + "".join(f"  {test.getFullName()}\n" for test in _sorted(tests))


def _used_features(tests: Sequence[Test]) -> str:
    used: set[str] = set()
    for test in tests:
        with suppress(directives.ScriptError):  # A malformed test is reported when it is run.
            used |= test.getUsedFeatures()
    return " ".join(sorted(used)) + "\n"


def _shells(tests: Sequence[Test], lit_config: LitConfig) -> str:
    """A test counts even where the suite's features would keep it from running."""
    rows, asking = [], 0
    for test in _sorted(tests):
        script = TestScript(test, lit_config)
        if script.exists and test.config.test_format.execute_external:
            asking += 1
            with suppress(directives.ScriptError):
                if need := script.need_of_bash():
                    rows.append(f"  {test.getFullName()}: {need.description}\n")
    total = f"Real bash is needed by {len(rows)} of the {asking} tests that ask for it.\n"
    return "-- Tests That Need Real Bash --\n" + "".join(rows) + total
