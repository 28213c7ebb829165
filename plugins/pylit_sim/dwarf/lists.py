"""Range lists and location lists."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeAlias

from pylit_sim.dwarf.assembly import Section, Span, Symbol
from pylit_sim.dwarf.encoding import write_block
from pylit_sim.dwarf.entries import AddressList, Block, block_size
from pylit_sim.dwarf.pools import write_table_header
from pylit_sim.dwarf.units import Shared, Unit, UnitFile

_KINDS = {"end_of_list": 0, "base_addressx": 1, "startx_length": 3, "offset_pair": 4}  # of both lists' items
_LONGEST_OLD_EXPRESSION = 0xFFFF
_Items: TypeAlias = "Sequence[tuple[Span, Block | None]]"


def write_location_lists(shared: Shared) -> None:
    file = shared.main_file
    if shared.settings.version >= 5:
        _write_table(
            shared, "debug_loclists" + file.suffix, file.location_lists, file.locations_base, "DW_LLE_"
        )
        return
    for address_list in file.location_lists:
        section = shared.assembly.debug_section("debug_loc" + file.suffix)
        if file.suffix:
            _write_old_split_list(section, address_list)
        else:
            _write_old_list(section, address_list, selects_base=True)


def write_range_lists(shared: Shared, file: UnitFile) -> None:
    if shared.settings.version >= 5:
        _write_table(shared, "debug_rnglists" + file.suffix, file.range_lists, file.ranges_base, "DW_RLE_")
        return
    for address_list in file.range_lists:
        section = shared.assembly.debug_section("debug_ranges")
        selects_base = (
            shared.settings.ranges_select_base or address_list.unit.node.fields["rangesBaseAddress"]
        )
        _write_old_list(section, address_list, selects_base)


def _unit_base(unit: Unit) -> Symbol | None:
    """The address that a unit's lists count from, if its code is in one piece."""
    if unit.skeleton or not unit.spans:
        return None
    first, last = unit.spans[0].start, unit.spans[-1].end
    is_whole = len(unit.spans) == 1 or (not unit.settings.range_lists and first.section is last.section)
    return first if is_whole else None


def _by_section(items: _Items) -> list[_Items]:
    runs: dict[Section | None, list[tuple[Span, Block | None]]] = {}
    for item in items:
        runs.setdefault(item[0].start.section, []).append(item)
    return list(runs.values())


def _write_old_expression(section: Section, block: Block | None) -> None:
    if block is not None:
        is_too_long = block_size(block, section.platform.address_size) > _LONGEST_OLD_EXPRESSION
        write_block(section, () if is_too_long else block, 2, "Loc expr size", explained=True)


def _write_old_list(section: Section, address_list: AddressList, selects_base: bool) -> None:
    unit, size = address_list.unit, section.platform.address_size
    section.place(address_list.label)
    for items in _by_section(address_list.items):
        base = _unit_base(unit)
        if base is None and selects_base:
            base = unit.shared.first_labels[items[0][0].start.section]
            section.integer(size, -1)
            section.address(base, "  base address")
        for span, block in items:
            if not span.size:
                continue  # An empty span at the base would read as the end of the list.
            for label in span:
                if base:
                    section.distance(size, Span(base, label))
                else:
                    section.address(label)
            _write_old_expression(section, block)
    section.integer(size, 0)
    section.integer(size, 0)


def _write_old_split_list(section: Section, address_list: AddressList) -> None:
    section.place(address_list.label)
    for span, block in address_list.items:
        section.integer(1, _KINDS["startx_length"])
        section.uleb(address_list.unit.shared.addresses.index(span.start))
        section.distance(4, span)
        _write_old_expression(section, block)
    section.integer(1, _KINDS["end_of_list"])


def _write_table(shared: Shared, name: str, lists: Sequence[AddressList], base: Symbol, prefix: str) -> None:
    if not lists:
        return
    section = shared.assembly.debug_section(name)
    with section.measured("debug_list_header", "Length"):
        write_table_header(section, "Version")
        section.integer(4, len(lists), "Offset entry count")
        section.place(base)
        for address_list in lists:
            section.distance(section.offset_size, Span(base, address_list.label))
        for address_list in lists:
            section.place(address_list.label)
            for items in _by_section(address_list.items):
                _write_run(section, address_list.unit, items, prefix)
            section.integer(1, _KINDS["end_of_list"], prefix + "end_of_list")


def _write_run(section: Section, unit: Unit, items: _Items, prefix: str) -> None:
    """Items of one section, in ascending order."""
    addresses, base, start = unit.shared.addresses, _unit_base(unit), items[0][0].start
    first_label = unit.shared.first_labels[start.section]
    if base is None and (len(items) > 1 or start is not first_label):
        base = first_label
        section.integer(1, _KINDS["base_addressx"], prefix + "base_addressx")
        section.uleb(addresses.index(base), "  base address index")
    for span, block in items:
        if base:
            section.integer(1, _KINDS["offset_pair"], prefix + "offset_pair")
            section.uleb_distance(Span(base, span.start), "  starting offset")
            section.uleb_distance(Span(base, span.end), "  ending offset")
        else:
            section.integer(1, _KINDS["startx_length"], prefix + "startx_length")
            section.uleb(addresses.index(span.start), "  start index")
            section.uleb_distance(span, "  length")
        if block is not None:
            write_block(section, block, None, "Loc expr size", explained=True)
