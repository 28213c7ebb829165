"""Walks over everything in a module that holds a value or a node."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator

from pylit_sim.ir.instructions import Instruction
from pylit_sim.ir.metadata import MDNode, Metadata
from pylit_sim.ir.module import Module
from pylit_sim.ir.types import VOID
from pylit_sim.ir.values import BlockAddress, CompoundConstant, MetadataValue, Value


def instructions(module: Module) -> Iterator[Instruction]:
    for function in module.functions:
        for block in function.blocks:
            yield from block.instructions


def use_counts(module: Module) -> Counter[Value]:
    """How many operands of instructions, globals and constants each value is."""
    pending: list[Value] = [constant for value in module.globals() for constant in value.constants()]
    for instruction in instructions(module):
        pending += (*instruction.operands, *instruction.targets)
    counts: Counter[Value] = Counter()
    while pending:
        value = pending.pop()
        counts[value] += 1
        if counts[value] == 1 and isinstance(value, CompoundConstant):
            pending += value.operands
        elif counts[value] == 1 and isinstance(value, BlockAddress):
            pending.append(value.block)
    return counts


def replace_root_nodes(module: Module, replace: Callable[[MDNode], MDNode]) -> None:
    """Pass every node that the module holds directly, and not through another node, to `replace`."""
    for nodes in module.named_metadata.values():
        nodes[:] = map(replace, nodes)
    for value in module.globals():
        value.metadata = [(kind, replace(node)) for kind, node in value.metadata]
    for instruction in instructions(module):
        instruction.debug_loc = instruction.debug_loc and replace(instruction.debug_loc)
        if instruction.metadata:
            instruction.metadata = {kind: replace(node) for kind, node in instruction.metadata.items()}
        for operand in instruction.operands:
            if isinstance(operand, MetadataValue) and isinstance(operand.metadata, MDNode):
                operand.metadata = replace(operand.metadata)
        for record in instruction.records:
            for field in record.fields:
                if isinstance(node := getattr(record, field), MDNode):
                    setattr(record, field, replace(node))


def root_nodes(module: Module) -> list[MDNode]:
    """The nodes that the module holds directly."""
    roots: list[MDNode] = []

    def note(node: MDNode) -> MDNode:
        roots.append(node)
        return node

    replace_root_nodes(module, note)
    return roots


def values_in_metadata(module: Module) -> list[Value]:
    """The values that nodes and debug records name."""
    pending: list[Metadata] = [*root_nodes(module)]
    pending += [record.location for each in instructions(module) for record in each.records]
    values, seen = [], set()
    while pending:
        metadata = pending.pop()
        if isinstance(metadata, Value):
            values.append(metadata)
        elif isinstance(metadata, MDNode) and metadata not in seen:
            seen.add(metadata)
            pending += metadata.operands()
    return values


def drop_optional_uses(module: Module, nodes: set[MDNode]) -> None:
    """Remove the attachments of these nodes, and the calls of intrinsics that are only hints about them."""
    for value in module.globals():
        value.metadata = [(kind, node) for kind, node in value.metadata if node not in nodes]
    for function in module.functions:
        for block in function.blocks:
            block.instructions = [kept for kept in block.instructions if not _is_hint_about(kept, nodes)]
    for instruction in instructions(module):
        instruction.metadata = {
            kind: node for kind, node in instruction.metadata.items() if node not in nodes
        }
        if instruction.debug_loc in nodes:
            instruction.debug_loc = None


def _is_hint_about(call: Instruction, nodes: set[MDNode]) -> bool:
    if call.opcode != "call" or call.type is not VOID:
        return False
    is_hint = call.operands[-1].name.startswith(("llvm.dbg.", "llvm.experimental.noalias.scope.decl"))
    return is_hint and any(isinstance(arg, MetadataValue) and arg.metadata in nodes for arg in call.operands)
