"""How a target is described. Stacks grow downward, and the byte order is that of the data layout."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from pylit import Refusal
from pylit_sim.dwarf.elf import ElfMachine
from pylit_sim.dwarf.platform import Syntax

if TYPE_CHECKING:
    from pylit_sim.codegen.machine import MachineFunction


@dataclass(frozen=True, slots=True, eq=False)
class Register:
    name: str
    dwarf_number: int


def registers(names: str, first_number: int = 0) -> dict[str, Register]:
    """Registers by name, from names in the order of their DWARF numbers."""
    return {name: Register(name, number) for number, name in enumerate(names.split(), first_number)}


def numbered(prefix: str, first: int, last: int) -> str:
    return " ".join(f"{prefix}{number}" for number in range(first, last + 1))


def pick(table: Mapping[str, Register], names: str) -> list[Register]:
    return [table[name] for name in names.split()]


def widths(width: int, names: str) -> dict[str, int]:
    """Rows of `Target.variants`."""
    return dict.fromkeys(names.split(), width)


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
    unit: int = 1  # line tables and call frame information count code in these many bytes


class MachoMachine(NamedTuple):
    cpu: str  # a key of `macho_format.CPU_TYPES`
    subtypes: Mapping[str, int]  # by a pattern for the architecture; the first match counts
    comment_mark: str
    has_eh_frame: bool = True  # otherwise compact unwinding takes its place, which is not written


class MachinePass(NamedTuple):
    name: str
    run: Callable[[MachineFunction], None]


@dataclass(frozen=True, eq=False)
class Target:
    architectures: Sequence[str]  # the first part of a triple, as a pattern for `fnmatch`
    elf: ElfMachine
    integers: Bank  # an address is as wide as these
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
    macho: MachoMachine | None = None
    coff: str = ""  # a key of `coff_format.MACHINES`
    syntax: Syntax = field(default_factory=Syntax)
    program_counter: Register | None = None  # names the return address, where there is no link register
    has_eh_frame: bool = True
    has_entry_values: bool = True
    intrinsics: str = ""  # what follows `llvm.` in the names of its own
    # The values of -mcpu and -mattr, each with the width that it gives `floats`; 0 if it takes them away.
    variants: Mapping[str, int] = field(default_factory=dict)
    is_partial: bool = False  # its listings lack directives of its own, so they need debug info to be of use

    @property
    def word(self) -> int:
        return self.integers.width

    def variant(self, cpu: str, features: Sequence[str]) -> Target:
        names = [feature if feature[0] in "+-" else "+" + feature for feature in features]
        if cpu not in ("", "generic"):
            names.insert(0, cpu)
        width = self.floats.width
        for name in names:
            if name not in self.variants:
                raise Refusal(f"the processor or feature '{name}' is not simulated")
            width = min(width, self.variants[name]) if name[0] == "-" else max(width, self.variants[name])
            if not self.variants[name]:
                return replace(self, floats=self.integers)
        return replace(self, floats=replace(self.floats, width=width))

    @cached_property
    def clobbered(self) -> frozenset[Register]:
        """The registers that a call destroys."""
        banks = (self.integers, self.floats)
        link = [self.link_register] if self.link_register else []
        return frozenset(
            [*link, *(register for bank in banks for register in (*bank.volatile, *bank.scratch))]
        )
