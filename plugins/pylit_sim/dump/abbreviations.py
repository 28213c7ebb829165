"""Abbreviations, each of which knows how to read the attributes of its entries."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from struct import Struct
from typing import NamedTuple

from pylit_sim.dump import forms
from pylit_sim.dump.cursor import BYTE_ORDER_MARKS, Cursor
from pylit_sim.dump.forms import Value
from pylit_sim.dump.names import ATTRIBUTES, FORMS, TAGS

Raw = int | bytes | Value
"""An attribute as it is kept: a bare number if that says all, and `b""` if the abbreviation does."""
_STRUCT_CODES = {0: "0s", 1: "B", 2: "H", 4: "I", 8: "Q"}


class Field(NamedTuple):
    name: str
    form: str
    constant: int
    """The value, for a form that takes no room in the entry."""

    def value(self, raw: Raw) -> Value:
        if isinstance(raw, int):
            return Value(self.form, raw)
        return Value(self.form, self.constant) if isinstance(raw, bytes) else raw


class Abbreviation:
    def __init__(self, code: int, tag: str, has_children: bool, fields: list[Field]) -> None:
        self.code = code
        self.tag = tag
        self.has_children = has_children
        self.fields = fields

    @cached_property
    def positions(self) -> dict[str, int]:
        """Where each attribute first comes."""
        return {field.name: position for position, field in reversed(list(enumerate(self.fields)))}

    def steps(self, cursor: Cursor, version: int) -> list[Struct | Callable[[Cursor], Raw]]:
        """How to read an entry with this cursor's sizes. A run of plain numbers takes one step."""
        mark = BYTE_ORDER_MARKS[cursor.section.order]
        steps: list[Struct | Callable[[Cursor], Raw]] = []
        run = ""
        for _, form, _ in self.fields:
            size = forms.fixed_size(form, cursor, version)
            has_label = form == "addr" and cursor.section.targets
            if size in _STRUCT_CODES and not has_label:
                run += _STRUCT_CODES[size]
                continue
            if run:
                steps.append(Struct(mark + run))
            run = ""
            steps.append(Cursor.uleb if form in forms.LEB128 else partial(forms.read_value, form, version))
        return [*steps, Struct(mark + run)] if run else steps


NULL = Abbreviation(0, "", False, [])


def read_abbreviations(cursor: Cursor) -> Iterator[Abbreviation]:
    while cursor.more and (code := cursor.uleb()):
        if not (tag := cursor.uleb()):
            raise cursor.error("abbreviation declaration requires a non-null tag")
        abbreviation = Abbreviation(code, TAGS[tag], cursor.unsigned(1) == 1, [])
        while (pair := (cursor.uleb(), cursor.uleb())) != (0, 0):
            if 0 in pair:
                raise cursor.error("malformed abbreviation declaration: only its attribute or its form is 0")
            form = FORMS[pair[1]]
            constant = cursor.sleb() if form == "implicit_const" else int(form == "flag_present")
            abbreviation.fields.append(Field(ATTRIBUTES[pair[0]], form, constant))
        yield abbreviation
