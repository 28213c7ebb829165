"""The initial values of variables, as bytes and relocations."""

from __future__ import annotations

import math
from collections.abc import Mapping

from pylit import Refusal
from pylit_sim.codegen.values import FREE_CASTS, MOST_PARTS, Shapes
from pylit_sim.dwarf.assembly import Relocation, Section, Span, Symbol
from pylit_sim.dwarf.listing import with_offset
from pylit_sim.ir.floats import to_float
from pylit_sim.ir.module import GlobalValue
from pylit_sim.ir.types import PointerType, StructType, VectorType, type_text
from pylit_sim.ir.values import (
    BlockAddress,
    Constant,
    ConstantAggregate,
    ConstantExpr,
    ConstantFloat,
    ConstantInt,
    ConstantSplat,
    ConstantString,
    ConstantZero,
    Undef,
)

_TRANSPARENT = FREE_CASTS | {"dso_local_equivalent", "no_cfi"}
_DIGITS = {16: 5, 32: 9}  # that tell any two numbers of a width apart; 17 for a double
_MOST_PADDING = 3  # zeros that a number may have before it is written with an exponent


class Initializers:
    def __init__(
        self, shapes: Shapes, symbols: Mapping[GlobalValue, Symbol], blocks: Mapping[BlockAddress, Symbol]
    ) -> None:
        self._shapes = shapes
        self._layout = shapes.layout
        self._symbols = symbols
        self._blocks = blocks

    def write(self, section: Section, root: Constant) -> None:
        pending: list[Constant | int] = [root]  # A number is that much padding.
        while pending:
            value = pending.pop()
            if isinstance(value, int):
                section.fill(value)
            elif isinstance(value, (ConstantAggregate, ConstantSplat)):
                pending += reversed(self._members(value))
            else:
                end = section.size + self._layout.alloc_size(value.type)
                self._write_leaf(section, value)
                section.fill(end - section.size)

    def _members(self, value: ConstantAggregate | ConstantSplat) -> list[Constant | int]:
        layout, type_, members = self._layout, value.type, list(value.operands)
        if isinstance(type_, VectorType):
            is_packed = layout.size_in_bits(type_.element) != 8 * layout.alloc_size(type_.element)
            if is_packed or type_.count > MOST_PARTS:
                raise Refusal(f"an initial value of the type '{type_text(type_)}' is not simulated")
            members = members * type_.count if isinstance(value, ConstantSplat) else members
        parts: list[Constant | int] = []
        end = 0
        for index, member in enumerate(members):
            start = layout.member_offsets(type_)[index] if isinstance(type_, StructType) else end
            parts += [start - end, member]
            end = start + layout.alloc_size(member.type)
        return [*parts, layout.alloc_size(type_) - end]

    def _write_leaf(self, section: Section, value: Constant) -> None:
        """Zeros at the end may be left out."""
        size = self._layout.store_size(value.type)
        if isinstance(value, ConstantInt):
            section.integer(size, value.unsigned, f"{value.unsigned:#x}" if size <= 8 else "")
        elif isinstance(value, ConstantFloat):
            section.pattern(size, value.bits, f"{type_text(value.type)} {_decimal(value)}")
        elif isinstance(value, ConstantString) and len(set(value.data)) == 1 < len(value.data):
            section.fill(len(value.data), ord(value.data[0]))
        elif isinstance(value, ConstantString):
            section.raw(value.data.encode("latin-1"))
        elif isinstance(value, ConstantZero) and isinstance(value.type, PointerType):
            section.integer(size, 0)
        elif not isinstance(value, (ConstantZero, Undef)):
            self._write_sum(section, size, *self._terms(value))

    def _terms(self, root: Constant) -> tuple[list[Symbol], list[Symbol], int]:
        """An expression as the symbols that it adds, those that it subtracts, and a number."""
        symbols: dict[int, list[Symbol]] = {1: [], -1: []}
        number, pending = 0, [(1, root)]
        while pending:
            sign, value = pending.pop()
            opcode = value.opcode if isinstance(value, ConstantExpr) else ""
            if isinstance(value, GlobalValue):
                symbols[sign].append(self._symbols[value])
            elif isinstance(value, BlockAddress) and value in self._blocks:
                symbols[sign].append(self._blocks[value])
            elif isinstance(value, BlockAddress):
                number += sign  # A block that has no code is at address 1.
            elif isinstance(value, ConstantInt):
                number += sign * value.value
            elif opcode in ("add", "sub"):
                pending += [
                    (sign, value.operands[0]),
                    (sign if opcode == "add" else -sign, value.operands[1]),
                ]
            elif opcode in _TRANSPARENT or opcode == "getelementptr":
                number += sign * self._displacement(value)
                pending.append((sign, value.operands[0]))
            elif not isinstance(value, (ConstantZero, Undef)):
                raise Refusal(
                    f"an initial value that needs '{opcode or type_text(value.type)}' is not simulated"
                )
        return symbols[1], symbols[-1], number

    def _displacement(self, value: Constant) -> int:
        if not (isinstance(value, ConstantExpr) and value.source_type):
            return 0
        distance, scaled = self._shapes.address_terms(value.source_type, value.operands[1:])
        if scaled:
            raise Refusal("an initial value with an index that is not a number is not simulated")
        return distance

    def _write_sum(
        self, section: Section, size: int, added: list[Symbol], subtracted: list[Symbol], number: int
    ) -> None:
        is_relocatable = len(subtracted) <= len(added) == 1 and size in (4, section.platform.address_size)
        if not (added or subtracted):
            section.integer(size, number)
        elif is_relocatable and not subtracted:
            section.address(added[0], size=size, addend=number)
        elif is_relocatable and subtracted[0].section is section:
            addend = number + section.size - subtracted[0].offset
            text = with_offset(str(Span(subtracted[0], added[0])), number)
            section.relocate(Relocation(section.size, size, added[0], addend, "relative"), text)
        elif is_relocatable and not number and added[0].section and added[0].section is subtracted[0].section:
            section.distance(size, Span(subtracted[0], added[0]))
        else:
            raise Refusal("an initial value that no single relocation gives is not simulated")


def _decimal(value: ConstantFloat) -> str:
    number = to_float(value)
    if not math.isfinite(number):
        return "NaN" if math.isnan(number) else "+Inf" if number > 0 else "-Inf"
    precision = _DIGITS.get(value.type.bits, 17)
    mantissa, _, power = f"{number:.{precision - 1}e}".partition("e")
    digit_count, exponent = len(mantissa.lstrip("-").rstrip("0")) - 1, int(power)
    if -_MOST_PADDING <= exponent < min(digit_count + _MOST_PADDING, precision):
        return f"{number:.{precision}g}"
    mantissa = mantissa.rstrip("0")
    return f"{mantissa}{'0' if mantissa.endswith('.') else ''}E{exponent:+}"
