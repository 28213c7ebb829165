"""Ask the kernel to keep a large program's files in huge pages.

Each copy maps the code anew as it runs, a few small pages at a time, and unmaps it at its exit: a third of a
short call. This is only about how the kernel caches the file. It costs a worker no memory, and it lasts.
"""

from __future__ import annotations

import mmap
import os
from collections.abc import Sequence
from contextlib import suppress

from pylit.preload.native import elf
from pylit.preload.native.tracee import Region, SystemCall, Tracee

_MADV_COLLAPSE = 25  # since Linux 6.1
_HUGE_PAGE = 2 << 20
_LEAST_CODE = 16 << 20


def use_huge_pages(regions: Sequence[Region], for_constants: bool) -> None:
    files = [region for region in regions if region.name.startswith("/") and "w" not in region.access]
    large = {each.name for each in files if "x" in each.access and each.end - each.start >= _LEAST_CODE}
    for region in files:
        if region.name in large and (for_constants or "x" in region.access):
            start = region.offset - region.offset % _HUGE_PAGE
            size = (region.offset + region.end - region.start - start) // _HUGE_PAGE * _HUGE_PAGE
            with suppress(OSError, ValueError), open(region.name, "rb") as file:
                access = mmap.PROT_READ | mmap.PROT_EXEC
                with mmap.mmap(
                    file.fileno(), size or _HUGE_PAGE, mmap.MAP_PRIVATE, access, offset=start
                ) as view:
                    view.madvise(_MADV_COLLAPSE)


def align_code(call: SystemCall, tracee: Tracee) -> bool:
    """If the loader is about to map a large library, say where. The result is whether there was need to.

    The kernel starts it on a huge page. But lld shifts code by a small page, and then no huge one can map it.
    """
    if call.name != "mmap":
        return False
    address, size, _, flags, descriptor, _ = call.arguments
    if address or size < _LEAST_CODE or flags & mmap.MAP_ANONYMOUS:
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
