"""The report of `--time-trace-output`: a row for each worker, for Chrome's trace viewer and Perfetto."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from pylit.report.json_report import dumps, finished
from pylit.results import UNSUPPORTED
from pylit.suite.test import Test

_MICROSECONDS = 1_000_000


def render(tests: Sequence[Test], elapsed: float) -> Iterator[str]:
    results = list(finished(tests))
    origin = min((result.start for _, result in results if result.start), default=0.0)
    events = [
        {
            "name": name,
            "ph": "X",
            "pid": result.pid or 0,
            "tid": 1,
            "ts": int(((result.start or origin) - origin) * _MICROSECONDS),
            "dur": int((result.elapsed or 0) * _MICROSECONDS),
        }
        for name, result in results
        if result.code is not UNSUPPORTED
    ]
    yield dumps({"traceEvents": events})
