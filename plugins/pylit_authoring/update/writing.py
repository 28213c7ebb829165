"""Write the checks for one line of output."""

from __future__ import annotations

from functools import cached_property
from itertools import pairwise

from pylit_authoring.update import escaping
from pylit_authoring.update.alignment import Alignment
from pylit_authoring.update.bindings import Bindings
from pylit_authoring.update.checks import END, START, Check, margin_after
from pylit_authoring.update.naming import Names
from pylit_authoring.update.style import Value
from pylit_authoring.update.volatile import Hole, Volatile

_DEEPEST_INDENT = 32  # Beyond it is only a comment that the tool has pushed to the right.


class Writer:
    def __init__(
        self,
        alignment: Alignment,
        bindings: Bindings,
        names: Names,
        escaper: escaping.Escaper,
        volatile: Volatile,
    ) -> None:
        self._section, self._values = alignment.section, alignment.values
        self._bindings, self._names, self._escaper, self._volatile = bindings, names, escaper, volatile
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
            return Check(suffix, escaping.finish(self._pattern(line, 0, len(checked), suffix)), old, text, "")
        start, end = len(checked) - len(checked.lstrip(" \t")), len(checked.rstrip(" \t"))
        pattern = self._pattern(line, start, end, suffix)
        pattern = self.finished(pattern, line) if pattern else "{{^[[:blank:]]+$}}"
        # Patterns line up, and keep their indentation.
        padding = margin_after(suffix, options)
        if self._section.head is not None:
            padding += " "
        if not pattern.startswith(START):
            padding += checked[:start].expandtabs(2) if start < _DEEPEST_INDENT else "  "
        return Check(suffix, pattern, old, text, padding)

    def finished(self, pattern: str, line: int) -> str:
        """The pattern for the line's text, tied to the line's ends if the style asks for that."""
        options, text = self._bindings.options, self._section.lines[line].text
        if options.match_full_lines:
            return escaping.finish(pattern)
        if not self._bindings.style.anchors_lines:
            return pattern + END if self._could_go_on(line) else escaping.finish(pattern)
        indent = text[: len(text) - len(text.lstrip(" \t"))]
        if not options.strict_whitespace:  # FileCheck takes any number of blanks for one.
            indent = indent.expandtabs(2)
        trail = self._escaper.escape(text[len(text.rstrip(" \t")) :])
        return START + escaping.with_regex(indent + pattern + trail, "$")

    def _could_go_on(self, line: int) -> bool:
        """Whether the check would match another operand too: 10 for 1, or `%10` for `%1`."""
        text, checked, _ = self._section.lines[line]
        if checked != text:
            return False
        last = next((value for value in self._values[line] if value.end == len(text)), None)
        if last is None:
            return bool(self._bindings.style.extensible.search(text))
        return not last.is_global and last.identity in self._starts_of_others

    @cached_property
    def _starts_of_others(self) -> set[str]:
        """The names in the section that another name starts with."""
        names = sorted({value.identity for values in self._values for value in values})
        return {name for name, following in pairwise(names) if following.startswith(name)}

    def head(self, line: int, former: list[Check]) -> list[Check]:
        """A function's LABEL, and a SAME that captures its arguments."""
        start, end = self._section.label
        text, checked, _ = self._section.lines[line]
        has_signature = self._bindings.style.checks_signature
        if has_signature and not any(value.start >= end for value in self._values[line]):
            end = len(checked.rstrip())
        pattern = escaping.finish(self._pattern(line, start, end, "-LABEL"))
        label = Check("-LABEL", pattern, former[0].old if former else None, text)
        return [label, *self.rest(line, end, former[1:])] if has_signature else [label]

    def rest(self, line: int, start: int, former: list[Check]) -> list[Check]:
        """A SAME for what the line has from `start` on, if anything."""
        text, checked, _ = self._section.lines[line]
        pattern = escaping.finish(self._pattern(line, start, len(checked.rstrip()), "-SAME").lstrip())
        return [Check("-SAME", pattern, former[0].old if former else None, text)] if pattern else []

    def regexes(self, line: int) -> set[str]:
        """Those that a new check of the line may have."""
        text = self._section.lines[line].checked
        holes = [escaping.with_regex("", hole.regex) for hole in self._volatile.holes(text)]
        return {START, END, *holes, *escaping.regexes_in(escaping.finish(self._escaper.escape(text)))}

    def _pattern(self, line: int, start: int, end: int, suffix: str) -> str:
        text, pattern = self._section.lines[line].checked, ""
        defined: list[str] = []
        spots: list[Value | Hole] = [*self._volatile.holes(text)]
        if suffix != "-LABEL":  # A LABEL can have no variables.
            spots += self._values[line]
        for spot in sorted(spots, key=lambda spot: (spot.start, -spot.end)):
            if not start <= spot.start <= spot.end <= end:
                continue
            before = self._escaper.escape(text[start : spot.start])
            if isinstance(spot, Hole):
                pattern, start = escaping.with_regex(pattern + before, spot.regex), spot.end
                continue
            is_adrift = line != self._section.head and spot.identity in self._arguments
            if block := self._names.pattern_for(spot, defined, is_adrift):
                pattern, start = pattern + before + block, spot.end
        return pattern + self._escaper.escape(text[start:end])
