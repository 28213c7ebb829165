"""The vocabulary of the debug-info rules: families of nodes, and checks on one field."""

from __future__ import annotations

from collections.abc import Callable, Collection

from pylit_sim.ir.dwarf_names import FLAGS, SUBPROGRAM_FLAGS, TAGS
from pylit_sim.ir.metadata import TUPLE, MDNode
from pylit_sim.ir.node_kinds import NODE_KINDS
from pylit_sim.verifier.context import Context
from pylit_sim.verifier.debug_scopes import LOCAL_SCOPES
from pylit_sim.verifier.report import DebugFault, require_debug

NodeRule = Callable[[Context, MDNode], None]

TYPES = frozenset(
    ("DIBasicType", "DIFixedPointType", "DIStringType", "DISubrangeType", "DIDerivedType", "DICompositeType",
     "DISubroutineType")
)  # fmt: skip
SCOPES = TYPES | {*LOCAL_SCOPES, "DIFile", "DICompileUnit", "DINamespace", "DICommonBlock", "DIModule"}
ENTITIES = NODE_KINDS.keys() - {
    "DILocation", "DIAssignID", "DIGlobalVariableExpression", "DIMacro", "DIMacroFile",
}  # fmt: skip
FILES = ("DIFile",)
_CONFLICTING_FLAGS = (
    FLAGS["DIFlagLValueReference"] | FLAGS["DIFlagRValueReference"],
    FLAGS["DIFlagTypePassByValue"] | FLAGS["DIFlagTypePassByReference"],
)
_DEFINITION = SUBPROGRAM_FLAGS["DISPFlagDefinition"]


def tags(names: str) -> frozenset[int]:
    return frozenset(TAGS[f"DW_TAG_{name}"] for name in names.split())


def is_definition(subprogram: MDNode) -> bool:
    return bool(subprogram.fields["spFlags"] & _DEFINITION)


def check_tag(node: MDNode, allowed: Collection[int]) -> None:
    if node.fields["tag"] not in allowed:
        raise DebugFault("invalid tag", node)


def check_field(node: MDNode, name: str, kinds: Collection[str], message: str) -> None:
    """The field is null, or a node of one of these kinds."""
    value = node.fields[name]
    if value is not None and not (isinstance(value, MDNode) and value.kind in kinds):
        raise DebugFault(message, node, value)


def check_list(
    node: MDNode,
    name: str,
    fits: Callable[[object], object],
    messages: tuple[str, str],
    *,
    show_list: bool = True,
) -> None:
    """The field is null, or a tuple whose entries fit. The messages are for the field and for an entry."""
    check_field(node, name, (TUPLE,), messages[0])
    entries = node.fields[name]
    for entry in () if entries is None else entries.elements:
        if not fits(entry):
            raise DebugFault(messages[1], node, entries if show_list else None, entry)


def one_of(*kinds: str) -> Callable[[object], bool]:
    return lambda entry: isinstance(entry, MDNode) and entry.kind in kinds


def check_template_parameters(node: MDNode) -> None:
    fits = one_of("DITemplateTypeParameter", "DITemplateValueParameter")
    check_list(node, "templateParams", fits, ("invalid template params", "invalid template parameter"))


def check_reference_flags(node: MDNode) -> None:
    for pair in _CONFLICTING_FLAGS:
        require_debug(node.fields["flags"] & pair != pair, "invalid reference flags", node)
