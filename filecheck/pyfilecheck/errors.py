"""The errors that FileCheck raises, and the limits past which it refuses."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .source import Source

MAX_NESTING = 64
"""Parentheses within each other, in a regex or a numeric expression."""
MAX_REGEX_STEPS = 100_000
"""The size of one regex with its counted repetitions written out."""
MAX_BACKREFERENCE_TRIES = 1_000_000
"""Partial matches, on one line of input, of a pattern that uses a variable it has just defined."""
MAX_DIGITS = 1_000
"""Decimal digits in a number, and in a format's precision."""

NO_CHECK_FILE = "<check-file> not specified"

# The causes of an error, and of a command's `Outcome`.
BAD_USAGE, UNKNOWN_FLAG, UNREADABLE_FILE = "bad-usage", "unknown-flag", "unreadable-file"
BAD_CHECK_FILE, UNUSED_PREFIX, OVER_LIMIT = "bad-check-file", "unused-prefix", "over-limit"
EMPTY_INPUT, MISMATCH = "empty-input", "mismatch"


class UsageError(ValueError):
    """The options are wrong, or a file cannot be read. The text is what the command prints."""

    def __init__(self, message: str, exit_code: int = 2, cause: str = BAD_USAGE) -> None:
        super().__init__(message)
        self.exit_code = exit_code
        self.cause = cause


class CheckSyntaxError(ValueError):
    """The check text is malformed. `line` and `column` are None when no one place is to blame."""

    def __init__(
        self, diagnostic: str, message: str, line: int | None, column: int | None, cause: str = BAD_CHECK_FILE
    ) -> None:
        super().__init__(diagnostic, message, line, column, cause)
        self.cause = cause
        self.diagnostic = diagnostic
        self.message = message
        self.line = line
        self.column = column

    def __str__(self) -> str:
        return self.diagnostic


class CheckFailure(AssertionError):
    """The output does not satisfy the checks. `line` is that of the first directive that failed."""

    def __init__(self, diagnostic: str, line: int | None, cause: str = MISMATCH) -> None:
        super().__init__(diagnostic, line, cause)
        self.cause = cause
        self.diagnostic = diagnostic
        self.line = line

    def __str__(self) -> str:
        return self.diagnostic


NOWHERE = -1
"""The offset of a fault that is reported with no place."""


class PatternError(Exception):
    """Faults in one pattern, each a message and an offset from the pattern's start.

    LLVM prints a blank line after some kinds of fault; those are `spaced`.
    """

    def __init__(
        self, *faults: tuple[int, str], exit_code: int = 2, spaced: bool = False, cause: str = BAD_CHECK_FILE
    ) -> None:
        self.cause = cause
        self.faults = faults
        self.exit_code = exit_code
        self.spaced = spaced
        self.block_start = 0
        """How much of the pattern came before the block at fault."""

    def shift(self, distance: int) -> PatternError:
        """Count the offsets from `distance` bytes further back."""
        self.faults = tuple((offset + distance, message) for offset, message in self.faults)
        return self


class Rejection(Exception):
    """Why FileCheck will not go on. The error's offsets are in `source`."""

    def __init__(self, source: Source, error: PatternError) -> None:
        self.source = source
        self.error = error

    def place_in(self, source: Source) -> int | None:
        """The offset of the first fault, if it lies in `source`."""
        offset = self.error.faults[0][0]
        return offset if self.source is source and offset != NOWHERE else None


class LimitExceeded(Exception):
    """Matching a pattern would pass one of the limits above."""
