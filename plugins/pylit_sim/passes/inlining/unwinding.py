"""Inlining at an `invoke`: whatever would have unwound out of the callee now goes to its landing pad."""

from __future__ import annotations

import copy

from pylit_sim.ir.instructions import Call, Instruction, Phi
from pylit_sim.ir.module import BasicBlock
from pylit_sim.passes.calls import attributes_of, intrinsic_name
from pylit_sim.passes.flow_editor import FlowEditor, branch, phis_of


def unwind_to_caller(editor: FlowEditor, invoke: Call, blocks: list[BasicBlock]) -> list[BasicBlock]:
    """Returns the blocks, with those that were split from them."""
    handler = _Handler(editor, invoke)
    pads = [block.successors[1] for block in blocks if block.instructions[-1].opcode == "invoke"]
    for block in dict.fromkeys(pads):
        pad = _landing_pad(block)
        pad.operands, pad.flags = [*pad.operands, *handler.pad.operands], pad.flags or handler.pad.flags
    result, pending = [], blocks[::-1]
    while pending:
        block = pending.pop()
        result.append(block)
        if call := next(filter(_may_unwind, block.instructions), None):
            pending.append(handler.catch(call))
        elif block.instructions[-1].opcode == "resume":
            handler.resume(block.instructions[-1])
    editor.remove_edge(invoke.parent, invoke.targets[1])
    return result


def _landing_pad(block: BasicBlock) -> Instruction:
    return block.instructions[len(phis_of(block))]


def _may_unwind(call: Instruction) -> bool:
    if not isinstance(call, Call) or call.opcode != "call" or "nounwind" in attributes_of(call).function:
        return False
    return intrinsic_name(call) not in ("llvm.experimental.deoptimize", "llvm.experimental.guard")


class _Handler:
    def __init__(self, editor: FlowEditor, invoke: Call) -> None:
        self._editor = editor
        self._block = invoke.targets[1]
        self.pad = _landing_pad(self._block)
        self._values = [phi.operands[phi.blocks.index(invoke.parent)] for phi in phis_of(self._block)]
        self._body: BasicBlock | None = None

    def catch(self, call: Instruction) -> BasicBlock:
        """Make a call an invoke. Returns the block of what came after it."""
        editor, block = self._editor, call.parent
        rest = editor.split(call, f"{call.name}.noexc")
        invoke = copy.copy(call)
        assert isinstance(invoke, Call)
        invoke.opcode, invoke.tail, invoke.flags, invoke.targets = "invoke", "", (), [rest, self._block]
        invoke.metadata = {kind: node for kind, node in call.metadata.items() if kind == "prof"}
        editor.replace(block.instructions[-1], invoke, call.name)
        editor.erase(call, invoke)
        self._add_edge(block, phis_of(self._block))
        return rest

    def resume(self, resume: Instruction) -> None:
        """A landing pad cannot be branched to, so go to just after it."""
        self._body = self._body or self._split_off_body()
        *phis, exception = phis_of(self._body)
        self._add_edge(resume.parent, phis)
        exception.operands.append(resume.operands[0])
        exception.blocks.append(resume.parent)
        self._editor.track(exception)
        self._editor.replace(resume, branch(self._body, resume.debug_loc))

    def _add_edge(self, source: BasicBlock, phis: list[Phi]) -> None:
        for phi, value in zip(phis, self._values, strict=True):
            phi.operands.append(value)
            phi.blocks.append(source)
            self._editor.track(phi)

    def _split_off_body(self) -> BasicBlock:
        editor, block = self._editor, self._block
        first = block.instructions[block.instructions.index(self.pad) + 1]
        body = editor.split(first, f"{block.name}.body")
        editor.function.blocks.insert(editor.function.blocks.index(block) + 1, body)
        for index, outer in enumerate([*phis_of(block), self.pad]):
            inner = Phi(outer.type, [], [block])
            editor.insert(
                inner, body, index, "eh.lpad-body" if outer is self.pad else f"{outer.name}.lpad-body"
            )
            editor.replace_uses(outer, inner)
            inner.operands.append(outer)
            editor.track(inner)
        return body
