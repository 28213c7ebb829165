"""What the parent and a worker say to each other. The end of the parent's pipe tells a worker to leave."""

from __future__ import annotations

import pickle
import struct
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

from pylit.results import Result

_HEADER = 8  # bytes, which hold the length of what follows
_RUN = struct.Struct("I?")
RUN_SIZE = _RUN.size


class Run(NamedTuple):
    """To a worker: run a test. All are of one size, so that the parent can take some back from the pipe."""

    number: int
    """Its place among those that the worker holds."""
    then_rest: bool
    """A build may follow, so no image of a tool may outlive the test."""

    def encode(self) -> bytes:
        return _RUN.pack(*self)


class ClockRestarted(NamedTuple):
    """From a worker: the running test has this long from now; 0 is no limit."""

    seconds: float


class DeadlineMoved(NamedTuple):
    """From a worker: the running test has this much more time, or less."""

    seconds: float


class Finished(NamedTuple):
    """From a worker: the oldest test that it was given has ended."""

    result: Result


class FailedOnce(NamedTuple):
    """From a worker, under --repeat: what stands for the running test if the run is stopped."""

    result: Result


Message = ClockRestarted | DeadlineMoved | Finished | FailedOnce


def encode(message: Message) -> bytes:
    body = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return len(body).to_bytes(_HEADER, "little") + body


def read_requests(stream: BinaryIO) -> Iterator[Run]:
    while data := stream.read(RUN_SIZE):
        yield Run(*_RUN.unpack(data))


class Inbox:
    """Puts messages together from the pieces in which a pipe gives them."""

    def __init__(self) -> None:
        self._pending = bytearray()

    def receive(self, data: bytes) -> Iterator[Message]:
        pending = self._pending
        pending += data
        while len(pending) >= (end := _HEADER + int.from_bytes(pending[:_HEADER], "little")):
            body = pending[_HEADER:end]
            del pending[:end]
            yield pickle.loads(body)
