"""How long a program's images wait for the next call.

While they do, nobody can write to the program's file. So each image has a timer with which the kernel kills
it, and which is set again for as long as the program is in use. That also works while the worker is blocked.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from pylit.preload.native.constructors import MOST_SECONDS
from pylit.preload.native.image import Image

OffTheClock = Callable[[], AbstractContextManager[object]]

SHORTEST, LONGEST = 0.6, 10.0

_PER_START = 20  # Calls that are further apart than this many start-ups would gain under 5%.
_MOST_UNUSED = 8  # leases, for which calls of other preloaded programs keep the images


class Lease:
    def __init__(self, images: Callable[[], list[Image]], off_the_clock: OffTheClock) -> None:
        self._off_the_clock = off_the_clock
        self._images = images
        self.saved_seconds = 0.0
        """By each call."""
        self._renewed = self._used = 0.0

    @property
    def seconds(self) -> float:
        return min(max(_PER_START * self.saved_seconds, SHORTEST), LONGEST)

    def note_use(self) -> None:
        self._used = time.monotonic()

    def renew(self) -> bool:
        """False if it has run out."""
        now, seconds = time.monotonic(), self.seconds
        has_run_out = now - self._renewed > seconds or now - self._used > _MOST_UNUSED * seconds
        if has_run_out:
            self._renewed = now
        elif now - self._renewed > seconds / 2:
            self._set(seconds)
        return not has_run_out

    @contextmanager
    def suspended(self, is_brief: bool = False) -> Iterator[None]:
        """For work that may take longer. After an exception the caller must end the images.

        It `is_brief` if it goes through a start-up whose time is known, since the lease is many times that.
        """
        if not is_brief or self.seconds == LONGEST:
            self._set(2 * MOST_SECONDS)
        with self._off_the_clock():
            yield
        self._set(self.seconds)
        self.note_use()

    def _set(self, seconds: float) -> None:
        self._renewed = time.monotonic()
        for image in self._images():
            image.runner.perform([image.live_for(seconds)])
