"""Apple's accelerator tables, such as .apple_names: reading, printing and checking."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from pylit_sim.dump import forms
from pylit_sim.dump.cursor import Cursor, Section, hexadecimal
from pylit_sim.dump.debug_info import DebugInfo
from pylit_sim.dump.entries import Entry
from pylit_sim.dump.name_index_text import block, upper_hex
from pylit_sim.dump.names import ATOMS, FORMS, TAGS
from pylit_sim.dump.options import Request
from pylit_sim.dwarf.apple_format import EMPTY_BUCKET

APPLE_SECTIONS = (".apple_names", ".apple_types", ".apple_namespaces", ".apple_objc")
_VERSION_OF_FORMS = 4


class Name(NamedTuple):
    offset: int
    string_offset: int
    text: str
    rows: list[list[int]]
    """A number for each atom."""


class AppleTable:
    def __init__(self, section: Section, info: DebugInfo) -> None:
        self._section, self._info = section, info
        cursor = Cursor(section)
        self.magic, self.version, self.hash_function = (cursor.unsigned(size) for size in (4, 2, 2))
        bucket_count, hash_count, self.header_size = cursor.array(3, 4)
        header_end = cursor.offset + self.header_size
        self.base, atom_count = cursor.array(2, 4)
        self.atoms = [(ATOMS[cursor.unsigned(2)], FORMS[cursor.unsigned(2)]) for _ in range(atom_count)]
        self.sizes = [forms.fixed_size(form, cursor, _VERSION_OF_FORMS) or 0 for _, form in self.atoms]
        if not self.sizes or not all(self.sizes):
            raise cursor.error("the table has no atoms, or one of an unsupported form")
        cursor.offset = header_end
        self.buckets = cursor.array(bucket_count, 4)
        self.hashes, self._offsets = cursor.array(hash_count, 4), cursor.array(hash_count, 4)

    def hashes_in(self, bucket: int) -> Iterator[int]:
        number = self.buckets[bucket]
        while number < len(self.hashes) and self.hashes[number] % len(self.buckets) == bucket:
            yield number
            number += 1

    def names(self, number: int) -> Iterator[Name]:
        """The names that share one hash."""
        cursor, strings = Cursor(self._section, self._offsets[number]), self._info.file.section(".debug_str")
        while string_offset := cursor.unsigned(4):
            offset = cursor.offset - 4
            rows = [list(map(cursor.unsigned, self.sizes)) for _ in range(cursor.unsigned(4))]
            yield Name(offset, string_offset, strings.string(string_offset), rows)

    def all_names(self) -> Iterator[Name]:
        return chain.from_iterable(map(self.names, range(len(self.hashes))))

    def cell(self, row: list[int], atom: str) -> int | None:
        return next((cell for (kind, _), cell in zip(self.atoms, row, strict=True) if kind == atom), None)

    def entry(self, row: list[int]) -> Entry | None:
        is_relative = dict(self.atoms).get("die_offset") in forms.UNIT_REFERENCES
        offset = (self.cell(row, "die_offset") or 0) + (self.base if is_relative else 0)
        return self._info.entry_at(self._info.file.section(".debug_info"), offset)


def apple_table(request: Request) -> Iterator[str]:
    if request.section.data:
        yield from (line + "\n" for line in _lines(AppleTable(request.section, request.info)))


def _lines(table: AppleTable) -> Iterator[str]:
    header = {
        "Magic": upper_hex(table.magic),
        "Version": upper_hex(table.version),
        "Hash function": upper_hex(table.hash_function),
        "Bucket count": len(table.buckets),
        "Hashes count": len(table.hashes),
        "HeaderData length": table.header_size,
    }
    yield from block("Header", (f"{title}: {value}" for title, value in header.items()))
    yield f"DIE offset base: {table.base}"
    yield f"Number of atoms: {len(table.atoms)}"
    yield f"Size of each hash data entry: {sum(table.sizes)}"
    atoms = (
        block(f"Atom {number}", [f"Type: DW_ATOM_{kind}", f"Form: DW_FORM_{form}"])
        for number, (kind, form) in enumerate(table.atoms)
    )
    yield from block("Atoms", chain.from_iterable(atoms), "[]")
    for bucket, first in enumerate(table.buckets):
        hashes = (
            block(f"Hash {table.hashes[number]:#x}", _name_lines(table, number), "[]")
            for number in table.hashes_in(bucket)
        )
        lines = ["EMPTY"] if first == EMPTY_BUCKET else chain.from_iterable(hashes)
        yield from block(f"Bucket {bucket}", lines, "[]")


def _name_lines(table: AppleTable, number: int) -> Iterator[str]:
    for name in table.names(number):
        lines = [f'String: 0x{name.string_offset:08x} "{name.text}"']
        for index, row in enumerate(name.rows):
            lines += block(f"Data {index}", _cell_lines(table, row), "[]")
        yield from block(f"Name@{name.offset:#x}", lines)


def _cell_lines(table: AppleTable, row: list[int]) -> Iterator[str]:
    for index, ((kind, _), size, cell) in enumerate(zip(table.atoms, table.sizes, row, strict=True)):
        meaning = f" (DW_TAG_{TAGS[cell]})" if kind == "die_tag" and cell in TAGS else ""
        yield f"Atom[{index}]: {hexadecimal(cell, size)}{meaning}"


def apple_table_faults(section: Section, info: DebugInfo) -> Iterator[str]:
    table = AppleTable(section, info)
    for bucket, first in enumerate(table.buckets):
        if first >= len(table.hashes) and first != EMPTY_BUCKET:
            yield f"Bucket[{bucket}] has invalid hash index: {first}."
    for name in table.all_names():
        for row in name.rows:
            entry, tag = table.entry(row), table.cell(row, "die_tag")
            if entry is None:
                offset = table.cell(row, "die_offset") or 0
                yield f'{section.name}: 0x{offset:08x} is not a valid DIE offset for "{name.text}".'
            elif tag and TAGS[tag] != entry.tag:
                listed = f"Tag DW_TAG_{TAGS[tag]} in accelerator table"
                yield f"{listed} does not match Tag DW_TAG_{entry.tag} of DIE."
