"""What a process offers the tests that it runs."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pylit import system
from pylit.execution.toolbox import Toolboxes


def _no_images(_words: Sequence[str]) -> None:
    """Nothing is preloaded."""


class Services(NamedTuple):
    toolboxes: Toolboxes
    """They also have the run's scratch folder."""
    starters: Sequence[system.Starter] = ()
    records_inputs: bool = False
    """A reporter explains failures, and needs to know what the tools read."""
    keeps_matches: bool = False
    make_way: Callable[[Sequence[str]], None] = _no_images
    """Ends the images of any program that these words name, so that its file can be written."""

    def start(self, launch: system.Launch) -> system.Process:
        for starter in self.starters:
            if (process := starter.start(launch)) is not None:
                return process
        return system.spawn(launch)
