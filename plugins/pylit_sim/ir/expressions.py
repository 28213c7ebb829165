"""The elements of a DIExpression, read as operations."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pylit_sim.ir.dwarf_names import OPERATIONS

OPERATION_NAMES = {code: name.removeprefix("DW_OP_") for name, code in OPERATIONS.items()}
_BASE_REGISTERS = [f"breg{number}" for number in range(32)]
_ARGUMENT_COUNTS = {
    **dict.fromkeys(("constu", "consts", "plus_uconst", "deref_size", "regx", *_BASE_REGISTERS), 1),
    **dict.fromkeys(("LLVM_tag_offset", "LLVM_entry_value", "LLVM_arg"), 1),
    **dict.fromkeys(("LLVM_fragment", "LLVM_convert", "bregx"), 2),
    **dict.fromkeys(("LLVM_extract_bits_sext", "LLVM_extract_bits_zext"), 2),
}
_REGISTERS = {*_BASE_REGISTERS, *(f"reg{number}" for number in range(32))}
_ALLOWED = {
    *_ARGUMENT_COUNTS,
    "plus", "minus", "mul", "div", "mod", "or", "and", "xor", "shl", "shr", "shra", "deref", "xderef", "lit0",
    "not", "dup", "over", "swap", "rot", "drop", "neg", "abs", "eq", "ne", "gt", "ge", "lt", "le",
    "push_object_address", "stack_value", "LLVM_implicit_pointer",
}  # fmt: skip


class Operation(NamedTuple):
    name: str  # without `DW_OP_`; empty for an unknown code
    code: int
    arguments: Sequence[int]


def operations(elements: Sequence[int]) -> Iterator[Operation]:
    position = 0
    while position < len(elements):
        code = elements[position]
        name = OPERATION_NAMES.get(code, "")
        end = position + 1 + _ARGUMENT_COUNTS.get(name, 0)
        yield Operation(name, code, elements[position + 1 : end])
        position = end


def fragment(elements: Sequence[int]) -> tuple[int, int] | None:
    """The (offset, size) in bits of the part of a variable that an expression describes."""
    for name, _, arguments in operations(elements):
        if name == "LLVM_fragment" and len(arguments) == 2:
            return arguments[0], arguments[1]
    return None


def is_valid(elements: Sequence[int]) -> bool:
    steps = list(operations(elements))
    for index, (name, _, arguments) in enumerate(steps):
        following = steps[index + 1].name if index + 1 < len(steps) else None
        if len(arguments) < _ARGUMENT_COUNTS.get(name, 0):
            return False
        if name in _REGISTERS:
            return True
        if name == "LLVM_fragment":
            return following is None
        if name == "LLVM_entry_value":
            is_first = index == (steps[0].name == "LLVM_arg" and steps[0].arguments[0] == 0)
            return is_first and arguments[0] == 1
        if name == "stack_value" and following not in (None, "LLVM_fragment"):
            return False
        if name not in _ALLOWED or (name == "swap" and len(elements) == 1):
            return False
    return True
