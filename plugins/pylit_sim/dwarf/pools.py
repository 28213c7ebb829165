"""The tables of strings and of addresses that all units share."""

from __future__ import annotations

from typing import NamedTuple

from pylit_sim.dwarf.assembly import ADDRESS_SIZE, Assembly, Section, Symbol


class StringPool:
    def __init__(self, assembly: Assembly, section: str, stem: str) -> None:
        self._assembly = assembly
        self._section = section
        self._stem = stem
        self._labels: dict[str, Symbol] = {}
        self._indices: dict[str, int] = {}
        self.index_base = Symbol(".Lstr_offsets_base0")

    def label(self, text: str) -> Symbol:
        if text not in self._labels:
            self._labels[text] = self._assembly.label(self._stem)
        return self._labels[text]

    def index(self, text: str) -> int:
        self.label(text)
        return self._indices.setdefault(text, len(self._indices))

    def write(self) -> None:
        for text, label in self._labels.items():
            section = self._assembly.section(self._section, "MS")
            section.place(label)
            section.string(text, f"string offset={label.offset}")

    def write_index(self) -> None:
        section = self._assembly.section(".debug_str_offsets")
        with section.measured("debug_str_offsets", "Length of String Offsets Set"):
            section.integer(2, 5)
            section.integer(2, 0)
            section.place(self.index_base)
            for text in self._indices:
                section.offset(self._labels[text])


class Address(NamedTuple):
    """A symbol's address, or its offset in the thread's storage, which the linker fills in."""

    symbol: Symbol
    tls: bool = False


class AddressPool:
    def __init__(self) -> None:
        self.indices: dict[Address, int] = {}
        self.base = Symbol(".Laddr_table_base0")

    def index(self, symbol: Symbol) -> int:
        return self.indices.setdefault(Address(symbol), len(self.indices))

    def write(self, section: Section) -> None:
        with section.measured("debug_addr", "Length of contribution"):
            write_table_header(section)
            section.place(self.base)
            for address in self.indices:
                section.address(address.symbol)


def write_table_header(section: Section) -> None:
    """What follows the length in DWARF 5's tables of addresses, ranges and locations."""
    section.integer(2, 5, "DWARF version number")
    section.integer(1, ADDRESS_SIZE, "Address size")
    section.integer(1, 0, "Segment selector size")
