; Two inlined copies of one function. Each DBG_VALUE keeps the location of its own record.

; RUN: llc -O0 -stop-after=finalize-isel -o - %s | FileCheck %s --check-prefixes=MIR,SELECTED
; RUN: llc -O0 -stop-after=livedebugvalues -o - %s | FileCheck %s --check-prefixes=MIR,FINAL
; MIR-DAG:  [[A:![0-9]+]] = !DILocalVariable(name: "a"
; MIR-DAG:  [[X:![0-9]+]] = !DILocalVariable(name: "x"
; MIR-DAG:  [[AT_A:![0-9]+]] = !DILocation(line: 10,
; MIR-DAG:  [[AT_X:![0-9]+]] = !DILocation(line: 1, {{.*}} inlinedAt:
; MIR-LABEL: bb.0:
; MIR-NEXT:      DBG_VALUE $rdi, $noreg, [[A]], !DIExpression(), debug-location [[AT_A]]
; SELECTED-NEXT: %0:gpr = COPY $rdi
; SELECTED-NEXT: DBG_VALUE %0, $noreg, [[A]], !DIExpression(), debug-location [[AT_A]]
; SELECTED-NEXT: DBG_VALUE %0, $noreg, [[X]], !DIExpression(), debug-location [[AT_X]]
; FINAL-NEXT:    $rsp = frame-setup SUB $rsp, 8
; FINAL-NEXT:    [%stack.0] = SPILL $rdi
; FINAL-NEXT:    DBG_VALUE [%stack.0], $noreg, [[A]], !DIExpression(), debug-location [[AT_A]]
; FINAL-NEXT:    DBG_VALUE [%stack.0], $noreg, [[X]], !DIExpression(), debug-location [[AT_X]]
; FINAL-NEXT:    $rdi = RELOAD [%stack.0]

; RUN: llc -print-after-all -filetype=null -o - %s 2>&1 | FileCheck %s --check-prefix=ALL
; ALL:     IR Dump After finalize-isel
; ALL:     IR Dump After phi-node-elimination
; ALL:     IR Dump After regalloc
; ALL-NOT: %0
; ALL:     $rbx = COPY $rdi
; ALL:     IR Dump After prologepilog
; ALL:     frame-setup SPILL $rbx
; ALL:     IR Dump After livedebugvalues

; RUN: %object -O0 | llvm-dwarfdump - | FileCheck %s --implicit-check-not=DW_TAG
; CHECK:      DW_TAG_compile_unit
; CHECK:      DW_TAG_subprogram
; CHECK-NEXT:   DW_AT_name ("show")
; CHECK:        DW_AT_inline (DW_INL_inlined)
; CHECK:        DW_TAG_formal_parameter
; CHECK:      DW_TAG_base_type
; CHECK:      DW_TAG_subprogram
; CHECK:        DW_TAG_formal_parameter
; CHECK-NEXT:     DW_AT_location
; CHECK-NEXT:       [0x0000000000000000, [[SPILLED:0x[0-9a-f]+]]): DW_OP_reg5 RDI
; CHECK-NEXT:       {{\[}}[[SPILLED]], {{.*}}): DW_OP_breg7 RSP+4)
; CHECK:        DW_TAG_inlined_subroutine
; CHECK-NEXT:     DW_AT_abstract_origin ({{.*}} "show")
; CHECK-NEXT:     DW_AT_low_pc ([[SPILLED]])
; CHECK:          DW_AT_call_line (11)
; CHECK:          DW_TAG_formal_parameter
; CHECK-NEXT:       DW_AT_location (DW_OP_fbreg +4)
; CHECK-NEXT:       DW_AT_abstract_origin ({{.*}} "x")
; CHECK:        DW_TAG_inlined_subroutine
; CHECK:          DW_AT_call_line (12)
; CHECK:          DW_TAG_formal_parameter
; CHECK-NEXT:       DW_AT_const_value (-5)

; RUN: %{replace} FullDebug LineTablesOnly %s | llc -filetype=obj | llvm-dwarfdump - \
; RUN:   | FileCheck %s --check-prefix=LINES-ONLY --implicit-check-not=DW_TAG_formal --implicit-check-not=DW_AT_type
; LINES-ONLY-COUNT-2: DW_TAG_inlined_subroutine

declare void @print(i32)

define i32 @f(i32 %a) !dbg !4 {
    #dbg_value(i32 %a, !6, !DIExpression(), !DILocation(line: 10, scope: !4))
    #dbg_value(i32 %a, !7, !DIExpression(), !DILocation(line: 1, scope: !5, inlinedAt: !8))
  call void @print(i32 %a), !dbg !DILocation(line: 2, scope: !5, inlinedAt: !8)
    #dbg_value(i32 -5, !7, !DIExpression(), !DILocation(line: 3, scope: !5, inlinedAt: !9))
  call void @print(i32 -5), !dbg !DILocation(line: 2, scope: !5, inlinedAt: !9)
  ret i32 %a, !dbg !DILocation(line: 13, scope: !4)
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !DIFile(filename: "a.c", directory: "/src")
!3 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, emissionKind: FullDebug)
!4 = distinct !DISubprogram(name: "f", file: !2, type: !DISubroutineType(types: !{}), unit: !0, spFlags: DISPFlagDefinition)
!5 = distinct !DISubprogram(name: "show", file: !2, type: !DISubroutineType(types: !{}), unit: !0, spFlags: DISPFlagDefinition)
!6 = !DILocalVariable(name: "a", arg: 1, scope: !4, type: !3)
!7 = !DILocalVariable(name: "x", arg: 1, scope: !5, type: !3)
!8 = distinct !DILocation(line: 11, scope: !4)
!9 = distinct !DILocation(line: 12, scope: !4)
