"""Profile metadata: `!prof`, `!memprof` and `!callsite`."""

from __future__ import annotations

from pylit_sim.ir.instructions import Call, Instruction
from pylit_sim.ir.metadata import MDNode
from pylit_sim.ir.values import Constant, ConstantInt
from pylit_sim.verifier.context import Body
from pylit_sim.verifier.queries import integer
from pylit_sim.verifier.report import Fault, require

_WEIGHTED = ("br", "switch", "indirectbr", "callbr", "call", "invoke", "select")
_TOO_SHORT = "!prof annotations should have no less than 2 operands"
_VALUE_PROFILE_KINDS = range(3)  # call targets, sizes of memory operations, vtables


def _profile_name(node: MDNode) -> str:
    name = node.elements[0]
    require(name is not None, "first operand should not be null", node)
    if not isinstance(name, str):
        raise Fault("expected string with name of the !prof annotation", node)
    return name


def _check_unknown(node: MDNode) -> None:
    require(len(node.elements) == 2, "'unknown' !prof should have a single additional operand", node)
    origin = node.elements[1]
    require(isinstance(origin, str), "'unknown' !prof should have an additional operand of type string")
    require(origin, "the 'unknown' !prof operand should not be an empty string")


def check_entry_count(node: MDNode) -> None:
    """A function's `!prof`."""
    require(len(node.elements) >= 2, _TOO_SHORT, node)
    name = _profile_name(node)
    if name == "unknown":
        _check_unknown(node)
        return
    message = "first operand should be 'function_entry_count' or 'synthetic_function_entry_count'"
    require(name in ("function_entry_count", "synthetic_function_entry_count"), message, node)
    require(node.elements[1] is not None, "second operand should not be null", node)
    require(isinstance(node.elements[1], Constant), "expected integer argument to function_entry_count", node)


def check_profile(body: Body, instruction: Instruction, node: MDNode) -> None:
    require(node.elements, "!prof annotations should have at least 1 operand", node)
    name = _profile_name(node)
    if name == "unknown":
        message = "'unknown' !prof should only appear on instructions on which 'branch_weights' would"
        require(instruction.opcode in _WEIGHTED, message, node)
        _check_unknown(node)
        return
    require(len(node.elements) >= 2, _TOO_SHORT, node)
    if name == "VP":
        _check_value_profile(instruction, node)
        return
    require(name == "branch_weights", "expected either branch_weights or VP profile name", node)
    if instruction.opcode not in _WEIGHTED:
        body.context.fail("!prof branch_weights are not allowed for this instruction", node)
    _check_weights(instruction, node)


def _check_weights(instruction: Instruction, node: MDNode) -> None:
    has_origin = len(node.elements) > 2 and isinstance(node.elements[1], str)
    weights = node.elements[1 + has_origin :]
    if instruction.opcode == "invoke":
        require(len(weights) in (1, 2), "Wrong number of InvokeInst branch_weights operands", node)
    else:
        wanted = {"call": 1, "select": 2}.get(instruction.opcode, len(instruction.targets))
        require(len(weights) == wanted, "Wrong number of operands", node)
    for weight in weights:
        require(weight is not None, "second operand should not be null", node)
        require(isinstance(weight, ConstantInt), "!prof brunch_weights operand is not a const int")


def _check_value_profile(instruction: Instruction, node: MDNode) -> None:
    require(len(node.elements) >= 5, "invalid value profiling metadata", node)
    kind = integer(node.elements[1])
    require(kind is not None, "VP !prof missing kind argument", node)
    require(kind in _VALUE_PROFILE_KINDS, "Invalid VP !prof kind", node)
    require(len(node.elements) % 2, "VP !prof should have an even number of arguments after 'VP'", node)
    message = "VP !prof indirect call or memop size expected to be applied to CallBase instructions only"
    require(kind == _VALUE_PROFILE_KINDS[-1] or isinstance(instruction, Call), message, node)


def _check_call_stack(stack: MDNode) -> None:
    require(stack.operands(), "call stack metadata should have at least 1 operand", stack)
    for frame in stack.operands():
        require(
            isinstance(frame, ConstantInt), "call stack metadata operand should be constant integer", frame
        )


def check_call_site(body: Body, instruction: Instruction, node: MDNode) -> None:
    require(isinstance(instruction, Call), "!callsite metadata should only exist on calls", instruction)
    _check_call_stack(node)


def check_memory_profile(body: Body, instruction: Instruction, node: MDNode) -> None:
    require(isinstance(instruction, Call), "!memprof metadata should only exist on calls", instruction)
    message = "!memprof annotations should have at least 1 metadata operand (MemInfoBlock)"
    require(node.elements, message, node)
    for block in node.elements:
        is_long_enough = isinstance(block, MDNode) and len(block.elements) >= 2
        require(is_long_enough, "Each !memprof MemInfoBlock should have at least 2 operands", block)
        stack, behavior, *sizes = block.elements
        require(stack is not None, "!memprof MemInfoBlock first operand should not be null", block)
        require(isinstance(stack, MDNode), "!memprof MemInfoBlock first operand should be an MDNode", block)
        body.context.run(_check_call_stack, stack)
        require(
            isinstance(behavior, str), "!memprof MemInfoBlock second operand should be an MDString", block
        )
        message = "Not all !memprof MemInfoBlock operands 2 to N are MDNode"
        for size in sizes:
            require(isinstance(size, MDNode), message, block)
            require(len(size.elements) == 2, f"{message} with 2 operands", block)
            are_integers = all(isinstance(number, ConstantInt) for number in size.elements)
            require(are_integers, f"{message} with ConstantInt operands", block)
