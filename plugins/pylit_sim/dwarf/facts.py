"""What a code generator tells the writer about one function."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from pylit_sim.dwarf.assembly import Span, Symbol, signed
from pylit_sim.ir.metadata import MDNode


@dataclass(frozen=True, slots=True)
class InRegister:
    number: int


@dataclass(frozen=True, slots=True)
class Computed:
    """A register plus an offset, or the `load` bytes that are stored there."""

    register: int
    offset: int
    load: int = 0


@dataclass(frozen=True, slots=True)
class Number:
    """A constant: its bits, and how many they are."""

    pattern: int
    bits: int = 64
    is_float: bool = False

    @property
    def signed(self) -> int:
        return signed(self.pattern, self.bits)


@dataclass(frozen=True, slots=True)
class AddressOf:
    symbol: Symbol
    offset: int = 0


Source: TypeAlias = InRegister | Computed | Number | AddressOf


class Piece(NamedTuple):
    """A variable, or the fragment that the expression names. If `indirect`, the result is its address."""

    sources: tuple[Source, ...]
    expression: MDNode
    indirect: bool = False


Pieces: TypeAlias = tuple[Piece, ...]
"""In the order of their fragments, which do not overlap."""


class Local(NamedTuple):
    """A variable or a label in one scope. A variable has one location `throughout`, a `history`, or none."""

    node: MDNode
    throughout: Pieces = ()
    history: Sequence[tuple[Span, Pieces]] = ()
    address: Symbol | None = None
    rank: float = math.inf  # in the order in which the function's code mentions its locals


@dataclass(eq=False, slots=True)
class Scope:
    """A subprogram or a lexical block, as it is in the function itself or at one place it is inlined at."""

    node: MDNode
    inlined_at: MDNode | None
    children: list[Scope] = field(default_factory=list)
    spans: list[Span] = field(default_factory=list)
    locals: list[Local] = field(default_factory=list)


class CallSite(NamedTuple):
    """A call of a subprogram, or of the address in a register."""

    callee: MDNode | int | None
    clobbers_callee: bool  # the register does not survive the call
    instruction: Span
    is_tail_call: bool
    allocated_type: MDNode | None
    parameters: Sequence[tuple[int, Source]] = ()  # registers, with what the caller put into them


class Row(NamedTuple):
    """A row of the line table. `offset` counts from the start of the function's section."""

    offset: int
    file: MDNode | None
    line: int
    column: int = 0
    discriminator: int = 0
    is_statement: bool = False
    prologue_end: bool = False
    epilogue_begin: bool = False
    location: MDNode | None = None  # for a listing's comment


class FunctionFacts(NamedTuple):
    spans: Sequence[Span]  # one for each section that has some of its code
    subprogram: MDNode
    # The function's own, then the others as its code meets them; none if it has no line.
    scopes: Sequence[Scope]
    frame_register: int
    may_omit_frame_pointer: bool
    calls: Iterable[CallSite]
