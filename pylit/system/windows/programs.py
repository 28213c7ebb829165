"""Find and start programs."""

from __future__ import annotations

import os
import re
import shlex
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache

from pylit.system.launch import Launch, Process

PROGRAM_SUFFIX = ".exe"

_SUFFIXES = (".com", ".exe", ".bat", ".cmd")
_NULL = "/dev/null"
# MSYS programs, such as Git's, take `[` for a glob and `;` for a separator unless the word is quoted.
_NEEDS_QUOTES = re.compile(r'[ \t"\[;]|\A\Z')
_CMD_OPERATOR = re.compile(r"[&|<>^()]")


def program_suffixes(env: Mapping[str, str]) -> list[str]:
    """What may follow a command's name in that of its file."""
    return [suffix for suffix in env.get("PATHEXT", "").lower().split(";") if suffix] or list(_SUFFIXES)


def find_program(name: str, cwd: str, search_path: str, env: Mapping[str, str]) -> str | None:
    """On PATH, a file with no program's suffix is passed over: it is a script for some other system."""
    suffixes = program_suffixes(env)
    has_suffix = name.lower().endswith(tuple(suffixes))
    names = [name] if has_suffix else [name + suffix for suffix in suffixes]
    if not os.path.dirname(name):
        folders = [folder.strip('"') for folder in search_path.split(os.pathsep) if folder]
        paths = [os.path.join(cwd, folder, each) for folder in folders for each in names]
    else:
        exact = os.path.join(cwd, name)
        if _is_native(exact):  # as after `clang -o %t`
            return exact
        paths = [*(os.path.join(cwd, each) for each in names), exact]
    return next(filter(os.path.isfile, paths), None)


def _is_native(path: str) -> bool:
    with suppress(OSError, ValueError), open(path, "rb") as file:
        return file.read(2) == b"MZ"
    return False


def program_name(path: str) -> str:
    """In the letter case of the file: lit's configs put paths in lower case."""
    folder, name = os.path.split(path)
    if folder and name.islower():
        name = _as_spelt_in(folder, name)
    stem, suffix = os.path.splitext(name)
    return stem if suffix.lower() in _SUFFIXES else name


@lru_cache(maxsize=1024)
def _as_spelt_in(folder: str, name: str) -> str:
    with suppress(OSError, ValueError):
        return next((each for each in os.listdir(folder) if each.lower() == name), name)
    return name


class _Program:
    """As under lit, `/dev/null` in a word becomes an empty file: many tools cannot write to `NUL`."""

    def __init__(self, launch: Launch) -> None:
        self._null_files: list[str] = []
        try:
            words = [
                word.replace(_NULL, self._null_file()) if _NULL in word else word for word in launch.argv
            ]
            self._process = subprocess.Popen(
                _command_line(launch.executable, words),
                executable=launch.executable,
                stdin=launch.streams[0],
                stdout=launch.streams[1],
                stderr=launch.streams[2],
                cwd=launch.cwd,
                env=launch.env,
            )
        except BaseException:
            self._remove_null_files()
            raise

    def poll(self) -> int | None:
        return self._process.poll()

    def wait(self) -> int:
        status = self._process.wait()
        self._remove_null_files()
        return status

    def _null_file(self) -> str:
        descriptor, path = tempfile.mkstemp(prefix="pylit-null-")
        os.close(descriptor)
        self._null_files.append(path)
        return path

    def _remove_null_files(self) -> None:
        while self._null_files:
            with suppress(OSError):
                os.remove(self._null_files.pop())


def _command_line(executable: str, words: Sequence[str]) -> str:
    if not executable.lower().endswith((".bat", ".cmd")):
        return " ".join(map(_quoted, words))
    # Windows hands this to cmd, which must not look for the name again.
    return quoted_command([os.path.normpath(executable), *words[1:]])


def spawn(launch: Launch, keep_descriptors: bool = False) -> Process:
    return _Program(launch)


def libraries_of(program: str, env: Mapping[str, str]) -> list[str]:
    """A build puts a program's libraries beside it. Those of Windows itself are left out."""
    folder = os.path.dirname(program)
    windows = os.path.normcase(os.path.join(os.environ["SYSTEMROOT"], ""))
    if os.path.normcase(program).startswith(windows) or not os.path.isdir(folder):
        return []
    return [os.path.join(folder, name) for name in os.listdir(folder) if name.lower().endswith(".dll")]


def is_crash(status: int, is_expected: bool = False) -> bool:
    """An exception that nothing handled gives a warning or an error of the system's own.

    `abort()` may exit with 3, but so do many programs that merely fail.
    """
    return status < 0 or status >> 16 in (0x8000, 0xC000) or (is_expected and status == 3)


def no_core_limits() -> Mapping[str, int]:
    return {}


def quoted_command(words: Sequence[str]) -> str:
    """One line, for cmd."""
    return " ".join(_in_quotes(word) if _CMD_OPERATOR.search(word) else _quoted(word) for word in words)


def _quoted(word: str) -> str:
    """So that the C library reads it back as it is."""
    return _in_quotes(word) if _NEEDS_QUOTES.search(word) else word


def _in_quotes(word: str) -> str:
    # Backslashes are special only before a quote, which the closing one is too.
    doubled = re.sub(r'\\+(?="|\Z)', lambda run: run[0] * 2, word)
    return '"' + doubled.replace('"', '\\"') + '"'


def folder_of_unix_tools(tools: Sequence[str]) -> str | None:
    """That of Git for Windows, if it is installed and has them all."""
    import winreg

    for root in (winreg.HKEY_LOCAL_MACHINE, winreg.HKEY_CURRENT_USER):
        for view in (0, winreg.KEY_WOW64_64KEY):
            with suppress(OSError):
                with winreg.OpenKey(root, r"SOFTWARE\GitForWindows", 0, winreg.KEY_READ | view) as key:
                    folder = os.path.join(str(winreg.QueryValueEx(key, "InstallPath")[0]), "usr", "bin")
                if all(os.path.isfile(os.path.join(folder, tool)) for tool in tools):
                    return folder
    return None


def sees_our_paths(bash: str) -> bool:
    """The `bash.exe` of Windows itself runs in a Linux, where files have other paths."""
    command = _command_line(bash, [bash, "-c", f"test -f {shlex.quote(bash.replace(os.sep, '/'))}"])
    nothing = subprocess.DEVNULL
    with suppress(OSError):
        return subprocess.call(command, stdin=nothing, stdout=nothing, stderr=nothing) == 0
    return False
