"""From paths to tests: walk the folders of each path's suite."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from pylit.garbage import no_collections
from pylit.suite.config import TestingConfig, faults_reported
from pylit.suite.formats import PathInSuite, is_folder
from pylit.suite.loading import Loader
from pylit.suite.plain import CACHE_NAME
from pylit.suite.test import Test, TestSuite

if TYPE_CHECKING:
    from pylit.suite.lit_config import LitConfig

MAX_DEPTH = 800
"""Folders inside a suite. Python cannot create an output folder that lies much deeper."""

_NEVER_SEARCHED = frozenset({"Output", ".git", ".svn", CACHE_NAME})


class _Folder(NamedTuple):
    """One that the walk has yet to search."""

    suite: TestSuite
    path: PathInSuite
    above: tuple[str, ...]
    """The folders that the walk came through, outermost first."""


class Discovery:
    def __init__(self, lit_config: LitConfig) -> None:
        self._lit_config = lit_config
        self._loader = Loader(lit_config)

    def find_tests(self, inputs: Iterable[str]) -> list[Test]:
        tests: list[Test] = []
        # All are made absolute first, since a config may change the working directory.
        with faults_reported(self._lit_config, "cannot find the working directory"):
            paths = [(name, os.path.abspath(name)) for name in inputs]
        for name, path in paths:
            with faults_reported(self._lit_config, f"cannot find the tests in {name!r}"), no_collections():
                tests += self._tests_at(name, path)
        return tests

    def _tests_at(self, name: str, path: str) -> list[Test]:
        report, tests = self._lit_config.report, []
        exists = os.path.lexists(path)
        try:
            if found := self._loader.locate(path):
                suite, inside = found
                self._lit_config.trace(f"resolved input {name!r} to {suite.name!r}::{inside!r}")
                # A path in a build tree stands for one in the source tree.
                if os.path.lexists(suite.getSourcePath(inside)):
                    exists, tests = True, self._tests_in(suite, inside)
        except OSError as error:
            report("error", f"cannot search {error.filename or name!r}: {error.strerror}")
            return []
        if not tests:
            report("warning", f"input {name!r} contained no tests")
            if not exists:
                report("error", f"{name!r}: no such file or directory")
        return tests

    def _tests_in(self, suite: TestSuite, path: PathInSuite) -> list[Test]:
        if os.path.isdir(suite.getSourcePath(path)):
            return self._walk(_Folder(suite, path, ()))
        config = self._loader.local_config(suite, path[:-1])
        if config.standalone_tests or not hasattr(config.test_format, "getTestsForPath"):
            return [Test(suite, path, config)]
        return list(config.test_format.getTestsForPath(suite, path, self._lit_config, config))

    def _walk(self, start: _Folder) -> list[Test]:
        tests: list[Test] = []
        pending = [start]
        while pending:
            folder = pending.pop()
            nested = None if folder is start else self._loader.suite_in(folder.suite, folder.path)
            if nested is None:
                config = self._loader.local_config(folder.suite, folder.path)
                if self._is_searched(folder, config):
                    tests += self._own_tests(folder, config)
                    pending += reversed(list(_folders_below(folder, config)))
            elif nested is not folder.suite:  # It is, where the build folder lies inside the source folder.
                found = self._walk(_Folder(nested, (), folder.above))
                if not found:
                    self._lit_config.report("warning", f"test suite {nested.name!r} contained no tests")
                tests += found
        return tests

    def _is_searched(self, folder: _Folder, config: TestingConfig) -> bool:
        if len(folder.above) > MAX_DEPTH:
            self._lit_config.stop(f"folders are nested more than {MAX_DEPTH} deep in {folder.above[0]!r}")
        if config.standalone_tests and (config.suffixes or config.excludes):
            self._lit_config.report(
                "warning", "standalone_tests set in LIT config but suffixes or excludes are also set"
            )
        # A nested suite's sources may be missing from this checkout or build.
        return not config.standalone_tests and bool(folder.path or os.path.isdir(folder.suite.source_root))

    def _own_tests(self, folder: _Folder, config: TestingConfig) -> Iterable[Test]:
        if config.test_format is None:
            return ()
        found: Iterable[Test] = config.test_format.getTestsInDirectory(
            folder.suite, folder.path, self._lit_config, config
        )
        return found


def _folders_below(folder: _Folder, config: TestingConfig) -> Iterator[_Folder]:
    source = folder.suite.getSourcePath(folder.path)
    above = (*folder.above, source)
    hides_dotted = os.path.basename(folder.suite.exec_root) == CACHE_NAME
    for entry in _subfolders(source):
        is_skipped = entry.name in config.excludes or (hides_dotted and entry.name.startswith("."))
        if not is_skipped and not (entry.is_symlink() and _is_loop(entry.path, above)):
            yield _Folder(folder.suite, (*folder.path, entry.name), above)


def _subfolders(folder: str) -> list[os.DirEntry[str]]:
    with os.scandir(folder) as entries:
        found = [entry for entry in entries if is_folder(entry) and entry.name not in _NEVER_SEARCHED]
    return sorted(found, key=lambda entry: entry.name)


def _is_loop(link: str, above: Sequence[str]) -> bool:
    """Whether the walk reaches the link's target anyway, and the target leads back to where the walk is."""
    target, above = os.path.realpath(link), [os.path.realpath(folder) for folder in above]
    if any(os.path.commonpath((target, folder)) == target for folder in above):
        return True
    if os.path.commonpath((target, above[0])) != above[0]:
        return False
    seen, pending = {target}, [target]
    while pending:
        found = {os.path.realpath(entry.path) for entry in _subfolders(pending.pop())} - seen
        if not found.isdisjoint(above):
            return True
        seen |= found
        pending += found
    return False
