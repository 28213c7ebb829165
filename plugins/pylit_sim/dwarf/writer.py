"""The debug sections of one module, from its first global to its last table."""

from __future__ import annotations

from collections.abc import Sequence

from pylit_sim.dwarf.assembly import Assembly, Section, Span, Symbol
from pylit_sim.dwarf.catalog import Catalog
from pylit_sim.dwarf.declarations import describe_subprogram
from pylit_sim.dwarf.encoding import write_units
from pylit_sim.dwarf.entries import Shared, Unit
from pylit_sim.dwarf.facts import FunctionFacts, Row
from pylit_sim.dwarf.functions import FunctionWriter
from pylit_sim.dwarf.lists import write_lists
from pylit_sim.dwarf.lookup_tables import write_address_ranges, write_public_names
from pylit_sim.dwarf.macros import write_macros
from pylit_sim.dwarf.name_index import write_name_index
from pylit_sim.dwarf.nodes import linked, listed
from pylit_sim.dwarf.pools import StringPool
from pylit_sim.dwarf.settings import Settings
from pylit_sim.ir.dwarf_names import EMISSION_KINDS, NAME_TABLE_KINDS
from pylit_sim.ir.metadata import MDNode
from pylit_sim.ir.module import Function, GlobalValue, Module

_INDEXED = (NAME_TABLE_KINDS["Default"], NAME_TABLE_KINDS["Apple"])
_UNIT_CONTENTS = ("globals", "enums", "retainedTypes", "imports", "macros")


