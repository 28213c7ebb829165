"""Bounds-checked reading of a section's bytes.

Text is decoded as Latin-1 throughout this package, so that names reach the output byte for byte.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

MASK64 = (1 << 64) - 1
ByteOrder = Literal["little", "big"]
BYTE_ORDER_MARKS = {"little": "<", "big": ">"}  # for `struct`


class DumpError(Exception):
    """The file is damaged."""


def part_of(file: bytes, position: int, size: int, name: str) -> bytes:
    if not position <= position + size <= len(file):
        raise DumpError(f"{name} goes past the end of the file")
    return file[position : position + size]


class Address(NamedTuple):
    value: int
    section: str = ""
    """In a relocatable file, the section that the address is relative to, as a dump labels it."""


@dataclass
class Section:
    name: str
    order: ByteOrder
    data: bytes = b""
    unrelocated: bytes = b""
    address: int = 0
    targets: dict[int, str] = field(default_factory=dict)
    """For each relocated offset, the label of the section that it points into."""

    def as_stored(self) -> Section:
        """This section without its relocations."""
        return Section(self.name, self.order, self.unrelocated, self.unrelocated, self.address)

    def string(self, offset: int) -> str:
        stop = self.data.find(0, offset) if offset < len(self.data) else -1
        if stop < 0:
            raise Cursor(self, offset).error("no null terminated string")
        return self.data[offset:stop].decode("latin-1")


class Cursor:
    """A position in a section, with the sizes that the enclosing table's header gave."""

    __slots__ = ("address_size", "end", "offset", "offset_size", "section")

    def __init__(self, section: Section, offset: int = 0, address_size: int = 8, offset_size: int = 4):
        self.section = section
        self.offset = offset
        self.end = len(section.data)
        self.address_size = address_size
        self.offset_size = offset_size

    @property
    def more(self) -> bool:
        return self.offset < self.end

    @property
    def format(self) -> str:
        return f"DWARF{self.offset_size * 8}"

    def hex_offset(self, value: int) -> str:
        return hexadecimal(value, self.offset_size)

    def error(self, cause: str) -> DumpError:
        return DumpError(f"{self.section.name} at offset {self.offset:#x}: {cause}")

    def _ended(self, size: int) -> DumpError:
        return self.error(f"unexpected end of data while reading {size} bytes")

    def take(self, size: int) -> bytes:
        start = self.offset
        if not start <= start + size <= self.end:
            raise self._ended(size)
        self.offset += size
        return self.section.data[start : self.offset]

    def block(self, size: int) -> bytes:
        """Bytes as they are in the file: LLVM applies no relocation inside a block."""
        self.take(size)
        return self.section.unrelocated[self.offset - size : self.offset]

    def unsigned(self, size: int) -> int:
        start, section = self.offset, self.section
        if start + size > self.end:
            raise self._ended(size)
        self.offset = start + size
        return int.from_bytes(section.data[start : start + size], section.order)

    def array(self, count: int, size: int) -> list[int]:
        return [self.unsigned(size) for _ in range(count)]

    def signed(self, size: int) -> int:
        return int.from_bytes(self.take(size), self.section.order, signed=True)

    def uleb(self) -> int:
        if self.offset < self.end and (value := self.section.data[self.offset]) < 0x80:
            self.offset += 1
            return value
        value = 0
        for shift in range(0, 7 * 32, 7):  # Producers may pad a number past its ten bytes.
            byte = self.take(1)[0]
            value |= (byte & 0x7F) << shift
            if byte < 0x80:
                return value
        raise self.error("a LEB128 number does not end")

    def sleb(self) -> int:
        start = self.offset
        return to_signed(self.uleb(), 7 * (self.offset - start))

    def string(self) -> str:
        text = self.section.string(self.offset)
        self.take(len(text) + 1)
        return text

    def section_offset(self) -> int:
        return self.unsigned(self.offset_size)

    def address(self) -> Address:
        label = self.section.targets.get(self.offset, "")
        return Address(self.unsigned(self.address_size), label)

    def read_address_size(self) -> None:
        self.address_size = self.unsigned(1)
        if self.address_size not in (2, 4, 8):
            raise self.error(f"unsupported address size {self.address_size}")

    def read_table_header(self) -> str:
        """The version and the sizes that start a DWARF 5 table of addresses or lists, in words."""
        if (version := self.unsigned(2)) != 5:
            raise self.error(f"unsupported version {version}")
        self.read_address_size()
        if segment_size := self.unsigned(1):
            raise self.error(f"unsupported segment selector size {segment_size}")
        return f"version = 0x0005, addr_size = 0x{self.address_size:02x}, seg_size = 0x00"

    def table(self) -> Cursor:
        """Step over a table that starts with its length, and give a cursor over its contents."""
        length, offset_size = self.unsigned(4), 4
        if length == 0xFFFFFFFF:
            length, offset_size = self.unsigned(8), 8
        inner = self.part(length)
        inner.offset_size = offset_size
        return inner

    def part(self, length: int) -> Cursor:
        if length > self.end - self.offset:
            raise self.error(f"the length {length:#x} runs past the end of the section")
        inner = Cursor(self.section, self.offset, self.address_size)
        self.offset = inner.end = self.offset + length
        return inner

    def describe_length(self) -> str:
        """How a dump gives the length of the table that this cursor has just entered."""
        return f"length = {self.hex_offset(self.end - self.offset)}, format = {self.format}"


def to_signed(value: int, bits: int) -> int:
    value &= (1 << bits) - 1
    return value - (1 << bits) if value >> (bits - 1) else value


def hexadecimal(value: int, size: int) -> str:
    return f"0x{value & MASK64:0{size * 2}x}"


_ESCAPES = {code: f"\\{code:03o}" for code in range(256) if not 32 <= code < 127}
_ESCAPES.update(str.maketrans({"\\": "\\\\", '"': '\\"', "\t": "\\t", "\n": "\\n"}))


def quoted(text: str) -> str:
    is_plain = text.isascii() and text.isprintable() and '"' not in text and "\\" not in text
    return f'"{text}"' if is_plain else f'"{text.translate(_ESCAPES)}"'
