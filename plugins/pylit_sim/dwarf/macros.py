"""A unit's macros: .debug_macinfo, or .debug_macro in DWARF 5 and as GNU's extension."""

from __future__ import annotations

from pylit_sim.dwarf.assembly import Section, Symbol
from pylit_sim.dwarf.nodes import MalformedDebugInfo, linked, listed
from pylit_sim.dwarf.units import Unit
from pylit_sim.ir.metadata import MDNode

_CODES = {"define": 1, "undef": 2, "start_file": 3, "end_file": 4}
_BY_OFFSET, _BY_INDEX = 4, 10  # added to the code of `define` or `undef` when the text is in the string pool
_LONG_OFFSETS, _HAS_LINE_OFFSET = 1, 2
_KINDS = ("DIMacro", "DIMacroFile")


def _prefix(unit: Unit) -> str:
    """That of the names of the codes, which says what format the unit's macros have."""
    if unit.settings.version >= 5:
        return "DW_MACRO_"
    return "DW_MACRO_GNU_" if unit.settings.gnu_macros and not unit.file.suffix else "DW_MACINFO_"


def _section_name(unit: Unit) -> str:
    return ("debug_macinfo" if _prefix(unit) == "DW_MACINFO_" else "debug_macro") + unit.file.suffix


def link_macros(unit: Unit) -> Symbol:
    """Have the unit refer to its macros. Gives the label that they are to have."""
    label = unit.shared.assembly.label("cu_macro_begin", _section_name(unit))
    attributes = {"DW_MACRO_": "macros", "DW_MACRO_GNU_": "GNU_macros", "DW_MACINFO_": "macro_info"}
    unit.root.offset(attributes[_prefix(unit)], label)
    return label


def write_macros(unit: Unit, label: Symbol) -> None:
    section = unit.shared.assembly.debug_section(_section_name(unit))
    section.place(label)
    if _prefix(unit) != "DW_MACINFO_":
        section.integer(2, max(unit.settings.version, 4), "Macro information version")
        flags = _HAS_LINE_OFFSET | (_LONG_OFFSETS if section.offset_size == 8 else 0)
        section.integer(1, flags, f"Flags: {8 * section.offset_size} bit, debug_line_offset present")
        if unit.file.suffix:
            section.integer(section.offset_size, 0, "debug_line_offset")
        else:
            section.offset(unit.lines.start, "debug_line_offset")
    _write_tree(section, unit, listed(unit.node, "macros", *_KINDS))
    section.integer(1, 0, "End Of Macro List Mark")


def _write_tree(section: Section, unit: Unit, macros: list[MDNode]) -> None:
    pending: list[MDNode | None] = [*reversed(macros)]  # None ends a file
    lines = unit.shared.lines_of_split_file(unit) if unit.file.suffix else unit.lines
    open_files: dict[MDNode, None] = {}
    while pending:
        node = pending.pop()
        if node is None:
            open_files.popitem()
            section.uleb(_CODES["end_file"], _prefix(unit) + "end_file")
        elif node.kind == "DIMacro":
            _write_macro(section, unit, node)
        elif node in open_files:
            raise MalformedDebugInfo("a DIMacroFile is among its own nodes")
        else:
            open_files[node] = None
            section.uleb(_CODES["start_file"], _prefix(unit) + "start_file")
            section.uleb(node.fields["line"], "Line Number")
            unit.shared.assembly.comment("File Number")
            section.uleb(lines.file_number(linked(node, "file")))
            pending += [None, *reversed(listed(node, "nodes", *_KINDS))]


def _write_macro(section: Section, unit: Unit, node: MDNode) -> None:
    fields, prefix, strings = node.fields, _prefix(unit), unit.file.strings
    text = f"{fields['name']} {fields['value']}" if fields["value"] else fields["name"]
    code, name = fields["type"], prefix + ("define" if fields["type"] == _CODES["define"] else "undef")
    if prefix == "DW_MACRO_":
        section.uleb(code + _BY_INDEX, name + "_strx")
        section.uleb(fields["line"], "Line Number")
        section.uleb(strings.index(text), "Macro String")
    elif prefix == "DW_MACRO_GNU_":
        section.uleb(code + _BY_OFFSET, name + "_indirect")
        section.uleb(fields["line"], "Line Number")
        section.known_offset(strings.label(text), "Macro String")
    else:
        section.uleb(code, name)
        section.uleb(fields["line"], "Line Number")
        section.inline_string(text, "Macro String")
