"""Write the checks for one line of output."""

from __future__ import annotations

from pylit_authoring.update import escaping
from pylit_authoring.update.alignment import Alignment
from pylit_authoring.update.bindings import Bindings
from pylit_authoring.update.checks import NAME, Check
from pylit_authoring.update.naming import Names
from pylit_authoring.update.style import Value

_DEEPEST_INDENT = 32  # Beyond it is only a comment that the tool has pushed to the right.


class Writer:
    def __init__(
        self, alignment: Alignment, bindings: Bindings, names: Names, escaper: escaping.Escaper
    ) -> None:
        self._section, self._values = alignment.section, alignment.values
        self._bindings, self._names, self._escaper = bindings, names, escaper
        labels = (line for line, shape in enumerate(alignment.line_shapes) if shape.text == NAME + ":")
        self._labels = {self._values[line][0].identity: line for line in labels}
        head = self._section.head
        self._arguments = set() if head is None else {value.identity for value in self._values[head]}

    def line(self, line: int, suffix: str, former: Check | None) -> Check:
        """A check of the whole line, to take the place of `former`."""
        text, checked, _ = self._section.lines[line]
        old = former.old if former else None
        if not text:
            return Check("-EMPTY", "", old, text, "")
        options = self._bindings.options
        if options.strict_whitespace and options.match_full_lines:
            return Check(suffix, self._pattern(line, 0, len(checked), suffix), old, text, "")
        start, end = len(checked) - len(checked.lstrip(" \t")), len(checked.rstrip(" \t"))
        pattern = self._pattern(line, start, end, suffix) or "{{^[[:blank:]]+$}}"
        # Patterns line up, and keep their indentation.
        padding = " " * (len("-NEXT") - len(suffix) + (self._section.head is not None))
        indent = checked[:start].expandtabs(2) if start < _DEEPEST_INDENT else "  "
        return Check(suffix, pattern, old, text, f"{padding} {indent}")

    def head(self, line: int, former: list[Check]) -> list[Check]:
        """A function's LABEL, and a SAME that captures its arguments."""
        start, end = self._section.label
        text, checked, _ = self._section.lines[line]
        has_signature = self._bindings.style.checks_signature
        if has_signature and not any(value.start >= end for value in self._values[line]):
            end = len(checked.rstrip())
        label = Check(
            "-LABEL", self._pattern(line, start, end, "-LABEL"), former[0].old if former else None, text
        )
        return [label, *self.rest(line, end, former[1:])] if has_signature else [label]

    def rest(self, line: int, start: int, former: list[Check]) -> list[Check]:
        """A SAME for what the line has from `start` on, if anything."""
        text, checked, _ = self._section.lines[line]
        pattern = self._pattern(line, start, len(checked.rstrip()), "-SAME").lstrip()
        return [Check("-SAME", pattern, former[0].old if former else None, text)] if pattern else []

    def _pattern(self, line: int, start: int, end: int, suffix: str) -> str:
        text, pattern = self._section.lines[line].checked, ""
        defined: list[str] = []
        values = [] if suffix == "-LABEL" else self._values[line]  # A LABEL can have no variables.
        for value in [value for value in values if start <= value.start]:
            if block := self._names.pattern_for(value, defined, self._is_adrift(value, line)):
                pattern += self._escaper.escape(text[start : value.start]) + block
                start = value.end
        return escaping.finish(pattern + self._escaper.escape(text[start:end]))

    def _is_adrift(self, value: Value, line: int) -> bool:
        """Whether the line that defines the value does not capture it, as in LLVM's older checks."""
        if value.identity in self._labels:
            return self._labels[value.identity] < line or self._names.captures_sigil(value)
        return line != self._section.head and value.identity in self._arguments
