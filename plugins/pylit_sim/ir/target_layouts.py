"""The data layout that a target triple implies."""

from __future__ import annotations

import re

from pylit import Refusal
from pylit_sim.ir.triples import APPLE_SYSTEMS, Triple, parse_triple

_MIXED = "p270:32:32-p271:32:32-p272:64:64"
_GPU_VECTORS = "v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
_PPC64 = "i64:64-i128:128-n32:64"
_PPC_VECTORS = "S128-v256:256:256-v512:512:512"
_MIPS = "i8:8:32-i16:16:32-i64:64"
_WASM = "p10:8:8-p20:8:8-i64:64-i128:128"

_X86_64 = "x86_64h?|amd64"
_X86 = "i[3-9]86"
_AARCH64 = "aarch64(_be|_32)?|arm64(e|ec|_32)?"
_MICROCONTROLLER = r"v(6s?m|7e?m|8m\.(base|main)|8\.1m\.main)"
_ARM_VERSION = (
    rf"v(4t|5|5te?|5tej|6|6kz?|6t2|7[arskl]?|7ve|8(\.[1-9])?a|8r?|9(\.[1-6])?a|9)|{_MICROCONTROLLER}"
)
_ARM = f"(arm|thumb)(eb({_ARM_VERSION})?|({_ARM_VERSION})(eb)?)?|xscale(eb)?"
_POWERPC = "powerpc(le|spe)?|ppc(32)?(le)?"
_POWERPC64 = "(powerpc|ppc)64(le)?"
_MIPS32 = "mips(eb|el)?|mips(isa32)?r6(el)?|mipsallegrex(el)?"
_MIPS64 = "mips64(eb|el)?|mips(isa)?64r6(el)?"
_SPIRV_VERSION = r"(v1\.[0-6])?"
_APPLE = f"({'|'.join(APPLE_SYSTEMS)}) "
# An architecture, how "system environment format" starts, and the layout, in which E is the byte order and M
# the mangling. The first row that fits counts.
_LAYOUTS = (
    (_X86_64, r"\w* (gnu|musl)x32", f"e-M-p:32:32-{_MIXED}-i64:64-i128:128-f80:128-n8:16:32:64-S128"),
    (_X86_64, "(?!elfiamcu)", f"e-M-{_MIXED}-i64:64-i128:128-f80:128-n8:16:32:64-S128"),
    (_X86, _APPLE, f"e-M-p:32:32-{_MIXED}-i128:128-f64:32:64-f80:128-n8:16:32-S128"),
    (_X86, "windows (msvc| )", f"e-M-p:32:32-{_MIXED}-i64:64-i128:128-f80:128-n8:16:32-a:0:32-S32"),
    (_X86, "windows", f"e-M-p:32:32-{_MIXED}-i64:64-i128:128-f80:32-n8:16:32-a:0:32-S32"),
    (_X86, "(?!elfiamcu|uefi)", f"e-M-p:32:32-{_MIXED}-i128:128-f64:32:64-f80:32-n8:16:32-S128"),
    ("(aarch64|arm64)_32", ".* macho", f"e-M-p:32:32-{_MIXED}-i64:64-i128:128-n32:64-S128-Fn32"),
    (_AARCH64, ".* macho", f"e-M-{_MIXED}-i64:64-i128:128-n32:64-S128-Fn32"),
    (_AARCH64, ".* coff", f"e-M-{_MIXED}-p:64:64-i32:32-i64:64-i128:128-n32:64-S128-Fn32"),
    (_AARCH64, r"\w* gnu_ilp32", f"E-M-p:32:32-{_MIXED}-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"),
    (_AARCH64, "", f"E-M-{_MIXED}-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"),
    ("(arm|thumb)v7k", r"\w+ (?!eabi(?!hf)).* macho", "e-M-p:32:32-Fi8-i64:64-a:0:32-n32-S128"),
    (f"(?!.*{_MICROCONTROLLER})({_ARM})", r"\w+ (?!eabi(?!hf)).* macho",
     "e-M-p:32:32-Fi8-f64:32:64-v64:32:64-v128:32:128-a:0:32-n32-S32"),
    (_ARM, r"netbsd (?!(gnu|musl)?eabi|android|ohos).* elf",
     "E-M-p:32:32-Fi8-f64:32:64-v64:32:64-v128:32:128-a:0:32-n32-S32"),
    (_ARM, "", "E-M-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"),
    ("riscv32(be)?|loongarch32", "(?!fuchsia)", "E-M-p:32:32-i64:64-n32-S128"),
    ("riscv64(be)?|loongarch64|bpf(e[bl]|_[bl]e)?", "", "E-M-p:64:64-i64:64-i128:128-n32:64-S128"),
    (_POWERPC64, "aix", f"E-M-Fi64-{_PPC64}-f64:32:64-{_PPC_VECTORS}"),
    ("(powerpc|ppc)64le", "linux", f"e-M-Fn32-{_PPC64}-{_PPC_VECTORS}"),
    ("(powerpc|ppc)64le", "(?!lv2)", f"e-M-Fn32-{_PPC64}"),
    (_POWERPC64, "linux musl", f"E-M-Fn32-{_PPC64}-{_PPC_VECTORS}"),
    (_POWERPC64, "linux", f"E-M-Fi64-{_PPC64}-{_PPC_VECTORS}"),
    (_POWERPC64, "openbsd", f"E-M-Fn32-{_PPC64}"),
    # FreeBSD's ABI depends on its version.
    (_POWERPC64, r"(?!lv2|freebsd|\w* musl|liteos|\w* ohos)", f"E-M-Fi64-{_PPC64}"),
    (_POWERPC, "aix", "E-M-p:32:32-Fi32-i64:64-n32-f64:32:64"),
    (_POWERPC, "", "E-M-p:32:32-Fn32-i64:64-n32"),
    (_MIPS64, r"\w* (gnu|musl)abin32", f"E-M-p:32:32-{_MIPS}-i128:128-n32:64-S128"),
    (_MIPS64, "", f"E-M-{_MIPS}-i128:128-n32:64-S128"),
    (_MIPS32, r"(?!\w* \w*abin32)", f"E-m:m-p:32:32-{_MIPS}-n32-S64"),
    ("wasm32", "emscripten", f"e-M-p:32:32-{_WASM}-f128:64-n32:64-S128-ni:1:10:20"),
    ("wasm64", "emscripten", f"e-M-p:64:64-{_WASM}-f128:64-n32:64-S128-ni:1:10:20"),
    ("wasm32", "", f"e-M-p:32:32-{_WASM}-n32:64-S128-ni:1:10:20"),
    ("wasm64", "", f"e-M-p:64:64-{_WASM}-n32:64-S128-ni:1:10:20"),
    ("amdgcn", "",
     "e-M-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48"
     f"-p9:192:256:256:32-i64:64-{_GPU_VECTORS}-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"),
    ("r600", "", f"e-M-p:32:32-i64:64-{_GPU_VECTORS}-v2048:2048-n32:64-S32-A5-G1"),
    ("nvptx64", "", "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"),
    ("nvptx", "", "e-p:32:32-p6:32:32-p7:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"),
    (f"spirv32{_SPIRV_VERSION}", "", f"e-p:32:32-i64:64-{_GPU_VECTORS}-n8:16:32:64-G1"),
    (f"spirv64{_SPIRV_VERSION}", "(?!amdhsa)", f"e-i64:64-{_GPU_VECTORS}-n8:16:32:64-G1"),
    (r"spirv(1\.[56])?", "", f"e-i64:64-{_GPU_VECTORS}-n8:16:32:64-G10"),
    ("s390x|systemz", "", "E-M-i1:8:16-i8:8:16-i64:64-f128:64-v128:64-a:8:16-n32:64"),
    ("sparc(v9|64)", "", "E-M-i64:64-i128:128-n32:64-S128"),
    ("sparc(el)?", "", "E-M-p:32:32-i64:64-i128:128-f128:64-n32-S64"),
    ("hexagon", "",
     "e-M-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32"
     "-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"),
    (r"dxil(v1\.[0-9])?", "",
     "e-M-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64-v48:16:16"
     "-v96:32:32-v192:64:64"),
    ("avr", "", "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"),
    ("msp430", "", "e-M-p:16:16-i32:16-i64:16-f32:16-f64:16-a:8-n8:16-S16"),
    ("lanai", "", "E-M-p:32:32-i64:64-a:0:32-n32-S64"),
    ("m68k", "", "E-M-p:32:16:32-i8:8:8-i16:16:16-i32:16:32-n8:16:32-a:0:16-S16"),
    ("xcore", "", "e-M-p:32:32-i1:8:32-i8:8:32-i16:16:32-i64:32-f64:32-a:0:32-n32"),
    ("xtensa", "", "e-M-p:32:32-i8:8:32-i16:16:32-i64:64-n32"),
)  # fmt: skip
_BIG_ENDIAN = r".*(eb|be$)|(powerpc|ppc|mips|s390x|systemz|sparc|lanai|m68k)(?!\w*(el|le)$)"
_LITTLE_ARM = f"(?!.*(eb|be$))({_AARCH64}|{_ARM})"
# By object format, its mangling and the architectures whose layout in it is known.
_FORMATS = {
    "elf": ("e", ".*"),
    "macho": ("o", f"{_X86_64}|{_X86}|{_LITTLE_ARM}|powerpc(64)?|ppc(32|64)?"),
    "coff": ("w", f"{_X86_64}|{_X86}|{_LITTLE_ARM}"),
    "xcoff": ("a", "powerpc(64)?|ppc(32|64)?"),
    "wasm": ("e", "wasm(32|64)"),
}
_WITHOUT_LAYOUT = "|unknown|spir(64)?|ve|csky|arc"


