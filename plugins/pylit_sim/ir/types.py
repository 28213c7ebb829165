"""IR types. All are interned, so compare them with `is`, and build them with the functions here."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar
from weakref import WeakSet, WeakValueDictionary

from pylit_sim.ir.spelling import identifier, quoted


class Type:
    """A type. Those with no parts, such as `void` and `label`, are instances of this very class."""

    __slots__ = ("__weakref__", "keyword")

    def __init__(self, keyword: str = "") -> None:
        self.keyword = keyword

    def __repr__(self) -> str:
        return type_text(self)

    @property
    def scalar(self) -> Type:
        """A vector's element type, or else the type itself."""
        return self

    def parts(self) -> Sequence[Type]:
        """The types that this one is made of."""
        return ()

    def pieces(self) -> Sequence[str | Type]:
        """The spelling, with parts left as types."""
        return (self.keyword,)


class IntType(Type):
    __slots__ = ("bits",)

    def __init__(self, bits: int) -> None:
        self.keyword = f"i{bits}"
        self.bits = bits


class FloatType(Type):
    __slots__ = ("bits",)

    def __init__(self, keyword: str, bits: int) -> None:
        self.keyword = keyword
        self.bits = bits


class PointerType(Type):
    __slots__ = ("address_space",)

    def __init__(self, address_space: int) -> None:
        self.keyword = f"ptr addrspace({address_space})" if address_space else "ptr"
        self.address_space = address_space


class ArrayType(Type):
    __slots__ = ("count", "element")

    def __init__(self, element: Type, count: int) -> None:
        self.keyword = ""
        self.element = element
        self.count = count

    def parts(self) -> Sequence[Type]:
        return (self.element,)

    def pieces(self) -> Sequence[str | Type]:
        return (f"[{self.count} x ", self.element, "]")


class VectorType(Type):
    __slots__ = ("count", "element", "scalable")

    def __init__(self, element: Type, count: int, scalable: bool) -> None:
        self.keyword = ""
        self.element = element
        self.count = count
        self.scalable = scalable

    @property
    def scalar(self) -> Type:
        return self.element

    def parts(self) -> Sequence[Type]:
        return (self.element,)

    def pieces(self) -> Sequence[str | Type]:
        return ("<vscale x " if self.scalable else "<", f"{self.count} x ", self.element, ">")


class StructType(Type):
    """A literal struct (`name` is None), or an identified one: `%name`, or `%0` with an `int` for a name."""

    __slots__ = ("elements", "name", "opaque", "packed")

    def __init__(
        self, elements: Sequence[Type] | None = None, packed: bool = False, name: str | int | None = None
    ) -> None:
        self.keyword = ""
        self.name = name
        self.opaque = elements is None
        self.elements = tuple(elements or ())
        self.packed = packed

    def parts(self) -> Sequence[Type]:
        return self.elements

    def pieces(self) -> Sequence[str | Type]:
        return self.body() if self.name is None else ("%" + identifier(self.name),)

    def body(self) -> Sequence[str | Type]:
        if self.opaque:
            return ("opaque",)
        inner = ("{ ", *_separated(self.elements), " }") if self.elements else ("{}",)
        return ("<", *inner, ">") if self.packed else inner


class FunctionType(Type):
    __slots__ = ("params", "result", "vararg")

    def __init__(self, result: Type, params: tuple[Type, ...], vararg: bool) -> None:
        self.keyword = ""
        self.result = result
        self.params = params
        self.vararg = vararg

    def parts(self) -> Sequence[Type]:
        return (self.result, *self.params)

    def pieces(self) -> Sequence[str | Type]:
        params: Sequence[str | Type] = (*self.params, "...") if self.vararg else self.params
        return (self.result, " (", *_separated(params), ")")


