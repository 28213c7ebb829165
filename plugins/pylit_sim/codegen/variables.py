"""Puts a module's variables into their sections, with what else it has for the linker and the loader."""

from __future__ import annotations

from collections.abc import Mapping

from pylit import Refusal
from pylit_sim.codegen.initializers import Initializers
from pylit_sim.codegen.sections import Sections, is_blank, listed_globals, macho_header
from pylit_sim.codegen.symbols import export, is_emitted, say_size, say_type, say_visibility
from pylit_sim.codegen.values import Shapes
from pylit_sim.dwarf.assembly import Assembly, Section, Symbol
from pylit_sim.dwarf.listing import quote
from pylit_sim.dwarf.platform import Header
from pylit_sim.ir.module import GlobalValue, GlobalVariable, Module
from pylit_sim.ir.spelling import identifier
from pylit_sim.ir.values import ConstantInt, is_null

_MOST_BYTES = 1 << 28  # that a section stores
_DEFAULT_PRIORITY = 65535
_STRUCTORS = {"llvm.global_ctors": "init_array", "llvm.global_dtors": "fini_array"}
# The module flags that make up Objective-C's image flags, with the bit at which each starts.
_IMAGE_FLAGS = {
    "Objective-C Garbage Collection": 0,
    "Objective-C GC Only": 0,
    "Objective-C Is Simulated": 0,
    "Objective-C Class Properties": 0,
    "Objective-C Image Swift Version": 0,
    "Swift ABI Version": 8,
    "Swift Minor Version": 16,
    "Swift Major Version": 24,
}


