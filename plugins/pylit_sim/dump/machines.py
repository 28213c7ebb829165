"""What differs between machines: the format's name, register names and relocations."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple

from pylit_sim.dump.cursor import ByteOrder, DumpError


class Machine(NamedTuple):
    name: str
    big_endian_name: str
    registers: str
    """Names in DWARF's order. `R{1..3}` is a run, and `9=` sets the next number."""
    relocations: dict[int, str]
    """By type, an operation and a width in bits: `set`, `add`, `sub`, or `rel` for PC-relative."""


_RISCV_ARITHMETIC = {
    **{33 + step: f"add {8 << step}" for step in range(4)},
    **{37 + step: f"sub {8 << step}" for step in range(4)},
    **{54 + step: f"set {8 << step}" for step in range(3)},
    52: "sub 6",
    53: "set 6",
    # The assembler has already written these LEB128 differences.
    60: "add 0",
    61: "add 0",
}
_LOONGARCH_ARITHMETIC = {
    **{47 + step: f"add {bits}" for step, bits in enumerate((8, 16, 24, 32, 64))},
    **{52 + step: f"sub {bits}" for step, bits in enumerate((8, 16, 24, 32, 64))},
    105: "add 6",
    106: "sub 6",
}
_SPARC = Machine(
    "sparc",
    "sparc",
    "G{0..7} O{0..7} L{0..7} I{0..7} F{0..31} Y 72=D{0..15}",
    {3: "set 32", 23: "set 32", 32: "set 64", 54: "set 64"},
)

MACHINES = {  # by ELF's e_machine
    "EM_X86_64": Machine(
        "x86-64",
        "x86-64",
        "RAX RDX RCX RBX RSI RDI RBP RSP R{8..15} RIP XMM{0..15} ST{0..7} MM{0..7} RFLAGS ES CS SS DS FS GS"
        " 58=FS_BASE GS_BASE 67=XMM{16..31} 118=K{0..7} 130=R{16..31}",
        {1: "set 64", 2: "rel 32", 10: "set 32", 11: "set 32", 17: "set 64", 21: "set 32", 24: "rel 64"},
    ),
    "EM_386": Machine(
        "i386",
        "i386",
        "EAX ECX EDX EBX ESP EBP ESI EDI EIP EFLAGS 11=ST{0..7} 21=XMM{0..7} MM{0..7} 40=ES CS SS DS FS GS"
        " 93=K{0..7}",
        {1: "set 32", 2: "rel 32"},
    ),
    "EM_AARCH64": Machine(
        "littleaarch64",
        "bigaarch64",
        "W{0..30} WSP 46=VG FFR PN{0..15} B{0..31} Z{0..31}",
        {257: "set 64", 258: "set 32", 260: "rel 64", 261: "rel 32", 262: "rel 16"},
    ),
    "EM_ARM": Machine(
        "littlearm", "bigarm", "R{0..12} SP LR ZR 143=RA_AUTH_CODE 256=D{0..31}", {2: "set 32", 3: "rel 32"}
    ),
    "EM_RISCV": Machine(
        "littleriscv",
        "bigriscv",
        "X{0..31} F{0..31}_H 96=V{0..31}",
        {1: "set 32", 2: "set 64", 57: "rel 32", **_RISCV_ARITHMETIC},
    ),
    "EM_PPC64": Machine(
        "powerpcle",
        "powerpc",
        "X{0..31} F{0..31} 65=LR8 CTR8 68=CR{0..7} XER VF{0..31} VRSAVE 1200=S{0..31}",
        {1: "set 32", 26: "rel 32", 38: "set 64", 44: "rel 64"},
    ),
    "EM_PPC": Machine(
        "powerpcle",
        "powerpc",
        "R{0..31} F{0..31} 65=LR CTR 68=CR{0..7} 77=VF{0..31} 112=SPEFSCR 1200=S{0..31}",
        {1: "set 32", 26: "rel 32"},
    ),
    "EM_MIPS": Machine(
        "mips",
        "mips",
        "ZERO_64 AT_64 V{0..1}_64 A{0..3}_64 T{0..7}_64 S{0..7}_64 T{8..9}_64 K{0..1}_64 GP_64 SP_64 FP_64"
        " RA_64 D{0..31}_64 HI0 LO0 176=HI1 LO1 HI2 LO2 HI3 LO3",
        {2: "set 32", 18: "set 64", 39: "set 32", 41: "set 64", 248: "rel 32"},
    ),
    "EM_S390": Machine(
        "s390",
        "s390",
        "R{0..15}D F0D F2D F4D F6D F1D F3D F5D F7D F8D F10D F12D F14D F9D F11D F13D F15D C{0..15} A{0..15}"
        " 68=F16D F18D F20D F22D F17D F19D F21D F23D F24D F26D F28D F30D F25D F27D F29D F31D",
        {4: "set 32", 5: "rel 32", 22: "set 64"},
    ),
    "EM_SPARC": _SPARC,
    "EM_SPARC32PLUS": _SPARC,
    "EM_SPARCV9": _SPARC,
    "EM_LOONGARCH": Machine(
        "loongarch",
        "loongarch",
        "R{0..31} F{0..31}_64",
        {1: "set 32", 2: "set 64", 99: "rel 32", 109: "rel 64", **_LOONGARCH_ARITHMETIC},
    ),
    "EM_QDSP6": Machine(
        "hexagon",
        "hexagon",
        "R{0..31} " + " ".join(f"{32 + 2 * pair}=D{pair}" for pair in range(16)) + " 63=P{0..3}",
        {6: "set 32"},
    ),
    "EM_BPF": Machine("bpf", "bpf", "W{0..11}", {2: "set 64", 3: "set 32"}),
    "EM_MSP430": Machine(
        "msp430", "msp430", "PC SP SR CG R{4..15} PCB SPB SRB CGB R{4..15}B", {1: "set 32", 5: "set 16"}
    ),
    "EM_AMDGPU": Machine(
        "amdgpu",
        "amdgpu",
        "32=SGPR{0..63} 1088=SGPR{64..105} 1536=VGPR{0..255} 2560=VGPR{0..255}",
        {3: "set 64", 6: "set 32"},
    ),
}
UNKNOWN_MACHINE = Machine("unknown", "unknown", "", {})


@cache
def register_names(description: str) -> dict[int, str]:
    names: dict[int, str] = {}
    number = 0
    for start, head, first, last, tail in re.findall(
        r"(?:(\d+)=)?(\w+)(?:\{(\d+)\.\.(\d+)\}(\w*))?", description
    ):
        number = int(start) if start else number
        run = [f"{head}{index}{tail}" for index in range(int(first), int(last) + 1)] if first else [head]
        names.update(enumerate(run, number))
        number += len(run)
    return names


@cache
def _parsed(recipe: str) -> tuple[str, int, int]:
    operation, bits = recipe.split()
    return operation, (1 << int(bits)) - 1, (int(bits) + 7) // 8


def patch(
    data: bytearray, order: ByteOrder, place: int, recipe: str, symbol: int, addend: int | None
) -> None:
    """Apply one relocation. With no addend, the place holds it."""
    operation, mask, size = _parsed(recipe)
    if place + size > len(data):
        raise DumpError(f"the relocation at {place:#x} is outside its section")
    old = int.from_bytes(data[place : place + size], order)
    new = symbol + (old if addend is None else addend)
    if operation != "set":
        new = {"rel": new - place, "add": old + new, "sub": old - new}[operation]
    data[place : place + size] = (old & ~mask | new & mask).to_bytes(size, order)
