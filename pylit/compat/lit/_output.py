"""A program's stdout and stderr. Pipes, since `> /dev/stderr` would empty a file."""

from __future__ import annotations

import io
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from pylit import system
from pylit.calls import Capture


class Output:
    def __init__(self, limit: int | None) -> None:
        self._sinks = [io.BytesIO() if limit is None else Capture(limit) for _ in range(2)]
        self._open: dict[int, io.BufferedIOBase] = {}  # by the reading end of its pipe
        self._reader = system.PipeReader()

    @contextmanager
    def writing_ends(self) -> Iterator[list[int]]:
        """To start the program with."""
        with ExitStack() as cleanup:
            ends = []
            for sink in self._sinks:
                reading, writing = system.pipe()
                cleanup.callback(os.close, writing)
                self._reader.add(reading)
                self._open[reading] = sink
                ends.append(writing)
            yield ends

    def is_open(self) -> bool:
        return bool(self._open)

    def read(self, seconds: float) -> None:
        for descriptor, data in self._reader.read(seconds):
            if data:
                self._open[descriptor].write(data)
            else:
                del self._open[descriptor]
                self._reader.close(descriptor)

    def texts(self) -> tuple[str, str]:
        out, err = (
            sink.text() if isinstance(sink, Capture) else sink.getvalue().decode(errors="replace")
            for sink in self._sinks
        )
        return out, err

    def close(self) -> None:
        while self._open:
            self._reader.close(self._open.popitem()[0])
