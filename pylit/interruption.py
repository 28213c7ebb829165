"""Requests to end a run: signals, and the end of the program that it runs for."""

from __future__ import annotations

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Interruption:
    """The first signal ends the process, by `SystemExit`. Later ones must not disturb the cleaning up."""

    def __init__(self, is_abandoned: Callable[[], bool] = bool) -> None:
        self._is_abandoned = is_abandoned
        self._signal = 0
        self._is_deferred = False
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            number = getattr(signal, name, None)
            is_under_nohup = name == "SIGHUP" and number and signal.getsignal(number) == signal.SIG_IGN
            if number and not is_under_nohup:
                signal.signal(number, self._receive)

    def has_come(self) -> bool:
        return bool(self._signal) or self._is_abandoned()

    @contextmanager
    def deferred(self) -> Iterator[None]:
        """Within this a request is only noted, so that a run stops between two steps and still reports."""
        self._is_deferred = True
        try:
            yield
        finally:
            self._is_deferred = False
        if self.has_come():
            raise SystemExit(128 + (self._signal or signal.SIGTERM))

    def _receive(self, number: int, _frame: object) -> None:
        if not self._signal:
            self._signal = number
            if not self._is_deferred:
                raise SystemExit(128 + number)
