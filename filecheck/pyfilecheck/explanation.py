"""What each directive did with an input, as plain data. It runs the same matcher as the command."""

from __future__ import annotations

from typing import NamedTuple

from .check_file import CheckFile
from .directives import END, LABEL
from .events import FOUND, WRONG_LINE, Event
from .matcher import Matcher
from .options import Options
from .outline import Directive, Piece, describe, syntax_errors
from .report import wording
from .spans import Document, Span


class Capture(NamedTuple):
    """One binding of a variable. One that `-D` made has no `span` in the input and no `directive`."""

    name: str
    value: bytes
    span: Span | None
    directive: Directive | None


class Result(NamedTuple):
    directive: Directive
    status: str
    """passed, failed, or skipped when an earlier failure left it untried."""
    matches: list[Span]


class Failure(NamedTuple):
    directive: Directive
    reason: str
    """not-found, excluded, wrong-line or invalid."""
    message: str
    search: Span
    found: Span | None
    nearest: Span | None
    """The "possible intended match", an empty span."""
    expected: bytes
    """The pattern, with the values of its variables filled in."""
    variables: list[Capture]
    """The bindings that it used."""
    pieces: list[Piece]
    """`expected` in pieces, where a value that was filled in is text."""


class Explanation(NamedTuple):
    passed: bool
    results: list[Result]
    """One for each directive of the check file, in order."""
    failures: list[Failure]
    captures: list[Capture]
    """Every binding, in the order that they were made."""


def explain(options: Options, checks: bytes, text: bytes) -> Explanation:
    """Check `text`, which may be empty. Raises CheckSyntaxError, or UsageError for bad options."""
    options.validate()
    document = Document(options.check_file or "<checks>", checks, options.strict_whitespace)
    input = Document("<stdin>", text, options.strict_whitespace)
    with syntax_errors(document):
        check_file = CheckFile(document.source, options)
        check_file.require_prefixes()
        explainer = _Explainer(check_file, document, input)
        matcher = Matcher(check_file, input.source.text, verbosity=2)
        passed = matcher.run()
    for event in matcher.events:
        if event.check.kind is not END:
            explainer.add(event)
    results = [explainer.results[check] for check in check_file.checks]
    return Explanation(passed, results, explainer.failures, explainer.captures)


class _Explainer:
    def __init__(self, check_file: CheckFile, document: Document, input: Document) -> None:
        self.input = input
        self.results = {
            check: Result(describe(check, document), "skipped", [])
            for check in check_file.checks + check_file.implicit
        }
        self.failures: list[Failure] = []
        variables = check_file.variables
        defined = variables.strings | {name: b"%d" % value for name, value in variables.numbers.items()}
        self.bindings = {name: Capture(name, value, None, None) for name, value in defined.items()}
        self.captures = list(self.bindings.values())

    def add(self, event: Event) -> None:
        directive, _, matches = self.results[event.check]
        if event.is_failure:
            self.failures.append(self._failure(event, directive))
        if event.found and event.outcome is FOUND:
            # A label is matched twice: to find its block, and in its turn.
            if event.check.kind is LABEL:
                matches.clear()
            matches.append(self.input.span(*event.found))
        self.results[event.check] = Result(directive, "failed" if event.is_failure else "passed", matches)
        for name, (start, end) in event.captures.items():
            value = self.input.source.text[start:end]
            self.bindings[name] = Capture(name, value, self.input.span(start, end), directive)
            self.captures.append(self.bindings[name])

    def _failure(self, event: Event, directive: Directive) -> Failure:
        text = self.input.source.text
        if event.faults:
            message = event.faults[0][1]
        elif event.outcome is WRONG_LINE:
            message = wording.wrong_line_headline(event, text)
        else:
            message = wording.headline(event)
        nearest = wording.intended_match(event, text)
        # --enable-var-scope may have forgotten a variable since it was bound.
        names = dict.fromkeys(use.name for use in directive.uses if use.name not in event.undefined)
        pieces = _filled_in(directive, event)
        return Failure(
            directive,
            event.outcome,
            message,
            self.input.span(*event.searched),
            self.input.span(*event.found) if event.found else None,
            None if nearest is None else self.input.span(nearest, nearest),
            b"".join(piece.text for piece in pieces),
            [self.bindings[name] for name in names if name in self.bindings],
            pieces,
        )


def _filled_in(directive: Directive, event: Event) -> list[Piece]:
    """The pieces as they were searched for: with their blanks collapsed, and their values in place."""
    pieces = []
    for piece, (start, end, _) in zip(directive.pieces, event.check.split(), strict=True):
        if start in event.values:
            pieces.append(Piece("text", event.values[start], piece.span))
        else:
            pieces.append(piece._replace(text=event.check.text[start:end]))
    return pieces
