"""Prints .debug_names, the accelerator table of DWARF 5."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from copy import copy
from itertools import chain

from pylit_sim.dump.cursor import Cursor, Section, hexadecimal
from pylit_sim.dump.forms import read_value
from pylit_sim.dump.names import FORMS, INDEX_ATTRIBUTES, TAGS
from pylit_sim.dump.options import Request

_COUNTS = ("CU count", "Local TU count", "Foreign TU count", "Bucket count", "Name count")


def _block(title: str, lines: Iterable[str], brackets: str = "{}") -> Iterator[str]:
    yield f"{title} {brackets[0]}"
    yield from (f"  {line}" for line in lines)
    yield brackets[1]


def _hex(number: int) -> str:
    return f"0x{number:X}"


def debug_names(request: Request) -> Iterator[str]:
    outer = Cursor(request.section)
    while outer.more:
        title = f"Name Index @ {outer.offset:#x}"
        index = _NameIndex(outer.table(), request.info.file.section(".debug_str"))
        yield from (line + "\n" for line in _block(title, index.lines()))


class _NameIndex:
    def __init__(self, cursor: Cursor, strings: Section) -> None:
        self._cursor = cursor
        self._strings = strings
        self._header = [f"Length: {_hex(cursor.end - cursor.offset)}", f"Format: {cursor.format}"]
        self._header.append(f"Version: {cursor.unsigned(2)}")
        cursor.take(2)
        units, local, foreign, buckets, names = counts = [cursor.unsigned(4) for _ in _COUNTS]
        abbreviations_size = cursor.unsigned(4)
        self._header += [f"{title}: {count}" for title, count in zip(_COUNTS, counts, strict=True)]
        self._header.append(f"Abbreviations table size: {_hex(abbreviations_size)}")
        self._header.append(f"Augmentation: '{cursor.take(cursor.unsigned(4)).decode('latin-1')}'")
        self._units = [
            ("Compilation Unit offsets", "CU", 4, self._array(units, cursor.offset_size)),
            ("Local Type Unit offsets", "LocalTU", 4, self._array(local, cursor.offset_size)),
            ("Foreign Type Unit signatures", "ForeignTU", 8, self._array(foreign, 8)),
        ]
        self._buckets = self._array(buckets, 4)
        self._hashes = self._array(names if buckets else 0, 4)
        self._string_offsets = self._array(names, cursor.offset_size)
        self._entry_offsets = self._array(names, cursor.offset_size)
        self._pool = cursor.offset + abbreviations_size
        self._abbreviations: dict[int, tuple[str, list[tuple[str, str]]]] = {}
        while code := cursor.uleb():
            tag, pairs = TAGS[cursor.uleb()], iter(lambda: (cursor.uleb(), cursor.uleb()), (0, 0))
            self._abbreviations[code] = tag, [(INDEX_ATTRIBUTES[name], FORMS[form]) for name, form in pairs]

    def _array(self, count: int, size: int) -> list[int]:
        return [self._cursor.unsigned(size) for _ in range(count)]

    def lines(self) -> Iterator[str]:
        yield from _block("Header", self._header)
        for title, label, size, numbers in self._units:
            if numbers or label == "CU":
                listed = (
                    f"{label}[{index}]: {hexadecimal(number, size)}" for index, number in enumerate(numbers)
                )
                yield from _block(title, listed, "[]")
        abbreviations = (
            _block(
                f"Abbreviation {code:#x}",
                [f"Tag: DW_TAG_{tag}", *(f"DW_IDX_{n}: DW_FORM_{f}" for n, f in fields)],
            )
            for code, (tag, fields) in self._abbreviations.items()
        )
        yield from _block("Abbreviations", chain.from_iterable(abbreviations), "[]")
        for bucket, first in enumerate(self._buckets):
            yield from _block(
                f"Bucket {bucket}", self._bucket(bucket, first - 1) if first else ["EMPTY"], "[]"
            )
        if not self._buckets:
            yield "Hash table not present"
            for index in range(len(self._string_offsets)):
                yield from _block(f"Name {index + 1}", self._name(index))

    def _bucket(self, bucket: int, index: int) -> Iterator[str]:
        while index < len(self._hashes) and self._hashes[index] % len(self._buckets) == bucket:
            yield from _block(f"Name {index + 1}", [f"Hash: {_hex(self._hashes[index])}", *self._name(index)])
            index += 1

    def _name(self, index: int) -> Iterator[str]:
        offset = self._string_offsets[index]
        yield f'String: 0x{offset:08x} "{Cursor(self._strings, offset).string()}"'
        cursor = copy(self._cursor)
        start = cursor.offset = self._pool + self._entry_offsets[index]
        while code := cursor.uleb():
            yield from _block(f"Entry @ {start:#x}", self._entry(cursor, code))
            start = cursor.offset

    def _entry(self, cursor: Cursor, code: int) -> Iterator[str]:
        if code not in self._abbreviations:
            raise cursor.error(f"invalid abbreviation code {code}")
        tag, fields = self._abbreviations[code]
        yield from (f"Abbrev: {code:#x}", f"Tag: DW_TAG_{tag}")
        for name, form in fields:
            start, number = cursor.offset, read_value(cursor, form, 5).number
            if name != "parent":
                yield f"DW_IDX_{name}: {hexadecimal(number, cursor.offset - start)}"
            elif form == "flag_present":
                yield "DW_IDX_parent: <parent not indexed>"
            else:
                yield f"DW_IDX_parent: Entry @ {self._pool + number:#x}"
