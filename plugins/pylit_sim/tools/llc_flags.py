"""What llc's flags and a module's own flags say about code generation and DWARF."""

from __future__ import annotations

from pylit import Refusal
from pylit_sim.codegen.options import Options
from pylit_sim.codegen.pipeline import EVERY_PASS
from pylit_sim.codegen.symbols import is_emitted
from pylit_sim.codegen.target import Target
from pylit_sim.codegen.triples import is_darwin, is_playstation, object_format
from pylit_sim.dwarf.settings import Settings
from pylit_sim.ir.module import Module
from pylit_sim.tools.flags import INT, FlagError, Flags
from pylit_sim.tools.loading import ToolFailure

_THREE_WAY = ("Default", "Enable", "Disable")
# The first value is the default.
_CHOICES = {
    "filetype": ("asm", "obj", "null"),
    "frame-pointer": ("none", "all", "non-leaf", "non-leaf-no-reserve", "reserved"),
    "debugger-tune": ("", "gdb", "lldb", "sce", "dbx"),
    "dwarf-linkage-names": ("Default", "All", "Abstract"),
    "accel-tables": ("Default", "Disable", "Dwarf", "Apple"),
    "minimize-addr-in-v5": ("Default", "Disabled", "Ranges", "Expressions", "Form"),
    "relocation-model": ("", "static", "pic", "dynamic-no-pic", "ropi", "rwpi", "ropi-rwpi"),
    "dwarf-inlined-strings": _THREE_WAY,
    "dwarf-op-convert": _THREE_WAY,
    "dwarf-extended-loc": _THREE_WAY,
    "dwarf-sections-as-references": _THREE_WAY,
    "use-unknown-locations": _THREE_WAY,
}
# Options of which only some values are simulated.
_ONLY_VALUES = {
    "basic-block-sections": ("none", "all"),
    "code-model": ("small",),
    "regalloc": ("default", "basic", "fast", "greedy"),  # as `_ABOUT_CODE`
    "start-after": ("codegenprepare",),  # The simulator runs no passes on IR.
    "minimize-addr-in-v5": ("Default", "Disabled", "Ranges"),
}
# Features that the simulator lacks. A test may still say that it wants them off.
_ONLY_OFF = ("global-isel", "emulated-tls", "split-dwarf-cross-cu-references")
# These choose among LLVM's ways to the same end. Only the code differs, and that is the simulator's own.
_ABOUT_CODE = (
    "disable-block-placement", "disable-branch-fold", "disable-cgp", "disable-post-ra",
    "disable-tail-duplicate", "enable-misched", "enable-shrink-wrap", "enable-tail-merge",
    "experimental-debug-variable-locations", "force-instr-ref-livedebugvalues", "no-x86-call-frame-opt",
    "stack-symbol-ordering",
)  # fmt: skip
SWITCHES = (
    "asm-verbose", "disable-fp-elim", "strict-dwarf", "fast-isel", "function-sections",
    "data-sections", "trap-unreachable", "dwarf64", "generate-arange-section", "generate-type-units",
    "no-dwarf-ranges-section", "use-dwarf-ranges-base-address-specifier", "use-gnu-debug-macro",
    "dwarf-use-key-instructions", "force-dwarf-frame-section", "emit-call-site-info", "debug-entry-values",
    "verify-machineinstrs", "print-after-all", "print-before-all", *_ONLY_OFF, *_ABOUT_CODE,
)  # fmt: skip
OPTIONS = (
    "o", "x", "mtriple", "march", "mcpu", "mattr", "split-dwarf-file", "split-dwarf-output",
    "stop-after", "stop-before", "print-after", "print-before", *_CHOICES, *_ONLY_VALUES,
)  # fmt: skip
NUMBERS = {"dwarf-version": INT}
# The values of -march for the simulated targets. They are not the architectures of triples.
_LLVM_TARGETS = (
    "x86", "x86-64", "aarch64", "aarch64_be", "arm64", "arm", "armeb", "thumb", "thumbeb", "ppc32", "ppc64",
    "ppc64le", "riscv32", "riscv64", "systemz",
)  # fmt: skip
_ONLY_FOR_ELF = ("split-dwarf-file", "split-dwarf-output")
_APPLE_ISAS = {"thumb": 1, "armv": 2}  # by how the architecture's name begins


