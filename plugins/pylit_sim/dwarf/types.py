"""The entries of types."""

from __future__ import annotations

from collections.abc import Sequence

from pylit_sim.dwarf import members
from pylit_sim.dwarf.attributes import (
    add_access,
    add_alignment,
    add_annotations,
    add_dynamic,
    add_parameters,
    add_prototyped,
    add_reference_qualifiers,
    add_template_parameters,
    signature,
)
from pylit_sim.dwarf.constants import ENCODINGS, OPERATIONS
from pylit_sim.dwarf.entries import Entry, Steps
from pylit_sim.dwarf.facts import Number
from pylit_sim.dwarf.names import index, is_at_top_level, publish
from pylit_sim.dwarf.nodes import has_flag, linked, listed, number, tag_of
from pylit_sim.dwarf.units import Unit
from pylit_sim.ir.dwarf_names import CALLING_CONVENTIONS, FIXED_POINT_KINDS, LANGUAGES
from pylit_sim.ir.metadata import MDNode

_INDEX_TYPE_NAME = "__ARRAY_SIZE_TYPE__"
_POINTERS = ("pointer_type", "ptr_to_member_type", "reference_type", "rvalue_reference_type")
_RECORDS = ("structure_type", "class_type", "union_type")
_BYTE_ORDERS = {"BigEndian": 1, "LittleEndian": 2}
_BOUNDS = {"lowerBound": "lower_bound", "count": "count", "upperBound": "upper_bound"}
# The index at which a language's arrays start, by the version of DWARF that first said so.
_FIRST_INDICES = {
    2: ("C C89 C_plus_plus", "Fortran77 Fortran90"),
    3: ("C99 ObjC ObjC_plus_plus", "Fortran95"),
    4: ("D Java Python UPC", "Ada83 Ada95 Cobol74 Cobol85 Modula2 Pascal83 PLI"),
    5: (
        "BLISS C11 C_plus_plus_03 C_plus_plus_11 C_plus_plus_14 Dylan Go Haskell OCaml OpenCL RenderScript "
        "Rust Swift",
        "Fortran03 Fortran08 Julia Modula3",
    ),
}
_FIRST_INDEX = {
    language: (version, first)
    for version, groups in _FIRST_INDICES.items()
    for first, languages in enumerate(groups)
    for language in languages.split()
}


