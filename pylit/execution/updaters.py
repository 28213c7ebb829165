"""lit's kind of test updaters, each of which sees a command that failed and may mend the cause."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pylit.calls import Call, Command, Trace
from pylit.execution.attempt import Attempt
from pylit.execution.diff_updater import update_reference

Redirect = tuple[tuple[str] | tuple[str, int], str]
"""Such as `((">",), "out")` and `((">&", 2), "1")`."""


class CommandWords(NamedTuple):
    args: list[str]
    """With `not`, `env` and their like."""
    redirects: list[Redirect]


class FailedCommand:
    """What an updater is given, in lit's spelling."""

    def __init__(self, call: Call) -> None:
        redirects: list[Redirect] = [
            (("<",), call.stdin_file or ""),
            ((">",), call.stdout_file or ""),
            ((">", 2), call.stderr_file or ""),
        ]
        self.command = CommandWords(call.words, [(sign, path) for sign, path in redirects if path])
        self.stdout = call.stdout.text()
        self.stderr = call.stderr.text()
        self.exitCode = call.status
        self.timeoutReached = call.timed_out
        self.outputFiles = [(file.path, file.path, file.data) for file in call.written]


def run_updaters(attempt: Attempt, trace: Trace, script: Sequence[Command]) -> str | None:
    """What the first updater that knows this failure did about it."""
    test = attempt.test
    if done := update_reference(trace.calls, test):
        return done
    updaters = [*attempt.lit_config.test_updaters, *getattr(test.config, "test_updaters", ())]
    commands = [f"%dbg({command.label}) {command.text}" for command in script]
    # Earlier lines passed, so what failed in them was meant to.
    failed = [FailedCommand(call) for line in trace.lines[-1:] for call in line.calls if call.status]
    answers = (updater(command, test, commands) for command in failed for updater in updaters)
    return next((str(answer) for answer in answers if answer), None)
