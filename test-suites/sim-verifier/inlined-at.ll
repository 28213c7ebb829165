; A variable that has its own inlinedAt, as in IR of 2015, must agree with the location of its record.
; RUN: llvm-as %s -o /dev/null 2>&1 | FileCheck %s --implicit-check-not=#dbg_value

; CHECK:      Expected inlined-at fields to agree
; CHECK-NEXT: #dbg_value(i32 2, [[VARIABLE:![0-9]+]], !DIExpression(), [[LOCATION:![0-9]+]])
; CHECK:      [[VARIABLE]] = !DILocalVariable(name: "x"
; CHECK-NEXT: [[LOCATION]] = !DILocation(line: 2,
; CHECK-NEXT: mismatched subprogram between #dbg record variable and DILocation
; CHECK-NEXT: #dbg_value(i32 3,
; CHECK:      warning: ignoring invalid debug info

define void @f() !dbg !3 {
    #dbg_value(i32 1, !7, !DIExpression(), !DILocation(line: 1, scope: !4, inlinedAt: !5))
    #dbg_value(i32 2, !7, !DIExpression(), !DILocation(line: 2, scope: !4, inlinedAt: !6))
    #dbg_value(i32 3, !7, !DIExpression(), !5)
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", unit: !0)
!4 = distinct !DISubprogram(name: "inlined", unit: !0)
!5 = !DILocation(line: 10, scope: !3)
!6 = !DILocation(line: 20, scope: !3)
!7 = !DILocalVariable(name: "x", scope: !4, inlinedAt: !5)
