"""Own a process with all that it starts, and kill them together. A job object holds each such tree."""

from __future__ import annotations

import _winapi
import ctypes
import os
import signal
import subprocess
import weakref
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NoReturn

from pylit.system.windows import kernel

_CREATE_SUSPENDED = 0x4
_KILLED = 1
_FATAL_EXIT = 0xC0000409  # the exception with which `abort()` ends a program
_TASKKILL_SECONDS = 5


class _Tree(subprocess.Popen[bytes]):
    job: int


_trees: weakref.WeakValueDictionary[int, _Tree] = weakref.WeakValueDictionary()


def start_tree(
    command: Sequence[str] | str, *, ends_with_us: bool = False, **settings: Any
) -> subprocess.Popen[bytes]:
    """As `Popen`, for a process that `kill_trees` may be asked to kill."""
    # Suspended, so that it can start nothing before it is in the job.
    tree = _Tree(command, creationflags=_CREATE_SUSPENDED, **settings)
    try:
        tree.job = kernel.CreateJobObject(None, None)
        weakref.finalize(tree, _winapi.CloseHandle, tree.job)
        if ends_with_us:
            limits = kernel.JobLimits(flags=kernel.JobLimits.KILL_ON_JOB_CLOSE)
            kernel.SetInformationJobObject(
                tree.job, limits.CLASS, ctypes.byref(limits), ctypes.sizeof(limits)
            )
        handle = _winapi.OpenProcess(_winapi.PROCESS_ALL_ACCESS, False, tree.pid)
        try:
            kernel.AssignProcessToJobObject(tree.job, handle)
            if status := kernel.NtResumeProcess(handle):
                raise OSError(0, f"the process cannot be resumed: status {status & 0xFFFFFFFF:#x}")
        finally:
            _winapi.CloseHandle(handle)
    except BaseException:
        tree.kill()
        raise
    _trees[tree.pid] = tree
    return tree


def kill_trees(*roots: int) -> None:
    for root in roots:
        if tree := _trees.get(root):
            kernel.TerminateJobObject(tree.job, _KILLED)
        else:
            _kill_strangers_tree(root)


def _kill_strangers_tree(root: int) -> None:
    """For a process that a custom format has started. It ends even where its children cannot be found."""
    with suppress(OSError, subprocess.TimeoutExpired):
        command = ["taskkill", "/F", "/T", "/PID", str(root)]
        subprocess.run(command, capture_output=True, timeout=_TASKKILL_SECONDS, check=False)
    with suppress(OSError):
        os.kill(root, signal.SIGTERM)


def isolate() -> None:
    """Ctrl-C ends a worker at once, so that it blames no test. Its job takes along what it started."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def watch_parent() -> Callable[[], bool]:
    """Gives a function that says whether this process's parent has ended since."""
    try:
        parent = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, os.getppid())
    except OSError as error:
        is_gone = not isinstance(error, PermissionError)
        return lambda: is_gone
    return lambda: _winapi.WaitForSingleObject(parent, 0) == _winapi.WAIT_OBJECT_0


def parents_command() -> list[str]:
    """Unknown: a launcher's own program stands between a tool and its caller."""
    return []


def exit_as(status: int) -> NoReturn:
    """End with a command's status, so that the caller sees a crash as one."""
    os._exit(ctypes.c_int32(_FATAL_EXIT if status < 0 else status).value)


def heed_children() -> None:
    """A child's status cannot be lost here."""


def reap_orphans() -> bool:
    return False


def kill_descendants(*ancestors: int) -> None:
    """A worker's job does that when it is closed."""


def kill_marked(variables: Mapping[str, str]) -> None:
    """A worker's job keeps its processes even when the worker is gone."""
