"""Which subprogram a scope lies in, and whether a variable belongs with a location."""

from __future__ import annotations

from pylit_sim.ir.metadata import MDNode

LEXICAL_BLOCKS = ("DILexicalBlock", "DILexicalBlockFile")
LOCAL_SCOPES = ("DISubprogram", *LEXICAL_BLOCKS)
WRONG_SUBPROGRAM = "mismatched subprogram between #dbg record variable and DILocation"
WRONG_INLINED_AT = "Expected inlined-at fields to agree"


class Scopes:
    """Follows chains of scopes and of inlined-at locations, each link once."""

    def __init__(self) -> None:
        self._ends: dict[MDNode, MDNode | None] = {}

    def subprogram(self, scope: object) -> MDNode | None:
        """The DISubprogram around a local scope; None if the chain is broken or circular."""
        if isinstance(scope, MDNode) and scope.kind in LEXICAL_BLOCKS:
            scope = self._follow(scope, "scope", LEXICAL_BLOCKS)
        return scope if isinstance(scope, MDNode) and scope.kind == "DISubprogram" else None

    def outermost_location(self, location: MDNode) -> MDNode | None:
        """The last of a DILocation's inlined-at chain; None if that is broken or circular."""
        end = self._follow(location, "inlinedAt", ("DILocation",))
        return end if end is not None and end.kind == "DILocation" else None

    def _follow(self, start: MDNode, link: str, kinds: tuple[str, ...]) -> MDNode | None:
        """The first node that is of another kind or has no link."""
        ends = self._ends
        path = []
        node: MDNode | None = start
        while node is not None and node.kind in kinds and node.fields[link] is not None:
            if node in ends:
                node = ends[node]
                break
            ends[node] = None  # What a cycle finds when it comes back here.
            path.append(node)
            target = node.fields[link]
            node = target if isinstance(target, MDNode) else None
        for step in path:
            ends[step] = node
        return node


def location_mismatch(variable: MDNode, location: MDNode, scopes: Scopes | None = None) -> str | None:
    """Why a DILocalVariable or DILabel may not be described at a DILocation; None if it may.

    Both must lie in the same subprogram. A variable that carries its own `inlinedAt`, as in IR of 2015,
    must also name the same inlined call as the location. Pass one `Scopes` to many calls to share its work.
    """
    scopes = scopes or Scopes()
    home, place = scopes.subprogram(variable.get("scope")), scopes.subprogram(location.get("scope"))
    if home is not None and place is not None and home is not place:
        return WRONG_SUBPROGRAM
    inlined_at = variable.get("inlinedAt")
    if inlined_at is not None and inlined_at is not location.get("inlinedAt"):
        return WRONG_INLINED_AT
    return None
