"""Attributes and children that entries of several kinds have."""

from __future__ import annotations

from pylit_sim.dwarf.entries import Entry, Steps
from pylit_sim.dwarf.expressions import location, plain_expression
from pylit_sim.dwarf.facts import AddressOf, Number, Piece
from pylit_sim.dwarf.nodes import has_flag, linked, listed, tag_of
from pylit_sim.dwarf.operations import operation
from pylit_sim.ir.metadata import MDNode
from pylit_sim.ir.module import GlobalValue
from pylit_sim.ir.values import ConstantFloat, ConstantInt

_PROTOTYPED_LANGUAGES = ("C", "C89", "C99", "C11", "C17", "ObjC")
_ACCESSES = {"Public": 1, "Protected": 2, "Private": 3}
_TEMPLATE_PARAMETERS = ("DITemplateTypeParameter", "DITemplateValueParameter")


def as_number(value: object) -> Number | None:
    if isinstance(value, ConstantInt):
        return Number(value.unsigned, value.type.bits)
    return Number(value.bits, value.type.bits, is_float=True) if isinstance(value, ConstantFloat) else None


def add_access(entry: Entry, node: MDNode) -> None:
    # Public is both of the other flags at once, so it is tried first.
    code = next((code for flag, code in _ACCESSES.items() if has_flag(node, flag)), 0)
    entry.nonzero("accessibility", code)


def add_alignment(entry: Entry, node: MDNode) -> None:
    entry.nonzero("alignment", node.fields["align"] // 8, "udata")


def add_prototyped(entry: Entry, node: MDNode, implied: bool = False) -> None:
    entry.flag(
        "prototyped",
        (implied or has_flag(node, "Prototyped")) and entry.unit.language in _PROTOTYPED_LANGUAGES,
    )


def add_reference_qualifiers(entry: Entry, node: MDNode) -> None:
    entry.flag("reference", has_flag(node, "LValueReference"))
    entry.flag("rvalue_reference", has_flag(node, "RValueReference"))


def add_constant(entry: Entry, value: object, type_: MDNode | None, attribute: str = "const_value") -> None:
    constant = as_number(value)
    if constant:
        entry.constant(attribute, constant, entry.unit.shared.is_signed(type_))


def add_dynamic(entry: Entry, attribute: str, value: object) -> None:
    """An attribute that a variable or an expression gives at run time."""
    if not isinstance(value, MDNode):
        return
    if value.kind == "DIExpression":
        entry.block(attribute, plain_expression(entry.unit, value))
    else:
        entry.reference(attribute, entry.unit.known(value))


def add_annotations(entry: Entry, node: MDNode) -> None:
    for annotation in listed(node, "annotations"):
        name, value = [*annotation.elements, None, None][:2]
        child = entry.child("LLVM_annotation")
        child.string("name", name if isinstance(name, str) else None)
        if isinstance(value, str):
            child.string("const_value", value, always=True)
        elif constant := as_number(value):
            child.constant("const_value", constant, signed=False)


def signature(type_: MDNode | None) -> list[MDNode | None]:
    """The result and the parameters. None is `void` as a result, and `...` as a parameter."""
    types = linked(type_, "types") if type_ else None
    return [part if isinstance(part, MDNode) else None for part in types.elements] if types else []


def add_parameters(entry: Entry, type_: MDNode | None) -> Steps:
    """The unnamed parameters of a declaration or a function type. Gives the index of `this`."""
    object_pointer = None
    for index, parameter in enumerate(signature(type_)[1:]):
        child = entry.child("formal_parameter" if parameter else "unspecified_parameters")
        if parameter:
            yield from child.link("type", parameter)
            child.flag("artificial", has_flag(parameter, "Artificial"))
            object_pointer = index if has_flag(parameter, "ObjectPointer") else object_pointer
    return object_pointer


def add_template_parameters(entry: Entry, node: MDNode, field: str = "templateParams") -> Steps:
    for parameter in listed(node, field, *_TEMPLATE_PARAMETERS):
        is_type = parameter.kind == "DITemplateTypeParameter"
        child = entry.child("template_type_parameter" if is_type else tag_of(parameter))
        if child.tag.startswith("template"):
            yield from child.link("type", linked(parameter, "type"))
        child.string("name", parameter.fields["name"])
        child.flag("default_value", parameter.fields["defaulted"] and entry.unit.settings.allows(5))
        if child.tag == "GNU_template_parameter_pack":
            yield add_template_parameters(child, parameter, "value")
        else:
            _add_template_value(child, parameter)


def _add_template_value(entry: Entry, parameter: MDNode) -> None:
    value, unit = parameter.get("value"), entry.unit
    if isinstance(value, str):
        entry.string("GNU_template_name", value)
    elif isinstance(value, GlobalValue) and value.dll_storage != "dllimport":
        address = Piece((AddressOf(unit.shared.symbols[value]),), MDNode("DIExpression"), indirect=True)
        if block := location(unit, [address]):
            entry.block("location", [*block, *operation("stack_value")])
    else:
        add_constant(entry, value, linked(parameter, "type"))
