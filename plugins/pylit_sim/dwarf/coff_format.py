"""The records of a COFF object file. Shared with the dump."""

from __future__ import annotations

from collections.abc import Mapping
from struct import Struct
from typing import NamedTuple

HEADER = Struct("<HH4xIIH2x")  # machine, sections' count, symbols' position and count, optional header's size
SECTION = Struct("<8s4xIIII4xH2xI")  # name, address, size, position, relocations' position and count, flags
SYMBOL = Struct("<8sIHHBB")  # name, value, section from 1, type, class, count of the rows that add to it
SECTION_SYMBOL = Struct("<IH6xHB3x")  # size, relocations' count, the section that it follows, selection
RELOCATION = Struct("<IIH")  # offset, symbol, type
COUNT_OVERFLOWS = 0xFFFF  # The first relocation then holds the count, itself included.


class CoffMachine(NamedTuple):
    """Its number, and the types of relocation."""

    number: int
    absolute: Mapping[int, int]  # by size
    section_offset: int
    relative32: int


MACHINES = {
    "i386": CoffMachine(0x14C, {4: 0x6}, 0xB, 0x14),
    "x86-64": CoffMachine(0x8664, {4: 0x2, 8: 0x1}, 0xB, 0x4),
    "ARM": CoffMachine(0x1C4, {4: 0x1}, 0xF, 0xA),
    "ARM64": CoffMachine(0xAA64, {4: 0x1, 8: 0xE}, 0x8, 0x11),
}
