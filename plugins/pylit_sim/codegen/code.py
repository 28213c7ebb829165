"""A finished function at its addresses."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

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


class Part(NamedTuple):
    """The instructions of a function that are in one section, from the position `first` up to `end`."""

    section: Section
    symbol: Symbol
    first: int
    end: int
    span: Span


class Code:
    """A position is an index into `instructions`. There is one section for all blocks, or one for each."""

    def __init__(
        self, function: MachineFunction, assembly: Assembly, sections: Sequence[Section], symbol: Symbol
    ) -> None:
        self.function = function
        self.instructions = list(function.instructions())
        self.block_starts = list(
            accumulate((len(block.instructions) for block in function.blocks), initial=0)
        )
        self.offsets: list[int] = []  # of each instruction, in its section
        self.parts: list[Part] = []
        self.label_positions: dict[Symbol, int] = {}  # where the listing shows each
        self._labels: dict[tuple[Section, int], Symbol] = {}
        self._assembly = assembly
        ends = self.block_starts[1:] if len(sections) > 1 else self.block_starts[-1:]
        for section, end in zip(sections, ends, strict=True):
            self._add_part(section, end, symbol)

    def _add_part(self, section: Section, end: int, symbol: Symbol) -> None:
        first, number, prefix = len(self.offsets), self.function.number, self._assembly.platform.label_prefix
        sizes = (
            instruction_size(each, self.function.target.encoding) for each in self.instructions[first:end]
        )
        self.offsets += accumulate(sizes, initial=section.size)
        span = Span(Symbol(f"{prefix}func_begin{number}"), Symbol(f"{prefix}func_end{number}"))
        if self.parts:
            symbol = Symbol(f"{symbol.name}.__part.{len(self.parts)}")
            span = Span(symbol, Symbol(f"{prefix}BB_END{number}_{len(self.parts)}"))
        for label, offset in (
            (symbol, section.size),
            (span.end, self.offsets.pop()),
            (span.start, section.size),
        ):
            label.section, label.offset = section, offset
            self._labels[section, offset] = label
        self.parts.append(Part(section, symbol, first, end, span))

    def _index_of(self, position: int) -> int:
        return bisect_right(self.parts, position, key=lambda part: part.first) - 1

    def label(self, position: int, part: Part | None = None) -> Symbol:
        """The end of one part and the start of the next have the same position, and `part` decides."""
        part = part or self.parts[self._index_of(position)]
        if position == part.end:
            return part.span.end
        key = (part.section, self.offsets[position])
        if key not in self._labels:
            label = self._labels[key] = self._assembly.label("tmp")
            label.section, label.offset = key
            self.label_positions[label] = position
        return self._labels[key]

    def spans(self, first: int, end: int) -> list[Span]:
        parts = self.parts[self._index_of(first) : self._index_of(end - 1) + 1]
        spans = [Span(self.label(max(first, p.first), p), self.label(min(end, p.end), p)) for p in parts]
        return [span for span in spans if span.size] or spans[:1]
