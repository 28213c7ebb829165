; Types, globals, namespaces, imports, templates and macros, and the flags that change their forms.

; RUN: %object | llvm-dwarfdump --debug-info --debug-macro --debug-pubnames - | FileCheck %s
; CHECK:      DW_TAG_namespace
; CHECK:        DW_TAG_variable
; CHECK-NEXT:     DW_AT_name ("box")
; CHECK-NEXT:     DW_AT_type ({{.*}} "ns::Box<int, -3>")
; CHECK:          DW_AT_location (DW_OP_addr 0x0)
; CHECK-NEXT:     DW_AT_linkage_name ("_ZN2ns3boxE")
; CHECK:        DW_TAG_class_type
; CHECK:          DW_TAG_template_type_parameter
; CHECK:          DW_TAG_template_value_parameter
; CHECK:            DW_AT_const_value (-3)
; CHECK:            DW_AT_name ("bits")
; CHECK:            DW_AT_bit_size (0x05)
; CHECK-NEXT:       DW_AT_data_bit_offset (0x22)
; CHECK:            DW_AT_type ({{.*}} "int[2][3]")
; CHECK:            DW_AT_data_member_location (0x08)
; CHECK-NEXT:       DW_AT_accessibility (DW_ACCESS_private)
; CHECK:            DW_AT_virtuality (DW_VIRTUALITY_virtual)
; CHECK-NEXT:       DW_AT_vtable_elem_location (DW_OP_constu 0x2)
; CHECK:      DW_AT_name ("local")
; CHECK:      DW_AT_location (DW_OP_const8u 0x0, DW_OP_GNU_push_tls_address)
; CHECK:      DW_AT_name ("folded")
; CHECK:      DW_AT_const_value (42)
; CHECK:      DW_TAG_enumerator
; CHECK:        DW_AT_const_value (-1)
; CHECK:      DW_TAG_imported_module
; CHECK:      DW_MACINFO_start_file - lineno: 0 filenum: 1
; CHECK-NEXT:   DW_MACINFO_define - lineno: 7 macro: SIZE 3
; CHECK:      .debug_pubnames contents:
; CHECK:      "ns::box"

; RUN: %object -dwarf-version=2 | llvm-dwarfdump --show-form - | FileCheck %s --check-prefix=V2
; V2:      DW_AT_external [DW_FORM_flag]
; V2:      DW_AT_MIPS_linkage_name [DW_FORM_strp]
; V2:      DW_AT_alignment
; V2:      DW_AT_bit_offset [DW_FORM_data1] (0x19)
; V2-NEXT: DW_AT_data_member_location [DW_FORM_block1] (DW_OP_plus_uconst 0x4)

; RUN: %object -dwarf-version=5 | llvm-dwarfdump --show-form --debug-info --debug-macro - | FileCheck %s --check-prefix=V5
; V5: DW_AT_name [DW_FORM_strx1] ("box")
; V5: DW_AT_location [DW_FORM_exprloc] (DW_OP_addrx 0x0)
; V5: DW_MACRO_define_strx - lineno: 7 macro: SIZE 3

; RUN: %object -strict-dwarf -debugger-tune=lldb -dwarf-linkage-names=Abstract -dwarf-inlined-strings=Enable \
; RUN:   -generate-arange-section | llvm-dwarfdump --show-form --all - \
; RUN:   | FileCheck %s --check-prefix=FLAGS --implicit-check-not=DW_AT_alignment --implicit-check-not=linkage_name
; FLAGS: DW_AT_name [DW_FORM_string] ("box")
; FLAGS: DW_OP_form_tls_address
; FLAGS: [0x0000000000000000, 0x0000000000000020)

; RUN: %object -dwarf-version=5 -dwarf64 | llvm-dwarfdump --debug-info --debug-names - | FileCheck %s --check-prefix=INDEX
; INDEX:      format = DWARF64
; INDEX:      [[BOX:0x[0-9a-f]+]]: DW_TAG_variable
; INDEX:      Name count: 9
; INDEX:      String: {{.*}} "_ZN2ns3boxE"
; INDEX:      Tag: DW_TAG_variable
; INDEX-NEXT: DW_IDX_die_offset: [[BOX]]
; INDEX-NEXT: DW_IDX_parent: Entry @

@box = global [4 x i64] zeroinitializer, !dbg !4
@local = thread_local global i32 0, !dbg !5

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !DIFile(filename: "a.c", directory: "/src")
!3 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !2, emissionKind: FullDebug, globals: !{!4, !5, !6}, enums: !{!7}, imports: !{!8}, macros: !{!9})
!4 = !DIGlobalVariableExpression(var: !DIGlobalVariable(name: "box", linkageName: "_ZN2ns3boxE", scope: !10, type: !11), expr: !DIExpression())
!5 = !DIGlobalVariableExpression(var: !DIGlobalVariable(name: "local", type: !3), expr: !DIExpression())
!6 = !DIGlobalVariableExpression(var: !DIGlobalVariable(name: "folded", type: !3), expr: !DIExpression(DW_OP_constu, 42, DW_OP_stack_value))
!7 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "Sign", baseType: !3, size: 32, elements: !{!DIEnumerator(name: "minus", value: -1)})
!8 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: !0, entity: !10)
!9 = !DIMacroFile(file: !2, nodes: !{!DIMacro(type: DW_MACINFO_define, line: 7, name: "SIZE", value: "3")})
!10 = !DINamespace(name: "ns", scope: null)
!11 = distinct !DICompositeType(tag: DW_TAG_class_type, name: "Box<int, -3>", scope: !10, size: 256, align: 64, elements: !{!12, !13, !14}, templateParams: !{!15, !16})
!12 = !DIDerivedType(tag: DW_TAG_member, name: "bits", scope: !11, baseType: !3, size: 5, offset: 34, flags: DIFlagBitField, extraData: i64 32)
!13 = !DIDerivedType(tag: DW_TAG_member, name: "grid", scope: !11, baseType: !17, size: 192, offset: 64, flags: DIFlagPrivate)
!14 = !DISubprogram(name: "open", scope: !11, containingType: !11, virtualIndex: 2, spFlags: DISPFlagVirtual)
!15 = !DITemplateTypeParameter(name: "T", type: !3)
!16 = !DITemplateValueParameter(name: "N", type: !3, value: i32 -3)
!17 = !DICompositeType(tag: DW_TAG_array_type, baseType: !3, size: 192, elements: !{!DISubrange(count: 2), !DISubrange(count: 3)})
