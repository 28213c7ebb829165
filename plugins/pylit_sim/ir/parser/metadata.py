"""Metadata: tuples, specialised nodes and their fields, and attachments."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

from pylit_sim.ir import dwarf_names
from pylit_sim.ir.metadata import TUPLE, MDNode, Metadata
from pylit_sim.ir.node_kinds import ENUMERATIONS, FLAG_SETS, NODE_KINDS, Field, NodeKind
from pylit_sim.ir.parser.symbols import Key, Options
from pylit_sim.ir.parser.tokens import is_attachment
from pylit_sim.ir.parser.values import ValueParser
from pylit_sim.ir.spelling import unescaped
from pylit_sim.ir.types import METADATA
from pylit_sim.ir.upgrade.spellings import OLD_FIELDS, upgrade_fields
from pylit_sim.ir.values import Value

_LARGEST = {f"u{bits}": (1 << bits) - 1 for bits in (3, 8, 16, 32, 64)} | {"size": (1 << 64) - 1}
_FIELDS_BY_LABEL = {
    name: {f"{field.name}:": field for field in (kind.fields | OLD_FIELDS.get(name, {})).values()}
    for name, kind in NODE_KINDS.items()
}
_FIELDS_BY_LABEL["GenericDINode"] |= {"operands:": NodeKind("operands:list").fields["operands"]}
_EXPRESSION_WORDS = dwarf_names.OPERATIONS | dwarf_names.ENCODINGS
_DEFINITION = dwarf_names.SUBPROGRAM_FLAGS["DISPFlagDefinition"]
_FORWARD_DECLARATION = dwarf_names.FLAGS["DIFlagFwdDecl"]


class MetadataParser(ValueParser):
    def __init__(self, text: str, filename: str, options: Options) -> None:
        super().__init__(text, filename, options)
        self.nodes = self.module.nodes
        self.numbered_nodes: dict[Key, MDNode] = {}
        self._by_reference: dict[str, MDNode] = {}  # the same, by token
        self.undefined_nodes: dict[Key, int] = {}
        # A node that was used before its definition, and then turned out to equal another.
        self.duplicates: dict[MDNode, MDNode] = {}
        self.distinct_nodes: list[MDNode] = []
        self._types_by_identifier: dict[str, MDNode] = {}

    def metadata(self) -> Metadata:
        """An operand. Locals are allowed where `scope` is set."""
        token = self.tokens[self.at]
        node = self._by_reference.get(token)
        if node is not None:
            self.at += 1
            return node
        if token == "!DIArgList":
            return self._arg_list()
        if token == "!" and self.peek(1)[0] == '"':
            self.at += 1
            return self.string()
        return self.node() if token[0] == "!" else self._value_operand("expected metadata operand")

    def _value_operand(self, message: str) -> Value:
        start = self.at
        type_ = self.type(message)
        if type_ is METADATA:
            raise self.error("invalid metadata-value-metadata roundtrip", start)
        return self.value(type_)

    def node(self) -> MDNode:
        token = self.tokens[self.at]
        node = self._by_reference.get(token)
        if node is not None:
            self.at += 1
            return node
        if token[0] != "!":
            raise self.error("expected '!' here")
        if is_attachment(token) or (token == "!" and self.peek(1) == "{"):
            return self._canonical(self._node_body(distinct=False))
        start = self.at
        number = self._node_number()
        if number not in self.numbered_nodes:
            self.numbered_nodes[number] = MDNode(TUPLE)
            self.undefined_nodes[number] = start
        if token != "!":
            self._by_reference[token] = self.numbered_nodes[number]
        return self.numbered_nodes[number]

    def _node_number(self) -> Key:
        return self.unsigned() if self.take() == "!" else self.name(self.at - 1)

    def attachment(self) -> tuple[str, MDNode]:
        kind = unescaped(self.take()[1:])
        self.module.attachment_kinds[kind] = None
        return kind, self.node()

    def named_metadata(self) -> None:
        nodes = self.module.named_metadata.setdefault(unescaped(self.take()[1:]), [])
        self.expect("=", "here")
        self.expect("!", message="Expected '!' here")
        self.expect("{", message="Expected '{' here")
        nodes += self.separated(self._named_operand, "}")
        self.expect("}", message="expected end of metadata node")

    def _named_operand(self) -> MDNode:
        token = self.peek()
        if token == "!DIArgList":
            raise self.error("found DIArgList outside of function")
        if token[0] != "!" or (is_attachment(token) and token != "!DIExpression"):
            raise self.error("Expected '!' here")
        if token == "!" and self.peek(1) == "{":
            raise self.error("expected integer", self.at + 1)
        return self.node()

    def node_definition(self) -> None:
        number = self._node_number()
        self.expect("=", "here")
        distinct = self.accept("distinct")
        if self.peek()[0] != "!":
            is_old = self.peek() in ("metadata", "i32")
            raise self.error("unexpected type in metadata definition" if is_old else "Expected '!' here")
        node = self._node_body(distinct)
        earlier = self.numbered_nodes.get(number)
        if earlier is None:
            self.numbered_nodes[number] = self._canonical(node)
            return
        if self.undefined_nodes.pop(number, None) is None:
            raise self.error("Metadata id is already used")
        earlier.kind, earlier.fields, earlier.elements = node.kind, node.fields, node.elements
        earlier.distinct = distinct or earlier in node.elements or earlier in node.fields.values()
        canonical = self._canonical(earlier)
        if canonical is not earlier:
            self.duplicates[earlier] = canonical

    def _canonical(self, node: MDNode) -> MDNode:
        if node.distinct:
            self.distinct_nodes.append(node)
        if node.kind != "DICompositeType" or not self.options.merge_types or not node.fields["identifier"]:
            return self.nodes.unique(node)
        first = self._types_by_identifier.setdefault(node.fields["identifier"], node)
        if first.fields["tag"] != node.fields["tag"]:
            return self.nodes.unique(node)
        if first.fields["flags"] & ~node.fields["flags"] & _FORWARD_DECLARATION:
            first.fields = node.fields
        if not first.distinct:
            first.distinct = True
            self.distinct_nodes.append(first)
        return first

    def find_repeated_members(self) -> None:
        """A type with an identifier has one member of each name, however differently it is described."""
        members: dict[Hashable, MDNode] = {}
        for node in self.nodes:
            if node.kind in ("DIDerivedType", "DISubprogram") and (key := _member_key(node, self.duplicates)):
                first = members.setdefault(key, node)
                if first is not node:
                    self.duplicates[node] = first

    def _node_body(self, distinct: bool) -> MDNode:
        scope, self.scope = self.scope, None
        self.descend()
        token = self.take()
        if not is_attachment(token):
            self.at -= token != "!"
            node = MDNode(TUPLE, elements=self._operand_list(), distinct=distinct)
        elif token == "!DIExpression":
            elements = self.parenthesised(lambda: self.separated(self._expression_element, ")"), "here")
            node = MDNode("DIExpression", elements=tuple(elements), distinct=distinct)
        elif token[1:] in NODE_KINDS:
            node = self._specialised_node(token[1:], distinct)
        else:
            raise self.error("expected metadata type", self.at - 1)
        self.depth -= 1
        self.scope = scope
        return node

    def _operand_list(self) -> tuple[Metadata, ...]:
        self.expect("{", "here")
        operands = self.separated(self._nullable_operand, "}")
        self.expect("}", message="expected end of metadata node")
        return tuple(operands)

    def _nullable_operand(self) -> Metadata:
        return None if self.accept("null") else self.metadata()

    def _arg_list(self) -> MDNode:
        if self.scope is None:
            raise self.error("found DIArgList outside of function")
        self.at += 1
        self.expect("(", "here")
        values = self.separated(lambda: self._value_operand("expected value-as-metadata operand"), ")")
        self.expect(")", "here")
        return self.nodes.arg_list(values)

    def _expression_element(self) -> int:
        token = self.peek()
        if token in _EXPRESSION_WORDS:
            return _EXPRESSION_WORDS[self.take()]
        if token.startswith(("DW_OP_", "DW_ATE_")):
            noun = "op" if token.startswith("DW_OP_") else "attribute encoding"
            raise self.error(f"invalid DWARF {noun} '{token}'")
        element = self._unsigned_integer()
        if element > _LARGEST["u64"]:
            raise self.error(f"element too large, limit is {_LARGEST['u64']}", self.at - 1)
        return element

    def _unsigned_integer(self) -> int:
        if self.peek()[0] in "-s":
            raise self.error("expected unsigned integer")
        return self.integer("expected unsigned integer")

    def _specialised_node(self, name: str, distinct: bool) -> MDNode:
        start, kind = self.at - 1, NODE_KINDS[name]
        if not distinct and name in ("DICompileUnit", "DIAssignID"):
            raise self.error(
                f"missing 'distinct', required for !{name}{'()' * (name == 'DIAssignID')}", start
            )
        self.expect("(", "here")
        given = {} if self.tokens[self.at] == ")" or not kind.fields else self._fields(_FIELDS_BY_LABEL[name])
        self.expect(")", "here")
        upgrade_fields(name, given, self.nodes)
        if not given.keys() >= kind.required:
            missing = next(field for field in kind.fields if field in kind.required and field not in given)
            raise self.error(f"missing required field '{missing}'", self.at - 1)
        if name in _CHECKED_KINDS and (fault := _fault(name, given, distinct)):
            raise self.error(fault, self.at if name == "DIFile" else start)
        elements = given.pop("operands", ())
        return MDNode(name, kind.defaults | given, elements, distinct)

    def _fields(self, known: dict[str, Field]) -> dict[str, Any]:
        given: dict[str, Any] = {}
        tokens, by_reference = self.tokens, self._by_reference
        while True:
            field = known.get(tokens[self.at])
            if field is None:
                label = self.peek()
                raise self.error(
                    f"invalid field '{label[:-1]}'" if label[-1] == ":" else "expected field label here"
                )
            name, type_ = field.name, field.type
            if name in given:
                raise self.error(f"field '{name}' cannot be specified more than once")
            self.at += 1
            token = tokens[self.at]
            # Most of a large module is these two cases.
            if type_ == "md" and token in by_reference:
                given[name] = by_reference[token]
                self.at += 1
            elif len(token) < 5 and type_ in ("u32", "u16", "size") and token.isdecimal():
                given[name] = int(token)
                self.at += 1
            else:
                given[name] = self._field_value(field)
            if tokens[self.at] != ",":
                return given
            self.at += 1

    def _field_value(self, field: Field) -> Any:
        type_ = field.type
        if type_ == "md" or (type_ in ("bound", "size") and not self.at_integer()):
            if field.never_empty and self.peek() == "null":
                raise self.error(f"'{field.name}' cannot be null")
            return self._nullable_operand()
        if type_ in ("str", "text"):
            if field.never_empty and self.peek() == '""':
                raise self.error(f"'{field.name}' cannot be empty")
            return self.string()
        if type_ == "bool":
            return self.expect_any(("true", "false"), "expected 'true' or 'false'") == "true"
        if type_ in _LARGEST:
            return self._in_range(field, self._unsigned_integer(), 0, _LARGEST[type_])
        if type_ in ENUMERATIONS:
            return self._enumeration(field)
        if type_ in FLAG_SETS:
            return self._flag_set(type_)
        if type_ == "list":
            return self._operand_list()
        if type_ == "int":
            return self.integer()
        limit = 1 << (31 if type_ == "i32" else 63)
        least = -1 if field.name == "count" else -limit
        return self._in_range(field, self.integer("expected signed integer"), least, limit - 1)

    def _in_range(self, field: Field, value: int, least: int, most: int) -> int:
        if not least <= value <= most:
            problem = f"small, limit is {least}" if value < least else f"large, limit is {most}"
            raise self.error(f"value for '{field.name}' too {problem}", self.at - 1)
        return value

    def _enumeration(self, field: Field) -> int:
        values, limit, noun, prefix = ENUMERATIONS[field.type]
        token = self.peek()
        if token in values:
            return values[self.take()]
        if field.type != "checksum" and self.at_integer():
            return self._in_range(field, self._unsigned_integer(), 0, limit)
        is_misspelt = field.type == "checksum" or (prefix and token.startswith(prefix))
        raise self.error(f"invalid {noun} '{token}'" if is_misspelt else f"expected {noun}")

    def _flag_set(self, type_: str) -> int:
        names, flags = FLAG_SETS[type_], 0
        prefix, noun = ("DIFlag", "") if type_ == "flags" else ("DISPFlag", "subprogram ")
        while True:
            token = self.peek()
            if token in names:
                flags |= names[self.take()]
            elif token[0].isdigit():
                flags |= self.unsigned()
            elif token.startswith(prefix):
                raise self.error(f"invalid {noun}debug info flag '{token}'")
            else:
                raise self.error("expected debug info flag")
            if not self.accept("|"):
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
