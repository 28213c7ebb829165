"""Decide which programs are worth preloading: those that are called again and again, and are not quick."""

from __future__ import annotations

import math
import os
import resource
import threading
import time
from collections.abc import Callable, Collection, Sequence
from contextlib import nullcontext
from functools import partial
from typing import TYPE_CHECKING

from pylit import system
from pylit.preload.native.errors import Gone
from pylit.system import Launch, Process

if TYPE_CHECKING:
    from pylit.preload.native.library import Library
    from pylit.preload.native.program import OffTheClock

_TESTS_TO_PRELOAD, _CALLS_TO_PRELOAD = 2, 3
# A worker's first image costs what several calls save. With few tests, it waits until more have been made.
_TESTS_TO_REPAY, _CALLS_TO_FORGO = 6, 12
_QUICK_SECONDS = 0.003  # A whole call that takes less has too little start-up to save.
_SLOW_SECONDS, _SLOW_LOADING_SECONDS = 0.008, 0.006
_FILE_TIME_STEP = 0.02
_MOST_RECORDS = 10_000


class _Record:
    """How a program has been called so far, by any of its names."""

    def __init__(self, file: str) -> None:
        self.file = file
        self.since = time.time()
        self.tests: set[str] = set()
        self.calls = 0
        self.is_quick = False
        self.is_due = False

    def note_call(self, test: str) -> None:
        self.calls += 1
        if not self.is_due:
            self.tests.add(test)
            self.is_due = len(self.tests) >= _TESTS_TO_PRELOAD and self.calls >= _CALLS_TO_PRELOAD


class NativeStarter:
    def __init__(
        self,
        debug: Callable[[str], None],
        off_the_clock: OffTheClock = nullcontext,
        shared_folder: str | None = None,
        tests: float = math.inf,
    ) -> None:
        """Images are made inside `off_the_clock()`. Workers share what they find out in `shared_folder`.

        `tests` is how many this worker can expect to run.
        """
        self._calls_to_forgo = _CALLS_TO_FORGO if tests < _TESTS_TO_REPAY else 0
        self._shared_folder = shared_folder
        self._off_the_clock = off_the_clock
        self.asked: Collection[str] = ()
        """The names of programs to preload at their first call."""
        self._debug = debug
        self._thread = threading.get_ident()
        self._records: dict[str, _Record] = {}
        self._library: Library | None = None
        self._told: set[str] = set()
        self._test = ""
        self._since = time.time()

    def start(self, launch: Launch) -> Process | None:
        executable = launch.executable
        # Only the thread that traces a process can direct it.
        if threading.get_ident() != self._thread or executable[:1] != "/" or launch.cwd[:1] != "/":
            return None
        self._test = launch.env.get("LIT_CURRENT_TESTCASE", self._test)
        record = self._records.get(executable) or self._record_of(executable)
        if not record.calls and self._library and _is_older(record.file, self._since):
            record.is_due = self._library.loading_seconds(launch, record.file) >= _SLOW_LOADING_SECONDS
        record.note_call(self._test)
        at_once = executable.rpartition("/")[2] in self.asked
        is_due = at_once or (record.is_due and not record.is_quick)
        if is_due and self._calls_to_forgo and not at_once:
            self._calls_to_forgo -= 1
        elif is_due and not launch.limits:
            return self._start_copy(launch, record, at_once)
        self.make_way(launch.argv[1:])
        if is_due or record.is_quick:
            return None
        return _Timed(system.spawn(launch), partial(self._note_time, record))

    def make_way(self, words: Sequence[str]) -> None:
        if self._library is not None and threading.get_ident() == self._thread:
            self._library.make_way(words)

    def pids(self) -> list[int]:
        """Those of the images, which are children of this process and of no test."""
        return [] if self._library is None else [image.tracee.pid for image in self._library.images()]

    def close(self) -> None:
        """End the images. Later calls make new ones."""
        if self._library is not None:
            self._library.close()

    def _record_of(self, executable: str) -> _Record:
        if len(self._records) > _MOST_RECORDS:  # of programs that tests have built
            self._records.clear()
        file = os.path.realpath(executable)
        self._records[executable] = record = self._records.setdefault(file, _Record(file))
        return record

    def _start_copy(self, launch: Launch, record: _Record, at_once: bool) -> Process | None:
        if self._library is None:
            from pylit.preload.native.library import Library

            self._library = Library(self._tell, self._off_the_clock, self._shared_folder)
        try:
            return self._library.start(
                launch, record.file, self._test, at_once, record.since - _FILE_TIME_STEP
            )
        except Gone:
            # If it was built again, it must earn its images anew. A link may lead elsewhere now.
            self._records = {name: each for name, each in self._records.items() if each is not record}
            return None

    def _note_time(self, record: _Record, seconds: float) -> None:
        if seconds < _QUICK_SECONDS:
            record.is_quick = True
            self._tell(record.file, "is not preloaded: it is quick")
        elif seconds >= _SLOW_SECONDS and _is_older(record.file, self._since):
            record.is_due = True  # No test has built it, and a second call of a tool is seldom its last.

    def _tell(self, executable: str, text: str) -> None:
        if (message := f"{executable} {text}") not in self._told:
            self._told.add(message)
            self._debug(message)


class _Timed:
    """A process that started normally. At its end it reports the CPU time that it took."""

    def __init__(self, process: Process, report: Callable[[float], None]) -> None:
        self._process = process
        self._report = report

    def poll(self) -> int | None:
        return self._collect(self._process.poll)

    def wait(self) -> int:
        return self._collect(self._process.wait) or 0

    def _collect(self, how: Callable[[], int | None]) -> int | None:
        before = childrens_seconds()
        status = how()
        if status is not None and (seconds := childrens_seconds() - before):
            self._report(seconds)
        return status


def _is_older(file: str, moment: float) -> bool:
    try:
        return os.stat(file).st_ctime < moment - _FILE_TIME_STEP
    except OSError:
        return False


def childrens_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
