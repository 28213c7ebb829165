"""A unit's macros: .debug_macinfo, or .debug_macro in DWARF 5 and as GNU's extension."""

from __future__ import annotations

from pylit_sim.dwarf.assembly import Section, Symbol
from pylit_sim.dwarf.entries import Unit
from pylit_sim.dwarf.nodes import MalformedDebugInfo, linked, listed
from pylit_sim.ir.metadata import MDNode

_START_FILE, _END_FILE = 3, 4
_BY_OFFSET, _BY_INDEX = 4, 10  # added to the code of `define` or `undef` when the text is in the string pool
_HAS_LINE_OFFSET = 2
_KINDS = ("DIMacro", "DIMacroFile")


def write_macros(unit: Unit) -> None:
    macros, settings, assembly = listed(unit.node, "macros", *_KINDS), unit.settings, unit.shared.assembly
    if not macros:
        return
    has_header = settings.version >= 5 or settings.gnu_macros
    section = assembly.section(".debug_macro" if has_header else ".debug_macinfo")
    start: Symbol = section.label("cu_macro_begin")
    unit.root.offset(
        "macros" if settings.version >= 5 else "GNU_macros" if has_header else "macro_info", start
    )
    if has_header:
        section.integer(2, max(settings.version, 4), "Macro information version")
        section.integer(1, _HAS_LINE_OFFSET | (section.offset_size == 8), "Flags")
        section.offset(unit.lines.start, "debug_line_offset")
    _write_tree(section, unit, macros)
    section.integer(1, 0, "End Of Macro List Mark")


def _write_tree(section: Section, unit: Unit, macros: list[MDNode]) -> None:
    pending: list[MDNode | None] = [*reversed(macros)]  # None ends a file
    open_files: dict[MDNode, None] = {}
    while pending:
        node = pending.pop()
        if node is None:
            open_files.popitem()
            section.uleb(_END_FILE, "end_file")
        elif node.kind == "DIMacro":
            _write_macro(section, unit, node)
        elif node in open_files:
            raise MalformedDebugInfo("a DIMacroFile is among its own nodes")
        else:
            open_files[node] = None
            section.uleb(_START_FILE, "start_file")
            section.uleb(node.fields["line"], "Line Number")
            section.uleb(unit.lines.file_number(linked(node, "file")), "File Number")
            pending += [None, *reversed(listed(node, "nodes", *_KINDS))]


def _write_macro(section: Section, unit: Unit, node: MDNode) -> None:
    fields, settings, strings = node.fields, unit.settings, unit.shared.strings
    text = f"{fields['name']} {fields['value']}" if fields["value"] else fields["name"]
    spelling = _BY_INDEX if settings.version >= 5 else _BY_OFFSET if settings.gnu_macros else 0
    section.uleb(fields["type"] + spelling, "define" if fields["type"] == 1 else "undef")
    section.uleb(fields["line"], "Line Number")
    if spelling == _BY_INDEX:
        section.uleb(strings.index(text), "Macro String")
    elif spelling == _BY_OFFSET:
        section.offset(strings.label(text), "Macro String")
    else:
        section.string(text, "Macro String")
