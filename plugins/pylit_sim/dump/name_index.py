"""Reads .debug_names, the accelerator table of DWARF 5."""

from __future__ import annotations

from collections.abc import Iterator
from copy import copy
from typing import NamedTuple

from pylit_sim.dump.cursor import Cursor, Section
from pylit_sim.dump.forms import read_value
from pylit_sim.dump.names import FORMS, INDEX_ATTRIBUTES, TAGS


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


def name_indexes(section: Section, strings: Section) -> Iterator[NameIndex]:
    outer = Cursor(section)
    while outer.more:
        yield NameIndex(outer, strings)


class NameIndex:
    """Names are numbered from 0 here, and from 1 in `buckets`."""

    def __init__(self, outer: Cursor, strings: Section) -> None:
        self.offset = outer.offset
        self._cursor = cursor = outer.table()
        self._strings = strings
        self.length, self.format = cursor.end - cursor.offset, cursor.format
        self.version = cursor.unsigned(2)
        cursor.take(2)
        units, local, foreign, buckets, names, self.abbreviations_size = self._array(6, 4)
        self.augmentation = cursor.take(cursor.unsigned(4)).decode("latin-1")
        self.units = self._array(units, cursor.offset_size)
        self.local_type_units = self._array(local, cursor.offset_size)
        self.foreign_type_units = self._array(foreign, 8)
        self.buckets = self._array(buckets, 4)
        self.hashes = self._array(names if buckets else 0, 4)
        self.string_offsets = self._array(names, cursor.offset_size)
        self._row_offsets = self._array(names, cursor.offset_size)
        self.pool = cursor.offset + self.abbreviations_size
        self.abbreviations: dict[int, tuple[str, list[tuple[str, str]]]] = {}
        while code := cursor.uleb():
            tag, pairs = TAGS[cursor.uleb()], iter(lambda: (cursor.uleb(), cursor.uleb()), (0, 0))
            self.abbreviations[code] = tag, [(INDEX_ATTRIBUTES[name], FORMS[form]) for name, form in pairs]

    def _array(self, count: int, size: int) -> list[int]:
        return [self._cursor.unsigned(size) for _ in range(count)]

    def name(self, number: int) -> str:
        return Cursor(self._strings, self.string_offsets[number]).string()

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


def _read_cell(cursor: Cursor, column: str, form: str) -> Cell:
    start, number = cursor.offset, read_value(cursor, form, 5).number
    return Cell(column, form, cursor.offset - start, number)
