"""Types and their definitions."""

from __future__ import annotations

from collections.abc import Generator

from pylit_sim.ir import types
from pylit_sim.ir.attributes import POSITIONS
from pylit_sim.ir.parser.state import Parser
from pylit_sim.ir.parser.tokens import WIDEST_INTEGER
from pylit_sim.ir.types import (
    LABEL,
    METADATA,
    TOKEN,
    VOID,
    X86_AMX,
    FloatType,
    FunctionType,
    IntType,
    PointerType,
    StructType,
    TargetType,
    Type,
)

_SUFFIXES = frozenset(("*", "(", "addrspace"))
# The numbers of type and integer parameters, and how a message says them.
_TARGET_TYPE_SHAPES = {
    "aarch64.svcount": (0, 0, "no parameters"),
    "riscv.vector.tuple": (1, 1, "one type parameter and one integer parameter"),
    "amdgcn.named.barrier": (0, 1, "no type parameters and one integer parameter"),
}
# A step yields when it needs a nested type, and is sent that type. So depth costs no recursion.
_Steps = Generator[None, Type, Type]
_ListSteps = Generator[None, Type, list[Type]]


def read_type(parser: Parser, message: str = "expected type", allow_void: bool = False) -> Type:
    start = parser.at
    type_ = parser.types.by_token.get(parser.tokens[start])
    if type_ is None or parser.tokens[start + 1] in _SUFFIXES:
        type_ = _run(parser, _type_steps(parser, message))
    else:
        parser.at = start + 1
    if type_ is VOID and not allow_void:
        raise parser.error("void type only allowed for function results", start)
    return type_


def read_address_space(parser: Parser, default: int = 0) -> int:
    if not parser.accept("addrspace"):
        return default
    return parser.parenthesised(_address_space_number, "in address space")


def _address_space_number(parser: Parser) -> int:
    start, layout = parser.at, parser.module.layout
    if parser.at_string():
        symbol = parser.string()
        spaces = (layout.alloca_address_space, layout.global_address_space, layout.program_address_space)
        if symbol not in ("A", "G", "P"):
            raise parser.error(f"invalid symbolic addrspace '{symbol}'", start)
        return spaces["AGP".index(symbol)]
    if not parser.at_integer():
        raise parser.error("expected integer or string constant")
    number = parser.unsigned()
    if number >> 24:
        raise parser.error("invalid address space, must be a 24-bit integer", start)
    return number


def _run(parser: Parser, steps: _Steps) -> Type:
    stack = [steps]
    result: Type | None = None
    while True:
        try:
            next(stack[-1]) if result is None else stack[-1].send(result)
        except StopIteration as finished:
            stack.pop()
            result = finished.value
            if not stack:
                return finished.value  # type: ignore[no-any-return]
        else:
            result = parser.types.by_token.get(parser.tokens[parser.at])
            if result is None or parser.tokens[parser.at + 1] in _SUFFIXES:
                stack.append(_type_steps(parser, "expected type"))
                result = None
            else:
                parser.at += 1


def _type_steps(parser: Parser, message: str) -> _Steps:
    start = parser.at
    if parser.peek() == "{" or (parser.peek() == "<" and parser.peek(1) == "{"):
        packed = parser.peek() == "<"
        type_: Type = types.struct_type((yield from _member_steps(parser)), packed)
    elif parser.peek() in ("[", "<"):
        type_ = yield from _sequence_steps(parser)
    elif parser.accept("target"):
        type_ = yield from _target_steps(parser)
    elif parser.accept("ptr"):
        type_ = types.pointer_type(read_address_space(parser))
        if parser.peek() == "*":
            raise parser.error("ptr* is invalid - use ptr instead")
    else:
        type_ = _single_token_type(parser, message)
    while parser.peek() in _SUFFIXES:
        if parser.peek() == "(":
            type_ = yield from _function_steps(parser, type_)
        elif isinstance(type_, PointerType) and parser.tokens[start] == "ptr":
            break
        else:
            type_ = _pointer_to(parser, type_)
    return type_


def _single_token_type(parser: Parser, message: str) -> Type:
    token = parser.peek()
    type_ = parser.types.by_token.get(token)
    if type_ is None:
        if token[0] == "%" and len(token) > 1:
            type_ = _identified(parser, parser.at)
        elif token[0] == "i" and token[1:].isdigit() and len(token) < 20:
            type_ = types.int_type(int(token[1:])) if 0 < int(token[1:]) <= WIDEST_INTEGER else None
        if type_ is None:
            raise parser.error(message)
        parser.types.by_token[token] = type_
    parser.at += 1
    return type_


def _identified(parser: Parser, at: int) -> Type:
    name = parser.name(at)
    if name not in parser.types.named:
        parser.types.named[name] = StructType(name=name)
        parser.types.undefined[name] = at
    return parser.types.named[name]


def _pointer_to(parser: Parser, pointee: Type) -> Type:
    """A typed pointer, which today says no more than its address space."""
    if pointee is LABEL:
        raise parser.error("basic block pointers are invalid")
    if pointee is VOID:
        raise parser.error("pointers to void are invalid - use i8* instead")
    if pointee in (METADATA, TOKEN, X86_AMX):
        raise parser.error("pointer to this type is invalid")
    address_space = read_address_space(parser)
    parser.expect("*", "in address space")
    return types.pointer_type(address_space)


def _part_steps(parser: Parser) -> _Steps:
    start = parser.at
    part = yield
    if part is VOID:
        raise parser.error("void type only allowed for function results", start)
    return part


