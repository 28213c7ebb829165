"""Pipes that behave as they do on POSIX."""

from __future__ import annotations

import _winapi
import ctypes
import errno
import io
import msvcrt
import os
import sys
import time
from typing import TYPE_CHECKING, BinaryIO, Literal, cast

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer


# Windows' own size is 4 KiB, and a writer would then wait out each of the reader's pauses.
_PIPE_SIZE = 1 << 20
_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.0002, 0.005

if sys.version_info < (3, 11):
    ctypes.WinDLL("winmm").timeBeginPeriod(1)  # or no pause is shorter than 16 ms


def pipe() -> tuple[int, int]:
    reading, writing = _winapi.CreatePipe(None, _PIPE_SIZE)
    return (
        msvcrt.open_osfhandle(reading, os.O_RDONLY | os.O_NOINHERIT),
        msvcrt.open_osfhandle(writing, os.O_WRONLY | os.O_NOINHERIT),
    )


class _PipeEnd(io.FileIO):
    def seekable(self) -> bool:
        return False  # Windows lets a seek on a pipe succeed.

    def write(self, data: ReadableBuffer, /) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if error.errno != errno.EINVAL:  # the C library's word for a pipe that has lost its reader
                raise
            raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from None


def pipe_stream(descriptor: int, mode: Literal["rb", "wb"]) -> BinaryIO:
    end = _PipeEnd(descriptor, mode)
    return cast(BinaryIO, io.BufferedReader(end) if mode == "rb" else io.BufferedWriter(end))


class PipeReader:
    """Windows cannot wait for these pipes, so this looks into them in turn.

    With a thread for each, what a process wrote last could still be on its way when that is seen to end.
    """

    def __init__(self) -> None:
        self._handles: dict[int, int] = {}
        self._last_news = time.perf_counter()

    def add(self, descriptor: int) -> None:
        """Take over the reading end of a pipe."""
        self._handles[descriptor] = msvcrt.get_osfhandle(descriptor)

    def close(self, descriptor: int) -> None:
        del self._handles[descriptor]
        os.close(descriptor)

    def let_fill(self, seconds: float) -> None:
        """`read` pauses by itself."""

    def read(self, seconds: float) -> list[tuple[int, bytes]]:
        """What has come, after a wait of at most `seconds`. No bytes mean that the pipe is at its end."""
        deadline = time.perf_counter() + seconds
        while not (chunks := self._take()):
            now = time.perf_counter()
            if now >= deadline:
                return []
            # News is then late by at most a twentieth of the time that it took to come.
            pause = max(_SHORTEST_PAUSE, (now - self._last_news) / 20)
            time.sleep(min(pause, _LONGEST_PAUSE, deadline - now))
        self._last_news = time.perf_counter()
        return chunks

    def _take(self) -> list[tuple[int, bytes]]:
        chunks = []
        for descriptor, handle in self._handles.items():
            try:
                size = cast(int, _winapi.PeekNamedPipe(handle)[0])
            except BrokenPipeError:
                chunks.append((descriptor, b""))
            else:
                if size:
                    chunks.append((descriptor, os.read(descriptor, size)))
        return chunks


def unread_after(descriptor: int, seconds: float) -> int | None:
    """How many bytes a pipe holds after a wait. None if it is at its end."""
    time.sleep(seconds)
    try:
        return cast(int, _winapi.PeekNamedPipe(msvcrt.get_osfhandle(descriptor))[0])
    except BrokenPipeError:
        return None
