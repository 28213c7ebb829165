"""From a DIExpression and the sources of its arguments to a DWARF expression."""

from __future__ import annotations

from collections.abc import Sequence

from pylit_sim.dwarf.assembly import ADDRESS_SIZE, Symbol, little_endian, sleb, uleb
from pylit_sim.dwarf.constants import ENCODINGS, OPERATIONS
from pylit_sim.dwarf.entries import Block, Entry, Unit
from pylit_sim.dwarf.facts import AddressOf, Computed, InRegister, Number, Piece, Source
from pylit_sim.dwarf.pools import Address
from pylit_sim.ir.dwarf_names import ENCODINGS as ENCODING_CODES
from pylit_sim.ir.expressions import Operation, fragment, operations
from pylit_sim.ir.metadata import MDNode

_SHORT_FORMS = 32  # DW_OP_lit, DW_OP_reg and DW_OP_breg each have this many
_WORD_BITS = 8 * ADDRESS_SIZE
_ALL_ONES = (1 << _WORD_BITS) - 1
_ANNOTATIONS = ("LLVM_fragment", "LLVM_tag_offset")
_ENCODING_NAMES = {code: name for name, code in ENCODING_CODES.items()}


class _Inexpressible(Exception):
    """DWARF, or this version of it, cannot say where the piece is."""


def operation(name: str, *operands: bytes) -> bytes:
    return bytes((OPERATIONS[name],)) + b"".join(operands)


def register_location(number: int) -> bytes:
    return operation(f"reg{number}") if number < _SHORT_FORMS else operation("regx", uleb(number))


def plain_expression(unit: Unit, expression: MDNode) -> Block:
    """An expression that needs no machine state, such as the bound of an array."""
    return location(unit, [Piece((), expression, indirect=True)])


def location(
    unit: Unit, pieces: Sequence[Piece], frame_register: int | None = None, signed: bool = False
) -> Block:
    """One expression for the pieces of a variable, with an empty piece for each gap. Empty if none is known.

    An address that counts from `frame_register` becomes DW_OP_fbreg. `signed` is about the variable's type.
    """
    block: list[bytes | Address | Entry] = []
    covered = 0
    for piece in pieces:
        try:
            parts = _Translation(unit, piece, frame_register, signed).translate()
        except _Inexpressible:
            continue
        offset, size = fragment(piece.expression.elements) or (0, 0)
        if offset >= covered:
            block += [*_piece(offset - covered), *parts, *_piece(size)]
            covered = offset + size
    return block


