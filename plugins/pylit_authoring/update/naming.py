"""What to call the capture of each value, so that as many old checks as possible stay true."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from pylit import TestScript
from pylit_authoring.update.bindings import Bindings, Capture
from pylit_authoring.update.shapes import NAME, Shape, Slot
from pylit_authoring.update.style import Value

_MOST_BACKREFERENCES = 9


class Pairing(NamedTuple):
    """An old check, and the shape and values of the line that it is about."""

    check: Shape
    line: str
    values: Sequence[Value]


class Names:
    """The variables of one section."""

    def __init__(
        self,
        bindings: Bindings,
        pairings: Iterable[Pairing],
        fixed: Collection[str],
        reserved: Collection[str],
        prefixes: Collection[str],
    ) -> None:
        """Values in `fixed` are written out.

        `reserved` are the variables that the file already has, which other sections may yet define.
        """
        self._bindings = bindings
        self._reserved = reserved
        self._prefixes = prefixes
        self._literal = set(fixed)
        self._planned: dict[str, Slot] = {}
        self._taken = {define.partition("=")[0].lstrip("#") for define in bindings.options.defines}
        self._taken.update(bindings.variable_of.values())
        self._taken.update(
            c.variable for c in bindings.captures.values() if not c.overlaps_values and not c.value
        )
        for (identity, slot), _ in _votes(pairings).most_common():
            if slot.variable is None:
                self._literal.add(identity)
            elif not (
                identity in self._planned or identity in bindings.variable_of or slot.variable in self._taken
            ):
                self._planned[identity] = slot
                self._taken.add(slot.variable)

    def accepts(self, captures: Sequence[Capture]) -> bool:
        """Whether an old check may capture these, and leave later checks as strong as new ones would be."""
        seen: set[str] = set()
        for variable, _, value, _, overlaps_values in captures:
            if value is None:
                if overlaps_values:
                    return False
                continue
            planned = self._planned.get(value.identity)
            is_captured = value.identity in seen or value.identity in self._bindings.variable_of
            if is_captured or (planned.variable != variable if planned else variable in self._taken):
                return False
            seen.add(value.identity)
        return True

    def adopt(self, captures: Sequence[Capture]) -> None:
        for capture in captures:
            self._bindings.bind(capture)
            self._taken.add(capture.variable)

    def pattern_for(self, value: Value, defined_here: list[str], is_adrift: bool) -> str | None:
        """A use or a definition of the value's variable, or None to write it out.

        Nothing ties a value that `is_adrift` to its definition. A wildcard would accept any other operand in
        its place, so its capture spells the name out.
        """
        sigil = value.sigil if value.end - value.start > len(value.name) else ""
        if variable := self._bindings.variable_of.get(value.identity):
            if variable in defined_here[_MOST_BACKREFERENCES:]:
                return None
            if self._bindings.captures[variable].text == value.name:
                return f"{sigil}[[{variable}]]"
            return f"[[{variable}]]" if sigil else None
        slot = self._planned.get(value.identity) or self._invent(value)
        if slot is None or slot.variable is None or (slot.captures_sigil and not sigil):
            return None
        defined_here.append(slot.variable)
        self.adopt([Capture(slot.variable, value.identity if slot.captures_sigil else value.name, value)])
        is_spelled = is_adrift and not value.is_global and re.fullmatch(r"[-\w.]+", value.name)
        regex = value.name if is_spelled else value.regex
        if slot.captures_sigil:
            return f"[[{slot.variable}:{re.escape(sigil)}{regex}]]"
        return f"{sigil}[[{slot.variable}:{regex}]]"

    def _invent(self, value: Value) -> Slot | None:
        if value.identity in self._literal:
            return None
        variable = value.variable
        if value.is_global and self._bindings.options.enable_var_scope:
            variable = "$" + variable
        taken = {*self._taken, *self._reserved} if value.is_global else self._taken
        # `[[NAME:` must not read as a directive, to lit or to the FileCheck of another RUN line.
        if f"{variable}:".endswith(TestScript.KEYWORDS):
            variable += "_"
        name = free_name(variable, taken)
        if name in self._prefixes:
            name = free_name(name, {*taken, *self._prefixes})
        return Slot(name, None, value.captures_sigil)


def free_name(name: str, taken: Collection[str]) -> str:
    """The name, or if that is taken, its letters and the next number that is free."""
    stem = name.rstrip("0123456789")
    number = int(name[len(stem) :][-9:] or 0)
    while name in taken:
        number += 1
        name = f"{stem}{number}"
    return name


def _votes(pairings: Iterable[Pairing]) -> Counter[tuple[str, Slot]]:
    """How well each value goes with each old variable. A variable and a value meet after the same word."""
    votes: Counter[tuple[str, Slot]] = Counter()
    for check, line, values in pairings:
        slots = dict(zip(_contexts(check.text), check.slots, strict=False))
        for context, value in zip(_contexts(line), values, strict=False):
            slot = slots.get(context)
            if slot is None or slot.literal not in (None, value.identity):
                continue
            is_namesake = slot.variable == value.variable and not value.name.isdigit()
            # A line that only resembles the check is no reason to name `%sum` after `%cmp`.
            if check.text == line or is_namesake or value.name.isdigit() or value.is_global or slot.literal:
                votes[value.identity, slot] += (2 if check.text == line else 1) + (4 if is_namesake else 0)
    return votes


def _contexts(shape: str) -> list[tuple[str, int]]:
    """For each name in a shape, the word before it, and how often that word has been so before."""
    seen: Counter[str] = Counter()
    contexts = []
    for before in shape.split(NAME)[:-1]:
        word = "".join(re.findall(r"\w+", before)[-1:])
        contexts.append((word, seen[word]))
        seen[word] += 1
    return contexts
