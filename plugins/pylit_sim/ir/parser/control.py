"""Calls, terminators and exception handling. Each of `READERS` starts just after the opcode."""

from __future__ import annotations

from collections.abc import Callable

from pylit_sim.ir import inline_asm
from pylit_sim.ir.attributes import NO_ATTRIBUTES, AttributeList, Attributes
from pylit_sim.ir.instructions import FAST_MATH_FLAGS, Call, Instruction
from pylit_sim.ir.metadata import TUPLE, MDNode
from pylit_sim.ir.module import BasicBlock
from pylit_sim.ir.parser.attributes import (
    read_calling_convention,
    read_function_attributes,
    read_value_attributes,
)
from pylit_sim.ir.parser.metadata import read_metadata
from pylit_sim.ir.parser.operations import check_fast_math, read_block
from pylit_sim.ir.parser.state import Parser
from pylit_sim.ir.parser.types import (
    can_be_returned,
    check_parameter_type,
    described,
    read_address_space,
    read_type,
)
from pylit_sim.ir.parser.values import read_flags, read_typed_value, read_value
from pylit_sim.ir.types import (
    I1,
    METADATA,
    TOKEN,
    VOID,
    ArrayType,
    FunctionType,
    IntType,
    PointerType,
    Type,
    function_type,
    pointer_type,
)
from pylit_sim.ir.values import Constant, ConstantInt, InlineAsm, MetadataValue, Value

_ASSEMBLY_FLAGS = ("sideeffect", "alignstack", "inteldialect", "unwind")
_ELLIPSIS = "unexpected ellipsis in argument list for"


def _enclosing_type(parser: Parser) -> FunctionType:
    assert parser.scope
    return parser.scope.function.value_type


def _terminator(opcode: str, operands: list[Value], targets: list[BasicBlock]) -> Instruction:
    terminator = Instruction(opcode, VOID, operands)
    terminator.targets = targets
    return terminator


def read_ret(parser: Parser, opcode: str) -> Instruction:
    start, result = parser.at, _enclosing_type(parser).result
    type_ = read_type(parser, allow_void=True)
    operands = [] if type_ is VOID else [read_value(parser, type_)]
    if type_ is not result:
        raise parser.error(f"value doesn't match function result type {described(result)}", start)
    return Instruction(opcode, VOID, operands)


def read_br(parser: Parser, opcode: str) -> Instruction:
    start = parser.at
    first = read_typed_value(parser)
    if isinstance(first, BasicBlock):
        return _terminator(opcode, [], [first])
    if first.type is not I1:
        raise parser.error("branch condition must have 'i1' type", start)
    parser.comma("after branch condition")
    if_true = read_block(parser)
    parser.comma("after true destination")
    return _terminator(opcode, [first], [if_true, read_block(parser)])


def read_switch(parser: Parser, opcode: str) -> Instruction:
    start = parser.at
    value = read_typed_value(parser)
    parser.comma("after switch condition")
    targets = [read_block(parser)]
    parser.expect("[", "with switch table")
    if not isinstance(value.type, IntType):
        raise parser.error("switch condition must have integer type", start)
    cases: dict[Value, None] = {}
    while not parser.accept("]"):
        start = parser.at
        case = read_typed_value(parser)
        parser.comma("after case value")
        targets.append(read_block(parser))
        if case in cases:
            raise parser.error("duplicate case value in switch", start)
        if not isinstance(case, ConstantInt):
            raise parser.error("case value is not a constant integer", start)
        cases[case] = None
    return _terminator(opcode, [value, *cases], targets)


def _block_list(parser: Parser, opening: str) -> list[BasicBlock]:
    parser.expect("[", opening)
    blocks = parser.separated(read_block, "]")
    parser.expect("]", "at end of block list")
    return blocks


def read_indirectbr(parser: Parser, opcode: str) -> Instruction:
    start = parser.at
    address = read_typed_value(parser)
    parser.comma("after indirectbr address")
    targets = _block_list(parser, "with indirectbr")
    if not isinstance(address.type, PointerType):
        raise parser.error("indirectbr address must have pointer type", start)
    return _terminator(opcode, [address], targets)


def read_resume(parser: Parser, opcode: str) -> Instruction:
    return Instruction(opcode, VOID, [read_typed_value(parser)])


def read_unreachable(parser: Parser, opcode: str) -> Instruction:
    return Instruction(opcode, VOID, [])


