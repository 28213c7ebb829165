"""What workers need from the operating system: to own their descendants, and to kill them all."""

from __future__ import annotations

import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NoReturn

_SET_PARENT_DEATH_SIGNAL, _SET_CHILD_SUBREAPER = 1, 36

start_tree = subprocess.Popen
"""For a process that `kill_trees` may be asked to kill."""


def isolate() -> None:
    """Adopt orphans, and take them along when a signal or the parent's death ends this process.

    It stays in its parent's session and group, so that tests keep the terminal and the caller's `nice`.
    """
    signal.signal(signal.SIGTERM, _end)
    for ending in (signal.SIGINT, signal.SIGHUP, signal.SIGQUIT):
        if signal.getsignal(ending) != signal.SIG_IGN:  # as under nohup
            signal.signal(ending, _end)
    adopt_orphans()
    end_with_parent()


def end_with_parent() -> None:
    _set_on_linux(_SET_PARENT_DEATH_SIGNAL, signal.SIGTERM)


def watch_parent() -> Callable[[], bool]:
    """Gives a function that says whether this process's parent has ended since."""
    parent = os.getppid()
    return lambda: os.getppid() != parent


def parents_command() -> list[str]:
    """The arguments of this process's parent. Only Linux tells."""
    with suppress(OSError), open(f"/proc/{os.getppid()}/cmdline", "rb") as file:
        return os.fsdecode(file.read()).split("\0")[:-1]
    return []


def exit_as(status: int) -> NoReturn:
    """End with a command's status, so that the caller sees a crash as one."""
    if status < 0:
        if -status != signal.SIGKILL:
            signal.signal(-status, signal.SIG_DFL)
        signal.raise_signal(-status)
    sys.exit(status)


def heed_children() -> None:
    """Whoever started us may have had SIGCHLD ignored. Every command would then seem to exit with 0."""
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)


def adopt_orphans() -> None:
    _set_on_linux(_SET_CHILD_SUBREAPER, 1)


def _set_on_linux(option: int, value: int) -> None:
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(option, int(value), 0, 0, 0)


def _end(number: int, _frame: object) -> None:
    kill_descendants(os.getpid())
    signal.signal(number, signal.SIG_DFL)
    os.kill(os.getpid(), number)


def reap_orphans() -> bool:
    """Collect adopted children that have ended, and say whether any child still runs."""
    try:
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass
    except ChildProcessError:
        return False
    return True


def kill_trees(*workers: int) -> None:
    """Kill workers and all that they started, in whatever process group or session."""
    for worker in workers:
        _send(worker, signal.SIGSTOP)  # It starts no more, and stays to adopt the children of those killed.
    kill_descendants(*workers)
    for worker in workers:
        _send(worker, signal.SIGKILL)


def kill_descendants(*ancestors: int) -> None:
    give_up = time.monotonic() + 1  # A process that is stuck in the kernel must not hold up the run.
    while ancestors and (found := _descendants(ancestors)):
        for process in found:
            _send(process, signal.SIGKILL)
        if time.monotonic() > give_up:
            return
        time.sleep(0.002)


def kill_marked(variables: Mapping[str, str]) -> None:
    """On Linux, kill each process that was started with all of these variables, and its descendants."""
    marks = {os.fsencode(f"{name}={value}") for name, value in variables.items()}
    marked = []
    for process, _ in _living_processes():
        with suppress(OSError), open(f"/proc/{process}/environ", "rb") as file:
            if marks.issubset(file.read().split(b"\0")):
                marked.append(process)
    kill_trees(*marked)


def _send(process: int, number: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.kill(process, number)


def _descendants(ancestors: tuple[int, ...]) -> list[int]:
    children: dict[int, list[int]] = {}
    for process, parent in _living_processes():
        children.setdefault(parent, []).append(process)
    found = [child for ancestor in ancestors for child in children.pop(ancestor, [])]
    for process in found:
        found += children.pop(process, [])
    return found


def _living_processes() -> list[tuple[int, int]]:
    """Each process that is not a zombie, with its parent."""
    if sys.platform != "linux":
        with subprocess.Popen(["ps", "-Ao", "pid=,ppid=,stat="], stdout=subprocess.PIPE) as ps:
            rows = [line.split() for line in ps.stdout or ()]
        return [
            (int(own), int(parent)) for own, parent, state in rows if b"Z" not in state and int(own) != ps.pid
        ]
    found = []
    for name in filter(str.isdigit, os.listdir("/proc")):
        with suppress(OSError, ValueError), open(f"/proc/{name}/stat", "rb") as file:
            state, parent = file.read().rpartition(b")")[2].split()[:2]
            if state != b"Z":
                found.append((int(name), int(parent)))
    return found
