"""Ask the kernel to keep a large program's code and constants in huge pages.

Each copy maps them anew as it runs, a few small pages at a time, and unmaps it at its exit: a third of a
short call. This is only about how the kernel caches the file. It costs a worker no memory, and it lasts.
"""

from __future__ import annotations

import mmap
import os
from collections.abc import Iterable
from contextlib import suppress

from pylit.preload.native import elf
from pylit.preload.native.findings import Findings
from pylit.preload.native.inputs import identity_of
from pylit.preload.native.tracee import SystemCall, Tracee

_MADV_COLLAPSE = 25  # since Linux 6.1
_HUGE_PAGE = 2 << 20
_LEAST_BYTES = 16 << 20
_TRIES = 3


def use_huge_pages(files: Iterable[str], findings: Findings) -> None:
    for path in files:
        facts = elf.read(path)
        if facts is None or sum(map(len, facts.code_and_constants)) < _LEAST_BYTES:
            continue
        if not findings.get(subject := ("huge pages", identity_of(os.stat(path)))):
            findings.add(subject, True)
            for part in facts.code_and_constants:
                if len(part) > 2 * _HUGE_PAGE:
                    with suppress(OSError, ValueError):
                        _collapse(path, part)


def _collapse(path: str, part: range) -> None:
    start, end = (place - place % _HUGE_PAGE for place in (part.start, part.stop))
    access = mmap.PROT_READ | mmap.PROT_EXEC
    with (
        open(path, "rb") as file,
        mmap.mmap(file.fileno(), end - start, mmap.MAP_PRIVATE, access, offset=start) as view,
    ):
        for _ in range(_TRIES):
            with suppress(BlockingIOError):  # Some of its pages were still being read.
                view.madvise(_MADV_COLLAPSE)
                return


def align_code(call: SystemCall, tracee: Tracee) -> bool:
    """If the loader is about to map a large library, say where. The result is whether there was need to.

    The kernel starts it on a huge page. But lld shifts code by a small page, and then no huge one can map it.
    """
    if call.name != "mmap":
        return False
    address, size, _, flags, descriptor, _ = call.arguments
    if address or size < _LEAST_BYTES or flags & mmap.MAP_ANONYMOUS:
        return False
    facts = elf.read(f"/proc/{tracee.pid}/fd/{descriptor}")
    if facts is None or not (shift := facts.code_shift % _HUGE_PAGE):
        return False
    lowest = min(each.start for each in tracee.regions() if ".so" in os.path.basename(each.name))
    registers = tracee.registers()
    # This is only a hint. The kernel takes it if a further huge page would fit behind.
    registers[tracee.machine.arguments[0]] = ((lowest - size) // _HUGE_PAGE - 2) * _HUGE_PAGE - shift
    tracee.set_registers(registers)
    return True
