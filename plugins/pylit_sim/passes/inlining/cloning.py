"""A copy of a callee's body for one call, less what the call's arguments make needless."""

from __future__ import annotations

import copy
from collections import Counter

from pylit_sim.ir.instructions import Compare, DebugRecord, Instruction, Phi
from pylit_sim.ir.metadata import MDNode
from pylit_sim.ir.module import BasicBlock, Function
from pylit_sim.ir.types import I1, VOID
from pylit_sim.ir.values import Argument, ConstantInt, MetadataValue, Poison, Value
from pylit_sim.passes.calls import intrinsic_name
from pylit_sim.passes.dce import is_idle
from pylit_sim.passes.flow_editor import FlowEditor, branch, drop_entry, phis_of
from pylit_sim.passes.records import location_values, replace_values
from pylit_sim.passes.simplify import folded, simplified


class Clone:
    """`blocks` belong to the caller, but are not yet in its list. `copies` gives each original's copy."""

    def __init__(self, editor: FlowEditor, callee: Function, arguments: list[Value]) -> None:
        self._editor = editor
        self._values: dict[Value, Value] = dict(zip(callee.args, arguments, strict=False))
        self._blocks: dict[BasicBlock, BasicBlock] = {}
        self.copies: dict[Instruction, Instruction] = {}
        pending = [callee.blocks[0]]
        while pending:
            block = pending.pop()
            if block not in self._blocks:
                pending += self._copy_block(block)
        self.blocks = [self._blocks[block] for block in callee.blocks if block in self._blocks]
        self._connect()
        self._simplify()
        for block in self.blocks:
            _fold_terminator(editor, block)
        self._remove_unreachable_blocks()
        self._join_blocks()
        kept = set(self.instructions())
        self.copies = {original: new for original, new in self.copies.items() if new in kept}

    def instructions(self) -> list[Instruction]:
        return [instruction for block in self.blocks for instruction in block.instructions]

    def _mapped(self, value: Value) -> Value:
        if isinstance(value, MetadataValue):
            inner = value.metadata
            return MetadataValue(self._mapped(inner) if isinstance(inner, Value) else inner)
        if isinstance(value, (Instruction, Argument)):
            return self._values.get(value) or Poison(value.type)
        return value

    def _copy_block(self, original: BasicBlock) -> list[BasicBlock]:
        """Returns the successors that the copy can still reach."""
        editor = self._editor
        block = self._blocks[original] = editor.new_block(_suffixed(original))
        records: list[DebugRecord] = []
        for instruction in original.instructions:
            records += map(copy.copy, instruction.records)
            if intrinsic_name(instruction) == "llvm.fake.use":
                continue
            new = copy.copy(instruction)
            new.parent = block
            if not isinstance(new, Phi):
                new.operands = [self._mapped(operand) for operand in instruction.operands]
            if (constant := folded(editor.module.layout, new)) and is_idle(editor.module, new):
                self._values[instruction] = constant
                continue
            if target := _known_target(new):
                new = branch(target, new.debug_loc)
            new.parent, new.name, new.records = block, editor.names.claim(_suffixed(instruction)), records
            records = []
            block.instructions.append(new)
            self._values[instruction] = self.copies[instruction] = new
        return list(block.successors)

    def _connect(self) -> None:
        """Give branches, PHIs and debug records what could not be known until all was copied."""
        for block in self.blocks:
            block.instructions[-1].targets = [self._blocks[target] for target in block.successors]
        predecessors = self._predecessors()
        for instruction in self.instructions():
            if isinstance(instruction, Phi):
                self._connect_phi(instruction, Counter(predecessors[instruction.parent]))
            for record in instruction.records:
                self._connect_record(record)
            self._editor.track(instruction)

    def _connect_phi(self, phi: Phi, edges: Counter[BasicBlock]) -> None:
        phi.operands = [self._mapped(operand) for operand in phi.operands]
        phi.blocks = [self._blocks.get(source, source) for source in phi.blocks]
        for index in reversed(range(len(phi.blocks))):
            if phi.blocks[index].parent is not self._editor.function:
                drop_entry(phi, index)
        for source in (Counter(phi.blocks) - edges).elements():
            drop_entry(phi, phi.blocks.index(source))

    def _connect_record(self, record: DebugRecord) -> None:
        values = location_values(record)
        is_lost = any(isinstance(value, Instruction) and value not in self._values for value in values)

        def mapped(value: Value) -> Value:
            return Poison(value.type) if is_lost and value in values else self._mapped(value)

        replace_values(self._editor.module.nodes, record, mapped)

    def _predecessors(self) -> dict[BasicBlock, list[BasicBlock]]:
        edges: dict[BasicBlock, list[BasicBlock]] = {block: [] for block in self.blocks}
        for block in self.blocks:
            for successor in block.successors:
                edges[successor].append(block)
        return edges

    def _simplify(self) -> None:
        editor, predecessors = self._editor, self._predecessors()
        for instruction in self.instructions():
            value = (
                None
                if instruction.type is VOID
                else simplified(editor.module.layout, instruction, predecessors)
            )
            if value is not None and is_idle(editor.module, instruction):
                editor.erase(instruction, value)
            elif value is not None:
                editor.replace_uses(instruction, value)

    def _remove_unreachable_blocks(self) -> None:
        reached, pending = set(), [self.blocks[0]]
        while pending:
            block = pending.pop()
            if block not in reached:
                reached.add(block)
                pending += block.successors
        for block in self.blocks:
            if block not in reached:
                for successor in block.successors:
                    if successor in reached:
                        self._editor.remove_edge(block, successor)
                for instruction in block.instructions:
                    self._editor.forget(instruction)
                self._editor.names.release(block.name)
        self.blocks = [block for block in self.blocks if block in reached]

    def _join_blocks(self) -> None:
        edge_counts = Counter(successor for block in self.blocks for successor in block.successors)
        joined = set()
        for block in self.blocks:
            while block not in joined and _is_jump(block) and edge_counts[block.successors[0]] == 1:
                successor = block.successors[0]
                for phi in phis_of(successor):
                    self._editor.erase(phi, phi.operands[0])
                joined.add(successor)
                self._editor.join(block, successor)
        self.blocks = [block for block in self.blocks if block not in joined]


