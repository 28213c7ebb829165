"""Test formats: which files are tests, and how one is run. Configs subclass these."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from pylit.results import Result
from pylit.suite.test import Test, TestSuite, configs_of

if TYPE_CHECKING:
    from pylit.suite.config import TestingConfig
    from pylit.suite.lit_config import LitConfig

PathInSuite = tuple[str, ...]


class TestFormat:
    """A format also defines `getTestsInDirectory` and `execute`."""

    __test__ = False  # for pytest, which goes by the name

    def getTestsForPath(
        self,
        testSuite: TestSuite,
        path_in_suite: PathInSuite,
        litConfig: LitConfig,
        localConfig: TestingConfig,
    ) -> Iterator[Test]:
        yield Test(testSuite, path_in_suite, localConfig)


class FileBasedTest(TestFormat):
    """One test for each file that has one of the config's suffixes."""

    def getTestsForPath(
        self,
        testSuite: TestSuite,
        path_in_suite: PathInSuite,
        litConfig: LitConfig,
        localConfig: TestingConfig,
    ) -> Iterator[Test]:
        name = path_in_suite[-1]
        hidden = name.startswith(".") or name in localConfig.excludes
        if not hidden and name.endswith(tuple(localConfig.suffixes)):
            yield Test(testSuite, path_in_suite, localConfig)

    def getTestsInDirectory(
        self,
        testSuite: TestSuite,
        path_in_suite: PathInSuite,
        litConfig: LitConfig,
        localConfig: TestingConfig,
    ) -> Iterator[Test]:
        with os.scandir(testSuite.getSourcePath(path_in_suite)) as entries:
            names = sorted(entry.name for entry in entries if not is_folder(entry))
        for name in names:
            yield from self.getTestsForPath(testSuite, (*path_in_suite, name), litConfig, localConfig)


class ShTest(FileBasedTest):
    """Runs a file's RUN lines, in the internal shell or in bash."""

    def __init__(
        self,
        execute_external: bool = False,
        extra_substitutions: Sequence[tuple[str, str]] | None = None,
        preamble_commands: Sequence[str] | None = None,
        force_execute_external: bool = False,
    ) -> None:
        self.execute_external = execute_external
        self.is_legacy_external = execute_external and not force_execute_external  # lit 23 refuses this
        # Not copies: a config may go on adding to the lists that it gave.
        self.extra_substitutions = [] if extra_substitutions is None else extra_substitutions
        self.preamble_commands = [] if preamble_commands is None else preamble_commands

    def execute(self, test: Test, litConfig: LitConfig) -> Result:
        return litConfig._execute_script(test, litConfig, self)


def is_folder(entry: os.DirEntry[str]) -> bool:
    # `entry.is_dir` is quick, but raises on a symlink that points to itself.
    return os.path.isdir(entry.path) if entry.is_symlink() else entry.is_dir()


def split_into_cases(selected: list[Test], found: list[Test]) -> tuple[list[Test], list[Test]]:
    """After a run, a format such as GoogleTest puts the cases of each of its tests in that test's place."""
    formats = {type(config.test_format) for config in configs_of(found)}
    for split in {getattr(kind, "post_process_shard_results", None) for kind in formats}:
        if split is not None:
            selected, found = split(selected, found)
    return selected, found
