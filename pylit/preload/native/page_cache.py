"""Ask the kernel to keep a large program's files in huge pages.

Each copy maps the code anew as it runs, a few small pages at a time, and unmaps it at its exit: a third of a
short call. This is only about how the kernel caches the file. It costs a worker no memory, and it lasts.
"""

from __future__ import annotations

import mmap
from collections.abc import Sequence
from contextlib import suppress

from pylit.preload.native.tracee import Region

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
