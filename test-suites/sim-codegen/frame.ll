; Slots go downward from the frame pointer, each aligned to the larger of its stated and its preferred
; alignment. A variable in several slots gets one expression, sorted, with the gaps filled.

; RUN: %object -O0 -mtriple=aarch64-apple-ios -disable-fp-elim | llvm-dwarfdump - | FileCheck %s
; CHECK:      DW_AT_frame_base (DW_OP_reg29 W29)
; CHECK:      DW_AT_location (DW_OP_fbreg -24)
; CHECK-NEXT: DW_AT_name ("record")
; CHECK:      DW_AT_location (DW_OP_fbreg -32)
; CHECK-NEXT: DW_AT_name ("tiny")
; CHECK:      (DW_OP_piece 0x1, DW_OP_fbreg -47, DW_OP_piece 0xf, DW_OP_piece 0x1, DW_OP_fbreg -54, DW_OP_piece 0x7)

; RUN: %{replace} '; one more' '%%more = alloca i64' %s | llc -O0 -mtriple=arm64-apple-ios -frame-pointer=all -filetype=obj \
; RUN:   | llvm-dwarfdump - | FileCheck %s --check-prefix=MORE
; MORE: DW_OP_fbreg -55, DW_OP_piece 0xf, DW_OP_piece 0x1, DW_OP_fbreg -62

; With no frame pointer, a leaf on x86-64 uses the red zone, and one on AArch64 lowers its stack pointer.
; RUN: %object -O0 -mtriple=x86_64 | llvm-dwarfdump - | FileCheck %s -DBASE="reg7 RSP" -DAT=-24 --check-prefix=LEAF
; RUN: %object -O0 -mtriple=aarch64 | llvm-dwarfdump - | FileCheck %s -DBASE="reg31 WSP" -DAT=+40 --check-prefix=LEAF
; LEAF: DW_AT_frame_base (DW_OP_[[BASE]])
; LEAF: DW_OP_fbreg [[AT]])

; A realigned frame has a gap of unknown size, so its slots count from the stack pointer.
; RUN: %{replace} '; one more' '%%more = alloca i8, align 64' %s | llc -O0 -filetype=obj \
; RUN:   | llvm-dwarfdump - | FileCheck %s --check-prefix=REALIGNED
; REALIGNED: DW_AT_frame_base (DW_OP_reg6 RBP)
; REALIGNED: DW_AT_location (DW_OP_breg7 RSP+88)

define void @f() !dbg !4 {
  %record = alloca { i8, ptr, i8 }, align 8
  %tiny = alloca { i8 }, align 1
  ; one more
  %middle = alloca [15 x i8], align 1
  %tail = alloca [7 x i8], align 1
    #dbg_declare(ptr %record, !6, !DIExpression(), !5)
    #dbg_declare(ptr %tiny, !7, !DIExpression(), !5)
    #dbg_declare(ptr %tail, !8, !DIExpression(DW_OP_LLVM_fragment, 136, 56), !5)
    #dbg_declare(ptr %middle, !8, !DIExpression(DW_OP_LLVM_fragment, 8, 120), !5)
  ret void, !dbg !5
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !DIFile(filename: "a.c", directory: "/src")
!3 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, emissionKind: FullDebug)
!4 = distinct !DISubprogram(name: "f", type: !DISubroutineType(types: !{}), unit: !0, spFlags: DISPFlagDefinition)
!5 = !DILocation(line: 1, scope: !4)
!6 = !DILocalVariable(name: "record", scope: !4, type: !9)
!7 = !DILocalVariable(name: "tiny", scope: !4, type: !3)
!8 = !DILocalVariable(name: "split", scope: !4, type: !9)
!9 = !DICompositeType(tag: DW_TAG_structure_type, name: "Record", size: 192)
