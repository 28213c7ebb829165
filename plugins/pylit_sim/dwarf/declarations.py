"""The entries of subprograms, global variables, namespaces, modules and imports."""

from __future__ import annotations

from pylit_sim.dwarf.attributes import (
    add_access,
    add_alignment,
    add_annotations,
    add_parameters,
    add_prototyped,
    add_reference_qualifiers,
    add_template_parameters,
    signature,
)
from pylit_sim.dwarf.compile_units import compile_unit
from pylit_sim.dwarf.constants import OPERATIONS
from pylit_sim.dwarf.entries import Entry, Steps
from pylit_sim.dwarf.expressions import location
from pylit_sim.dwarf.facts import AddressOf, Number, Piece
from pylit_sim.dwarf.names import ANONYMOUS, index, index_linkage_name, publish
from pylit_sim.dwarf.nodes import has_flag, linked, listed, tag_of
from pylit_sim.dwarf.operations import operation
from pylit_sim.dwarf.units import Unit
from pylit_sim.ir.dwarf_names import CALLING_CONVENTIONS
from pylit_sim.ir.expressions import fragment
from pylit_sim.ir.metadata import MDNode

_INLINED = 1
_NO_VIRTUAL_INDEX = 0xFFFFFFFF
_VIRTUALITY_MASK = 3
_EMPTY_EXPRESSION = MDNode("DIExpression")
_LATE_FLAGS = {
    "main_subprogram": "MainSubprogram",
    "pure": "Pure",
    "elemental": "Elemental",
    "recursive": "Recursive",
}


def prerequisites(node: MDNode) -> list[MDNode]:
    """The nodes whose entries `parent_of` may ask for."""
    fields = ("scope", "declaration") if node.kind == "DISubprogram" else ("scope", "entity")
    return [other for field in fields if (other := linked(node, field))]


def _home(unit: Unit, definition: MDNode) -> Unit:
    """A subprogram is defined in its own unit, unless the one that needs it must stand alone."""
    node = linked(definition, "unit")
    if unit.file.suffix or unit.is_type_unit or not (node and node.get("emissionKind")):
        return unit
    home = compile_unit(unit.shared, node)
    return home.skeleton or home


def parent_of(unit: Unit, node: MDNode) -> Steps:
    """Gives the entry that a node's entry goes into."""
    if node.kind == "DISubprogram" and has_flag(node, "Definition"):
        unit = _home(unit, node)
        if unit.lines_only:
            return unit.root
        if linked(node, "declaration"):
            yield unit, linked(node, "declaration")
            return unit.root
    parent = (yield unit, linked(node, "scope")) or unit.root
    yield parent.unit, linked(node, "entity")  # What is imported comes before its import.
    return parent


def subprogram(entry: Entry, node: MDNode) -> Steps:
    """One with code is described later, when it is known whether it was also inlined."""
    if entry.unit.is_type_unit and has_flag(node, "Definition"):
        return  # It is there only as the scope of a type.
    if node in entry.unit.shared.with_code:
        entry.unit.shared.definitions[entry] = None
    elif has_flag(node, "Definition"):
        yield from describe_abstract(entry, node)
    else:
        yield from describe_subprogram(entry, node)


def concrete_entry(unit: Unit, node: MDNode) -> Steps:
    """The entry of a function's own code. The catalog would give the abstract one, if there is one."""
    parent = yield from parent_of(unit, node)
    entries = parent.unit.common
    if node not in entries:
        entries[node] = parent.child("subprogram", node)
        unit.shared.definitions[entries[node]] = None
    return entries[node]


def describe_definition(entry: Entry) -> Steps:
    """A subprogram with code, once all inlining is known."""
    assert entry.node
    if abstract := entry.unit.abstract.get(entry.node):
        entry.reference("abstract_origin", abstract)
    else:
        yield from describe_subprogram(entry, entry.node)


def describe_abstract(entry: Entry, node: MDNode) -> Steps:
    """A subprogram apart from any code of it."""
    entry.unit.abstract[node] = entry
    yield from describe_subprogram(entry, node, is_abstract=True)
    entry.add("inline", "implicit_const" if entry.unit.settings.version >= 5 else "data1", _INLINED)


