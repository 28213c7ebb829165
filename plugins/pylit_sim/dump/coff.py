"""A COFF object's DWARF sections, relocated."""

from __future__ import annotations

from struct import Struct

from pylit_sim.dump.cursor import DumpError, Section, part_of
from pylit_sim.dump.machines import MACHINES, patch
from pylit_sim.dump.objects import DEBUG_PREFIXES, ObjectFile, section_labels

# The format's name, the machine, the size of an address, and the relocations that LLVM applies.
_PROCESSORS = {
    b"\x4c\x01": ("i386", MACHINES["EM_386"], 4, {0x6: "set 32", 0xB: "set 32"}),
    b"\x64\x86": ("x86-64", MACHINES["EM_X86_64"], 8, {0x1: "set 64", 0xB: "set 32"}),
    b"\xc4\x01": ("ARM", MACHINES["EM_ARM"], 4, {0x1: "set 32", 0xF: "set 32"}),
    b"\x64\xaa": ("ARM64", MACHINES["EM_AARCH64"], 8, {0xE: "set 64", 0x8: "set 32"}),
}
MAGICS = tuple(_PROCESSORS)
_HEADER = Struct("<2xH4xIIH2x")  # sections' count, symbols' position and count, optional header's size
_SECTION = Struct("<8s4xIIII4xH6x")  # name, address, size, position, relocations' position and count
_SYMBOL = Struct("<8xIH4x")  # value, section from 1
_RELOCATION = Struct("<IIH")  # offset, symbol, type
_COUNT_OVERFLOWS = 0xFFFF


def read_coff(data: bytes) -> ObjectFile:
    title, machine, address_size, recipes = _PROCESSORS[data[:2]]
    file = ObjectFile(f"COFF-{title}", machine, "little", address_size)
    count, symbols, symbol_count, optional_size = _HEADER.unpack_from(data)
    table = part_of(data, _HEADER.size + optional_size, count * _SECTION.size, "the section table")
    headers = list(_SECTION.iter_unpack(table))
    names = [_name(header[0], data, symbols + symbol_count * _SYMBOL.size) for header in headers]
    labels = section_labels(names)

    def relocate(section: Section, position: int, count: int) -> None:
        if count == _COUNT_OVERFLOWS:  # The first record holds the count, itself included.
            position, count = position + _RELOCATION.size, _RELOCATION.unpack_from(data, position)[0] - 1
        records = part_of(data, position, count * _RELOCATION.size, "a relocation table")
        contents = bytearray(section.data)
        for place, symbol, kind in _RELOCATION.iter_unpack(records):
            if kind in recipes:
                value, number = _SYMBOL.unpack_from(data, symbols + symbol * _SYMBOL.size)
                patch(contents, "little", place, recipes[kind], value, None)
                section.targets[place] = labels.get(number - 1, "")
            else:
                file.warnings.append(f"failed to compute relocation: type {kind}")
        section.data = bytes(contents)

    for name, (_, address, size, position, *relocations) in zip(names, headers, strict=True):
        if name.startswith(DEBUG_PREFIXES):
            relocate(file.add(name, part_of(data, position, size, name), address), *relocations)
    return file


def _name(stored: bytes, data: bytes, strings: int) -> str:
    """A long name is stored as `/` and its offset in the string table."""
    name = stored.rstrip(b"\0")
    if name.startswith(b"/"):
        if not name[1:].isdigit():
            raise DumpError("a section has an invalid name")
        start = strings + int(name[1:])
        name = data[start : data.find(0, start)]
    return name.decode("latin-1")
