"""The walk over a function's body: block structure, PHIs, and where each operand is defined."""

from __future__ import annotations

from collections import Counter

from pylit_sim.ir.instructions import TERMINATORS, Call, Instruction, Phi
from pylit_sim.ir.module import BasicBlock, Function, GlobalValue
from pylit_sim.ir.types import METADATA, VOID
from pylit_sim.ir.values import Argument, CompoundConstant, ConstantInt, InlineAsm, Value
from pylit_sim.verifier import (
    attachments,
    calls,
    constants,
    convergence,
    debug_code,
    exceptions,
    instructions,
    intrinsics_runtime,
    memory,
)
from pylit_sim.verifier.context import Body, Context
from pylit_sim.verifier.queries import intrinsic_name, is_intrinsic
from pylit_sim.verifier.report import Fault, require

_RULES = {**instructions.RULES, **memory.RULES, **calls.RULES, **exceptions.RULES}
_INVOKABLE = (
    "donothing", "seh.try.begin", "seh.try.end", "seh.scope.begin", "seh.scope.end", "coro.resume",
    "coro.destroy", "coro.await.suspend.void", "coro.await.suspend.bool", "coro.await.suspend.handle",
    "experimental.patchpoint", "experimental.patchpoint.void", "experimental.gc.statepoint", "fake.use",
)  # fmt: skip


def is_well_formed(context: Context, function: Function) -> bool:
    """Whether there is a control flow graph at all, which the other rules take for granted."""
    return context.run(_check_graph, function)


def _check_graph(function: Function) -> None:
    blocks = set(function.blocks)
    for block in function.blocks:
        if not block.instructions or block.instructions[-1].opcode not in TERMINATORS:
            raise Fault(f"Basic Block in function '{function.name}' does not have terminator!", block)
        if not blocks.issuperset(block.successors):
            raise Fault("Referring to a basic block in another function!", block.instructions[-1])
        for instruction in block.instructions:
            if instruction.parent is not block:
                raise Fault("Instruction has bogus parent pointer!", instruction)


def check_body(context: Context, function: Function) -> None:
    body = Body(context, function)
    for argument in function.args:
        context.run(_check_argument, body, argument)
    for block in function.blocks:
        if block.instructions[0].opcode == "phi":
            context.run(_check_phi_entries, body, block)
        for instruction in block.instructions:
            if instruction.records:
                debug_code.check_records(body, instruction)
            try:
                _check_instruction(body, instruction)
            except Fault as fault:
                context.record(fault)
    if body.sibling_unwinds:
        context.run(exceptions.check_sibling_unwinds, body)
    if body.has_convergence_tokens:
        convergence.check_convergence(body)
    context.run(intrinsics_runtime.check_scope_declarations, body)


def _check_argument(body: Body, argument: Argument) -> None:
    own = body.function.attributes
    if "naked" in own.function:
        require(not body.users(argument), "cannot use argument of naked function", argument)
    if "swifterror" in own.param(argument.index):
        memory.check_swifterror_uses(body, argument)


def _check_phi_entries(body: Body, block: BasicBlock) -> None:
    predecessors = body.predecessors[block]
    edges = Counter(predecessors)
    for phi in block.instructions:
        if not isinstance(phi, Phi):
            break
        if len(phi.blocks) != len(predecessors):
            raise Fault("PHINode should have one entry for each predecessor of its parent basic block!", phi)
        if len(edges) < len(predecessors) or edges.keys() != set(phi.blocks):
            _check_phi_edges(phi, edges)


def _check_phi_edges(phi: Phi, edges: Counter[BasicBlock]) -> None:
    values: dict[BasicBlock, Value] = {}
    for source, value in zip(phi.blocks, phi.operands, strict=True):
        require(
            values.setdefault(source, value) == value,
            "PHI node has multiple entries for the same basic block with different incoming values!",
            phi,
            source,
            values[source],
            value,
        )
    entries = Counter(phi.blocks)
    if entries != edges:
        surplus, missing = next(iter(entries - edges)), next(iter(edges - entries))
        raise Fault("PHI node entries do not match predecessors!", phi, surplus, missing)


