"""Targets that are described only as far as their debug info needs: registers, byte order and relocations."""

from __future__ import annotations

from dataclasses import replace

from pylit_sim.codegen.target import (
    Bank,
    Encoding,
    MachoMachine,
    Register,
    Target,
    numbered,
    registers,
    widths,
)
from pylit_sim.dwarf.elf import ElfMachine
from pylit_sim.dwarf.platform import Syntax

_NO_QUAD = {1: ".byte", 2: ".short", 4: ".long"}
_HALVES_AND_WORDS = {1: ".byte", 2: ".half", 4: ".word"}


def _bank(
    name: str, width: int, every: list[Register], arguments: range, scratch: tuple[int, int], preserved: range
) -> Bank:
    """Only the registers that pass arguments are volatile."""
    passing = [every[number] for number in arguments]
    kept = [every[number] for number in preserved]
    return Bank(name, width, passing, kept, (every[scratch[0]], every[scratch[1]]), passing, passing[:2])


def _file(prefix: str, count: int, first_number: int = 0) -> list[Register]:
    return list(registers(numbered(prefix, 0, count - 1), first_number).values())


def _fixed_length(trap: bytes) -> Encoding:
    return Encoding(4, {}, short_bits=12, short_number=0, long_number=4, symbol=4, filler=trap)


_ARM = _file("r", 16)
ARM = Target(
    architectures=("arm", "armeb", "armv*", "armebv*", "thumb", "thumbeb", "thumbv*", "thumbebv*"),
    elf=ElfMachine(40, 2, 0, tls_offset=106, relative32=3, has_addends=False, flags=0x5000000),
    macho=MachoMachine(
        "arm", {"*v7s": 11, "*v7k": 12, "*v7m": 15, "*v7em": 16, "*v6m": 14, "*v6": 6, "*": 9}, "@", False
    ),
    integers=_bank("gpr", 4, _ARM, range(4), (12, 9), range(4, 9)),
    floats=_bank("fpr", 8, _file("d", 16, 256), range(6), (6, 7), range(0)),
    stack_pointer=_ARM[13],
    frame_pointer=_ARM[11],
    base_pointer=_ARM[6],
    link_register=_ARM[14],
    encoding=_fixed_length(b"\xfe\xde\xff\xe7"),
    stack_alignment=8,
    comment_mark="@",
    syntax=Syntax(_NO_QUAD, type_mark="%", tls_offset="(TLSLDO)"),
    has_eh_frame=False,
    intrinsics="arm",
    variants={
        **widths(0, "+soft-float"),
        **widths(8, "cortex-a7 cortex-a8 cortex-a9 cortex-a15 cortex-m4 cortex-m7 +vfp2 +vfp3 +vfp4 +neon"),
    },
    is_partial=True,
)

_POWER = _file("r", 32)
POWERPC64 = Target(
    architectures=("powerpc64", "powerpc64le", "ppc64", "ppc64le"),
    elf=ElfMachine(21, absolute32=1, absolute64=38, tls_offset=78, relative32=26),
    integers=_bank("gpr", 8, _POWER, range(3, 11), (11, 12), range(14, 31)),
    floats=_bank("fpr", 8, _file("f", 32, 32), range(1, 13), (0, 13), range(0)),
    stack_pointer=_POWER[1],
    frame_pointer=_POWER[31],
    base_pointer=_POWER[30],
    link_register=Register("lr", 65),
    encoding=_fixed_length(bytes(4))._replace(unit=4),
    syntax=Syntax(zeros=".space", tls_offset="@DTPREL+32768"),
    has_entry_values=False,
    variants=widths(8, "ppc ppc64 ppc64le pwr7 pwr8 pwr9 pwr10 +altivec +vsx"),
    is_partial=True,
)
POWERPC = replace(
    POWERPC64,
    architectures=("powerpc", "powerpcle", "ppc", "ppc32", "ppcle"),
    elf=ElfMachine(20, absolute32=1, absolute64=0, tls_offset=78, relative32=26),
    integers=replace(POWERPC64.integers, width=4),
    syntax=POWERPC64.syntax._replace(integers=_NO_QUAD),
)

_RISCV = _file("x", 32)
RISCV64 = Target(
    architectures=("riscv64",),
    elf=ElfMachine(243, absolute32=1, absolute64=2, tls_offset=2, relative32=57),
    integers=_bank("gpr", 8, _RISCV, range(10, 18), (5, 6), range(18, 28)),
    floats=_bank("fpr", 8, _file("f", 32, 32), range(10, 18), (0, 1), range(0)),
    stack_pointer=_RISCV[2],
    frame_pointer=_RISCV[8],
    base_pointer=_RISCV[18],
    link_register=_RISCV[1],
    encoding=_fixed_length(bytes(4)),
    syntax=Syntax({**_HALVES_AND_WORDS, 8: ".quad"}, tls_offset=""),
    variants=widths(8, "+m +a +f +d +c -relax"),
    is_partial=True,
)
RISCV32 = replace(
    RISCV64,
    architectures=("riscv32",),
    elf=RISCV64.elf._replace(tls_offset=1),
    integers=replace(RISCV64.integers, width=4),
)

_Z = _file("r", 16)
SYSTEMZ = Target(
    architectures=("s390x", "systemz"),
    elf=ElfMachine(22, absolute32=4, absolute64=22, tls_offset=53, relative32=5),
    integers=_bank("gpr", 8, _Z, range(2, 6), (0, 1), range(6, 11)),
    floats=_bank("fpr", 8, list(registers("f0 f2 f4 f6 f1 f3", 16).values()), range(4), (4, 5), range(0)),
    stack_pointer=_Z[15],
    frame_pointer=_Z[11],
    base_pointer=_Z[10],
    link_register=_Z[14],
    encoding=_fixed_length(bytes(4)),
    stack_alignment=8,
    function_alignment=16,
    syntax=Syntax(zeros=".space"),
    has_entry_values=False,
    variants=widths(8, "z10 z13 z14 z15 z16"),
    is_partial=True,
)

PARTIAL_TARGETS = (ARM, POWERPC64, POWERPC, RISCV64, RISCV32, SYSTEMZ)
