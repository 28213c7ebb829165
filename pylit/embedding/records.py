"""What the host program is told about tests: plain values, which travel as JSON."""

from __future__ import annotations

from typing import Any, NamedTuple


class RunError(Exception):
    """The tests could not be run, because of a bad flag, a missing path or a broken config."""


class FoundTest(NamedTuple):
    name: str  # "suite :: folder/file.ll"
    path: str
    toolchain: str | None
    identity: str = ""
    """The same under whichever root the test is found, and different in each build of its suite."""


class FinishedTest(NamedTuple):
    name: str
    path: str
    status: str  # "PASS", "FAIL", "XFAIL", "UNSUPPORTED" and so on
    is_failure: bool
    output: str
    elapsed: float | None
    metrics: dict[str, Any]
    updates: str = ""
    """What --update-tests did to the test's files."""
    explanation: str = ""
    """From a `Runner`: the failure view."""
