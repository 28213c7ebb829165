target triple = "x86_64-unknown-linux-gnu"

define i32 @first(ptr %row) !dbg !4 {
  %slot = alloca ptr
  store ptr %row, ptr %slot
    #dbg_declare(ptr %slot, !9, !DIExpression(), !10)
  %value = load i32, ptr %row, !dbg !11
  ret i32 %value, !dbg !11
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "first.c", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{i32 7, !"Dwarf Version", i32 5}
!4 = distinct !DISubprogram(name: "first", scope: !1, file: !1, line: 1, scopeLine: 1, type: !5, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DISubroutineType(types: !{!6, !7})
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !8, size: 64)
!8 = !DICompositeType(tag: DW_TAG_array_type, baseType: !6, size: 96, elements: !{!DISubrange(count: 3)})
!9 = !DILocalVariable(name: "row", arg: 1, scope: !4, file: !1, line: 1, type: !7)
!10 = !DILocation(line: 1, column: 17, scope: !4)
!11 = !DILocation(line: 2, column: 3, scope: !4)
