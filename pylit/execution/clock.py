"""A worker's side of the running test's time limit, which the parent enforces."""

from __future__ import annotations

from collections.abc import Callable
from contextvars import ContextVar

from pylit.suite.lit_config import LitConfig
from pylit.suite.test import Test


class Clock:
    """A step is a script, or a program that was given the test's limit. As in lit, each has the full time."""

    def __init__(self, tell_parent: Callable[[float], None]) -> None:
        self._tell_parent = tell_parent
        self._usual = self.limit = 0.0
        self._has_had_step = False

    def begin(self, limit: float) -> None:
        """A test starts. The parent knows its limit, and has started counting."""
        self._usual = self.limit = limit
        self._has_had_step = False

    def restart(self) -> None:
        self.begin(self._usual)
        self._tell_parent(self.limit)

    def start_step(self, limit: float) -> None:
        if limit != self.limit or (limit and self._has_had_step):
            self.limit = limit
            self._tell_parent(limit)
        self._has_had_step = True


RUNNING: ContextVar[Clock | None] = ContextVar("clock", default=None)
"""Set in the thread that a worker's alarm interrupts. Elsewhere nothing measures a test's time."""


def restart_clock() -> None:
    """Give the running test its full time again."""
    if clock := RUNNING.get():
        clock.restart()


def limit_of(test: Test, lit_config: LitConfig) -> float:
    """A format may have changed it for this test, even from what the command line says."""
    return float(test.config.maxIndividualTestTime or lit_config.maxIndividualTestTime or 0)


def timeout_message(limit: float) -> str:
    return f"Timeout: Reached timeout of {limit:g} seconds\n"
