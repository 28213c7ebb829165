; Two units share a type. A function with no debug info, or in another section, splits a unit's range.

; RUN: %object | llvm-dwarfdump --show-form - | FileCheck %s
; CHECK:      DW_TAG_compile_unit
; CHECK:        DW_AT_ranges
; CHECK-NEXT:     [0x0000000000000000, 0x0000000000000001)
; CHECK-NEXT:     [0x0000000000000020, 0x0000000000000031))
; CHECK:      DW_TAG_base_type
; CHECK:      DW_TAG_compile_unit
; CHECK-NOT:    DW_AT_ranges
; CHECK:        DW_AT_type [DW_FORM_ref_addr] ({{.*}} "int")
; CHECK-NOT:  DW_TAG_base_type

; RUN: %object -function-sections | llvm-dwarfdump - | FileCheck %s --check-prefix=SECTIONS
; SECTIONS-COUNT-3: [0x0000000000000000, 0x0000000000000001)

;; Without range lists, a unit spans its first and last address. Only DWARF 2 and 3 can say so across sections.
; RUN: %object -function-sections -no-dwarf-ranges-section -dwarf-version=2 | llvm-dwarfdump - \
; RUN:   | FileCheck %s --check-prefix=NO-LISTS --implicit-check-not=DW_AT_ranges
; NO-LISTS:      DW_AT_comp_dir
; NO-LISTS:      DW_AT_low_pc
; NO-LISTS-NEXT: DW_AT_high_pc

define void @first() !dbg !5 { ret void, !dbg !DILocation(line: 1, scope: !5) }
define void @hole() { ret void }
define void @second() !dbg !6 { ret void, !dbg !DILocation(line: 2, scope: !6) }
define void @third() !dbg !7 { ret void, !dbg !DILocation(line: 3, scope: !7) }
define void @other() !dbg !8 { ret void, !dbg !DILocation(line: 4, scope: !8) }

!llvm.dbg.cu = !{!0, !4}
!llvm.module.flags = !{!1}
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !DIFile(filename: "a.c", directory: "/src")
!3 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, emissionKind: FullDebug)
!4 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, emissionKind: FullDebug)
!5 = distinct !DISubprogram(name: "first", type: !9, unit: !0, spFlags: DISPFlagDefinition)
!6 = distinct !DISubprogram(name: "second", type: !9, unit: !0, spFlags: DISPFlagDefinition)
!7 = distinct !DISubprogram(name: "third", type: !9, unit: !0, spFlags: DISPFlagDefinition)
!8 = distinct !DISubprogram(name: "other", type: !9, unit: !4, spFlags: DISPFlagDefinition)
!9 = !DISubroutineType(types: !{!3})
