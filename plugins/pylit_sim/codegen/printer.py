"""Machine IR as text, in the manner of LLVM's .mir files."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property

from pylit_sim.codegen.machine import (
    DebugValue,
    GlobalAddress,
    InSlot,
    MachineBlock,
    MachineFunction,
    MachineInstruction,
    Operand,
    Slot,
    SlotAddress,
    VirtualRegister,
)
from pylit_sim.codegen.target import Register
from pylit_sim.dwarf.facts import Number
from pylit_sim.dwarf.listing import with_offset
from pylit_sim.ir.metadata import MDNode
from pylit_sim.ir.module import Module
from pylit_sim.ir.printer import Printer
from pylit_sim.ir.spelling import identifier


def number_text(number: Number) -> str:
    return f"{number.pattern:#x}" if number.is_float or number.bits > 64 else str(number.signed)


def _operand(operand: Operand) -> str:
    if isinstance(operand, VirtualRegister):
        return f"%{operand.number}"
    if isinstance(operand, Register):
        return "$" + operand.name
    if isinstance(operand, Number):
        return number_text(operand)
    if isinstance(operand, SlotAddress):
        return with_offset(f"%stack.{operand.slot.number}", operand.offset)
    if isinstance(operand, InSlot):
        return f"[%stack.{operand.slot.number}]"
    if isinstance(operand, GlobalAddress):
        value = operand.value
        return with_offset(
            "&" + value if isinstance(value, str) else "@" + identifier(value.name), operand.offset
        )
    return f"%bb.{operand.number}" if operand else "$noreg"


def _quoted(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


class MachinePrinter:
    def __init__(self, module: Module) -> None:
        self._module = module

    @cached_property
    def _numbered(self) -> tuple[Printer, str]:
        """Nodes have the numbers that they have in the printed module."""
        printer = Printer(self._module)
        return printer, printer.whole_module()

    def _metadata(self, node: MDNode) -> str:
        return self._numbered[0].metadata(node)

    def module_document(self) -> str:
        return "--- |\n" + "".join(f"  {line}\n" for line in self._numbered[1].split("\n")) + "...\n"

    def function_document(self, function: MachineFunction) -> str:
        variables: dict[Slot, DebugValue] = {}
        for value in function.stack_variables:
            if isinstance(value.uses[0], SlotAddress):
                variables.setdefault(value.uses[0].slot, value)
        lines = [
            "---",
            f"name:            {identifier(function.source.name)}",
            "frameInfo:",
            f"  stackSize:       {function.stack_size}",
            f"  maxAlignment:    {function.alignment}",
            f"  hasCalls:        {str(function.has_calls).lower()}",
            "stack:" if function.slots else "stack:           []",
            *(self._slot(slot, variables.get(slot)) for slot in function.slots),
            "body:             |",
            *("  " + line for line in self._body(function)),
            "...\n",
        ]
        return "\n".join(lines)

    def dump(self, function: MachineFunction, title: str) -> str:
        name = function.source.name
        body = "\n".join(self._body(function))
        subject = f"code for function {name}"
        return f"# {title}:\n# Machine {subject}:\n{body}\n# End machine {subject}.\n\n"

    def _slot(self, slot: Slot, variable: DebugValue | None) -> str:
        fields = [f"id: {slot.number}", f"name: {_quoted(slot.name)}", f"type: {slot.kind}"]
        fields += [f"base: '${slot.base.name}'"] if slot.base else []
        fields += [f"offset: {slot.offset}", f"size: {slot.size}", f"alignment: {slot.alignment}"]
        if variable:
            nodes = {
                "variable": variable.entity.node,
                "expression": variable.expression,
                "location": variable.location,
            }
            fields += [f"debug-info-{name}: {_quoted(self._metadata(node))}" for name, node in nodes.items()]
        return f"  - {{ {', '.join(fields)} }}"

    def _body(self, function: MachineFunction) -> Iterator[str]:
        for block in function.blocks:
            name = "." + identifier(block.name) if block.name else ""
            yield f"bb.{block.number}{name}{' (landing-pad)' if block.is_landing_pad else ''}:"
            if block.successors:
                yield "  successors: " + _operands(block.successors)
            yield from ("  " + self.instruction(instruction) for instruction in block.instructions)
            yield ""

    def instruction(self, instruction: MachineInstruction) -> str:
        results = ", ".join(
            _operand(result) + (f":{result.bank.name}" if isinstance(result, VirtualRegister) else "")
            for result in instruction.defs
        )
        opcode, operands = instruction.opcode, [*map(_operand, instruction.uses)]
        if isinstance(instruction, DebugValue):
            variable, expression = (
                self._metadata(instruction.entity.node),
                self._metadata(instruction.expression),
            )
            if opcode == "DBG_LABEL":
                operands = [variable]
            elif len(operands) == 1:
                operands += ["0" if instruction.indirect else "$noreg", variable, expression]
            else:
                opcode, operands = "DBG_VALUE_LIST", [variable, expression, *operands]
        if instruction.location:
            operands.append("debug-location " + self._metadata(instruction.location))
        return " ".join(
            filter(None, (results and results + " =", instruction.phase, opcode, ", ".join(operands)))
        )


def _operands(blocks: Sequence[MachineBlock]) -> str:
    return ", ".join(map(_operand, blocks))
