; RUN: llc -mtriple=x86_64 -verify-machineinstrs -o /dev/null %s
; RUN: llc -mtriple=careless -verify-machineinstrs -stop-before=borrow-locations -o /dev/null %s

; RUN: not --crash llc -mtriple=careless -verify-machineinstrs -o /dev/null %s 2>&1 \
; RUN:   | FileCheck %s -DWHEN="After borrow-locations" -DWHY="Expected inlined-at fields to agree"

; Without the flag, the value history still finds it.
; RUN: not --crash llc -mtriple=careless -o /dev/null %s 2>&1 \
; RUN:   | FileCheck %s -DWHEN="In the value history" -DWHY="Expected inlined-at fields to agree"

; The instruction above is now the caller's own.
; RUN: %{replace} 'scope: !5, inlinedAt: !7' 'scope: !4' %s | not --crash llc -mtriple=careless -verify-machineinstrs 2>&1 \
; RUN:   | FileCheck %s -DWHEN="After borrow-locations" -DWHY="mismatched subprogram"

; CHECK:      # [[WHEN]]:
; CHECK:      *** Bad machine code: [[WHY]]
; CHECK-NEXT: - function: f
; CHECK-NEXT: - instruction: DBG_VALUE 1,

target datalayout = "e-i64:64"

declare void @g()

define void @f() !dbg !4 {
  call void @g(), !dbg !DILocation(line: 2, scope: !5, inlinedAt: !7)
    #dbg_value(i32 1, !6, !DIExpression(), !DILocation(line: 1, scope: !5, inlinedAt: !8))
  call void @g(), !dbg !DILocation(line: 2, scope: !5, inlinedAt: !8)
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !DIFile(filename: "a.c", directory: "/src")
!3 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, emissionKind: FullDebug)
!4 = distinct !DISubprogram(name: "f", type: !DISubroutineType(types: !{}), unit: !0, spFlags: DISPFlagDefinition)
!5 = distinct !DISubprogram(name: "inlined", type: !DISubroutineType(types: !{}), unit: !0, spFlags: DISPFlagDefinition)
!6 = !DILocalVariable(name: "x", scope: !5, type: !3)
!7 = distinct !DILocation(line: 11, scope: !4)
!8 = distinct !DILocation(line: 12, scope: !4)
