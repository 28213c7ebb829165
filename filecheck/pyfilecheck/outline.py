"""A check file's directives as plain data, for tools that read or rewrite check files."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from .blocks import Block
from .check_file import CheckFile
from .directives import Check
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


@dataclass(frozen=True)
class Directive:
    """Spans are in the check file; for an `implicit` directive, in `-implicit-check-not='...'`."""

    kind: str
    """plain, next, same, empty, not, dag, label, count or comment."""
    prefix: str
    name: str
    """As in diagnostics, such as `CHECK-NEXT`."""
    count: int
    literal: bool
    implicit: bool
    span: Span
    """From the prefix to the end of the pattern."""
    pattern: bytes
    pattern_span: Span
    defines: tuple[Variable, ...]
    uses: tuple[Variable, ...]
    regexes: tuple[Regex, ...]
    pieces: tuple[Piece, ...]

    @property
    def line(self) -> int:
        return self.span.line

    @property
    def column(self) -> int:
        return self.span.column


def read_directives(checks: bytes, options: Options | None = None) -> list[Directive]:
    """The directives and comments in `checks`, in order. A prefix that is never used is no error here.

    Raises CheckSyntaxError, or UsageError for bad options.
    """
    options = options or Options()
    options.validate()
    document = Document(options.check_file or "<checks>", checks, options.strict_whitespace)
    with syntax_errors(document):
        check_file = CheckFile(document.source, options)
    found = sorted(check_file.checks + check_file.comments, key=lambda check: check.start)
    return [describe(check, document) for check in found]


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


def describe(check: Check, document: Document) -> Directive:
    implicit = check.source is not document.source
    if implicit:
        document = Document(check.source.name, check.source.text, strict_whitespace=True)
    end = check.offset + len(check.text)
    pattern_span = document.span(check.offset, end)
    return Directive(
        check.kind,
        check.prefix,
        check.name,
        check.count,
        check.is_literal,
        implicit,
        document.span(check.start, end),
        document.text[pattern_span.start : pattern_span.end],
        pattern_span,
        *_contents(check, document),
        tuple(_pieces(check, document)),
    )


def _pieces(check: Check, document: Document) -> Iterator[Piece]:
    for start, end, part in check.split():
        span = document.span(check.offset + start, check.offset + end)
        text = document.text[span.start : span.end]
        if isinstance(part, bytes):
            yield Piece("text", text, span)
        elif not isinstance(part, Block):
            yield Piece("use", text, span, text[2:-2].decode())
        elif part.format:
            variable = part.defines or next(iter(part.used_names()), "")
            yield Piece("number", text, span, variable, part.format.regex())
        elif part.name:
            yield Piece("use", text, span, part.name)
        else:
            kind = "definition" if part.defines else "regex"
            yield Piece(kind, text, span, part.defines or "", part.hole.source if part.hole else b"")


def _contents(
    check: Check, document: Document
) -> tuple[tuple[Variable, ...], tuple[Variable, ...], tuple[Regex, ...]]:
    """The variables that a pattern defines, those that it uses, and its regexes."""
    if not check.pattern:
        return (), (), ()

    def variable(name: str, numeric: bool, offset: int) -> Variable:
        return Variable(
            name, numeric, document.span(check.offset + offset, check.offset + offset + len(name))
        )

    defines, uses, regexes = [], [], []
    for offset, piece in check.pattern.pieces:
        if isinstance(piece, bytes):
            continue
        if not isinstance(piece, Block):
            uses.append(
                variable(check.text[offset + 2 : check.text.index(b"]]", offset)].decode(), False, offset + 2)
            )
            continue
        if piece.defines:
            at = piece.source.rindex(piece.defines.encode(), 0, piece.source.index(b":"))
            defines.append(variable(piece.defines, bool(piece.format), offset + at))
        if piece.name:
            uses.append(variable(piece.name, False, offset + 2))
        elif piece.expression:
            uses += [
                variable(reference.name, True, reference.offset)
                for reference in piece.expression.references()
            ]
        elif piece.hole and not piece.format:
            end = check.offset + offset + len(piece.source) - 2
            span = document.span(end - len(piece.hole.source), end)
            regexes.append(Regex(document.text[span.start : span.end], span))
    return tuple(defines), tuple(uses), tuple(regexes)
