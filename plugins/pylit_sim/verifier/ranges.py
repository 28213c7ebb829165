"""Lists of integer ranges: `!range`, `!absolute_symbol` and `!noalias.addrspace`."""

from __future__ import annotations

from typing import NamedTuple

from pylit_sim.ir.metadata import MDNode, Metadata
from pylit_sim.ir.types import I32, Type
from pylit_sim.ir.values import ConstantInt, Value
from pylit_sim.verifier.report import Fault, require


class Interval(NamedTuple):
    """The integers from `lower` up to before `upper`, wrapping around; all of them, if those are equal."""

    bits: int
    lower: int
    upper: int

    def contains(self, number: int) -> bool:
        modulus = 1 << self.bits
        return (number - self.lower) % modulus < ((self.upper - self.lower) % modulus or modulus)

    def overlaps(self, other: Interval) -> bool:
        return self.contains(other.lower) or other.contains(self.lower)

    def touches(self, other: Interval) -> bool:
        return self.upper == other.lower or self.lower == other.upper


def check_ranges(owner: Value, node: MDNode, type_: Type, kind: str) -> None:
    limits = node.elements
    require(len(limits) % 2 == 0, "Unfinished range!", node)
    require(limits, "It should have at least one range!", node)
    intervals: list[Interval] = []
    for lower, upper in zip(limits[::2], limits[1::2], strict=True):
        interval = _interval(owner, lower, upper, type_, kind)
        if interval.lower == interval.upper:
            # As LLVM encodes them, two zeros are the empty set and two -1s the full one.
            require(interval.lower in (0, -1), "The upper and lower limits cannot be the same value", owner)
            require(interval.lower == -1 and kind == "absolute_symbol", "Range must not be empty!", node)
        for previous in intervals[-1:]:
            require(not interval.overlaps(previous), "Intervals are overlapping", node)
            require(interval.lower > previous.lower, "Intervals are not in order", node)
            require(not interval.touches(previous), "Intervals are contiguous", node)
        intervals.append(interval)
    if len(intervals) > 2:
        require(not intervals[0].overlaps(intervals[-1]), "Intervals are overlapping", node)
        require(not intervals[0].touches(intervals[-1]), "Intervals are contiguous", node)


def _interval(owner: Value, lower: Metadata, upper: Metadata, type_: Type, kind: str) -> Interval:
    if not isinstance(lower, ConstantInt):
        raise Fault("The lower limit must be an integer!")
    if not isinstance(upper, ConstantInt):
        raise Fault("The upper limit must be an integer!")
    require(lower.type is upper.type, "Range pair types must match!", owner)
    if kind == "noalias.addrspace":
        require(lower.type is I32, "noalias.addrspace type must be i32!", owner)
    else:
        require(lower.type is type_.scalar, "Range types must match instruction type!", owner)
    return Interval(lower.type.bits, lower.value, upper.value)
