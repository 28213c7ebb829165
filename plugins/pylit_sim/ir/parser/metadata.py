"""Metadata: tuples, specialised nodes and their fields, and attachments."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

from pylit_sim.ir import dwarf_names
from pylit_sim.ir.metadata import TUPLE, MDNode, Metadata
from pylit_sim.ir.node_kinds import ENUMERATIONS, FLAG_SETS, NODE_KINDS, Field, NodeKind
from pylit_sim.ir.parser.state import Key, Parser
from pylit_sim.ir.parser.tokens import is_attachment
from pylit_sim.ir.parser.types import read_type
from pylit_sim.ir.parser.values import read_value
from pylit_sim.ir.spelling import unescaped
from pylit_sim.ir.types import METADATA
from pylit_sim.ir.upgrade.spellings import OLD_FIELDS, RETIRED_FIELDS, upgrade_fields
from pylit_sim.ir.values import Value

_LARGEST = {f"u{bits}": (1 << bits) - 1 for bits in (3, 8, 16, 32, 64)} | {"size": (1 << 64) - 1}
_FIELDS_BY_LABEL = {
    name: {f"{field.name}:": field for field in (kind.fields | OLD_FIELDS.get(name, {})).values()}
    for name, kind in NODE_KINDS.items()
}
_FIELDS_BY_LABEL["GenericDINode"] |= {"operands:": NodeKind("operands:list").fields["operands"]}
_LLVM_FIELDS_BY_LABEL = {
    name: {label: field for label, field in fields.items() if field.name != RETIRED_FIELDS.get(name)}
    for name, fields in _FIELDS_BY_LABEL.items()
}
_EXPRESSION_WORDS = dwarf_names.OPERATIONS | dwarf_names.ENCODINGS
_DEFINITION = dwarf_names.SUBPROGRAM_FLAGS["DISPFlagDefinition"]
_FORWARD_DECLARATION = dwarf_names.FLAGS["DIFlagFwdDecl"]


def read_metadata(parser: Parser) -> Metadata:
    """An operand. Locals are allowed where `scope` is set."""
    token = parser.tokens[parser.at]
    node = parser.nodes.by_token.get(token)
    if node is not None:
        parser.at += 1
        return node
    if token == "!DIArgList":
        return _arg_list(parser)
    if token == "!" and parser.peek(1)[0] == '"':
        parser.at += 1
        return parser.string()
    return read_node(parser) if token[0] == "!" else _value_operand(parser, "expected metadata operand")


def _value_operand(parser: Parser, message: str) -> Value:
    start = parser.at
    type_ = read_type(parser, message)
    if type_ is METADATA:
        raise parser.error("invalid metadata-value-metadata roundtrip", start)
    return read_value(parser, type_)


def read_node(parser: Parser) -> MDNode:
    token = parser.tokens[parser.at]
    node = parser.nodes.by_token.get(token)
    if node is not None:
        parser.at += 1
        return node
    if token[0] != "!":
        raise parser.error("expected '!' here")
    if is_attachment(token) or (token == "!" and parser.peek(1) == "{"):
        return _canonical(parser, _node_body(parser, distinct=False))
    start = parser.at
    number = _node_number(parser)
    if number not in parser.nodes.numbered:
        parser.nodes.numbered[number] = MDNode(TUPLE)
        parser.nodes.undefined[number] = start
    if token != "!":
        parser.nodes.by_token[token] = parser.nodes.numbered[number]
    return parser.nodes.numbered[number]


def _node_number(parser: Parser) -> Key:
    return parser.unsigned() if parser.take() == "!" else parser.name(parser.at - 1)


def read_attachment(parser: Parser) -> tuple[str, MDNode]:
    kind = unescaped(parser.take()[1:])
    parser.module.attachment_kinds[kind] = None
    return kind, read_node(parser)


def read_named_metadata(parser: Parser) -> None:
    nodes = parser.module.named_metadata.setdefault(unescaped(parser.take()[1:]), [])
    parser.expect("=", "here")
    parser.expect("!", message="Expected '!' here")
    parser.expect("{", message="Expected '{' here")
    nodes += parser.separated(_named_operand, "}")
    parser.expect("}", message="expected end of metadata node")


def _named_operand(parser: Parser) -> MDNode:
    token = parser.peek()
    if token == "!DIArgList":
        raise parser.error("found DIArgList outside of function")
    if token[0] != "!" or (is_attachment(token) and token != "!DIExpression"):
        raise parser.error("Expected '!' here")
    if token == "!" and parser.peek(1) == "{":
        raise parser.error("expected integer", parser.at + 1)
    return read_node(parser)


def read_node_definition(parser: Parser) -> None:
    number = _node_number(parser)
    parser.expect("=", "here")
    distinct = parser.accept("distinct")
    if parser.peek()[0] != "!":
        is_old = parser.peek() in ("metadata", "i32")
        raise parser.error("unexpected type in metadata definition" if is_old else "Expected '!' here")
    node = _node_body(parser, distinct)
    earlier = parser.nodes.numbered.get(number)
    if earlier is None:
        parser.nodes.numbered[number] = _canonical(parser, node)
        return
    if parser.nodes.undefined.pop(number, None) is None:
        raise parser.error("Metadata id is already used")
    earlier.kind, earlier.fields, earlier.elements = node.kind, node.fields, node.elements
    earlier.distinct = distinct or earlier in node.elements or earlier in node.fields.values()
    canonical = _canonical(parser, earlier)
    if canonical is not earlier:
        parser.nodes.duplicates[earlier] = canonical


def _canonical(parser: Parser, node: MDNode) -> MDNode:
    if node.distinct:
        parser.nodes.distinct.append(node)
    if node.kind != "DICompositeType" or not parser.options.merge_types or not node.fields["identifier"]:
        return parser.module.nodes.unique(node)
    first = parser.nodes.types_by_identifier.setdefault(node.fields["identifier"], node)
    if first.fields["tag"] != node.fields["tag"]:
        return parser.module.nodes.unique(node)
    if first.fields["flags"] & ~node.fields["flags"] & _FORWARD_DECLARATION:
        first.fields = node.fields
    if not first.distinct:
        first.distinct = True
        parser.nodes.distinct.append(first)
    return first


def find_repeated_members(parser: Parser) -> None:
    """A type with an identifier has one member of each name, however differently it is described."""
    members: dict[Hashable, MDNode] = {}
    for node in parser.module.nodes:
        if node.kind in ("DIDerivedType", "DISubprogram") and (
            key := _member_key(node, parser.nodes.duplicates)
        ):
            first = members.setdefault(key, node)
            if first is not node:
                parser.nodes.duplicates[node] = first


def _node_body(parser: Parser, distinct: bool) -> MDNode:
    scope, parser.scope = parser.scope, None
    parser.descend()
    token = parser.take()
    if not is_attachment(token):
        if token != "!":
            parser.at -= 1
        node = MDNode(TUPLE, elements=_operand_list(parser), distinct=distinct)
    elif token == "!DIExpression":
        elements = parser.parenthesised(lambda _: parser.separated(_expression_element, ")"), "here")
        node = MDNode("DIExpression", elements=tuple(elements), distinct=distinct)
    elif token[1:] in NODE_KINDS:
        node = _specialised_node(parser, token[1:], distinct)
    else:
        raise parser.error("expected metadata type", parser.at - 1)
    parser.depth -= 1
    parser.scope = scope
    return node


def _operand_list(parser: Parser) -> tuple[Metadata, ...]:
    parser.expect("{", "here")
    operands = parser.separated(_nullable_operand, "}")
    parser.expect("}", message="expected end of metadata node")
    return tuple(operands)


def _nullable_operand(parser: Parser) -> Metadata:
    return None if parser.accept("null") else read_metadata(parser)


def _arg_list(parser: Parser) -> MDNode:
    if parser.scope is None:
        raise parser.refusal("a DIArgList inside a node")
    parser.at += 1
    parser.expect("(", "here")
    values = parser.separated(lambda _: _value_operand(parser, "expected value-as-metadata operand"), ")")
    parser.expect(")", "here")
    return parser.module.nodes.arg_list(values)


def _expression_element(parser: Parser) -> int:
    token = parser.peek()
    if token in _EXPRESSION_WORDS:
        return _EXPRESSION_WORDS[parser.take()]
    if token.startswith(("DW_OP_", "DW_ATE_")):
        noun = "op" if token.startswith("DW_OP_") else "attribute encoding"
        raise parser.error(f"invalid DWARF {noun} '{token}'")
    element = _unsigned_integer(parser)
    if element > _LARGEST["u64"]:
        raise parser.error(f"element too large, limit is {_LARGEST['u64']}", parser.at - 1)
    return element


def _unsigned_integer(parser: Parser) -> int:
    if parser.peek()[0] in "-s":
        raise parser.error("expected unsigned integer")
    return parser.integer("expected unsigned integer")


def _specialised_node(parser: Parser, name: str, distinct: bool) -> MDNode:
    start, kind = parser.at - 1, NODE_KINDS[name]
    if not distinct and name in ("DICompileUnit", "DIAssignID"):
        spelled = "!DIAssignID()" if name == "DIAssignID" else f"!{name}"
        raise parser.error(f"missing 'distinct', required for {spelled}", start)
    parser.expect("(", "here")
    known = (_LLVM_FIELDS_BY_LABEL if parser.options.stands_in else _FIELDS_BY_LABEL)[name]
    given = {} if parser.tokens[parser.at] == ")" or not kind.fields else _fields(parser, known)
    parser.expect(")", "here")
    upgrade_fields(name, given, parser.module.nodes, retired=not parser.options.stands_in)
    if not given.keys() >= kind.required:
        missing = next(field for field in kind.fields if field in kind.required and field not in given)
        raise parser.error(f"missing required field '{missing}'", parser.at - 1)
    if name in _CHECKED_KINDS and (fault := _fault(name, given, distinct)):
        raise parser.error(fault, parser.at if name == "DIFile" else start)
    if name == "DIDerivedType" and not given.get("ptrAuthKey"):  # Without a key, LLVM drops the rest.
        given = {label: value for label, value in given.items() if not label.startswith("ptrAuth")}
    elements = given.pop("operands", ())
    node = MDNode(name, kind.defaults | given, elements, distinct)
    if parser.options.stands_in and "size" in kind.fields and not distinct:
        # To LLVM, `size: 0` and no size make two nodes. Here they are one.
        stated = given.keys() & {"size", "offset"}
        if parser.nodes.stated_sizes.setdefault(node.key(), stated) != stated:
            raise parser.refusal("a node that differs from another only by `size: 0` or `offset: 0`")
    return node


def _fields(parser: Parser, known: dict[str, Field]) -> dict[str, Any]:
    given: dict[str, Any] = {}
    tokens, by_reference = parser.tokens, parser.nodes.by_token
    while True:
        field = known.get(tokens[parser.at])
        if field is None:
            label = parser.peek()
            raise parser.error(
                f"invalid field '{label[:-1]}'" if label[-1] == ":" else "expected field label here"
            )
        name, type_ = field.name, field.type
        if name in given:
            raise parser.error(f"field '{name}' cannot be specified more than once")
        parser.at += 1
        token = tokens[parser.at]
        # Most of a large module is these two cases.
        if type_ == "md" and token in by_reference:
            given[name] = by_reference[token]
            parser.at += 1
        elif len(token) < 5 and type_ in ("u32", "u16", "size") and token.isdecimal():
            given[name] = int(token)
            parser.at += 1
        else:
            given[name] = _field_value(parser, field)
        if tokens[parser.at] != ",":
            return given
        parser.at += 1


def _field_value(parser: Parser, field: Field) -> Any:
    type_ = field.type
    if type_ == "md" or (type_ in ("bound", "size") and not parser.at_integer()):
        if field.never_empty and parser.peek() == "null":
            raise parser.error(f"'{field.name}' cannot be null")
        return _nullable_operand(parser)
    if type_ in ("str", "text"):
        if field.never_empty and parser.peek() == '""':
            raise parser.error(f"'{field.name}' cannot be empty")
        return parser.string()
    if type_ == "bool":
        return parser.expect_any(("true", "false"), "expected 'true' or 'false'") == "true"
    if type_ in _LARGEST:
        return _in_range(parser, field, _unsigned_integer(parser), 0, _LARGEST[type_])
    if type_ in ENUMERATIONS:
        return _enumeration(parser, field)
    if type_ in FLAG_SETS:
        return _flag_set(parser, type_)
    if type_ == "list":
        return _operand_list(parser)
    if type_ == "int":
        return parser.integer()
    limit = 1 << (31 if type_ == "i32" else 63)
    least = -1 if field.name == "count" else -limit
    return _in_range(parser, field, parser.integer("expected signed integer"), least, limit - 1)


def _in_range(parser: Parser, field: Field, value: int, least: int, most: int) -> int:
    if not least <= value <= most:
        problem = f"small, limit is {least}" if value < least else f"large, limit is {most}"
        raise parser.error(f"value for '{field.name}' too {problem}", parser.at - 1)
    return value


def _enumeration(parser: Parser, field: Field) -> int:
    values, limit, noun, prefix = ENUMERATIONS[field.type]
    token = parser.peek()
    if token in values:
        return values[parser.take()]
    if field.type != "checksum" and parser.at_integer():
        return _in_range(parser, field, _unsigned_integer(parser), 0, limit)
    is_misspelt = field.type == "checksum" or (prefix and token.startswith(prefix))
    raise parser.error(f"invalid {noun} '{token}'" if is_misspelt else f"expected {noun}")


def _flag_set(parser: Parser, type_: str) -> int:
    names, flags = FLAG_SETS[type_], 0
    prefix, noun = ("DIFlag", "") if type_ == "flags" else ("DISPFlag", "subprogram ")
    while True:
        token = parser.peek()
        if token in names:
            flags |= names[parser.take()]
        elif token[0].isdigit():
            flags |= parser.unsigned()
        elif token.startswith(prefix):
            raise parser.error(f"invalid {noun}debug info flag '{token}'")
        else:
            raise parser.error("expected debug info flag")
        if not parser.accept("|"):
            return flags


def _member_key(node: MDNode, duplicates: dict[MDNode, MDNode]) -> Hashable:
    fields, scope = node.fields, node.fields["scope"]
    if not isinstance(scope, MDNode) or not scope.get("identifier"):
        return None
    scope = duplicates.get(scope, scope)
    if node.kind == "DISubprogram":
        return fields["linkageName"] and (scope, fields["linkageName"], fields["templateParams"])
    return fields["tag"] == dwarf_names.TAGS["DW_TAG_member"] and fields["name"] and (scope, fields["name"])


_CHECKED_KINDS = frozenset(("DISubprogram", "DIEnumerator", "DIFile", "DICompileUnit"))


def _fault(kind: str, given: dict[str, Any], distinct: bool) -> str:
    """What is wrong with a node's fields when taken together."""
    if kind == "DISubprogram" and given["spFlags"] & _DEFINITION and not distinct:
        return "missing 'distinct', required for !DISubprogram that is a Definition"
    if kind == "DIEnumerator" and given.get("isUnsigned") and given["value"] < 0:
        return "unsigned enumerator with negative value"
    if kind == "DIFile" and ("checksum" in given) != ("checksumkind" in given):
        return "'checksumkind' and 'checksum' must be provided together"
    if kind == "DICompileUnit":
        if "language" not in given and "sourceLanguageName" not in given:
            return "missing one of 'language' or 'sourceLanguageName', required for !DICompileUnit"
        if "language" in given and "sourceLanguageName" in given:
            return "can only specify one of 'language' and 'sourceLanguageName' on !DICompileUnit"
        if "sourceLanguageVersion" in given and "sourceLanguageName" not in given:
            return "'sourceLanguageVersion' requires an associated 'sourceLanguageName' on !DICompileUnit"
    return ""
