"""What llc's flags and a module's own flags say about code generation and DWARF."""

from __future__ import annotations

import re

from pylit import Refusal
from pylit_sim.codegen.options import Options
from pylit_sim.codegen.pipeline import EVERY_PASS
from pylit_sim.codegen.target import Target
from pylit_sim.dwarf.settings import Settings
from pylit_sim.ir.module import Module
from pylit_sim.tools.flags import FlagError, Flags

_THREE_WAY = ("Default", "Enable", "Disable")
# The first value is the default.
_CHOICES = {
    "O": ("2", "0", "1", "3"),
    "filetype": ("asm", "obj", "null"),
    "frame-pointer": ("none", "all", "non-leaf", "non-leaf-no-reserve", "reserved"),
    "debugger-tune": ("", "gdb", "lldb", "sce", "dbx"),
    "dwarf-linkage-names": ("Default", "All", "Abstract"),
    "accel-tables": ("Default", "Disable", "Dwarf", "Apple"),
    "dwarf-inlined-strings": _THREE_WAY,
    "dwarf-op-convert": _THREE_WAY,
    "dwarf-extended-loc": _THREE_WAY,
    "use-unknown-locations": _THREE_WAY,
}
# Features that the simulator lacks. A test may still say that it wants them off.
_ONLY_VALUES = {
    "minimize-addr-in-v5": "Disabled",
    "dwarf-sections-as-references": "Disable",
}
_ONLY_OFF = (
    "global-isel", "experimental-debug-variable-locations", "generate-type-units", "emulated-tls",
    "emit-call-site-info", "enable-shrink-wrap", "enable-misched",
)  # fmt: skip
SWITCHES = (
    "asm-verbose", "disable-fp-elim", "strict-dwarf", "fast-isel", "function-sections", "data-sections",
    "trap-unreachable", "dwarf64", "generate-arange-section", "no-dwarf-ranges-section",
    "use-gnu-debug-macro", "dwarf-use-key-instructions", "verify-machineinstrs", "print-after-all",
    "print-before-all", *_ONLY_OFF,
)  # fmt: skip
OPTIONS = (
    "o", "x", "mtriple", "march", "dwarf-version", "stop-after", "stop-before", "print-after", "print-before",
    *(name for name in _CHOICES if name != "O"), *_ONLY_VALUES,
)  # fmt: skip
_APPLE = re.compile(r"-(apple|darwin|macos|ios|tvos|watchos)")
_PLAYSTATION = re.compile(r"-(ps4|ps5)")


def choice(flags: Flags, name: str) -> str:
    value = flags.value(name, _CHOICES[name][0])
    if value not in _CHOICES[name]:
        raise FlagError(f"for the --{name} option: Cannot find option named '{value}'!")
    return value


def check_flags(flags: Flags) -> None:
    for name in _CHOICES:
        choice(flags, name)
    for name in _ONLY_OFF:
        if flags.on(name):
            raise Refusal(f"the flag '-{name}' is not simulated")
    for name, value in _ONLY_VALUES.items():
        if flags.value(name, value) != value:
            raise Refusal(f"the flag '-{name}={flags.value(name)}' is not simulated")


def _is_enabled(flags: Flags, name: str, default: bool) -> bool:
    return default if choice(flags, name) == "Default" else choice(flags, name) == "Enable"


def _printed(flags: Flags, name: str) -> frozenset[str]:
    named = (each for value in flags.values(name) for each in value.split(","))
    return frozenset([EVERY_PASS] if flags.on(name + "-all") else named)


def code_options(flags: Flags, module: Module) -> Options:
    optimize = choice(flags, "O") != "0"
    traps = _APPLE.search(module.triple) or _PLAYSTATION.search(module.triple)
    return Options(
        optimize=optimize,
        fast_selection=flags.on("fast-isel", not optimize),
        frame_pointer="all" if flags.on("disable-fp-elim") else choice(flags, "frame-pointer"),
        function_sections=flags.on("function-sections"),
        data_sections=flags.on("data-sections"),
        trap_unreachable=flags.on("trap-unreachable", bool(traps)),
        unknown_locations=choice(flags, "use-unknown-locations"),
        key_instructions=flags.on("dwarf-use-key-instructions", True),
        extended_loc=_is_enabled(flags, "dwarf-extended-loc", True),
        verify=flags.on("verify-machineinstrs"),
        print_before=_printed(flags, "print-before"),
        print_after=_printed(flags, "print-after"),
    )


def dwarf_settings(flags: Flags, module: Module, target: Target) -> Settings:
    darwin = bool(_APPLE.search(module.triple))
    usual_debugger = "lldb" if darwin else "sce" if _PLAYSTATION.search(module.triple) else "gdb"
    debugger = choice(flags, "debugger-tune") or usual_debugger
    version = flags.integer("dwarf-version") or module.integer_flag("Dwarf Version") or Settings().version
    if not 2 <= version <= 5:
        raise Refusal(f"DWARF version {version} is not simulated")
    if module.integer_flag("CodeView") and not module.integer_flag("Dwarf Version"):
        raise Refusal("CodeView is not simulated")
    tables = choice(flags, "accel-tables")
    if tables == "Apple":
        raise Refusal("the flag '-accel-tables=Apple' is not simulated")
    is_usually_indexed = version >= 5 or (debugger == "lldb" and not darwin)
    linkage_names = choice(flags, "dwarf-linkage-names")
    return Settings(
        version=version,
        debugger=debugger,
        strict=flags.on("strict-dwarf"),
        all_linkage_names=debugger != "sce" if linkage_names == "Default" else linkage_names == "All",
        inline_strings=_is_enabled(flags, "dwarf-inlined-strings", debugger == "dbx"),
        address_ranges=flags.on("generate-arange-section") or debugger == "sce",
        name_index=is_usually_indexed if tables == "Default" else tables == "Dwarf",
        long_offsets=version >= 3
        and not darwin
        and (flags.on("dwarf64") or module.integer_flag("DWARF64") > 0),
        range_lists=not flags.on("no-dwarf-ranges-section"),
        convert_operation=_is_enabled(flags, "dwarf-op-convert", debugger != "lldb" or darwin),
        gnu_macros=flags.on("use-gnu-debug-macro"),
        darwin=darwin,
        describes_tls=bool(target.elf.tls_offset),
    )
