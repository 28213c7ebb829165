"""The DWARF constants and debug-info flags that IR text spells by name, each table from name to code."""

from __future__ import annotations

from pylit_sim.ir.spelling import numbered_names

TAGS = numbered_names(
    "DW_TAG_",
    """
    null=0x0 array_type class_type entry_point enumeration_type formal_parameter imported_declaration=0x8
    label=0xa lexical_block member=0xd pointer_type=0xf reference_type compile_unit string_type
    structure_type subroutine_type=0x15 typedef union_type unspecified_parameters variant common_block
    common_inclusion inheritance inlined_subroutine module ptr_to_member_type set_type subrange_type
    with_stmt access_declaration base_type catch_block const_type constant enumerator file_type friend
    namelist namelist_item packed_type subprogram template_type_parameter template_value_parameter
    thrown_type try_block variant_part variable volatile_type dwarf_procedure restrict_type interface_type
    namespace imported_module unspecified_type partial_unit imported_unit condition=0x3f shared_type
    type_unit rvalue_reference_type template_alias coarray_type generic_subrange dynamic_type atomic_type
    call_site call_site_parameter skeleton_unit immutable_type MIPS_loop=0x4081 format_label=0x4101
    function_template class_template GNU_BINCL GNU_EINCL GNU_template_template_param
    GNU_template_parameter_pack GNU_formal_parameter_pack GNU_call_site GNU_call_site_parameter
    APPLE_property=0x4200 SUN_function_template SUN_class_template SUN_struct_template SUN_union_template
    SUN_indirect_inheritance SUN_codeflags SUN_memop_info SUN_omp_child_func SUN_rtti_descriptor
    SUN_dtor_info SUN_dtor SUN_f90_interface SUN_fortran_vax_structure SUN_hi=0x42ff LLVM_ptrauth_type
    ALTIUM_circ_type=0x5101 ALTIUM_mwa_circ_type ALTIUM_rev_carry_type ALTIUM_rom=0x5111
    LLVM_annotation=0x6000 GHS_namespace=0x8004 GHS_using_namespace GHS_using_declaration
    GHS_template_templ_param UPC_shared_type=0x8765 UPC_strict_type UPC_relaxed PGI_kanji_type=0xa000
    PGI_interface_block=0xa020 BORLAND_property=0xb000 BORLAND_Delphi_string BORLAND_Delphi_dynamic_array
    BORLAND_Delphi_set BORLAND_Delphi_variant
    """,
)
ENCODINGS = numbered_names(
    "DW_ATE_",
    """
    address=0x1 boolean complex_float float signed signed_char unsigned unsigned_char imaginary_float
    packed_decimal numeric_string edited signed_fixed unsigned_fixed decimal_float UTF UCS ASCII
    HP_complex_float=0x81 HP_float128 HP_complex_float128 HP_floathpintel HP_imaginary_float90
    HP_imaginary_float128
    """,
)
LANGUAGES = numbered_names(
    "DW_LANG_",
    """
    C89=0x1 C Ada83 C_plus_plus Cobol74 Cobol85 Fortran77 Fortran90 Pascal83 Modula2 Java C99 Ada95
    Fortran95 PLI ObjC ObjC_plus_plus UPC D Python OpenCL Go Modula3 Haskell C_plus_plus_03 C_plus_plus_11
    OCaml Rust C11 Swift Julia Dylan C_plus_plus_14 Fortran03 Fortran08 RenderScript BLISS Kotlin Zig
    Crystal C_plus_plus_17=0x2a C_plus_plus_20 C17 Fortran18 Ada2005 Ada2012 HIP Assembly C_sharp Mojo GLSL
    GLSL_ES HLSL OpenCL_CPP CPP_for_OpenCL SYCL Metal=0x3d Ruby=0x40 Move Hylo Mips_Assembler=0x8001
    GOOGLE_RenderScript=0x8e57 BORLAND_Delphi=0xb000
    """,
)
LANGUAGE_NAMES = numbered_names(
    "DW_LNAME_",
    """
    Ada=0x1 BLISS C C_plus_plus Cobol Crystal D Dylan Fortran Go Haskell Java Julia Kotlin Modula2 Modula3
    ObjC ObjC_plus_plus OCaml OpenCL_C Pascal PLI Python RenderScript Rust Swift UPC Zig Assembly C_sharp
    Mojo GLSL GLSL_ES HLSL OpenCL_CPP CPP_for_OpenCL SYCL Ruby Move Hylo Metal=0x2c
    """,
)
CALLING_CONVENTIONS = numbered_names(
    "DW_CC_",
    """
    normal=0x1 program nocall pass_by_reference pass_by_value GNU_renesas_sh=0x40 GNU_borland_fastcall_i386
    BORLAND_safecall=0xb0 BORLAND_stdcall BORLAND_pascal BORLAND_msfastcall BORLAND_msreturn
    BORLAND_thiscall BORLAND_fastcall LLVM_vectorcall=0xc0 LLVM_Win64 LLVM_X86_64SysV LLVM_AAPCS
    LLVM_AAPCS_VFP LLVM_IntelOclBicc LLVM_SpirFunction LLVM_DeviceKernel LLVM_Swift LLVM_PreserveMost
    LLVM_PreserveAll LLVM_X86RegCall LLVM_M68kRTD LLVM_PreserveNone LLVM_RISCVVectorCall LLVM_SwiftTail
    LLVM_RISCVVLSCall GDB_IBM_OpenCL=0xff
    """,
)
VIRTUALITIES = numbered_names("DW_VIRTUALITY_", "none virtual pure_virtual")
MACRO_TYPES = numbered_names("DW_MACINFO_", "define=1 undef start_file end_file vendor_ext=0xff")
ENUM_KINDS = numbered_names("DW_APPLE_ENUM_KIND_", "Closed Open")
EMISSION_KINDS = numbered_names("", "NoDebug FullDebug LineTablesOnly DebugDirectivesOnly")
NAME_TABLE_KINDS = numbered_names("", "Default GNU None Apple")
FIXED_POINT_KINDS = numbered_names("", "Binary Decimal Rational")
CHECKSUM_KINDS = numbered_names("CSK_", "MD5=1 SHA1 SHA256")
# In both sets of flags, the values of several bits come first, as the printer prefers them.
FLAGS = numbered_names(
    "DIFlag",
    """
    Zero Public=3 Private=1 Protected VirtualInheritance=0x30000 SingleInheritance=0x10000
    MultipleInheritance=0x20000 IndirectVirtualBase=0x24 FwdDecl=0x4 AppleBlock=0x8 ReservedBit4=0x10
    Virtual=0x20 Artificial=0x40 Explicit=0x80 Prototyped=0x100 ObjcClassComplete=0x200 ObjectPointer=0x400
    Vector=0x800 StaticMember=0x1000 LValueReference=0x2000 RValueReference=0x4000 ExportSymbols=0x8000
    IntroducedVirtual=0x40000 BitField=0x80000 NoReturn=0x100000 TypePassByValue=0x400000
    TypePassByReference=0x800000 EnumClass=0x1000000 Thunk=0x2000000 NonTrivial=0x4000000 BigEndian=0x8000000
    LittleEndian=0x10000000 AllCallsDescribed=0x20000000 NameIsSimplified=0x40000000
    """,
)
SUBPROGRAM_FLAGS = numbered_names(
    "DISPFlag",
    """
    Zero Virtual PureVirtual LocalToUnit=0x4 Definition=0x8 Optimized=0x10 Pure=0x20 Elemental=0x40
    Recursive=0x80 MainSubprogram=0x100 Deleted=0x200 ObjCDirect=0x800
    """,
)
_NUMBERED = " ".join(f"{family}{number}" for family in ("lit", "reg", "breg") for number in range(32))
OPERATIONS = numbered_names(
    "DW_OP_",
    f"""
    addr=0x3 deref=0x6 const1u=0x8 const1s const2u const2s const4u const4s const8u const8s constu consts dup
    drop over pick swap rot xderef abs and div minus mod mul neg not or plus plus_uconst shl shr shra xor bra
    eq ge gt le lt ne skip {_NUMBERED} regx fbreg bregx piece deref_size xderef_size nop push_object_address
    call2 call4 call_ref form_tls_address call_frame_cfa bit_piece implicit_value stack_value implicit_pointer
    addrx constx entry_value const_type regval_type deref_type xderef_type convert reinterpret
    GNU_push_tls_address=0xe0 WASM_location=0xed GNU_implicit_pointer=0xf2 GNU_entry_value
    GNU_addr_index=0xfb GNU_const_index LLVM_fragment=0x1000 LLVM_convert LLVM_tag_offset LLVM_entry_value
    LLVM_implicit_pointer LLVM_arg LLVM_extract_bits_sext LLVM_extract_bits_zext
    """,
)
