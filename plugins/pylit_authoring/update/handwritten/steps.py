"""The directives that one call of FileCheck is to follow, each tied to the one that its author wrote."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

import pyfilecheck
from pyfilecheck import Directive, Piece
from pylit_authoring.text import decode

CHAINED = ("next", "empty")
"""The kinds that are about the line after the previous match."""
DROPPED = "dropped"
"""The kind of a step that stands for a directive that is removed."""


@dataclass(frozen=True)
class Step:
    kind: str
    pattern: bytes
    count: int = 1
    old: Directive | None = None
    """None for a new check."""
    is_moved: bool = False
    is_drastic: bool = field(default=False, compare=False)
    """A word has given way to one that is nothing like it."""
    is_guess: bool = field(default=False, compare=False)
    """Only its place ties it to its line."""
    output: bytes = field(default=b"", compare=False)
    """The line that a new or reworded check was written from."""
    indent: int = field(default=0, compare=False)
    """How much further right than the line of the step before it that line starts."""

    @staticmethod
    def of(directive: Directive) -> Step:
        return Step(directive.kind, directive.pattern, directive.count, directive)

    @property
    def is_as_written(self) -> bool:
        return self.old is not None and (self.pattern, self.count) == (self.old.pattern, self.old.count)

    @property
    def is_literal(self) -> bool:
        return self.old is not None and self.old.literal

    @property
    def suffix(self) -> str:
        suffix = {"plain": "", "count": f"-COUNT-{self.count}"}.get(self.kind, "-" + self.kind.upper())
        return suffix + "{LITERAL}" if self.is_literal else suffix

    @property
    def pieces(self) -> Sequence[Piece]:
        if self.old is not None and self.is_as_written:
            return self.old.pieces
        if not self.pattern:
            return ()
        opening = b"CHECK{LITERAL}:" if self.is_literal else b"CHECK:"
        return pyfilecheck.read_directives(opening + self.pattern)[0].pieces


class Unmendable(Exception):
    """A directive that only a person can mend. The text goes on from its name."""

    def __init__(self, directive: Directive, reason: str) -> None:
        super().__init__(reason)
        self.directive = directive


def quoted(directive: Directive) -> str:
    name = f"{directive.prefix}{Step.of(directive).suffix}: {decode(directive.pattern).strip()}".strip()
    if directive.implicit:
        return f"--implicit-check-not='{decode(directive.pattern)}'"
    return f"'{name}' (line {directive.line})"