def _suffixed(value: Value) -> str:
    return f"{value.name}.i" if value.name else ""


def _is_jump(block: BasicBlock) -> bool:
    return block.instructions[-1].opcode == "br" and len(block.successors) == 1


def _known_target(jump: Instruction) -> BasicBlock | None:
    """Where a `br` or a `switch` on a constant goes."""
    if (
        jump.opcode not in ("br", "switch")
        or not jump.operands
        or not isinstance(jump.operands[0], ConstantInt)
    ):
        return None
    value, *cases = jump.operands
    if jump.opcode == "br":
        return jump.targets[0 if value == ConstantInt(I1, 1) else 1]
    return jump.targets[cases.index(value) + 1 if value in cases else 0]


def _fold_terminator(editor: FlowEditor, block: BasicBlock) -> None:
    jump = block.instructions[-1]
    if jump.opcode not in ("br", "switch") or not jump.operands:
        return
    target = _known_target(jump)
    if jump.opcode == "switch" and target is None:
        _drop_default_cases(editor, jump)
    possible = list(jump.targets)
    if (
        jump.opcode == "switch"
        and possible[1:]
        and possible[0].instructions[len(phis_of(possible[0]))].opcode == "unreachable"
    ):
        del possible[0]
    if target is None and len(set(possible)) == 1:
        target = possible[0]
    if target is not None:
        dropped = list(jump.targets)
        dropped.remove(target)
        for successor in dropped:
            editor.remove_edge(block, successor)
        new = branch(target, jump.debug_loc)
        if jump.opcode == "br":
            new.metadata = _only(jump, "llvm.loop", "annotation")
        editor.replace(jump, new)
    elif jump.opcode == "switch" and len(jump.targets) == 2:
        test = Compare("icmp", I1, list(jump.operands))
        test.predicate, test.debug_loc = "eq", jump.debug_loc
        editor.insert_before(test, jump, "cond")
        jump.opcode, jump.operands, jump.targets = "br", [test], jump.targets[::-1]
        if constant := folded(editor.module.layout, test):
            editor.erase(test)
            jump.operands = [constant]
        jump.metadata = _only(jump, "make.implicit")
        editor.track(jump)


def _only(instruction: Instruction, *kinds: str) -> dict[str, MDNode]:
    return {kind: node for kind, node in instruction.metadata.items() if kind in kinds}


def _drop_default_cases(editor: FlowEditor, switch: Instruction) -> None:
    """Remove the cases that go where the default does. The last case takes the place of each."""
    targets, index = list(switch.targets), 1
    while index < len(targets):
        if targets[index] is targets[0]:
            editor.remove_edge(switch.parent, targets[0])
            targets[index], switch.operands[index] = targets[-1], switch.operands[-1]
            del targets[-1], switch.operands[-1]
        else:
            index += 1
    switch.targets = targets
