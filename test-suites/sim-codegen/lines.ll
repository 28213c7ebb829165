; The line table, a block in two ranges, and a label.

; RUN: %object -O0 | llvm-dwarfdump --debug-info --debug-line - | FileCheck %s
; CHECK:      DW_TAG_label
; CHECK-NEXT:   DW_AT_name ("out")
; CHECK:      DW_TAG_lexical_block
; CHECK-NEXT:   DW_AT_ranges
; CHECK-NEXT:     [0x{{.*}}, 0x{{.*}})
; CHECK-NEXT:     [0x{{.*}}, 0x{{.*}}))
; CHECK:      include_directories[ 1] = "lib"
; CHECK:      name: "b.h"
; CHECK:      0x0000000000000000 1 0 1 0 0 0 is_stmt{{$}}
; CHECK-NEXT: 2 3 1 0 0 0 is_stmt prologue_end{{$}}
; CHECK-NEXT: 2 9 1 0 0 0 {{$}}
; CHECK-NEXT: 70 1 2 0 4 0 is_stmt{{$}}
; CHECK-NEXT: 0 1 2 0 0 0 {{$}}
; CHECK-NEXT: 5 1 1 0 0 0 is_stmt epilogue_begin{{$}}
; CHECK-NEXT: end_sequence

; RUN: llc -O0 -o - %s | FileCheck %s --check-prefix=LISTING
; LISTING:      .loc 1 2 3 prologue_end # a.c:2:3
; LISTING-NEXT: call g
; LISTING:      .loc 1 2 9 is_stmt 0
; LISTING:      .file 2 "/src" "lib/b.h"
; LISTING-NEXT: .loc 2 70 1 is_stmt 1 discriminator 4
; LISTING:      [[OUT:.Ltmp[0-9]+]]:
; LISTING-NEXT: #DEBUG_LABEL: f:out
; LISTING:      .quad [[OUT]] # DW_AT_low_pc

; RUN: llc -O0 -asm-verbose=0 -dwarf-extended-loc=Disable -use-unknown-locations=Disable -fast-isel=false -o - %s \
; RUN:   | FileCheck %s --check-prefix=PLAIN --implicit-check-not=prologue_end --implicit-check-not="#"
; PLAIN:     jump .LBB0_1
; PLAIN-NOT: .loc {{[0-9]}} 0

declare void @g()

define void @f() !dbg !4 {
  %i = alloca i32
    #dbg_declare(ptr %i, !7, !DIExpression(), !DILocation(line: 2, scope: !5))
  call void @g(), !dbg !DILocation(line: 2, column: 3, scope: !5)
  call void @g(), !dbg !DILocation(line: 2, column: 9, scope: !4)
  call void @g(), !dbg !DILocation(line: 70, column: 1, scope: !6)
  br label %out
out:
    #dbg_label(!8, !DILocation(line: 4, scope: !4))
  store i32 0, ptr %i
  ret void, !dbg !DILocation(line: 5, column: 1, scope: !4)
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !DIFile(filename: "a.c", directory: "/src")
!3 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, emissionKind: FullDebug)
!4 = distinct !DISubprogram(name: "f", file: !2, scopeLine: 1, type: !DISubroutineType(types: !{}), unit: !0, spFlags: DISPFlagDefinition)
!5 = distinct !DILexicalBlock(scope: !4, file: !2, line: 2)
!6 = !DILexicalBlockFile(scope: !5, file: !DIFile(filename: "lib/b.h", directory: "/src"), discriminator: 4)
!7 = !DILocalVariable(name: "i", scope: !5, type: !3)
!8 = !DILabel(scope: !4, name: "out", file: !2, line: 4)
