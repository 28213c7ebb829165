"""Exception handling: landing pads, and the tree of funclet pads."""

from __future__ import annotations

from collections.abc import Iterator

from pylit_sim.ir.instructions import EXCEPTION_PADS, Call, Instruction
from pylit_sim.ir.module import BasicBlock
from pylit_sim.ir.types import ArrayType, PointerType, Type
from pylit_sim.ir.values import Constant, ConstantAggregate, ConstantZero, Value
from pylit_sim.verifier.context import Body, parent_pad
from pylit_sim.verifier.instructions import InstructionRule
from pylit_sim.verifier.queries import (
    bundle_inputs,
    has_function_attribute,
    has_opcode,
    intrinsic_name,
    is_intrinsic,
    is_none_token,
)
from pylit_sim.verifier.report import Fault, limit_nesting, require

_TITLES = {
    "landingpad": "LandingPadInst",
    "resume": "ResumeInst",
    "catchswitch": "CatchSwitchInst",
    "catchpad": "CatchPadInst",
    "cleanuppad": "CleanupPadInst",
    "cleanupret": "CleanupReturnInst",
}
_FUNCLET_PADS = ("catchpad", "cleanuppad")


def _unwind_target(instruction: Instruction) -> BasicBlock | None:
    """Where an invoke, cleanupret or catchswitch unwinds to; None for the caller."""
    if instruction.opcode == "catchswitch" and "unwinds" not in instruction.flags:
        return None
    return instruction.targets[-1] if instruction.targets else None


def _check_personality(body: Body, instruction: Instruction) -> None:
    message = f"{_TITLES[instruction.opcode]} needs to be in a function with a personality."
    require(body.function.personality is not None, message, instruction)


def _check_first(body: Body, pad: Instruction) -> None:
    message = f"{_TITLES[pad.opcode]} not the first non-PHI instruction in the block."
    require(body.first_non_phi(pad.parent) is pad, message, pad)


def _check_exception_type(body: Body, instruction: Instruction, type_: Type) -> None:
    body.exception_type = body.exception_type or type_
    message = f"The {instruction.opcode} instruction should have a consistent result type inside a function."
    require(body.exception_type is type_, message, instruction)


def _check_landing_pad(body: Body, pad: Instruction) -> None:
    message = "LandingPadInst needs at least one clause or to be a cleanup."
    require(pad.operands or "cleanup" in pad.flags, message, pad)
    body.context.run(_check_entries, body, pad)
    _check_exception_type(body, pad, pad.type)
    _check_personality(body, pad)
    _check_first(body, pad)
    for clause in pad.operands:
        if isinstance(clause.type, ArrayType):
            is_list = isinstance(clause, (ConstantAggregate, ConstantZero))
            require(is_list, "Filter operand is not an array of constants!", pad)
        else:
            is_address = isinstance(clause, Constant) and isinstance(clause.type, PointerType)
            require(is_address, "Catch operand does not have pointer type!", pad)


def _check_resume(body: Body, resume: Instruction) -> None:
    _check_personality(body, resume)
    _check_exception_type(body, resume, resume.operands[0].type)


def _check_parent(pad: Instruction) -> None:
    parent = pad.operands[0]
    message = f"{_TITLES[pad.opcode]} has an invalid parent."
    subject = pad if pad.opcode == "cleanuppad" else parent
    require(is_none_token(parent) or has_opcode(parent, *_FUNCLET_PADS), message, subject)


def _check_funclet_pad(body: Body, pad: Instruction) -> None:
    _check_personality(body, pad)
    if pad.opcode == "catchpad":
        message = "CatchPadInst needs to be directly nested in a CatchSwitchInst."
        require(has_opcode(pad.operands[0], "catchswitch"), message, pad.operands[0])
    _check_first(body, pad)
    if pad.opcode == "cleanuppad":
        _check_parent(pad)
    body.context.run(_check_entries, body, pad)
    _check_exits(body, pad)


def _check_unwinds_to_pad(body: Body, instruction: Instruction) -> None:
    target = _unwind_target(instruction)
    if target is not None:
        message = f"{_TITLES[instruction.opcode]} must unwind to an EH block which is not a landingpad."
        require(body.first_non_phi(target).opcode in EXCEPTION_PADS - {"landingpad"}, message, instruction)


def _check_catchswitch(body: Body, switch: Instruction) -> None:
    _check_personality(body, switch)
    _check_first(body, switch)
    _check_parent(switch)
    _check_unwinds_to_pad(body, switch)
    target = _unwind_target(switch)
    if target is not None and parent_pad(body.first_non_phi(target)) is parent_pad(switch):
        body.sibling_unwinds[switch] = switch
    handlers = switch.targets if target is None else switch.targets[:-1]
    require(handlers, "CatchSwitchInst cannot have empty handler list", switch)
    for handler in handlers:
        is_catch = body.first_non_phi(handler).opcode == "catchpad"
        require(is_catch, "CatchSwitchInst handlers must be catchpads", switch, handler)
    body.context.run(_check_entries, body, switch)


def _check_catchret(body: Body, instruction: Instruction) -> None:
    pad = instruction.operands[0]
    require(has_opcode(pad, "catchpad"), "CatchReturnInst needs to be provided a CatchPad", instruction, pad)


def _check_cleanupret(body: Body, instruction: Instruction) -> None:
    pad = instruction.operands[0]
    message = "CleanupReturnInst needs to be provided a CleanupPad"
    require(has_opcode(pad, "cleanuppad"), message, instruction, pad)
    _check_unwinds_to_pad(body, instruction)