def require_known_architecture(triple: str) -> None:
    """`opt` rejects a name that it does not know. Ours is a shorter list, so we can only refuse."""
    architecture = parse_triple(triple).architecture
    if not any(re.fullmatch(row[0], architecture) for row in ((_WITHOUT_LAYOUT,), *_LAYOUTS)):
        raise Refusal(f"the architecture of the target '{triple}' is not simulated")


def _mangling(triple: Triple) -> str:
    """Empty for a format that is not known on this architecture or system."""
    letter, architectures = _FORMATS.get(triple.format, ("", ""))
    if not re.fullmatch(architectures, triple.architecture):
        return ""
    if triple.format == "coff" and triple.system not in ("windows", "uefi"):
        return ""
    return "x" if triple.format == "coff" and re.fullmatch(_X86, triple.architecture) else letter


def default_layout(text: str) -> str:
    """The layout of a module that has this triple and no layout of its own."""
    triple = parse_triple(text)
    if triple.architecture in ("", "unknown"):
        return ""
    # Intel's SPIR-V has address spaces of its own.
    mangling = "" if text.startswith("spirv64") and "-intel" in text else _mangling(triple)
    rest = f"{triple.system} {triple.environment} {triple.format}"
    for architecture, condition, layout in _LAYOUTS if mangling else ():
        if re.fullmatch(architecture, triple.architecture) and re.match(condition, rest):
            order = "E" if re.match(_BIG_ENDIAN, triple.architecture) else "e"
            return order + layout[1:].replace("-M-", f"-m:{mangling}-")
    raise Refusal(f"the data layout of the target '{text}' is not simulated")


