; What records hold: variants, static members, friends, base classes, bit fields and properties.

; RUN: %object | llvm-dwarfdump --show-form - | FileCheck %s

; CHECK:      DW_TAG_variant_part
; CHECK-NEXT:   DW_AT_discr [DW_FORM_ref4] ([[TAG:0x[0-9a-f]+]]
; CHECK:      [[TAG]]: DW_TAG_member
; CHECK-NEXT:   DW_AT_name {{.*}} ("tag")
; CHECK:      DW_TAG_variant
; CHECK-NEXT:   DW_AT_discr_value [DW_FORM_data1] (0xfe)
; CHECK:        DW_AT_name {{.*}} ("negative")
; CHECK:      DW_TAG_variant
; CHECK-NEXT:   DW_AT_discr_value [DW_FORM_data2] (0x012c)
; CHECK:        DW_AT_name {{.*}} ("wrapped")
;; The label 5, then the range from -1 to 3.
; CHECK:      DW_TAG_variant
; CHECK-NEXT:   DW_AT_discr_list [DW_FORM_block1] (<0x05> 00 05 01 7f 03 )
; CHECK:        DW_AT_name {{.*}} ("listed")
;; The default has no value, and this one has two fields.
; CHECK:      DW_TAG_variant
; CHECK-EMPTY:
; CHECK-NEXT:   DW_TAG_member
; CHECK-NEXT:     DW_AT_name {{.*}} ("first")
; CHECK:        DW_TAG_member
; CHECK-NEXT:     DW_AT_name {{.*}} ("second")

;; Where the discriminant is unsigned, so are the values.
; CHECK:      DW_TAG_variant_part
; CHECK:        DW_AT_discr_list [DW_FORM_block1] (<0x04> 01 61 c8 01 )

; CHECK:      DW_TAG_class_type
; CHECK:      DW_TAG_inheritance
; CHECK:        DW_AT_data_member_location [DW_FORM_exprloc] (DW_OP_dup, DW_OP_deref, DW_OP_constu 0x18, DW_OP_minus, DW_OP_deref, DW_OP_plus)
; CHECK-NEXT:   DW_AT_accessibility [DW_FORM_data1] (DW_ACCESS_protected)
; CHECK-NEXT:   DW_AT_virtuality [DW_FORM_data1] (DW_VIRTUALITY_virtual)
; CHECK:      DW_TAG_friend
; CHECK-NEXT:   DW_AT_friend [DW_FORM_ref4]
; CHECK:      [[LIMIT:0x[0-9a-f]+]]: DW_TAG_member
; CHECK-NEXT:   DW_AT_name {{.*}} ("limit")
; CHECK-NEXT:   DW_AT_type {{.*}} "int")
; CHECK-NEXT:   DW_AT_decl_file
; CHECK-NEXT:   DW_AT_decl_line [DW_FORM_data1] (7)
; CHECK-NEXT:   DW_AT_external
; CHECK-NEXT:   DW_AT_declaration
; CHECK-NEXT:   DW_AT_accessibility [DW_FORM_data1] (DW_ACCESS_private)
; CHECK-NEXT:   DW_AT_const_value [DW_FORM_sdata] (-9)
; CHECK-NEXT:   DW_AT_alignment [DW_FORM_udata] (16)
; CHECK:      DW_TAG_variable
; CHECK-NEXT:   DW_AT_name {{.*}} ("ratio")
; CHECK:        DW_AT_artificial
; CHECK-NEXT:   DW_AT_const_value [DW_FORM_udata] (1065353216)
; CHECK:        DW_AT_name {{.*}} ("bits")
; CHECK:        DW_AT_bit_size [DW_FORM_data1] (0x03)
; CHECK-NEXT:   DW_AT_data_bit_offset [DW_FORM_data1] (0x25)

