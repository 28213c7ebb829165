"""Paths, links and the text in files."""

from __future__ import annotations

import os
import stat
from collections.abc import Callable

_NAMES_ANOTHER_FILE = 0x20000000  # in the tag of a symbolic link or a junction
_LONG = "\\\\?\\"


def real_path(path: str) -> str:
    """`realpath` would also undo a substitute drive, which is there to keep paths short."""
    return os.path.abspath(path)


def long_path(path: str) -> str:
    """A spelling that is not limited to 260 characters."""
    if path.startswith(_LONG):
        return path
    path = os.path.abspath(path)
    return _LONG + "UNC" + path[1:] if path.startswith("\\\\") else _LONG + path


def without_root(path: str) -> str:
    path = path.replace("\\", "/")
    return path[0] + path[2:] if path[1:2] == ":" else path


def is_link(path: str) -> bool:
    """Unlike `os.path.islink`, this counts a junction."""
    try:
        return bool(os.lstat(path).st_reparse_tag & _NAMES_ANOTHER_FILE)
    except OSError:
        return False


def remove(path: str, how: Callable[[str], None]) -> None:
    """`how` is `os.unlink` or `os.rmdir`. Windows does not delete what is read-only."""
    try:
        how(path)
    except PermissionError:
        if is_link(path):
            raise
        os.chmod(path, stat.S_IWRITE)
        how(path)


def as_text(data: bytes) -> str:
    """For use in a command. What is not UTF-8 is taken to be in the system's code page."""
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("mbcs", "replace")


class HeldFolder:
    """A folder that is in use cannot be renamed or removed here, so its path stays true."""

    def __init__(self, path: str) -> None:
        self._path = path

    def path(self) -> str:
        return self._path

    def close(self) -> None:
        pass
