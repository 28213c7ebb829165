;--- assignments function(declare-to-assign),always-inline
define internal void @set(ptr %p) alwaysinline {
  store i32 9, ptr %p
  ret void
}
define void @f(ptr %from, i64 %n) !dbg !4 {
  %pair = alloca [2 x i32]
    #dbg_declare(ptr %pair, !5, !DIExpression(), !6)
  %growing = alloca i8, i64 %n
    #dbg_declare(ptr %growing, !7, !DIExpression(), !6)
  call void @llvm.memset.p0.i64(ptr %pair, i8 0, i64 8, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %pair, ptr %from, i64 4, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %pair, ptr %from, i64 %n, i1 false)
  %second = getelementptr i32, ptr %pair, i64 1
  store i32 1, ptr %second
  call void @set(ptr %pair), !dbg !6
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "f", type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocalVariable(name: "pair", scope: !4, type: !DIBasicType(size: 64))
!6 = !DILocation(line: 1, scope: !4)
!7 = !DILocalVariable(name: "growing", scope: !4)
;--- redundant-records redundant-dbg-inst-elim
define void @f(ptr %p) !dbg !4 {
    #dbg_assign(i32 poison, !5, !DIExpression(), !7, ptr %p, !DIExpression(), !6)
  store i32 0, ptr %p
    #dbg_value(i32 1, !5, !DIExpression(), !6)
    #dbg_value(i32 2, !5, !DIExpression(), !6)
  store i32 1, ptr %p
    #dbg_value(i32 2, !5, !DIExpression(), !6)
  store i32 2, ptr %p, !DIAssignID !8
    #dbg_assign(i32 2, !5, !DIExpression(), !8, ptr %p, !DIExpression(), !6)
    #dbg_value(i32 3, !5, !DIExpression(), !6)
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!4 = distinct !DISubprogram(name: "f", type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocalVariable(name: "x", scope: !4)
!6 = !DILocation(line: 1, scope: !4)
!7 = distinct !DIAssignID()
!8 = distinct !DIAssignID()
;--- summary print<module-debuginfo> -disable-output
define void @f() !dbg !3 { ret void }
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, globals: !{!4})
!1 = !DIFile(filename: "a.c", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", linkageName: "_Z1fv", file: !1, line: 3, type: !DISubroutineType(types: !{!7}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DIGlobalVariableExpression(var: !5, expr: !DIExpression())
!5 = distinct !DIGlobalVariable(name: "g", file: !1, line: 2, type: !6)
!6 = !DICompositeType(tag: DW_TAG_structure_type, name: "S", identifier: "_ZTS1S", elements: !{!8})
!7 = !DIBasicType(name: "int", encoding: DW_ATE_signed)
!8 = !DIDerivedType(tag: DW_TAG_member, name: "m", scope: !6, baseType: !7)
;--- key-instructions debugify -debugify-atoms
define void @f() { ret void }
;--- no-named-metadata verify -strip-named-metadata
!named = !{!0}
!0 = !{}