class DebugWriter:
    """Make one, tell it of every function in the order of their addresses, then call `finish`."""

    def __init__(
        self, module: Module, assembly: Assembly, settings: Settings, symbols: dict[GlobalValue, Symbol]
    ) -> None:
        self._shared = shared = Shared(assembly, settings, symbols)
        self._catalog = Catalog(shared)
        self._functions = FunctionWriter(self._catalog)
        self._last_function: tuple[Unit, Section | None] | None = None
        self._last_in_section: dict[Section | None, Unit] = {}
        nodes = dict.fromkeys(filter(_has_debug_info, module.named_metadata.get("llvm.dbg.cu", ())))
        self._listed_units = nodes
        shared.with_code.update(f.subprogram for f in module.functions if f.subprogram and f.blocks)
        self._find_storage(module, list(nodes))
        for node in nodes:
            if any(listed(node, field) for field in _UNIT_CONTENTS):
                self._write_declarations(shared.unit(node))

    def _find_storage(self, module: Module, units: list[MDNode]) -> None:
        storage = self._shared.storage
        pairs: list[tuple[GlobalValue | None, MDNode]] = [
            (home, pair) for home in module.variables for pair in home.attachments("dbg")
        ]
        attached = {pair for _, pair in pairs}
        unattached = (pair for unit in units for pair in listed(unit, "globals") if pair not in attached)
        for home, pair in [*pairs, *((None, pair) for pair in dict.fromkeys(unattached))]:
            if variable := linked(pair, "var"):
                storage.setdefault(variable, []).append((home, linked(pair, "expr")))

    def _write_declarations(self, unit: Unit) -> None:
        variables = [linked(pair, "var") for pair in listed(unit.node, "globals")]
        types = [*listed(unit.node, "enums"), *listed(unit.node, "retainedTypes")]
        for node in [*variables, *(type_ for type_ in types if type_.kind != "DISubprogram")]:
            if node:
                self._catalog.entry(unit, node)

    def unit_of(self, function: Function) -> Unit | None:
        """None if the function is to have no debug info."""
        node = linked(function.subprogram, "unit") if function.subprogram else None
        return self._shared.unit(node) if node and node in self._listed_units else None

    def skip_function(self, section: Section) -> None:
        """Code with no debug info must lie in no unit's ranges, and get no line."""
        self._last_function = None
        self._last_in_section.pop(section, None)

    def add_function(self, unit: Unit, facts: FunctionFacts, rows: Sequence[Row]) -> None:
        span = facts.span
        continues = self._last_function == (unit, span.start.section)
        self._last_function = (unit, span.start.section)
        unit.lines.add_function(span.end, rows, self._last_in_section.get(span.start.section) is unit)
        self._last_in_section[span.start.section] = unit
        unit.spans.append(Span(unit.spans.pop().start, span.end) if continues else span)
        if not _has_only_directives(unit):
            self._functions.write(unit, facts)

    def finish(self) -> None:
        shared, assembly = self._shared, self._shared.assembly
        self._finish_entries()
        for node in self._listed_units:
            if node.fields["dwoId"]:  # A skeleton that stands for a precompiled module.
                shared.unit(node)
        units = [unit for unit in shared.units.values() if not _has_only_directives(unit)]
        for unit in units:
            self._finish_root(unit)
        if units:
            self._write_sections(units)
        line_strings = StringPool(assembly, ".debug_line_str", "line_string")
        # A listing names the table only for the sake of a unit that refers to it.
        for table in dict.fromkeys(
            unit.lines for unit in (units if assembly.lines else shared.units.values())
        ):
            table.write(line_strings)
        line_strings.write()

    def _finish_entries(self) -> None:
        shared, catalog = self._shared, self._catalog
        for unit in list(shared.units.values()):
            for node in listed(unit.node, "imports"):
                catalog.entry(unit, node)
        self._functions.write_imports()
        self._describe_definitions()
        self._functions.finish()
        self._describe_definitions()  # A local's type may be declared in yet another function.
        for method in shared.virtual_methods:
            owner = method.node and linked(method.node, "containingType")
            method.reference("containing_type", shared.entries.get(owner) if owner else None)

    def _describe_definitions(self) -> None:
        shared = self._shared
        for entry in shared.definitions:  # Describing one may add more.
            assert entry.node
            abstract = shared.abstract.get(entry.node)
            if abstract is None:
                self._catalog.run(describe_subprogram(entry, entry.node))
            else:
                entry.reference("abstract_origin", abstract)
        shared.definitions.clear()

    def _finish_root(self, unit: Unit) -> None:
        root, shared = unit.root, self._shared
        if len(unit.spans) > 1 and unit.settings.range_lists:
            root.add("low_pc", "addr", 0)
        if unit.spans:
            root.extent(unit.spans)
        if unit.settings.version >= 5:
            if shared.addresses.indices or unit.range_lists:
                root.offset("addr_base", shared.addresses.base)
            for name, lists in (("rnglists", unit.range_lists), ("loclists", unit.location_lists)):
                if lists:
                    unit.list_bases[name] = shared.assembly.label(name + "_table_base")
                    root.offset(name + "_base", unit.list_bases[name])
        write_macros(unit)

    def _write_sections(self, units: list[Unit]) -> None:
        shared, assembly = self._shared, self._shared.assembly
        write_units(assembly, units)
        for unit in units:
            write_lists(unit)
            if shared.settings.address_ranges:
                write_address_ranges(assembly.section(".debug_aranges"), unit)
        indexed = [unit for unit in units if unit.node.fields["nameTableKind"] in _INDEXED]
        if shared.settings.name_index and indexed:
            write_name_index(shared, indexed)
        shared.strings.write()
        if shared.settings.version >= 5:
            shared.strings.write_index()
            if shared.addresses.indices:
                shared.addresses.write(assembly.section(".debug_addr"))
        for unit in units:
            write_public_names(unit)


def _has_debug_info(node: MDNode) -> bool:
    return node.kind == "DICompileUnit" and node.fields["emissionKind"] != EMISSION_KINDS["NoDebug"]


def _has_only_directives(unit: Unit) -> bool:
    return bool(unit.node.fields["emissionKind"] == EMISSION_KINDS["DebugDirectivesOnly"])
