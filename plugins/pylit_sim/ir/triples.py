"""Target triples, and the data layout that each implies."""

from __future__ import annotations

import re

from pylit import Refusal

_MIXED = "p270:32:32-p271:32:32-p272:64:64"
_GPU_VECTORS = "v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
_PPC64 = "i64:64-i128:128-n32:64"
_X86_64 = "(x86_64h?|amd64)"
_X86 = "i[3-9]86"
_AARCH64 = "(aarch64|arm64)(e|ec|_be|_32)?"
_ARM = r"(arm|thumb|xscale)[\w.]*"
_APPLE = "-.*(darwin|macos|ios|tvos|watchos|xros|driverkit|macho)"
_WINDOWS = "-.*(windows|win32|mingw|cygwin|uefi)"
_GNU_WINDOWS = "-.*(mingw|cygwin|windows-[cgi])"
# The first pattern that matches the start of the triple counts. E is the byte order, M the mangling.
_LAYOUTS = (
    (f"{_X86_64}-.*x32", f"e-M-p:32:32-{_MIXED}-i64:64-i128:128-f80:128-n8:16:32:64-S128"),
    (_X86_64, f"e-M-{_MIXED}-i64:64-i128:128-f80:128-n8:16:32:64-S128"),
    (_X86 + _APPLE, f"e-M-p:32:32-{_MIXED}-i128:128-f64:32:64-f80:128-n8:16:32-S128"),
    (_X86 + _GNU_WINDOWS, f"e-m:x-p:32:32-{_MIXED}-i64:64-i128:128-f80:32-n8:16:32-a:0:32-S32"),
    (_X86 + _WINDOWS, f"e-m:x-p:32:32-{_MIXED}-i64:64-i128:128-f80:128-n8:16:32-a:0:32-S32"),
    (f"{_X86}(?!.*iamcu)", f"e-M-p:32:32-{_MIXED}-i128:128-f64:32:64-f80:32-n8:16:32-S128"),
    (f"(aarch64|arm64)_32{_APPLE}", f"e-M-p:32:32-{_MIXED}-i64:64-i128:128-n32:64-S128-Fn32"),
    (_AARCH64 + _APPLE, f"e-M-{_MIXED}-i64:64-i128:128-n32:64-S128-Fn32"),
    (f"(?!.*elf$){_AARCH64}{_WINDOWS}",
     f"e-M-{_MIXED}-p:64:64-i32:32-i64:64-i128:128-n32:64-S128-Fn32"),
    (f"{_AARCH64}-.*ilp32", f"E-M-p:32:32-{_MIXED}-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"),
    (_AARCH64, f"E-M-{_MIXED}-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"),
    (f"(arm|thumb)v7k{_APPLE}", "e-M-p:32:32-Fi8-i64:64-a:0:32-n32-S128"),
    (f"(?!.*v[678]e?m|.*macho){_ARM}{_APPLE}",
     "e-M-p:32:32-Fi8-f64:32:64-v64:32:64-v128:32:128-a:0:32-n32-S32"),
    (_ARM, "E-M-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"),
    ("riscv32|loongarch32", "e-M-p:32:32-i64:64-n32-S128"),
    ("riscv64|loongarch64|bpf", "E-M-p:64:64-i64:64-i128:128-n32:64-S128"),
    ("(powerpc|ppc)64le.*linux", f"e-M-Fn32-{_PPC64}-S128-v256:256:256-v512:512:512"),
    ("(powerpc|ppc)64le", f"e-M-Fn32-{_PPC64}"),
    ("(powerpc|ppc)64.*aix", f"E-M-Fi64-{_PPC64}-f64:32:64-S128-v256:256:256-v512:512:512"),
    ("(powerpc|ppc)64.*linux", f"E-M-Fi64-{_PPC64}-S128-v256:256:256-v512:512:512"),
    ("(powerpc|ppc)64", f"E-M-Fi64-{_PPC64}"),
    ("(powerpc|ppc).*aix", "E-M-p:32:32-Fi32-i64:64-n32-f64:32:64"),
    ("powerpc|ppc", "E-M-p:32:32-Fn32-i64:64-n32"),
    ("mips(isa)?64", "E-M-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128"),
    ("mips", "E-m:m-p:32:32-i8:8:32-i16:16:32-i64:64-n32-S64"),
    ("wasm32", "e-M-p:32:32-p10:8:8-p20:8:8-i64:64-i128:128-n32:64-S128-ni:1:10:20"),
    ("wasm64", "e-M-p:64:64-p10:8:8-p20:8:8-i64:64-i128:128-n32:64-S128-ni:1:10:20"),
    (
        "amdgcn",
        "e-M-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48"
        f"-p9:192:256:256:32-i64:64-{_GPU_VECTORS}-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9",
    ),
    ("r600", f"e-M-p:32:32-i64:64-{_GPU_VECTORS}-v2048:2048-n32:64-S32-A5-G1"),
    ("nvptx64", "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"),
    ("nvptx", "e-p:32:32-p6:32:32-p7:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"),
    ("spirv32", f"e-p:32:32-i64:64-{_GPU_VECTORS}-n8:16:32:64-G1"),
    ("spirv64", f"e-i64:64-{_GPU_VECTORS}-n8:16:32:64-G1"),
    ("(s390x|systemz)(?!.*zos)", "E-M-i1:8:16-i8:8:16-i64:64-f128:64-v128:64-a:8:16-n32:64"),
    ("sparc(v9|64)", "E-M-i64:64-i128:128-n32:64-S128"),
    ("sparc", "E-M-p:32:32-i64:64-i128:128-f128:64-n32-S64"),
    (
        "hexagon",
        "e-M-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32"
        "-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048",
    ),
    ("spirv", f"e-i64:64-{_GPU_VECTORS}-n8:16:32:64-G10"),
    ("dxil", "e-M-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64-v48:16:16"
     "-v96:32:32-v192:64:64"),
    ("avr", "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"),
    ("msp430", "e-M-p:16:16-i32:16-i64:16-f32:16-f64:16-a:8-n8:16-S16"),
    ("lanai", "E-M-p:32:32-i64:64-a:0:32-n32-S64"),
    ("m68k", "E-M-p:32:16:32-i8:8:8-i16:16:16-i32:16:32-n8:16:32-a:0:16-S16"),
    ("xcore", "e-M-p:32:32-i1:8:32-i8:8:32-i16:16:32-i64:32-f64:32-a:0:32-n32"),
    ("xtensa", "e-M-p:32:32-i8:8:32-i16:16:32-i64:64-n32"),
)  # fmt: skip
_BIG_ENDIAN = r"\w*(eb|_be)|(powerpc|ppc|mips|s390x|systemz|sparc|lanai|m68k)(?!\w*(el|le)\b)"
_MANGLINGS = ((".*-elf$", "e"), (".*" + _APPLE, "o"), (".*" + _WINDOWS, "w"), (".*-aix", "a"), ("", "e"))
_PART_PATTERNS = (
    "(apple|pc|scei|sie|ibm|nvidia|amd|mesa|suse|intel)$",
    "linux|windows|win32|mingw|cygwin|darwin|macos|ios|tvos|watchos|[a-z]*bsd|wasi|amd(hsa|pal)"
    "|fuchsia|aix|cuda",
    "gnu|eabi|musl|android|msvc|itanium|(elf|macho|x?coff)$",
)
_WINDOWS_ENVIRONMENTS = {"windows": "msvc", "win32": "msvc", "mingw32": "gnu", "cygwin": "cygnus"}


