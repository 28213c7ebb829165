"""See whether importing a command does anything that depends on the call, or that each call must do itself.

Like the server, this imports nothing of pylit's.
"""

from __future__ import annotations

import contextlib
import os
import random
import signal
import sys
import sysconfig
import tempfile
from collections.abc import Callable, Iterator
from types import FrameType
from typing import Any

PER_CALL_VARIABLES = ("LIT_CURRENT_TESTCASE", "PWD", "OLDPWD", "SHLVL", "_")

_STANDARD_LIBRARY = sysconfig.get_path("stdlib") + os.sep
# These only pass on what their caller asks.
_GO_BETWEENS = f"os posixpath genericpath pathlib glob subprocess collections _collections_abc {__name__}"
# What these ask is about source files or the machine, and is the same for every call.
_HARMLESS = """
    _frozen_importlib _frozen_importlib_external ctypes importlib inspect linecache multiprocessing platform
"""
_ASKS_OF_PROCESS = {
    "getcwd": "its folder",
    "getcwdb": "its folder",
    "getpid": "its pid",
    "umask": "its umask",
    "urandom": "random bytes",
}
_LOOKS_AT_PATH = ("stat", "lstat", "access")
_USES_DESCRIPTOR = ("fstat", "lseek", "get_blocking", "set_blocking")
_SETS_TIMER = ("alarm", "setitimer")
_ACTS = ("os.chdir", "os.chmod", "os.link", "os.mkdir", "os.remove", "os.rename", "os.rmdir", "os.symlink")
_STARTS = ("os.fork", "os.posix_spawn", "os.system", "subprocess.Popen")
_READS_LIST = """
    __add__ __contains__ __eq__ __ne__ __getitem__ __iter__ __len__ __repr__ __reversed__ __setitem__
    __delitem__ __iadd__ __mul__ __rmul__ __imul__ __lt__ __le__ __gt__ __ge__ __reduce_ex__
    append clear copy count extend index insert pop remove reverse sort
"""

_MADE_BY_ANY_RUN = ("__pycache__", "Output")

Stamp = tuple[int, int, int] | None
Listing = frozenset[str] | None


def stamp(path: str) -> Stamp:
    try:
        file = os.stat(path)
    except (OSError, ValueError):
        return None
    return file.st_ino, file.st_size, file.st_mtime_ns


def listing(folder: str) -> Listing:
    """A new name in a folder of `sys.path` may be a module that the import missed, or may hide one."""
    try:
        return frozenset(
            name for name in os.listdir(folder) if name[0] != "." and name not in _MADE_BY_ANY_RUN
        )
    except (OSError, ValueError):
        return None


def module_folders() -> list[str]:
    folders = (os.path.join(folder, "") for folder in sys.path)
    return [folder for folder in folders if os.path.isabs(folder) and not _is_of_standard_library(folder)]


class Arguments(list[str]):
    """`sys.argv` for good: a module may hold on to it, so each call fills this very list."""

    def __radd__(self, other: list[str]) -> list[str]:
        return [*other, *self]


class _Watched:
    """Not a function, so that as a class's attribute it stays unbound, as the builtin would."""

    def __init__(self, function: Callable[..., Any], note: Callable[..., None]) -> None:
        self._function = function
        self._note = note

    def __call__(self, *arguments: Any, **settings: Any) -> Any:
        self._note(*arguments, **settings)
        return self._function(*arguments, **settings)


