"""Puts finished functions into sections, tells the DWARF writer about them, and makes the output."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from pylit import Refusal
from pylit_sim.codegen.call_sites import call_sites
from pylit_sim.codegen.code import Code
from pylit_sim.codegen.frame import asks_for_frame_pointer
from pylit_sim.codegen.history import History
from pylit_sim.codegen.initializers import Initializers
from pylit_sim.codegen.lines import LineRows
from pylit_sim.codegen.listing import FunctionLister
from pylit_sim.codegen.machine import MachineFunction
from pylit_sim.codegen.options import Options
from pylit_sim.codegen.scopes import ScopeMap
from pylit_sim.codegen.sections import Sections, default_header
from pylit_sim.codegen.symbols import is_emitted, make_symbols, place_aliases, say_declarations
from pylit_sim.codegen.target import Target
from pylit_sim.codegen.triples import macho_cpu
from pylit_sim.codegen.unwinding import convention, frame_rules, needs_unwind_table
from pylit_sim.codegen.values import Shapes
from pylit_sim.codegen.variables import Variables, write_notes
from pylit_sim.dwarf import coff_format
from pylit_sim.dwarf.assembly import Assembly, Section, Symbol
from pylit_sim.dwarf.call_frames import Frame, Rule, write_debug_frame, write_eh_frame
from pylit_sim.dwarf.coff import write_coff
from pylit_sim.dwarf.elf import write_elf
from pylit_sim.dwarf.facts import FunctionFacts
from pylit_sim.dwarf.listing import quote
from pylit_sim.dwarf.macho import write_macho
from pylit_sim.dwarf.nodes import has_flag
from pylit_sim.dwarf.platform import Header
from pylit_sim.dwarf.settings import Settings
from pylit_sim.dwarf.writer import DebugWriter, debug_units
from pylit_sim.ir.metadata import MDNode
from pylit_sim.ir.module import Module
from pylit_sim.ir.values import BlockAddress

_STRICTEST_ALIGNMENT = 1 << 20
_EH_FRAMES = (
    Header(".eh_frame", "a"),
    Header("__TEXT,__eh_frame", "no_toc+strip_static_syms+live_support", "coalesced"),
)


class Emitter:
    def __init__(
        self, module: Module, target: Target, options: Options, settings: Settings, assembly: Assembly
    ) -> None:
        self._module = module
        self._target = target
        self._options = options
        self._settings = settings
        self._assembly = assembly
        self._is_macho = assembly.platform.is_macho
        self._is_coff = assembly.platform.format == "coff"
        self._symbols = make_symbols(module, assembly.platform)
        self._sections = Sections(module, options, self._is_macho)
        self._block_labels: dict[BlockAddress, Symbol] = {}
        self._has_debug_info = bool(debug_units(module))
        self._frames: list[Frame] = []
        self._frame_sections = self._choose_frame_sections()
        self._lister = FunctionLister(assembly, self._symbols, self._has_debug_info, self._frame_sections)
        self._block_section_count = 0
        text = assembly.section(default_header("code", self._is_macho))
        if self._is_macho:
            assembly.enter(text)
        else:
            source = Symbol(module.source_filename.rpartition("/")[2])
            source.kind = "file"
            assembly.symbols.append(source)
            assembly.say(f"\t.file\t{quote(source.name)}")
        self._debug = DebugWriter(module, assembly, settings, self._symbols)

    def _choose_frame_sections(self) -> list[str]:
        """A debugger makes do with .eh_frame, where there is one."""
        target, is_forced = self._target, self._options.force_debug_frame
        functions = filter(is_emitted, self._module.functions)
        unwinds = (
            target.has_eh_frame and bool(target.elf.relative32) and any(map(needs_unwind_table, functions))
        )
        if self._is_coff or (self._is_macho and not target.has_eh_frame):
            return []  # Windows and Apple's ARM systems have their own ways to unwind.
        wanted = {".eh_frame": unwinds, ".debug_frame": is_forced or (self._has_debug_info and not unwinds)}
        return [name for name, is_wanted in wanted.items() if is_wanted]

    def add_function(self, function: MachineFunction) -> None:
        source, symbol = function.source, self._symbols[function.source]
        alignment = max(source.align, self._target.function_alignment)
        if alignment > _STRICTEST_ALIGNMENT:
            raise Refusal(f"a function aligned to more than {_STRICTEST_ALIGNMENT} bytes is not simulated")
        sections = self._sections_of(function)
        sections[0].alignment = max(sections[0].alignment, alignment)
        self._fill(sections[0], -sections[0].size % alignment)
        code = Code(function, self._assembly, sections, symbol)
        for block, start in zip(function.blocks, code.block_starts, strict=False):
            if block.address:
                self._block_labels[block.address] = code.label(start)
        rules = self._unwind(code)
        self._lister.begin(code, alignment)
        if source.subprogram and self._debug.describes(source):
            self._describe(code, source.subprogram, rules)
        else:
            self._lister.body(code, rules)
            for section in sections:
                self._debug.skip_code(section)
        self._assembly.say("", "-- End function")
        symbol.size = code.parts[0].span.size
        for part in code.parts:
            self._fill(part.section, part.span.size)

    def _sections_of(self, function: MachineFunction) -> list[Section]:
        headers = [self._sections.header(function.source)]
        for _ in function.blocks[1:] if self._options.block_sections else ():
            self._block_section_count += 1
            headers.append(headers[0]._replace(unique=self._block_section_count))
        return [self._assembly.section(header) for header in headers]

    def _fill(self, section: Section, size: int) -> None:
        filler = self._target.encoding.filler
        section.data += (filler * (size // len(filler) + 1))[:size]

    def _unwind(self, code: Code) -> Mapping[int, Sequence[Rule]] | None:
        """None if the function is to have no call frame information."""
        is_debugged = self._has_debug_info or self._options.force_debug_frame
        if not (self._frame_sections and (is_debugged or needs_unwind_table(code.function.source))):
            return None
        rules = frame_rules(code)
        for part in code.parts:
            positions = filter(rules.__contains__, range(part.first, part.end))
            self._frames.append(
                Frame(part.span, [(code.offsets[at], rule) for at in positions for rule in rules[at]])
            )
        return rules

    def _describe(self, code: Code, subprogram: MDNode, rules: Mapping[int, Sequence[Rule]] | None) -> None:
        function, settings, unit = code.function, self._settings, self._debug.unit_of(subprogram)
        scopes = ScopeMap(code, subprogram)
        History(code, self._symbols, settings.entry_values).add_locals(scopes)
        base = self._target.frame_pointer if function.has_frame_pointer else self._target.stack_pointer
        describes_calls = has_flag(subprogram, "AllCallsDescribed")
        facts = FunctionFacts(
            [part.span for part in code.parts],
            subprogram,
            scopes.in_order if scopes.positions else (),
            base.dwarf_number,
            not asks_for_frame_pointer(function),
            list(call_sites(code, settings.call_parameters)) if describes_calls else (),
        )
        lines = LineRows(code, subprogram, settings.version)
        self._lister.body(code, rules, lines, unit.lines)
        for part in code.parts:
            self._debug.add_code(unit, part.span, lines.of_part(part))
        self._debug.add_function(unit, facts)

    def finish(self) -> None:
        module, assembly, shapes = self._module, self._assembly, Shapes(self._module.layout, self._target)
        initializers = Initializers(shapes, self._symbols, self._block_labels)
        Variables(module, assembly, self._symbols, self._sections, initializers).write()
        say_declarations(assembly, self._symbols)
        place_aliases(module, assembly, self._symbols, shapes)
        self._debug.finish()
        write_notes(module, assembly)
        if self._frames and assembly.listing is None:
            self._write_frames()
        self._debug.write_line_tables()

    def _write_frames(self) -> None:
        assembly, target = self._assembly, self._target
        is_compact = self._is_macho and target.macho and not target.macho.has_eh_frame
        if ".eh_frame" in self._frame_sections and not is_compact:
            write_eh_frame(assembly.section(_EH_FRAMES[self._is_macho]), convention(target), self._frames)
        if ".debug_frame" in self._frame_sections:
            write_debug_frame(assembly, self._settings.version, convention(target), self._frames)

    def object_file(self, sections: Sequence[Section], with_symbols: bool = True) -> bytes:
        symbols, platform = self._assembly.symbols if with_symbols else [], self._assembly.platform
        if self._is_macho:
            return write_macho(sections, symbols, platform, macho_cpu(self._module.triple, self._target))
        if self._is_coff:
            return write_coff(sections, symbols, coff_format.MACHINES[self._target.coff])
        return write_elf(sections, symbols, platform, self._target.elf)
