"""The inventions in an object file. They are places in its dump, since `llvm-dwarfdump` passes marks on."""

from __future__ import annotations

from pylit import Invention
from pylit_sim.inventions import words
from pylit_sim.inventions.words import CALLS, OFFSETS, ROWS, SCOPES, WHERE, any_of


def _attributes(names: bytes) -> bytes:
    """The lines of these attributes, with the lists that follow them."""
    return rb"^[ \t]+DW_AT_(?:%s)\b.*(?:\n +(?:\[0x|\(0x|DW_LLE_|<default>).*)*" % names


def _entries(tags: bytes) -> bytes:
    return rb"^.*DW_TAG_(?:%s)\b.*(?:\n[ \t]+(?!.*DW_TAG_).+)*" % tags


def _sections(names: bytes) -> bytes:
    return rb"^\.(?:%s)(?:\.dwo)? contents:(?:\n(?!\S+ contents:$).*)*" % names


_UNDUMPED = rb"\A(?s:.{0,63}\0.*)"  # Every format has a null byte in its header, and no dump has.
_ROW = rb"^ *0x\w{16}\b"
_WITH_ADDRESS = any_of(
    rb"DW_AT_\w*_pc\b.*", rb"\[0x\w+, 0x\w+\)", rb"(?:DW_[LR]LE_\w+ *|set_address )\(.*?\)", _ROW
)
_NOT_ZERO = rb"(?<=0x)0*[1-9a-f][0-9a-f]*"  # Whatever the code, it starts at 0.
_STORAGE = any_of(
    rb"(?:(?<=DW_OP_reg)|(?<=DW_OP_breg))\w+(?: [A-Z]\w*)?(?: ?[-+]\d+)?",  # 7 RSP+8
    rb"(?<=DW_OP_fbreg) [-+]\d+",
)
_EXPRESSIONS = rb"^(?!.*frame_base).*DW_OP_.*"  # The frame's register follows from the function's attributes.
_FUNCTION_FRAMES = rb" FDE .*(?:\n(?![\w.]).*)*"
_NO_CONSTANT = rb"^(?!.*DW_AT_(?:const_value|\w+_size|data_(?:member|bit)\w+|discr_value|signature)\b).*"
_LOCAL_LOCATIONS = _attributes(rb"frame_base|location(?!.*DW_OP_\w*addr(?!.*_value))")
_LIST_BASES = _attributes(rb"addr_base|\w+lists_base")
_EXTENTS = _attributes(rb"low_pc|high_pc|ranges")

WITHOUT_CODE = (
    Invention("the bytes of an object file", _UNDUMPED, words.ANY, "likely"),
    Invention("the address of a global", rb"(?<=DW_OP_addr 0x)\w+", words.NUMBER, "label"),
    Invention("the hash of a split unit", rb"(?<=0x)\w{16}", words.HEX, "label", rb"(?:DWO_id|_dwo_id).*"),
)
WITH_CODE = (
    *WITHOUT_CODE,
    Invention("addresses in the code", _NOT_ZERO, words.HEX, within=_WITH_ADDRESS),
    Invention("registers and stack slots", _STORAGE, words.LOCATION, within=_EXPRESSIONS),
    Invention("call frame instructions", rb"^  (?:DW_CFA_|0x).*", words.FRAME, within=_FUNCTION_FRAMES),
    Invention("call frame information", _sections(rb"eh_frame|debug_frame"), words.FRAME, "likely"),
    Invention(OFFSETS, rb"(?<=0x)[0-9a-f]{4,}", words.HEX, "label", _NO_CONSTANT),
    Invention(OFFSETS, rb"(?<=^\[)\d+|(?<=indexed \()\w+", words.NUMBER, "label"),  # abbreviations, indexes
    Invention(WHERE, _LOCAL_LOCATIONS, words.VARIABLE, "likely"),
    Invention(WHERE, _LIST_BASES, any_of(words.NUMBER, words.FORM, rb"\w*lists_base"), "likely"),
    Invention(WHERE, _sections(rb"debug_loc(?:lists)?"), any_of(words.LOCATION, rb"\w*list\w*"), "likely"),
    Invention(
        WHERE,
        _attributes(b"const_value"),
        any_of(words.OPERATION, words.FORM, rb"\w*AT_location"),
        "likely",
        _entries(rb"variable|formal_parameter"),
    ),
    Invention(SCOPES, _EXTENTS, words.EXTENT, "likely", _entries(rb"lexical_block|inlined_subroutine")),
    Invention(SCOPES, _sections(rb"debug_(?:ranges|rnglists|aranges|addr)"), words.EXTENT, "likely"),
    Invention(CALLS, _entries(rb"(?:GNU_)?call_site\w*"), words.CALL, "likely"),
    Invention(ROWS, _ROW + rb" .*", rb"0|0x\w*|is_stmt|prologue_end|epilogue_begin|end_sequence", "likely"),
    Invention(ROWS, rb"^0x\w{8}: \w\w (?:DW_LN|address).*", words.UNMODELLED, "likely"),  # opcodes, with -v
    Invention(
        "sections that LLVM's code may need",
        rb"^(?=\S+ contents:$)|\Z",
        any_of(words.LIST_SECTION, rb"eh_frame|CIE|FDE|\w*CFA\w*"),
        "likely",
    ),
)
