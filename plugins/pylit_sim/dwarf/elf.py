"""An assembly as a relocatable, 64-bit, little-endian ELF file."""

from __future__ import annotations

import struct
from typing import NamedTuple

from pylit_sim.dwarf.assembly import Assembly, Section, Symbol

_PROGBITS, _SYMTAB, _STRTAB, _RELA, _NOBITS, _SYMTAB_SHNDX = 1, 2, 3, 4, 8, 18
_SECTION_FLAGS = {"w": 0x1, "a": 0x2, "x": 0x4, "M": 0x10, "S": 0x20, "T": 0x400}
_INFO_LINK = 0x40
_BINDINGS = {"": 0, "local": 0, "global": 1, "weak": 2}
_KINDS = {"": 0, "object": 1, "function": 2, "section": 3, "file": 4, "tls": 6}
_FIRST_RESERVED_INDEX, _ABSOLUTE_INDEX, _ESCAPED_INDEX = 0xFF00, 0xFFF1, 0xFFFF
_NAMES_INDEX, _SYMBOLS_INDEX, _FIRST_CONTENT_INDEX = 1, 2, 3
_FILE_HEADER = struct.Struct("<16sHHIQQQIHHHHHH")
_SECTION_HEADER = struct.Struct("<IIQQQQIIQQ")
_SYMBOL = struct.Struct("<IBBHQQ")
_RELOCATION = struct.Struct("<QIIq")


class ElfMachine(NamedTuple):
    """`e_machine`, and the types of relocation. A `tls_offset` of 0 says that DWARF cannot have one."""

    number: int
    absolute32: int
    absolute64: int
    tls_offset: int = 0


class _Part(NamedTuple):
    name: str
    kind: int
    data: bytes | bytearray
    flags: int = 0
    reserved: int = 0
    link: int = 0
    info: int = 0
    alignment: int = 1
    entry_size: int = 0


class _Names:
    def __init__(self) -> None:
        self.data = bytearray(1)
        self._offsets = {"": 0}

    def offset(self, name: str) -> int:
        if name not in self._offsets:
            self._offsets[name] = len(self.data)
            self.data += name.encode("latin-1") + b"\0"
        return self._offsets[name]


def write_elf(assembly: Assembly, machine: ElfMachine, source_name: str) -> bytes:
    sections = list(assembly.sections.values())
    indices = {section: index for index, section in enumerate(sections, _FIRST_CONTENT_INDEX)}
    symbols = _symbols(assembly, source_name)
    numbers = {symbol: number for number, symbol in enumerate(symbols)}
    names = _Names()
    table, large_indices = _symbol_table(symbols, indices, names)
    local_count = sum(not _BINDINGS[symbol.binding] for symbol in symbols)
    parts = [
        _Part("", 0, b"", alignment=0),
        _Part(".strtab", _STRTAB, names.data),
        _Part(".symtab", _SYMTAB, table, 0, 0, _NAMES_INDEX, local_count, 8, _SYMBOL.size),
        *map(_content, sections),
        *(_relocations(s, indices[s], numbers, machine) for s in sections if s.relocations),
    ]
    if len(parts) >= _FIRST_RESERVED_INDEX:
        parts.append(_Part(".symtab_shndx", _SYMTAB_SHNDX, large_indices, 0, 0, _SYMBOLS_INDEX, 0, 4, 4))
        parts[0] = parts[0]._replace(reserved=len(parts))
    return _file(parts, names, machine)


def _symbols(assembly: Assembly, source_name: str) -> list[Symbol]:
    """The symbol table's rows: the local ones must come first."""
    source = Symbol(source_name)
    source.kind = "file"
    relocations = [relocation for section in assembly.sections.values() for relocation in section.relocations]
    referenced = (_anchor(relocation.symbol) for relocation in relocations)
    named = dict.fromkeys([*referenced, *assembly.symbols])
    return [Symbol(""), source, *sorted(named, key=lambda symbol: bool(_BINDINGS[symbol.binding]))]


def _anchor(symbol: Symbol) -> Symbol:
    """What a relocation names: labels have no row of their own, and count from their section's start."""
    return symbol.section.start if symbol.section and not symbol.binding else symbol


def _symbol_table(symbols: list[Symbol], indices: dict[Section, int], names: _Names) -> tuple[bytes, bytes]:
    rows, large_indices = [], []
    for symbol in symbols:
        name, kind, section = symbol.name, symbol.kind, symbol.section
        if section and symbol is section.start:
            name, kind = "", "section"
        index = indices[section] if section else 0
        large_indices.append(index if index >= _FIRST_RESERVED_INDEX else 0)
        index = _ABSOLUTE_INDEX if kind == "file" else _ESCAPED_INDEX if large_indices[-1] else index
        info = _BINDINGS[symbol.binding] << 4 | _KINDS[kind]
        rows.append(_SYMBOL.pack(names.offset(name), info, 0, index, symbol.offset, symbol.size))
    return b"".join(rows), struct.pack(f"<{len(rows)}I", *large_indices)


def _content(section: Section) -> _Part:
    flags = sum(_SECTION_FLAGS[letter] for letter in section.flags)
    kind = _PROGBITS if section.stored else _NOBITS
    entry_size = int("S" in section.flags)
    return _Part(
        section.name, kind, section.data, flags, section.reserved, 0, 0, section.alignment, entry_size
    )


def _relocations(section: Section, index: int, numbers: dict[Symbol, int], machine: ElfMachine) -> _Part:
    rows = []
    for offset, size, symbol, addend, thread_relative in section.relocations:
        absolute = machine.absolute32 if size == 4 else machine.absolute64
        anchor = _anchor(symbol)
        addend += symbol.offset - anchor.offset
        kind = machine.tls_offset if thread_relative else absolute
        rows.append(_RELOCATION.pack(offset, kind, numbers[anchor], addend))
    name, data = ".rela" + section.name, b"".join(rows)
    return _Part(name, _RELA, data, _INFO_LINK, 0, _SYMBOLS_INDEX, index, 8, _RELOCATION.size)


def _file(parts: list[_Part], names: _Names, machine: ElfMachine) -> bytes:
    name_offsets = [names.offset(part.name) for part in parts]
    file, headers = bytearray(_FILE_HEADER.size), []
    for name, part in zip(name_offsets, parts, strict=True):
        file += bytes(-len(file) % 8)
        position, size = len(file) if part.kind else 0, len(part.data) + part.reserved
        links = (part.link, part.info, part.alignment, part.entry_size)
        headers.append(_SECTION_HEADER.pack(name, part.kind, part.flags, 0, position, size, *links))
        file += part.data
    file += bytes(-len(file) % 8)
    identity, relocatable, version = b"\x7fELF\x02\x01\x01", 1, 1
    count = 0 if parts[0].reserved else len(parts)
    _FILE_HEADER.pack_into(
        file, 0, identity, relocatable, machine.number, version, 0, 0, len(file), 0,
        _FILE_HEADER.size, 0, 0, _SECTION_HEADER.size, count, _NAMES_INDEX,
    )  # fmt: skip
    return bytes(file) + b"".join(headers)
