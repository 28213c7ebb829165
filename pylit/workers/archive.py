"""Keep the output of many tests out of the parent's memory."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from pylit.results import Result

_IN_MEMORY = 8 << 20  # characters, in all
_SHORT = 100  # A place in the file would take as much memory.


class Archive:
    """Once enough output has come, the rest goes to a file, from which `Result.output` reads it back."""

    def __init__(self, folder: Callable[[], str]) -> None:
        self._folder = folder
        self._room = _IN_MEMORY
        self._file: int | None = None

    def keep(self, result: Result) -> None:
        text = result.output
        self._room -= len(text)
        if self._room >= 0 or len(text) <= _SHORT:
            return
        data = text.encode("utf-8", "surrogatepass")
        with suppress(OSError):  # On a full disk it stays in memory.
            if self._file is None:
                flags = os.O_RDWR | os.O_CREAT | getattr(os, "O_BINARY", 0)
                self._file = os.open(os.path.join(self._folder(), "outputs"), flags)
            start = os.lseek(self._file, 0, os.SEEK_END)
            if os.write(self._file, data) == len(data):
                result.read_output_with(partial(_read, self._file, start, len(data)))

    def close(self) -> None:
        if self._file is not None:
            os.close(self._file)
            self._file = None


def _read(file: int, start: int, size: int) -> str:
    os.lseek(file, start, os.SEEK_SET)
    return os.read(file, size).decode("utf-8", "surrogatepass")