class Watch:
    def __init__(self) -> None:
        self.fault = ""
        """What makes the import unfit to be shared, in the words of a warning."""
        self.paths: set[str] = set()
        """Those that it looked at. When one changes, the import is out of date."""
        self.reads_its_name = False
        """If so, the import does not hold for a call by another path, such as a link."""
        self._is_on = False
        sys.addaudithook(self._audit)

    @contextlib.contextmanager
    def on(self) -> Iterator[None]:
        with contextlib.ExitStack() as undo, tempfile.TemporaryFile(buffering=0) as stdin:
            stdin.write(b"\n")
            stdin.seek(0)
            os.dup2(stdin.fileno(), 0)
            descriptors, streams = _open_descriptors(), _standard_files()
            generator = random.getstate()
            self._patch(undo)
            self._is_on = True
            try:
                yield
            finally:
                self._is_on = False
            if stdin.tell():
                self.fault = self.fault or "reads its input"
            if random.getstate() != generator:  # Each fork seeds it anew.
                self.fault = self.fault or "seeds or draws random numbers"
            if _open_descriptors() != descriptors:
                self.fault = self.fault or "leaves a file or descriptor open"
            if not self.fault and _standard_files() != streams:
                self.fault = "redirects a standard stream"
        files = (getattr(module, "__dict__", {}).get("__file__") for module in list(sys.modules.values()))
        self.paths.update(
            path for path in files if isinstance(path, str) and not _is_of_standard_library(path)
        )

    def _patch(self, undo: contextlib.ExitStack) -> None:
        def replace(owner: object, name: str, value: object) -> None:
            if name in vars(owner):
                undo.callback(setattr, owner, name, vars(owner)[name])
            else:
                undo.callback(delattr, owner, name)
            setattr(owner, name, value)

        def asking(what: str) -> Callable[..., None]:
            return lambda *_, **__: self._object(f"asks for {what}")

        for name, what in _ASKS_OF_PROCESS.items():
            replace(os, name, _Watched(getattr(os, name), asking(what)))
        for name in _LOOKS_AT_PATH:
            replace(os, name, _Watched(getattr(os, name), self._look))
        for name in _USES_DESCRIPTOR:
            replace(os, name, _Watched(getattr(os, name), self._look_at_descriptor))
        for name in _SETS_TIMER:  # A fork inherits none.
            replace(
                signal, name, _Watched(getattr(signal, name), lambda *_, **__: self._object("sets a timer"))
            )
        for stream in (sys.stdin, sys.stdout, sys.stderr):
            for owner in (stream, stream.buffer):
                replace(owner, "seekable", _Watched(owner.seekable, asking("the kind of its streams")))
            replace(stream, "reconfigure", _Watched(stream.reconfigure, self._on_reconfigure))  # type: ignore[union-attr]
        for name in _READS_LIST.split():
            replace(Arguments, name, self._on_arguments(name))
        get_variable = type(os.environ).__getitem__

        def variable(environment: Any, name: Any) -> Any:
            if os.fsdecode(name) in PER_CALL_VARIABLES:
                self._object(f"reads the variable {os.fsdecode(name)}")
            return get_variable(environment, name)

        replace(type(os.environ), "__getitem__", variable)
        set_seed = random.Random.seed

        def seed(generator: random.Random, a: Any = None, version: int = 2) -> None:
            if a is None:
                self._object("asks for random bytes")
            set_seed(generator, a, version)

        replace(random.Random, "seed", seed)
        replace(random, "_urandom", os.urandom)  # `secrets` draws through this other name for it.

    def _on_arguments(self, name: str) -> Callable[..., Any]:
        def method(arguments: Arguments, *others: Any) -> Any:
            is_only_program = name == "__getitem__" and others == (0,) and arguments is sys.argv
            if is_only_program:
                self.reads_its_name = True
            else:
                self._object("uses its arguments")
            return getattr(list, name)(arguments, *others)

        return method

    def _audit(self, event: str, details: tuple[Any, ...]) -> None:
        if not self._is_on:
            return
        if event == "open" and details[0] != os.devnull and not isinstance(details[0], int):
            if details[2] & (os.O_WRONLY | os.O_RDWR):
                self._object("writes a file")
            self._look(details[0])
        elif event in ("os.listdir", "os.scandir"):
            self._look(details[0] or os.curdir)
        elif event in _ACTS:
            self._object("changes files or its folder")
        elif event in _STARTS:
            self._object("starts a program")

    def _look(self, path: object = None, *_: object, **__: object) -> None:
        self._look_at_descriptor(path)
        if isinstance(path, str | bytes | os.PathLike) and self._is_on and self._is_the_commands_doing():
            name = os.fsdecode(path)
            if not os.path.isabs(name) or name.startswith(("/proc/self/", "/dev/std", "/dev/fd/")):
                self._object(f"looks at {name!r}, which differs from call to call")
            elif not name.startswith(("/proc/", "/sys/", "/dev/")):
                self.paths.add(name)

    def _look_at_descriptor(self, fd: object = None, *_: object) -> None:
        if fd in (0, 1, 2):
            self._object("uses the descriptor of a standard stream")

    def _on_reconfigure(self, **settings: object) -> None:
        if settings.get("newline", "\n") not in ("", "\n"):  # A stream cannot be asked for this setting.
            self._object("changes the line ends of a standard stream")

    def _object(self, fault: str) -> None:
        if self._is_on and not self.fault and self._is_the_commands_doing():
            self.fault = fault

    def _is_the_commands_doing(self) -> bool:
        frame = sys._getframe()
        while frame.f_back and _package_of(frame) in _GO_BETWEENS.split():
            frame = frame.f_back
        is_import_hook = frame.f_code.co_name == "find_spec"
        return not is_import_hook and _package_of(frame) not in _HARMLESS.split()


def _package_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__")).partition(".")[0]


def _is_of_standard_library(path: str) -> bool:
    return path.startswith(_STANDARD_LIBRARY) and "-packages" not in path


def _open_descriptors() -> set[str]:
    return set(os.listdir("/dev/fd"))


def _standard_files() -> list[int]:
    return [os.fstat(descriptor).st_ino for descriptor in (0, 1, 2)]
