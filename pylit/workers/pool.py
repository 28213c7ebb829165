"""The parent's side of the workers: hand out tests, enforce timeouts, and replace a worker that is lost."""

from __future__ import annotations

import math
import os
import time
from collections.abc import Callable, Iterator, Sequence

from pylit import results, system
from pylit.execution.clock import timeout_message
from pylit.execution.services import Services
from pylit.results import Result
from pylit.suite.config import faults_reported
from pylit.suite.lit_config import LitConfig
from pylit.suite.test import Test
from pylit.workers import messages
from pylit.workers.assignee import Assignee
from pylit.workers.backlog import Backlog
from pylit.workers.worker import Work

_GRACE_SECONDS = 1.0  # for a worker to hand in the output of a test that timed out
_START_SECONDS = 60.0  # for a spawned worker to load the tests
_WAKE_SECONDS = 0.1  # how soon a request to stop is noticed
_STOPPED_SECONDS = 1.0  # To wake this late means that the run was stopped, as by Ctrl-Z. No test pays for it.
# After a quick test a worker is given more in advance, so that it never waits for the parent. They are taken
# back from behind a slow test, and whenever another worker has none.
_QUICK_SECONDS, _SLOW_SECONDS = 0.05, 0.1
_MOST_IN_ADVANCE = 8


