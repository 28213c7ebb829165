; Records that cannot be taken where they stand, assignment tracking, and key instructions.

; RUN: llc -O0 -verify-machineinstrs -stop-after=finalize-isel -o - %s | FileCheck %s
; CHECK-DAG:  [[EARLY:![0-9]+]] = !DILocalVariable(name: "early"
; CHECK-DAG:  [[STALE:![0-9]+]] = !DILocalVariable(name: "stale"
; CHECK-DAG:  [[KEPT:![0-9]+]] = !DILocalVariable(name: "kept"
; CHECK-DAG:  [[ELIDED:![0-9]+]] = !DILocalVariable(name: "elided"
; CHECK:      name: 'kept', {{.*}} debug-info-variable: '[[KEPT]]'
; CHECK:      DBG_VALUE %stack.1, 0, [[ELIDED]], !DIExpression()
; CHECK-NEXT: DBG_VALUE $noreg, $noreg, [[EARLY]]
; CHECK-NEXT: DBG_VALUE $noreg, $noreg, [[STALE]]
; CHECK-NEXT: DBG_VALUE 1, $noreg, [[STALE]]
; CHECK-NEXT: %1:gpr = LOAD %0, 8
; CHECK-NEXT: DBG_VALUE %1, $noreg, [[EARLY]]
; CHECK-NEXT: STORE %1, %stack.0
; CHECK-NEXT: DBG_VALUE 9, $noreg, [[ELIDED]]
; CHECK-NEXT: DBG_VALUE %0, $noreg, [[EARLY]], !DIExpression(DW_OP_plus_uconst, 8, DW_OP_stack_value)
; CHECK:      bb.2.pad (landing-pad):

; The store is its atom's key instruction, and the load on another line is not.
; RUN: %object -O0 | llvm-dwarfdump --debug-line - | FileCheck %s --check-prefix=KEY
; KEY:      2 0 1 0 0 0 is_stmt prologue_end
; KEY-NEXT: 3 0 1 0 0 0 is_stmt
; KEY-NEXT: 4 0 1 0 0 0 {{$}}
; KEY-NEXT: 5 0 1 0 0 0 is_stmt
; RUN: %object -O0 -dwarf-use-key-instructions=0 | llvm-dwarfdump --debug-line - | FileCheck %s --check-prefix=ALL
; ALL: 4 0 1 0 0 0 is_stmt

declare void @g()

define void @f(ptr %p) personality ptr @g !dbg !4 {
  %kept = alloca i32, !DIAssignID !10
    #dbg_assign(i1 poison, !8, !DIExpression(), !10, ptr %kept, !DIExpression(), !5)
  %elided = alloca i32, !DIAssignID !11
    #dbg_assign(i1 poison, !9, !DIExpression(), !11, ptr %elided, !DIExpression(), !5)
  %field = getelementptr i8, ptr %p, i64 8
    #dbg_value(i32 %v, !6, !DIExpression(), !5)
    #dbg_value(i32 %v, !7, !DIExpression(), !5)
    #dbg_value(i32 1, !7, !DIExpression(), !5)
  %v = load i32, ptr %field, !dbg !5
  store i32 %v, ptr %kept, !DIAssignID !12, !dbg !DILocation(line: 3, scope: !4, atomGroup: 1, atomRank: 1)
    #dbg_assign(i32 %v, !8, !DIExpression(), !12, ptr %kept, !DIExpression(), !5)
    #dbg_assign(i32 9, !9, !DIExpression(), !13, ptr %elided, !DIExpression(), !5)
    #dbg_value(ptr %field, !6, !DIExpression(), !5)
  %w = load volatile i32, ptr %p, !dbg !DILocation(line: 4, scope: !4, atomGroup: 1, atomRank: 2)
  invoke void @g() to label %done unwind label %pad, !dbg !DILocation(line: 5, scope: !4)
done:
  ret void
pad:
  %exception = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %exception
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, emissionKind: FullDebug)
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !DIFile(filename: "a.c", directory: "/src")
!3 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!4 = distinct !DISubprogram(name: "f", file: !2, unit: !0, spFlags: DISPFlagDefinition, keyInstructions: true)
!5 = !DILocation(line: 2, scope: !4)
!6 = !DILocalVariable(name: "early", scope: !4, type: !3)
!7 = !DILocalVariable(name: "stale", scope: !4, type: !3)
!8 = !DILocalVariable(name: "kept", scope: !4, type: !3)
!9 = !DILocalVariable(name: "elided", scope: !4, type: !3)
!10 = distinct !DIAssignID()
!11 = distinct !DIAssignID()
!12 = distinct !DIAssignID()
!13 = distinct !DIAssignID()
