"""Let a copy take at once the pages that it will almost surely write.

Destructors write the static objects that constructors wrote. To copy such pages ahead, in one system call,
costs less than a fault for each.
"""

from __future__ import annotations

import os
import re
from contextlib import suppress
from mmap import PAGESIZE

from pylit.preload.native.runner import EVEN_AN_ERROR, Row, row
from pylit.preload.native.tracee import Region, Tracee

_MADV_POPULATE_WRITE = 23  # since Linux 5.14
_ENTRY_SIZE = 8
_OWN_PAGES = re.compile(rb"\x81{16,}")  # The highest byte of an entry: present, and in no other process.
_MOST_BYTES = 2 << 20  # More than this is data to read, such as a table.


def copying_ahead(tracee: Tracee, writable: list[Region]) -> list[Row]:
    """`tracee` has run the constructors, and shares all other pages with the image that it came from."""
    spans = []
    with suppress(OSError), open(f"/proc/{tracee.pid}/pagemap", "rb", buffering=0) as pages:
        for region in (each for each in writable if each.name not in ("[heap]", "[stack]")):
            first, count = region.start // PAGESIZE, (region.end - region.start) // PAGESIZE
            entries = os.pread(pages.fileno(), count * _ENTRY_SIZE, first * _ENTRY_SIZE)
            for run in _OWN_PAGES.finditer(entries[_ENTRY_SIZE - 1 :: _ENTRY_SIZE]):
                spans.append(((first + run.start()) * PAGESIZE, len(run[0]) * PAGESIZE))
    if sum(size for _, size in spans) > _MOST_BYTES:
        return []
    return [row("madvise", *span, _MADV_POPULATE_WRITE, most=EVEN_AN_ERROR) for span in spans]
