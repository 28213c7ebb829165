"""Metadata nodes.

An operand is a node, a `str` (`!"text"`), a value (`i32 1`) or None (`null`).
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Any, TypeAlias

from pylit_sim.ir.node_kinds import NODE_KINDS
from pylit_sim.ir.values import Value

TUPLE = "MDTuple"
_NO_FIELDS: dict[str, Any] = {}


class MDNode:
    """A node of the kind `TUPLE`, or of one named as in the text: "DILocation".

    `fields` has every field of the kind (see `node_kinds`), with its default where the text has none.
    `elements` are the operands of a tuple or a GenericDINode, the values of a DIArgList, or the integers
    of a DIExpression. Equal nodes that are not distinct are the same object, so compare with `is`, make
    nodes with a `NodeTable`, and change only distinct nodes in place.
    """

    __slots__ = ("distinct", "elements", "fields", "kind")

    def __init__(
        self,
        kind: str,
        fields: dict[str, Any] = _NO_FIELDS,
        elements: Sequence[Any] = (),
        distinct: bool = False,
    ) -> None:
        self.kind = kind
        self.fields = fields
        self.elements = elements
        self.distinct = distinct

    def __repr__(self) -> str:
        return f"<{self.kind}>"

    def get(self, field: str) -> Any:
        """A field's value; None if this kind of node has no such field."""
        return self.fields.get(field)

    def operands(self) -> Sequence[Metadata]:
        """The metadata that this node refers to, in the order in which nodes get their numbers."""
        if self.kind == "DIExpression":
            return ()
        if not self.fields or self.elements:
            return self.elements
        values = map(self.fields.__getitem__, NODE_KINDS[self.kind].operands)
        return [value for value in values if not isinstance(value, int)]

    def key(self) -> Hashable:
        """Equal for nodes of equal content."""
        return (self.kind, *self.fields.values(), *self.elements)


Metadata: TypeAlias = MDNode | str | Value | None


class NodeTable:
    """The uniqued nodes of a module: `module.nodes`."""

    def __init__(self) -> None:
        self._nodes: dict[Hashable, MDNode] = {}

    def __iter__(self) -> Iterator[MDNode]:
        return iter(self._nodes.values())

    def unique(self, node: MDNode) -> MDNode:
        """The one node with this content."""
        return node if node.distinct else self._nodes.setdefault(node.key(), node)

    def merge(self, duplicates: dict[MDNode, MDNode], distinct: list[MDNode]) -> Callable[[MDNode], MDNode]:
        """Replace nodes by their equals in every node, and so on for the nodes that this makes equal.

        The result gives the survivor for any node.
        """
        users: defaultdict[MDNode, list[MDNode]] = defaultdict(list)
        for node in (*self, *distinct):
            for operand in node.operands():
                if isinstance(operand, MDNode):
                    users[operand].append(node)

        def survivor(operand: Any) -> Any:
            while isinstance(operand, MDNode) and operand in duplicates:
                operand = duplicates[operand]
            return operand

        # In rounds, so that a long list is rebuilt once for all its members that fell together.
        self._nodes = {key: node for key, node in self._nodes.items() if node not in duplicates}
        fallen = list(duplicates)
        while fallen:
            stale = dict.fromkeys(user for node in fallen for user in users[node])
            for node in fallen:
                users[survivor(node)] += users.pop(node)
            fallen = []
            for user in stale:
                if user not in duplicates and (equal := self._rewrite(user, survivor)) is not user:
                    duplicates[user] = equal
                    fallen.append(user)
        return survivor

    def _rewrite(self, node: MDNode, replace: Callable[[Any], Any]) -> MDNode:
        if self._nodes.get(node.key()) is node:
            del self._nodes[node.key()]
        node.fields = {name: replace(value) for name, value in node.fields.items()}
        node.elements = (*map(replace, node.elements),)
        node.distinct = node.distinct or node in node.operands()
        return self.unique(node)

    def node(self, kind: str, *, distinct: bool = False, **fields: Any) -> MDNode:
        """As in `node("DILocation", line=0, scope=scope)`."""
        return self.unique(MDNode(kind, {**NODE_KINDS[kind].defaults, **fields}, (), distinct))

    def tuple(self, elements: Iterable[Metadata] = ()) -> MDNode:
        return self.unique(MDNode(TUPLE, elements=(*elements,)))

    def expression(self, elements: Iterable[int] = ()) -> MDNode:
        """A DIExpression. Its elements are unsigned 64-bit integers."""
        return self.unique(MDNode("DIExpression", elements=(*elements,)))

    def arg_list(self, values: Iterable[Value]) -> MDNode:
        return self.unique(MDNode("DIArgList", elements=(*values,)))
