"""The tests that wait for a worker, held back where their parallelism group is full."""

from __future__ import annotations

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Mapping

from pylit.suite.test import Test


class Backlog:
    def __init__(self, tests: Iterable[Test], limits: Mapping[str, int | None]) -> None:
        self._ready = deque(tests)
        self._limits = limits
        self._groups = {test: group for test in self._ready if (group := group_of(test))}
        self._held: defaultdict[str, deque[Test]] = defaultdict(deque)
        self._running: Counter[str] = Counter()

    def __len__(self) -> int:
        return len(self._ready)

    def take(self) -> Test | None:
        while self._ready:
            test = self._ready.popleft()
            group = self._groups.get(test)
            if group is None:
                return test
            limit = self._limits.get(group)
            if limit is None or self._running[group] < max(limit, 1):
                self._running[group] += 1
                return test
            self._held[group].append(test)
        return None

    def release(self, test: Test) -> None:
        """The test is no longer with a worker."""
        if group := self._groups.get(test):
            self._running[group] -= 1
            if self._held[group]:
                self._ready.appendleft(self._held[group].popleft())

    def put_back(self, test: Test) -> None:
        self.release(test)
        self._ready.appendleft(test)


def group_of(test: Test) -> str | None:
    group = test.config.parallelism_group
    name: str | None = group(test) if callable(group) else group
    return name
