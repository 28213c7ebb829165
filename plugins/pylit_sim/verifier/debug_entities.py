"""Debug-info nodes that describe units, scopes, locations, variables and macros."""

from __future__ import annotations

import string

from pylit_sim.ir import expressions
from pylit_sim.ir.dwarf_names import CHECKSUM_KINDS, FLAGS, MACRO_TYPES, TAGS
from pylit_sim.ir.instructions import DebugRecord
from pylit_sim.ir.metadata import TUPLE, MDNode
from pylit_sim.verifier.context import Context
from pylit_sim.verifier.debug_fields import (
    ENTITIES,
    FILES,
    SCOPES,
    TYPES,
    NodeRule,
    check_field,
    check_list,
    check_reference_flags,
    check_tag,
    check_template_parameters,
    is_definition,
    one_of,
    tags,
)
from pylit_sim.verifier.debug_scopes import LOCAL_SCOPES
from pylit_sim.verifier.queries import integer, is_kind
from pylit_sim.verifier.report import DebugFault, require_debug

_CHECKSUM_LENGTHS = {
    CHECKSUM_KINDS[name]: length for name, length in (("CSK_MD5", 32), ("CSK_SHA1", 40), ("CSK_SHA256", 64))
}
_IMPORT_TAGS = tags("imported_module imported_declaration")
_is_macro = one_of("DIMacro", "DIMacroFile")
_MACRO_MESSAGES = ("invalid macro list", "invalid macro ref")


def _check_local_scope(node: MDNode, message: str) -> MDNode:
    scope = node.fields["scope"]
    if not isinstance(scope, MDNode) or scope.kind not in LOCAL_SCOPES:
        raise DebugFault(message, node, scope)
    return scope


def _check_in_definition(node: MDNode, scope: MDNode) -> None:
    if scope.kind == "DISubprogram" and not is_definition(scope):
        raise DebugFault("scope points into the type hierarchy", node)


def _check_location(context: Context, node: MDNode) -> None:
    scope = _check_local_scope(node, "location requires a valid scope")
    check_field(node, "inlinedAt", ("DILocation",), "inlined-at should be a location")
    _check_in_definition(node, scope)


def _check_block_scope(context: Context, node: MDNode) -> None:
    _check_in_definition(node, _check_local_scope(node, "invalid local scope"))


def _check_lexical_block(context: Context, node: MDNode) -> None:
    context.run(_check_block_scope, context, node)
    has_place = node.fields["line"] or not node.fields["column"]
    require_debug(has_place, "cannot have column info without line info", node)


def _check_file(context: Context, node: MDNode) -> None:
    if node.fields["checksumkind"]:
        checksum = node.fields["checksum"]
        require_debug(
            len(checksum) == _CHECKSUM_LENGTHS[node.fields["checksumkind"]], "invalid checksum length", node
        )
        require_debug(not checksum.strip(string.hexdigits), "invalid checksum", node)


def _is_enumeration(entry: object) -> bool:
    return is_kind(entry, "DICompositeType") and entry.fields["tag"] == TAGS["DW_TAG_enumeration_type"]


def _can_be_retained_type(entry: object) -> bool:
    return is_kind(entry, *TYPES) or (is_kind(entry, "DISubprogram") and not is_definition(entry))


_UNIT_LISTS = (
    ("retainedTypes", _can_be_retained_type, ("invalid retained type list", "invalid retained type")),
    (
        "globals",
        one_of("DIGlobalVariableExpression"),
        ("invalid global variable list", "invalid global variable ref"),
    ),
    ("imports", one_of("DIImportedEntity"), ("invalid imported entity list", "invalid imported entity ref")),
    ("macros", _is_macro, _MACRO_MESSAGES),
)


def _check_unit(context: Context, node: MDNode) -> None:
    require_debug(node.distinct, "compile units must be distinct", node)
    file = node.fields["file"]
    require_debug(is_kind(file, "DIFile"), "invalid file", node, file)
    require_debug(file.fields["filename"], "invalid filename", node, file)
    check_list(node, "enums", _is_enumeration, ("invalid enum list", "invalid enum type"))
    for name, fits, messages in _UNIT_LISTS:
        check_list(node, name, fits, messages, show_list=False)
    context.units.append(node)


