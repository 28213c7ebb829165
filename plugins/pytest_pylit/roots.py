"""Tell whether a file may be a RUN-line test, without starting pylit."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

import pytest

from pytest_pylit.walk import is_skipped_by_default


def _config_names(config: pytest.Config) -> tuple[str, ...]:
    flags = " ".join([*config.getini("pylit_args"), *config.option.pylit_arg, os.environ.get("LIT_OPTS", "")])
    prefix = ["lit", *re.findall(r"""--config-prefix[=\s]+['"]?([^\s'"]+)""", flags)][-1]
    return (*(f"{prefix}.{end}" for end in ("site.cfg.py", "site.cfg", "cfg.py", "cfg")), "pylit.yaml")


class Roots:
    def __init__(self, session: pytest.Session) -> None:
        self._session = session
        self._named: list[Path] = session.config.getini("pylit_paths")
        config = session.config
        start = config.invocation_params.dir
        # pytest drops an argument that lies below another, so `isinitpath` does not know them all.
        self._given = dict.fromkeys(Path(os.path.normpath(start / x.partition("::")[0])) for x in config.args)
        self._config_names = _config_names(config)
        self._in_suite: dict[Path, bool] = {}
        self._roots: dict[Path, Path | None] = {}

    def config_in(self, folder: Path) -> Path | None:
        """A link that leads nowhere counts, so that it is reported."""
        names = (name for name in self._config_names if os.path.lexists(f"{folder}{os.sep}{name}"))
        return next((folder / name for name in names), None)

    def listing_of(self, path: Path) -> Path:
        """Tests with no file of their own go under their suite's config, since a node id must name a file."""
        return next(filter(None, map(self.config_in, (path, *path.parents))), path)

    def holding(self, file: Path) -> Path | None:
        """The path to give pylit so that it finds `file` if that is a test.

        It is the topmost path in a suite, at or below the one that pytest was given. Searching from there
        honours the `excludes` of every folder on the way down, as the `pylit` command does.
        """
        if root := self._root_of(file.parent):
            return root
        if self._session.isinitpath(file) and self._is_in_suite(file.parent):
            return file.parent if file.name in self._config_names else file
        return file if file in self._named or self._is_link_into_suite(file) else None

    def is_root(self, folder: Path) -> bool:
        return self._root_of(folder) == folder

    def is_whole_suite(self, path: Path) -> bool:
        return path in self._named or self.config_in(path) is not None

    @cached_property
    def named_below(self) -> dict[Path, list[Path]]:
        """By root, the other paths that the user has named.

        A search from the root may exclude them, and pytest drops an argument that lies below another.
        """
        below = defaultdict(list)
        for path in (*self._given, *self._named):
            has_own_search = self.is_root(path) if path.is_dir() else path.name in self._config_names
            if not has_own_search and (root := self._root_of(path.parent)):
                below[root].append(path)
        return below

    def out_of_reach(self, folder: Path, met: Sequence[pytest.Item | pytest.Collector]) -> list[Path]:
        """The suites and tests that the user has named, and that the walk turns away from at `folder`."""
        ways = self._ways_down.get(folder)
        if not ways or not self._is_searched(folder) or self._root_of(folder):
            return []
        entered = {node.path for node in met}
        return [
            path
            for step, named in ways
            if step not in entered and (is_skipped_by_default(step) or not step.exists())
            for path in self._suites_at(named)
        ]

    @cached_property
    def _ways_down(self) -> dict[Path, list[tuple[Path, Path]]]:
        """By folder, each named path that pytest does not start from, after the next step towards it."""
        ways = defaultdict(list)
        for path in (*self._given, *self._named):
            if not self._session.isinitpath(path) and (path in self._named or path.exists()):
                for step in (path, *path.parents):
                    ways[step.parent].append((step, path))
        return ways

    def _suites_at(self, path: Path) -> Iterator[Path]:
        if self._is_in_suite(path) or self._is_link_into_suite(path):
            yield path.parent if path.name in self._config_names else path
            return
        for name in sorted(next(os.walk(path), ("", [], []))[1]):
            below = path / name
            may_loop = below.is_symlink() and not self._is_in_suite(below)
            if not may_loop and not is_skipped_by_default(below):
                yield from self._suites_at(below)

    def _root_of(self, folder: Path) -> Path | None:
        if folder not in self._roots:
            is_given = self._session.isinitpath(folder)
            above = None if is_given or folder.parent == folder else self._root_of(folder.parent)
            is_inside = not above and self._is_searched(folder) and self._is_in_suite(folder)
            self._roots[folder] = above or (folder if is_inside or self._is_link_into_suite(folder) else None)
        return self._roots[folder]

    def _is_searched(self, folder: Path) -> bool:
        return self._session.isinitpath(folder) or any(map(self._session.isinitpath, folder.parents))

    def _is_link_into_suite(self, path: Path) -> bool:
        is_given = path in self._given or self._session.isinitpath(path)
        return is_given and (real := path.resolve()) != path and self._is_in_suite(real)

    def _is_in_suite(self, folder: Path) -> bool:
        if folder not in self._in_suite:
            self._in_suite[folder] = self.is_whole_suite(folder) or (
                folder.parent != folder and self._is_in_suite(folder.parent)
            )
        return self._in_suite[folder]
