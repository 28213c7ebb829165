"""The data layout: how large and how aligned each type is. Sizes are in bytes unless named as bits."""

from __future__ import annotations

from typing import NamedTuple

from pylit_sim.ir.layout_spec import LayoutSpec
from pylit_sim.ir.types import (
    LABEL,
    PTR,
    ArrayType,
    FloatType,
    IntType,
    PointerType,
    StructType,
    TargetType,
    Type,
    VectorType,
    primitive_bits,
    storage_type,
)


class _Shape(NamedTuple):
    bits: int
    abi_align: int
    preferred_align: int
    offsets: tuple[int, ...] = ()


def align_up(size: int, align: int) -> int:
    return -(-size // align) * align


class DataLayout(LayoutSpec):
    """A scalable type is measured at vscale 1, and a type with no size as empty."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._shapes: dict[Type, _Shape] = {}

    def size_in_bits(self, type_: Type) -> int:
        return self._shape(type_).bits

    def store_size(self, type_: Type) -> int:
        """The bytes that a store overwrites."""
        return (self._shape(type_).bits + 7) // 8

    def alloc_size(self, type_: Type) -> int:
        """The distance between neighbours in an array."""
        return align_up(self.store_size(type_), self.abi_align(type_))

    def abi_align(self, type_: Type) -> int:
        return self._shape(type_).abi_align

    def preferred_align(self, type_: Type) -> int:
        return self._shape(type_).preferred_align

    def member_offsets(self, struct: StructType) -> tuple[int, ...]:
        return self._shape(struct).offsets

    def pointer_bits(self, address_space: int = 0) -> int:
        return self.pointer(address_space).bits

    def index_bits(self, address_space: int = 0) -> int:
        return self.pointer(address_space).index_bits

    def _shape(self, root: Type) -> _Shape:
        shapes = self._shapes
        pending = [root]
        while root not in shapes:
            type_ = pending[-1]
            parts = type_.parts() if isinstance(type_, (ArrayType, StructType)) else ()
            unknown = [part for part in parts if part not in shapes]
            if unknown:
                pending += dict.fromkeys(unknown)
            else:
                shapes[type_] = self._measure(pending.pop())
        return shapes[root]

    def _measure(self, type_: Type) -> _Shape:
        if isinstance(type_, IntType):
            wide_enough = [bits for bits in self.integers if bits >= type_.bits]
            return _Shape(type_.bits, *self.integers[min(wide_enough, default=max(self.integers))])
        if isinstance(type_, PointerType):
            return _Shape(*self.pointer(type_.address_space)[:3])
        if isinstance(type_, StructType):
            return self._measure_struct(type_)
        if isinstance(type_, ArrayType):
            element = self._shape(type_.element)
            bits = type_.count * self.alloc_size(type_.element) * 8 % 2**64
            return _Shape(bits, element.abi_align, element.preferred_align)
        if isinstance(type_, TargetType):
            return self._shape(storage_type(type_))
        if isinstance(type_, VectorType):
            bits = type_.count * self.size_in_bits(type_.element)
            return _Shape(bits, *self.vectors.get(bits, _natural_alignments(bits)))
        if isinstance(type_, FloatType):
            return _Shape(type_.bits, *self.floats.get(type_.bits, _natural_alignments(type_.bits)))
        if type_ is LABEL:
            return self._shape(PTR)
        return _Shape(primitive_bits(type_), 64, 64) if primitive_bits(type_) else _Shape(0, 1, 1)

    def _measure_struct(self, struct: StructType) -> _Shape:
        size, widest, offsets = 0, 1, []
        for element in struct.elements:
            align = 1 if struct.packed else self.abi_align(element)
            widest = max(widest, align)
            offsets.append(align_up(size, align))
            size = offsets[-1] + self.alloc_size(element)
        abi, preferred = (max(widest, align) for align in self.aggregate)
        return _Shape(align_up(size, widest) * 8, 1 if struct.packed else abi, preferred, tuple(offsets))


def _natural_alignments(bits: int) -> tuple[int, int]:
    align = 1 << max((bits + 7) // 8 - 1, 0).bit_length()
    return align, align
