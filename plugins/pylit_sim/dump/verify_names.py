"""--verify for .debug_names: every name can be found and leads to its entry, and no entry is left out."""

from __future__ import annotations

import re
from collections.abc import Iterator

from pylit import Refusal
from pylit_sim.dump import forms
from pylit_sim.dump.debug_info import DebugInfo
from pylit_sim.dump.entries import Entry
from pylit_sim.dump.expressions import Expressions
from pylit_sim.dump.lists import location_items
from pylit_sim.dump.name_index import IndexRow, NameIndex, name_indexes
from pylit_sim.dump.options import Options
from pylit_sim.dwarf.apple_format import name_hash

_NEVER_INDEXED = (
    "compile_unit", "skeleton_unit", "module", "formal_parameter", "member", "enumerator",
    "imported_declaration",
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
    for index in name_indexes(info):
        where = f"Name Index @ {index.offset:#x}"
        offsets = index.units + index.local_type_units
        if index.local_type_units and len(set(offsets)) < len(offsets):
            raise Refusal("--verify cannot tell the type units in .debug_names apart before they are linked")
        if not index.units:
            yield f"{where} does not index any CU"
        elif None in index.compile_units:
            yield f"{where} references a non-existing CU"
        else:
            faults = [*_hash_faults(index), *_abbreviation_faults(index)] or _row_faults(index, info)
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
        actual = name_hash(folded)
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
        if len(index.units) > 1 and not columns.keys() & {"compile_unit", "type_unit"}:
            yield f"Abbreviation {code:#x} has no DW_IDX_compile_unit or DW_IDX_type_unit attribute."
        if "die_offset" not in columns:
            yield f"Abbreviation {code:#x} has no DW_IDX_die_offset attribute."
        for column, form in fields:
            if form not in _COLUMN_FORMS.get(column, [form]):
                yield f"Abbreviation {code:#x}: DW_IDX_{column} uses an unexpected form DW_FORM_{form}."


def _row_faults(index: NameIndex, info: DebugInfo) -> Iterator[str]:
    indexed: set[tuple[str, int]] = set()
    for number in range(len(index.string_offsets)):
        name, rows = index.name(number), list(index.rows(number))
        if not rows:
            yield f"Name {number + 1} ({name}) is not associated with any entries."
        for row in rows:
            entry = index.entry(row, lambda skeleton: skeleton.split_unit)
            if entry is None:
                yield f"Entry @ {row.offset:#x} references a non-existing DIE."
                continue
            indexed.add((name, entry.offset - entry.unit.offset))
            yield from (f"Entry @ {row.offset:#x}: {fault}" for fault in _mismatches(row, name, entry))
    units = [unit.split_unit or unit for unit in index.compile_units if unit]
    units += filter(None, map(info.unit_at.get, index.local_type_units))
    for entry in (entry for unit in units for entry in unit.entries.values() if entry.tag):
        missing = [name for name in _names(entry) if (name, entry.offset - entry.unit.offset) not in indexed]
        for name in missing if missing and _must_be_indexed(entry) else ():
            yield f"Entry for DIE @ {entry.offset:#x} (DW_TAG_{entry.tag}) with name {name} missing."


def _names(entry: Entry) -> list[str]:
    name = entry.name or ("(anonymous namespace)" if entry.tag == "namespace" else None)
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
