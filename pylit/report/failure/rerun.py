"""The command that runs one test again, as this run did."""

from __future__ import annotations

import os
import re
import shutil
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

from pylit import system
from pylit.report.failure.text import short_path
from pylit.suite.loading import YAML_NAME

if TYPE_CHECKING:
    from pylit.suite.lit_config import LitConfig
    from pylit.suite.test import Test


class Rerun:
    def __init__(self, lit_config: LitConfig) -> None:
        self._config_names = [*lit_config.site_config_names, *lit_config.config_names, YAML_NAME]
        self._given_paths = [os.path.realpath(path) for path in lit_config.options.paths]
        self._start = [*_program(), *lit_config.options.rerun_flags]

    def command(self, test: Test) -> str:
        """One printable line, for the user's shell."""
        return system.quoted_command(self._start + self._selection(test))

    def _selection(self, test: Test) -> list[str]:
        inside = tuple(test.path_in_suite)
        if os.path.isfile(test.getSourcePath()):
            return [self._path(test, inside)]
        # The format made the name up, as GoogleTest does for the parts of a program.
        while inside and not os.path.exists(test.suite.getSourcePath(inside)):
            inside = inside[:-1]
        is_file = os.path.isfile(test.suite.getSourcePath(inside))
        if is_file and test.file_path:
            return [self._path(test, inside)]
        name = re.sub(r"[][.*+?^$|(){}\\]", r"\\\g<0>", test.getFullName())
        return [f"--filter=^{name}$", self._path(test, inside[:-1] if is_file else inside)]

    def _path(self, test: Test, inside: tuple[str, ...]) -> str:
        """A test is named from the folder of its suite's config, which may be in a build tree."""
        roots = [test.suite.exec_root, test.suite.source_root]
        roots += (folder for path in self._given_paths for folder in _upwards(path))
        root = next(filter(self._has_config, roots), test.suite.source_root)
        path = short_path(os.path.join(root, *inside))
        return os.path.join(os.curdir, path) if path.startswith(("-", "@")) else path

    def _has_config(self, folder: str) -> bool:
        return any(os.path.exists(os.path.join(folder, name)) for name in self._config_names)


def _upwards(path: str) -> Iterator[str]:
    yield path
    if (parent := os.path.dirname(path)) != path:
        yield from _upwards(parent)


def _program() -> list[str]:
    script, name = sys.argv[0], os.path.basename(sys.argv[0])
    if name in ("__main__.py", "-c"):
        return [sys.executable, "-m", "pylit"]
    if name.endswith(".py"):
        return [sys.executable, script]
    on_path = shutil.which(name)
    files = [os.path.realpath(script + suffix) for suffix in ("", system.PROGRAM_SUFFIX)]
    is_on_path = on_path and os.path.realpath(on_path) in files
    return [name if is_on_path else script]