def _check_subprogram(context: Context, node: MDNode) -> None:
    fields = node.fields
    check_field(node, "scope", SCOPES, "invalid scope")
    check_field(node, "file", FILES, "invalid file")
    require_debug(fields["file"] or not fields["line"], "line specified with no file", node, fields["line"])
    check_field(node, "type", ("DISubroutineType",), "invalid subroutine type")
    check_field(node, "containingType", TYPES, "invalid containing type")
    context.run(check_template_parameters, node)
    declaration = fields["declaration"]
    if declaration is not None:
        is_declaration = is_kind(declaration, "DISubprogram") and not is_definition(declaration)
        require_debug(is_declaration, "invalid subprogram declaration", node, declaration)
    _check_retained_nodes(context, node)
    check_reference_flags(node)
    if is_definition(node):
        _check_definition(context, node)
    else:
        require_debug(fields["unit"] is None, "subprogram declarations must not have a compile unit", node)
        require_debug(declaration is None, "subprogram declaration must not have a declaration field")
    check_list(node, "thrownTypes", one_of(*TYPES), ("invalid thrown types list", "invalid thrown type"))
    if fields["flags"] & FLAGS["DIFlagAllCallsDescribed"]:
        require_debug(is_definition(node), "DIFlagAllCallsDescribed must be attached to a definition")


def _check_retained_nodes(context: Context, node: MDNode) -> None:
    check_field(node, "retainedNodes", (TUPLE,), "invalid retained nodes list")
    retained = node.fields["retainedNodes"]
    for entry in () if retained is None else retained.elements:
        require_debug(entry is not None, "nullptr in retained nodes", node, retained)
        subjects = (node, retained, entry)
        message = "invalid retained nodes, expected DILocalVariable, DILabel or DIImportedEntity"
        require_debug(is_kind(entry, "DILocalVariable", "DILabel", "DIImportedEntity"), message, *subjects)
        scope = entry.fields["scope"]
        message = "invalid retained nodes, retained node is not local"
        require_debug(is_kind(scope, *LOCAL_SCOPES), message, *subjects)
        message = "invalid retained nodes, retained node does not belong to subprogram"
        require_debug(context.scopes.subprogram(scope) is node, message, *subjects, scope)


def _check_definition(context: Context, node: MDNode) -> None:
    fields = node.fields
    require_debug(node.distinct, "subprogram definitions must be distinct", node)
    require_debug(fields["unit"] is not None, "subprogram definitions must have a compile unit", node)
    check_field(node, "unit", ("DICompileUnit",), "invalid unit type")
    scope = fields["scope"]
    if context.odr_types and is_kind(scope, "DICompositeType") and scope.fields["identifier"]:
        message = "definition subprograms cannot be nested within DICompositeType when enabling ODR"
        require_debug(fields["declaration"], message, node)


def _check_namespace(context: Context, node: MDNode) -> None:
    check_field(node, "scope", SCOPES, "invalid scope ref")


def _check_common_block(context: Context, node: MDNode) -> None:
    check_field(node, "scope", SCOPES, "invalid scope ref")
    check_field(node, "declaration", ("DIGlobalVariable",), "invalid declaration")


def _check_module(context: Context, node: MDNode) -> None:
    require_debug(node.fields["name"], "anonymous module", node)


def _check_place(node: MDNode) -> None:
    check_field(node, "scope", SCOPES, "invalid scope")
    check_field(node, "file", FILES, "invalid file")


def _check_global_variable(context: Context, node: MDNode) -> None:
    context.run(_check_place, node)
    check_field(node, "type", TYPES, "invalid type ref")
    if node.fields["isDefinition"]:
        require_debug(node.fields["type"], "missing global variable type", node)
    check_field(node, "declaration", ("DIDerivedType",), "invalid static data member declaration")


def _check_local_variable(context: Context, node: MDNode) -> None:
    context.run(_check_place, node)
    check_field(node, "type", TYPES, "invalid type ref")
    _check_local_scope(node, "local variable requires a valid scope")
    require_debug(
        not is_kind(node.fields["type"], "DISubroutineType"), "invalid type", node, node.get("type")
    )
    check_field(node, "inlinedAt", ("DILocation",), "inlined-at should be a location")


