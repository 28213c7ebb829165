"""Source locations for code that stands for no single place in the source."""

from __future__ import annotations

from pylit_sim.ir.metadata import MDNode, NodeTable


def without_line(nodes: NodeTable, location: MDNode) -> MDNode:
    """Line 0 in the same scope and the same inlined call."""
    return nodes.node("DILocation", scope=location.get("scope"), inlinedAt=location.get("inlinedAt"))


def merge_locations(nodes: NodeTable, first: MDNode | None, second: MDNode | None) -> MDNode | None:
    """What two locations have in common: inlined calls, a scope, and perhaps a line and a column."""
    if first is None or second is None:
        return None
    if first is second:
        return first
    merged = None
    for one, other in zip(_frames(first), _frames(second), strict=False):
        if one is other and merged is one.get("inlinedAt") and one.distinct:
            merged = one
            continue
        inner = _merge_in_frame(nodes, one, other, merged)
        if inner is None:
            break
        merged = inner
    return merged or nodes.node("DILocation", scope=first.get("scope"))


def _frames(location: MDNode) -> list[MDNode]:
    """The calls that a location was inlined at, from the outermost, and then itself."""
    return _chain(location, "inlinedAt")[::-1]


def _chain(node: MDNode | None, field: str) -> list[MDNode]:
    chain: dict[MDNode, None] = {}
    while isinstance(node, MDNode) and node not in chain:
        chain[node] = None
        node = None if node.kind == "DISubprogram" else node.get(field)
    return list(chain)


def _merge_in_frame(nodes: NodeTable, one: MDNode, other: MDNode, call: MDNode | None) -> MDNode | None:
    """None if the two lie in different functions."""
    scopes = set(_chain(one.get("scope"), "scope"))
    scope = next((each for each in _chain(other.get("scope"), "scope") if each in scopes), None)
    if scope is None:
        return None
    files = {each.get("file") for each in (scope, one.get("scope"), other.get("scope"))}
    if len(files) > 1 or one.get("line") != other.get("line"):
        return nodes.node("DILocation", scope=scope, inlinedAt=call)
    column = one.get("column") if one.get("column") == other.get("column") else 0
    atoms = [(each.get("atomRank"), each.get("atomGroup")) for each in (one, other) if each.get("atomGroup")]
    rank, group = min(atoms, default=(0, 0))
    fields = {"line": one.get("line"), "column": column, "atomRank": rank, "atomGroup": group}
    return nodes.node("DILocation", scope=scope, inlinedAt=call, **fields)
