"""Questions about debug-info metadata. The verifier lets odd operands through, so none is trusted."""

from __future__ import annotations

from collections.abc import Iterator

from pylit_sim.dwarf.constants import ENCODINGS, TAG_NAMES
from pylit_sim.ir.dwarf_names import FLAGS, SUBPROGRAM_FLAGS
from pylit_sim.ir.metadata import MDNode
from pylit_sim.ir.values import ConstantInt

_FLAGS = {name.removeprefix("DIFlag"): ("flags", bit) for name, bit in FLAGS.items()}
_FLAGS |= {name.removeprefix("DISPFlag"): ("spFlags", bit) for name, bit in SUBPROGRAM_FLAGS.items()}
_FLAGS["Virtual"] = ("flags", FLAGS["DIFlagVirtual"])
_ALIASES = {"typedef", "const_type", "volatile_type", "restrict_type", "atomic_type", "immutable_type"}
_ALIASES |= {"member", "template_alias"}
_SIGNED = {ENCODINGS[name] for name in ("signed", "signed_char", "signed_fixed", "float", "complex_float")}


class MalformedDebugInfo(Exception):
    """Metadata that passes the verifier and still has no meaning, such as a scope that contains itself."""


def has_flag(node: MDNode, name: str) -> bool:
    """Whether `flags` or `spFlags` has the flag, named without its prefix."""
    field, bit = _FLAGS[name]
    flags = node.fields.get(field)
    return isinstance(flags, int) and flags & bit == bit


def linked(node: MDNode, field: str) -> MDNode | None:
    value = node.fields.get(field)
    return value if isinstance(value, MDNode) else None


def listed(node: MDNode, field: str, *kinds: str) -> list[MDNode]:
    """The nodes in the tuple that a field holds; only those of the given kinds, if any are given."""
    holder = linked(node, field)
    nodes = [element for element in holder.elements if isinstance(element, MDNode)] if holder else []
    return [element for element in nodes if element.kind in kinds] if kinds else nodes


def number(value: object) -> int | None:
    """A field that is an integer, written bare or as a constant."""
    return value.value if isinstance(value, ConstantInt) else value if isinstance(value, int) else None


def tag_of(node: MDNode) -> str:
    code = node.fields.get("tag", 0)
    if code not in TAG_NAMES:
        raise MalformedDebugInfo(f"a {node.kind} has the unknown tag {code:#x}")
    return TAG_NAMES[code]


def chain(node: MDNode | None, field: str) -> Iterator[MDNode]:
    """A node and those that follow it through a field."""
    seen = set()
    while node is not None:
        if node in seen:
            raise MalformedDebugInfo(f"the '{field}' of a {node.kind} leads back to it")
        seen.add(node)
        yield node
        node = linked(node, field)


def block_of(scope: MDNode) -> MDNode:
    """The scope without the wrappers that only change the file or the discriminator."""
    if scope.kind != "DILexicalBlockFile":
        return scope
    return next((node for node in chain(scope, "scope") if node.kind != "DILexicalBlockFile"), scope)


def underlying(type_: MDNode | None) -> MDNode | None:
    """The type behind typedefs and qualifiers."""
    named = (t for t in chain(type_, "baseType") if t.kind != "DIDerivedType" or tag_of(t) not in _ALIASES)
    return next(named, None)


class Signedness:
    """Whether types are signed. Each link of a chain of typedefs is followed once."""

    def __init__(self) -> None:
        self._known: dict[MDNode, bool] = {}

    def __call__(self, type_: MDNode | None) -> bool:
        path, signed = [], True
        for link in chain(type_, "baseType"):
            path.append(link)
            if link in self._known or "encoding" in link.fields:
                signed = self._known.get(link, link.get("encoding") in _SIGNED)
                break
            if link.kind != "DISubrangeType" and tag_of(link) not in (*_ALIASES, "enumeration_type"):
                signed = False
                break
        self._known.update(dict.fromkeys(path, signed))
        return signed
