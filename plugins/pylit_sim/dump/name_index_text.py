"""Prints .debug_names."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain

from pylit_sim.dump.cursor import hexadecimal
from pylit_sim.dump.name_index import IndexRow, NameIndex, name_indexes
from pylit_sim.dump.options import Request


def block(title: str, lines: Iterable[str], brackets: str = "{}") -> Iterator[str]:
    yield f"{title} {brackets[0]}"
    yield from (f"  {line}" for line in lines)
    yield brackets[1]


def upper_hex(number: int) -> str:
    return f"0x{number:X}"


def debug_names(request: Request) -> Iterator[str]:
    for index in name_indexes(request.info):
        yield from (line + "\n" for line in block(f"Name Index @ {index.offset:#x}", _lines(index)))


def _header(index: NameIndex) -> Iterator[str]:
    yield from (f"Length: {upper_hex(index.length)}", f"Format: {index.format}", f"Version: {index.version}")
    tables = (
        index.units,
        index.local_type_units,
        index.foreign_type_units,
        index.buckets,
        index.string_offsets,
    )
    for title, table in zip(("CU", "Local TU", "Foreign TU", "Bucket", "Name"), tables, strict=True):
        yield f"{title} count: {len(table)}"
    yield f"Abbreviations table size: {upper_hex(index.abbreviations_size)}"
    yield f"Augmentation: '{index.augmentation}'"


def _lines(index: NameIndex) -> Iterator[str]:
    yield from block("Header", _header(index))
    for title, label, size, numbers in (
        ("Compilation Unit offsets", "CU", 4, index.units),
        ("Local Type Unit offsets", "LocalTU", 4, index.local_type_units),
        ("Foreign Type Unit signatures", "ForeignTU", 8, index.foreign_type_units),
    ):
        if numbers or label == "CU":
            listed = (f"{label}[{n}]: {hexadecimal(number, size)}" for n, number in enumerate(numbers))
            yield from block(title, listed, "[]")
    abbreviations = (
        block(
            f"Abbreviation {code:#x}",
            [f"Tag: DW_TAG_{tag}", *(f"DW_IDX_{n}: DW_FORM_{f}" for n, f in fields)],
        )
        for code, (tag, fields) in index.abbreviations.items()
    )
    yield from block("Abbreviations", chain.from_iterable(abbreviations), "[]")
    for bucket, first in enumerate(index.buckets):
        yield from block(
            f"Bucket {bucket}", _names(index, index.names_in(bucket)) if first else ["EMPTY"], "[]"
        )
    if not index.buckets:
        yield "Hash table not present"
        yield from _names(index, range(len(index.string_offsets)))


def _names(index: NameIndex, numbers: Iterable[int]) -> Iterator[str]:
    for number in numbers:
        lines = [f"Hash: {upper_hex(index.hashes[number])}"] if index.hashes else []
        lines.append(f'String: 0x{index.string_offsets[number]:08x} "{index.name(number)}"')
        for row in index.rows(number):
            lines += block(f"Entry @ {row.offset:#x}", _row(index, row))
        yield from block(f"Name {number + 1}", lines)


def _row(index: NameIndex, row: IndexRow) -> Iterator[str]:
    yield from (f"Abbrev: {row.code:#x}", f"Tag: DW_TAG_{row.tag}")
    for column, form, size, number in row.cells:
        if column != "parent":
            yield f"DW_IDX_{column}: {hexadecimal(number, size)}"
        elif form == "flag_present":
            yield "DW_IDX_parent: <parent not indexed>"
        else:
            yield f"DW_IDX_parent: Entry @ {index.pool + number:#x}"
