"""What a triple says: the target, and what its system makes of files."""

from __future__ import annotations

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import Literal

from pylit import Refusal
from pylit_sim.codegen.partial_targets import PARTIAL_TARGETS
from pylit_sim.codegen.target import Target
from pylit_sim.codegen.targets import AARCH64, X86, X86_64
from pylit_sim.dwarf.macho_format import CPU_TYPES
from pylit_sim.dwarf.platform import ObjectFormat, Platform, Syntax
from pylit_sim.ir.module import Module
from pylit_sim.ir.triples import APPLE_SYSTEMS, parse_triple

# Systems whose calling convention, pointer size or object format is not one that is described.
_FOREIGN = re.compile(r"-.*(x32|ilp32|iamcu|aix|zos|xcoff|goff|wasm|spirv)")
_FORMATS: dict[str, ObjectFormat] = {"macho": "macho", "coff": "coff"}


def is_darwin(triple: str) -> bool:
    return parse_triple(triple).system in APPLE_SYSTEMS


def object_format(triple: str) -> ObjectFormat:
    return _FORMATS.get(parse_triple(triple).format, "elf")


def is_playstation(triple: str) -> bool:
    return parse_triple(triple).system in ("ps4", "ps5")


def may_emulate_tls(triple: str) -> bool:
    _, system, environment, _ = parse_triple(triple)
    return system in ("openbsd", "liteos") or environment.startswith(("android", "ohos", "cygnus"))


def _architecture(triple: str) -> str:
    return triple.partition("-")[0]


def _has_format(target: Target, triple: str) -> bool:
    return bool({"elf": target.elf, "macho": target.macho, "coff": target.coff}[object_format(triple)])


def find_target(triple: str, added: Sequence[Target] = ()) -> Target:
    """A plugin's target takes the place of a built-in one for the same architecture."""
    for target in (*reversed(added), X86_64, X86, AARCH64, *PARTIAL_TARGETS):
        is_named = any(fnmatchcase(_architecture(triple), name) for name in target.architectures)
        if is_named and (target in added or (_has_format(target, triple) and not _FOREIGN.search(triple))):
            return target
    raise Refusal(f"the target '{triple}' is not simulated")


def platform_of(module: Module, target: Target) -> Platform:
    """A plugin's target writes ELF where it does not describe the triple's format."""
    kind = object_format(module.triple) if _has_format(target, module.triple) else "elf"
    order: Literal["big", "little"] = "big" if "E" in module.layout.text.split("-") else "little"
    if order == "big" and kind != "elf":
        raise Refusal("a big-endian file is simulated only in ELF")
    platform = Platform(kind, target.word, order, target.encoding.unit, target.comment_mark, target.syntax)
    if kind == "macho" and target.macho:
        integers = {size: name for size, name in Syntax().integers.items() if size <= target.word}
        syntax = Syntax(integers, zeros=".space", tls_offset="")
        return platform._replace(comment_mark=target.macho.comment_mark, syntax=syntax, symbol_prefix="_")
    return platform._replace(symbol_prefix="_") if kind == "coff" and target.coff == "i386" else platform


def macho_cpu(triple: str, target: Target) -> tuple[int, int]:
    """The type and the subtype."""
    assert target.macho
    subtypes = (
        code for name, code in target.macho.subtypes.items() if fnmatchcase(_architecture(triple), name)
    )
    return CPU_TYPES[target.macho.cpu], next(subtypes, 0)