def _check_instruction(body: Body, instruction: Instruction) -> None:
    opcode = instruction.opcode
    rule = _RULES.get(opcode)
    if rule is None:
        raise Fault(f"Unknown opcode '{opcode}'!", instruction.parent)
    rule(body, instruction)
    if opcode in TERMINATORS and instruction is not instruction.parent.instructions[-1]:
        raise Fault("Terminator found in the middle of a basic block!", instruction.parent)
    if instruction.type is VOID and instruction.name:
        raise Fault("Instruction has a name, but provides a void value!", instruction)
    if instruction.type is METADATA and not isinstance(instruction, Call):
        raise Fault("Invalid use of metadata!", instruction)
    _check_operands(body, instruction)
    if instruction.metadata:
        attachments.check_attachments(body, instruction)
    if instruction.debug_loc is not None:
        debug_code.check_location(body.context, instruction, instruction.debug_loc)
    if instruction.metadata:
        attachments.visit_attachments(body.context, instruction)


def _check_operands(body: Body, user: Instruction) -> None:
    position = body.position
    for index, operand in enumerate(user.operands):
        if isinstance(operand, Instruction):
            defined_at = position.get(operand)
            if defined_at is None:
                is_foreign = operand.parent.parent is not body.function
                require(not is_foreign, "Referring to an instruction in another function!", user)
                raise Fault(
                    "Instruction referencing instruction not embedded in a basic block!", user, operand
                )
            if operand.parent is not user.parent or defined_at >= position[user] or user.opcode == "phi":
                _check_dominance(body, operand, user, index)
        elif isinstance(operand, Argument):
            if operand.parent is not body.function:
                raise Fault("Referring to an argument in another function!", user)
        elif not isinstance(operand, ConstantInt):
            _check_other_operand(body.context, user, index)


def _check_other_operand(context: Context, user: Instruction, index: int) -> None:
    operand = user.operands[index]
    is_callee = isinstance(user, Call) and index == len(user.operands) - 1
    if isinstance(operand, CompoundConstant):
        constants.check_constant(context, operand, user)
    elif isinstance(operand, InlineAsm):
        require(is_callee, "Cannot take the address of an inline asm!", user)
    elif isinstance(operand, GlobalValue):
        if operand not in context.globals:
            raise Fault("Referencing global in another module!", user, operand)
        if not is_intrinsic(operand):
            constants.check_reference(context, operand, user)
        elif is_callee:
            if user.opcode == "invoke":
                _check_invokable(user, operand)
        elif not (isinstance(user, Call) and _is_attached_call(user, index)):
            constants.check_reference(context, operand, user)
            raise Fault("Cannot take the address of an intrinsic!", user)


def _is_attached_call(call: Call, index: int) -> bool:
    return index >= len(call.args) and any(tag == "clang.arc.attachedcall" for tag, _ in call.bundle_sizes)


def _check_invokable(invoke: Instruction, callee: GlobalValue) -> None:
    require(
        intrinsic_name(callee) in (*_INVOKABLE, "wasm.throw", "wasm.rethrow"),
        "Cannot invoke an intrinsic other than donothing, patchpoint, statepoint, coro_resume, coro_destroy, "
        "clang.arc.attachedcall or wasm.(re)throw",
        invoke,
    )


def _check_dominance(body: Body, definition: Instruction, user: Instruction, index: int) -> None:
    """For a use that does not simply follow its definition in one block."""
    # A PHI uses its operand at the end of the block that it comes from.
    place = user.blocks[index] if isinstance(user, Phi) else user.parent
    tree = body.tree
    if not tree.is_reachable(place):
        return
    if definition is user and user.opcode != "phi":
        raise Fault("Only PHI nodes may reference their own value!", user)
    if definition.opcode == "invoke":
        normal, unwind = definition.targets
        is_on_edge = place is definition.parent and user.parent is normal and user.opcode == "phi"
        dominates = normal is unwind or is_on_edge or _edge_dominates(body, definition, place)
    else:
        is_ordered = user.opcode == "phi" or place is not definition.parent
        dominates = is_ordered and tree.dominates(definition.parent, place)
    if not dominates:
        body.context.fail("Instruction does not dominate all uses!", definition, user)


def _edge_dominates(body: Body, invoke: Instruction, place: BasicBlock) -> bool:
    """An invoke's result exists only on the edge to its normal destination."""
    normal, tree = invoke.targets[0], body.tree
    if invoke not in body.only_entries:
        others = (block for block in body.predecessors[normal] if block is not invoke.parent)
        body.only_entries[invoke] = all(tree.dominates(normal, block) for block in others)
    return body.only_entries[invoke] and tree.dominates(normal, place)
