"""Debug-info nodes that describe types."""

from __future__ import annotations

from pylit_sim.ir.dwarf_names import ENCODINGS, FIXED_POINT_KINDS, FLAGS, TAGS
from pylit_sim.ir.metadata import TUPLE, MDNode
from pylit_sim.ir.values import Constant, ConstantInt
from pylit_sim.verifier.context import Context
from pylit_sim.verifier.debug_fields import (
    FILES,
    SCOPES,
    TYPES,
    NodeRule,
    check_field,
    check_list,
    check_reference_flags,
    check_tag,
    check_template_parameters,
    tags,
)
from pylit_sim.verifier.queries import is_kind, is_tuple
from pylit_sim.verifier.report import DebugFault, require_debug

_BASIC_TAGS = tags("base_type unspecified_type string_type")
_POINTER_TAGS = tags("pointer_type reference_type rvalue_reference_type")
_DERIVED_TAGS = _POINTER_TAGS | tags(
    """typedef ptr_to_member_type const_type immutable_type volatile_type restrict_type atomic_type
    LLVM_ptrauth_type member inheritance friend set_type template_alias"""
)
_MEMBER_TAGS = tags("inheritance member variable")
_COMPOSITE_TAGS = tags(
    "array_type structure_type union_type enumeration_type class_type variant_part variant namelist"
)
_SET_ENCODINGS = {
    ENCODINGS[f"DW_ATE_{name}"] for name in ("unsigned", "signed", "unsigned_char", "signed_char", "boolean")
}
_COMPUTED = ("DILocalVariable", "DIGlobalVariable", "DIExpression")
_BOUNDS = ("lowerBound", "upperBound", "stride")


def _has_tag(node: MDNode, name: str) -> bool:
    return bool(node.get("tag") == TAGS[f"DW_TAG_{name}"])


def _is_number(value: object, *kinds: str) -> bool:
    """Whether a field is null, a constant, or a node of one of these kinds."""
    return value is None or isinstance(value, (int, Constant)) or is_kind(value, *kinds)


def _check_bounds(node: MDNode, names: tuple[str, ...], *more_kinds: str) -> None:
    for name in names:
        if not _is_number(node.fields[name], *_COMPUTED, *more_kinds):
            choices = " or ".join(("signed constant", "DIVariable", "DIExpression", *more_kinds))
            raise DebugFault(f"{name[0].upper()}{name[1:]} must be {choices}", node)


def _check_size(node: MDNode) -> None:
    message = "SizeInBits must be a constant or DIVariable or DIExpression"
    require_debug(_is_number(node.fields["size"], *_COMPUTED), message)


def _check_constant_size(node: MDNode) -> None:
    require_debug(_is_number(node.fields["size"]), "SizeInBits must be a constant")


def _check_subrange(context: Context, node: MDNode) -> None:
    has_both = node.fields["count"] is not None and node.fields["upperBound"] is not None
    require_debug(not has_both, "Subrange can have any one of count or upperBound", node)
    _check_bounds(node, ("count",))
    count = node.fields["count"]
    count = count.value if isinstance(count, ConstantInt) else count
    require_debug(not isinstance(count, int) or count >= -1, "invalid subrange count", node)
    _check_bounds(node, _BOUNDS)


def _check_generic_subrange(context: Context, node: MDNode) -> None:
    has_both = node.fields["count"] is not None and node.fields["upperBound"] is not None
    require_debug(not has_both, "GenericSubrange can have any one of count or upperBound", node)
    for name in ("count", *_BOUNDS):
        if name in ("lowerBound", "stride"):
            require_debug(node.fields[name] is not None, f"GenericSubrange must contain {name}", node)
        _check_bounds(node, (name,))


def _check_subrange_type(context: Context, node: MDNode) -> None:
    base = node.fields["baseType"]
    require_debug(base is None or is_kind(base, *TYPES), "BaseType must be a type")
    _check_bounds(node, _BOUNDS, "DIDerivedType")
    _check_bounds(node, ("bias",))
    _check_constant_size(node)


def _check_basic_type(context: Context, node: MDNode) -> None:
    check_tag(node, _BASIC_TAGS)
    _check_constant_size(node)


def _check_fixed_point_type(context: Context, node: MDNode) -> None:
    context.run(_check_basic_type, context, node)
    check_tag(node, tags("base_type"))
    fields = node.fields
    encodings = (ENCODINGS["DW_ATE_signed_fixed"], ENCODINGS["DW_ATE_unsigned_fixed"])
    require_debug(fields["encoding"] in encodings, "invalid encoding", node)
    if fields["kind"] == FIXED_POINT_KINDS["Rational"]:
        require_debug(not fields["factor"], "factor should be 0 for rationals", node)
    else:
        message = "numerator and denominator should be 0 for non-rationals"
        require_debug(not fields["numerator"] and not fields["denominator"], message, node)


def _check_string_type(context: Context, node: MDNode) -> None:
    check_tag(node, tags("string_type"))


