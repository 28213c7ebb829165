"""Location lists and range lists. Their four encodings are read into the same items."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from pylit_sim.dump import forms
from pylit_sim.dump.cursor import Address, Cursor
from pylit_sim.dump.entries import Entry
from pylit_sim.dump.forms import Value
from pylit_sim.dump.units import Unit

# Operands: u is a LEB128 number and a is an address.
_OPERANDS = {
    "end_of_list": "",
    "base_addressx": "u",
    "startx_endx": "uu",
    "startx_length": "uu",
    "offset_pair": "uu",
    "default_location": "",
    "base_address": "a",
    "start_end": "aa",
    "start_length": "au",
}
_LOCATION_KINDS = list(_OPERANDS)
_RANGE_KINDS = [kind for kind in _OPERANDS if kind != "default_location"]
_WITHOUT_RANGE = ("end_of_list", "base_addressx", "base_address")


class Item(NamedTuple):
    offset: int
    kind: str
    operands: tuple[int, ...] = ()
    section: str = ""
    expression: bytes = b""

    @property
    def covers_code(self) -> bool:
        return self.kind not in _WITHOUT_RANGE


class Range(NamedTuple):
    start: Address
    end: int


def read_classic(cursor: Cursor, locations: bool) -> Iterator[Item]:
    """A list of DWARF 2 to 4, which is made of pairs of addresses."""
    while True:
        offset, start, end = cursor.offset, cursor.address(), cursor.address()
        if start.value == end.value == 0:
            yield Item(offset, "end_of_list")
            return
        if start.value == (1 << 8 * cursor.address_size) - 1:
            yield Item(offset, "base_address", (end.value,), end.section)
        else:
            expression = cursor.block(cursor.unsigned(2)) if locations else b""
            yield Item(offset, "offset_pair", (start.value, end.value), end.section, expression)


def read_tagged(cursor: Cursor, locations: bool, version: int = 5) -> Iterator[Item]:
    """A list of DWARF 5, or of the GNU split format before it, which has fixed-size lengths."""
    kinds = _LOCATION_KINDS if locations else _RANGE_KINDS
    while True:
        offset, code = cursor.offset, cursor.unsigned(1)
        if code >= len(kinds):
            raise cursor.error(f"unknown kind of list entry {code:#x}")
        kind = kinds[code]
        section = cursor.section.targets.get(cursor.offset, "") if "a" in _OPERANDS[kind] else ""
        if version < 5 and kind == "startx_length":
            operands: tuple[int, ...] = cursor.uleb(), cursor.unsigned(4)
        else:
            operands = tuple(
                cursor.uleb() if how == "u" else cursor.address().value for how in _OPERANDS[kind]
            )
        size = 0
        if locations and kind not in _WITHOUT_RANGE:
            size = cursor.uleb() if version >= 5 else cursor.unsigned(2)
        yield Item(offset, kind, operands, section, cursor.block(size))
        if kind == "end_of_list":
            return


class Resolver:
    """Turns the items of one list into addresses, following its changes of base."""

    def __init__(self, unit: Unit | None, base: Address | None) -> None:
        self._unit = unit
        self.base = base

    def indexed(self, index: int) -> Address | None:
        return self._unit.indexed_address(index) if self._unit else None

    def step(self, item: Item) -> Range | None:
        """The item's range. None if it has none, or if an address that it needs is not known."""
        if not item.operands:
            return None
        first, last = item.operands[0], item.operands[-1]
        if item.kind == "offset_pair":
            if self.base is None:
                return None
            start = Address(self.base.value + first, self.base.section or item.section)
            return Range(start, self.base.value + last)
        known = (
            self.indexed(first)
            if item.kind.startswith(("startx", "base_addressx"))
            else Address(first, item.section)
        )
        if not item.covers_code:
            self.base = known
            return None
        end = self.indexed(last) if item.kind == "startx_endx" else Address(last)
        if known is None or end is None:
            return None
        return Range(known, known.value + last if item.kind.endswith("length") else end.value)


def _list_cursor(unit: Unit, kind: str, value: Value) -> Cursor:
    return unit.cursor(unit.companion(f".debug_{kind}"), unit.part_start(kind) + unit.list_offset(value))


def location_items(unit: Unit, value: Value) -> Iterator[Item]:
    cursor = _list_cursor(unit, "loclists" if unit.version >= 5 else "loc", value)
    if unit.version >= 5 or unit.suffix:
        return read_tagged(cursor, True, unit.version)
    return read_classic(cursor, True)


def listed_ranges(unit: Unit, value: Value) -> Iterator[Range]:
    if unit.version >= 5:
        items = read_tagged(_list_cursor(unit, "rnglists", value), False)
    else:
        owner = unit.skeleton or unit
        if unit.suffix and not owner.info.file.sections(".debug_ranges"):
            return  # The lists are in the file that has the skeleton.
        base = (owner.root.number("GNU_ranges_base") or 0) if owner.info is not unit.info else 0
        items = read_classic(
            unit.cursor(owner.info.file.section(".debug_ranges"), base + value.number), False
        )
    resolver = Resolver(unit, unit.base_address or Address(0))
    for item in items:
        found = resolver.step(item)
        resolver.base = resolver.base or Address(item.operands[0])
        if found is None and item.kind == "startx_length":
            found = Range(Address(0), item.operands[1])
        if found and unit.tombstone not in (found.start.value, resolver.base.value):
            yield found


def ranges_of(entry: Entry) -> list[Range]:
    """The code that an entry covers."""
    unit = entry.unit
    start, high = unit.address(entry.get("low_pc")), entry.get("high_pc")
    if start and high and start.value != unit.tombstone:
        if high.form in forms.CONSTANTS:
            return [Range(start, start.value + high.number)]
        if end := unit.address(high):
            return [Range(start, end.value)]
    listed = entry.get("ranges")
    return list(listed_ranges(unit, listed)) if listed else []