def items(flags: Flags, *names: str) -> list[str]:
    """The values of flags that may be repeated, or list theirs between commas."""
    return [item for name in names for value in flags.values(name) for item in value.split(",") if item]


def choice(flags: Flags, name: str) -> str:
    return flags.value(name, _CHOICES[name][0])


def _optimizes(flags: Flags) -> bool:
    level = flags.value("O", "2")[:1]  # LLVM reads one character.
    if level not in ("0", "1", "2", "3"):
        raise FlagError("error: invalid optimization level.")
    return level != "0"


def stops(flags: Flags) -> bool:
    return bool(flags.value("stop-after") or flags.value("stop-before"))


def check_flags(flags: Flags) -> None:
    for name, choices in _CHOICES.items():
        for value in flags.values(name):
            if not value or value not in choices:
                raise FlagError(f"for the --{name} option: Cannot find option named '{value}'!")
    _optimizes(flags)
    for name in _ONLY_OFF:
        if flags.on(name):
            raise Refusal(f"the flag '-{name}' is not simulated")
    for name, values in _ONLY_VALUES.items():
        for value in flags.values(name):
            if value not in values:
                raise Refusal(f"the flag '-{name}={value}' is not simulated")
    if flags.on("experimental-debug-variable-locations") and stops(flags):
        raise Refusal("machine IR with -experimental-debug-variable-locations is not simulated")


def check_as_llvm(flags: Flags) -> None:
    """Reject what LLVM does, and only the simulator's own tests may say."""
    if (architecture := flags.value("march")) and architecture not in _LLVM_TARGETS:
        raise FlagError(f"error: invalid target '{architecture}'.")
    if flags.value("x") not in ("", "ir"):
        raise FlagError("error: input language must be '', 'IR' or 'MIR'")
    if not _optimizes(flags) and flags.value("regalloc") in ("basic", "greedy"):
        raise ToolFailure(
            "LLVM ERROR: Must use fast (default) register allocator for unoptimized regalloc.\n"
        )
    if "regalloc" in (flags.value("stop-after"), flags.value("stop-before")):
        raise ToolFailure('LLVM ERROR: "regalloc" pass is not registered.\n')
    if flags.value("start-after") and not _optimizes(flags):
        raise Refusal("at -O0 LLVM does not run codegenprepare, so it cannot start after it")
    if "regalloc" in items(flags, "print-after", "print-before"):
        raise Refusal("LLVM has no pass named 'regalloc', and prints nothing for it")


def _is_enabled(flags: Flags, name: str, default: bool) -> bool:
    return default if choice(flags, name) == "Default" else choice(flags, name) == "Enable"


def _printed(flags: Flags, name: str) -> frozenset[str]:
    return frozenset([EVERY_PASS] if flags.on(name + "-all") else items(flags, name))


def _relocation_model(flags: Flags, module: Module) -> str:
    model, triple = choice(flags, "relocation-model"), module.triple
    if model.endswith("pi") and not triple.startswith(("arm", "thumb")):
        raise Refusal(f"the flag '-relocation-model={model}' is simulated only for ARM")
    if "rwpi" in model and any(is_emitted(each) and not each.is_constant for each in module.variables):
        raise Refusal(f"a writable variable under '-relocation-model={model}' is not simulated")
    return model or ("pic" if object_format(triple) == "macho" else "static")


