; A type with an identifier gets a unit of its own, and others refer to it by a digest of the identifier.

; RUN: %object -generate-type-units -dwarf-version=4 | llvm-dwarfdump --debug-info --debug-types --debug-pubtypes - \
; RUN:   | FileCheck %s --check-prefix=V4
; V4:      .debug_info contents:
; V4:      DW_TAG_structure_type
; V4-NEXT:   DW_AT_declaration (true)
; V4-NEXT:   DW_AT_signature (0x[[LIST:[0-9a-f]+]])
; V4:      DW_AT_name ("Anonymous")
; V4:      .debug_types contents:
; V4:      Type Unit: {{.*}} name = 'List', type_signature = 0x[[LIST]]
; V4:      DW_TAG_namespace
; V4:        DW_AT_signature (0x[[ITEM:[0-9a-f]+]])
; V4:      Type Unit: {{.*}} name = 'Item', type_signature = 0x[[ITEM]]
;; The two refer to one another.
; V4:        DW_AT_signature (0x[[LIST]])
; V4:      Type Unit: {{.*}} name = 'Pinned'
; V4:      .debug_pubtypes contents:
; V4:      0x0000000b "space::Item"

;; In DWARF 5 an address is an index into its compile unit's table, so a type that holds one stays there.
; RUN: %object -generate-type-units -dwarf-version=5 > %t
; RUN: llvm-dwarfdump --debug-info --debug-names %t | FileCheck %s --check-prefix=V5 --implicit-check-not=Unit:
; V5: Type Unit: {{.*}} DW_UT_type, {{.*}} name = 'List', type_signature = 0x063e1a51025de337
; V5: Type Unit: {{.*}} name = 'Item'
; V5: Compile Unit:
; V5: DW_AT_name ("Pinned")
; V5: DW_AT_location (DW_OP_addrx 0x0, DW_OP_stack_value)
; V5: Local TU count: 2

; RUN: %object -generate-type-units -dwarf-version=5 -split-dwarf-file=a.dwo | llvm-dwarfdump --all - \
; RUN:   | FileCheck %s --check-prefix=SPLIT
; SPLIT: DW_UT_split_type, {{.*}} name = 'List'
; SPLIT: .debug_line.dwo contents:
; SPLIT: name: "list.h"
; SPLIT: Foreign TU count: 2

;; Mach-O has no way to keep one copy of a unit.
; RUN: %object -generate-type-units -mtriple=arm64-apple-ios | llvm-dwarfdump - \
; RUN:   | FileCheck %s --check-prefix=MACHO --implicit-check-not=signature
; MACHO: DW_AT_name ("List")

@anchor = global i32 0

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !2, emissionKind: FullDebug, retainedTypes: !{!10, !20, !30})
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !DIFile(filename: "a.cpp", directory: "/src")
!3 = !DIFile(filename: "list.h", directory: "/src")
!10 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "List", file: !3, line: 1, size: 64, elements: !{!11}, identifier: "_ZTS4List")
!11 = !DIDerivedType(tag: DW_TAG_member, name: "head", scope: !10, baseType: !12)
!12 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Item", scope: !DINamespace(name: "space", scope: null), size: 64, elements: !{!13}, identifier: "_ZTSN5space4ItemE")
!13 = !DIDerivedType(tag: DW_TAG_member, name: "owner", scope: !12, baseType: !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !10))
!20 = !DICompositeType(tag: DW_TAG_structure_type, name: "Anonymous", size: 8)
!30 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Pinned", size: 8, templateParams: !{!31}, identifier: "_ZTS6Pinned")
!31 = !DITemplateValueParameter(name: "P", type: !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null), value: ptr @anchor)