class TargetType(Type):
    """`target("name", types..., integers...)`."""

    __slots__ = ("integers", "name", "types")

    def __init__(self, name: str, types: tuple[Type, ...], integers: tuple[int, ...]) -> None:
        self.keyword = ""
        self.name = name
        self.types = types
        self.integers = integers

    def parts(self) -> Sequence[Type]:
        return self.types

    def pieces(self) -> Sequence[str | Type]:
        return ("target(", *_separated([quoted(self.name), *self.types, *map(str, self.integers)]), ")")


def _separated(items: Iterable[str | Type]) -> list[str | Type]:
    return [piece for item in items for piece in (", ", item)][1:]


def type_text(root: Type, pieces: Callable[[Type], Sequence[str | Type]] = lambda t: t.pieces()) -> str:
    """Spell a type of any depth."""
    text: list[str] = []
    pending: list[str | Type] = [root]
    while pending:
        item = pending.pop()
        if isinstance(item, str):
            text.append(item)
        else:
            pending += reversed(pieces(item))
    return "".join(text)


_T = TypeVar("_T", bound=Type)
_interned: WeakValueDictionary[tuple[object, ...], Any] = WeakValueDictionary()


def _intern(make: Callable[..., _T], *arguments: object) -> _T:
    # Parts go into the key by identity: a key that held them would free deep types recursively.
    key = (make, *map(_identity, arguments))
    found: _T | None = _interned.get(key)
    if found is None:
        found = _interned[key] = make(*arguments)
    return found


def _identity(argument: object) -> object:
    if isinstance(argument, tuple):
        return tuple(map(_identity, argument))
    return id(argument) if isinstance(argument, Type) else argument


def int_type(bits: int) -> IntType:
    return _intern(IntType, bits)


def pointer_type(address_space: int = 0) -> PointerType:
    return _intern(PointerType, address_space)


def array_type(element: Type, count: int) -> ArrayType:
    return _intern(ArrayType, element, count)


def vector_type(element: Type, count: int, scalable: bool = False) -> VectorType:
    return _intern(VectorType, element, count, scalable)


def struct_type(elements: Iterable[Type], packed: bool = False) -> StructType:
    return _intern(StructType, tuple(elements), packed)


def function_type(result: Type, params: Iterable[Type], vararg: bool = False) -> FunctionType:
    return _intern(FunctionType, result, tuple(params), vararg)


def target_type(name: str, types: Iterable[Type] = (), integers: Iterable[int] = ()) -> TargetType:
    return _intern(TargetType, name, tuple(types), tuple(integers))


VOID, LABEL, METADATA, TOKEN, X86_AMX = map(Type, ("void", "label", "metadata", "token", "x86_amx"))
HALF, BFLOAT = FloatType("half", 16), FloatType("bfloat", 16)
FLOAT, DOUBLE = FloatType("float", 32), FloatType("double", 64)
X86_FP80, FP128, PPC_FP128 = FloatType("x86_fp80", 80), FloatType("fp128", 128), FloatType("ppc_fp128", 128)
I1, I8, I32, I64 = map(int_type, (1, 8, 32, 64))
PTR = pointer_type()
KEYWORD_TYPES: dict[str, Type] = {
    type_.keyword: type_
    for type_ in (
        VOID,
        LABEL,
        METADATA,
        TOKEN,
        X86_AMX,
        PTR,
        HALF,
        BFLOAT,
        FLOAT,
        DOUBLE,
        X86_FP80,
        FP128,
        PPC_FP128,
    )
}


def like(shape: Type, scalar: Type) -> Type:
    """`scalar`, or a vector of it as long as `shape` if that is a vector."""
    return vector_type(scalar, shape.count, shape.scalable) if isinstance(shape, VectorType) else scalar


def is_first_class(type_: Type) -> bool:
    """Whether a value may have this type."""
    if isinstance(type_, StructType):
        return not type_.opaque
    return type_ is not VOID and not isinstance(type_, FunctionType)


