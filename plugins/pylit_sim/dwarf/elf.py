"""Sections and symbols as a relocatable ELF file."""

from __future__ import annotations

import struct
from collections.abc import Sequence
from typing import NamedTuple

from pylit import Refusal
from pylit_sim.dwarf.assembly import Relocation, Section, Symbol
from pylit_sim.dwarf.platform import Platform
from pylit_sim.dwarf.pools import StringTable

_SYMTAB, _STRTAB, _RELA, _REL, _GROUP, _SYMTAB_SHNDX = 2, 3, 4, 9, 17, 18
_SECTION_KINDS = {"": 1, "note": 7, "nobits": 8, "init_array": 14, "fini_array": 15}
_SECTION_FLAGS = {
    "w": 0x1,
    "a": 0x2,
    "x": 0x4,
    "M": 0x10,
    "S": 0x20,
    "T": 0x400,
    "R": 0x200000,
    "e": 0x80000000,
}
_INFO_LINK, _IN_GROUP = 0x40, 0x200
_COMDAT = 1
_BINDINGS = {"": 0, "local": 0, "global": 1, "weak": 2}
_KINDS = {"": 0, "object": 1, "function": 2, "section": 3, "file": 4, "tls": 6, "gnu_indirect_function": 10}
_VISIBILITIES = {"": 0, "hidden": 2, "protected": 3}
_FIRST_RESERVED_INDEX, _ABSOLUTE_INDEX, _COMMON_INDEX, _ESCAPED_INDEX = 0xFF00, 0xFFF1, 0xFFF2, 0xFFFF
_NAMES_INDEX, _SYMBOLS_INDEX = 1, 2
# In these layouts, `A` is as long as an address.
_FILE_HEADER, _SECTION_HEADER = "16sHHIAAAIHHHHHH", "IIAAAAIIAA"


class ElfMachine(NamedTuple):
    """`e_machine`, and the types of relocation. A type of 0 says that there is no such relocation."""

    number: int
    absolute32: int
    absolute64: int
    tls_offset: int = 0  # as long as an address
    relative32: int = 0
    has_addends: bool = True  # otherwise an addend is stored in the place that it is for
    flags: int = 0


class _Part(NamedTuple):
    name: str
    kind: int
    data: bytes | bytearray = b""
    flags: int = 0
    link: int = 0
    info: int = 0
    alignment: int = 1
    entry_size: int = 0
    reserved: int = 0  # the size, if there is no data


def write_elf(
    sections: Sequence[Section], symbols: Sequence[Symbol], platform: Platform, machine: ElfMachine
) -> bytes:
    return _Writer(sections, symbols, platform, machine).file()


def _anchor(symbol: Symbol) -> Symbol:
    """What a relocation names: labels have no row of their own, and count from their section's start."""
    return symbol.section.start if symbol.section and not symbol.binding else symbol


