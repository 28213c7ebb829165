"""Prints call frame information: each CIE and FDE, its instructions, and the unwind rows they make."""

from __future__ import annotations

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, field

from pylit import Refusal
from pylit_sim.dump.cursor import MASK64, Cursor
from pylit_sim.dump.expressions import Expressions
from pylit_sim.dump.options import Request
from pylit_sim.dwarf.frame_opcodes import INSTRUCTIONS, OMITTED, PACKED, PC_RELATIVE, POINTER_SIZES, SIGNED

_RETURN_ADDRESS_SIGNED = 34  # AArch64's pseudo-register


@dataclass
class _Rules:
    """How to find the caller's frame and registers at one address."""

    base: str = ""
    displacement: int = 0
    registers: dict[int, str] = field(default_factory=dict)

    def clone(self) -> _Rules:
        return _Rules(self.base, self.displacement, dict(self.registers))


@dataclass
class _Common:
    """What a CIE gives to its FDEs."""

    code_alignment: int
    data_alignment: int
    augmentation: str
    address_size: int
    pointer_encoding: int = 0
    lsda_encoding: int = OMITTED
    rules: _Rules = field(default_factory=_Rules)


def debug_frame(request: Request) -> Iterator[str]:
    outer = Cursor(request.section, address_size=request.info.file.address_size)
    is_eh = request.section.name == ".eh_frame"
    commons: dict[int, _Common] = {}
    if request.only is None:
        yield "\n"
    while outer.more:
        start, cursor = outer.offset, outer.table()
        if not cursor.more:
            yield f"{start:08x} ZERO terminator\n"
            return
        place, size = cursor.offset, 4 if is_eh else cursor.offset_size
        link = cursor.unsigned(size)
        lines = [f"{start:08x} {cursor.end - place:0{cursor.offset_size * 2}x} {link:0{size * 2}x} "]
        if link == (0 if is_eh else (1 << 8 * size) - 1):
            commons[start] = common = _read_common(cursor, lines)
            program = _Program(request, cursor, common, None)
            lines += program.run()
            common.rules = program.rules
        else:
            owner = place - link if is_eh else link
            if owner not in commons:
                raise cursor.error(f"there is no CIE at {owner:#x}")
            lines.append(f"FDE cie={owner:08x} ")
            lines += _Program(
                request, cursor, commons[owner], _read_function(cursor, commons[owner], lines)
            ).run()
        if request.only in (None, start):
            yield from lines


def _pointer(cursor: Cursor, encoding: int, relative: bool = True) -> int:
    place = cursor.section.address + cursor.offset
    size = POINTER_SIZES.get(encoding & 7, cursor.address_size)
    if encoding & 7 == 1:
        value = cursor.sleb() if encoding & SIGNED else cursor.uleb()
    elif encoding & SIGNED:
        value = cursor.signed(size)
    elif cursor.section.name == ".debug_frame":
        value = cursor.unsigned(size)
    else:  # LLVM applies no relocation to an unsigned pointer.
        value = int.from_bytes(cursor.block(size), cursor.section.order)
    return (value + place if relative and encoding & 0x70 == PC_RELATIVE else value) & MASK64


def _read_common(cursor: Cursor, lines: list[str]) -> _Common:
    version, augmentation = cursor.unsigned(1), cursor.string()
    fields: dict[str, object] = {
        "Format": cursor.format,
        "Version": version,
        "Augmentation": f'"{augmentation}"',
    }
    if version >= 4:
        cursor.read_address_size()
        fields |= {"Address size": cursor.address_size, "Segment desc size": cursor.unsigned(1)}
    common = _Common(cursor.uleb(), cursor.sleb(), augmentation, cursor.address_size)
    fields |= {"Code alignment factor": common.code_alignment, "Data alignment factor": common.data_alignment}
    fields["Return address column"] = cursor.unsigned(1) if version == 1 else cursor.uleb()
    lines += ["CIE\n", *(f"  {name + ':':22} {value}\n" for name, value in fields.items())]
    if augmentation.startswith("z"):
        size = cursor.uleb()
        data = copy(cursor)
        shown = cursor.block(size).hex(" ").upper()
        for letter in augmentation:
            if letter == "P":
                address = _pointer(data, data.unsigned(1), bool(cursor.section.address))
                lines.append(f"  Personality Address: {address:016x}\n")
            elif letter == "L":
                common.lsda_encoding = data.unsigned(1)
            elif letter == "R":
                common.pointer_encoding = data.unsigned(1)
        if size:
            lines.append(f"  Augmentation data:     {shown}\n")
    lines.append("\n")
    return common