class Pool:
    """Workers inherit `tests` when they start, so only a number goes to them for each.

    The work for one result does not grow with the number of workers.
    """

    def __init__(self, tests: Sequence[Test], lit_config: LitConfig, services: Services, size: int) -> None:
        self._work = Work(tests, lit_config, services, size)
        self._numbers = {test: number for number, test in enumerate(tests)}
        self._lit_config = lit_config
        self._size = size
        self._then_rest = False
        self._workers: dict[int, Assignee] = {}  # by the pipe on which each answers
        self._idle: list[Assignee] = []
        self._answers = system.PipeReader()
        self._backlog = Backlog((), {})
        self._next_deadline = math.inf  # No worker's is earlier.

    def __enter__(self) -> Pool:
        return self

    def __exit__(self, *_: object) -> None:
        self._kill([each for each in self._workers.values() if each.queue])
        for each in self._workers.values():
            os.close(each.handle.requests)
        deadline = time.monotonic() + _GRACE_SECONDS
        while self._workers and (seconds := deadline - time.monotonic()) > 0:
            for descriptor, data in self._answers.read(seconds):
                if not data:
                    self._forget(self._workers[descriptor])
        system.kill_trees(*(each.handle.pid for each in self._workers.values()))
        for each in list(self._workers.values()):
            self._forget(each)

    def run(
        self, tests: Sequence[Test], should_stop: Callable[[], bool] = bool, then_rest: bool = False
    ) -> Iterator[Test]:
        """Give each test back as it gets its result. Those that `should_stop` cuts off get none."""
        self._then_rest = then_rest
        with faults_reported(self._lit_config, "config.parallelism_group failed"):
            self._backlog = Backlog(tests, self._lit_config.parallelism_groups)
        yield from self._collect(0, should_stop)  # A worker may have died while it was idle.
        next_look = 0.0
        while not should_stop():
            if next_look <= (now := time.monotonic()):
                self._take_back(now - _SLOW_SECONDS)
                next_look = now + _SLOW_SECONDS
            is_growing = self._hand_out()
            if len(self._idle) == len(self._workers):
                return
            seconds = 0 if is_growing else min(_WAKE_SECONDS, self._next_deadline - time.monotonic())
            yield from self._collect(max(0, seconds), should_stop)
            if self._next_deadline <= time.monotonic():
                yield from self._enforce_deadlines(should_stop)
        while finished := list(self._collect(0, should_stop)):
            yield from finished
        for each in list(self._workers.values()):
            if each.first_failure:  # It stands, although the test's other runs were cut off.
                test = each.queue.popleft()
                test.result = each.first_failure
                self._retire(each)
                yield test

    def _hand_out(self) -> bool:
        """Says whether it added a worker. It adds one at a time, so that no result waits for all to start."""
        while self._idle and (test := self._next_test()):
            self._give(self._idle.pop(), [test])
        if self._idle or len(self._workers) == self._size or not (test := self._next_test()):
            return False
        if new := self._add_worker():
            self._give(new, [test])
            new.deadline += _START_SECONDS  # until it says that it has started
        else:
            self._backlog.put_back(test)
        return True

    def _next_test(self) -> Test | None:
        """For a worker that has none."""
        if not (test := self._backlog.take()):
            self._take_back(math.inf)
        return test or self._backlog.take()

    def _add_worker(self) -> Assignee | None:
        try:
            started = system.start_worker(self._work.serve, (each.handle for each in self._workers.values()))
        except OSError as error:  # The system is out of processes or memory.
            if not self._workers:
                self._lit_config.stop(f"cannot start a worker: {error.strerror}")
            self._size = len(self._workers)
            self._lit_config.report("warning", f"going on with {self._size} workers: {error.strerror}")
            return None
        self._answers.add(started.answers)
        self._workers[started.answers] = worker = Assignee(started)
        return worker

    def _give(self, each: Assignee, tests: Sequence[Test]) -> None:
        was_idle = not each.queue
        each.give(tests, [messages.Run(self._numbers[test], self._then_rest) for test in tests])
        if was_idle:
            self._start_clock(each)

    def _give_in_advance(self, each: Assignee) -> None:
        if each.can_give_back and not self._lit_config.options.max_failures:
            count = min(_MOST_IN_ADVANCE, len(self._backlog) // self._size)
            if tests := [test for _ in range(count) if (test := self._backlog.take())]:
                self._give(each, tests)

    def _take_back(self, moment: float) -> None:
        """The tests that wait behind one which began before `moment`, so that other workers can have them."""
        for each in self._workers.values():
            if len(each.queue) > 1 and each.started < moment:
                for test in each.give_back():
                    self._backlog.put_back(test)

    def _start_clock(self, each: Assignee, limit: float | None = None) -> None:
        each.started = time.monotonic()
        each.limit = self._lit_config.timeout_for(each.queue[0].config) if limit is None else limit
        each.deadline = each.started + (each.limit or math.inf)
        self._next_deadline = min(self._next_deadline, each.deadline)

    def _collect(self, seconds: float, should_stop: Callable[[], bool]) -> Iterator[Test]:
        due = time.monotonic() + seconds
        answers = self._answers.read(seconds)
        if (stopped := time.monotonic() - due) > _STOPPED_SECONDS:
            for each in self._workers.values():
                each.deadline += stopped
        for descriptor, data in answers:
            each = self._workers[descriptor]
            if data:
                for message in each.inbox.receive(data):
                    if isinstance(message, messages.Finished):
                        yield self._finish(each, message.result)
                    elif isinstance(message, messages.FailedOnce):
                        each.first_failure = message.result
                    elif each.is_overdue:
                        continue
                    elif isinstance(message, messages.DeadlineMoved):
                        each.deadline += message.seconds
                        self._next_deadline = min(self._next_deadline, each.deadline)
                    elif isinstance(message, messages.ClockRestarted):
                        self._start_clock(each, message.seconds)
            elif each.queue and not should_stop():
                yield self._lose(each)
            else:  # Ctrl-C reaches the workers too, and their tests are not to blame.
                self._retire(each)

    def _finish(self, each: Assignee, result: Result) -> Test:
        test = each.queue.popleft()
        test.result, each.first_failure = result, None
        self._backlog.release(test)
        if each.is_overdue:
            self._retire(each)
            return test
        if each.queue:
            self._start_clock(each)
        if len(each.queue) <= 1 and (result.elapsed or 0) < _QUICK_SECONDS:
            self._give_in_advance(each)
        if not each.queue:
            self._idle.append(each)
        return test

    def _enforce_deadlines(self, should_stop: Callable[[], bool]) -> Iterator[Test]:
        now = time.monotonic()
        yield from self._collect(
            0, should_stop
        )  # A result that waits to be read is not late: the parent was.
        for each in [each for each in self._workers.values() if each.queue and each.deadline <= now]:
            if each.is_overdue:
                yield self._lose(each)
            else:
                each.is_overdue, each.deadline = True, time.monotonic() + _GRACE_SECONDS
                system.call_time(each.handle)
        self._next_deadline = min((x.deadline for x in self._workers.values() if x.queue), default=math.inf)

    def _lose(self, each: Assignee) -> Test:
        """The worker will give no result for its test."""
        test = each.queue.popleft()
        self._backlog.release(test)
        self._retire(each)
        if each.is_overdue:
            test.result = Result(results.TIMEOUT, timeout_message(each.limit))
        else:
            code = each.handle.process.wait()
            self._kill_orphans_of(test)
            ending = f"was killed by signal {-code}" if code < 0 else f"exited with status {code}"
            test.result = Result(results.FAIL, f"The worker process {ending} while it ran this test.\n")
        if first := each.first_failure:  # Under --repeat, the first failure stands for all the runs.
            first.output += f"\nA later run ended the repeats. {test.result.output}"
            test.result = first
        test.result.elapsed = time.monotonic() - each.started
        test.result.start, test.result.pid = time.time() - test.result.elapsed, each.handle.pid
        return test

    def _kill_orphans_of(self, test: Test) -> None:
        """A worker that was killed has let go of its children. Only their environment still tells them."""
        scratch, temporary = self._work.services.toolboxes.scratch, test.config.environment.get("TMPDIR", "")
        if scratch and temporary.startswith(scratch.folder()):  # Otherwise they may be another run's.
            system.kill_marked({"TMPDIR": temporary, "LIT_CURRENT_TESTCASE": test.getFullName()})

    def _retire(self, each: Assignee) -> None:
        self._kill([each])
        while each.queue:
            self._backlog.put_back(each.queue.pop())

    def _kill(self, workers: Sequence[Assignee]) -> None:
        system.kill_trees(*(each.handle.pid for each in workers))
        for each in workers:
            os.close(each.handle.requests)
            self._forget(each)

    def _forget(self, each: Assignee) -> None:
        each.handle.process.wait()
        self._answers.close(each.handle.answers)
        if each.handle.unread is not None:
            os.close(each.handle.unread)
        del self._workers[each.handle.answers]
        if each in self._idle:
            self._idle.remove(each)
