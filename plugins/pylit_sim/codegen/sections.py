"""Which section each function and variable goes into."""

from __future__ import annotations

import re

from pylit import Refusal
from pylit_sim.codegen.options import Options
from pylit_sim.dwarf.macho import SECTION_ATTRIBUTES, SECTION_KINDS
from pylit_sim.dwarf.platform import Header
from pylit_sim.ir.module import Function, GlobalValue, GlobalVariable, Module
from pylit_sim.ir.types import ArrayType, IntType
from pylit_sim.ir.values import (
    BlockAddress,
    Constant,
    ConstantAggregate,
    ConstantExpr,
    ConstantString,
    Undef,
    is_null,
)

# For each kind of contents, the section in ELF and in Mach-O.
_HEADERS = {
    "code": (Header(".text", "ax"), Header("__TEXT,__text", "pure_instructions")),
    "constant": (Header(".rodata", "a"), Header("__TEXT,__const")),
    "relocated constant": (Header(".data.rel.ro", "aw"), Header("__DATA,__const")),
    "data": (Header(".data", "aw"), Header("__DATA,__data")),
    "zeros": (Header(".bss", "aw", "nobits"), Header("__DATA,__common", "", "zerofill")),
    "local zeros": (Header(".bss", "aw", "nobits"), Header("__DATA,__bss", "", "zerofill")),
    "thread data": (Header(".tdata", "awT"), Header("__DATA,__thread_data", "", "thread_local_regular")),
    "thread zeros": (
        Header(".tbss", "awT", "nobits"),
        Header("__DATA,__thread_bss", "", "thread_local_zerofill"),
    ),
}
_ELF_KINDS = {
    ".bss": "nobits",
    ".tbss": "nobits",
    ".init_array": "init_array",
    ".fini_array": "fini_array",
    ".note": "note",
}
_MACHO_SPECIFIER = re.compile(r"([^,]{1,16},[^,]{1,16})(?:,(\w+)(?:,([\w+]+))?)?")


def default_header(contents: str, is_macho: bool) -> Header:
    return _HEADERS[contents][is_macho]


def macho_header(specifier: str) -> Header:
    found = _MACHO_SPECIFIER.fullmatch(",".join(word.strip() for word in specifier.split(",")))
    name, kind, flags = found.groups("") if found else ("", "", "")
    is_known = (kind or "regular") in SECTION_KINDS and all(
        f in SECTION_ATTRIBUTES for f in flags.split("+") if f
    )
    if not (name and is_known):
        raise Refusal(f"the Mach-O section '{specifier}' is not simulated")
    return Header(name, flags, "" if kind == "regular" else kind)


def listed_globals(module: Module, name: str) -> list[Constant]:
    """The elements of an array such as llvm.used."""
    arrays = (each.initializer for each in module.variables if each.name == name and each.initializer)
    return [element for array in arrays for element in array.operands]


