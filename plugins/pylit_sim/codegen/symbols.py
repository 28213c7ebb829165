"""The symbols of a module's globals, and the directives that tell of them."""

from __future__ import annotations

from pylit import Refusal
from pylit_sim.codegen.machine import GlobalAddress
from pylit_sim.codegen.values import Shapes
from pylit_sim.dwarf.assembly import Assembly, Symbol
from pylit_sim.dwarf.listing import with_offset
from pylit_sim.dwarf.platform import Platform
from pylit_sim.ir.module import Function, GlobalAlias, GlobalValue, Module

_BINDINGS = {
    "private": "",
    "internal": "local",
    "external": "global",
    "available_externally": "global",
    "common": "global",
    "appending": "global",
}


def is_emitted(value: GlobalValue) -> bool:
    is_special = value.name.startswith("llvm.") or value.section == "llvm.metadata"
    return not (value.is_declaration or value.linkage == "available_externally" or is_special)


def make_symbols(module: Module, platform: Platform) -> dict[GlobalValue, Symbol]:
    symbols, unnamed = {}, 0
    for value in module.globals():
        unnamed += not value.name
        symbol = symbols[value] = Symbol(_mangled(value.name or f"__unnamed_{unnamed}", value, platform))
        symbol.binding, symbol.visibility = _BINDINGS.get(value.linkage, "weak"), value.visibility
        symbol.kind = "function" if isinstance(value, Function) else "tls" if value.thread_local else "object"
        if symbol.kind == "tls" or isinstance(value, GlobalAlias):
            symbol.binding = symbol.binding or "local"  # A relocation cannot count from the section's start.
    return symbols


def _mangled(name: str, value: GlobalValue, platform: Platform) -> str:
    if name.startswith("\1"):
        return name[1:]
    if platform.is_macho or not name.startswith("?"):  # Microsoft's mangled names stay as they are.
        name = platform.symbol_prefix + name
    return platform.label_prefix + name if value.linkage == "private" else name


def say_visibility(assembly: Assembly, symbol: Symbol) -> None:
    if assembly.platform.is_macho and symbol.visibility == "hidden":
        assembly.say(f"\t.private_extern\t{symbol}")
    elif symbol.visibility and not assembly.platform.is_macho:
        assembly.say(f"\t.{symbol.visibility}\t{symbol}")


def say_type(assembly: Assembly, symbol: Symbol) -> None:
    if not assembly.platform.is_macho:
        kind = "object" if symbol.kind == "tls" else symbol.kind
        assembly.say(f"\t.type\t{symbol},{assembly.platform.syntax.type_mark}{kind}")


def say_size(assembly: Assembly, symbol: Symbol, size: object) -> None:
    if not assembly.platform.is_macho:
        assembly.say(f"\t.size\t{symbol}, {size}")


def export(assembly: Assembly, symbol: Symbol) -> None:
    """Enter a symbol in the symbol table, and its binding in the listing."""
    if symbol.binding:
        assembly.symbols.append(symbol)
    if symbol.binding == "global" or (symbol.binding == "weak" and assembly.platform.is_macho):
        assembly.say(f"\t.globl\t{symbol}")
    if symbol.binding == "weak":
        assembly.say(f"\t.weak_definition\t{symbol}" if assembly.platform.is_macho else f"\t.weak\t{symbol}")


def say_declarations(assembly: Assembly, symbols: dict[GlobalValue, Symbol]) -> None:
    """What the linker must know of symbols that are defined elsewhere."""
    for value, symbol in symbols.items():
        if value.is_declaration and not assembly.platform.is_macho:
            say_visibility(assembly, symbol)
        if value.linkage == "extern_weak":
            assembly.say(
                f"\t.weak_reference\t{symbol}" if assembly.platform.is_macho else f"\t.weak\t{symbol}"
            )


def place_aliases(
    module: Module, assembly: Assembly, symbols: dict[GlobalValue, Symbol], shapes: Shapes
) -> None:
    """An alias of an alias is placed after it. The verifier allows no cycle."""
    if module.ifuncs and assembly.platform.is_macho:
        raise Refusal("an ifunc in a Mach-O file is not simulated")
    unplaced = dict.fromkeys([*module.aliases, *module.ifuncs])
    pending = [*reversed(unplaced)]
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
            symbol.section, symbol.offset = target.section, target.offset + address.offset
            symbol.kind = "gnu_indirect_function" if alias.keyword == "ifunc" else target.kind
            export(assembly, symbol)
            if symbol.kind.endswith("function"):
                say_type(assembly, symbol)
            say_visibility(assembly, symbol)
            assembly.say(f"{symbol} = {with_offset(str(target), address.offset)}")
