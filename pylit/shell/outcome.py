"""How a script's run ends, in either shell."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pylit.shell.stage import Stage

KILLED = -9


class TimeIsUp(BaseException):
    """Raised in a worker when its test's time is over, so that it can report the output so far."""


class ScriptRun(NamedTuple):
    exit_code: int
    stdout: str
    stderr: str = ""
    timed_out: bool = False
    unresolved: bool = False
    """A line did not parse, a file could not be opened or a tool refused: there is no verdict."""
    stages: Sequence[Stage] = ()
    """Each command that the internal shell ran, with its `argv`, `status`, `stdout` and `stderr`."""
    last_pipeline: Sequence[Stage] = ()
    """The stages of the pipeline that ran last."""
    attachments: Sequence[object] = ()
    failed_line: int = 0
    """The line of the RUN directive at which the internal shell stopped, if it did."""
