"""From a DIExpression and the sources of its arguments to a DWARF expression."""

from __future__ import annotations

from collections.abc import Sequence

from pylit_sim.dwarf.assembly import Symbol, signed
from pylit_sim.dwarf.constants import ENCODINGS, OPERATIONS
from pylit_sim.dwarf.entries import Block, Entry
from pylit_sim.dwarf.facts import AddressOf, Computed, InRegister, Number, Piece, Source
from pylit_sim.dwarf.names import index
from pylit_sim.dwarf.operations import (
    Field,
    operation,
    piece,
    register_location,
    register_plus,
    sequence,
    sign_extension,
    unsigned_constant,
    zero_extension,
)
from pylit_sim.dwarf.pools import Address
from pylit_sim.dwarf.units import Unit
from pylit_sim.ir.dwarf_names import ENCODINGS as ENCODING_CODES
from pylit_sim.ir.expressions import Operation, fragment, operations
from pylit_sim.ir.metadata import MDNode

_WIDEST_CONSTANT = 64
_ANNOTATIONS = ("LLVM_fragment", "LLVM_tag_offset")
_ENCODING_NAMES = {code: name for name, code in ENCODING_CODES.items()}


class _Inexpressible(Exception):
    """DWARF, or this version of it, cannot say where the piece is."""


def plain_expression(unit: Unit, expression: MDNode) -> Block:
    """An expression that needs no machine state, such as the bound of an array."""
    return location(unit, [Piece((), expression, indirect=True)])


def location(
    unit: Unit, pieces: Sequence[Piece], frame_register: int | None = None, is_signed: bool = False
) -> Block:
    """One expression for the pieces of a variable, with an empty piece for each gap. Empty if none is known.

    An address that counts from `frame_register` becomes DW_OP_fbreg. `is_signed` is about its type.
    """
    block: list[Field | Address | Entry] = []
    covered = 0
    for each in pieces:
        try:
            parts = _Translation(unit, each, frame_register, is_signed).translate()
        except _Inexpressible:
            continue
        offset, size = fragment(each.expression.elements) or (0, 0)
        if offset >= covered:
            block += [*piece(offset - covered), *parts, *piece(size)]
            covered = offset + size
    return block


def value_of(unit: Unit, source: Source) -> Block:
    """An expression that computes a source's value, where no location is meant."""
    return _Translation(unit, Piece((source,), MDNode("DIExpression")), None, False).value()


def _step(name: str, *arguments: int) -> Operation:
    return Operation(name, OPERATIONS[name], arguments)