def _add_size(entry: Entry, node: MDNode, even_if_zero: bool = False) -> None:
    bits = number(node.fields["size"])
    if bits is None:
        add_dynamic(entry, "bit_size", node.fields["size"])
    elif bits or even_if_zero:
        entry.unsigned("byte_size", bits // 8)


def _add_endianness(entry: Entry, node: MDNode) -> None:
    entry.nonzero("endianity", next((code for flag, code in _BYTE_ORDERS.items() if has_flag(node, flag)), 0))


def basic(entry: Entry, node: MDNode) -> Steps:
    entry.string("name", node.fields["name"])
    if entry.tag != "unspecified_type":
        if entry.tag != "string_type":
            entry.add("encoding", "data1", node.fields["encoding"])
        bits = number(node.fields["size"]) or 0
        entry.unsigned("byte_size", (bits + 7) // 8)
        entry.nonzero("bit_size", node.get("dataSize"))
        _add_endianness(entry, node)
        entry.nonzero("LLVM_num_extra_inhabitants", node.get("num_extra_inhabitants"))
    yield from ()


def fixed_point(entry: Entry, node: MDNode) -> Steps:
    yield from basic(entry, node)
    kind = node.fields["kind"]
    if kind != FIXED_POINT_KINDS["Rational"]:
        attribute = "binary_scale" if kind == FIXED_POINT_KINDS["Binary"] else "decimal_scale"
        entry.add(attribute, "sdata", node.fields["factor"])
        return
    scale = entry.unit.root.child("constant")
    signed = entry.unit.shared.is_signed(node)
    for part in ("numerator", "denominator"):
        scale.fitted("GNU_" + part, _number(node.fields[part], signed), signed)
    entry.reference("small", scale)


def _number(value: int, signed: bool) -> Number:
    """In as many words as it needs."""
    bits = max(64, ((~value if value < 0 else value).bit_length() + signed + 63) // 64 * 64)
    return Number(value & (1 << bits) - 1, bits)


def string(entry: Entry, node: MDNode) -> Steps:
    entry.string("name", node.fields["name"])
    length = linked(node, "stringLength") or linked(node, "stringLengthExpression")
    if length:
        add_dynamic(entry, "string_length", length)
    else:
        _add_size(entry, node, even_if_zero=True)
    add_dynamic(entry, "data_location", node.fields["stringLocationExpression"])
    entry.nonzero("encoding", node.fields["encoding"], "data1")
    yield from ()


def subroutine(entry: Entry, node: MDNode) -> Steps:
    parts = signature(node)
    yield from entry.link("type", parts[0] if parts else None)
    yield from add_parameters(entry, node)
    add_prototyped(entry, node, implied=parts[1:] != [None])
    if node.fields["cc"] != CALLING_CONVENTIONS["DW_CC_normal"]:
        entry.nonzero("calling_convention", node.fields["cc"], "data1")
    add_reference_qualifiers(entry, node)


def derived(entry: Entry, node: MDNode) -> Steps:
    fields = node.fields
    if has_flag(node, "StaticMember"):
        yield from members.static_member(entry, node)
        return
    yield from entry.link("type", linked(node, "baseType"))
    entry.string("name", fields["name"])
    add_annotations(entry, node)
    if entry.tag == "typedef" and entry.unit.settings.version >= 5:
        add_alignment(entry, node)
    if entry.tag not in _POINTERS:
        _add_size(entry, node)
    if entry.tag == "ptr_to_member_type":
        yield from entry.link("containing_type", linked(node, "extraData"))
    add_access(entry, node)
    if not has_flag(node, "FwdDecl"):
        entry.source(node)
    if fields["dwarfAddressSpace"] is not None:
        entry.add("address_class", "data4", fields["dwarfAddressSpace"])
    if entry.tag == "template_alias":
        yield from add_template_parameters(entry, node, "extraData")
    if entry.tag == "LLVM_ptrauth_type":
        entry.add("LLVM_ptrauth_key", "data1", fields["ptrAuthKey"])
        entry.flag("LLVM_ptrauth_address_discriminated", fields["ptrAuthIsAddressDiscriminated"])
        entry.add("LLVM_ptrauth_extra_discriminator", "data2", fields["ptrAuthExtraDiscriminator"])
        entry.flag("LLVM_ptrauth_isa_pointer", fields["ptrAuthIsaPointer"])
        entry.flag("LLVM_ptrauth_authenticates_null_values", fields["ptrAuthAuthenticatesNullValues"])


def composite(entry: Entry, node: MDNode) -> Steps:
    entry.node = node
    if entry.tag == "array_type":
        yield from _array(entry, node)
    elif entry.tag == "enumeration_type":
        yield from _enumeration(entry, node)
    elif entry.tag in (*_RECORDS, "variant_part", "variant", "namelist"):
        yield from _record(entry, node)
    entry.string("name", node.fields["name"])
    if node.fields["runtimeLang"] == LANGUAGES["DW_LANG_Swift"]:
        entry.string("linkage_name", node.fields["identifier"])
    add_annotations(entry, node)
    if entry.tag in (*_RECORDS, "enumeration_type"):
        is_declaration = has_flag(node, "FwdDecl")
        if not is_declaration or entry.tag == "enumeration_type":
            _add_size(entry, node, even_if_zero=not is_declaration)
        entry.flag("declaration", is_declaration)
        add_access(entry, node)
        if not is_declaration:
            entry.source(node)
        entry.nonzero("APPLE_runtime_class", node.fields["runtimeLang"], "data1")
        add_alignment(entry, node)
        entry.nonzero("LLVM_num_extra_inhabitants", node.fields["num_extra_inhabitants"])


def _record(entry: Entry, node: MDNode) -> Steps:
    discriminator = linked(node, "discriminator") if entry.tag == "variant_part" else None
    if discriminator:
        found = entry.unit.common.get(discriminator)
        entry.reference("discr", found or (yield from members.member(entry, discriminator)))
    if entry.tag in _RECORDS:
        yield from add_template_parameters(entry, node)
    for element in listed(node, "elements"):
        if element.kind == "DICompositeType" and tag_of(element) == "variant_part":
            members.check_not_inside(entry, element)
            yield composite(entry.child("variant_part"), element)
        else:
            yield from members.element(entry, element, discriminator)
    entry.flag("APPLE_block", has_flag(node, "AppleBlock"))
    entry.flag("export_symbols", has_flag(node, "ExportSymbols"))
    yield from entry.link("containing_type", linked(node, "vtableHolder"))
    entry.flag("APPLE_objc_complete_type", has_flag(node, "ObjcClassComplete"))
    for flag, convention in (("TypePassByValue", "value"), ("TypePassByReference", "reference")):
        if has_flag(node, flag) and entry.unit.settings.allows(5) and not entry.has("calling_convention"):
            entry.add("calling_convention", "data1", CALLING_CONVENTIONS["DW_CC_pass_by_" + convention])
    yield from entry.link("specification", linked(node, "specification"))


def _enumeration(entry: Entry, node: MDNode) -> Steps:
    base, settings = linked(node, "baseType"), entry.unit.settings
    if base:
        if settings.allows(3):
            yield from entry.link("type", base)
        entry.flag("enum_class", settings.version >= 4 and has_flag(node, "EnumClass"))
    if node.fields["enumKind"] is not None:
        entry.add("APPLE_enum_kind", "data1", node.fields["enumKind"])
    signed = entry.unit.shared.is_signed(base)
    for enumerator in listed(node, "elements", "DIEnumerator"):
        child = entry.child("enumerator", enumerator)
        child.string("name", enumerator.fields["name"], always=True)
        value = enumerator.fields["value"]
        needs_sign = signed and not 1 << 63 <= value < 1 << 64  # With no base type, it may be unsigned.
        child.constant("const_value", _number(value, needs_sign), needs_sign)
        if is_at_top_level(node):
            publish(child, enumerator.fields["name"], node)


def _array(entry: Entry, node: MDNode) -> Steps:
    dimensions = listed(node, "elements")
    if has_flag(node, "Vector"):
        entry.flag("GNU_vector")
        if _is_padded(node, dimensions):
            _add_size(entry, node)
    for field, attribute in (("dataLocation", "data_location"), ("associated",) * 2, ("allocated",) * 2):
        add_dynamic(entry, attribute, node.fields[field])
    rank, stride = number(node.fields["rank"]), number(node.fields["bitStride"])
    if rank is not None:
        entry.add("rank", "sdata", rank)
    add_dynamic(entry, "rank", node.fields["rank"])
    if stride is not None:
        entry.unsigned("bit_stride", stride)
    yield from entry.link("type", linked(node, "baseType"))
    for dimension in dimensions:
        if dimension.kind == "DISubrangeType":
            yield from subrange(entry.child("subrange_type"), dimension, is_dimension=True)
        elif dimension.kind in ("DISubrange", "DIGenericSubrange"):
            child = entry.child("subrange_type" if dimension.kind == "DISubrange" else "generic_subrange")
            child.reference("type", _index_type(entry.unit))
            _add_bounds(child, dimension, {**_BOUNDS, "stride": "byte_stride"}, _first_index(entry.unit))


def _is_padded(vector: MDNode, dimensions: Sequence[MDNode]) -> bool:
    element = linked(vector, "baseType")
    count = number(dimensions[0].get("count")) if dimensions else 0
    element_bits = number(element.get("size")) if element else 0
    return number(vector.fields["size"]) != (count or 0) * (element_bits or 0)


def subrange(entry: Entry, node: MDNode, is_dimension: bool = False) -> Steps:
    entry.string("name", node.fields["name"])
    yield from entry.link("type", linked(node, "baseType"))
    entry.source(node)
    _add_size(entry, node)
    add_alignment(entry, node)
    _add_endianness(entry, node)
    attributes = {**_BOUNDS, "stride": "bit_stride", "bias": "GNU_bias"}
    _add_bounds(entry, node, attributes, _first_index(entry.unit) if is_dimension else None)


def _add_bounds(entry: Entry, node: MDNode, attributes: dict[str, str], first_index: int | None) -> None:
    implied = {"lowerBound": first_index, "count": -1, "bias": 0}
    for field, attribute in attributes.items():
        bound = node.get(field)
        value = _signed_constant(bound) if node.kind == "DIGenericSubrange" else number(bound)
        if value is None:
            add_dynamic(entry, attribute, bound)
        elif field == "count" and node.kind == "DISubrange":
            if value != -1:
                entry.unsigned(attribute, value)
        elif value != implied.get(field):
            entry.add(attribute, "sdata", value)


def _signed_constant(bound: object) -> int | None:
    if isinstance(bound, MDNode) and len(bound.elements) == 2 and bound.elements[0] == OPERATIONS["consts"]:
        return Number(bound.elements[1]).signed
    return number(bound)


def _first_index(unit: Unit) -> int | None:
    version, first = _FIRST_INDEX.get(unit.language, (0, None))
    return first if version <= unit.settings.version else None


def _index_type(unit: Unit) -> Entry:
    if unit.index_type is None:
        entry = unit.index_type = unit.root.child("base_type")
        entry.string("name", _INDEX_TYPE_NAME)
        entry.unsigned("byte_size", 8)
        has_negative_indices = unit.language.startswith("Fortran")
        entry.add("encoding", "data1", ENCODINGS["signed" if has_negative_indices else "unsigned"])
        index(entry, _INDEX_TYPE_NAME, "types")
    return unit.index_type
