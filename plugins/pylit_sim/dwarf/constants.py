"""The codes of attributes, forms, tags and operations, by their short names. Shared with the dump."""

from __future__ import annotations

from pylit_sim.ir import dwarf_names
from pylit_sim.ir.spelling import numbered_names

ATTRIBUTES = numbered_names(
    "",
    """
    sibling=0x1 location name ordering=0x9 subscr_data byte_size bit_offset bit_size element_list=0xf
    stmt_list low_pc high_pc language member discr discr_value visibility import string_length
    common_reference comp_dir const_value containing_type default_value inline=0x20 is_optional lower_bound
    producer=0x25 prototyped=0x27 return_addr=0x2a start_scope=0x2c bit_stride=0x2e upper_bound
    abstract_origin=0x31 accessibility address_class artificial base_types calling_convention count
    data_member_location decl_column decl_file decl_line declaration discr_list encoding external frame_base
    friend identifier_case macro_info namelist_item priority segment specification static_link type
    use_location variable_parameter virtuality vtable_elem_location allocated associated data_location
    byte_stride entry_pc use_UTF8 extension ranges trampoline call_column call_file call_line description
    binary_scale decimal_scale small decimal_sign digit_count picture_string mutable threads_scaled explicit
    object_pointer endianity elemental pure recursive signature main_subprogram data_bit_offset const_expr
    enum_class linkage_name string_length_bit_size string_length_byte_size rank str_offsets_base addr_base
    rnglists_base dwo_id dwo_name reference rvalue_reference macros call_all_calls call_all_source_calls
    call_all_tail_calls call_return_pc call_value call_origin call_parameter call_pc call_tail_call
    call_target call_target_clobbered call_data_location call_data_value noreturn alignment export_symbols
    deleted defaulted loclists_base language_name=0x90 language_version
    MIPS_linkage_name=0x2007
    GNU_vector=0x2107 GNU_odr_signature=0x210f GNU_template_name GNU_call_site_value GNU_call_site_data_value
    GNU_call_site_target GNU_call_site_target_clobbered GNU_tail_call GNU_all_tail_call_sites
    GNU_all_call_sites GNU_all_source_call_sites GNU_macros GNU_deleted GNU_dwo_name=0x2130 GNU_dwo_id
    GNU_ranges_base GNU_addr_base GNU_pubnames GNU_pubtypes GNU_discriminator GNU_locviews GNU_entry_view
    use_GNAT_descriptive_type=0x2301 GNAT_descriptive_type GNU_numerator GNU_denominator GNU_bias
    GO_kind=0x2900 GO_key GO_elem GO_embedded_field GO_runtime_type
    LLVM_include_path=0x3e00 LLVM_config_macros LLVM_sysroot LLVM_tag_offset LLVM_ptrauth_key
    LLVM_ptrauth_address_discriminated LLVM_ptrauth_extra_discriminator LLVM_apinotes
    LLVM_ptrauth_isa_pointer LLVM_ptrauth_authenticates_null_values LLVM_ptrauth_authentication_mode
    LLVM_num_extra_inhabitants LLVM_stmt_sequence LLVM_coro_suspend_idx LLVM_alloc_type LLVM_memory_space
    LLVM_address_space LLVM_lanes LLVM_lane_pc LLVM_vector_size
    APPLE_optimized=0x3fe1 APPLE_flags APPLE_isa APPLE_block APPLE_major_runtime_vers APPLE_runtime_class
    APPLE_omit_frame_ptr APPLE_property_name APPLE_property_getter APPLE_property_setter
    APPLE_property_attribute APPLE_objc_complete_type APPLE_property APPLE_objc_direct APPLE_sdk
    APPLE_origin APPLE_enum_kind
    """,
)
FORMS = numbered_names(
    "",
    """
    addr=0x1 block2=0x3 block4 data2 data4 data8 string block block1 data1 flag sdata strp udata ref_addr
    ref1 ref2 ref4 ref8 ref_udata indirect sec_offset exprloc flag_present strx addrx ref_sup4 strp_sup
    data16 line_strp ref_sig8 implicit_const loclistx rnglistx ref_sup8 strx1 strx2 strx3 strx4 addrx1 addrx2
    addrx3 addrx4 GNU_addr_index=0x1f01 GNU_str_index GNU_ref_alt=0x1f20 GNU_strp_alt LLVM_addrx_offset=0x2001
    """,
)
UNIT_TYPES = numbered_names("", "compile=1 type partial skeleton split_compile split_type")
INDEX_ATTRIBUTES = numbered_names("", "compile_unit=1 type_unit die_offset parent type_hash")
TAGS = {name.removeprefix("DW_TAG_"): code for name, code in dwarf_names.TAGS.items()}
TAG_NAMES = {code: name for name, code in TAGS.items()}
OPERATIONS = {name.removeprefix("DW_OP_"): code for name, code in dwarf_names.OPERATIONS.items()}
ENCODINGS = {name.removeprefix("DW_ATE_"): code for name, code in dwarf_names.ENCODINGS.items()}
LANGUAGE_NAMES = {code: name.removeprefix("DW_LANG_") for name, code in dwarf_names.LANGUAGES.items()}

_LAST_ATTRIBUTE_OF_VERSION = {2: 0x4D, 3: 0x68, 4: 0x6E, 5: 0x8C}
_FIRST_VENDOR_ATTRIBUTE = 0x2000


def is_newer_than(attribute: str, version: int) -> bool:
    """Whether a later DWARF standard brought the attribute. No standard brought a vendor's."""
    return _LAST_ATTRIBUTE_OF_VERSION[version] < ATTRIBUTES[attribute] < _FIRST_VENDOR_ATTRIBUTE
