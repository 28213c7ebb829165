"""The kinds of directive, and one directive as the matcher sees it."""

from __future__ import annotations

from .errors import BAD_CHECK_FILE, PatternError, Rejection

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

    from .blocks import Block
    from .ere.syntax import Backreference
    from .pattern import Pattern
    from .source import Source

PLAIN, NEXT, SAME, EMPTY, NOT, DAG, LABEL = "plain", "next", "same", "empty", "not", "dag", "label"
COUNT, COMMENT, END = "count", "comment", "eof"


class Check:
    """A directive. `text` is its pattern, which begins at `offset`; `pattern` is None for plain text."""

    # Few directives differ in these, and a file may have a hundred thousand.
    count = 1
    is_literal = False
    pattern: Pattern | None = None
    line: int | None = None
    """The value of @LINE, kept only where a pattern may need it."""

    def __init__(self, kind: str, prefix: str, source: Source, start: int, offset: int, text: bytes) -> None:
        self.kind = kind
        self.prefix = prefix
        self.source = source
        self.start = start
        self.offset = offset
        self.text = text

    @property
    def name(self) -> str:
        """What diagnostics call it, such as `CHECK-NEXT`."""
        if self.kind == END:
            return "implicit EOF"
        suffix = "" if self.kind in (PLAIN, COMMENT) else "-" + self.kind.upper()
        return self.prefix + suffix + ("{LITERAL}" if self.is_literal else "")

    def end(self) -> int:
        """Where its line ends. Only blanks lie between its pattern and that."""
        text, end = self.source.text, self.offset + len(self.text)
        while text.startswith((b" ", b"\t"), end):
            end += 1
        return end

    def split(self) -> list[tuple[int, int, bytes | Block | Backreference]]:
        """The pieces of the pattern, each after its start and its end in `text`."""
        if self.pattern is None:
            return [(0, len(self.text), self.text)] if self.text else []
        pieces = self.pattern.pieces
        ends = [*(start for start, _ in pieces[1:]), len(self.text)]
        return [(start, end, piece) for (start, piece), end in zip(pieces, ends, strict=True)]

    def refuse(self, message: str, offset: int | None = None, cause: str = BAD_CHECK_FILE) -> NoReturn:
        fault = (self.offset if offset is None else offset, message)
        raise Rejection(self.source, PatternError(fault, cause=cause))
