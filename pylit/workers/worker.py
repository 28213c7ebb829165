"""A worker's life: receive a test's number, run the test, send its result, and wait for the next."""

from __future__ import annotations

import copy
import os
import pickle
import signal
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import TYPE_CHECKING, NamedTuple

from pylit import results
from pylit.plugins import call_hook
from pylit.results import Result, ResultCode
from pylit.shell.outcome import TimeIsUp
from pylit.suite.config import install_lit_names
from pylit.suite.formats import ShTest
from pylit.suite.toolbox import toolbox_for
from pylit.workers import processes

if TYPE_CHECKING:
    from pylit.suite.lit_config import LitConfig
    from pylit.suite.test import Test

RESTART_CLOCK = "restart the clock"


class _Alarm:
    """Turns the parent's signal into an exception, but only while a test runs."""

    def __init__(self) -> None:
        self.armed = False
        self.rang = False
        if processes.TIME_IS_UP is not None:
            signal.signal(processes.TIME_IS_UP, self._ring)

    def _ring(self, _number: int, _frame: object) -> None:
        self.rang = True
        if self.armed:
            self.armed = False
            raise TimeIsUp


class Work(NamedTuple):
    """A forked worker inherits this. One that is spawned, as on Windows, gets it pickled."""

    tests: Sequence[Test]
    lit_config: LitConfig

    def __reduce__(self) -> tuple[Callable[[bytes], Work], tuple[bytes]]:
        return _unpickle, (pickle.dumps(tuple(self)),)


def _unpickle(data: bytes) -> Work:
    install_lit_names()  # Formats may be of classes in `lit.*`.
    return Work(*pickle.loads(data))


def serve(parent: Connection, work: Work) -> None:
    tests, lit_config = work
    alarm = _Alarm()
    processes.isolate()
    lit_config.restart_clock = lambda: parent.send(RESTART_CLOCK)
    with suppress(EOFError, ConnectionError):
        while (number := parent.recv()) is not None:
            if not alarm.rang:  # Otherwise the parent is about to replace this worker.
                test = copy.copy(tests[number])  # What the run hangs on it is freed afterwards.
                _send(parent, test, _run(test, lit_config, alarm))
                processes.reap_orphans()
    if processes.reap_orphans():
        processes.kill_descendants(os.getpid())


def _run(test: Test, lit_config: LitConfig, alarm: _Alarm) -> Result:
    start, clock = time.time(), time.perf_counter()
    try:
        alarm.armed = True
        result = _execute(test, lit_config)
        alarm.armed = False
    except TimeIsUp:
        result = timed_out(test, lit_config)
    if alarm.rang:
        result.code = results.TIMEOUT  # Whatever caught the exception, the test did not finish in time.
    result.start, result.elapsed, result.pid = start, time.perf_counter() - clock, os.getpid()
    test.setResult(result)
    return result


def _execute(test: Test, lit_config: LitConfig) -> Result:
    if test.config.test_format is None:
        return Result(results.UNRESOLVED, "The suite's config sets no config.test_format")
    try:
        if getattr(test.config.test_format.execute, "__func__", None) is ShTest.execute:
            result: Result = test.config.test_format.execute(test, lit_config)
        else:
            result = _execute_custom(test, lit_config)
        plugins = toolbox_for(test.config, lit_config).plugins
        return (
            call_hook(plugins, "pylit_finish_test", test=test, result=result, lit_config=lit_config) or result
        )
    except OSError as error:
        return Result(results.UNRESOLVED, f"Cannot run the test: {error}\n")
    except (Exception, SystemExit):
        import traceback

        return Result(results.UNRESOLVED, f"Exception during script execution:\n{traceback.format_exc()}\n")


def _execute_custom(test: Test, lit_config: LitConfig) -> Result:
    """lit pickles the config for each test, so formats change it freely, as by adding a substitution."""
    test.config = test.config.copy_for_changes(lit_config)
    answer = test.config.test_format.execute(test, lit_config)
    result = Result(*answer) if isinstance(answer, tuple) else answer
    if not isinstance(result, Result) or not isinstance(result.code, ResultCode):
        raise ValueError(f"unexpected result from test execution: {answer!r}")
    output: object = result.output or ""
    result.output = output.decode("utf-8", "replace") if isinstance(output, bytes) else str(output)
    return result


def _send(parent: Connection, test: Test, result: Result) -> None:
    sys.stdout.flush()  # A custom format may have printed.
    try:
        parent.send((result, test.requires))
    except OSError:
        raise
    except Exception as error:
        parent.send((Result(results.UNRESOLVED, f"The test's result cannot be pickled: {error}\n", 0.0), []))


def timed_out(test: Test, lit_config: LitConfig) -> Result:
    seconds = lit_config.timeout_for(test.config)
    return Result(results.TIMEOUT, f"Timeout: Reached timeout of {seconds:g} seconds\n")
