; The code generator lays out the frame and writes an ELF object, whose DWARF says where each variable lives.
;
; RUN: llc -O0 -mtriple=x86_64-linux-gnu -frame-pointer=all -filetype=obj %s -o %t.o
; RUN: llvm-dwarfdump --debug-info --debug-line %t.o | FileCheck %s

; CHECK:      DW_TAG_subprogram
; CHECK:        DW_AT_name ("count")
; CHECK:      DW_TAG_variable
; CHECK-NEXT:   DW_AT_location (DW_OP_fbreg -4)
; CHECK-NEXT:   DW_AT_name ("small")
; CHECK:      DW_TAG_variable
; CHECK-NEXT:   DW_AT_location (DW_OP_fbreg -16)
; CHECK-NEXT:   DW_AT_name ("large")

; CHECK:      .debug_line contents:
; CHECK:      0x{{[0-9a-f]+}} 2 7 {{.*}} prologue_end
; CHECK-NEXT: 0x{{[0-9a-f]+}} 3 8

define void @count() !dbg !3 {
  %small = alloca i32
  %large = alloca i64
    #dbg_declare(ptr %small, !5, !DIExpression(), !7)
  store i32 1, ptr %small, !dbg !7
    #dbg_declare(ptr %large, !6, !DIExpression(), !8)
  store i64 2, ptr %large, !dbg !8
  ret void, !dbg !8
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "count.c", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "count", file: !1, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{null})
!5 = !DILocalVariable(name: "small", scope: !3, file: !1, line: 2, type: !9)
!6 = !DILocalVariable(name: "large", scope: !3, file: !1, line: 3, type: !10)
!7 = !DILocation(line: 2, column: 7, scope: !3)
!8 = !DILocation(line: 3, column: 8, scope: !3)
!9 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!10 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
