"""The types of operands and results.

The parser lets no such fault through, but a pass can make one.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from pylit_sim.ir import typing_rules
from pylit_sim.ir.instructions import (
    CASTS,
    FLOAT_BINARY,
    FLOAT_PREDICATES,
    INTEGER_BINARY,
    INTEGER_PREDICATES,
    Compare,
    Instruction,
    MemberAccess,
    Phi,
)
from pylit_sim.ir.types import I1, VOID, FloatType, IntType, PointerType
from pylit_sim.ir.values import ConstantInt
from pylit_sim.verifier import constants
from pylit_sim.verifier.context import Body
from pylit_sim.verifier.queries import is_float, is_token_like
from pylit_sim.verifier.report import Fault, require

# The second argument is the subclass of Instruction that the opcode has.
InstructionRule = Callable[[Body, Any], None]
_OPERATOR_FAMILIES = {
    **dict.fromkeys(INTEGER_BINARY, "Integer arithmetic operators"),
    **dict.fromkeys(("and", "or", "xor"), "Logical operators"),
    **dict.fromkeys(("shl", "lshr", "ashr"), "Shifts"),
}


def _check_binary(body: Body, instruction: Instruction) -> None:
    left, right = instruction.operands
    if left.type is not right.type:
        raise Fault("Both operands to a binary operator are not of the same type!", instruction)
    family = _OPERATOR_FAMILIES.get(instruction.opcode)
    if instruction.type is not left.type:
        if family == "Shifts":
            raise Fault("Shift return type must be same as operands!", instruction)
        operators = family or "Floating-point arithmetic operators"
        raise Fault(f"{operators} must have same type for operands and result!", instruction)
    if family is None:
        if not isinstance(left.type.scalar, FloatType):
            raise Fault(
                "Floating-point arithmetic operators only work with floating-point types!", instruction
            )
    elif not isinstance(left.type.scalar, IntType):
        raise Fault(f"{family} only work with integral types!", instruction)


def _check_negation(body: Body, instruction: Instruction) -> None:
    message = "Unary operators must have same type foroperands and result!"
    require(instruction.type is instruction.operands[0].type, message, instruction)
    require(is_float(instruction.type), "FNeg operator only works with float types!", instruction)


def _check_cast(body: Body, cast: Instruction) -> None:
    source = cast.operands[0].type
    if not typing_rules.cast_is_valid(cast.opcode, source, cast.type):
        raise Fault(f"Invalid {cast.opcode}", cast)
    if cast.opcode == "ptrtoaddr":
        body.context.run(constants.check_address_width, body.context, source, cast)


def _check_compare(body: Body, compare: Compare) -> None:
    left, right = compare.operands
    is_integral = compare.opcode == "icmp"
    name = "ICmp" if is_integral else "FCmp"
    if left.type is not right.type:
        raise Fault(f"Both operands to {name} instruction are not of the same type!", compare)
    if not isinstance(left.type.scalar, (IntType, PointerType) if is_integral else FloatType):
        raise Fault(f"Invalid operand types for {name} instruction", compare)
    if compare.predicate not in (INTEGER_PREDICATES if is_integral else FLOAT_PREDICATES):
        raise Fault(f"Invalid predicate in {name} instruction!", compare)


def _check_select(body: Body, select: Instruction) -> None:
    condition, chosen, other = (operand.type for operand in select.operands)
    fault = typing_rules.select_fault(condition, chosen, other)
    require(not fault, "Invalid operands for select instruction!", select)
    require(select.type is chosen, "Select values must have same type as select instruction!", select)


def _check_phi(body: Body, phi: Phi) -> None:
    if body.position[phi] > body.position[body.first_non_phi(phi.parent)]:
        previous = phi.parent.instructions[body.position[phi] - body.position[phi.parent.instructions[0]] - 1]
        require(previous.opcode == "phi", "PHI nodes not grouped at top of basic block!", phi, phi.parent)
    require(not is_token_like(phi.type), "PHI nodes cannot have token type!")
    for operand in phi.operands:
        if operand.type is not phi.type:
            raise Fault("PHI node operands are not the same type as the result!", phi)


def _check_return(body: Body, instruction: Instruction) -> None:
    result = body.function.value_type.result
    if result is VOID:
        message = "Found return instr that returns non-void in Function of void return type!"
        require(not instruction.operands, message, instruction, result)
    else:
        message = "Function return type does not match operand type of return inst!"
        require([operand.type for operand in instruction.operands] == [result], message, instruction, result)


def _check_branch(body: Body, branch: Instruction) -> None:
    if branch.operands and branch.operands[0].type is not I1:
        raise Fault("Branch condition is not 'i1' type!", branch, branch.operands[0])


def _check_switch(body: Body, switch: Instruction) -> None:
    value, *cases = switch.operands
    seen = set()
    for case in cases:
        if not isinstance(case, ConstantInt):
            raise Fault("Case value is not a constant integer.", switch)
        require(case.type is value.type, "Switch constants must all be same type as switch value!", switch)
        require(case.value not in seen, "Duplicate integer as switch case", switch, case)
        seen.add(case.value)


def _check_indirect_branch(body: Body, branch: Instruction) -> None:
    is_address = isinstance(branch.operands[0].type, PointerType)
    require(is_address, "Indirectbr operand must have pointer type!", branch)


def _check_vector_operation(body: Body, operation: Instruction) -> None:
    result = typing_rules.vector_operation_result(operation.opcode, operation.operands)
    require(result is operation.type, f"Invalid {operation.opcode} operands!", operation)


def _check_member_access(body: Body, access: MemberAccess) -> None:
    member = typing_rules.nested_member_type(access.operands[0].type, access.indices)
    if access.opcode == "extractvalue":
        require(member is access.type, "Invalid ExtractValueInst operands!", access)
    else:
        require(member is access.operands[1].type, "Invalid InsertValueInst operands!", access)


def _check_nothing(body: Body, instruction: Instruction) -> None:
    """These take any operands."""


RULES: dict[str, InstructionRule] = {
    **dict.fromkeys((*INTEGER_BINARY, *FLOAT_BINARY), _check_binary),
    **dict.fromkeys(CASTS, _check_cast),
    **dict.fromkeys(("icmp", "fcmp"), _check_compare),
    **dict.fromkeys(("extractelement", "insertelement", "shufflevector"), _check_vector_operation),
    **dict.fromkeys(("extractvalue", "insertvalue"), _check_member_access),
    **dict.fromkeys(("freeze", "va_arg", "unreachable"), _check_nothing),
    "fneg": _check_negation,
    "select": _check_select,
    "phi": _check_phi,
    "ret": _check_return,
    "br": _check_branch,
    "switch": _check_switch,
    "indirectbr": _check_indirect_branch,
}
