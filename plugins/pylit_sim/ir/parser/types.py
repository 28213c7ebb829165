"""Types and their definitions."""

from __future__ import annotations

from collections.abc import Generator

from pylit_sim.ir import types
from pylit_sim.ir.attributes import POSITIONS
from pylit_sim.ir.module import Module
from pylit_sim.ir.parser.tokens import WIDEST_INTEGER, Cursor
from pylit_sim.ir.types import (
    LABEL,
    METADATA,
    PTR,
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

_KEYWORDS: dict[str, Type] = {
    type_.keyword: type_
    for type_ in (
        VOID, LABEL, METADATA, TOKEN, X86_AMX, PTR, types.HALF, types.BFLOAT, types.FLOAT, types.DOUBLE,
        types.X86_FP80, types.FP128, types.PPC_FP128,
    )
}  # fmt: skip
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


class TypeParser(Cursor):
    def __init__(self, text: str, filename: str) -> None:
        super().__init__(text, filename)
        self.module = Module(filename)
        self._by_token = dict(_KEYWORDS)
        self._named: dict[str | int, Type] = {}
        self.undefined_types: dict[str | int, int] = {}  # with the token that first named each

    def type(self, message: str = "expected type", allow_void: bool = False) -> Type:
        start = self.at
        type_ = self._by_token.get(self.tokens[start])
        if type_ is None or self.tokens[start + 1] in _SUFFIXES:
            type_ = self._run(self._type_steps(message))
        else:
            self.at = start + 1
        if type_ is VOID and not allow_void:
            raise self.error("void type only allowed for function results", start)
        return type_

    def address_space(self, default: int = 0) -> int:
        if not self.accept("addrspace"):
            return default
        return self.parenthesised(self._address_space_number, "in address space")

    def _address_space_number(self) -> int:
        start, layout = self.at, self.module.layout
        if self.at_string():
            symbol = self.string()
            spaces = (layout.alloca_address_space, layout.global_address_space, layout.program_address_space)
            if symbol not in ("A", "G", "P"):
                raise self.error(f"invalid symbolic addrspace '{symbol}'", start)
            return spaces["AGP".index(symbol)]
        if not self.at_integer():
            raise self.error("expected integer or string constant")
        number = self.unsigned()
        if number >> 24:
            raise self.error("invalid address space, must be a 24-bit integer", start)
        return number

    def _run(self, steps: _Steps) -> Type:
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
                result = self._by_token.get(self.tokens[self.at])
                if result is None or self.tokens[self.at + 1] in _SUFFIXES:
                    stack.append(self._type_steps("expected type"))
                    result = None
                else:
                    self.at += 1

    def _type_steps(self, message: str) -> _Steps:
        start = self.at
        if self.peek() == "{" or (self.peek() == "<" and self.peek(1) == "{"):
            packed = self.peek() == "<"
            type_: Type = types.struct_type((yield from self._member_steps()), packed)
        elif self.peek() in ("[", "<"):
            type_ = yield from self._sequence_steps()
        elif self.accept("target"):
            type_ = yield from self._target_steps()
        elif self.accept("ptr"):
            type_ = types.pointer_type(self.address_space())
            if self.peek() == "*":
                raise self.error("ptr* is invalid - use ptr instead")
        else:
            type_ = self._single_token_type(message)
        while self.peek() in _SUFFIXES:
            if self.peek() == "(":
                type_ = yield from self._function_steps(type_)
            elif isinstance(type_, PointerType) and self.tokens[start] == "ptr":
                break
            else:
                type_ = self._pointer_to(type_)
        return type_

    def _single_token_type(self, message: str) -> Type:
        token = self.peek()
        type_ = self._by_token.get(token)
        if type_ is None:
            if token[0] == "%" and len(token) > 1:
                type_ = self._identified(self.at)
            elif token[0] == "i" and token[1:].isdigit() and len(token) < 20:
                type_ = types.int_type(int(token[1:])) if 0 < int(token[1:]) <= WIDEST_INTEGER else None
            if type_ is None:
                raise self.error(message)
            self._by_token[token] = type_
        self.at += 1
        return type_

    def _identified(self, at: int) -> Type:
        name = self.name(at)
        if name not in self._named:
            self._named[name] = StructType(name=name)
            self.undefined_types[name] = at
        return self._named[name]

    def _pointer_to(self, pointee: Type) -> Type:
        """A typed pointer, which today says no more than its address space."""
        if pointee is LABEL:
            raise self.error("basic block pointers are invalid")
        if pointee is VOID:
            raise self.error("pointers to void are invalid - use i8* instead")
        if pointee in (METADATA, TOKEN, X86_AMX):
            raise self.error("pointer to this type is invalid")
        address_space = self.address_space()
        self.expect("*", "in address space")
        return types.pointer_type(address_space)

    def _part_steps(self) -> _Steps:
        start = self.at
        part = yield
        if part is VOID:
            raise self.error("void type only allowed for function results", start)
        return part

    def _member_steps(self) -> _ListSteps:
        packed = self.accept("<")
        self.at += 1
        members: list[Type] = []
        while self.accept(",") if members else self.peek() != "}":
            start = self.at
            members.append((yield from self._part_steps()))
            if not _can_be_stored(members[-1]):
                raise self.error("invalid element type for struct", start)
        self.expect("}", "at end of struct")
        if packed:
            self.expect(">", "at end of packed struct")
        return members

    def _sequence_steps(self) -> _Steps:
        is_vector = self.take() == "<"
        scalable = is_vector and self.accept("vscale")
        if scalable:
            self.expect("x", "after vscale")
        count_at = self.at
        count = self.integer("expected number in address space")
        if not 0 <= count < 1 << 64:
            raise self.error("expected number in address space", count_at)
        self.expect("x", "after element count")
        element_at = self.at
        element = yield from self._part_steps()
        self.expect(">" if is_vector else "]", message="expected end of sequential type")
        if not is_vector:
            if not _can_be_stored(element) or element is X86_AMX:
                raise self.error("invalid array element type", element_at)
            return types.array_type(element, count)
        if not 0 < count < 1 << 32:
            problem = "size too large for vector" if count else "zero element vector is illegal"
            raise self.error(problem, count_at)
        if not _can_be_lane(element):
            raise self.error("invalid vector element type", element_at)
        return types.vector_type(element, count, scalable)

    def _function_steps(self, result: Type) -> _Steps:
        if not can_be_returned(result):
            raise self.error("invalid function return type")
        self.at += 1
        params: list[Type] = []
        vararg = False
        while not vararg and (self.accept(",") if params else self.peek() != ")"):
            start = self.at
            vararg = self.accept("...")
            if not vararg:
                params.append((yield from self._part_steps()))
                self.check_parameter_type(params[-1], start)
                if self.peek()[0] == "%":
                    raise self.error("argument name invalid in function type", start)
                if self.peek() in POSITIONS or self.at_string():
                    raise self.error("argument attributes invalid in function type", start)
        self.expect(")", "at end of argument list")
        return types.function_type(result, params, vararg)

    def check_parameter_type(self, type_: Type, at: int) -> None:
        if type_ is LABEL or not types.is_first_class(type_):
            raise self.error("invalid type for function argument", at)

    def _target_steps(self) -> _Steps:
        self.expect("(", "in target extension type")
        name = self.string()
        parts: list[Type] = []
        integers: list[int] = []
        while self.accept(","):
            if self.at_integer():
                integers.append(self.unsigned())
            elif integers:
                raise self.error("expected uint32 param")
            else:
                parts.append((yield))
        self.expect(")", "in target extension type")
        shape = _TARGET_TYPE_SHAPES.get(name)
        if shape and shape[:2] != (len(parts), len(integers)):
            raise self.error(f"target extension type {name} should have {shape[2]}")
        return types.target_type(name, parts, integers)

    def type_definition(self) -> None:
        start = self.at
        name = self.name(start)
        self.at += 1
        self.expect("=", "after name")
        self.expect("type", "after '='" if isinstance(name, int) else "after name")
        if name in self._named and name not in self.undefined_types:
            raise self.error("redefinition of type", start)
        if self.peek() not in ("opaque", "{") and (self.peek(), self.peek(1)) != ("<", "{"):
            self._type_alias(name, start)
            return
        struct = self._identified(start)
        assert isinstance(struct, StructType)
        first_named_at = self.undefined_types.pop(name)
        self.module.identified_structs.append(struct)
        if not self.accept("opaque"):
            self._run(self._body_steps(struct, was_named_before=first_named_at != start))

    def _body_steps(self, struct: StructType, was_named_before: bool) -> _Steps:
        struct.packed = self.peek() == "<"
        members = yield from self._member_steps()
        # Only a type that was named before, or is named in its own body, can turn out to hold itself.
        if any(struct in types.contained_types(member, was_named_before) for member in members):
            raise self.error(f"identified structure type '{struct.name}' is recursive")
        struct.elements, struct.opaque = tuple(members), False
        return struct

    def _type_alias(self, name: str | int, start: int) -> None:
        if name in self._named:
            raise self.error("forward references to non-struct type", start)
        type_ = self.type()
        if name in self._named:
            raise self.error("non-struct types may not be recursive", start)
        self._named[name] = type_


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
