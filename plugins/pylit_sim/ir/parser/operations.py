"""Instructions that compute a value. Each of `READERS` starts just after the opcode."""

from __future__ import annotations

from collections.abc import Callable

from pylit_sim.ir import constants, typing_rules
from pylit_sim.ir.instructions import (
    BINARY,
    CASTS,
    FAST_MATH_FLAGS,
    FLOAT_BINARY,
    FLOAT_PREDICATES,
    INTEGER_PREDICATES,
    Compare,
    GetElementPtr,
    Instruction,
    MemberAccess,
    Phi,
)
from pylit_sim.ir.module import BasicBlock
from pylit_sim.ir.parser.state import Parser
from pylit_sim.ir.parser.tokens import is_attachment
from pylit_sim.ir.parser.types import described, read_type
from pylit_sim.ir.parser.values import (
    GEP_FLAGS,
    VECTOR_OPERATIONS,
    check_cast,
    check_gep,
    read_flags,
    read_typed_value,
    read_value,
)
from pylit_sim.ir.types import (
    I1,
    LABEL,
    ArrayType,
    FloatType,
    IntType,
    PointerType,
    StructType,
    is_first_class,
    is_scalable,
    like,
)
from pylit_sim.ir.values import Value


def accept_operand_comma(parser: Parser) -> bool:
    """Take a comma, unless it is the one before the attachments."""
    if parser.tokens[parser.at] == "," and not is_attachment(parser.tokens[parser.at + 1]):
        parser.at += 1
        return True
    return False


def read_block(parser: Parser) -> BasicBlock:
    """`label %name`."""
    start = parser.at
    value = read_typed_value(parser)
    if not isinstance(value, BasicBlock):
        raise parser.error("expected a basic block", start)
    return value


def read_bare_block(parser: Parser) -> BasicBlock:
    value = read_value(parser, LABEL)
    assert isinstance(value, BasicBlock)
    return value


def check_fast_math(parser: Parser, instruction: Instruction, at: int) -> None:
    if instruction.flags and not typing_rules.takes_fast_math(instruction.type):
        what = f"{instruction.opcode} without floating-point scalar or vector return type"
        raise parser.error(f"fast-math-flags specified for {what}", at)


def read_binary(parser: Parser, opcode: str) -> Instruction:
    flags = read_flags(parser, BINARY[opcode])
    start = parser.at
    type_ = read_type(parser)
    left = read_value(parser, type_)
    is_logical = opcode in ("and", "or", "xor")
    parser.comma("in logical operation" if is_logical else "in arithmetic operation")
    right = read_value(parser, type_)
    if not isinstance(type_.scalar, FloatType if opcode in FLOAT_BINARY else IntType):
        logical = "instruction requires integer or integer vector operands"
        raise parser.error(logical if is_logical else "invalid operand type for instruction", start)
    return Instruction(opcode, type_, [left, right], flags)


def read_unary(parser: Parser, opcode: str) -> Instruction:
    """fneg or freeze."""
    flags = read_flags(parser, FAST_MATH_FLAGS) if opcode == "fneg" else ()
    start = parser.at
    value = read_typed_value(parser)
    if opcode == "fneg" and not isinstance(value.type.scalar, FloatType):
        raise parser.error("invalid operand type for instruction", start)
    return Instruction(opcode, value.type, [value], flags)


def read_cast(parser: Parser, opcode: str) -> Instruction:
    flags = read_flags(parser, CASTS[opcode])
    start = parser.at
    value = read_typed_value(parser)
    parser.expect("to", "after cast value")
    type_ = read_type(parser)
    check_cast(parser, opcode, value.type, type_, start)
    return Instruction(opcode, type_, [value], flags)


def read_compare(parser: Parser, opcode: str) -> Instruction:
    is_float = opcode == "fcmp"
    flags = read_flags(parser, FAST_MATH_FLAGS if is_float else ("samesign",))
    if is_float:
        predicate = parser.expect_any(FLOAT_PREDICATES, "expected fcmp predicate (e.g. 'oeq')")
    else:
        predicate = parser.expect_any(INTEGER_PREDICATES, "expected icmp predicate (e.g. 'eq')")
    start = parser.at
    type_ = read_type(parser)
    left = read_value(parser, type_)
    parser.comma("after compare value")
    compare = Compare(opcode, like(type_, I1), [left, read_value(parser, type_)], flags)
    if not isinstance(type_.scalar, FloatType if is_float else (IntType, PointerType)):
        raise parser.error(f"{opcode} requires {'floating point' if is_float else 'integer'} operands", start)
    compare.predicate = predicate
    return compare


def read_operands(parser: Parser, *after: str) -> list[Value]:
    """One value, and one more after each comma. An error names what the comma should follow."""
    values = [read_typed_value(parser)]
    for what in after:
        parser.comma(f"after {what}")
        values.append(read_typed_value(parser))
    return values


