"""Decide which programs are worth preloading: those that several tests call, and that are not quick."""

from __future__ import annotations

import resource
import threading
import time
from collections.abc import Callable, Collection
from contextlib import nullcontext
from typing import TYPE_CHECKING

from pylit import system
from pylit.preload.native.errors import Gone
from pylit.system import Launch, Process
from pylit.system.posix.workers import Fork

if TYPE_CHECKING:
    from pylit.preload.native.lease import OffTheClock
    from pylit.preload.native.library import Library

_TESTS_TO_PRELOAD, _CALLS_TO_PRELOAD = 2, 3
_QUICK_SECONDS = 0.003  # A whole call that takes less has too little start-up to save.
_FILE_TIME_STEP = 0.02
_MOST_RECORDS = 10_000


class _Record:
    """How a program has been called so far."""

    def __init__(self) -> None:
        self.since = time.time()
        self.tests: set[str] = set()
        self.calls = 0
        self.is_quick = False


class NativeStarter:
    def __init__(self, debug: Callable[[str], None], off_the_clock: OffTheClock = nullcontext) -> None:
        """Images are made inside `off_the_clock()`."""
        self._off_the_clock = off_the_clock
        self.asked: Collection[str] = ()
        """The names of programs to preload at their first call."""
        self._debug = debug
        self._thread = threading.get_ident()
        self._records: dict[str, _Record] = {}
        self._library: Library | None = None
        self._told: set[str] = set()
        self._test = ""

    def start(self, launch: Launch) -> Process | None:
        executable = launch.executable
        # Only the thread that traces a process can direct it.
        if threading.get_ident() != self._thread or executable[:1] != "/" or launch.cwd[:1] != "/":
            return None
        self._test = launch.env.get("LIT_CURRENT_TESTCASE", self._test)
        record = self._records.get(executable) or self._new_record(executable)
        record.calls += 1
        if len(record.tests) < _TESTS_TO_PRELOAD:
            record.tests.add(self._test)
        at_once = executable.rpartition("/")[2] in self.asked
        is_frequent = len(record.tests) == _TESTS_TO_PRELOAD and record.calls >= _CALLS_TO_PRELOAD
        is_due = at_once or (is_frequent and not record.is_quick)
        if is_due and not launch.limits and (pid := self._start_copy(launch, record, at_once)):
            return Fork(pid)
        if self._library is not None:
            self._library.make_way(launch.argv[1:])
        if is_due or record.is_quick:
            return None
        return _Timed(system.spawn(launch), lambda: self._note_quick(executable, record))

    def pids(self) -> list[int]:
        """Those of the images, which are children of this process and of no test."""
        return [] if self._library is None else [image.tracee.pid for image in self._library.images()]

    def close(self) -> None:
        """End the images. Later calls make new ones."""
        if self._library is not None:
            self._library.close()

    def _new_record(self, executable: str) -> _Record:
        if len(self._records) > _MOST_RECORDS:  # of programs that tests have built
            self._records.clear()
        self._records[executable] = record = _Record()
        return record

    def _start_copy(self, launch: Launch, record: _Record, at_once: bool) -> int | None:
        if self._library is None:
            from pylit.preload.native.library import Library

            self._library = Library(self._tell, self._off_the_clock)
        try:
            return self._library.start(launch, self._test, at_once, record.since - _FILE_TIME_STEP)
        except Gone:
            self._new_record(launch.executable)  # If it was built again, it must earn its images anew.
            return None

    def _note_quick(self, executable: str, record: _Record) -> None:
        record.is_quick = True
        self._tell(executable, "is not preloaded: it is quick")

    def _tell(self, executable: str, text: str) -> None:
        if (message := f"{executable} {text}") not in self._told:
            self._told.add(message)
            self._debug(message)


class _Timed:
    """A process that started normally. It calls `if_quick` when it turns out to have taken no time."""

    def __init__(self, process: Process, if_quick: Callable[[], None]) -> None:
        self._process = process
        self._if_quick = if_quick

    def poll(self) -> int | None:
        return self._collect(self._process.poll)

    def wait(self) -> int:
        return self._collect(self._process.wait) or 0

    def _collect(self, how: Callable[[], int | None]) -> int | None:
        before = _childrens_seconds()
        status = how()
        if status is not None and 0 < _childrens_seconds() - before < _QUICK_SECONDS:
            self._if_quick()
        return status


def _childrens_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