class Variables:
    def __init__(
        self,
        module: Module,
        assembly: Assembly,
        symbols: Mapping[GlobalValue, Symbol],
        sections: Sections,
        initializers: Initializers,
    ) -> None:
        self._module = module
        self._assembly = assembly
        self._platform = assembly.platform
        self._symbols = symbols
        self._sections = sections
        self._initializers = initializers

    def write(self) -> None:
        for variable in self._module.variables:
            if is_emitted(variable):
                self._place(variable)
            elif variable.name in _STRUCTORS:
                self._write_structors(variable.name)
        self._write_image_info()

    def _place(self, variable: GlobalVariable) -> None:
        assembly, symbol, alignment = (
            self._assembly,
            self._symbols[variable],
            self._sections.alignment(variable),
        )
        Shapes.require_fixed_size(variable.value_type)
        symbol.size = self._module.layout.alloc_size(variable.value_type)
        assembly.comment("@" + identifier(variable.name or 0))
        say_visibility(assembly, symbol)
        say_type(assembly, symbol)
        if variable.linkage == "common":
            symbol.common_alignment = alignment
            assembly.symbols.append(symbol)
            self._say_common(symbol, alignment)
            return
        section = assembly.section(self._sections.header(variable))
        self._check_room(section, variable, symbol.size + alignment)
        if self._platform.is_macho and variable.thread_local:
            image = Symbol(symbol.name + "$tlv$init")
            image.binding, image.size = "local", symbol.size
            self._store(section, variable, image, alignment)
            self._write_descriptor(symbol, image)
        else:
            self._store(section, variable, symbol, alignment)

    def _check_room(self, section: Section, variable: GlobalVariable, size: int) -> None:
        assert variable.initializer
        limit = _MOST_BYTES if section.header.is_stored else 1 << 8 * self._platform.address_size - 2
        if section.size + size > limit:
            raise Refusal(f"a section of more than {limit} bytes is not simulated")
        if not (section.header.is_stored or is_blank(variable.initializer)):
            raise Refusal(f"an initial value in the section '{section.header.name}' is not simulated")

    def _say_common(self, symbol: Symbol, alignment: int) -> None:
        stated = alignment.bit_length() - 1 if self._platform.is_macho else alignment
        self._assembly.say(f"\t.comm\t{symbol},{max(symbol.size, 1)},{stated}")

    def _store(self, section: Section, variable: GlobalVariable, symbol: Symbol, alignment: int) -> None:
        assert variable.initializer
        assembly, header, is_macho = self._assembly, section.header, self._platform.is_macho
        if not header.is_stored and (is_macho or (variable.has_local_linkage and header.name == ".bss")):
            self._reserve(section, symbol, alignment)
            return
        assembly.enter(section)
        export(assembly, symbol)
        section.align(alignment)
        section.place(symbol)
        self._initializers.write(section, variable.initializer)
        if is_macho and not symbol.size:
            section.integer(1, 0)  # Each symbol needs an address of its own.
        say_size(assembly, symbol, symbol.size)
        assembly.say("")

    def _reserve(self, section: Section, symbol: Symbol, alignment: int) -> None:
        """Room for zeros, by a directive that does not enter the section."""
        assembly, size, power = self._assembly, max(symbol.size, 1), alignment.bit_length() - 1
        export(assembly, symbol)
        section.align(alignment, silently=True)
        symbol.section, symbol.offset = section, section.size
        section.skip(size)
        if section.header.kind == "zerofill":
            assembly.say(f".zerofill {section.header.name},{symbol},{size},{power}")
        elif section.header.kind == "thread_local_zerofill":
            assembly.say(f".tbss {symbol}, {size}, {power}")
            assembly.say("")
        else:
            assembly.say(f"\t.local\t{symbol}")
            self._say_common(symbol, alignment)

    def _write_descriptor(self, symbol: Symbol, image: Symbol) -> None:
        """In Mach-O, a thread-local symbol names the function that finds its storage, and its first value."""
        section = self._assembly.section(Header("__DATA,__thread_vars", "", "thread_local_variables"))
        self._assembly.enter(section)
        export(self._assembly, symbol)
        section.place(symbol)
        section.address(self._assembly.external("__tlv_bootstrap"))
        section.integer(self._platform.address_size, 0)
        section.address(image)
        section.say("")

    def _write_structors(self, name: str) -> None:
        kind, rows = _STRUCTORS[name], []
        for row in listed_globals(self._module, name):
            if row.operands and isinstance(row.operands[0], ConstantInt) and not is_null(row.operands[1]):
                rows.append((row.operands[0].unsigned, row.operands[1], row.operands[-1]))
        for priority, function, key in sorted(rows, key=lambda row: row[0]):
            if self._platform.is_macho and kind == "fini_array":
                raise Refusal("llvm.global_dtors in a Mach-O file is not simulated")
            if isinstance(key, GlobalValue) and not is_emitted(key):
                continue
            suffix = "" if priority >= _DEFAULT_PRIORITY else f".{priority}"
            group = self._symbols[key].name if isinstance(key, GlobalValue) else ""
            header = Header(f".{kind}{suffix}", "aw", kind, group=group)
            if self._platform.is_macho:
                header = Header("__DATA,__mod_init_func", "", "mod_init_funcs")
            section = self._assembly.section(header)
            section.align(self._platform.address_size, silently=section.size > 0)
            self._initializers.write(section, function)

    def _write_image_info(self) -> None:
        module, is_macho = self._module, self._platform.is_macho
        name = module.flag("Objective-C Image Info Section")
        if isinstance(name, str) and name:
            section = self._assembly.section(macho_header(name) if is_macho else Header(name, "a"))
            section.place(Symbol("L_OBJC_IMAGE_INFO" if is_macho else "OBJC_IMAGE_INFO"))
            section.integer(4, module.integer_flag("Objective-C Image Info Version"))
            section.integer(4, sum(module.integer_flag(key) << bit for key, bit in _IMAGE_FLAGS.items()))
            section.say("")


def write_notes(module: Module, assembly: Assembly) -> None:
    """What ends a file: the names of its producers, and what it promises the linker."""
    if assembly.platform.is_macho:
        assembly.say(".subsections_via_symbols")
        return
    nodes = module.named_metadata.get("llvm.ident", ())
    for text in (text for node in nodes for text in node.elements if isinstance(text, str)):
        assembly.say(f"\t.ident\t{quote(text)}")
        assembly.section(Header(".comment", "MS", entry_size=1)).data += text.encode("latin-1") + b"\0"
    assembly.enter(assembly.section(Header(".note.GNU-stack")))
