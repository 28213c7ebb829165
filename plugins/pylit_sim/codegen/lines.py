"""Which instructions begin a row of the line table, and with which flags."""

from __future__ import annotations

from collections.abc import Iterator

from pylit_sim.codegen.code import Code, Part
from pylit_sim.codegen.machine import DESTROY, SETUP, DebugValue, MachineBlock, MachineInstruction
from pylit_sim.codegen.statements import jump_targets, key_instructions, line_of
from pylit_sim.dwarf.facts import Row
from pylit_sim.dwarf.nodes import linked
from pylit_sim.ir.metadata import MDNode
from pylit_sim.ir.types import VOID

_MARKS = ("DBG_VALUE", "DBG_LABEL")
_MOVES = ("COPY", "SPILL", "RELOAD")


def _place(location: MDNode | None) -> tuple[object, ...]:
    """What tells two locations apart, leaving aside their atoms."""
    return tuple(map(location.get, ("line", "column", "scope", "inlinedAt"))) if location else ()


class LineRows:
    """`rows` has each row by the position of its instruction; `opening` is the row of the function itself."""

    def __init__(self, code: Code, subprogram: MDNode, version: int) -> None:
        self.rows: dict[int, Row] = {}
        self._code = code
        self._version = version
        self._options = code.function.options
        self._bodies = {block: list(self._body(block)) for block in code.function.blocks}
        self._has_atoms = subprogram.fields["keyInstructions"] and self._options.key_instructions
        self._statements = (key_instructions if self._has_atoms else jump_targets)(self._bodies)
        start = code.parts[0].span.start.offset
        self._last = Row(start, linked(subprogram, "file"), subprogram.fields["scopeLine"], is_statement=True)
        self._last_located: MDNode | None = None  # the last location that had a line
        self._prologue_end = self._find_prologue_end()
        has_prologue = self._prologue_end is None or any(
            code.instructions[p].opcode not in _MARKS for p in range(self._prologue_end)
        )
        # Taking the arguments counts as a prologue even if it needs no copy, since in LLVM it often does:
        # always in unoptimized code, and otherwise to get one of them into the result's register.
        source = code.function.source
        has_prologue |= bool(source.args) and not (
            self._options.optimize and source.value_type.result is VOID
        )
        self.opening = self._last if has_prologue else None
        self._has_locations = any(each.location for body in self._bodies.values() for _, each in body)
        for block, body in self._bodies.items():
            if self._options.block_sections and block.number:
                self._last_located = None  # A section's first line is always stated.
            epilogue = next((p for p, each in body if each.phase == DESTROY and each.location), None)
            for position, instruction in body:
                self._visit(
                    position, instruction, block.number > 0 and position == body[0][0], position == epilogue
                )

    def of_part(self, part: Part) -> list[Row]:
        rows = [self.rows[position] for position in range(part.first, part.end) if position in self.rows]
        return [self.opening, *rows] if self.opening and part is self._code.parts[0] else rows

    def _body(self, block: MachineBlock) -> Iterator[tuple[int, MachineInstruction]]:
        for position, instruction in enumerate(block.instructions, self._code.block_starts[block.number]):
            if not isinstance(instruction, DebugValue) and instruction.phase != SETUP:
                yield position, instruction

    def _find_prologue_end(self) -> int | None:
        """The first instruction with a line, as far as control surely gets; else the first that does work."""
        fallback, predecessors = None, self._code.function.predecessors()
        for block, body in self._bodies.items():
            if len(predecessors[block.number]) > 1:
                break
            for position, instruction in body:
                if line_of(instruction):
                    return position
                if fallback is None and instruction.opcode not in _MOVES and not block.number:
                    fallback = position
            if body and (body[-1][1].is_branch or not block.successors):
                break
        return fallback

    def _visit(
        self, position: int, instruction: MachineInstruction, begins_block: bool, begins_epilogue: bool
    ) -> None:
        location, last, offset = instruction.location, self._last, self._code.offsets[position]
        ends_prologue = position == self._prologue_end
        if location is None:
            policy = self._options.unknown_locations if self._has_locations else "Disable"
            if ends_prologue:
                self._add(position, last._replace(offset=offset, is_statement=True, prologue_end=True))
            elif last.line and (policy == "Enable" or (policy == "Default" and begins_block)):
                self._add(position, Row(offset, last.file, 0, last.column))  # It must not inherit a line.
            return
        line, scope, previous = line_of(instruction), location.fields["scope"], self._last_located
        is_same = _place(location) == _place(previous) and bool(last.line)
        is_statement = position in self._statements or ends_prologue
        if not self._has_atoms:
            is_statement |= line != (previous.fields["line"] if previous else last.line)
        if (is_same and not (is_statement or begins_epilogue)) or not (line or last.line):
            return
        file, column = linked(scope, "file"), location.fields["column"]
        discriminator = (scope.get("discriminator") or 0) if line and self._version >= 4 else 0
        flags = (is_statement and line > 0, ends_prologue, begins_epilogue)
        self._add(position, Row(offset, file, line, column, discriminator, *flags, location))
        self._last_located = location if line else previous

    def _add(self, position: int, row: Row) -> None:
        self._last = self.rows[position] = row
