"""Reads .debug_names, the accelerator table of DWARF 5."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from copy import copy
from functools import cached_property
from typing import NamedTuple

from pylit_sim.dump.cursor import Cursor
from pylit_sim.dump.debug_info import DebugInfo
from pylit_sim.dump.entries import Entry
from pylit_sim.dump.forms import read_value
from pylit_sim.dump.names import FORMS, INDEX_ATTRIBUTES, TAGS
from pylit_sim.dump.units import Unit


class Cell(NamedTuple):
    column: str
    form: str
    size: int
    number: int


class IndexRow(NamedTuple):
    offset: int
    code: int
    tag: str
    cells: list[Cell]

    def number(self, column: str) -> int | None:
        return next((cell.number for cell in self.cells if cell.column == column), None)


def name_indexes(info: DebugInfo) -> Iterator[NameIndex]:
    outer = Cursor(info.file.section(".debug_names"))
    while outer.more:
        yield NameIndex(outer, info)


class NameIndex:
    """Names are numbered from 0 here, and from 1 in `buckets`."""

    def __init__(self, outer: Cursor, info: DebugInfo) -> None:
        self.offset = outer.offset
        self._cursor = cursor = outer.table()
        self._info = info
        self.length, self.format = cursor.end - cursor.offset, cursor.format
        self.version = cursor.unsigned(2)
        cursor.take(2)
        units, local, foreign, buckets, names, self.abbreviations_size = cursor.array(6, 4)
        self.augmentation = cursor.take(cursor.unsigned(4)).decode("latin-1")
        self.units = cursor.array(units, cursor.offset_size)
        self.local_type_units = cursor.array(local, cursor.offset_size)
        self.foreign_type_units = cursor.array(foreign, 8)
        self.buckets = cursor.array(buckets, 4)
        self.hashes = cursor.array(names if buckets else 0, 4)
        self.string_offsets = cursor.array(names, cursor.offset_size)
        self._row_offsets = cursor.array(names, cursor.offset_size)
        self.pool = cursor.offset + self.abbreviations_size
        self.abbreviations: dict[int, tuple[str, list[tuple[str, str]]]] = {}
        while code := cursor.uleb():
            tag, pairs = TAGS[cursor.uleb()], iter(lambda: (cursor.uleb(), cursor.uleb()), (0, 0))
            self.abbreviations[code] = tag, [(INDEX_ATTRIBUTES[name], FORMS[form]) for name, form in pairs]

    def name(self, number: int) -> str:
        return self._info.file.section(".debug_str").string(self.string_offsets[number])

    def names_in(self, bucket: int) -> Iterator[int]:
        number = self.buckets[bucket] - 1
        while 0 <= number < len(self.hashes) and self.hashes[number] % len(self.buckets) == bucket:
            yield number
            number += 1

    def rows(self, number: int) -> Iterator[IndexRow]:
        cursor = copy(self._cursor)
        start = cursor.offset = self.pool + self._row_offsets[number]
        while code := cursor.uleb():
            if code not in self.abbreviations:
                raise cursor.error(f"invalid abbreviation code {code}")
            tag, columns = self.abbreviations[code]
            yield IndexRow(start, code, tag, [_read_cell(cursor, *column) for column in columns])
            start = cursor.offset

    @cached_property
    def compile_units(self) -> list[Unit | None]:
        return [self._info.unit_at.get(offset) for offset in self.units]

    def _unit(self, row: IndexRow, split_unit: Callable[[Unit], Unit | None]) -> Unit | None:
        number, type_number = row.number("compile_unit") or 0, row.number("type_unit")
        if type_number is not None and type_number < len(self.local_type_units):
            return self._info.unit_at.get(self.local_type_units[type_number])
        unit = self.compile_units[number] if number < len(self.units) else None
        if unit and unit.split_id is not None:
            unit = split_unit(unit)
        if unit is None or type_number is None:
            return unit
        signatures = dict(enumerate(self.foreign_type_units, len(self.local_type_units)))
        return unit.info.type_units.get(signatures.get(type_number))

    def entry(self, row: IndexRow, split_unit: Callable[[Unit], Unit | None]) -> Entry | None:
        """`split_unit` finds the unit that a skeleton stands for."""
        unit = self._unit(row, split_unit)
        return unit.entries.get(unit.offset + (row.number("die_offset") or 0)) if unit else None


def _read_cell(cursor: Cursor, column: str, form: str) -> Cell:
    start, number = cursor.offset, read_value(form, 5, cursor).number
    return Cell(column, form, cursor.offset - start, number)
