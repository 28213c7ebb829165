"""The command's stdout and stderr. Whatever becomes of them, the reports and the exit code still matter."""

from __future__ import annotations

import errno
import io
import os
import select
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class _Outlet(io.FileIO):
    """Writing to it never fails."""

    loss = ""
    """Why output that somebody wanted was dropped. A reader that has gone away wants none."""

    def write(self, data: ReadableBuffer, /) -> int:
        rest = whole = memoryview(data).cast("B")
        while rest:
            try:
                rest = rest[os.write(self.fileno(), rest) :]
            except BlockingIOError:  # Any program that shares the pipe can make it non-blocking.
                select.select([], [self], [])
            except OSError as error:
                if error.errno in _NO_ROOM:
                    self.loss = str(error.strerror)
                break
        return len(whole)


def prepare() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # It was closed, and the next file to be opened would take its place.
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
            # A Windows console is no plain file, and a launcher may have put in a stream of its own.
            is_plain = isinstance(_file_of(stream), io.FileIO) and stream is getattr(sys, f"__{name}__")
            if is_plain:
                setattr(sys, name, stream := _forgiving(stream))
                setattr(sys, f"__{name}__", stream)  # It must stay open if a config wraps its buffer anew.


def _forgiving(stream: io.TextIOWrapper) -> io.TextIOWrapper:
    buffer = io.BufferedWriter(_Outlet(stream.fileno(), "w", closefd=False))
    is_prompt = stream.line_buffering or stream.write_through
    return io.TextIOWrapper(buffer, stream.encoding, stream.errors, line_buffering=is_prompt)


def loss_on_stdout() -> str:
    file = _file_of(sys.stdout)
    return file.loss if isinstance(file, _Outlet) else ""


def _file_of(stream: object) -> object:
    buffer = getattr(stream, "buffer", None)
    return getattr(buffer, "raw", buffer)
