"""A function in the assembly listing. The directives are an assembler's; the instructions are machine IR."""

from __future__ import annotations

from collections.abc import Mapping

from pylit_sim.codegen.code import Code
from pylit_sim.codegen.machine import (
    DebugValue,
    GlobalAddress,
    InSlot,
    MachineBlock,
    MachineInstruction,
    Operand,
    SlotAddress,
)
from pylit_sim.codegen.printer import number_text, with_offset
from pylit_sim.codegen.target import Register
from pylit_sim.dwarf.assembly import Section, Symbol
from pylit_sim.dwarf.facts import Number, Row
from pylit_sim.dwarf.line_table import LineTable
from pylit_sim.dwarf.nodes import block_of, linked
from pylit_sim.ir.expressions import operations
from pylit_sim.ir.module import GlobalValue


class Listing:
    def __init__(self, symbols: Mapping[GlobalValue, Symbol], verbose: bool) -> None:
        self._symbols = symbols
        self._verbose = verbose
        self._is_statement = True  # An assembler keeps this flag from one .loc to the next.

    def row(self, section: Section, row: Row, files: LineTable, with_flags: bool) -> None:
        words = [f"{files.file_number(row.file)} {row.line} {row.column}"]
        if with_flags:
            words += ["prologue_end"] * row.prologue_end + ["epilogue_begin"] * row.epilogue_begin
            words += [f"is_stmt {row.is_statement:d}"] * (row.is_statement != self._is_statement)
            words += [f"discriminator {row.discriminator}"] * bool(row.discriminator)
            self._is_statement = row.is_statement
        name = row.file.get("filename") if row.file else ""
        section.say("\t.loc\t" + " ".join(words), f"{name}:{row.line}:{row.column}".replace("\n", " "))

    def body(self, section: Section, code: Code, rows: Mapping[int, Row], files: LineTable | None) -> None:
        function = code.function
        labels = {position: label for label, position in code.label_positions.items()}
        for block, start in zip(function.blocks, code.block_starts, strict=False):
            if block.number:
                section.say(self._operand(code, block) + ":", block.name and "%" + block.name)
            for position, instruction in enumerate(block.instructions, start):
                if position in labels:
                    section.say(labels[position].name + ":")
                if files and position in rows:
                    self.row(section, rows[position], files, function.options.extended_loc)
                if not isinstance(instruction, DebugValue):
                    section.say(self._instruction(code, instruction))
                elif self._verbose:
                    section.say(f"\t{function.target.comment_mark}{self._debug_value(code, instruction)}")

    def _instruction(self, code: Code, instruction: MachineInstruction) -> str:
        operands = ", ".join(
            self._operand(code, operand) for operand in (*instruction.defs, *instruction.uses)
        )
        return f"\t{instruction.opcode.lower()}\t{operands}".rstrip()

    def _debug_value(self, code: Code, value: DebugValue) -> str:
        scope = linked(value.entity.node, "scope")
        owner = block_of(scope).get("name") if scope else None
        name = (f"{owner}:" if owner else "") + value.entity.node.fields["name"]
        if value.opcode == "DBG_LABEL":
            return f"DEBUG_LABEL: {name}"
        steps = [
            " ".join(map(str, (f"DW_OP_{op}", *arguments)))
            for op, _, arguments in operations(value.expression.elements)
        ]
        places = ", ".join(self._operand(code, use) for use in value.uses)
        places = f"[{places}]" if value.indirect else places
        return f"DEBUG_VALUE: {name} <- " + (f"[{', '.join(steps)}] " if steps else "") + places

    def _operand(self, code: Code, operand: Operand) -> str:
        if isinstance(operand, Register):
            return "$" + operand.name
        if isinstance(operand, Number):
            return number_text(operand)
        if isinstance(operand, SlotAddress):
            return f"{self._operand(code, operand.slot.base)}{operand.slot.offset + operand.offset:+}"
        if isinstance(operand, InSlot):
            return f"[{self._operand(code, SlotAddress(operand.slot))}]"
        if isinstance(operand, GlobalAddress):
            value = operand.value
            return with_offset(value if isinstance(value, str) else self._symbols[value].name, operand.offset)
        return (
            f".LBB{code.function.number}_{operand.number}" if isinstance(operand, MachineBlock) else "undef"
        )
