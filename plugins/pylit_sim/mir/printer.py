"""Prints the body of a machine function."""

from __future__ import annotations

from collections.abc import Container, Iterator
from itertools import takewhile

from pylit_sim.mir.memory_text import memory_text
from pylit_sim.mir.model import Block, Function, Instruction, Operand, Register, VirtualRegister
from pylit_sim.mir.parser import REGISTER_FLAGS

_CERTAIN = 1 << 31


def body_lines(function: Function) -> Iterator[str]:
    defined = function.definitions()
    for block in function.blocks:
        if block.number:
            yield ""
        yield f"bb.{block.number}{block.suffix}:"
        successors = _successors(block, is_last=block is function.blocks[-1])
        heading = [f"  successors: {', '.join(successors)}"] if successors else []
        heading += [f"  liveins: {', '.join(block.live_ins)}"] if block.live_ins else []
        yield from heading
        if heading and block.instructions:
            yield ""
        yield from (f"  {_instruction(instruction, defined)}" for instruction in block.instructions)


def _successors(block: Block, is_last: bool) -> list[str]:
    """Those that were stated, or else the targets of its branches and the block that it falls into."""
    successors = block.successors
    if successors is None:
        code = [
            instruction
            for instruction in block.instructions
            if not instruction.opcode.name.startswith(("DBG_", "PHI"))
        ]
        operands = (operand for instruction in code for operand in instruction.operands)
        targets = [int(text[4:]) for text in operands if isinstance(text, str) and text.startswith("%bb.")]
        if not is_last and not (code and code[-1].opcode.effect == "exit"):
            targets.append(block.number + 1)
        successors = [(target, None) for target in dict.fromkeys(targets)]
    weights = [weight or 0 for _, weight in successors]
    total = sum(weights)
    shares = (
        (weight * _CERTAIN + total // 2) // total if total else _CERTAIN // len(weights) for weight in weights
    )
    return [f"%bb.{target}({share:#010x})" for (target, _), share in zip(successors, shares, strict=True)]


def _is_result(operand: Operand) -> bool:
    return isinstance(operand, Register) and "def" in operand.flags and "implicit" not in operand.flags


def _instruction(instruction: Instruction, defined: Container[object]) -> str:
    results = [_operand(operand, defined, True) for operand in takewhile(_is_result, instruction.operands)]
    operands = [_operand(operand, defined, False) for operand in instruction.operands[len(results) :]]
    if instruction.location:
        operands.append(f"debug-location {instruction.location}")
    words = [f"{', '.join(results)} =" if results else "", *instruction.flags, instruction.opcode.name]
    words.append(", ".join(operands))
    if instruction.memory:
        words.append(f":: {', '.join(map(memory_text, instruction.memory))}")
    return " ".join(filter(None, words))


def _operand(operand: Operand, defined: Container[object], is_result: bool) -> str:
    if not isinstance(operand, Register):
        return str(operand)
    hidden = {"debug-use", "def" if is_result else ""}
    flags = "".join(f"{flag} " for flag in REGISTER_FLAGS if flag in operand.flags - hidden)
    register = operand.register
    text = flags.replace("implicit def", "implicit-def") + str(register)
    if operand.subregister:
        text += f".{operand.subregister}"
    if isinstance(register, VirtualRegister) and (is_result or register not in defined):
        text += f":{register.register_class}"
    return text + operand.tie
