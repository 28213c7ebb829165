"""What the host program is told about tests: plain values, which travel as JSON."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from pylit.suite.test import Test


class RunError(Exception):
    """The tests could not be run, because of a bad flag, a missing path or a broken config."""


class FoundTest(NamedTuple):
    name: str  # "suite :: folder/file.ll"
    path: str
    toolchain: str | None


class FinishedTest(NamedTuple):
    name: str
    path: str
    status: str  # "PASS", "FAIL", "XFAIL", "UNSUPPORTED" and so on
    is_failure: bool
    output: str
    elapsed: float | None
    metrics: dict[str, Any]


def result_record(test: Test) -> FinishedTest:
    result = test.result
    assert result is not None
    metrics = {name: value.todata() for name, value in result.metrics.items()}
    code, output = result.code, str(result.output or "")
    return FinishedTest(
        test.getFullName(), test.getFilePath(), code.name, code.isFailure, output, result.elapsed, metrics
    )
