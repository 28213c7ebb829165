; Call sites, and a section for each block.

; RUN: %object -emit-call-site-info | llvm-dwarfdump - | FileCheck %s
; CHECK:      DW_TAG_call_site
; CHECK-NEXT:   DW_AT_call_origin {{.*}} "use"
; CHECK:      DW_TAG_call_site_parameter
; CHECK-NEXT:   DW_AT_location (DW_OP_reg4 RSI)
; CHECK-NEXT:   DW_AT_call_value (DW_OP_lit7)
;; The second call's first argument is a copy of a register that the callee preserves.
; CHECK:      DW_TAG_call_site
; CHECK:        DW_AT_location (DW_OP_reg5 RDI)
; CHECK-NEXT:   DW_AT_call_value (DW_OP_breg3 RBX+0)

; RUN: %object | llvm-dwarfdump - | FileCheck %s --check-prefix=PLAIN --implicit-check-not=_parameter
; PLAIN: DW_TAG_call_site

; RUN: %object -basic-block-sections=all > %t
; RUN: llvm-dwarfdump --verify --quiet %t
; RUN: llvm-dwarfdump --debug-info --debug-line %t | FileCheck %s --check-prefix=SECTIONS
; SECTIONS:         DW_TAG_subprogram
; SECTIONS-NEXT:      DW_AT_ranges
; SECTIONS-COUNT-3:     [0x0000000000000000,
; SECTIONS-NEXT:      DW_AT_frame_base
; SECTIONS-COUNT-3: end_sequence

declare !dbg !6 void @use(i64, i64)

define void @f(i64 %n, i1 %again) !dbg !4 {
  call void @use(i64 %n, i64 7), !dbg !5
  br i1 %again, label %more, label %done, !dbg !5
more:
  call void @use(i64 %n, i64 8), !dbg !5
  br label %done, !dbg !5
done:
  ret void, !dbg !5
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1, !7}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, emissionKind: FullDebug)
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !DIFile(filename: "a.c", directory: "/src")
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "f", file: !2, type: !3, unit: !0, flags: DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition)
!5 = !DILocation(line: 2, scope: !4)
!6 = !DISubprogram(name: "use", type: !3, spFlags: 0)
!7 = !{i32 2, !"Dwarf Version", i32 5}