class Sections:
    def __init__(self, module: Module, options: Options, is_macho: bool) -> None:
        self._layout = module.layout
        self._options = options
        self._is_macho = is_macho
        self._retained = set(listed_globals(module, "llvm.used"))

    def alignment(self, variable: GlobalVariable) -> int:
        layout, type_, stated = self._layout, variable.value_type, variable.align
        if stated:
            return stated if variable.section else max(stated, layout.abi_align(type_))
        return max(layout.preferred_align(type_), 16 if layout.size_in_bits(type_) > 128 else 1)

    def header(self, value: Function | GlobalVariable) -> Header:
        contents = "code" if isinstance(value, Function) else self._contents(value)
        if self._is_macho:
            return self._in_macho(value, contents)
        header, is_retained = default_header(contents, False), value in self._retained
        is_separate = self._options.separates_functions if contents == "code" else self._options.data_sections
        if value.section:
            stem = value.section[: (value.section + ".").index(".", 1)]
            header = Header(value.section, header.flags, _ELF_KINDS.get(stem, ""))
        elif isinstance(value, GlobalVariable) and (merging := self._merging(value, contents)):
            is_string, size = merging
            name = f".rodata.str{size}.{self.alignment(value)}" if is_string else f".rodata.cst{size}"
            header, is_separate = Header(name, "aMS" if is_string else "aM", entry_size=size), False
        if not value.section and (is_separate or is_retained or value.comdat):
            prefix = ".L" if value.linkage == "private" else ""
            header = header._replace(name=f"{header.name}.{prefix}{value.name.removeprefix(chr(1))}")
        flags = header.flags + "R" if is_retained else header.flags
        return header._replace(flags=flags, group=value.comdat.name if value.comdat else "")

    def _in_macho(self, value: Function | GlobalVariable, contents: str) -> Header:
        if value.comdat:
            raise Refusal("a comdat in a Mach-O file is not simulated")
        if value.section:
            return macho_header(value.section)
        is_weak = not value.has_local_linkage and value.linkage != "external"
        if contents == "zeros" and is_weak:
            return default_header("data", True)
        merging = (
            self._merging(value, contents) if isinstance(value, GlobalVariable) and not is_weak else None
        )
        if merging == (True, 1):
            return Header("__TEXT,__cstring", "", "cstring_literals")
        if merging and not merging[0] and merging[1] <= 16 and value.linkage == "private":
            return Header(f"__TEXT,__literal{merging[1]}", "", f"{merging[1]}byte_literals")
        return default_header(contents, True)

    def _contents(self, variable: GlobalVariable) -> str:
        assert variable.initializer
        has_zeros = is_blank(variable.initializer) and not (variable.is_constant or variable.section)
        if variable.thread_local:
            return "thread zeros" if has_zeros else "thread data"
        if has_zeros:
            return "local zeros" if variable.has_local_linkage else "zeros"
        if not variable.is_constant:
            return "data"
        is_moved = self._options.relocation_model in ("pic", "dynamic-no-pic")
        return "relocated constant" if is_moved and _has_address(variable.initializer) else "constant"

    def _merging(self, variable: GlobalVariable, contents: str) -> tuple[bool, int] | None:
        """For a constant that the linker may merge: whether it is a string, and its size or a character's."""
        value = variable.initializer
        if (
            contents != "constant"
            or variable.unnamed_addr != "unnamed_addr"
            or not value
            or _has_address(value, True)
        ):
            return None
        if isinstance(value.type, ArrayType) and _is_c_string(value, value.type):
            return True, self._layout.alloc_size(value.type.element)
        size = self._layout.alloc_size(value.type)
        return (False, size) if size in (4, 8, 16, 32) else None


def is_blank(value: Constant) -> bool:
    """Whether it is all zeros, or undefined."""
    pending = [value]
    while pending:
        part = pending.pop()
        if isinstance(part, ConstantAggregate):
            pending += part.operands
        elif not (is_null(part) or isinstance(part, Undef)):
            return False
    return True


def _has_address(value: Constant, even_in_distances: bool = False) -> bool:
    """The distance between two places in one program needs no address."""
    pending = [(value, False)]
    while pending:
        part, is_in_distance = pending.pop()
        if isinstance(part, (GlobalValue, BlockAddress)):
            is_near = isinstance(part, BlockAddress) or part.dso_local
            if even_in_distances or not (is_in_distance and is_near):
                return True
        is_in_distance |= isinstance(part, ConstantExpr) and part.opcode == "sub"
        pending += [(operand, is_in_distance) for operand in part.operands]
    return False


def _is_c_string(value: Constant, type_: ArrayType) -> bool:
    if not (isinstance(type_.element, IntType) and type_.element.bits in (8, 16, 32)):
        return False
    if isinstance(value, ConstantString):
        return value.data.find("\0") == len(value.data) - 1
    if is_null(value):
        return type_.count == 1
    zeros = [is_null(element) for element in value.operands]
    return zeros.count(True) == 1 and zeros[-1]
