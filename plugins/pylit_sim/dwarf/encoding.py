"""Units as bytes: .debug_abbrev, .debug_info and .debug_types."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from pylit_sim.dwarf.assembly import Assembly, Section, Span, Symbol, sleb, uleb
from pylit_sim.dwarf.constants import ATTRIBUTES, FORMS, TAGS, UNIT_TYPES
from pylit_sim.dwarf.entries import TYPE_OFFSET_SIZE, Block, Entry, block_size
from pylit_sim.dwarf.operations import Field
from pylit_sim.dwarf.units import Unit, UnitFile

_FIXED_SIZES = {
    **{f"data{size}": size for size in (1, 2, 4, 8)},
    **{f"strx{size}": size for size in (1, 2, 3, 4)},
    "ref4": 4,
    "ref_sig8": 8,
    "flag": 1,
    "flag_present": 0,
    "implicit_const": 0,
}
_LENGTH_SIZES = {"block1": 1, "block2": 2, "block4": 4}


def lay_out(units: Sequence[Unit]) -> None:
    """Give entries their abbreviations and their positions, in units that follow one another."""
    position = 0
    for unit in units:
        unit.position = position
        _lay_out_unit(unit)
        position += unit.size


def write_units(units: Sequence[Unit]) -> None:
    """The units must be laid out."""
    for unit in units:
        name = "debug_types" if unit.is_type_unit and unit.settings.version < 5 else "debug_info"
        group = str(unit.signature) if unit.is_type_unit and not unit.file.suffix else ""
        section, sizes = unit.shared.assembly.debug_section(name + unit.file.suffix, group), _form_sizes(unit)
        if unit.label.name and unit.label is not section.start:
            section.place(unit.label)
        with _measured(section, unit):
            _write_header(section, unit)
            for entry, is_end in _walk(unit.root):
                if is_end:
                    section.integer(1, 0, "End Of Children Mark")
                else:
                    _write_entry(section, entry, sizes)


def _measured(section: Section, unit: Unit) -> AbstractContextManager[None]:
    if not unit.settings.sections_as_references:
        return section.measured("debug_info_dwo" if unit.file.suffix else "debug_info", "Length of Unit")
    section.length_mark()
    section.integer(section.offset_size, unit.size - _length_size(unit), "Length of Unit")
    return nullcontext()


def _length_size(unit: Unit) -> int:
    return 4 if unit.shared.assembly.offset_size == 4 else 12


def _walk(root: Entry) -> Iterator[tuple[Entry, bool]]:
    """Entries in the order of the file. One with children comes again after them, with True."""
    pending = [(root, False)]
    while pending:
        entry, is_end = step = pending.pop()
        yield step
        if entry.children and not is_end:
            pending.append((entry, True))
            pending += [(child, False) for child in reversed(entry.children)]


def _form_sizes(unit: Unit) -> dict[str, int]:
    offset_size, address_size = unit.shared.assembly.offset_size, unit.platform.address_size
    return {
        **_FIXED_SIZES,
        "addr": address_size,
        "ref_addr": address_size if unit.settings.version == 2 else offset_size,
        "strp": offset_size,
        "sec_offset": offset_size,
    }


def _header_size(unit: Unit) -> int:
    offset_size = unit.shared.assembly.offset_size
    size = _length_size(unit) + offset_size + (4 if unit.settings.version >= 5 else 3)
    if unit.signature is not None:
        size += 8
    return size + offset_size if unit.is_type_unit else size


def _lay_out_unit(unit: Unit) -> None:
    sizes, abbreviations, position = _form_sizes(unit), unit.file.abbreviations, _header_size(unit)
    for entry, is_end in _walk(unit.root):
        if is_end:
            position += 1
        else:
            forms = tuple([row if row[1] == "implicit_const" else row[:2] for row in entry.attributes])
            shape = (entry.tag, bool(entry.children), forms)
            entry.abbreviation = abbreviations.setdefault(shape, len(abbreviations) + 1)
            entry.position = position
            position += len(uleb(entry.abbreviation))
            for _, form, value in entry.attributes:
                position += sizes[form] if form in sizes else _variable_size(form, value, sizes["addr"])
        entry.size = position - entry.position
    unit.size = position


def _variable_size(form: str, value: Any, address_size: int) -> int:
    if form == "string":
        return len(value) + 1
    if isinstance(value, int):
        return len(sleb(value) if form == "sdata" else uleb(value))
    size = block_size(value, address_size)
    return size + (_LENGTH_SIZES.get(form) or len(uleb(size)))


def write_abbreviations(assembly: Assembly, file: UnitFile) -> None:
    if not file.abbreviations:
        return
    section = assembly.debug_section("debug_abbrev" + file.suffix)
    for (tag, has_children, attributes), code in file.abbreviations.items():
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


def _unit_type(unit: Unit) -> str:
    kind = "type" if unit.is_type_unit else "compile"
    if unit.file.suffix:
        return "split_" + kind
    return "skeleton" if unit.is_skeleton else kind


def _write_header(section: Section, unit: Unit) -> None:
    version, address_size = unit.settings.version, unit.platform.address_size
    section.integer(2, version, "DWARF version number")
    if version >= 5:
        section.integer(1, UNIT_TYPES[_unit_type(unit)], "DWARF Unit Type")
        section.integer(1, address_size, "Address Size (in bytes)")
    if unit.file.suffix:
        section.integer(section.offset_size, 0, "Offset Into Abbrev. Section")
    else:
        section.offset(unit.shared.assembly.debug_start("debug_abbrev"), "Offset Into Abbrev. Section")
    if version < 5:
        section.integer(1, address_size, "Address Size (in bytes)")
    if unit.signature is not None:
        section.integer(8, unit.signature, "Type Signature" if unit.is_type_unit else "")
    if unit.type_entry:
        section.integer(section.offset_size, unit.type_entry.position, "Type DIE Offset")


def _write_entry(section: Section, entry: Entry, sizes: dict[str, int]) -> None:
    code = entry.abbreviation
    if not section.listed:
        section.uleb(code)
        for _, form, value in entry.attributes:
            _write_value(section, form, sizes.get(form), value, "")
        return
    section.uleb(code, f"Abbrev [{code}] {entry.position:#x}:{entry.size:#x} DW_TAG_{entry.tag}")
    for attribute, form, value in entry.attributes:
        comment = "DW_AT_" + attribute
        if attribute == "accessibility":
            comment += "\nDW_ACCESS_" + ("public", "protected", "private")[value - 1]
        _write_value(section, form, sizes.get(form), value, comment)


def _write_value(section: Section, form: str, size: int | None, value: Any, comment: str) -> None:
    if size == 0:
        section.say("", comment)
    elif size is None:
        _write_unsized_value(section, form, value, comment)
    elif isinstance(value, int):
        section.integer(size, value, comment)
    elif form == "ref4":
        section.integer(size, value.position, comment)
    elif form == "ref_addr" and section.links_offsets:
        section.address(section.start, comment, size, value.unit.position + value.position)
    elif form == "ref_addr":
        section.integer(size, value.unit.position + value.position, comment)
    elif isinstance(value, Span):
        section.distance(size, value, comment)
    else:
        _write_label(section, form, value, comment)


def _write_label(section: Section, form: str, label: Symbol, comment: str) -> None:
    if form == "addr":
        section.address(label, comment)
    elif form == "strp":
        section.known_offset(label, comment)
    else:
        section.offset(label, comment)


def _write_unsized_value(section: Section, form: str, value: Any, comment: str) -> None:
    if isinstance(value, int):
        section.raw(sleb(value) if form == "sdata" else uleb(value), comment)
    elif isinstance(value, str):
        section.inline_string(value, comment)
    else:
        write_block(section, value, _LENGTH_SIZES.get(form), comment)


def write_block(
    section: Section, block: Block, length_size: int | None, comment: str, explained: bool = False
) -> None:
    """A block after its length, which is a LEB128 number if `length_size` is None."""
    size = block_size(block, section.platform.address_size)
    if length_size is None:
        section.uleb(size, comment)
    else:
        section.integer(length_size, size, comment)
    for part in block:
        if isinstance(part, Field) and explained and section.listed:
            for index, byte in enumerate(part.data):
                section.integer(1, byte, "" if index else part.comment)
        elif isinstance(part, Field):
            section.raw(part.data)
        elif isinstance(part, Entry):
            section.raw(uleb(part.position, TYPE_OFFSET_SIZE), " " if explained else "")
        else:
            part.write(section)
