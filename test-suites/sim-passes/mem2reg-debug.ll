; RUN: opt -S -passes=mem2reg %s | FileCheck %s --implicit-check-not=#dbg_

; CHECK:      entry:
; CHECK-NEXT:   #dbg_value(i32 1, ![[DECLARED:[0-9]+]], !DIExpression(), ![[NO_LINE:[0-9]+]])
; CHECK-NEXT:   #dbg_value(i32 3, ![[TRACKED:[0-9]+]], !DIExpression(), ![[#]])
; CHECK:      then:
; CHECK-NEXT:   #dbg_value(i32 2, ![[DECLARED]], !DIExpression(), ![[NO_LINE]])
; CHECK:      join:
; CHECK-NEXT:   %declared.0 = phi i32 [ 2, %then ], [ 1, %entry ], !dbg ![[MERGED:[0-9]+]]
; CHECK-NEXT:   #dbg_value(i32 %declared.0, ![[DECLARED]], !DIExpression(), ![[NO_LINE]])
; CHECK-DAG:  ![[DECLARED]] = !DILocalVariable(name: "declared"
; CHECK-DAG:  ![[TRACKED]] = !DILocalVariable(name: "tracked"
; CHECK-DAG:  ![[NO_LINE]] = !DILocation(line: 0,
; CHECK-DAG:  ![[MERGED]] = !DILocation(line: 5, scope:
define i32 @f(i1 %c) !dbg !3 {
entry:
  %declared = alloca i32
    #dbg_declare(ptr %declared, !5, !DIExpression(), !7)
  %tracked = alloca i32, !DIAssignID !8
    #dbg_assign(i1 poison, !6, !DIExpression(), !8, ptr %tracked, !DIExpression(), !7)
  store i32 1, ptr %declared, !dbg !DILocation(line: 5, column: 1, scope: !3)
  store i32 3, ptr %tracked, !DIAssignID !9
    #dbg_assign(i32 3, !6, !DIExpression(), !9, ptr %tracked, !DIExpression(), !7)
  br i1 %c, label %then, label %join
then:
  store i32 2, ptr %declared, !dbg !DILocation(line: 5, column: 9, scope: !3)
  br label %join
join:
  %value = load i32, ptr %declared
  ret i32 %value
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, unit: !0, spFlags: DISPFlagDefinition)
!4 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!5 = !DILocalVariable(name: "declared", scope: !3, type: !4)
!6 = !DILocalVariable(name: "tracked", scope: !3, type: !4)
!7 = !DILocation(line: 2, scope: !3)
!8 = distinct !DIAssignID()
!9 = distinct !DIAssignID()
