"""Prints .debug_line."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import compress
from operator import attrgetter

from pylit_sim.dump.cursor import quoted
from pylit_sim.dump.forms import Value
from pylit_sim.dump.lines import FileEntry, LineTable, Row
from pylit_sim.dump.names import LINE_OPCODES
from pylit_sim.dump.options import Options, Request

_FLAGS = ("is_stmt", "basic_block", "prologue_end", "epilogue_begin", "end_sequence")
_flags_of = attrgetter(*_FLAGS)
_HEADINGS = (
    "Address            Line   Column File   ISA Discriminator OpIndex Flags\n",
    "------------------ ------ ------ ------ --- ------------- ------- -------------\n",
)


def string_origin(value: Value, offset_size: int) -> str:
    """What a verbose dump puts before a string that lies in a string section."""
    sections = {"strp": ".debug_str", "line_strp": ".debug_line_str"}
    return (
        f" {sections[value.form]}[0x{value.number:0{offset_size * 2}x}] = " if value.form in sections else ""
    )


def debug_line(request: Request) -> Iterator[str]:
    cursor, options = request.cursor(), request.options
    while cursor.more:
        table = LineTable(cursor, request.info.file)
        if request.only in (None, table.offset):
            yield f"debug_line[0x{table.offset:08x}]\n"
            yield from _header(table, options)
            yield from _program(table, options)


def _header(table: LineTable, options: Options) -> Iterator[str]:
    cursor = table.cursor
    fields: list[tuple[str, object]] = [
        ("total_length", cursor.hex_offset(table.length)),
        ("format", cursor.format),
        ("version", table.version),
    ]
    if table.version >= 5:
        fields += [("address_size", cursor.address_size), ("seg_select_size", table.segment_size)]
    fields += [
        ("prologue_length", cursor.hex_offset(table.header_length)),
        ("min_inst_length", table.instruction_length),
        *([("max_ops_per_inst", table.operations_per_instruction)] if table.version >= 4 else []),
        ("default_is_stmt", table.default_is_stmt),
        ("line_base", table.line_base),
        ("line_range", table.line_range),
        ("opcode_base", table.opcode_base),
    ]
    yield "Line table prologue:\n"
    yield from (f"{name:>16}: {value}\n" for name, value in fields)
    for opcode, count in enumerate(table.operand_counts, 1):
        yield f"standard_opcode_lengths[DW_LNS_{LINE_OPCODES[opcode]}] = {count}\n"
    for index, directory in enumerate(table.directories, table.first_index):
        yield f"include_directories[{index:3}] = {_string(table, directory, options)}\n"
    for index, file in enumerate(table.files, table.first_index):
        yield f"file_names[{index:3}]:\n"
        yield from (f"{name:>15}: {text}\n" for name, text in _file_fields(table, file, options))


def _string(table: LineTable, value: Value, options: Options) -> str:
    origin = string_origin(value, table.cursor.offset_size) if options.verbose else ""
    return origin + quoted(table.string(value))


def _file_fields(table: LineTable, file: FileEntry, options: Options) -> Iterator[tuple[str, object]]:
    yield "name", _string(table, file["path"], options)
    yield "dir_index", file["directory_index"].number if "directory_index" in file else 0
    if "MD5" in file:
        yield "md5_checksum", file["MD5"].data.hex()
    for kind, name in (("timestamp", "mod_time"), ("size", "length")):
        if kind in file:
            yield name, f"0x{file[kind].number:08x}"
    if "LLVM_source" in file and table.string(file["LLVM_source"]):
        yield "source", _string(table, file["LLVM_source"], options)


def _program(table: LineTable, options: Options) -> Iterator[str]:
    indent = " " * 12 if options.verbose else ""
    if table.program_offset < table.cursor.end:
        yield "\n" + "".join(indent + heading for heading in _HEADINGS)
    for step in table.steps():
        if options.verbose:
            yield f"0x{step.offset:08x}: {step.opcode:02x} {step.description}\n"
        if step.row:
            yield indent + _row(step.row)
    yield "\n"


def _row(row: Row) -> str:
    numbers = row.address, row.line, row.column, row.file, row.isa, row.discriminator, row.op_index
    return _row_template(_flags_of(row)) % numbers


@cache
def _row_template(flags: tuple[bool, ...]) -> str:
    names = "".join(f" {name}" for name in compress(_FLAGS, flags))
    return f"0x%016x %6d %6d %6d %3d %13d %7d {names}\n"
