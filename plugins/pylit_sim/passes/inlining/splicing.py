"""Replacing one call by the body of its callee."""

from __future__ import annotations

from pylit import Refusal
from pylit_sim.ir.instructions import Alloca, Call, DebugRecord, Instruction, Phi
from pylit_sim.ir.module import BasicBlock, Function
from pylit_sim.ir.values import ConstantInt, Value
from pylit_sim.passes.assignments import TRACKING_FLAG, track_assignments
from pylit_sim.passes.calls import attributes_of, intrinsic_name
from pylit_sim.passes.facts import strip_pointer_casts
from pylit_sim.passes.flow_editor import FlowEditor, branch
from pylit_sim.passes.inlining import alias_scopes, attributes, locations, stack
from pylit_sim.passes.inlining.cloning import Clone
from pylit_sim.passes.inlining.unwinding import unwind_to_caller
from pylit_sim.passes.pointers import base_and_offset
from pylit_sim.passes.simplify import simplified

_UNSIMULATED_ATTACHMENTS = ("memprof", "callsite", "llvm.access.group", "llvm.mem.parallel_loop_access")
_UNSIMULATED_INTRINSICS = (
    "llvm.experimental.deoptimize",
    "llvm.experimental.convergence.",
    "llvm.instrprof.",
)


def inline_call(editor: FlowEditor, call: Call, callee: Function) -> list[Call] | None:
    """Returns the new calls, in the order in which they were made; None if the call cannot be inlined."""
    caller = editor.function
    if unsimulated := _unsimulated_feature(call, callee):
        raise Refusal(
            f"inlining '@{callee.name}' into '@{caller.name}' is not simulated, because of {unsimulated}"
        )
    if not _adopt_runtime(caller, callee):
        return None
    copied = stack.byval_slots(editor, call, callee)
    clone = Clone(editor, callee, [copied.get(index, argument) for index, argument in enumerate(call.args)])
    entry = clone.blocks[0]
    stack.fill_byval_slots(editor, call, callee, copied, entry)
    _update_debug_info(editor, call, callee, clone)
    _keep_promises(editor, call, callee, clone)
    slots = [*copied.values(), *stack.hoist_slots(editor, entry)]
    _adjust_calls(call, clone.instructions())
    returns = [block.instructions[-1] for block in clone.blocks if block.instructions[-1].opcode == "ret"]
    stack.mark_lifetimes(editor, slots, entry, returns)
    if any(_is_dynamic_slot(original, callee) for original in clone.copies):
        stack.restore_stack(editor, entry, returns)
    blocks = unwind_to_caller(editor, call, clone.blocks) if call.opcode == "invoke" else clone.blocks
    calls = _calls_by_age(clone, blocks)
    _splice(editor, call, blocks, returns)
    attributes.merge_function_attributes(caller, callee)
    return calls


def _update_debug_info(editor: FlowEditor, call: Call, callee: Function, clone: Clone) -> None:
    nodes, code = editor.module.nodes, clone.instructions()
    locations.move_locations(nodes, call, code, callee.subprogram is not None)
    if editor.module.integer_flag(TRACKING_FLAG):
        track_assignments(editor.module, clone.blocks, _variables_passed_by_address(editor, call))
        locations.renew_assign_ids(nodes, code)
        for instruction in code:
            editor.track(instruction)


def _keep_promises(editor: FlowEditor, call: Call, callee: Function, clone: Clone) -> None:
    """Restate in the inlined code what attributes and alias scopes said of the call."""
    nodes, code = editor.module.nodes, clone.instructions()
    alias_scopes.renew_scopes(nodes, code)
    alias_scopes.add_argument_scopes(editor, call, callee, clone.copies)
    attributes.pass_on_result_attributes(call, callee, clone.copies)
    attributes.pass_on_argument_attributes(call, clone.copies)
    alias_scopes.pass_on_scopes(nodes, call, code)


def _calls_by_age(clone: Clone, blocks: list[BasicBlock]) -> list[Call]:
    """LLVM makes calls as it reaches them, then the callee's invokes, then those that it turns calls into."""
    copies = list(clone.copies.values())
    ages = {each: age if each.opcode == "call" else len(copies) for age, each in enumerate(copies)}
    calls = [each for block in blocks for each in block.instructions if isinstance(each, Call)]
    return sorted(calls, key=lambda each: ages.get(each, len(copies) + 1))


