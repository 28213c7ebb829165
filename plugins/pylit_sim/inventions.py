"""What in the tools' output is the simulator's own, and need not be what LLVM writes.

An object file is marked with places in its dump, since `llvm-dwarfdump` passes the marks on.
"""

from __future__ import annotations

from pylit import Invention


def _any_of(*regexes: bytes) -> bytes:
    return b"|".join(regexes)


# Words. A pattern may give only a part of one, such as `AT_location` or `DW_OP_breg{{.*}}`.

_ANY = rb".*"
_NUMBER = rb"(?:0?x)?[0-9a-f]+|0?x"
_HEX = rb"0?x[0-9a-f]*|[0-9a-f]{5,}"
_REGISTER = rb"(?!DW|AT|TAG|NULL)[A-Z]+\d*(?:_64|_H|D)?"
_OPERATION = (
    rb"(?!\w*(?:addr|tls))\w*OP_\w*|f?b?reg\w*|(?:bit_)?piece|deref\w*|(?:stack|entry|implicit)_value"
)
_FORM = rb"\w*FORM_\w*|indexed|loclist|rangelist|address"
_LIST = rb"\w*[LR]LE_\w*|debug_(?:loc|loclists|ranges|rnglists)|contents|empty"
_LIST_BASE = rb"\w*lists_base"
_LOCATION = _any_of(_NUMBER, _REGISTER, _OPERATION, _FORM, _LIST)
_VARIABLE = _any_of(_LOCATION, rb"\w*AT_(?:location|const_value)")
_EXTENT = _any_of(_NUMBER, _FORM, _LIST, rb"\w*AT_(?:low_pc|high_pc|ranges)")
_CALL = _any_of(_LOCATION, rb"\w*call_(?!file|line|column)\w*|\w*AT_(?:location|low_pc|abstract_origin)|true")
_FRAME = _any_of(
    _LOCATION,
    rb'\w*CFA\w*|cie|pc|to|same|undefined|"(?:z\w*)?"?|Format|Version|Augmentation|[dD]ata|Code',
    rb"alignment|factor|Return|column|Personality|Address|Segment|desc|size",
)
_MODELLED = _any_of(
    rb'.*"|(?:DW_)?(?:TAG|AT_|AT$|FORM|ATE|LANG|MAC)',
    rb"debug_(?!loc|ra|rn|frame)|apple_|(?:gnu_)?pub|mac(?:info|ro)|loc$",
)
_UNMODELLED = rb"(?!%s).*" % _MODELLED
_REMARK = rb"(?!%s|\d+$|(?:byte|short|long|quad|asci[iz]|zero)$).*" % _MODELLED

# Reasons that several places share.

_WHERE = "where the code keeps a variable"
_SCOPES = "which code belongs to a scope"
_CALLS = "the calls that the code makes"
_ROWS = "the rows that the code gives to the line table"
_OFFSETS = "offsets that follow from the size of the code"


# A dump.


def _attributes(names: bytes) -> bytes:
    """The lines of these attributes, with the lists that follow them."""
    return rb"^[ \t]+DW_AT_(?:%s)\b.*(?:\n +(?:\[0x|\(0x|DW_LLE_|<default>).*)*" % names


def _entries(tags: bytes) -> bytes:
    return rb"^.*DW_TAG_(?:%s)\b.*(?:\n[ \t]+(?!.*DW_TAG_).+)*" % tags


def _sections(names: bytes) -> bytes:
    return rb"^\.(?:%s)(?:\.dwo)? contents:(?:\n(?!\S+ contents:$).*)*" % names


_CODE_ADDRESSES = rb"DW_AT_\w*_pc\b.*|\[0x\w+, 0x\w+\)|(?:DW_[LR]LE_\w+ *|set_address )\(.*?\)|^ *0x\w{16}\b"
_REGISTERS = rb"(?:(?<=DW_OP_reg)|(?<=DW_OP_breg))\w+(?: [A-Z]\w*)?(?: ?[-+]\d+)?|(?<=DW_OP_fbreg) [-+]\d+"
_WITHOUT_CONSTANT = (
    rb"^(?!.*DW_AT_(?:const_value|\w+_size|data_member\w+|data_bit\w+|discr_value|signature)\b).*"
)

