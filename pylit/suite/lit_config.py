"""`lit_config`: what holds for a whole run. Configs use it, so it keeps lit's spellings."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from pylit import system
from pylit.options import Options
from pylit.results import Result
from pylit.suite.config import OWN_FOLDER, TestingConfig

_SHOWN_KINDS = {
    "error": ("fatal", "error"),
    "warning": ("fatal", "error", "warning"),
    "note": ("fatal", "error", "warning", "note"),
}


class LitConfig:
    """The run's options, and the way that configs report to the user."""

    _execute_script: Callable[..., Result]
    """How `ShTest` reaches the layer that runs scripts, which sets this. See `execution/shtest.py`."""

    def __init__(self, options: Options, plugin_keys: Sequence[str] = ()) -> None:
        self.options = options
        self.plugin_keys = plugin_keys
        """The settings that plugins have added to every config."""
        self.progname = os.path.basename(sys.argv[0])
        self.params: dict[str, Any] = dict(options.params)
        self.path: list[str] = [os.path.abspath(folder) for folder in options.path]
        self.diagnostic_level: str = options.diagnostic_level
        self.quiet = self.diagnostic_level == "error"
        self.debug: bool = options.debug
        self.isWindows = system.IS_WINDOWS
        self.order: str = options.order
        self.noExecute: bool = options.no_execute
        self.useValgrind: bool = options.vg
        self.valgrindLeakCheck: bool = options.vg_leak
        self.valgrindUserArgs: list[str] = list(options.vg_arg)
        self.valgrindArgs = self._valgrind_command()
        self.config_prefix: str = options.config_prefix
        self.suffixes = ["cfg.py", "cfg"]
        self.config_names = self._names("")
        self.site_config_names = self._names(".site")
        self.local_config_names = self._names(".local")
        self.maxIndividualTestTime: float = options.timeout or 0
        self.maxIndividualTestTimeIsSupported = (True, "")
        self.maxRetriesPerTest: int | None = options.max_retries_per_test
        self.parallelism_groups: dict[str, int | None] = {}
        self.per_test_coverage: bool = options.per_test_coverage
        self.gtest_sharding: bool = options.gtest_sharding
        self.update_tests: bool = options.update_tests
        self.test_updaters: list[Callable[..., str | None]] = []
        self.bashPath: str | None = None
        self._command_outputs: dict[str, Any] = {}
        self.config_files: set[str] = set()  # those that have been executed
        self.numErrors = 0
        self.numWarnings = 0

    def _names(self, kind: str) -> list[str]:
        return [f"{self.config_prefix}{kind}.{suffix}" for suffix in self.suffixes]

    def _valgrind_command(self) -> list[str]:
        if not self.useValgrind:
            return []
        command = ["valgrind", "-q", "--run-libc-freeres=no", "--tool=memcheck", "--trace-children=yes"]
        leaks = "full" if self.valgrindLeakCheck else "no"
        return [*command, "--error-exitcode=123", f"--leak-check={leaks}", *self.valgrindUserArgs]

    def timeout_for(self, config: TestingConfig) -> float:
        """Seconds that a test under `config` may take; 0 is no limit. The command line has the last word."""
        forced = self.options.timeout
        return (config.maxIndividualTestTime or self.maxIndividualTestTime) if forced is None else forced

    def toolchain_for(self, config: TestingConfig) -> str | None:
        return self.options.toolchain_or(config.pylit_toolchain)

    def load_config(self, config: TestingConfig, path: str) -> TestingConfig:
        self.trace(f"load_config from {os.fspath(path)!r}")
        config.load_from_path(path, self)
        return config

    def getBashPath(self) -> str:
        if self.bashPath is None:
            import shutil

            found = shutil.which("bash", path=os.pathsep.join(self.path)) or shutil.which("bash")
            self.bashPath = found if found and system.sees_our_paths(found) else ""
        return self.bashPath

    def getToolsPath(self, dir: str | None, paths: str, tools: Sequence[str]) -> str | None:
        """The first folder that holds all of `tools`: `dir` if it is given, else one of `paths`."""
        folders = [dir] if dir and os.path.isabs(dir) and os.path.isdir(dir) else paths.split(os.pathsep)
        for folder in folders:
            if all(os.path.exists(os.path.join(folder, tool)) for tool in tools):
                return folder
        return None

    def substitute(self, string: str) -> str:
        """Fill in `%(name)s` from the -D parameters."""
        try:
            return string % self.params
        except KeyError as error:
            name = error.args[0]
            self.stop(f"unable to find {name!r} parameter, use '--param={name}=VALUE'")

    def run_command_cached(self, cmd: Sequence[str], allow_failure: bool = False, **kwargs: Any) -> Any:
        """A command's stdout. It is run once, however many configs ask; `kwargs` go to `subprocess.run`."""
        import subprocess

        key = repr((cmd, allow_failure, kwargs))
        if key not in self._command_outputs:
            try:
                output = subprocess.run(cmd, capture_output=True, check=True, **kwargs).stdout
            except (OSError, subprocess.CalledProcessError) as error:
                output = None
                if not allow_failure:
                    said = getattr(error, "stderr", None) or ""
                    said = said if isinstance(said, str) else system.as_text(said)
                    self.fatal(f"Failed to run {cmd}: {error}\n{said}")
            self._command_outputs[key] = output
        return self._command_outputs[key]

    def diagnostic_level_enabled(self, kind: str) -> bool:
        return self.debug or kind in _SHOWN_KINDS[self.diagnostic_level]

    def report(self, kind: str, message: str, place: str = "") -> None:
        """Print a diagnostic, and count it if it is a warning or an error."""
        self.numWarnings += kind == "warning"
        self.numErrors += kind == "error"
        if self.diagnostic_level_enabled(kind):
            print(f"{self.progname}: {place}{kind}: {message}", file=sys.stderr, flush=True)

    def trace(self, message: str) -> None:
        self.report("debug", message)

    def stop(self, message: str, place: str = "") -> NoReturn:
        self.report("fatal", message, place)
        raise SystemExit(2)

    # For configs: the same, with the line of the config that speaks.

    def dbg(self, message: str) -> None:
        self.report("debug", message, _caller())

    def note(self, message: str) -> None:
        self.report("note", message, _caller())

    def warning(self, message: str) -> None:
        self.report("warning", message, _caller())

    def error(self, message: str) -> None:
        self.report("error", message, _caller())

    def fatal(self, message: str) -> NoReturn:
        self.stop(message, _caller())


def _caller() -> str:
    frame = sys._getframe(2)
    path = os.path.abspath(frame.f_code.co_filename)
    return "" if path.startswith(OWN_FOLDER) else f"{path}:{frame.f_lineno}: "
