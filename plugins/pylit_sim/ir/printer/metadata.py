"""Metadata as text."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from pylit_sim.ir import expressions
from pylit_sim.ir.dwarf_names import ENCODINGS, FIXED_POINT_KINDS, TAGS
from pylit_sim.ir.instructions import DebugRecord, Instruction
from pylit_sim.ir.metadata import TUPLE, MDNode, Metadata
from pylit_sim.ir.module import GlobalValue
from pylit_sim.ir.node_kinds import ENUMERATIONS, FLAG_SETS, NODE_KINDS, Field
from pylit_sim.ir.printer.numbering import INLINE_KINDS
from pylit_sim.ir.printer.values import ValuePrinter, split_flags
from pylit_sim.ir.spelling import metadata_identifier, quoted
from pylit_sim.ir.values import ConstantInt, Value

_ENUMERATION_NAMES = {
    type_: {code: name for name, code in enumeration.values.items()}
    for type_, enumeration in ENUMERATIONS.items()
}
_ENCODING_NAMES = {code: name for name, code in ENCODINGS.items()}
_POINTER_AUTHENTICATION_FLAGS = [
    name
    for name, field in NODE_KINDS["DIDerivedType"].fields.items()
    if name.startswith("ptrAuth") and field.type == "bool"
]


class MetadataPrinter(ValuePrinter):
    def metadata(self, metadata: Metadata) -> str:
        """As an operand."""
        if isinstance(metadata, MDNode):
            if metadata.kind in INLINE_KINDS:
                return self._node_body(metadata)
            number = self.numbering.nodes.get(metadata)
            return f"<{id(metadata):#x}>" if number is None else f"!{number}"
        if isinstance(metadata, Value):
            return self.typed(metadata)
        return "null" if metadata is None else "!" + quoted(metadata)

    def node(self, node: MDNode) -> str:
        """As a definition."""
        if node.kind in INLINE_KINDS:
            return self._node_body(node)
        distinct = "distinct " if node.distinct else ""
        return f"{self.metadata(node)} = {distinct}{self._node_body(node)}"

    def attachments(self, holder: GlobalValue | Instruction, separator: str) -> str:
        text = ""
        for kind, node in self.numbering.attachments(holder):
            text += (
                f"{separator}!{kind if kind == 'dbg' else metadata_identifier(kind)} {self.metadata(node)}"
            )
        return text

    def record(self, record: DebugRecord) -> str:
        operands = (getattr(record, field) for field in record.fields)
        texts = ["(null)" if operand is None else self.metadata(operand) for operand in operands]
        return f"#dbg_{record.kind}({', '.join(texts)})"

    def _node_body(self, node: MDNode) -> str:
        if node.kind == "DIExpression":
            return f"!DIExpression({', '.join(_expression_words(node.elements))})"
        operands = ", ".join(map(self.metadata, node.elements))
        if node.kind == TUPLE:
            return f"!{{{operands}}}"
        if node.kind == "DIArgList":
            return f"!DIArgList({operands})"
        values, wanted = node.fields, _fields_printed_at_default(node)
        parts = [
            f"{name}: {self._field(node.kind, field, values[name])}"
            for name, field in NODE_KINDS[node.kind].fields.items()
            if field.always_printed or values[name] != field.default or name in wanted
        ]
        if operands:
            parts.append(f"operands: {{{operands}}}")
        return f"!{node.kind}({', '.join(parts)})"

    def _field(self, kind: str, field: Field, value: Any) -> str:
        type_ = field.type
        if type_ == "bound" and kind == "DISubrangeType":
            return f"i64 {value}" if isinstance(value, int) else self.metadata(value)
        if isinstance(value, int):
            if type_ == "bool":
                return "true" if value else "false"
            if type_ in FLAG_SETS:
                return " | ".join(split_flags(value, FLAG_SETS[type_]))
            return _ENUMERATION_NAMES[type_].get(value, str(value)) if type_ in ENUMERATIONS else str(value)
        if type_ in ("str", "text"):
            return quoted(value)
        if type_ != "md" and isinstance(value, ConstantInt) and value.type.bits <= 64:
            return str(value.unsigned if type_ == "size" else value.value)
        return self.metadata(value)


def _fields_printed_at_default(node: MDNode) -> Sequence[str]:
    """Some fields matter because of what another holds."""
    fields = node.fields
    if node.kind == "DISubprogram":
        return ("virtualIndex",) if fields["spFlags"] & 3 else ()
    if node.kind == "DIDerivedType":
        return _POINTER_AUTHENTICATION_FLAGS if fields["tag"] == TAGS["DW_TAG_LLVM_ptrauth_type"] else ()
    if node.kind == "DICompileUnit":
        return () if fields["sourceLanguageName"] else ("language",)
    if node.kind == "DIFile":
        return ("checksum",) if fields["checksumkind"] else ()
    if node.kind == "DIFixedPointType" and fields["kind"] == FIXED_POINT_KINDS["Rational"]:
        return ("numerator", "denominator")
    return ()


def _expression_words(elements: Sequence[int]) -> list[str]:
    if not expressions.is_valid(elements):
        return list(map(str, elements))
    words: list[str] = []
    for name, _, arguments in expressions.operations(elements):
        words += ("DW_OP_" + name, *map(str, arguments))
        if name == "LLVM_convert" and len(arguments) == 2:
            words[-1] = _ENCODING_NAMES.get(arguments[1], words[-1])
    return words
