"""Find and start programs."""

from __future__ import annotations

import glob
import os
import subprocess
from collections.abc import Mapping, Sequence

from pylit.system.launch import Launch, Process


def find_program(name: str, cwd: str, search_path: str, env: Mapping[str, str]) -> str | None:
    folders = [""] if os.path.dirname(name) else search_path.split(os.pathsep)
    suffixes = ["", *env.get("PATHEXT", ".exe").split(";")]
    paths = (os.path.join(cwd, folder, name + suffix) for folder in folders for suffix in suffixes)
    return next(filter(os.path.isfile, paths), None)


def program_name(path: str) -> str:
    stem, suffix = os.path.splitext(os.path.basename(path))
    return stem if suffix.lower() in (".exe", ".cmd", ".bat") else stem + suffix


def spawn(launch: Launch, keep_descriptors: bool = False) -> Process:
    return subprocess.Popen(
        [os.devnull if argument == "/dev/null" else argument for argument in launch.argv],
        executable=launch.executable,
        stdin=launch.streams[0],
        stdout=launch.streams[1],
        stderr=launch.streams[2],
        cwd=launch.cwd,
        env=launch.env,
    )


def libraries_of(program: str, env: Mapping[str, str]) -> list[str]:
    """A build puts a program's libraries beside it."""
    return glob.glob(os.path.join(glob.escape(os.path.dirname(program)), "*.dll"))


def is_crash(status: int) -> bool:
    # abort() exits with 3, and an unhandled exception with an NTSTATUS.
    return status < 0 or status == 3 or status >= 0x80000000


def no_core_limits() -> Mapping[str, int]:
    return {}


class HeldFolder:
    """A folder that is in use cannot be renamed or removed here, so its path stays true."""

    def __init__(self, path: str) -> None:
        self._path = path

    def path(self) -> str:
        return self._path

    def close(self) -> None:
        pass


def launcher_file(
    name: str, command: Sequence[str], comment: str, hidden: Mapping[str, str]
) -> tuple[str, str]:
    """The name and text of a script that runs `command`. No variable needs to be hidden from it here."""
    return name + ".cmd", f"@rem {comment}\n@{quoted_command(command)} %*\n"


def quoted_command(words: Sequence[str]) -> str:
    """One line, for the user's shell."""
    return subprocess.list2cmdline(words)
