"""Machine IR in memory."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from pylit_sim.mir.opcodes import Opcode
from pylit_sim.mir.subtargets import Subtarget


class MirError(Exception):
    """The file is not valid machine IR. The text is `file:line:column: cause`."""


class Position(NamedTuple):
    filename: str
    line: int
    column: int = 1

    def error(self, cause: str) -> MirError:
        return MirError(f"{self.filename}:{self.line}:{self.column}: {cause}")


@dataclass(eq=False)
class VirtualRegister:
    number: int
    name: str = ""
    register_class: str = ""

    @property
    def bank(self) -> str:
        """`s`, `v` or `a`; `av` and `vs` are the classes that span two banks."""
        return re.sub(r"(gpr|reg)?_.*", "", self.register_class)

    def __str__(self) -> str:
        return f"%{self.name or self.number}"


class Register(NamedTuple):
    """A register operand. A physical register is its name, such as `$exec`."""

    register: VirtualRegister | str
    subregister: str = ""
    flags: frozenset[str] = frozenset()
    """Of def, implicit, dead, killed, undef, early-clobber, renamable, internal and debug-use."""
    tie: str = ""

    def flagged(self, *flags: str) -> Register:
        return self._replace(flags=frozenset(flags))

    @property
    def is_read(self) -> bool:
        return "undef" not in self.flags and ("def" not in self.flags or bool(self.subregister))


Operand = Register | int | str
"""Text stands for the operands that no pass here looks into: symbols, sub-register indexes, metadata."""


class Pointer(NamedTuple):
    """The IR value that a memory operand names, and what is known of the object behind it."""

    text: str
    address_space: int
    base: str
    kind: str
    """`undefined`, `distinct` (a variable), `argument`, `restricted` (a noalias argument) or `unknown`."""
    offset: int | None = 0


class MemoryOperand(NamedTuple):
    flags: tuple[str, ...]
    direction: str
    """`load`, `store` or `load store`."""
    ordering: str
    type: str
    size: int | None
    pointer: Pointer | None
    offset: int
    base_align: int
    metadata: tuple[str, ...]
    address_space: int

    @property
    def align(self) -> int:
        return min(self.base_align, self.offset & -self.offset or self.base_align)

    @property
    def is_ordered(self) -> bool:
        return "volatile" in self.flags or self.ordering not in ("", "unordered")


@dataclass(eq=False)
class Instruction:
    opcode: Opcode
    operands: list[Operand]
    position: Position
    location: str = ""
    """The debug location, as in `!12`."""
    memory: tuple[MemoryOperand, ...] = ()
    flags: tuple[str, ...] = ()

    def all(self, name: str) -> list[Operand]:
        return [
            operand
            for role, operand in zip(self.opcode.fields or (), self.operands, strict=False)
            if role == name
        ]

    def number(self, name: str) -> int:
        """An immediate operand, or 0 if the opcode has no such operand."""
        return next((operand for operand in self.all(name) if isinstance(operand, int)), 0)

    def register(self, name: str) -> Register:
        return next(operand for operand in self.all(name) if isinstance(operand, Register))

    @property
    def data_bank(self) -> str:
        register = self.register("data").register
        return register.bank if isinstance(register, VirtualRegister) else register[1]

    def registers(self) -> Iterator[Register]:
        return (operand for operand in self.operands if isinstance(operand, Register))


Definitions = dict[VirtualRegister | str, list[Instruction]]


@dataclass(eq=False)
class Block:
    number: int
    suffix: str
    """What follows the number in the label: the IR block's name, and attributes."""
    position: Position
    successors: list[tuple[int, int | None]] | None = None
    """Each with its weight, if given. None until they are stated or worked out."""
    live_ins: list[str] = field(default_factory=list)
    instructions: list[Instruction] = field(default_factory=list)


@dataclass
class Function:
    name: str
    subtarget: Subtarget
    registers: list[VirtualRegister] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)

    def new_register(self, register_class: str, name: str = "") -> VirtualRegister:
        self.registers.append(VirtualRegister(len(self.registers), name, register_class))
        return self.registers[-1]

    def instructions(self) -> Iterator[Instruction]:
        return (instruction for block in self.blocks for instruction in block.instructions)

    def definitions(self) -> Definitions:
        found: Definitions = {}
        for instruction in self.instructions():
            for operand in instruction.registers():
                if "def" in operand.flags:
                    found.setdefault(operand.register, []).append(instruction)
        return found
