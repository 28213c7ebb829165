"""Types, operands, constants and attributes as text."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any

from pylit_sim.ir.attributes import ACCESSES, FLOAT_CLASSES, POSITIONS, Attributes, Memory
from pylit_sim.ir.floats import float_text
from pylit_sim.ir.instructions import CASTS, Instruction
from pylit_sim.ir.metadata import Metadata
from pylit_sim.ir.module import BasicBlock, GlobalValue, Module
from pylit_sim.ir.printer.numbering import Numbering
from pylit_sim.ir.spelling import identifier, quoted
from pylit_sim.ir.types import I1, TOKEN, ArrayType, PointerType, StructType, Type, type_text
from pylit_sim.ir.values import (
    Argument,
    BlockAddress,
    ConstantAggregate,
    ConstantExpr,
    ConstantFloat,
    ConstantInt,
    ConstantSplat,
    ConstantString,
    InlineAsm,
    MetadataValue,
    Poison,
    Undef,
    Value,
)

_ATTRIBUTE_RANKS = {name: rank for rank, name in enumerate(POSITIONS)}


class ValuePrinter(ABC):
    def __init__(self, module: Module) -> None:
        self.module = module
        self.numbering = Numbering(module)
        self._type_texts: dict[Type, str] = {}

    @abstractmethod
    def metadata(self, metadata: Metadata) -> str:
        """Values hold metadata, and metadata holds values."""

    def type(self, type_: Type) -> str:
        text = type_.keyword or self._type_texts.get(type_)
        if not text:
            text = self._type_texts[type_] = type_text(type_, self._type_pieces)
        return text

    def _type_pieces(self, type_: Type) -> Sequence[str | Type]:
        is_unnamed = isinstance(type_, StructType) and (isinstance(type_.name, int) or type_.name == "")
        if is_unnamed and type_ in self.numbering.struct_numbers:
            return (f"%{self.numbering.struct_numbers[type_]}",)
        return type_.pieces()

    def typed(self, value: Value) -> str:
        return f"{value.type.keyword or self.type(value.type)} {self.operand(value)}"

    def typed_list(self, values: Iterable[Value]) -> str:
        return ", ".join(map(self.typed, values))

    def operand(self, value: Value) -> str:
        if value.name:
            return ("@" if isinstance(value, GlobalValue) else "%") + identifier(value.name)
        if isinstance(value, ConstantInt):
            return str(bool(value.value)).lower() if value.type is I1 else str(value.value)
        if isinstance(value, (Instruction, Argument, BasicBlock)):
            function = value.parent.parent if isinstance(value, Instruction) else value.parent
            number = self.numbering.locals(function).get(value)
            return "<badref>" if number is None else f"%{number}"
        if isinstance(value, GlobalValue):
            return f"@{self.numbering.globals.get(value, '<badref>')}"
        if isinstance(value, MetadataValue):
            return self.metadata(value.metadata)
        if isinstance(value, InlineAsm):
            return " ".join(("asm", *value.flags, f"{quoted(value.assembly)}, {quoted(value.constraints)}"))
        return self._constant(value)

    def _constant(self, value: Value) -> str:
        type_ = value.type
        if isinstance(value, ConstantFloat):
            return float_text(value)
        if isinstance(value, Undef):
            return "poison" if isinstance(value, Poison) else "undef"
        if isinstance(value, ConstantString):
            return "c" + quoted(value.data)
        if isinstance(value, ConstantSplat):
            return f"splat ({self.typed(value.operands[0])})"
        if isinstance(value, ConstantAggregate):
            members = self.typed_list(value.operands)
            if isinstance(type_, StructType):
                return f"<{{ {members} }}>" if type_.packed else f"{{ {members} }}"
            return f"[{members}]" if isinstance(type_, ArrayType) else f"<{members}>"
        if isinstance(value, ConstantExpr):
            return self._expression(value)
        if isinstance(value, BlockAddress):
            return f"blockaddress({self.operand(value.function)}, {self.operand(value.block)})"
        return "null" if isinstance(type_, PointerType) else "none" if type_ is TOKEN else "zeroinitializer"

    def _expression(self, value: ConstantExpr) -> str:
        if value.opcode in ("dso_local_equivalent", "no_cfi"):
            return f"{value.opcode} {self.operand(value.operands[0])}"
        words = [value.opcode, *value.flags]
        if value.inrange:
            words.append(f"inrange{value.inrange}")
        inner = self.typed_list(value.operands)
        if value.source_type:
            inner = f"{self.type(value.source_type)}, {inner}"
        if value.opcode in CASTS:
            inner += f" to {self.type(value.type)}"
        return f"{' '.join(words)} ({inner})"

    def attributes(self, attributes: Attributes, in_group: bool = False) -> str:
        names = sorted(attributes, key=lambda name: (_ATTRIBUTE_RANKS.get(name, len(POSITIONS)), name[:-1]))
        return " ".join([self.attribute(name, attributes[name], in_group) for name in names])

    def attribute(self, name: str, value: Any, in_group: bool = False) -> str:
        if name[0] == '"':
            return quoted(name[1:-1]) + (f"={quoted(value)}" if value else "")
        if value is True or value == "async":
            return name
        if in_group and name in ("align", "alignstack"):
            return f"{name}={value}"
        return f"align {value}" if name == "align" else f"{name}({self._attribute_argument(name, value)})"

    def _attribute_argument(self, name: str, value: Any) -> str:
        if isinstance(value, Type):
            return self.type(value)
        if name == "memory":
            return _memory_text(value)
        if name == "captures":
            return _captures_text(*value)
        if name == "nofpclass":
            return " ".join(split_flags(value, FLOAT_CLASSES))
        if name == "allockind":
            return quoted(",".join(value))
        if name == "range":
            return "{} {}, {}".format(*value)
        if name == "initializes":
            return ", ".join(map(str, value))
        return (
            ",".join(str(part) for part in value if part is not None)
            if isinstance(value, tuple)
            else str(value)
        )


def split_flags(mask: int, names: dict[str, int]) -> list[str]:
    """The names of the flags in a mask, and then what is left over as a number."""
    words = []
    for name, bits in names.items():
        if bits and mask & bits == bits:
            words.append(name)
            mask &= ~bits
    return [*words, str(mask)] if mask or not words else words


def _memory_text(memory: Memory) -> str:
    parts = [
        f"{kind}: {ACCESSES[access]}" for kind, access in memory._asdict().items() if access != memory.other
    ]
    return ", ".join([ACCESSES[memory.other], *parts] if memory.other or not parts else parts)


def _captures_text(general: tuple[str, ...], by_result: tuple[str, ...]) -> str:
    if general == by_result:
        return ", ".join(general) or "none"
    return ", ".join((*general, "ret: " + (", ".join(by_result) or "none")))
