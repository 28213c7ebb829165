; What Fortran and Ada need, and GNU's tables of public names.

; RUN: %object | llvm-dwarfdump --debug-info --debug-gnu-pubnames --debug-gnu-pubtypes - | FileCheck %s

; CHECK:      DW_TAG_module
; CHECK-NEXT:   DW_AT_name ("physics")
; CHECK:      DW_TAG_common_block
; CHECK-NEXT:   DW_AT_name ("_BLNK_")
; CHECK:      [[MASS:0x[0-9a-f]+]]: DW_TAG_variable
; CHECK-NEXT:   DW_AT_name ("mass")
; CHECK:      DW_TAG_namelist
; CHECK:        DW_AT_namelist_item ([[MASS]])

; CHECK:      DW_TAG_string_type
; CHECK:        DW_AT_string_length (DW_OP_push_object_address, DW_OP_plus_uconst 0x8)
; CHECK:      DW_TAG_array_type
; CHECK-NEXT:   DW_AT_allocated (DW_OP_push_object_address, DW_OP_deref)
; CHECK-NEXT:   DW_AT_rank (2)
; CHECK:      DW_TAG_generic_subrange
; CHECK:        DW_AT_lower_bound (-3)

; CHECK:        DW_AT_name ("cents")
; CHECK:        DW_AT_decimal_scale (-2)
; CHECK:      DW_TAG_subrange_type
; CHECK:        DW_AT_upper_bound (12)
; CHECK-NEXT:   DW_AT_GNU_bias (1)

;; A member whose size and place are known only at run time.
; CHECK:        DW_AT_name ("tail")
; CHECK:        DW_AT_bit_size (DW_OP_push_object_address, DW_OP_deref)
; CHECK-NEXT:   DW_AT_data_bit_offset (DW_OP_push_object_address, DW_OP_deref)

; CHECK:      .debug_gnu_pubnames contents:
; CHECK:      EXTERNAL VARIABLE "mass"
; CHECK:      .debug_gnu_pubtypes contents:
; CHECK:      STATIC TYPE "cents"

@mass = common global i32 0, !dbg !5

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_Fortran95, file: !2, emissionKind: FullDebug, globals: !{!5}, retainedTypes: !{!10, !11, !12, !13, !14, !15}, nameTableKind: GNU)
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !DIFile(filename: "a.f90", directory: "/src")
!3 = !DIBasicType(name: "integer", size: 32, encoding: DW_ATE_signed)
!4 = !DIExpression(DW_OP_push_object_address, DW_OP_deref)
!5 = !DIGlobalVariableExpression(var: !6, expr: !DIExpression())
!6 = distinct !DIGlobalVariable(name: "mass", scope: !7, type: !3)
!7 = !DICommonBlock(scope: !DIModule(scope: null, name: "physics"))
!10 = !DICompositeType(tag: DW_TAG_namelist, name: "inputs", elements: !{!6})
!11 = !DIStringType(name: "text", stringLengthExpression: !DIExpression(DW_OP_push_object_address, DW_OP_plus_uconst, 8))
!12 = !DICompositeType(tag: DW_TAG_array_type, baseType: !3, allocated: !4, rank: 2, elements: !{!DIGenericSubrange(lowerBound: -3, upperBound: !4, stride: !4)})
!13 = !DIFixedPointType(name: "cents", size: 32, encoding: DW_ATE_signed_fixed, kind: Decimal, factor: -2)
!14 = !DISubrangeType(name: "month", baseType: !3, size: 8, lowerBound: i64 1, upperBound: i64 12, bias: i64 1)
!15 = !DICompositeType(tag: DW_TAG_structure_type, name: "packet", size: 64, elements: !{!DIDerivedType(tag: DW_TAG_member, name: "tail", baseType: !3, size: !4, offset: !4)})
