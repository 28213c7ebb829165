"""Prints .debug_macro and the older .debug_macinfo."""

from __future__ import annotations

from collections.abc import Iterator

from pylit import Refusal
from pylit_sim.dump.cursor import Cursor
from pylit_sim.dump.options import Request

_COMMON = {1: "define", 2: "undef", 3: "start_file", 4: "end_file"}
_STANDARD = {**_COMMON, 5: "define_strp", 6: "undef_strp", 7: "import", 11: "define_strx", 12: "undef_strx"}
_GNU = {**_COMMON, 5: "define_indirect", 6: "undef_indirect", 7: "transparent_include"}
_HAS_64_BIT_OFFSETS, _HAS_LINE_OFFSET, _HAS_OPCODE_TABLE = 1, 2, 4


def debug_macro(request: Request) -> Iterator[str]:
    cursor = Cursor(request.section)
    while cursor.more:
        start = cursor.offset
        yield f"0x{start:08x}:\n"
        prefix, names = "DW_MACINFO_", _COMMON
        if "macinfo" not in request.section.name:
            version, flags = cursor.unsigned(2), cursor.unsigned(1)
            prefix, names = ("DW_MACRO_", _STANDARD) if version >= 5 else ("DW_MACRO_GNU_", _GNU)
            if flags & _HAS_OPCODE_TABLE:
                raise Refusal("macro tables with their own opcodes are not supported")
            cursor.offset_size = 8 if flags & _HAS_64_BIT_OFFSETS else 4
            yield f"macro header: version = 0x{version:04x}, flags = 0x{flags:02x}, format = {cursor.format}"
            if flags & _HAS_LINE_OFFSET:
                yield f", debug_line_offset = {cursor.hex_offset(cursor.section_offset())}"
            yield "\n"
        depth = 0
        while cursor.more and (code := cursor.uleb()):
            if code not in names:
                raise cursor.error(f"unknown macro entry {code:#x}")
            name = names[code]
            if name == "end_file" and depth:
                depth -= 1
            yield f"{'  ' * depth}{prefix}{name}{_operands(request, cursor, name, start)}\n"
            if name == "start_file":
                depth += 1
        yield "\n"


def _operands(request: Request, cursor: Cursor, name: str, table_offset: int) -> str:
    if name == "end_file":
        return ""
    if name in ("import", "transparent_include"):
        return f" - import offset: {cursor.hex_offset(cursor.section_offset())}"
    line = cursor.uleb()
    if name == "start_file":
        return f" - lineno: {line} filenum: {cursor.uleb()}"
    suffix = ".dwo" if request.section.name.endswith(".dwo") else ""
    if name.endswith("_strx"):
        units = request.info.units(".debug_info" + suffix)
        owner = next((unit for unit in units if unit.root.number("macros") == table_offset), None)
        if owner is None:
            raise cursor.error("no unit owns this macro table")
        text = owner.indexed_string(cursor.uleb())
    elif "_" in name:
        text = request.info.file.section(".debug_str" + suffix).string(cursor.section_offset())
    else:
        text = cursor.string()
    return f" - lineno: {line} macro: {text}"
