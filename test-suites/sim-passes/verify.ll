; With types merged, as they are by default, a unit need not be listed. The pass agrees with opt on that.
; RUN: opt -S -passes='verify,function(verify),require<verify>' %s 2>&1 | FileCheck %s

; CHECK-NOT: not listed
; CHECK:     define void @f() !dbg
define void @f() !dbg !3 {
  ret void
}

!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, unit: !0, spFlags: DISPFlagDefinition)
