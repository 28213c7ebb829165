"""A COFF object's DWARF sections, relocated."""

from __future__ import annotations

from pylit_sim.dump.cursor import DumpError, Section, part_of
from pylit_sim.dump.machines import MACHINES, patch
from pylit_sim.dump.objects import DEBUG_PREFIXES, ObjectFile, section_labels
from pylit_sim.dwarf import coff_format
from pylit_sim.dwarf.coff_format import COUNT_OVERFLOWS, HEADER, RELOCATION, SECTION, SYMBOL

# By the format's name: the same machine in ELF, and the size of an address.
_PROCESSORS = {
    "i386": ("EM_386", 4),
    "x86-64": ("EM_X86_64", 8),
    "ARM": ("EM_ARM", 4),
    "ARM64": ("EM_AARCH64", 8),
}
_TITLES = {machine.number.to_bytes(2, "little"): title for title, machine in coff_format.MACHINES.items()}
MAGICS = tuple(_TITLES)


def read_coff(data: bytes) -> ObjectFile:
    title = _TITLES[data[:2]]
    (machine, address_size), types = _PROCESSORS[title], coff_format.MACHINES[title]
    recipes = {types.absolute[address_size]: f"set {8 * address_size}", types.section_offset: "set 32"}
    file = ObjectFile(f"COFF-{title}", MACHINES[machine], "little", address_size)
    _, count, symbols, symbol_count, optional_size = HEADER.unpack_from(data)
    table = part_of(data, HEADER.size + optional_size, count * SECTION.size, "the section table")
    headers = list(SECTION.iter_unpack(table))
    names = [_name(header[0], data, symbols + symbol_count * SYMBOL.size) for header in headers]
    labels = section_labels(names)

    def relocate(section: Section, position: int, count: int) -> None:
        if count == COUNT_OVERFLOWS:
            position, count = position + RELOCATION.size, RELOCATION.unpack_from(data, position)[0] - 1
        records = part_of(data, position, count * RELOCATION.size, "a relocation table")
        contents = bytearray(section.data)
        for place, symbol, kind in RELOCATION.iter_unpack(records):
            if kind in recipes:
                _, value, number, *_ = SYMBOL.unpack_from(data, symbols + symbol * SYMBOL.size)
                patch(contents, "little", place, recipes[kind], value, None)
                section.targets[place] = labels.get(number - 1, "")
            else:
                file.warnings.append(f"failed to compute relocation: type {kind}")
        section.data = bytes(contents)

    for name, (_, address, size, position, *relocations, _) in zip(names, headers, strict=True):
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
