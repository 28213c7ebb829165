"""All copies of an image have the same addresses, and fresh processes do not.

A test may compare two runs to see that no output depends on addresses. So a program is loaded twice, its
calls in a test take turns, and a command that is repeated never gets the same addresses again.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

_LAYOUTS = 2
_OUTPUT_FLAGS = ("-o", "--output")
_JOINED_OUTPUT_FLAGS = ("-o/", "-o=", "--output=", "/out:", "-out:")


class Layouts:
    def __init__(self) -> None:
        self._test = ""
        self._calls = 0
        self._served: set[tuple[object, ...]] = set()

    def next(self, test: str, argv: Sequence[str]) -> int | None:
        """The number of the layout for this call. None means a fresh process."""
        if test != self._test:
            self._test, self._calls = test, 0
            self._served.clear()
        layout = self._calls % _LAYOUTS
        self._calls += 1
        if (call := (layout, *_without_output(argv))) in self._served:
            return None
        self._served.add(call)
        return layout


def _without_output(argv: Sequence[str]) -> list[str]:
    words = [word for before, word in pairwise(argv) if before not in _OUTPUT_FLAGS]
    return [word for word in words if not word.startswith(_JOINED_OUTPUT_FLAGS)]
