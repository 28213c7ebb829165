"""The built-in targets, after their System V and AAPCS64 conventions."""

from __future__ import annotations

import re
from collections.abc import Sequence

from pylit import Refusal
from pylit_sim.codegen.target import Bank, Encoding, Register, Target, registers
from pylit_sim.dwarf.elf import ElfMachine


def _numbered(prefix: str, first: int, last: int) -> str:
    return " ".join(f"{prefix}{number}" for number in range(first, last + 1))


_X86 = registers(f"rax rdx rcx rbx rsi rdi rbp rsp {_numbered('r', 8, 15)} rip {_numbered('xmm', 0, 15)}")
_ARM = registers(f"{_numbered('x', 0, 28)} fp lr sp") | registers(_numbered("v", 0, 31), 64)


def _pick(table: dict[str, Register], names: str) -> list[Register]:
    return [table[name] for name in names.split()]


X86_64 = Target(
    architectures=("x86_64", "x86-64", "x86_64h", "amd64"),
    elf=ElfMachine(62, absolute32=10, absolute64=1, tls_offset=17),
    integers=Bank(
        "gpr",
        8,
        volatile=_pick(_X86, "rax rcx rdx rsi rdi r8 r9"),
        preserved=_pick(_X86, "rbx r14 r15 r12 r13"),
        scratch=(_X86["r11"], _X86["r10"]),
        arguments=_pick(_X86, "rdi rsi rdx rcx r8 r9"),
        results=_pick(_X86, "rax rdx rcx"),
    ),
    floats=Bank(
        "fpr",
        16,
        volatile=_pick(_X86, _numbered("xmm", 0, 13)),
        preserved=(),
        scratch=(_X86["xmm15"], _X86["xmm14"]),
        arguments=_pick(_X86, _numbered("xmm", 0, 7)),
        results=_pick(_X86, _numbered("xmm", 0, 3)),
    ),
    stack_pointer=_X86["rsp"],
    frame_pointer=_X86["rbp"],
    base_pointer=_X86["rbx"],
    link_register=None,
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
    attribute_registers={"swiftself": _X86["r13"], "swiftasync": _X86["r14"], "swifterror": _X86["r12"]},
)

AARCH64 = Target(
    architectures=("aarch64", "arm64", "arm64e"),
    elf=ElfMachine(183, absolute32=258, absolute64=257),
    integers=Bank(
        "gpr",
        8,
        volatile=_pick(_ARM, f"{_numbered('x', 8, 15)} {_numbered('x', 0, 7)}"),
        preserved=_pick(_ARM, _numbered("x", 19, 28)),
        scratch=(_ARM["x16"], _ARM["x17"]),
        arguments=_pick(_ARM, _numbered("x", 0, 7)),
        results=_pick(_ARM, _numbered("x", 0, 7)),
    ),
    floats=Bank(
        "fpr",
        16,
        volatile=_pick(_ARM, f"{_numbered('v', 0, 7)} {_numbered('v', 16, 29)}"),
        preserved=(),  # A call preserves only half of each of v8 to v15.
        scratch=(_ARM["v30"], _ARM["v31"]),
        arguments=_pick(_ARM, _numbered("v", 0, 7)),
        results=_pick(_ARM, _numbered("v", 0, 7)),
    ),
    stack_pointer=_ARM["sp"],
    frame_pointer=_ARM["fp"],
    base_pointer=_ARM["x19"],
    link_register=_ARM["lr"],
    encoding=Encoding(
        4, {}, short_bits=13, short_number=0, long_number=4, symbol=4, filler=b"\x00\x00\x20\xd4"
    ),
    comment_mark="//",
    attribute_registers={
        "sret": _ARM["x8"],
        "swiftself": _ARM["x20"],
        "swifterror": _ARM["x21"],
        "swiftasync": _ARM["x22"],
    },
)

# Systems whose calling convention, pointer size or debug format is not the one described above.
_FOREIGN = re.compile(r"-.*(windows|win32|mingw|cygwin|uefi|x32|ilp32)(?!.*-elf$)")


def find_target(triple: str, added: Sequence[Target] = ()) -> Target:
    """A plugin's target takes the place of a built-in one for the same architecture."""
    architecture = triple.partition("-")[0]
    for target in (*reversed(added), X86_64, AARCH64):
        if architecture in target.architectures and (target in added or not _FOREIGN.search(triple)):
            return target
    raise Refusal(f"the target '{triple}' is not simulated")
