"""A Mach-O file's debug sections. They hold their addresses already, so no relocation is applied."""

from __future__ import annotations

import struct
from collections.abc import Iterator
from uuid import UUID

from pylit_sim.dump.cursor import DumpError, part_of
from pylit_sim.dump.machines import MACHINES, UNKNOWN_MACHINE
from pylit_sim.dump.objects import DEBUG_PREFIXES, ObjectFile
from pylit_sim.dwarf.macho_format import CPU_TYPES, LAYOUTS, Layout

_ADDRESS_SIZES = {layout.magic.to_bytes(4, "little"): size for size, layout in LAYOUTS.items()}
MAGICS = tuple(_ADDRESS_SIZES)
_PROCESSORS = {
    CPU_TYPES["i386"]: ("32-bit i386", MACHINES["EM_386"]),
    CPU_TYPES["x86-64"]: ("64-bit x86-64", MACHINES["EM_X86_64"]),
    CPU_TYPES["arm"]: ("arm", MACHINES["EM_ARM"]),
    CPU_TYPES["arm64"]: ("arm64", MACHINES["EM_AARCH64"]),
    CPU_TYPES["arm64_32"]: ("arm64 (ILP32)", MACHINES["EM_AARCH64"]),
}
_CUT_NAMES = {".debug_str_offs": ".debug_str_offsets", ".apple_namespac": ".apple_namespaces"}
_ARCHITECTURES = {  # by CPU type and subtype
    (CPU_TYPES[processor], subtype): name
    for processor, names in {
        "i386": {3: "i386"},
        "x86-64": {3: "x86_64", 8: "x86_64h"},
        "arm": {6: "armv6", 9: "armv7", 11: "armv7s", 12: "armv7k"},
        "arm64": {0: "arm64", 2: "arm64e"},
        "arm64_32": {1: "arm64_32"},
    }.items()
    for subtype, name in names.items()
}
_SUBTYPE_MASK = 0xFFFFFF
_UUID_COMMAND = 0x1B
_COMMAND = struct.Struct("<II")


def read_macho(data: bytes) -> ObjectFile:
    address_size = _ADDRESS_SIZES[data[:4]]
    layout = LAYOUTS[address_size]
    _, processor, subtype, _, command_count, _, _ = layout.header.unpack_from(data)
    title, machine = _PROCESSORS.get(processor, (f"{8 * address_size}-bit unknown", UNKNOWN_MACHINE))
    file = ObjectFile(f"Mach-O {title}", machine, "little", address_size)
    commands = list(_commands(data, layout, command_count))
    for command, position in commands:
        if command == _UUID_COMMAND:
            uuid = UUID(bytes=part_of(data, position + _COMMAND.size, 16, "the UUID"))
            file.identity = (
                f"{str(uuid).upper()} ({_ARCHITECTURES.get((processor, subtype & _SUBTYPE_MASK), 'unknown')})"
            )
    for header in _section_headers(data, layout, commands):
        stored_name, _, address, size, position, *_ = layout.section.unpack_from(data, header)
        name = "." + stored_name.rstrip(b"\0").decode("latin-1").removeprefix("__")
        if name.startswith(DEBUG_PREFIXES) and position:  # A dSYM file keeps headers without contents.
            file.add(_CUT_NAMES.get(name, name), part_of(data, position, size, name), address)
    return file


def _commands(data: bytes, layout: Layout, count: int) -> Iterator[tuple[int, int]]:
    """Each load command's kind and position."""
    position = layout.header.size
    for _ in range(count):
        command, size = _COMMAND.unpack_from(data, position)
        if size < _COMMAND.size:
            raise DumpError(f"the load command at {position:#x} is too small")
        yield command, position
        position += size


def _section_headers(data: bytes, layout: Layout, commands: list[tuple[int, int]]) -> Iterator[int]:
    for command, position in commands:
        if command == layout.segment_command:
            first, count = position + layout.segment.size, layout.segment.unpack_from(data, position)[-2]
            yield from range(first, first + count * layout.section.size, layout.section.size)
