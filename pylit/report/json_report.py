"""The report of `-o`, in lit's JSON format."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from numbers import Integral
from typing import SupportsFloat

from pylit.results import EXCLUDED, SKIPPED, Result
from pylit.suite.test import Test
from pylit.version import LIT_VERSION


def render(tests: Sequence[Test], elapsed: float) -> Iterator[str]:
    return document(_entries(tests), elapsed)


def _entries(tests: Sequence[Test]) -> Iterator[dict[str, object]]:
    for name, result in finished(tests):
        yield from (_entry(f"{name}:{key}", micro) for key, micro in result.microResults.items())
        yield _entry(name, result)


def finished(tests: Sequence[Test]) -> Iterator[tuple[str, Result]]:
    """The name and result of each test that had its turn."""
    for test in tests:
        if test.result and test.result.code not in (EXCLUDED, SKIPPED):
            yield test.getFullName(), test.result


def document(entries: Iterable[dict[str, object]], elapsed: float) -> Iterator[str]:
    """In pieces, so that the outputs of all tests are never in memory together."""
    version = [int(part) for part in LIT_VERSION.split(".")]
    head, _, tail = dumps({"__version__": version, "elapsed": elapsed, "tests": []}).rpartition("[]")
    yield head + "["
    separator = ""
    for entry in entries:
        yield separator + f"\n{dumps(entry)}".replace("\n", "\n    ")
        separator = ","
    yield ("\n  ]" if separator else "]") + tail + "\n"


def dumps(data: object) -> str:
    return json.dumps(_portable(data), indent=2, sort_keys=True)


def without_surrogates(text: str) -> str:
    """Bytes that were not UTF-8 arrive as lone surrogates, which strict readers reject."""
    return text if text.isascii() else re.sub("[\ud800-\udfff]", "\ufffd", text)


def as_text(output: object) -> str:
    """A micro result's output is whatever its format put there."""
    if isinstance(output, bytes):
        return output.decode("utf-8", "replace")
    return "" if output is None else without_surrogates(str(output))


def _portable(data: object) -> object:
    if isinstance(data, str):
        return without_surrogates(data)
    if data is None or isinstance(data, int):
        return data
    if isinstance(data, float):
        return data if math.isfinite(data) else None  # JSON has no NaN.
    if isinstance(data, dict):
        return {_portable(key): _portable(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [_portable(item) for item in data]
    if isinstance(data, Integral):  # A metric may be a number of any library's.
        return int(data)
    if isinstance(data, SupportsFloat):
        return _portable(float(data))
    return as_text(data)


def _entry(name: str, result: Result) -> dict[str, object]:
    entry: dict[str, object] = {
        "name": name,
        "code": result.code.name,
        "output": result.output,
        "elapsed": result.elapsed,
    }
    if result.metrics:
        entry["metrics"] = {key: value.todata() for key, value in result.metrics.items()}
    return entry
