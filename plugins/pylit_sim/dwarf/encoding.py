"""Units as bytes: .debug_abbrev and .debug_info."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from pylit_sim.dwarf.assembly import ADDRESS_SIZE, Assembly, Section, Span, Symbol, sleb, uleb
from pylit_sim.dwarf.constants import ATTRIBUTES, FORMS, TAGS
from pylit_sim.dwarf.entries import TYPE_OFFSET_SIZE, Block, Entry, Unit, block_size

_FIXED_SIZES = {
    **{f"data{size}": size for size in (1, 2, 4, 8)},
    **{f"strx{size}": size for size in (1, 2, 3, 4)},
    "ref4": 4,
    "addr": ADDRESS_SIZE,
    "flag": 1,
    "flag_present": 0,
    "implicit_const": 0,
}
_LENGTH_SIZES = {"block1": 1, "block2": 2, "block4": 4}
_HEADER_SIZES = {4: 11, 8: 23}  # by the size of an offset; DWARF 5 has one more byte
_COMPILE_UNIT = 1
_Abbreviation = tuple[str, bool, tuple[tuple[Any, ...], ...]]  # an implicit constant follows its form


def write_units(assembly: Assembly, units: Sequence[Unit]) -> None:
    abbreviations: dict[_Abbreviation, int] = {}
    for unit in units:
        _lay_out(unit, abbreviations)
    table = assembly.section(".debug_abbrev")
    _write_abbreviations(table, abbreviations)
    section = assembly.section(".debug_info")
    for unit in units:
        section.place(unit.label)
        with section.measured("debug_info", "Length of Unit"):
            _write_header(section, unit.settings.version, table.start)
            for entry, is_end in walk(unit.root):
                if is_end:
                    section.integer(1, 0, "End Of Children Mark")
                else:
                    _write_entry(section, entry)


def walk(root: Entry) -> Iterator[tuple[Entry, bool]]:
    """Entries in the order of the file. One with children comes again after them, with True."""
    pending = [(root, False)]
    while pending:
        entry, is_end = step = pending.pop()
        yield step
        if entry.children and not is_end:
            pending.append((entry, True))
            pending += [(child, False) for child in reversed(entry.children)]


def _lay_out(unit: Unit, abbreviations: dict[_Abbreviation, int]) -> None:
    offset_size = unit.shared.assembly.offset_size
    sizes = {
        **_FIXED_SIZES,
        "ref_addr": _reference_size(unit),
        "strp": offset_size,
        "sec_offset": offset_size,
    }
    position = _HEADER_SIZES[offset_size] + (unit.settings.version >= 5)
    for entry, is_end in walk(unit.root):
        if is_end:
            position += 1
        else:
            forms = tuple([row if row[1] == "implicit_const" else row[:2] for row in entry.attributes])
            shape = (entry.tag, bool(entry.children), forms)
            entry.abbreviation = abbreviations.setdefault(shape, len(abbreviations) + 1)
            entry.position = position
            position += len(uleb(entry.abbreviation))
            for _, form, value in entry.attributes:
                position += sizes[form] if form in sizes else _variable_size(form, value)
        entry.size = position - entry.position
    unit.size = position


def _reference_size(unit: Unit) -> int:
    return ADDRESS_SIZE if unit.settings.version == 2 else unit.shared.assembly.offset_size


def _variable_size(form: str, value: Any) -> int:
    if form == "string":
        return len(value) + 1
    if isinstance(value, int):
        return len(sleb(value) if form == "sdata" else uleb(value))
    size = block_size(value)
    return size + (_LENGTH_SIZES.get(form) or len(uleb(size)))


def _write_abbreviations(section: Section, abbreviations: dict[_Abbreviation, int]) -> None:
    for (tag, has_children, attributes), code in abbreviations.items():
        section.uleb(code, "Abbreviation Code")
        section.uleb(TAGS[tag], "DW_TAG_" + tag)
        section.integer(1, int(has_children), "DW_CHILDREN_yes" if has_children else "DW_CHILDREN_no")
        for attribute, form, *constant in attributes:
            section.uleb(ATTRIBUTES[attribute], "DW_AT_" + attribute)
            section.uleb(FORMS[form], "DW_FORM_" + form)
            section.raw(b"".join(map(sleb, constant)))
        section.integer(1, 0, "EOM(1)")
        section.integer(1, 0, "EOM(2)")
    section.integer(1, 0, "EOM(3)")


def _write_header(section: Section, version: int, abbreviations: Symbol) -> None:
    section.integer(2, version, "DWARF version number")
    if version >= 5:
        section.integer(1, _COMPILE_UNIT, "DWARF Unit Type")
        section.integer(1, ADDRESS_SIZE, "Address Size (in bytes)")
    section.offset(abbreviations, "Offset Into Abbrev. Section")
    if version < 5:
        section.integer(1, ADDRESS_SIZE, "Address Size (in bytes)")


def _write_entry(section: Section, entry: Entry) -> None:
    code, listed = entry.abbreviation, section.listed
    section.uleb(
        code, f"Abbrev [{code}] {entry.position:#x}:{entry.size:#x} DW_TAG_{entry.tag}" if listed else ""
    )
    for attribute, form, value in entry.attributes:
        _write_value(section, form, value, "DW_AT_" + attribute if listed else "")


def _write_value(section: Section, form: str, value: Any, comment: str) -> None:
    size = _FIXED_SIZES.get(form)
    if size == 0:
        section.say("", comment)
    elif isinstance(value, int):
        if size:
            section.integer(size, value, comment)
        else:
            section.raw(sleb(value) if form == "sdata" else uleb(value), comment)
    elif form == "ref4":
        section.integer(4, value.position, comment)
    elif form == "ref_addr":
        section.address(value.unit.label, comment, _reference_size(value.unit), value.position)
    elif isinstance(value, Symbol):
        section.address(value, comment, size or section.offset_size)
    elif isinstance(value, Span):
        section.distance(size, value, comment)
    elif isinstance(value, str):
        section.string(value, comment)
    else:
        write_block(section, value, _LENGTH_SIZES.get(form), comment)


def write_block(section: Section, block: Block, length_size: int | None, comment: str) -> None:
    """A block after its length, which is a LEB128 number if `length_size` is None."""
    if length_size is None:
        section.uleb(block_size(block), comment)
    else:
        section.integer(length_size, block_size(block), comment)
    for part in block:
        if isinstance(part, bytes):
            section.raw(part)
        elif isinstance(part, Entry):
            section.raw(uleb(part.position, TYPE_OFFSET_SIZE))
        else:
            section.address(part.symbol, tls=part.tls)
