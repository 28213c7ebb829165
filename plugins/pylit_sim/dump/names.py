"""DWARF's constants by code, each name without its DW_..._ prefix."""

from __future__ import annotations

from collections.abc import Mapping

from elftools.dwarf import enums

from pylit_sim.dwarf import apple_format, constants
from pylit_sim.ir import dwarf_names


class Names(dict[int, str]):
    def __missing__(self, code: int) -> str:
        return f"unknown_{code:x}"


def _inverted(prefix: str, codes: Mapping[str, object]) -> Names:
    return Names(
        (code, name.removeprefix(prefix))
        for name, code in codes.items()
        if isinstance(code, int) and name.startswith(prefix) and not name.endswith("_user")
    )


def _run(first: int, names: str) -> Names:
    return Names(enumerate(names.split(), first))


TAGS = _inverted("DW_TAG_", dwarf_names.TAGS)
LANGUAGES = _inverted("DW_LANG_", dwarf_names.LANGUAGES)
CALLING_CONVENTIONS = _inverted("DW_CC_", dwarf_names.CALLING_CONVENTIONS)
LINE_CONTENTS = _inverted("DW_LNCT_", enums.ENUM_DW_LNCT)
UNIT_TYPES = _inverted("", constants.UNIT_TYPES)
FORMS = _inverted("", constants.FORMS)
ATTRIBUTES = _inverted("", constants.ATTRIBUTES)
INDEX_ATTRIBUTES = _inverted("", constants.INDEX_ATTRIBUTES)
ATOMS = _inverted("", apple_format.ATOMS)
ATOMS[4] = ATOMS[5]  # LLVM gives both columns of flags one name.
LINE_OPCODES = _run(
    1,
    """copy advance_pc advance_line set_file set_column negate_stmt set_basic_block const_add_pc
    fixed_advance_pc set_prologue_end set_epilogue_begin set_isa""",
)
APPLE_PROPERTIES = _run(
    0,
    """readonly getter assign readwrite retain copy nonatomic setter atomic weak strong unsafe_unretained
    nullability null_resettable class""",
)

ENUMERATIONS: dict[str, tuple[str, Names]] = {
    "language": ("DW_LANG_", LANGUAGES),
    "APPLE_runtime_class": ("DW_LANG_", LANGUAGES),
    "calling_convention": ("DW_CC_", CALLING_CONVENTIONS),
    **{
        attribute: (prefix, _inverted(prefix, codes))
        for attribute, prefix, codes in (
            ("language_name", "DW_LNAME_", dwarf_names.LANGUAGE_NAMES),
            ("encoding", "DW_ATE_", dwarf_names.ENCODINGS),
            ("virtuality", "DW_VIRTUALITY_", dwarf_names.VIRTUALITIES),
            ("APPLE_enum_kind", "DW_APPLE_ENUM_KIND_", dwarf_names.ENUM_KINDS),
            ("accessibility", "DW_ACCESS_", enums.ENUM_DW_ACCESS),
            ("inline", "DW_INL_", enums.ENUM_DW_INL),
        )
    },
    "ordering": ("DW_ORD_", _run(0, "row_major col_major")),
    "visibility": ("DW_VIS_", _run(1, "local exported qualified")),
    "identifier_case": ("DW_ID_", _run(0, "case_sensitive up_case down_case case_insensitive")),
    "endianity": ("DW_END_", _run(0, "default big little")),
    "defaulted": ("DW_DEFAULTED_", _run(0, "no in_class out_of_class")),
    "decimal_sign": (
        "DW_DS_",
        _run(1, "unsigned leading_overpunch trailing_overpunch leading_separate trailing_separate"),
    ),
}
"""The attributes whose values have names: the prefix, and the names."""
