"""Start workers, each in a job of its own, and tell one that its test's time is up."""

from __future__ import annotations

import _thread
import _winapi
import os
import signal
import sys
import threading
import weakref
from collections.abc import Iterable
from functools import partial
from typing import BinaryIO

from pylit.system.spawning import Serve, WorkerProcess, spawn_worker
from pylit.system.windows import kernel
from pylit.system.windows.pipes import pipe, pipe_stream
from pylit.system.windows.processes import start_tree

TIME_IS_UP: int = signal.SIGTERM
"""No process can send it here, so a thread of the worker raises it when the parent sets an event."""

_bells: weakref.WeakKeyDictionary[object, int] = weakref.WeakKeyDictionary()  # that event, by process


def can_fork() -> bool:
    return False


def usable_cpus() -> int:
    return os.cpu_count() or 1


def most_workers() -> int:
    return sys.maxsize


def start_worker(serve: Serve, others: Iterable[WorkerProcess]) -> WorkerProcess:
    name = f"pylit-time-is-up-{os.urandom(8).hex()}"
    worker = spawn_worker(partial(_live, serve, name), pipe, partial(start_tree, ends_with_us=True))
    _bells[worker.process] = bell = _event(name)
    weakref.finalize(worker.process, _winapi.CloseHandle, bell)
    return worker


def call_time(worker: WorkerProcess) -> None:
    kernel.SetEvent(_bells[worker.process])


def _event(name: str) -> int:
    """The first process to ask for it makes it."""
    return kernel.CreateEvent(None, True, False, name)


def _live(serve: Serve, bell: str, requests: BinaryIO, answers: BinaryIO) -> None:
    threading.Thread(target=_listen, args=(_event(bell),), daemon=True).start()
    serve(requests, pipe_stream(os.dup(answers.fileno()), "wb"))


def _listen(bell: int) -> None:
    _winapi.WaitForSingleObject(bell, _winapi.INFINITE)
    _thread.interrupt_main(signal.Signals(TIME_IS_UP))
