"""Carry what processes write into in-memory streams."""

from __future__ import annotations

from collections.abc import Callable, Set
from typing import BinaryIO

from pylit import system

_TICK_SECONDS = 0.05  # how late the end of a program is noticed if a child of it holds its pipes
# Tools write a line or a page at a time, and to wake up for each costs more than to write it.
_TRICKLE_BYTES, _FLOOD_BYTES = 1 << 14, 1 << 15
_LEAST_FILLING_SECONDS, _MOST_FILLING_SECONDS = 0.001, 0.008


class Pump:
    def __init__(self) -> None:
        self._sinks: dict[int, BinaryIO] = {}  # by the reading end of each pipe that is still open
        self._reader = system.PipeReader()

    def connect(self, sink: BinaryIO) -> int:
        """The writing end of a new pipe that leads to `sink`."""
        reading, writing = system.pipe()
        self.add(reading, sink)
        return writing

    def add(self, descriptor: int, sink: BinaryIO) -> None:
        """Take over the reading end of a pipe."""
        self._sinks[descriptor] = sink
        self._reader.add(descriptor)

    def sinks(self) -> list[BinaryIO]:
        """Those whose pipes are still open."""
        return list(self._sinks.values())

    def drain(self, sinks: Set[BinaryIO]) -> None:
        """Wait until the pipes to these are at their end."""
        self.run_until(lambda: sinks.isdisjoint(self._sinks.values()))

    def run_until(self, done: Callable[[], bool]) -> None:
        """Also returns once every pipe is at its end, since the caller can then block."""
        filling, is_too_fast = 0.0, False
        while self._sinks and not done():
            if filling:
                self._reader.let_fill(filling)
            size = self.carry(_TICK_SECONDS)
            # Even the shortest wait would hold such a writer up at a full pipe.
            is_too_fast |= size >= _FLOOD_BYTES and filling == _LEAST_FILLING_SECONDS
            if is_too_fast or not 0 < size < _FLOOD_BYTES:
                filling = 0
            elif size < _TRICKLE_BYTES:
                filling = min(2 * filling or _LEAST_FILLING_SECONDS, _MOST_FILLING_SECONDS)

    def carry(self, seconds: float = 0) -> int:
        """Gives the number of bytes."""
        size = 0
        for descriptor, data in self._reader.read(seconds) if self._sinks else ():
            if data:
                self._sinks[descriptor].write(data)
                size += len(data)
            else:
                self._forget(descriptor)
        return size

    def disconnect(self, sink: BinaryIO | None = None) -> None:
        """Close the pipes to `sink`, or all. What they hold is kept; nobody waits for a lingering child."""
        try:
            self.carry()
        finally:
            for descriptor, target in list(self._sinks.items()):
                if sink is None or sink is target:
                    self._forget(descriptor)

    def _forget(self, descriptor: int) -> None:
        del self._sinks[descriptor]
        self._reader.close(descriptor)
