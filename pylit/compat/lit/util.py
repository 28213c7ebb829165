"""The helpers that configs call, including those that later versions of lit dropped."""

from __future__ import annotations

import functools
import math
import os
import subprocess
import sys
import time
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from tempfile import TemporaryFile
from typing import TYPE_CHECKING, Any, TypeVar

from pylit import system
from pylit.calls import Capture, TimeIsUp
from pylit.execution.clock import RUNNING
from pylit.shell.pump import Pump

if TYPE_CHECKING:
    from pylit.suite.lit_config import LitConfig

_T = TypeVar("_T")
_STEP_SECONDS = 0.1

kUseCloseFDs = not system.IS_WINDOWS


def is_string(value: object) -> bool:
    return isinstance(value, str)


def to_string(text: str | bytes) -> str:
    return text if isinstance(text, str) else text.decode(errors="replace")


to_unicode = to_string


def to_bytes(text: str | bytes) -> bytes:
    return text if isinstance(text, bytes) else text.encode(errors="surrogateescape")


def pythonize_bool(value: object) -> bool:
    """A truth value as CMake or a command line spells it."""
    if value is None or isinstance(value, int | float):
        return bool(value)
    if isinstance(value, str) and value.lower() in ("1", "true", "on", "yes"):
        return True
    if isinstance(value, str) and value.lower() in ("", "0", "false", "off", "no"):
        return False
    raise ValueError(f'"{value}" is not a valid boolean')


def make_word_regex(word: str) -> str:
    return rf"\b{word}\b"


def memoize(f: Callable[..., _T]) -> Callable[..., _T]:
    return functools.cache(f)


usable_core_count = detectCPUs = system.usable_cpus


def printHistogram(
    items: Sequence[tuple[str, float]], slowest_limit: int | None = 20, title: str = ""
) -> None:
    from pylit.report.timing import render_times

    print(render_times(items, slowest_limit), end="")


# Paths


def abs_path_preserve_drive(path: str) -> str:
    return system.real_path(path)


def norm_path(path: str) -> str:
    return os.path.normcase(os.path.realpath(path))


def get_windows_extended_path(path: str) -> str:
    return system.long_path(path)


def mkdir_p(path: str) -> None:
    os.makedirs(path or os.curdir, exist_ok=True)


mkdir = mkdir_p


def listdir_files(
    dirname: str,
    suffixes: Collection[str] | None = None,
    exclude_filenames: Collection[str] | None = None,
    prefixes: Collection[str] | None = None,
) -> Iterator[str]:
    for name in sorted(os.listdir(dirname)):
        if (
            name.endswith(tuple(suffixes) if suffixes is not None else "")
            and name.startswith(tuple(prefixes) if prefixes is not None else "")
            and not name.startswith(".")
            and name not in (exclude_filenames or ())
            and not os.path.isdir(os.path.join(dirname, name))
        ):
            yield name


def which(command: str, paths: str | None = None) -> str | None:
    """Unlike `shutil.which`, this also finds files that are not executable, such as scripts and libraries."""
    if os.path.isabs(command) and os.path.isfile(command):
        return os.path.normcase(os.path.normpath(command))
    paths = os.environ.get("PATH", "") if paths is None else os.fspath(paths)
    extensions = [*system.program_suffixes(os.environ), ""]
    for folder in (paths or os.defpath).split(os.pathsep):
        for extension in extensions:
            if os.path.isfile(path := os.path.join(folder, os.fspath(command) + extension)):
                return os.path.normcase(os.path.abspath(path))
    return None


def checkToolsPath(dir: str, tools: Sequence[str]) -> bool:
    return all(os.path.exists(os.path.join(dir, tool)) for tool in tools)


def whichTools(tools: Sequence[str], paths: str) -> str | None:
    return next((folder for folder in paths.split(os.pathsep) if checkToolsPath(folder, tools)), None)


# Processes


class ExecuteCommandTimeoutException(Exception):
    def __init__(self, msg: str, out: str, err: str, exitCode: int) -> None:
        super().__init__(msg, out, err, exitCode)
        self.msg, self.out, self.err, self.exitCode = msg, out, err, exitCode


