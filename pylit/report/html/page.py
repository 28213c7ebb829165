"""Put a run's results into the page. They travel as JSON, which the script only ever shows as text."""

from __future__ import annotations

import json
import time
from base64 import b64encode
from collections import Counter
from collections.abc import Sequence
from hashlib import sha256
from importlib.resources import files
from string import Template
from typing import TYPE_CHECKING

from pylit import results
from pylit.report import toolchains
from pylit.report.failure.rerun import Rerun
from pylit.report.failure.text import brief, counted, output_lines, printable
from pylit.report.failure.view import diagnosis_of, next_steps
from pylit.results import Result, ResultCode
from pylit.version import VERSION

if TYPE_CHECKING:
    from pylit.suite.lit_config import LitConfig
    from pylit.suite.test import Test

# In characters: the output of one test, and the outputs and explanations of all.
_OUTPUT_LIMIT = 100_000
_DETAILS_LIMIT = 24 << 20
_WITH_REASON = (results.UNSUPPORTED, results.EXCLUDED)


def render(tests: Sequence[Test], elapsed: float, lit_config: LitConfig, plugins: Sequence[object]) -> str:
    ended = [(test, test.result) for test in tests if test.result]
    title = _title(Counter(result.code for _, result in ended), lit_config.noExecute)
    if lit_config.options.report_failures_only:  # The title still tells of the whole run.
        ended = [(test, result) for test, result in ended if result.code.isFailure]
    ended.sort(key=lambda pair: (not pair[1].code.isFailure, pair[0].getFullName()))
    counts = Counter(result.code for _, result in ended)
    codes = sorted(counts, key=lambda code: (not code.isFailure, -counts[code], code.name))
    entries = _Entries([result for _, result in ended], lit_config)
    data = {
        "version": VERSION,
        "finished": time.strftime("%Y-%m-%d %H:%M:%S %z"),
        "elapsed": elapsed,
        "suites": sorted({printable(str(test.suite.config.name)) for test in tests}),
        "toolchains": toolchains.notices(tests, lit_config, plugins),
        "failuresOnly": lit_config.options.report_failures_only,
        "statuses": [_status(code, counts[code]) for code in codes],
        "tests": [entries.entry(test, result, codes.index(result.code)) for test, result in ended],
    }
    style, script = _asset("page.css"), _asset("page.js")
    return Template(_asset("page.html")).substitute(
        title=title,
        policy=f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}",
        style=style,
        script=script,
        # With no "<" in it, nothing can end the element that holds it.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
    )


def _title(counts: Counter[ResultCode], ran_nothing: bool) -> str:
    """It may be all that is read, so a run that was cut short must not look like one that passed."""
    failures = sum(count for code, count in counts.items() if code.isFailure)
    title = f"{counted(failures, 'failure')} in {counted(counts.total(), 'test')}"
    if ran_nothing:
        return f"{title}, none run (--no-execute)"
    return f"{title}, {counts[results.SKIPPED]:,} skipped" if counts[results.SKIPPED] else title


class _Entries:
    def __init__(self, all_results: Sequence[Result], lit_config: LitConfig) -> None:
        timed = sorted((r for r in all_results if r.start and r.pid), key=lambda result: result.start or 0)
        self._origin = (timed[0].start or 0) if timed else 0
        self._lanes = _lanes(timed)
        self._rerun = Rerun(lit_config)
        self._room = _DETAILS_LIMIT

    def entry(self, test: Test, result: Result, status: int) -> dict[str, object]:
        entry: dict[str, object] = {"name": printable(test.getFullName()), "status": status}
        if result.elapsed is not None:
            entry["seconds"] = round(result.elapsed, 4)
        if result.start and result.pid:
            entry |= {"start": round(result.start - self._origin, 4), "lane": self._lanes[result.pid]}
        if result.code.isFailure:
            entry |= {"rerun": self._rerun.command(test), **self._details(result)}
        elif result.code in _WITH_REASON and result.output:
            entry["reason"] = brief(str(result.output))
        return entry

    def _details(self, result: Result) -> dict[str, object]:
        diagnosis = diagnosis_of(result)
        findings = [(each.place.shown, *each[1:]) for each in diagnosis.findings]
        details: dict[str, object] = {"reason": diagnosis.findings[0].headline}
        details["abridged"] = diagnosis.is_abridged
        if self._room < 0:
            return details | {"abridged": True}
        output, steps = _output(str(result.output)), list(next_steps(diagnosis))
        self._room -= len(output) + len(repr((findings, steps)))
        return details | {
            "findings": findings,
            "listing": diagnosis.listing,
            "output": output,
            "steps": steps,
        }


def _lanes(timed: Sequence[Result]) -> dict[int | None, int]:
    """A row of the timeline for each process. One that replaces a lost worker takes over its row."""
    ends = {result.pid: (result.start or 0) + (result.elapsed or 0) for result in timed}
    lanes: dict[int | None, int] = {}
    busy_until: list[float] = []
    for result in timed:
        if result.pid not in lanes:
            free = (lane for lane, end in enumerate(busy_until) if end <= (result.start or 0))
            lane = lanes[result.pid] = next(free, len(busy_until))
            busy_until[lane : lane + 1] = [ends[result.pid]]
    return lanes


def _output(output: str) -> str:
    if (left_out := len(output) - _OUTPUT_LIMIT) > 0:
        half = _OUTPUT_LIMIT // 2
        output = f"{output[:half]}\n... {left_out:,} characters left out ...\n{output[-half:]}"
    return "\n".join("\t".join(map(printable, line.split("\t"))) for line in output_lines(output))


def _status(code: ResultCode, count: int) -> dict[str, object]:
    is_pass = code in (results.PASS, results.FLAKYPASS, results.FIXED, results.XFAIL)
    tone = "bad" if code.isFailure else "good" if is_pass else "idle"
    return {"name": printable(code.name), "label": printable(code.label), "tone": tone, "count": count}


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def _digest(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
