"""Debug info in inlined code: every location is now inlined at the call."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from pylit_sim.ir.instructions import Alloca, Call, Instruction
from pylit_sim.ir.metadata import TUPLE, MDNode, NodeTable
from pylit_sim.passes.calls import intrinsic_name
from pylit_sim.passes.pointers import is_static


def move_locations(
    nodes: NodeTable, call: Call, code: Iterable[Instruction], callee_has_debug_info: bool
) -> None:
    if call.debug_loc is None:
        return
    site = _CallSite(nodes, call.debug_loc)
    for instruction in code:
        if loop := instruction.metadata.get("llvm.loop"):
            instruction.metadata = {**instruction.metadata, "llvm.loop": site.loop(loop)}
        if instruction.debug_loc is not None:
            instruction.debug_loc = site.inlined(instruction.debug_loc)
        elif not callee_has_debug_info and not _needs_no_location(instruction):
            instruction.debug_loc = site.location
        for record in instruction.records:
            record.debug_loc = record.debug_loc and site.inlined(record.debug_loc)


def _needs_no_location(instruction: Instruction) -> bool:
    is_slot = isinstance(instruction, Alloca) and is_static(instruction)
    return is_slot or intrinsic_name(instruction) == "llvm.pseudoprobe"


class _CallSite:
    def __init__(self, nodes: NodeTable, location: MDNode) -> None:
        self._nodes = nodes
        self.location = nodes.node("DILocation", **{**location.fields, "atomGroup": 0, "atomRank": 0})
        # Distinct, so that two calls on one line and column stay two inlined calls.
        self._calls: dict[MDNode | None, MDNode] = {
            None: self._inlined_call(location, location.get("inlinedAt"))
        }

    def _inlined_call(self, location: MDNode, inlined_at: MDNode | None) -> MDNode:
        place = {name: location.get(name) for name in ("line", "column", "scope")}
        return self._nodes.node("DILocation", distinct=True, inlinedAt=inlined_at, **place)

    def inlined(self, location: MDNode) -> MDNode:
        """The location with this call at the outer end of its chain."""
        chain, outer = [], location.get("inlinedAt")
        while outer not in self._calls:
            chain.append(outer)
            outer = outer.get("inlinedAt")
        for call in reversed(chain):
            self._calls[call] = self._inlined_call(call, self._calls[call.get("inlinedAt")])
        fields = {**location.fields, "inlinedAt": self._calls[location.get("inlinedAt")]}
        return self._nodes.node("DILocation", **fields)

    def loop(self, loop: MDNode) -> MDNode:
        """A new loop identifier. Locations may lie at any depth in it, as in the follow-ups of a loop."""
        new = MDNode(TUPLE, distinct=True)
        new.elements = (new, *(self._property(part, {loop}) for part in loop.elements[1:]))
        return new

    def _property(self, node: Any, enclosing: set[MDNode]) -> Any:
        if not isinstance(node, MDNode) or node in enclosing:
            return node
        if node.kind != TUPLE:
            return self.inlined(node) if node.kind == "DILocation" else node
        parts = tuple(self._property(part, enclosing | {node}) for part in node.elements)
        if parts == tuple(node.elements):
            return node
        new = MDNode(TUPLE, distinct=node.distinct)
        new.elements = tuple(new if part is node else part for part in parts)
        return self._nodes.unique(new)


def renew_assign_ids(nodes: NodeTable, code: Iterable[Instruction]) -> None:
    """The assignments of each inlined copy are its own."""
    renewed: dict[MDNode, MDNode] = {}

    def new_id(old: MDNode) -> MDNode:
        return renewed.setdefault(old, nodes.node("DIAssignID", distinct=True))

    for instruction in code:
        if old := instruction.metadata.get("DIAssignID"):
            instruction.metadata = {**instruction.metadata, "DIAssignID": new_id(old)}
        for record in instruction.records:
            record.assign_id = record.assign_id and new_id(record.assign_id)