def executeCommand(
    command: Sequence[str] | str,
    cwd: str | None = None,
    env: Mapping[str, str] | None = None,
    input: str | bytes | None = None,
    timeout: float | None = 0,
    redirect_stderr: bool = False,
    output_limit: int | None = None,
) -> tuple[str, str, int]:
    """Run a program, and give its stdout, stderr and exit code. `output_limit` keeps only the two ends."""
    clock, own_limit = RUNNING.get(), max(0, timeout or 0)
    if timeout and clock and timeout == clock.limit:
        clock.start_step(timeout)
        # The worker's alarm ends it. Were both to go off together, the output could be lost.
        own_limit = 0
    # Pipes, since `> /dev/stderr` would empty a file.
    kept = sys.maxsize if output_limit is None else output_limit
    pump, out, err = Pump(), Capture(kept), Capture(kept)
    with TemporaryFile() as stdin, ExitStack() as cleanup:
        cleanup.callback(pump.disconnect)
        stdin.write(to_bytes(input or b""))
        stdin.seek(0)
        with ExitStack() as writing_ends:
            writing_ends.callback(os.close, stdout := pump.connect(out.stream))
            writing_ends.callback(os.close, stderr := pump.connect(err.stream))
            errors = stdout if redirect_stderr else stderr
            process = system.start_tree(command, cwd=cwd, env=env, stdin=stdin, stdout=stdout, stderr=errors)
        try:
            code = _wait(process, pump, own_limit)
        except (subprocess.TimeoutExpired, TimeIsUp):
            if not timeout:
                raise
            system.kill_trees(process.pid)
            code = process.wait()
            pump.carry()
            message = f"Reached timeout of {timeout:g} seconds"
            raise ExecuteCommandTimeoutException(message, out.text(), err.text(), code) from None
        return out.text(), err.text(), code


def _wait(process: subprocess.Popen[bytes], pump: Pump, seconds: float) -> int:
    """Also for the children that hold its output. In short steps: on Windows no alarm interrupts a wait."""
    deadline = time.monotonic() + (seconds or math.inf)
    while (step := min(_STEP_SECONDS, deadline - time.monotonic())) > 0:
        if pump.sinks():
            pump.carry(step)
        else:
            with suppress(subprocess.TimeoutExpired):
                return process.wait(step if seconds else None)
    raise subprocess.TimeoutExpired(process.args, seconds)


def capture(args: Sequence[str], env: Mapping[str, str] | None = None) -> str:
    return to_string(subprocess.check_output(args, env=env, stderr=subprocess.DEVNULL))


def runCommandCached(lit_config: LitConfig, cmd: Sequence[str], allow_failure: bool, **kwargs: Any) -> Any:
    return lit_config.run_command_cached(cmd, allow_failure, **kwargs)


def killProcessAndChildrenIsSupported() -> tuple[bool, str]:
    return True, ""


def killProcessAndChildren(pid: int) -> None:
    system.kill_trees(pid)


# Platforms


def isAIXTriple(target_triple: str) -> bool:
    return "aix" in target_triple


def addAIXVersion(target_triple: str) -> str:
    """Add this machine's version to a triple that ends in `aix`."""
    if not target_triple.endswith("aix"):
        return target_triple
    level = capture(["oslevel", "-s"])  # such as 7200-05-03-2148
    return f"{target_triple}{level[0]}.{level[1]}.{int(level[5:7])}.0"


def isMacOSTriple(target_triple: str) -> bool:
    return "darwin" in target_triple or "macos" in target_triple


def usePlatformSdkOnDarwin(config: Any, lit_config: LitConfig) -> None:
    if path := _ask_xcode(config, lit_config, "--show-sdk-path"):
        lit_config.note(f"using SDKROOT: {path!r}")
        config.environment["SDKROOT"] = path


def findPlatformSdkVersionOnMacOS(config: Any, lit_config: LitConfig) -> str | None:
    return _ask_xcode(config, lit_config, "--show-sdk-version")


def _ask_xcode(config: Any, lit_config: LitConfig, flag: str) -> str | None:
    if system.NAME != "darwin" or not isMacOSTriple(config.target_triple):
        return None
    answer = runCommandCached(lit_config, ("xcrun", flag, "--sdk", "macosx"), True)
    return to_string(answer).strip() if answer else None
