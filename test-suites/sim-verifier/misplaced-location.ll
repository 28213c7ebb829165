; A location under any other attachment is a fault at any depth, and stripping the debug info does not cure it.
; RUN: not llvm-as %s -o /dev/null 2>&1 | FileCheck %s --implicit-check-not="not allowed"

; CHECK-COUNT-5: DILocation not allowed within this metadata node
; CHECK:         warning: ignoring invalid debug info
; CHECK-NEXT:    assembly parsed, but does not verify as correct!

; CHECK-NEXT: DILocation not allowed within this metadata node
; CHECK-NEXT: !{!"definition", [[LOCATION:![0-9]+]]}
; CHECK-NEXT: [[LOCATION]] = !DILocation(line: 7,
; CHECK-NEXT: DILocation not allowed within this metadata node
; CHECK-NEXT: [[CYCLE:![0-9]+]] = distinct !{[[CYCLE]], {{![0-9]+}}, [[LOCATION]]}
; CHECK:      DILocation not allowed within this metadata node
; CHECK-NEXT: !{!"declaration", [[LOCATION]]}
; CHECK:      DILocation not allowed within this metadata node
; CHECK-NEXT: !{!"argument", [[LOCATION]]}
; CHECK:      DILocation not allowed within this metadata node
; CHECK-NEXT: !{!"variable", [[LOCATION]]}

@g = global i32 0, !note !{!"variable", !4}

declare !note !{!"declaration", !4} void @llvm.custom(metadata)

define void @f() !dbg !3 !note !{!"definition", !4} {
  call void @llvm.custom(metadata !{!"argument", !4}), !note !5
  ret void, !note !6
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", unit: !0)
!4 = !DILocation(line: 7, scope: !3)
!5 = distinct !{!6}
!6 = distinct !{!6, !5, !4}
