"""Have the loader bind every function at once, where no program could tell.

It would otherwise look each one up at its first call, in every copy anew: a fifth of a short call of a
tool that is linked with shared libraries.
"""

from __future__ import annotations

import os
from array import array
from collections.abc import Iterator

from pylit.preload.native import elf
from pylit.preload.native.errors import Doubt
from pylit.preload.native.tracee import Region, Tracee

VARIABLE = "LD_BIND_NOW"

_DT_PLTRELSZ, _DT_PLTGOT, _DT_STRTAB, _DT_SYMTAB, _DT_JMPREL = 2, 3, 5, 6, 23
_RESERVED_SLOTS = 3
_CHOOSE_BY_PROCESSOR = ("libc.so", "libm.so", "libmvec.so", "libatomic.so")
_TESTED_BEFORE_USE = (b"_ZTH", b"_ITM_", b"_ZGTt")  # C++'s thread_local initializers, and transactions


def ones(tracee: Tracee, loader: list[Region]) -> list[int]:
    """Before the loader runs: where its data holds a 1. One of these says that it is to bind lazily."""
    found = []
    for region in loader:
        if "w" in region.access:
            numbers = array("I", tracee.read(region.start, region.end - region.start))
            found += [region.start + 4 * index for index in _places(numbers, 1)]
    return found


def be_lazy_again(tracee: Tracee, ones: list[int], regions: list[Region]) -> None:
    """For the libraries that the program opens later. The loader has made its settings read-only by now."""
    cleared = [
        address
        for address in ones
        if not any(tracee.read(address, 4))
        and any(each.start <= address < each.end and "w" not in each.access for each in regions)
    ]
    if len(cleared) != 1:
        raise Doubt("its loader works in a way that is not known")
    tracee.write(cleared[0], b"\1")


def is_invisible(tracee: Tracee, file: Region) -> bool:
    """Whether each function of the file that begins here is bound to what its first call would have found."""
    if (facts := elf.read(file.name)) is None:
        return False
    # The function that picks an indirect function's code may look at whatever the program has set up.
    if facts.exports_indirect_functions and not os.path.basename(file.name).startswith(_CHOOSE_BY_PROCESSOR):
        return False
    # A weak function that is missing now may come with a library that is opened later.
    missing = _missing_functions(tracee, 0 if facts.has_fixed_address else file.start, facts.dynamic)
    return all(name.startswith(_TESTED_BEFORE_USE) for name in missing)


def _missing_functions(tracee: Tracee, base: int, dynamic: dict[int, int]) -> Iterator[bytes]:
    if not (count := dynamic.get(_DT_PLTRELSZ, 0) // elf.ENTRY_SIZE):
        return
    slots = array("Q", tracee.read(base + dynamic[_DT_PLTGOT] + 8 * _RESERVED_SLOTS, 8 * count))
    for index in _places(slots, 0):
        symbol = tracee.word(base + dynamic[_DT_JMPREL] + index * elf.ENTRY_SIZE + 8) >> 32
        name = tracee.word(base + dynamic[_DT_SYMTAB] + symbol * elf.ENTRY_SIZE) & 0xFFFFFFFF
        yield tracee.text(base + dynamic[_DT_STRTAB] + name)


def _places(numbers: array[int], wanted: int) -> Iterator[int]:
    place = -1
    for _ in range(numbers.count(wanted)):
        yield (place := numbers.index(wanted, place + 1))
