"""Checks, old and new, and the grouping of old ones by the line and the function that they are about."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pyfilecheck import Directive
from pylit_authoring.text import decode
from pylit_authoring.update.style import Style, Value

NAME, HOLE = "\0", "\1"
"""In a shape: a value's name or a variable, and any other regex."""

_UNORDERED = ("not", "dag", "count")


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

    @staticmethod
    def of(directive: Directive) -> Check:
        count = f"-COUNT-{directive.count}" if directive.kind == "count" else ""
        kind = count or directive.name[len(directive.prefix) :].removesuffix("{LITERAL}")
        return Check(kind + "{LITERAL}" * directive.literal, decode(directive.pattern), directive)

    @property
    def is_not(self) -> bool:
        return self.suffix.startswith("-NOT")

    def quoted(self) -> str:
        assert self.old is not None
        return f"'{self.old.name}: {self.pattern.strip()}' (line {self.old.line})"


class Piece(NamedTuple):
    """Part of a pattern: plain text, or a block, which is a `{{regex}}` or a `[[variable]]`."""

    text: str
    is_block: bool = False
    variable: str = ""

    @property
    def masked(self) -> str:
        return NAME if self.variable else HOLE if self.is_block else self.text


class Slot(NamedTuple):
    """A place in a check where a name stands: as a variable, or written out."""

    variable: str | None
    literal: str | None
    captures_sigil: bool


class Shape(NamedTuple):
    """A line or a check without its names, so that the two can be compared."""

    text: str
    slots: Sequence[Slot] = ()
    follows_directly: bool = False

    @property
    def key(self) -> tuple[str, str]:
        """With the letters of its first name, which tell one block label from another."""
        name = (self.slots[0].variable or self.slots[0].literal or "") if self.slots else ""
        return self.text, re.sub("[^A-Z]|^TMP|^BB", "", name.upper().lstrip("%"))


class Group(NamedTuple):
    """The checks of one line of output, and the NOT, DAG and COUNT directives that come before them."""

    before: list[Check]
    checks: list[Check]

    @property
    def kind(self) -> str:
        return self.checks[0].old.kind if self.checks and self.checks[0].old else ""

    @property
    def follows_directly(self) -> bool:
        return self.kind in ("next", "empty")


def grouped(directives: Iterable[Directive]) -> list[Group]:
    """The last group has no `checks` if the directives end in unordered ones."""
    groups: list[Group] = []
    pending: list[Check] = []
    for directive in directives:
        if directive.kind in _UNORDERED or (directive.kind == "same" and not groups):
            pending.append(Check.of(directive))
            continue
        if directive.kind == "same":
            groups[-1].checks.extend([*pending, Check.of(directive)])
        else:
            groups.append(Group(pending, [Check.of(directive)]))
        pending = []
    return [*groups, Group(pending, [])] if pending else groups


def flattened(groups: Iterable[Group]) -> list[Check]:
    return [check for group in groups for check in (*group.before, *group.checks)]


def line_shape(text: str, values: Sequence[Value]) -> Shape:
    for value in reversed(values):
        text = text[: value.start] + NAME + text[value.end :]
    return Shape(" ".join(text.split()), [Slot(None, value.identity, False) for value in values])


def group_shape(group: Group, style: Style) -> Shape:
    directives = [check.old for check in group.checks if check.old and check.old.kind not in _UNORDERED]
    patterns = [pieces_of(directive) for directive in directives]
    text = HOLE.join("".join(piece.masked for piece in pieces) for pieces in patterns)
    if re.fullmatch(r"\{\{[ ^$+*]*\}\}", group.checks[0].pattern):  # a line of blanks
        return Shape("", (), group.follows_directly)
    if text == NAME and group.checks[0].pattern.endswith(":]]"):  # a label, captured with its colon
        return Shape(NAME + ":", [Slot(None, patterns[0][1].variable, False)], group.follows_directly)
    variables = (piece.variable for pieces in patterns for piece in pieces if piece.variable)
    spots = [(value.start, value.end, Slot(None, value.identity, False)) for value in style.values(text)]
    for found, variable in zip(re.finditer(f"[%#!^]?{NAME}", text), variables, strict=False):
        is_bare = len(found[0]) > 1 or text == NAME + ":"
        spots.append((*found.span(), Slot(variable, None, not is_bare)))
    spots.sort(key=lambda spot: spot[0])
    for start, end, _ in reversed(spots):
        text = text[:start] + NAME + text[end:]
    return Shape(" ".join(text.split()), [slot for _, _, slot in spots], group.follows_directly)


def pieces_of(directive: Directive) -> list[Piece]:
    pattern, position, pieces = directive.pattern, 0, []
    for start, end, variable in sorted(_blocks(directive), key=lambda block: (block[0], -block[1])):
        if start >= position:
            pieces += [
                Piece(decode(pattern[position:start])),
                Piece(decode(pattern[start:end]), True, variable),
            ]
            position = end
    return [*pieces, Piece(decode(pattern[position:]))]


def _blocks(directive: Directive) -> Iterator[tuple[int, int, str]]:
    pattern, origin = directive.pattern, directive.pattern_span.start
    regex_ends = {span.start - origin: span.end - origin for _, span in directive.regexes}
    for name, _, span in (*directive.defines, *directive.uses):
        end = span.end - origin
        end = regex_ends.pop(end + 1, end)  # after the colon
        yield pattern.rfind(b"[[", 0, span.start - origin), pattern.find(b"]]", end) + 2, name
    yield from ((start - 2, end + 2, "") for start, end in regex_ends.items())
