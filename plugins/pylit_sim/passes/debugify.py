"""`debugify` and `check-debugify`: make up debug info, and report what the passes between them lost.

Every instruction gets a line of its own, and every value a variable, both numbered from 1. The two totals
are kept in `!llvm.debugify`.
"""

from __future__ import annotations

from collections.abc import Iterator

from pylit import Refusal
from pylit_sim.ir.dwarf_names import EMISSION_KINDS, ENCODINGS, LANGUAGES, SUBPROGRAM_FLAGS
from pylit_sim.ir.instructions import EXCEPTION_PADS, Call, DebugRecord, Instruction
from pylit_sim.ir.metadata import MDNode
from pylit_sim.ir.module import BasicBlock, Function, Module
from pylit_sim.ir.printer import Printer
from pylit_sim.ir.types import I32, VOID, IntType, is_scalable, is_sized
from pylit_sim.ir.values import ConstantInt, Value
from pylit_sim.passes.calls import intrinsic_name
from pylit_sim.passes.debug.variables import described_bits, is_signed
from pylit_sim.passes.kinds import PassContext
from pylit_sim.passes.records import elements_of

_EXACT_LINKAGES = ("external", "internal", "private")


def _exact_definitions(module: Module) -> list[Function]:
    """The functions that the linker cannot swap for another body."""
    return [each for each in module.functions if each.blocks and each.linkage in _EXACT_LINKAGES]


def _bits(module: Module, value: Value) -> int:
    if is_scalable(value.type):
        raise Refusal(f"debugify of a value of the scalable type '{value.type}' is not simulated")
    return 8 * module.layout.alloc_size(value.type) if is_sized(value.type) else 0


def debugify(context: PassContext) -> None:
    module = context.module
    if "llvm.dbg.cu" in module.named_metadata:
        context.log("ModuleDebugify: Skipping module with debug info\n")
        return
    maker = _Maker(module, context.debugify_atoms)
    for function in _exact_definitions(module):
        maker.describe(function)
    named, nodes = module.named_metadata, module.nodes
    named["llvm.dbg.cu"] = [maker.unit]
    named["llvm.debugify"] = [nodes.tuple([ConstantInt(I32, n)]) for n in (maker.lines, maker.variables)]
    if module.flag("Debug Info Version") is None:
        version = nodes.tuple([ConstantInt(I32, 2), "Debug Info Version", ConstantInt(I32, 3)])
        named.setdefault("llvm.module.flags", []).append(version)