def _check_entries(body: Body, pad: Instruction) -> None:
    """The edges that lead into a pad's block."""
    block = pad.parent
    require(block is not body.function.blocks[0], "EH pad cannot be in entry block.", pad)
    edges = [source.instructions[-1] for source in reversed(body.predecessors[block])]
    if pad.opcode == "landingpad":
        message = "Block containing LandingPadInst must be jumped to only by the unwind edge of an invoke."
        require(all(_is_unwind_edge_of_invoke(edge, block) for edge in edges), message, pad)
    elif pad.opcode == "catchpad":
        switch = pad.operands[0]
        message = "Block containg CatchPadInst must be jumped to only by its catchswitch."
        require(all(edge is switch for edge in edges), message, pad)
        if isinstance(switch, Instruction):
            message = "Catchswitch cannot unwind to one of its catchpads"
            require(_unwind_target(switch) is not block, message, switch, pad)
    else:
        for edge in edges:
            _check_unwind_edge(edge, pad)


def _is_unwind_edge_of_invoke(edge: Instruction, block: BasicBlock) -> bool:
    return edge.opcode == "invoke" and edge.targets[1] is block and edge.targets[0] is not block


def _check_unwind_edge(edge: Instruction, pad: Instruction) -> None:
    """An edge may leave any number of pads, but enter only the one that it leads to."""
    wanted = parent_pad(pad)
    source: Value | None = edge
    if isinstance(edge, Call) and _is_unwind_edge_of_invoke(edge, pad.parent):
        is_inert = is_intrinsic(edge.callee) and has_function_attribute(edge, "nounwind")
        if is_inert and not intrinsic_name(edge).startswith("objc."):
            return
        funclets = [value for inputs in bundle_inputs(edge, "funclet") for value in inputs]
        source = funclets[0] if funclets and not is_none_token(funclets[0]) else None
    elif edge.opcode == "cleanupret":
        source = None if is_none_token(edge.operands[0]) else edge.operands[0]
        require(source is not wanted, "A cleanupret must exit its cleanup", edge)
    else:
        require(edge.opcode == "catchswitch", "EH pad must be jumped to via an unwind edge", pad, edge)
    seen = set()
    while True:
        require(source is not pad, "EH pad cannot handle exceptions raised within it", source, edge)
        if source is wanted:
            return
        require(source is not None, "A single unwind edge may only enter one EH pad", edge)
        require(source not in seen, "EH pad jumps through a cycle of pads", source)
        seen.add(source)
        limit_nesting(len(seen), "exception pads")
        message = "Parent pad must be catchpad/cleanuppad/catchswitch"
        require(has_opcode(source, "catchswitch", *_FUNCLET_PADS), message, edge)
        source = parent_pad(source)


def _check_exits(body: Body, pad: Instruction) -> None:
    """All the unwind edges that leave a funclet must lead to the same place."""
    first: Instruction | None = None
    for edge in _exits(body, pad):
        if first is None:
            first = edge
            target = _unwind_target(edge)
            is_to_sibling = target is not None and parent_pad(body.first_non_phi(target)) is parent_pad(pad)
            if is_to_sibling and pad.opcode == "cleanuppad":
                body.sibling_unwinds[pad] = edge
        message = "Unwind edges out of a funclet pad must have the same unwind dest"
        require(_unwind_target(edge) is _unwind_target(first), message, pad, edge, first)
    switch = pad.operands[0]
    if first is not None and has_opcode(switch, "catchswitch"):
        message = "Unwind edges out of a catch must have the same unwind dest as the parent catchswitch"
        require(_unwind_target(first) is _unwind_target(switch), message, pad, first, switch)


def _exits(body: Body, pad: Instruction) -> Iterator[Instruction]:
    """The instructions in a funclet, and in the cleanups nested in it, that unwind out of it."""
    inside: set[Value | None] = set()
    pending = [(pad, 1)]
    while pending:
        current, depth = pending.pop()
        limit_nesting(depth, "exception pads")
        require(current not in inside, "FuncletPadInst must not be nested within itself", current)
        inside.add(current)
        for user in body.users(current):
            if user.opcode == "cleanuppad":
                pending.append((user, depth + 1))
            elif _may_unwind(user) and _leaves(body, user, inside):
                yield user
                if current is not pad:  # That a nested cleanup has only one exit is checked there.
                    break


def _may_unwind(user: Instruction) -> bool:
    if user.opcode not in ("cleanupret", "invoke", "catchswitch", "call", "catchret"):
        raise Fault("Bogus funclet pad use", user)
    # A catchswitch has no way to say that it never unwinds, so "to caller" is taken to mean that.
    return user.opcode in ("cleanupret", "invoke") or "unwinds" in user.flags


def _leaves(body: Body, edge: Instruction, inside: set[Value | None]) -> bool:
    target = _unwind_target(edge)
    if target is None:
        return True
    entered = body.first_non_phi(target)
    return entered.opcode in EXCEPTION_PADS and parent_pad(entered) not in inside


def check_sibling_unwinds(body: Body) -> None:
    """Pads with the same parent may unwind to one another, but not in a circle."""
    edges = body.sibling_unwinds
    visited: set[Instruction] = set()
    for start in edges:
        path: list[Instruction] = []
        pad = start
        while pad in edges and pad not in visited:
            visited.add(pad)
            path.append(pad)
            pad = body.first_non_phi(edges[pad].targets[-1])
        if pad in path:
            circle = dict.fromkeys(each for step in path[path.index(pad) :] for each in (step, edges[step]))
            raise Fault("EH pads can't handle each other's exceptions", *circle)


RULES: dict[str, InstructionRule] = {
    "landingpad": _check_landing_pad,
    "resume": _check_resume,
    "catchswitch": _check_catchswitch,
    "catchpad": _check_funclet_pad,
    "cleanuppad": _check_funclet_pad,
    "catchret": _check_catchret,
    "cleanupret": _check_cleanupret,
}
