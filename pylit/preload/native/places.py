"""Where constructors leave something of the call, in terms that hold for any layout of the program."""

from __future__ import annotations

from typing import NamedTuple

from pylit.preload.native.frame import Frame
from pylit.preload.native.image import Image, Patch
from pylit.preload.native.tracee import Region


class Place(NamedTuple):
    owner: str
    """The file, or the heap, from whose start the patch's address counts."""
    patch: Patch


def places_of(patches: list[Patch], regions: list[Region]) -> tuple[Place, ...]:
    starts, places = _starts(regions), []
    for patch in patches:
        start, owner = max((start, name) for name, start in starts.items() if start <= patch.address)
        places.append(Place(owner, patch._replace(address=patch.address - start)))
    return tuple(sorted(places, key=lambda place: (place.owner, place.patch.address)))


def patches_at(
    places: tuple[Place, ...], image: Image, frame: Frame, regions: list[Region]
) -> list[Patch] | None:
    """None unless each holds what it should. Memory with no name may lie elsewhere in this layout."""
    starts, patches = _starts(regions), []
    for owner, patch in places:
        patch = patch._replace(address=starts.get(owner, 0) + patch.address)
        value = patch.value(len(frame.argv), frame.anchors())
        is_writable = any(each.start <= patch.address < each.end for each in image.writable)
        if not is_writable or image.tracee.read(patch.address, len(value)) != value:
            return None
        patches.append(patch)
    return patches


def _starts(regions: list[Region]) -> dict[str, int]:
    return {"": 0} | {each.name: each.start for each in reversed(regions) if each.name}
