"""What a debugger is told of the calls that a function makes."""

from __future__ import annotations

from collections.abc import Iterator

from pylit_sim.codegen.code import Code
from pylit_sim.codegen.machine import CALLS, GlobalAddress, Operand, SlotAddress
from pylit_sim.codegen.target import Register
from pylit_sim.dwarf.facts import CallSite, Computed, InRegister, Number, Source
from pylit_sim.ir.metadata import MDNode
from pylit_sim.ir.module import Function


def call_sites(code: Code, with_parameters: bool) -> Iterator[CallSite]:
    clobbered = code.function.target.clobbered
    for block, start in zip(code.function.blocks, code.block_starts, strict=False):
        copies: dict[Operand, Operand] = {}  # registers, with what they were last copied from
        for position, instruction in enumerate(block.instructions, start):
            if instruction.call is not None:
                operand, allocated = instruction.uses[0], instruction.call.metadata.get("heapallocsite")
                sources = {
                    use.dwarf_number: _lasting(copies.get(use), clobbered)
                    for use in instruction.uses[1:]
                    if with_parameters and isinstance(use, Register)
                }
                if _callee(operand) is not None or allocated:
                    yield CallSite(
                        _callee(operand),
                        operand in clobbered,
                        code.spans(position, position + 1)[0],
                        instruction.opcode == "TAIL_CALL",
                        allocated,
                        [(number, source) for number, source in reversed(sources.items()) if source],
                    )
            if instruction.opcode in CALLS or instruction.phase:
                copies.clear()
            elif with_parameters:
                written = instruction.defs
                copies = {
                    to: source for to, source in copies.items() if to not in written and source not in written
                }
                if instruction.opcode == "COPY":
                    copies[written[0]] = instruction.uses[0]


def _callee(operand: Operand) -> MDNode | int | None:
    if isinstance(operand, GlobalAddress) and isinstance(operand.value, Function):
        return operand.value.subprogram
    return operand.dwarf_number if isinstance(operand, Register) else None


def _lasting(operand: Operand, clobbered: frozenset[Register]) -> Source | None:
    """A value that can still be found in the caller's frame once the call has begun."""
    if isinstance(operand, Register) and operand not in clobbered:
        return InRegister(operand.dwarf_number)
    if isinstance(operand, SlotAddress) and operand.slot.base:
        return Computed(operand.slot.base.dwarf_number, operand.slot.offset + operand.offset)
    return operand if isinstance(operand, Number) and operand.bits <= 64 else None