def read_landingpad(parser: Parser, opcode: str) -> Instruction:
    pad = Instruction(opcode, read_type(parser), [], read_flags(parser, ("cleanup",)))
    while keyword := parser.accept_any(("catch", "filter")):
        start = parser.at
        clause = read_typed_value(parser)
        if isinstance(clause.type, ArrayType) != (keyword == "filter"):
            raise parser.error(f"'{keyword}' clause has an invalid type", start)
        if not isinstance(clause, Constant):
            raise parser.error("clause argument must be a constant", start)
        pad.operands.append(clause)
    return pad


def _unwind_target(parser: Parser, opcode: str) -> list[BasicBlock]:
    if not parser.accept("to"):
        return [read_block(parser)]
    parser.expect("caller", f"in {opcode}")
    return []


def read_pad_return(parser: Parser, opcode: str) -> Instruction:
    """catchret or cleanupret."""
    parser.expect("from", f"after {opcode}")
    pad = read_value(parser, TOKEN)
    parser.expect("to" if opcode == "catchret" else "unwind", f"in {opcode}")
    targets = [read_block(parser)] if opcode == "catchret" else _unwind_target(parser, opcode)
    return _terminator(opcode, [pad], targets)


def _parent_pad(parser: Parser, opcode: str) -> Value:
    parser.expect("within", f"after {opcode}")
    if parser.peek()[0] != "%" and (parser.peek() != "none" or opcode == "catchpad"):
        raise parser.error(f"expected scope value for {opcode}")
    return read_value(parser, TOKEN)


def read_catchswitch(parser: Parser, opcode: str) -> Instruction:
    switch = Instruction(opcode, TOKEN, [_parent_pad(parser, opcode)])
    parser.expect("[", "with catchswitch labels")
    handlers = parser.separated(read_block)
    parser.expect("]", "after catchswitch labels")
    parser.expect("unwind", "after catchswitch scope")
    unwind = _unwind_target(parser, opcode)
    switch.targets = handlers + unwind
    switch.flags = ("unwinds",) if unwind else ()
    return switch


def read_pad(parser: Parser, opcode: str) -> Instruction:
    """catchpad or cleanuppad."""
    operands = [_parent_pad(parser, opcode)]
    parser.expect("[", "in catchpad/cleanuppad")
    operands += parser.separated(lambda _: _argument_value(parser, read_type(parser)), "]")
    parser.expect("]", message="expected ',' in argument list")
    return Instruction(opcode, TOKEN, operands)


def _argument_value(parser: Parser, type_: Type) -> Value:
    if type_ is not METADATA:
        return read_value(parser, type_)
    metadata = read_metadata(parser)
    if isinstance(metadata, MDNode) and metadata.kind == TUPLE and len(metadata.elements) == 1:
        # As an argument, a tuple of one constant is that constant, and one of null is empty.
        (only,) = metadata.elements
        metadata = (
            parser.module.nodes.tuple() if only is None else only if isinstance(only, Constant) else metadata
        )
    return MetadataValue(metadata)


def read_tail_call(parser: Parser, tail: str) -> Instruction:
    parser.expect("call", message="expected 'tail call', 'musttail call', or 'notail call'")
    return read_call(parser, "call", tail)


def read_call(parser: Parser, opcode: str, tail: str = "") -> Instruction:
    """call, invoke or callbr."""
    start = parser.at
    flags = read_flags(parser, FAST_MATH_FLAGS) if opcode == "call" else ()
    convention = read_calling_convention(parser)
    result_attributes = read_value_attributes(parser, "r")
    address_space = read_address_space(parser, parser.module.layout.program_address_space)
    type_at = parser.at
    written_type = read_type(parser, allow_void=True)
    callee_at = parser.at
    callee = _inline_asm(parser) if parser.accept("asm") else read_value(parser, pointer_type(address_space))
    arguments, places, parameter_attributes = _arguments(parser, tail)
    function_attributes = read_function_attributes(parser)
    call = Call(opcode, _call_type(parser, written_type, arguments, type_at), arguments[:])
    if parser.peek() == "[":
        _bundles(parser, call)
    call.operands.append(callee)
    if opcode != "call":
        call.targets = _call_targets(parser, opcode)
    if isinstance(callee, InlineAsm):
        callee.function_type = call.function_type
        if fault := inline_asm.signature_fault(callee.constraints, call.function_type):
            raise parser.error(fault, callee_at)
    _check_arguments(parser, call.function_type, arguments, places, start)
    call.flags, call.tail, call.calling_convention = flags, tail, convention
    if function_attributes is not NO_ATTRIBUTES or result_attributes or any(parameter_attributes):
        call.attributes = AttributeList(function_attributes, result_attributes, parameter_attributes)
    check_fast_math(parser, call, start)
    if parser.tokens[callee_at] in _DEBUG_INTRINSICS:
        use_debug_info_form(parser, "intrinsics", start)
    return call