OBJECT = (
    Invention("the bytes of an object file", rb"\A(?:\x7fELF|[\xce\xcf]\xfa\xed\xfe)(?s:.*)", _ANY, "likely"),
    Invention("the address of a global", rb"(?<=DW_OP_addr 0x)\w+", _NUMBER, "label"),
    Invention("the hash of a split unit", rb"(?<=0x)\w{16}", _HEX, "label", rb"(?:DWO_id|_dwo_id).*"),
)
OBJECT_WITH_CODE = (
    *OBJECT,
    Invention("addresses in the code", rb"(?<=0x)0*[1-9a-f][0-9a-f]*", _HEX, within=_CODE_ADDRESSES),
    Invention("registers and stack slots", _REGISTERS, _LOCATION, within=rb"^(?!.*frame_base).*DW_OP_.*"),
    Invention(
        "call frame instructions", rb"^  (?:DW_CFA_|0x).*", _FRAME, within=rb" FDE .*(?:\n(?![\w.]).*)*"
    ),
    Invention(_OFFSETS, rb"(?<=0x)[0-9a-f]{4,}", _HEX, "label", _WITHOUT_CONSTANT),
    Invention(_OFFSETS, rb"(?<=^\[)\d+|(?<=indexed \()\w+", _NUMBER, "label"),
    Invention(
        _WHERE, _attributes(rb"frame_base|location(?!.*DW_OP_\w*addr(?!.*_value))"), _VARIABLE, "likely"
    ),
    Invention(
        _WHERE, _attributes(rb"addr_base|\w+lists_base"), _any_of(_NUMBER, _FORM, _LIST_BASE), "likely"
    ),
    Invention(
        _WHERE,
        _attributes(b"const_value"),
        _any_of(_OPERATION, _FORM, rb"\w*AT_location"),
        "likely",
        _entries(rb"variable|formal_parameter"),
    ),
    Invention(_WHERE, rb"^.*", _LOCATION + rb"|\w*list\w*", "likely", _sections(rb"debug_loc(?:lists)?")),
    Invention(
        _SCOPES,
        _attributes(rb"low_pc|high_pc|ranges"),
        _EXTENT,
        "likely",
        _entries(rb"lexical_block|inlined_subroutine"),
    ),
    Invention(_SCOPES, rb"^.*", _EXTENT, "likely", _sections(rb"debug_(?:ranges|rnglists|aranges|addr)")),
    Invention(_CALLS, _entries(rb"(?:GNU_)?call_site\w*"), _CALL, "likely"),
    Invention(_ROWS, rb"^ *0x\w{16} .*", rb"0|0x\w*|is_stmt|prologue_end|epilogue_begin|end_sequence", "likely"),
    Invention(_ROWS, rb"^0x\w{8}: \w\w (?:DW_LN|address).*", _UNMODELLED, "likely"),
    Invention("call frame information", rb"^.*", _FRAME, "likely", _sections(rb"eh_frame|debug_frame")),
    Invention(
        "sections that LLVM's code may need",
        rb"^(?=\S+ contents:$)|\Z",
        rb"eh_frame|CIE|FDE|\w*CFA\w*|debug_(?:loc|loclists|ranges|rnglists)|contents",
        "likely",
    ),
)


# A listing.


def _commented(comments: bytes) -> bytes:
    """The lines with these comments, and the bare data that follows them."""
    return rb"^.*[#@;/!] +(?:%s).*(?:\n\t\.(?:byte|short|long|quad|ascii|uleb128)\s+\S+$)*" % comments


LISTING = (
    Invention("directives that only LLVM writes", rb"^", _REMARK, "likely"),
    Invention("the comments and the order of a listing", rb"^.*", _REMARK, "order"),
)
LISTING_WITH_CODE = (
    Invention(
        "opcodes and registers",
        rb"^\t[a-z]\w*|\$[a-z]\w*|(?<=\.cfi_def_cfa_offset ).*|(?<=\.cfi_offset ).*",
        _UNMODELLED,
    ),
    Invention(
        "the code", rb"^\t(?:[a-z]|\.cfi_|\S+DEBUG_).*|^\S* ?(?:%bb\.|L(?:BB|tmp)).*", _UNMODELLED, "likely"
    ),
    Invention(_ROWS, rb"^\t\.loc\t.*", _any_of(rb"[01]", _REMARK), "likely"),
    Invention(
        _WHERE,
        _commented(rb"DW_AT_(?:location|frame_base)|DW_OP_|DW_AT_\w+lists_base|DW_LLE_|Loc|\w+ing offset"),
        _VARIABLE,
        "likely",
    ),
    Invention(_SCOPES, _commented(rb"DW_AT_(?:low_pc|high_pc|ranges)|DW_RLE_"), _EXTENT, "likely"),
    Invention(_CALLS, _commented(rb".*DW_(?:TAG|AT)_(?:GNU_)?call_(?!file|line|column)"), _CALL, "likely"),
    Invention(
        _OFFSETS,
        rb"\b\d\w*",
        _NUMBER,
        "label",
        _commented(rb"Abbrev \[|.*(?:Length|[Oo]ffset)|DW_AT_(?:\w*type|data_location|\w+_origin|specification|import)\b"),
    ),
    *LISTING,
)

MACHINE_IR = (
    Invention(
        "machine IR",
        rb"\b(?!DBG_|DW_)[A-Z][A-Z0-9_]+\b|[$%](?!noreg)[\w.]+|(?:offset|stackSize): +-?\d+",
        _ANY,
        within=rb"^(?:name:|# Machine code for)(?s:.*)",
    ),
    Invention("machine IR", rb"^.*", _ANY, "likely"),
)
BITCODE = (Invention("the bytes of bitcode", rb"\A\x7fpylit IR(?s:.*)", _ANY),)
MESSAGES = (Invention("warnings that only LLVM gives", rb"\Z", _UNMODELLED, "likely"),)
VERIFIER_ERRORS = (Invention("the wording of the errors of --verify", rb"^.*", _ANY, "likely"),)


def of_output(kind: str, has_code: bool) -> tuple[Invention, ...]:
    """`kind` is `mir`, or a value of llc's -filetype."""
    if kind == "obj":
        return OBJECT_WITH_CODE if has_code else OBJECT
    if kind == "asm":
        return LISTING_WITH_CODE if has_code else LISTING
    return MACHINE_IR if kind == "mir" else ()
