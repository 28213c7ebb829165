"""Where output goes when the next stage reads it later, or never; and other streams that are not files."""

from __future__ import annotations

import io
import os
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, BinaryIO, cast

from pylit import system
from pylit.calls import Capture, Sink
from pylit.tools.context import Refusal

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

_SPOOL_IN_MEMORY = 32 << 20
MAX_SPOOL = 4 << 30  # so that `yes | FileCheck` does not fill the disk
_PIPE_SIZE = 1 << 16
_LEAST_FULL_PIPE = 28 << 10  # Writes of odd sizes leave its pages half empty.
_MOST_LEFTOVERS = 256 << 20
_TICK_SECONDS, _STUCK_SECONDS, _PATIENCE_SECONDS = 0.002, 0.05, 2


class Spool(Sink):
    """Holds a stage's whole output for the stage after it: in memory, or on disk once it is large."""

    def __init__(self) -> None:
        self._store: BinaryIO = io.BytesIO()
        self._size = 0

    def write(self, data: ReadableBuffer, /) -> int:
        store = self._store
        self._size += len(memoryview(data))
        if self._size > MAX_SPOOL:
            raise Refusal(f"the output for an in-process tool or '$(...)' is over {MAX_SPOOL >> 20} MiB")
        if isinstance(store, io.BytesIO) and self._size > _SPOOL_IN_MEMORY:
            self._store = temporary_file(store.getvalue())
        return self._store.write(data)

    def reader(self) -> BinaryIO:
        self._store.seek(0)
        return self._store


class Leftovers(Capture):
    """Swallows what a stage left unread, so that the stage before it can finish and give its status.

    Closing the pipe at once would make `tool | head -1` fail or pass by timing. Only a writer that shows
    no sign of ending, such as `yes`, is cut off.
    """

    def __init__(self) -> None:
        super().__init__(0)
        self._start = time.monotonic()

    def is_endless(self) -> bool:
        is_slow = time.monotonic() - self._start > _PATIENCE_SECONDS
        return self.size > (_PIPE_SIZE if is_slow else _MOST_LEFTOVERS)

    def swallow(self, stream: BinaryIO) -> None:
        read = getattr(stream, "read1", stream.read)
        while not self.is_endless() and (data := read(_PIPE_SIZE)):
            self.write(data)


def await_writer(pipe: int, has_ended: Callable[[], bool] = lambda: False) -> None:
    """Under bash, in place of `Leftovers`: wait until the writer has ended, or has filled the pipe.

    To read any of it would make room for a writer that is sure to be cut off in bash.
    """
    start = last_write = time.monotonic()
    before = 0
    while (size := system.unread_after(pipe, _TICK_SECONDS)) is not None and not has_ended():
        now = time.monotonic()
        if size != before:
            before, last_write = size, now
        is_full = size >= _PIPE_SIZE or (size >= _LEAST_FULL_PIPE and now - last_write > _STUCK_SECONDS)
        if is_full or (size and now - start > _PATIENCE_SECONDS):
            return


class OpenFolder(io.RawIOBase):
    """bash opens a folder for `<`, as Python will not. Only a command that reads it fails."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor

    def fileno(self) -> int:
        return self._descriptor

    def read(self, size: int = -1, /) -> bytes:
        return os.read(self._descriptor, 1)

    def close(self) -> None:
        if not self.closed:
            os.close(self._descriptor)
        super().close()


def overflows_a_pipe(spooled: BinaryIO) -> bool:
    """Whether so much was left unread that a writer into a real pipe could not have finished."""
    if spooled.closed:
        return False
    read = spooled.tell()
    return spooled.seek(0, io.SEEK_END) - read > _PIPE_SIZE


def temporary_file(content: bytes) -> BinaryIO:
    import tempfile

    file = tempfile.TemporaryFile()  # noqa: SIM115
    file.write(content)
    return cast(BinaryIO, file)


def descriptor_of(stream: BinaryIO) -> int | None:
    return None if isinstance(stream, (Sink, io.BytesIO)) else stream.fileno()
