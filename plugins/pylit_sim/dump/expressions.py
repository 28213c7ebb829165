"""DWARF expressions: decoding, and printing with register names."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from elftools.dwarf.dwarf_expr import DW_OP_opcode2name

from pylit_sim.dump.cursor import MASK64, Cursor, DumpError, Section
from pylit_sim.dump.objects import ObjectFile
from pylit_sim.dump.options import Options
from pylit_sim.dump.units import Unit

_NAMES = {code: name.removeprefix("DW_OP_") for code, name in DW_OP_opcode2name.items()} | {0xE9: "LLVM_user"}

# Operands: uN and sN are N bytes, u and s are LEB128, and `type` is the offset of a base type.
_OPERANDS = {
    **{f"const{size}{sign}": f"{sign}{size}" for size in (1, 2, 4, 8) for sign in "us"},
    **{f"breg{number}": "s" for number in range(32)},
    **dict.fromkeys(("constu", "plus_uconst", "regx", "piece", "addrx", "constx", "LLVM_user"), "u"),
    **dict.fromkeys(("GNU_addr_index", "GNU_const_index", "entry_value", "GNU_entry_value"), "u"),
    **dict.fromkeys(("pick", "deref_size", "xderef_size"), "u1"),
    **dict.fromkeys(("implicit_pointer", "GNU_implicit_pointer"), "offset s"),
    **{"addr": "address", "consts": "s", "fbreg": "s", "bregx": "u s", "bra": "s2", "skip": "s2"},
    **{"call2": "u2", "call4": "u4", "call_ref": "offset", "bit_piece": "u u", "implicit_value": "block"},
    **{"convert": "type", "regval_type": "u type", "WASM_location": "u u"},
}
# LLVM 22 does not decode these, and prints the rest of the expression as bytes.
_UNDECODED = {0xA4, 0xA6, 0xA7, 0xA9, 0xF0, 0xF4, 0xF5, 0xF6, 0xF7, 0xFA, 0xFD, 0xFF}
_USER_OPERATIONS = {1: "nop", 2: "form_aspace_address"}


class Operation(NamedTuple):
    name: str
    """Empty if the bytes from here on cannot be decoded."""
    operands: list[tuple[str, int]]
    start: int
    end: int


class Expressions:
    """Reads expressions with the sizes of one unit, or of a table that belongs to no unit."""

    def __init__(self, file: ObjectFile, options: Options, sizes: Unit | Cursor) -> None:
        self._file = file
        self._registers = file.registers if options.name_registers else {}
        self._verbose = options.verbose
        self._sizes = sizes

    def decode(self, data: bytes) -> Iterator[Operation]:
        section = Section("expression", self._file.order, data)
        cursor = Cursor(section, 0, self._sizes.address_size, self._sizes.offset_size)
        while cursor.more:
            start, code = cursor.offset, cursor.unsigned(1)
            try:
                if code not in _NAMES or code in _UNDECODED:
                    raise cursor.error("unknown operation")
                kinds = _OPERANDS.get(_NAMES[code], "").split()
                if "offset" in kinds and not isinstance(self._sizes, Unit):
                    raise cursor.error("only a unit gives the size of an offset")
                operands = [(kind, number) for kind in kinds for number in _read_operand(cursor, kind)]
                if _NAMES[code] == "LLVM_user" and operands[0][1] not in _USER_OPERATIONS:
                    raise cursor.error("unknown operation")
            except DumpError:
                yield Operation("", [], start, len(data))
                return
            yield Operation(_NAMES[code], operands, start, cursor.offset)

    def text(self, data: bytes) -> str:
        parts = []
        entry_value_end = None
        for operation in self.decode(data):
            if not operation.name:
                parts.append(f"<decoding error> {data[operation.start :].hex(' ')}")
            elif operation.name.endswith("entry_value"):
                parts.append(f"DW_OP_{operation.name}(")
                entry_value_end = operation.end + operation.operands[0][1]
            else:
                parts.append(f"DW_OP_{operation.name}{self._operands(operation)}")
                if operation.end == entry_value_end:
                    parts.append(")")
                if operation.end < len(data):
                    parts.append(", ")
        return "".join(parts) or "<empty>"

    def _operands(self, operation: Operation) -> str:
        name, operands = operation.name, operation.operands
        if name == "LLVM_user":
            return f" DW_OP_LLVM_{_USER_OPERATIONS[operands[0][1]]}"
        if name.startswith(("reg", "breg")):
            digits = name.lstrip("breg")
            number, rest = (int(digits), operands) if digits.isdigit() else (operands[0][1], operands[1:])
            if register := self._registers.get(number):
                return f" {register}" + "".join(
                    f"{value:+}" if kind == "s" else self._operand(kind, value) for kind, value in rest
                )
        if name == "implicit_value":
            return f" {operands[0][1]:#x}" + "".join(f" {byte:#04x}" for _, byte in operands[1:])
        if name == "convert" and operands[0][1] == 0:
            return " 0x0"
        return "".join(self._operand(kind, value) for kind, value in operands)

    def _operand(self, kind: str, value: int) -> str:
        if kind == "type":
            return self._base_type(value)
        return f" {value:+}" if kind[0] == "s" else f" {value & MASK64:#x}"

    def _base_type(self, offset: int) -> str:
        unit = self._sizes
        if not isinstance(unit, Unit):
            return f" {offset:#x}"
        entry = unit.entries.get(unit.offset + offset)
        if entry is None or entry.tag != "base_type":
            return f" <invalid base_type ref: {offset:#x}>"
        relative = f"0x{offset:08x} -> " if self._verbose else ""
        name = entry.string("name")
        return f" ({relative}0x{entry.offset:08x})" + ("" if name is None else f' "{name}"')


def _read_operand(cursor: Cursor, kind: str) -> list[int]:
    match kind:
        case "u" | "type":
            return [cursor.uleb()]
        case "s":
            return [cursor.sleb()]
        case "address":
            return [cursor.address().value]
        case "offset":
            return [cursor.section_offset()]
        case "block":
            size = cursor.uleb()
            return [size, *cursor.take(size)]
    return [cursor.signed(int(kind[1])) if kind[0] == "s" else cursor.unsigned(int(kind[1]))]
