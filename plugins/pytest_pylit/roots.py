"""Tell whether a file may be a RUN-line test, without starting pylit."""

from __future__ import annotations

import os
from collections import defaultdict
from functools import cached_property
from pathlib import Path

import pytest

CONFIG_NAMES = ("lit.site.cfg.py", "lit.site.cfg", "lit.cfg.py", "lit.cfg", "pylit.yaml")


def config_in(folder: Path) -> Path | None:
    return next(
        (folder / name for name in CONFIG_NAMES if os.access(f"{folder}{os.sep}{name}", os.F_OK)), None
    )


class Roots:
    def __init__(self, session: pytest.Session) -> None:
        self._session = session
        self._named: list[Path] = session.config.getini("pylit_paths")
        self._in_suite: dict[Path, bool] = {}
        self._roots: dict[Path, Path | None] = {}

    def holding(self, file: Path) -> Path | None:
        """The path to give pylit so that it finds `file` if that is a test.

        It is the topmost path in a suite, at or below the one that pytest was given. Searching from there
        honours the `excludes` of every folder on the way down, as the `pylit` command does.
        """
        if root := self._root_of(file.parent):
            return root
        if self._session.isinitpath(file) and self._is_in_suite(file.parent):
            return file.parent if file.name in CONFIG_NAMES else file
        return file if file in self._named else None

    def is_root(self, folder: Path) -> bool:
        return self._root_of(folder) == folder

    @cached_property
    def named_below(self) -> dict[Path, list[Path]]:
        """By root, the other paths that the user has named.

        A search from the root may exclude them, and pytest drops an argument that lies below another.
        """
        config, below = self._session.config, defaultdict(list)
        start = config.invocation_params.dir
        given = [Path(os.path.normpath(start / argument.partition("::")[0])) for argument in config.args]
        for path in given + self._named:
            has_own_search = self.is_root(path) if path.is_dir() else path.name in CONFIG_NAMES
            if not has_own_search and (root := self._root_of(path.parent)):
                below[root].append(path)
        return below

    def _root_of(self, folder: Path) -> Path | None:
        if folder not in self._roots:
            is_given = self._session.isinitpath(folder)
            above = None if is_given or folder.parent == folder else self._root_of(folder.parent)
            is_searched = is_given or any(map(self._session.isinitpath, folder.parents))
            is_inside = is_searched and not above and self._is_in_suite(folder)
            is_linked = is_given and self._is_in_suite(folder.resolve())
            self._roots[folder] = above or (folder if is_inside or is_linked else None)
        return self._roots[folder]

    def _is_in_suite(self, folder: Path) -> bool:
        if folder not in self._in_suite:
            self._in_suite[folder] = (
                folder in self._named
                or config_in(folder) is not None
                or (folder.parent != folder and self._is_in_suite(folder.parent))
            )
        return self._in_suite[folder]
