"""Which instructions of a function need code of their own."""

from __future__ import annotations

from collections.abc import Sequence

from pylit_sim.ir.instructions import EXCEPTION_PADS, TERMINATORS, Call, Instruction, MemoryAccess
from pylit_sim.ir.module import BasicBlock, Function
from pylit_sim.ir.values import Value

# Intrinsics that only inform the optimizer.
MARKERS = (
    "llvm.lifetime.", "llvm.invariant.", "llvm.assume", "llvm.donothing", "llvm.sideeffect", "llvm.va_end",
    "llvm.experimental.noalias.scope.decl", "llvm.pseudoprobe", "llvm.fake.use", "llvm.var.annotation",
)  # fmt: skip
_WRITES = 2


def intrinsic_name(instruction: Instruction) -> str:
    callee = instruction.callee if isinstance(instruction, Call) else None
    return callee.name if isinstance(callee, Function) and callee.name.startswith("llvm.") else ""


def _has_effect(instruction: Instruction) -> bool:
    if isinstance(instruction, MemoryAccess):
        return instruction.opcode != "load" or "volatile" in instruction.flags or bool(instruction.ordering)
    if instruction.opcode == "call" and isinstance(instruction, Call):
        callee = instruction.callee
        declared = callee.attributes.function if isinstance(callee, Function) else {}
        promises = {**declared, **instruction.attributes.function}
        is_pure = "memory" in promises and not any(access & _WRITES for access in promises["memory"])
        return not (is_pure and "nounwind" in promises and "willreturn" in promises)
    return (
        instruction.opcode in TERMINATORS
        or instruction.opcode in EXCEPTION_PADS
        or instruction.opcode == "va_arg"
    )


class Usage:
    """Debug records are not uses: they never change the code."""

    def __init__(self, blocks: Sequence[BasicBlock]) -> None:
        self.exported: set[Value] = set()  # used by a PHI or in another block
        self.needed: set[Value] = set()
        self.addresses_only: set[Value] = set()  # used by nothing but the loads and stores of its own block
        for block in blocks:
            for instruction in block.instructions:
                self.exported.update(
                    operand
                    for operand in instruction.operands
                    if isinstance(operand, Instruction)
                    and (operand.parent is not block or instruction.opcode == "phi")
                )
        for block in blocks:
            self._scan(block)

    def _scan(self, block: BasicBlock) -> None:
        as_address: set[Value] = set()
        as_value: set[Value] = set()
        for instruction in reversed(block.instructions):
            is_plain_value = instruction in as_value or instruction in self.exported
            if intrinsic_name(instruction).startswith(MARKERS) and not is_plain_value:
                continue
            if not (is_plain_value or instruction in as_address or _has_effect(instruction)):
                continue
            self.needed.add(instruction)
            if not is_plain_value:
                self.addresses_only.add(instruction)
            operands = [operand for operand in instruction.operands if isinstance(operand, Instruction)]
            if operands and operands[-1] is _address_of(instruction, folds=not is_plain_value):
                as_address.add(operands.pop())
            as_value.update(operands)


def _address_of(instruction: Instruction, folds: bool) -> Value | None:
    if instruction.opcode in ("load", "store"):
        return instruction.operands[-1]
    return instruction.operands[0] if folds and instruction.opcode == "getelementptr" else None
