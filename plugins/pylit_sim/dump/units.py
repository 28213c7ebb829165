"""Units, and the tables that an attribute's value points into."""

from __future__ import annotations

import posixpath
import struct
from functools import cached_property
from typing import TYPE_CHECKING

from pylit_sim.dump import forms
from pylit_sim.dump.cursor import Address, Cursor, DumpError, Section
from pylit_sim.dump.entries import Entry, read_entries
from pylit_sim.dump.forms import Value
from pylit_sim.dump.lines import LineTable
from pylit_sim.dump.names import UNIT_TYPES

if TYPE_CHECKING:
    from pylit_sim.dump.debug_info import DebugInfo


class Unit:
    def __init__(self, info: DebugInfo, section_cursor: Cursor) -> None:
        self.info = info
        self.section = section_cursor.section
        self.suffix = ".dwo" if self.section.name.endswith(".dwo") else ""
        self.offset = section_cursor.offset
        cursor = section_cursor.table()
        self.length, self.end = cursor.end - cursor.offset, cursor.end
        self.version = cursor.unsigned(2)
        if not 2 <= self.version <= 5:
            raise cursor.error(f"unsupported DWARF version {self.version}")
        if self.version == 5:
            self.kind = UNIT_TYPES[cursor.unsigned(1)]
            cursor.read_address_size()
            self.abbreviation_field = cursor.offset
            self.abbreviation_offset = cursor.section_offset()
        else:
            self.kind = "type" if self.section.name.startswith(".debug_types") else "compile"
            self.abbreviation_field = cursor.offset
            self.abbreviation_offset = cursor.section_offset()
            cursor.read_address_size()
        self.is_type_unit = self.kind in ("type", "split_type")
        has_signature = self.is_type_unit or self.kind in ("skeleton", "split_compile")
        self.signature = cursor.unsigned(8) if has_signature else None
        self.type_offset = cursor.section_offset() if self.is_type_unit else 0
        self.address_size, self.offset_size = cursor.address_size, cursor.offset_size
        self._first_entry = cursor.offset
        self._parts = info.package_parts.get((self.section.name, self.offset), {})
        self.abbreviation_offset += self.part_start("abbrev")
        self._companions: dict[str, Section] = {}

    def cursor(self, section: Section, offset: int = 0) -> Cursor:
        return Cursor(section, offset, self.address_size, self.offset_size)

    def companion(self, name: str) -> Section:
        """The section of this name, or its .dwo twin for a split unit."""
        if name not in self._companions:
            self._companions[name] = self.info.file.section(name + self.suffix)
        return self._companions[name]

    def part_start(self, name: str) -> int:
        """Where this unit's part of a section starts. Only in a .dwp file is that not 0."""
        return self._parts[name].start if name in self._parts else 0

    @cached_property
    def entries(self) -> dict[int, Entry]:
        """By offset in the section, in order."""
        cursor = self.cursor(self.section, self._first_entry)
        cursor.end = self.end
        try:
            return read_entries(self, cursor)
        except struct.error:
            raise cursor.error("an entry runs past the end of its unit") from None

    @cached_property
    def root(self) -> Entry:
        return self.entries[self._first_entry]

    @property
    def split_id(self) -> int | None:
        """What a skeleton and its split unit have in common."""
        if self.is_type_unit:
            return None
        return self.root.number("GNU_dwo_id") if self.signature is None else self.signature

    @cached_property
    def split_unit(self) -> Unit | None:
        """For a skeleton, the unit in the .dwo file that it names, if that can be read."""
        name = None if self.suffix else self.root.string("dwo_name", "GNU_dwo_name")
        other = self.info.open(posixpath.join(self.root.string("comp_dir") or "", name)) if name else None
        unit = other.split_unit_of(self) if other else None
        if unit:
            unit.skeleton = self
        return unit

    @cached_property
    def skeleton(self) -> Unit | None:
        """The unit that has a split unit's addresses."""
        units = self.info.units(".debug_info") if self.suffix else []
        return units[0] if len(units) == 1 else None

    @cached_property
    def line_table(self) -> LineTable | None:
        offset = self.root.number("stmt_list")
        section = self.companion(".debug_line")
        if offset is None or offset >= len(section.data):
            return None
        return LineTable(self.cursor(section, self.part_start("line") + offset), self.info.file)

    def file_name(self, index: int) -> str | None:
        table = self.line_table
        return table.path(index, self.root.string("comp_dir") or "") if table else None

    def referenced(self, value: Value) -> Entry | None:
        if value.form in forms.UNIT_REFERENCES:
            return self.entries.get(self.offset + value.number)
        if value.form == "ref_addr":
            return self.info.entry_at(self.section, value.number)
        if value.form == "ref_sig8" and (unit := self.info.type_units.get(value.number)):
            return unit.entries.get(unit.offset + unit.type_offset)
        return None

    def string(self, value: Value) -> str | None:
        if value.form == "strp":
            return self.companion(".debug_str").string(value.number)
        if value.form in forms.INDEXED_STRINGS:
            return self.indexed_string(value.number)
        if value.form == "line_strp":
            return self.info.file.section(".debug_line_str").string(value.number)
        return value.text if value.form == "string" else None

    def _table_base(self, kind: str, header_size: int) -> int:
        """Where this unit's part of an offset table starts. A split unit's follows the first header."""
        base = self.root.number(f"{kind}_base")
        if base is not None:
            return base
        if not self.suffix:
            raise DumpError(f"the unit at {self.offset:#x} uses an index but has no DW_AT_{kind}_base")
        if self.version < 5:
            return self.part_start(kind)
        return self.part_start(kind) + header_size + (4 if self.offset_size == 4 else 12)

    def indexed_string(self, index: int) -> str:
        place = self._table_base("str_offsets", 4) + index * self.offset_size
        offset = self.cursor(self.companion(".debug_str_offsets"), place).section_offset()
        return self.companion(".debug_str").string(offset)

    def list_offset(self, value: Value) -> int:
        """The offset of the list that an attribute names, in this unit's part of the section."""
        if value.form not in ("loclistx", "rnglistx"):
            return value.number
        kind = value.form[:-1] + "s"
        base = self._table_base(kind, 8)
        cursor = self.cursor(self.companion(f".debug_{kind}"), base + value.number * self.offset_size)
        return base - self.part_start(kind) + cursor.section_offset()

    def indexed_address(self, index: int) -> Address | None:
        base = self.root.number("addr_base", "GNU_addr_base")
        if base is None:
            return self.skeleton.indexed_address(index) if self.skeleton else None
        cursor = self.cursor(self.info.file.section(".debug_addr"), base + index * self.address_size)
        return cursor.address() if cursor.offset + self.address_size <= cursor.end else None

    def address(self, value: Value | None) -> Address | None:
        if value and value.form == "addr":
            return Address(value.number, value.text)
        if value and value.form in forms.INDEXED_ADDRESSES and (found := self.indexed_address(value.number)):
            return Address(found.value + value.displacement, found.section)
        return None

    @cached_property
    def base_address(self) -> Address | None:
        if self.skeleton and self.skeleton.info is not self.info:
            return self.skeleton.base_address
        return self.address(self.root.get("low_pc", "entry_pc"))

    @property
    def tombstone(self) -> int:
        """The address that a linker gives to code it has discarded."""
        return (1 << 8 * self.address_size) - 1

    def is_section_offset(self, value: Value) -> bool:
        if value.form in ("data4", "data8"):
            return self.version <= 3
        return value.form in ("sec_offset", "loclistx", "rnglistx")
