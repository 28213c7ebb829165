"""Units and their entries, and the tables that an attribute's value points into."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from pylit import Refusal
from pylit_sim.dump import forms
from pylit_sim.dump.cursor import Address, Cursor, DumpError, Section
from pylit_sim.dump.elf import ObjectFile
from pylit_sim.dump.forms import Value
from pylit_sim.dump.lines import LineTable
from pylit_sim.dump.names import ATTRIBUTES, FORMS, TAGS, UNIT_TYPES


class Abbreviation(NamedTuple):
    code: int
    tag: str
    has_children: bool
    fields: list[tuple[str, str, int]]
    """Each attribute, its form, and the value if the form is implicit_const."""


MAX_NESTING = 2000
NULL = Abbreviation(0, "", False, [])


def read_abbreviations(cursor: Cursor) -> Iterator[Abbreviation]:
    while cursor.more and (code := cursor.uleb()):
        abbreviation = Abbreviation(code, TAGS[cursor.uleb()], cursor.unsigned(1) == 1, [])
        while (pair := (cursor.uleb(), cursor.uleb())) != (0, 0):
            form = FORMS[pair[1]]
            constant = cursor.sleb() if form == "implicit_const" else 0
            abbreviation.fields.append((ATTRIBUTES[pair[0]], form, constant))
        yield abbreviation


@dataclass(eq=False, slots=True)
class Entry:
    """A debugging information entry. One with no tag ends a list of children."""

    unit: Unit
    offset: int
    abbreviation: Abbreviation
    parent: Entry | None
    attributes: list[tuple[str, Value]]
    children: list[Entry] = field(default_factory=list)

    @property
    def tag(self) -> str:
        return self.abbreviation.tag

    def get(self, *names: str) -> Value | None:
        return next((value for name, value in self.attributes if name in names), None)

    def number(self, *names: str) -> int | None:
        value = self.get(*names)
        return None if value is None else value.number

    def string(self, *names: str) -> str | None:
        value = self.get(*names)
        return None if value is None else self.unit.string(value)

    def follow(self, name: str) -> Entry | None:
        value = self.get(name)
        return None if value is None else self.unit.referenced(value)

    def holder(self, *names: str) -> Entry | None:
        """This entry, or the declaration or abstract entry that it completes, if it has the attribute."""
        pending, seen = [self], {self}
        while pending:
            entry = pending.pop()
            if entry.get(*names):
                return entry
            for link in ("abstract_origin", "specification", "signature"):
                if (other := entry.follow(link)) and other not in seen:
                    seen.add(other)
                    pending.append(other)
        return None

    def inherited_string(self, *names: str) -> str | None:
        holder = self.holder(*names)
        return holder.string(*names) if holder else None

    @property
    def name(self) -> str | None:
        return self.inherited_string("name")

    @property
    def linkage_name(self) -> str | None:
        return self.inherited_string("linkage_name", "MIPS_linkage_name")

    def ancestors(self) -> Iterator[Entry]:
        entry = self.parent
        while entry:
            yield entry
            entry = entry.parent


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
            self.abbreviation_offset = cursor.section_offset()
        else:
            self.kind = "type" if self.section.name.startswith(".debug_types") else "compile"
            self.abbreviation_offset = cursor.section_offset()
            cursor.read_address_size()
        self.is_type_unit = self.kind in ("type", "split_type")
        has_signature = self.is_type_unit or self.kind in ("skeleton", "split_compile")
        self.signature = cursor.unsigned(8) if has_signature else None
        self.type_offset = cursor.section_offset() if self.is_type_unit else 0
        self.address_size, self.offset_size = cursor.address_size, cursor.offset_size
        self._first_entry = cursor.offset

    def cursor(self, section: Section, offset: int = 0) -> Cursor:
        return Cursor(section, offset, self.address_size, self.offset_size)

    def companion(self, name: str) -> Section:
        """The section of this name, or its .dwo twin for a split unit."""
        return self.info.file.section(name + self.suffix)

    @cached_property
    def entries(self) -> dict[int, Entry]:
        """By offset in the section, in order."""
        abbreviations = self.info.abbreviations(self.companion(".debug_abbrev"), self.abbreviation_offset)
        cursor = self.cursor(self.section, self._first_entry)
        cursor.end = self.end
        entries: dict[int, Entry] = {}
        parents: list[Entry] = []
        while parents or not entries:
            parent = parents[-1] if parents else None
            offset, code = cursor.offset, cursor.uleb()
            if code not in abbreviations:
                raise cursor.error(f"invalid abbreviation code {code}")
            abbreviation = abbreviations[code]
            attributes = [
                (name, Value(form, constant) if form == "implicit_const" else self._read(cursor, form))
                for name, form, constant in abbreviation.fields
            ]
            entry = entries[offset] = Entry(self, offset, abbreviation, parent, attributes)
            if parent:
                parent.children.append(entry)
            if abbreviation.has_children:
                parents.append(entry)
            elif parent and not code:
                parents.pop()
            if len(parents) > MAX_NESTING:
                raise Refusal(f"entries are nested more than {MAX_NESTING} deep")
            if not cursor.more:  # Producers may leave out the last terminators.
                break
        return entries

    def _read(self, cursor: Cursor, form: str) -> Value:
        return forms.read_value(cursor, form, self.version)

    @cached_property
    def root(self) -> Entry:
        return self.entries[self._first_entry]

    @cached_property
    def line_table(self) -> LineTable | None:
        offset = self.root.number("stmt_list")
        section = self.companion(".debug_line")
        if offset is None or offset >= len(section.data):
            return None
        return LineTable(self.cursor(section, offset), self.info.file)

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
        if value.form in forms.INDEXED_STRINGS:
            return self.indexed_string(value.number)
        if value.form == "strp":
            return Cursor(self.companion(".debug_str"), value.number).string()
        if value.form == "line_strp":
            return Cursor(self.info.file.section(".debug_line_str"), value.number).string()
        return value.text if value.form == "string" else None

    def _table_base(self, attribute: str, header_size: int) -> int:
        """Where this unit's part of an offset table starts. A split unit's follows the first header."""
        base = self.root.number(attribute)
        if base is not None:
            return base
        if not self.suffix:
            raise DumpError(f"the unit at {self.offset:#x} uses an index but has no DW_AT_{attribute}")
        return header_size + (4 if self.offset_size == 4 else 12) if self.version >= 5 else 0

    def indexed_string(self, index: int) -> str:
        place = self._table_base("str_offsets_base", 4) + index * self.offset_size
        offset = self.cursor(self.companion(".debug_str_offsets"), place).section_offset()
        return Cursor(self.companion(".debug_str"), offset).string()

    def list_offset(self, value: Value) -> int:
        """The section offset of the location or range list that an attribute names."""
        if value.form not in ("loclistx", "rnglistx"):
            return value.number
        kind = value.form[:-1] + "s"
        base = self._table_base(f"{kind}_base", 8)
        cursor = self.cursor(self.companion(f".debug_{kind}"), base + value.number * self.offset_size)
        return base + cursor.section_offset()

    def indexed_address(self, index: int) -> Address | None:
        base = self.root.number("addr_base", "GNU_addr_base")
        if base is None:
            skeletons = self.info.units(".debug_info")
            return skeletons[0].indexed_address(index) if self.suffix and len(skeletons) == 1 else None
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
        return self.address(self.root.get("low_pc") or self.root.get("entry_pc"))

    @property
    def tombstone(self) -> int:
        """The address that a linker gives to code it has discarded."""
        return (1 << 8 * self.address_size) - 1

    def is_section_offset(self, value: Value) -> bool:
        if value.form in ("data4", "data8"):
            return self.version <= 3
        return value.form in ("sec_offset", "loclistx", "rnglistx")


UNIT_SECTIONS = (".debug_info", ".debug_types", ".debug_info.dwo", ".debug_types.dwo")


class DebugInfo:
    """The units of one file, read on demand."""

    def __init__(self, file: ObjectFile) -> None:
        self.file = file
        self._units: dict[str, list[Unit]] = {}
        self._abbreviations: dict[tuple[str, int], dict[int, Abbreviation]] = {}
        self._entries: dict[int, dict[int, Entry]] = {}

    def units(self, name: str) -> list[Unit]:
        if name not in self._units:
            units = []
            for section in self.file.sections(name):
                cursor = Cursor(section)
                while cursor.more:
                    units.append(Unit(self, cursor))
            self._units[name] = units
        return self._units[name]

    def all_units(self) -> list[Unit]:
        return [unit for name in UNIT_SECTIONS for unit in self.units(name)]

    @cached_property
    def type_units(self) -> dict[int | None, Unit]:
        return {unit.signature: unit for unit in self.all_units() if unit.is_type_unit}

    def abbreviations(self, section: Section, offset: int) -> dict[int, Abbreviation]:
        key = section.name, offset
        if key not in self._abbreviations:
            table = {found.code: found for found in read_abbreviations(Cursor(section, offset))}
            self._abbreviations[key] = {0: NULL, **table}
        return self._abbreviations[key]

    def entry_at(self, section: Section, offset: int) -> Entry | None:
        if id(section) not in self._entries:
            units = (unit for unit in self.units(section.name) if unit.section is section)
            self._entries[id(section)] = {at: entry for unit in units for at, entry in unit.entries.items()}
        return self._entries[id(section)].get(offset)
