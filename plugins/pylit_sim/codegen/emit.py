"""Puts finished functions into sections, and tells the DWARF writer about them."""

from __future__ import annotations

from collections.abc import Iterator

from pylit import Refusal
from pylit_sim.codegen.code import Code
from pylit_sim.codegen.history import History
from pylit_sim.codegen.lines import LineRows
from pylit_sim.codegen.listing import Listing
from pylit_sim.codegen.machine import GlobalAddress, MachineFunction
from pylit_sim.codegen.options import Options
from pylit_sim.codegen.scopes import ScopeMap
from pylit_sim.codegen.symbols import announce, make_symbols, place_aliases, place_variables, section_for
from pylit_sim.codegen.target import Register, Target
from pylit_sim.codegen.values import Shapes
from pylit_sim.dwarf.assembly import Assembly, Section, quote
from pylit_sim.dwarf.elf import write_elf
from pylit_sim.dwarf.entries import Unit
from pylit_sim.dwarf.facts import CallSite, FunctionFacts
from pylit_sim.dwarf.settings import Settings
from pylit_sim.dwarf.writer import DebugWriter
from pylit_sim.ir.layout import align_up
from pylit_sim.ir.metadata import MDNode
from pylit_sim.ir.module import Function, Module

_STRICTEST_ALIGNMENT = 1 << 20


class Emitter:
    def __init__(
        self, module: Module, target: Target, options: Options, settings: Settings, assembly: Assembly
    ) -> None:
        self._module = module
        self._target = target
        self._options = options
        self._settings = settings
        self._assembly = assembly
        self._symbols = make_symbols(module)
        self._listing = Listing(self._symbols, assembly.verbose)
        assembly.say(f"\t.file\t{quote(module.source_filename)}")
        place_variables(module, assembly, self._symbols, options)
        self._debug = DebugWriter(module, assembly, settings, self._symbols)

    def add_function(self, function: MachineFunction) -> None:
        source, symbol = function.source, self._symbols[function.source]
        alignment = max(source.align, self._target.function_alignment)
        if alignment > _STRICTEST_ALIGNMENT:
            raise Refusal(f"a function aligned to more than {_STRICTEST_ALIGNMENT} bytes is not simulated")
        section = section_for(self._assembly, source, ".text", "ax", self._options.function_sections)
        code = Code(function, self._assembly, section, align_up(section.size, alignment))
        unit, lines = self._debug.unit_of(source), None
        if unit and source.subprogram:
            lines = self._describe(code, unit, source.subprogram)
        else:
            self._debug.skip_function(section)
        announce(self._assembly, section, symbol, alignment)
        self._fill(section, code.span.start.offset)
        section.place(symbol, "@" + symbol.name)
        symbol.size = code.span.size
        self._fill(section, code.span.end.offset)
        if section.listed:
            self._list(section, code, unit, lines)

    def _fill(self, section: Section, end: int) -> None:
        filler, size = self._target.encoding.filler, end - section.size
        section.data += (filler * (size // len(filler) + 1))[:size]

    def _describe(self, code: Code, unit: Unit, subprogram: MDNode) -> LineRows:
        function, settings = code.function, self._settings
        scopes = ScopeMap(code, subprogram)
        History(code, self._symbols, settings.debugger != "sce" and settings.allows(5)).add_locals(scopes)
        base = self._target.frame_pointer if function.has_frame_pointer else self._target.stack_pointer
        calls = _call_sites(code)
        facts = FunctionFacts(
            code.span,
            subprogram,
            scopes.in_order if scopes.positions else (),
            base.dwarf_number,
            function.has_frame_pointer,
            calls,
        )
        lines = LineRows(code, subprogram, settings.version)
        self._debug.add_function(unit, facts, [*filter(None, [lines.opening]), *lines.rows.values()])
        return lines

    def _list(self, section: Section, code: Code, unit: Unit | None, lines: LineRows | None) -> None:
        name = self._symbols[code.function.source].name
        section.say(code.span.start.name + ":")
        if unit and lines and lines.opening:
            self._listing.row(section, lines.opening, unit.lines, self._options.extended_loc)
        self._listing.body(section, code, lines.rows if lines else {}, unit.lines if unit else None)
        section.say(code.span.end.name + ":")
        section.say(f"\t.size\t{name}, {code.span.end.name}-{name}")

    def finish(self) -> bytes:
        place_aliases(self._module, self._assembly, self._symbols, Shapes(self._module.layout, self._target))
        self._debug.finish()
        if self._assembly.lines is not None:
            return self._assembly.listing()
        return write_elf(self._assembly, self._target.elf, self._module.source_filename)


def _call_sites(code: Code) -> Iterator[CallSite]:
    for position, instruction in enumerate(code.instructions):
        if instruction.call is None:
            continue
        operand = instruction.uses[0]
        callee: MDNode | int | None = operand.dwarf_number if isinstance(operand, Register) else None
        if isinstance(operand, GlobalAddress) and isinstance(operand.value, Function):
            callee = operand.value.subprogram
        allocated = instruction.call.metadata.get("heapallocsite")
        if callee is not None or allocated:
            span, is_clobbered = (
                code.between(position, position + 1),
                operand in code.function.target.clobbered,
            )
            yield CallSite(callee, is_clobbered, span, instruction.opcode == "TAIL_CALL", allocated)
