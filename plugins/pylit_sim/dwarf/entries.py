"""Debugging information entries. The methods choose each attribute's form."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from pylit import Refusal
from pylit_sim.dwarf.assembly import Span, Symbol
from pylit_sim.dwarf.constants import is_newer_than
from pylit_sim.dwarf.facts import Number
from pylit_sim.dwarf.nodes import linked
from pylit_sim.dwarf.operations import Field
from pylit_sim.dwarf.pools import Address
from pylit_sim.ir.metadata import MDNode

if TYPE_CHECKING:
    from pylit_sim.dwarf.units import Unit

TYPE_OFFSET_SIZE = 4
Block: TypeAlias = "Sequence[Field | Address | Entry]"
"""An expression. An entry in it stands for its offset in the unit, as a LEB128 number of a fixed size."""

Steps: TypeAlias = "Generator[tuple[Unit, MDNode | None] | Steps, Any, Any]"
"""Work on an entry that needs other entries. See `catalog`."""


def block_size(block: Block, address_size: int) -> int:
    size = 0
    for part in block:
        if isinstance(part, Field):
            size += len(part.data)
        else:
            size += TYPE_OFFSET_SIZE if isinstance(part, Entry) else address_size
    return size


class AddressList(NamedTuple):
    """A range list, in which the blocks are None, or a location list."""

    label: Symbol
    unit: Unit
    items: Sequence[tuple[Span, Block | None]]


class Entry:
    """Methods that take a value add nothing if it is absent: None, an empty string, a flag that is off."""

    __slots__ = (
        "abbreviation",
        "attributes",
        "children",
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
            data = self.unit.platform.encode(value.pattern, (value.bits + 7) // 8)
            self.block(attribute, [Field(bytes([byte])) for byte in data], expression=False)
        elif signed and not value.is_float:
            self.add(attribute, "sdata", value.signed)
        else:
            self.add(attribute, "udata", value.pattern)

    def string(self, attribute: str, text: str | None, always: bool = False) -> None:
        if text is None or not (text or always):
            return
        settings, pool = self.unit.settings, self.unit.file.strings
        if settings.inline_strings:
            self.add(attribute, "string", text.partition("\0")[0])
        elif settings.version >= 5:
            index = pool.index(text)
            self.add(attribute, f"strx{(index.bit_length() + 7) // 8 or 1}", index)
        elif self.unit.file.suffix:
            self.add(attribute, "GNU_str_index", pool.index(text))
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
        size = block_size(block, self.unit.platform.address_size)
        form = "block1" if size <= 0xFF else "block2" if size <= 0xFFFF else "block4"
        self.add(attribute, "exprloc" if expression and self.unit.settings.version >= 4 else form, block)

    def offset(self, attribute: str, label: Symbol | int) -> None:
        old_form = f"data{self.unit.shared.assembly.offset_size}"
        self.add(attribute, "sec_offset" if self.unit.settings.version >= 4 else old_form, label)

    def address(self, attribute: str, label: Symbol) -> None:
        if self.unit.settings.version >= 5:
            self.add(attribute, "addrx", self.unit.shared.addresses.index(label))
        elif self.unit.file.suffix:
            self.add(attribute, "GNU_addr_index", self.unit.shared.addresses.index(label))
        else:
            self.add(attribute, "addr", label)

    def source(self, node: MDNode) -> None:
        """Where a node is declared."""
        if node.fields.get("line"):
            self.unsigned("decl_file", self.unit.file_number(linked(node, "file")))
            self.unsigned("decl_line", node.fields["line"])

    def extent(self, spans: Sequence[Span]) -> None:
        """The code that the entry covers."""
        settings, first, last = self.unit.settings, spans[0].start, spans[-1].end
        is_new_address = self.unit.shared.first_labels.get(first.section) is not first
        wants_list = len(spans) > 1 or (settings.few_addresses and is_new_address)
        if wants_list and settings.range_lists:
            self._ranges(spans)
            return
        if first.section is not last.section and settings.version >= 4:
            raise Refusal("the length of code in several sections, with no range lists, is not simulated")
        self.address("low_pc", first)
        if settings.version >= 4:
            self.add("high_pc", "data4", Span(first, last))
        else:
            self.address("high_pc", last)

    def _ranges(self, spans: Sequence[Span]) -> None:
        unit, items = self.unit, [(span, None) for span in spans]
        owner, assembly = unit.skeleton or unit, unit.shared.assembly
        lists = (unit if unit.settings.version >= 5 else owner).file.range_lists
        # A scope that holds nothing but another has its ranges, and comes just before it.
        if not lists or lists[-1][1:] != (owner, items):
            lists.append(AddressList(assembly.label("debug_ranges", "debug_ranges"), owner, items))
        if unit.settings.version >= 5:
            self.add("ranges", "rnglistx", len(lists) - 1)
            unit.has_range_lists = True
        else:
            self.offset("ranges", lists[-1].label)

    def locations(self, items: Sequence[tuple[Span, Block | None]]) -> None:
        unit, lists = self.unit, self.unit.file.location_lists
        label = unit.shared.assembly.label("debug_loc", "debug_loc" + unit.file.suffix)
        lists.append(AddressList(label, unit, items))
        if unit.settings.version >= 5:
            self.add("location", "loclistx", len(lists) - 1)
        else:
            self.offset("location", label)
