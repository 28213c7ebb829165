"""The tree of entries in a unit."""

from __future__ import annotations

import struct
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from pylit import Refusal
from pylit_sim.dump.abbreviations import Abbreviation, Raw
from pylit_sim.dump.cursor import Cursor
from pylit_sim.dump.forms import Value

if TYPE_CHECKING:
    from pylit_sim.dump.units import Unit

MAX_NESTING = 2000
_LINKS = ("abstract_origin", "specification", "signature")
FUNCTION_TAGS = ("subprogram", "inlined_subroutine")


@dataclass(eq=False, slots=True)
class Entry:
    """A debugging information entry. One with no tag ends a list of children."""

    unit: Unit
    offset: int
    abbreviation: Abbreviation
    parent: Entry | None
    depth: int
    raw: tuple[Raw, ...]
    """One item for each field of the abbreviation. Most are never needed as a `Value`."""
    children: Sequence[Entry] = ()

    @property
    def tag(self) -> str:
        return self.abbreviation.tag

    @property
    def attributes(self) -> list[tuple[str, Value]]:
        pairs = zip(self.abbreviation.fields, self.raw, strict=True)
        return [(field.name, field.value(raw)) for field, raw in pairs]

    def get(self, *names: str) -> Value | None:
        positions = self.abbreviation.positions
        for name in names:
            if name in positions:
                position = positions[name]
                return self.abbreviation.fields[position].value(self.raw[position])
        return None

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
        if self.abbreviation.positions.keys().isdisjoint(_LINKS):
            return self if self.get(*names) else None
        pending, seen = [self], {self}
        while pending:
            entry = pending.pop()
            if entry.get(*names):
                return entry
            for link in _LINKS:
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

    def tree(self) -> Iterator[Entry]:
        """This entry and all below it, in order."""
        pending = [self]
        while pending:
            entry = pending.pop()
            yield entry
            pending += reversed(entry.children)


def read_entries(unit: Unit, cursor: Cursor) -> dict[int, Entry]:
    abbreviations = unit.info.abbreviations(unit.companion(".debug_abbrev"), unit.abbreviation_offset)
    data, end = memoryview(unit.section.data)[: unit.end], unit.end
    readers = {}
    entries: dict[int, Entry] = {}
    parent: Entry | None = None
    siblings: list[Entry] = []
    outer_siblings: list[list[Entry]] = []
    while True:
        offset, code = cursor.offset, cursor.uleb()
        if code not in readers:
            if code not in abbreviations:
                raise cursor.error(f"invalid abbreviation code {code}")
            readers[code] = abbreviations[code], abbreviations[code].steps(cursor, unit.version)
        abbreviation, steps = readers[code]
        raw: tuple[Raw, ...] = ()
        for step in steps:
            if isinstance(step, struct.Struct):
                raw += step.unpack_from(data, cursor.offset)
                cursor.offset += step.size
            else:
                raw += (step(cursor),)
        entry = entries[offset] = Entry(unit, offset, abbreviation, parent, len(outer_siblings), raw)
        siblings.append(entry)
        if abbreviation.has_children:
            if entry.depth >= MAX_NESTING:
                raise Refusal(f"entries are nested more than {MAX_NESTING} deep")
            outer_siblings.append(siblings)
            parent, entry.children = entry, (siblings := [])
        elif parent and not code:
            parent, siblings = parent.parent, outer_siblings.pop()
        if parent is None or cursor.offset >= end:  # Producers may leave out the last terminators.
            return entries
