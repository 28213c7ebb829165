"""All copies of an image have the same addresses, and fresh processes do not.

A test may compare two runs to see that no output depends on addresses. So a program is loaded more than
once, successive calls in a test get different layouts, and a repeated command never gets the same one again.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

USUAL_LAYOUTS, _MOST_LAYOUTS = 2, 4
_OUTPUT_FLAGS = ("-o", "--output")
_JOINED_OUTPUT_FLAGS = ("-o/", "-o=", "--output=", "/out:", "-out:")


class Layouts:
    def __init__(self) -> None:
        self._test = ""
        self._latest: int | None = None
        self._served: set[tuple[int | None, tuple[str, ...]]] = set()

    def next(self, test: str, argv: Sequence[str]) -> int | None:
        """The number of the layout for this call. None means a fresh process."""
        if test != self._test:
            self._test, self._latest = test, None
            self._served.clear()
        command = tuple(_without_output(argv))
        unused = (each for each in range(_MOST_LAYOUTS) if (each, command) not in self._served)
        self._latest = next((each for each in unused if each != self._latest), None)
        self._served.add((self._latest, command))
        return self._latest


def _without_output(argv: Sequence[str]) -> list[str]:
    words = [word for before, word in pairwise(argv) if before not in _OUTPUT_FLAGS]
    return [word for word in words if not word.startswith(_JOINED_OUTPUT_FLAGS)]
