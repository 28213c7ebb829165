"""Remove a module's debug info, as LLVM does when that is broken or of another version."""

from __future__ import annotations

from pylit_sim.ir.instructions import Instruction
from pylit_sim.ir.metadata import TUPLE, MDNode, Metadata, NodeTable
from pylit_sim.ir.module import GlobalValue, Module

# These attachments point into the debug info.
_DEBUG_ATTACHMENTS = ("DIAssignID", "heapallocsite")


def strip_debug_info(module: Module) -> bool:
    """Return whether there was anything to remove."""
    names = [name for name in module.named_metadata if name.startswith("llvm.dbg.") or name == "llvm.gcov"]
    for name in names:
        del module.named_metadata[name]
    changed = bool(names)
    for value in (*module.variables, *module.functions):
        changed |= _strip_global(value)
    loops = _LoopStripper(module.nodes)
    for function in module.functions:
        for instruction in function.instructions():
            changed |= _strip_instruction(instruction, loops)
    return changed


def _strip_global(value: GlobalValue) -> bool:
    before = len(value.metadata)
    value.metadata = [(kind, node) for kind, node in value.metadata if kind != "dbg"]
    return len(value.metadata) < before


def _strip_instruction(instruction: Instruction, loops: _LoopStripper) -> bool:
    changed = instruction.debug_loc is not None
    instruction.debug_loc, instruction.records = None, ()
    if instruction.metadata:
        kept = {kind: node for kind, node in instruction.metadata.items() if kind not in _DEBUG_ATTACHMENTS}
        if "llvm.loop" in kept:
            loop = loops.strip(kept["llvm.loop"])
            if loop is None:
                del kept["llvm.loop"]
            else:
                kept["llvm.loop"] = loop
        instruction.metadata = kept
    return changed


class _LoopStripper:
    """Rebuilds loop metadata without its locations. A node that held nothing else disappears."""

    def __init__(self, nodes: NodeTable) -> None:
        self._nodes = nodes
        self._stripped: dict[MDNode, MDNode | None] = {}

    def strip(self, root: MDNode) -> MDNode | None:
        stripped = self._stripped
        pending = [(root, False)]
        while pending:
            node, operands_done = pending.pop()
            if operands_done:
                stripped[node] = self._rebuild(node)
            elif node not in stripped:
                # Until it is rebuilt a node stands for itself, which ends the walk on a cycle.
                stripped[node] = None if node.kind == "DILocation" else node
                if node.kind == TUPLE:
                    pending.append((node, True))
                    pending += [(part, False) for part in node.elements if isinstance(part, MDNode)]
        return stripped[root]

    def _rebuild(self, node: MDNode) -> MDNode | None:
        kept: list[Metadata] = []
        for part in node.elements:
            if not isinstance(part, MDNode):
                kept.append(part)
            elif self._stripped[part] is not None:
                kept.append(self._stripped[part])
        if kept == list(node.elements):
            return node
        if all(part is node for part in kept):
            return None
        if not node.distinct:
            return self._nodes.tuple(kept)
        copy = MDNode(TUPLE, distinct=True)
        copy.elements = tuple(copy if part is node else part for part in kept)
        return copy
