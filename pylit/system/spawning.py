"""Start a worker as a fresh interpreter, where the system cannot fork."""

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


def spawn_worker(serve: Serve) -> WorkerProcess:
    """`serve` is pickled."""
    pickled = pickle.dumps(serve)
    (their_requests, requests), (answers, their_answers) = os.pipe(), os.pipe()
    try:
        command = [*python_command(__name__, "main"), sys.argv[0]]
        process = subprocess.Popen(command, stdin=their_requests, stdout=their_answers)
    finally:
        os.close(their_requests)
        os.close(their_answers)
    with open(requests, "wb", closefd=False) as stream:
        stream.write(pickled)
    return WorkerProcess(process.pid, process, requests, answers)


def main() -> None:
    with open(os.dup(0), "rb") as requests, open(os.dup(1), "wb") as answers:
        os.dup2(2, 1)  # A custom format may print, and must not do so on the channel.
        serve: Serve = pickle.load(requests)
        serve(requests, answers)
