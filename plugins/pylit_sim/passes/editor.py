"""Editing a function in constant time for each change.

The IR keeps instructions in plain lists and has no use-lists. An editor adds both for the length of a pass:
a linked list of each block's instructions and debug records, and an index of who uses what.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TypeAlias

from pylit_sim.ir.dominance import DominatorTree
from pylit_sim.ir.instructions import EXCEPTION_PADS, DebugRecord, Instruction
from pylit_sim.ir.metadata import MDNode
from pylit_sim.ir.module import BasicBlock, Function, Module
from pylit_sim.ir.values import Argument, MetadataValue, Poison, Value
from pylit_sim.passes.names import LocalNames
from pylit_sim.passes.records import is_list, location_values

Item: TypeAlias = Instruction | DebugRecord
Use: TypeAlias = tuple[Instruction, int]
_LOCALS = (Instruction, Argument)


class _Link:
    """A place in a block's ring, which starts and ends at the block itself.

    Ranks never fall along the ring. A new item shares the rank of the one before it. A second ring skips
    the debug records, of which a pass can leave thousands in a row.
    """

    __slots__ = ("block", "item", "next", "next_code", "previous", "previous_code", "rank")

    def __init__(self, item: Item | BasicBlock, block: BasicBlock, rank: int) -> None:
        self.item = item
        self.block = block
        self.rank = rank
        self.previous = self.next = self.previous_code = self.next_code = self


class FunctionEditor:
    """Changes the instructions and debug records of a function, though not its control flow.

    Use it in a `with` statement. `block.instructions` and `instruction.records` are out of date until that
    ends. Uses are tracked for instructions and arguments, not for constants.
    """

    def __init__(self, module: Module, function: Function) -> None:
        self.module = module
        self.function = function
        self._links: dict[Item | BasicBlock, _Link] = {}
        self._uses: defaultdict[Value, dict[Use, None]] = defaultdict(dict)
        self._metadata_uses: defaultdict[Value, list[MetadataValue]] = defaultdict(list)
        self._records: defaultdict[Value | MDNode, dict[DebugRecord, None]] = defaultdict(dict)
        self._names = LocalNames(function)
        self._last_phis: dict[BasicBlock, Instruction] = {}  # where `end_of_phis` may resume
        for block in function.blocks:
            last = self._links[block] = _Link(block, block, 0)
            for instruction in block.instructions:
                for record in instruction.records:
                    last = self._link(record, last, last.rank + 1)
                last = self._link(instruction, last, last.rank + 1)

    def __enter__(self) -> FunctionEditor:
        return self

    def __exit__(self, *_: object) -> None:
        for block in self.function.blocks:
            block.instructions = []
            records: list[DebugRecord] = []
            for item in self.following(block):
                if isinstance(item, DebugRecord):
                    records.append(item)
                else:
                    item.records, records = tuple(records), []
                    block.instructions.append(item)

    # Looking

    def __contains__(self, item: Item) -> bool:
        return item in self._links

    def following(self, start: Item | BasicBlock) -> Iterator[Item]:
        """What comes after an item in its block, or all of a block."""
        link = self._links[start].next
        while not isinstance(link.item, BasicBlock):
            yield link.item
            link = link.next

    def instructions_after(self, start: Instruction | BasicBlock) -> Iterator[Instruction]:
        """As `following`, without the debug records."""
        link = self._links[start].next_code
        while isinstance(link.item, Instruction):
            yield link.item
            link = link.next_code

    def instructions(self, block: BasicBlock | None = None) -> list[Instruction]:
        """A snapshot of the instructions of a block, or of the whole function."""
        blocks = self.function.blocks if block is None else [block]
        return [instruction for each in blocks for instruction in self.instructions_after(each)]

    def uses(self, value: Value) -> Iterator[Use]:
        """Each instruction that has the value as an operand, with the operand's index."""
        return iter(self._uses.get(value, ()))

    def users(self, value: Value) -> list[Instruction]:
        return list(dict.fromkeys(user for user, _ in self.uses(value)))

    def use_count(self, value: Value) -> int:
        """Debug records do not count."""
        return len(self._uses.get(value, ()))

    def debug_users(self, subject: Value | MDNode) -> list[DebugRecord]:
        """The records that name a value or a DIAssignID, the newest first."""
        return list(reversed(self._records.get(subject, {})))

    @cached_property
    def predecessors(self) -> dict[BasicBlock, list[BasicBlock]]:
        return self.function.predecessors()

    @cached_property
    def dominators(self) -> DominatorTree[BasicBlock]:
        return DominatorTree(self.function.blocks[0], lambda block: block.successors)

    def rank(self, item: Item) -> int:
        """A sort key within a block, which tells apart only the items that were there from the start."""
        return self._links[item].rank

    def dominates(self, value: Value, item: Item) -> bool:
        """Whether the value is available just before the item."""
        if not isinstance(value, Instruction):
            return True
        above, below = self._links[value], self._links[item]
        if value.targets:  # The result of an invoke exists only past its first edge.
            return self.edge_dominates(above.block, value.targets[0], below.block)
        if above.block is not below.block or not self.dominators.is_reachable(below.block):
            return self.dominators.dominates(above.block, below.block)
        link = above.next
        while link is not below and link.rank == above.rank == below.rank and link.item is not link.block:
            link = link.next
        return link is below or above.rank < below.rank

    def edge_dominates(self, source: BasicBlock, target: BasicBlock, block: BasicBlock) -> bool:
        """Whether every path to the block takes this edge."""
        dominates = self.dominators.dominates
        if not dominates(target, block):
            return False
        return [each for each in self.predecessors[target] if not dominates(target, each)] == [source]

    # Changing

    def insert_after(self, item: Item, position: Item | BasicBlock) -> None:
        """Insert directly after an item, or at the very start of a block. A taken name gets a number."""
        if isinstance(item, Instruction):
            item.name = self._names.claim(item.name)
        previous = self._links[position]
        self._link(item, previous, previous.rank)

    def insert_before(self, item: Item, position: Item) -> None:
        self.insert_after(item, self._links[position].previous.item)

    def end_of_phis(self, block: BasicBlock) -> Item | BasicBlock | None:
        """What to insert after, to come first among a block's ordinary items; None if it can have none."""
        known = self._last_phis.get(block)
        last: Item | BasicBlock = known if known and known in self and known.parent is block else block
        for item in self.following(last):
            if isinstance(item, DebugRecord) or not (item.opcode == "phi" or item.opcode in EXCEPTION_PADS):
                return last
            last = self._last_phis[block] = item
        return None

    def erase(self, item: Item) -> None:
        """Remove an item. Whatever still uses an instruction gets poison instead."""
        link = self._links.pop(item)
        link.previous.next, link.next.previous = link.next, link.previous
        if isinstance(item, DebugRecord):
            self._forget(item)
            return
        link.previous_code.next_code, link.next_code.previous_code = link.next_code, link.previous_code
        self.release_operands(item)
        self._names.release(item.name)
        self.replace_uses(item, Poison(item.type))

    def release_operands(self, instruction: Instruction) -> None:
        """Stop counting an instruction that will be erased among the users of its operands."""
        for index, operand in enumerate(instruction.operands):
            if isinstance(operand, _LOCALS):
                self._uses[operand].pop((instruction, index), None)

    def set_operand(self, user: Instruction, index: int, value: Value) -> None:
        if isinstance(user.operands[index], _LOCALS):
            del self._uses[user.operands[index]][user, index]
        user.operands[index] = value
        self._note_use(user, index, value)

    def replace_uses(self, old: Value, new: Value) -> None:
        """Replace a value by an equal one, in instructions and in debug records."""
        for user, index in self._uses.pop(old, {}):
            user.operands[index] = new
            self._note_use(user, index, new)
        for wrapper in self._metadata_uses.pop(old, ()):
            wrapper.metadata = new
            self._metadata_uses[new].append(wrapper)
        for record in list(self._records.get(old, ())):
            if record.address is old:
                self.set_address(record, new)
            if old in location_values(record):
                self.set_location(record, [new if each is old else each for each in location_values(record)])

    def set_location(
        self, record: DebugRecord, values: Sequence[Value], elements: Sequence[int] | None = None
    ) -> None:
        """Give a record other values, and perhaps another expression."""
        self._forget(record)
        record.location = self.module.nodes.arg_list(values) if is_list(record) or values[1:] else values[0]
        if elements is not None:
            record.expression = self.module.nodes.expression(elements)
        self._remember(record)

    def set_address(self, record: DebugRecord, address: Value, elements: Sequence[int] | None = None) -> None:
        """Give a `#dbg_assign` another address, and perhaps another address expression."""
        self._forget(record)
        record.address = address
        if elements is not None:
            record.address_expression = self.module.nodes.expression(elements)
        self._remember(record)

    # Bookkeeping

    def _link(self, item: Item, previous: _Link, rank: int) -> _Link:
        link = self._links[item] = _Link(item, previous.block, rank)
        link.previous, link.next = previous, previous.next
        previous.next.previous = link
        previous.next = link
        if isinstance(item, DebugRecord):
            self._remember(item)
            return link
        while isinstance(previous.item, DebugRecord):
            previous = previous.previous
        link.previous_code, link.next_code = previous, previous.next_code
        previous.next_code.previous_code = link
        previous.next_code = link
        item.parent = link.block
        for index, operand in enumerate(item.operands):
            self._note_use(item, index, operand)
        return link

    def _note_use(self, user: Instruction, index: int, value: Value) -> None:
        if isinstance(value, _LOCALS):
            self._uses[value][user, index] = None
        elif isinstance(value, MetadataValue) and isinstance(value.metadata, _LOCALS):
            self._metadata_uses[value.metadata].append(value)

    def _remember(self, record: DebugRecord) -> None:
        for subject in _subjects(record):
            self._records[subject][record] = None

    def _forget(self, record: DebugRecord) -> None:
        for subject in _subjects(record):
            self._records[subject].pop(record, None)


def _subjects(record: DebugRecord) -> list[Value | MDNode]:
    named = (*location_values(record), record.address, record.assign_id)
    return [each for each in named if isinstance(each, (Instruction, Argument, MDNode))]
