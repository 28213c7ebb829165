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
    """Of the kernel's NT_PRSTATUS set, which the next four fields index."""
    pc: int
    sp: int
    result: int
    arguments: tuple[int, int, int]
    """Where a function finds its first three. The first is also a system call's."""
    call_size: int
    """Of the instruction with which the dynamic loader calls its own main function."""
    breakpoint: bytes
    runner: bytes
    """Makes the system calls of a table on the stack, so that a dozen cost one stop and not a dozen.

    A row is the number, five arguments (the sixth is 0), the highest result with which to go on, and the
    bytes of the table to skip after any other; if those are 0, it breaks. The number -1 ends the table, and
    is followed by the values of `result`, `arguments`, `pc` and `sp` to leave with. It changes no register
    that a function must preserve.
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
    "58 5f 5e 5a 59 5c",  # end: pop rax, rdi, rsi, rdx, rcx, rsp
    "ffe1",  # jmp rcx
]

MACHINES = {
    "x86_64": Machine(
        elf_machine=62,
        indirect_relocation=37,
        register_count=27,
        pc=16,
        sp=19,
        result=10,
        arguments=(14, 13, 12),
        call_size=5,
        breakpoint=b"\xcc",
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
            "sched_getaffinity": 204,
            "set_robust_list": 273,
            "set_tid_address": 218,
            "setitimer": 38,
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
