"""The scopes of one function, completed: abstract ones for what it inlines, and locals that have no code."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from pylit_sim.dwarf.facts import Local, Scope
from pylit_sim.dwarf.nodes import block_of, chain, linked, listed
from pylit_sim.ir.metadata import MDNode

_LOCALS = ("DILocalVariable", "DILabel")
_ARRAY_FIELDS = ("dataLocation", "associated", "allocated")
_DIMENSION_FIELDS = ("count", "lowerBound", "upperBound", "stride")


def preorder(root: Scope) -> Iterator[tuple[Scope, Scope | None]]:
    """Each scope with its parent."""
    pending: list[tuple[Scope, Scope | None]] = [(root, None)]
    while pending:
        scope, _ = step = pending.pop()
        yield step
        pending += [(child, scope) for child in reversed(scope.children)]


class ScopeTrees:
    def __init__(self, scopes: Sequence[Scope], with_locals: bool) -> None:
        self.abstract: list[Scope] = []  # one tree for each inlined subprogram
        self.imports: list[MDNode] = []
        self._with_locals = with_locals
        self._abstract_scopes: dict[MDNode, Scope] = {}
        self._declaring: set[MDNode] = set()
        for scope in scopes:
            if scope.inlined_at:
                self._abstract_scope(scope.node)
        if with_locals and scopes:
            self._add_abstract_locals(scopes)
            self._add_retained(
                scopes[0].node, {scope.node: scope for scope in scopes if not scope.inlined_at}
            )
        else:
            for scope in scopes:
                scope.locals = []

    def is_worth_an_entry(self, block: Scope) -> bool:
        """A block that declares nothing leaves its inner scopes to its parent."""
        return self._with_locals and (bool(block.locals) or block.node in self._declaring)

    def _abstract_scope(self, node: MDNode) -> Scope:
        known, missing, outer = self._abstract_scopes, [], None
        for link in chain(node, "scope"):
            if link in known:
                outer = known[link]
                break
            if link.kind != "DILexicalBlockFile":
                missing.append(link)
            if link.kind == "DISubprogram":
                break
        for link in reversed(missing):
            known[link] = Scope(link, None)
            (outer.children if outer else self.abstract).append(known[link])
            outer = known[link]
        assert outer
        return outer

    def _add_abstract_locals(self, scopes: Sequence[Scope]) -> None:
        for scope in scopes:
            if scope.node in self._abstract_scopes:
                self._abstract_scopes[scope.node].locals += [Local(local.node) for local in scope.locals]
        for root in self.abstract:
            for node in listed(root.node, "retainedNodes"):
                if home := linked(node, "scope"):
                    self._abstract_scope(home)
            self._add_retained(root.node, self._abstract_scopes)

    def _add_retained(self, subprogram: MDNode, scopes: dict[MDNode, Scope]) -> None:
        for node in listed(subprogram, "retainedNodes"):
            home = block_of(linked(node, "scope") or subprogram)
            if home in scopes and node.kind in _LOCALS:
                scopes[home].locals.append(Local(node))
            elif home in scopes:
                self._declaring.add(home)
                self.imports.append(node)


def in_order(locals_: Sequence[Local]) -> list[Local]:
    """Parameters by their number, then variables, then labels. Of two for one node or number, the first."""
    unique: dict[object, Local] = {}
    for local in locals_:
        unique.setdefault(local.node.get("arg") or local.node, local)
    parameters = [unique.pop(number) for number in sorted(key for key in unique if isinstance(key, int))]
    variables = {local.node: local for local in unique.values() if local.node.kind != "DILabel"}
    labels = [local for local in unique.values() if local.node.kind == "DILabel"]
    return [*parameters, *_bounds_first(variables), *labels]


def _bounds_first(variables: dict[MDNode, Local]) -> Iterator[Local]:
    """An array's type refers to the variables that hold its bounds, so those come before the array."""
    pending, opened = [*reversed(variables)], set()
    while pending:
        node = pending[-1]
        if node in variables and node not in opened:
            opened.add(node)
            pending += [bound for bound in _bounds(node) if bound not in opened]
        elif variables.get(pending.pop()):
            yield variables.pop(node)


def _bounds(variable: MDNode) -> list[MDNode]:
    type_ = linked(variable, "type")
    if type_ is None or type_.kind != "DICompositeType":
        return []
    dimensions = listed(type_, "elements", "DISubrange", "DIGenericSubrange")
    links = [linked(type_, field) for field in _ARRAY_FIELDS]
    links += [linked(dimension, field) for dimension in dimensions for field in _DIMENSION_FIELDS]
    return [link for link in links if link]
