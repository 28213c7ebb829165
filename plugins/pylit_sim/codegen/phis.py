"""Takes machine IR out of SSA form."""

from __future__ import annotations

from pylit_sim.codegen.machine import MachineBlock, MachineFunction, MachineInstruction, VirtualRegister


def eliminate_phis(function: MachineFunction) -> None:
    """Each PHI reads a new register that its predecessors write, so no PHI sees another's new value."""
    copies: dict[tuple[MachineBlock, bool], list[MachineInstruction]] = {}
    for block in function.blocks:
        for phi in block.instructions:
            result = phi.defs[0] if phi.opcode == "PHI" else None
            if isinstance(result, VirtualRegister):
                carrier = function.new_register(result.bank, result.size)
                for value, source in zip(phi.uses[::2], phi.uses[1::2], strict=True):
                    assert isinstance(source, MachineBlock)
                    copy = MachineInstruction("COPY", [carrier], [value])
                    copies.setdefault((source, block.is_landing_pad), []).append(copy)
                phi.opcode, phi.uses = "COPY", [carrier]
    for (block, unwinds), instructions in copies.items():
        position = _departure(block, unwinds)
        block.instructions[position:position] = instructions


def _departure(block: MachineBlock, unwinds: bool) -> int:
    """Where control first may leave: at the last call on the way to a landing pad, else at the branches."""
    instructions = block.instructions
    calls = [index for index, instruction in enumerate(instructions) if instruction.opcode == "CALL"]
    if unwinds and calls:
        return calls[-1]
    return next((index for index, each in enumerate(instructions) if each.is_branch), len(instructions))
