"""Assignment tracking: tying each store to a variable's slot to a `#dbg_assign`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from pylit_sim.ir.instructions import Alloca, DebugRecord, Instruction
from pylit_sim.ir.layout import DataLayout
from pylit_sim.ir.metadata import MDNode
from pylit_sim.ir.module import BasicBlock, Function, Module
from pylit_sim.ir.types import I1, I32, is_scalable
from pylit_sim.ir.values import ConstantInt, Poison, Value, is_null
from pylit_sim.passes.calls import intrinsic_name
from pylit_sim.passes.debug.dwarf_ops import ops
from pylit_sim.passes.debug.locations import without_line
from pylit_sim.passes.debug.variables import variable_bits
from pylit_sim.passes.facts import strip_pointer_casts
from pylit_sim.passes.kinds import PassContext
from pylit_sim.passes.pointers import base_and_offset, is_static, slot_size
from pylit_sim.passes.records import elements_of

TRACKING_FLAG = "debug-info-assignment-tracking"
_MAX_BEHAVIOUR = ConstantInt(I32, 7)
_COPIES = ("llvm.memcpy", "llvm.memcpy.inline", "llvm.memmove")
_FILLS = ("llvm.memset", "llvm.memset.inline")


class _Write(NamedTuple):
    address: Value
    size: int | None  # in bits
    value: Value = Poison(I1)


def declare_to_assign(context: PassContext) -> None:
    module = context.module
    changed = [_convert_declares(module, function) for function in module.functions if function.blocks]
    if any(changed):
        flags = module.named_metadata.setdefault("llvm.module.flags", [])
        flag = module.nodes.tuple((_MAX_BEHAVIOUR, TRACKING_FLAG, ConstantInt(I1, 1)))
        index = next((n for n, each in enumerate(flags) if TRACKING_FLAG in each.elements[1:2]), len(flags))
        flags[index : index + 1] = [flag]


def _convert_declares(module: Module, function: Function) -> bool:
    if "optnone" in function.attributes.function:
        return False
    declares: dict[Value, list[DebugRecord]] = {}
    for instruction in function.instructions():
        kept = []
        for record in instruction.records:
            slot = strip_pointer_casts(record.location) if isinstance(record.location, Value) else None
            is_plain = record.kind == "declare" and not elements_of(record.expression)
            is_in_frame = isinstance(slot, Alloca) and slot.parent is function.blocks[0] and is_static(slot)
            if is_plain and is_in_frame and isinstance(slot, Alloca) and not is_scalable(slot.allocated_type):
                declares.setdefault(slot, []).append(record)
            else:
                kept.append(record)
        instruction.records = kept
    track_assignments(module, function.blocks, declares)
    return bool(declares)


def track_assignments(
    module: Module, blocks: Iterable[BasicBlock], records: Mapping[Value, list[DebugRecord]]
) -> None:
    """Add a `#dbg_assign` after each write to one of the slots, for each variable of the slot's records."""
    for block in blocks:
        for instruction, following in zip(block.instructions, block.instructions[1:], strict=False):
            write = _write(module.layout, instruction)
            if write is None or write.size is None:
                continue
            slot, offset = base_and_offset(module.layout, write.address)
            if not isinstance(slot, Alloca) or slot not in records or offset < 0:
                continue
            assign_id = instruction.metadata.get("DIAssignID") or module.nodes.node(
                "DIAssignID", distinct=True
            )
            instruction.metadata = {**instruction.metadata, "DIAssignID": assign_id}
            variables = dict.fromkeys(
                (record.variable, record.debug_loc and without_line(module.nodes, record.debug_loc))
                for record in records[slot]
            )
            for variable, location in variables:
                if expression := _written_part(module, variable, slot, 8 * offset, write.size):
                    record = DebugRecord("assign", write.value, variable, expression, location)
                    record.assign_id, record.address = assign_id, write.address
                    record.address_expression = module.nodes.expression()
                    following.records = (record, *following.records)


def _write(layout: DataLayout, instruction: Instruction) -> _Write | None:
    operands = instruction.operands
    if isinstance(instruction, Alloca):
        is_sized = slot_size(layout, instruction) is not None
        return _Write(instruction, layout.size_in_bits(instruction.allocated_type) if is_sized else None)
    if instruction.opcode == "store":
        value = operands[0]
        return _Write(
            operands[1], None if is_scalable(value.type) else layout.size_in_bits(value.type), value
        )
    name = intrinsic_name(instruction)
    if name not in (*_COPIES, *_FILLS):
        return None
    write = _Write(operands[0], 8 * operands[2].unsigned if isinstance(operands[2], ConstantInt) else None)
    return write._replace(value=operands[1]) if name in _FILLS and is_null(operands[1]) else write


def _written_part(
    module: Module, variable: MDNode | None, slot: Alloca, start: int, size: int
) -> MDNode | None:
    """The expression for the bits of a variable that a write covers; None if it covers none."""
    whole = variable_bits(variable)
    if whole is None:
        is_whole = not start and size == module.layout.size_in_bits(slot.allocated_type)
    else:
        size = min(size, whole - start)
        if size <= 0:
            return None
        is_whole = size == whole
    return module.nodes.expression(() if is_whole else ops("LLVM_fragment", start, size))
