"""Debug records become DBG_VALUE and DBG_LABEL instructions, or rows of the table of stack variables."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from pylit_sim.codegen.builder import Builder
from pylit_sim.codegen.machine import DebugValue, Entity, InSlot, Operand, SlotAddress
from pylit_sim.codegen.target import Register
from pylit_sim.dwarf.constants import OPERATIONS
from pylit_sim.dwarf.nodes import linked, number, underlying
from pylit_sim.ir.dominance import DominatorTree
from pylit_sim.ir.expressions import fragment, operations
from pylit_sim.ir.instructions import Alloca, DebugRecord, GetElementPtr, Instruction
from pylit_sim.ir.metadata import MDNode, Metadata
from pylit_sim.ir.module import BasicBlock
from pylit_sim.ir.values import Argument, Constant, Undef, Value
from pylit_sim.passes.debug.dwarf_ops import add_offset, apply_to_argument, as_stack_value, on_only_argument
from pylit_sim.passes.records import elements_of

_FRAGMENT = OPERATIONS["LLVM_fragment"]


def is_entry_value(expression: MDNode) -> bool:
    return any(step.name == "LLVM_entry_value" for step in operations(expression.elements))


def _entity(record: DebugRecord) -> Entity:
    assert record.variable and record.debug_loc
    return Entity(record.variable, linked(record.debug_loc, "inlinedAt"))


def _values(location: Metadata) -> Sequence[Value | None]:
    if isinstance(location, MDNode) and location.kind == "DIArgList":
        return location.elements
    return [location if isinstance(location, Value) else None]


class Records:
    def __init__(
        self,
        builder: Builder,
        tree: DominatorTree[BasicBlock],
        folded: Mapping[Value, tuple[Operand, int]],
        arrivals: Mapping[Value, Sequence[Operand]],
    ) -> None:
        self._builder = builder
        self._function = builder.function
        self._tree = tree
        self._folded = folded
        self._arrivals = arrivals
        self._selected: set[Value] = set()
        self._settled: set[DebugRecord] = set()  # those that need nothing where they stand
        self._waiting: dict[Value, list[DebugRecord]] = {}  # records that come before their value
        self._latest: dict[tuple[Entity, object], DebugRecord] = {}
        self._stores: dict[MDNode | None, Instruction] = {}  # by their DIAssignID
        by_entity: dict[Entity, list[DebugRecord]] = {}
        for instruction in self._function.source.instructions():
            if "DIAssignID" in instruction.metadata:
                self._stores[instruction.metadata["DIAssignID"]] = instruction
            for record in instruction.records:
                if record.variable and record.debug_loc and self._function.source.subprogram:
                    by_entity.setdefault(_entity(record), []).append(record)
                else:
                    self._settled.add(record)
        for records in by_entity.values():
            self._find_stack_homes(records)
        self._describe_arguments(by_entity)

    def _find_stack_homes(self, records: list[DebugRecord]) -> None:
        homes = [record for record in records if record.kind == "declare"]
        if all(self._is_in_memory(record) for record in records):
            # Assignment tracking: no store to the variable was optimized away.
            homes = [record for record in records if isinstance(self._stores[record.assign_id], Alloca)]
        for record in homes:
            address, elements = self._address(record)
            slot = self._slot_address(address)
            if slot:
                self._function.stack_variables.append(self._describe(record, [slot], elements))
                self._settled.update(records if record.kind == "assign" else [record])

    def _is_in_memory(self, record: DebugRecord) -> bool:
        is_stored = record.kind == "assign" and record.assign_id in self._stores
        return is_stored and isinstance(record.address, Value) and not isinstance(record.address, Undef)

    def _address(self, record: DebugRecord) -> tuple[Metadata, tuple[int, ...]]:
        if record.kind != "assign":
            return record.location, elements_of(record.expression)
        part = fragment(elements_of(record.expression))
        return record.address, elements_of(record.address_expression) + ((_FRAGMENT, *part) if part else ())

    def _slot_address(self, address: Metadata) -> SlotAddress | None:
        offset, seen = 0, set()
        while (
            isinstance(address, Instruction)
            and address.opcode in ("getelementptr", "bitcast")
            and address not in seen
        ):
            seen.add(address)  # In unreachable code, a value may be made from itself.
            if isinstance(address, GetElementPtr):
                distance, scaled = self._builder.shapes.address_terms(
                    address.source_type, address.operands[1:]
                )
                if scaled:
                    return None
                offset += distance
            address = address.operands[0]
        known = (
            self._builder.values.known.get(address) if isinstance(address, (Instruction, Argument)) else None
        )
        return SlotAddress(known[0].slot, offset) if known and isinstance(known[0], SlotAddress) else None

    def _describe_arguments(self, by_entity: dict[Entity, list[DebugRecord]]) -> None:
        """A parameter is known from the first instruction on: where it arrives, then in its copy."""
        entry, on_arrival = self._builder.block, []
        in_entry_block = {
            record for i in self._function.source.blocks[0].instructions for record in i.records
        }
        for entity, records in by_entity.items():
            for record in records if entity.node.get("arg") and not entity.inlined_at else ():
                argument = record.location
                if (
                    record in self._settled
                    or record not in in_entry_block
                    or not isinstance(argument, Argument)
                ):
                    break
                if record.kind == "assign" and self._is_in_memory(record):
                    break
                arrival = self._arrivals[argument]
                values = self._split(record, argument, arrival, elements_of(record.expression))
                on_arrival += values
                if not any(isinstance(place, InSlot) for place in arrival):
                    entry.instructions += self._lower(record)
                self._settled.add(record)
                is_plain = len(records) == len(values) == 1 and not values[0].expression.elements
                if is_plain and not values[0].indirect and isinstance(values[0].uses[0], Register):
                    self._function.entry_values[entity] = values[0].uses[0]
                if not fragment(elements_of(record.expression)):
                    break
        entry.instructions[:0] = on_arrival

    def before(self, instruction: Instruction) -> None:
        for record in instruction.records:
            if record in self._settled or (record.kind == "declare" and _is_lost(record.location)):
                continue
            self._latest[_entity(record), fragment(elements_of(record.expression))] = record
            self._builder.block.instructions += self._lower(record, instruction.parent)

    def after(self, instruction: Instruction) -> None:
        self._selected.add(instruction)
        for record in self._waiting.pop(instruction, ()):
            is_current = self._latest[_entity(record), fragment(elements_of(record.expression))] is record
            if is_current and not instruction.targets:
                self._builder.block.instructions += self._lower(record, instruction.parent)

    def _lower(self, record: DebugRecord, block: BasicBlock | None = None) -> list[DebugValue]:
        if record.kind == "label":
            return [self._describe(record, [], ())]
        location, elements = record.location, elements_of(record.expression)
        if self._is_in_memory(record):
            location, elements = self._address(record)
        values = _values(location)
        operands: list[Sequence[Operand]] = []
        for index, value in enumerate(values):
            if block and isinstance(value, Instruction) and not self._is_available(value, block):
                if value.parent is block:
                    self._waiting.setdefault(value, []).append(record)
                return [self._describe(record, [None], elements)]
            if isinstance(value, Instruction) and value in self._folded:
                base, offset = self._folded[value]
                elements = apply_to_argument(elements, index, add_offset(offset))
                elements = elements if self._is_indirect(record) else as_stack_value(elements)
                operands.append([base])
            else:
                operands.append(self._operands(record, value))
        if len(values) == 1 and values[0] is not None:
            return self._split(record, values[0], operands[0], elements)
        return [
            self._describe(record, [parts[0] if len(parts) == 1 else None for parts in operands], elements)
        ]

    def _is_available(self, value: Instruction, block: BasicBlock) -> bool:
        """The verifier does not ask that a record come after its value."""
        if isinstance(value, Alloca) and value in self._builder.values.known and value not in self._selected:
            return True
        return value in self._selected and self._tree.dominates(value.parent, block)

    def _operands(self, record: DebugRecord, value: Value | None) -> Sequence[Operand]:
        if isinstance(value, Constant):
            return [self._builder.values.constant(value)]
        if isinstance(value, Argument) and record.expression and is_entry_value(record.expression):
            return self._arrivals[value]
        return (value and self._builder.values.known.get(value)) or [None]

    def _split(
        self, record: DebugRecord, value: Value, operands: Sequence[Operand], elements: tuple[int, ...]
    ) -> list[DebugValue]:
        """A value in several registers is described as several fragments."""
        whole = fragment(elements)
        if len(operands) == 1:
            return [self._describe(record, operands, elements)]
        if not operands or [
            step.name for step in operations(elements) if step.name != "LLVM_fragment"
        ] not in ([], ["stack_value"]):
            return [self._describe(record, [None], elements)]
        type_ = underlying(linked(_entity(record).node, "type"))
        start, bits = whole or (
            0,
            (type_ and number(type_.get("size"))) or 8 * self._builder.shapes.layout.store_size(value.type),
        )
        return [
            self._describe(
                record, [operand], (_FRAGMENT, start + 8 * offset, min(8 * size, bits - 8 * offset))
            )
            for operand, (_, offset, size) in zip(
                operands, self._builder.shapes.parts(value.type), strict=True
            )
            if 8 * offset < bits
        ]

    def _is_indirect(self, record: DebugRecord) -> bool:
        return record.kind == "declare" or self._is_in_memory(record)

    def _describe(
        self,
        record: DebugRecord,
        operands: Sequence[Operand],
        elements: tuple[int, ...],
    ) -> DebugValue:
        assert record.debug_loc
        expression = self._function.module.nodes.expression(
            on_only_argument(elements) if len(operands) == 1 else elements
        )
        indirect = self._is_indirect(record)
        return self._function.describe(_entity(record), record.debug_loc, operands, expression, indirect)


def _is_lost(address: Metadata) -> bool:
    return isinstance(address, Undef) or not isinstance(address, Value)
