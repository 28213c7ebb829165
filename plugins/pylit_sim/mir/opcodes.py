"""The AMDGPU opcodes that the simulator knows, with their operand layouts."""

from __future__ import annotations

import re
from collections.abc import Callable, Container
from functools import cache
from typing import NamedTuple

from pylit import Refusal


class Opcode(NamedTuple):
    name: str
    fields: tuple[str, ...] | None
    """The explicit operands, results first. None if their number varies."""
    implicit: tuple[str, ...] = ()
    effect: str = ""
    """`load`, `store`, `update` for both, `fence` for any other side effect, or `exit` from the block."""
    unit: str = ""
    """The kind of memory instruction: ds, scalar, buffer, typed, flat, global or image."""
    dwords: int = 0
    family: str = ""
    """For an opcode that can be merged, its name with `{}` in place of its width."""


_EXEC = ("implicit $exec",)
_SCC = ("implicit-def $scc",)
_DWORDS = {"DWORD": 1, **{f"DWORDX{count}": count for count in (2, 3, 4, 8, 16)}}
_COMPONENTS = {"X": 1, "XY": 2, "XYZ": 3, "XYZW": 4}
_NARROW = "[US]BYTE|[US]SHORT|BYTE|SHORT"
_ATOMIC = "ADD|SUB|AND|OR|XOR|SWAP|[SU]MIN|[SU]MAX"

# Opcodes that touch no memory: names, the number of explicit operands, implicit operands and effect.
_PLAIN: list[tuple[str, int | None, tuple[str, ...], str]] = [
    ("COPY", 2, (), ""),
    ("IMPLICIT_DEF", 1, (), ""),
    ("INSERT_SUBREG", 4, (), ""),
    ("REG_SEQUENCE|PHI|KILL|DBG_VALUE|DBG_VALUE_LIST|DBG_LABEL|INLINEASM", None, (), ""),
    ("S_MOV_B(32|64)|S_MOV_B64_IMM_PSEUDO|S_MOVK_I32|S_BREV_B32|S_SEXT_I32_I(8|16)", 2, (), ""),
    ("S_MUL_I32|S_MUL_HI_[IU]32|S_PACK_(LL|LH|HH)_B32_B16", 3, (), ""),
    (
        "S_(ADD|SUB|MIN|MAX|BFE)_[IU]32|S_(AND|OR|XOR|ANDN2|ORN2|LSHL|LSHR)_B(32|64)|S_ASHR_I(32|64)",
        3,
        _SCC,
        "",
    ),
    ("S_NOT_B(32|64)", 2, _SCC, ""),
    ("S_(ADDC|SUBB)_U32", 3, (*_SCC, "implicit $scc"), ""),
    ("S_CSELECT_B(32|64)", 3, ("implicit $scc",), ""),
    ("S_CMP_(EQ|LG|GT|GE|LT|LE)_[IU]32|S_CMP_(EQ|LG)_U64", 2, _SCC, ""),
    ("V_MOV_B32_e(32|64)|V_MOV_B64_PSEUDO|V_NOT_B32_e(32|64)|V_READFIRSTLANE_B32", 2, _EXEC, ""),
    ("V_ACCVGPR_(READ|WRITE)_B32_e64", 2, _EXEC, ""),
    (
        "V_(AND|OR|XOR|LSHLREV|LSHRREV)_B32_e(32|64)|V_ASHRREV_I32_e(32|64)|V_(MIN|MAX)_[IU]32_e(32|64)",
        3,
        _EXEC,
        "",
    ),
    ("V_(LSHLREV|LSHRREV)_B64_e64|V_ASHRREV_I64_e64|V_MUL_(LO|HI)_U32_e64|V_(ADD|SUB)_U32_e32", 3, _EXEC, ""),
    ("V_MUL_(U32_U24|I32_I24)_e32|V_CMP_(EQ|NE|GT|GE|LT|LE)_[IU](32|64)_e64", 3, _EXEC, ""),
    (
        "V_(ADD|SUB)_U32_e64|V_(ADD3|LSHL_ADD|ADD_LSHL|BFE)_U32_e64|V_(OR3|LSHL_OR|AND_OR)_B32_e64",
        4,
        _EXEC,
        "",
    ),
    ("V_(ADD|SUB)_CO_U32_e32", 3, ("implicit-def $vcc", *_EXEC), ""),
    ("V_(ADD|SUB)_CO_U32_e64", 5, _EXEC, ""),
    ("V_(ADDC|SUBB)_U32_e32", 3, ("implicit-def $vcc", "implicit $vcc", *_EXEC), ""),
    ("V_(ADDC|SUBB)_U32_e64|V_CNDMASK_B32_e64", 6, _EXEC, ""),
    ("V_CNDMASK_B32_e32", 3, ("implicit $vcc", *_EXEC), ""),
    ("V_CMP_(EQ|NE|GT|GE|LT|LE)_[IU](32|64)_e32", 2, ("implicit-def $vcc", *_EXEC), ""),
    ("V_(ADD|SUB|MUL|MIN|MAX)_F32_e32", 3, ("implicit $mode", *_EXEC), ""),
    ("V_(ADD|SUB|MUL|MIN|MAX)_F32_e64", 7, ("implicit $mode", *_EXEC), ""),
    ("S_NOP|S_WAITCNT|S_SLEEP|S_SETPRIO|SCHED_BARRIER", 1, (), "fence"),
    ("S_BARRIER|WAVE_BARRIER", 0, (), "fence"),
    ("ATOMIC_FENCE", 2, (), "fence"),
    ("S_CBRANCH_SCC[01]", 1, ("implicit $scc",), ""),
    ("S_CBRANCH_VCCN?Z", 1, ("implicit $vcc",), ""),
    ("S_CBRANCH_EXECN?Z", 1, _EXEC, ""),
    ("S_BRANCH|S_ENDPGM|S_SETPC_B64|S_SETPC_B64_return", 1, (), "exit"),
    ("SI_RETURN|SI_RETURN_TO_EPILOG", None, (), "exit"),
]


