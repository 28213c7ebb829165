; Broken debug info is reported and removed. What is not debug info stays.
; RUN: opt -S %s 2> %t | FileCheck %s --implicit-check-not=!DI --implicit-check-not=dbg
; RUN: FileCheck %s --check-prefix=ERROR < %t

; ERROR: invalid type ref
; ERROR: warning: ignoring invalid debug info

; CHECK:      %slot = alloca i32, align 4{{$}}
; CHECK-NEXT: br label %first{{$}}
; CHECK:      br label %second{{$}}
; CHECK:      br label %second, !llvm.loop [[LOOP:![0-9]+]]
; CHECK:      [[LOOP]] = distinct !{[[LOOP]], [[FOLLOWUP:![0-9]+]]}
; CHECK-NEXT: [[FOLLOWUP]] = !{!"followup"}

define void @f() !dbg !3 {
entry:
  %slot = alloca i32, !DIAssignID !7
    #dbg_declare(ptr %slot, !DILocalVariable(scope: !3, type: !1), !DIExpression(), !4)
  br label %first, !dbg !4
first:
  br label %second, !llvm.loop !5
second:
  br label %second, !llvm.loop !6
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", unit: !0)
!4 = !DILocation(line: 7, scope: !3)
!5 = distinct !{!5, !4, !4}
!6 = distinct !{!6, !4, !{!"followup", !5}}
!7 = distinct !DIAssignID()
