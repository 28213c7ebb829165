"""FileCheck's variables as they stand at some point of one run, and trials of checks under them."""

from __future__ import annotations

import copy
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import pyfilecheck
from pylit_authoring.text import decode, encode
from pylit_authoring.update.checks import Check
from pylit_authoring.update.refusal import NotUpdated
from pylit_authoring.update.style import Style, Value


class Capture(NamedTuple):
    variable: str
    text: str
    value: Value | None = None
    """The value that it holds the name of, if it does."""
    is_numeric: bool = False
    overlaps_values: bool = False


class Trial(NamedTuple):
    captures: list[Capture]
    line: int
    column: int
    """Where the last match ends, counted from 0."""


class Bindings:
    def __init__(self, options: pyfilecheck.Options, style: Style) -> None:
        self.options = options
        self.style = style
        self.captures: dict[str, Capture] = {}
        self.variable_of: dict[str, str] = {}
        """By identity, for the values that are in scope."""
        self._locals: list[str] = []

    def copy(self) -> Bindings:
        other = copy.copy(self)
        other.captures, other.variable_of = dict(self.captures), dict(self.variable_of)
        other._locals = list(self._locals)
        return other

    def enter_function(self) -> None:
        if self.options.enable_var_scope:
            self.captures = {name: capture for name, capture in self.captures.items() if name[0] == "$"}
            self.variable_of = {key: name for key, name in self.variable_of.items() if name[0] == "$"}
        for identity in self._locals:
            self.variable_of.pop(identity, None)
        self._locals = []

    def forget(self, value: Value) -> None:
        """The name is about to be given to another value."""
        self.variable_of.pop(value.identity, None)

    def bind(self, capture: Capture) -> None:
        former = self.captures.get(capture.variable)
        if former and former.value and self.variable_of.get(former.value.identity) == capture.variable:
            del self.variable_of[former.value.identity]
        self.captures[capture.variable] = capture
        if capture.value:
            self.variable_of[capture.value.identity] = capture.variable
            self._locals += [] if capture.value.is_global else [capture.value.identity]

    def is_left_over(self, variable: str) -> bool:
        """Whether it holds a name from an earlier function, which could match here only by chance."""
        capture = self.captures.get(variable)
        value = capture.value if capture else None
        return value is not None and not value.is_global and value.identity not in self.variable_of

    def passes(self, checks: Sequence[Check], lines: Sequence[str]) -> bool:
        """Try the checks, and take in what they capture if they pass."""
        trial = self.attempt(checks, lines)
        for capture in trial.captures if trial else ():
            self.bind(capture)
        return trial is not None

    def respect_implicit_nots(self, gone: Sequence[str], written: Sequence[str]) -> None:
        """`--implicit-check-not` passes over what a check matches, so a new check could defeat it."""
        for pattern in self.options.implicit_check_not:
            guard = [Check("-NOT", pattern)]
            before, after = ([x for x in texts if not self.attempt(guard, [x])] for texts in (gone, written))
            if len(after) > len(before):
                raise NotUpdated(f"--implicit-check-not='{pattern}' forbids the line '{after[-1].strip()}'")

    def attempt(self, checks: Sequence[Check], lines: Sequence[str]) -> Trial | None:
        """What the checks capture from these lines, or None if they fail. The first may match anywhere."""
        if not checks:
            return Trial([], 0, 0)
        text = encode("".join(line + "\n" for line in lines))
        try:
            outcome = pyfilecheck.explain(self._options_for(checks), _check_file(checks), text)
        except (pyfilecheck.CheckSyntaxError, pyfilecheck.UsageError):
            return None
        if not outcome.passed:
            return None
        end = max((span.end for result in outcome.results for span in result.matches), default=0)
        column = len(decode(text[text.rfind(b"\n", 0, end) + 1 : end]))
        return Trial(list(self._located(outcome.captures, lines)), text.count(b"\n", 0, end), column)

    def _options_for(self, checks: Sequence[Check]) -> pyfilecheck.Options:
        patterns = "\n".join(check.pattern for check in checks)
        words = dict.fromkeys(re.findall(r"\$?\w+", patterns))
        used = (self.captures[word] for word in words if word in self.captures)
        options = copy.copy(self.options)
        options.prefixes, options.comment_prefixes, options.implicit_check_not = ("CHECK",), ("COM",), ()
        options.defines += tuple(f"{'#' if c.is_numeric else ''}{c.variable}={c.text}" for c in used)
        options.enable_var_scope = False  # `enter_function` sees to that.
        return options

    def _located(self, captures: Sequence[pyfilecheck.Capture], lines: Sequence[str]) -> Iterator[Capture]:
        for name, data, span, directive in captures:
            if span is None or directive is None:
                continue
            line, text = "".join(lines[span.line - 1 : span.line]), decode(data)
            start = len(decode(encode(line)[: span.column - 1]))
            end = start + len(text)
            near = [value for value in self.style.values(line) if value.start < end and start < value.end]
            value = next((v for v in near if v.end == end and text in (v.identity, v.name)), None)
            is_numeric = any(variable.numeric for variable in directive.defines if variable.name == name)
            is_whole_label = start == 0 and text.endswith(":")
            yield Capture(name, text, value, is_numeric, overlaps_values=bool(near) and not is_whole_label)


def _check_file(checks: Sequence[Check]) -> bytes:
    lines: list[str] = []
    for check in checks:
        suffix = check.suffix if lines else check.suffix.replace("-NEXT", "")
        if check.old and "@LINE" in check.pattern:
            lines += [""] * (check.old.line - 1 - len(lines))
        lines.append(f"CHECK{suffix}:{check.pattern}")
    return encode("\n".join(lines))
