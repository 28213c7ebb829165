"""The tables of strings and of addresses."""

from __future__ import annotations

from contextlib import nullcontext
from typing import NamedTuple

from pylit_sim.dwarf.assembly import Assembly, Section, Symbol


class StringTable:
    """The names of an object file's symbols and sections."""

    def __init__(self) -> None:
        self.data = bytearray(1)
        self._offsets = {"": 0}

    def offset(self, name: str) -> int:
        if name not in self._offsets:
            self._offsets[name] = len(self.data)
            self.data += name.encode("latin-1") + b"\0"
        return self._offsets[name]


class StringPool:
    """`suffix` is that of the sections' names: `.dwo` or nothing."""

    def __init__(self, assembly: Assembly, stem: str, name: str = "debug_str", suffix: str = "") -> None:
        self.index_base = Symbol(assembly.platform.label_prefix + "str_offsets_base0")
        self.index_base.section = assembly.debug_start("debug_str_offsets" + suffix).section
        self._assembly = assembly
        self._name = name
        self._suffix = suffix
        self._stem = stem
        self._size = 0
        self._labels: dict[str, Symbol] = {}
        self._indices: dict[str, int] = {}

    def label(self, text: str) -> Symbol:
        """Its offset is known at once."""
        if text not in self._labels:
            label = self._labels[text] = self._assembly.label(self._stem)
            label.offset = self._size
            self._size += len(text) + 1
        return self._labels[text]

    def index(self, text: str) -> int:
        self.label(text)
        return self._indices.setdefault(text, len(self._indices))

    def indexed_texts(self) -> list[str]:
        return list(self._indices)

    def write(self, with_header: bool = False) -> None:
        """The strings, and the offsets of those that have an index. DWARF 5 gives those a header."""
        assembly = self._assembly
        if with_header:
            offsets = assembly.debug_section("debug_str_offsets" + self._suffix)
            offsets.length_mark()
            length = 4 + offsets.offset_size * len(self._indices)
            offsets.integer(offsets.offset_size, length, "Length of String Offsets Set")
            offsets.integer(2, 5)
            offsets.integer(2, 0)
            if not self._suffix:
                offsets.place(self.index_base)
        for text, label in self._labels.items():
            section = assembly.debug_section(self._name + self._suffix)
            if not assembly.platform.is_macho:
                section.place(label)
            section.string(text, f"string offset={label.offset}")
        for text in self._indices:
            assembly.debug_section("debug_str_offsets" + self._suffix).known_offset(self._labels[text])


class Address(NamedTuple):
    """A symbol's address, or its offset in the thread's storage, which the linker fills in."""

    symbol: Symbol
    tls: bool = False

    def write(self, section: Section) -> None:
        if self.tls:
            section.tls_offset(self.symbol)
        else:
            section.address(self.symbol)


class AddressPool:
    def __init__(self, assembly: Assembly) -> None:
        self.indices: dict[Address, int] = {}
        self.base = assembly.label("addr_table_base", "debug_addr")
        self.uses = 0
        self._assembly = assembly

    def index(self, symbol: Symbol, tls: bool = False) -> int:
        self.uses += 1
        return self.indices.setdefault(Address(symbol, tls), len(self.indices))

    def write(self, version: int) -> None:
        if not self.indices:
            return
        section = self._assembly.debug_section("debug_addr")
        with section.measured("debug_addr", "Length of contribution") if version >= 5 else nullcontext():
            if version >= 5:
                write_table_header(section, "DWARF version number")
            section.place(self.base)
            for address in self.indices:
                address.write(section)


def write_table_header(section: Section, comment: str) -> None:
    """What follows the length in DWARF 5's tables of addresses, ranges and locations."""
    section.integer(2, 5, comment)
    section.integer(1, section.platform.address_size, "Address size")
    section.integer(1, 0, "Segment selector size")
