; Expressions, values in several registers, entry values and call sites.

; RUN: %object -dwarf-version=5 | llvm-dwarfdump - | FileCheck %s --check-prefixes=CHECK,V5
; RUN: %object -dwarf-version=4 | llvm-dwarfdump - | FileCheck %s --check-prefixes=CHECK,V4
; V5:         DW_AT_name ("DW_ATE_signed_8")
; V5:         DW_AT_call_all_calls (true)
; CHECK:      DW_TAG_formal_parameter
; CHECK:        DW_OP_reg5 RDI
; V5-NEXT:      DW_OP_entry_value(DW_OP_reg5 RDI), DW_OP_stack_value)
; V4-NEXT:      DW_OP_GNU_entry_value(DW_OP_reg5 RDI), DW_OP_stack_value)
; CHECK:        DW_OP_reg4 RSI, DW_OP_piece 0x8, DW_OP_reg1 RDX, DW_OP_piece 0x8
; CHECK:        DW_AT_name ("wide")
; CHECK:        DW_OP_breg5 RDI+0, DW_OP_consts +2, DW_OP_mul, DW_OP_stack_value
; CHECK-NEXT:   DW_AT_name ("twice")
; V5:           DW_OP_breg5 RDI+0, DW_OP_convert ({{.*}}) "DW_ATE_signed_8", DW_OP_convert ({{.*}}) "DW_ATE_signed_32"
; V4:           DW_OP_breg5 RDI+0, DW_OP_dup, DW_OP_constu 0x7, DW_OP_shr, DW_OP_lit0, DW_OP_not, DW_OP_mul
; CHECK-NEXT:   DW_AT_name ("widened")
; CHECK:      DW_TAG_variable
; CHECK-NEXT:   DW_AT_name ("lost")
; V5:         DW_TAG_call_site
; V5-NEXT:      DW_AT_call_origin ({{.*}} "g")
; V5-NEXT:      DW_AT_call_return_pc
; V4:         DW_TAG_GNU_call_site
; V5:           DW_AT_call_tail_call (true)
; V4:           DW_AT_GNU_tail_call (true)

; DWARF 3 cannot describe a value that is not stored anywhere.
; RUN: %object -dwarf-version=3 | llvm-dwarfdump - | FileCheck %s --check-prefix=V3 --implicit-check-not=stack_value
; V3:      DW_TAG_variable
; V3-NEXT:   DW_AT_name ("twice")

declare !dbg !11 void @g()

define void @f(i32 %n, i128 %wide) !dbg !4 {
    #dbg_value(i32 %n, !6, !DIExpression(), !5)
    #dbg_value(i128 %wide, !7, !DIExpression(), !5)
    #dbg_value(!DIArgList(i32 %n, i32 2), !8, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_mul, DW_OP_stack_value), !5)
    #dbg_value(i32 %n, !9, !DIExpression(DW_OP_LLVM_convert, 8, DW_ATE_signed, DW_OP_LLVM_convert, 32, DW_ATE_signed, DW_OP_stack_value), !5)
    #dbg_value(i32 poison, !10, !DIExpression(), !5)
  call void @g(), !dbg !5
  tail call void @g(), !dbg !5
  ret void, !dbg !5
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !DIFile(filename: "a.c", directory: "/src")
!3 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, emissionKind: FullDebug)
!4 = distinct !DISubprogram(name: "f", flags: DIFlagAllCallsDescribed, retainedNodes: !{!10}, type: !DISubroutineType(types: !{}), unit: !0, spFlags: DISPFlagDefinition)
!5 = !DILocation(line: 1, scope: !4)
!6 = !DILocalVariable(name: "n", arg: 1, scope: !4, type: !3)
!7 = !DILocalVariable(name: "wide", arg: 2, scope: !4, type: !DIBasicType(name: "i128", size: 128, encoding: DW_ATE_signed))
!8 = !DILocalVariable(name: "twice", scope: !4, type: !3)
!9 = !DILocalVariable(name: "widened", scope: !4, type: !3)
!10 = !DILocalVariable(name: "lost", scope: !4, type: !3)
!11 = !DISubprogram(name: "g", spFlags: DISPFlagOptimized)
