"""One worker as the parent sees it: the tests that it was given, and the clock of the one that it runs."""

from __future__ import annotations

import math
import os
from collections import deque
from collections.abc import Sequence
from contextlib import suppress

from pylit.results import Result
from pylit.suite.test import Test
from pylit.system.spawning import WorkerProcess
from pylit.workers import messages


class Assignee:
    def __init__(self, started: WorkerProcess) -> None:
        self.handle = started
        self.inbox = messages.Inbox()
        self.queue: deque[Test] = deque()  # The first is running.
        self.started = 0.0
        self.limit = 0.0
        self.deadline = math.inf
        self.is_overdue = False
        self.first_failure: Result | None = None  # of the running test, under --repeat

    @property
    def can_give_back(self) -> bool:
        return self.handle.unread is not None

    def give(self, tests: Sequence[Test], requests: Sequence[messages.Run]) -> None:
        self.queue += tests
        with suppress(OSError):  # If the worker is gone, the next read says so.
            os.write(self.handle.requests, b"".join(request.encode() for request in requests))

    def give_back(self) -> list[Test]:
        """Those that it has not begun, last first. A pipe gives each request to only one of its readers."""
        assert self.handle.unread is not None
        try:
            requests = os.read(self.handle.unread, len(self.queue) * messages.RUN_SIZE)
        except BlockingIOError:
            return []
        count = len(requests) // messages.RUN_SIZE
        if count == len(self.queue):  # It keeps the first, whose clock is running.
            os.write(self.handle.requests, requests[: messages.RUN_SIZE])
            count -= 1
        return [self.queue.pop() for _ in range(count)]
