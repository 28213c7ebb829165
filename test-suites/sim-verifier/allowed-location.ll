; Locations may be under !dbg, !llvm.loop and named metadata.
; RUN: llvm-as %s -o /dev/null 2>&1 | count 0

define void @f() !dbg !3 {
entry:
  br label %loop, !dbg !DILocation(line: 1, scope: !3, inlinedAt: !4)
loop:
  br label %loop, !llvm.loop !5
}

!notes = !{!6}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", unit: !0)
!4 = !DILocation(line: 7, scope: !3)
!5 = distinct !{!5, !4, !{!"followup", !{!4}}}
!6 = !{!{!"note", !4}}
