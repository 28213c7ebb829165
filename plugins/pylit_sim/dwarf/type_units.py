"""Type units: a type with an identifier gets a unit of its own, which the linker keeps one copy of."""

from __future__ import annotations

from pylit_sim.dwarf.compile_units import add_directory, add_strings_base
from pylit_sim.dwarf.declarations import parent_of
from pylit_sim.dwarf.encoding import lay_out, write_units
from pylit_sim.dwarf.entries import Entry, Steps
from pylit_sim.dwarf.names import announce_type, publish_type
from pylit_sim.dwarf.nodes import has_flag, tag_of
from pylit_sim.dwarf.signatures import type_signature
from pylit_sim.dwarf.types import composite
from pylit_sim.dwarf.units import Shared, Unit
from pylit_sim.ir.metadata import MDNode


class TypeUnits:
    def __init__(self, shared: Shared) -> None:
        self._shared = shared
        self._signatures: dict[MDNode, int] = {}
        self._unwritten: dict[MDNode, Unit] = {}  # a unit, and those that it has led to

    def takes(self, node: MDNode) -> bool:
        is_definition = node.kind == "DICompositeType" and not has_flag(node, "FwdDecl")
        return self._shared.settings.type_units and is_definition and bool(node.fields["identifier"])

    def refer(self, entry: Entry, node: MDNode) -> Steps:
        """Make the entry a declaration that names the type's unit, or the type itself if it can have none."""
        publish_type(entry, node)
        if node not in self._signatures and self._unwritten:
            yield self._build(entry.unit.compile_unit, node)
        elif node not in self._signatures:
            yield self._build_and_write(entry.unit, node)
        if node in self._signatures:
            entry.flag("declaration")
            entry.add("signature", "ref_sig8", self._signatures[node])
        else:
            yield composite(entry, node)
            announce_type(entry, node)

    def _build_and_write(self, owner: Unit, node: MDNode) -> Steps:
        """The table of addresses is a compile unit's. If one of the new units needs it, all are given up."""
        shared = self._shared
        address_uses, name_count = shared.addresses.uses, len(shared.indexed)
        yield self._build(owner, node)
        units, self._unwritten = self._unwritten, {}
        if shared.addresses.uses == address_uses:
            shared.type_units += units.values()
            for unit in units.values():
                lay_out([unit])
                write_units([unit])
        else:
            del shared.indexed[name_count:]
            for each in units:
                del self._signatures[each]

    def _build(self, owner: Unit, node: MDNode) -> Steps:
        unit = self._unwritten[node] = self._new_unit(owner)
        unit.signature = self._signatures[node] = type_signature(node.fields["identifier"])
        parent = yield from parent_of(unit, node)
        entry = unit.type_entry = unit.entries[node] = parent.child(tag_of(node), node)
        yield composite(entry, node)
        announce_type(entry, node)

    def _new_unit(self, owner: Unit) -> Unit:
        shared, settings = self._shared, self._shared.settings
        lines = shared.lines_of_split_file(owner) if settings.split_file else owner.lines
        unit = Unit(shared, owner.node, "type_unit", shared.main_file, lines)
        unit.compile_unit, root = owner, unit.root
        root.add("language", "data2", owner.node.fields["language"])
        if not settings.split_file:
            unit.label = shared.assembly.label("tu_begin")
            root.offset("stmt_list", lines.start)
            add_strings_base(root)
        elif settings.version >= 5:
            add_directory(root)
            root.string("dwo_name", settings.split_file)
        return unit
