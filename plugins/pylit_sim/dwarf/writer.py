"""The debug sections of one module, from its first global to its last table."""

from __future__ import annotations

from collections.abc import Sequence

from pylit_sim.dwarf.apple_tables import write_apple_tables
from pylit_sim.dwarf.assembly import Assembly, Section, Span, Symbol
from pylit_sim.dwarf.catalog import Catalog
from pylit_sim.dwarf.compile_units import compile_unit, finish_root
from pylit_sim.dwarf.declarations import describe_definition
from pylit_sim.dwarf.encoding import lay_out, write_abbreviations, write_units
from pylit_sim.dwarf.facts import FunctionFacts, Row
from pylit_sim.dwarf.functions import FunctionWriter
from pylit_sim.dwarf.lists import write_location_lists, write_range_lists
from pylit_sim.dwarf.lookup_tables import write_address_ranges, write_public_names
from pylit_sim.dwarf.macros import link_macros, write_macros
from pylit_sim.dwarf.name_index import write_name_index
from pylit_sim.dwarf.nodes import linked, listed
from pylit_sim.dwarf.pools import StringPool
from pylit_sim.dwarf.settings import Settings
from pylit_sim.dwarf.units import Shared, Unit
from pylit_sim.ir.dwarf_names import EMISSION_KINDS
from pylit_sim.ir.metadata import MDNode
from pylit_sim.ir.module import Function, GlobalValue, Module

_UNIT_CONTENTS = ("globals", "enums", "retainedTypes", "imports", "macros")


def debug_units(module: Module) -> list[MDNode]:
    """The compile units that ask for debug info."""
    nodes = dict.fromkeys(module.named_metadata.get("llvm.dbg.cu", ()))
    units = (node for node in nodes if node.kind == "DICompileUnit")
    return [unit for unit in units if unit.fields["emissionKind"] != EMISSION_KINDS["NoDebug"]]


