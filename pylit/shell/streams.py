"""Where output goes when the next stage reads it later, or never; and other streams that are not files."""

from __future__ import annotations

import io
import os
import time
from typing import TYPE_CHECKING, BinaryIO, cast

from pylit.calls import Capture, Sink
from pylit.tools.context import Refusal

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

_SPOOL_IN_MEMORY = 32 << 20
MAX_SPOOL = 4 << 30  # so that `yes | FileCheck` does not fill the disk
_PIPE_SIZE = 1 << 16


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
    no sign of ending, such as `yes`, is cut off; and under bash, one that is sure to be cut off there.
    """

    def __init__(self, as_bash: bool) -> None:
        super().__init__(0)
        self._start = time.monotonic()
        self._most, self._most_if_slow = (_PIPE_SIZE, 0) if as_bash else (256 << 20, _PIPE_SIZE)

    def is_endless(self) -> bool:
        return self.size > self._most or (
            self.size > self._most_if_slow and time.monotonic() - self._start > 2
        )

    def swallow(self, stream: BinaryIO) -> None:
        read = getattr(stream, "read1", stream.read)
        while not self.is_endless() and (data := read(_PIPE_SIZE)):
            self.write(data)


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
