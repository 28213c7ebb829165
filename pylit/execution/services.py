"""What a process offers the tests that it runs."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pylit import system
from pylit.execution.toolbox import Toolboxes


def _no_clock() -> None:
    """Outside a worker nothing measures a test's time."""


class Services(NamedTuple):
    toolboxes: Toolboxes
    """They also have the run's scratch folder."""
    starters: Sequence[system.Starter] = ()
    records_inputs: bool = False
    """A reporter explains failures, and needs to know what the tools read."""
    keeps_matches: bool = False
    restart_clock: Callable[[], None] = _no_clock
    """Gives the running test its full time again."""

    def start(self, launch: system.Launch) -> system.Process:
        for starter in self.starters:
            if (process := starter.start(launch)) is not None:
                return process
        return system.spawn(launch)
