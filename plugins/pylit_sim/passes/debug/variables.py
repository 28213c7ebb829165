"""What debug info says about a source variable's type."""

from __future__ import annotations

from collections.abc import Iterator

from pylit_sim.ir.dwarf_names import ENCODINGS
from pylit_sim.ir.expressions import operations
from pylit_sim.ir.instructions import DebugRecord
from pylit_sim.ir.metadata import MDNode
from pylit_sim.passes.records import elements_of

_IS_SIGNED = {
    ENCODINGS[f"DW_ATE_{name}"]: name.startswith("signed")
    for name in ("signed", "signed_char", "unsigned", "unsigned_char")
}


def _types(variable: MDNode | None) -> Iterator[MDNode]:
    """The variable's type, then what each derived type is based on."""
    seen = set()
    type_ = variable.get("type") if variable else None
    while isinstance(type_, MDNode) and type_ not in seen:
        yield type_
        seen.add(type_)
        type_ = type_.get("baseType") if type_.kind == "DIDerivedType" else None


def is_signed(variable: MDNode | None) -> bool | None:
    """None unless the variable's own type is a basic integer type."""
    type_ = next(_types(variable), None)
    return _IS_SIGNED.get(type_.get("encoding")) if type_ and type_.kind == "DIBasicType" else None


def variable_bits(variable: MDNode | None) -> int | None:
    sizes = (type_.get("size") for type_ in _types(variable))
    return next((size for size in sizes if size and isinstance(size, int)), None)


def described_bits(record: DebugRecord) -> int | None:
    """How many bits of a value the record's variable or fragment needs; None if that is not known."""
    bits = whole = variable_bits(record.variable)
    for name, _, arguments in operations(elements_of(record.expression)):
        is_extract = name.startswith("LLVM_extract_bits")
        if name == "LLVM_fragment" or (is_extract and is_signed(record.variable) == name.endswith("sext")):
            bits = arguments[1] if bits is None else min(bits, arguments[1])
        else:
            bits = whole
    return bits
