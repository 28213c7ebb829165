"""The entries of a function's code: its scopes, inlined calls, variables, labels and call sites."""

from __future__ import annotations

from collections.abc import Sequence

from pylit_sim.dwarf.assembly import Symbol
from pylit_sim.dwarf.attributes import add_alignment, add_annotations, signature
from pylit_sim.dwarf.catalog import Catalog
from pylit_sim.dwarf.constants import OPERATIONS
from pylit_sim.dwarf.declarations import describe_abstract, parent_of
from pylit_sim.dwarf.entries import Entry, Steps, Unit
from pylit_sim.dwarf.expressions import location, register_location
from pylit_sim.dwarf.facts import AddressOf, CallSite, FunctionFacts, Local, Number, Piece, Scope
from pylit_sim.dwarf.nodes import has_flag, linked
from pylit_sim.dwarf.scope_trees import ScopeTrees, in_order, preorder
from pylit_sim.ir.expressions import operations
from pylit_sim.ir.metadata import MDNode

_GNU_SPELLINGS = {
    "call_site": "GNU_call_site",
    "call_all_calls": "GNU_all_call_sites",
    "call_origin": "abstract_origin",
    "call_target": "GNU_call_site_target",
    "call_target_clobbered": "GNU_call_site_target_clobbered",
    "call_tail_call": "GNU_tail_call",
    "call_return_pc": "low_pc",
}


class FunctionWriter:
    """Writes each function as it comes. Names and types follow in `finish`, when all inlining is known."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._locals: list[Entry] = []
        self._inlined: set[MDNode] = set()
        self._imports: list[tuple[Unit, MDNode]] = []
        self._label_addresses: dict[Entry, Symbol] = {}

    def write(self, unit: Unit, facts: FunctionFacts) -> None:
        trees = ScopeTrees(facts.scopes, with_locals=not unit.lines_only)
        is_wanted = unit.node.fields["debugInfoForProfiling"] or unit.settings.darwin
        if unit.lines_only and not trees.abstract and not is_wanted:
            return
        self._imports += [(unit, node) for node in trees.imports]
        for scope in trees.abstract:
            if scope.node not in self._inlined:
                self._inlined.add(scope.node)
                self._catalog.run(self._abstract(unit, scope, trees))
        entry = unit.shared.entries.get(facts.subprogram) or self._catalog.run(
            _concrete(unit, facts.subprogram)
        )
        entry.extent([facts.span])
        entry.flag("APPLE_omit_frame_ptr", unit.settings.apple_attributes and not facts.has_frame_pointer)
        if not unit.lines_only:
            entry.block("frame_base", [register_location(facts.frame_register)])
        if facts.scopes:
            self._fill(entry, facts, trees)
        parameters = signature(linked(facts.subprogram, "type"))[1:]
        if parameters and parameters[-1] is None and not entry.unit.lines_only:
            entry.child("unspecified_parameters")
        if has_flag(facts.subprogram, "AllCallsDescribed"):
            entry.flag(_spelling(unit, "call_all_calls"))
            for call in facts.calls:
                self._catalog.run(_call_site(entry, call))

    def finish(self) -> None:
        for entry in self._locals:
            assert entry.node
            origin = entry.unit.shared.abstract.get(entry.node)
            if origin:
                entry.reference("abstract_origin", origin)
            elif entry.tag != "lexical_block":
                self._catalog.run(_describe_local(entry, entry.node))
            if entry in self._label_addresses:
                entry.address("low_pc", self._label_addresses[entry])

    def write_imports(self) -> None:
        for unit, node in self._imports:
            self._catalog.entry(unit, node)

    def _abstract(self, unit: Unit, root: Scope, trees: ScopeTrees) -> Steps:
        """What all the inlined copies of a subprogram have in common."""
        shared, node = unit.shared, root.node
        if node in shared.with_code:
            parent = yield from parent_of(unit, node)
            yield from describe_abstract(parent.child("subprogram", node), node)
        entry = yield unit, node
        entries = {root: entry}
        for scope, outer in preorder(root):
            if outer:
                entries[scope] = entries[outer]
                if trees.is_worth_an_entry(scope):
                    entries[scope] = shared.abstract[scope.node] = entries[outer].child("lexical_block")
            for local in in_order(scope.locals):
                yield entry.unit, linked(local.node, "type")  # A local type comes before its variable.
                child = shared.abstract[local.node] = _add_local(entries[scope], local.node)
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


def _concrete(unit: Unit, node: MDNode) -> Steps:
    """The entry of a function's own code. The catalog would give the abstract one, if there is one."""
    parent = yield from parent_of(unit, node)
    shared = unit.shared
    if node not in shared.entries:
        shared.entries[node] = parent.child("subprogram", node)
        shared.definitions.append(shared.entries[node])
    return shared.entries[node]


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
    items = [(span, location(unit, parts, signed=signed)) for span, parts in local.history]
    if any(block for _, block in items):
        entry.locations([item for item in items if item[1]])
    every_piece = [*pieces, *(piece for _, parts in local.history for piece in parts)]
    _add_tag_offset(entry, every_piece)
    if any(isinstance(source, AddressOf) for piece in every_piece for source in piece.sources):
        unit.static_variables.add(entry)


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
    entry.unsigned("call_file", entry.unit.lines.file_number(linked(caller, "file")))
    entry.unsigned("call_line", call.fields["line"])
    entry.nonzero("call_column", call.fields["column"])
    if entry.unit.settings.version >= 4:
        entry.nonzero("GNU_discriminator", caller.get("discriminator"))
    return entry


def _spelling(unit: Unit, name: str) -> str:
    return _GNU_SPELLINGS[name] if unit.settings.gnu_call_sites else name


def _callee(unit: Unit, node: MDNode) -> Steps:
    if node in unit.shared.with_code:
        return (yield from _concrete(unit, node))
    is_new = unit.known(node) is None
    entry = yield unit, node
    if entry and is_new and unit.settings.debugger == "sce" and not unit.settings.all_linkage_names:
        entry.linkage_name(node.fields["linkageName"])  # That debugger finds the callee by it.
    return entry


def _call_site(parent: Entry, call: CallSite) -> Steps:
    unit = parent.unit
    entry = parent.child(_spelling(unit, "call_site"))
    if isinstance(call.callee, int):
        attribute = "call_target_clobbered" if call.clobbers_callee else "call_target"
        entry.block(_spelling(unit, attribute), [register_location(call.callee)])
    elif call.callee:
        entry.reference(_spelling(unit, "call_origin"), (yield from _callee(unit, call.callee)))
    entry.flag(_spelling(unit, "call_tail_call"), call.is_tail_call)
    if call.is_tail_call and not unit.settings.gnu_call_sites:
        entry.address("call_pc", call.instruction.start)
    else:
        entry.address(_spelling(unit, "call_return_pc"), call.instruction.end)
    yield from entry.link("LLVM_alloc_type", call.allocated_type)
