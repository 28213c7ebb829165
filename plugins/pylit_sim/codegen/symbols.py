"""The symbols of a module's globals, and the space that its variables take."""

from __future__ import annotations

from pylit import Refusal
from pylit_sim.codegen.machine import GlobalAddress
from pylit_sim.codegen.options import Options
from pylit_sim.codegen.printer import with_offset
from pylit_sim.codegen.values import Shapes
from pylit_sim.dwarf.assembly import Assembly, Section, Symbol
from pylit_sim.ir.layout import align_up
from pylit_sim.ir.module import Function, GlobalAlias, GlobalValue, GlobalVariable, Module
from pylit_sim.ir.values import Undef, is_null

_LARGEST_SECTION = 1 << 62
_BINDINGS = {"private": "", "internal": "local", "external": "global", "available_externally": "global"}
_DIRECTIVES = {"global": ".globl", "weak": ".weak"}


def is_emitted(value: GlobalValue) -> bool:
    return not (
        value.is_declaration or value.linkage == "available_externally" or value.name.startswith("llvm.")
    )


def make_symbols(module: Module) -> dict[GlobalValue, Symbol]:
    symbols, unnamed = {}, 0
    for value in module.globals():
        unnamed += not value.name
        name = value.name.removeprefix("\1") or f"__unnamed_{unnamed}"
        symbol = symbols[value] = Symbol(".L" + name if value.linkage == "private" else name)
        symbol.binding = _BINDINGS.get(value.linkage, "weak")
        symbol.kind = "function" if isinstance(value, Function) else "tls" if value.thread_local else "object"
        if symbol.kind == "tls" or not isinstance(value, (Function, GlobalVariable)):
            symbol.binding = symbol.binding or "local"  # A relocation cannot count from the section's start.
    return symbols


def section_for(assembly: Assembly, value: GlobalValue, default: str, flags: str, separate: bool) -> Section:
    """A member of a comdat has a section of its own, so that the linker can drop it."""
    name = value.section or (f"{default}.{value.name}" if separate or value.comdat else default)
    is_code = "x" in flags
    return assembly.section(
        name, flags, stored=is_code, group=f"{is_code}{value.comdat and value.comdat.name}"
    )


def announce(assembly: Assembly, section: Section, symbol: Symbol, alignment: int) -> None:
    """Enter a symbol that is about to be placed in the symbol table, and in the listing."""
    section.alignment = max(section.alignment, alignment)
    if symbol.binding:
        assembly.symbols.append(symbol)
    if symbol.binding in _DIRECTIVES:
        section.say(f"\t{_DIRECTIVES[symbol.binding]}\t{symbol.name}")
    section.say(f"\t.p2align\t{alignment.bit_length() - 1}")
    section.say(f"\t.type\t{symbol.name},@{'function' if symbol.kind == 'function' else 'object'}")


def place_variables(
    module: Module, assembly: Assembly, symbols: dict[GlobalValue, Symbol], options: Options
) -> None:
    """A variable gets its address and its size. Its initial value is not written."""
    for variable in filter(is_emitted, module.variables):
        symbol, type_ = symbols[variable], variable.value_type
        section = section_for(assembly, variable, *_kind_of_section(variable), options.data_sections)
        alignment = variable.align or module.layout.preferred_align(type_)
        announce(assembly, section, symbol, alignment)
        section.reserved = align_up(section.reserved, alignment)
        section.place(symbol)
        symbol.size = module.layout.alloc_size(type_)
        section.reserved += symbol.size
        section.say(f"\t.zero\t{symbol.size}")
        section.say(f"\t.size\t{symbol.name}, {symbol.size}")
        if section.reserved > _LARGEST_SECTION:
            raise Refusal(f"a section of more than {_LARGEST_SECTION} bytes is not simulated")


def _kind_of_section(variable: GlobalVariable) -> tuple[str, str]:
    value = variable.initializer
    is_zero = value is None or is_null(value) or isinstance(value, Undef)
    if variable.thread_local:
        return ".tbss" if is_zero else ".tdata", "awT"
    return (".rodata", "a") if variable.is_constant else (".bss" if is_zero else ".data", "aw")


def place_aliases(
    module: Module, assembly: Assembly, symbols: dict[GlobalValue, Symbol], shapes: Shapes
) -> None:
    """An alias of an alias is placed after it. The verifier allows no cycle."""
    unplaced = dict.fromkeys(module.aliases)
    pending = [*reversed(module.aliases)]
    while pending:
        alias = pending.pop()
        address = shapes.constant(alias.target)
        if not isinstance(address, GlobalAddress) or isinstance(address.value, str):
            raise Refusal(f"the target of the alias '{alias.name}' is not simulated")
        if isinstance(address.value, GlobalAlias) and address.value in unplaced:
            pending += [alias, address.value]
        elif alias in unplaced:
            del unplaced[alias]
            symbol, target = symbols[alias], symbols[address.value]
            symbol.section, symbol.kind = target.section, target.kind
            symbol.offset = (target.offset + address.offset) % (1 << 64)
            assembly.symbols.append(symbol)
            assembly.say(f"{symbol.name} = {with_offset(target.name, address.offset)}")
