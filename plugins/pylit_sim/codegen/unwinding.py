"""How to find the caller's frame from each instruction, read off the prologue and the epilogues."""

from __future__ import annotations

from typing import NamedTuple

from pylit_sim.codegen.code import Code
from pylit_sim.codegen.machine import EXITS, SETUP, InSlot, MachineInstruction
from pylit_sim.codegen.target import Register, Target
from pylit_sim.dwarf.call_frames import Convention, Rule
from pylit_sim.dwarf.facts import Number
from pylit_sim.ir.module import Function


class _State(NamedTuple):
    """Distances are from the CFA, the caller's stack pointer before the call."""

    depth: int  # of the stack pointer
    frame_depth: int | None  # of the frame pointer, while that is in use
    saved: dict[Register, int]


def needs_unwind_table(function: Function) -> bool:
    attributes = function.attributes.function
    return "uwtable" in attributes or "nounwind" not in attributes or function.personality is not None


def _on_entry(target: Target) -> _State:
    return _State(0 if target.link_register else target.word, None, {})


def convention(target: Target) -> Convention:
    rules = [Rule("def_cfa", target.stack_pointer.dwarf_number, _on_entry(target).depth)]
    if target.link_register:
        return Convention(target.link_register.dwarf_number, rules)
    column = (
        target.program_counter.dwarf_number
        if target.program_counter
        else target.stack_pointer.dwarf_number + 1
    )
    return Convention(column, [*rules, Rule("offset", column, -target.word)])


def frame_rules(code: Code) -> dict[int, list[Rule]]:
    """The rules that begin to hold at each position. Each section starts from the convention."""
    target, rules = code.function.target, {}
    state = in_body = _on_entry(target)
    for part in code.parts:
        told = _on_entry(target)
        for position in range(part.first, part.end):
            instruction = code.instructions[position]
            if state is not told:
                rules[position], told = _changes(target, told, state), state
            if instruction.phase:
                state = _after(instruction, state, target)
            if instruction.phase == SETUP:
                in_body = state
            elif instruction.opcode in EXITS:
                state = in_body
    return rules


def _after(instruction: MachineInstruction, state: _State, target: Target) -> _State:
    opcode, defs, uses = instruction.opcode, instruction.defs, instruction.uses
    depth, frame_depth, saved = state.depth, state.frame_depth, dict(state.saved)
    if opcode == "PUSH":
        depth += target.word * len(uses)
        saved |= {
            use: index * target.word - depth for index, use in enumerate(uses) if isinstance(use, Register)
        }
    elif opcode == "POP":
        depth, frame_depth = depth - target.word * len(defs), None
    elif opcode in ("SUB", "ADD") and isinstance(uses[1], Number):
        depth += uses[1].signed if opcode == "SUB" else -uses[1].signed
    elif opcode == "COPY" and defs[0] is target.frame_pointer:
        frame_depth = depth
    elif opcode == "COPY" and defs[0] is target.stack_pointer:
        depth = frame_depth or depth
    elif opcode == "SPILL" and isinstance(defs[0], InSlot) and isinstance(uses[0], Register):
        saved[uses[0]] = defs[0].slot.offset - (frame_depth or depth)
    if opcode in ("POP", "RELOAD"):
        saved = {register: offset for register, offset in saved.items() if register not in defs}
    return _State(depth, frame_depth, saved)


def _changes(target: Target, old: _State, new: _State) -> list[Rule]:
    (old_base, old_offset), (base, offset) = (
        (target.frame_pointer, state.frame_depth)
        if state.frame_depth
        else (target.stack_pointer, state.depth)
        for state in (old, new)
    )
    rules = []
    if base is not old_base:
        is_same = offset == old_offset
        rules.append(
            Rule("def_cfa_register", base.dwarf_number)
            if is_same
            else Rule("def_cfa", base.dwarf_number, offset)
        )
    elif offset != old_offset:
        rules.append(Rule("def_cfa_offset", None, offset))
    rules += [
        Rule("offset", each.dwarf_number, at) for each, at in new.saved.items() if each not in old.saved
    ]
    return rules + [Rule("restore", each.dwarf_number) for each in old.saved if each not in new.saved]
