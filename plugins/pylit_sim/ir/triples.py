"""The parts of a target triple. LLVM reads each by its position, and only `-mtriple` puts them in order."""

from __future__ import annotations

import re
from typing import NamedTuple

from pylit import Refusal

APPLE_SYSTEMS = ("darwin", "macos", "ios", "tvos", "watchos", "bridgeos", "driverkit", "xros", "visionos")
_VENDOR = re.compile(r"(apple|pc|scei|sie|fsl|ibm|img|mti|nvidia|csr|amd|mesa|suse|oe|intel|meta)$")
# A system or an environment is known by how its name starts, since a version may follow.
_SYSTEM = re.compile(
    "|".join(APPLE_SYSTEMS) + "|dragonfly|k?freebsd|netbsd|openbsd|fuchsia|linux|lv2|managarm|solaris|uefi"
    "|win32|windows|zos|haiku|rtems|aix|cuda|nvcl|amdhsa|amdpal|mesa3d|ps[45]|elfiamcu|hermit|hurd|wasi"
    "|emscripten|shadermodel|liteos|serenity|vulkan|cheriotrtos"
)
_ENVIRONMENT = re.compile(
    "eabi|gnu|code16|android|musl|msvc|itanium|cygnus|coreclr|simulator|macabi|opencl|ohos|pauthtest|llvm"
    "|mlibc|mtia|pixel|vertex|geometry|hull|domain|compute|library|raygeneration|intersection|anyhit"
    "|closesthit|miss|callable|mesh|amplification|rootsignature"
)
_FORMAT = re.compile(r"(x?coff|elf|goff|macho|wasm|spirv)$")
_USUAL_FORMATS = {
    **dict.fromkeys(APPLE_SYSTEMS, "macho"),
    **{"windows": "coff", "uefi": "coff", "aix": "xcoff", "zos": "goff"},
}
# Names for Windows that also say its environment.
_WINDOWS_NAMES = {"mingw": "gnu", "cygwin": "cygnus", "msys": "cygnus"}
_PLACES = ("vendor", "system", "environment", "format")


class Triple(NamedTuple):
    """A system or an environment that LLVM does not know is empty."""

    architecture: str
    system: str
    """Without its version."""
    environment: str
    format: str
    """The one that is named, or else the system's."""


def parse_triple(text: str) -> Triple:
    architecture, _, system, rest = (*text.split("-", 3), "", "", "")[:4]
    known = _SYSTEM.match(system)
    system = known[0].replace("win32", "windows") if known else ""
    named = _FORMAT.search(rest)
    environment = rest if _ENVIRONMENT.match(rest) else ""
    return Triple(architecture, system, environment, named[0] if named else _USUAL_FORMATS.get(system, "elf"))


def _place(part: str) -> str:
    if _VENDOR.match(part):
        return "vendor"
    if _SYSTEM.match(part) or part.startswith(tuple(_WINDOWS_NAMES)):
        return "system"
    if _ENVIRONMENT.match(part):
        return "environment"
    return "format" if _FORMAT.search(part) else ""


def normalized(triple: str) -> str:
    """The triple with its vendor, system and environment in their places, as `-mtriple` leaves it."""
    architecture, *rest = triple.split("-")
    if all(_place(part) in _PLACES[:3] for part in rest):
        rest.sort(key=lambda part: _PLACES.index(_place(part)))
    places = [_place(part) for part in rest]
    order = [_PLACES.index(place) for place in places if place]
    # Where a format goes depends on much else, unless it is last and no system or environment is early.
    is_loose = "format" in places[:-1] or (
        len(rest) > 2 and places[-1] == "format" and places[0] not in ("vendor", "")
    )
    if order != sorted(set(order)) or "" in places[2:-1] or is_loose:
        raise Refusal(f"putting the parts of the triple '{triple}' in order is not simulated")
    parts: list[str] = []
    for index, (part, place) in enumerate(zip(rest, places, strict=True)):
        if not part and len(parts) > index:
            raise Refusal(f"where the empty part of the triple '{triple}' goes is not simulated")
        if place:
            position = min(_PLACES.index(place), 2)
            if len(parts) > position and not (place == "format" and len(parts) == 3):
                raise Refusal(f"the triple '{triple}' has more parts than are simulated")
            if parts in (["none"], ["none", ""]) and position == 2:  # It is the system.
                parts = ["", "none"]
            parts += [""] * (position - len(parts))
        parts.append(re.sub("^androideabi", "android", part))
    if parts[:1] == ["suse"] and parts[2:3] == ["gnueabi"]:
        parts[2] = "gnueabihf"
    if "system" in places:
        parts = _with_windows_environment(parts)
    return "-".join((architecture, *(part or "unknown" for part in parts)))


def _with_windows_environment(parts: list[str]) -> list[str]:
    vendor, system, *rest = parts
    named = _FORMAT.search(rest[-1]) if rest else None
    format_ = [named[0]] if named and named[0] != "coff" else []
    for name, environment in _WINDOWS_NAMES.items():
        if system.startswith(name):
            return [vendor, "windows", environment, *format_]
    if not system.startswith(("windows", "win32")):
        return parts
    if rest and _ENVIRONMENT.match(rest[0]):
        return [vendor, "windows", rest[0], *format_]
    return [vendor, "windows", *(format_ or ["msvc"])]
