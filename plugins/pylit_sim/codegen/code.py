"""A finished function at its addresses."""

from __future__ import annotations

from itertools import accumulate

from pylit_sim.codegen.machine import (
    CALLS,
    DebugValue,
    GlobalAddress,
    InSlot,
    MachineFunction,
    MachineInstruction,
    SlotAddress,
)
from pylit_sim.codegen.target import Encoding
from pylit_sim.dwarf.assembly import Assembly, Section, Span, Symbol
from pylit_sim.dwarf.facts import Number


def instruction_size(instruction: MachineInstruction, encoding: Encoding) -> int:
    if isinstance(instruction, DebugValue):
        return 0
    size, limit = encoding.opcodes.get(instruction.opcode, encoding.default), 1 << encoding.short_bits - 1
    for operand in (*instruction.defs, *instruction.uses):
        if isinstance(operand, GlobalAddress):
            # Where all instructions are equally long, a call has room for its target.
            is_direct = instruction.opcode in (*CALLS, "TAIL_CALL") and not encoding.opcodes
            size += 0 if is_direct else encoding.symbol
        elif isinstance(operand, (Number, SlotAddress, InSlot)):
            value = operand.signed if isinstance(operand, Number) else operand.slot.offset
            value += operand.offset if isinstance(operand, SlotAddress) else 0
            size += encoding.short_number if -limit <= value < limit else encoding.long_number
    return size


class Code:
    """A position is an index into `instructions`; `offsets` has one more item, for the function's end."""

    def __init__(self, function: MachineFunction, assembly: Assembly, section: Section, start: int) -> None:
        self.function = function
        self.instructions = list(function.instructions())
        sizes = (instruction_size(instruction, function.target.encoding) for instruction in self.instructions)
        self.offsets = list(accumulate(sizes, initial=start))
        self.block_starts = list(
            accumulate((len(block.instructions) for block in function.blocks), initial=0)
        )
        self.span = Span(
            Symbol(f".Lfunc_begin{function.number}", section, start),
            Symbol(f".Lfunc_end{function.number}", section, self.offsets[-1]),
        )
        self.label_positions: dict[Symbol, int] = {}  # where the listing shows each
        self._labels = {self.offsets[-1]: self.span.end, start: self.span.start}
        self._assembly = assembly

    def label(self, position: int) -> Symbol:
        offset = self.offsets[position]
        if offset not in self._labels:
            label = self._labels[offset] = self._assembly.label("tmp")
            label.section, label.offset = self.span.start.section, offset
            self.label_positions[label] = position
        return self._labels[offset]

    def between(self, first: int, end: int) -> Span:
        return Span(self.label(first), self.label(end))
