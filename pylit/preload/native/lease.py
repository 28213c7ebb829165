"""How long a program's images wait for the next call.

While they do, nobody can write to the program's file. So a thread ends those whose lease has run out. That
also works while the worker is idle, or waits for some other program.
"""

from __future__ import annotations

import signal
import threading
import time
from collections.abc import Callable

SHORTEST, LONGEST = 0.6, 10.0

_PER_START = 20  # Calls that are further apart than this many start-ups would gain under 5%.
_MOST_UNUSED = 8  # leases, for which calls of other preloaded programs keep the images
_SWEEP_SECONDS = 0.1


class Lease:
    def __init__(self) -> None:
        self.saved_seconds = 0.0
        """By each call."""
        self.used = time.monotonic()

    def has_run_out(self, any_used: float) -> bool:
        """`any_used` is when a call of any preloaded tool was last seen to run."""
        seconds = min(max(_PER_START * self.saved_seconds, SHORTEST), LONGEST)
        return time.monotonic() > min(max(self.used, any_used) + seconds, self.used + _MOST_UNUSED * seconds)


class Sweeper:
    """Calls `sweep` now and then, under `lock`, until it says that no image is left."""

    def __init__(self, sweep: Callable[[], bool]) -> None:
        self.lock = threading.RLock()
        self._sweep = sweep
        self._is_running = False

    def ensure_running(self) -> None:
        """The caller holds the lock."""
        if not self._is_running:
            threading.Thread(target=self._run, name="pylit-sweeper", daemon=True).start()
            self._is_running = True

    def _run(self) -> None:
        signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())  # They must wake the main thread.
        while True:
            time.sleep(_SWEEP_SECONDS)
            with self.lock:
                if not self._sweep():
                    self._is_running = False
                    return
