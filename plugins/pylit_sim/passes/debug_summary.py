"""`print<module-debuginfo>`: list the units, subprograms, global variables and types of a module."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from pylit_sim.ir import dwarf_names
from pylit_sim.ir.metadata import TUPLE, MDNode, Metadata
from pylit_sim.ir.module import Module
from pylit_sim.passes.kinds import PassContext

_HEADINGS = {
    "DICompileUnit": "Compile unit",
    "DISubprogram": "Subprogram",
    "DIGlobalVariable": "Global variable",
}
_TYPES = (
    "DIBasicType",
    "DICompositeType",
    "DIDerivedType",
    "DISubroutineType",
    "DIStringType",
    "DISubrangeType",
    "DIFixedPointType",
)
# The fields that are followed, in order. Of any other kind of node, only the scope is.
_FOLLOWED = {
    "DICompileUnit": ("globals", "enums", "retainedTypes", "imports"),
    "DISubprogram": ("scope", "unit", "type", "templateParams", "retainedNodes"),
    "DISubroutineType": ("types",),
    "DICompositeType": ("scope", "baseType", "elements"),
    "DIDerivedType": ("scope", "baseType"),
    "DIGlobalVariableExpression": ("var",),
    "DIGlobalVariable": ("scope", "type"),
    "DILocalVariable": ("scope", "type"),
    "DITemplateTypeParameter": ("type",),
    "DITemplateValueParameter": ("type",),
    "DIImportedEntity": ("entity",),
    "DILocation": ("scope", "inlinedAt"),
    "DILabel": (),
    "DICommonBlock": (),
}


def print_debug_summary(context: PassContext) -> None:
    nodes = _reached(context.module)
    for kind, heading in _HEADINGS.items():
        for node in nodes:
            if node.kind == kind:
                context.log(f"{heading}: {_entity(node)}\n")
    for node in nodes:
        if node.kind in _TYPES:
            context.log(f"Type:{_type(node)}\n")


def _roots(module: Module) -> Iterator[Metadata]:
    yield from module.named_metadata.get("llvm.dbg.cu", ())
    for function in module.functions:
        yield function.subprogram
        for instruction in function.instructions():
            yield instruction.debug_loc
            for record in instruction.records:
                yield from (record.variable, record.debug_loc)


def _reached(module: Module) -> list[MDNode]:
    """Depth first. A global variable is listed once for each of its expressions."""
    found: list[MDNode] = []
    seen: set[MDNode] = set()
    pending: list[tuple[Metadata, str]] = [(root, "") for root in _roots(module)][::-1]
    while pending:
        node, field = pending.pop()
        if not isinstance(node, MDNode) or (node in seen and field != "var" and node.kind != TUPLE):
            continue
        if node.kind == TUPLE:
            pending += [
                (each, field)
                for each in reversed(node.elements)
                if isinstance(each, MDNode) and each.kind != TUPLE
            ]
        elif node.kind != "DIGlobalVariable" or field == "var":
            seen.add(node)
            found.append(node)
            is_only_named = node.kind == "DICompileUnit" and field == "scope"
            followed = () if is_only_named else _FOLLOWED.get(node.kind, ("scope",))
            pending += [(node.get(name), name) for name in reversed(followed)]
    return found


def _name_of(code: int, names: Mapping[str, int], noun: str) -> str:
    return next((name for name, each in names.items() if each == code), f"unknown-{noun}({code})")


def _place(node: MDNode) -> str:
    file = node.get("file")
    if not isinstance(file, MDNode) or not file.get("filename"):
        return ""
    path = "/".join(filter(None, (file.get("directory"), file.get("filename"))))
    return f" from {path}:{node.get('line')}" if node.get("line") else f" from {path}"


def _entity(node: MDNode) -> str:
    if node.kind == "DICompileUnit" and node.get("sourceLanguageName"):
        return _name_of(node.get("sourceLanguageName"), dwarf_names.LANGUAGE_NAMES, "language") + _place(node)
    if node.kind == "DICompileUnit":
        return _name_of(node.get("language"), dwarf_names.LANGUAGES, "language") + _place(node)
    linkage = f" ('{node.get('linkageName')}')" if node.get("linkageName") else ""
    return f"{node.get('name') or ''}{_place(node)}{linkage}"


def _type(node: MDNode) -> str:
    name = f" {node.get('name')}" if node.get("name") else ""
    if node.kind in ("DIBasicType", "DIFixedPointType"):
        kind = _name_of(node.get("encoding"), dwarf_names.ENCODINGS, "encoding")
    elif node.get("tag") is None:
        kind = "DW_TAG_subroutine_type" if node.kind == "DISubroutineType" else "DW_TAG_subrange_type"
    else:
        kind = _name_of(node.get("tag"), dwarf_names.TAGS, "tag")
    identifier = f" (identifier: '{node.get('identifier')}')" if node.get("identifier") else ""
    return f"{name}{_place(node)} {kind}{identifier}"
