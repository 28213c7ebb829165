"""The calling convention: arguments, calls and returns."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pylit_sim.codegen.builder import Builder
from pylit_sim.codegen.machine import GlobalAddress, InSlot, Operand, SlotAddress, immediate
from pylit_sim.codegen.target import Bank, Register
from pylit_sim.ir.attributes import NO_ATTRIBUTES, AttributeList, Attributes
from pylit_sim.ir.instructions import Call
from pylit_sim.ir.layout import align_up
from pylit_sim.ir.types import Type
from pylit_sim.ir.values import Argument, Value


class _OnStack(NamedTuple):
    """`offset` counts up from the stack pointer at the call."""

    offset: int
    size: int


class _Convention:
    """Hands out registers, then stack space. Results that outnumber their registers use that space too."""

    def __init__(self, builder: Builder, for_results: bool = False) -> None:
        self._shapes = builder.shapes
        self._target = target = builder.function.target
        self._free: dict[Bank, Iterator[Register]] = {
            bank: iter(bank.results if for_results else bank.arguments)
            for bank in (target.integers, target.floats)
        }
        self.stack_size = 0

    def places(self, type_: Type, attributes: Attributes = NO_ATTRIBUTES) -> list[Register | _OnStack]:
        if "byval" in attributes:
            return [
                self._reserve(self._shapes.layout.alloc_size(attributes["byval"]), attributes.get("align", 1))
            ]
        parts = self._shapes.parts(type_)
        for name, register in self._target.attribute_registers.items():
            if name in attributes and len(parts) == 1:
                return [register]
        return [next(self._free[part.bank], None) or self._reserve(part.size, part.size) for part in parts]

    def _reserve(self, size: int, alignment: int) -> _OnStack:
        word = self._target.word
        start = align_up(self.stack_size, align_up(alignment, word) if word == 8 else word)
        self.stack_size = start + align_up(size, word)
        return _OnStack(start, size)


def _incoming(builder: Builder, place: _OnStack) -> SlotAddress:
    slot = builder.function.new_slot(place.size, 1, "argument")
    slot.offset = place.offset
    return SlotAddress(slot)


def receive_arguments(builder: Builder) -> dict[Value, list[Operand]]:
    """Copy the arguments to virtual registers. Gives where each part is when the function is entered."""
    function, convention = builder.function.source, _Convention(builder)
    arrivals: dict[Value, list[Operand]] = {}
    for argument in function.args:
        attributes = function.attributes.param(argument.index)
        places = convention.places(argument.type, attributes)
        if "byval" in attributes and isinstance(places[0], _OnStack):
            builder.values.known[argument] = arrivals[argument] = [_incoming(builder, places[0])]
        else:
            arrivals[argument] = list(_receive(builder, argument, places))
    return arrivals


def _receive(
    builder: Builder, argument: Argument, places: Sequence[Register | _OnStack]
) -> Iterator[Operand]:
    for register, place in zip(builder.values.define(argument), places, strict=True):
        if isinstance(place, Register):
            builder.emit("COPY", [register], [place])
            yield place
        else:
            address = _incoming(builder, place)
            builder.load(register, address, 0)
            yield InSlot(address.slot)


def return_value(builder: Builder, operands: Sequence[Value]) -> None:
    """Stores come first, since they may need a scratch register that also holds a result."""
    copies = {}
    for value in operands:
        places = _Convention(builder, for_results=True).places(value.type)
        for operand, place in zip(builder.values.of(value), places, strict=True):
            if isinstance(place, Register):
                copies[place] = operand
            else:
                builder.store(operand, _incoming(builder, place), 0)
    for register, operand in copies.items():
        builder.emit("COPY", [register], [operand])
    builder.emit("RET", (), list(copies))


def call_library(builder: Builder, name: str, arguments: Sequence[Value]) -> None:
    registers, _ = _pass_arguments(builder, arguments, AttributeList())
    builder.emit("CALL", (), [GlobalAddress(name), *registers])
    builder.function.has_calls = True


def call_function(builder: Builder, call: Call, may_jump: bool) -> bool:
    """Says whether the call became a jump, which takes the place of the function's return."""
    registers, uses_stack = _pass_arguments(builder, call.args, call.attributes)
    callee = builder.values.first(call.callee)
    if may_jump and (not uses_stack or call.tail == "musttail"):
        if not isinstance(callee, GlobalAddress):
            # The epilogue restores the preserved registers, and one of them may hold the address.
            scratch = builder.function.target.integers.scratch[0]
            builder.emit("COPY", [scratch], [callee])
            callee = scratch
        builder.emit("TAIL_CALL", (), [callee, *registers]).call = call
        return True
    convention = _Convention(builder, for_results=True)
    places = convention.places(call.type)
    builder.emit(
        "CALL", [place for place in places if isinstance(place, Register)], [callee, *registers]
    ).call = call
    builder.function.has_calls = True
    receive_results(builder, call, places)
    builder.function.outgoing_size = max(builder.function.outgoing_size, convention.stack_size)
    return False


def receive_results(
    builder: Builder, value: Value, places: Sequence[Register | _OnStack] | None = None
) -> None:
    if places is None:
        places = _Convention(builder, for_results=True).places(value.type)
    pairs = zip(builder.values.define(value), places, strict=True)
    for register, place in sorted(pairs, key=lambda pair: isinstance(pair[1], _OnStack)):
        if isinstance(place, Register):
            builder.emit("COPY", [register], [place])
        else:
            builder.load(register, builder.function.target.stack_pointer, place.offset)


def _pass_arguments(
    builder: Builder, arguments: Sequence[Value], attributes: AttributeList
) -> tuple[list[Register], bool]:
    """Gives the registers that were filled, and whether the stack was needed."""
    convention, function = _Convention(builder), builder.function
    copies: dict[Register, Operand] = {}
    for index, argument in enumerate(arguments):
        places = convention.places(argument.type, attributes.param(index))
        for operand, place in zip(builder.values.of(argument), places, strict=False):
            if isinstance(place, Register):
                copies[place] = operand
            elif "byval" in attributes.param(index):
                extent = [immediate(place.offset), immediate(place.size)]
                builder.emit("COPY_MEMORY", (), [operand, function.target.stack_pointer, *extent])
            else:
                builder.store(operand, function.target.stack_pointer, place.offset)
    for register, operand in copies.items():
        builder.emit("COPY", [register], [operand])
    function.outgoing_size = max(function.outgoing_size, convention.stack_size)
    return list(copies), convention.stack_size > 0
