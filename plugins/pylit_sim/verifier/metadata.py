"""The walk over metadata graphs, and the rule that says where a DILocation may be."""

from __future__ import annotations

from collections.abc import Iterator

from pylit_sim.ir.instructions import Instruction
from pylit_sim.ir.metadata import TUPLE, MDNode, Metadata
from pylit_sim.ir.values import Argument, ConstantInt, MetadataValue, Value
from pylit_sim.verifier import debug_entities, debug_types
from pylit_sim.verifier.context import Body, Context
from pylit_sim.verifier.report import Fault, require

_MISPLACED = "DILocation not allowed within this metadata node"


def _check_tuple(context: Context, node: MDNode) -> None:
    if node.elements and node.elements[0] == "llvm.loop.estimated_trip_count":
        require(len(node.elements) == 2, "Expected two operands", node)
        count = node.elements[1]
        message = "Expected second operand to be an integer constant of type i32 or smaller"
        require(isinstance(count, ConstantInt) and count.type.bits <= 32, message, node)


_RULES = {TUPLE: _check_tuple, **debug_types.RULES, **debug_entities.RULES}


def visit(context: Context, root: MDNode, *, locations_allowed: bool) -> None:
    """Check each node under `root` that no earlier walk has reached, depth first."""
    visited = context.visited_nodes
    if root in visited:
        return
    path = [_enter(context, root)]
    while path:
        node, operands = path[-1]
        for operand in operands:
            if operand is None:
                continue
            if not isinstance(operand, MDNode):
                if isinstance(operand, (Instruction, Argument)) and node.kind != "DIArgList":
                    context.fail("Invalid operand for global metadata!", node, operand)
            elif operand.kind == "DILocation" and not locations_allowed:
                context.fail_debug(_MISPLACED, node, operand)
                path.pop()
                break
            elif operand not in visited:
                path.append(_enter(context, operand))
                break
        else:
            path.pop()


def _enter(context: Context, node: MDNode) -> tuple[MDNode, Iterator[Metadata]]:
    context.visited_nodes.add(node)
    rule = _RULES.get(node.kind)
    if rule is not None:
        try:
            rule(context, node)
        except Fault as fault:
            context.record(fault)
    return node, iter(node.operands())


def check_loose_nodes(context: Context) -> None:
    """Search for locations under the attachments of variables and declarations, and under call arguments.

    LLVM applies no rule to most of these nodes, so that only a misplaced location is reported here.
    """
    visited = context.visited_nodes
    pending = context.loose_nodes[::-1]
    while pending:
        node = pending.pop()
        if node in visited or node.kind == "DILocation":
            continue
        visited.add(node)
        operands = [operand for operand in node.operands() if isinstance(operand, MDNode)]
        location = next((operand for operand in operands if operand.kind == "DILocation"), None)
        if location is not None:
            context.fail_debug(_MISPLACED, node, location)
        pending += reversed(operands)


def check_argument(body: Body, argument: MetadataValue) -> None:
    """Metadata that is passed to a known intrinsic."""
    if isinstance(argument.metadata, MDNode) and argument.metadata.kind != "DIArgList":
        visit(body.context, argument.metadata, locations_allowed=False)
    else:
        check_local_values(body, argument.metadata)


def check_local_values(body: Body, metadata: Metadata) -> None:
    """A value or a DIArgList that is used as metadata may name only values of the same function."""
    for value in metadata.elements if isinstance(metadata, MDNode) else (metadata,):
        if isinstance(value, Value) and not _is_in_reach(body, value):
            is_foreign = not isinstance(value, Instruction) or value.parent.parent is not body.function
            fault = "used in wrong function" if is_foreign else "not in basic block"
            body.context.fail(f"function-local metadata {fault}", value)


def _is_in_reach(body: Body, value: Value) -> bool:
    if isinstance(value, Instruction):
        return value in body.position
    return not isinstance(value, Argument) or value.parent is body.function
