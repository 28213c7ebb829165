"""The numbers that typed buffer instructions use for their data formats."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

_NUMBER_KINDS = ("unorm", "snorm", "uscaled", "sscaled", "uint", "sint", "reserved", "float")
_INTEGERS = _NUMBER_KINDS[:6]
_ALL = (*_INTEGERS, "float")
_WIDE = ("uint", "sint", "float")

# In the hardware's order: the components' bits, and the number kinds on gfx10 and on gfx11 and later.
_LAYOUTS: list[tuple[tuple[int, ...], tuple[str, ...], tuple[str, ...]]] = [
    ((8,), _INTEGERS, _INTEGERS),
    ((16,), _ALL, _ALL),
    ((8, 8), _INTEGERS, _INTEGERS),
    ((32,), _WIDE, _WIDE),
    ((16, 16), _ALL, _ALL),
    ((10, 11, 11), _ALL, ("float",)),
    ((11, 11, 10), _ALL, ("float",)),
    ((10, 10, 10, 2), _INTEGERS, ("unorm", "snorm", "uint", "sint")),
    ((2, 10, 10, 10), _INTEGERS, _INTEGERS),
    ((8, 8, 8, 8), _INTEGERS, _INTEGERS),
    ((32, 32), _WIDE, _WIDE),
    ((16, 16, 16, 16), _ALL, _ALL),
    ((32, 32, 32), _WIDE, _WIDE),
    ((32, 32, 32, 32), _WIDE, _WIDE),
]


class BufferFormat(NamedTuple):
    bits: int
    components: int
    number_kind: str


@cache
def buffer_formats(generation: int) -> dict[int, BufferFormat]:
    """The formats whose components are all of one size, by number.

    gfx10 began to count the formats. Before it, the layout and the number kind were two bit fields.
    """
    formats = {}
    count = 0
    for layout, (bits, older, newer) in enumerate(_LAYOUTS, 1):
        for kind in newer if generation >= 11 else older:
            count += 1
            if len(set(bits)) == 1:
                number = count if generation >= 10 else _NUMBER_KINDS.index(kind) << 4 | layout
                formats[number] = BufferFormat(bits[0], len(bits), kind)
    return formats
