"""The dominator tree against the definition of dominance, on random graphs."""

import random

import pytest

from pylit_sim.ir.dominance import DominatorTree


def reachable(graph, without=None):
    seen, pending = set(), [0]
    while pending:
        block = pending.pop()
        if block != without and block not in seen:
            seen.add(block)
            pending += graph[block]
    return seen


@pytest.mark.parametrize("size", [1, 3, 6, 10, 25])
def test_agrees_with_the_definition(size):
    rng = random.Random(size)
    for _ in range(60):
        graph = [[rng.randrange(size) for _ in range(rng.choice([1, 1, 2, 2, 3]))] for _ in range(size)]
        tree = DominatorTree(0, graph.__getitem__)
        live = reachable(graph)
        assert sorted(tree.preorder) == sorted(live)
        for above in live:
            ruled = live - reachable(graph, without=above)
            assert {block for block in live if tree.dominates(above, block)} == ruled
            below = [
                block for child in tree.children(above) for block in live if tree.dominates(child, block)
            ]
            assert sorted([above, *below]) == sorted(ruled)
            exits = {target for block in ruled for target in graph[block]}
            assert set(tree.frontier(above)) == exits - (ruled - {above})


def test_unreachable_blocks_are_dominated_by_all_and_dominate_none():
    tree = DominatorTree(0, [[1], [], [1]].__getitem__)
    assert not tree.is_reachable(2)
    assert tree.dominates(1, 2)
    assert not tree.dominates(2, 1)


def test_a_long_chain_needs_no_recursion():
    tree = DominatorTree(0, lambda block: [block + 1, 0] if block < 20_000 else [])
    assert tree.children(19_999) == [20_000]
