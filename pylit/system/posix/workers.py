"""Start workers by forking, so that they hold every test and config already."""

from __future__ import annotations

import gc
import io
import os
import select
import signal
import sys
from collections.abc import Iterable

from pylit.system.spawning import Serve, WorkerProcess, spawn_worker

TIME_IS_UP: int = signal.SIGUSR1
"""The parent's request for the output so far."""

_DESCRIPTORS_PER_WORKER = 3
_SPARE_DESCRIPTORS = 48


def can_fork() -> bool:
    """On macOS the system's libraries may start threads, and a fork can then crash."""
    return hasattr(os, "fork") and sys.platform != "darwin"


def usable_cpus() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def most_workers() -> int:
    """As many as the limit on open files has room for."""
    limit = os.sysconf("SC_OPEN_MAX")
    return max(1, (limit - _SPARE_DESCRIPTORS) // _DESCRIPTORS_PER_WORKER) if limit > 0 else sys.maxsize


class Fork:
    def __init__(self, pid: int) -> None:
        self._pid = pid
        self._status: int | None = None

    def poll(self) -> int | None:
        return self._collect(os.WNOHANG)

    def wait(self) -> int:
        return self._collect(0) or 0

    def _collect(self, flags: int) -> int | None:
        if self._status is None and (ended := os.waitpid(self._pid, flags))[0]:
            self._status = os.waitstatus_to_exitcode(ended[1])
        return self._status


class _Requests(io.FileIO):
    """The worker's end of a pipe that does not block, since the parent reads from it too."""

    def read(self, size: int | None = -1) -> bytes:
        while (data := super().read(size)) is None:
            waiting = select.poll()
            waiting.register(self, select.POLLIN)
            waiting.poll()
        return data


def start_worker(serve: Serve, others: Iterable[WorkerProcess]) -> WorkerProcess:
    if not can_fork():
        return spawn_worker(serve)
    if sys.platform == "linux":
        import ctypes  # noqa: F401  # Each worker needs it at once, and inherits it from here.
    (their_requests, requests), (answers, their_answers) = os.pipe(), os.pipe()
    os.set_blocking(their_requests, False)
    sys.stdout.flush()  # The worker would print it a second time.
    gc.freeze()  # A collection in the worker would otherwise visit, and so copy, all that it inherits.
    try:
        if (pid := os.fork()) == 0:
            # While it held another worker's pipe, that one would not see the parent's end of it close.
            parents = [requests, answers, *(end for each in others for end in each.descriptors())]
            _live(serve, their_requests, their_answers, parents)
    except OSError:
        for descriptor in (requests, answers, their_requests):
            os.close(descriptor)
        raise
    finally:
        os.close(their_answers)
    return WorkerProcess(pid, Fork(pid), requests, answers, their_requests)


def call_time(worker: WorkerProcess) -> None:
    os.kill(worker.pid, TIME_IS_UP)


def _live(serve: Serve, requests: int, answers: int, parents_descriptors: list[int]) -> None:
    """Never returns: the frames above it are the parent's."""
    status = 1
    try:
        for descriptor in parents_descriptors:
            os.close(descriptor)
        serve(_Requests(requests), open(answers, "wb"))  # noqa: SIM115
        status = 0
    except Exception:
        sys.__excepthook__(*sys.exc_info())
    finally:
        os._exit(status)
