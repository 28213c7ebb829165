"""Operands: references to values, and constants."""

from __future__ import annotations

import re
from collections.abc import Sequence

from pylit_sim.ir import constants, floats, typing_rules
from pylit_sim.ir.instructions import BINARY, CASTS, FAST_MATH_FLAGS
from pylit_sim.ir.parser.state import Key, Parser
from pylit_sim.ir.parser.symbols import read_global, read_local
from pylit_sim.ir.parser.types import described, read_type
from pylit_sim.ir.types import (
    DOUBLE,
    I1,
    I8,
    I32,
    I64,
    LABEL,
    TOKEN,
    ArrayType,
    FloatType,
    IntType,
    PointerType,
    StructType,
    TargetType,
    Type,
    VectorType,
    array_type,
    is_first_class,
    is_sized,
    vector_type,
)
from pylit_sim.ir.values import (
    BlockAddress,
    Constant,
    ConstantExpr,
    ConstantFloat,
    ConstantInt,
    ConstantString,
    ConstantZero,
    Poison,
    Undef,
    Value,
    is_null,
    null_value,
)

_is_float = re.compile(r"0x[KLMHR]?[0-9a-fA-F]+|[-+]?[0-9]+\.[0-9]*(?:[eE][-+]?[0-9]+)?").fullmatch
_CONSTANT_CASTS = ("trunc", "bitcast", "addrspacecast", "inttoptr", "ptrtoint", "ptrtoaddr")
_FORMER_EXPRESSIONS = {*BINARY, *CASTS, "fneg", "icmp", "fcmp", "select", "extractvalue", "insertvalue"}
VECTOR_OPERATIONS = {"extractelement": 2, "insertelement": 3, "shufflevector": 3}  # with their operand counts
GEP_FLAGS = ("inbounds", "nusw", "nuw")
_PLACEHOLDER_CONSTANTS = {"undef": Undef, "poison": Poison}


def read_typed_value(parser: Parser) -> Value:
    return read_value(parser, read_type(parser))


def read_value(parser: Parser, type_: Type) -> Value:
    start = parser.at
    token = parser.tokens[start]
    if token[0] == "%" and len(token) > 1:
        value = parser.scope.by_token.get(token) if parser.scope else None
        if value is None or value.type is not type_:
            return read_local(parser, type_)
    else:
        value = parser.literals.get((token, type_))
        if value is None:
            value = read_constant(parser, type_)
            if parser.at == start + 1 and token[0] != "@":
                parser.literals[token, type_] = value
            return value
    parser.at = start + 1
    return value


def read_typed_constant(parser: Parser) -> Constant:
    return read_constant(parser, read_type(parser))


def read_constant(parser: Parser, type_: Type) -> Constant:
    start = parser.at
    token = parser.tokens[start]
    if token[0] == "@" and len(token) > 1:
        return read_global(parser, type_)
    if token[0] == "%" and len(token) > 1:
        raise parser.error("invalid use of function-local name")
    if parser.at_integer():
        if not isinstance(type_, IntType):
            raise parser.error("integer constant must have integer type")
        return ConstantInt(type_, parser.integer())
    if _is_float(token):
        return _float(parser, type_)
    if token in ("null", "none", "undef", "poison", "zeroinitializer"):
        return _keyword_constant(parser, type_)
    parser.descend()
    value = _compound_constant(parser, type_)
    parser.depth -= 1
    if value.type is not type_:
        mismatch = f"got type {described(value.type)} but expected {described(type_)}"
        raise parser.error(f"constant expression type mismatch: {mismatch}", start)
    return value


def _float(parser: Parser, type_: Type) -> Constant:
    token = parser.peek()
    written = floats.HEX_LETTERS.get(token[2:3], DOUBLE)
    digits = token[2:] if written is DOUBLE else token[3:]
    if token.startswith("0x") and len(digits.lstrip("0")) * 4 > max(written.bits, 64):
        raise parser.refusal("a hexadecimal float with too many digits, which LLVM cuts short,")
    if not isinstance(type_, FloatType):
        raise parser.error("floating point constant invalid for type")
    bits: int | None
    if written is not DOUBLE:
        bits = floats.from_hex(written, digits) & (1 << written.bits) - 1
    else:
        bits = int(digits, 16) if token.startswith("0x") else floats.double_bits(float(token))
        if type_.bits < 64:
            bits, written = floats.converted(bits, DOUBLE, type_), type_
    if bits is None or written.bits > type_.bits:
        raise parser.error("floating point constant invalid for type")
    if written is not type_:
        raise parser.error(f"floating point constant does not have type {described(type_)}")
    parser.at += 1
    return ConstantFloat(type_, bits)


