"""The nest of cycles in a control flow graph, reducible or not."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence

from pylit_sim.ir.module import BasicBlock
from pylit_sim.verifier.report import limit_nesting


class Cycle:
    """A strongly connected set of blocks. Its child cycles are those that remain without its header."""

    def __init__(self, blocks: Sequence[BasicBlock], entries: list[BasicBlock], parent: Cycle | None) -> None:
        self.blocks = dict.fromkeys(blocks)
        self.entries = entries  # the header first
        self.parent = parent
        self.depth: int = parent.depth + 1 if parent else 1


def innermost_cycles(
    order: Sequence[BasicBlock], predecessors: Mapping[BasicBlock, Sequence[BasicBlock]]
) -> dict[BasicBlock, Cycle]:
    """The smallest cycle around each block that is in one. `order` is a reverse postorder of the graph."""
    rank = {block: index for index, block in enumerate(order)}
    innermost: dict[BasicBlock, Cycle] = {}
    pending: list[tuple[Sequence[BasicBlock], Cycle | None]] = [(order, None)]
    while pending:
        blocks, parent = pending.pop()
        for component in _components(blocks, predecessors):
            if len(component) > 1 or component[0] in component[0].successors:
                members = sorted(component, key=rank.__getitem__)
                inside = set(members)
                entries = [
                    block
                    for block in members
                    if any(source in rank and source not in inside for source in predecessors[block])
                ]
                cycle = Cycle(members, entries, parent)
                limit_nesting(cycle.depth, "convergence tokens in cycles")
                innermost.update(dict.fromkeys(members, cycle))
                pending.append((members[1:], cycle))
    return innermost


def _components(
    order: Collection[BasicBlock], predecessors: Mapping[BasicBlock, Sequence[BasicBlock]]
) -> Iterator[list[BasicBlock]]:
    """In reverse postorder, a block and the unclaimed blocks that reach it are strongly connected."""
    unclaimed = set(order)
    for root in order:
        if root in unclaimed:
            unclaimed.remove(root)
            component = [root]
            for block in component:
                sources = [source for source in dict.fromkeys(predecessors[block]) if source in unclaimed]
                unclaimed.difference_update(sources)
                component += sources
            yield component