def _unsimulated_feature(call: Call, callee: Function) -> str:
    caller = call.parent.parent
    if call.opcode == "callbr" or call.bundle_sizes:
        return "the call's operand bundles"
    for name in ("strictfp", '"no-inline-line-tables"'):
        if name in caller.attributes.function or name in callee.attributes.function:
            return f"the attribute {name}"
    if callee.attachments("prof") or any(kind in call.metadata for kind in _UNSIMULATED_ATTACHMENTS):
        return "profile data or access groups"
    if call.opcode == "invoke" and all(each.opcode != "landingpad" for each in call.targets[1].instructions):
        return "funclets"
    for instruction in callee.instructions():
        if instruction.opcode in ("catchswitch", "cleanuppad"):
            return "funclets"
        if isinstance(instruction, Call) and instruction.tail == "musttail":
            return "a musttail call"
        if instruction.opcode == "switch" and "prof" in instruction.metadata:
            return "the weights of a switch"
        if intrinsic_name(instruction).startswith(_UNSIMULATED_INTRINSICS):
            return intrinsic_name(instruction)
    return ""


def _adopt_runtime(caller: Function, callee: Function) -> bool:
    """Give the caller the callee's collector and personality, unless it has others."""
    if callee.gc and (caller.gc or callee.gc) != callee.gc:
        return False
    caller.gc = caller.gc or callee.gc
    if callee.personality and caller.personality:
        return strip_pointer_casts(caller.personality) == strip_pointer_casts(callee.personality)
    caller.personality = caller.personality or callee.personality
    return True


def _is_dynamic_slot(original: Instruction, callee: Function) -> bool:
    if not isinstance(original, Alloca):
        return False
    return original.parent is not callee.blocks[0] or not isinstance(original.operands[0], ConstantInt)


def _variables_passed_by_address(editor: FlowEditor, call: Call) -> dict[Value, list[DebugRecord]]:
    """The `#dbg_assign`s of the caller's own slots that the callee can write to."""
    found: dict[Value, list[DebugRecord]] = {}
    for argument in call.args:
        slot, _ = base_and_offset(editor.module.layout, argument)
        if isinstance(slot, Alloca) and (assign_id := slot.metadata.get("DIAssignID")):
            linked = [record for record in editor.debug_users(slot) if record.assign_id is assign_id]
            if own := [each for each in linked if each.debug_loc and not each.debug_loc.get("inlinedAt")]:
                found[slot] = own[::-1]
    return found


def _adjust_calls(call: Call, code: list[Instruction]) -> None:
    """An inner call is a tail call only if the outer one was, and cannot unwind if that could not."""
    cannot_unwind = "nounwind" in attributes_of(call).function
    outer_tail = call.tail if call.opcode == "call" else ""
    for inner in code:
        if isinstance(inner, Call) and inner.opcode == "call":
            if inner.tail == "tail" and outer_tail not in ("tail", "musttail"):
                inner.tail = ""
            if cannot_unwind and "nounwind" not in attributes_of(inner).function:
                function = {**inner.attributes.function, "nounwind": True}
                inner.attributes = inner.attributes._replace(function=function)


def _splice(editor: FlowEditor, call: Call, blocks: list[BasicBlock], returns: list[Instruction]) -> None:
    block, entry = call.parent, blocks[0]
    onward = None
    if call.opcode == "invoke":
        onward = branch(call.targets[0], returns[-1].debug_loc if returns else None)
        editor.insert(onward, block, len(block.instructions))
    if len(blocks) == 1 and returns:
        code, entry.instructions = entry.instructions, []
        code[0].records, call.records = (*call.records, *code[0].records), ()
        editor.move(code, block, block.instructions.index(call))
        editor.names.release(entry.name)
        _replace_result(editor, call, returns)
        editor.erase(returns[0])
        return
    rest = editor.split(call, f"{call.callee.name}.exit")
    merge = None
    if len(returns) > 1:
        if editor.users(call):
            merge = Phi(call.type, [each.operands[0] for each in returns], [each.parent for each in returns])
            editor.insert(merge, rest, 0, call.name)
        editor.erase(call, merge)
        for return_ in returns:
            editor.replace(return_, branch(rest, return_.debug_loc))
    else:
        _replace_result(editor, call, returns)
        if returns:
            blocks = _continue_in(editor, returns[0], blocks, rest)
    at = editor.function.blocks.index(block) + 1
    editor.function.blocks[at:at] = [*blocks[1:], rest]
    editor.join(block, entry)
    if merge and (value := simplified(editor.module.layout, merge, {})):
        editor.erase(merge, value)


def _replace_result(editor: FlowEditor, call: Call, returns: list[Instruction]) -> None:
    """As in LLVM, a result that only debug records use is lost."""
    result = returns[0].operands[0] if returns and editor.users(call) else None
    editor.erase(call, None if result is call else result)


def _continue_in(
    editor: FlowEditor, return_: Instruction, blocks: list[BasicBlock], rest: BasicBlock
) -> list[BasicBlock]:
    """Make the only block that returns the start of the rest of the caller. Returns the other blocks."""
    last = return_.parent
    for block in blocks:
        jump = block.instructions[-1]
        jump.targets = [rest if target is last else target for target in jump.targets]
    editor.move(last.instructions, rest, 0)
    editor.erase(return_)
    editor.names.release(last.name)
    return [block for block in blocks if block is not last]
