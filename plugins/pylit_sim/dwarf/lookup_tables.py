"""The tables that lead a debugger to a unit: by name (.debug_pubnames, .debug_pubtypes) and by address."""

from __future__ import annotations

from itertools import groupby

from pylit_sim.dwarf.assembly import Section, Span, Symbol
from pylit_sim.dwarf.entries import Entry
from pylit_sim.dwarf.units import Shared, Unit

_TABLE_VERSION = 2
_KINDS = {"NONE": 0, "TYPE": 0x10, "VARIABLE": 0x20, "FUNCTION": 0x30}  # GNU's description of a name
_STATIC = 0x80
_RECORDS = ("class_type", "structure_type", "union_type", "enumeration_type")
_PLAIN_TYPES = ("typedef", "base_type", "subrange_type", "template_alias")


def write_public_names(unit: Unit) -> None:
    if not unit.public_style:
        return
    outer, is_gnu = unit.skeleton or unit, unit.public_style == "gnu"
    for table, entries in unit.public.items():
        section = unit.shared.assembly.debug_section(("debug_gnu_pub" if is_gnu else "debug_pub") + table)
        with section.measured("pub" + table.title(), f"Length of Public {table.title()} Info"):
            section.integer(2, _TABLE_VERSION, "DWARF Version")
            section.offset(outer.label, "Offset of Compilation Unit Info")
            section.integer(section.offset_size, outer.size, "Compilation Unit Length")
            for name, entry in sorted(entries.items(), key=lambda item: item[1].position):
                section.integer(section.offset_size, entry.position, "DIE offset")
                if is_gnu:
                    kind, is_external = _description(entry)
                    comment = f"Attributes: {kind}, {'EXTERNAL' if is_external else 'STATIC'}"
                    section.integer(1, _KINDS[kind] | (0 if is_external else _STATIC), comment)
                section.string(name, "External Name")
            section.integer(section.offset_size, 0, "End Mark")


def _description(entry: Entry) -> tuple[str, bool]:
    """Its kind, and whether other units can see it."""
    is_external = (entry.value("specification") or entry).has("external")
    if entry.tag in _RECORDS:
        return "TYPE", "C_plus_plus" in entry.unit.language and "ObjC" not in entry.unit.language
    if entry.tag in _PLAIN_TYPES:
        return "TYPE", False
    descriptions = {
        "compile_unit": ("TYPE", True),
        "namespace": ("TYPE", True),
        "subprogram": ("FUNCTION", is_external),
        "variable": ("VARIABLE", is_external),
        "enumerator": ("VARIABLE", False),
    }
    return descriptions.get(entry.tag, ("NONE", True))


def write_address_ranges(shared: Shared) -> None:
    """A unit has all that lies between one of its symbols and the next unit's first, in each section."""
    by_section: dict[Section | None, list[Symbol]] = {}
    for symbol in shared.owners:
        if symbol.section or symbol.common_alignment:
            by_section.setdefault(symbol.section, []).append(symbol)
    spans: dict[Unit, list[Span]] = {unit: [] for unit in shared.units.values()}
    for section, symbols in by_section.items():
        if section is None:
            for symbol in symbols:
                spans[shared.owners[symbol]].append(Span(symbol, Symbol("", None, symbol.size)))
            continue
        symbols.sort(key=lambda symbol: symbol.offset)
        starts = [next(run) for _, run in groupby(symbols, shared.owners.get)]
        for start, end in zip(starts, [*starts[1:], section.label("sec_end")], strict=True):
            spans[shared.owners[start]].append(Span(start, end))
    for unit, own in spans.items():
        if own:
            _write_range_set(shared.assembly.debug_section("debug_aranges"), unit.skeleton or unit, own)


def _write_range_set(section: Section, unit: Unit, spans: list[Span]) -> None:
    size = unit.platform.address_size
    section.length_mark()
    header_size = 4 + section.offset_size
    padding = -(section.size + section.offset_size + header_size) % (2 * size)
    section.integer(
        section.offset_size, header_size + padding + 2 * size * (len(spans) + 1), "Length of ARange Set"
    )
    section.integer(2, _TABLE_VERSION, "DWARF Arange version number")
    section.offset(unit.label, "Offset Into Debug Info Section")
    section.integer(1, size, "Address Size (in bytes)")
    section.integer(1, 0, "Segment Size (in bytes)")
    section.fill(padding, 0xFF)
    for span in spans:
        section.address(span.start)
        if span.size and span.end.section:
            section.distance(size, span)
        else:
            section.integer(size, max(span.size, 1))  # A length of 0 could read as the end of the set.
    section.integer(size, 0, "ARange terminator")
    section.integer(size, 0)
