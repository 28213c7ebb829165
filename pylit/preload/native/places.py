"""Addresses, in terms that hold for any layout of the program."""

from __future__ import annotations

from typing import NamedTuple

from pylit.preload.native.errors import Doubt
from pylit.preload.native.frame import Frame
from pylit.preload.native.image import Image
from pylit.preload.native.patches import Patch
from pylit.preload.native.tracee import Region


class Place(NamedTuple):
    owner: str
    """The file, the heap or the stack, from whose start `offset` counts."""
    offset: int


Patches = tuple[tuple[Place, int | None, int], ...]
"""Each is a `Patch` that has a place for its address."""


def place_of(address: int, regions: list[Region]) -> Place:
    start, owner = max((start, name) for name, start in _starts(regions).items() if start <= address)
    return Place(owner, address - start)


def address_of(place: Place, regions: list[Region]) -> int:
    if (start := _starts(regions).get(place.owner)) is None:
        raise Doubt(f"it does not have {place.owner}")
    return start + place.offset


def places_of(image: Image) -> Patches:
    placed = [(place_of(each.address, image.writable), each.anchor, each.offset) for each in image.patches]
    return tuple(sorted(placed, key=lambda each: each[0]))


def patches_at(places: Patches, image: Image, frame: Frame) -> list[Patch] | None:
    """None unless each holds what it should. Memory with no name may lie elsewhere in this layout."""
    starts, patches = _starts(image.writable), []
    for place, anchor, offset in places:
        patch = Patch(starts.get(place.owner, 0) + place.offset, anchor, offset)
        value = patch.value(len(frame.argv), frame.anchors())
        is_writable = any(each.start <= patch.address < each.end for each in image.writable)
        if not is_writable or image.tracee.read(patch.address, len(value)) != value:
            return None
        patches.append(patch)
    return patches


def _starts(regions: list[Region]) -> dict[str, int]:
    return {each.name: each.start for each in reversed(regions) if each.name} | {"": 0}
