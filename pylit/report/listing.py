"""--show-suites, --show-tests and --show-used-features."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from pylit.script import directives, features
from pylit.suite.test import Test, TestSuite


def _sorted(tests: Sequence[Test]) -> list[Test]:
    return sorted(tests, key=lambda test: (test.suite.name, id(test.suite), tuple(test.path_in_suite)))


def suites(tests: Sequence[Test]) -> str:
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


def names(tests: Sequence[Test]) -> str:
    return "-- Available Tests --\n" + "".join(f"  {test.getFullName()}\n" for test in _sorted(tests))


def used_features(tests: Sequence[Test]) -> str:
    used: set[str] = set()
    for test in tests:
        with suppress(directives.ScriptError):  # A malformed test is reported when it is run.
            script = directives.parse_script(
                directives.read_source(test.getSourcePath()), needs_run_line=False
            )
            expressions = (item for items in script.conditions.values() for item in items if item != "*")
            used.update(name for item in expressions for name in features.names_in(item))
    return " ".join(sorted(used)) + "\n"
