"""Source locations for code that stands for no single place in the source."""

from __future__ import annotations

from typing import Any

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
    call = None  # where the frames that are being merged were inlined
    for one, other in zip(_frames(first), _frames(second), strict=False):
        inner = _merge_in_frame(nodes, one, other, call)
        if inner is None:
            break
        merged, call = inner, one if one is other else inner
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
    if len({each.get("file") for each in (scope, one.get("scope"), other.get("scope"))}) > 1:
        # Code that was included twice shares no scope, but it may share a place in the included file.
        places, other_places = _enclosing_places(one), _enclosing_places(other)
        place = next((each for each in other_places if each in places), None)
        if place is None:
            return nodes.node("DILocation", scope=scope, inlinedAt=call)
        scope = _moved_under(nodes, places[place], scope)
        if not place == next(iter(places)) == next(iter(other_places)):
            return nodes.node("DILocation", line=place[1], column=place[2], scope=scope, inlinedAt=call)
    if one.get("line") != other.get("line"):
        return nodes.node("DILocation", scope=scope, inlinedAt=call)
    column = one.get("column") if one.get("column") == other.get("column") else 0
    atom = _shared_atom(one, other)
    return nodes.node("DILocation", line=one.get("line"), column=column, scope=scope, inlinedAt=call, **atom)


def _shared_atom(one: MDNode, other: MDNode) -> dict[str, Any]:
    """The stronger of two key-instruction marks. A group's number means nothing in another inlined call."""
    marks = [(each.get("atomRank"), each.get("atomGroup")) for each in (one, other) if each.get("atomGroup")]
    if not marks or one.get("inlinedAt") is not other.get("inlinedAt"):
        return {}
    rank, group = min(marks)
    return {"atomRank": rank, "atomGroup": group}


def _moved_under(nodes: NodeTable, scope: MDNode, parent: MDNode) -> MDNode:
    if scope in _chain(parent, "scope"):
        return scope
    if scope.kind == "DILexicalBlockFile" and scope.get("file") is parent.get("file"):
        return parent
    return nodes.node(scope.kind, **{**scope.fields, "scope": parent})


def _enclosing_places(location: MDNode) -> dict[tuple[MDNode | None, int, int], MDNode]:
    """The file, line and column of each scope around a location, from the innermost."""
    places: dict[tuple[MDNode | None, int, int], MDNode] = {}
    line, column = location.get("line"), location.get("column")
    for scope in _chain(location.get("scope"), "scope"):
        if scope.kind != "DILexicalBlockFile":  # This kind has no position of its own.
            line, column = scope.get("line"), scope.get("column") or 0
        places.setdefault((scope.get("file"), line, column), scope)
    return places
