"""The values of variables while the input is being checked."""

from __future__ import annotations

from .errors import PatternError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .blocks import Block

_OVERFLOW = "unable to substitute variable or numeric expression: overflow error"


class Variables:
    __slots__ = ("numbers", "strings")

    def __init__(self) -> None:
        self.strings: dict[str, bytes] = {}
        self.numbers: dict[str, int] = {}

    def copy(self) -> Variables:
        other = Variables()
        other.strings, other.numbers = self.strings.copy(), self.numbers.copy()
        return other

    def forget_locals(self) -> None:
        self.strings = {name: value for name, value in self.strings.items() if name.startswith("$")}
        self.numbers = {name: value for name, value in self.numbers.items() if name.startswith("$")}

    def text_of(self, block: Block, offset: int) -> bytes:
        """What the block at `offset` in its pattern stands for. Raises PatternError."""
        if not (block.expression and block.format):
            try:
                return self.strings[block.name]
            except KeyError:
                raise PatternError((offset + 2, f"undefined variable: {block.name}")) from None
        overflow = (3 if block.source.startswith(b"[[#") else 2, _OVERFLOW)
        try:
            text = block.format.write(block.expression.evaluate(self.numbers, overflow))
        except PatternError as error:
            raise error.shift(offset) from None
        if text is None:
            raise PatternError(overflow).shift(offset)
        return text