def code_options(flags: Flags, module: Module) -> Options:
    optimize = _optimizes(flags)
    traps = object_format(module.triple) == "macho" or is_playstation(module.triple)
    block_sections = flags.value("basic-block-sections") == "all"
    if object_format(module.triple) != "elf" and (block_sections or any(map(flags.value, _ONLY_FOR_ELF))):
        raise Refusal("split DWARF and sections for blocks are simulated only for ELF")
    return Options(
        optimize=optimize,
        fast_selection=flags.on("fast-isel", not optimize),
        frame_pointer="all" if flags.on("disable-fp-elim") else choice(flags, "frame-pointer"),
        function_sections=flags.on("function-sections"),
        data_sections=flags.on("data-sections"),
        block_sections=block_sections,
        relocation_model=_relocation_model(flags, module),
        force_debug_frame=flags.on("force-dwarf-frame-section"),
        trap_unreachable=flags.on("trap-unreachable", traps),
        unknown_locations=choice(flags, "use-unknown-locations"),
        key_instructions=flags.on("dwarf-use-key-instructions", True),
        extended_loc=_is_enabled(flags, "dwarf-extended-loc", True),
        verify=flags.on("verify-machineinstrs"),
        print_before=_printed(flags, "print-before"),
        print_after=_printed(flags, "print-after"),
    )


def _accelerator(flags: Flags, version: int, debugger: str, macho: bool) -> str:
    if choice(flags, "accel-tables") != "Default":
        return choice(flags, "accel-tables")
    if version >= 5:
        return "Dwarf"
    if debugger != "lldb" or (flags.on("generate-type-units") and not macho):
        return "Disable"
    return "Apple" if macho else "Dwarf"


def dwarf_settings(flags: Flags, module: Module, target: Target) -> Settings:
    triple, kind, split_file = module.triple, object_format(module.triple), flags.value("split-dwarf-file")
    macho = kind == "macho"
    usual_debugger = "lldb" if is_darwin(triple) else "sce" if is_playstation(triple) else "gdb"
    debugger = choice(flags, "debugger-tune") or usual_debugger
    version = flags.integer("dwarf-version") or module.integer_flag("Dwarf Version") or Settings().version
    if not 2 <= version <= 5:
        raise Refusal(f"DWARF version {version} is not simulated")
    if module.integer_flag("CodeView") and (kind == "coff" or not module.integer_flag("Dwarf Version")):
        raise Refusal("CodeView is not simulated")
    linkage_names, addresses = choice(flags, "dwarf-linkage-names"), choice(flags, "minimize-addr-in-v5")
    wants_long_offsets = flags.on("dwarf64") or module.integer_flag("DWARF64") > 0
    has_entry_values = flags.on("debug-entry-values") or (target.has_entry_values and debugger != "sce")
    lacks_convert = (debugger == "gdb" and bool(split_file)) or (debugger == "lldb" and not macho)
    return Settings(
        version=version,
        debugger=debugger,
        strict=flags.on("strict-dwarf"),
        all_linkage_names=debugger != "sce" if linkage_names == "Default" else linkage_names == "All",
        inline_strings=_is_enabled(flags, "dwarf-inlined-strings", debugger == "dbx"),
        address_ranges=flags.on("generate-arange-section") or debugger == "sce",
        accelerator=_accelerator(flags, version, debugger, macho),
        long_offsets=wants_long_offsets and version >= 3 and target.word == 8 and kind == "elf",
        range_lists=not flags.on("no-dwarf-ranges-section"),
        few_addresses=version >= 5
        and (bool(split_file) if addresses == "Default" else addresses == "Ranges"),
        convert_operation=_is_enabled(flags, "dwarf-op-convert", not lacks_convert),
        gnu_macros=flags.on("use-gnu-debug-macro"),
        describes_tls=kind != "elf" or bool(target.elf.tls_offset),
        entry_values=has_entry_values and (version >= 5 or not flags.on("strict-dwarf")),
        call_parameters=has_entry_values and flags.on("emit-call-site-info"),
        split_file=split_file,
        type_units=flags.on("generate-type-units") and kind == "elf",
        sections_as_references=_is_enabled(flags, "dwarf-sections-as-references", False),
        apple_isa=next((isa for start, isa in _APPLE_ISAS.items() if macho and triple.startswith(start)), 0),
        ranges_select_base=flags.on("use-dwarf-ranges-base-address-specifier"),
    )
