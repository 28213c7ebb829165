"""Try single patterns on parts of an input, for tools that look for a pattern that would match."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from .check_file import CheckFile
from .directives import PLAIN, Check
from .errors import PatternError
from .finder import Finder
from .options import Options
from .outline import syntax_errors
from .source import canonical
from .spans import Document


class Binding(NamedTuple):
    """A variable's value, and where in the input it was captured. That is -1 for one that `-D` gave."""

    value: bytes | int
    start: int


class Match(NamedTuple):
    start: int
    end: int
    bindings: dict[str, Binding]
    """Those that the pattern made."""


class Searcher:
    """Offsets are in `text`, which is the input as FileCheck sees it: see `--strict-whitespace`."""

    def __init__(self, options: Options, checks: bytes, text: bytes) -> None:
        """`checks` gives numeric variables their formats. Raises CheckSyntaxError if it is malformed."""
        self._is_strict = options.strict_whitespace
        self._document = Document(options.check_file or "<checks>", checks, self._is_strict)
        with syntax_errors(self._document):
            check_file = CheckFile(self._document.source, options)
        self.text = canonical(text, self._is_strict)
        variables = check_file.variables
        values: dict[str, bytes | int] = {**variables.strings, **variables.numbers}
        self.defines = {name: Binding(value, -1) for name, value in values.items()}
        self._patterns = check_file.patterns
        self._finder = Finder(self.text, variables, options.ignore_case)

    def find(
        self,
        pattern: bytes,
        start: int,
        stop: int,
        bindings: Mapping[str, Binding],
        *,
        line: int = 0,
        literal: bool = False,
        whole_line: bool = False,
    ) -> Match | None:
        """The first match. A pattern has none if it is malformed, or uses a variable that is not bound."""
        check = Check(PLAIN, "", self._document.source, 0, 0, canonical(pattern, self._is_strict))
        check.line = line
        variables = self._finder.variables
        variables.strings, variables.numbers = {}, {}
        try:
            if not literal:
                check.pattern = self._patterns.read(check.text, whole_line, line)
            for _, _, block in check.pattern.uses if check.pattern else ():
                for name in filter(bindings.__contains__, block.used_names()):
                    if isinstance(value := bindings[name].value, int):
                        variables.numbers[name] = value
                    else:
                        variables.strings[name] = value
            with syntax_errors(self._document):
                found = self._finder.find(check, start, stop)
        except PatternError:
            return None
        if found is None:
            return None
        values: dict[str, bytes | int] = {**variables.strings, **variables.numbers}
        captures = self._finder.captures(check.pattern) if check.pattern else {}
        return Match(*found, {name: Binding(values[name], span[0]) for name, span in captures.items()})
