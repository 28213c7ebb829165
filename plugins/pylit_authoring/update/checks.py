"""A check, old or new, apart from its prefix and its place."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from pyfilecheck import Directive, Options
from pylit_authoring.text import decode

START, END = "{{^}}", "{{$}}"


@dataclass(frozen=True)
class Check:
    """A directive without its prefix. Two are equal if they check the same."""

    suffix: str
    pattern: str
    old: Directive | None = field(default=None, compare=False)
    """The directive that it is, or takes the place of."""
    output: str | None = field(default=None, compare=False)
    """The line that it was written from. None if it is as the user had it."""
    margin: str = field(default=" ", compare=False)
    origin: int = field(default=0, compare=False)
    """The line of the test that it is about, if that is known. A new check goes below it."""

    @staticmethod
    def of(directive: Directive) -> Check:
        count = f"-COUNT-{directive.count}" if directive.kind == "count" else ""
        kind = count or directive.name[len(directive.prefix) :].removesuffix("{LITERAL}")
        return Check(kind + "{LITERAL}" if directive.literal else kind, decode(directive.pattern), directive)

    @property
    def is_not(self) -> bool:
        return self.suffix.startswith("-NOT")

    def quoted(self) -> str:
        assert self.old is not None
        return f"'{self.old.name}: {self.pattern.strip()}' (line {self.old.line})"


NO_MORE_TEXT = Check("-NOT", "{{.}}")
ANYTHING = Check("", "{{.*}}")
"""For a prefix that has nothing to check, since FileCheck wants each to have a directive."""


def margin_after(suffix: str, options: Options) -> str:
    """The blanks that line a pattern up with those of NEXT. Under these two flags they would be checked."""
    if options.strict_whitespace and options.match_full_lines:
        return ""
    return " " * max(len("-NEXT ") - len(suffix), 1)


def no_more_text(options: Options) -> Check:
    return replace(NO_MORE_TEXT, margin=margin_after(NO_MORE_TEXT.suffix, options))
