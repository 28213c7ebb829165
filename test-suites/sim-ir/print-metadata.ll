; Printed exactly as LLVM prints it, so it must come back unchanged, also through bitcode.
; RUN: %{replace} '^;.*\n' '' %s > %t
; RUN: opt -S < %s > %t.out && %{replace} '^;.*\n' '' %t.out | diff %t -
; RUN: llvm-as < %s | llvm-dis > %t.out && %{replace} '^;.*\n' '' %t.out | diff %t -
source_filename = "<stdin>"

@g = global i32 0, !dbg !0

define void @f(i32 %a, i32 %b) !dbg !23 {
  %slot = alloca i32, align 4, !DIAssignID !34
    #dbg_assign(i32 poison, !27, !DIExpression(), !34, ptr %slot, !DIExpression(), !35)
    #dbg_declare(ptr %slot, !31, !DIExpression(DW_OP_LLVM_fragment, 0, 16), !35)
    #dbg_value(!DIArgList(i32 %a, i32 %sum), !27, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_LLVM_convert, 32, DW_ATE_signed, DW_OP_stack_value), !35)
  %sum = add i32 %a, %b, !dbg !35, !mine !36
    #dbg_label(!37, !38)
  ret void, !dbg !38
}

!llvm.dbg.cu = !{!4}
!llvm.module.flags = !{!11}
!kinds = !{!12, !15, !16, !17, !2, !18, !19, !20, !21, !22, !28, !29, !30, !32, !33}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "g", scope: !2, type: !3, isLocal: false, isDefinition: true)
!2 = !DINamespace(name: "n", scope: null, exportSymbols: true)
!3 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!4 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !5, producer: "p", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, globals: !6, macros: !7, splitDebugInlining: false, nameTableKind: None)
!5 = !DIFile(filename: "a.cpp", directory: "/", checksumkind: CSK_MD5, checksum: "000102030405060708090a0b0c0d0e0f")
!6 = !{!0}
!7 = !{!8}
!8 = !DIMacroFile(file: !5, nodes: !9)
!9 = !{!10}
!10 = !DIMacro(type: DW_MACINFO_define, line: 1, name: "N", value: "1")
!11 = !{i32 2, !"Debug Info Version", i32 3}
!12 = !DICompositeType(tag: DW_TAG_array_type, baseType: !3, size: 64, elements: !13)
!13 = !{!14}
!14 = !DISubrange(count: 2, lowerBound: 0)
!15 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, size: 64, dwarfAddressSpace: 0)
!16 = !DIEnumerator(name: "big", value: 18446744073709551615, isUnsigned: true)
!17 = !DITemplateValueParameter(name: "N", type: !3, defaulted: true, value: i32 7)
!18 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: !4, entity: !2, line: 4)
!19 = !DIModule(scope: null, name: "M", includePath: "/inc")
!20 = !DIObjCProperty(name: "p", setter: "set", getter: "get", attributes: 7, type: !3)
!21 = !DIStringType(name: "character", stringLengthExpression: !DIExpression(DW_OP_push_object_address), size: 8)
!22 = !DICommonBlock(scope: !23, declaration: null, name: "c")
!23 = distinct !DISubprogram(name: "f", scope: !5, file: !5, line: 1, type: !24, flags: DIFlagPublic | DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !4, retainedNodes: !26)
!24 = !DISubroutineType(cc: DW_CC_normal, types: !25)
!25 = !{null, !3}
!26 = !{!27}
!27 = !DILocalVariable(name: "a", arg: 1, scope: !23, file: !5, line: 1, type: !3)
!28 = !DIFixedPointType(name: "fix", size: 32, encoding: DW_ATE_signed_fixed, kind: Binary, factor: -4)
!29 = !DISubrangeType(name: "r", size: 32, baseType: !3, lowerBound: i64 -7, upperBound: i64 7)
!30 = !DIGenericSubrange(count: !31, lowerBound: 1, stride: !DIExpression(DW_OP_constu, 4))
!31 = !DILocalVariable(name: "slot", scope: !23, type: !3, align: 32)
!32 = !GenericDINode(tag: DW_TAG_entry_point, header: "h", operands: {!3, null})
!33 = !DITemplateTypeParameter(name: "T", type: !3)
!34 = distinct !DIAssignID()
!35 = !DILocation(line: 2, column: 3, scope: !23)
!36 = !{!"text", i8 1, null, ptr @g}
!37 = !DILabel(scope: !23, name: "out", file: !5, line: 3)
!38 = !DILocation(line: 0, scope: !39, isImplicitCode: true)
!39 = !DILexicalBlockFile(scope: !40, discriminator: 0)
!40 = distinct !DILexicalBlock(scope: !23, file: !5, line: 2, column: 1)
