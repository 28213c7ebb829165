;--- attachments
@g = global i32 0, !dbg !1
declare !dbg !2 void @declared()
define void @uniqued() !dbg !DISubprogram(spFlags: 0) { ret void }
define void @file() !dbg !1 { ret void }
define void @twice() !dbg !3 !dbg !3 { ret void }
define void @first() !dbg !2 { ret void, !dbg !1 }
define void @second() !dbg !2 { ret void }
define void @wrong() !dbg !4 { ret void, !dbg !DILocation(scope: !2) }
define void @loop() !dbg !5 { ret void, !llvm.loop !{null, !DILocation(scope: !2)} }
define void @call() !dbg !6 { call void @first() ret void }
define void @scope() !dbg !7 { ret void, !dbg !DILocation(scope: !1) }
define void @atom() !dbg !8 { ret void, !dbg !DILocation(scope: !8, atomGroup: 1, atomRank: 1) }
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!9}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = distinct !DISubprogram(unit: !0)
!3 = distinct !DISubprogram(unit: !0)
!4 = distinct !DISubprogram(unit: !0)
!5 = distinct !DISubprogram(unit: !0)
!6 = distinct !DISubprogram(unit: !0)
!7 = distinct !DISubprogram(unit: !0)
!8 = distinct !DISubprogram(unit: !0)
!9 = !{i32 2, !"Debug Info Version", i32 3}
;--- records
define void @f(i32 %x, ptr %p) !dbg !2 {
    #dbg_value(!{i32 1}, !4, !DIExpression(), !5)
    #dbg_value(i32 %x, !1, !DIExpression(), !5)
    #dbg_value(i32 %x, !4, !1, !5)
    #dbg_value(i32 %x, !4, !DIExpression(), !1)
    #dbg_value(i32 %x, !DILocalVariable(scope: !3), !DIExpression(), !5)
    #dbg_value(i32 %x, !4, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !5)
    #dbg_value(i32 %x, !4, !DIExpression(DW_OP_LLVM_fragment, 8, 32), !5)
    #dbg_value(i32 %x, !4, !DIExpression(DW_OP_LLVM_entry_value, 1), !5)
    #dbg_value(i32 %x, !DILocalVariable(name: "y", arg: 1, scope: !2), !DIExpression(), !5)
    #dbg_value(!DIArgList(i32 %x), !4, !DIExpression(DW_OP_LLVM_arg, 1), !5)
    #dbg_declare(float 1.0, !4, !DIExpression(), !5)
    #dbg_declare(!DIArgList(ptr %p), !4, !DIExpression(), !5)
    #dbg_label(!1, !5)
    #dbg_label(!DILabel(scope: !3, name: "l", file: !1, line: 1), !5)
    #dbg_label(!DILabel(scope: !2, name: "l", file: !1, line: 1), !1)
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!9}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = distinct !DISubprogram(unit: !0)
!3 = distinct !DISubprogram(unit: !0)
!4 = !DILocalVariable(name: "x", arg: 1, scope: !2, type: !DIBasicType(size: 32))
!5 = !DILocation(scope: !2)
!9 = !{i32 2, !"Debug Info Version", i32 3}
;--- assignment-tracking
define void @f(i32 %x, ptr %p) !dbg !2 {
  %a = add i32 %x, 1, !DIAssignID !6
  store i32 0, ptr %p, !DIAssignID !7
    #dbg_value(i32 %x, !4, !DIExpression(), !5)
    #dbg_assign(i32 %x, !4, !DIExpression(), !1, ptr %p, !DIExpression(), !5)
    #dbg_assign(i32 %x, !4, !DIExpression(), !7, !{i32 1}, !DIExpression(), !5)
    #dbg_assign(i32 %x, !4, !DIExpression(), !7, ptr %p, !1, !5)
    #dbg_assign(i32 %x, !4, !DIExpression(), !8, ptr %p, !DIExpression(), !5)
  ret void
}
define void @g(ptr %p) {
  store i32 0, ptr %p, !DIAssignID !8
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!9}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = distinct !DISubprogram(unit: !0)
!4 = !DILocalVariable(name: "x", scope: !2)
!5 = !DILocation(scope: !2)
!6 = distinct !DIAssignID()
!7 = distinct !DIAssignID()
!8 = distinct !DIAssignID()
!9 = !{i32 2, !"Debug Info Version", i32 3}
;--- locations-in-the-wrong-place
declare void @llvm.takes(metadata)
define void @f() !dbg !2 !other !{!5, i32 3} {
  call void @llvm.takes(metadata !5), !other !5
  call void @llvm.takes(metadata !{}), !other !{!{!{!5, i32 5}}}
  ret void, !llvm.loop !{!5, !{!5, i32 6}}
}
!named = !{!6}
!6 = !{!5, i32 7}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!9}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = distinct !DISubprogram(unit: !0)
!5 = !DILocation(scope: !2)
!9 = !{i32 2, !"Debug Info Version", i32 3}

;--- record-before-a-phi
define void @f() {
entry:
  br label %next
next:
    #dbg_label(!DILabel(scope: !1, name: "a", file: null, line: 1), !DILocation(scope: !1))
  %p = phi i8 [ 0, %entry ]
  ret void
}
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = !DISubprogram(spFlags: 0)

;--- assignment-id-as-a-value
define void @f() {
  %a = alloca i8, !DIAssignID !4
    #dbg_value(!4, !DILocalVariable(scope: !1), !DIExpression(), !DILocation(scope: !1))
    #dbg_value(i8 0, !DILocalVariable(scope: !1, type: !2), !DIExpression(), !DILocation(scope: !1))
  ret void
}
!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!3}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DISubprogram(unit: !3)
!2 = !DIFile(filename: "a.c", directory: "/")
!3 = distinct !DICompileUnit(language: DW_LANG_C, file: !2)
!4 = distinct !DIAssignID()