def _member_steps(parser: Parser) -> _ListSteps:
    packed = parser.accept("<")
    parser.at += 1
    members: list[Type] = []
    while parser.accept(",") if members else parser.peek() != "}":
        start = parser.at
        members.append((yield from _part_steps(parser)))
        if not _can_be_stored(members[-1]):
            raise parser.error("invalid element type for struct", start)
    parser.expect("}", "at end of struct")
    if packed:
        parser.expect(">", "at end of packed struct")
    return members


def _sequence_steps(parser: Parser) -> _Steps:
    is_vector = parser.take() == "<"
    scalable = is_vector and parser.accept("vscale")
    if scalable:
        parser.expect("x", "after vscale")
    count_at = parser.at
    count = parser.integer("expected number in address space")
    if not 0 <= count < 1 << 64:
        raise parser.error("expected number in address space", count_at)
    parser.expect("x", "after element count")
    element_at = parser.at
    element = yield from _part_steps(parser)
    parser.expect(">" if is_vector else "]", message="expected end of sequential type")
    if not is_vector:
        if not _can_be_stored(element) or element is X86_AMX:
            raise parser.error("invalid array element type", element_at)
        return types.array_type(element, count)
    if not 0 < count < 1 << 32:
        problem = "size too large for vector" if count else "zero element vector is illegal"
        raise parser.error(problem, count_at)
    if not _can_be_lane(element):
        raise parser.error("invalid vector element type", element_at)
    return types.vector_type(element, count, scalable)


def _function_steps(parser: Parser, result: Type) -> _Steps:
    if not can_be_returned(result):
        raise parser.error("invalid function return type")
    parser.at += 1
    params: list[Type] = []
    vararg = False
    while not vararg and (parser.accept(",") if params else parser.peek() != ")"):
        start = parser.at
        vararg = parser.accept("...")
        if not vararg:
            params.append((yield from _part_steps(parser)))
            check_parameter_type(parser, params[-1], start)
            if parser.peek()[0] == "%":
                raise parser.error("argument name invalid in function type", start)
            if parser.peek() in POSITIONS or parser.at_string():
                raise parser.error("argument attributes invalid in function type", start)
    parser.expect(")", "at end of argument list")
    return types.function_type(result, params, vararg)


def check_parameter_type(parser: Parser, type_: Type, at: int) -> None:
    if type_ is LABEL or not types.is_first_class(type_):
        raise parser.error("invalid type for function argument", at)


def _target_steps(parser: Parser) -> _Steps:
    parser.expect("(", "in target extension type")
    name = parser.string()
    parts: list[Type] = []
    integers: list[int] = []
    while parser.accept(","):
        if parser.at_integer():
            integers.append(parser.unsigned())
        elif integers:
            raise parser.error("expected uint32 param")
        else:
            parts.append((yield))
    parser.expect(")", "in target extension type")
    shape = _TARGET_TYPE_SHAPES.get(name)
    if shape and shape[:2] != (len(parts), len(integers)):
        raise parser.error(f"target extension type {name} should have {shape[2]}")
    return types.target_type(name, parts, integers)


def read_type_definition(parser: Parser) -> None:
    start = parser.at
    name = parser.name(start)
    parser.at += 1
    parser.expect("=", "after name")
    parser.expect("type", "after '='" if isinstance(name, int) else "after name")
    if name in parser.types.named and name not in parser.types.undefined:
        raise parser.error("redefinition of type", start)
    if parser.peek() not in ("opaque", "{") and (parser.peek(), parser.peek(1)) != ("<", "{"):
        _type_alias(parser, name, start)
        return
    struct = _identified(parser, start)
    assert isinstance(struct, StructType)
    first_named_at = parser.types.undefined.pop(name)
    parser.module.identified_structs.append(struct)
    if not parser.accept("opaque"):
        _run(parser, _body_steps(parser, struct, was_named_before=first_named_at != start))


def _body_steps(parser: Parser, struct: StructType, was_named_before: bool) -> _Steps:
    struct.packed = parser.peek() == "<"
    members = yield from _member_steps(parser)
    # Only a type that was named before, or is named in its own body, can turn out to hold itself.
    if any(struct in types.contained_types(member, was_named_before) for member in members):
        raise parser.error(f"identified structure type '{struct.name}' is recursive")
    struct.elements, struct.opaque = tuple(members), False
    return struct


def _type_alias(parser: Parser, name: str | int, start: int) -> None:
    if name in parser.types.named:
        raise parser.error("forward references to non-struct type", start)
    type_ = read_type(parser)
    if name in parser.types.named:
        raise parser.error("non-struct types may not be recursive", start)
    parser.types.named[name] = type_


def described(type_: Type) -> str:
    """A type as messages quote it: an identified struct comes with its body."""
    if isinstance(type_, StructType) and type_.name is not None:
        return f"'{type_} = type {''.join(map(str, type_.body()))}'"
    return f"'{type_}'"


def can_be_returned(type_: Type) -> bool:
    return type_ not in (LABEL, METADATA) and not isinstance(type_, FunctionType)


def _can_be_stored(type_: Type) -> bool:
    return can_be_returned(type_) and type_ is not TOKEN


def _can_be_lane(type_: Type) -> bool:
    if isinstance(type_, TargetType):
        return type_.name == "llvm.test.vectorelement"
    return isinstance(type_, (IntType, FloatType, PointerType))
