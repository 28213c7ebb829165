"""Compare the memory of two processes that have run the same constructors."""

from __future__ import annotations

import struct
from collections.abc import Iterator

from pylit.preload.native.errors import Doubt
from pylit.preload.native.frame import Frame
from pylit.preload.native.image import Image
from pylit.preload.native.patches import Patch
from pylit.preload.native.tracee import Region, Tracee

_MOST_COMPARED_BYTES = 32 << 20
_CHUNK = 1 << 16


def writable(regions: list[Region], stack: range) -> list[Region]:
    """`stack` is the part that is the program's own. What lies above is libc's, which goes on to `exit`."""
    others = [each for each in regions if each.access.startswith("rw") and each.name != "[stack]"]
    return [*others, Region(stack.start, stack.stop, "rw-p", 0, "[stack]")] if stack else others


def bytes_in(regions: list[Region]) -> int:
    return sum(region.end - region.start for region in regions)


def differences(image: Image, twin: Image) -> Iterator[tuple[int, int, int]]:
    """The address of each word that differs, and both values."""
    if image.writable != twin.writable:
        raise Doubt("its start-up allocates differently from call to call")
    if bytes_in(image.writable) > _MOST_COMPARED_BYTES:
        raise Doubt("it has too much data to compare")
    for region in image.writable:
        for start in range(region.start, region.end, _CHUNK):
            size = min(_CHUNK, region.end - start)
            ours, theirs = image.tracee.read(start, size), twin.tracee.read(start, size)
            for address, length in image.layout.kernels_bytes:
                if 0 <= (place := address - start) < size:
                    theirs = theirs[:place] + ours[place : place + length] + theirs[place + length :]
            yield from _differing_words(start, ours, theirs)


def _differing_words(start: int, ours: bytes, theirs: bytes) -> Iterator[tuple[int, int, int]]:
    if ours == theirs:
        return
    if len(ours) == 8:
        yield start, int.from_bytes(ours, "little"), int.from_bytes(theirs, "little")
    else:
        half = len(ours) // 16 * 8
        yield from _differing_words(start, ours[:half], theirs[:half])
        yield from _differing_words(start + half, ours[half:], theirs[half:])


def explain(address: int, ours: int, theirs: int, frame: Frame, twins: Frame, tracee: Tracee) -> list[Patch]:
    """A differing word must be the same place in each frame, or hold each one's argc."""
    below = [(anchor, index) for index, anchor in enumerate(frame.anchors()) if anchor <= ours]
    if below and ours < frame.strings[2]:
        anchor, index = max(below)
        if theirs == twins.anchors()[index] + ours - anchor:
            return [Patch(address, index, ours - anchor)]
    halves = zip(*(struct.unpack("2I", struct.pack("Q", word)) for word in (ours, theirs)), strict=True)
    differing = {4 * place: pair for place, pair in enumerate(halves) if pair[0] != pair[1]}
    if set(differing.values()) == {(len(frame.argv), len(twins.argv))}:
        return [Patch(address + offset, None, 0) for offset in differing]
    owner = next(region.name for region in tracee.regions() if region.start <= address < region.end)
    raise Doubt(f"its start-up leaves something in {owner or 'memory'} that differs from call to call")
