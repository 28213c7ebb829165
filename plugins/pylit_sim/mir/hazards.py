"""What forbids moving one instruction past another."""

from __future__ import annotations

from collections.abc import Iterable

from pylit import Refusal
from pylit_sim.mir.model import Instruction, MemoryOperand, Operand, Register

_ASM_WITH_EFFECTS = 1 | 8 | 16  # side effects, may load, may store
_PATHS = {"typed": "buffer", "global": "flat"}


def is_fence(instruction: Instruction) -> bool:
    """Whether no access may move past this. One with no memory operand might be volatile."""
    opcode = instruction.opcode
    if opcode.name == "INLINEASM":
        return any(
            isinstance(flags, int) and flags & _ASM_WITH_EFFECTS for flags in instruction.operands[1:2]
        )
    if opcode.unit:
        return not instruction.memory or any(memory.is_ordered for memory in instruction.memory)
    return opcode.effect == "fence"


def address_key(instruction: Instruction) -> tuple[Operand, ...]:
    return tuple(
        operand.flagged() if isinstance(operand, Register) else operand
        for operand in instruction.all("address")
    )


def can_move(moved: Instruction, past: Iterable[Instruction]) -> bool:
    written = {operand.register for operand in moved.registers() if "def" in operand.flags}
    read = {operand.register for operand in moved.registers() if operand.is_read}
    for other in past:
        for operand in other.registers():
            defines = "def" in operand.flags
            if (operand.register in written and (defines or operand.is_read)) or (
                defines and operand.register in read
            ):
                return False
        if _may_conflict(moved, other):
            return False
    return True


def _may_conflict(moved: Instruction, other: Instruction) -> bool:
    if not other.opcode.unit or moved.opcode.effect == other.opcode.effect == "load":
        return False
    if _apart_by_encoding(moved, other):
        return False
    return any(_may_alias(first, second) for first in moved.memory for second in other.memory)


def _apart_by_encoding(moved: Instruction, other: Instruction) -> bool:
    """Whether the instructions alone show that they touch different bytes."""
    units = moved.opcode.unit, other.opcode.unit
    first, second = (_PATHS.get(unit, unit) for unit in units)
    if first == second:
        return first != "image" and _apart_by_offset(moved, other)
    if first == "ds":
        return units[1] != "flat"
    if first in ("buffer", "scalar"):
        return second in ("ds", "image")
    return False


def _apart_by_offset(first: Instruction, second: Instruction) -> bool:
    if address_key(first) != address_key(second) or len(first.memory) != 1 or len(second.memory) != 1:
        return False
    offsets = _byte_offset(first), _byte_offset(second)
    if offsets[0] is None or offsets[1] is None:
        return False
    return not _overlap(offsets[0], first.memory[0].size, offsets[1], second.memory[0].size)


def _byte_offset(instruction: Instruction) -> int | None:
    if not instruction.all("offset0"):
        return instruction.number("offset")
    if instruction.number("offset0") + 1 != instruction.number("offset1"):
        return None
    name = instruction.opcode.name
    return instruction.number("offset0") * (8 if "_B64" in name else 4) * (64 if "ST64" in name else 1)


def _overlap(first: int, first_size: int | None, second: int, second_size: int | None) -> bool:
    size = first_size if first <= second else second_size
    return size is None or abs(first - second) < size


def _may_alias(first: MemoryOperand, second: MemoryOperand) -> bool:
    if first.pointer is None or second.pointer is None:
        return True
    one, two = first.pointer, second.pointer
    if one.text == two.text:
        return _overlap(first.offset, first.size, second.offset, second.size)
    kinds = {one.kind, two.kind}
    if "undefined" in kinds:
        return False
    if one.base != two.base and "unknown" not in kinds and ("restricted" in kinds or kinds == {"distinct"}):
        return False
    if not (first.metadata and second.metadata):
        if one.base == two.base and one.offset is not None and two.offset is not None:
            return _overlap(one.offset + first.offset, first.size, two.offset + second.offset, second.size)
        if one.base != two.base and kinds == {"argument"} and one.address_space == two.address_space:
            return True
    raise Refusal(f"whether {one.text} and {two.text} alias needs an analysis that is not simulated")