def describe_subprogram(entry: Entry, node: MDNode, is_abstract: bool = False) -> Steps:
    unit, fields = entry.unit, node.fields
    lines_only = unit.lines_only and has_flag(node, "Definition")
    is_brief = lines_only and not unit.node.fields["debugInfoForProfiling"]
    declaration = None if lines_only else linked(node, "declaration")
    if has_flag(node, "Definition"):
        publish(entry, fields["name"], linked(node, "declaration") or node)
    if declaration:
        yield from _add_differences(entry, node, declaration)
    if not is_brief:
        yield from add_template_parameters(entry, node)
        declared_name = declaration.get("linkageName") if declaration else None
        is_inherited = unit.settings.all_linkage_names and declared_name == fields["linkageName"]
        if (unit.settings.all_linkage_names or is_abstract) and not is_inherited:
            entry.linkage_name(fields["linkageName"])
    if declaration:
        yield from entry.link("specification", declaration)
        return
    entry.string("name", fields["name"])
    add_annotations(entry, node)
    if not is_brief:
        entry.source(node)
    if not lines_only:
        yield from _add_interface(entry, node)
        _add_properties(entry, node)


def _add_differences(entry: Entry, node: MDNode, declaration: MDNode) -> Steps:
    """What a definition does not share with its declaration."""
    result, declared = (signature(linked(subject, "type"))[:1] for subject in (node, declaration))
    if result and declared and result != declared:
        yield from entry.link("type", result[0])
    unit = entry.unit
    declared_in = unit.file_number(linked(declaration, "file"))
    if declared_in != unit.file_number(linked(node, "file")):
        entry.unsigned("decl_file", unit.file_number(linked(node, "file")))
    if node.fields["line"] != declaration.get("line"):
        entry.unsigned("decl_line", node.fields["line"])


def _add_interface(entry: Entry, node: MDNode) -> Steps:
    fields, type_ = node.fields, linked(node, "type")
    add_prototyped(entry, node)
    entry.flag("APPLE_objc_direct", has_flag(node, "ObjCDirect"))
    if type_ and type_.get("cc") != CALLING_CONVENTIONS["DW_CC_normal"]:
        entry.nonzero("calling_convention", type_.get("cc"), "data1")
    yield from entry.link("type", next(iter(signature(type_)), None))
    if fields["spFlags"] & _VIRTUALITY_MASK:
        entry.add("virtuality", "data1", fields["spFlags"] & _VIRTUALITY_MASK)
        if fields["virtualIndex"] != _NO_VIRTUAL_INDEX:
            entry.block("vtable_elem_location", operation("constu", fields["virtualIndex"]))
        if not entry.unit.is_type_unit:
            entry.unit.shared.virtual_methods.append(entry)
    if not has_flag(node, "Definition"):
        entry.flag("declaration")
        object_pointer = yield from add_parameters(entry, type_)
        if (
            object_pointer is not None
            and entry.unit.settings.apple_attributes
            and entry.unit.settings.version >= 5
        ):
            entry.add("object_pointer", "implicit_const", object_pointer)
    for thrown in listed(node, "thrownTypes"):
        yield from entry.child("thrown_type").link("type", thrown)


def _add_properties(entry: Entry, node: MDNode) -> None:
    settings = entry.unit.settings
    entry.flag("artificial", has_flag(node, "Artificial"))
    entry.flag("external", not has_flag(node, "LocalToUnit"))
    entry.flag("APPLE_optimized", settings.apple_attributes and has_flag(node, "Optimized"))
    if settings.apple_attributes:
        entry.nonzero("APPLE_isa", settings.apple_isa, "flag")
    add_reference_qualifiers(entry, node)
    entry.flag("noreturn", has_flag(node, "NoReturn"))
    add_access(entry, node)
    entry.flag("explicit", has_flag(node, "Explicit"))
    for attribute, flag in _LATE_FLAGS.items():
        entry.flag(attribute, has_flag(node, flag))
    entry.string("trampoline", node.fields["targetFuncName"])
    entry.flag("deleted", settings.version >= 5 and has_flag(node, "Deleted"))


