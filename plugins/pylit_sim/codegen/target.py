"""How a target is described. Targets are 64-bit and little-endian, and their stacks grow downward."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from pylit_sim.dwarf.elf import ElfMachine

if TYPE_CHECKING:
    from pylit_sim.codegen.machine import MachineFunction

WORD = 8


@dataclass(frozen=True, slots=True, eq=False)
class Register:
    name: str
    dwarf_number: int


def registers(names: str, first_number: int = 0) -> dict[str, Register]:
    """Registers by name, from names in the order of their DWARF numbers."""
    return {name: Register(name, number) for number, name in enumerate(names.split(), first_number)}


@dataclass(frozen=True, eq=False)
class Bank:
    """The registers for one class of values. The allocator tries them in the order given."""

    name: str
    width: int  # in bytes
    volatile: Sequence[Register]  # a call destroys these
    preserved: Sequence[Register]  # a function saves those that it uses
    scratch: tuple[Register, Register]  # never allocated: they carry spilled values to and from memory
    arguments: Sequence[Register]
    results: Sequence[Register]


class Encoding(NamedTuple):
    """How many bytes an instruction takes: those of its opcode, and more for some operands."""

    default: int
    opcodes: Mapping[str, int]
    short_bits: int  # a signed number or a frame offset that fits in these bits is short
    short_number: int
    long_number: int
    symbol: int
    filler: bytes  # stands for the code in an object file: a trap, since the code cannot run


class MachinePass(NamedTuple):
    name: str
    run: Callable[[MachineFunction], None]


@dataclass(frozen=True, eq=False)
class Target:
    architectures: Sequence[str]  # the first part of a triple, or a value of -march
    elf: ElfMachine
    integers: Bank
    floats: Bank
    stack_pointer: Register
    frame_pointer: Register
    base_pointer: Register  # for a frame that is both realigned and of variable size
    link_register: Register | None  # None if a call pushes the return address
    encoding: Encoding
    stack_alignment: int = 16
    function_alignment: int = 4
    red_zone: int = 0  # bytes under the stack pointer that a function which calls nothing may use
    comment_mark: str = "#"
    attribute_registers: Mapping[str, Register] = field(default_factory=dict)  # such as that of `sret`
    extra_passes: Mapping[str, MachinePass] = field(default_factory=dict)  # by the pass that each follows

    @cached_property
    def clobbered(self) -> frozenset[Register]:
        """The registers that a call destroys."""
        banks = (self.integers, self.floats)
        link = [self.link_register] if self.link_register else []
        return frozenset(
            [*link, *(register for bank in banks for register in (*bank.volatile, *bank.scratch))]
        )
