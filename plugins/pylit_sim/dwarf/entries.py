"""Debugging information entries, and the units that own them. The methods choose each attribute's form."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from typing import Any, NamedTuple, TypeAlias

from pylit_sim.dwarf.assembly import ADDRESS_SIZE, Assembly, Span, Symbol, little_endian
from pylit_sim.dwarf.constants import LANGUAGE_NAMES, is_newer_than
from pylit_sim.dwarf.facts import Number
from pylit_sim.dwarf.line_table import LineTable
from pylit_sim.dwarf.nodes import Signedness, linked
from pylit_sim.dwarf.pools import Address, AddressPool, StringPool
from pylit_sim.dwarf.settings import Settings
from pylit_sim.ir.dwarf_names import EMISSION_KINDS, NAME_TABLE_KINDS
from pylit_sim.ir.dwarf_names import LANGUAGE_NAMES as SOURCE_LANGUAGES
from pylit_sim.ir.metadata import MDNode
from pylit_sim.ir.module import GlobalValue

TYPE_OFFSET_SIZE = 4
Block: TypeAlias = "Sequence[bytes | Address | Entry]"
"""An expression. An entry in it stands for its offset in the unit, as a LEB128 number of a fixed size."""

Steps: TypeAlias = "Generator[tuple[Unit, MDNode | None] | Steps, Any, Any]"
"""Work on an entry that needs other entries. See `catalog`."""


def block_size(block: Block) -> int:
    return sum(
        len(part)
        if isinstance(part, bytes)
        else TYPE_OFFSET_SIZE
        if isinstance(part, Entry)
        else ADDRESS_SIZE
        for part in block
    )


class AddressList(NamedTuple):
    """A range list, in which the blocks are None, or a location list."""

    label: Symbol
    items: Sequence[tuple[Span, Block | None]]


class Shared:
    """What the units of a module have in common."""

    def __init__(self, assembly: Assembly, settings: Settings, symbols: dict[GlobalValue, Symbol]) -> None:
        self.assembly = assembly
        self.settings = settings
        self.symbols = symbols
        self.strings = StringPool(assembly, ".debug_str", "info_string")
        self.is_signed = Signedness()
        self.addresses = AddressPool()
        self.units: dict[MDNode, Unit] = {}
        self.entries: dict[MDNode, Entry] = {}  # types and declarations, which are written once
        self.abstract: dict[MDNode, Entry] = {}  # inlined subprograms, and their blocks and locals
        self.storage: dict[MDNode, list[tuple[GlobalValue | None, MDNode | None]]] = {}  # of global variables
        self.with_code: set[MDNode] = set()  # the subprograms that a function has
        self.definitions: list[Entry] = []  # subprograms that are yet to be described
        self.virtual_methods: list[Entry] = []

    def unit(self, node: MDNode) -> Unit:
        if node not in self.units:
            self.units[node] = Unit(self, node)
        return self.units[node]


class Unit:
    def __init__(self, shared: Shared, node: MDNode) -> None:
        self.shared = shared
        self.settings = settings = shared.settings
        self.node = node
        self.label = shared.assembly.label("cu_begin")
        self.size = 0
        if shared.units and shared.assembly.lines is not None:
            # The directives of a listing have no way to name a unit.
            self.lines: LineTable = next(iter(shared.units.values())).lines
        else:
            self.lines = LineTable(shared.assembly, settings.version, linked(node, "file"))
        self.lines_only = node.fields["emissionKind"] != EMISSION_KINDS["FullDebug"]
        self.language = _language(node)
        self.entries: dict[MDNode, Entry] = {}
        self.base_types: dict[tuple[int, int], Entry] = {}  # for DW_OP_convert, by size and encoding
        self.static_variables: set[Entry] = set()  # locals that are described by the address of a global
        self.index_type: Entry | None = None
        self.spans: list[Span] = []
        self.data_spans: list[Span] = []
        self.range_lists: list[AddressList] = []
        self.location_lists: list[AddressList] = []
        self.list_bases: dict[str, Symbol] = {}
        self.root = Entry("compile_unit", self, None)
        self._describe()

    def known(self, node: MDNode) -> Entry | None:
        """The node's entry, if it has one yet."""
        return self.shared.abstract.get(node) or self.shared.entries.get(node) or self.entries.get(node)

    def _describe(self) -> None:
        root, fields, settings = self.root, self.node.fields, self.settings
        file = linked(self.node, "file") or self.node
        flags = "" if settings.apple_attributes else fields["flags"]
        root.string("producer", f"{fields['producer']} {flags}" if flags else fields["producer"], always=True)
        if fields["sourceLanguageName"]:
            root.add("language_name", "data2", fields["sourceLanguageName"])
            root.nonzero("language_version", fields["sourceLanguageVersion"])
        else:
            root.add("language", "data2", fields["language"])
        root.string("name", file.get("filename") or "", always=True)
        root.string("LLVM_sysroot", fields["sysroot"])
        root.string("APPLE_sdk", fields["sdk"])
        if settings.version >= 5:
            root.offset("str_offsets_base", self.shared.strings.index_base)
        root.offset("stmt_list", self.lines.start)
        root.string("comp_dir", file.get("directory"))
        root.flag("GNU_pubnames", bool(self.name_table))
        if settings.apple_attributes:
            root.flag("APPLE_optimized", fields["isOptimized"])
            root.string("APPLE_flags", fields["flags"])
            root.nonzero("APPLE_major_runtime_vers", fields["runtimeVersion"], "data1")
        if fields["dwoId"]:
            root.add("GNU_dwo_id", "data8", fields["dwoId"])
            root.string("dwo_name" if settings.version >= 5 else "GNU_dwo_name", fields["splitDebugFilename"])

    @property
    def name_table(self) -> str:
        """Which tables of public names the unit has: "gnu", "plain" or none."""
        kind, settings = self.node.fields["nameTableKind"], self.settings
        if (
            kind == NAME_TABLE_KINDS["Default"]
            and settings.debugger == "gdb"
            and settings.version < 5
            and not self.lines_only
        ):
            return "plain"
        return "gnu" if kind == NAME_TABLE_KINDS["GNU"] else ""


