"""Finds entries by name or by address, and lists source files."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import pairwise

from pylit_sim.dump.apple_tables import AppleTable
from pylit_sim.dump.debug_info import DebugInfo
from pylit_sim.dump.entries import FUNCTION_TAGS, Entry
from pylit_sim.dump.entry_text import entry_printer
from pylit_sim.dump.lines import Row
from pylit_sim.dump.lists import ranges_of
from pylit_sim.dump.name_index import name_indexes
from pylit_sim.dump.options import Options
from pylit_sim.dump.units import Unit


def named_entries(info: DebugInfo, matches: Callable[[str], bool], options: Options) -> Iterator[str]:
    printer, matches = entry_printer(options), cache(matches)
    for unit in info.all_units():
        for entry in unit.entries.values():
            if any(name is not None and matches(name) for name in (entry.name, entry.linkage_name)):
                yield from printer.selected(entry)


def indexed_entries(info: DebugInfo, names: list[str], options: Options) -> Iterator[str]:
    """The entries that the accelerator tables list under these names.

    Like LLVM, this looks in no type unit and in no other file.
    """
    found: set[Entry | None] = set()
    for kind in ("names", "types", "namespaces"):
        for section in info.file.sections(f".apple_{kind}"):
            table = AppleTable(section, info)
            found.update(
                table.entry(row) for name in table.all_names() if name.text in names for row in name.rows
            )
    for index in name_indexes(info):
        numbers = (number for number in range(len(index.string_offsets)) if index.name(number) in names)
        rows = (row for number in numbers for row in index.rows(number))
        found.update(index.entry(row, info.split_unit_of) for row in rows if row.number("type_unit") is None)
    printer = entry_printer(options)
    for entry in sorted(filter(None, found), key=lambda entry: entry.offset):
        yield from printer.selected(entry)


class Lookup:
    def __init__(self, info: DebugInfo, address: int) -> None:
        self._info, self._address = info, address
        self.unit: Unit | None = None
        """The unit that holds the address, once `report` has found it."""

    def report(self, options: Options) -> Iterator[str]:
        """The unit, the innermost function and its outermost block that hold the address, and its line."""
        address = self._address
        unit = self.unit = next(
            (u for u in self._info.units(".debug_info") if _covers(u.root, address)), None
        )
        if unit is None:
            return
        printer = entry_printer(options._replace(child_depth=0, name_registers=False))
        yield from printer.unit(unit)
        if function := _function_at(unit, address):
            yield from printer.selected(function, 1)
            if blocks := _covering(function.tree(), address, "lexical_block"):
                yield from printer.selected(blocks[0], 2)
        function, row = _function_at(unit.split_unit or unit, address), _row_at(unit, address)
        if function or row:
            yield f"Line info: {', '.join(_line_fields(unit, row, function))}\n"


def _line_fields(unit: Unit, row: Row | None, function: Entry | None) -> Iterator[str]:
    if row and (file := _stored_file_name(unit, row.file)):
        yield f"file '{file}'"
    yield f"line {row.line}, column {row.column}" if row else "line 0, column 0"
    holder = function.holder("decl_file") if function else None
    if holder and (file := _stored_file_name(holder.unit, holder.number("decl_file") or 0)):
        yield f"start file '{file}'"
    holder = function.holder("decl_line") if function else None
    yield f"start line {holder.number('decl_line') if holder else 0}"


def _covers(entry: Entry, address: int) -> bool:
    return any(start.value <= address < end for start, end in ranges_of(entry))


def _covering(entries: Iterable[Entry], address: int, *tags: str) -> list[Entry]:
    return [entry for entry in entries if entry.tag in tags and _covers(entry, address)]


def _function_at(unit: Unit, address: int) -> Entry | None:
    functions = _covering(unit.entries.values(), address, *FUNCTION_TAGS)
    return functions[-1] if functions else None


def _row_at(unit: Unit, address: int) -> Row | None:
    """An address in a relocatable file names no section, and LLVM finds no row for it."""
    table = unit.line_table
    if table is None or table.cursor.section.targets:
        return None
    rows = pairwise(table.rows())
    return next((a for a, b in rows if not a.end_sequence and a.address <= address < b.address), None)


def _stored_file_name(unit: Unit, index: int) -> str | None:
    table = (unit.skeleton or unit).line_table
    file = table.file(index) if table else None
    return table.string(file["path"]) if table and file else None


def source_files(info: DebugInfo) -> Iterator[str]:
    paths = {
        unit.file_name(unit.line_table.first_index + index)
        for unit in info.units(".debug_info")
        if unit.line_table
        for index in range(len(unit.line_table.files))
    }
    yield from sorted(f"{path}\n" for path in paths)
