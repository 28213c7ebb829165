"""Old forms of module flags, type-based alias tags and section names."""

from __future__ import annotations

from pylit import Refusal
from pylit_sim.ir.metadata import TUPLE, MDNode, Metadata
from pylit_sim.ir.module import Module
from pylit_sim.ir.types import I8, I32, I64
from pylit_sim.ir.uses import instructions
from pylit_sim.ir.values import ConstantInt

_ERROR, _OVERRIDE, _MAX, _MIN = (ConstantInt(I32, behaviour) for behaviour in (1, 4, 7, 8))
_SIGNING_FLAGS = ("branch-target-enforcement", "sign-return-address")
_OLD_NVVM_KEYS = ("kernel", "align", "max", "min", "reqntid", "cluster_", "grid_constant")
_SWIFT_VERSIONS = (
    ("Swift ABI Version", I32, 8),
    ("Swift Major Version", I8, 24),
    ("Swift Minor Version", I8, 16),
)


def upgrade_module(module: Module) -> None:
    _upgrade_flags(module)
    for annotation in module.named_metadata.get("nvvm.annotations", ()):
        if any(isinstance(key, str) and key.startswith(_OLD_NVVM_KEYS) for key in annotation.elements):
            raise Refusal("turning !nvvm.annotations into attributes is not simulated")
    for instruction in instructions(module) if "tbaa" in module.attachment_kinds else ():
        if tag := instruction.metadata.get("tbaa"):
            instruction.metadata = {**instruction.metadata, "tbaa": _access_tag(module, tag)}
    for variable in module.variables:
        if variable.section.startswith("__DATA, __objc_catlist"):
            variable.section = ",".join(part.strip() for part in variable.section.split(","))


def _access_tag(module: Module, tag: MDNode) -> MDNode:
    """A tag that is just a scalar type becomes an access to that type at offset 0."""
    parts = tag.elements
    if not parts or tag.kind != TUPLE or (isinstance(parts[0], MDNode) and len(parts) >= 3):
        return tag
    scalar, constness = (module.nodes.tuple(parts[:2]), parts[2:]) if len(parts) == 3 else (tag, ())
    return module.nodes.tuple((scalar, scalar, ConstantInt(I64, 0), *constness))


def _upgrade_flags(module: Module) -> None:
    flags = module.named_metadata.get("llvm.module.flags", [])
    added: list[tuple[Metadata, ...]] = []
    if module.flag("Objective-C Image Info Version") and not module.flag("Objective-C Class Properties"):
        added.append((_OVERRIDE, "Objective-C Class Properties", ConstantInt(I32, 0)))
    for index, flag in enumerate(flags):
        if len(flag.elements) == 3 and isinstance(flag.elements[1], str):
            upgraded, *more = _upgraded_flag(*flag.elements)
            if upgraded != flag.elements:
                flags[index] = module.nodes.tuple(upgraded)
            added += more
    flags += map(module.nodes.tuple, added)


def _upgraded_flag(behaviour: Metadata, key: str, value: Metadata) -> list[tuple[Metadata, ...]]:
    """The flag as it is today, and any that were split from it."""
    if key == "PIC Level" and behaviour in (_ERROR, _MAX):
        behaviour = _MIN
    elif behaviour == _ERROR and (key == "PIE Level" or key.startswith(_SIGNING_FLAGS)):
        behaviour = _MAX if key == "PIE Level" else _MIN
    elif key == "amdgpu_code_object_version":
        key = "amdhsa_code_object_version"
    elif key == "Objective-C Image Info Section" and isinstance(value, str):
        value = value.replace(" ", "")
    elif key == "Objective-C Garbage Collection" and isinstance(value, ConstantInt) and value.type is not I8:
        packed = value.unsigned
        swift = [
            (_ERROR, name, ConstantInt(type_, packed >> at & 0xFF)) for name, type_, at in _SWIFT_VERSIONS
        ]
        return [(_ERROR, key, ConstantInt(I8, packed)), *(swift if packed >> 8 else ())]
    return [(behaviour, key, value)]
