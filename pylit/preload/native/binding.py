"""Have the loader bind every function at once, where no program could tell.

It would otherwise look each one up at its first call, in every copy anew: a fifth of a short call of a
tool that is linked with shared libraries.
"""

from __future__ import annotations

import os
import struct
from array import array
from collections.abc import Iterator

from pylit.preload.native.errors import Doubt
from pylit.preload.native.tracee import Region, Tracee

VARIABLE = "LD_BIND_NOW"

_SECTION = struct.Struct("4xI16xQQ24x")  # type, offset, size
_DYNAMIC_SECTION, _SYMBOLS_SECTION = 6, 11
_DT_PLTRELSZ, _DT_PLTGOT, _DT_STRTAB, _DT_SYMTAB, _DT_JMPREL = 2, 3, 5, 6, 23
_ENTRY_SIZE = 24  # of a symbol, and of a relocation
_RESERVED_SLOTS = 3
_FIXED_ADDRESS = 2  # ET_EXEC
_INDIRECT_FUNCTIONS = {binding << 4 | 10 for binding in (1, 2)}  # STT_GNU_IFUNC, global or weak
_CHOOSE_BY_PROCESSOR = ("libc.so", "libm.so", "libmvec.so", "libatomic.so")
_TESTED_BEFORE_USE = (b"_ZTH", b"_ITM_", b"_ZGTt")  # C++'s thread_local initializers, and transactions


def ones(tracee: Tracee, loader: str) -> list[int]:
    """Before the loader runs: where its data holds a 1. One of these says that it is to bind lazily."""
    found = []
    for region in tracee.regions(loader):
        if "w" in region.access:
            numbers = array("I", tracee.read(region.start, region.end - region.start))
            found += [region.start + 4 * index for index, number in enumerate(numbers) if number == 1]
    return found


def be_lazy_again(tracee: Tracee, ones: list[int]) -> None:
    """For the libraries that the program opens later."""
    cleared = [address for address in ones if not any(tracee.read(address, 4))]
    if len(cleared) != 1:
        raise Doubt("its loader works in a way that is not known")
    tracee.write(cleared[0], b"\1")


def is_invisible(tracee: Tracee) -> bool:
    """Whether each function is bound to what its first call would have found."""
    files = {
        region.name: region for region in reversed(tracee.regions(" 00000000 ")) if region.name[:1] == "/"
    }
    return all(_is_invisible_in(tracee, region) for region in files.values())


def _is_invisible_in(tracee: Tracee, library: Region) -> bool:
    header = tracee.read(library.start, 64)
    sections = dict(_sections(library.name, header))
    if len(sections) != 2:
        return False
    # The function that picks an indirect function's code may look at whatever the program has set up.
    is_trusted = os.path.basename(library.name).startswith(_CHOOSE_BY_PROCESSOR)
    kinds = sections[_SYMBOLS_SECTION][4::_ENTRY_SIZE]
    if not is_trusted and any(kind in kinds for kind in _INDIRECT_FUNCTIONS):
        return False
    # A weak function that is missing now may come with a library that is opened later.
    base = 0 if header[16] == _FIXED_ADDRESS else library.start
    dynamic = dict(struct.iter_unpack("2Q", sections[_DYNAMIC_SECTION]))
    return all(name.startswith(_TESTED_BEFORE_USE) for name in _missing_functions(tracee, base, dynamic))


def _missing_functions(tracee: Tracee, base: int, dynamic: dict[int, int]) -> Iterator[bytes]:
    if not (count := dynamic.get(_DT_PLTRELSZ, 0) // _ENTRY_SIZE):
        return
    slots = array("Q", tracee.read(base + dynamic[_DT_PLTGOT] + 8 * _RESERVED_SLOTS, 8 * count))
    for index in [index for index, target in enumerate(slots) if not target]:
        symbol = tracee.word(base + dynamic[_DT_JMPREL] + index * _ENTRY_SIZE + 8) >> 32
        name = tracee.word(base + dynamic[_DT_SYMTAB] + symbol * _ENTRY_SIZE) & 0xFFFFFFFF
        yield tracee.text(base + dynamic[_DT_STRTAB] + name)


def _sections(path: str, header: bytes) -> Iterator[tuple[int, bytes]]:
    table, count = struct.unpack("40xQ12xH2x", header)
    with open(path, "rb", buffering=0) as file:
        for kind, offset, size in _SECTION.iter_unpack(os.pread(file.fileno(), count * _SECTION.size, table)):
            if kind in (_DYNAMIC_SECTION, _SYMBOLS_SECTION):
                yield kind, os.pread(file.fileno(), size, offset)
