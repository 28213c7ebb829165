"""Finds the entry of a metadata node, and builds it when it is first needed.

A builder is a generator. It yields `(unit, node)` to get that node's entry, or another generator to have it
run. The catalog keeps the stack, so a chain of types may be as long as memory allows.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from pylit_sim.dwarf import declarations, types
from pylit_sim.dwarf.entries import Entry, Steps
from pylit_sim.dwarf.names import announce_type
from pylit_sim.dwarf.nodes import MalformedDebugInfo, block_of, chain, has_flag, tag_of
from pylit_sim.dwarf.type_units import TypeUnits
from pylit_sim.dwarf.units import Shared, Unit
from pylit_sim.ir.metadata import MDNode

# For each kind of node: its tag (if empty, the node has its own), and what fills in the entry.
_BUILDERS: dict[str, tuple[str, Callable[[Entry, MDNode], Steps]]] = {
    "DIBasicType": ("", types.basic),
    "DIFixedPointType": ("", types.fixed_point),
    "DIStringType": ("", types.string),
    "DISubrangeType": ("subrange_type", types.subrange),
    "DISubroutineType": ("subroutine_type", types.subroutine),
    "DIDerivedType": ("", types.derived),
    "DICompositeType": ("", types.composite),
    "DISubprogram": ("subprogram", declarations.subprogram),
    "DINamespace": ("namespace", declarations.namespace),
    "DIModule": ("module", declarations.module),
    "DICommonBlock": ("common_block", declarations.common_block),
    "DIGlobalVariable": ("variable", declarations.global_variable),
    "DIImportedEntity": ("", declarations.imported_entity),
}
_REPEATED_IN_EACH_UNIT = ("DINamespace", "DIModule", "DICommonBlock", "DIGlobalVariable", "DIImportedEntity")
_FIRST_VERSION_OF_QUALIFIER = {"restrict_type": 3, "atomic_type": 5}


class Catalog:
    def __init__(self, shared: Shared) -> None:
        self._type_units = TypeUnits(shared)
        self._rooted: set[MDNode] = set()

    def entry(self, unit: Unit, node: MDNode) -> Entry | None:
        entry: Entry | None = unit.known(node) or self.run(self._build(unit, node))
        return entry

    def run(self, steps: Steps) -> Any:
        stack, answer = [steps], None
        while stack:
            try:
                request = stack[-1].send(answer)
            except StopIteration as finished:
                stack.pop()
                answer = finished.value
                continue
            answer = None
            if not isinstance(request, tuple):
                stack.append(request)
            elif request[1] is not None:
                answer = request[0].known(request[1])
                if answer is None:
                    stack.append(self._build(request[0], request[1]))
        return answer

    def _build(self, unit: Unit, node: MDNode) -> Steps:
        if node.kind == "DILexicalBlockFile" and block_of(node) is not node:
            return (yield unit, block_of(node))
        if node.kind not in _BUILDERS:
            return None
        tag, fill = _BUILDERS[node.kind]
        tag = tag or tag_of(node)
        if _is_too_new(unit, node):
            return (yield unit, next((t for t in chain(node, "baseType") if not _is_too_new(unit, t)), None))
        self._check_prerequisites(node)
        parent = yield from declarations.parent_of(unit, node)
        entries = unit.entries if node.kind in _REPEATED_IN_EACH_UNIT else parent.unit.common
        if entry := unit.known(node) or entries.get(node):  # Building a class builds its members.
            return entry
        entry = entries[node] = parent.child(tag, node)
        if self._type_units.takes(node):
            yield self._type_units.refer(entry, node)
            return entry
        # LLVM leaves a subrange type out of the tables of names.
        if (
            node.kind.endswith("Type")
            and node.kind != "DISubrangeType"
            and not has_flag(node, "StaticMember")
        ):
            announce_type(entry, node)
        yield from fill(entry, node)
        return entry

    def _check_prerequisites(self, root: MDNode) -> None:
        """An entry that must come after itself would be sought for ever."""
        path = {root: declarations.prerequisites(root)}
        while path:
            node = next(reversed(path))
            following = next((each for each in path[node] if each not in self._rooted), None)
            if following in path:
                raise MalformedDebugInfo(f"the scope of a {following.kind} leads back to it")
            if following:
                path[following] = declarations.prerequisites(following)
            else:
                self._rooted.add(path.popitem()[0])


def _is_too_new(unit: Unit, node: MDNode) -> bool:
    """Whether the node is a qualifier that this version of DWARF has no tag for."""
    return node.kind == "DIDerivedType" and unit.settings.version < _FIRST_VERSION_OF_QUALIFIER.get(
        tag_of(node), 0
    )
