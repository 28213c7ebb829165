"""A test and its suite. Custom formats create and subclass these, so they keep lit's spellings."""

from __future__ import annotations

import copy
import os
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from pylit import results
from pylit.results import Result
from pylit.script import directives, features
from pylit.suite import timings

if TYPE_CHECKING:
    from pylit.suite.config import TestingConfig
    from pylit.suite.lit_config import LitConfig


class TestSuite:
    """A tree of tests under `source_root`, which run in the same tree under `exec_root`."""

    __test__ = False  # for pytest, which goes by the name

    has_lit_config = True
    """False for a suite with a `pylit.yaml` or with no config, which lit cannot run."""
    has_config = True

    def __init__(
        self,
        name: str,
        source_root: str,
        exec_root: str,
        config: TestingConfig,
        lit_config: LitConfig | None = None,
    ) -> None:
        self.name = name
        self.source_root = source_root
        self.exec_root = exec_root
        self.config = config
        self.test_times = timings.read(exec_root, source_root)

    def getSourcePath(self, components: Sequence[str]) -> str:
        return os.path.join(self.source_root, *components)

    def getExecPath(self, components: Sequence[str]) -> str:
        return os.path.join(self.exec_root, *components)


class Test:
    """One test, with the conditions that its directives and the command line put on it."""

    __test__ = False

    _original: Test | None = None
    is_chosen = True
    """False for one of another test's `pylit_cases` that a filter has left out."""

    def __init__(
        self,
        suite: TestSuite,
        path_in_suite: Sequence[str],
        config: TestingConfig,
        file_path: str | None = None,
        gtest_json_file: str | None = None,
    ) -> None:
        self.suite = suite
        self.path_in_suite = path_in_suite
        self.config = config
        self.file_path = file_path
        self.gtest_json_file = gtest_json_file
        self.xfails: list[str] = []
        self.requires: list[str] = []
        self.unsupported: list[str] = []
        self.xfail_not = False
        self.unsupported_not = False
        self.exclude_xfail = False
        self.allowed_retries: int = getattr(config, "test_retry_attempts", None) or 0
        self.result: Result | None = None
        seconds = suite.test_times.get("/".join(path_in_suite), 0.0)
        self.previous_failure = seconds < 0
        self.previous_elapsed = abs(seconds)

    def pylit_cases(self) -> Sequence[Test]:
        """The tests that this one runs together and that reports show in its place, as in GoogleTest.

        Custom formats have their own use for a plain `cases`.
        """
        return ()

    def for_one_run(self) -> Test:
        """A copy as it was found. Formats write on the test that they run, and it may be run again."""
        original = self._original or self
        test = copy.copy(original)
        test._original, test.result = original, None
        test.xfails, test.requires, test.unsupported = test.xfails[:], test.requires[:], test.unsupported[:]
        return test

    def setResult(self, result: Result) -> None:
        """Keep the result, turned to XFAIL or XPASS if the test is expected to fail."""
        self.result = result
        try:
            if self.isExpectedToFail():
                swapped = {results.PASS: results.XPASS, results.FAIL: results.XFAIL}
                result.code = swapped.get(result.code, result.code)
        except ValueError as error:
            result.code, result.output = results.UNRESOLVED, f"Error in XFAIL list:\n{error}"

    def isFailure(self) -> bool:
        return self.result is not None and self.result.code.isFailure

    def getFullName(self) -> str:
        return f"{self.suite.config.name} :: {'/'.join(self.path_in_suite)}"

    def getSummaryName(self, printPathRelativeCWD: bool) -> str:
        if not printPathRelativeCWD:
            return self.getFullName()
        try:
            return os.path.relpath(self.getFilePath())
        except ValueError:  # It is on another drive.
            return self.getFilePath()

    def getFilePath(self) -> str:
        return self.file_path or self.getSourcePath()

    def getSourcePath(self) -> str:
        return self.suite.getSourcePath(self.path_in_suite)

    def getExecPath(self) -> str:
        return self.suite.getExecPath(self.path_in_suite)

    def isExpectedToFail(self) -> bool:
        return next(self.xfails_that_hold(), None) is not None

    def xfails_that_hold(self) -> Iterator[str]:
        for each in () if self.xfail_not else self.xfails:
            if each == "*" or features.evaluate(each, self.config.available_features):
                yield each

    def isWithinFeatureLimits(self) -> bool:
        """With `limit_to_features`, only tests that need one of those features run."""
        limits = self.config.limit_to_features
        if not limits:
            return True
        others = set(self.config.available_features) - set(limits)
        return not self.getMissingRequiredFeatures() and bool(self.getMissingRequiredFeaturesFromList(others))

    def getMissingRequiredFeaturesFromList(self, available: Collection[str]) -> list[str]:
        return [item for item in self.requires if not features.evaluate(item, available)]

    def getMissingRequiredFeatures(self) -> list[str]:
        return self.getMissingRequiredFeaturesFromList(self.config.available_features)

    def getUnsupportedFeatures(self) -> list[str]:
        if self.unsupported_not:
            return []
        return [item for item in self.unsupported if features.evaluate(item, self.config.available_features)]

    def getUsedFeatures(self) -> set[str]:
        """The names in the conditions of the test's file. Raises ValueError if that is malformed."""
        script = directives.parse_script(directives.read_source(self.getSourcePath()), needs_run_line=False)
        expressions = (item for items in script.conditions.values() for item in items if item != "*")
        return {name for item in expressions for name in features.names_in(item)}


def configs_of(tests: Iterable[Test]) -> list[TestingConfig]:
    return list({id(test.config): test.config for test in tests}.values())