def _keyword_constant(parser: Parser, type_: Type) -> Constant:
    token = parser.peek()
    if token == "null" and not isinstance(type_, PointerType):
        raise parser.error("null must be a pointer type")
    if token == "none" and type_ is not TOKEN:
        raise parser.error("invalid type for none constant")
    lacks_zero = token == "zeroinitializer" and not _has_zero(type_)
    if lacks_zero or type_ is LABEL or not is_first_class(type_):
        raise parser.error(f"invalid type for {token.replace('zeroinitializer', 'null')} constant")
    parser.at += 1
    return _PLACEHOLDER_CONSTANTS.get(token, null_value)(type_)


def _compound_constant(parser: Parser, type_: Type) -> Constant:
    token = parser.peek()
    if token in ("true", "false"):
        return ConstantInt(I1, parser.take() == "true")
    if token == "{" or (token == "<" and parser.peek(1) == "{" and not isinstance(type_, VectorType)):
        return _struct(parser, type_)
    if token in ("[", "<"):
        return _sequence(parser, type_)
    if parser.accept("c"):
        data = parser.string()
        type_ = array_type(I8, len(data))
        return ConstantString(type_, data) if data.strip("\0") else ConstantZero(type_)
    if token == "splat":
        return _splat(parser, type_)
    if token == "blockaddress":
        return _block_address(parser, type_)
    if token in ("dso_local_equivalent", "no_cfi"):
        return _wrapped_global(parser, type_)
    if token == "ptrauth":
        return _signed_pointer(parser)
    return read_constant_expression(parser)


def _struct(parser: Parser, type_: Type) -> Constant:
    start, packed = parser.at, parser.accept("<")
    parser.at += 1
    members = parser.separated(read_typed_constant, "}")
    parser.expect("}", message=f"expected end of {'packed struct' if packed else 'struct constant'}")
    if packed:
        parser.expect(">", message="expected end of constant")
    if not isinstance(type_, StructType):
        raise parser.error("constant expression type mismatch", start)
    if len(members) != len(type_.elements) or type_.opaque:
        raise parser.error("initializer with struct type has wrong # elements", start)
    if packed != type_.packed:
        raise parser.error("packed'ness of initializer and type don't match", start)
    for index, member in enumerate(members):
        if member.type is not type_.elements[index]:
            raise parser.error(
                f"element {index} of struct initializer doesn't match struct element type", start
            )
    return constants.aggregate(type_, members)


def _sequence(parser: Parser, type_: Type) -> Constant:
    start = parser.at
    noun, closer = ("array", "]") if parser.take() == "[" else ("vector", ">")
    elements = parser.separated(read_typed_constant, closer)
    parser.expect(
        closer, message="expected end of array constant" if noun == "array" else "expected end of constant"
    )
    if not elements:
        if noun == "vector":
            raise parser.error("constant vector must not be empty", start)
        if not isinstance(type_, ArrayType) or type_.count:
            raise parser.error("invalid empty array initializer", start)
        return Poison(type_)
    first = elements[0].type
    if noun == "vector" and not isinstance(first, (IntType, FloatType, PointerType)):
        raise parser.error("vector elements must have integer, pointer or floating point type", start + 1)
    for index, element in enumerate(elements):
        if element.type is not first:
            raise parser.error(f"{noun} element #{index} is not of type '{first}", start + 1)
    make = array_type if noun == "array" else vector_type
    return constants.aggregate(make(first, len(elements)), elements)


def _splat(parser: Parser, type_: Type) -> Constant:
    start = parser.at
    parser.at += 1
    parser.expect("(", "after vector splat")
    element = read_typed_constant(parser)
    parser.expect(")", "at end of vector splat")
    if not isinstance(type_, VectorType):
        raise parser.error("vector constant must have vector type", start)
    if element.type is not type_.element:
        mismatch = f"got type '{element.type}' but expected '{type_.element}'"
        raise parser.error(f"constant expression type mismatch: {mismatch}", start)
    return constants.splat(type_, element)


