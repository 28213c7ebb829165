"""The rules that a machine function must meet before a pass may rely on it."""

from __future__ import annotations

import re

from pylit_sim.mir.model import Function, Instruction, Operand, Register, VirtualRegister

_REGISTER_FIELDS = ("data", "data1")


def check_function(function: Function, tracks_liveness: bool) -> None:
    defined = function.definitions()
    for instruction in function.instructions():
        _check_layout(instruction)
        for operand in instruction.registers():
            register = operand.register
            if not isinstance(register, VirtualRegister):
                continue
            if not register.register_class:
                raise instruction.position.error(
                    f"Cannot determine class/bank of virtual register {register}"
                )
            needs_value = (
                tracks_liveness and operand.is_read and not instruction.opcode.name.startswith("DBG_")
            )
            if needs_value and register not in defined:
                raise instruction.position.error("Reading virtual register without a def")
            if any(
                int(lane) >= _class_dwords(register) for lane in re.findall(r"sub(\d+)", operand.subregister)
            ):
                raise instruction.position.error("Invalid subregister index for virtual register")


def _class_dwords(register: VirtualRegister) -> int:
    return max(int(register.register_class.split("_")[1]) // 32, 1)


def _check_layout(instruction: Instruction) -> None:
    opcode, error = instruction.opcode, instruction.position.error
    implicit = [operand for operand in instruction.registers() if "implicit" in operand.flags]
    present = {
        f"{'implicit-def' if 'def' in each.flags else 'implicit'} {each.register}" for each in implicit
    }
    for required in opcode.implicit:
        if required not in present and f"{required}_lo" not in present:
            raise error(f"missing implicit register operand '{required}'")
    explicit = instruction.operands[: len(instruction.operands) - len(implicit)]
    if opcode.name == "REG_SEQUENCE":
        _check_sequence(instruction, explicit)
    if opcode.fields is None:
        return
    if len(explicit) != len(opcode.fields):
        raise error(f"{opcode.name} takes {len(opcode.fields)} explicit operands, not {len(explicit)}")
    for index, (role, operand) in enumerate(zip(opcode.fields, explicit, strict=True)):
        if role in _REGISTER_FIELDS:
            _check_data(instruction, operand)
        elif role == "address" and isinstance(operand, Register):
            if "def" in operand.flags:
                raise error("Explicit operand marked as def")
        elif role and not isinstance(operand, int):
            raise error(f"operand {index} of {opcode.name} must be an immediate")
        elif role == "address" and (
            opcode.unit not in ("buffer", "typed") or opcode.fields[index + 1] != "offset"
        ):
            raise error(f"operand {index} of {opcode.name} must be a register")
    if opcode.unit == "image" and not instruction.memory:
        raise error("missing memory operand from image instruction")
    for memory in instruction.memory:
        if opcode.unit and opcode.effect not in (memory.direction, "update"):
            raise error(f"{opcode.name} cannot have a {memory.direction} memory operand")


def _check_sequence(instruction: Instruction, operands: list[Operand]) -> None:
    error = instruction.position.error
    if len(operands) % 2 == 0:
        raise error("Invalid number of operands for REG_SEQUENCE")
    if not all(isinstance(source, Register) for source in operands[1::2]):
        raise error("Invalid register operand for REG_SEQUENCE")
    if any(isinstance(index, Register) for index in operands[2::2]):
        raise error("Invalid subregister index operand for REG_SEQUENCE")


def _check_data(instruction: Instruction, operand: object) -> None:
    opcode, error = instruction.opcode, instruction.position.error
    is_load = opcode.effect == "load"
    if not isinstance(operand, Register) or ("def" in operand.flags) != is_load:
        raise error(f"the data of {opcode.name} must be a register {'result' if is_load else 'operand'}")
    register = operand.register
    if isinstance(register, VirtualRegister) and register.register_class:
        dwords = operand.subregister.count("sub") or _class_dwords(register)
        if dwords != opcode.dwords or (register.bank == "s") != (opcode.unit == "scalar"):
            raise error(
                f"Illegal virtual register for instruction: {register} is a {register.register_class}"
            )