def use_debug_info_form(parser: Parser, form: str, at: int) -> None:
    if parser.debug_info_form not in ("", form):
        raise parser.error(_MIXED_FORMS[form], at)
    parser.debug_info_form = form


def _inline_asm(parser: Parser) -> InlineAsm:
    flags = [flag for flag in _ASSEMBLY_FLAGS if parser.accept(flag)]
    assembly = parser.string()
    parser.expect(",", message="expected comma in inline asm expression")
    if not parser.at_string():
        raise parser.error("expected constraint string")
    return InlineAsm(function_type(VOID, ()), assembly, parser.string(), flags)


def _arguments(parser: Parser, tail: str) -> tuple[list[Value], list[int], list[Attributes]]:
    """The values, the tokens at which they start, and their attributes."""
    values: list[Value] = []
    places, attributes = [], []
    forwards = tail == "musttail" and _enclosing_type(parser).vararg
    parser.expect("(", "in call")
    while parser.tokens[parser.at] != ")":
        if values:
            parser.comma("in argument list")
        if parser.tokens[parser.at] == "...":
            if not forwards:
                kind = "musttail call in non-varargs function" if tail == "musttail" else "non-musttail call"
                raise parser.error(f"{_ELLIPSIS} {kind}")
            parser.at += 1
            forwards = False
            break
        places.append(parser.at)
        type_ = read_type(parser)
        check_parameter_type(parser, type_, places[-1])
        attributes.append(NO_ATTRIBUTES if type_ is METADATA else read_value_attributes(parser, "p"))
        values.append(_argument_value(parser, type_))
    if forwards:
        raise parser.error("expected '...' at end of argument list for musttail call in varargs function")
    parser.expect(")", "at end of argument list")
    return values, places, attributes


def _call_type(parser: Parser, written: Type, arguments: list[Value], at: int) -> FunctionType:
    if isinstance(written, FunctionType):
        return written
    if not can_be_returned(written):
        raise parser.error("Invalid result type for LLVM function", at)
    return function_type(written, [argument.type for argument in arguments])


def _check_arguments(
    parser: Parser, type_: FunctionType, arguments: list[Value], places: list[int], at: int
) -> None:
    for expected, argument, place in zip(type_.params, arguments, places, strict=False):
        if argument.type is not expected:
            raise parser.error(f"argument is not of expected type {described(expected)}", place)
    if len(arguments) > len(type_.params) and not type_.vararg:
        raise parser.error("too many arguments specified", places[len(type_.params)])
    if len(arguments) < len(type_.params):
        raise parser.error("not enough parameters specified for call", at)


def _bundles(parser: Parser, call: Call) -> None:
    parser.at += 1
    if parser.peek() == "]":
        raise parser.error("operand bundle set must not be empty", parser.at - 1)
    call.bundle_sizes = parser.separated(lambda _: _bundle(parser, call))
    parser.expect("]", message="expected ',' in input list")


def _bundle(parser: Parser, call: Call) -> tuple[str, int]:
    tag = parser.string()
    parser.expect("(", "in operand bundle")
    inputs = parser.separated(lambda _: _argument_value(parser, read_type(parser)), ")")
    parser.expect(")", message="expected ',' in input list")
    call.operands += inputs
    return tag, len(inputs)


def _call_targets(parser: Parser, opcode: str) -> list[BasicBlock]:
    parser.expect("to", f"in {opcode}")
    normal = read_block(parser)
    if opcode == "callbr":
        return [normal, *_block_list(parser, "in callbr")]
    parser.expect("unwind", "in invoke")
    return [normal, read_block(parser)]


_DEBUG_INTRINSICS = frozenset(f"@llvm.dbg.{kind}" for kind in ("declare", "value", "assign"))
_MIXED_FORMS = {
    "intrinsics": "llvm.dbg intrinsic should not appear in a module using non-intrinsic debug info",
    "records": "debug record should not appear in a module containing debug info intrinsics",
}


READERS: dict[str, Callable[[Parser, str], Instruction]] = {
    "ret": read_ret,
    "br": read_br,
    "switch": read_switch,
    "indirectbr": read_indirectbr,
    "resume": read_resume,
    "unreachable": read_unreachable,
    "landingpad": read_landingpad,
    "catchswitch": read_catchswitch,
    **dict.fromkeys(("call", "invoke", "callbr"), read_call),
    **dict.fromkeys(("tail", "musttail", "notail"), read_tail_call),
    **dict.fromkeys(("catchret", "cleanupret"), read_pad_return),
    **dict.fromkeys(("catchpad", "cleanuppad"), read_pad),
}