class DebugWriter:
    """Make one, tell it of every function in the order of their addresses, then call `finish`."""

    def __init__(
        self, module: Module, assembly: Assembly, settings: Settings, symbols: dict[GlobalValue, Symbol]
    ) -> None:
        self._nodes = dict.fromkeys(debug_units(module))
        self._shared = shared = Shared(assembly, settings, symbols, len(self._nodes))
        self._catalog = Catalog(shared)
        self._functions = FunctionWriter(self._catalog)
        self._last_span: tuple[Unit, Section | None] | None = None
        self._last_in_section: dict[Section | None, Unit] = {}
        shared.with_code.update(f.subprogram for f in module.functions if f.subprogram and f.blocks)
        self._find_storage(module)
        for node in self._nodes:
            if any(listed(node, field) for field in _UNIT_CONTENTS):
                self._write_declarations(node)

    def _find_storage(self, module: Module) -> None:
        storage = self._shared.storage
        pairs: list[tuple[GlobalValue | None, MDNode]] = [
            (home, pair) for home in module.variables for pair in home.attachments("dbg")
        ]
        attached = {pair for _, pair in pairs}
        unattached = (
            pair for unit in self._nodes for pair in listed(unit, "globals") if pair not in attached
        )
        for home, pair in [*pairs, *((None, pair) for pair in dict.fromkeys(unattached))]:
            if variable := linked(pair, "var"):
                storage.setdefault(variable, []).append((home, linked(pair, "expr")))

    def _write_declarations(self, node: MDNode) -> None:
        unit = compile_unit(self._shared, node)
        variables = [linked(pair, "var") for pair in listed(node, "globals")]
        types = [*listed(node, "enums"), *listed(node, "retainedTypes")]
        for each in [*variables, *(type_ for type_ in types if type_.kind != "DISubprogram")]:
            if each:
                self._catalog.entry(unit, each)

    def describes(self, function: Function) -> bool:
        return function.subprogram is not None and linked(function.subprogram, "unit") in self._nodes

    def unit_of(self, subprogram: MDNode) -> Unit:
        return compile_unit(self._shared, subprogram.fields["unit"])

    def skip_code(self, section: Section) -> None:
        """Code with no debug info must lie in no unit's ranges, and get no line."""
        self._last_span = None
        self._last_in_section.pop(section, None)

    def add_code(self, unit: Unit, span: Span, rows: Sequence[Row]) -> None:
        """A function's code in one section."""
        shared, section = self._shared, span.start.section
        unit.lines.add_code(span.end, rows, self._last_in_section.get(section) is unit)
        continues = self._last_span == (unit, section)
        unit.spans.append(Span(unit.spans.pop().start, span.end) if continues else span)
        self._last_span, self._last_in_section[section] = (unit, section), unit
        shared.owners[span.start] = unit
        if section not in shared.first_labels:
            shared.first_labels[section] = span.start
            if shared.settings.version >= 5 or shared.settings.split_file:
                shared.addresses.index(span.start)

    def add_function(self, unit: Unit, facts: FunctionFacts) -> None:
        if unit.has_only_directives:
            return
        self._functions.write(unit, facts)
        if unit.skeleton and unit.node.fields["splitDebugInlining"]:
            self._functions.write(unit.skeleton, facts)

    def finish(self) -> None:
        shared = self._shared
        self._finish_entries()
        for node in self._nodes:
            if node.fields["dwoId"]:  # A skeleton that stands for a precompiled module.
                compile_unit(shared, node)
        units = [unit for unit in shared.units.values() if not unit.has_only_directives]
        for unit in units:
            finish_root(unit)
        macros = {unit: link_macros(unit) for unit in units if listed(unit.node, "macros")}
        if self._nodes:
            self._write_sections(units, macros)

    def write_line_tables(self) -> None:
        """These come last in a listing, since an assembler builds them."""
        assembly, units = self._shared.assembly, self._shared.units.values()
        strings = StringPool(assembly, "line_string", "debug_line_str")
        # A listing names the table only for the sake of a unit that refers to it.
        wanted = (unit for unit in units if assembly.listing is None or not unit.has_only_directives)
        for table in dict.fromkeys(unit.lines for unit in wanted):
            table.write(strings)
        strings.write()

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
            method.reference("containing_type", method.unit.common.get(owner) if owner else None)

    def _describe_definitions(self) -> None:
        shared = self._shared
        while shared.definitions:  # Describing one may add more.
            entries, shared.definitions = shared.definitions, {}
            for entry in entries:
                self._catalog.run(describe_definition(entry))

    def _write_sections(self, units: list[Unit], macros: dict[Unit, Symbol]) -> None:
        shared, assembly, settings = self._shared, self._shared.assembly, self._shared.settings
        outer_units = [unit.skeleton or unit for unit in units]
        split_units = [unit for unit in units if unit.is_split]
        lay_out(outer_units)
        lay_out(split_units)
        write_location_lists(shared)
        write_abbreviations(assembly, shared.object_file)
        write_units(outer_units)
        if settings.address_ranges:
            write_address_ranges(shared)
        write_range_lists(shared, shared.object_file)
        for unit, label in macros.items():
            write_macros(unit, label)
        shared.object_file.strings.write(with_header=settings.version >= 5 and bool(units))
        if settings.split_file:
            self._write_split_sections(split_units)
        shared.addresses.write(settings.version)
        if settings.accelerator == "Apple":
            write_apple_tables(shared)
        elif settings.accelerator == "Dwarf":
            write_name_index(shared, units)
        for unit in units:
            write_public_names(unit)

    def _write_split_sections(self, units: list[Unit]) -> None:
        shared, file = self._shared, self._shared.main_file
        file.strings.write(with_header=shared.settings.version >= 5 and bool(units))
        write_units(units)
        write_abbreviations(shared.assembly, file)
        if shared.split_lines:
            shared.split_lines.write_files()
        write_range_lists(shared, file)
