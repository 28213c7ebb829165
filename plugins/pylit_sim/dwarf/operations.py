"""The operations of DWARF expressions, as bytes."""

from __future__ import annotations

from typing import NamedTuple

from pylit_sim.dwarf.assembly import signed, sleb, uleb
from pylit_sim.dwarf.constants import OPERATIONS

_SHORT_FORMS = 32  # DW_OP_lit, DW_OP_reg and DW_OP_breg each have this many
_ALL_ONES = (1 << 64) - 1
_ENDING_IN_SIGNED = ("consts", "fbreg", "breg")


class Field(NamedTuple):
    """An opcode or an operand, with what a listing says of it."""

    data: bytes
    comment: str = ""


def operation(name: str, *operands: int) -> list[Field]:
    fields = [Field(bytes((OPERATIONS[name],)), "DW_OP_" + name)]
    for count, operand in enumerate(operands, 1):
        if count == len(operands) and name.startswith(_ENDING_IN_SIGNED):
            fields.append(Field(sleb(signed(operand, 64)), str(signed(operand, 64))))
        else:
            fields.append(
                Field(bytes((operand & 0xFF,)) if name == "deref_size" else uleb(operand), str(operand))
            )
    return fields


def sequence(*steps: str | int) -> list[Field]:
    """Operations that have no operands; a number stands for its DW_OP_constu."""
    each = (operation("constu", step) if isinstance(step, int) else operation(step) for step in steps)
    return [field for fields in each for field in fields]


def unsigned_constant(value: int) -> list[Field]:
    if value < _SHORT_FORMS:
        return operation(f"lit{value}")
    return sequence("lit0", "not") if value == _ALL_ONES else operation("constu", value)


def register_location(number: int) -> list[Field]:
    return operation(f"reg{number}") if number < _SHORT_FORMS else operation("regx", number)


def register_plus(number: int, offset: int) -> list[Field]:
    return operation(f"breg{number}", offset) if number < _SHORT_FORMS else operation("bregx", number, offset)


def piece(bits: int) -> list[Field]:
    if bits % 8:
        return operation("bit_piece", bits, 0)
    return operation("piece", bits // 8) if bits else []


def zero_extension(bits: int) -> list[Field]:
    """The mask is spelled out, or computed where that is shorter."""
    is_short = bits < 35
    mask = sequence((1 << bits) - 1) if is_short else sequence("lit1", bits, "shl", "lit1", "minus")
    return mask + operation("and")


def sign_extension(bits: int) -> list[Field]:
    """value | (sign bit * all ones) << bits"""
    return sequence("dup", max(bits - 1, 0), "shr", "lit0", "not", "mul", bits, "shl", "or")