class _Writer:
    def __init__(
        self, sections: Sequence[Section], symbols: Sequence[Symbol], platform: Platform, machine: ElfMachine
    ) -> None:
        self._sections = sections
        self._platform = platform
        self._machine = machine
        self._names = StringTable()
        self._groups: dict[str, list[int]] = {s.header.group: [] for s in sections if s.header.group}
        first = _SYMBOLS_INDEX + 1 + len(self._groups)  # A group must come before its members.
        self._indices = {section: index for index, section in enumerate(sections, first)}
        referenced = [_anchor(each.symbol) for section in sections for each in section.relocations]
        self._by_name = {symbol.name: symbol for symbol in [*referenced, *symbols]}
        for section in sections:
            if section.header.group and section.header.group not in self._by_name:
                self._by_name[section.header.group] = Symbol(section.header.group, section)
        rows = dict.fromkeys([Symbol(""), *symbols, *referenced, *self._by_name.values()])
        ordered = sorted(rows, key=lambda symbol: bool(_BINDINGS[symbol.binding]))  # The local come first.
        self._numbers = {symbol: number for number, symbol in enumerate(ordered)}

    def _pack(self, layout: str, *values: object) -> bytes:
        order = "<" if self._platform.byte_order == "little" else ">"
        return struct.pack(
            order + layout.replace("A", "Q" if self._platform.address_size == 8 else "I"), *values
        )

    def _size(self, layout: str) -> int:
        return struct.calcsize("<" + layout.replace("A", f"{self._platform.address_size}x"))

    def file(self) -> bytes:
        table, large_indices = self._symbol_table()
        contents = [self._content(section) for section in self._sections]
        relocations: list[_Part] = []
        for section, index in self._indices.items():
            members = self._groups.get(section.header.group, [])
            members.append(index)
            if section.relocations:
                members.append(_SYMBOLS_INDEX + 1 + len(self._groups) + len(contents) + len(relocations))
                relocations.append(self._relocations(section))
        parts = [
            _Part("", 0, alignment=0),
            _Part(".strtab", _STRTAB, self._names.data),
            table,
            *(self._group(name, members) for name, members in self._groups.items()),
            *contents,
            *relocations,
        ]
        if len(parts) >= _FIRST_RESERVED_INDEX:
            parts.append(large_indices)
            parts[0] = parts[0]._replace(reserved=len(parts))
        return self._assemble(parts)

    def _symbol_table(self) -> tuple[_Part, _Part]:
        """The symbols, and the section indices that are too large for their rows."""
        rows, large_indices, size = [], [], self._platform.address_size
        for symbol in self._numbers:
            name, kind, section, value = symbol.name, symbol.kind, symbol.section, symbol.offset
            if section and symbol is section.start:
                name, kind = "", "section"
            index = self._indices[section] if section else 0
            large_indices.append(index if index >= _FIRST_RESERVED_INDEX else 0)
            if kind == "file":
                index = _ABSOLUTE_INDEX
            elif symbol.common_alignment:
                index, value = _COMMON_INDEX, symbol.common_alignment
            elif large_indices[-1]:
                index = _ESCAPED_INDEX
            info = _BINDINGS[symbol.binding] << 4 | _KINDS[kind]
            about = self._pack("BBH", info, _VISIBILITIES[symbol.visibility], index)
            extent = self._platform.encode(value, size) + self._platform.encode(symbol.size, size)
            rows.append(self._pack("I", self._names.offset(name)))
            rows.append(about + extent if size == 8 else extent + about)
        local_count = sum(not _BINDINGS[symbol.binding] for symbol in self._numbers)
        large = self._pack(f"{len(large_indices)}I", *large_indices)
        return (
            _Part(".symtab", _SYMTAB, b"".join(rows), 0, _NAMES_INDEX, local_count, size, 8 + 2 * size),
            _Part(".symtab_shndx", _SYMTAB_SHNDX, large, 0, _SYMBOLS_INDEX, 0, 4, 4),
        )

    def _group(self, name: str, members: list[int]) -> _Part:
        data = self._pack(f"I{len(members)}I", _COMDAT, *members)
        return _Part(".group", _GROUP, data, 0, _SYMBOLS_INDEX, self._numbers[self._by_name[name]], 4, 4)

    def _content(self, section: Section) -> _Part:
        header = section.header
        flags = sum(_SECTION_FLAGS[letter] for letter in header.flags) | (_IN_GROUP if header.group else 0)
        part = _Part(
            header.name, _SECTION_KINDS[header.kind], b"", flags, 0, 0, section.alignment, header.entry_size
        )
        return (
            part._replace(data=section.contents())
            if header.is_stored
            else part._replace(reserved=section.size)
        )

    def _relocations(self, section: Section) -> _Part:
        rows, size, has_addends = [], self._platform.address_size, self._machine.has_addends
        for relocation in section.relocations:
            anchor, place = _anchor(relocation.symbol), relocation.offset
            addend = relocation.addend + relocation.symbol.offset - anchor.offset
            info = self._numbers[anchor] << (32 if size == 8 else 8) | self._type(relocation)
            rows.append(self._pack("AA", place, info))
            if has_addends:
                rows.append(self._platform.encode(addend, size))
            else:
                section.data[place : place + relocation.size] = self._platform.encode(addend, relocation.size)
        prefix, kind, entry_size = (".rela", _RELA, 3 * size) if has_addends else (".rel", _REL, 2 * size)
        flags = _INFO_LINK | (_IN_GROUP if section.header.group else 0)
        links = (_SYMBOLS_INDEX, self._indices[section])
        return _Part(prefix + section.header.name, kind, b"".join(rows), flags, *links, size, entry_size)

    def _type(self, relocation: Relocation) -> int:
        machine, kind, size = self._machine, relocation.kind, relocation.size
        types = {
            ("absolute", 4): machine.absolute32,
            ("absolute", 8): machine.absolute64,
            ("relative", 4): machine.relative32,
            ("tls", size): machine.tls_offset,
        }
        if not types.get((kind, size)):
            raise Refusal(f"a relocation of {size} bytes ({kind}) is not simulated for this target")
        return types[kind, size]

    def _assemble(self, parts: list[_Part]) -> bytes:
        name_offsets = [self._names.offset(part.name) for part in parts]
        file, headers = bytearray(self._size(_FILE_HEADER)), []
        for name, part in zip(name_offsets, parts, strict=True):
            file += bytes(-len(file) % 8)
            position, size = len(file) if part.kind else 0, len(part.data) + part.reserved
            links = (part.link, part.info, part.alignment, part.entry_size)
            headers.append(
                self._pack(_SECTION_HEADER, name, part.kind, part.flags, 0, position, size, *links)
            )
            file += part.data
        file += bytes(-len(file) % 8)
        relocatable, version, order = 1, 1, 1 if self._platform.byte_order == "little" else 2
        identity = b"\x7fELF" + bytes((self._platform.address_size // 4, order, version))
        count = 0 if parts[0].reserved else len(parts)
        header = self._pack(
            _FILE_HEADER, identity, relocatable, self._machine.number, version, 0, 0, len(file),
            self._machine.flags, self._size(_FILE_HEADER), 0, 0, self._size(_SECTION_HEADER), count,
            _NAMES_INDEX,
        )  # fmt: skip
        return header + file[len(header) :] + b"".join(headers)
