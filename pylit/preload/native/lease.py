"""How long a program's images wait for the next call.

While they do, nobody can write to the program's file. So each image has a timer with which the kernel kills
it, and which is set again for as long as the program is in use. That also works while the worker is blocked.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from pylit.preload.native.constructors import MOST_SECONDS
from pylit.preload.native.errors import Gone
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
        self._used = 0.0

    @property
    def seconds(self) -> float:
        return min(max(_PER_START * self.saved_seconds, SHORTEST), LONGEST)

    def note_use(self) -> None:
        self._used = time.monotonic()

    def renew(self) -> bool:
        """False if it has run out."""
        now, seconds, images = time.monotonic(), self.seconds, self._images()
        if now - self._used > _MOST_UNUSED * seconds or any(image.expiry < now for image in images):
            return False
        self._set(seconds, [image for image in images if not seconds / 2 < image.expiry - now <= seconds])
        return True

    @contextmanager
    def suspended(self, is_brief: bool = False) -> Iterator[None]:
        """For work that may take longer. After an exception the caller must end the images.

        It `is_brief` if it goes through a start-up whose time is known, since the lease is many times that.
        """
        if not is_brief or self.seconds == LONGEST:
            self._set(2 * MOST_SECONDS, self._images())
        with self._off_the_clock():
            yield
        self.note_use()
        if not self.renew():
            raise Gone

    def _set(self, seconds: float, images: list[Image]) -> None:
        for image in images:
            image.runner.perform([image.live_for(seconds)])
