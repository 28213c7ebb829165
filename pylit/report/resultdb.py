"""The report of `--resultdb-output`, for LUCI's ResultDB."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterator, Sequence
from datetime import datetime, timezone

from pylit.report.json_report import as_text, document, finished
from pylit.results import TIMEOUT, UNRESOLVED, UNSUPPORTED, XFAIL, XPASS, Result
from pylit.suite.test import Test

_ARTIFACT = "artifact-content-in-request"
# ResultDB's status is what happened; whether that is good is a field of its own.
_STATUS = {XFAIL: "FAIL", XPASS: "PASS", UNSUPPORTED: "SKIP", UNRESOLVED: "ABORT", TIMEOUT: "ABORT"}


def render(tests: Sequence[Test], elapsed: float) -> Iterator[str]:
    return document(_entries(tests), elapsed)


def _entries(tests: Sequence[Test]) -> Iterator[dict[str, object]]:
    for name, result in finished(tests):
        yield _entry(name, result, result)
        yield from (
            _entry(f"{name}:{key}microres", micro, result) for key, micro in result.microResults.items()
        )


def _entry(name: str, result: Result, parent: Result) -> dict[str, object]:
    start = datetime.fromtimestamp(result.start or parent.start or 0, timezone.utc)
    return {
        "testId": name,
        "status": _STATUS.get(result.code, "FAIL" if result.code.isFailure else "PASS"),
        "expected": not result.code.isFailure,
        "start_time": f"{start:%Y-%m-%dT%H:%M:%S.%f}Z",
        "duration": f"{result.elapsed or parent.elapsed or 0:.9f}s",
        "summary_html": f'<p><text-artifact artifact-id="{_ARTIFACT}"></p>',
        "artifacts": {_ARTIFACT: {"contents": b64encode(as_text(result.output).encode()).decode()}},
    }
