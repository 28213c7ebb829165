"""Frame layout, with the prologue and the epilogues.

From the caller's stack pointer downward: the return address and the saved frame pointer, where the frame
pointer points; the allocas, in order; spill slots; saved registers; the arguments of calls.
"""

from __future__ import annotations

from pylit import Refusal
from pylit_sim.codegen.machine import (
    DESTROY,
    EXITS,
    SETUP,
    InSlot,
    MachineFunction,
    MachineInstruction,
    Operand,
    immediate,
)
from pylit_sim.codegen.target import Register
from pylit_sim.ir.layout import align_up

_LARGEST_FRAME = 1 << 48
_Step = tuple[str, list[Operand], list[Operand]]


def build_frame(function: MachineFunction) -> None:
    function.has_frame_pointer |= _wants_frame_pointer(function)
    word = function.target.word
    saved = {
        register: InSlot(function.new_slot(word, word, "callee-saved", register.name))
        for register in _registers_to_save(function)
    }
    growth = _place_slots(function)
    prologue, epilogue = _entry_and_exit(function, growth)
    prologue += [("SPILL", [slot], [register]) for register, slot in saved.items()]
    if function.needs_base_pointer:
        prologue.append(("COPY", [function.target.base_pointer], [function.target.stack_pointer]))
    epilogue[:0] = [("RELOAD", [register], [slot]) for register, slot in reversed(saved.items())]
    for block in function.blocks:
        if block.instructions and block.instructions[-1].opcode in EXITS:
            location = block.instructions[-1].location
            block.instructions[-1:-1] = [MachineInstruction(*step, location, DESTROY) for step in epilogue]
    entry = function.blocks[0].instructions
    # Parameters that arrive in registers are described from the very first address.
    start = next((i for i, each in enumerate(entry) if not _describes_arrival(each)), len(entry))
    entry[start:start] = [MachineInstruction(*step, None, SETUP) for step in prologue]


def _describes_arrival(instruction: MachineInstruction) -> bool:
    return instruction.opcode == "DBG_VALUE" and all(isinstance(use, Register) for use in instruction.uses)


def _is_realigned(function: MachineFunction) -> bool:
    return function.alignment > function.target.stack_alignment


def asks_for_frame_pointer(function: MachineFunction) -> bool:
    policy = function.source.attributes.function.get('"frame-pointer"', function.options.frame_pointer)
    return bool(policy == "all" or (policy.startswith("non-leaf") and function.has_calls))


def _wants_frame_pointer(function: MachineFunction) -> bool:
    is_needed = function.has_variable_size or _is_realigned(function)
    return "naked" not in function.source.attributes.function and (
        is_needed or asks_for_frame_pointer(function)
    )


def _registers_to_save(function: MachineFunction) -> list[Register]:
    target = function.target
    written = {result for instruction in function.instructions() for result in instruction.defs}
    if function.needs_base_pointer:
        written.add(target.base_pointer)
    saved = [
        register
        for bank in (target.integers, target.floats)
        for register in bank.preserved
        if register in written
    ]
    if target.link_register and function.has_calls and not function.has_frame_pointer:
        saved.append(target.link_register)
    return saved


def _place_slots(function: MachineFunction) -> int:
    """Set each slot's base and offset. Gives how far the prologue must lower the stack pointer."""
    target, is_realigned = function.target, _is_realigned(function)
    record_size = 2 * target.word
    pushed = record_size if function.has_frame_pointer else 0 if target.link_register else target.word
    # Realigning leaves a gap of unknown size, and call frame information must find the saved registers.
    above_gap = ("argument", "callee-saved") if is_realigned else ()
    depth = pushed
    for slot in sorted(function.slots, key=lambda slot: slot.kind not in above_gap):
        if slot.kind != "argument":
            depth = align_up(depth + slot.size, slot.alignment)
            slot.offset = -depth
    largest = min(_LARGEST_FRAME, 1 << 8 * target.word - 1)
    if depth + function.outgoing_size > largest:
        raise Refusal(f"a stack frame of more than {largest} bytes is not simulated")
    is_plain_leaf = not (function.has_calls or function.has_variable_size or is_realigned)
    red_zone = 0 if "noredzone" in function.source.attributes.function else target.red_zone
    if is_plain_leaf and depth - pushed <= red_zone:
        total = pushed
    else:
        total = align_up(depth + function.outgoing_size, max(function.alignment, target.stack_alignment))
    bottom = target.base_pointer if function.needs_base_pointer else target.stack_pointer
    for slot in function.slots:
        from_top = function.has_frame_pointer and (slot.kind in above_gap or not is_realigned)
        slot.base = target.frame_pointer if from_top else bottom
        slot.offset += record_size if from_top else total
    function.stack_size = total
    return total - pushed


def _entry_and_exit(function: MachineFunction, growth: int) -> tuple[list[_Step], list[_Step]]:
    target = function.target
    stack, frame = target.stack_pointer, target.frame_pointer
    prologue: list[_Step] = [("SUB", [stack], [stack, immediate(growth)])] if growth else []
    epilogue: list[_Step] = [("ADD", [stack], [stack, immediate(growth)])] if growth else []
    if _is_realigned(function):
        prologue.append(("AND", [stack], [stack, immediate(-function.alignment)]))
    if _is_realigned(function) or function.has_variable_size:
        epilogue = [("COPY", [stack], [frame])]
    if function.has_frame_pointer:
        record: list[Operand] = [frame, target.link_register] if target.link_register else [frame]
        prologue[:0] = [("PUSH", [], record), ("COPY", [frame], [stack])]
        epilogue.append(("POP", record, []))
    return prologue, epilogue