class _Translation:
    def __init__(self, unit: Unit, subject: Piece, frame_register: int | None, is_signed: bool) -> None:
        self._unit = unit
        self._settings = unit.settings
        self._piece = subject
        self._word = unit.platform.address_size
        self._frame_register = frame_register
        self._is_signed = is_signed
        self._parts: list[Field | Address | Entry] = []
        self._converted_from: Sequence[int] | None = None

    def translate(self) -> Block:
        sources, expression, indirect = self._piece
        steps = [step for step in operations(expression.elements) if step.name not in _ANNOTATIONS]
        if sources and not any(step.name == "LLVM_arg" for step in steps):
            if not steps and not indirect:
                return self._bare(sources[0])
            steps = self._begin(sources[0], steps)
        is_value = any(step.name == "stack_value" for step in steps)
        if is_value and sources and self._settings.version < 4 and not isinstance(sources[0], Number):
            raise _Inexpressible
        if not indirect and not is_value and steps and steps[-1].name == "deref":
            steps.pop()  # The variable is in memory, at the address that is left.
        for step in steps:
            self._apply(step)
        return self._parts

    def value(self) -> Block:
        self._push(self._piece.sources[0])
        return self._parts

    def _bare(self, source: Source) -> Block:
        """The variable is the source itself."""
        if isinstance(source, InRegister):
            return register_location(source.number)
        if isinstance(source, Computed) and source.load:
            return self._relative(source.register, source.offset)
        if isinstance(source, Number) and self._settings.version >= 4 and self._is_given_as_bytes(source):
            size = (source.bits + 7) // 8
            return [
                *operation("implicit_value", size),
                Field(self._unit.platform.encode(source.pattern, size)),
            ]
        if self._settings.version < 4 and not isinstance(source, Number):
            raise _Inexpressible
        self._push(source)
        self._apply(_step("stack_value"))
        return self._parts

    def _is_given_as_bytes(self, number: Number) -> bool:
        is_whole_float = number.is_float and not self._piece.expression.elements
        return number.bits > _WIDEST_CONSTANT or (is_whole_float and self._settings.debugger != "sce")

    def _begin(self, source: Source, steps: list[Operation]) -> list[Operation]:
        """Push the one source, and give the steps that remain."""
        if steps and steps[0].name == "LLVM_entry_value":
            if not isinstance(source, InRegister):
                raise _Inexpressible
            register = register_location(source.number)
            name = "GNU_entry_value" if self._settings.gnu_call_sites else "entry_value"
            self._parts += [*operation(name, sum(len(field.data) for field in register)), *register]
            is_bare = len(steps) == 1 and not self._piece.indirect
            return [_step("stack_value")] if is_bare else steps[1:]
        if isinstance(source, InRegister):
            offset, steps = _leading_offset(steps)
            source = Computed(source.number, offset)
        self._push(source)
        is_arithmetic = steps and steps[-1].name not in ("stack_value", "deref") and not self._piece.indirect
        return [*steps, _step("stack_value")] if isinstance(source, Number) and is_arithmetic else steps

    def _relative(self, register: int, offset: int) -> list[Field]:
        if register == self._frame_register:
            return operation("fbreg", offset)
        return register_plus(register, offset)

    def _push(self, source: Source) -> None:
        if isinstance(source, InRegister):
            self._parts += self._relative(source.number, 0)
        elif isinstance(source, Computed):
            self._parts += self._relative(source.register, source.offset)
            if source.load:
                self._apply(_step("deref_size", source.load) if source.load < self._word else _step("deref"))
        elif isinstance(source, AddressOf):
            self._push_address(source.symbol)
            if source.offset:
                self._apply(_step("plus_uconst", source.offset % (1 << 8 * self._word)))
        elif source.bits > _WIDEST_CONSTANT:
            raise _Inexpressible
        elif self._is_signed and not source.is_float:
            self._parts += operation("consts", source.signed)
        else:
            self._parts += unsigned_constant(source.pattern)

    def _push_address(self, symbol: Symbol) -> None:
        settings, addresses, is_split = self._settings, self._unit.shared.addresses, self._unit.file.suffix
        if symbol.kind == "tls":
            if not settings.describes_tls:
                raise _Inexpressible
            if is_split:
                self._parts += operation("GNU_const_index", addresses.index(symbol, tls=True))
            else:
                self._parts += [*operation(f"const{self._word}u"), Address(symbol, tls=True)]
            is_gnu = settings.debugger == "gdb" or settings.version < 3
            self._parts += operation("GNU_push_tls_address" if is_gnu else "form_tls_address")
        elif settings.version >= 5:
            self._parts += operation("addrx", addresses.index(symbol))
        elif is_split:
            self._parts += operation("GNU_addr_index", addresses.index(symbol))
        else:
            self._parts += [*operation("addr"), Address(symbol)]

    def _apply(self, step: Operation) -> None:
        name, code, arguments = step
        if name == "LLVM_arg" and arguments[0] < len(self._piece.sources):
            self._push(self._piece.sources[arguments[0]])
        elif name == "LLVM_convert":
            self._convert(*arguments)
        elif name.startswith("LLVM_extract_bits"):
            self._extract(arguments[0], arguments[1], name.endswith("sext"))
        elif code > 0xFF or not name:
            raise _Inexpressible
        elif name == "constu":
            self._parts += unsigned_constant(arguments[0])
        elif name != "stack_value" or self._settings.version >= 4:
            self._parts += operation(name, *arguments)

    def _convert(self, bits: int, encoding: int) -> None:
        if self._settings.version >= 5 and self._settings.convert_operation:
            self._parts += [*operation("convert"), _base_type(self._unit, bits, encoding)]
        elif self._converted_from and self._converted_from[0] < bits:
            # Conversions come in pairs, from and to. Widening can be said with arithmetic.
            width, self._converted_from = self._converted_from[0], None
            is_signed = encoding == ENCODINGS["signed"]
            self._parts += sign_extension(width) if is_signed else zero_extension(width)
        else:
            self._converted_from = (bits, encoding)

    def _extract(self, offset: int, bits: int, is_signed: bool) -> None:
        """Shift the field to the top of the word and back down."""
        word_bits = 8 * self._word
        if offset + bits > word_bits:
            raise _Inexpressible
        if self._piece.indirect:
            self._apply(_step("deref_size", (offset + bits + 7) // 8))
        is_loaded_exactly = self._piece.indirect and not (is_signed or offset or bits % 8)
        shifts = {"shl": word_bits - offset - bits, "shra" if is_signed else "shr": word_bits - bits}
        for shift, distance in shifts.items():
            if distance and not is_loaded_exactly:
                self._parts += sequence(distance, shift)
        if all(step.name != "stack_value" for step in operations(self._piece.expression.elements)):
            self._apply(_step("stack_value"))


def _leading_offset(steps: list[Operation]) -> tuple[int, list[Operation]]:
    """The constant that the steps begin by adding, and the other steps."""
    names = [step.name for step in steps[:2]]
    if names[:1] == ["plus_uconst"]:
        return signed(steps[0].arguments[0], 64), steps[1:]
    if names in (["constu", "plus"], ["constu", "minus"]):
        offset = signed(steps[0].arguments[0], 64)
        return offset if names[1] == "plus" else -offset, steps[2:]
    return 0, steps


def _base_type(unit: Unit, bits: int, encoding: int) -> Entry:
    """These come first in their unit, so that their offsets are small."""
    if (bits, encoding) not in unit.base_types:
        entry = Entry("base_type", unit, unit.root)
        unit.root.children.insert(len(unit.base_types), entry)
        unit.base_types[bits, encoding] = entry
        name = f"{_ENCODING_NAMES.get(encoding, '')}_{bits}"
        entry.string("name", name)
        index(entry, name, "types")
        entry.add("encoding", "data1", encoding)
        entry.unsigned("byte_size", (bits + 7) // 8)
    return unit.base_types[bits, encoding]
