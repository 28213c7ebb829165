"""Sections and symbols. What is written to a section becomes bytes and, if asked for, lines of a listing."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple

from pylit_sim.dwarf.listing import Listing, bytes_directive, section_directive, symbol_text, with_offset
from pylit_sim.dwarf.platform import Header, Platform, debug_header

_LONG_FORMAT_MARK = 0xFFFFFFFF


def uleb(value: int, width: int = 1) -> bytes:
    """An unsigned LEB128 number, padded to at least `width` bytes."""
    encoded = bytearray()
    while value > 0x7F or len(encoded) + 1 < width:
        encoded.append(value & 0x7F | 0x80)
        value >>= 7
    encoded.append(value)
    return bytes(encoded)


def sleb(value: int) -> bytes:
    encoded = bytearray()
    while not -0x40 <= value < 0x40:
        encoded.append(value & 0x7F | 0x80)
        value >>= 7
    encoded.append(value & 0x7F)
    return bytes(encoded)


def signed(value: int, bits: int) -> int:
    """The number that the low bits stand for in two's complement."""
    half = 1 << bits - 1
    return (value + half & 2 * half - 1) - half


class Symbol:
    """A place in a section, or in another file if `section` is None. With no `binding`, it is a label."""

    __slots__ = ("binding", "common_alignment", "kind", "name", "offset", "section", "size", "visibility")

    def __init__(self, name: str, section: Section | None = None, offset: int = 0) -> None:
        self.name = name
        self.section = section
        self.offset = offset
        self.binding = ""  # local, global or weak
        self.kind = ""  # function, object, tls or gnu_indirect_function
        self.visibility = ""  # hidden or protected
        self.size = 0
        self.common_alignment = 0  # if the linker is to find room for it

    def __str__(self) -> str:
        return symbol_text(self.name)


class Span(NamedTuple):
    """The addresses from one symbol up to another of the same section."""

    start: Symbol
    end: Symbol

    @property
    def size(self) -> int:
        return self.end.offset - self.start.offset

    def __str__(self) -> str:
        return f"{self.end}-{self.start}"


class Relocation(NamedTuple):
    """Room for a symbol's address, its distance from this place, or its offset in the thread's storage."""

    offset: int
    size: int
    symbol: Symbol
    addend: int = 0
    kind: Literal["absolute", "relative", "tls"] = "absolute"


class Section:
    def __init__(self, assembly: Assembly, header: Header, first_label: str) -> None:
        self.header = header
        self.platform = assembly.platform
        self.offset_size = assembly.offset_size
        self.listed = assembly.listing is not None
        self.alignment = 1
        self.data = bytearray()
        self.relocations: list[Relocation] = []
        self.start = Symbol(first_label or header.name, self)
        # Neither a .dwo file nor Mach-O's debug sections are linked.
        self.links_offsets = not (self.platform.is_macho or header.is_split)
        self._assembly = assembly
        self._reserved = 0
        self._distances: list[tuple[int, int, Span]] = []

    @property
    def size(self) -> int:
        return len(self.data) + self._reserved

    def say(self, text: str, comment: str = "") -> None:
        """Add a line to the listing alone."""
        if self.listed:
            self._assembly.enter(self)
            self._assembly.say(text, comment)

    def place(self, symbol: Symbol, comment: str = "") -> Symbol:
        symbol.section, symbol.offset = self, self.size
        if self.listed:
            self.say(f"{symbol}:", comment)
        return symbol

    def label(self, stem: str) -> Symbol:
        return self.place(self._assembly.label(stem))

    def integer(self, size: int, value: int, comment: str = "") -> None:
        self.data += self.platform.encode(value, size)
        if self.listed and size in self.platform.syntax.integers:
            self._say_operand(size, signed(value, 64), comment)
        elif self.listed:
            self._say_in_parts(size, comment, lambda part, _: str(signed(part, 64)))

    def pattern(self, size: int, bits: int, comment: str = "") -> None:
        """The bits of a floating-point number, which a listing gives in hexadecimal."""
        self.data += self.platform.encode(bits, size)
        if self.listed:
            self._say_in_parts(size, comment, lambda part, length: f"0x{part:0{2 * length}x}")

    def _say_operand(self, size: int, operand: object, comment: str = "") -> None:
        self.say(f"\t{self.platform.syntax.integers[size]}\t{operand}", comment)

    def _say_in_parts(self, count: int, comment: str, spell: Callable[[int, int], str]) -> None:
        """The last `count` bytes, in the largest numbers that there are directives for."""
        while count:
            size, start = (
                max(size for size in self.platform.syntax.integers if size <= count),
                len(self.data) - count,
            )
            part = int.from_bytes(self.data[start : start + size], self.platform.byte_order)
            self._say_operand(size, spell(part, size), comment)
            count, comment = count - size, ""

    def raw(self, data: bytes, comment: str = "") -> None:
        self.data += data
        if self.listed and data:
            self.say(bytes_directive(data), comment)

    def uleb(self, value: int, comment: str = "") -> None:
        self.raw(uleb(value), comment)

    def string(self, text: str, comment: str = "") -> None:
        self.raw(text.encode("latin-1") + b"\0", comment)

    def inline_string(self, text: str, comment: str = "") -> None:
        """A string in a table, whose listing gives the terminator a line of its own."""
        self.raw(text.encode("latin-1"), comment)
        self.integer(1, 0, "" if text else comment)

    def skip(self, count: int, byte: int = 0) -> None:
        """Take up room, and leave the listing as it is."""
        if self.header.is_stored:
            self.data += bytes([byte]) * count
        else:
            self._reserved += count

    def fill(self, count: int, byte: int = 0) -> None:
        self.skip(count, byte)
        if count:
            self.say(f"\t{self.platform.syntax.zeros}\t{count}" + (f",{byte}" if byte else ""))

    def align(self, alignment: int, silently: bool = False) -> None:
        self.alignment = max(self.alignment, alignment)
        self.skip(-self.size % alignment)
        if alignment > 1 and not silently:
            self.say(f"\t.p2align\t{alignment.bit_length() - 1}, 0x0")

    def relocate(self, relocation: Relocation, operand: str, comment: str = "") -> None:
        self.relocations.append(relocation)
        self.data += bytes(relocation.size)
        if self.listed:
            self._say_operand(relocation.size, operand, comment)

    def address(self, symbol: Symbol, comment: str = "", size: int = 0, addend: int = 0) -> None:
        relocation = Relocation(len(self.data), size or self.platform.address_size, symbol, addend)
        self.relocate(relocation, with_offset(str(symbol), addend) if self.listed else "", comment)

    def tls_offset(self, symbol: Symbol) -> None:
        relocation = Relocation(len(self.data), self.platform.address_size, symbol, kind="tls")
        self.relocate(relocation, f"{symbol}{self.platform.syntax.tls_offset}")

    def offset(self, label: Symbol, comment: str = "") -> None:
        """The distance of a label from the start of its debug section, which must be known."""
        if self.links_offsets:
            self.address(label, comment, self.offset_size)
        else:
            assert label.section
            self.distance(self.offset_size, Span(label.section.start, label), comment)

    def known_offset(self, label: Symbol, comment: str = "") -> None:
        """The same for a label whose place is known, which a listing may give as a number."""
        if self.links_offsets:
            self.address(label, comment, self.offset_size)
        else:
            self.integer(self.offset_size, label.offset, comment)

    def distance(self, size: int, span: Span, comment: str = "") -> None:
        """The length of a span, whose ends may be placed later."""
        self._distances.append((len(self.data), size, span))
        self.data += bytes(size)
        if self.listed and self.platform.is_macho:
            name = self._assembly.label("set")  # Its assembler would make a relocation of a bare difference.
            self.say(f"{name} = {span}", comment)
            self._say_operand(size, name)
        elif self.listed:
            self._say_operand(size, span, comment)

    def uleb_distance(self, span: Span, comment: str = "") -> None:
        """The length of a span whose ends are placed."""
        self.data += uleb(span.size)
        if self.listed:
            self.say(f"\t.uleb128 {span}", comment)

    def length_mark(self) -> None:
        """What comes before a unit's length, to say how long its offsets are."""
        if self.offset_size == 8:
            self.integer(4, _LONG_FORMAT_MARK, "DWARF64 Mark")

    @contextmanager
    def measured(self, stem: str, comment: str = "", is_inner: bool = False) -> Iterator[None]:
        """Write the length of what the `with` block writes, ahead of it."""
        if not is_inner:
            self.length_mark()
        span = self._assembly.span(stem)
        self.distance(self.offset_size, span, comment)
        self.place(span.start)
        yield
        self.place(span.end)

    def contents(self) -> bytearray:
        """The bytes, once all labels are placed."""
        for position, size, span in self._distances:
            self.data[position : position + size] = self.platform.encode(span.size, size)
        return self.data


