"""The part of `llvm_config` that sets the tests' environment and finds tools."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from pylit.execution.shtest import services_of
from pylit.suite.lit_config import LitConfig
from pylit.tools import LLVM_TOOLS, is_own

from .. import util
from .subst import FindTool, ToolSubst


class Environment:
    def __init__(self, lit_config: LitConfig, config: Any) -> None:
        self.lit_config = lit_config
        self.config = config

    def with_environment(self, variable: str, value: Any, append_path: bool = False) -> None:
        """Set a variable. With `append_path`, put one or more folders at its front, in spite of the name."""
        if append_path:
            front = dict.fromkeys(map(_normal, [value] if isinstance(value, str | os.PathLike) else value))
            old = self.config.environment.get(variable)
            rest = [path for path in map(_normal, old.split(os.pathsep) if old else ()) if path not in front]
            value = os.pathsep.join([*front, *rest])
        self.config.environment[variable] = value

    def with_system_environment(self, variables: str | Iterable[str], append_path: bool = False) -> None:
        for name in [variables] if isinstance(variables, str) else variables:
            if value := os.environ.get(name):
                self.with_environment(name, value, append_path)

    def clear_environment(self, variables: Iterable[str]) -> None:
        for name in variables:
            self.config.environment.pop(name, None)

    def get_process_output(self, command: Sequence[str]) -> tuple[str, str]:
        try:
            return util.executeCommand(command, env=self.config.environment)[:2]
        except OSError:
            self.lit_config.fatal(f"Could not run process {command}")

    def check_process_success(self, command: Sequence[str]) -> bool:
        return util.executeCommand(command, env=self.config.environment)[2] == 0

    def feature_config(
        self, features: Sequence[tuple[str, Mapping[str, str] | Callable[[str], Iterable[str]]]]
    ) -> None:
        """Add features by what `llvm-config` says to each flag: from a function, or a table of regexes."""
        program = os.path.join(self.config.llvm_tools_dir, "llvm-config")
        output, _ = self.get_process_output([program, *(flag for flag, _ in features)])
        for (_, rule), answer in zip(features, output.split("\n"), strict=False):
            found = (
                rule(answer)
                if callable(rule)
                else (rule[regex] for regex in rule if re.search(regex, answer))
            )
            self.config.available_features.update(found)

    def is_served_by_plugin(self, name: str) -> bool:
        """Whether RUN lines should keep the bare name, for which the runner then calls a plugin's tool."""
        tool = services_of(self.lit_config).toolboxes.of(self.config).tools.get(name)
        return tool is not None and not is_own(tool) and (name in LLVM_TOOLS or tool.toolchain is not None)

    def launcher_of(self, name: str) -> str | None:
        """A program for our own tool of that name, to stand where the build has none."""
        return services_of(self.lit_config).toolboxes.launcher_of(name) if name in LLVM_TOOLS else None

    def add_tool_substitutions(
        self, tools: Iterable[str | ToolSubst], search_dirs: str | Sequence[str] | None = None
    ) -> bool:
        folders = search_dirs or self.config.llvm_tools_dir
        folders = [folders] if isinstance(folders, str | os.PathLike) else folders
        path = os.pathsep.join(map(str, folders))
        substitutions = []
        for item in tools:
            tool = ToolSubst(item) if isinstance(item, str) else item
            if resolved := tool.resolve(self, path):
                regex, pipe, command = resolved
                substitutions.append((regex, pipe + command))
            elif tool.unresolved == "break":
                return False
        self.config.substitutions.extend(substitutions)
        return True

    def add_err_msg_substitutions(self) -> None:
        """`%errc_ENOENT` and its kin: the C++ library's messages if the site config has them, else C's."""
        import errno

        names = ("ENOENT", "EISDIR", "EINVAL", "EACCES")
        given = getattr(self.config, "errc_messages", "")
        messages = given.split(";") if given else [os.strerror(getattr(errno, name)) for name in names]
        for name, message in zip(names, messages, strict=False):
            self.config.substitutions.append((f"%errc_{name}", f"'{message}'"))

    def use_default_substitutions(self) -> None:
        self.config.substitutions.append(("%python", f'"{sys.executable}"'))
        # `count` and `not` are also words, so they are replaced only after a pipe sign.
        piped = [
            ToolSubst(rf"\| \b{name}\b", FindTool(name), verbatim=True, unresolved="fatal")
            for name in ("count", "not")
        ]
        folder = getattr(self.config, "llvm_tools_dir", "")
        self.add_tool_substitutions([ToolSubst("FileCheck", unresolved="fatal"), *piped], [folder])
        self.add_err_msg_substitutions()

    def use_llvm_tool(
        self,
        name: str,
        search_env: str | None = None,
        required: bool = False,
        quiet: bool = False,
        search_paths: Sequence[str] | None = None,
        use_installed: bool = False,
    ) -> str | None:
        """A tool's path: from the variable `search_env`, else the build, else PATH if `use_installed`."""
        folders = [self.config.llvm_tools_dir] if search_paths is None else search_paths
        tool: str | None = self.config.environment.get(search_env)
        if not tool:
            tool = util.which(name, os.pathsep.join(map(os.fspath, folders)))
        if not tool and use_installed:
            tool = util.which(name, self.config.environment["PATH"])
        if not tool:
            if required:
                hint = f", try setting {search_env} in your environment" if search_env else ""
                self.lit_config.fatal(f"couldn't find {name!r} program{hint}")
            return None
        tool = os.path.normpath(tool)
        if util.pythonize_bool(self.lit_config.params.get("use_normalized_slashes")):
            tool = tool.replace("\\", "/")
        if not quiet:
            self.lit_config.note(f"using {name}: {tool}")
        return tool


def _normal(path: str | os.PathLike[str]) -> str:
    return os.path.normcase(os.path.normpath(path))
