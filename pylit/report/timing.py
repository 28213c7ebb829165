"""The slowest tests and the histogram that `--time-tests` prints."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence

from pylit.suite.test import Test

_RULE = "-" * 74
_BAR_WIDTH = 40
_MIN_ROWS = 11


def render(tests: Sequence[Test], slowest_limit: int | None) -> str:
    times = [
        (test.getFullName(), test.result.elapsed) for test in tests if test.result and test.result.elapsed
    ]
    return render_times(times, slowest_limit)


def render_times(times: Sequence[tuple[str, float]], slowest_limit: int | None) -> str:
    if not times:
        return ""
    slowest = sorted(times, key=lambda item: item[1])[::-1][:slowest_limit]
    lines = [
        f"Slowest Tests ({len(slowest)} of {len(times)}):",
        _RULE,
        *(f"{seconds:.2f}s: {name}" for name, seconds in slowest),
        "",
        f"Test Times ({len(times)}):",
        _RULE,
        *_histogram([seconds for _, seconds in times]),
        _RULE,
    ]
    return "\n".join(lines) + "\n"


def _histogram(times: list[float]) -> Iterator[str]:
    longest = max(*times, 1e-9)
    exponent = math.floor(math.log10(longest))
    # The widest round step that still gives enough rows.
    step, decimals = next(
        (digit * 10.0**power, max(0, 1 - power))
        for power in (exponent, exponent - 1, exponent - 2)
        for digit in (5, 2, 1)
        if math.ceil(longest / (digit * 10.0**power)) >= _MIN_ROWS
    )
    rows = math.ceil(longest / step)
    counts = Counter(min(int(seconds / step), rows - 1) for seconds in times)
    width = math.ceil(math.log10(longest)) + (decimals and decimals + 1)
    count_width = math.ceil(math.log10(len(times)))
    titles = {"Range": 2 * width + 5, "Percentage": _BAR_WIDTH, "Count": 2 * count_width + 1}
    yield " :: ".join(f"[{title.center(size)}]" for title, size in titles.items())
    yield _RULE
    for row in reversed(range(rows)):
        low, high = (f"{edge * step:{width}.{decimals}f}s" for edge in (row, row + 1))
        bar = "*" * (_BAR_WIDTH * counts[row] // len(times))
        yield f"[{low},{high}) :: [{bar:{_BAR_WIDTH}}] :: [{counts[row]:{count_width or 1}}/{len(times)}]"
