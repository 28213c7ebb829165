"""How each DW_FORM is encoded."""

from __future__ import annotations

from typing import NamedTuple

from pylit_sim.dump.cursor import Cursor
from pylit_sim.dump.names import FORMS

_FIXED_SIZES = {
    **{f"{family}{size}": size for family in ("data", "ref") for size in (1, 2, 4, 8)},
    **{f"{family}{size}": size for family in ("strx", "addrx") for size in (1, 2, 3, 4)},
    **{"flag": 1, "ref_sig8": 8, "ref_sup4": 4, "ref_sup8": 8, "flag_present": 0, "implicit_const": 0},
}
LEB128 = {"udata", "ref_udata", "strx", "addrx", "loclistx", "rnglistx", "GNU_str_index", "GNU_addr_index"}
_OFFSETS = {"strp", "line_strp", "sec_offset", "strp_sup", "GNU_strp_alt", "GNU_ref_alt", "ref_addr"}
_BLOCK_LENGTHS = {"block1": 1, "block2": 2, "block4": 4}

BLOCKS = {"block", "exprloc", *_BLOCK_LENGTHS}
CONSTANTS = {"data1", "data2", "data4", "data8", "udata", "sdata", "implicit_const"}
INDEXED_STRINGS = {"strx", "strx1", "strx2", "strx3", "strx4", "GNU_str_index"}
STRINGS = {"string", "strp", "line_strp", *INDEXED_STRINGS}
INDEXED_ADDRESSES = {"addrx", "addrx1", "addrx2", "addrx3", "addrx4", "GNU_addr_index", "LLVM_addrx_offset"}
UNIT_REFERENCES = {"ref1", "ref2", "ref4", "ref8", "ref_udata"}


class Value(NamedTuple):
    form: str
    """Without its DW_FORM_ prefix, as are all names in this package."""
    number: int = 0
    data: bytes = b""
    text: str = ""
    """An inline string, or the section label of an address."""
    displacement: int = 0
    """What DW_FORM_LLVM_addrx_offset adds to the indexed address."""


def fixed_size(form: str, cursor: Cursor, version: int) -> int | None:
    """The size of a form that is a plain number."""
    if form == "addr" or (form == "ref_addr" and version == 2):
        return cursor.address_size
    return cursor.offset_size if form in _OFFSETS else _FIXED_SIZES.get(form)


def read_value(form: str, version: int, cursor: Cursor) -> Value:
    while form == "indirect":
        form = FORMS[cursor.uleb()]
    if form in LEB128:
        return Value(form, cursor.uleb())
    if form in BLOCKS:
        size = cursor.unsigned(_BLOCK_LENGTHS[form]) if form in _BLOCK_LENGTHS else cursor.uleb()
        return Value(form, data=cursor.block(size))
    match form:
        case "flag_present":
            return Value(form, 1)
        case "addr":
            address = cursor.address()
            return Value(form, address.value, text=address.section)
        case "sdata":
            return Value(form, cursor.sleb())
        case "string":
            return Value(form, text=cursor.string())
        case "data16":
            return Value(form, data=cursor.take(16))
        case "LLVM_addrx_offset":
            return Value(form, cursor.uleb(), displacement=cursor.unsigned(4))
    fixed = fixed_size(form, cursor, version)
    if fixed is None:
        raise cursor.error(f"unsupported form DW_FORM_{form}")
    return Value(form, cursor.unsigned(fixed))
