"""Find out whether a file named `FileCheck`, `not`, `count` or `split-file` is one that ours can replace."""

from __future__ import annotations

import os
import re
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import suppress
from enum import Enum
from importlib import import_module

from pylit import system
from pylit.shell import launchers

NEWEST_LLVM = 22

_PROBE_SECONDS = 20
_NATIVE = (b"\x7fELF", b"MZ", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")
# A wrapper answers every question as the program behind it does, but does not hold that program's messages.
_OWN_TEXT = {
    "FileCheck": b"dump-input",
    "count": b"<expected line count>",
    "not": b"unable to find `",
    "split-file": b"no part separator was found",
}
_FLAG_CHECKS = {"FileCheck": "pyfilecheck.command_line", "split-file": "pylit.tools.split_file"}


class Maker(Enum):
    PYLIT = "one of our launchers, or no program of just that name"
    LLVM = "LLVM's own native program, in working order and not newer than ours"
    OTHER = "a script, another program of that name, or a newer or broken LLVM"


class LlvmPrograms:
    """Each file is looked at once. Workers share what they found through files in `notes_folder`."""

    def __init__(self, notes_folder: str | None = None) -> None:
        self._notes_folder = notes_folder
        self._known: dict[tuple[str, int, int, int, int], Maker] = {}

    def maker_of(self, name: str, path: str, env: Mapping[str, str]) -> Maker:
        file = os.stat(path)
        key = (name, file.st_dev, file.st_ino, file.st_size, file.st_ctime_ns)  # A build may replace it.
        if key not in self._known:
            self._known[key] = self._noted("-".join(map(str, key)), name, path, env)
        return self._known[key]

    def _noted(self, key: str, name: str, path: str, env: Mapping[str, str]) -> Maker:
        if self._notes_folder is None:
            return self._examine(name, path, env)
        notes = {maker: os.path.join(self._notes_folder, f"{key}.{maker.name}") for maker in Maker}
        for maker, note in notes.items():
            if os.path.exists(note):
                return maker
        maker = self._examine(name, path, env)
        with suppress(OSError):  # The next worker then looks for itself.
            open(notes[maker], "wb").close()
        return maker

    def _examine(self, name: str, path: str, env: Mapping[str, str]) -> Maker:
        with suppress(OSError, subprocess.SubprocessError):
            # Where the file system ignores case, PyPI's `filecheck` answers to the name too.
            is_misspelt = name not in map(system.program_name, os.listdir(os.path.dirname(path)))
            if is_misspelt or launchers.is_launcher(path):
                return Maker.PYLIT
            if _holds_own_text(name, path) and self._is_sound(name, path, env):
                return Maker.LLVM
        return Maker.OTHER

    def _is_sound(self, name: str, path: str, env: Mapping[str, str]) -> bool:
        if name in _FLAG_CHECKS:
            version = re.search(rb"LLVM version (\d+)", _output([path, "--version"], env))
            return version is not None and int(version[1]) <= NEWEST_LLVM
        _output([path, path if name == "not" else "0"], env)
        # These two cannot tell their version, but were built with the FileCheck beside them.
        beside = system.find_program("FileCheck", "", os.path.dirname(os.path.realpath(path)), env)
        return beside is not None and self.maker_of("FileCheck", beside, env) is Maker.LLVM


def knows_flags(name: str, argv: Sequence[str], env: Mapping[str, str], cwd: str) -> bool:
    """Whether our tool has every flag of the call."""
    return name not in _FLAG_CHECKS or bool(import_module(_FLAG_CHECKS[name]).knows_flags(argv[1:], env, cwd))


def _holds_own_text(name: str, path: str) -> bool:
    with open(path, "rb") as file:
        return file.read(4).startswith(_NATIVE) and _OWN_TEXT[name] in file.read()


def _output(argv: Sequence[str], env: Mapping[str, str]) -> bytes:
    nothing = subprocess.DEVNULL
    return subprocess.check_output(argv, stdin=nothing, stderr=nothing, env=env, timeout=_PROBE_SECONDS)
