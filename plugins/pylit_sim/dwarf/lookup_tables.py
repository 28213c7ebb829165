"""The tables that lead a debugger to a unit: by name (.debug_pubnames, .debug_pubtypes) and by address."""

from __future__ import annotations

from pylit_sim.dwarf.assembly import ADDRESS_SIZE, Section, Span
from pylit_sim.dwarf.entries import Entry, Unit
from pylit_sim.dwarf.nodes import has_flag, linked

_TABLE_VERSION = 2
_TYPE, _VARIABLE, _FUNCTION, _STATIC = 0x10, 0x20, 0x30, 0x80  # GNU's description of a name
_RECORDS = ("class_type", "structure_type", "union_type", "enumeration_type")
_PLAIN_TYPES = ("typedef", "base_type", "subrange_type", "template_alias")
_OPEN_SCOPES = ("compile_unit", "namespace", "common_block")
_NAMED_KINDS = (
    "DINamespace",
    "DIModule",
    "DICommonBlock",
    "DIEnumerator",
    "DIGlobalVariable",
    "DISubprogram",
)


def write_public_names(unit: Unit) -> None:
    if not unit.name_table:
        return
    names, types = _public_entries(unit)
    prefix = ".debug_gnu_" if unit.name_table == "gnu" else ".debug_"
    for stem, entries in (("pubnames", names), ("pubtypes", types)):
        section = unit.shared.assembly.section(prefix + stem)
        with section.measured(stem, "Length of Public Names Info"):
            section.integer(2, _TABLE_VERSION, "DWARF Version")
            section.offset(unit.label, "Offset of Compilation Unit Info")
            section.integer(section.offset_size, unit.size, "Compilation Unit Length")
            for name, entry in sorted(entries.items(), key=lambda item: item[1].position):
                section.integer(section.offset_size, entry.position, "DIE offset")
                if unit.name_table == "gnu":
                    section.integer(1, _description(entry), "Attributes")
                section.string(name, "External Name")
            section.integer(section.offset_size, 0, "End Mark")


def _public_entries(unit: Unit) -> tuple[dict[str, Entry], dict[str, Entry]]:
    """The unit's names and its types, each by its qualified name."""
    names, types = {}, {}
    prefixes: dict[object, str] = {}
    qualifies = "C_plus_plus" in unit.language and "ObjC" not in unit.language
    pending = [(child, "") for child in reversed(unit.root.children)]
    while pending:
        entry, prefix = pending.pop()
        node, parent = entry.node, entry.parent
        name = (node and node.get("name")) or "(anonymous namespace)" * (entry.tag == "namespace")
        if node and name and parent:
            prefixes[node] = prefix
            if node.kind.endswith("Type"):
                if parent.tag in _OPEN_SCOPES and not has_flag(node, "FwdDecl"):
                    types[prefix + name] = entry
            elif node.kind in _NAMED_KINDS and _is_public(entry):
                names[prefixes.get(linked(node, "declaration"), prefix) + name] = entry
        if name and qualifies and entry.tag != "enumeration_type":
            prefix += name + "::"
        pending += [(child, prefix) for child in reversed(entry.children)]
    return names, types


def _is_public(entry: Entry) -> bool:
    if entry.tag == "enumerator":
        return bool(entry.parent and entry.parent.parent and entry.parent.parent.tag in _OPEN_SCOPES)
    return not entry.has("declaration") and not entry.has("abstract_origin")


def _description(entry: Entry) -> int:
    declaration = entry.value("specification") or entry
    linkage = 0 if declaration.has("external") else _STATIC
    if entry.tag in _RECORDS:
        return _TYPE | (0 if "C_plus_plus" in entry.unit.language else _STATIC)
    if entry.tag in _PLAIN_TYPES:
        return _TYPE | _STATIC
    kinds = {"subprogram": _FUNCTION | linkage, "variable": _VARIABLE | linkage, "namespace": _TYPE}
    return {**kinds, "enumerator": _VARIABLE | _STATIC}.get(entry.tag, 0)


def write_address_ranges(section: Section, unit: Unit) -> None:
    spans: list[Span] = [*{span.start: span for span in unit.data_spans}.values(), *unit.spans]
    if not spans:
        return
    with section.measured("aranges", "Length of ARange Set"):
        section.integer(2, _TABLE_VERSION, "DWARF Arange version number")
        section.offset(unit.label, "Offset Into Debug Info Section")
        section.integer(1, ADDRESS_SIZE, "Address Size (in bytes)")
        section.integer(1, 0, "Segment Size (in bytes)")
        section.raw(b"\xff" * (-section.size % (2 * ADDRESS_SIZE)))
        for span in spans:
            section.address(span.start)
            section.integer(ADDRESS_SIZE, max(span.size, 1))
        section.integer(ADDRESS_SIZE, 0, "ARange terminator")
        section.integer(ADDRESS_SIZE, 0)
