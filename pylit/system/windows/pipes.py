"""Read from many pipes. Windows cannot poll them, so each gets a thread."""

from __future__ import annotations

import os
import queue
import threading
from contextlib import suppress

_CHUNK = 1 << 16
_CHUNKS_AHEAD = 16


class PipeReader:
    def __init__(self) -> None:
        self._chunks: queue.Queue[tuple[int, bytes]] = queue.Queue(_CHUNKS_AHEAD)
        self._closed: dict[int, threading.Event] = {}

    def add(self, descriptor: int) -> None:
        """Take over the reading end of a pipe."""
        closed = self._closed[descriptor] = threading.Event()
        threading.Thread(target=self._carry, args=(descriptor, closed), daemon=True).start()

    def close(self, descriptor: int) -> None:
        self._closed.pop(descriptor).set()

    def let_fill(self, seconds: float) -> None:
        """The threads read all the while, so there is nothing to gain."""

    def read(self, seconds: float) -> list[tuple[int, bytes]]:
        """What has come, after a wait of at most `seconds`. No bytes mean that the pipe is at its end."""
        with suppress(queue.Empty):
            chunk = self._chunks.get(timeout=seconds)
            return [chunk] if chunk[0] in self._closed else []
        return []

    def _carry(self, descriptor: int, closed: threading.Event) -> None:
        data = b"..."
        while data and not closed.is_set():
            data = os.read(descriptor, _CHUNK)
            self._chunks.put((descriptor, data))
        closed.wait()  # Until then the number must not be given to another pipe.
        os.close(descriptor)
