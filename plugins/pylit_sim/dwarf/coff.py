"""Sections and symbols as a COFF object file. The sections come with the names and flags of ELF."""

from __future__ import annotations

from collections.abc import Sequence

from pylit import Refusal
from pylit_sim.dwarf.assembly import Relocation, Section, Symbol
from pylit_sim.dwarf.coff_format import (
    COUNT_OVERFLOWS,
    HEADER,
    RELOCATION,
    SECTION,
    SECTION_SYMBOL,
    SYMBOL,
    CoffMachine,
)

_NAMES = {
    ".rodata": ".rdata",
    ".data.rel.ro": ".rdata",
    ".tdata": ".tls$",
    ".tbss": ".tls$",
    ".init_array": ".ctors",
    ".fini_array": ".dtors",
}
_ONLY_IN_ELF = (".comment", ".note.GNU-stack")
_CODE, _DATA, _ZEROS, _COMDAT, _MANY_RELOCATIONS = 0x20, 0x40, 0x80, 0x1000, 0x1000000
_DISCARDABLE, _EXECUTE, _READ, _WRITE = 1 << 25, 1 << 29, 1 << 30, 1 << 31
_STRICTEST_ALIGNMENT = 1 << 13
_MOST_SECTIONS = 0xFEFF
_EXTERNAL, _STATIC = 2, 3  # a symbol's class
_FUNCTION = 0x20
_KEEP_ANY, _FOLLOW_ANOTHER = 2, 5  # what the linker does with the copies of a comdat section


def write_coff(sections: Sequence[Section], symbols: Sequence[Symbol], machine: CoffMachine) -> bytes:
    sections = [section for section in sections if section.header.name not in _ONLY_IN_ELF]
    if len(sections) > _MOST_SECTIONS or any(
        each.alignment > _STRICTEST_ALIGNMENT or each.size >> 32 for each in sections
    ):
        raise Refusal("a COFF file with such large, strictly aligned or many sections is not simulated")
    return _Writer(sections, [symbol for symbol in symbols if symbol.kind != "file"], machine).file()


def _name(section: Section) -> str:
    name = section.header.name
    return next((new for old, new in _NAMES.items() if (name + ".").startswith(old + ".")), name)


def _flags(section: Section) -> int:
    header = section.header
    flags = _READ | section.alignment.bit_length() << 20
    if "x" in header.flags:
        flags |= _CODE | _EXECUTE
    else:
        flags |= _DATA if _is_stored(section) else _ZEROS
    conditions = {
        _WRITE: "w" in header.flags,
        _DISCARDABLE: "a" not in header.flags,
        _COMDAT: header.group,
        _MANY_RELOCATIONS: len(section.relocations) >= COUNT_OVERFLOWS,
    }
    return flags | sum(flag for flag, holds in conditions.items() if holds)


def _is_stored(section: Section) -> bool:
    return section.header.is_stored or "T" in section.header.flags


class _Writer:
    def __init__(self, sections: Sequence[Section], symbols: Sequence[Symbol], machine: CoffMachine) -> None:
        self._machine = machine
        self._ordinals = {section: ordinal for ordinal, section in enumerate(sections, 1)}
        self._strings = bytearray(4)  # It begins with its size.
        undefined = (r.symbol for section in sections for r in section.relocations if not r.symbol.section)
        leaders = {s.section: s for s in symbols if s.section and s.section.header.group}
        self._group_starts: dict[str, Section] = {}
        self._rows: list[bytes] = []
        self._numbers: dict[Symbol, int] = {}
        for section in sections:
            self._add_section(section)
            if section in leaders:  # A comdat is named after the symbol that follows its section's.
                self._add_symbol(leaders[section])
        for symbol in (*symbols, *undefined):
            self._add_symbol(symbol)

    def _long_name(self, name: str) -> int:
        self._strings += name.encode("latin-1") + b"\0"
        return len(self._strings) - len(name) - 1

    def _symbol_name(self, name: str) -> bytes:
        return (
            name.encode("latin-1") if len(name) <= 8 else (self._long_name(name) << 32).to_bytes(8, "little")
        )

    def _add_section(self, section: Section) -> None:
        self._numbers[section.start] = len(self._rows)
        followed, selection = 0, 0
        if section.header.group:
            first = self._group_starts.setdefault(section.header.group, section)
            followed, selection = (
                (0, _KEEP_ANY) if first is section else (self._ordinals[first], _FOLLOW_ANOTHER)
            )
        count = min(len(section.relocations), COUNT_OVERFLOWS)
        self._rows.append(
            SYMBOL.pack(self._symbol_name(_name(section)), 0, self._ordinals[section], 0, _STATIC, 1)
        )
        self._rows.append(SECTION_SYMBOL.pack(section.size, count, followed, selection))

    def _add_symbol(self, symbol: Symbol) -> None:
        if symbol not in self._numbers:
            self._numbers[symbol] = len(self._rows)
            value = (symbol.size if symbol.common_alignment else symbol.offset) % (1 << 32)
            ordinal = self._ordinals[symbol.section] if symbol.section else 0
            kinds = (
                _FUNCTION if symbol.kind == "function" else 0,
                _STATIC if symbol.binding == "local" else _EXTERNAL,
            )
            self._rows.append(SYMBOL.pack(self._symbol_name(symbol.name), value, ordinal, *kinds, 0))

    def file(self) -> bytes:
        start, headers, body = HEADER.size + len(self._ordinals) * SECTION.size, [], bytearray()
        for section in self._ordinals:
            rows = [self._relocate(section, relocation) for relocation in section.relocations]
            if len(rows) >= COUNT_OVERFLOWS:
                rows.insert(0, RELOCATION.pack(len(rows) + 1, 0, 0))
            name = _name(section) if len(_name(section)) <= 8 else f"/{self._long_name(_name(section))}"
            position = start + len(body) if _is_stored(section) else 0
            if _is_stored(section):
                body += section.contents().ljust(section.size, b"\0")
            relocations = (start + len(body) if rows else 0, min(len(rows), COUNT_OVERFLOWS))
            headers.append(
                SECTION.pack(name.encode("latin-1"), 0, section.size, position, *relocations, _flags(section))
            )
            body += b"".join(rows)
        self._strings[:4] = len(self._strings).to_bytes(4, "little")
        header = HEADER.pack(self._machine.number, len(headers), start + len(body), len(self._rows), 0)
        return b"".join((header, *headers, body, *self._rows, self._strings))

    def _relocate(self, section: Section, relocation: Relocation) -> bytes:
        """Store the addend, and give the row."""
        place, size, symbol, addend, kind = relocation
        anchor = symbol.section.start if symbol.section and symbol not in self._numbers else symbol
        addend += symbol.offset - anchor.offset
        if kind == "relative":
            code, addend = self._machine.relative32, addend + size  # It counts from the end of the field.
        elif kind == "tls" or (symbol.section and "a" not in symbol.section.header.flags):
            code = self._machine.section_offset
        else:
            code = self._machine.absolute[size]
        section.data[place : place + size] = section.platform.encode(addend, size)
        return RELOCATION.pack(place, self._numbers[anchor], code)
