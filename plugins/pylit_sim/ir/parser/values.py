"""Operands: references to values, and constants."""

from __future__ import annotations

import re
from collections.abc import Sequence

from pylit_sim.ir import constants, floats, typing_rules
from pylit_sim.ir.instructions import BINARY, CASTS, FAST_MATH_FLAGS
from pylit_sim.ir.module import BasicBlock, GlobalValue
from pylit_sim.ir.parser.symbols import Key, Options, SymbolParser
from pylit_sim.ir.parser.types import described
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


class ValueParser(SymbolParser):
    def __init__(self, text: str, filename: str, options: Options) -> None:
        super().__init__(text, filename, options)
        self._constants: dict[tuple[str, Type], Value] = {}  # literals that are one token
        self.blocks_by_key: dict[GlobalValue, dict[Key, BasicBlock]] = {}  # of each function read so far
        # By function and block, with the token that names the function.
        self.block_addresses: dict[tuple[Key, Key], tuple[BlockAddress, int]] = {}
        self.function_references: list[tuple[GlobalValue, int]] = []  # of dso_local_equivalent

    def typed_value(self) -> Value:
        return self.value(self.type())

    def value(self, type_: Type) -> Value:
        start = self.at
        token = self.tokens[start]
        if token[0] == "%" and len(token) > 1:
            value = self.scope.by_token.get(token) if self.scope else None
            if value is None or value.type is not type_:
                return self.local_reference(type_)
        else:
            value = self._constants.get((token, type_))
            if value is None:
                value = self.constant(type_)
                if self.at == start + 1 and token[0] != "@":
                    self._constants[token, type_] = value
                return value
        self.at = start + 1
        return value

    def typed_constant(self) -> Constant:
        return self.constant(self.type())

    def constant(self, type_: Type) -> Constant:
        start = self.at
        token = self.tokens[start]
        if token[0] == "@" and len(token) > 1:
            return self.global_reference(type_)
        if token[0] == "%" and len(token) > 1:
            raise self.error("invalid use of function-local name")
        if self.at_integer():
            if not isinstance(type_, IntType):
                raise self.error("integer constant must have integer type")
            return ConstantInt(type_, self.integer())
        if _is_float(token):
            return self._float(type_)
        if token in ("null", "none", "undef", "poison", "zeroinitializer"):
            return self._keyword_constant(type_)
        self.descend()
        value = self._compound_constant(type_)
        self.depth -= 1
        if value.type is not type_:
            mismatch = f"got type {described(value.type)} but expected {described(type_)}"
            raise self.error(f"constant expression type mismatch: {mismatch}", start)
        return value

    def _float(self, type_: Type) -> Constant:
        token = self.peek()
        written = floats.HEX_LETTERS.get(token[2:3], DOUBLE)
        digits = token[2 + (written is not DOUBLE) :]
        if token.startswith("0x") and len(digits.lstrip("0")) * 4 > max(written.bits, 64):
            raise self.error(f"constant bigger than {128 if written.bits > 64 else 64} bits detected")
        if not isinstance(type_, FloatType):
            raise self.error("floating point constant invalid for type")
        bits: int | None
        if written is not DOUBLE:
            bits = floats.from_hex(written, digits) & (1 << written.bits) - 1
        else:
            bits = int(digits, 16) if token.startswith("0x") else floats.double_bits(float(token))
            if type_.bits < 64:
                bits, written = floats.converted(bits, DOUBLE, type_), type_
        if bits is None or written.bits > type_.bits:
            raise self.error("floating point constant invalid for type")
        if written is not type_:
            raise self.error(f"floating point constant does not have type {described(type_)}")
        self.at += 1
        return ConstantFloat(type_, bits)

    def _keyword_constant(self, type_: Type) -> Constant:
        token = self.peek()
        if token == "null" and not isinstance(type_, PointerType):
            raise self.error("null must be a pointer type")
        if token == "none" and type_ is not TOKEN:
            raise self.error("invalid type for none constant")
        lacks_zero = token == "zeroinitializer" and not _has_zero(type_)
        if lacks_zero or type_ is LABEL or not is_first_class(type_):
            raise self.error(f"invalid type for {token.replace('zeroinitializer', 'null')} constant")
        self.at += 1
        return _PLACEHOLDER_CONSTANTS.get(token, null_value)(type_)

    def _compound_constant(self, type_: Type) -> Constant:
        token = self.peek()
        if token in ("true", "false"):
            return ConstantInt(I1, self.take() == "true")
        if token == "{" or (token == "<" and self.peek(1) == "{" and not isinstance(type_, VectorType)):
            return self._struct(type_)
        if token in ("[", "<"):
            return self._sequence(type_)
        if self.accept("c"):
            data = self.string()
            type_ = array_type(I8, len(data))
            return ConstantString(type_, data) if data.strip("\0") else ConstantZero(type_)
        if token == "splat":
            return self._splat(type_)
        if token == "blockaddress":
            return self._block_address(type_)
        if token in ("dso_local_equivalent", "no_cfi"):
            return self._wrapped_global(type_)
        if token == "ptrauth":
            return self._signed_pointer()
        return self.constant_expression()

    def _struct(self, type_: Type) -> Constant:
        start, packed = self.at, self.accept("<")
        self.at += 1
        members = self.separated(self.typed_constant, "}")
        self.expect("}", message=f"expected end of {'packed struct' if packed else 'struct constant'}")
        if packed:
            self.expect(">", message="expected end of constant")
        if not isinstance(type_, StructType):
            raise self.error("constant expression type mismatch", start)
        if len(members) != len(type_.elements) or type_.opaque:
            raise self.error("initializer with struct type has wrong # elements", start)
        if packed != type_.packed:
            raise self.error("packed'ness of initializer and type don't match", start)
        for index, member in enumerate(members):
            if member.type is not type_.elements[index]:
                raise self.error(
                    f"element {index} of struct initializer doesn't match struct element type", start
                )
        return constants.aggregate(type_, members)

    def _sequence(self, type_: Type) -> Constant:
        start = self.at
        noun, closer = ("array", "]") if self.take() == "[" else ("vector", ">")
        elements = self.separated(self.typed_constant, closer)
        self.expect(closer, message=f"expected end of {'array ' * (noun == 'array')}constant")
        if not elements:
            if noun == "vector":
                raise self.error("constant vector must not be empty", start)
            if not isinstance(type_, ArrayType) or type_.count:
                raise self.error("invalid empty array initializer", start)
            return Poison(type_)
        first = elements[0].type
        if noun == "vector" and not isinstance(first, (IntType, FloatType, PointerType)):
            raise self.error("vector elements must have integer, pointer or floating point type", start + 1)
        for index, element in enumerate(elements):
            if element.type is not first:
                raise self.error(f"{noun} element #{index} is not of type '{first}", start + 1)
        make = array_type if noun == "array" else vector_type
        return constants.aggregate(make(first, len(elements)), elements)

    def _splat(self, type_: Type) -> Constant:
        start = self.at
        self.at += 1
        self.expect("(", "after vector splat")
        element = self.typed_constant()
        self.expect(")", "at end of vector splat")
        if not isinstance(type_, VectorType):
            raise self.error("vector constant must have vector type", start)
        if element.type is not type_.element:
            mismatch = f"got type '{element.type}' but expected '{type_.element}'"
            raise self.error(f"constant expression type mismatch: {mismatch}", start)
        return constants.splat(type_, element)

    def _block_address(self, type_: Type) -> Constant:
        start = self.at
        self.at += 1
        self.expect("(", "in block address expression")
        function = self.sigil_name("@", "expected function name in blockaddress")
        self.expect(",", message="expected comma in block address expression")
        block = self.sigil_name("%", "expected basic block name in blockaddress")
        self.expect(")", "in block address expression")
        if not isinstance(type_, PointerType):
            raise self.error(f"type of blockaddress must be a pointer and not {described(type_)}", start)
        if function in self.globals and self.globals[function] in self.blocks_by_key:
            if isinstance(block, int):
                message = "cannot take address of numeric label after the function is defined"
                raise self.error(message, start + 4)
            if block not in self.blocks_by_key[self.globals[function]]:
                raise self.error("referenced value is not a basic block", start + 4)
        return self.block_addresses.setdefault((function, block), (BlockAddress(type_), start + 2))[0]

    def sigil_name(self, sigil: str, message: str) -> Key:
        if self.peek()[0] != sigil:
            raise self.error(message)
        self.at += 1
        return self.name(self.at - 1)

    def _wrapped_global(self, type_: Type) -> Constant:
        keyword = self.take()
        if self.peek()[0] != "@":
            raise self.error(f"expected global value name in {keyword}")
        target = self.global_reference(type_)
        if keyword == "dso_local_equivalent":
            self.function_references.append((target, self.at - 1))
        return ConstantExpr(keyword, type_, [target])

    def _signed_pointer(self) -> Constant:
        start = self.at
        self.at += 1
        self.expect("(", "in constant ptrauth expression")
        operands = [self.typed_constant()]
        self.expect(",", message="expected comma in constant ptrauth expression")
        operands.append(self.typed_constant())
        while len(operands) < 5 and self.accept(","):
            operands.append(self.typed_constant())
        self.expect(")", "in constant ptrauth expression")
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
                raise self.error(f"constant ptrauth {rule}", start)
        while len(operands) > 2 and is_null(operands[-1]):
            operands.pop()
        return ConstantExpr("ptrauth", operands[0].type, operands)

    def constant_expression(self) -> Constant:
        opcode = self.peek()
        if opcode in _CONSTANT_CASTS:
            return self._constant_cast()
        if opcode in constants.BINARY_OPERATORS:
            return self._constant_binary()
        if opcode == "getelementptr":
            return self._constant_gep()
        if opcode in VECTOR_OPERATIONS:
            return self._constant_vector_operation()
        if opcode in _FORMER_EXPRESSIONS:
            raise self.error(f"{opcode} constexprs are no longer supported")
        if opcode == "asm":
            raise self.error("invalid type for inline asm constraint string")
        raise self.error("expected value token")

    def _constant_cast(self) -> Constant:
        start, opcode = self.at, self.take()
        self.expect("(", "after constantexpr cast")
        value = self.typed_constant()
        self.expect("to", "in constantexpr cast")
        type_ = self.type()
        self.expect(")", "at end of constantexpr cast")
        self.check_cast(opcode, value.type, type_, start)
        return constants.cast(opcode, value, type_)

    def check_cast(self, opcode: str, source: Type, result: Type, at: int) -> None:
        if not typing_rules.cast_is_valid(opcode, source, result):
            raise self.error(
                f"invalid cast opcode for cast from {described(source)} to {described(result)}", at
            )

    def flags(self, allowed: tuple[str, ...]) -> tuple[str, ...]:
        """Any of these flags, put in the order given."""
        fast_math = allowed is FAST_MATH_FLAGS
        found: set[str] = set()
        while (token := self.tokens[self.at]) in allowed or (fast_math and token == "fast"):
            found.update(allowed if token == "fast" else (token,))
            self.at += 1
        if not found:
            return ()
        if "inbounds" in found:
            found.discard("nusw")
        return tuple([flag for flag in allowed if flag in found])

    def _constant_binary(self) -> Constant:
        start, opcode = self.at, self.take()
        flags = self.flags(BINARY[opcode])
        self.expect("(", "in binary constantexpr")
        left = self.typed_constant()
        self.expect(",", message="expected comma in binary constantexpr")
        right = self.typed_constant()
        self.expect(")", "in binary constantexpr")
        if left.type is not right.type:
            raise self.error("operands of constexpr must have same type", start)
        if not isinstance(left.type.scalar, IntType):
            raise self.error("constexpr requires integer or integer vector operands", start)
        return constants.binary(opcode, left, right, flags)

    def _constant_gep(self) -> Constant:
        start = self.at
        self.at += 1
        flags = self.flags(GEP_FLAGS)
        inrange = self.parenthesised(self._inrange) if self.accept("inrange") else None
        self.expect("(", "in constantexpr")
        source = self.type()
        self.expect(",", message="expected comma after getelementptr's type")
        operands = self.separated(self.typed_constant, ")")
        self.expect(")", "in constantexpr")
        self.check_gep(source, operands, [start] * (len(operands) or 1))
        if inrange and inrange[0] >= inrange[1]:
            raise self.error("expected end to be larger than start", start)
        return constants.getelementptr(source, operands, flags, inrange)

    def _inrange(self) -> tuple[int, int]:
        start = self.integer()
        self.expect(",")
        return start, self.integer()

    def check_gep(self, source: Type, operands: Sequence[Value], places: list[int]) -> None:
        if not operands or not isinstance(operands[0].type.scalar, PointerType):
            raise self.error("base of getelementptr must be a pointer", places[0])
        lanes = typing_rules.lanes(operands[0].type)
        for index, at in zip(operands[1:], places[1:], strict=True):
            if isinstance(index.type, IntType):
                continue
            if not isinstance(index.type.scalar, IntType):
                raise self.error("getelementptr index must be an integer", at)
            if lanes not in (None, typing_rules.lanes(index.type)):
                raise self.error("getelementptr vector index has a wrong number of elements", at)
            lanes = typing_rules.lanes(index.type)
        if len(operands) > 1 and not is_sized(source):
            raise self.error("base element of getelementptr must be sized", places[0])
        if typing_rules.indexed_type(source, operands[1:]) is None:
            raise self.error("invalid getelementptr indices", places[0])

    def _constant_vector_operation(self) -> Constant:
        start, opcode = self.at, self.take()
        operands = self.parenthesised(lambda: self.separated(self.typed_constant, ")"), "in constantexpr")
        count = VECTOR_OPERATIONS[opcode]
        if len(operands) != count:
            raise self.error(f"expected {'two' if count == 2 else 'three'} operands to {opcode}", start)
        type_ = typing_rules.vector_operation_result(opcode, operands)
        if type_ is None:
            problem = f"operands to {opcode}" if opcode == "shufflevector" else f"{opcode} operands"
            raise self.error(f"invalid {problem}", start)
        return constants.vector_operation(opcode, type_, operands)


def _has_zero(type_: Type) -> bool:
    if not isinstance(type_, TargetType):
        return True
    if type_.name.startswith("spirv."):
        return type_.name not in ("spirv.Image", "spirv.SignedImage")
    return type_.name in ("aarch64.svcount", "riscv.vector.tuple")
