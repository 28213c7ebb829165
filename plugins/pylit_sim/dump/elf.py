"""An ELF file's debug sections, decompressed and relocated.

pyelftools reads the container. Its own DWARF loader is not used, because it keeps one section of each
name and forgets which section an address points into, and a dump shows both.
"""

from __future__ import annotations

import zlib
from collections import Counter
from io import BytesIO
from typing import Literal

from elftools.common.exceptions import ELFCompressionError, ELFError
from elftools.construct import ConstructError
from elftools.elf import sections as elf_sections
from elftools.elf.descriptions import describe_reloc_type
from elftools.elf.elffile import ELFFile
from elftools.elf.relocation import RelocationSection

from pylit import Refusal
from pylit_sim.dump.cursor import DumpError, Section
from pylit_sim.dump.machines import MACHINES, UNKNOWN_MACHINE, register_names

MAX_SECTION_SIZE = 1 << 30
_DEBUG_PREFIXES = (".debug_", ".zdebug_", ".eh_frame", ".apple_", ".gdb_index")
_OTHER_FORMATS = {
    (b"\xcf\xfa\xed\xfe", b"\xce\xfa\xed\xfe", b"\xca\xfe\xba\xbe"): "Mach-O files",
    (b"\x64\x86", b"\x4c\x01", b"\x64\xaa", b"MZ"): "COFF files",
    (b"\0asm",): "WebAssembly files",
    (b"!<arch>\n", b"!<thin>\n"): "archives",
}
# Damaged headers make pyelftools seek to, index by and allocate whatever they say.
_DAMAGE = (ELFError, ConstructError, zlib.error, ValueError, OverflowError, AssertionError, RecursionError)


def _symbol_value(symbol: elf_sections.Symbol) -> int:
    """A common symbol has no place yet, and LLVM shows its size instead."""
    return int(symbol["st_size" if symbol["st_shndx"] == "SHN_COMMON" else "st_value"])


class ObjectFile:
    def __init__(self, data: bytes) -> None:
        for magics, kind in _OTHER_FORMATS.items():
            if data.startswith(magics):
                raise Refusal(f"llvm-dwarfdump reads ELF files, not {kind}")
        if not data.startswith(b"\x7fELF"):
            raise DumpError("The file was not recognized as a valid object file")
        self.warnings: list[str] = []
        self._sections: dict[str, list[Section]] = {}
        try:
            self._load(ELFFile(BytesIO(data)), len(data))
        except _DAMAGE as error:
            raise DumpError(f"truncated or malformed ELF file: {error}") from None

    def sections(self, name: str) -> list[Section]:
        """All sections of this name: each type unit, for one, has its own."""
        return self._sections.get(name, [])

    def section(self, name: str) -> Section:
        """The last section of this name, or an empty one."""
        found = self.sections(name)
        return found[-1] if found else Section(name, self.order)

    def _load(self, elf: ELFFile, size: int) -> None:
        self.order: Literal["little", "big"] = "little" if elf.little_endian else "big"
        self._machine = machine = MACHINES.get(elf["e_machine"], UNKNOWN_MACHINE)
        self.format = f"elf{elf.elfclass}-{machine.name if elf.little_endian else machine.big_endian_name}"
        self.address_size = elf.elfclass // 8
        self.registers = register_names(machine.registers)
        self.relocatable = elf["e_type"] == "ET_REL"
        if elf["e_shoff"] + elf.num_sections() * max(elf["e_shentsize"], 1) > size:
            raise ELFError("the section table goes past the end of the file")
        headers = list(elf.iter_sections())
        uses = Counter(header.name for header in headers)
        self._labels = {
            index: f' "{header.name.encode().decode("latin-1")}"'
            + (f" [{index}]" if uses[header.name] > 1 else "")
            for index, header in enumerate(headers)
            if index
        }
        loaded = {
            index: self._read(header, size)
            for index, header in enumerate(headers)
            if header.name.startswith(_DEBUG_PREFIXES) and header["sh_type"] != "SHT_NOBITS"
        }
        for header in headers if self.relocatable else ():
            if isinstance(header, RelocationSection) and header["sh_info"] in loaded:
                self._relocate(elf, loaded[header["sh_info"]], header)

    def _read(self, header: elf_sections.Section, file_size: int) -> Section:
        if header["sh_offset"] + header["sh_size"] > file_size:
            raise ELFError(f"{header.name} goes past the end of the file")
        if header.data_size > MAX_SECTION_SIZE:
            raise Refusal(f"{header.name} is larger than {MAX_SECTION_SIZE >> 20} MiB")
        if header.name.startswith(".zdebug_"):
            raise Refusal(f"GNU-style compressed sections such as {header.name} are not supported")
        try:
            data = header.data()
        except ELFCompressionError as error:
            raise Refusal(f"{header.name} cannot be decompressed with zlib: {error}") from None
        section = Section(header.name, self.order, data, data, header["sh_addr"])
        self._sections.setdefault(header.name, []).append(section)
        return section

    def _relocate(self, elf: ELFFile, section: Section, relocations: RelocationSection) -> None:
        table = elf.get_section(relocations["sh_link"])
        if not isinstance(table, elf_sections.SymbolTableSection):
            raise ELFError(f"{relocations.name} has no symbol table")
        symbols: dict[int, elf_sections.Symbol] = {}
        data = bytearray(section.data)
        for relocation in relocations.iter_relocations():
            kind, index, place = relocation["r_info_type"], relocation["r_info_sym"], relocation["r_offset"]
            if kind not in self._machine.relocations:
                if kind:
                    self.warnings.append(f"failed to compute relocation: {describe_reloc_type(kind, elf)}")
                continue
            if index not in symbols:
                symbols[index] = table.get_symbol(index)
            addend = relocation["r_addend"] if relocation.is_RELA() else None
            self._patch(data, place, self._machine.relocations[kind], _symbol_value(symbols[index]), addend)
            section.targets.setdefault(place, self._labels.get(symbols[index]["st_shndx"], ""))
        section.data = bytes(data)

    def _patch(self, data: bytearray, place: int, recipe: str, symbol: int, addend: int | None) -> None:
        operation, bits = recipe.split()
        mask, end = (1 << int(bits)) - 1, place + (int(bits) + 7) // 8
        if end > len(data):
            raise ELFError(f"the relocation at {place:#x} is outside its section")
        old = int.from_bytes(data[place:end], self.order)
        target = symbol + (old if addend is None else addend)
        new = {"set": target, "rel": target - place, "add": old + target, "sub": old - target}[operation]
        data[place:end] = (old & ~mask | new & mask).to_bytes(end - place, self.order)
