"""What differs between processors, as data. Another architecture is one more row of `MACHINES`."""

from __future__ import annotations

import os
import sys
from typing import NamedTuple

from pylit.preload.native.errors import Doubt


class Machine(NamedTuple):
    elf_machine: int
    indirect_relocation: int
    """The kind for which the loader calls a function of the program."""
    register_count: int
    """Of the kernel's NT_PRSTATUS set, which `pc`, `sp`, `result` and `arguments` index."""
    saved_count: int
    """How many of them, from the first on, a copy takes from memory. The last of these is `pc`."""
    vector_bytes: int
    """The size of the NT_PRFPREG set."""
    scratch_vectors: slice
    """Those of these bytes that mean nothing at the start of a function that takes no such argument."""
    pc: int
    sp: int
    result: int
    arguments: tuple[int, int, int]
    """Where a function finds its first three. The first is also a system call's."""
    call_size: int
    """Of the instruction that calls a function directly."""
    calls: dict[bytes, int]
    """The instructions that call a named function: how each starts, and its size."""
    breakpoint: bytes
    futex_call: bytes
    """The instructions that name and make this system call."""
    futex_passed_over: bytes
    """In their place, code that gives 0. A jump to the last of them still makes a system call."""
    runner: bytes
    """Makes the system calls of a table on the stack, so that a dozen cost one stop and not a dozen.

    A row is the number, five arguments (the sixth is 0), the highest result with which to go on, and the
    bytes of the table to skip after any other; if those are 0, it breaks. The number -1 ends the table. If a
    0 follows, it breaks with `sp` at 0. Otherwise two addresses follow, of the vector registers and the
    general ones with which to return to the program. Its stack begins where the latter end.
    """
    system_calls: dict[str, int]


_X86_64_RUNNER = [
    "4531c9",  # xor r9d, r9d
    "58",  # next: pop rax
    "85c0 7818",  # test eax, eax; js end
    "5f 5e 5a 415a 4158",  # pop rdi, rsi, rdx, r10, r8
    "0f05",  # syscall
    "59 5a 4839c8 76eb",  # pop rcx, rdx; cmp rax, rcx; jbe next
    "4801d4 85d2 75e4",  # add rsp, rdx; test edx, edx; jnz next
    "cc",  # int3
    "58 4885c0 7503",  # end: pop rax; test rax, rax; jnz leave
    "31e4 cc",  # xor esp, esp; int3
    "480fae08 5c",  # leave: fxrstor64 [rax]; pop rsp
    "415f 415e 415d 415c 5d 5b",  # pop r15, r14, r13, r12, rbp, rbx
    "415b 415a 4159 4158 58 59 5a 5e 5f",  # pop r11, r10, r9, r8, rax, rcx, rdx, rsi, rdi
    "488d642410 ff6424f8",  # lea rsp, [rsp + 16]; jmp [rsp - 8]
]

MACHINES = {
    "x86_64": Machine(
        elf_machine=62,
        indirect_relocation=37,
        register_count=27,
        saved_count=17,
        vector_bytes=512,
        scratch_vectors=slice(160, 416),
        pc=16,
        sp=19,
        result=10,
        arguments=(14, 13, 12),
        call_size=5,
        calls={b"\xe8": 5, b"\xff\x15": 6},  # The second is what -fno-plt makes of a library's function.
        breakpoint=b"\xcc",
        futex_call=bytes.fromhex("b8ca000000 0f05"),  # mov eax, 202; syscall
        futex_passed_over=bytes.fromhex("31c0 eb03 90 0f05"),  # xor eax, eax; jmp past the syscall
        runner=bytes.fromhex(" ".join(_X86_64_RUNNER)),
        system_calls={
            "access": 21,
            "arch_prctl": 158,
            "brk": 12,
            "chdir": 80,
            "clone": 56,
            "close": 3,
            "execve": 59,
            "faccessat": 269,
            "fstat": 5,
            "futex": 202,
            "getrandom": 318,
            "lseek": 8,
            "madvise": 28,
            "mmap": 9,
            "mprotect": 10,
            "munmap": 11,
            "newfstatat": 262,
            "openat": 257,
            "prctl": 157,
            "pread64": 17,
            "prlimit64": 302,
            "read": 0,
            "readlink": 89,
            "readlinkat": 267,
            "recvmsg": 47,
            "rseq": 334,
            "rt_sigaction": 13,
            "rt_sigprocmask": 14,
            "sched_getaffinity": 204,
            "set_robust_list": 273,
            "set_tid_address": 218,
            "setitimer": 38,
            "sigaltstack": 131,
            "stat": 4,
            "umask": 95,
            "uname": 63,
            "write": 1,
        },
    ),
}


def this_machine() -> Machine:
    if sys.maxsize < 1 << 32 or (machine := MACHINES.get(os.uname().machine)) is None:
        raise Doubt("this processor is not supported")
    return machine
