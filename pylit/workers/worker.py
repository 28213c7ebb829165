"""A worker's life: receive a test's number, run the test, send its result, and wait for the next."""

from __future__ import annotations

import gc
import os
import pickle
import signal
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from functools import cached_property
from typing import BinaryIO

from pylit import results, system
from pylit.calls import TimeIsUp
from pylit.execution import shtest
from pylit.execution.clock import RUNNING, Clock, timeout_message
from pylit.execution.running import run_test
from pylit.execution.services import Services
from pylit.results import Result
from pylit.suite.config import install_lit_names
from pylit.suite.formats import ShTest
from pylit.suite.lit_config import LitConfig
from pylit.suite.test import Test
from pylit.workers import messages
from pylit.workers.preloading import Preloading

_OBJECTS_PER_COLLECTION = 50_000  # A check file makes thousands that all live until its test ends.


class _Alarm:
    """Turns the parent's signal into an exception, but only while a test runs."""

    def __init__(self) -> None:
        self.armed = False
        self.rang = False
        signal.signal(system.TIME_IS_UP, self._ring)

    def _ring(self, _number: int, _frame: object) -> None:
        self.rang = True
        if self.armed:
            self.armed = False
            raise TimeIsUp


class Work:
    """A forked worker inherits this. One that is spawned reads it from a file, which is written once."""

    def __init__(
        self, tests: Sequence[Test], lit_config: LitConfig, services: Services, workers: int
    ) -> None:
        self.tests = tests
        self.lit_config = lit_config
        self.services = services
        self.workers = workers

    def __reduce__(self) -> tuple[Callable[[str], Work], tuple[str]]:
        return _unpickle, (self._file,)

    @cached_property
    def _file(self) -> str:
        try:
            pickled = _pickled((self.tests, self.lit_config, self.services, self.workers))
        except Exception as error:
            self.lit_config.stop(f"on this system workers get the configs by pickling, which failed: {error}")
        scratch = self.services.toolboxes.scratch
        assert scratch is not None
        with open(os.path.join(scratch.folder(), "work.pickle"), "wb") as file:
            file.write(pickled)
        return file.name

    def serve(self, requests: BinaryIO, answers: BinaryIO) -> None:
        def send(data: bytes) -> None:
            answers.write(data)
            answers.flush()

        alarm = _Alarm()
        with open(os.devnull, "rb") as nothing:
            os.dup2(nothing.fileno(), 0)
        system.isolate()
        if scratch := self.services.toolboxes.scratch:
            scratch.export_variables()
        gc.set_threshold(_OBJECTS_PER_COLLECTION)
        clock = Clock(lambda seconds: send(messages.encode(messages.ClockRestarted(seconds))))
        RUNNING.set(clock)
        preloading = Preloading(
            self.lit_config,
            self.services,
            len(self.tests) / self.workers,
            lambda seconds: send(messages.encode(messages.DeadlineMoved(seconds))),
        )
        with suppress(ConnectionError), closing(preloading):
            is_first = may_reap = True
            for request in messages.read_requests(requests):
                if alarm.rang:  # The parent is about to replace this worker.
                    continue
                test = self.tests[request.number]
                clock.begin(self.lit_config.timeout_for(test.config))
                if is_first:
                    clock.restart()  # The time that it took to start is not this test's.
                    is_first = False
                shtest.provide(self.lit_config, preloading.services_for(test.config, request.then_rest))
                result = _run_repeatedly(test, self.lit_config, alarm, clock, send)
                if request.then_rest:
                    preloading.close()
                send(_encoded(result))
                # A format may keep a child for later, and `Popen` takes a lost status for 0.
                may_reap &= type(test.config.test_format) is ShTest
                if may_reap:
                    system.reap_orphans()
        if system.reap_orphans():
            system.kill_descendants(os.getpid())


def _pickled(value: object) -> bytes:
    try:
        return pickle.dumps(value)
    except (pickle.PicklingError, AttributeError, TypeError):
        # This also takes the functions and classes that a config defines.
        import cloudpickle  # type: ignore[import-untyped]

        return bytes(cloudpickle.dumps(value))


def _unpickle(path: str) -> Work:
    install_lit_names()  # Formats may be of classes in `lit.*`.
    with open(path, "rb") as file:
        return Work(*pickle.load(file))


def _run_repeatedly(
    test: Test, lit_config: LitConfig, alarm: _Alarm, clock: Clock, send: Callable[[bytes], None]
) -> Result:
    """The first failure stands for all the runs."""
    result = _run(test.for_one_run(), lit_config, alarm, clock)
    if lit_config.options.repeat == 1 or result.code in (results.UNSUPPORTED, results.EXCLUDED):
        return result
    failed, runs, start = int(result.code.isFailure), 1, result.start or 0
    is_told = False
    while runs < lit_config.options.repeat and not alarm.rang:
        if failed and not is_told:
            result.repeats, is_told = (failed, runs), True
            send(_encoded(result, messages.FailedOnce))
        clock.restart()
        later = _run(test.for_one_run(), lit_config, alarm, clock)
        if not failed and (later.code.isFailure or later.code is results.FLAKYPASS):
            result = later
        failed, runs = failed + later.code.isFailure, runs + 1
    result.repeats, result.start, result.elapsed = (failed, runs), start, time.time() - start
    if failed:
        result.output = f"It failed {failed} of {runs} runs. The first failure:\n{result.output}"
    return result


def _run(test: Test, lit_config: LitConfig, alarm: _Alarm, clock: Clock) -> Result:
    start, counter = time.time(), time.perf_counter()
    try:
        alarm.armed = True
        result = run_test(test, lit_config)
        alarm.armed = False
    except TimeIsUp:
        result = Result(results.TIMEOUT, timeout_message(clock.limit))
    if alarm.rang:
        result.code = results.TIMEOUT  # Whatever caught the exception, the test did not finish in time.
    result.start, result.elapsed, result.pid = start, time.perf_counter() - counter, os.getpid()
    if result.code is results.UNSUPPORTED:
        with suppress(ValueError):
            result.missing_features = test.getMissingRequiredFeatures()
    if lit_config.options.watch:
        from pylit.execution.inputs import inputs_of

        result.attachments.append(inputs_of(result.trace, test, lit_config))
    test.setResult(result)
    return result


def _encoded(result: Result, kind: Callable[[Result], messages.Message] = messages.Finished) -> bytes:
    sys.stdout.flush()  # A custom format may have printed.
    for each in filter(None, (result, result.failed_attempt)):
        each.trace = None
    try:
        return messages.encode(kind(result))
    except Exception as error:
        problem = f"The test's result cannot be pickled: {error}\n"
        return messages.encode(kind(Result(results.UNRESOLVED, problem, 0.0)))
