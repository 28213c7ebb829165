"""Range lists and location lists."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

from pylit_sim.dwarf.assembly import ADDRESS_SIZE, Section, Span, Symbol
from pylit_sim.dwarf.encoding import write_block
from pylit_sim.dwarf.entries import AddressList, Block, Unit, block_size
from pylit_sim.dwarf.pools import write_table_header

_END_OF_LIST, _BASE_ADDRESSX, _STARTX_LENGTH, _OFFSET_PAIR = 0, 1, 3, 4
_LONGEST_OLD_EXPRESSION = 0xFFFF


def write_lists(unit: Unit) -> None:
    assembly, is_new = unit.shared.assembly, unit.settings.version >= 5
    for lists, old_name, new_name in (
        (unit.location_lists, "loc", "loclists"),
        (unit.range_lists, "ranges", "rnglists"),
    ):
        if lists and is_new:
            _write_table(assembly.section(".debug_" + new_name), unit, lists, unit.list_bases[new_name])
        elif lists:
            for address_list in lists:
                _write_old_list(assembly.section(".debug_" + old_name), unit, address_list)


def _unit_base(unit: Unit) -> Symbol | None:
    """The address that a unit's lists count from, if its code is in one piece."""
    return unit.spans[0].start if len(unit.spans) == 1 else None


def _write_old_list(section: Section, unit: Unit, address_list: AddressList) -> None:
    section.place(address_list.label)
    base = _unit_base(unit)
    for span, block in address_list.items:
        # An empty span at the base would read as the end of the list.
        if not span.size or (block and block_size(block) > _LONGEST_OLD_EXPRESSION):
            continue
        for label in span:
            if base:
                section.distance(ADDRESS_SIZE, Span(base, label))
            else:
                section.address(label)
        if block is not None:
            write_block(section, block, 2, "Loc expr size")
    section.integer(ADDRESS_SIZE, 0)
    section.integer(ADDRESS_SIZE, 0)


def _write_table(section: Section, unit: Unit, lists: Sequence[AddressList], base: Symbol) -> None:
    with section.measured("debug_list_header", "Length"):
        write_table_header(section)
        section.integer(4, len(lists), "Offset entry count")
        section.place(base)
        for address_list in lists:
            section.distance(section.offset_size, Span(base, address_list.label))
        for index, address_list in enumerate(lists):
            section.place(address_list.label)
            section.patch(base.offset + index * section.offset_size, address_list.label.offset - base.offset)
            for _, items in groupby(address_list.items, lambda item: item[0].start.section):
                _write_run(section, unit, list(items))
            section.integer(1, _END_OF_LIST, "end_of_list")


def _write_run(section: Section, unit: Unit, items: list[tuple[Span, Block | None]]) -> None:
    """Items of one section, in ascending order."""
    addresses, base = unit.shared.addresses, _unit_base(unit)
    if base is None and len(items) > 1:
        base = items[0][0].start
        section.integer(1, _BASE_ADDRESSX, "base_addressx")
        section.uleb(addresses.index(base), "  base address index")
    for span, block in items:
        if base:
            section.integer(1, _OFFSET_PAIR, "offset_pair")
            section.distance(None, Span(base, span.start), "  starting offset")
            section.distance(None, Span(base, span.end), "  ending offset")
        else:
            section.integer(1, _STARTX_LENGTH, "startx_length")
            section.uleb(addresses.index(span.start), "  start index")
            section.distance(None, span, "  length")
        if block is not None:
            write_block(section, block, None, "Loc expr size")
