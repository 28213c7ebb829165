"""DWARF's constants by code, each name without its DW_..._ prefix."""

from __future__ import annotations

from collections.abc import Mapping

from elftools.dwarf import enums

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
UNIT_TYPES = _inverted("DW_UT_", enums.ENUM_DW_UT)
LINE_CONTENTS = _inverted("DW_LNCT_", enums.ENUM_DW_LNCT)
FORMS = _inverted("DW_FORM_", enums.ENUM_DW_FORM)
FORMS[0x2001] = "LLVM_addrx_offset"

ATTRIBUTES = _inverted("DW_AT_", enums.ENUM_DW_AT)
# Those that pyelftools lacks, or knows by an older name.
ATTRIBUTES |= {0x2E: "bit_stride", 0x51: "byte_stride", 0x75: "dwo_id", 0x3E02: "LLVM_sysroot"}
ATTRIBUTES |= _run(0x90, "language_name language_version")
ATTRIBUTES |= _run(
    0x2301, "use_GNAT_descriptive_type GNAT_descriptive_type GNU_numerator GNU_denominator GNU_bias"
)
ATTRIBUTES |= _run(0x2900, "GO_kind GO_key GO_elem GO_embedded_field GO_runtime_type")
ATTRIBUTES |= _run(0x3FF0, "APPLE_origin APPLE_enum_kind")
ATTRIBUTES |= _run(
    0x3E04,
    """LLVM_ptrauth_key LLVM_ptrauth_address_discriminated LLVM_ptrauth_extra_discriminator LLVM_apinotes
    LLVM_ptrauth_isa_pointer LLVM_ptrauth_authenticates_null_values LLVM_ptrauth_authentication_mode
    LLVM_num_extra_inhabitants LLVM_stmt_sequence LLVM_coro_suspend_idx LLVM_alloc_type LLVM_memory_space
    LLVM_address_space LLVM_lanes LLVM_lane_pc LLVM_vector_size""",
)

LINE_OPCODES = _run(
    1,
    """copy advance_pc advance_line set_file set_column negate_stmt set_basic_block const_add_pc
    fixed_advance_pc set_prologue_end set_epilogue_begin set_isa""",
)
INDEX_ATTRIBUTES = _run(1, "compile_unit type_unit die_offset parent type_hash")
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
