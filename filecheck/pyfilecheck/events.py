"""What the matcher records. Diagnostics, the input dump and `explain` are all drawn from events."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container

    from .directives import Check

FOUND = "found"
ABSENT = "absent"  # A NOT pattern that was rightly not found.
DISCARDED = "discarded"  # A DAG match that overlaps an earlier one.
NOT_FOUND = "not-found"
EXCLUDED = "excluded"
WRONG_LINE = "wrong-line"
INVALID = "invalid"  # A pattern with a value that cannot be filled in.


class Event:
    """One search for a directive's pattern, and how it ended."""

    __slots__ = (
        "captures",
        "check",
        "faults",
        "found",
        "other",
        "outcome",
        "repetition",
        "searched",
        "undefined",
        "values",
    )

    def __init__(
        self, check: Check, outcome: str, searched: tuple[int, int], found: tuple[int, int] | None
    ) -> None:
        self.check = check
        self.outcome = outcome
        self.searched = searched
        self.found = found
        self.repetition = 1
        self.values: dict[int, bytes] = {}
        """What each block that could be filled in stood for, by its offset in the pattern."""
        self.captures: dict[str, tuple[int, int]] = {}
        self.faults: tuple[tuple[int, str], ...] = ()
        self.undefined: Container[str] = ()
        self.other = (0, 0)
        """The earlier match that a discarded one overlaps, or the gap before one on the wrong line."""

    @property
    def is_failure(self) -> bool:
        return self.outcome not in (FOUND, ABSENT, DISCARDED)