def _check_derived_type(context: Context, node: MDNode) -> None:
    context.run(check_field, node, "file", FILES, "invalid file")
    fields = node.fields
    if not (_has_tag(node, "variable") and fields["flags"] & FLAGS["DIFlagStaticMember"]):
        check_tag(node, _DERIVED_TAGS)
    if fields["extraData"] is not None:
        _check_extra_data(node, fields["extraData"])
    if _has_tag(node, "set_type") and fields["baseType"] is not None:
        require_debug(_can_be_in_set(fields["baseType"]), "invalid set base type", node, fields["baseType"])
    check_field(node, "scope", SCOPES, "invalid scope")
    check_field(node, "baseType", TYPES, "invalid base type")
    if fields["dwarfAddressSpace"] is not None:
        message = "DWARF address space only applies to pointer or reference types"
        require_debug(fields["tag"] in _POINTER_TAGS, message, node)
    _check_size(node)


def _check_extra_data(node: MDNode, data: object) -> None:
    if _has_tag(node, "ptr_to_member_type"):
        check_field(node, "extraData", TYPES, "invalid pointer to member type")
    elif _has_tag(node, "template_alias"):
        check_field(node, "extraData", (TUPLE,), "invalid template parameters")
    elif node.fields["tag"] in _MEMBER_TAGS:
        require_debug(
            isinstance(data, (Constant, str))
            or is_kind(data, "DIObjCProperty")
            or (is_tuple(data) and len(data.elements) == 1 and isinstance(data.elements[0], Constant)),
            "extraData must be ConstantAsMetadata, MDString, DIObjCProperty, "
            "or MDTuple with single ConstantAsMetadata operand",
            node,
            node.fields["extraData"],
        )


def _can_be_in_set(base: object) -> bool:
    if is_kind(base, "DIBasicType", "DIFixedPointType"):
        return base.fields["encoding"] in _SET_ENCODINGS
    if is_kind(base, "DICompositeType"):
        return _has_tag(base, "enumeration_type")
    return is_kind(base, "DISubrangeType")


def _check_composite_type(context: Context, node: MDNode) -> None:
    context.run(check_field, node, "file", FILES, "invalid file")
    check_tag(node, _COMPOSITE_TAGS)
    check_field(node, "scope", SCOPES, "invalid scope")
    check_field(node, "baseType", TYPES, "invalid base type")
    check_field(node, "elements", (TUPLE,), "invalid composite elements")
    check_field(node, "vtableHolder", TYPES, "invalid vtable holder")
    check_reference_flags(node)
    flags = node.fields["flags"]
    message = "DIBlockByRefStruct on DICompositeType is no longer supported"
    require_debug(not flags & FLAGS["DIFlagReservedBit4"], message, node)
    elements = node.fields["elements"].elements if node.fields["elements"] else []
    require_debug(None not in elements, "DISubprogram contains null entry in `elements` field", node)
    if flags & FLAGS["DIFlagVector"]:
        is_flat = len(elements) == 1 and is_kind(elements[0], "DISubrange", "DISubrangeType")
        require_debug(is_flat, "invalid vector, expected one element of type subrange", node)
    context.run(check_template_parameters, node)
    _check_fields_of_tag(node)
    _check_size(node)


def _check_fields_of_tag(node: MDNode) -> None:
    fields = node.fields
    if fields["discriminator"] is not None:
        is_in_place = is_kind(fields["discriminator"], "DIDerivedType") and _has_tag(node, "variant_part")
        require_debug(is_in_place, "discriminator can only appear on variant part")
    if _has_tag(node, "array_type"):
        require_debug(fields["baseType"] is not None, "array types must have a base type", node)
    else:
        for name in ("dataLocation", "associated", "allocated", "rank"):
            require_debug(fields[name] is None, f"{name} can only appear in array type")


def _check_subroutine_type(context: Context, node: MDNode) -> None:
    messages = ("invalid composite elements", "invalid subroutine type ref")
    check_list(node, "types", lambda entry: entry is None or is_kind(entry, *TYPES), messages)
    check_reference_flags(node)


def _check_template_type(context: Context, node: MDNode) -> None:
    check_field(node, "type", TYPES, "invalid type ref")


def _check_template_value(context: Context, node: MDNode) -> None:
    context.run(_check_template_type, context, node)
    check_tag(node, tags("template_value_parameter GNU_template_template_param GNU_template_parameter_pack"))


RULES: dict[str, NodeRule] = {
    "DISubrange": _check_subrange,
    "DIGenericSubrange": _check_generic_subrange,
    "DISubrangeType": _check_subrange_type,
    "DIBasicType": _check_basic_type,
    "DIFixedPointType": _check_fixed_point_type,
    "DIStringType": _check_string_type,
    "DIDerivedType": _check_derived_type,
    "DICompositeType": _check_composite_type,
    "DISubroutineType": _check_subroutine_type,
    "DITemplateTypeParameter": _check_template_type,
    "DITemplateValueParameter": _check_template_value,
}
