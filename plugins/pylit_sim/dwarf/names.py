"""Which entries a debugger can look up by name: in accelerator tables, and in those of public names."""

from __future__ import annotations

import re

from pylit_sim.dwarf.entries import Entry
from pylit_sim.dwarf.nodes import chain, has_flag, linked
from pylit_sim.dwarf.units import IndexedName
from pylit_sim.ir.dwarf_names import LANGUAGES
from pylit_sim.ir.metadata import MDNode

ANONYMOUS = "(anonymous namespace)"
_OPEN_SCOPES = ("DICompileUnit", "DIFile", "DINamespace", "DICommonBlock")
_OBJC_METHOD = re.compile(r"[-+]\[(?P<category>(?P<class>[^ (]*)(\([^ ]*\))?) (?P<selector>[^]]*)")


def index(entry: Entry, name: str | None, table: str = "names") -> None:
    unit = entry.unit
    if name and unit.is_indexed and not unit.is_skeleton:
        unit.shared.object_file.strings.label(name)
        unit.shared.indexed.append(IndexedName(table, name, entry))


def index_linkage_name(entry: Entry, node: MDNode) -> None:
    is_written = entry.unit.settings.all_linkage_names or node in entry.unit.abstract
    if is_written and node.fields["linkageName"] != node.fields["name"]:
        index(entry, node.fields["linkageName"].removeprefix("\1"))


def index_code(entry: Entry, subprogram: MDNode) -> None:
    """For a function's own code, or an inlined copy."""
    if not has_flag(subprogram, "Definition"):
        return
    index(entry, subprogram.fields["name"])
    index_linkage_name(entry, subprogram)
    if method := _OBJC_METHOD.match(subprogram.fields["name"]):
        for owner in dict.fromkeys(method.group("class", "category")):
            index(entry, owner, "objc")
        index(entry, method["selector"])


def announce_type(entry: Entry, node: MDNode) -> None:
    if node.get("name") and not has_flag(node, "FwdDecl"):
        index(entry, node.fields["name"], "types")
        if node.get("runtimeLang") == LANGUAGES["DW_LANG_Swift"] and node.get("identifier") != node.get(
            "name"
        ):
            index(entry, node.get("identifier"), "types")
        publish_type(entry, node)


def is_at_top_level(node: MDNode) -> bool:
    scope = linked(node, "scope")
    return scope is None or scope.kind in _OPEN_SCOPES


def publish_type(entry: Entry, node: MDNode) -> None:
    if node.fields["name"] and is_at_top_level(node):
        publish(entry, node.fields["name"], node, "types")


def publish(entry: Entry, name: str, declaration: MDNode, table: str = "names") -> None:
    """The scope of the `declaration` qualifies the name. A name in a type unit leads to its compile unit."""
    unit = entry.unit.compile_unit
    if not unit.public_style or unit.is_skeleton:
        return
    if "C_plus_plus" in unit.language and "ObjC" not in unit.language:
        for scope in chain(linked(declaration, "scope"), "scope"):
            if scope.get("name") or scope.kind == "DINamespace":
                name = f"{scope.fields['name'] or ANONYMOUS}::{name}"
    if entry.unit is unit:
        unit.public[table][name] = entry
    else:
        unit.public[table].setdefault(name, unit.root)
