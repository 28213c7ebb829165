"""The codes of the attributes, forms, tags and operations that the writer uses, by their short names."""

from __future__ import annotations

from pylit_sim.ir import dwarf_names
from pylit_sim.ir.spelling import numbered_names

ATTRIBUTES = numbered_names(
    "",
    """
    location=0x2 name byte_size=0xb bit_offset bit_size stmt_list=0x10 low_pc high_pc language discr=0x15
    discr_value import=0x18 string_length comp_dir=0x1b const_value containing_type default_value inline=0x20
    lower_bound=0x22 producer=0x25 prototyped=0x27 bit_stride=0x2e upper_bound abstract_origin=0x31
    accessibility address_class artificial calling_convention=0x36 count data_member_location decl_column
    decl_file decl_line declaration discr_list encoding external frame_base friend macro_info=0x43
    namelist_item specification=0x47 type=0x49 virtuality=0x4c vtable_elem_location allocated associated
    data_location byte_stride ranges=0x55 trampoline call_column call_file call_line binary_scale=0x5b
    decimal_scale small explicit=0x63 object_pointer endianity elemental pure recursive main_subprogram=0x6a
    data_bit_offset enum_class=0x6d linkage_name rank=0x71 str_offsets_base addr_base rnglists_base
    dwo_name=0x76 reference rvalue_reference macros call_all_calls call_return_pc=0x7d call_origin=0x7f
    call_pc=0x81 call_tail_call call_target call_target_clobbered noreturn=0x87 alignment export_symbols
    deleted loclists_base=0x8c language_name=0x90 language_version MIPS_linkage_name=0x2007 GNU_vector=0x2107
    GNU_template_name=0x2110 GNU_call_site_target=0x2113 GNU_call_site_target_clobbered GNU_tail_call
    GNU_all_call_sites=0x2117 GNU_macros=0x2119 GNU_dwo_name=0x2130 GNU_dwo_id GNU_pubnames=0x2134
    GNU_discriminator=0x2136 GNU_numerator=0x2303 GNU_denominator GNU_bias LLVM_include_path=0x3e00
    LLVM_config_macros LLVM_sysroot LLVM_tag_offset LLVM_ptrauth_key LLVM_ptrauth_address_discriminated
    LLVM_ptrauth_extra_discriminator LLVM_apinotes LLVM_ptrauth_isa_pointer
    LLVM_ptrauth_authenticates_null_values LLVM_num_extra_inhabitants=0x3e0b LLVM_coro_suspend_idx=0x3e0d
    LLVM_alloc_type APPLE_optimized=0x3fe1 APPLE_flags APPLE_block=0x3fe4 APPLE_major_runtime_vers
    APPLE_runtime_class APPLE_omit_frame_ptr APPLE_property_name APPLE_property_getter APPLE_property_setter
    APPLE_property_attribute APPLE_objc_complete_type APPLE_property APPLE_objc_direct APPLE_sdk
    APPLE_enum_kind=0x3ff1
    """,
)
FORMS = numbered_names(
    "",
    """
    addr=0x1 block2=0x3 block4 data2 data4 data8 string block1=0xa data1 flag sdata strp udata ref_addr
    ref4=0x13 sec_offset=0x17 exprloc flag_present addrx=0x1b data16=0x1e line_strp implicit_const=0x21
    loclistx rnglistx strx1=0x25 strx2 strx3 strx4
    """,
)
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