def _piece(bits: int) -> list[bytes]:
    if bits % 8:
        return [operation("bit_piece", uleb(bits), uleb(0))]
    return [operation("piece", uleb(bits // 8))] if bits else []


def _unsigned(value: int) -> bytes:
    if value < _SHORT_FORMS:
        return operation(f"lit{value}")
    return operation("lit0") + operation("not") if value == _ALL_ONES else operation("constu", uleb(value))


def _signed_word(value: int) -> int:
    return Number(value).signed


def _step(name: str, *arguments: int) -> Operation:
    return Operation(name, OPERATIONS[name], arguments)


class _Translation:
    def __init__(self, unit: Unit, piece: Piece, frame_register: int | None, signed: bool) -> None:
        self._unit = unit
        self._settings = unit.settings
        self._piece = piece
        self._frame_register = frame_register
        self._signed = signed
        self._parts: list[bytes | Address | Entry] = []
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

    def _bare(self, source: Source) -> Block:
        """The variable is the source itself."""
        if isinstance(source, InRegister):
            return [register_location(source.number)]
        if isinstance(source, Computed) and source.load:
            return [self._relative(source.register, source.offset)]
        if isinstance(source, Number) and self._settings.version >= 4 and self._is_given_as_bytes(source):
            size = (source.bits + 7) // 8
            return [operation("implicit_value", uleb(size), little_endian(source.pattern, size))]
        if self._settings.version < 4 and not isinstance(source, Number):
            raise _Inexpressible
        self._push(source)
        self._apply(_step("stack_value"))
        return self._parts

    def _is_given_as_bytes(self, number: Number) -> bool:
        is_whole_float = number.is_float and not self._piece.expression.elements
        return number.bits > _WORD_BITS or (is_whole_float and self._settings.debugger != "sce")

    def _begin(self, source: Source, steps: list[Operation]) -> list[Operation]:
        """Push the one source, and give the steps that remain."""
        if steps and steps[0].name == "LLVM_entry_value":
            if not isinstance(source, InRegister):
                raise _Inexpressible
            register = register_location(source.number)
            name = "GNU_entry_value" if self._settings.gnu_call_sites else "entry_value"
            self._parts.append(operation(name, uleb(len(register)), register))
            is_bare = len(steps) == 1 and not self._piece.indirect
            return [_step("stack_value")] if is_bare else steps[1:]
        if isinstance(source, InRegister):
            offset, steps = _leading_offset(steps)
            source = Computed(source.number, offset)
        self._push(source)
        is_arithmetic = steps and steps[-1].name not in ("stack_value", "deref") and not self._piece.indirect
        return [*steps, _step("stack_value")] if isinstance(source, Number) and is_arithmetic else steps

    def _relative(self, register: int, offset: int) -> bytes:
        if register == self._frame_register:
            return operation("fbreg", sleb(offset))
        if register < _SHORT_FORMS:
            return operation(f"breg{register}", sleb(offset))
        return operation("bregx", uleb(register), sleb(offset))

    def _push(self, source: Source) -> None:
        if isinstance(source, InRegister):
            self._parts.append(self._relative(source.number, 0))
        elif isinstance(source, Computed):
            self._parts.append(self._relative(source.register, source.offset))
            if source.load:
                self._apply(
                    _step("deref_size", source.load) if source.load < ADDRESS_SIZE else _step("deref")
                )
        elif isinstance(source, AddressOf):
            self._push_address(source.symbol)
            if source.offset:
                self._apply(_step("plus_uconst", source.offset & _ALL_ONES))
        elif source.bits > _WORD_BITS:
            raise _Inexpressible
        elif self._signed and not source.is_float:
            self._parts.append(operation("consts", sleb(source.signed)))
        else:
            self._parts.append(_unsigned(source.pattern))

    def _push_address(self, symbol: Symbol) -> None:
        settings = self._settings
        if symbol.kind == "tls":
            if not settings.describes_tls:
                raise _Inexpressible
            is_gnu = settings.debugger == "gdb" or settings.version < 3
            lookup = operation("GNU_push_tls_address" if is_gnu else "form_tls_address")
            self._parts += [operation("const8u"), Address(symbol, tls=True), lookup]
        elif settings.version >= 5:
            self._parts.append(operation("addrx", uleb(self._unit.shared.addresses.index(symbol))))
        else:
            self._parts += [operation("addr"), Address(symbol)]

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
        elif name != "stack_value" or self._settings.version >= 4:
            self._parts.append(_encode(step))

    def _convert(self, bits: int, encoding: int) -> None:
        if self._settings.version >= 5 and self._settings.convert_operation:
            self._parts += [operation("convert"), _base_type(self._unit, bits, encoding)]
        elif self._converted_from and self._converted_from[0] < bits:
            # Conversions come in pairs, from and to. Widening can be said with arithmetic.
            width, self._converted_from = self._converted_from[0], None
            is_signed = encoding == ENCODINGS["signed"]
            self._parts.append(_sign_extension(width) if is_signed else _zero_extension(width))
        else:
            self._converted_from = (bits, encoding)

    def _extract(self, offset: int, bits: int, signed: bool) -> None:
        """Shift the field to the top of the word and back down."""
        if offset + bits > _WORD_BITS:
            raise _Inexpressible
        if self._piece.indirect:
            self._apply(_step("deref_size", (offset + bits + 7) // 8))
        is_loaded_exactly = self._piece.indirect and not (signed or offset or bits % 8)
        shifts = {"shl": _WORD_BITS - offset - bits, "shra" if signed else "shr": _WORD_BITS - bits}
        for shift, distance in shifts.items():
            if distance and not is_loaded_exactly:
                self._parts.append(operation("constu", uleb(distance)) + operation(shift))
        if OPERATIONS["stack_value"] not in (
            step.code for step in operations(self._piece.expression.elements)
        ):
            self._apply(_step("stack_value"))


def _encode(step: Operation) -> bytes:
    name, _, arguments = step
    if name == "constu":
        return _unsigned(arguments[0])
    if name == "deref_size":
        return operation(name, little_endian(arguments[0], 1))
    operands = [uleb(argument) for argument in arguments]
    if arguments and (name == "consts" or name.startswith("breg")):
        operands[-1] = sleb(_signed_word(arguments[-1]))
    return operation(name, *operands)


def _leading_offset(steps: list[Operation]) -> tuple[int, list[Operation]]:
    """The constant that the steps begin by adding, and the other steps."""
    names = [step.name for step in steps[:2]]
    if names[:1] == ["plus_uconst"]:
        return _signed_word(steps[0].arguments[0]), steps[1:]
    if names in (["constu", "plus"], ["constu", "minus"]):
        offset = _signed_word(steps[0].arguments[0])
        return offset if names[1] == "plus" else -offset, steps[2:]
    return 0, steps


def _zero_extension(bits: int) -> bytes:
    """The mask is spelled out, or computed where that is shorter."""
    computed = (
        operation("lit1")
        + operation("constu", uleb(bits))
        + operation("shl")
        + operation("lit1")
        + operation("minus")
    )
    spelled = operation("constu", uleb((1 << min(bits, _WORD_BITS)) - 1))
    return min(computed, spelled, key=len) + operation("and")


def _sign_extension(bits: int) -> bytes:
    """value | (sign bit * all ones) << bits"""
    sign = operation("dup") + operation("constu", uleb(max(bits - 1, 0))) + operation("shr")
    spread = operation("lit0") + operation("not") + operation("mul")
    return sign + spread + operation("constu", uleb(bits)) + operation("shl") + operation("or")


def _base_type(unit: Unit, bits: int, encoding: int) -> Entry:
    """These come first in their unit, so that their offsets are small."""
    if (bits, encoding) not in unit.base_types:
        entry = Entry("base_type", unit, unit.root)
        unit.root.children.insert(len(unit.base_types), entry)
        unit.base_types[bits, encoding] = entry
        entry.string("name", f"{_ENCODING_NAMES.get(encoding, '')}_{bits}")
        entry.add("encoding", "data1", encoding)
        entry.unsigned("byte_size", (bits + 7) // 8)
    return unit.base_types[bits, encoding]