def primitive_bits(type_: Type) -> int:
    """The width of a number or of a vector of numbers (the least, if scalable); else 0."""
    if isinstance(type_, VectorType):
        return type_.count * primitive_bits(type_.element)
    if isinstance(type_, (IntType, FloatType)):
        return type_.bits
    return 8192 if type_ is X86_AMX else 0


def contained_types(root: Type, through_identified: bool = True) -> Iterator[Type]:
    """`root` and what it holds in memory at any depth, each once."""
    seen, pending = {root}, [root]
    while pending:
        type_ = pending.pop()
        yield type_
        is_entered = isinstance(type_, StructType) and (through_identified or type_.name is None)
        if is_entered or isinstance(type_, ArrayType):
            fresh = [part for part in dict.fromkeys(type_.parts()) if part not in seen]
            seen.update(fresh)
            pending += fresh


def storage_type(type_: TargetType) -> Type:
    """What a target extension type is laid out as; `void` if it has no size."""
    if type_.name == "aarch64.svcount":
        return vector_type(I1, 16, True)
    if type_.name == "riscv.vector.tuple" and type_.types and type_.integers:
        return vector_type(I8, max(primitive_bits(type_.types[0]) // 8, 8) * type_.integers[0], True)
    if type_.name == "amdgcn.named.barrier":
        return vector_type(I32, 4)
    if type_.name == "llvm.test.vectorelement":
        return I32
    if type_.name in ("spirv.Literal", "spirv.IntegralConstant"):
        return VOID
    return PTR if type_.name.startswith(("spirv.", "dx.")) else VOID


def is_scalable(root: Type) -> bool:
    """Whether the size is a multiple of vscale."""
    return not _has_fixed_size(root) and any(map(_is_scalable_leaf, contained_types(root)))


def _is_scalable_leaf(type_: Type) -> bool:
    stored = storage_type(type_) if isinstance(type_, TargetType) else type_
    return isinstance(stored, VectorType) and stored.scalable


def is_sized(root: Type) -> bool:
    return _has_fixed_size(root) or all(map(_is_sized_if_its_parts_are, contained_types(root)))


def _is_sized_if_its_parts_are(type_: Type) -> bool:
    if isinstance(type_, StructType):
        # A struct may hold scalable vectors only if all its members are the same one.
        uniform = len(set(type_.elements)) == 1 and isinstance(type_.elements[0], VectorType)
        return not type_.opaque and (uniform or not any(map(_holds_scalable, type_.elements)))
    if isinstance(type_, TargetType):
        return storage_type(type_) is not VOID
    return isinstance(type_, (IntType, FloatType, PointerType, ArrayType, VectorType)) or type_ is X86_AMX


def _holds_scalable(member: Type) -> bool:
    """Looks into a member only as far as `is_sized` will not find the fault there by itself."""
    while isinstance(member, ArrayType):
        member = member.element
    return any(map(_is_scalable_leaf, member.elements if isinstance(member, StructType) else (member,)))


_fixed_size: WeakSet[Type] = WeakSet()


def _has_fixed_size(root: Type) -> bool:
    """The usual case, which is remembered: it cannot change when more types are defined."""
    if isinstance(root, (IntType, PointerType, FloatType)) or root in _fixed_size:
        return True
    seen, pending = {root}, [root]
    while pending:
        type_ = pending.pop()
        if isinstance(type_, ArrayType) or (isinstance(type_, StructType) and not type_.opaque):
            fresh = {part for part in type_.parts() if part not in seen and part not in _fixed_size}
            seen |= fresh
            pending += fresh
        elif _is_scalable_leaf(type_) or not _is_sized_if_its_parts_are(type_):
            return False
    _fixed_size.update(seen)
    return True


def member_type(aggregate: Type, index: int) -> Type | None:
    """The type of an array's or a struct's member; None if there is no such member."""
    if isinstance(aggregate, StructType):
        return aggregate.elements[index] if 0 <= index < len(aggregate.elements) else None
    return aggregate.element if isinstance(aggregate, ArrayType) and index < aggregate.count else None
