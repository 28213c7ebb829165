"""The stack of inlined code: copies for `byval`, the callee's slots, and how long they live."""

from __future__ import annotations

from pylit import Refusal
from pylit_sim.ir.instructions import Alloca, Call, DebugRecord, Instruction
from pylit_sim.ir.module import BasicBlock, Function
from pylit_sim.ir.types import I1, I32, I64, VOID, pointer_type
from pylit_sim.ir.values import ConstantInt, Value
from pylit_sim.passes.calls import LIFETIME_MARKERS, attributes_of, call_intrinsic, intrinsic_name
from pylit_sim.passes.flow_editor import FlowEditor
from pylit_sim.passes.pointers import is_static, slot_size

_WRITE = 2


def byval_slots(editor: FlowEditor, call: Call, callee: Function) -> dict[int, Alloca]:
    """A new slot for each argument that the callee was to get a copy of, by its index."""
    slots, attributes = {}, attributes_of(call)
    only_reads = not any(access & _WRITE for access in callee.attributes.function.get("memory", (_WRITE,)))
    for index, argument in enumerate(call.args[: len(callee.args)]):
        type_, align = attributes.param(index).get("byval"), callee.attributes.param(index).get("align", 1)
        if type_ is None or (only_reads and (align == 1 or _is_aligned(argument, align))):
            continue
        slot = slots[index] = Alloca("alloca", argument.type, [ConstantInt(I32, 1)])
        slot.allocated_type, slot.align = type_, max(align, editor.module.layout.preferred_align(type_))
        editor.insert(slot, editor.function.blocks[0], 0, argument.name)
    return slots


def _is_aligned(pointer: Value, align: int) -> bool:
    if not isinstance(pointer, Alloca) or pointer.align < align:
        raise Refusal(
            "inlining a call that only reads a byval argument of unknown alignment is not simulated"
        )
    return True


def fill_byval_slots(
    editor: FlowEditor, call: Call, callee: Function, slots: dict[int, Alloca], entry: BasicBlock
) -> None:
    for index, slot in slots.items():
        size = ConstantInt(I64, editor.module.layout.store_size(slot.allocated_type))
        copy = call_intrinsic(
            editor.module, "llvm.memcpy", VOID, [slot, call.operands[index], size, ConstantInt(I1, 0)]
        )
        promised = call.attributes.param(index).get("align")
        copy.attributes = copy.attributes._replace(
            params=[{"align": slot.align}, {"align": promised} if promised else {}]
        )
        copy.debug_loc = entry.instructions[0].debug_loc
        if not copy.debug_loc and editor.function.subprogram and callee.subprogram:
            copy.debug_loc = editor.module.nodes.node("DILocation", scope=callee.subprogram)
        editor.insert(copy, entry, 0)


def hoist_slots(editor: FlowEditor, entry: BasicBlock) -> list[Alloca]:
    """Move the static allocas of the inlined entry block to the top of the caller's."""
    for unused in [
        each for each in entry.instructions if isinstance(each, Alloca) and not editor.users(each)
    ]:
        editor.erase(unused)
    slots: list[Alloca] = []
    kept: list[Instruction] = []
    left_behind: list[DebugRecord] = []
    is_in_run = False
    for instruction in entry.instructions:
        if isinstance(instruction, Alloca) and is_static(instruction):
            if not is_in_run:  # Only the records between two of them move too.
                left_behind += instruction.records
                instruction.records = ()
            slots.append(instruction)
            is_in_run = True
        else:
            instruction.records, left_behind = (*left_behind, *instruction.records), []
            kept.append(instruction)
            is_in_run = False
    entry.instructions = kept
    editor.move(slots, editor.function.blocks[0], 0)
    return slots


def mark_lifetimes(
    editor: FlowEditor, slots: list[Alloca], entry: BasicBlock, returns: list[Instruction]
) -> None:
    """A slot that is now the caller's lives only while the inlined code runs."""
    first, start_count = entry.instructions[0], 0
    for slot in slots:
        is_marked = any(intrinsic_name(user) in LIFETIME_MARKERS for user in editor.users(slot))
        if is_marked or "swifterror" in slot.flags or slot_size(editor.module.layout, slot) == 0:
            continue
        start = _call_at(editor, first, "llvm.lifetime.start", slot)
        editor.insert(start, entry, start_count)
        start_count += 1
        for return_ in returns:
            editor.insert_before(_call_at(editor, return_, "llvm.lifetime.end", slot), return_)


def restore_stack(editor: FlowEditor, entry: BasicBlock, returns: list[Instruction]) -> None:
    """Free what the inlined code allocates as it runs, as its return would have."""
    type_ = pointer_type(editor.module.layout.alloca_address_space)
    saved = call_intrinsic(editor.module, "llvm.stacksave", type_, [])
    saved.debug_loc = entry.instructions[0].debug_loc
    editor.insert(saved, entry, 0, "savedstack")
    for return_ in returns:
        editor.insert_before(_call_at(editor, return_, "llvm.stackrestore", saved), return_)


def _call_at(editor: FlowEditor, neighbour: Instruction, name: str, argument: Value) -> Call:
    call = call_intrinsic(editor.module, name, VOID, [argument])
    call.debug_loc = neighbour.debug_loc
    return call
