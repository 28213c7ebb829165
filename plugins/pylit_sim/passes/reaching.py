"""Which store each load of a stack slot reads, and where stores from several paths meet.

This only looks; `mem2reg` acts on the answer. Merges are first placed wherever definitions meet and then
dropped unless a load needs them, so no step costs a pass over the function for each slot.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from typing import NamedTuple, TypeAlias

from pylit_sim.ir.instructions import Alloca, Instruction
from pylit_sim.ir.metadata import MDNode
from pylit_sim.ir.module import BasicBlock
from pylit_sim.ir.values import Value
from pylit_sim.passes.editor import FunctionEditor


class Merge:
    """A slot's contents on entry to a block where definitions meet."""

    def __init__(self, slot: Alloca, block: BasicBlock) -> None:
        self.slot = slot
        self.block = block
        self.edges: list[Edge] = []


Definition: TypeAlias = Instruction | Merge | None
"""A store, a merge, or nothing written yet."""


class Edge(NamedTuple):
    source: BasicBlock
    definition: Definition
    location: MDNode | None
    """That of the last store on the path by which the search came, even if merges followed it."""


class Reaching(NamedTuple):
    loads: dict[Instruction, Definition]
    """The reachable loads, each after those that dominate it."""
    merges: list[Merge]


def find_definitions(editor: FunctionEditor, accesses: Mapping[Alloca, Sequence[Instruction]]) -> Reaching:
    """`accesses` has the loads and stores of each slot."""
    merges_in: defaultdict[BasicBlock, list[Merge]] = defaultdict(list)
    accesses_in: defaultdict[BasicBlock, list[Instruction]] = defaultdict(list)
    horizon = _Horizon(editor)
    for slot, instructions in accesses.items():
        for block in _meeting_points(editor, horizon, instructions):
            merges_in[block].append(Merge(slot, block))
        for instruction in instructions:
            accesses_in[instruction.parent].append(instruction)
    for in_block in accesses_in.values():
        in_block.sort(key=editor.rank)
    loads = _search(editor.function.blocks[0], merges_in, accesses_in)
    return Reaching(loads, _needed_merges(loads))


class _Horizon:
    """A quick way to see that a block cannot lead to some others: it leads only to later ones."""

    def __init__(self, editor: FunctionEditor) -> None:
        self.position = {block: number for number, block in enumerate(editor.function.blocks)}
        self.earliest_reached: dict[BasicBlock, int] = {}
        for start, number in self.position.items():
            pending = [start]
            while pending:
                block = pending.pop()
                if block not in self.earliest_reached:
                    self.earliest_reached[block] = number
                    pending += editor.predecessors[block]


def _meeting_points(
    editor: FunctionEditor, horizon: _Horizon, accesses: Sequence[Instruction]
) -> Iterator[BasicBlock]:
    """The iterated dominance frontier of the stores, without the blocks that plainly need no merge.

    Without these bounds, each local variable of a deep nest would get merges all the way out.
    """
    tree = editor.dominators
    loads = [each for each in accesses if each.opcode == "load" and tree.is_reachable(each.parent)]
    stores = [each for each in accesses if each.opcode == "store" and tree.is_reachable(each.parent)]
    if not loads or not stores:
        return
    last_load = max(horizon.position[load.parent] for load in loads)
    # A slot that one store sets before every load needs no merge outside the region which that dominates.
    first = reduce(lambda best, store: store if editor.dominates(store, best) else best, stores)
    top = first.parent if all(editor.dominates(first, load) for load in loads) else editor.function.blocks[0]
    found = {top}
    pending = list({store.parent: None for store in stores})
    while pending:
        for block in tree.frontier(pending.pop()):
            if (
                block not in found
                and tree.dominates(top, block)
                and horizon.earliest_reached[block] <= last_load
            ):
                found.add(block)
                pending.append(block)
                yield block


def _search(
    entry: BasicBlock,
    merges_in: Mapping[BasicBlock, Sequence[Merge]],
    accesses_in: Mapping[BasicBlock, Sequence[Instruction]],
) -> dict[Instruction, Definition]:
    """Carry each slot's definition depth first along every edge. Edges join a merge in this order."""
    loads: dict[Instruction, Definition] = {}
    # Each slot's definitions along the current path, and the order in which to take them back.
    history: defaultdict[Value, list[tuple[Definition, MDNode | None]]] = defaultdict(lambda: [(None, None)])
    changes: list[Value] = []
    visited = set()
    pending = [(entry, entry, 1, 0)]
    while pending:
        source, block, edge_count, change_count = pending.pop()
        while len(changes) > change_count:
            history[changes.pop()].pop()
        merges = merges_in.get(block, ())
        for merge in merges:
            merge.edges += [Edge(source, *history[merge.slot][-1])] * edge_count
        if block in visited:
            continue
        visited.add(block)
        for merge in merges:
            history[merge.slot].append((merge, history[merge.slot][-1][1]))
            changes.append(merge.slot)
        for access in accesses_in.get(block, ()):
            slot = access.operands[-1]
            if access.opcode == "load":
                loads[access] = history[slot][-1][0]
            else:
                history[slot].append((access, access.debug_loc))
                changes.append(slot)
        targets = Counter(reversed(block.successors))
        pending += [(block, target, count, len(changes)) for target, count in targets.items()]
    return loads


def _needed_merges(loads: Mapping[Instruction, Definition]) -> list[Merge]:
    needed: dict[Merge, None] = {}
    pending = list(loads.values())
    while pending:
        definition = pending.pop()
        if isinstance(definition, Merge) and definition not in needed:
            needed[definition] = None
            pending += [edge.definition for edge in definition.edges]
    return list(needed)
