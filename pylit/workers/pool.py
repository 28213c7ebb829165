"""The parent's side of the workers: hand out tests, enforce timeouts, and replace a worker that is lost."""

from __future__ import annotations

import gc
import math
import multiprocessing
import os
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from multiprocessing.connection import wait
from typing import TYPE_CHECKING, Any

from pylit import results
from pylit.results import Result
from pylit.suite.config import faults_reported
from pylit.workers import processes, worker
from pylit.workers.backlog import Backlog

if TYPE_CHECKING:
    from pylit.suite.lit_config import LitConfig
    from pylit.suite.test import Test

_GRACE_SECONDS = 1.0  # for a worker to hand in the output of a test that timed out
_WAKE_SECONDS = 0.1  # how soon a request to stop is noticed
# After a quick test a worker is given a few more in advance, so that it never waits for the parent.
_QUICK_SECONDS = 0.05
_IN_ADVANCE = 3
_DESCRIPTORS_PER_WORKER = 3
_SPARE_DESCRIPTORS = 48  # for a test's pipes, in the last worker, which inherits those of all the others


def most_workers() -> int:
    """As many as the limit on open files has room for."""
    limit = os.sysconf("SC_OPEN_MAX") if hasattr(os, "sysconf") else -1
    return max(1, (limit - _SPARE_DESCRIPTORS) // _DESCRIPTORS_PER_WORKER) if limit > 0 else sys.maxsize


class _Worker:
    def __init__(self, tests: Sequence[Test], lit_config: LitConfig) -> None:
        context: Any = multiprocessing.get_context("fork" if hasattr(os, "fork") else "spawn")
        self.connection, childs_end = context.Pipe()
        self.process = context.Process(target=worker.serve, args=(childs_end, worker.Work(tests, lit_config)))
        gc.freeze()  # A collection in the worker would otherwise visit, and so copy, all that it inherits.
        self.process.start()
        childs_end.close()
        self.queue: deque[Test] = deque()  # The first is running.
        self.started = 0.0
        self.deadline = math.inf
        self.is_overdue = False
        self.was_quick = False


def _kill(workers: Sequence[_Worker]) -> None:
    processes.kill_trees(*(each.process.pid for each in workers))
    for each in workers:
        each.process.join()
        each.connection.close()


class Pool:
    """Workers inherit `tests` when they start, so only a number goes to them for each."""

    def __init__(self, tests: Sequence[Test], lit_config: LitConfig, size: int) -> None:
        self._tests = tests
        self._numbers = {test: number for number, test in enumerate(tests)}
        self._lit_config = lit_config
        self._size = size
        self._workers: list[_Worker] = []
        self._backlog = Backlog((), {})

    def __enter__(self) -> Pool:
        return self

    def __exit__(self, *_: object) -> None:
        idle = [each for each in self._workers if not each.queue]
        for each in idle:
            with suppress(OSError):
                each.connection.send(None)
        _kill([each for each in self._workers if each.queue])
        deadline = time.monotonic() + _GRACE_SECONDS
        for each in idle:
            each.process.join(max(0, deadline - time.monotonic()))
        _kill([each for each in idle if each.process.exitcode is None])

    def run(self, tests: Sequence[Test], should_stop: Callable[[], bool] = bool) -> Iterator[Test]:
        """Give each test back as it gets its result. Those that `should_stop` cuts off get none."""
        with faults_reported(self._lit_config, "config.parallelism_group failed"):
            self._backlog = Backlog(tests, self._lit_config.parallelism_groups)
        while not should_stop():
            self._hand_out()
            if not any(each.queue for each in self._workers):
                return
            yield from self._collect(_WAKE_SECONDS)
            yield from self._enforce_deadlines()
        while finished := list(self._collect(0)):
            yield from finished

    def _hand_out(self) -> None:
        for each in self._workers:
            if not each.queue and (test := self._backlog.take()):
                self._give(each, test)
        while len(self._workers) < self._size and (test := self._backlog.take()):
            self._add_worker(test)
        # Near the end a test must not wait behind a slow one while another worker is free.
        if len(self._backlog) > 4 * _IN_ADVANCE * self._size and not self._lit_config.options.max_failures:
            for each in self._workers:
                while each.was_quick and len(each.queue) <= _IN_ADVANCE and (test := self._backlog.take()):
                    self._give(each, test)

    def _add_worker(self, test: Test) -> None:
        try:
            self._workers.append(_Worker(self._tests, self._lit_config))
        except OSError as error:  # The system is out of processes or memory.
            if not self._workers:
                self._lit_config.stop(f"cannot start a worker: {error.strerror}")
            self._size = len(self._workers)
            self._lit_config.report("warning", f"going on with {self._size} workers: {error.strerror}")
            self._backlog.put_back(test)
        else:
            self._give(self._workers[-1], test)

    def _give(self, each: _Worker, test: Test) -> None:
        each.queue.append(test)
        if len(each.queue) == 1:
            self._start_clock(each)
        with suppress(OSError):  # If the worker is gone, the next read says so.
            each.connection.send(self._numbers[test])

    def _start_clock(self, each: _Worker) -> None:
        each.started = time.monotonic()
        each.deadline = each.started + (self._lit_config.timeout_for(each.queue[0].config) or math.inf)

    def _collect(self, seconds: float) -> Iterator[Test]:
        busy = {each.connection: each for each in self._workers if each.queue}
        next_deadline = min((each.deadline for each in busy.values()), default=0)
        for connection in wait(busy, max(0, min(seconds, next_deadline - time.monotonic()))):
            each = busy[connection]
            try:
                message = each.connection.recv()
            except (EOFError, OSError):
                yield self._lose(each)
                continue
            if message != worker.RESTART_CLOCK:
                yield self._finish(each, *message)
            elif not each.is_overdue:
                self._start_clock(each)

    def _finish(self, each: _Worker, result: Result, requires: list[str]) -> Test:
        test = each.queue.popleft()
        test.result, test.requires = result, requires
        self._backlog.release(test)
        each.was_quick = time.monotonic() - each.started < _QUICK_SECONDS
        if each.is_overdue:
            self._retire(each)
        elif each.queue:
            self._start_clock(each)
        return test

    def _enforce_deadlines(self) -> Iterator[Test]:
        now = time.monotonic()
        # A result that is waiting to be read is not late: the parent was.
        for each in [w for w in self._workers if w.queue and w.deadline <= now and not w.connection.poll()]:
            if each.is_overdue or processes.TIME_IS_UP is None:
                each.is_overdue = True
                yield self._lose(each)
            else:
                each.is_overdue, each.deadline = True, now + _GRACE_SECONDS
                os.kill(each.process.pid, processes.TIME_IS_UP)

    def _lose(self, each: _Worker) -> Test:
        """The worker will give no result for its test."""
        test = each.queue.popleft()
        self._backlog.release(test)
        self._retire(each)
        if each.is_overdue:
            test.result = worker.timed_out(test, self._lit_config)
        else:
            code = each.process.exitcode
            ending = f"was killed by signal {-code}" if code < 0 else f"exited with status {code}"
            test.result = Result(results.FAIL, f"The worker process {ending} while it ran this test.\n")
        test.result.elapsed = time.monotonic() - each.started
        test.result.start, test.result.pid = time.time() - test.result.elapsed, each.process.pid
        return test

    def _retire(self, each: _Worker) -> None:
        _kill([each])
        self._workers.remove(each)
        while each.queue:
            self._backlog.put_back(each.queue.pop())
