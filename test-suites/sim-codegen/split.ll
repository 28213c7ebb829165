; Split DWARF leaves a skeleton in the object file, with what needs relocating, and the rest in a .dwo file.

; RUN: %object -dwarf-version=5 -split-dwarf-file=a.dwo | llvm-dwarfdump --show-form --debug-info --debug-macro - \
; RUN:   | FileCheck %s --check-prefixes=CHECK,V5 --implicit-check-not=DW_TAG
; RUN: %object -dwarf-version=4 -split-dwarf-file=a.dwo | llvm-dwarfdump --show-form --debug-info --debug-macro - \
; RUN:   | FileCheck %s --check-prefixes=CHECK,V4 --implicit-check-not=DW_TAG

; CHECK:   .debug_info contents:
; V5:      DW_UT_skeleton, {{.*}} DWO_id = [[ID:0x[0-9a-f]+]]
; V5:      DW_TAG_skeleton_unit
; V4:      DW_TAG_compile_unit
; CHECK:     DW_AT_comp_dir {{.*}} ("/src")
; V5-NEXT:   DW_AT_dwo_name [DW_FORM_strx1] ("a.dwo")
; V4-NEXT:   DW_AT_GNU_dwo_name [DW_FORM_strp] ("a.dwo")
; V4-NEXT:   DW_AT_GNU_dwo_id [DW_FORM_data8] ([[ID:0x[0-9a-f]+]])
; CHECK:     DW_AT_{{(GNU_)?}}addr_base
;; With splitDebugInlining, it says what is inlined, for backtraces that have no .dwo file.
; CHECK:     DW_TAG_subprogram
; CHECK:     DW_TAG_subprogram
; CHECK:       DW_TAG_inlined_subroutine

; CHECK:   .debug_info.dwo contents:
; V5:      DW_UT_split_compile, {{.*}} DWO_id = [[ID]]
; CHECK:   DW_TAG_compile_unit
; V5-NEXT:   DW_AT_producer [DW_FORM_strx1] ("test")
; V4-NEXT:   DW_AT_producer [DW_FORM_GNU_str_index] ("test")
; V4:        DW_AT_GNU_dwo_id [DW_FORM_data8] ([[ID]])
; CHECK:     DW_TAG_variable
; CHECK:       (DW_OP_GNU_const_index 0x0, DW_OP_GNU_push_tls_address)
; CHECK:     DW_TAG_base_type
; CHECK:     DW_TAG_subprogram
; CHECK:     DW_TAG_subprogram
; V5-NEXT:     DW_AT_low_pc [DW_FORM_addrx]
; V4-NEXT:     DW_AT_low_pc [DW_FORM_GNU_addr_index]
; CHECK:       DW_TAG_variable
; CHECK:         DW_OP_consts +1, DW_OP_stack_value
; CHECK-NEXT:    DW_OP_consts +2, DW_OP_stack_value
; CHECK:       DW_TAG_inlined_subroutine
;; A list of one range saves an address.
; V5:            DW_AT_ranges [DW_FORM_rnglistx]
; V5:      .debug_macro.dwo contents:
; V4:      .debug_macinfo.dwo contents:
; CHECK:   macro: ONE 1

; RUN: %object -dwarf-version=5 -split-dwarf-file=a.dwo -minimize-addr-in-v5=Disabled | llvm-dwarfdump - \
; RUN:   | FileCheck %s --check-prefix=ADDRESSES --implicit-check-not=DW_AT_ranges
; ADDRESSES-COUNT-2: DW_TAG_inlined_subroutine

; RUN: %object -split-dwarf-file=a.dwo -split-dwarf-output=%t.dwo | llvm-dwarfdump - \
; RUN:   | FileCheck %s --check-prefix=OBJECT --implicit-check-not=.dwo{{.}}contents
; OBJECT: DW_AT_GNU_dwo_name ("a.dwo")
; RUN: llvm-dwarfdump %t.dwo | FileCheck %s --check-prefix=DWO --implicit-check-not=DW_AT_comp_dir
; DWO: .debug_info.dwo contents:
; DWO: DW_AT_name ("counter")

@counter = thread_local global i32 0, !dbg !5

declare void @work()

define void @outer() !dbg !7 {
    #dbg_value(i32 1, !9, !DIExpression(), !10)
  call void @work(), !dbg !10
  call void @work(), !dbg !DILocation(line: 5, scope: !8, inlinedAt: !10)
    #dbg_value(i32 2, !9, !DIExpression(), !10)
  call void @work(), !dbg !10
  ret void, !dbg !10
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, producer: "test", emissionKind: FullDebug, globals: !{!5}, macros: !{!11})
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !DIFile(filename: "a.c", directory: "/src")
!3 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!4 = !DISubroutineType(types: !{})
!5 = !DIGlobalVariableExpression(var: !6, expr: !DIExpression())
!6 = distinct !DIGlobalVariable(name: "counter", scope: !0, type: !3)
!7 = distinct !DISubprogram(name: "outer", file: !2, type: !4, unit: !0, spFlags: DISPFlagDefinition)
!8 = distinct !DISubprogram(name: "inner", file: !2, type: !4, unit: !0, spFlags: DISPFlagDefinition)
!9 = !DILocalVariable(name: "step", scope: !7, type: !3)
!10 = !DILocation(line: 2, scope: !7)
!11 = !DIMacro(type: DW_MACINFO_define, line: 1, name: "ONE", value: "1")
