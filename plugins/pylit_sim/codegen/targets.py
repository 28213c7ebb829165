"""The x86 and AArch64 targets, after their System V and AAPCS64 conventions."""

from __future__ import annotations

from dataclasses import replace

from pylit_sim.codegen.target import Bank, Encoding, MachoMachine, Target, numbered, pick, registers, widths
from pylit_sim.dwarf.elf import ElfMachine
from pylit_sim.dwarf.platform import Syntax

_X64 = registers(f"rax rdx rcx rbx rsi rdi rbp rsp {numbered('r', 8, 15)} rip {numbered('xmm', 0, 15)}")
_X32 = registers("eax ecx edx ebx esp ebp esi edi eip") | registers(numbered("xmm", 0, 7), 21)
_A64 = registers(f"{numbered('x', 0, 28)} fp lr sp") | registers(numbered("v", 0, 31), 64)

X86_64 = Target(
    architectures=("x86_64", "x86-64", "x86_64h", "amd64"),
    elf=ElfMachine(62, absolute32=10, absolute64=1, tls_offset=17, relative32=2),
    macho=MachoMachine("x86-64", {"x86_64h": 8, "*": 3}, "##"),
    coff="x86-64",
    integers=Bank(
        "gpr",
        8,
        volatile=pick(_X64, "rax rcx rdx rsi rdi r8 r9"),
        preserved=pick(_X64, "rbx r14 r15 r12 r13"),
        scratch=(_X64["r11"], _X64["r10"]),
        arguments=pick(_X64, "rdi rsi rdx rcx r8 r9"),
        results=pick(_X64, "rax rdx rcx"),
    ),
    floats=Bank(
        "fpr",
        16,
        volatile=pick(_X64, numbered("xmm", 0, 13)),
        preserved=(),
        scratch=(_X64["xmm15"], _X64["xmm14"]),
        arguments=pick(_X64, numbered("xmm", 0, 7)),
        results=pick(_X64, numbered("xmm", 0, 3)),
    ),
    stack_pointer=_X64["rsp"],
    frame_pointer=_X64["rbp"],
    base_pointer=_X64["rbx"],
    link_register=None,
    program_counter=_X64["rip"],
    encoding=Encoding(
        default=3,
        opcodes={"PUSH": 1, "POP": 1, "RET": 1, "CALL": 1, "TAIL_CALL": 1, "JUMP": 2, "TRAP": 2},
        short_bits=8,
        short_number=1,
        long_number=4,
        symbol=4,
        filler=b"\xcc",
    ),
    function_alignment=16,
    red_zone=128,
    attribute_registers={"swiftself": _X64["r13"], "swiftasync": _X64["r14"], "swifterror": _X64["r12"]},
    intrinsics="x86",
    variants={
        **widths(0, "+soft-float"),
        **widths(
            16,
            """x86-64 x86-64-v2 nocona core2 penryn nehalem corei7 westmere atom silvermont slm goldmont k8
            opteron athlon64 amdfam10 btver1 +mmx +sse +sse2 +sse3 +ssse3 +sse4.1 +sse4.2 +sse4a +aes +pclmul
            +cmov +cx8 +cx16 +popcnt +lzcnt +bmi +bmi2 +adx +movbe +fxsr +x87 -avx -avx2 -avx512f""",
        ),
        **widths(
            32,
            """x86-64-v3 sandybridge corei7-avx ivybridge core-avx-i haswell core-avx2 broadwell skylake
            alderlake btver2 bdver1 bdver2 znver1 znver2 znver3 +avx +avx2 +fma +f16c +xop""",
        ),
        **widths(
            64,
            """x86-64-v4 knl skx skylake-avx512 cascadelake icelake-client icelake-server sapphirerapids
            znver4 znver5 +avx512f +avx512vl +avx512bw +avx512dq +avx512cd""",
        ),
    },
)

X86 = replace(
    X86_64,
    architectures=("i[3-9]86",),
    elf=ElfMachine(3, absolute32=1, absolute64=0, tls_offset=32, relative32=2, has_addends=False),
    macho=MachoMachine("i386", {"*": 3}, "##"),
    coff="i386",
    integers=Bank(
        "gpr",
        4,
        volatile=pick(_X32, "eax"),
        preserved=pick(_X32, "esi edi ebx"),
        scratch=(_X32["ecx"], _X32["edx"]),
        arguments=(),
        results=pick(_X32, "eax edx"),
    ),
    floats=Bank(
        "fpr",
        16,
        volatile=pick(_X32, numbered("xmm", 0, 5)),
        preserved=(),
        scratch=(_X32["xmm7"], _X32["xmm6"]),
        arguments=(),
        results=pick(_X32, numbered("xmm", 0, 3)),
    ),
    stack_pointer=_X32["esp"],
    frame_pointer=_X32["ebp"],
    base_pointer=_X32["esi"],
    program_counter=_X32["eip"],
    red_zone=0,
    attribute_registers={},
    variants={
        **X86_64.variants,
        **widths(16, "i386 i486 i586 i686 pentium pentiumpro pentium3 pentium4 yonah"),
    },
)

AARCH64 = Target(
    architectures=("aarch64", "aarch64_be", "arm64", "arm64e"),
    elf=ElfMachine(183, absolute32=258, absolute64=257, relative32=261),
    macho=MachoMachine("arm64", {"arm64e": 2, "*": 0}, ";", has_eh_frame=False),
    coff="ARM64",
    integers=Bank(
        "gpr",
        8,
        volatile=pick(_A64, f"{numbered('x', 8, 15)} {numbered('x', 0, 7)}"),
        preserved=pick(_A64, numbered("x", 19, 28)),
        scratch=(_A64["x16"], _A64["x17"]),
        arguments=pick(_A64, numbered("x", 0, 7)),
        results=pick(_A64, numbered("x", 0, 7)),
    ),
    floats=Bank(
        "fpr",
        16,
        volatile=pick(_A64, f"{numbered('v', 0, 7)} {numbered('v', 16, 29)}"),
        preserved=(),  # A call preserves only half of each of v8 to v15.
        scratch=(_A64["v30"], _A64["v31"]),
        arguments=pick(_A64, numbered("v", 0, 7)),
        results=pick(_A64, numbered("v", 0, 7)),
    ),
    stack_pointer=_A64["sp"],
    frame_pointer=_A64["fp"],
    base_pointer=_A64["x19"],
    link_register=_A64["lr"],
    encoding=Encoding(
        4, {}, short_bits=13, short_number=0, long_number=4, symbol=4, filler=b"\x00\x00\x20\xd4"
    ),
    comment_mark="//",
    syntax=Syntax({1: ".byte", 2: ".hword", 4: ".word", 8: ".xword"}),
    attribute_registers={
        "sret": _A64["x8"],
        "swiftself": _A64["x20"],
        "swifterror": _A64["x21"],
        "swiftasync": _A64["x22"],
    },
    intrinsics="aarch64",
    variants={
        **widths(0, "-fp-armv8"),
        **widths(
            16,
            """cyclone apple-a7 apple-a12 apple-a14 apple-m1 apple-m2 cortex-a53 cortex-a55 cortex-a57
            cortex-a72 cortex-a76 neoverse-n1 neoverse-n2 neoverse-v1 neoverse-v2 +neon +fp-armv8 +fullfp16
            +crc +crypto +lse +dotprod +v8a +v8.1a +v8.2a +v8.3a +v8.4a +v8.5a +v9a""",
        ),
    },
)
