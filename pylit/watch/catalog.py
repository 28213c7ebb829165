"""The tests that one reading of the configs found, kept up to date as test files come and go."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterator

from pylit.session import Session
from pylit.suite.formats import FileBasedTest
from pylit.suite.plain import CACHE_NAME
from pylit.suite.test import Test, configs_of
from pylit.watch.dependents import Key
from pylit.watch.reloading import project_modules

_OUTPUT_FOLDERS = ("Output", CACHE_NAME)
_YAML_NAME = "pylit.yaml"


def key_of(test: Test) -> Key:
    return test.getFullName(), test.getFilePath()


class Catalog:
    def __init__(self, session: Session, found: list[Test], cwd: str) -> None:
        """`cwd` is where the command was given. A config may have left it."""
        self.session = session
        self._paths = [os.path.realpath(os.path.join(cwd, path)) for path in session.options.paths]
        self._configs = {*session.lit_config.config_files, *project_modules().values()}
        self.tests: dict[Key, Test] = {}
        """Those that the flags select."""
        self.by_file: defaultdict[str, list[Key]] = defaultdict(list)
        self._neighbours: dict[str, Test] = {}  # one test of each folder
        self._suites = {test.suite for test in found}
        self._suffixes = {tuple(config.suffixes) or ("",) for config in configs_of(found)}
        self._searches_all = all(map(os.path.isdir, self._paths))
        self._add(found)

    def has(self, key: Key) -> bool:
        return key in self.tests and os.path.lexists(key[1])

    def folders(self) -> set[str]:
        """Those in which a test or a config may change or appear."""
        folders = {os.path.dirname(path) for path in (*self.by_file, *self._configs)}
        for folder, test in self._neighbours.items():
            for _ in test.path_in_suite:
                folders.add(folder)
                folder = os.path.dirname(folder)
        for path in filter(os.path.isdir, self._paths):
            in_sources = [
                suite.source_root + path.removeprefix(suite.exec_root)
                for suite in self._suites
                if _is_within(path, suite.exec_root)
            ]
            for top in in_sources or [path]:
                folders.update(folders_below(top))
        return folders

    def is_config(self, path: str) -> bool:
        lit_config, name = self.session.lit_config, os.path.basename(path)
        names = (*lit_config.config_names, *lit_config.site_config_names, *lit_config.local_config_names)
        return name in (*names, _YAML_NAME) or path in self._configs

    def governed_by(self, config: str) -> list[Key]:
        if os.path.basename(config) not in self.session.lit_config.local_config_names:
            return list(self.tests)
        return [key for key in self.tests if _is_within(key[1], os.path.dirname(config))]

    def may_be_test(self, path: str) -> bool:
        return self.is_in_suite(path) and any(map(path.endswith, self._suffixes))

    def is_in_suite(self, path: str) -> bool:
        is_inside = any(_is_within(path, suite.source_root) for suite in self._suites)
        return is_inside and _is_searched(os.path.basename(path))

    def look_for(self, path: str) -> list[Key] | None:
        """The tests that a new file brings. None if only a whole new search can tell."""
        neighbour = self._neighbours.get(os.path.dirname(path))
        if not (neighbour and self._searches_all and isinstance(neighbour.config.test_format, FileBasedTest)):
            return None
        config, folder = neighbour.config, tuple(neighbour.path_in_suite[:-1])
        found = config.test_format.getTestsInDirectory(
            neighbour.suite, folder, self.session.lit_config, config
        )
        return self._add([test for test in found if test.getFilePath() == path])

    def _add(self, found: list[Test]) -> list[Key]:
        for test in found:
            self._neighbours.setdefault(os.path.dirname(test.getFilePath()), test)
        keys = []
        for test in self.session.select(found):
            keys.append(key := key_of(test))
            self.tests[key] = test
            self.by_file[key[1]].append(key)
            if os.path.islink(key[1]):
                self.by_file[os.path.realpath(key[1])].append(key)
        return keys


def folders_below(top: str) -> Iterator[str]:
    for folder, names, _ in os.walk(top):
        names[:] = [name for name in names if _is_searched(name)]
        yield folder


def _is_searched(name: str) -> bool:
    return name not in _OUTPUT_FOLDERS and not name.startswith(".")


def _is_within(path: str, folder: str) -> bool:
    return os.path.join(path, "").startswith(os.path.join(folder, ""))
