"""Building the PHIs that stand for merges, and removing those that merge nothing."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Iterable, Mapping, Sequence
from functools import partial, reduce

from pylit_sim.ir.instructions import Alloca, Phi
from pylit_sim.ir.module import BasicBlock, Function
from pylit_sim.ir.types import Type
from pylit_sim.ir.values import Poison, Undef, Value
from pylit_sim.passes.debug import merge_locations
from pylit_sim.passes.editor import FunctionEditor
from pylit_sim.passes.facts import is_never_poison
from pylit_sim.passes.reaching import Definition, Merge


class NewPhis:
    """One PHI for each merge. Their order and names are those that LLVM's tests expect."""

    def __init__(self, editor: FunctionEditor, slots: Sequence[Alloca], merges: Iterable[Merge]) -> None:
        self._editor = editor
        self._block_order = _order_of_first_mention(editor.function)
        slot_order = {slot: number for number, slot in enumerate(slots)}
        ordered = sorted(merges, key=lambda merge: (slot_order[merge.slot], self._block_order[merge.block]))
        self.phis = {merge: Phi(merge.slot.allocated_type, [], []) for merge in ordered}
        versions: Counter[Alloca] = Counter()
        merge_two = partial(merge_locations, editor.module.nodes)
        for merge, phi in self.phis.items():
            phi.name = f"{merge.slot.name}.{versions[merge.slot]}"
            versions[merge.slot] += 1
            phi.operands = [self.value_of(edge.definition, merge.slot.allocated_type) for edge in merge.edges]
            phi.blocks = [edge.source for edge in merge.edges]
            phi.debug_loc = reduce(merge_two, (edge.location for edge in merge.edges))
            editor.insert_after(phi, merge.block)

    def value_of(self, definition: Definition, type_: Type) -> Value:
        if isinstance(definition, Merge):
            return self.phis[definition]
        return Undef(type_) if definition is None else definition.operands[0]

    def simplify(self) -> None:
        """Replace each PHI that has only one value to give."""
        editor = self._editor
        ours = set(self.phis.values())
        # Dominators first, so that a chain of PHIs collapses without its uses moving more than once.
        depth_first = {block: number for number, block in enumerate(editor.dominators.preorder)}
        queue = deque(sorted(self.phis.values(), key=lambda phi: depth_first[phi.parent]))
        queued = set(queue)
        while queue:
            phi = queue.popleft()
            queued.remove(phi)
            value = _only_value(editor, phi)
            if value is None:
                continue
            for user in editor.users(phi):
                if isinstance(user, Phi) and user in ours and user not in queued and user is not phi:
                    queued.add(user)
                    queue.append(user)
            editor.replace_uses(phi, value)
            editor.erase(phi)

    def add_unreachable_edges(self) -> None:
        is_reachable = self._editor.dominators.is_reachable
        for phi in self.phis.values():
            sources = [block for block in self._editor.predecessors[phi.parent] if not is_reachable(block)]
            phi.blocks += sorted(sources, key=self._block_order.__getitem__)
            phi.operands += [Poison(phi.type)] * len(sources)


def _order_of_first_mention(function: Function) -> Mapping[BasicBlock, int]:
    """LLVM numbers a block when the text first names it, be it in a label, a branch or a PHI."""
    order: dict[BasicBlock, int] = {}
    for block in function.blocks:
        order.setdefault(block, len(order))
        for instruction in block.instructions:
            for named in instruction.blocks if isinstance(instruction, Phi) else instruction.targets:
                order.setdefault(named, len(order))
    return order


def _only_value(editor: FunctionEditor, phi: Phi) -> Value | None:
    only: Value | None = None
    blanks: set[type[Undef]] = set()
    for operand in phi.operands:
        if isinstance(operand, Undef):
            blanks.add(type(operand))
        elif operand is not phi:
            if only is not None and operand != only:
                return None
            only = operand
    if only is None:
        return Undef(phi.type) if Undef in blanks else Poison(phi.type)
    if blanks and ((isinstance(only, Phi) and only.parent is phi.parent) or not editor.dominates(only, phi)):
        return None
    # Undef may become any value, but not poison, which is worse.
    return only if Undef not in blanks or is_never_poison(editor, only, phi.parent) else None
