"""The tree of a function's lexical blocks and inlined calls, and the code that each covers."""

from __future__ import annotations

from pylit_sim.codegen.code import Code
from pylit_sim.codegen.machine import DebugValue, Entity
from pylit_sim.dwarf.facts import Scope
from pylit_sim.dwarf.nodes import MalformedDebugInfo, block_of, linked
from pylit_sim.ir.metadata import MDNode

_Key = tuple[MDNode, MDNode | None]


class ScopeMap:
    def __init__(self, code: Code, subprogram: MDNode) -> None:
        self.root = Scope(subprogram, None)
        self.positions: dict[Scope, list[tuple[int, int]]] = {}  # from the first instruction, past the last
        self._scopes: dict[_Key, Scope] = {(subprogram, None): self.root}
        self._parents: dict[Scope, Scope] = {}
        self._by_location: dict[MDNode, Scope] = {}
        self._open: dict[Scope, int] = {}  # the path from the root to the current scope, with their starts
        self.in_order = [self.root]
        self._measure(code)
        for scope, ranges in self.positions.items():
            if scope is not self.root:
                scope.spans = [span for pair in ranges for span in code.spans(*pair)]

    def of_entity(self, entity: Entity) -> Scope | None:
        """None if no code is left in the entity's scope."""
        scope = linked(entity.node, "scope")
        return self._scopes.get((block_of(scope), entity.inlined_at)) if scope else None

    def _of_location(self, location: MDNode) -> Scope:
        if location not in self._by_location:
            self._by_location[location] = self._scope(_key(location))
        return self._by_location[location]

    def _scope(self, key: _Key) -> Scope:
        missing: dict[_Key, None] = {}
        while key not in self._scopes:
            node, inlined_at = key
            outer = linked(node, "scope") if node.kind == "DILexicalBlock" else None
            if key in missing or not (outer or (inlined_at and node.kind == "DISubprogram")):
                raise MalformedDebugInfo("the scope of a location does not lead to its function")
            missing[key] = None
            key = (block_of(outer), inlined_at) if outer else _key(inlined_at or node)
        scope, is_hidden = self._scopes[key], False
        for key in reversed(missing):
            # Code that is inlined from a unit with no debug info counts as the caller's.
            unit = linked(key[0], "unit")
            is_hidden = bool(unit and not unit.get("emissionKind")) or (
                is_hidden and key[0].kind != "DISubprogram"
            )
            if not is_hidden:
                scope.children.append(Scope(*key))
                self._parents[scope.children[-1]] = scope
                scope = scope.children[-1]
            self._scopes[key] = scope
        self.in_order += [self._scopes[key] for key in missing if self._scopes[key].node is key[0]]
        return scope

    def _measure(self, code: Code) -> None:
        """An instruction with no location belongs to the scope of the one before it in its block."""
        current, end = None, 0
        for block, start in zip(code.function.blocks, code.block_starts, strict=False):
            has_begun = False
            for position, instruction in enumerate(block.instructions, start):
                if isinstance(instruction, DebugValue) or not (instruction.location or has_begun):
                    continue
                if instruction.location and self._of_location(instruction.location) is not current:
                    current = self._of_location(instruction.location)
                    self._enter(current, position, end)
                has_begun, end = True, position + 1
        self._enter(None, end, end)

    def _enter(self, scope: Scope | None, position: int, end_of_previous: int) -> None:
        entered = []
        while scope and scope not in self._open:
            entered.append(scope)
            scope = self._parents.get(scope)
        while self._open and next(reversed(self._open)) is not scope:
            left, start = self._open.popitem()
            self.positions.setdefault(left, []).append((start, end_of_previous))
        self._open.update(dict.fromkeys(reversed(entered), position))


def _key(location: MDNode) -> _Key:
    scope = linked(location, "scope")
    if scope is None or location.kind != "DILocation":
        raise MalformedDebugInfo("a location has no scope")
    return block_of(scope), linked(location, "inlinedAt")
