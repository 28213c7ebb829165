"""Where debug records go: into the code as DBG_VALUE and DBG_LABEL, or into the table of stack variables."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import takewhile

from pylit_sim.codegen.builder import Builder
from pylit_sim.codegen.describe import Describer, Statement, read_record
from pylit_sim.codegen.machine import DebugValue, Entity, InSlot, SlotAddress, overlap
from pylit_sim.codegen.target import Register
from pylit_sim.ir.dominance import DominatorTree
from pylit_sim.ir.instructions import Alloca, DebugRecord, GetElementPtr, Instruction
from pylit_sim.ir.module import BasicBlock
from pylit_sim.ir.values import Argument, Constant, Value


class Records:
    """The selector calls `before` and `after` around each instruction."""

    def __init__(self, builder: Builder, describer: Describer, tree: DominatorTree[BasicBlock]) -> None:
        self._builder = builder
        self._function = builder.function
        self._describer = describer
        self._tree = tree
        self._selected: set[Value] = set(builder.values.known)
        self._unplaced: dict[DebugRecord, Statement] = {}
        # Records that come before their value, which the verifier allows: by the value, and by variable.
        self._waiting: dict[Value, list[DebugRecord]] = {}
        self._still_current: dict[Entity, set[DebugRecord]] = {}
        source = self._function.source
        instructions = list(source.instructions()) if source.subprogram else []
        self._stores = {
            each.metadata["DIAssignID"]: each for each in instructions if "DIAssignID" in each.metadata
        }
        by_entity: dict[Entity, list[DebugRecord]] = {}
        for record in (record for instruction in instructions for record in instruction.records):
            if statement := read_record(record, self._store(record)):
                self._unplaced[record] = statement
                by_entity.setdefault(statement.entity, []).append(record)
        for records in by_entity.values():
            self._find_stack_homes(records)
        self._describe_parameters(by_entity)

    def _store(self, record: DebugRecord) -> Instruction | None:
        return self._stores.get(record.assign_id) if record.assign_id else None

    def _find_stack_homes(self, records: list[DebugRecord]) -> None:
        """A declared variable lives in its slot. So does a tracked one that has lost none of its stores."""
        is_intact = all(record.kind == "assign" and self._unplaced[record].indirect for record in records)
        placed = []
        for record in records:
            statement = self._unplaced[record]
            is_home = isinstance(self._store(record), Alloca) if is_intact else record.kind == "declare"
            if is_home and len(statement.values) == 1 and (slot := self._slot_address(statement.values[0])):
                self._function.stack_variables.append(self._describer.at(statement, [slot]))
                placed.append(record)
        for record in records if is_intact and placed else placed:
            del self._unplaced[record]

    def _slot_address(self, address: Value | None) -> SlotAddress | None:
        offset = 0
        while isinstance(address, Instruction) and address.opcode in ("getelementptr", "bitcast"):
            if not self._tree.is_reachable(address.parent):
                return None  # There, a value may be made from itself.
            if isinstance(address, GetElementPtr):
                distance, scaled = self._builder.shapes.address_terms(
                    address.source_type, address.operands[1:]
                )
                if scaled:
                    return None
                offset += distance
            address = address.operands[0]
        if address is None or isinstance(address, Constant):
            return None
        base = next(iter(self._builder.values.known.get(address, ())), None)
        return SlotAddress(base.slot, offset) if isinstance(base, SlotAddress) else None

    def _describe_parameters(self, by_entity: dict[Entity, list[DebugRecord]]) -> None:
        """A parameter is known from the first instruction on: where it arrives, then in its copy."""
        entry = self._builder.block.instructions
        in_entry_block = {
            record for each in self._function.source.blocks[0].instructions for record in each.records
        }
        owners: dict[Value, Entity] = {}
        arrivals: list[DebugValue] = []
        for entity, records in by_entity.items():
            if entity.inlined_at or not entity.node.get("arg"):
                continue
            for statement, argument in self._take_initial(
                takewhile(in_entry_block.__contains__, records), owners
            ):
                arrivals += self._describer.lower(statement, on_arrival=True)
                places = self._describer.arrivals[argument]
                if not any(isinstance(place, InSlot) for place in places):
                    entry += self._describer.lower(statement)
                is_only_value = len(records) == len(places) == 1 and not (
                    statement.elements or statement.indirect
                )
                if is_only_value and isinstance(places[0], Register):
                    self._function.entry_values[entity] = places[0]
        entry[:0] = arrivals

    def _take_initial(
        self, records: Iterable[DebugRecord], owners: dict[Value, Entity]
    ) -> list[tuple[Statement, Argument]]:
        """A parameter's first records, while they give new parts of it arguments that no other has."""
        taken: list[tuple[Statement, Argument]] = []
        for record in takewhile(self._unplaced.__contains__, records):
            statement = self._unplaced[record]
            argument = statement.values[0] if len(statement.values) == 1 else None
            if (
                not isinstance(argument, Argument)
                or owners.setdefault(argument, statement.entity) != statement.entity
            ):
                break
            if any(overlap(statement.extent, earlier.extent) for earlier, _ in taken):
                break
            taken.append((self._unplaced.pop(record), argument))
        return taken

    def before(self, instruction: Instruction) -> None:
        for record in instruction.records:
            if statement := self._unplaced.get(record):
                waiting = self._still_current.get(statement.entity, set())
                waiting -= {old for old in waiting if overlap(self._unplaced[old].extent, statement.extent)}
                self._place(record, instruction.parent)

    def after(self, instruction: Instruction) -> None:
        self._selected.add(instruction)
        for record in self._waiting.pop(instruction, ()):
            current = self._still_current[self._unplaced[record].entity]
            if record in current and not instruction.targets:
                current.remove(record)
                self._place(record, instruction.parent)

    def _place(self, record: DebugRecord, block: BasicBlock) -> None:
        statement, code = self._unplaced[record], self._builder.block.instructions
        for value in statement.values:
            if isinstance(value, Instruction) and not (
                value in self._selected and self._tree.dominates(value.parent, block)
            ):
                if value.parent is block:
                    self._waiting.setdefault(value, []).append(record)
                    self._still_current.setdefault(statement.entity, set()).add(record)
                code.append(self._describer.at(statement, [None]))
                return
        code += self._describer.lower(statement)