def _block_address(parser: Parser, type_: Type) -> Constant:
    start = parser.at
    parser.at += 1
    parser.expect("(", "in block address expression")
    function = read_sigil_name(parser, "@", "expected function name in blockaddress")
    parser.expect(",", message="expected comma in block address expression")
    block = read_sigil_name(parser, "%", "expected basic block name in blockaddress")
    parser.expect(")", "in block address expression")
    if not isinstance(type_, PointerType):
        raise parser.error(f"type of blockaddress must be a pointer and not {described(type_)}", start)
    if function in parser.globals.by_key and parser.globals.by_key[function] in parser.globals.blocks:
        if isinstance(block, int):
            message = "cannot take address of numeric label after the function is defined"
            raise parser.error(message, start + 4)
        if block not in parser.globals.blocks[parser.globals.by_key[function]]:
            raise parser.error("referenced value is not a basic block", start + 4)
    return parser.globals.block_addresses.setdefault((function, block), (BlockAddress(type_), start + 2))[0]


def read_sigil_name(parser: Parser, sigil: str, message: str) -> Key:
    if parser.peek()[0] != sigil:
        raise parser.error(message)
    parser.at += 1
    return parser.name(parser.at - 1)


def _wrapped_global(parser: Parser, type_: Type) -> Constant:
    keyword = parser.take()
    if parser.peek()[0] != "@":
        raise parser.error(f"expected global value name in {keyword}")
    target = read_global(parser, type_)
    if keyword == "dso_local_equivalent":
        parser.globals.local_equivalents.append((target, parser.at - 1))
    return ConstantExpr(keyword, type_, [target])


def _signed_pointer(parser: Parser) -> Constant:
    start = parser.at
    parser.at += 1
    parser.expect("(", "in constant ptrauth expression")
    operands = [read_typed_constant(parser)]
    parser.expect(",", message="expected comma in constant ptrauth expression")
    operands.append(read_typed_constant(parser))
    while len(operands) < 5 and parser.accept(","):
        operands.append(read_typed_constant(parser))
    parser.expect(")", "in constant ptrauth expression")
    rules = (
        (None, "base pointer must be a pointer"),
        (I32, "key must be i32 constant"),
        (I64, "integer discriminator must be i64 constant"),
        (None, "address discriminator must be a pointer"),
        (None, "deactivation symbol must be a pointer"),
    )
    for operand, (integer_type, rule) in zip(operands, rules, strict=False):
        is_integer = isinstance(operand, ConstantInt) and operand.type is integer_type
        if not (is_integer if integer_type else isinstance(operand.type, PointerType)):
            raise parser.error(f"constant ptrauth {rule}", start)
    while len(operands) > 2 and is_null(operands[-1]):
        operands.pop()
    return ConstantExpr("ptrauth", operands[0].type, operands)


def read_constant_expression(parser: Parser) -> Constant:
    opcode = parser.peek()
    if opcode in _CONSTANT_CASTS:
        return _constant_cast(parser)
    if opcode in constants.BINARY_OPERATORS:
        return _constant_binary(parser)
    if opcode == "getelementptr":
        return _constant_gep(parser)
    if opcode in VECTOR_OPERATIONS:
        return _constant_vector_operation(parser)
    if opcode in _FORMER_EXPRESSIONS:
        raise parser.error(f"{opcode} constexprs are no longer supported")
    if opcode == "asm":
        raise parser.error("invalid type for inline asm constraint string")
    raise parser.error("expected value token")


def _constant_cast(parser: Parser) -> Constant:
    start, opcode = parser.at, parser.take()
    parser.expect("(", "after constantexpr cast")
    value = read_typed_constant(parser)
    parser.expect("to", "in constantexpr cast")
    type_ = read_type(parser)
    parser.expect(")", "at end of constantexpr cast")
    check_cast(parser, opcode, value.type, type_, start)
    return constants.cast(opcode, value, type_)


