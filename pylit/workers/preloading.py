"""A worker's ways to start a program, as the flags and each test's config have them."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from pylit import system
from pylit.execution.services import Services
from pylit.suite.config import TestingConfig
from pylit.suite.lit_config import LitConfig

if TYPE_CHECKING:
    from pylit.preload.native.starter import NativeStarter

_MOST_SECONDS_OFF_THE_CLOCK = 30


class Preloading:
    def __init__(
        self, lit_config: LitConfig, services: Services, tests: float, move_deadline: Callable[[float], None]
    ) -> None:
        """`tests` is this worker's share of the run."""
        self._move_deadline = move_deadline
        self._lit_config = lit_config
        self._has_deadline = True
        self._afresh = services._replace(starters=())
        self._services = services
        self._native: NativeStarter | None = None
        if system.CAN_CLONE_PROGRAMS and not lit_config.options.no_preload:
            from pylit.preload.native.starter import NativeStarter

            scratch = services.toolboxes.scratch
            shared_folder = scratch.folder() if scratch else None
            self._native = NativeStarter(lit_config.trace, self._off_the_clock, shared_folder, tests)
            self._services = services._replace(make_way=self._native.make_way)
            self._afresh = self._services._replace(starters=())
            self._with_native = self._services._replace(starters=[*services.starters, self._native])

    def services_for(self, config: TestingConfig, is_last: bool) -> Services:
        if config.pylit_no_preload:
            return self._afresh
        if self._native is None:
            return self._services
        self._has_deadline = bool(self._lit_config.timeout_for(config))
        asked = *self._lit_config.options.preload, *config.pylit_preload
        self._native.asked = list(map(os.path.basename, asked))
        # Images that are made for one test do not pay.
        pays = not is_last or self._native.asked or self._native.pids()
        return self._with_native if pays else self._services

    def close(self) -> None:
        if self._native is not None:
            self._native.close()

    @contextmanager
    def _off_the_clock(self) -> Iterator[None]:
        """To make an image is the run's work, and must not time out the test that happens to be running."""
        if not self._has_deadline:
            yield
            return
        start = time.monotonic()
        self._move_deadline(_MOST_SECONDS_OFF_THE_CLOCK)
        try:
            yield
        finally:
            self._move_deadline(time.monotonic() - start - _MOST_SECONDS_OFF_THE_CLOCK)
