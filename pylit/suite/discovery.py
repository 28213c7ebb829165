"""From paths to tests: find each path's suite, load its configs, and walk its folders."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from pylit.suite import plain
from pylit.suite.config import TestingConfig, faults_reported
from pylit.suite.formats import PathInSuite, is_folder
from pylit.suite.test import Test, TestSuite

if TYPE_CHECKING:
    from pylit.suite.lit_config import LitConfig

YAML_NAME = "pylit.yaml"
_NEVER_SEARCHED = frozenset({"Output", ".git", ".svn", plain.CACHE_NAME})


class Discovery:
    def __init__(self, lit_config: LitConfig) -> None:
        self._lit_config = lit_config
        self._suite_names = [*lit_config.site_config_names, *lit_config.config_names, YAML_NAME]
        self._suites: dict[str, TestSuite] = {}  # by the real path of the folder
        self._enclosing: dict[str, tuple[TestSuite, PathInSuite] | None] = {}
        self._local_configs: dict[tuple[TestSuite, PathInSuite], TestingConfig] = {}

    def find_tests(self, inputs: Iterable[str]) -> list[Test]:
        tests: list[Test] = []
        # All are made absolute first, since a config may change the working directory.
        with faults_reported(self._lit_config, "cannot find the working directory"):
            paths = [(name, os.path.abspath(name)) for name in inputs]
        for name, path in paths:
            with faults_reported(self._lit_config, f"cannot find the tests in {name!r}"):
                tests += self._tests_at(name, path)
        return tests

    def _tests_at(self, name: str, path: str) -> list[Test]:
        report, tests = self._lit_config.report, []
        try:
            if found := self._locate(path):
                suite, inside = found
                self._lit_config.trace(f"resolved input {name!r} to {suite.name!r}::{inside!r}")
                tests = list(self._tests_in(suite, inside, ()))
        except OSError as error:
            report("error", f"cannot search {error.filename or name!r}: {error.strerror}")
            return []
        if not tests:
            report("warning", f"input {name!r} contained no tests")
            if not os.path.exists(path):
                report("error", f"{name!r}: no such file or directory")
        return tests

    def _locate(self, path: str) -> tuple[TestSuite, PathInSuite] | None:
        """The suite that holds `path`, and the way from its root to there."""
        # A link from outside into a suite must not run that suite's tests without their config.
        for spelling in (os.path.normpath, os.path.realpath):
            folder, name = _folder_and_file(spelling(path))
            if found := self._enclosing_suite(folder):
                return found[0], found[1] + name
        folder, name = _folder_and_file(path)
        return (self._suite(folder, None), name) if os.path.exists(path) else None

    def _enclosing_suite(self, folder: str) -> tuple[TestSuite, PathInSuite] | None:
        if folder not in self._enclosing:
            parent, name = os.path.split(folder)
            if config_path := _first_file(folder, self._suite_names):
                self._enclosing[folder] = self._suite(folder, config_path), ()
            else:
                above = self._enclosing_suite(parent) if name else None
                self._enclosing[folder] = above and (above[0], (*above[1], name))
        return self._enclosing[folder]

    def _suite(self, folder: str, config_path: str | None) -> TestSuite:
        folder = os.path.realpath(folder)
        if folder not in self._suites:
            config = self._suite_config(folder, config_path)
            self._finish(config, config_path or folder)
            roots = (
                os.path.realpath(root or folder) for root in (config.test_source_root, config.test_exec_root)
            )
            self._suites[folder] = TestSuite(config.name, next(roots), next(roots), config)
            self._suites[folder].has_lit_config = os.path.basename(config_path or YAML_NAME) != YAML_NAME
        return self._suites[folder]

    def _finish(self, config: TestingConfig, path: str) -> None:
        with faults_reported(self._lit_config, f"bad setting in {path!r}"):
            config.finish(self._lit_config)

    def _suite_config(self, folder: str, path: str | None) -> TestingConfig:
        lit_config = self._lit_config
        if path is None:
            return plain.default_config(folder, lit_config)
        # A build tree's launcher maps a source folder's config to the site config that belongs with it.
        path = (lit_config.params.get("config_map") or {}).get(os.path.normcase(os.path.realpath(path)), path)
        lit_config.trace(f"loading suite config {path!r}")
        if os.path.basename(path) != YAML_NAME:
            config = TestingConfig.fromdefaults(lit_config)
            config.load_from_path(path, lit_config)
            return config
        from pylit.suite import yaml_config

        config = plain.default_config(folder, lit_config)
        with open(path, "rb") as file:
            try:
                yaml_config.load(config, file.read(), folder, lit_config.plugin_keys)
            except yaml_config.ConfigError as error:
                lit_config.stop(str(error), f"{path}:{error.line}: ")
        return config

    def local_config(self, suite: TestSuite, folder: PathInSuite) -> TestingConfig:
        if (suite, folder) not in self._local_configs:
            config = self.local_config(suite, folder[:-1]) if folder else suite.config
            if path := _first_file(suite.getSourcePath(folder), self._lit_config.local_config_names):
                self._lit_config.trace(f"loading local config {path!r}")
                parent, config = config, config.copy_for_changes(self._lit_config)
                config.parent = parent
                config.load_from_path(path, self._lit_config)
                self._finish(config, path)
            self._local_configs[suite, folder] = config
        return self._local_configs[suite, folder]

    def _tests_in(self, suite: TestSuite, path: PathInSuite, above: tuple[str, ...]) -> Iterator[Test]:
        """`above` holds the real paths of the folders that the walk is inside."""
        lit_config, source = self._lit_config, suite.getSourcePath(path)
        if not os.path.exists(source):
            return
        if not os.path.isdir(source):
            config = self.local_config(suite, path[:-1])
            if config.standalone_tests or not hasattr(config.test_format, "getTestsForPath"):
                yield Test(suite, path, config)
            else:
                yield from config.test_format.getTestsForPath(suite, path, lit_config, config)
            return
        config = self.local_config(suite, path)
        if config.standalone_tests:
            if config.suffixes or config.excludes:
                lit_config.report(
                    "warning", "standalone_tests set in LIT config but suffixes or excludes are also set"
                )
            return
        if config.test_format is not None:
            yield from config.test_format.getTestsInDirectory(suite, path, lit_config, config)
        subfolders = _subfolders(source)
        above = (*above, os.path.realpath(source)) if subfolders else above
        for entry in subfolders:
            skipped = entry.name in config.excludes or (entry.name[0] == "." and _is_plain(suite))
            if not skipped and not (entry.is_symlink() and _is_loop(entry.path, above)):
                yield from self._tests_in_subfolder(suite, (*path, entry.name), above)

    def _tests_in_subfolder(
        self, suite: TestSuite, path: PathInSuite, above: tuple[str, ...]
    ) -> Iterator[Test]:
        for folder in dict.fromkeys((suite.getExecPath(path), suite.getSourcePath(path))):
            # One listing is much quicker than looking for five files that are not there.
            present = os.listdir(folder) if os.access(folder, os.R_OK) and os.path.isdir(folder) else ()
            if config_path := _first_file(folder, [name for name in self._suite_names if name in present]):
                nested = self._suite(folder, config_path)
                if nested is not suite:  # It is, where the build folder lies inside the source folder.
                    tests = list(self._tests_in(nested, (), above))
                    if not tests:
                        self._lit_config.report("warning", f"test suite {nested.name!r} contained no tests")
                    yield from tests
                return
        yield from self._tests_in(suite, path, above)


def _folder_and_file(path: str) -> tuple[str, PathInSuite]:
    return (path, ()) if os.path.isdir(path) else (os.path.dirname(path), (os.path.basename(path),))


def _is_plain(suite: TestSuite) -> bool:
    return os.path.basename(suite.exec_root) == plain.CACHE_NAME


def _first_file(folder: str, names: Sequence[str]) -> str | None:
    paths = (os.path.join(folder, name) for name in names)
    return next((path for path in paths if os.access(path, os.F_OK)), None)


def _subfolders(folder: str) -> list[os.DirEntry[str]]:
    with os.scandir(folder) as entries:
        found = [entry for entry in entries if is_folder(entry) and entry.name not in _NEVER_SEARCHED]
    return sorted(found, key=lambda entry: entry.name)


def _is_loop(link: str, above: Sequence[str]) -> bool:
    """Whether the walk reaches the link's target anyway, and the target leads back to where the walk is."""
    target = os.path.realpath(link)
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