class _Maker:
    def __init__(self, module: Module, atoms: bool) -> None:
        self._module = module
        self._atoms = atoms
        self._node = module.nodes.node
        self._file = self._node("DIFile", filename=module.identifier, directory="/")
        self.unit = self._node(
            "DICompileUnit",
            distinct=True,
            language=LANGUAGES["DW_LANG_C"],
            file=self._file,
            producer="debugify",
            isOptimized=True,
            emissionKind=EMISSION_KINDS["FullDebug"],
        )
        self.lines = self.variables = 0

    def describe(self, function: Function) -> None:
        subprogram = self._subprogram(function)
        function.metadata = [("dbg", subprogram), *(each for each in function.metadata if each[0] != "dbg")]
        for instruction in function.instructions():
            self.lines += 1
            group, rank = (self.lines, 1) if self._atoms else (0, 0)
            instruction.debug_loc = self._node(
                "DILocation", line=self.lines, column=1, scope=subprogram, atomGroup=group, atomRank=rank
            )
        variables = [variable for block in function.blocks for variable in self._describe_values(block)]
        if not variables:
            entry = function.blocks[0]
            last = entry.instructions[_last_position(entry)]
            variables.append(self._add_record(ConstantInt(I32, 0) if last.type is VOID else last, last, last))
        subprogram.fields["retainedNodes"] = self._module.nodes.tuple(variables)

    def _subprogram(self, function: Function) -> MDNode:
        flags = ["Definition", "Optimized"]
        if function.has_local_linkage:
            flags.append("LocalToUnit")
        return self._node(
            "DISubprogram",
            distinct=True,
            name=function.name,
            linkageName=function.name,
            file=self._file,
            line=self.lines + 1,
            scopeLine=self.lines + 1,
            type=self._node("DISubroutineType", types=self._module.nodes.tuple()),
            spFlags=sum(SUBPROGRAM_FLAGS[f"DISPFlag{flag}"] for flag in flags),
            unit=self.unit,
            keyInstructions=self._atoms,
        )

    def _describe_values(self, block: BasicBlock) -> Iterator[MDNode]:
        instructions = block.instructions
        phi_count = sum(instruction.opcode == "phi" for instruction in instructions)
        if instructions[phi_count].opcode in EXCEPTION_PADS:
            return
        for position, instruction in enumerate(instructions[: _last_position(block)]):
            if instruction.type is not VOID:
                yield self._add_record(instruction, instruction, instructions[max(position + 1, phi_count)])

    def _add_record(self, value: Value, source: Instruction, before: Instruction) -> MDNode:
        """Give the value a new variable, on the line of `source`."""
        self.variables += 1
        bits, location = _bits(self._module, value), source.debug_loc
        assert location is not None
        variable = self._node(
            "DILocalVariable",
            name=str(self.variables),
            scope=location.get("scope"),
            file=self._file,
            line=location.get("line"),
            type=self._node(
                "DIBasicType", name=f"ty{bits}", size=bits, encoding=ENCODINGS["DW_ATE_unsigned"]
            ),
        )
        record = DebugRecord("value", value, variable, self._module.nodes.expression(), location)
        before.records = (*before.records, record)
        return variable


def _last_position(block: BasicBlock) -> int:
    """The index of the terminator, or of a call that nothing may part from it."""
    for position, instruction in enumerate(block.instructions):
        if isinstance(instruction, Call) and (
            instruction.tail == "musttail" or intrinsic_name(instruction) == "llvm.experimental.deoptimize"
        ):
            return position
    return len(block.instructions) - 1


def check_debugify(context: PassContext) -> None:
    module, log = context.module, context.log
    totals = [
        element.unsigned
        for node in module.named_metadata.get("llvm.debugify", ())
        for element in node.elements
        if isinstance(element, ConstantInt)
    ]
    if len(totals) != 2:
        log("CheckModuleDebugify: Skipping module without debugify metadata\n")
        return
    printer = Printer(module)
    lines, variables, verdict = set(), set(), "PASS"
    for function in _exact_definitions(module):
        for instruction in function.instructions():
            if instruction.debug_loc:
                lines.add(instruction.debug_loc.get("line"))
            elif instruction.opcode != "phi":
                text = printer.instruction(instruction)
                log(f"WARNING: Instruction with empty DebugLoc in function {function.name} --{text}\n")
        for record in (record for each in function.instructions() for record in each.records):
            if record.kind in ("value", "assign") and record.variable:
                if fault := _size_fault(module, record):
                    log(f"ERROR: {fault}: {printer.record(record).lstrip()}\n")
                    verdict = "FAIL"
                else:
                    variables.add(record.variable.get("name"))
    log("".join(f"WARNING: Missing line {n}\n" for n in range(1, totals[0] + 1) if n not in lines))
    log(
        "".join(
            f"WARNING: Missing variable {n}\n" for n in range(1, totals[1] + 1) if str(n) not in variables
        )
    )
    log(f"CheckModuleDebugify: {verdict}\n")


def _size_fault(module: Module, record: DebugRecord) -> str:
    value = record.location
    if elements_of(record.expression) or not isinstance(value, Value):
        return ""
    actual, wanted = _bits(module, value), described_bits(record)
    if not actual or not wanted:
        return ""
    fits = (
        actual >= wanted or not is_signed(record.variable)
        if isinstance(value.type, IntType)
        else actual == wanted
    )
    return "" if fits else f"dbg.value operand has size {actual}, but its variable has size {wanted}"