def read_select(parser: Parser, opcode: str) -> Instruction:
    opcode_at = parser.at - 1
    flags = read_flags(parser, FAST_MATH_FLAGS)
    start = parser.at
    operands = read_operands(parser, "select condition", "select value")
    if fault := typing_rules.select_fault(*(operand.type for operand in operands)):
        raise parser.error(fault, start)
    select = Instruction(opcode, operands[1].type, operands, flags)
    check_fast_math(parser, select, opcode_at)
    return select


def read_vector_operation(parser: Parser, opcode: str) -> Instruction:
    start = parser.at
    noun = {"extractelement": "extract value", "shufflevector": "shuffle value"}
    operands = read_operands(parser, *[noun.get(opcode, f"{opcode} value")] * (VECTOR_OPERATIONS[opcode] - 1))
    type_ = typing_rules.vector_operation_result(opcode, operands)
    if type_ is None:
        raise parser.error(f"invalid {opcode} operands", start)
    if opcode == "shufflevector":
        operands[2] = constants.shuffle_mask(operands[2])
    return Instruction(opcode, type_, operands)


def read_member_access(parser: Parser, opcode: str) -> Instruction:
    start = parser.at
    operands = [read_typed_value(parser)]
    inserted_at = parser.at + 1
    if opcode == "insertvalue":
        parser.expect(",", message="expected comma after insertvalue operand")
        operands.append(read_typed_value(parser))
    indices = _index_list(parser)
    whole = operands[0].type
    if not isinstance(whole, (ArrayType, StructType)):
        raise parser.error(f"{opcode} operand must be aggregate type", start)
    member = typing_rules.nested_member_type(whole, indices)
    if member is None:
        raise parser.error(f"invalid indices for {opcode}", start)
    if opcode == "insertvalue" and operands[1].type is not member:
        both = f"{described(operands[1].type)} instead of {described(member)}"
        raise parser.error(f"insertvalue operand and field disagree in type: {both}", inserted_at)
    access = MemberAccess(opcode, whole if opcode == "insertvalue" else member, operands)
    access.indices = indices
    return access


def _index_list(parser: Parser) -> list[int]:
    parser.comma("as start of index list")
    if is_attachment(parser.peek()):
        raise parser.error("expected index")
    indices = [parser.unsigned()]
    while accept_operand_comma(parser):
        indices.append(parser.unsigned())
    return indices


def read_phi(parser: Parser, opcode: str) -> Instruction:
    opcode_at = parser.at - 1
    flags = read_flags(parser, FAST_MATH_FLAGS)
    phi = Phi(read_type(parser), [], [])
    if not is_first_class(phi.type):
        raise parser.error("phi node must have first class type", opcode_at + 1)
    while accept_operand_comma(parser) if phi.blocks else parser.peek() == "[":
        parser.expect("[", "in phi value list")
        phi.operands.append(read_value(parser, phi.type))
        parser.comma("after insertelement value")  # LLVM's words, which tests match.
        phi.blocks.append(read_bare_block(parser))
        parser.expect("]", "in phi value list")
    phi.flags = flags
    check_fast_math(parser, phi, opcode_at)
    return phi


def read_va_arg(parser: Parser, opcode: str) -> Instruction:
    pointer = read_typed_value(parser)
    parser.comma("after vaarg operand")
    start = parser.at
    type_ = read_type(parser)
    if not is_first_class(type_):
        raise parser.error("va_arg requires operand with first class type", start)
    return Instruction(opcode, type_, [pointer])


def read_getelementptr(parser: Parser, opcode: str) -> Instruction:
    flags = read_flags(parser, GEP_FLAGS)
    source = read_type(parser)
    parser.expect(",", message="expected comma after getelementptr's type")
    places, operands = [parser.at], [read_typed_value(parser)]
    while accept_operand_comma(parser):
        places.append(parser.at)
        operands.append(read_typed_value(parser))
    check_gep(parser, source, operands, places)
    if isinstance(source, StructType) and is_scalable(source):
        message = "getelementptr cannot target structure that contains scalable vector type"
        raise parser.error(message, places[0])
    gep = GetElementPtr(opcode, typing_rules.gep_result(operands), operands, flags)
    gep.source_type = source
    return gep


READERS: dict[str, Callable[[Parser, str], Instruction]] = {
    "select": read_select,
    "phi": read_phi,
    "va_arg": read_va_arg,
    "getelementptr": read_getelementptr,
    **dict.fromkeys(BINARY, read_binary),
    **dict.fromkeys(CASTS, read_cast),
    **dict.fromkeys(VECTOR_OPERATIONS, read_vector_operation),
    **dict.fromkeys(("fneg", "freeze"), read_unary),
    **dict.fromkeys(("icmp", "fcmp"), read_compare),
    **dict.fromkeys(("extractvalue", "insertvalue"), read_member_access),
}
