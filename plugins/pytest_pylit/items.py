"""RUN-line tests as pytest's collectors and items."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

import pytest

import pylit
from pytest_pylit import NEXT_ITEM
from pytest_pylit.roots import Roots, config_in

_SKIPPED = ("UNSUPPORTED", "EXCLUDED", "SKIPPED")
# pytest does not enter these unless told to, but in a suite they are ordinary names.
_SKIPPED_BY_DEFAULT = (
    "*.egg",
    ".*",
    "__pycache__",
    "_darcs",
    "build",
    "CVS",
    "dist",
    "node_modules",
    "venv",
    "{arch}",
)


_Found = tuple[Path, pylit.FoundTest]
"""A test, after the path from which it was found."""


class _Suites:
    """The session's one pylit process, and the tests that it has found."""

    def __init__(self, config: pytest.Config, roots: Roots) -> None:
        options = config.option
        flags = [*config.getini("pylit_args"), *options.pylit_arg, *(f"-D{p}" for p in options.pylit_param)]
        settings = {"toolchain": options.pylit_toolchain, "timeout": options.pylit_timeout}
        flags += [f"--{name}={value}" for name, value in settings.items() if value not in (None, "")]
        self.runner = pylit.Runner(flags)
        config.add_cleanup(self.runner.close)
        self._roots = roots
        self._by_root: dict[Path, dict[Path, list[_Found]]] = {}

    def tests_of(self, file: Path, root: Path) -> list[_Found]:
        """Those of the root itself are the ones that pytest's walk will not meet, as in an out-of-tree build.

        Raises `RunError`, once for each root.
        """
        if root not in self._by_root:
            by_file = self._by_root[root] = {}
            if root.is_file():
                by_file[root] = [(root, test) for test in self.runner.find(root)]
            else:
                stand_in, walk = config_in(root) or root, _Walk(root)
                for test, path in self._tests_below(root).items():
                    file_of_test = walk.spelling_of(Path(test.path)) or stand_in
                    by_file.setdefault(file_of_test, []).append((path, test))
        return self._by_root[root].get(file, [])

    def _tests_below(self, root: Path) -> dict[pylit.FoundTest, Path]:
        found: dict[pylit.FoundTest, Path] = {}
        for path in (root, *self._roots.named_below.get(root, ())):
            for test in self.runner.find(path):
                found.setdefault(test, path)
        return found


class _Walk:
    """The paths that pytest meets under a root. A symlink to a test or to its folder is another test."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._real_root = root.resolve()
        self._folders: dict[Path, Path | None] = {}

    def spelling_of(self, file: Path) -> Path | None:
        folder = self._folder(file.parent)
        return folder / file.name if folder and file.is_file() else None

    def _folder(self, folder: Path) -> Path | None:
        if folder not in self._folders:
            above = None if folder.parent == folder else self._folder(folder.parent)
            if above is None:
                self._folders[folder] = self._root if folder.resolve() == self._real_root else None
            else:
                self._folders[folder] = None if _is_skipped_by_default(folder) else above / folder.name
        return self._folders[folder]


def _is_skipped_by_default(folder: Path) -> bool:
    is_environment = any((folder / name).exists() for name in ("pyvenv.cfg", "conda-meta/history"))
    return is_environment or any(fnmatch(folder.name, pattern) for pattern in _SKIPPED_BY_DEFAULT)


_SUITES = pytest.StashKey[_Suites]()


def collectors(
    file: Path, root: Path, roots: Roots, parent: pytest.Collector, others: Sequence[pytest.Collector]
) -> Sequence[pytest.Collector]:
    """`others` are what other plugins made of the file."""
    stash = parent.config.stash
    suites = stash[_SUITES] = stash.get(_SUITES, None) or _Suites(parent.config, roots)
    # A folder's tests are listed under their suite's config, since only a file can be named in a node id.
    listed = next(filter(None, map(config_in, file.parents)), file) if file.is_dir() else file
    try:
        tests = suites.tests_of(file, root)
    except pylit.RunError as error:
        return [*others, BrokenSuite.from_parent(parent, path=listed, message=_sendable(str(error)))]
    if not tests:
        return others
    # pytest would import any `.py` file, and run doctest on any `.txt` file, that its command line names.
    if others and not any(file.match(pattern) for pattern in parent.config.getini("python_files")):
        others = ()
    return [*others, LitFile.from_parent(parent, path=listed, tests=tests)]


def _sendable(text: str) -> str:
    """A byte that is not UTF-8 would make an xdist worker lose the report, and with it the failure."""
    return text.encode("utf-8", "backslashreplace").decode()


class BrokenSuite(pytest.File):
    def __init__(self, *, message: str, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._message = message

    def collect(self) -> Iterator[pytest.Item]:
        raise self.CollectError(self._message)


class LitFile(pytest.File):
    def __init__(self, *, tests: Sequence[_Found], **arguments: Any) -> None:
        path = arguments["path"]
        if _sendable(str(path)) != str(path):
            inside = Path(os.path.relpath(path, arguments["parent"].config.rootpath)).as_posix()
            arguments |= {"name": _sendable(path.name), "nodeid": _sendable(inside)}
        super().__init__(**arguments)
        self._tests = tests

    def collect(self) -> Iterator[pytest.Item]:
        for root, test in self._tests:
            is_this_file = len(self._tests) == 1 and os.path.basename(test.path) == self.path.name
            name = self.path.name if is_this_file else test.name.rpartition(" :: ")[2]
            yield LitItem.from_parent(self, name=_sendable(name), root=root, test=test)


class LitItem(pytest.Item):
    def __init__(self, *, root: Path, test: pylit.FoundTest, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._root = root
        self._test = test
        if test.toolchain:
            self.user_properties.append(("pylit_toolchain", test.toolchain))

    def runtest(self) -> None:
        # A test in Python may build the tools anew.
        more_follow = isinstance(self.config.stash.get(NEXT_ITEM, None), LitItem)
        try:
            result = self.config.stash[_SUITES].runner.run(self._root, self._test, more_follow)
        except pylit.RunError as error:
            raise pytest.fail.Exception(_sendable(str(error)), pytrace=False) from None
        if result.updates:
            self.user_properties.append(("pylit_update", _sendable(f"{result.name}: {result.updates}")))
        if result.status in _SKIPPED and not result.is_failure:
            raise pytest.skip.Exception(
                _sendable(result.output.strip() or result.status), _use_item_location=True
            )
        if result.status == "XFAIL" and not result.is_failure:
            pytest.xfail("marked XFAIL")  # It returns under --runxfail.
        if result.is_failure or result.status == "XFAIL":
            status = "[XPASS(strict)] marked XFAIL, but passed" if result.status == "XPASS" else result.status
            text = f"{status}: {result.name}\n{result.output}\n{result.explanation}"
            pytest.fail(_sendable(text.rstrip()), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return Path(_sendable(str(self.path))), 0, _sendable(self._test.name)
