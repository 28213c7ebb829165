"""Appends instructions to the block that is being selected."""

from __future__ import annotations

from collections.abc import Sequence

from pylit_sim.codegen.machine import (
    MachineBlock,
    MachineFunction,
    MachineInstruction,
    Operand,
    VirtualRegister,
    immediate,
)
from pylit_sim.codegen.values import Shapes, Values, displaced
from pylit_sim.ir.metadata import MDNode


class Builder:
    block: MachineBlock

    def __init__(self, function: MachineFunction, shapes: Shapes) -> None:
        self.function = function
        self.shapes = shapes
        self.values = Values(function, shapes)
        self.location: MDNode | None = None

    def emit(
        self, opcode: str, defs: Sequence[Operand] = (), uses: Sequence[Operand] = ()
    ) -> MachineInstruction:
        instruction = MachineInstruction(opcode, defs, uses, self.location)
        self.block.instructions.append(instruction)
        return instruction

    def temporary(self, opcode: str, *uses: Operand) -> VirtualRegister:
        register = self.function.new_register(self.function.target.integers, self.function.target.word)
        self.emit(opcode, [register], uses)
        return register

    def operation(self, opcode: str, results: Sequence[Operand], inputs: Sequence[Operand]) -> None:
        """Any computation, as instructions that each read two registers at most and write one."""
        registers = [operand for operand in inputs if isinstance(operand, VirtualRegister)]
        if len(registers) > 2:
            merged = registers[0]
            for register in registers[1:-1]:
                merged = self.temporary("COMBINE", merged, register)
            inputs = [merged, registers[-1]]
        for result in results:
            self.emit(opcode, [result], inputs)
        if not results:
            self.emit(opcode, (), inputs)

    def load(self, result: Operand, base: Operand, offset: int) -> None:
        self.emit("LOAD", [result], _address(base, offset))

    def store(self, value: Operand, base: Operand, offset: int) -> None:
        self.emit("STORE", (), [value, *_address(base, offset)])


def _address(base: Operand, offset: int) -> list[Operand]:
    if not offset:
        return [base]
    constant = displaced(base, offset)
    return [base, immediate(offset)] if constant is None else [constant]
