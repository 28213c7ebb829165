"""The in-process tools that a suite's tests see, and their launchers for child processes."""

from __future__ import annotations

import os
from collections.abc import Mapping
from functools import cached_property

from pylit import system
from pylit.execution.scratch import Scratch
from pylit.options import Options
from pylit.plugins import Plugins, tool_table
from pylit.shell import launchers
from pylit.shell.llvm_programs import LlvmPrograms
from pylit.suite.config import TestingConfig
from pylit.tools import LLVM_TOOLS, OWN_TOOLS, is_own


class Toolboxes:
    """Those of one run. With no `scratch` there are no launchers."""

    def __init__(self, plugins: Plugins, options: Options, scratch: Scratch | None) -> None:
        self.plugins = plugins
        self.options = options
        self.scratch = scratch
        self._boxes: dict[tuple[tuple[str, ...], str | None, bool], Toolbox] = {}
        self._launchers: dict[str, str] = {}

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "_boxes": {}}  # They hold modules, which a spawned worker loads again.

    def of(self, config: TestingConfig) -> Toolbox:
        toolchain = self.options.toolchain_or(config.pylit_toolchain)
        key = (tuple(config.pylit_plugins), toolchain, toolchain not in (None, config.pylit_toolchain))
        if key not in self._boxes:
            self._boxes[key] = Toolbox(self, *key)
        return self._boxes[key]

    @cached_property
    def llvm_programs(self) -> LlvmPrograms:
        return LlvmPrograms(self.scratch.folder("programs") if self.scratch else None)

    def launcher_of(self, name: str) -> str | None:
        """The path of a program that runs our `FileCheck`, `not`, `count` or `split-file`."""
        if self.scratch and not self._launchers:
            tools = [OWN_TOOLS[each] for each in LLVM_TOOLS if each not in self.options.no_builtin]
            flags = [f"--no-builtin={each}" for each in self.options.no_builtin]
            self._launchers = launchers.write(self.scratch.folder("bin"), tools, flags)
        return self._launchers.get(name)


class Toolbox:
    def __init__(
        self, run: Toolboxes, plugin_names: tuple[str, ...], toolchain: str | None, stands_in: bool
    ) -> None:
        self.stands_in = stands_in
        """The toolchain was chosen for the run, and the suite was written for other tools."""
        self.plugins = run.plugins.including(plugin_names)
        self.tools = tool_table(self.plugins, toolchain, run.options.no_builtin)
        self._run = run
        self._plugins_tools = [tool for tool in self.tools.values() if tool.on_path and not is_own(tool)]
        self.flags = [f"--plugin={name}" for name in (*run.plugins.names, *plugin_names)]
        self.flags += [f"--no-builtin={name}" for name in run.options.no_builtin]
        if toolchain:
            self.flags.append(f"--stand-in={toolchain}" if stands_in else f"--toolchain={toolchain}")
        self._folders: dict[int, str] = {}  # by worker, so that a refusal is charged to the right test
        self._completed_paths: dict[str, str] = {}

    def environment(self, config: TestingConfig) -> dict[str, str]:
        """The config's, with launchers first on PATH for plugins' tools, and last for those it lacks."""
        path = self.completed_path(config.environment)
        if self._plugins_tools and self._run.scratch:
            path = os.pathsep.join((self._own_launchers(self._run.scratch), path))
        return {**config.environment, "PATH": path}

    def completed_path(self, env: Mapping[str, str]) -> str:
        path = env.get("PATH", os.defpath)
        if path not in self._completed_paths:
            lacking = (name for name in LLVM_TOOLS if not system.find_program(name, "", path, env))
            launcher = next(filter(None, map(self._run.launcher_of, lacking)), None)
            folders = [path, os.path.dirname(launcher)] if launcher else [path]
            self._completed_paths[path] = os.pathsep.join(filter(None, folders))
        return self._completed_paths[path]

    def take_refusals(self) -> str:
        """What tools refused while a child process ran them. Their exit code alone could be negated."""
        folder = self._folders.get(os.getpid())
        if folder is None or not os.access(folder + ".refusals", os.F_OK):
            return ""
        with open(folder + ".refusals", encoding="utf-8", errors="replace") as file:
            text = file.read()
        os.remove(folder + ".refusals")
        return text

    def _own_launchers(self, scratch: Scratch) -> str:
        worker = os.getpid()
        if worker not in self._folders:
            folder = scratch.folder(f"tools-{os.urandom(6).hex()}")
            launchers.write(folder, self._plugins_tools, [*self.flags, f"--refusals={folder}.refusals"])
            self._folders[worker] = folder
        return self._folders[worker]
