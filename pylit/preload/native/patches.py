"""The places where start-up has left argc, or an address within the frame. Each call rewrites them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pylit.preload.native.tracee import Tracee

_LONGEST_GAP = 128


class Patch(NamedTuple):
    address: int
    anchor: int | None
    """An index into `Frame.anchors`. None stands for argc."""
    offset: int
    gaps: tuple[bytes, ...] = ()
    """The value stands again after each of these."""

    def value(self, argc: int, anchors: Sequence[int]) -> bytes:
        if self.anchor is None:
            once = argc.to_bytes(4, "little")
        else:
            once = (anchors[self.anchor] + self.offset).to_bytes(8, "little")
        return once.join((b"", *self.gaps, b""))


def joined(patches: list[Patch], tracee: Tracee) -> list[Patch]:
    """Neighbours with one value become one write. LLVM leaves `envp` in the padding of a whole table."""
    result: list[Patch] = []
    end = 0
    for patch in sorted(patches, key=lambda each: each.address):
        last, gap = result[-1] if result else None, patch.address - end
        if last and (last.anchor, last.offset) == (patch.anchor, patch.offset) and 0 < gap <= _LONGEST_GAP:
            result[-1] = last._replace(gaps=(*last.gaps, tracee.read(end, gap)))
        else:
            result.append(patch)
        end = patch.address + (4 if patch.anchor is None else 8)
    return result