def require_known_architecture(triple: str) -> None:
    """`opt` rejects a name that it does not know. Ours is a shorter list, so we can only refuse."""
    if not re.match(r"(unknown)?(-|$)|spir|ve\b|csky|arc\b", triple):
        default_layout(triple)


def default_layout(triple: str) -> str:
    """The layout of a module that has this triple and no layout of its own."""
    if triple.partition("-")[0] in ("", "unknown"):
        return ""
    for pattern, layout in _LAYOUTS:
        if re.match(pattern, triple):
            mangling = next(letter for pattern, letter in _MANGLINGS if re.match(pattern, triple))
            order = "E" if re.match(_BIG_ENDIAN, triple) else "e"
            return order + layout[1:].replace("-M-", f"-m:{mangling}-")
    raise Refusal(f"the data layout of the target '{triple}' is not simulated")


def upgraded_layout(layout: str, triple: str) -> str:
    """What a layout becomes when it is read back from bitcode."""
    if (
        re.match("wasm|(powerpc|ppc|mips)64|sparc", triple)
        and "-i128:128" not in layout
        and "m:m" not in layout
    ):
        return layout.replace("-i64:64", "-i64:64-i128:128", 1)
    if re.match(_X86 + _WINDOWS, triple) and not re.match(_X86 + _GNU_WINDOWS, triple):
        layout = layout.replace("-f80:32", "-f80:128")
    is_x86 = re.match(f"{_X86_64}|{_X86}(?!.*iamcu)", triple)
    if not layout or not (is_x86 or re.match(_AARCH64, triple)):
        return layout
    if _MIXED not in layout:
        layout = re.sub(r"^[eE]-m:[a-z](-p:32:32)?(?=-)", rf"\g<0>-{_MIXED}", layout)
    if not is_x86:
        return layout if "-Fn32" in layout else layout + "-Fn32"
    if "-i128:128" in layout:
        return layout
    return re.sub(r"^(e(?:-[mpi][^-]*)*)((?:-[^mpi][^-]*)*)$", r"\1-i128:128\2", layout)


def normalized(triple: str) -> str:
    """The triple with its vendor, system and environment in their places, as `-mtriple` leaves it."""
    architecture, *rest = triple.split("-")
    placed: dict[int, str] = {}
    others = []
    for part in rest:
        place = next((place for place, pattern in enumerate(_PART_PATTERNS) if re.match(pattern, part)), None)
        if place is None or place in placed:
            others.append(part or "unknown")
        else:
            placed[place] = part
    if placed.get(1) in _WINDOWS_ENVIRONMENTS:
        placed[1], placed[2] = "windows", placed.get(2, _WINDOWS_ENVIRONMENTS[placed[1]])
    if others == ["none"] and 0 not in placed and 1 not in placed and 2 in placed:
        others.insert(0, "unknown")
    parts: list[str] = []
    while placed or others:
        parts.append(placed.pop(len(parts), "") or (others.pop(0) if others else "unknown"))
    return "-".join((architecture, *parts))
