"""The system calls that start-up may make. Whatever is not listed here is in doubt."""

from __future__ import annotations

import mmap
import os
import signal
import struct
from collections.abc import Callable

from pylit.preload.native.tracee import Region, SystemCall, Tracee

_AT_FDCWD = -100 & 0xFFFFFFFF
_FUTEX_WAKE_PRIVATE = 129
_SIGNAL_LOCKS = {(signal.SIG_BLOCK.value, (1 << 64) - 1): True, (signal.SIG_SETMASK.value, 0): False}
_STACK, _ACTION = struct.Struct("Qi4xQ"), struct.Struct("4Q")

_ONLY_IN_LOADER = {"arch_prctl", "mprotect", "set_tid_address"}
_ON_A_DESCRIPTOR = {"read", "pread64", "fstat", "close"}
_ON_A_PATH = {"access", "stat", "readlink"}
_ON_A_PATH_AT = {"openat", "newfstatat", "faccessat", "readlinkat"}


def is_harmless_in_loader(call: SystemCall, tracee: Tracee, note: Callable[[bytes], None]) -> bool:
    """`note` is given each path that it reads or looks for."""
    name, arguments = call
    if name in _ON_A_PATH or name in _ON_A_PATH_AT:
        folder, address = arguments[:2] if name in _ON_A_PATH_AT else (_AT_FDCWD, arguments[0])
        path = tracee.text(address)
        if folder & 0xFFFFFFFF != _AT_FDCWD:
            return not path and folder > 2
        if name == "openat" and arguments[2] & (os.O_ACCMODE | os.O_CREAT | os.O_TRUNC):
            return False
        if path != b"/proc/self/exe":
            note(path)
        return True
    if name in _ON_A_DESCRIPTOR:
        return arguments[0] > 2
    if name == "mmap":
        return not arguments[3] & mmap.MAP_SHARED
    if name == "getrandom":  # Since glibc 2.42, this is where malloc draws its mark.
        return _draws_mallocs_mark(call, libcs_data(tracee.regions()))
    return name in _ONLY_IN_LOADER or _is_harmless_anywhere(call)


def is_harmless_in_constructor(call: SystemCall, tracee: Tracee, libcs_data: range) -> bool:
    name, arguments = call
    if name == "futex":
        return arguments[1] & 0xFFFFFFFF == _FUTEX_WAKE_PRIVATE
    if name == "lseek":
        return arguments[:3] == [2, 0, os.SEEK_CUR]
    if name == "fstat":
        return arguments[0] == 2
    if name == "newfstatat":
        return arguments[0] == 2 and not tracee.text(arguments[1])
    if name == "sched_getaffinity":
        return not arguments[0]
    if name == "getrandom" and _draws_mallocs_mark(call, libcs_data):
        tracee.finish_system_call()  # Twins must agree on the mark.
        tracee.write(arguments[0], b"\x9b\x53\xe1\x2c\xd6\x78\x0f\xa5")
        return True
    return _is_harmless_anywhere(call)


def signal_setting(call: SystemCall, tracee: Tracee) -> tuple[int, ...] | None:
    """What the call has the kernel note about signals, which a copy inherits. None for any other call."""
    name, arguments = call
    if name == "sigaltstack":
        return _STACK.unpack(tracee.read(arguments[0], _STACK.size)) if arguments[0] else ()
    if name != "rt_sigaction":
        return None
    action = _ACTION.unpack(tracee.read(arguments[1], _ACTION.size)) if arguments[1] else ()
    number = arguments[0] & 0xFFFFFFFF
    if number == signal.SIGTRAP and action[:1] == (signal.SIG_IGN,):  # Our next breakpoint would undo that.
        return None
    return number, *action


def locks_out_signals(call: SystemCall, tracee: Tracee) -> bool | None:
    """True if libc blocks all signals for a moment, False if it lets all in again, and otherwise None.

    Since glibc 2.41 it does so to set SIGABRT's action. A program's own calls leave out two signals.
    """
    name, arguments = call
    if name != "rt_sigprocmask" or not arguments[1]:
        return None
    return _SIGNAL_LOCKS.get((arguments[0] & 0xFFFFFFFF, tracee.word(arguments[1])))


def _draws_mallocs_mark(getrandom: SystemCall, libcs_data: range) -> bool:
    """The one by which it finds a double free."""
    return getrandom.arguments[1] == 8 and getrandom.arguments[0] in libcs_data


def _is_harmless_anywhere(call: SystemCall) -> bool:
    """Whether it neither tells one call from another, nor makes something that copies would share."""
    name, arguments = call
    if name == "mmap":
        is_private = arguments[3] & (mmap.MAP_SHARED | mmap.MAP_ANONYMOUS) == mmap.MAP_ANONYMOUS
        return is_private and arguments[2] in (0, mmap.PROT_READ | mmap.PROT_WRITE)
    if name == "prlimit64":
        return not arguments[0] and not arguments[2]
    return name in ("brk", "munmap", "uname")


def libcs_data(regions: list[Region]) -> range:
    start = end = 0
    for region in regions:
        is_bss = not region.name and region.start == end
        if "w" in region.access and (is_bss or os.path.basename(region.name).startswith("libc.so")):
            start, end = start or region.start, region.end
    return range(start, end)
