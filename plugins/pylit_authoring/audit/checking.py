"""One passing call of FileCheck, in the terms that the audit's rules share."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Container, Iterator
from functools import cached_property
from typing import NamedTuple

from pyfilecheck import Directive, Explanation, Result, Span
from pyfilecheck.searching import Searcher
from pylit_authoring.findings import Finding
from pylit_authoring.text import decode

FREE = ("plain", "dag", "count", "label")
"""The kinds of directive that may match anywhere further on."""
POSITIVE = (*FREE, "next", "same", "empty")
ELSEWHERE = 0
"""The line of a directive that is not in the check file."""
_LONGEST_QUOTE = 60
_FOLDERS = re.compile(r"(?<![\w./])/(?:[-\w.]+/){2,}")
_NAME_AND_PARENTHESIS = re.compile(rb"\b(\w+)\(")
_FUNCTION_HEADER = re.compile(
    rb"""\n(?: [ \t]* (?: define | (?:\w+\.)?func ) [ ][^@\n]*@    # LLVM IR and MLIR
            | name:[ \t]                                        # MIR
            | [\w$.]+: [ \t]* [#;/@!]+[ ]@                       # assembly
            | [0-9a-f]+[ ]<.+>:                                 # disassembly
    )""",
    re.VERBOSE,
)


class Block(NamedTuple):
    """A label's match and the directives after it. The first block of a file has no label."""

    label: Result | None
    results: list[Result]
    start: int
    end: int
    """In the input: from the label's line to that of the next."""


class Checking:
    def __init__(self, explanation: Explanation, lines_before: int = 0) -> None:
        """`lines_before` is for checks that `split-file` has cut out of the test."""
        self._lines_before = lines_before
        self.explanation = explanation
        self.input = explanation.input
        self.opcodes: dict[bytes, bool | None] = {}
        """Whether a word is one that begins a line; None if it is nowhere to be seen."""

    @cached_property
    def blocks(self) -> list[Block]:
        groups: list[tuple[Result | None, list[Result]]] = [(None, [])]
        for result in self.explanation.results:
            if result.directive.kind == "label":
                groups.append((result, []))
            else:
                groups[-1][1].append(result)
        starts = [self.line_start(label.matches[0].start) if label else 0 for label, _ in groups]
        ends = [*starts[1:], len(self.input)]
        return [Block(*group, start, end) for group, start, end in zip(groups, starts, ends, strict=True)]

    @cached_property
    def headers(self) -> list[int]:
        """Where the first line of each function in the input begins."""
        return [found.start() for found in _FUNCTION_HEADER.finditer(b"\n" + self.input)]

    def function_at(self, offset: int) -> int | None:
        """The header above a place."""
        index = bisect_right(self.headers, offset)
        return self.headers[index - 1] if index else None

    def matches(self, kinds: Container[str] = POSITIVE) -> Iterator[tuple[Directive, Span]]:
        for result in self.explanation.results:
            if result.directive.kind in kinds:
                for span in result.matches:
                    yield result.directive, span

    def lines_with(self, directive: Directive, text: bytes) -> Iterator[int]:
        """The index of each line of `text` on which the pattern could match."""
        searcher = Searcher(self.explanation.options, b"", text)
        text, position, line = searcher.text, 0, 0
        while found := searcher.find(
            directive.pattern, position, len(text), searcher.defines, literal=directive.literal
        ):
            line += text.count(b"\n", position, found.start)
            yield line
            position, line = text.find(b"\n", found.start) + 1, line + 1
            if not position:
                return

    @cached_property
    def matched_lines(self) -> set[int]:
        """Where each line begins in which a check matched."""
        return {self.line_start(span.start) for _, span in self.matches()}

    @cached_property
    def lines_by_word(self) -> dict[bytes, list[bytes]]:
        """The lines of the input and of the checks, but for NOTs, under each word that they have."""
        lines = defaultdict(list)
        for line in set((self.input + b"\n" + self.explanation.checks).splitlines()):
            for word in () if b"-NOT:" in line else set(re.findall(rb"\w+", line)):
                lines[word].append(line)
        return lines

    @cached_property
    def own_functions(self) -> set[bytes]:
        """The names of the functions that the check file defines."""
        return {
            found[1]
            for line in self.explanation.checks.split(b"\n")
            if b"{" in line
            for found in _NAME_AND_PARENTHESIS.finditer(line.partition(b":")[0], 0, line.rfind(b"{"))
        }

    def line_of(self, directive: Directive) -> int:
        return ELSEWHERE if directive.implicit else self._lines_before + directive.line

    def finding(self, directive: Directive, rule: str, message: str, fix: str) -> Finding:
        return Finding(self.line_of(directive), directive.column, rule, message, fix)

    def line_start(self, offset: int) -> int:
        return self.input.rfind(b"\n", 0, offset) + 1

    def line_end(self, offset: int) -> int:
        end = self.input.find(b"\n", offset)
        return len(self.input) if end < 0 else end

    def line_at(self, offset: int) -> bytes:
        return self.input[self.line_start(offset) : self.line_end(offset)]

    def quote(self, offset: int) -> str:
        """Such as `output line 3, 'ret void'`."""
        number = self.input.count(b"\n", 0, offset) + 1
        return f"output line {number}, '{brief(self.line_at(offset))}'"


def brief(text: bytes) -> str:
    words = " ".join(_FOLDERS.sub(".../", decode(text)).split())
    return words if len(words) <= _LONGEST_QUOTE else words[:_LONGEST_QUOTE] + "..."


def longest_text(directive: Directive) -> bytes:
    """The longest word that a pattern spells out; empty if it has none."""
    texts = (piece.text for piece in directive.pieces if piece.kind == "text")
    return max(re.findall(rb"\w+", b" ".join(texts)), key=len, default=b"")
