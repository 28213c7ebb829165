"""Finds entries by name, and lists source files."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from pylit_sim.dump.entry_text import entry_printer
from pylit_sim.dump.options import Options
from pylit_sim.dump.units import DebugInfo


def named_entries(info: DebugInfo, matches: Callable[[str], bool], options: Options) -> Iterator[str]:
    printer = entry_printer(options)
    for unit in info.all_units():
        for entry in unit.entries.values():
            if any(name is not None and matches(name) for name in (entry.name, entry.linkage_name)):
                yield from printer.selected(entry)


def source_files(info: DebugInfo) -> Iterator[str]:
    paths = {
        unit.file_name(unit.line_table.first_index + index)
        for unit in info.units(".debug_info")
        if unit.line_table
        for index in range(len(unit.line_table.files))
    }
    yield from sorted(f"{path}\n" for path in paths)
