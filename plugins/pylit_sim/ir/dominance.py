"""Dominator trees over any graph of hashable blocks.

The tree comes from the Lengauer-Tarjan semidominators and a nearest-ancestor pass, so it takes close to
linear time on every graph. Nothing here recurses.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from functools import cached_property
from typing import Generic, TypeVar

Block = TypeVar("Block", bound=Hashable)


class DominatorTree(Generic[Block]):
    """Which blocks lie on every path from the entry to a block."""

    def __init__(self, entry: Block, successors: Callable[[Block], Iterable[Block]]) -> None:
        self._blocks: list[Block] = []
        self._number: dict[Block, int] = {}
        self._predecessors: list[list[int]] = []
        self._idom = _immediate_dominators(self._search(entry, successors), self._predecessors)
        self._first, self._size = _subtree_spans(self._idom)

    def _search(self, entry: Block, successors: Callable[[Block], Iterable[Block]]) -> list[int]:
        """Number the reachable blocks depth first, and return the parent of each in that search."""
        parents: list[int] = []
        edges = [(-1, entry)]
        while edges:
            source, block = edges.pop()
            number = self._number.get(block)
            if number is None:
                number = self._number[block] = len(parents)
                self._blocks.append(block)
                self._predecessors.append([])
                parents.append(max(source, 0))
                edges.extend(reversed([(number, target) for target in successors(block)]))
            if source >= 0:
                self._predecessors[number].append(source)
        return parents

    def is_reachable(self, block: Block) -> bool:
        return block in self._number

    def dominates(self, above: Block, below: Block) -> bool:
        """Every block dominates itself, and also all unreachable blocks."""
        inner = self._number.get(below)
        if inner is None:
            return True
        outer = self._number.get(above)
        return outer is not None and 0 <= self._first[inner] - self._first[outer] < self._size[outer]

    def children(self, block: Block) -> list[Block]:
        return self._children.get(block, [])

    @cached_property
    def _children(self) -> dict[Block, list[Block]]:
        children: dict[Block, list[Block]] = {}
        for number in range(1, len(self._blocks)):
            children.setdefault(self._blocks[self._idom[number]], []).append(self._blocks[number])
        return children

    @cached_property
    def preorder(self) -> list[Block]:
        """The reachable blocks, each before the blocks that it dominates."""
        return sorted(self._blocks, key=self.preorder_index)

    def preorder_index(self, block: Block) -> int:
        return self._first[self._number[block]]

    def frontier(self, block: Block) -> list[Block]:
        """The joins where the block's dominance ends."""
        return self._frontiers.get(block, [])

    @cached_property
    def _frontiers(self) -> dict[Block, list[Block]]:
        frontiers: dict[Block, list[Block]] = {}
        for join, predecessors in enumerate(self._predecessors):
            stop = self._idom[join] if join else -1
            marked: set[int] = set()
            for runner in predecessors:
                while runner != stop and runner not in marked:
                    marked.add(runner)
                    frontiers.setdefault(self._blocks[runner], []).append(self._blocks[join])
                    runner = self._idom[runner]
        return frontiers


def _semidominators(parents: list[int], predecessors: list[list[int]]) -> list[int]:
    semi = list(range(len(parents)))
    lowest = semi[:]  # The least semidominator between a block and its compressed ancestor.
    ancestor = parents[:]
    for block in range(len(parents) - 1, 0, -1):
        best = parents[block]
        for source in predecessors[block]:
            path = []
            top = source
            while ancestor[top] > block:
                path.append(top)
                top = ancestor[top]
            for step in reversed(path):
                lowest[step] = min(lowest[step], lowest[top])
                ancestor[step] = ancestor[top]
                top = step
            best = min(best, lowest[source])
        semi[block] = lowest[block] = best
    return semi


def _immediate_dominators(parents: list[int], predecessors: list[list[int]]) -> list[int]:
    """Each block's nearest tree ancestor that is numbered no higher than its semidominator."""
    semi = _semidominators(parents, predecessors)
    idom = parents[:]
    # Skew-binary jump pointers keep each climb logarithmic, however deep the tree is.
    depth = [0] * len(parents)
    jump = [0] * len(parents)
    for block in range(1, len(parents)):
        above = parents[block]
        while above > semi[block]:
            above = jump[above] if jump[above] > semi[block] else idom[above]
        idom[block] = above
        depth[block] = depth[above] + 1
        far = jump[above]
        jump[block] = jump[far] if depth[above] - depth[far] == depth[far] - depth[jump[far]] else above
    return idom


def _subtree_spans(idom: list[int]) -> tuple[list[int], list[int]]:
    """Each block's position in a preorder walk of the tree, and the size of its subtree."""
    size = [1] * len(idom)
    for block in range(len(idom) - 1, 0, -1):
        size[idom[block]] += size[block]
    first = [0] * len(idom)
    next_free = [1] * len(idom)
    for block in range(1, len(idom)):
        first[block] = next_free[idom[block]]
        next_free[idom[block]] += size[block]
        next_free[block] = first[block] + 1
    return first, size