def namespace(entry: Entry, node: MDNode) -> Steps:
    entry.string("name", node.fields["name"])
    index(entry, node.fields["name"] or ANONYMOUS, "namespaces")
    publish(entry, node.fields["name"] or ANONYMOUS, node)
    entry.flag("export_symbols", node.fields["exportSymbols"])
    yield from ()


def module(entry: Entry, node: MDNode) -> Steps:
    fields = node.fields
    entry.string("name", fields["name"])
    if fields["name"]:
        publish(entry, fields["name"], node)
    entry.string("LLVM_config_macros", fields["configMacros"])
    entry.string("LLVM_include_path", fields["includePath"])
    entry.string("LLVM_apinotes", fields["apinotes"])
    if linked(node, "file"):
        entry.unsigned("decl_file", entry.unit.file_number(linked(node, "file")))
    entry.nonzero("decl_line", fields["line"])
    entry.flag("declaration", fields["isDecl"])
    yield from ()


def common_block(entry: Entry, node: MDNode) -> Steps:
    name = node.fields["name"] or "_BLNK_"
    entry.string("name", name)
    publish(entry, name, node)
    if linked(node, "file"):
        entry.source(node)
    declaration = linked(node, "declaration")
    if declaration and declaration.kind == "DIGlobalVariable":
        _add_storage(entry, declaration)
    yield from ()


def global_variable(entry: Entry, node: MDNode) -> Steps:
    fields, declaration = node.fields, linked(node, "declaration")
    if declaration:
        yield from entry.link("specification", declaration)
        if linked(node, "type") is not linked(declaration, "baseType"):
            yield from entry.link("type", linked(node, "type"))
    else:
        entry.string("name", fields["name"])
        yield from entry.link("type", linked(node, "type"))
        entry.flag("external", not fields["isLocal"])
        entry.source(node)
    entry.flag("declaration", not fields["isDefinition"])
    if fields["isDefinition"]:
        publish(entry, fields["name"], declaration or node)
    add_annotations(entry, node)
    add_alignment(entry, node)
    yield from add_template_parameters(entry, node)
    _add_storage(entry, node)


def _add_storage(entry: Entry, variable: MDNode) -> None:
    """Where a global variable is, which may be in several globals, or what constant it has."""
    unit, pieces = entry.unit, []
    storage = unit.shared.storage.get(variable, [])
    for home, expression in storage:
        expression = expression or _EMPTY_EXPRESSION
        elements = expression.elements
        is_constant = len(elements) >= 3 and elements[2] == OPERATIONS["stack_value"]
        is_constant = is_constant and elements[0] in (OPERATIONS["constu"], OPERATIONS["consts"])
        if is_constant and len(storage) == 1 and not fragment(elements):
            entry.constant("const_value", Number(elements[1]), signed=elements[0] == OPERATIONS["consts"])
        elif home and home.dll_storage != "dllimport":
            symbol = unit.shared.symbols[home]
            pieces.append(Piece((AddressOf(symbol),), expression, indirect=True))
            if symbol.kind != "tls":
                unit.shared.owners.setdefault(symbol, unit.compile_unit)
        elif is_constant:
            pieces.append(Piece((), expression, indirect=True))
    whole = [piece for piece in pieces if not fragment(piece.expression.elements)]
    pieces = whole[:1] or sorted(pieces, key=lambda piece: fragment(piece.expression.elements) or (0, 0))
    if block := location(unit, pieces):
        entry.block("location", block)
    if unit.settings.all_linkage_names:
        entry.linkage_name(variable.fields["linkageName"])
    if block or entry.has("const_value"):
        index(entry, variable.fields["name"])
        index_linkage_name(entry, variable)


def imported_entity(entry: Entry, node: MDNode) -> Steps:
    imported = yield entry.unit, linked(node, "entity")
    entry.source(node)
    entry.reference("import", imported)
    entry.string("name", node.fields["name"])
    index(entry, node.fields["name"], "namespaces")
    for renamed in listed(node, "elements", "DIImportedEntity"):
        if not listed(renamed, "elements"):  # Only a whole module has renamed elements.
            yield imported_entity(entry.child(tag_of(renamed)), renamed)
