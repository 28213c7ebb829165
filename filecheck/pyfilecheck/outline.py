"""A check file's directives as plain data, for tools that read or rewrite check files."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import NamedTuple

from .blocks import Block
from .check_file import CheckFile
from .directives import Check
from .ere.syntax import Backreference
from .errors import CheckSyntaxError, Rejection
from .options import Options
from .spans import Document, Span


class Variable(NamedTuple):
    name: str
    numeric: bool
    span: Span


class Regex(NamedTuple):
    """The regex of a `{{hole}}` or of a `[[NAME:definition]]`."""

    source: bytes
    span: Span


class Piece(NamedTuple):
    """A stretch of a pattern. A directive's pieces, joined, are its pattern."""

    kind: str
    """text, regex (`{{a+}}`), definition (`[[X:a+]]`), use (`[[X]]`) or number (`[[#N+1]]`, `[[@LINE]]`)."""
    text: bytes
    """As written, brackets included."""
    span: Span
    variable: str = ""
    """The one that it defines, or else the first that it uses."""
    regex: bytes | None = None
    """What it can match. None for text, and for a use."""


class Directive:
    """Spans are in the check file; for an `implicit` directive, in `-implicit-check-not='...'`.

    Places are worked out when they are asked for, since most tools want those of a few directives only.
    """

    def __init__(self, check: Check, document: Document) -> None:
        self.kind = check.kind
        """plain, next, same, empty, not, dag, label, count or comment."""
        self.prefix = check.prefix
        self.count = check.count
        self.literal = check.is_literal
        self.implicit = check.source is not document.source
        self._check = check
        self._document = Document(check.source.name, check.source.text, True) if self.implicit else document

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Directive) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    def __repr__(self) -> str:
        return f"<{self.name}: {self.pattern!r} on line {self.line}>"

    @property
    def name(self) -> str:
        """As in diagnostics, such as `CHECK-NEXT`."""
        return self._check.name

    @property
    def line(self) -> int:
        return self.span.line

    @property
    def column(self) -> int:
        return self.span.column

    @cached_property
    def span(self) -> Span:
        """From the prefix to the end of the pattern."""
        return self._span(self._check.start - self._check.offset, len(self._check.text))

    @cached_property
    def pattern_span(self) -> Span:
        return self._span(0, len(self._check.text))

    @property
    def pattern(self) -> bytes:
        return self._written(self.pattern_span)

    @cached_property
    def pieces(self) -> tuple[Piece, ...]:
        return tuple(self._piece(part, self._span(start, end)) for start, end, part in self._check.split())

    def names(self) -> tuple[list[str], list[str]]:
        """The variables that it defines, and those that it takes from elsewhere. It needs no places."""
        if (pattern := self._check.pattern) is None:
            return [], []
        used = [name for _, _, block in pattern.uses for name in block.used_names()]
        return [name for _, _, name, _ in pattern.captures], used

    @cached_property
    def defines(self) -> tuple[Variable, ...]:
        found = []
        for start, _, part in self._check.split():
            if isinstance(part, Block) and part.defines:
                at = part.source.rindex(part.defines.encode(), 0, part.source.index(b":"))
                found.append(self._variable(part.defines, bool(part.format), start + at))
        return tuple(found)

    @cached_property
    def uses(self) -> tuple[Variable, ...]:
        found = []
        for start, end, part in self._check.split():
            if isinstance(part, Block) and part.expression:
                found += [
                    self._variable(use.name, True, start + use.offset) for use in part.expression.references()
                ]
            elif isinstance(part, Backreference) or (isinstance(part, Block) and part.name):
                found.append(self._variable(self._check.text[start + 2 : end - 2].decode(), False, start + 2))
        return tuple(found)

    @cached_property
    def regexes(self) -> tuple[Regex, ...]:
        spans = (
            self._span(end - 2 - len(part.hole.source), end - 2)
            for _, end, part in self._check.split()
            if isinstance(part, Block) and part.hole and not part.format
        )
        return tuple(Regex(self._written(span), span) for span in spans)

    @property
    def _identity(self) -> tuple[object, ...]:
        return self.name, self.count, self.span, self._check.text

    def _piece(self, part: bytes | Block | Backreference, span: Span) -> Piece:
        text = self._written(span)
        if isinstance(part, bytes):
            return Piece("text", text, span)
        if isinstance(part, Backreference) or part.name:
            return Piece("use", text, span, text[2:-2].decode())
        if part.format:
            variable = part.defines or next(iter(part.used_names()), "")
            return Piece("number", text, span, variable, part.format.regex())
        kind = "definition" if part.defines else "regex"
        return Piece(kind, text, span, part.defines or "", part.hole.source if part.hole else b"")

    def _variable(self, name: str, numeric: bool, start: int) -> Variable:
        return Variable(name, numeric, self._span(start, start + len(name)))

    def _span(self, start: int, end: int) -> Span:
        """From offsets in the pattern's canonical form."""
        return self._document.span(self._check.offset + start, self._check.offset + end)

    def _written(self, span: Span) -> bytes:
        return self._document.text[span.start : span.end]


def read_directives(checks: bytes, options: Options | None = None) -> list[Directive]:
    """The directives and comments in `checks`, in order. A prefix that is never used is no error here.

    Raises CheckSyntaxError, or UsageError for bad options.
    """
    options = options or Options()
    options.validate()
    document = Document(options.check_file or "<checks>", checks, options.strict_whitespace)
    with syntax_errors(document):
        check_file = CheckFile(document.source, options)
    found = [*check_file.checks, *check_file.scanner.comments(check_file.checks)]
    found.sort(key=lambda check: check.start)
    return [Directive(check, document) for check in found]


@contextmanager
def syntax_errors(document: Document) -> Iterator[None]:
    """Raise a Rejection as the public CheckSyntaxError."""
    try:
        yield
    except Rejection as rejection:
        from .report.carets import render_rejection

        diagnostic = render_rejection(rejection, color=False).decode(errors="replace")
        error, offset = rejection.error, rejection.place_in(document.source)
        line, column = (None, None) if offset is None else document.span(offset, offset)[2:]
        raise CheckSyntaxError(diagnostic, error.faults[0][1], line, column, error.cause) from None
