"""Line tables: the header, and the program that makes the rows."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from pylit import Refusal
from pylit_sim.dump.cursor import MASK64, Cursor, hexadecimal
from pylit_sim.dump.forms import Value, read_value
from pylit_sim.dump.names import FORMS, LINE_CONTENTS, LINE_OPCODES
from pylit_sim.dump.objects import ObjectFile

FileEntry = dict[str, Value]
"""By kind of content: path, directory_index, timestamp, size, MD5, LLVM_source."""

_ABSOLUTE_PATH = re.compile(r"/|[A-Za-z]:[/\\]|\\\\")


@dataclass(slots=True)
class Row:
    is_stmt: bool
    address: int = 0
    line: int = 1
    column: int = 0
    file: int = 1
    isa: int = 0
    op_index: int = 0
    discriminator: int = 0
    basic_block: bool = False
    prologue_end: bool = False
    epilogue_begin: bool = False
    end_sequence: bool = False


class Step(NamedTuple):
    """One instruction of the program."""

    offset: int
    opcode: int
    description: str
    row: Row | None


class LineTable:
    def __init__(self, section_cursor: Cursor, file: ObjectFile) -> None:
        self._file = file
        self.offset = section_cursor.offset
        self.cursor = cursor = section_cursor.table()
        self.length = cursor.end - cursor.offset
        self.version = cursor.unsigned(2)
        if not 2 <= self.version <= 5:
            raise cursor.error(f"unsupported line table version {self.version}")
        if self.version == 5:
            cursor.read_address_size()
            self.segment_size = cursor.unsigned(1)
        self.header_length = cursor.section_offset()
        self.program_offset = cursor.offset + self.header_length
        self.instruction_length = cursor.unsigned(1)
        self.operations_per_instruction = cursor.unsigned(1) if self.version >= 4 else 1
        self.default_is_stmt, self.line_base = cursor.unsigned(1), cursor.signed(1)
        self.line_range, self.opcode_base = cursor.unsigned(1), cursor.unsigned(1)
        self.operand_counts = cursor.take(max(self.opcode_base - 1, 0))
        self.first_index = 0 if self.version == 5 else 1
        if self.version == 5:
            self.directories = [entry["path"] for entry in self._described_entries()]
            self.files = self._described_entries()
        else:
            self.directories = [Value("string", text=name) for name in iter(cursor.string, "")]
            self.files = [_classic_file(name, cursor) for name in iter(cursor.string, "")]

    def _described_entries(self) -> list[FileEntry]:
        cursor = self.cursor
        layout = {LINE_CONTENTS[cursor.uleb()]: FORMS[cursor.uleb()] for _ in range(cursor.unsigned(1))}
        count = cursor.uleb()
        if count and ("path" not in layout or count > cursor.end - cursor.offset):
            raise cursor.error("malformed directory or file table")
        return [{kind: read_value(form, 5, cursor) for kind, form in layout.items()} for _ in range(count)]

    def string(self, value: Value) -> str:
        sections = {"line_strp": ".debug_line_str", "strp": ".debug_str"}
        if value.form in sections:
            return self._file.section(sections[value.form]).string(value.number)
        if value.form != "string":
            raise Refusal(f"a line table with names of the form DW_FORM_{value.form} is not supported")
        return value.text

    def file(self, index: int) -> FileEntry | None:
        index -= self.first_index
        return self.files[index] if 0 <= index < len(self.files) else None

    def path(self, index: int, compilation_directory: str) -> str | None:
        entry = self.file(index)
        if entry is None:
            return None
        parts = [self.string(entry["path"])]
        directory = entry["directory_index"].number if "directory_index" in entry else 0
        if 0 <= directory - self.first_index < len(self.directories):
            parts.append(self.string(self.directories[directory - self.first_index]))
        if directory or self.version < 5:
            parts.append(compilation_directory)
        path = parts[0]
        for part in parts[1:]:
            if part and not _ABSOLUTE_PATH.match(path):
                path = part + ("" if part.endswith("/") else "/") + path
        return path

    def steps(self) -> Iterator[Step]:
        return _Machine(self).run()

    def rows(self) -> Iterator[Row]:
        return (step.row for step in self.steps() if step.row)


def _classic_file(name: str, cursor: Cursor) -> FileEntry:
    numbers = {kind: Value("udata", cursor.uleb()) for kind in ("directory_index", "timestamp", "size")}
    return {"path": Value("string", text=name), **numbers}


class _Machine:
    """DWARF's line number state machine. Each instruction returns its own description."""

    def __init__(self, table: LineTable) -> None:
        self.table = table
        self.cursor = Cursor(table.cursor.section, table.program_offset)
        self.cursor.end = table.cursor.end
        self.state = Row(bool(table.default_is_stmt))
        self.emitted: Row | None = None

    def run(self) -> Iterator[Step]:
        while self.cursor.more:
            offset, opcode = self.cursor.offset, self.cursor.unsigned(1)
            self.emitted = None
            if opcode == 0:
                description = self._extended()
            elif opcode < self.table.opcode_base:
                description = self._standard(opcode)
            else:
                description = self._special(opcode)
            yield Step(offset, opcode, description, self.emitted)

    def _emit(self) -> None:
        row = self.emitted = self.state
        self.state = Row(row.is_stmt, row.address, row.line, row.column, row.file, row.isa, row.op_index)

    def _advance(self, operations: int) -> tuple[int, int]:
        state, before = self.state, self.state.op_index
        instructions, state.op_index = divmod(before + operations, self.table.operations_per_instruction or 1)
        distance = instructions * self.table.instruction_length
        state.address = (state.address + distance) & MASK64
        return distance, state.op_index - before

    def _add_lines(self, count: int) -> None:
        self.state.line = (self.state.line + count) & 0xFFFFFFFF

    def _split(self, opcode: int) -> tuple[int, int]:
        if not self.table.line_range:
            raise self.cursor.error("the line table's line_range is 0")
        return divmod(opcode - self.table.opcode_base, self.table.line_range)

    def _special(self, opcode: int) -> str:
        operations, lines = self._split(opcode)
        distance, slots = self._advance(operations)
        lines += self.table.line_base
        self._add_lines(lines)
        self._emit()
        return f"address += {distance},  line += {lines},  op-index += {slots}"

    def _standard(self, opcode: int) -> str:
        cursor, state, name = self.cursor, self.state, LINE_OPCODES[opcode]
        detail = ""
        match name:
            case "copy":
                self._emit()
            case "advance_pc":
                detail = "addr += {}, op-index += {}".format(*self._advance(cursor.uleb()))
            case "const_add_pc":
                detail = "addr += 0x{:016x}, op-index += {}".format(*self._advance(self._split(255)[0]))
            case "fixed_advance_pc":
                distance = cursor.unsigned(2)
                state.address, state.op_index = state.address + distance, 0
                detail = f"addr += 0x{distance:04x}, op-index = 0"
            case "advance_line":
                self._add_lines(cursor.sleb())
                detail = str(state.line)
            case "set_file" | "set_column" | "set_isa":
                number = cursor.uleb() & 0xFFFF
                setattr(state, name.removeprefix("set_"), number)
                detail = str(number)
            case "negate_stmt":
                state.is_stmt = not state.is_stmt
            case "set_basic_block" | "set_prologue_end" | "set_epilogue_begin":
                setattr(state, name.removeprefix("set_"), True)
            case _:
                operands = [
                    hexadecimal(cursor.uleb(), 8) for _ in range(self.table.operand_counts[opcode - 1])
                ]
                return "Unrecognized standard opcode" + (
                    f" (operands: {', '.join(operands)})" if operands else ""
                )
        return f"DW_LNS_{name} ({detail})" if detail else f"DW_LNS_{name}"

    def _extended(self) -> str:
        cursor, state = self.cursor, self.state
        length = cursor.uleb()
        if not length:
            return "Badly formed extended line op (length 0)"
        match opcode := cursor.unsigned(1):
            case 1:
                state.end_sequence = True
                self.emitted, self.state = state, Row(bool(self.table.default_is_stmt))
                return "DW_LNE_end_sequence"
            case 2:
                state.address, state.op_index = cursor.unsigned(length - 1), 0
                return f"DW_LNE_set_address ({hexadecimal(state.address, length - 1)})"
            case 4:
                state.discriminator = cursor.uleb()
                return f"DW_LNE_set_discriminator ({state.discriminator})"
        cursor.take(length - 1)
        return f"Unrecognized extended op 0x{opcode:02x} length {length}"
