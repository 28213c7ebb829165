"""What each directive did with an input, as plain data. It runs the same matcher as the command."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from .check_file import CheckFile
from .directives import END, LABEL, Check
from .events import FOUND, WRONG_LINE, Event
from .matcher import EVERY_SEARCH, Matcher
from .options import Options
from .outline import Directive, Piece, syntax_errors
from .report import wording
from .spans import Document, Span


class Capture(NamedTuple):
    """One binding of a variable. One that `-D` made has no `span` in the input and no `directive`."""

    name: str
    value: bytes
    span: Span | None
    directive: Directive | None


class Result:
    """What became of one directive."""

    def __init__(self, directive: Directive, events: Sequence[Event], input: Document) -> None:
        self.directive = directive
        self._events = events
        self._input = input

    @property
    def status(self) -> str:
        """passed, failed, or skipped when an earlier failure left it untried."""
        if not self._events:
            return "skipped"
        return "failed" if any(event.is_failure for event in self._events) else "passed"

    @property
    def matches(self) -> list[Span]:
        found = [event.found for event in self._events if event.found and event.outcome is FOUND]
        # A label is matched twice: to find its block, and in its turn.
        return [self._input.span(*each) for each in (found[-1:] if self.directive.kind is LABEL else found)]

    @property
    def captures(self) -> dict[str, Span]:
        """Where it last bound each variable."""
        return {
            name: self._input.span(*place) for event in self._events for name, place in event.captures.items()
        }

    @property
    def searched(self) -> list[Span]:
        """Where each search looked. A NOT forbids its pattern in just these."""
        return [self._input.span(*event.searched) for event in self._events]


class Use(NamedTuple):
    """A directive used the value that an earlier one had bound."""

    name: str
    user: Result
    binder: Result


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


class Explanation:
    """What one run did. Each part is worked out when it is first asked for."""

    def __init__(self, matcher: Matcher, checks: Document, input: Document) -> None:
        self.checks = checks.text
        self.input = input.text
        self.options = matcher.options
        self._check_file = matcher.check_file
        self._events = [event for event in matcher.events if event.check.kind is not END]
        self._checks = checks
        self._input = input
        self.passed = not any(event.is_failure for event in self._events)

    @cached_property
    def results(self) -> list[Result]:
        """One for each directive of the check file, in order."""
        return [self._results[check] for check in self._check_file.checks]

    @cached_property
    def implicit(self) -> list[Result]:
        """One for each `--implicit-check-not`."""
        return [self._results[check] for check in self._check_file.implicit]

    @cached_property
    def captures(self) -> list[Capture]:
        """Every binding, in the order that they were made."""
        return self._predefined() + [capture for event in self._events for capture in self._bound_by(event)]

    def uses(self) -> Iterator[Use]:
        binders: dict[str, Result] = {}
        for event in self._events:
            if pattern := event.check.pattern:
                result = self._results[event.check]
                for _, _, block in pattern.uses:
                    for name in block.used_names():
                        if name in binders:
                            yield Use(name, result, binders[name])
                for name in event.captures:
                    binders[name] = result

    @cached_property
    def failures(self) -> list[Failure]:
        if self.passed:
            return []
        bindings = {capture.name: capture for capture in self._predefined()}
        failures = []
        for event in self._events:
            if event.is_failure:
                failures.append(self._failure(event, bindings))
            bindings.update((capture.name, capture) for capture in self._bound_by(event))
        return failures

    @cached_property
    def _results(self) -> dict[Check, Result]:
        events: dict[Check, list[Event]] = {
            check: [] for check in self._check_file.checks + self._check_file.implicit
        }
        for event in self._events:
            events[event.check].append(event)
        return {
            check: Result(Directive(check, self._checks), own, self._input) for check, own in events.items()
        }

    def _predefined(self) -> list[Capture]:
        variables = self._check_file.variables
        values = variables.strings | {name: b"%d" % value for name, value in variables.numbers.items()}
        return [Capture(name, value, None, None) for name, value in values.items()]

    def _bound_by(self, event: Event) -> list[Capture]:
        directive, text = self._results[event.check].directive, self._input.source.text
        return [
            Capture(name, text[start:end], self._input.span(start, end), directive)
            for name, (start, end) in event.captures.items()
        ]

    def _failure(self, event: Event, bindings: dict[str, Capture]) -> Failure:
        directive, text = self._results[event.check].directive, self._input.source.text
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
            self._input.span(*event.searched),
            self._input.span(*event.found) if event.found else None,
            None if nearest is None else self._input.span(nearest, nearest),
            b"".join(piece.text for piece in pieces),
            [bindings[name] for name in names if name in bindings],
            pieces,
        )


def explain(options: Options, checks: bytes, text: bytes) -> Explanation:
    """Check `text`, which may be empty. Raises CheckSyntaxError, or UsageError for bad options."""
    options.validate()
    document = Document(options.check_file or "<checks>", checks, options.strict_whitespace)
    input = Document("<stdin>", text, options.strict_whitespace)
    with syntax_errors(document):
        check_file = CheckFile(document.source, options)
        check_file.require_prefixes()
        matcher = Matcher(check_file, input.source.text, EVERY_SEARCH)
        matcher.run()
    return Explanation(matcher, document, input)


def _filled_in(directive: Directive, event: Event) -> list[Piece]:
    """The pieces as they were searched for: with their blanks collapsed, and their values in place."""
    pieces = []
    for piece, (start, end, _) in zip(directive.pieces, event.check.split(), strict=True):
        if start in event.values:
            pieces.append(Piece("text", event.values[start], piece.span))
        else:
            pieces.append(piece._replace(text=event.check.text[start:end]))
    return pieces
