"""What a reporter is told about a run."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pylit.suite.test import Test


class Reporter:
    """Override the methods that you need. All are called in the main process."""

    wants_inputs = False
    """Whether workers should keep what a failing FileCheck read, and explain each failure."""
    wants_matches = False
    """Whether each FileCheck call of a trace should keep its texts and its matches, for a plugin's hooks."""
    fails_run = False
    """Set it, by the end of `finish`, to make the command exit with 1 although no test failed."""

    def start(self, selected: Sequence[Test], discovered: Sequence[Test], workers: int) -> None:
        """The selected tests are about to run."""

    def test_finished(self, test: Test) -> None:
        """`test.result` is set."""

    def finish(self, selected: Sequence[Test], discovered: Sequence[Test], elapsed: float) -> None:
        """Every test has a result, if only EXCLUDED or SKIPPED. Also called when the run was interrupted."""


def any_has(reporters: Sequence[Reporter], flag: str) -> bool:
    return any(getattr(each, flag, False) for each in reporters)  # A reporter need not be a subclass.