def _read_function(cursor: Cursor, common: _Common, lines: list[str]) -> int:
    cursor.address_size = common.address_size
    start = _pointer(cursor, common.pointer_encoding)
    end = start + _pointer(cursor, common.pointer_encoding, relative=False) & MASK64
    lines.append(f"pc={start:08x}...{end:08x}\n  Format:       {cursor.format}\n")
    if common.augmentation.startswith("z"):
        size = cursor.uleb()
        if common.lsda_encoding != OMITTED:
            address = _pointer(copy(cursor), common.lsda_encoding, bool(cursor.section.address))
            lines.append(f"  LSDA Address: {address:016x}\n")
        cursor.take(size)
    return start


class _Program:
    def __init__(self, request: Request, cursor: Cursor, common: _Common, address: int | None) -> None:
        self._file = request.info.file
        self._expressions = Expressions(self._file, request.options, cursor)
        self._cursor = cursor
        self._common = common
        self._address = address
        self._remembered: list[_Rules] = []
        self._rows: list[str] = []
        self.rules = common.rules.clone()

    def run(self) -> list[str]:
        lines = []
        while self._cursor.more:
            opcode = self._cursor.unsigned(1)
            known = PACKED.get(opcode >> 6) or INSTRUCTIONS.get(opcode)
            if known is None:
                raise Refusal(f"the call frame instruction {opcode:#04x} is not supported")
            name, kinds = known
            if name == "GNU_window_save" and "aarch64" in self._file.machine.name:
                name = "AARCH64_negate_ra_state"
            operands = [self._operand(kind, opcode & 0x3F) for kind in kinds.split()]
            lines.append(f"  DW_CFA_{name}:{''.join(f' {text}' for _, text in operands)}\n")
            self._execute(name.removesuffix("_sf").removesuffix("_extended"), operands)
        if self.rules.base or self.rules.registers:
            self._add_row()
        return [*lines, "\n", *self._rows, "\n"]

    def _register(self, number: int) -> str:
        return self._file.registers.get(number, f"reg{number}")

    def _operand(self, kind: str, low_bits: int) -> tuple[int, str]:
        cursor = self._cursor
        if kind.endswith("register"):
            number = low_bits if kind == "low_register" else cursor.uleb()
            return number, self._register(number)
        if "delta" in kind:
            number = (
                low_bits if kind == "low_delta" else cursor.unsigned(int(kind[-1]))
            ) * self._common.code_alignment
            return number, str(number) + ("" if self._address is None else f" to {self._address + number:#x}")
        if kind == "expression":
            return 0, self._expressions.text(cursor.take(cursor.uleb()))
        number = cursor.sleb() if kind == "signed_factored" else cursor.uleb()
        if kind == "plain":
            return number, f"{number:+}"
        number *= self._common.data_alignment
        return number, str(number)

    def _execute(self, name: str, operands: list[tuple[int, str]]) -> None:
        rules = self.rules
        (first, first_text), (last, last_text) = (
            (operands[0], operands[-1]) if operands else ((0, ""), (0, ""))
        )
        saved = f"CFA{last:+}" if last else "CFA"
        places = {"offset": f"[{saved}]", "val_offset": saved, "expression": f"[{last_text}]"}
        places |= {
            "val_expression": last_text,
            "register": last_text,
            "undefined": "undefined",
            "same_value": "same",
        }
        match name:
            case _ if name in places:
                rules.registers[first] = places[name]
            case "advance_loc" | "advance_loc1" | "advance_loc2" | "advance_loc4":
                self._add_row()
                self._address = (self._address or 0) + first
            case "restore" if first in self._common.rules.registers:
                rules.registers[first] = self._common.rules.registers[first]
            case "restore":
                rules.registers.pop(first, None)
            case "remember_state":
                self._remembered.append(rules.clone())
            case "restore_state" if self._remembered:
                self.rules = self._remembered.pop()
            case "restore_state":
                raise self._cursor.error("DW_CFA_restore_state without a remembered state")
            case "def_cfa" | "def_cfa_expression":
                rules.base, rules.displacement = first_text, last
            case "def_cfa_register":
                rules.base = first_text
            case "def_cfa_offset":
                rules.displacement = first
            case "AARCH64_negate_ra_state":
                was_signed = rules.registers.get(_RETURN_ADDRESS_SIGNED) == "1"
                rules.registers[_RETURN_ADDRESS_SIGNED] = str(int(not was_signed))
            case "GNU_window_save":
                rules.registers |= {16 + slot: f"[CFA+{8 * slot}]" if slot else "[CFA]" for slot in range(16)}

    def _add_row(self) -> None:
        rules = self.rules
        address = "" if self._address is None else f"{self._address:#x}: "
        frame = (rules.base or "unspecified") + (f"{rules.displacement:+}" if rules.displacement else "")
        saved = ", ".join(
            f"{self._register(number)}={place}" for number, place in sorted(rules.registers.items())
        )
        self._rows.append(f"  {address}CFA={frame}: {saved}\n" if saved else f"  {address}CFA={frame}\n")
