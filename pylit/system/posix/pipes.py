"""Read from many pipes with no thread."""

from __future__ import annotations

import fcntl
import os
import select
import sys
from typing import BinaryIO, Literal

_CHUNK = 1 << 16  # What a pipe holds. A larger read would only cost an allocation.

pipe = os.pipe


def pipe_stream(descriptor: int, mode: Literal["rb", "wb"]) -> BinaryIO:
    return open(descriptor, mode)


class PipeReader:
    def __init__(self) -> None:
        self._poll = select.poll()
        self._ends = select.poll()

    def add(self, descriptor: int) -> None:
        """Take over the reading end of a pipe."""
        self._poll.register(descriptor, select.POLLIN)
        self._ends.register(descriptor, select.POLLHUP)

    def close(self, descriptor: int) -> None:
        self._poll.unregister(descriptor)
        self._ends.unregister(descriptor)
        os.close(descriptor)

    def let_fill(self, seconds: float) -> None:
        """Wait, unless a pipe comes to its end."""
        self._ends.poll(seconds * 1000)

    def read(self, seconds: float) -> list[tuple[int, bytes]]:
        """What has come, after a wait of at most `seconds`. No bytes mean that the pipe is at its end."""
        return [
            (descriptor, os.read(descriptor, _CHUNK)) for descriptor, _ in self._poll.poll(seconds * 1000)
        ]


def unread_after(descriptor: int, seconds: float) -> int | None:
    """How many bytes a pipe holds after a wait. None, at once, if it has no writer left."""
    ends = select.poll()
    ends.register(descriptor, select.POLLHUP)
    if ends.poll(seconds * 1000):
        return None
    import termios

    return int.from_bytes(fcntl.ioctl(descriptor, termios.FIONREAD, bytes(4)), sys.byteorder)
