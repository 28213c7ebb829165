"""Machine IR. Its opcodes are the same for all targets; most are an IR opcode in capitals."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from pylit_sim.codegen.options import Options
from pylit_sim.codegen.target import Bank, Register, Target
from pylit_sim.dwarf.facts import Number
from pylit_sim.ir.expressions import fragment, operations
from pylit_sim.ir.instructions import Call
from pylit_sim.ir.metadata import MDNode
from pylit_sim.ir.module import Function, GlobalValue, Module
from pylit_sim.ir.values import BlockAddress
from pylit_sim.verifier.debug_scopes import WRONG_INLINED_AT, Scopes, location_mismatch

SETUP, DESTROY = "frame-setup", "frame-destroy"
CALLS = frozenset(("CALL", "INLINE_ASM"))
EXITS = frozenset(("RET", "TAIL_CALL"))

Extent: TypeAlias = tuple[int, int]
"""Some bits of a variable, as (offset, size)."""
WHOLE = (0, 1 << 65)


def overlap(one: Extent, other: Extent) -> bool:
    return one[0] < sum(other) and other[0] < sum(one)


def is_entry_value(elements: Sequence[int]) -> bool:
    return any(step.name == "LLVM_entry_value" for step in operations(elements))


class BrokenMachineCode(Exception):
    def __init__(self, problem: str, function: MachineFunction, culprit: MachineInstruction) -> None:
        super().__init__(problem)
        self.function = function
        self.culprit = culprit
        self.stage = ""


@dataclass(eq=False, slots=True)
class VirtualRegister:
    number: int
    bank: Bank
    size: int


@dataclass(eq=False, slots=True)
class Slot:
    """A piece of the frame. Once that is laid out, it is at `offset` from `base`."""

    number: int
    size: int
    alignment: int
    kind: str  # default, spill-slot, callee-saved or argument
    name: str = ""
    offset: int = 0
    base: Register | None = None


@dataclass(frozen=True, slots=True)
class SlotAddress:
    slot: Slot
    offset: int = 0


@dataclass(frozen=True, slots=True)
class InSlot:
    """The value that a slot holds."""

    slot: Slot


@dataclass(frozen=True, slots=True)
class GlobalAddress:
    """The address of a global, or of a library function by its name."""

    value: GlobalValue | str
    offset: int = 0


class MachineBlock:
    __slots__ = ("address", "instructions", "is_landing_pad", "name", "number", "successors")

    def __init__(self, number: int, name: str, address: BlockAddress | None = None) -> None:
        self.number = number
        self.name = name
        self.address = address  # if that is taken
        self.instructions: list[MachineInstruction] = []
        self.successors: list[MachineBlock] = []
        self.is_landing_pad = False


Operand: TypeAlias = (
    VirtualRegister | Register | Number | SlotAddress | InSlot | GlobalAddress | MachineBlock | None
)
"""None is an undefined value."""


class MachineInstruction:
    """`uses` has at most two virtual registers, so that two scratch registers can reload them."""

    __slots__ = ("call", "defs", "location", "opcode", "phase", "uses")

    def __init__(
        self,
        opcode: str,
        defs: Sequence[Operand] = (),
        uses: Sequence[Operand] = (),
        location: MDNode | None = None,
        phase: str = "",
    ) -> None:
        self.opcode = opcode
        self.defs = defs
        self.uses = uses
        self.location = location
        self.phase = phase  # SETUP, DESTROY or nothing
        self.call: Call | None = None

    @property
    def is_branch(self) -> bool:
        return self.opcode != "PHI" and any(isinstance(use, MachineBlock) for use in self.uses)


class Entity(NamedTuple):
    """A variable or a label of the source, in one inlined copy of its function."""

    node: MDNode
    inlined_at: MDNode | None


class DebugValue(MachineInstruction):
    """DBG_VALUE or DBG_LABEL: takes no space, and keeps no register alive. `MachineFunction` makes them."""

    __slots__ = ("entity", "expression", "indirect")
    entity: Entity
    expression: MDNode
    indirect: bool  # the expression gives the variable's address
    location: MDNode

    @property
    def extent(self) -> Extent:
        return fragment(self.expression.elements) or WHOLE


class MachineFunction:
    def __init__(
        self, source: Function, number: int, module: Module, target: Target, options: Options
    ) -> None:
        self.source = source
        self.number = number
        self.module = module
        self.target = target
        self.options = options
        self.optimize = options.optimize and "optnone" not in source.attributes.function
        self.blocks: list[MachineBlock] = []
        self.registers: list[VirtualRegister] = []
        self.slots: list[Slot] = []
        self.stack_variables: list[DebugValue] = []  # each in one slot for the whole function
        self.entry_values: dict[Entity, Register] = {}  # parameters that are never assigned to
        self.outgoing_size = 0  # of the arguments that calls pass on the stack
        self.has_calls = False
        self.has_variable_size = False
        self.has_frame_pointer = False
        self.stack_size = 0
        self._scopes = Scopes()

    def instructions(self) -> Iterator[MachineInstruction]:
        for block in self.blocks:
            yield from block.instructions

    def predecessors(self) -> list[list[MachineBlock]]:
        """By block number."""
        edges: list[list[MachineBlock]] = [[] for _ in self.blocks]
        for block in self.blocks:
            for successor in block.successors:
                edges[successor.number].append(block)
        return edges

    def new_register(self, bank: Bank, size: int) -> VirtualRegister:
        self.registers.append(VirtualRegister(len(self.registers), bank, size))
        return self.registers[-1]

    def new_slot(self, size: int, alignment: int, kind: str = "default", name: str = "") -> Slot:
        self.slots.append(Slot(len(self.slots), size, alignment, kind, name))
        return self.slots[-1]

    @property
    def alignment(self) -> int:
        """The strictest that a slot needs."""
        return max((slot.alignment for slot in self.slots), default=1)

    @property
    def needs_base_pointer(self) -> bool:
        return self.has_variable_size and self.alignment > self.target.stack_alignment

    def describe(
        self,
        entity: Entity,
        location: MDNode,
        operands: Sequence[Operand],
        expression: MDNode,
        indirect: bool,
    ) -> DebugValue:
        """`location` is that of the debug record, and never that of an instruction nearby."""
        value = DebugValue(
            "DBG_LABEL" if entity.node.kind == "DILabel" else "DBG_VALUE", (), operands, location
        )
        value.entity, value.expression, value.indirect = entity, expression, indirect
        self.check(value)
        return value

    def redescribe(self, value: DebugValue, operands: Sequence[Operand]) -> DebugValue:
        """The same variable, from the same record, somewhere else."""
        return self.describe(value.entity, value.location, operands, value.expression, value.indirect)

    def check(self, value: DebugValue) -> None:
        """The inlined-at check. Machine code also knows which inlined copy the record spoke of."""
        problem = "DBG_VALUE has no location" if value.location is None else None
        problem = problem or location_mismatch(value.entity.node, value.location, self._scopes)
        if not problem and value.location.get("inlinedAt") is not value.entity.inlined_at:
            problem = WRONG_INLINED_AT
        if problem:
            raise BrokenMachineCode(problem, self, value)


def immediate(value: int) -> Number:
    return Number(value & (1 << 64) - 1)
