"""All the units of one file."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property

from pylit_sim.dump.abbreviations import NULL, Abbreviation, read_abbreviations
from pylit_sim.dump.containers import read_object
from pylit_sim.dump.cursor import Cursor, DumpError, Section
from pylit_sim.dump.entries import Entry
from pylit_sim.dump.objects import ObjectFile
from pylit_sim.dump.package_index import PACKAGE_INDEXES, PackageIndex
from pylit_sim.dump.units import Unit

_UNIT_SECTIONS = (".debug_info", ".debug_types", ".debug_info.dwo", ".debug_types.dwo")


class DebugInfo:
    """Units are read on demand. `read` gives the contents of a file that a skeleton names."""

    def __init__(self, file: ObjectFile, read: Callable[[str], bytes]) -> None:
        self.file = file
        self._read = read
        self._units: dict[str, list[Unit]] = {}
        self._abbreviations: dict[tuple[str, int], dict[int, Abbreviation]] = {}
        self._entries: dict[int, dict[int, Entry]] = {}

    def open(self, path: str) -> DebugInfo | None:
        try:
            return DebugInfo(read_object(self._read(path)), self._read)
        except (OSError, DumpError):
            return None

    @cached_property
    def package_parts(self) -> dict[tuple[str, int], dict[str, range]]:
        """By the section and the offset of each unit of a .dwp file, its part of the other sections."""
        return {
            (f".debug_{column}.dwo", row.parts[column].start): row.parts
            for name in PACKAGE_INDEXES
            if self.file.section(name).data
            for row in PackageIndex(self.file.section(name)).rows
            for column in ("info", "types")
            if column in row.parts
        }

    def units(self, name: str) -> list[Unit]:
        if name not in self._units:
            units = []
            for section in self.file.sections(name):
                cursor = Cursor(section)
                while cursor.more:
                    units.append(Unit(self, cursor))
            self._units[name] = units
        return self._units[name]

    def split_unit_of(self, skeleton: Unit) -> Unit | None:
        return next(
            (unit for unit in self.units(".debug_info.dwo") if unit.split_id == skeleton.split_id), None
        )

    def all_units(self) -> list[Unit]:
        return [unit for name in _UNIT_SECTIONS for unit in self.units(name)]

    @cached_property
    def unit_at(self) -> dict[int, Unit]:
        """By offset in .debug_info. In an object file, a compile unit hides the type units at its offset."""
        units = sorted(self.units(".debug_info"), key=lambda unit: not unit.is_type_unit)
        return {unit.offset: unit for unit in units}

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
