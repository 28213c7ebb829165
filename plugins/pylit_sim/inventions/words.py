"""The words that LLVM could print in place of an invention, and the reasons that several places share.

A pattern may give only a part of a word, as `AT_location` and `DW_OP_breg{{.*}}` do.
"""


def any_of(*regexes: bytes) -> bytes:
    return b"|".join(regexes)


WHERE = "where the code keeps a variable"
SCOPES = "which code belongs to a scope"
CALLS = "the calls that the code makes"
ROWS = "the rows that the code gives to the line table"
OFFSETS = "offsets that follow from the size of the code"

ANY = rb".*"
NUMBER = rb"(?:0?x)?[0-9a-f]+|0?x"
HEX = rb"0?x[0-9a-f]*|[0-9a-f]{5,}"  # not a source line's number
OPERATION = any_of(
    rb"(?!\w*(?:addr|tls))\w*OP_\w*",  # Those that find a global are modelled.
    rb"f?b?reg\w*|(?:bit_)?piece|deref\w*|(?:stack|entry|implicit)_value",
)
FORM = rb"\w*FORM_\w*|indexed|loclist|rangelist|address"
LIST_SECTION = rb"debug_(?:loc|loclists|ranges|rnglists)|contents"
_LIST = any_of(LIST_SECTION, rb"\w*[LR]LE_\w*|empty")
_REGISTER = rb"(?!DW|AT|TAG|NULL)[A-Z]+\d*(?:_64|_H|D)?"

LOCATION = any_of(NUMBER, _REGISTER, OPERATION, FORM, _LIST)
VARIABLE = any_of(LOCATION, rb"\w*AT_(?:location|const_value)")
EXTENT = any_of(NUMBER, FORM, _LIST, rb"\w*AT_(?:low_pc|high_pc|ranges)")
CALL = any_of(LOCATION, rb"\w*call_(?!file|line|column)\w*|\w*AT_(?:location|low_pc|abstract_origin)|true")
FRAME = any_of(
    LOCATION,
    rb'\w*CFA\w*|cie|pc|to|same|undefined|"(?:z\w*)?"?|Format|Version|Augmentation|[dD]ata|Code',
    rb"alignment|factor|Return|column|Personality|Address|Segment|desc|size",
)

# LLVM's code may be made of nearly any words, but not of those that begin like these.
_MODELLED = any_of(
    rb'.*"',  # a quoted string
    rb"(?:DW_)?(?:TAG|AT_|AT$|FORM|ATE|LANG|MAC)",
    rb"debug_(?!loc|ra|rn|frame)|apple_|(?:gnu_)?pub|mac(?:info|ro)",
    rb"loc$|cfi_(?:sections|startproc)",
)
UNMODELLED = rb"(?!%s).*" % _MODELLED
REMARK = rb"(?!%s|\d+$|(?:byte|short|long|quad|asci[iz]|zero)$).*" % _MODELLED
"""A word of a comment, or of a directive that is not data."""
