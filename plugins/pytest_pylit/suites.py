"""Ask pylit for the tests, and give each its place in pytest's tree."""

from __future__ import annotations

import os
import re
import warnings
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

import pytest

import pylit
from pytest_pylit import SUITES
from pytest_pylit.items import BrokenSuite, Found, LitFile, LitItem, node_id
from pytest_pylit.roots import Roots
from pytest_pylit.walk import Walk


class Suites:
    """The session's one pylit process, and the tests that it has found."""

    def __init__(self, config: pytest.Config, roots: Roots) -> None:
        options = config.option
        flags = [*config.getini("pylit_args"), *options.pylit_arg, *(f"-D{p}" for p in options.pylit_param)]
        settings = {"toolchain": options.pylit_toolchain, "timeout": options.pylit_timeout}
        flags += [f"--{name}={value}" for name, value in settings.items() if value not in (None, "")]
        self._runner = pylit.Runner(flags)
        config.add_cleanup(self._runner.close)
        self._config = config
        self._roots = roots
        self._has_tests: dict[Path, bool] = {}  # by each path that was searched
        self._by_root: dict[Path, dict[Path, list[Found]]] = {}
        self._namesakes: dict[tuple[Path, str], list[pylit.FoundTest]] = {}

    def for_file(
        self, file: Path, root: Path, parent: pytest.Collector, others: Sequence[pytest.Collector]
    ) -> Sequence[pytest.Collector]:
        """`others` are what other plugins made of the file."""
        try:
            tests = self._tests_of(file, root)
        except pylit.RunError as error:
            return [*others, BrokenSuite.from_parent(parent, path=file, message=str(error))]
        if not tests:
            return others
        # pytest would import any `.py` file, and run doctest on any `.txt` file, that its command line names.
        if others and not any(file.match(pattern) for pattern in parent.config.getini("python_files")):
            others = [other for other in others if not isinstance(other, pytest.Module)]
        return [*others, self._collector(file, tests, parent)]

    def for_root(
        self, folder: pytest.Directory, met: Sequence[pytest.Item | pytest.Collector]
    ) -> Sequence[pytest.Collector]:
        """The tests that go under the config, if pytest has not met that: it may lie above, or be ignored."""
        listing = self._roots.listing_of(folder.path)
        if any(isinstance(node, LitFile) and node.path == listing for node in met):
            return []
        return self.for_file(listing, folder.path, folder, ())

    def for_paths(self, paths: Iterable[Path], parent: pytest.Collector) -> Sequence[pytest.Collector]:
        """All the tests at paths to which pytest's walk does not come."""
        by_listing: dict[Path, list[Path]] = {}
        for path in paths:
            by_listing.setdefault(self._roots.listing_of(path), []).append(path)
        made: list[pytest.Collector] = []
        for listing, own in by_listing.items():
            try:
                made.append(self._collector(listing, self._find(own), parent))
            except pylit.RunError as error:
                made.append(BrokenSuite.from_parent(parent, path=listing, message=str(error)))
        return made

    def report_empty_suites(self) -> None:
        """As under the command, an empty suite is an error only if no other has a test."""
        for path, has_tests in self._has_tests.items():
            if not has_tests and self._roots.is_whole_suite(path):
                name = node_id(path, self._config)
                message = f"pylit: the suite in {name!r} contains no tests"
                if any(self._has_tests.values()):
                    with suppress(pytest.PytestCollectionWarning):  # -W error makes it a collection error.
                        warnings.warn(message, pytest.PytestCollectionWarning, stacklevel=1)
                        continue
                report = pytest.CollectReport(name, "failed", message, [])
                self._config.hook.pytest_collectreport(report=report)

    def deselect(self, items: list[pytest.Item]) -> None:
        """Apply pylit's filters and shard. A shard is cut from the whole run, so all is collected first."""
        try:
            left_out = self._runner.left_out(self._has_tests) if self._has_tests else ()
        except pylit.RunError as error:
            raise pytest.UsageError(str(error)) from None
        if dropped := {x: None for x in items if isinstance(x, LitItem) and x.identity in left_out}:
            items[:] = [item for item in items if item not in dropped]
            self._config.hook.pytest_deselected(items=list(dropped))

    def _tests_of(self, file: Path, root: Path) -> list[Found]:
        """Raises `RunError`, once for each root."""
        if root not in self._by_root:
            by_file = self._by_root[root] = {}
            if root.is_file():
                by_file[root] = self._find([root])
            else:
                listing, walk = self._roots.listing_of(root), Walk(root)
                for found in self._find([root, *self._roots.named_below.get(root, ())]):
                    by_file.setdefault(walk.spelling_of(Path(found.test.path)) or listing, []).append(found)
        return self._by_root[root].get(file, [])

    def _find(self, paths: Iterable[Path]) -> list[Found]:
        found: list[Found] = []
        known: set[str] = set()
        for path in paths:
            tests = self._runner.find(path, unfiltered=True)
            self._has_tests[path] = bool(tests)
            found += (Found(path, test) for test in tests if test.identity not in known)
            known.update(test.identity for test in tests)
        return found

    def _collector(self, file: Path, tests: Sequence[Found], parent: pytest.Collector) -> LitFile:
        """No two tests share a node id, or --lf would forget the failure of one when the other passes."""
        named = {}
        for found in tests:
            test = found.test
            is_this_file = len(tests) == 1 and os.path.basename(test.path) == file.name
            name = file.name if is_this_file else test.name.rpartition(" :: ")[2]
            name = re.sub("::+", ":", name)  # pytest would read it as two names.
            namesakes = self._namesakes.setdefault((file, name), [])
            if test not in namesakes:
                namesakes.append(test)
            number = namesakes.index(test) + 1
            while (unique := name if number == 1 else f"{name} ({number})") in named:
                number += 1
            named[unique] = found
        return LitFile.from_parent(parent, path=file, runner=self._runner, tests=named)


def suites_of(config: pytest.Config, roots: Roots) -> Suites:
    suites = config.stash[SUITES] = config.stash.get(SUITES, None) or Suites(config, roots)
    return suites
