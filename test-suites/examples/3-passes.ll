; mem2reg moves `next` out of memory and dce deletes the addition. The debugger can still compute it.
;
; RUN: opt -S -passes=mem2reg,dce %s | FileCheck %s

; CHECK-LABEL: define i32 @step(i32 %x)
; CHECK-NEXT:    #dbg_value(i32 %x, [[NEXT:![0-9]+]], !DIExpression(DW_OP_plus_uconst, 1, DW_OP_stack_value),
; CHECK-NEXT:    ret i32 %x
; CHECK:       [[NEXT]] = !DILocalVariable(name: "next"

define i32 @step(i32 %x) !dbg !3 {
  %slot = alloca i32
    #dbg_declare(ptr %slot, !5, !DIExpression(), !7)
  %next = add i32 %x, 1, !dbg !7
  store i32 %next, ptr %slot, !dbg !7
  ret i32 %x, !dbg !7
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "step.c", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "step", file: !1, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{!6, !6})
!5 = !DILocalVariable(name: "next", scope: !3, file: !1, line: 2, type: !6)
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = !DILocation(line: 2, column: 7, scope: !3)
