"""Where output goes when it does not go to a file: to the report, or to the next stage."""

from __future__ import annotations

import io
from typing import TYPE_CHECKING, BinaryIO, cast

from pylit.tools.context import Refusal

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

_SPOOL_IN_MEMORY = 32 << 20
MAX_SPOOL = 4 << 30  # so that `yes | FileCheck` does not fill the disk


class _Sink(io.BufferedIOBase):
    def writable(self) -> bool:
        return True

    @property
    def stream(self) -> BinaryIO:
        return cast(BinaryIO, self)


class Capture(_Sink):
    """Keeps the first and the last `limit` bytes, so that no output can exhaust the memory."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.size = 0
        self.head = b""
        self._tail = bytearray()

    def write(self, data: ReadableBuffer, /) -> int:
        view = memoryview(data)
        room = self.limit - len(self.head)
        self.size += len(view)
        if room:
            self.head += view[:room]
        if len(view) > room:
            self._tail += view[max(room, len(view) - self.limit) :]
            del self._tail[: max(0, len(self._tail) - self.limit)]
        return len(view)

    @property
    def tail(self) -> bytes:
        """The end of what came after the head."""
        return bytes(self._tail)

    def text(self) -> str:
        left_out = self.size - len(self.head) - len(self._tail)
        gap = f"\n... {left_out} bytes left out ...\n".encode() if left_out else b""
        return (self.head + gap + self._tail).decode("utf-8", "replace")


class Spool(_Sink):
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


def temporary_file(content: bytes) -> BinaryIO:
    import tempfile

    file = tempfile.TemporaryFile()  # noqa: SIM115
    file.write(content)
    return cast(BinaryIO, file)


def descriptor_of(stream: BinaryIO) -> int | None:
    return None if isinstance(stream, (_Sink, io.BytesIO)) else stream.fileno()
