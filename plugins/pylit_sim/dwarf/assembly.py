"""Sections and symbols. What is written to a section becomes bytes and, if asked for, lines of a listing."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

ADDRESS_SIZE = 8
_LONG_FORMAT_MARK = 0xFFFFFFFF
_DIRECTIVES = {1: ".byte", 2: ".short", 4: ".long", 8: ".quad"}
_COMMENT_COLUMN = 40
_ESCAPES = {code: f"\\{code:03o}" for code in range(256) if not 32 <= code < 127}
_ESCAPES |= {ord(plain): "\\" + letter for plain, letter in zip('"\\\n\t\r', '"\\ntr', strict=True)}


def quote(text: str) -> str:
    return f'"{text.translate(_ESCAPES)}"'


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


def little_endian(value: int, size: int) -> bytes:
    return (value & (1 << 8 * size) - 1).to_bytes(size, "little")


class Symbol:
    """A place in a section, or in another file if `section` is None. With no `binding`, it is a label."""

    __slots__ = ("binding", "kind", "name", "offset", "section", "size")

    def __init__(self, name: str, section: Section | None = None, offset: int = 0) -> None:
        self.name = name
        self.section = section
        self.offset = offset
        self.binding = ""  # local, global or weak
        self.kind = ""  # function, object or tls
        self.size = 0


class Span(NamedTuple):
    """The addresses from one symbol up to another of the same section."""

    start: Symbol
    end: Symbol

    @property
    def size(self) -> int:
        return self.end.offset - self.start.offset


class Relocation(NamedTuple):
    offset: int
    size: int
    symbol: Symbol
    addend: int
    thread_relative: bool


class Section:
    """`flags` are the assembler's letters. A section that is not `stored` has a size and no bytes."""

    def __init__(self, assembly: Assembly, name: str, flags: str, stored: bool) -> None:
        self.name = name
        self.flags = flags
        self.stored = stored
        self.alignment = 1
        self.data = bytearray()
        self.reserved = 0
        self.relocations: list[Relocation] = []
        self.start = Symbol(name, self)
        self.offset_size = assembly.offset_size
        self.listed = assembly.lines is not None
        self._assembly = assembly

    @property
    def size(self) -> int:
        return len(self.data) + self.reserved

    def say(self, text: str, comment: str = "") -> None:
        """Add a line to the listing alone."""
        if self.listed:
            self._assembly.say(text, comment, self)

    def place(self, symbol: Symbol, comment: str = "") -> Symbol:
        symbol.section, symbol.offset = self, self.size
        self.say(symbol.name + ":", comment)
        return symbol

    def label(self, stem: str) -> Symbol:
        return self.place(self._assembly.label(stem))

    def integer(self, size: int, value: int, comment: str = "") -> None:
        self.data += little_endian(value, size)
        if self.listed:
            if size in _DIRECTIVES:
                self.say(f"\t{_DIRECTIVES[size]}\t{value}", comment)
            else:
                self.say(f"\t.byte\t{', '.join(map(str, self.data[-size:]))}", comment)

    def raw(self, data: bytes, comment: str = "") -> None:
        self.data += data
        if self.listed:
            for index, byte in enumerate(data):
                self.say(f"\t.byte\t{byte}", "" if index else comment)

    def uleb(self, value: int, comment: str = "") -> None:
        self.raw(uleb(value), comment)

    def string(self, text: str, comment: str = "") -> None:
        self.data += text.encode("latin-1") + b"\0"
        if self.listed:
            self.say(f"\t.asciz\t{quote(text)}", comment)

    def address(
        self, symbol: Symbol, comment: str = "", size: int = ADDRESS_SIZE, addend: int = 0, tls: bool = False
    ) -> None:
        self.relocations.append(Relocation(len(self.data), size, symbol, addend, tls))
        self.data += bytes(size)
        if self.listed:
            suffix = "@DTPOFF" * tls + (f"+{addend}" if addend else "")
            self.say(f"\t{_DIRECTIVES[size]}\t{symbol.name}{suffix}", comment)

    def offset(self, symbol: Symbol, comment: str = "") -> None:
        """The distance of a symbol from the start of its debug section."""
        self.address(symbol, comment, self.offset_size)

    def distance(self, size: int | None, span: Span, comment: str = "") -> None:
        """The length of a span whose ends are placed; as a LEB128 number if `size` is None."""
        self.data += uleb(span.size) if size is None else little_endian(span.size, size)
        if self.listed:
            directive = ".uleb128" if size is None else _DIRECTIVES[size]
            self.say(f"\t{directive}\t{span.end.name}-{span.start.name}", comment)

    @contextmanager
    def measured(self, stem: str, comment: str = "", is_inner: bool = False) -> Iterator[None]:
        """Write the length of what the `with` block writes, ahead of it."""
        if self.offset_size == 8 and not is_inner:
            self.integer(4, _LONG_FORMAT_MARK, "DWARF64 Mark")
        span = Span(self._assembly.label(stem + "_start"), self._assembly.label(stem + "_end"))
        self.distance(self.offset_size, span, comment)
        self.place(span.start)
        yield
        self.place(span.end)
        self.patch(span.start.offset - self.offset_size, span.size)

    def patch(self, position: int, offset: int) -> None:
        self.data[position : position + self.offset_size] = little_endian(offset, self.offset_size)


class Assembly:
    """One output file. `lines` is its listing, or None if an object file is wanted."""

    def __init__(
        self, listing: bool, comment_mark: str = "#", verbose: bool = True, offset_size: int = 4
    ) -> None:
        self.offset_size = offset_size  # 8 in the 64-bit DWARF format
        self.lines: list[str] | None = [] if listing else None
        self.comment_mark = comment_mark
        self.verbose = verbose
        self.sections: dict[tuple[str, str], Section] = {}
        self.symbols: list[Symbol] = []
        self._label_counts: Counter[str] = Counter()
        self._current: Section | None = None

    def section(self, name: str, flags: str = "", stored: bool = True, group: str = "") -> Section:
        if (name, group) not in self.sections:
            self.sections[name, group] = Section(self, name, flags, stored)
        return self.sections[name, group]

    def label(self, stem: str) -> Symbol:
        number = self._label_counts[stem]
        self._label_counts[stem] = number + 1
        return Symbol(f".L{stem}{number}")

    def say(self, text: str, comment: str = "", section: Section | None = None) -> None:
        if self.lines is None:
            return
        if section is not None and section is not self._current:
            self._current = section
            self.lines.append(_section_directive(section))
        if comment and self.verbose:
            padding = " " * max(_COMMENT_COLUMN - len(text.expandtabs()), 1)
            text = f"{text}{padding}{self.comment_mark} {comment}"
        if text:
            self.lines.append(text)

    def listing(self) -> bytes:
        return "".join(line + "\n" for line in self.lines or ()).encode("latin-1")


def _section_directive(section: Section) -> str:
    if section.name in (".text", ".data", ".bss"):
        return "\t" + section.name
    kind = "@progbits" if section.stored else "@nobits"
    return f'\t.section\t{section.name},"{section.flags}",{kind}' + ",1" * ("S" in section.flags)
