"""Suites with no lit config: their defaults, their format, and the folder that they run in."""

from __future__ import annotations

import copy
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from pylit import system
from pylit.results import UNRESOLVED, Result
from pylit.script.substitutions import PathText
from pylit.suite.config import TestingConfig
from pylit.suite.formats import PathInSuite, ShTest, TestFormat
from pylit.suite.sniffing import Kind, kind_of
from pylit.suite.test import Test, TestSuite

if TYPE_CHECKING:
    from pylit.suite.lit_config import LitConfig

CACHE_NAME = ".pylit_cache"


class AnyFileWithRunLine(ShTest):
    """Where no suffixes are set, a file's name and text say whether it is a test."""

    def getTestsForPath(
        self,
        testSuite: TestSuite,
        path_in_suite: PathInSuite,
        litConfig: LitConfig,
        localConfig: TestingConfig,
    ) -> Iterator[Test]:
        if localConfig.suffixes:
            yield from super().getTestsForPath(testSuite, path_in_suite, litConfig, localConfig)
            return
        name, path = path_in_suite[-1], testSuite.getSourcePath(path_in_suite)
        if name not in localConfig.excludes and (kind := kind_of(name, path, is_named=True)) != "other":
            yield Test(testSuite, path_in_suite, _config_for(kind, localConfig))

    def getTestsInDirectory(
        self,
        testSuite: TestSuite,
        path_in_suite: PathInSuite,
        litConfig: LitConfig,
        localConfig: TestingConfig,
    ) -> Iterator[Test]:
        if localConfig.suffixes:
            yield from super().getTestsInDirectory(testSuite, path_in_suite, litConfig, localConfig)
            return
        with os.scandir(testSuite.getSourcePath(path_in_suite)) as entries:
            files = sorted((entry.name, entry.path) for entry in entries if _is_file_or_broken_link(entry))
        for name, path in files:
            if name not in localConfig.excludes and (kind := kind_of(name, path)) != "other":
                yield Test(testSuite, (*path_in_suite, name), _config_for(kind, localConfig))


class _Doubtful(TestFormat):
    """To run such a file could do harm, and to pass over it could lose a test."""

    def execute(self, test: Test, litConfig: LitConfig) -> Result:
        return Result(
            UNRESOLVED,
            "Not run, since its first RUN line comes after a sentence and may be an example. "
            "Set `suffixes` or `excludes` in a pylit.yaml to say whether this file is a test.\n",
        )


def _config_for(kind: Kind, config: TestingConfig) -> TestingConfig:
    if kind == "doubtful":
        config = copy.copy(config)
        config.test_format = _Doubtful()
    return config


def _is_file_or_broken_link(entry: os.DirEntry[str]) -> bool:
    if entry.is_symlink():
        return os.path.isfile(entry.path) or not os.path.exists(entry.path)
    return entry.is_file()


def default_config(folder: str, lit_config: LitConfig) -> TestingConfig:
    config = TestingConfig.fromdefaults(lit_config)
    config.name = os.path.basename(folder) or folder
    config.test_format = AnyFileWithRunLine()
    config.test_exec_root = os.path.join(folder, CACHE_NAME)
    config.excludes = {"Inputs", "__pycache__"}
    config.available_features.add(f"system-{system.NAME}")
    config.substitutions.append((r"%python\b", PathText(sys.executable)))
    return config


def inherit(config: TestingConfig, outer: TestingConfig) -> None:
    """lit would run the tests of a suite that lies inside its own with these, so they may rest on them."""
    config.available_features.update(outer.available_features)
    config.substitutions[:0] = outer.substitutions
    config.environment.update(outer.environment)


def create_cache(exec_root: str) -> None:
    """Make the folder if it is a cache, with a `.gitignore` that hides all of it."""
    ignore_file = os.path.join(exec_root, ".gitignore")
    if os.path.basename(exec_root) == CACHE_NAME and not os.path.exists(ignore_file):
        os.makedirs(exec_root, exist_ok=True)
        # Other runs may be here too, as under xdist. Windows lets none replace a file that another has open.
        with suppress(FileExistsError), open(ignore_file, "xb") as file:
            file.write(b"*\n")
