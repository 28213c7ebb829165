"""The entries of a function's code: its scopes, inlined calls, variables and labels."""

from __future__ import annotations

from collections.abc import Sequence

from pylit_sim.dwarf.assembly import Symbol
from pylit_sim.dwarf.attributes import add_alignment, add_annotations, signature
from pylit_sim.dwarf.call_sites import add_call_sites
from pylit_sim.dwarf.catalog import Catalog
from pylit_sim.dwarf.constants import OPERATIONS
from pylit_sim.dwarf.declarations import concrete_entry, describe_abstract, parent_of
from pylit_sim.dwarf.entries import Entry, Steps
from pylit_sim.dwarf.expressions import location
from pylit_sim.dwarf.facts import AddressOf, FunctionFacts, Local, Number, Piece, Scope
from pylit_sim.dwarf.names import index, index_code
from pylit_sim.dwarf.nodes import has_flag, linked
from pylit_sim.dwarf.operations import register_location
from pylit_sim.dwarf.scope_trees import ScopeTrees, in_order, preorder
from pylit_sim.dwarf.units import Unit
from pylit_sim.ir.expressions import operations
from pylit_sim.ir.metadata import MDNode


class FunctionWriter:
    """Writes each function as it comes. Names and types follow in `finish`, when all inlining is known."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._locals: list[Entry] = []
        self._inlined: set[Entry] = set()  # the abstract entries that have their children
        self._imports: list[tuple[Unit, MDNode]] = []
        self._label_addresses: dict[Entry, Symbol] = {}

    def write(self, unit: Unit, facts: FunctionFacts) -> None:
        trees = ScopeTrees(facts.scopes, with_locals=not unit.lines_only)
        is_wanted = unit.node.fields["debugInfoForProfiling"] or unit.platform.is_macho
        if unit.lines_only and not trees.abstract and (unit.is_skeleton or not is_wanted):
            return
        self._imports += [(unit, node) for node in trees.imports]
        for scope in trees.abstract:
            if unit.abstract.get(scope.node) not in self._inlined:
                self._catalog.run(self._abstract(unit, scope, trees))
        entry = self._catalog.run(concrete_entry(unit, facts.subprogram))
        # Definitions are described in the order of their code.
        unit.shared.definitions[entry] = unit.shared.definitions.pop(entry)
        entry.extent(facts.spans)
        entry.flag("APPLE_omit_frame_ptr", unit.settings.apple_attributes and facts.may_omit_frame_pointer)
        if not unit.lines_only:
            entry.block("frame_base", register_location(facts.frame_register))
        index_code(entry, facts.subprogram)
        if facts.scopes:
            self._fill(entry, facts, trees)
        parameters = signature(linked(facts.subprogram, "type"))[1:]
        if parameters and parameters[-1] is None and not entry.unit.lines_only:
            entry.child("unspecified_parameters")
        if has_flag(facts.subprogram, "AllCallsDescribed") and not unit.is_skeleton:
            self._catalog.run(add_call_sites(entry, facts.calls))

    def finish(self) -> None:
        for entry in self._locals:
            assert entry.node
            origin = entry.unit.abstract.get(entry.node)
            if origin:
                entry.reference("abstract_origin", origin)
            elif entry.tag != "lexical_block":
                self._catalog.run(_describe_local(entry, entry.node))
            if entry in self._label_addresses:
                entry.address("low_pc", self._label_addresses[entry])
                index(entry, entry.node.fields["name"])

    def write_imports(self) -> None:
        for unit, node in self._imports:
            self._catalog.entry(unit, node)

    def _abstract(self, unit: Unit, root: Scope, trees: ScopeTrees) -> Steps:
        """What all the inlined copies of a subprogram have in common."""
        node = root.node
        if node in unit.shared.with_code:
            parent = yield from parent_of(unit, node)
            yield from describe_abstract(parent.child("subprogram", node), node)
        entry = yield unit, node
        self._inlined.add(entry)
        entries = {root: entry}
        for scope, outer in preorder(root):
            if outer:
                entries[scope] = entries[outer]
                if trees.is_worth_an_entry(scope):
                    entries[scope] = unit.abstract[scope.node] = entries[outer].child("lexical_block")
            for local in in_order(scope.locals):
                yield entry.unit, linked(local.node, "type")  # A local type comes before its variable.
                child = unit.abstract[local.node] = _add_local(entries[scope], local.node)
                yield from _describe_local(child, local.node)
        _link_object_pointer(entry)

    def _fill(self, entry: Entry, facts: FunctionFacts, trees: ScopeTrees) -> None:
        entries: dict[Scope | None, Entry] = {None: entry}
        ranked = []
        for scope, outer in preorder(facts.scopes[0]):
            entries[scope] = entries[outer]
            if outer and scope.node.kind == "DISubprogram":
                entries[scope] = _inlined_call(entries[outer], scope)
            elif outer and trees.is_worth_an_entry(scope):
                block = entries[scope] = entries[outer].child("lexical_block", scope.node)
                block.extent(scope.spans)
                self._locals.append(block)
                if scope.inlined_at is None:
                    entry.unit.entries[scope.node] = block
            for local in in_order(scope.locals):
                child = _add_local(entries[scope], local.node)
                entry.unit.entries.setdefault(local.node, child)
                ranked.append((local.rank, child))
                if local.address:
                    self._label_addresses[child] = local.address
                _add_location(child, local, facts.frame_register)
        self._locals += [child for _, child in sorted(ranked, key=lambda pair: pair[0])]
        _link_object_pointer(entry)


def _add_local(parent: Entry, node: MDNode) -> Entry:
    return parent.child(
        "label" if node.kind == "DILabel" else "formal_parameter" if node.get("arg") else "variable", node
    )


def _link_object_pointer(function: Entry) -> None:
    for child in function.children:
        if child.node and child.node.kind == "DILocalVariable" and _has_own_flag(child.node, "ObjectPointer"):
            function.reference("object_pointer", child)
            return


def _has_own_flag(variable: MDNode, flag: str) -> bool:
    type_ = linked(variable, "type")
    return has_flag(variable, flag) or bool(type_ and has_flag(type_, flag))


def _describe_local(entry: Entry, node: MDNode) -> Steps:
    entry.string("name", node.get("name"))
    if node.kind == "DILabel":
        entry.source(node)
        entry.nonzero("decl_column", node.fields["line"] and node.fields["column"])
        entry.flag("artificial", node.fields["isArtificial"])
        if node.fields["coroSuspendIdx"] is not None:
            entry.unsigned("LLVM_coro_suspend_idx", node.fields["coroSuspendIdx"])
        return
    add_alignment(entry, node)
    add_annotations(entry, node)
    entry.source(node)
    yield from entry.link("type", linked(node, "type"))
    entry.flag("artificial", _has_own_flag(node, "Artificial"))


def _add_location(entry: Entry, local: Local, frame_register: int) -> None:
    unit, pieces = entry.unit, local.throughout
    signed = entry.unit.shared.is_signed(linked(local.node, "type"))
    match pieces:
        case [Piece([Number() as value], expression, indirect=False)] if not expression.elements:
            entry.constant("const_value", value, signed)
            return
    if block := location(unit, pieces, frame_register):
        entry.block("location", block)
    # A list may be read where the frame base is not yet set up, so its entries name the register.
    items = [(span, location(unit, parts, is_signed=signed)) for span, parts in local.history]
    if any(block for _, block in items):
        entry.locations([item for item in items if item[1]])
    every_piece = [*pieces, *(piece for _, parts in local.history for piece in parts)]
    _add_tag_offset(entry, every_piece)
    if any(isinstance(source, AddressOf) for piece in every_piece for source in piece.sources):
        index(entry, local.node.fields["name"])  # It is a static variable now.


def _add_tag_offset(entry: Entry, pieces: Sequence[Piece]) -> None:
    for piece in pieces[:1]:
        for step in operations(piece.expression.elements):
            if step.code == OPERATIONS["LLVM_tag_offset"] and not entry.has("LLVM_tag_offset"):
                entry.add("LLVM_tag_offset", "data1", step.arguments[0])


def _inlined_call(parent: Entry, scope: Scope) -> Entry:
    entry, call = parent.child("inlined_subroutine"), scope.inlined_at
    assert call
    entry.reference("abstract_origin", parent.unit.known(scope.node))
    entry.extent(scope.spans)
    caller = call.fields["scope"]
    entry.unsigned("call_file", entry.unit.file_number(linked(caller, "file")))
    entry.unsigned("call_line", call.fields["line"])
    entry.nonzero("call_column", call.fields["column"])
    if entry.unit.settings.version >= 4:
        entry.nonzero("GNU_discriminator", caller.get("discriminator"))
    index_code(entry, scope.node)
    return entry