def _language(unit: MDNode) -> str:
    for name, code in SOURCE_LANGUAGES.items():
        if code == unit.fields["sourceLanguageName"]:
            return name.removeprefix("DW_LNAME_")
    return LANGUAGE_NAMES.get(unit.fields["language"], "")


class Entry:
    """Methods that take a value add nothing if it is absent: None, an empty string, a flag that is off."""

    __slots__ = (
        "abbreviation",
        "attributes",
        "children",
        "names",
        "node",
        "parent",
        "position",
        "size",
        "tag",
        "unit",
    )

    def __init__(self, tag: str, unit: Unit, parent: Entry | None, node: MDNode | None = None) -> None:
        self.tag = tag
        self.unit = unit
        self.parent = parent
        self.node = node
        self.attributes: list[tuple[str, str, Any]] = []
        self.children: list[Entry] = []
        self.names: tuple[str, ...] = ()  # its name and its linkage name
        self.abbreviation = self.position = self.size = 0  # set by the encoder

    def child(self, tag: str, node: MDNode | None = None) -> Entry:
        entry = Entry(tag, self.unit, self, node)
        self.children.append(entry)
        return entry

    def value(self, attribute: str) -> Any:
        return next((value for name, _, value in self.attributes if name == attribute), None)

    def has(self, attribute: str) -> bool:
        return self.value(attribute) is not None

    def add(self, attribute: str, form: str, value: object) -> None:
        settings = self.unit.settings
        if not (settings.strict and is_newer_than(attribute, settings.version)):
            self.attributes.append((attribute, form, value))

    def flag(self, attribute: str, on: bool = True) -> None:
        if on:
            self.add(attribute, "flag_present" if self.unit.settings.version >= 4 else "flag", 1)

    def unsigned(self, attribute: str, value: int) -> None:
        size = 1 if 0 <= value <= 0xFF else 2 if 0 <= value <= 0xFFFF else 4 if value >> 32 == 0 else 8
        self.add(attribute, f"data{size}", value)

    def fitted(self, attribute: str, value: Number, signed: bool) -> None:
        """A constant in the smallest form of a fixed size."""
        if value.bits > 64:
            self.constant(attribute, value, signed)
        elif signed:
            size = next(size for size in (1, 2, 4, 8) if value.signed >> 8 * size - 1 in (0, -1))
            self.add(attribute, f"data{size}", value.signed)
        else:
            self.unsigned(attribute, value.pattern)

    def nonzero(self, attribute: str, value: int | None, form: str = "") -> None:
        if value and form:
            self.add(attribute, form, value)
        elif value:
            self.unsigned(attribute, value)

    def constant(self, attribute: str, value: Number, signed: bool) -> None:
        if value.bits > 64:
            self.block(attribute, [little_endian(value.pattern, (value.bits + 7) // 8)], expression=False)
        elif signed and not value.is_float:
            self.add(attribute, "sdata", value.signed)
        else:
            self.add(attribute, "udata", value.pattern)

    def string(self, attribute: str, text: str | None, always: bool = False) -> None:
        if text is None or not (text or always):
            return
        settings, pool = self.unit.settings, self.unit.shared.strings
        if text and attribute in ("name", "linkage_name", "MIPS_linkage_name"):
            self.names += (text,)
        if settings.inline_strings:
            self.add(attribute, "string", text.partition("\0")[0])
        elif settings.version >= 5:
            index = pool.index(text)
            self.add(attribute, f"strx{(index.bit_length() + 7) // 8 or 1}", index)
        else:
            self.add(attribute, "strp", pool.label(text))

    def linkage_name(self, name: str) -> None:
        attribute = "linkage_name" if self.unit.settings.version >= 4 else "MIPS_linkage_name"
        self.string(attribute, name.removeprefix("\1"))

    def reference(self, attribute: str, other: Entry | None) -> None:
        if other is not None:
            self.add(attribute, "ref4" if other.unit is self.unit else "ref_addr", other)

    def link(self, attribute: str, node: MDNode | None) -> Steps:
        """Refer to the entry of a node."""
        self.reference(attribute, (yield self.unit, node))

    def block(self, attribute: str, block: Block, expression: bool = True) -> None:
        size = block_size(block)
        form = "block1" if size <= 0xFF else "block2" if size <= 0xFFFF else "block4"
        self.add(attribute, "exprloc" if expression and self.unit.settings.version >= 4 else form, block)

    def offset(self, attribute: str, label: Symbol) -> None:
        old_form = f"data{self.unit.shared.assembly.offset_size}"
        self.add(attribute, "sec_offset" if self.unit.settings.version >= 4 else old_form, label)

    def address(self, attribute: str, label: Symbol) -> None:
        if self.unit.settings.version >= 5:
            self.add(attribute, "addrx", self.unit.shared.addresses.index(label))
        else:
            self.add(attribute, "addr", label)

    def source(self, node: MDNode) -> None:
        """Where a node is declared."""
        if node.fields.get("line"):
            self.unsigned("decl_file", self.unit.lines.file_number(linked(node, "file")))
            self.unsigned("decl_line", node.fields["line"])

    def extent(self, spans: Sequence[Span]) -> None:
        """The code that the entry covers."""
        settings = self.unit.settings
        in_one_section = spans[0].start.section is spans[-1].end.section
        if len(spans) > 1 and (settings.range_lists or not in_one_section):
            self._list("ranges", "rnglistx", self.unit.range_lists, [(span, None) for span in spans])
            return
        self.address("low_pc", spans[0].start)
        if settings.version >= 4:
            self.add("high_pc", "data4", Span(spans[0].start, spans[-1].end))
        else:
            self.add("high_pc", "addr", spans[-1].end)

    def locations(self, items: Sequence[tuple[Span, Block | None]]) -> None:
        self._list("location", "loclistx", self.unit.location_lists, items)

    def _list(
        self, attribute: str, form: str, lists: list[AddressList], items: Sequence[tuple[Span, Block | None]]
    ) -> None:
        # A scope that holds nothing but another has its ranges, and comes just before it.
        if attribute != "ranges" or not lists or lists[-1].items != items:
            stem = "debug_ranges" if attribute == "ranges" else "debug_loc"
            lists.append(AddressList(self.unit.shared.assembly.label(stem), items))
        if self.unit.settings.version >= 5:
            self.add(attribute, form, len(lists) - 1)
        else:
            self.offset(attribute, lists[-1].label)