; CHECK:      [[SIZE:0x[0-9a-f]+]]: DW_TAG_APPLE_property
; CHECK-NEXT:   DW_AT_APPLE_property_name {{.*}} ("size")
; CHECK-NEXT:   DW_AT_type {{.*}} "int")
; CHECK-NEXT:   DW_AT_decl_file
; CHECK-NEXT:   DW_AT_decl_line [DW_FORM_data1] (9)
; CHECK-NEXT:   DW_AT_APPLE_property_getter {{.*}} ("measure")
; CHECK-NEXT:   DW_AT_APPLE_property_setter {{.*}} ("resize:")
; CHECK-NEXT:   DW_AT_APPLE_property_attribute {{.*}} (DW_APPLE_PROPERTY_readonly, DW_APPLE_PROPERTY_nonatomic)
; CHECK:        DW_AT_name {{.*}} ("_size")
; CHECK:        DW_AT_APPLE_property [DW_FORM_ref4] ([[SIZE]]

;; Before DWARF 4, a bit field counts from the most significant bit of its word.
; RUN: %object -dwarf-version=2 -mtriple=aarch64 | llvm-dwarfdump - | FileCheck %s --check-prefix=OLD -DFROM_TOP=0x18
; RUN: %object -dwarf-version=2 -mtriple=aarch64_be | llvm-dwarfdump - | FileCheck %s --check-prefix=OLD -DFROM_TOP=0x05
; OLD:      DW_AT_name ("bits")
; OLD:      DW_AT_byte_size (0x04)
; OLD-NEXT: DW_AT_bit_size (0x03)
; OLD-NEXT: DW_AT_bit_offset ([[FROM_TOP]])
; OLD-NEXT: DW_AT_data_member_location (DW_OP_plus_uconst 0x4)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_ObjC_plus_plus, file: !2, emissionKind: FullDebug, retainedTypes: !{!10, !20, !30, !40})
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !DIFile(filename: "a.mm", directory: "/src")
!3 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!4 = !DIBasicType(name: "byte", size: 8, encoding: DW_ATE_unsigned)
!5 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)

!10 = !DICompositeType(tag: DW_TAG_structure_type, name: "Signed", size: 96, elements: !{!11})
!11 = !DICompositeType(tag: DW_TAG_variant_part, discriminator: !12, elements: !{!13, !14, !15, !16})
!12 = !DIDerivedType(tag: DW_TAG_member, name: "tag", baseType: !3, size: 32)
!13 = !DIDerivedType(tag: DW_TAG_member, name: "negative", baseType: !3, offset: 32, extraData: i32 -2)
!14 = !DIDerivedType(tag: DW_TAG_member, name: "wrapped", baseType: !3, offset: 32, extraData: !{i32 300})
!15 = !DIDerivedType(tag: DW_TAG_member, name: "listed", baseType: !3, offset: 32, extraData: [4 x i32] [i32 5, i32 5, i32 -1, i32 3])
!16 = !DIDerivedType(tag: DW_TAG_member, baseType: !17)
!17 = !DICompositeType(tag: DW_TAG_variant, elements: !{!18, !19})
!18 = !DIDerivedType(tag: DW_TAG_member, name: "first", baseType: !3, offset: 32)
!19 = !DIDerivedType(tag: DW_TAG_member, name: "second", baseType: !3, offset: 64)

!20 = !DICompositeType(tag: DW_TAG_structure_type, name: "Unsigned", size: 16, elements: !{!21})
!21 = !DICompositeType(tag: DW_TAG_variant_part, discriminator: !22, elements: !{!23})
!22 = !DIDerivedType(tag: DW_TAG_member, name: "kind", baseType: !4, size: 8)
!23 = !DIDerivedType(tag: DW_TAG_member, name: "high", baseType: !4, offset: 8, extraData: [2 x i8] c"a\C8")

!30 = distinct !DICompositeType(tag: DW_TAG_class_type, name: "Derived", size: 128, elements: !{!31, !32, !33, !34, !35})
!31 = !DIDerivedType(tag: DW_TAG_inheritance, scope: !30, baseType: !10, offset: 24, flags: DIFlagProtected | DIFlagVirtual)
!32 = !DIDerivedType(tag: DW_TAG_friend, scope: !30, baseType: !20)
!33 = !DIDerivedType(tag: DW_TAG_member, name: "limit", scope: !30, file: !2, line: 7, baseType: !3, align: 128, flags: DIFlagPrivate | DIFlagStaticMember, extraData: i32 -9)
!34 = !DIDerivedType(tag: DW_TAG_variable, name: "ratio", scope: !30, baseType: !5, flags: DIFlagArtificial | DIFlagStaticMember, extraData: float 1.0)
!35 = !DIDerivedType(tag: DW_TAG_member, name: "bits", scope: !30, baseType: !3, size: 3, offset: 37, flags: DIFlagBitField, extraData: i64 32)

!40 = !DICompositeType(tag: DW_TAG_structure_type, name: "Box", size: 32, elements: !{!41, !42}, runtimeLang: DW_LANG_ObjC)
!41 = !DIObjCProperty(name: "size", file: !2, line: 9, getter: "measure", setter: "resize:", attributes: 65, type: !3)
!42 = !DIDerivedType(tag: DW_TAG_member, name: "_size", baseType: !3, size: 32, extraData: !41)