class Assembly:
    """One output file. It has a `listing` unless an object file is wanted."""

    def __init__(self, platform: Platform, listing: Listing | None = None, offset_size: int = 4) -> None:
        self.platform = platform
        self.listing = listing
        self.offset_size = offset_size  # 8 in the 64-bit DWARF format
        self.sections: dict[Section, None] = {}  # in the order of their first use
        self.symbols: list[Symbol] = []
        self._made: dict[Header, Section] = {}
        self._externals: dict[str, Symbol] = {}
        self._label_counts: Counter[str] = Counter()
        self._entered: set[Section] = set()
        self._current: Section | None = None

    def _make(self, header: Header, stem: str) -> Section:
        key = Header(header.name) if self.platform.is_macho else header  # where a name stands for one section
        if key not in self._made:
            self._made[key] = Section(self, header, stem and self.platform.label_prefix + stem)
        return self._made[key]

    def section(self, header: Header, first_label: str = "") -> Section:
        section = self._make(header, first_label)
        self.sections[section] = None
        return section

    def external(self, name: str) -> Symbol:
        """A symbol of the run-time library."""
        symbol = self._externals.setdefault(name, Symbol(name))
        symbol.binding = "global"
        return symbol

    def debug_section(self, name: str, group: str = "") -> Section:
        return self.section(*debug_header(self.platform, name, group))

    def debug_start(self, name: str) -> Symbol:
        """The start of a debug section that may be yet to come."""
        return self._make(*debug_header(self.platform, name)).start

    def label(self, stem: str, debug_section: str = "") -> Symbol:
        """A label that is not yet placed. One for `Section.offset` says where it will be."""
        number = self._label_counts[stem]
        self._label_counts[stem] = number + 1
        section = self.debug_start(debug_section).section if debug_section else None
        return Symbol(f"{self.platform.label_prefix}{stem}{number}", section)

    def span(self, stem: str) -> Span:
        return Span(self.label(stem + "_start"), self.label(stem + "_end"))

    def enter(self, section: Section) -> None:
        """Have the listing go on in a section."""
        if self.listing is None or section is self._current:
            return
        self._current = section
        self.listing.add_bare(section_directive(section.header, self.platform))
        if section.start.name != section.header.name and section not in self._entered:
            self._entered.add(section)
            self.listing.add_bare(f"{section.start}:")

    def say(self, text: str, comment: str = "") -> None:
        """Add a line to the listing, in whatever section that is in."""
        if self.listing is not None:
            self.listing.add(text, comment)

    def comment(self, text: str) -> None:
        """Comment on the listing's next line."""
        if self.listing is not None:
            self.listing.comment(text)