def _check_label(context: Context, node: MDNode) -> None:
    _check_place(node)
    _check_local_scope(node, "label requires a valid scope")


def _check_expression(context: Context, node: MDNode) -> None:
    require_debug(expressions.is_valid(node.elements), "invalid expression", node)


def check_global_expression(context: Context, node: MDNode) -> None:
    variable, expression = node.fields["var"], node.fields["expr"]
    require_debug(variable is not None, "missing variable")
    check_field(node, "var", ("DIGlobalVariable",), "invalid global variable")
    context.run(_check_global_variable, context, variable)
    check_field(node, "expr", ("DIExpression",), "invalid expression")
    if expression is not None:
        context.run(_check_expression, context, expression)
        check_fragment(context, variable, expression, node)


def check_fragment(
    context: Context, variable: MDNode, expression: MDNode, user: MDNode | DebugRecord
) -> None:
    fragment = expressions.fragment(expression.elements)
    size = None if fragment is None else _size_in_bits(variable.fields["type"], context.type_sizes)
    if fragment is not None and size:
        require_debug(sum(fragment) <= size, "fragment is larger than or outside of variable", user, variable)
        require_debug(fragment[1] != size, "fragment covers entire variable", user, variable)


def _size_in_bits(type_: object, known: dict[MDNode, int | None]) -> int | None:
    """The size of a type, or else of the nearest type that it is derived from."""
    chain, size = [], None
    while not size and is_kind(type_, *TYPES):
        if type_ in known:
            size = known[type_]
            break
        known[type_] = None  # What a cycle finds when it comes back here.
        chain.append(type_)
        stated = type_.get("size")
        size = stated if isinstance(stated, int) else integer(stated)
        type_ = type_.fields["baseType"] if type_.kind == "DIDerivedType" else None
    known.update(dict.fromkeys(chain, size))
    return size


def _check_property(context: Context, node: MDNode) -> None:
    check_field(node, "type", TYPES, "invalid type ref")
    check_field(node, "file", FILES, "invalid file")


def _check_import(context: Context, node: MDNode) -> None:
    check_tag(node, _IMPORT_TAGS)
    check_field(node, "scope", SCOPES, "invalid scope for imported entity")
    check_field(node, "entity", ENTITIES, "invalid imported entity")


def _check_macro(context: Context, node: MDNode) -> None:
    types = (MACRO_TYPES["DW_MACINFO_define"], MACRO_TYPES["DW_MACINFO_undef"])
    require_debug(node.fields["type"] in types, "invalid macinfo type", node)
    require_debug(node.fields["name"], "anonymous macro", node)


def _check_macro_file(context: Context, node: MDNode) -> None:
    require_debug(node.fields["type"] == MACRO_TYPES["DW_MACINFO_start_file"], "invalid macinfo type", node)
    check_field(node, "file", FILES, "invalid file")
    check_list(node, "nodes", _is_macro, _MACRO_MESSAGES, show_list=False)


def _check_generic_node(context: Context, node: MDNode) -> None:
    require_debug(node.fields["tag"], "invalid tag", node)


def _check_assign_id(context: Context, node: MDNode) -> None:
    require_debug(node.distinct, "DIAssignID must be distinct", node)


RULES: dict[str, NodeRule] = {
    "DILocation": _check_location,
    "DILexicalBlock": _check_lexical_block,
    "DILexicalBlockFile": _check_block_scope,
    "DIFile": _check_file,
    "DICompileUnit": _check_unit,
    "DISubprogram": _check_subprogram,
    "DINamespace": _check_namespace,
    "DICommonBlock": _check_common_block,
    "DIModule": _check_module,
    "DIGlobalVariable": _check_global_variable,
    "DILocalVariable": _check_local_variable,
    "DILabel": _check_label,
    "DIExpression": _check_expression,
    "DIGlobalVariableExpression": check_global_expression,
    "DIObjCProperty": _check_property,
    "DIImportedEntity": _check_import,
    "DIMacro": _check_macro,
    "DIMacroFile": _check_macro_file,
    "GenericDINode": _check_generic_node,
    "DIAssignID": _check_assign_id,
}