def upgraded_layout(layout: str, text: str) -> str:
    """What a layout becomes when it is read back from bitcode."""
    architecture, system, environment, _ = parse_triple(text)
    has_wide_integers = re.fullmatch(f"wasm(32|64)|{_POWERPC64}|{_MIPS64}|sparc(el|v9|64)?", architecture)
    if has_wide_integers and "-i128:128" not in layout and "m:m" not in layout:
        return layout.replace("-i64:64", "-i64:64-i128:128", 1)
    if re.fullmatch(_X86, architecture) and system == "windows" and environment[:4] in ("", "msvc"):
        layout = layout.replace("-f80:32", "-f80:128")
    is_x86 = re.fullmatch(f"{_X86_64}|{_X86}", architecture) and system != "elfiamcu"
    if not layout or not (is_x86 or re.fullmatch(_AARCH64, architecture)):
        return layout
    if _MIXED not in layout:
        layout = re.sub(r"^[eE]-m:[a-z](-p:32:32)?(?=-)", rf"\g<0>-{_MIXED}", layout)
    if not is_x86:
        return layout if "-Fn32" in layout else layout + "-Fn32"
    if "-i128:128" in layout:
        return layout
    return re.sub(r"^(e(?:-[mpi][^-]*)*)((?:-[^mpi][^-]*)*)$", r"\1-i128:128\2", layout)
