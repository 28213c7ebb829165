"""Carry what processes write into in-memory streams, with no thread where the system can poll pipes."""

from __future__ import annotations

import os
import select
import threading
import time
from collections.abc import Callable
from typing import BinaryIO

_CHUNK = 1 << 16  # What a pipe holds. A larger read would only cost an allocation.
_TICK_SECONDS = 0.01


class Pump:
    def __init__(self) -> None:
        self._sinks: dict[int, BinaryIO] = {}  # by the reading end of each pipe that is still open
        self._poll = select.poll() if hasattr(select, "poll") else None

    def connect(self, sink: BinaryIO) -> int:
        """The writing end of a new pipe that leads to `sink`."""
        reading, writing = os.pipe()
        self.add(reading, sink)
        return writing

    def add(self, descriptor: int, sink: BinaryIO) -> None:
        """Take over the reading end of a pipe."""
        self._sinks[descriptor] = sink
        if self._poll is None:
            threading.Thread(target=self._carry_all, args=(descriptor,), daemon=True).start()
        else:
            self._poll.register(descriptor, select.POLLIN)

    def sinks(self) -> list[BinaryIO]:
        """Those whose pipes are still open."""
        return list(self._sinks.values())

    def run_until(self, done: Callable[[], bool]) -> None:
        """Also returns once every pipe is at its end, since the caller can then block."""
        while self._sinks and not done():
            self._carry_ready(_TICK_SECONDS)

    def disconnect(self, sink: BinaryIO | None = None) -> None:
        """Close the pipes to `sink`, or all. What they hold is kept; nobody waits for a lingering child."""
        if self._sinks:
            self._carry_ready(0)
        for descriptor, target in list(self._sinks.items()):
            if sink is None or sink is target:
                self._forget(descriptor)

    def _carry_ready(self, seconds: float) -> None:
        if self._poll is None:
            time.sleep(_TICK_SECONDS)
            return
        for descriptor, _ in self._poll.poll(seconds * 1000):
            if data := os.read(descriptor, _CHUNK):
                self._sinks[descriptor].write(data)
            else:
                self._forget(descriptor)

    def _forget(self, descriptor: int) -> None:
        self._sinks.pop(descriptor, None)
        if self._poll is not None:  # Otherwise its thread closes it.
            self._poll.unregister(descriptor)
            os.close(descriptor)

    def _carry_all(self, descriptor: int) -> None:
        while (data := os.read(descriptor, _CHUNK)) and (sink := self._sinks.get(descriptor)):
            sink.write(data)
        self._forget(descriptor)
        os.close(descriptor)