def _direction(verb: str) -> str:
    return (
        "load" if verb in ("LOAD", "READ", "SAMPLE", "GATHER4") else "update" if verb == "ATOMIC" else "store"
    )


def _family(found: re.Match[str], widths: Container[str]) -> str:
    start, end = found.span("width")
    return f"{found.string[:start]}{{}}{found.string[end:]}" if found["width"] in widths else ""


def _ds(found: re.Match[str]) -> Opcode:
    implicit = _EXEC if found["gfx9"] else ("implicit $m0", *_EXEC)
    if found["verb"] == "READ":
        fields = "data address offset0 offset1 gds" if found["pair"] else "data address offset gds"
    else:
        fields = "address data data1 offset0 offset1 gds" if found["pair"] else "address data offset gds"
    dwords = max(int(found["bits"]) // 32, 1)
    family = found.string if found["bits"] in ("32", "64") and not found["pair"] else ""
    dwords *= 2 if found["pair"] and found["verb"] == "READ" else 1
    return Opcode(
        found.string, tuple(fields.split()), implicit, _direction(found["verb"]), "ds", dwords, family
    )


def _scalar(found: re.Match[str]) -> Opcode:
    addresses = ("address", "address") if "SGPR" in found["mode"] else ("address",)
    controls = ("offset", "cpol") if "IMM" in found["mode"] else ("cpol",)
    fields = ("data", *addresses, *controls)
    mergeable = found["mode"] == "IMM" or (found["buffer"] and found["mode"] == "SGPR_IMM")
    family = _family(found, _DWORDS).removesuffix("_ec") if mergeable and found["width"] != "DWORDX16" else ""
    return Opcode(found.string, fields, (), "load", "scalar", _DWORDS[found["width"]], family)


def _buffer(found: re.Match[str]) -> Opcode:
    typed = bool(found["typed"])
    addresses = ("address",) * (2 if found["mode"] == "OFFSET" else 3)
    layout = ("offset", "format") if typed else ("offset",)
    fields = ("data", *addresses, *layout, "cpol", "swizzle")
    indexed_typed_store = typed and found["verb"] == "STORE" and found["mode"] in ("IDXEN", "BOTHEN")
    mergeable = found["mode"] != "ADDR64" and not indexed_typed_store
    family = _family(found, _COMPONENTS if typed else _DWORDS) if mergeable else ""
    dwords = (_DWORDS | _COMPONENTS).get(found["width"], 1)
    return Opcode(
        found.string, fields, _EXEC, _direction(found["verb"]), "typed" if typed else "buffer", dwords, family
    )


def _flat(found: re.Match[str]) -> Opcode:
    unit, effect = found["unit"].lower(), _direction(found["verb"])
    base = ("address",) if found["saddr"] else ()
    registers = ("data", *base, "address") if effect == "load" else ("address", "data", *base)
    implicit = (*_EXEC, "implicit $flat_scr") if unit == "flat" else _EXEC
    dwords = _DWORDS.get(found["width"], 1)
    return Opcode(
        found.string, (*registers, "offset", "cpol"), implicit, effect, unit, dwords, _family(found, _DWORDS)
    )


def _image(found: re.Match[str]) -> Opcode:
    sampled, encoding = found["verb"] in ("SAMPLE", "GATHER4"), found["encoding"] or ""
    separate = {"_nsa_gfx10": 16, "_nsa_gfx11": 5, "_gfx12": 4 if sampled else 5}.get(encoding, 1)
    descriptors = 2 if sampled else 1
    addresses = ("address",) * (min(int(found["addresses"]), separate) + descriptors)
    if encoding == "_gfx12" and not sampled:
        controls = "dim cpol r128 a16 tfe"
    elif "gfx1" in encoding:
        controls = "dim unorm cpol r128 a16 tfe lwe"
    else:
        controls = "unorm cpol r128 lwe da" if encoding else "unorm cpol r128 tfe lwe da"
    if "_PCK" not in found.string:
        controls += " d16"
    fields = ("data", *addresses, "dmask", *controls.split())
    family = _family(found, "12345") if found["verb"] in ("LOAD", "SAMPLE") else ""
    return Opcode(
        found.string, fields, _EXEC, _direction(found["verb"]), "image", int(found["width"]), family
    )


_VECTOR_WIDTH = f"DWORD(X[234])?|{_NARROW}"
_MEMORY: dict[str, Callable[[re.Match[str]], Opcode]] = {
    r"DS_(?P<verb>READ|WRITE)(?P<pair>2|2ST64)?_[BIU](?P<bits>8|16|32|64|96|128)(?P<gfx9>_gfx9)?": _ds,
    r"S_(?P<buffer>BUFFER_)?LOAD_(?P<width>DWORD(X[2348]|X16)?)_(?P<mode>IMM|SGPR|SGPR_IMM)(_ec)?": _scalar,
    rf"(?P<typed>T)?BUFFER_(?P<verb>LOAD|STORE)_(FORMAT_(?=X))?(?P<width>X|XY|XYZ|XYZW|{_VECTOR_WIDTH})"
    r"(_VBUFFER)?_(?P<mode>OFFSET|OFFEN|IDXEN|BOTHEN|ADDR64)(_exact)?": _buffer,
    rf"(?P<unit>FLAT|GLOBAL)_(?P<verb>LOAD|STORE|ATOMIC)_(?P<width>{_VECTOR_WIDTH}|{_ATOMIC})"
    r"(?P<saddr>_SADDR)?": _flat,
    r"IMAGE_(?P<verb>LOAD|STORE|SAMPLE|GATHER4)(_MIP)?(_PCK(_SGN)?)?(_C)?(_(B|L|LZ|D|CD))?(_CL)?(_O)?(_G16)?"
    r"_V(?P<width>[1-5])_V(?P<addresses>1?\d)(?P<encoding>(_nsa)?_gfx1[01]|_gfx12|_gfx90a)?": _image,
}


@cache
def find_opcode(name: str) -> Opcode:
    for pattern, describe in _MEMORY.items():
        if found := re.fullmatch(pattern, name):
            return describe(found)
    for pattern, count, implicit, effect in _PLAIN:
        if re.fullmatch(pattern, name):
            return Opcode(name, None if count is None else ("",) * count, implicit, effect)
    raise Refusal(f"the AMDGPU instruction '{name}' is not simulated")


def widened(opcode: Opcode, dwords: int, suffix: str = "") -> Opcode:
    """The member of the opcode's family that moves this much data."""
    spellings = {"typed": _COMPONENTS, "image": {str(dwords): dwords}}.get(opcode.unit, _DWORDS)
    width = next(spelling for spelling, count in spellings.items() if count == dwords)
    return find_opcode(opcode.family.format(width) + suffix)
