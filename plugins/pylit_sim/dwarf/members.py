"""What a structure, a class, a union or a variant part holds."""

from __future__ import annotations

from pylit_sim.dwarf.assembly import sleb, uleb
from pylit_sim.dwarf.attributes import (
    add_access,
    add_alignment,
    add_annotations,
    add_constant,
    add_dynamic,
    as_number,
)
from pylit_sim.dwarf.entries import Entry, Steps
from pylit_sim.dwarf.facts import Number
from pylit_sim.dwarf.nodes import (
    MalformedDebugInfo,
    has_flag,
    linked,
    listed,
    number,
    tag_of,
    underlying,
)
from pylit_sim.dwarf.operations import Field, operation, sequence
from pylit_sim.ir.metadata import TUPLE, MDNode
from pylit_sim.ir.values import Constant, ConstantString

_VIRTUAL = 1
_LABEL, _RANGE = b"\0", b"\1"  # the two kinds of item in DW_AT_discr_list


def check_not_inside(entry: Entry, part: MDNode) -> None:
    holder: Entry | None = entry
    while holder and holder.tag in ("variant_part", "variant"):
        if holder.node is part:
            raise MalformedDebugInfo("a variant part is among its own elements")
        holder = holder.parent


def element(record: Entry, node: MDNode, discriminator: MDNode | None) -> Steps:
    if record.tag == "namelist":
        variable = record.unit.entries.get(node)
        if variable:
            record.child("namelist_item").reference("namelist_item", variable)
    elif node.kind == "DISubprogram" or has_flag(node, "StaticMember"):
        yield record.unit, node
    elif node.kind == "DIObjCProperty":
        yield from _property(record, node)
    elif node.kind == "DIDerivedType":
        if tag_of(node) == "friend":
            yield from record.child("friend").link("friend", linked(node, "baseType"))
        elif record.tag == "variant_part":
            yield from _variant(record.child("variant"), node, discriminator)
        else:
            yield from member(record, node)


def _variant(entry: Entry, node: MDNode, discriminator: MDNode | None) -> Steps:
    signed = entry.unit.shared.is_signed(linked(discriminator, "baseType")) if discriminator else False
    selector = _extra_data(node)
    value = as_number(selector)
    if value:
        entry.fitted("discr_value", value, signed)
    elif isinstance(selector, Constant):
        entry.block("discr_list", _ranges(selector, signed), expression=False)
    fields = linked(node, "baseType")
    if fields and fields.kind == "DICompositeType" and tag_of(fields) == "variant":
        for field in listed(fields, "elements", "DIDerivedType"):
            yield from member(entry, field)
    else:
        yield from member(entry, node)


def _ranges(array: Constant, signed: bool) -> list[Field]:
    """The array holds the first and the last value of each range."""
    numbers = [number for number in map(as_number, array.operands) if number]
    if isinstance(array, ConstantString):
        numbers = [Number(ord(byte), 8) for byte in array.data]
    ends = [sleb(value.signed) if signed else uleb(value.pattern) for value in numbers]
    pairs = zip(ends[::2], ends[1::2], strict=False)
    items = [(_LABEL, low) if low == high else (_RANGE, low, high) for low, high in pairs]
    return [Field(data) for item in items for data in item]


def _extra_data(node: MDNode) -> object:
    """A constant may stand alone, or in a tuple of one."""
    data = node.get("extraData")
    is_wrapped = isinstance(data, MDNode) and data.kind == TUPLE and len(data.elements) == 1
    return data.elements[0] if is_wrapped else data


def member(record: Entry, node: MDNode) -> Steps:
    """A field or a base class. Gives its entry."""
    entry = record.child(tag_of(node))
    record.unit.common.setdefault(node, entry)
    entry.string("name", node.get("name"))
    add_annotations(entry, node)
    yield from entry.link("type", linked(node, "baseType"))
    entry.source(node)
    if entry.tag == "inheritance" and has_flag(node, "Virtual"):
        # The offset of a virtual base is in the vtable, this far before the address point.
        distance = (number(node.get("offset")) or 0) % (1 << 64)
        entry.block("data_member_location", sequence("dup", "deref", distance, "minus", "deref", "plus"))
    elif node.kind == "DIDerivedType":
        _add_position(entry, node)
    add_access(entry, node)
    if has_flag(node, "Virtual"):
        entry.add("virtuality", "data1", _VIRTUAL)
    owner = linked(node, "extraData")
    if owner and owner.kind == "DIObjCProperty":
        entry.reference("APPLE_property", record.unit.entries.get(owner))
    entry.flag("artificial", has_flag(node, "Artificial"))
    return entry


def _add_position(entry: Entry, node: MDNode) -> None:
    settings, fields = entry.unit.settings, node.fields
    offset, size = number(fields["offset"]), number(fields["size"])
    is_bit_field = has_flag(node, "BitField")
    if size is None:
        add_dynamic(entry, "bit_size", fields["size"])
    if offset is None:
        add_dynamic(entry, "data_bit_offset", fields["offset"])
    elif not is_bit_field:
        add_alignment(entry, node)
        _add_byte_offset(entry, offset // 8)
    elif settings.version >= 4 or size is None:
        if size is not None:
            entry.unsigned("bit_size", size)
        entry.unsigned("data_bit_offset", offset)
    else:
        _add_old_bit_field(entry, node, offset, size)


def _add_old_bit_field(entry: Entry, node: MDNode, offset: int, size: int) -> None:
    """Before DWARF 4, bits count from the top of a word of the field's type."""
    type_ = underlying(linked(node, "baseType"))
    word = (type_ and number(type_.get("size"))) or 8
    start = offset - offset % word
    from_top = offset - start if entry.unit.platform.byte_order == "big" else word - (offset - start + size)
    entry.unsigned("byte_size", word // 8)
    entry.unsigned("bit_size", size)
    if from_top < 0:
        entry.add("bit_offset", "sdata", from_top)
    else:
        entry.unsigned("bit_offset", from_top)
    _add_byte_offset(entry, start // 8)


def _add_byte_offset(entry: Entry, offset: int) -> None:
    version = entry.unit.settings.version
    offset &= (1 << 64) - 1
    if version == 2:
        entry.block("data_member_location", operation("plus_uconst", offset))
    elif version == 3:
        entry.add("data_member_location", "udata", offset)  # DWARF 3 takes data4 for a location list.
    else:
        entry.unsigned("data_member_location", offset)


def static_member(entry: Entry, node: MDNode) -> Steps:
    entry.string("name", node.fields["name"], always=True)
    yield from entry.link("type", linked(node, "baseType"))
    entry.source(node)
    entry.flag("external")
    entry.flag("declaration")
    entry.flag("artificial", has_flag(node, "Artificial"))
    add_access(entry, node)
    add_constant(entry, _extra_data(node), linked(node, "baseType"))
    add_alignment(entry, node)


def _property(record: Entry, node: MDNode) -> Steps:
    entry = record.unit.entries[node] = record.child("APPLE_property")
    entry.string("APPLE_property_name", node.fields["name"], always=True)
    yield from entry.link("type", linked(node, "type"))
    entry.source(node)
    entry.string("APPLE_property_getter", node.fields["getter"])
    entry.string("APPLE_property_setter", node.fields["setter"])
    entry.nonzero("APPLE_property_attribute", node.fields["attributes"])
