"""Start a worker as a fresh interpreter, where the system cannot fork, or not safely."""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from typing import BinaryIO, NamedTuple

from pylit.system.interpreter import python_command
from pylit.system.launch import Process

Serve = Callable[[BinaryIO, BinaryIO], None]
"""A worker's life, given the streams from and to its parent."""


class WorkerProcess(NamedTuple):
    pid: int
    process: Process
    requests: int
    """The descriptor on which the parent writes."""
    answers: int
    """The one on which it reads."""
    unread: int | None = None
    """Where the parent can read back, without waiting, the requests that the worker has yet to read."""

    def descriptors(self) -> list[int]:
        return [each for each in (self.requests, self.answers, self.unread) if each is not None]


def spawn_worker(
    serve: Serve,
    pipe: Callable[[], tuple[int, int]] = os.pipe,
    start: Callable[..., subprocess.Popen[bytes]] = subprocess.Popen,
) -> WorkerProcess:
    """`serve` is pickled, and must be small: until the worker has started, nothing empties the pipe."""
    pickled = pickle.dumps(serve)
    (their_requests, requests), (answers, their_answers) = pipe(), pipe()
    try:
        command = [*python_command(__name__, "main"), sys.argv[0]]
        process = start(command, stdin=their_requests, stdout=their_answers)
        os.write(requests, pickled)
    except OSError:
        os.close(requests)
        os.close(answers)
        raise
    finally:
        os.close(their_requests)
        os.close(their_answers)
    return WorkerProcess(process.pid, process, requests, answers)


def main() -> None:
    with open(os.dup(0), "rb") as requests, open(os.dup(1), "wb") as answers:
        os.dup2(2, 1)  # A custom format may print, and must not do so on the channel.
        serve: Serve = pickle.load(requests)
        serve(requests, answers)
