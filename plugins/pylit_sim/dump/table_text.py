"""Prints the sections that are flat tables."""

from __future__ import annotations

from collections.abc import Iterator

from pylit_sim.dump.abbreviations import read_abbreviations
from pylit_sim.dump.cursor import Address, Cursor, hexadecimal, quoted
from pylit_sim.dump.options import Options, Request
from pylit_sim.dump.package_index import PackageIndex

_SYMBOL_KINDS = ("NONE", "TYPE", "VARIABLE", "FUNCTION", "OTHER", "UNUSED5", "UNUSED6", "UNUSED7")


def debug_abbrev(request: Request) -> Iterator[str]:
    cursor = Cursor(request.section)
    if not cursor.more:
        yield "< EMPTY >\n"
    while cursor.more:
        yield f"Abbrev table for offset: 0x{cursor.offset:08x}\n"
        for abbreviation in read_abbreviations(cursor):
            children = "yes" if abbreviation.has_children else "no"
            yield f"[{abbreviation.code}] DW_TAG_{abbreviation.tag}\tDW_CHILDREN_{children}\n"
            for name, form, constant in abbreviation.fields:
                yield f"\tDW_AT_{name}\tDW_FORM_{form}" + (
                    f"\t{constant}\n" if form == "implicit_const" else "\n"
                )
            yield "\n"


def package_index(request: Request) -> Iterator[str]:
    if request.section.data:
        yield from PackageIndex(request.section).lines()


def debug_str(request: Request) -> Iterator[str]:
    cursor = Cursor(request.section)
    while cursor.more:
        yield f"0x{cursor.offset:08x}: {quoted(cursor.string())}\n"


def debug_str_offsets(request: Request) -> Iterator[str]:
    section = request.section
    suffix = section.name.removeprefix(".debug_str_offsets")
    strings = request.info.file.section(".debug_str" + suffix)
    units = request.info.units(".debug_info" + suffix)
    version = units[0].version if units else 5
    starts = {unit.part_start("str_offsets") for unit in units}
    outer = Cursor(section)
    while outer.more:
        start = outer.offset
        if version >= 5:
            cursor = outer.table()
        else:  # GNU's split units came before the header.
            cursor = outer.part(min((part for part in starts if part > start), default=outer.end) - start)
            cursor.offset_size = units[0].offset_size
        size = cursor.end - cursor.offset
        if version >= 5:
            cursor.take(4)
        yield f"0x{start:08x}: Contribution size = {size}, Format = {cursor.format}, Version = {version}\n"
        while cursor.more:
            place, offset = cursor.offset, cursor.section_offset()
            yield f'0x{place:08x}: {offset:0{cursor.offset_size * 2}x} "{strings.string(offset)}"\n'


def debug_addr(request: Request) -> Iterator[str]:
    outer = request.cursor()
    has_headers = all(unit.version >= 5 for unit in request.info.units(".debug_info"))
    while outer.more:
        if request.options.verbose:
            yield f"0x{outer.offset:08x}: "
        cursor = outer.table() if has_headers else outer
        if has_headers:
            yield f"Address table header: {cursor.describe_length()}, {cursor.read_table_header()}\n"
        if cursor.more:
            yield "Addrs: [\n"
            while cursor.more:
                yield hexadecimal(cursor.address().value, cursor.address_size) + "\n"
            yield "]\n"


def _sizes(cursor: Cursor) -> str:
    cursor.read_address_size()
    return f"addr_size = 0x{cursor.address_size:02x}, seg_size = 0x{cursor.unsigned(1):02x}\n"


def debug_aranges(request: Request) -> Iterator[str]:
    outer = Cursor(request.section)
    while outer.more:
        start, cursor = outer.offset, outer.table()
        yield f"Address Range Header: {cursor.describe_length()}, version = 0x{cursor.unsigned(2):04x}, "
        yield f"cu_offset = {cursor.hex_offset(cursor.section_offset())}, {_sizes(cursor)}"
        cursor.take((start - cursor.offset) % (2 * cursor.address_size))
        while cursor.more:
            address, length = cursor.address().value, cursor.address().value
            if cursor.more:  # The last pair is the terminator.
                yield Options().interval(Address(address), address + length, cursor.address_size) + "\n"


def debug_pubnames(request: Request) -> Iterator[str]:
    has_kinds = "_gnu_" in request.section.name
    outer = Cursor(request.section)
    while outer.more:
        cursor = outer.table()
        yield f"{cursor.describe_length()}, version = 0x{cursor.unsigned(2):04x}, "
        yield f"unit_offset = {cursor.hex_offset(cursor.section_offset())}, "
        yield f"unit_size = {cursor.hex_offset(cursor.section_offset())}\n"
        yield "Offset     Linkage  Kind     Name\n" if has_kinds else "Offset     Name\n"
        while offset := cursor.section_offset():
            yield cursor.hex_offset(offset) + " "
            if has_kinds:
                flags = cursor.unsigned(1)
                yield f"{'STATIC' if flags & 0x80 else 'EXTERNAL':8} {_SYMBOL_KINDS[flags >> 4 & 7]:8} "
            yield f'"{cursor.string()}"\n'
        if cursor.more:
            raise cursor.error("the table's terminator comes before its end")
