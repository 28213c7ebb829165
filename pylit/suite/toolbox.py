"""The in-process tools that a suite's tests see, and their launchers for child processes."""

from __future__ import annotations

import os
from functools import lru_cache
from typing import TYPE_CHECKING

from pylit.plugins import tool_table
from pylit.shell import launchers

if TYPE_CHECKING:
    from pylit.suite.config import TestingConfig
    from pylit.suite.lit_config import LitConfig


class Toolbox:
    def __init__(self, lit_config: LitConfig, plugin_names: tuple[str, ...], toolchain: str | None) -> None:
        self.plugins = lit_config.plugins.including(plugin_names)
        self.tools = tool_table(self.plugins, toolchain, lit_config.options.no_builtin)
        self._lit_config = lit_config
        self._flags = [f"--plugin={name}" for name in (*lit_config.plugins.names, *plugin_names)]
        self._flags += [f"--no-builtin={name}" for name in lit_config.options.no_builtin]
        self._flags.append(f"--toolchain={toolchain or 'native'}")
        self._folders: dict[int, str] = {}  # by worker, so that a refusal is charged to the right test

    def environment(self, config: TestingConfig) -> dict[str, str]:
        """The config's environment, with the launchers first on PATH."""
        if self._lit_config.scratch_folder is None:
            return config.environment
        path = os.pathsep.join(filter(None, (self._launchers(), config.environment.get("PATH"))))
        return {**config.environment, "PATH": path}

    def take_refusals(self) -> str:
        """What tools refused while a child process ran them. Their exit code alone could be negated."""
        folder = self._folders.get(os.getpid())
        if folder is None or not os.access(folder + ".refusals", os.F_OK):
            return ""
        with open(folder + ".refusals", encoding="utf-8", errors="replace") as file:
            text = file.read()
        os.remove(folder + ".refusals")
        return text

    def _launchers(self) -> str:
        worker = os.getpid()
        if worker not in self._folders:
            folder = os.path.join(self._lit_config.scratch_folder or "", f"tools-{os.urandom(6).hex()}")
            launchers.write(folder, self.tools.values(), [*self._flags, f"--refusals={folder}.refusals"])
            self._folders[worker] = folder
        return self._folders[worker]


def toolbox_for(config: TestingConfig, lit_config: LitConfig) -> Toolbox:
    return _toolbox(lit_config, tuple(config.pylit_plugins), lit_config.toolchain_for(config))


_toolbox = lru_cache(maxsize=64)(Toolbox)
