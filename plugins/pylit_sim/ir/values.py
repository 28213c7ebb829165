"""Values and constants.

Values keep no list of their users. Constants are immutable and compare by content, with `==`; every other
value compares by identity.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pylit_sim.ir.types import METADATA, PTR, FloatType, FunctionType, IntType, Type

if TYPE_CHECKING:
    from pylit_sim.ir.metadata import Metadata
    from pylit_sim.ir.module import BasicBlock, Function


class Value:
    """`name` is empty for a value that prints as a number, and for a constant."""

    __slots__ = ("name", "type")

    def __init__(self, type_: Type, name: str = "") -> None:
        self.type = type_
        self.name = name


class Argument(Value):
    __slots__ = ("index", "parent")

    def __init__(self, type_: Type, name: str, parent: Function, index: int) -> None:
        self.type = type_
        self.name = name
        self.parent = parent
        self.index = index


class MetadataValue(Value):
    """Metadata as an argument of a call."""

    __slots__ = ("metadata",)

    def __init__(self, metadata: Metadata) -> None:
        super().__init__(METADATA)
        self.metadata = metadata


class InlineAsm(Value):
    """`flags` are among sideeffect, alignstack, inteldialect and unwind."""

    __slots__ = ("assembly", "constraints", "flags", "function_type")

    def __init__(self, type_: FunctionType, assembly: str, constraints: str, flags: Sequence[str]) -> None:
        super().__init__(PTR)
        self.function_type = type_
        self.assembly = assembly
        self.constraints = constraints
        self.flags = flags


class Constant(Value):
    """A constant or a global. `operands` are the constants it is built of; a global has none."""

    __slots__ = ()

    @property
    def operands(self) -> Sequence[Constant]:
        return ()


class Literal(Constant):
    """A constant that is not a global."""

    __slots__ = ()

    def _content(self) -> object:
        return None

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Literal)
            and type(other) is type(self)
            and other.type is self.type
            and other._content() == self._content()
        )

    def __hash__(self) -> int:
        return hash((self.type, self._content()))


class ConstantInt(Literal):
    """`value` is signed, as it prints (so `i1 true` is -1). Any `int` given is wrapped to the type."""

    __slots__ = ("value",)
    type: IntType

    def __init__(self, type_: IntType, value: int) -> None:
        self.type = type_
        self.name = ""
        if value.bit_length() >= type_.bits:
            half = 1 << type_.bits - 1
            value = (value + half & 2 * half - 1) - half
        self.value = int(value)  # A bool would print as a word.

    @property
    def unsigned(self) -> int:
        return self.value if self.value >= 0 else self.value + (1 << self.type.bits)

    def _content(self) -> object:
        return self.value


class ConstantFloat(Literal):
    """`bits` is the pattern in the type's own format; `floats.to_float` gives the number."""

    __slots__ = ("bits",)
    type: FloatType

    def __init__(self, type_: FloatType, bits: int) -> None:
        super().__init__(type_)
        self.bits = bits

    def _content(self) -> object:
        return self.bits


class ConstantZero(Literal):
    """`null`, `none` or `zeroinitializer`. A number that is zero is a ConstantInt or a ConstantFloat."""

    __slots__ = ()


class Undef(Literal):
    __slots__ = ()


class Poison(Undef):
    __slots__ = ()


class ConstantString(Literal):
    """An array of `i8`, not all zero."""

    __slots__ = ("data",)

    def __init__(self, type_: Type, data: str) -> None:
        super().__init__(type_)
        self.data = data

    def _content(self) -> object:
        return self.data


class CompoundConstant(Literal):
    __slots__ = ("operands",)
    operands: Sequence[Constant]

    def __init__(self, type_: Type, operands: Sequence[Constant]) -> None:
        super().__init__(type_)
        self.operands = tuple(operands)

    def _content(self) -> object:
        return self.operands


class ConstantAggregate(CompoundConstant):
    """An array, struct or vector with one operand for each member. `constants.aggregate` builds these."""

    __slots__ = ()


class ConstantSplat(CompoundConstant):
    """A vector of which every element is the one operand."""

    __slots__ = ()


class ConstantExpr(CompoundConstant):
    """An operation on constants, or one of `dso_local_equivalent`, `no_cfi` and `ptrauth`."""

    __slots__ = ("flags", "inrange", "opcode", "source_type")

    def __init__(
        self,
        opcode: str,
        type_: Type,
        operands: Sequence[Constant],
        flags: tuple[str, ...] = (),
        source_type: Type | None = None,
        inrange: tuple[int, int] | None = None,
    ) -> None:
        super().__init__(type_, operands)
        self.opcode = opcode
        self.flags = flags
        self.source_type = source_type  # of a getelementptr
        self.inrange = inrange

    def _content(self) -> object:
        return (self.opcode, self.operands, self.flags, self.source_type, self.inrange)


class BlockAddress(Constant):
    """There is one for each block whose address is taken: `block.address`."""

    __slots__ = ("block", "function")
    block: BasicBlock
    function: Function


def null_value(type_: Type) -> Constant:
    if isinstance(type_, IntType):
        return ConstantInt(type_, 0)
    return ConstantFloat(type_, 0) if isinstance(type_, FloatType) else ConstantZero(type_)


def is_null(value: Value) -> bool:
    if isinstance(value, ConstantInt):
        return value.value == 0
    return value.bits == 0 if isinstance(value, ConstantFloat) else isinstance(value, ConstantZero)
