"""--verify for .debug_names: every name can be found and leads to its entry, and no entry is left out."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import reduce

from pylit import Refusal
from pylit_sim.dump import forms
from pylit_sim.dump.expressions import Expressions
from pylit_sim.dump.lists import location_items
from pylit_sim.dump.name_index import IndexRow, NameIndex, name_indexes
from pylit_sim.dump.options import Options
from pylit_sim.dump.units import DebugInfo, Entry, Unit

_NEVER_INDEXED = (
    "compile_unit", "module", "formal_parameter", "member", "enumerator", "imported_declaration",
    "template_type_parameter", "template_value_parameter", "GNU_template_parameter_pack",
    "GNU_template_template_param", "LLVM_annotation", "common_block",
)  # fmt: skip
_STATIC_ADDRESS = re.compile(r"DW_OP_(addr|form_tls_address|GNU_push_tls_address)\b")
_COLUMN_FORMS = {
    "compile_unit": ("data1", "data2", "data4", "data8", "udata"),
    "die_offset": forms.UNIT_REFERENCES,
    "type_hash": ("data8",),
    "parent": ("flag_present", "ref4"),
}


def name_index_faults(info: DebugInfo) -> Iterator[str]:
    by_offset = {unit.offset: unit for unit in info.units(".debug_info")}
    for index in name_indexes(info.file.section(".debug_names"), info.file.section(".debug_str")):
        units = [by_offset[offset] for offset in index.units if offset in by_offset]
        is_split = any(unit.kind == "skeleton" or unit.root.get("GNU_dwo_id") for unit in units)
        if is_split or index.local_type_units or index.foreign_type_units:
            raise Refusal("--verify cannot check a .debug_names section of type units or split units")
        where = f"Name Index @ {index.offset:#x}"
        if not units or len(units) < len(index.units):
            yield f"{where} references a non-existing CU" if index.units else f"{where} does not index any CU"
            continue
        faults = [*_hash_faults(index), *_abbreviation_faults(index)] or _row_faults(index, units)
        yield from (f"{where}: {fault}" for fault in faults)


def _hash_faults(index: NameIndex) -> Iterator[str]:
    found = set()
    for bucket, first in enumerate(index.buckets):
        numbers = list(index.names_in(bucket))
        found.update(numbers)
        if first and not numbers:
            yield f"Bucket {bucket} is not empty but points to a mismatched hash value."
    for number, stated in enumerate(index.hashes):
        name = index.name(number)
        folded = (
            name.encode("latin-1").decode(errors="surrogateescape").lower().encode(errors="surrogateescape")
        )
        actual = reduce(lambda value, byte: (33 * value + byte) % 2**32, folded, 5381)
        if number not in found:
            yield f"Name table entries [{number + 1}, {number + 1}] are not covered by the hash table."
        elif actual != stated:
            subject = f"String ({name}) at index {number + 1}"
            yield f"{subject} hashes to {actual:#x}, but the Name Index hash is {stated:#x}"


def _abbreviation_faults(index: NameIndex) -> Iterator[str]:
    for code, (_, fields) in index.abbreviations.items():
        columns = dict(fields)
        if len(columns) < len(fields):
            yield f"Abbreviation {code:#x} contains multiple attributes of one kind."
        for column in ("die_offset", "compile_unit")[: len(index.units)]:
            if column not in columns:
                yield f"Abbreviation {code:#x} has no DW_IDX_{column} attribute."
        for column, form in fields:
            if form not in _COLUMN_FORMS.get(column, [form]):
                yield f"Abbreviation {code:#x}: DW_IDX_{column} uses an unexpected form DW_FORM_{form}."


def _row_faults(index: NameIndex, units: Sequence[Unit]) -> Iterator[str]:
    indexed: set[tuple[str, int]] = set()
    for number in range(len(index.string_offsets)):
        name, rows = index.name(number), list(index.rows(number))
        if not rows:
            yield f"Name {number + 1} ({name}) is not associated with any entries."
        for row in rows:
            entry = _entry_of(row, units)
            if entry is None:
                yield f"Entry @ {row.offset:#x} references a non-existing DIE."
                continue
            indexed.add((name, entry.offset))
            yield from (f"Entry @ {row.offset:#x}: {fault}" for fault in _mismatches(row, name, entry))
    for entry in (entry for unit in units for entry in unit.entries.values() if entry.tag):
        missing = [name for name in _names(entry) if (name, entry.offset) not in indexed]
        for name in missing if missing and _must_be_indexed(entry) else ():
            yield f"Entry for DIE @ {entry.offset:#x} (DW_TAG_{entry.tag}) with name {name} missing."


def _entry_of(row: IndexRow, units: Sequence[Unit]) -> Entry | None:
    number = row.number("compile_unit") or 0
    if number >= len(units):
        return None
    return units[number].entries.get(units[number].offset + (row.number("die_offset") or 0))


def _names(entry: Entry) -> list[str]:
    name = entry.name or "(anonymous namespace)" * (entry.tag == "namespace")
    return [*dict.fromkeys(filter(None, (name, entry.linkage_name)))] if name else []


def _mismatches(row: IndexRow, name: str, entry: Entry) -> Iterator[str]:
    if row.tag != entry.tag:
        tags = f"index - DW_TAG_{row.tag}; debug_info - DW_TAG_{entry.tag}"
        yield f"mismatched Tag of DIE @ {entry.offset:#x}: {tags}."
    own = entry.name or ""
    # A template is also listed without its arguments, and an Objective-C method by its parts.
    is_derived = own.startswith(name + "<") or own.startswith(("-[", "+["))
    if name not in (*_names(entry), entry.linkage_name) and not is_derived:
        yield f"mismatched Name of DIE @ {entry.offset:#x}: index - {name}; debug_info - {own}."


def _must_be_indexed(entry: Entry) -> bool:
    if entry.get("declaration") or entry.tag in _NEVER_INDEXED:
        return False
    if entry.tag in ("subprogram", "inlined_subroutine", "label"):
        return entry.get("low_pc", "high_pc", "ranges", "entry_pc") is not None
    if entry.tag != "variable":
        return True
    location, unit = entry.get("location"), entry.unit
    if location is None:
        return False
    is_list = unit.is_section_offset(location)
    expressions = [item.expression for item in location_items(unit, location)] if is_list else [location.data]
    return any(
        map(_STATIC_ADDRESS.search, map(Expressions(unit.info.file, Options(), unit).text, expressions))
    )
