"""Numeric formats and expressions: what they match, and their values."""

from __future__ import annotations

from .errors import MAX_DIGITS, LimitExceeded, PatternError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping

_TOO_LARGE = 10**MAX_DIGITS
_DIGITS = {"u": b"0-9", "d": b"0-9", "x": b"0-9a-f", "X": b"0-9A-F"}


class Format:
    """`%#.8x`: a conversion letter, a least number of digits, and whether `0x` goes first."""

    __slots__ = ("conversion", "precision", "prefixed")

    def __init__(self, conversion: str, precision: int = 0, prefixed: bool = False) -> None:
        self.conversion = conversion
        self.precision = precision
        self.prefixed = prefixed

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Format) and self.regex() == other.regex()

    def regex(self) -> bytes:
        """Any number in this format."""
        digits = _DIGITS[self.conversion]
        lead = b"0x" if self.prefixed else b"-?" if self.conversion == "d" else b""
        if not self.precision:
            return b"%s[%s]+" % (lead, digits)
        return b"%s([1%s][%s]*)?[%s]{%d}" % (lead, digits[1:], digits, digits, self.precision)

    def read(self, text: bytes) -> int:
        if len(text) > MAX_DIGITS:
            raise LimitExceeded(f"a number of more than {MAX_DIGITS} digits")
        if self.prefixed and text.startswith(b"0X"):
            return 0  # `--ignore-case` lets it match, but LLVM stops reading at the X.
        return int(text, 16 if self.conversion in "xX" else 10)

    def write(self, value: int) -> bytes | None:
        """None if the format has no way to write the value."""
        if value < 0 and self.conversion != "d":
            return None
        digits = format(abs(value), self.conversion.replace("u", "d")).zfill(self.precision)
        return f"{'-' if value < 0 else ''}{'0x' if self.prefixed else ''}{digits}".encode()


UNSIGNED = Format("u")


class Reference:
    """A numeric variable in an expression, at an offset from the start of its block."""

    __slots__ = ("name", "offset")

    def __init__(self, name: str, offset: int) -> None:
        self.name = name
        self.offset = offset


def _divide(left: int, right: int) -> int | None:
    if right == 0:
        return None
    quotient = abs(left) // abs(right)
    return quotient if (left < 0) == (right < 0) else -quotient


FUNCTIONS: dict[bytes, Callable[[int, int], int | None]] = {
    b"add": int.__add__,
    b"sub": int.__sub__,
    b"mul": int.__mul__,
    b"div": _divide,
    b"max": max,
    b"min": min,
}


class Expression:
    """Operands and functions in postfix order, so that a long sum needs no recursion."""

    __slots__ = ("terms",)

    def __init__(self) -> None:
        self.terms: list[int | Reference | Callable[[int, int], int | None]] = []

    def references(self) -> list[Reference]:
        return [term for term in self.terms if isinstance(term, Reference)]

    def evaluate(self, numbers: Mapping[str, int], overflow: tuple[int, str]) -> int:
        """Raises PatternError with every undefined variable, and `overflow` for each division by zero."""
        stack: list[int | None] = []
        faults = []
        for term in self.terms:
            if isinstance(term, int):
                value: int | None = term
            elif isinstance(term, Reference):
                if (value := numbers.get(term.name)) is None:
                    faults.append((term.offset, f"undefined variable: {term.name}"))
            else:
                right, left, value = stack.pop(), stack.pop(), None
                if left is not None and right is not None and (value := term(left, right)) is None:
                    faults.append(overflow)
            if value and abs(value) >= _TOO_LARGE:
                raise LimitExceeded(f"a number of more than {MAX_DIGITS} digits")
            stack.append(value)
        if stack[0] is None:
            raise PatternError(*faults)
        return stack[0]
