"""Sections and symbols as a Mach-O object file."""

from __future__ import annotations

from collections.abc import Sequence

from pylit import Refusal
from pylit_sim.dwarf.assembly import Section, Symbol
from pylit_sim.dwarf.macho_format import (
    LAYOUTS,
    OBJECT_FILE,
    RELOCATION,
    SYMBOL_TABLE,
    SYMBOL_TABLE_COMMAND,
)
from pylit_sim.dwarf.platform import Platform
from pylit_sim.dwarf.pools import StringTable
from pylit_sim.ir.spelling import numbered_names

SECTION_KINDS = numbered_names(
    "",
    """
    regular zerofill cstring_literals 4byte_literals 8byte_literals literal_pointers mod_init_funcs=9
    mod_term_funcs coalesced 16byte_literals=14 thread_local_regular=17 thread_local_zerofill
    thread_local_variables
    """,
)
SECTION_ATTRIBUTES = {
    "pure_instructions": 1 << 31,
    "no_toc": 1 << 30,
    "strip_static_syms": 1 << 29,
    "no_dead_strip": 1 << 28,
    "live_support": 1 << 27,
    "debug": 1 << 25,
}
_SUBSECTIONS_VIA_SYMBOLS = 0x2000
_READ_WRITE_EXECUTE = 7
_MOST_SECTIONS = 255
_EXTERNAL, _IN_SECTION, _PRIVATE = 0x1, 0xE, 0x10  # a symbol's type
_WEAK_REFERENCE, _WEAK_DEFINITION = 0x40, 0x80


def write_macho(
    sections: Sequence[Section], symbols: Sequence[Symbol], platform: Platform, cpu: tuple[int, int]
) -> bytes:
    """`cpu` is a type and a subtype."""
    if len(sections) > _MOST_SECTIONS:
        raise Refusal(f"a Mach-O file of more than {_MOST_SECTIONS} sections is not simulated")
    return _Writer(sections, symbols, platform).file(cpu)


class _Writer:
    """An object has one segment, in which the sections lie end to end; those with no bytes come last."""

    def __init__(self, sections: Sequence[Section], symbols: Sequence[Symbol], platform: Platform) -> None:
        self._platform = platform
        self._layout = LAYOUTS[platform.address_size]
        self._ordinals = {section: ordinal for ordinal, section in enumerate(sections, 1)}
        self._addresses: dict[Section, int] = {}
        self._size = 0
        for section in sorted(sections, key=lambda section: not section.header.is_stored):
            self._addresses[section] = self._size + -self._size % section.alignment
            self._size = self._addresses[section] + section.size
        if self._size >> 8 * platform.address_size:
            raise Refusal("sections that outgrow the address space are not simulated")
        undefined = (r.symbol for section in sections for r in section.relocations if not r.symbol.section)
        rows = dict.fromkeys([*symbols, *undefined])
        ordered = sorted(rows, key=lambda symbol: (not symbol.section, symbol.binding != "local"))
        self._numbers = {symbol: number for number, symbol in enumerate(ordered)}

    def _address(self, symbol: Symbol) -> int:
        return self._addresses[symbol.section] + symbol.offset if symbol.section else 0

    def file(self, cpu: tuple[int, int]) -> bytes:
        layout = self._layout
        segment_size = layout.segment.size + len(self._ordinals) * layout.section.size
        start = layout.header.size + segment_size + SYMBOL_TABLE.size
        relocations = {section: self._relocate(section) for section in self._ordinals}
        body = bytearray()
        for section, address in self._addresses.items():
            if section.header.is_stored:
                body += bytes(address - len(body)) + section.contents()
        segment = layout.segment.pack(
            layout.segment_command, segment_size, b"", 0, self._size, start, len(body),
            _READ_WRITE_EXECUTE, _READ_WRITE_EXECUTE, len(self._ordinals), 0,
        )  # fmt: skip
        body += bytes(-len(body) % 8)
        for section, rows in relocations.items():
            segment += self._section_header(section, start, start + len(body) if rows else 0, len(rows))
            body += b"".join(rows)
        names = StringTable()
        symbols = b"".join(self._symbol(symbol, names) for symbol in self._numbers)
        position = start + len(body)
        table = SYMBOL_TABLE.pack(
            SYMBOL_TABLE_COMMAND, SYMBOL_TABLE.size, position, len(self._numbers), position + len(symbols),
            len(names.data),
        )  # fmt: skip
        commands = segment + table
        header = layout.header.pack(
            layout.magic, *cpu, OBJECT_FILE, 2, len(commands), _SUBSECTIONS_VIA_SYMBOLS
        )
        return header + commands + body + symbols + names.data

    def _section_header(self, section: Section, start: int, relocations: int, count: int) -> bytes:
        header, address = section.header, self._addresses[section]
        segment, name = header.name.encode("latin-1").split(b",")
        flags = SECTION_KINDS[header.kind or "regular"]
        flags |= sum(SECTION_ATTRIBUTES[word] for word in header.flags.split("+") if word)
        position, alignment = start + address if header.is_stored else 0, section.alignment.bit_length() - 1
        return self._layout.section.pack(
            name, segment, address, section.size, position, alignment, relocations, count, flags
        )

    def _relocate(self, section: Section) -> list[bytes]:
        """Store each value as it is in this file, and give the rows that say how to move it."""
        rows = []
        for place, size, symbol, addend, kind in section.relocations:
            value = self._address(symbol) + addend
            if kind == "relative" and not symbol.section:
                raise Refusal(f"the distance to the undefined symbol '{symbol.name}' is not simulated")
            if kind == "relative":
                value -= self._addresses[section] + place
            else:
                target = self._ordinals[symbol.section] if symbol.section else self._numbers[symbol] | 1 << 27
                rows.append(RELOCATION.pack(place, target | size.bit_length() - 1 << 25))
            section.data[place : place + size] = self._platform.encode(value, size)
        return rows

    def _symbol(self, symbol: Symbol, names: StringTable) -> bytes:
        kind, description, value = 0 if symbol.binding == "local" else _EXTERNAL, 0, self._address(symbol)
        if symbol.section:
            kind |= _IN_SECTION | (_PRIVATE if symbol.visibility == "hidden" else 0)
        if symbol.common_alignment:
            description, value = symbol.common_alignment.bit_length() - 1 << 8 & 0xF00, symbol.size
        elif symbol.binding == "weak":
            description = _WEAK_DEFINITION if symbol.section else _WEAK_REFERENCE
        ordinal = self._ordinals[symbol.section] if symbol.section else 0
        value %= 1 << 8 * self._platform.address_size
        return self._layout.symbol.pack(names.offset(symbol.name), kind, ordinal, description, value)
