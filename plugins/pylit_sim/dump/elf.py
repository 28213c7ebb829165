"""An ELF file's debug sections, decompressed and relocated.

pyelftools reads the container. Its own DWARF loader is not used, because it keeps one section of each
name and forgets which section an address points into, and a dump shows both.
"""

from __future__ import annotations

import struct
import zlib
from collections import Counter
from collections.abc import Iterator
from io import BytesIO

from elftools.common.exceptions import ELFCompressionError, ELFError
from elftools.construct import ConstructError
from elftools.elf import sections as elf_sections
from elftools.elf.descriptions import describe_reloc_type
from elftools.elf.elffile import ELFFile
from elftools.elf.relocation import RelocationSection

from pylit import Refusal
from pylit_sim.dump.cursor import BYTE_ORDER_MARKS, DumpError, Section, part_of
from pylit_sim.dump.machines import MACHINES, UNKNOWN_MACHINE, patch
from pylit_sim.dump.objects import DEBUG_PREFIXES, ObjectFile, section_labels

MAX_SECTION_SIZE = 1 << 30
_ZSTD = 2
_RESERVED_INDEXES = 0xFF00
# Damaged headers make pyelftools seek to, index by and allocate whatever they say.
_DAMAGE = (ELFError, ConstructError, zlib.error, ValueError, OverflowError, AssertionError, RecursionError)


def read_elf(data: bytes) -> ObjectFile:
    try:
        return _Reader(data).read()
    except _DAMAGE as error:
        raise DumpError(str(error)) from None


class _Reader:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._elf = elf = ELFFile(BytesIO(data))
        machine = MACHINES.get(elf["e_machine"], UNKNOWN_MACHINE)
        self._file = ObjectFile(
            f"elf{elf.elfclass}-{machine.name if elf.little_endian else machine.big_endian_name}",
            machine,
            "little" if elf.little_endian else "big",
            elf.elfclass // 8,
        )
        part_of(data, elf["e_shoff"], elf.num_sections() * max(elf["e_shentsize"], 1), "the section table")
        self._headers = list(elf.iter_sections())
        self._labels = section_labels([header.name.encode().decode("latin-1") for header in self._headers])
        self._symbols: dict[tuple[int, int], tuple[int, str]] = {}

    def read(self) -> ObjectFile:
        loaded = {
            index: self._file.add(header.name, self._contents(header), header["sh_addr"])
            for index, header in enumerate(self._headers)
            if header.name.startswith(DEBUG_PREFIXES) and header["sh_type"] != "SHT_NOBITS"
        }
        for header in self._headers if self._elf["e_type"] == "ET_REL" else ():
            if header.name.startswith(".crel.") and header["sh_info"] in loaded:
                raise Refusal(f"compact relocations such as {header.name} are not supported")
            if isinstance(header, RelocationSection) and header["sh_info"] in loaded:
                self._relocate(loaded[header["sh_info"]], header)
        return self._file

    def _stored(self, header: elf_sections.Section) -> bytes:
        return part_of(self._data, header["sh_offset"], header["sh_size"], header.name)

    def _contents(self, header: elf_sections.Section) -> bytes:
        stored = self._stored(header)
        if header.data_size > MAX_SECTION_SIZE:
            raise Refusal(f"{header.name} is larger than {MAX_SECTION_SIZE >> 20} MiB")
        if header.name.startswith(".zdebug_"):
            raise Refusal(f"GNU-style compressed sections such as {header.name} are not supported")
        if not header.compressed:
            return stored
        if int.from_bytes(stored[:4], self._file.order) == _ZSTD:
            return _unzstd(header.name, stored[self._elf.structs.Elf_Chdr.sizeof() :], header.data_size)
        try:
            return bytes(header.data())
        except ELFCompressionError as error:
            raise Refusal(f"{header.name} cannot be decompressed: {error}") from None

    def _relocate(self, section: Section, relocations: RelocationSection) -> None:
        recipes, order, data = self._file.machine.relocations, self._file.order, bytearray(section.data)
        table = relocations["sh_link"]
        counts: Counter[int] = Counter()
        for place, index, kind, addend in self._relocations(relocations):
            if kind in recipes:
                counts[place] += 1
                if recipes[kind].startswith("rel") and not section.name.endswith("_frame"):
                    raise Refusal(f"a PC-relative relocation in {section.name} is not supported")
                value, label = self._symbols.get((table, index)) or self._symbol(table, index)
                patch(data, order, place, recipes[kind], value, addend)
                section.targets.setdefault(place, label)
            elif kind:
                name = describe_reloc_type(kind, self._elf)
                self._file.warnings.append(f"failed to compute relocation: {name}")
        if max(counts.values(), default=0) > 2:
            raise DumpError(f"{relocations.name} has more than two relocations for one offset")
        section.data = bytes(data)

    def _relocations(self, header: RelocationSection) -> Iterator[tuple[int, int, int, int | None]]:
        """Place, symbol, type and addend. pyelftools takes longer over these than the whole dump does."""
        file = self._file
        word, type_bits = ("Q", 32) if file.address_size == 8 else ("I", 8)
        layout = BYTE_ORDER_MARKS[file.order] + word + word + (word.lower() if header.is_RELA() else "")
        is_mips64 = file.machine.name == "mips" and file.address_size == 8
        for place, info, *addend in struct.iter_unpack(layout, self._stored(header)):
            index, kind = info >> type_bits, info & (1 << type_bits) - 1
            if is_mips64:  # Its symbol comes first in either byte order, and its first type last.
                index, kind = (kind, index >> 24) if file.order == "little" else (index, kind & 0xFF)
            yield place, index, kind, addend[0] if addend else None

    def _symbol(self, table_index: int, index: int) -> tuple[int, str]:
        table = self._headers[table_index] if table_index < len(self._headers) else None
        if not isinstance(table, elf_sections.SymbolTableSection):
            raise DumpError("a relocation section has no symbol table")
        if index >= table.num_symbols():
            raise DumpError(f"a relocation names symbol {index}, which is past the end of {table.name}")
        symbol = table.get_symbol(index)
        if (
            isinstance(symbol["st_shndx"], int)
            and len(self._headers) <= symbol["st_shndx"] < _RESERVED_INDEXES
        ):
            raise DumpError(f"symbol {index} is in section {symbol['st_shndx']}, which does not exist")
        # A common symbol has no place yet, and LLVM shows its size instead.
        value = symbol["st_size" if symbol["st_shndx"] == "SHN_COMMON" else "st_value"]
        found = self._symbols[table_index, index] = value, self._labels.get(symbol["st_shndx"], "")
        return found


def _unzstd(name: str, stored: bytes, size: int) -> bytes:
    try:
        import zstandard
    except ImportError:
        raise Refusal(f"{name} is compressed with zstd, which needs the package `zstandard`") from None
    try:
        data = zstandard.ZstdDecompressor().stream_reader(stored, read_across_frames=True).read(size + 1)
    except zstandard.ZstdError as error:
        raise DumpError(f"{name}: {error}") from None
    if len(data) != size:
        raise DumpError(f"{name} does not decompress to its stated size")
    return data
