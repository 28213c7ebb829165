"""Paths, links and the text in files."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import suppress

real_path = os.path.realpath
is_link = os.path.islink
as_text = os.fsdecode


def long_path(path: str) -> str:
    return path


def without_root(path: str) -> str:
    return path.removeprefix("/")


def remove(path: str, how: Callable[[str], None]) -> None:
    """`how` is `os.unlink` or `os.rmdir`."""
    how(path)


class HeldFolder:
    """A process stays in its folder when that is renamed or removed. This does the same for a test."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._descriptor = os.open(path, getattr(os, "O_PATH", os.O_RDONLY))

    def path(self) -> str:
        with suppress(OSError):
            if os.path.samestat(os.stat(self._path), os.fstat(self._descriptor)):
                return self._path
        through_us = f"/proc/{os.getpid()}/fd/{self._descriptor}"
        return through_us if os.path.lexists(through_us) else self._path

    def close(self) -> None:
        os.close(self._descriptor)