def check_cast(parser: Parser, opcode: str, source: Type, result: Type, at: int) -> None:
    if not typing_rules.cast_is_valid(opcode, source, result):
        raise parser.error(
            f"invalid cast opcode for cast from {described(source)} to {described(result)}", at
        )


def read_flags(parser: Parser, allowed: tuple[str, ...]) -> tuple[str, ...]:
    """Any of these flags, put in the order given."""
    fast_math = allowed is FAST_MATH_FLAGS
    found: set[str] = set()
    while (token := parser.tokens[parser.at]) in allowed or (fast_math and token == "fast"):
        found.update(allowed if token == "fast" else (token,))
        parser.at += 1
    if not found:
        return ()
    if "inbounds" in found:
        found.discard("nusw")
    return tuple([flag for flag in allowed if flag in found])


def _constant_binary(parser: Parser) -> Constant:
    start, opcode = parser.at, parser.take()
    flags = read_flags(parser, BINARY[opcode])
    parser.expect("(", "in binary constantexpr")
    left = read_typed_constant(parser)
    parser.expect(",", message="expected comma in binary constantexpr")
    right = read_typed_constant(parser)
    parser.expect(")", "in binary constantexpr")
    if left.type is not right.type:
        raise parser.error("operands of constexpr must have same type", start)
    if not isinstance(left.type.scalar, IntType):
        raise parser.error("constexpr requires integer or integer vector operands", start)
    return constants.binary(opcode, left, right, flags)


def _constant_gep(parser: Parser) -> Constant:
    start = parser.at
    parser.at += 1
    flags = read_flags(parser, GEP_FLAGS)
    inrange = parser.parenthesised(_inrange) if parser.accept("inrange") else None
    parser.expect("(", "in constantexpr")
    source = read_type(parser)
    parser.expect(",", message="expected comma after getelementptr's type")
    operands = parser.separated(read_typed_constant, ")")
    parser.expect(")", "in constantexpr")
    check_gep(parser, source, operands, [start] * (len(operands) or 1))
    if inrange and inrange[0] >= inrange[1]:
        raise parser.error("expected end to be larger than start", start)
    return constants.getelementptr(source, operands, flags, inrange)


def _inrange(parser: Parser) -> tuple[int, int]:
    start = parser.integer()
    parser.expect(",")
    return start, parser.integer()


def check_gep(parser: Parser, source: Type, operands: Sequence[Value], places: list[int]) -> None:
    if not operands or not isinstance(operands[0].type.scalar, PointerType):
        raise parser.error("base of getelementptr must be a pointer", places[0])
    lanes = typing_rules.lanes(operands[0].type)
    for index, at in zip(operands[1:], places[1:], strict=True):
        if isinstance(index.type, IntType):
            continue
        if not isinstance(index.type.scalar, IntType):
            raise parser.error("getelementptr index must be an integer", at)
        if lanes not in (None, typing_rules.lanes(index.type)):
            raise parser.error("getelementptr vector index has a wrong number of elements", at)
        lanes = typing_rules.lanes(index.type)
    if len(operands) > 1 and not is_sized(source):
        raise parser.error("base element of getelementptr must be sized", places[0])
    if typing_rules.indexed_type(source, operands[1:]) is None:
        raise parser.error("invalid getelementptr indices", places[0])


def _constant_vector_operation(parser: Parser) -> Constant:
    start, opcode = parser.at, parser.take()
    operands = parser.parenthesised(lambda _: parser.separated(read_typed_constant, ")"), "in constantexpr")
    count = VECTOR_OPERATIONS[opcode]
    if len(operands) != count:
        raise parser.error(f"expected {'two' if count == 2 else 'three'} operands to {opcode}", start)
    type_ = typing_rules.vector_operation_result(opcode, operands)
    if type_ is None:
        problem = f"operands to {opcode}" if opcode == "shufflevector" else f"{opcode} operands"
        raise parser.error(f"invalid {problem}", start)
    return constants.vector_operation(opcode, type_, operands)


def _has_zero(type_: Type) -> bool:
    if not isinstance(type_, TargetType):
        return True
    if type_.name.startswith("spirv."):
        return type_.name not in ("spirv.Image", "spirv.SignedImage")
    return type_.name in ("aarch64.svcount", "riscv.vector.tuple")
