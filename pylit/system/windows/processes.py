"""Start workers, and kill them with all that they started."""

from __future__ import annotations

import os
import signal
import subprocess
import sys
from collections.abc import Callable, Iterable

from pylit.system.spawning import Serve, WorkerProcess, spawn_worker

TIME_IS_UP: int | None = None
"""There is no signal to ask for the output so far, so a timeout has none."""


def can_fork() -> bool:
    return False


def usable_cpus() -> int:
    return os.cpu_count() or 1


def most_workers() -> int:
    return sys.maxsize


def start_worker(serve: Serve, others: Iterable[WorkerProcess]) -> WorkerProcess:
    return spawn_worker(serve)


def isolate() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def watch_parent() -> Callable[[], bool]:
    """Windows goes on naming a parent that has ended, so its end is not seen."""
    return bool


def heed_children() -> None:
    """A child's status cannot be lost here."""


def reap_orphans() -> bool:
    return False


def kill_descendants(*ancestors: int) -> None:
    """No process adopts orphans here, so there are none to find."""


def kill_trees(*workers: int) -> None:
    for worker in workers:
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(worker)], capture_output=True, check=False)
