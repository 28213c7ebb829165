"""The inventions in an assembly listing."""

from __future__ import annotations

from pylit import Invention
from pylit_sim.inventions import words
from pylit_sim.inventions.words import CALLS, OFFSETS, ROWS, SCOPES, WHERE, any_of


def _commented(*comments: bytes) -> bytes:
    """The lines whose comments begin so, and the bare data that follows them."""
    data = rb"\t\.(?:byte|short|long|quad|ascii|uleb128)\s+\S+$"
    return rb"^[^#@;/\n]*[#@;/]+ +(?:%s).*(?:\n%s)*" % (any_of(*comments), data)


_MACHINE = any_of(rb"^\t[a-z]\w*", rb"\$[a-z]\w*", rb"\.cfi_(?:def_cfa|offset|restore).*")
_CODE = any_of(rb"^\t(?:[a-z]|\.cfi_(?!sections|startproc)|\S+DEBUG_).*", rb"^\S* ?(?:%bb\.|L(?:BB|tmp)).*")
_LOCATIONS = _commented(rb"DW_AT_(?:location|frame_base|\w+lists_base)", rb"DW_OP_|DW_LLE_|Loc|\w+ing offset")
_EXTENTS = _commented(rb"DW_AT_(?:low_pc|high_pc|ranges)", rb"DW_RLE_")
_CALL_SITES = _commented(rb"(?:Abbrev .*)?DW_(?:TAG|AT)_(?:GNU_)?call_(?!file|line|column)")
_REFERENCES = _commented(
    rb"Abbrev \[|.*(?:Length|[Oo]ffset)",
    rb"DW_AT_(?:\w*type|data_location|\w+_origin|specification|import)\b",
)

WITHOUT_CODE = (
    Invention("directives that only LLVM writes", rb"^", words.REMARK, "likely"),
    Invention("the comments and the order of a listing", rb"(?s:.+)", words.REMARK, "order"),
)
WITH_CODE = (
    Invention("opcodes and registers", _MACHINE, words.UNMODELLED),
    Invention("the code", _CODE, words.UNMODELLED, "likely"),
    Invention(ROWS, rb"^\t\.loc\t.*", any_of(rb"[01]", words.REMARK), "likely"),
    Invention(WHERE, _LOCATIONS, words.VARIABLE, "likely"),
    Invention(SCOPES, _EXTENTS, words.EXTENT, "likely"),
    Invention(CALLS, _CALL_SITES, words.CALL, "likely"),
    Invention(OFFSETS, rb"\b\d\w*", words.NUMBER, "label", _REFERENCES),
    *WITHOUT_CODE,
)
