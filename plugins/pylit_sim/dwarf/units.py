"""Units, and what they have in common: with all of the module's, and with those of their own file."""

from __future__ import annotations

from typing import Any, NamedTuple

from pylit_sim.dwarf.assembly import Assembly, Section, Span, Symbol
from pylit_sim.dwarf.constants import LANGUAGE_NAMES
from pylit_sim.dwarf.entries import AddressList, Entry
from pylit_sim.dwarf.line_table import LineTable
from pylit_sim.dwarf.nodes import Signedness, linked, listed
from pylit_sim.dwarf.pools import AddressPool, StringPool
from pylit_sim.dwarf.settings import Settings
from pylit_sim.ir.dwarf_names import EMISSION_KINDS, NAME_TABLE_KINDS
from pylit_sim.ir.dwarf_names import LANGUAGE_NAMES as SOURCE_LANGUAGES
from pylit_sim.ir.metadata import MDNode
from pylit_sim.ir.module import GlobalValue

Abbreviation = tuple[str, bool, tuple[tuple[Any, ...], ...]]
"""A tag, whether there are children, and attributes with their forms and any implicit constants."""


class IndexedName(NamedTuple):
    """A row of an accelerator table. Apple has four tables, and DWARF 5 makes one of them."""

    table: str  # names, objc, namespaces or types
    name: str
    entry: Entry


class UnitFile:
    """The sections of the object file, or those of the .dwo file, whose names have a `suffix`."""

    def __init__(self, assembly: Assembly, string_stem: str, suffix: str = "") -> None:
        self.suffix = suffix
        self.strings = StringPool(assembly, string_stem, suffix=suffix)
        self.abbreviations: dict[Abbreviation, int] = {}
        self.range_lists: list[AddressList] = []
        self.location_lists: list[AddressList] = []
        stem = "rnglists_dwo_table_base" if suffix else "rnglists_table_base"
        self.ranges_base = assembly.label(stem, "debug_rnglists" + suffix)
        self.locations_base = Symbol(assembly.platform.label_prefix + "loclists_table_base0")
        self.locations_base.section = assembly.debug_start("debug_loclists" + suffix).section
        self.entries: dict[MDNode, Entry] = {}
        self.abstract: dict[MDNode, Entry] = {}


class Shared:
    """What the units of a module have in common."""

    def __init__(
        self, assembly: Assembly, settings: Settings, symbols: dict[GlobalValue, Symbol], unit_count: int
    ) -> None:
        self.unit_count = unit_count  # of those that the module lists
        self.assembly = assembly
        self.settings = settings
        self.symbols = symbols
        self.is_signed = Signedness()
        self.addresses = AddressPool(assembly)
        self.object_file = UnitFile(assembly, "skel_string" if settings.split_file else "info_string")
        self.main_file = (
            UnitFile(assembly, "info_string", ".dwo") if settings.split_file else self.object_file
        )
        self.split_lines: LineTable | None = None  # the files that the .dwo file's type units and macros name
        self.units: dict[MDNode, Unit] = {}
        self.type_units: list[Unit] = []
        self.storage: dict[MDNode, list[tuple[GlobalValue | None, MDNode | None]]] = {}  # of global variables
        self.with_code: set[MDNode] = set()  # the subprograms that a function has
        self.definitions: dict[Entry, None] = {}  # subprograms that are yet to be described
        self.virtual_methods: list[Entry] = []
        self.indexed: list[IndexedName] = []
        self.first_labels: dict[Section | None, Symbol] = {}  # lists count from these
        self.owners: dict[Symbol, Unit] = {}  # of the addresses at which variables and functions start

    def lines_of_split_file(self, unit: Unit) -> LineTable:
        if self.split_lines is None:
            self.split_lines = LineTable(self.assembly, self.settings, linked(unit.node, "file"), ".dwo")
        return self.split_lines


class Unit:
    """A compile unit, its skeleton, or a type unit that it needs: `node` is the DICompileUnit of each."""

    def __init__(self, shared: Shared, node: MDNode, tag: str, file: UnitFile, lines: LineTable) -> None:
        self.shared = shared
        self.settings = shared.settings
        self.platform = shared.assembly.platform
        self.node = node
        self.file = file
        self.lines = lines
        self.root = Entry(tag, self, None)
        self.language = _language(node)
        self.is_skeleton = file is not shared.main_file
        self.lines_only = self.is_skeleton or node.fields["emissionKind"] != EMISSION_KINDS["FullDebug"]
        self.skeleton: Unit | None = None
        self.compile_unit = self  # of a type unit, the one that first needed it
        self.type_entry: Entry | None = None  # what a type unit is about
        self.signature: int | None = None  # of that type, or of a pair of split units
        self.label = Symbol("")
        self.position = self.size = 0  # set by the encoder
        # Units refer into one another where they can, so that a type or an inlined function is written once.
        stands_alone = bool(file.suffix) or tag == "type_unit"
        self.entries: dict[MDNode, Entry] = {}
        self.common = self.entries if stands_alone or self.settings.type_units else file.entries
        self.abstract = {} if stands_alone else file.abstract  # inlined subprograms, their blocks and locals
        self.base_types: dict[tuple[int, int], Entry] = {}  # for DW_OP_convert, by size and encoding
        self.index_type: Entry | None = None
        self.spans: list[Span] = []
        self.has_range_lists = False
        self.public: dict[str, dict[str, Entry]] = {"names": {}, "types": {}}

    @property
    def is_type_unit(self) -> bool:
        return self.root.tag == "type_unit"

    @property
    def has_only_directives(self) -> bool:
        return bool(self.node.fields["emissionKind"] == EMISSION_KINDS["DebugDirectivesOnly"])

    @property
    def is_split(self) -> bool:
        """Whether it goes into the .dwo file. If it is empty, its skeleton takes its attributes."""
        return self.skeleton is not None and bool(self.root.children or listed(self.node, "macros"))

    def known(self, node: MDNode) -> Entry | None:
        """The node's entry, if it has one yet."""
        return self.abstract.get(node) or self.common.get(node) or self.entries.get(node)

    def file_number(self, file: MDNode | None) -> int:
        if self.is_type_unit and self.file.suffix and not self.root.has("stmt_list"):
            self.root.offset("stmt_list", 0)
        return self.lines.file_number(file)

    @property
    def public_style(self) -> str:
        """Which tables of public names the unit has: "gnu", "plain" or none."""
        kind, settings = self.node.fields["nameTableKind"], self.settings
        if kind == NAME_TABLE_KINDS["GNU"]:
            return "gnu"
        is_for_gdb = settings.debugger == "gdb" and settings.version < 5 and settings.accelerator != "Apple"
        return "plain" if kind == NAME_TABLE_KINDS["Default"] and is_for_gdb and not self.lines_only else ""

    @property
    def is_indexed(self) -> bool:
        """Whether its names go into accelerator tables."""
        if self.settings.accelerator == "Dwarf":
            return self.node.fields["nameTableKind"] in (
                NAME_TABLE_KINDS["Default"],
                NAME_TABLE_KINDS["Apple"],
            )
        return self.settings.accelerator == "Apple"


def _language(unit: MDNode) -> str:
    for name, code in SOURCE_LANGUAGES.items():
        if code == unit.fields["sourceLanguageName"]:
            return name.removeprefix("DW_LNAME_")
    return LANGUAGE_NAMES.get(unit.fields["language"], "")
