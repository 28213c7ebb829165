"""Old checks grouped by the line that they are about, and the shapes by which checks and lines compare."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pyfilecheck import Directive, Piece
from pylit_authoring.text import decode
from pylit_authoring.update.checks import END, START, Check
from pylit_authoring.update.style import Style, Value

NAME, HOLE = "\0", "\1"
"""In a shape: a value's name or a variable, and any other regex."""

_UNORDERED = ("not", "dag", "count")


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
    text = HOLE.join("".join(_masked(piece) for piece in pieces) for pieces in patterns)
    if re.fullmatch(r"\{\{\^(?:\[\[:blank:\]\]\+)?\$\}\}", group.checks[0].pattern):  # a line of blanks
        return Shape("", (), group.follows_directly)
    variables = (piece.variable for pieces in patterns for piece in pieces if piece.variable)
    spots = [(value.start, value.end, Slot(None, value.identity, False)) for value in style.values(text)]
    for found, variable in zip(re.finditer(f"[%#!^@]?{NAME}", text), variables, strict=False):
        is_bare = len(found[0]) > 1 or text == NAME + ":"
        spots.append((*found.span(), Slot(variable, None, not is_bare)))
    spots.sort(key=lambda spot: spot[0])
    for start, end, _ in reversed(spots):
        text = text[:start] + NAME + text[end:]
    return Shape(" ".join(text.split()), [slot for _, _, slot in spots], group.follows_directly)


def pieces_of(directive: Directive) -> list[Piece]:
    """Without the anchors, which stand for no text."""
    return [piece for piece in directive.pieces if decode(piece.text) not in (START, END)]


def _masked(piece: Piece) -> str:
    if piece.kind == "text":
        return decode(piece.text)
    return NAME if piece.variable else HOLE
