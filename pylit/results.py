"""How a test ends. Custom formats build these objects, so they keep lit's spellings."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from pylit.calls import Trace


class ResultCode:
    """A status such as PASS. There is one object for each name; a config may add its own."""

    _by_name: ClassVar[dict[str, ResultCode]] = {}

    name: str
    label: str
    isFailure: bool

    def __new__(cls, name: str, label: str, isFailure: bool) -> ResultCode:
        code = cls._by_name.get(name)
        if code is None:
            code = cls._by_name[name] = super().__new__(cls)
        code.name, code.label, code.isFailure = name, label, isFailure  # A config may redefine one.
        return code

    def __reduce__(self) -> tuple[Callable[[str, str, bool], ResultCode], tuple[str, str, bool]]:
        return ResultCode._received, (self.name, self.label, self.isFailure)

    @staticmethod
    def _received(name: str, label: str, isFailure: bool) -> ResultCode:
        """A spawned worker has not run the configs, so its definition must not replace ours."""
        return ResultCode._by_name.get(name) or ResultCode(name, label, isFailure)

    def __repr__(self) -> str:
        return f"ResultCode{(self.name, self.isFailure)!r}"

    @staticmethod
    def all_codes() -> list[ResultCode]:
        """In the order of their creation, which is the order of the summary."""
        return list(ResultCode._by_name.values())


EXCLUDED = ResultCode("EXCLUDED", "Excluded", False)
SKIPPED = ResultCode("SKIPPED", "Skipped", False)
UNSUPPORTED = ResultCode("UNSUPPORTED", "Unsupported", False)
PASS = ResultCode("PASS", "Passed", False)
FLAKYPASS = ResultCode("FLAKYPASS", "Passed With Retry", False)
FIXED = ResultCode("FIXED", "Passed After Update", False)
XFAIL = ResultCode("XFAIL", "Expectedly Failed", False)
UNRESOLVED = ResultCode("UNRESOLVED", "Unresolved", True)
TIMEOUT = ResultCode("TIMEOUT", "Timed Out", True)
FAIL = ResultCode("FAIL", "Failed", True)
XPASS = ResultCode("XPASS", "Unexpectedly Passed", True)


class MetricValue:
    """A measurement that a test reports beside its status."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def format(self) -> str:
        """For the terminal."""
        return str(self.value)

    def todata(self) -> Any:
        """For the JSON report."""
        return self.value


class IntMetricValue(MetricValue):
    pass


class RealMetricValue(MetricValue):
    def format(self) -> str:
        return f"{self.value:.4f}"


class JSONMetricValue(MetricValue):
    def __init__(self, value: Any) -> None:
        super().__init__(value)
        self.format()  # Fail in the test that gave the value, not when the report is written.

    def format(self) -> str:
        return json.dumps(self.value, indent=2, sort_keys=True)


def toMetricValue(value: Any) -> MetricValue:
    if isinstance(value, MetricValue):
        return value
    if isinstance(value, int):
        return IntMetricValue(value)
    return RealMetricValue(value) if isinstance(value, float) else JSONMetricValue(value)


class Result:
    """One test's status, output and measurements. It is pickled on its way from the worker."""

    trace: Trace | None = None
    """What the test's script did. It stays in the worker."""
    failed_attempt: Result | None = None
    """For a FLAKYPASS, the last that failed."""
    repeats: tuple[int, int] | None = None
    """Under --repeat, how many runs failed and how many there were."""
    missing_features: Sequence[str] = ()
    """The REQUIRES expressions that made the test UNSUPPORTED."""

    def __init__(
        self,
        code: ResultCode,
        output: str = "",
        elapsed: float | None = None,
        attempts: int = 1,
        max_allowed_attempts: int | None = None,
        test_updater_outputs: list[str | None] | None = None,
    ) -> None:
        self.code = code
        self._output: str | Callable[[], str] = output
        self.elapsed = elapsed
        self.start: float | None = None
        self.pid: int | None = None
        self.metrics: dict[str, MetricValue] = {}
        self.microResults: dict[str, Result] = {}
        self.attempts = attempts
        self.max_allowed_attempts = max_allowed_attempts
        self.test_updater_outputs = test_updater_outputs or []
        self.attachments: list[object] = []  # picklable objects, from `pylit_finish_test` to reporters

    @property
    def output(self) -> str:
        return self._output() if callable(self._output) else self._output

    @output.setter
    def output(self, text: str) -> None:
        self._output = text

    def read_output_with(self, read: Callable[[], str]) -> None:
        """Let go of the output, which is kept somewhere else."""
        self._output = read

    def addMetric(self, name: str, value: MetricValue) -> None:
        if name in self.metrics:
            raise ValueError(f"result already includes metrics for {name!r}")
        if not isinstance(value, MetricValue):
            raise TypeError(f"unexpected metric value: {value!r}")
        self.metrics[name] = value

    def addMicroResult(self, name: str, microResult: Result) -> None:
        if name in self.microResults:
            raise ValueError(f"Result already includes microResult for {name!r}")
        if not isinstance(microResult, Result):
            raise TypeError(f"unexpected MicroResult value {microResult!r}")
        self.microResults[name] = microResult
