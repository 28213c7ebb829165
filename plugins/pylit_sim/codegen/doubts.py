"""Valid IR that the simulator could compile, but on which LLVM's code generator may fail.

Many tests only ask that `llc` succeeds. In LLVM's place, the simulator must not promise that for these.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from pylit import Refusal
from pylit_sim.codegen.partial_targets import RISCV64
from pylit_sim.codegen.symbols import is_emitted, make_symbols
from pylit_sim.codegen.target import Target
from pylit_sim.codegen.targets import X86_64
from pylit_sim.codegen.triples import is_darwin, object_format, platform_of
from pylit_sim.dwarf.nodes import linked, listed
from pylit_sim.dwarf.settings import Settings
from pylit_sim.dwarf.writer import debug_units
from pylit_sim.ir import intrinsics
from pylit_sim.ir.dwarf_names import EMISSION_KINDS
from pylit_sim.ir.instructions import Call, Instruction
from pylit_sim.ir.module import Function, GlobalVariable, Module
from pylit_sim.ir.types import ArrayType, FloatType, StructType, TargetType, Type

# A target's own intrinsics are not among these: most need a feature that the test may have left out.
_COMPILED_EVERYWHERE = re.compile(
    r"""llvm\.(
        mem(cpy|move|set)(\.inline)? | va_\w+ | stack(save|restore|protector) | (frame|return)address
      | (debug|ubsan)?trap | prefetch | threadlocal\.address | eh\.typeid\.for | objc\..* | \w+_register
      | lifetime\..* | invariant\..* | \w+\.invariant\.group | (\w+\.)?annotation | expect.* | assume
      | donothing | sideeffect | fake\.use | objectsize | is\.constant | experimental\.noalias\.scope\.decl
      | abs | [su](min|max|cmp) | ct(lz|tz|pop) | bswap | bitreverse | fsh[lr] | ptrmask | .*\.sat
      | .*\.with\.overflow | a?(sin|cos|tan)h? | atan2 | sincos | (exp|log)(2|10)? | powi? | sqrt | fabs
      | copysign | fma | fmuladd | (min|max)num | floor | ceil | trunc | rint | nearbyint | round(even)?
      | is\.fpclass | vector\.reduce\.(add|mul|and|or|xor|[suf]min|[suf]max|fadd|fmul)
      | masked\.(load|store|gather|scatter)
    )""",
    re.VERBOSE,
)
# Besides the C convention and `fastcc`, by `Target.intrinsics`.
_CONVENTIONS = {
    "x86": re.compile(
        r"x86_(?!intr).*|(cold|ghc|swift|tail|swifttail|cxx_fast_tls|win64)cc"
        r"|(aarch64|amdgpu|arm|avr|m68k|msp430|ptx|riscv|spir)_.*"  # It takes another target's for C's.
    ),
    "aarch64": re.compile(r"(ghc|swift|tail|swifttail|cxx_fast_tls|win64|preserve_\w+)cc"),
    "arm": re.compile(r"arm_.*|(ghc|swift|swifttail|cxx_fast_tls)cc"),
}
_FLOATS_OF_FEW_TARGETS = {
    "x86_fp80": re.compile(r"x86|amd64|i\d86"),
    "ppc_fp128": re.compile(r"powerpc|ppc"),
    "bfloat": re.compile(r"(?!powerpc|ppc|s390x|systemz)"),
}
_ATTRIBUTES = ('"interrupt"', "shadowcallstack", '"mnop-mcount"', '"mrecord-mcount"')
# Attributes that are fatal with a value that LLVM does not know.
_USUAL_VALUES = {
    '"instrument-function-entry-inlined"': re.compile(r"\x01?_{0,2}mcount|__cyg_profile_func_enter(_bare)?"),
    '"instrument-function-exit-inlined"': re.compile("__cyg_profile_func_exit"),
}
_ONLY_ON_X86 = ('"patchable-function"', '"probe-stack"')
_SECTION_NAMES = re.compile(r"\.(text|t?data|t?bss|rodata|eh_frame|debug_\w+)")
_LARGEST_MACHO_COMMON_ALIGNMENT = 1 << 15
_ANY_PROCESSOR = ("", "generic", "generic-rv64")
_KNOWN_ARRAYS = ("llvm.used", "llvm.compiler.used", "llvm.global_ctors", "llvm.global_dtors")
_ELF_COMDATS = ("any", "nodeduplicate")


def require_sure_success(module: Module, target: Target) -> None:
    for doubt in _doubts(module, target):
        raise Refusal(f"LLVM's llc may fail on {doubt} for '{module.triple}', which is not simulated")


def require_sure_dwarf(module: Module, settings: Settings) -> None:
    """LLVM 22 crashes on these mixtures, or leaves a symbol undefined."""
    if settings.inline_strings and (settings.version >= 5 or settings.split_file):
        raise Refusal("LLVM's llc may fail on inlined strings in DWARF 5 or in split DWARF")
    if settings.sections_as_references and (settings.version >= 5 or settings.accelerator == "Dwarf"):
        raise Refusal("LLVM's llc may fail on sections as references in DWARF 5 or with .debug_names")
    has_macros = any(listed(unit, "macros") for unit in debug_units(module))
    if (
        has_macros
        and (settings.version >= 5 or settings.gnu_macros)
        and object_format(module.triple) == "macho"
    ):
        raise Refusal("LLVM's llc may fail on .debug_macro in Mach-O")


def _doubts(module: Module, target: Target) -> Iterator[str]:
    yield from _doubts_about_globals(module, target)
    for function in filter(is_emitted, module.functions):
        types = {value.type.scalar for value in (*function.args, *function.instructions())}
        types.update(value.type.scalar for each in function.instructions() for value in each.operands)
        yield from sorted(f"the type '{each}'" for each in types if _is_foreign(each, module.triple))
        yield from _doubts_about_attributes(function, target, types)
        yield from _doubts_about_convention(function.calling_convention, target)
        for instruction in function.instructions():
            yield from _doubts_about_instruction(instruction, module.triple)
            if isinstance(instruction, Call):
                yield from _doubts_about_call(instruction, target)
        if _lacks_debug_type(function, module.triple):
            yield f"the DISubprogram of '{function.name}', which has no type,"


def _doubts_about_globals(module: Module, target: Target) -> Iterator[str]:
    platform = platform_of(module, target)
    symbols = make_symbols(module, platform)
    counts = Counter(symbol.name for value, symbol in symbols.items() if is_emitted(value))
    yield from (f"two definitions of the symbol '{name}'" for name, count in counts.items() if count > 1)
    names = {value.name for value in symbols}
    sections = {value.section for value in symbols} - {""}
    for value, symbol in symbols.items():
        if platform.format == "elf" and (symbol.name in sections or _SECTION_NAMES.fullmatch(symbol.name)):
            yield f"the symbol '{symbol.name}', which is a section's name too,"
        is_common = value.linkage == "common" and platform.format == "macho"
        if is_common and (value.align or 0) > _LARGEST_MACHO_COMMON_ALIGNMENT:
            yield f"the alignment of the common variable '{value.name}'"
        is_metadata = value.name in _KNOWN_ARRAYS or value.section == "llvm.metadata"
        if value.linkage == "appending" and not is_metadata:
            yield f"the appending variable '{value.name}'"
        if isinstance(value, GlobalVariable) and "sanitize_memtag" in value.sanitizer_flags:
            yield f"the tagged variable '{value.name}'"
        if (comdat := value.comdat) and platform.format == "elf" and comdat.selection not in _ELF_COMDATS:
            yield f"a comdat of the kind '{comdat.selection}'"
        if comdat and platform.format == "coff" and comdat.name not in names:
            yield f"the comdat '{comdat.name}', which no global is named after,"
    for alias in module.aliases:
        if isinstance(alias.target, GlobalVariable) and alias.target.linkage == "common":
            yield f"an alias of the common variable '{alias.target.name}'"
    if module.ifuncs and platform.format == "coff":
        yield "an ifunc"


def _is_foreign(type_: Type, triple: str) -> bool:
    owners = _FLOATS_OF_FEW_TARGETS.get(type_.keyword)
    return isinstance(type_, TargetType) or (owners is not None and not owners.match(triple))


def _doubts_about_attributes(function: Function, target: Target, types: set[Type]) -> Iterator[str]:
    attributes = function.attributes.function
    yield from (f"the attribute {name}" for name in _ATTRIBUTES if name in attributes)
    for name, usual in _USUAL_VALUES.items():
        if name in attributes and not usual.fullmatch(attributes[name]):
            yield f"this value of the attribute {name}"
    if target.intrinsics != "x86":
        yield from (f"the attribute {name}" for name in _ONLY_ON_X86 if name in attributes)
    cpu = attributes.get('"target-cpu"', "")
    # A processor that is unknown, or has only 32 bits, is fatal to these two. The others give a warning.
    if target in (X86_64, RISCV64) and cpu not in (*_ANY_PROCESSOR, *target.variants):
        yield f"the processor '{cpu}'"
    lacks_sse = {"-sse", "-sse2"}.intersection(attributes.get('"target-features"', "").split(","))
    if target is X86_64 and lacks_sse and any(isinstance(each, FloatType) for each in types):
        yield "floating point without SSE"


def _doubts_about_instruction(instruction: Instruction, triple: str) -> Iterator[str]:
    opcode, type_ = instruction.opcode, instruction.type
    if opcode == "va_arg" and isinstance(type_, (StructType, ArrayType)):
        yield "va_arg of an aggregate"
    if opcode == "landingpad" and not (isinstance(type_, StructType) and len(type_.elements) == 2):
        yield f"a landingpad of the type '{type_}'"
    if triple.startswith(("s390x", "systemz")):
        if opcode in ("va_arg", "addrspacecast"):
            yield f"the instruction {opcode}"
        callee = instruction.callee if isinstance(instruction, Call) else None
        if isinstance(callee, Function) and callee.name.startswith(
            ("llvm.returnaddress", "llvm.frameaddress")
        ):
            yield f"the intrinsic {callee.name}"


def _doubts_about_convention(name: str, target: Target) -> Iterator[str]:
    own = _CONVENTIONS.get(target.intrinsics)
    if name not in ("", "fastcc") and not (own and own.fullmatch(name)):
        yield f"the calling convention '{name}'"


def _doubts_about_call(call: Call, target: Target) -> Iterator[str]:
    if isinstance(call.callee, Function) and (intrinsic := intrinsics.lookup(call.callee.name)):
        if not _COMPILED_EVERYWHERE.fullmatch(intrinsic.name):
            yield f"the intrinsic {intrinsic.name}"
        return
    yield from _doubts_about_convention(call.calling_convention, target)
    yield from (f'the operand bundle "{tag}"' for tag, _ in call.bundle_sizes)
    if call.tail == "musttail" and target.is_partial:
        yield "a musttail call"


def _lacks_debug_type(function: Function, triple: str) -> bool:
    """The verifier allows it, and LLVM crashes when it comes to describe the function's scope."""
    described = ("FullDebug", "LineTablesOnly") if is_darwin(triple) else ("FullDebug",)
    units = (linked(each, "unit") for each in function.attachments("dbg") if not each.get("type"))
    return any(
        unit.get("emissionKind") == EMISSION_KINDS[kind] for unit in units if unit for kind in described
    )
