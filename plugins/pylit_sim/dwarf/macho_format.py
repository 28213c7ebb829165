"""The records of a little-endian Mach-O file. Shared with the dump."""

from __future__ import annotations

from struct import Struct
from typing import NamedTuple

OBJECT_FILE = 1
SYMBOL_TABLE_COMMAND = 2
NAME_SIZE = 16  # of a segment or a section: a longer name is cut
CPU_TYPES = {"i386": 7, "x86-64": 0x1000007, "arm": 12, "arm64": 0x100000C, "arm64_32": 0x200000C}
SYMBOL_TABLE = Struct("<6I")  # command, size, symbols' position and count, strings' position and size
RELOCATION = Struct("<II")  # offset; symbol:24, is PC-relative:1, log2 of size:2, is external:1, type:4


class Layout(NamedTuple):
    magic: int
    segment_command: int
    header: Struct  # magic, CPU type and subtype, file type, count and size of commands, flags
    segment: Struct  # command, size, name, address, size, position, size in file, 2 protections, count, flags
    section: Struct  # name, segment, address, size, position, alignment, relocations' position, count, flags
    symbol: Struct  # name, type, section, description, value


LAYOUTS = {  # by the size of an address
    4: Layout(0xFEEDFACE, 0x1, *map(Struct, ("<7I", "<II16s4I4I", "<16s16s2I5I8x", "<IBBHI"))),
    8: Layout(0xFEEDFACF, 0x19, *map(Struct, ("<7I4x", "<II16s4Q4I", "<16s16s2Q5I12x", "<IBBHQ"))),
}
