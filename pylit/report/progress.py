"""Progress bars: one that redraws itself on a terminal, and a row of numbers for a log."""

from __future__ import annotations

import os
import sys
import time

from pylit.report import console


class Progress:
    """Shows nothing."""

    def update(self, fraction: float, name: str, has_failures: bool) -> None:
        pass

    def clear(self) -> None:
        """Make room for other output."""


class NumberRow(Progress):
    """`Testing:  0.. 10.. 20..`, begun again after any other output."""

    def __init__(self) -> None:
        self._drawn: int | None = None  # in fiftieths

    def update(self, fraction: float, name: str, has_failures: bool) -> None:
        text = "Testing: " if self._drawn is None else ""
        reached = int(fraction * 50)
        for step in range(self._drawn or 0, reached):
            text += {0: f"{step * 2:2d}", 1: "", 2: ".", 3: ".", 4: " "}[step % 5]
        self._drawn = reached
        if text:
            console.write(text)

    def clear(self) -> None:
        if self._drawn is not None:
            console.write("\n")
        self._drawn = None


class Bar(Progress):
    def __init__(self, interval: float) -> None:
        self._interval = max(interval, 0.03)
        self._start = time.monotonic()
        self._drawn_at: float | None = None
        self._colour = console.wants_colour()

    def update(self, fraction: float, name: str, has_failures: bool) -> None:
        now = time.monotonic()
        if self._drawn_at is not None and now - self._drawn_at < self._interval:
            return
        self._drawn_at = now
        columns = os.get_terminal_size(sys.stdout.fileno()).columns or 80
        width = max(columns // 3, 1)
        bar = ("=" * int(fraction * width)).ljust(width, "-")
        left = round((now - self._start) * (1 - fraction) / fraction) if fraction else 0
        line = f"{fraction:4.0%} [{bar}] ETA {left // 60}:{left % 60:02d} {name}"[: columns - 1]
        if self._colour:
            line = line.replace(bar, f"\x1b[{31 if has_failures else 32}m{bar}\x1b[0m", 1)
        console.write(f"\r{line}\x1b[K")

    def clear(self) -> None:
        if self._drawn_at is not None:
            console.write("\r\x1b[K")
        self._drawn_at = None
