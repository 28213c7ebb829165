"""The machine verifier, which -verify-machineinstrs runs after every pass."""

from __future__ import annotations

from pylit_sim.codegen.machine import (
    BrokenMachineCode,
    DebugValue,
    MachineBlock,
    MachineFunction,
    MachineInstruction,
    Operand,
    VirtualRegister,
)


def verify_function(function: MachineFunction) -> None:
    for value in function.stack_variables:
        function.check(value)
    defined = {result for instruction in function.instructions() for result in instruction.defs}
    for block in function.blocks:
        successors = set(block.successors)
        for instruction in block.instructions:
            if isinstance(instruction, DebugValue):
                function.check(instruction)
            for use in instruction.uses:
                if problem := _fault(instruction, use, defined, successors):
                    raise BrokenMachineCode(problem, function, instruction)


def _fault(
    user: MachineInstruction, use: Operand, defined: set[Operand], successors: set[MachineBlock]
) -> str:
    if isinstance(use, VirtualRegister) and use not in defined:
        return "Reading virtual register without a def"
    if isinstance(use, MachineBlock) and user.opcode != "PHI" and use not in successors:
        return "Branch to a block that is not a successor"
    return ""
