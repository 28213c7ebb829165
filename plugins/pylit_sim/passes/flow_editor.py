"""Editing the control flow of a function, which `FunctionEditor` leaves alone.

Here `block.instructions` is always up to date, and a change costs as much as its block is long.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence

from pylit_sim.ir.instructions import DebugRecord, Instruction, Phi
from pylit_sim.ir.metadata import MDNode
from pylit_sim.ir.module import BasicBlock, Function, Module
from pylit_sim.ir.types import VOID
from pylit_sim.ir.values import Poison, Value
from pylit_sim.passes.names import LocalNames
from pylit_sim.passes.records import location_values, replace_values


def phis_of(block: BasicBlock) -> list[Phi]:
    phis = []
    for instruction in block.instructions:
        if not isinstance(instruction, Phi):
            break
        phis.append(instruction)
    return phis


def branch(target: BasicBlock, location: MDNode | None) -> Instruction:
    jump = Instruction("br", VOID, [])
    jump.targets, jump.debug_loc = [target], location
    return jump


def rename_source(blocks: Iterable[BasicBlock], old: BasicBlock, new: BasicBlock) -> None:
    """Tell the PHIs of these blocks that what came from one block now comes from another."""
    for block in blocks:
        for phi in phis_of(block):
            phi.blocks = [new if source is old else source for source in phi.blocks]


def drop_entry(phi: Phi, index: int) -> None:
    """The last entry takes its place, as in LLVM."""
    phi.operands[index], phi.blocks[index] = phi.operands[-1], phi.blocks[-1]
    del phi.operands[-1], phi.blocks[-1]


class FlowEditor:
    """Call `track` after giving an instruction new operands or records. `function.blocks` is left as is."""

    def __init__(self, module: Module, function: Function) -> None:
        self.module = module
        self.function = function
        self.names = LocalNames(function)
        # These may also list former users.
        self._users: defaultdict[Value, dict[Instruction, None]] = defaultdict(dict)
        self._records: defaultdict[Value, dict[DebugRecord, None]] = defaultdict(dict)
        for instruction in function.instructions():
            self.track(instruction)

    def track(self, instruction: Instruction) -> None:
        for operand in instruction.operands:
            if isinstance(operand, Instruction):
                self._users[operand][instruction] = None
        for record in instruction.records:
            for value in (*location_values(record), record.address):
                if isinstance(value, Instruction):
                    self._records[value][record] = None

    def users(self, value: Instruction) -> list[Instruction]:
        return [user for user in self._users.get(value, ()) if value in user.operands]

    def debug_users(self, value: Instruction) -> list[DebugRecord]:
        return list(self._records.get(value, ()))

    def new_block(self, name: str) -> BasicBlock:
        return BasicBlock(self.names.claim(name), self.function)

    def insert(self, instruction: Instruction, block: BasicBlock, index: int, name: str = "") -> None:
        """Insert ahead of the debug records of the instruction that has this index."""
        instruction.parent, instruction.name = block, self.names.claim(name)
        block.instructions.insert(index, instruction)
        self.track(instruction)

    def insert_before(self, instruction: Instruction, position: Instruction, name: str = "") -> None:
        """Insert between an instruction and its debug records."""
        instruction.records, position.records = (*position.records, *instruction.records), ()
        self.insert(instruction, position.parent, position.parent.instructions.index(position), name)

    def replace_uses(self, old: Instruction, new: Value) -> None:
        for user in self._users.pop(old, ()):
            user.operands = [new if operand is old else operand for operand in user.operands]
            if isinstance(new, Instruction):
                self._users[new][user] = None
        for record in self._records.pop(old, ()):
            replace_values(self.module.nodes, record, lambda value: new if value is old else value)
            if isinstance(new, Instruction):
                self._records[new][record] = None

    def erase(self, instruction: Instruction, replacement: Value | None = None) -> None:
        """Its users get the replacement, or poison. The next instruction gets its debug records."""
        instructions = instruction.parent.instructions
        index = instructions.index(instruction)
        del instructions[index]
        if instruction.records:
            instructions[index].records = (*instruction.records, *instructions[index].records)
        self.forget(instruction, replacement)

    def forget(self, instruction: Instruction, replacement: Value | None = None) -> None:
        """As `erase`, for an instruction that goes with its block, or has left it."""
        self.replace_uses(instruction, replacement or Poison(instruction.type))
        self.names.release(instruction.name)
        instruction.operands = []

    def replace(self, old: Instruction, new: Instruction, name: str = "") -> None:
        self.insert_before(new, old, name)
        self.erase(old, new)

    def move(self, instructions: Sequence[Instruction], block: BasicBlock, index: int) -> None:
        """Put instructions that have left their own block into this one."""
        block.instructions[index:index] = instructions
        for instruction in instructions:
            instruction.parent = block

    def split(self, position: Instruction, name: str) -> BasicBlock:
        """Move an instruction and all after it to a new block, to which the old one then branches."""
        block, rest = position.parent, self.new_block(name)
        jump = branch(rest, position.debug_loc)
        self.insert_before(jump, position)
        index = block.instructions.index(position)
        self.move(block.instructions[index:], rest, 0)
        del block.instructions[index:]
        rename_source(rest.successors, block, rest)
        return rest

    def join(self, block: BasicBlock, successor: BasicBlock) -> None:
        """Put all of a block in the place of the branch that alone leads to it."""
        rename_source(successor.successors, successor, block)
        jump = block.instructions[-1]
        self.move(successor.instructions, block, len(block.instructions))
        self.erase(jump)
        self.names.release(successor.name)

    def remove_edge(self, source: BasicBlock, target: BasicBlock) -> None:
        """Take one edge out of the target's PHIs, and erase those that are left with one value."""
        for phi in phis_of(target):
            drop_entry(phi, phi.blocks.index(source))
            values = {operand for operand in phi.operands if operand is not phi}
            if len(values) <= 1:
                self.erase(phi, next(iter(values), None))
