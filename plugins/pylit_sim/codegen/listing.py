"""A function in the assembly listing. The directives are an assembler's; the instructions are machine IR."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from pylit_sim.codegen.code import Code, Part
from pylit_sim.codegen.lines import LineRows
from pylit_sim.codegen.machine import (
    DebugValue,
    GlobalAddress,
    InSlot,
    MachineBlock,
    MachineInstruction,
    Operand,
    SlotAddress,
)
from pylit_sim.codegen.printer import number_text
from pylit_sim.codegen.symbols import export, say_size, say_type, say_visibility
from pylit_sim.codegen.target import Register
from pylit_sim.dwarf.assembly import Assembly, Symbol
from pylit_sim.dwarf.call_frames import Rule
from pylit_sim.dwarf.facts import Number, Row
from pylit_sim.dwarf.line_table import LineTable
from pylit_sim.dwarf.listing import with_offset
from pylit_sim.dwarf.nodes import block_of, chain, linked
from pylit_sim.ir.expressions import operations
from pylit_sim.ir.module import GlobalValue
from pylit_sim.ir.spelling import identifier


def _place_text(row: Row) -> str:
    """A row's comment: where it is, and where that is inlined."""
    if row.location is None or not row.line:
        return f"{row.file.get('filename') if row.file else ''}:{row.line}:{row.column}"
    places = []
    for location in chain(row.location, "inlinedAt"):
        file, line, column = (
            linked(location.fields["scope"], "file"),
            location.fields["line"],
            location.fields["column"],
        )
        places.append(f"{file.get('filename') if file else ''}:{line}" + (f":{column}" if column else ""))
    return " @[ ".join(places) + "".join(" ]" for _ in places[1:])


def _rule_text(rule: Rule) -> str:
    return f"\t.cfi_{rule.name} " + ", ".join(str(operand) for operand in rule[1:] if operand is not None)


class FunctionLister:
    """`frame_sections` are those that the .cfi directives are for."""

    def __init__(
        self,
        assembly: Assembly,
        symbols: Mapping[GlobalValue, Symbol],
        has_debug_info: bool,
        frame_sections: Sequence[str],
    ) -> None:
        self._assembly = assembly
        self._symbols = symbols
        self._has_debug_info = has_debug_info
        self._unnamed_sections = frame_sections if ".debug_frame" in frame_sections else ()
        self._is_statement = True  # An assembler keeps this flag from one .loc to the next.

    def begin(self, code: Code, alignment: int) -> None:
        assembly, (section, symbol, _, _, span) = self._assembly, code.parts[0]
        name = code.function.source.name.removeprefix("\1")
        assembly.enter(section)
        assembly.comment("-- Begin function " + name)
        say_visibility(assembly, symbol)
        export(assembly, symbol)
        assembly.say(f"\t.p2align\t{alignment.bit_length() - 1}")
        say_type(assembly, symbol)
        assembly.say(f"{symbol}:", "@" + identifier(code.function.source.name or 0))
        if self._has_debug_info:
            assembly.say(f"{span.start}:")

    def body(
        self,
        code: Code,
        rules: Mapping[int, Sequence[Rule]] | None,
        lines: LineRows | None = None,
        files: LineTable | None = None,
    ) -> None:
        """`rules` is None if the function has no call frame information."""
        assembly = self._assembly
        if assembly.listing is None:
            return
        before: dict[int, list[str | Row]] = {at: [f"{label}:"] for label, at in code.label_positions.items()}
        for position, some in (rules or {}).items():
            before.setdefault(position, []).extend(map(_rule_text, some))
        for position, row in lines.rows.items() if lines else ():
            before.setdefault(position, []).append(row)
        if lines and lines.opening and files:
            self._row(code, lines.opening, files)
        blocks = code.function.blocks
        targets = {
            use
            for instruction in code.instructions
            for use in instruction.uses
            if isinstance(use, MachineBlock)
        }
        for part, own in zip(code.parts, [[b] for b in blocks] if code.parts[1:] else [blocks], strict=True):
            self._open(code, part, rules is not None)
            for block in own:
                if block in targets or block.is_landing_pad:
                    assembly.say(self._operand(code, block) + ":", block.name and "%" + block.name)
                elif assembly.listing.verbose:
                    mark = assembly.platform.comment_mark
                    assembly.say(f"{mark} %bb.{block.number}:", block.name and "%" + block.name)
                self._block(code, block, before, files)
            self._close(part, rules is not None)

    def _open(self, code: Code, part: Part, has_rules: bool) -> None:
        if part is not code.parts[0]:
            part.section.say(f"{part.symbol}:")
        if has_rules and self._unnamed_sections:
            self._assembly.say("\t.cfi_sections " + ", ".join(self._unnamed_sections))
            self._unnamed_sections = ()
        if has_rules:
            self._assembly.say("\t.cfi_startproc")

    def _close(self, part: Part, has_rules: bool) -> None:
        assembly = self._assembly
        if self._has_debug_info or not assembly.platform.is_macho:
            assembly.say(f"{part.span.end}:")
        say_size(assembly, part.symbol, f"{part.span.end}-{part.symbol}")
        if has_rules:
            assembly.say("\t.cfi_endproc")

    def _block(
        self,
        code: Code,
        block: MachineBlock,
        before: Mapping[int, Sequence[str | Row]],
        files: LineTable | None,
    ) -> None:
        assembly = self._assembly
        for position, instruction in enumerate(block.instructions, code.block_starts[block.number]):
            for item in before.get(position, ()):
                if isinstance(item, str):
                    assembly.say(item)
                elif files:
                    self._row(code, item, files)
            if not isinstance(instruction, DebugValue):
                assembly.say(self._instruction(code, instruction))
            elif assembly.listing and assembly.listing.verbose:
                assembly.say(f"\t{assembly.platform.comment_mark}{self._debug_value(code, instruction)}")

    def _row(self, code: Code, row: Row, files: LineTable) -> None:
        words = [f"{files.file_number(row.file)} {row.line} {row.column}"]
        if code.function.options.extended_loc:
            flags = {
                "prologue_end": row.prologue_end,
                "epilogue_begin": row.epilogue_begin,
                f"is_stmt {row.is_statement:d}": row.is_statement != self._is_statement,
                f"discriminator {row.discriminator}": row.discriminator,
            }
            words += [flag for flag, is_set in flags.items() if is_set]
            self._is_statement = row.is_statement
        self._assembly.say("\t.loc\t" + " ".join(words), _place_text(row))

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
            return with_offset(value if isinstance(value, str) else str(self._symbols[value]), operand.offset)
        if isinstance(operand, MachineBlock):
            return f"{self._assembly.platform.label_prefix}BB{code.function.number}_{operand.number}"
        return "undef"
