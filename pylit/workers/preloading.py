"""A worker's ways to start a program, as the flags and each test's config have them."""

from __future__ import annotations

import os
import select
from io import BufferedReader
from typing import TYPE_CHECKING, BinaryIO, cast

from pylit import system
from pylit.execution.services import Services
from pylit.suite.config import TestingConfig
from pylit.suite.lit_config import LitConfig

if TYPE_CHECKING:
    from pylit.preload.native.starter import NativeStarter

_IDLE_MILLISECONDS = 100  # pytest asks for one test at a time, with a short pause after each.


class Preloading:
    def __init__(self, lit_config: LitConfig, services: Services) -> None:
        self._options = lit_config.options
        self._afresh = services._replace(starters=())
        self._services = services
        self._native: NativeStarter | None = None
        if system.NAME == "linux" and not self._options.no_preload:
            from pylit.preload.native.starter import NativeStarter

            self._native = NativeStarter(lit_config.trace)
            self._services = services._replace(starters=[*services.starters, self._native])

    def services_for(self, config: TestingConfig) -> Services:
        if self._native is not None:
            self._native.asked = [
                os.path.basename(name) for name in (*self._options.preload, *config.pylit_preload)
            ]
        return self._afresh if config.pylit_no_preload else self._services

    def close_unless_asked(self, requests: BinaryIO) -> None:
        """Wait a moment for a request. An idle worker must not keep a build from writing to its tools."""
        if self._native is None or not self._native.pids():
            return
        os.set_blocking(requests.fileno(), False)
        is_asked = bool(cast(BufferedReader, requests).peek(1))
        os.set_blocking(requests.fileno(), True)
        poll = select.poll()
        poll.register(requests, select.POLLIN)
        if not is_asked and not poll.poll(_IDLE_MILLISECONDS):
            self.close()

    def close(self) -> None:
        if self._native is not None:
            self._native.close()
