; IR as it was written from 2015 to 2017 is read as today's.
; RUN: opt -S %s 2>&1 | FileCheck %s --implicit-check-not=llvm.dbg.value --implicit-check-not=warning

; CHECK: %pair = type { ptr, ptr addrspace(1) }
%pair = type { %pair*, void (i32)* addrspace(1)* }

; CHECK: @g = global ptr @g, !dbg [[G:![0-9]+]]
@g = global i8* bitcast (i8** @g to i8*), !dbg !7

; CHECK:      define void @f(ptr readonly captures(none) %p) [[ATTRIBUTES:#[0-9]+]]
; CHECK-NEXT:   %slot = alloca %pair, align 8
; CHECK-NEXT:   #dbg_declare(ptr %slot, [[X:![0-9]+]], !DIExpression(), [[AT:![0-9]+]])
; CHECK-NEXT:   %bytes = bitcast ptr %slot to ptr
; CHECK-NEXT:   call void @llvm.lifetime.start.p0(ptr %slot)
; CHECK-NEXT:   call void @llvm.memcpy.p0.p0.i64(ptr align 4 %bytes, ptr align 4 %p, i64 16, i1 false)
; CHECK-NEXT:   #dbg_value(ptr %p, [[X]], !DIExpression(), [[AT]])
; CHECK-NEXT:   #dbg_value(ptr %p, [[X]], !DIExpression(DW_OP_deref, DW_OP_LLVM_fragment, 0, 8), [[AT]])
; CHECK-NEXT:   %v = load i8, ptr %p, align 1, !tbaa [[TAG:![0-9]+]]
; CHECK-NEXT:   %n = call i8 @llvm.ctlz.i8(i8 %v, i1 false)
define void @f(i8* nocapture readonly %p) argmemonly readonly !dbg !3 {
  %slot = alloca %pair
  call void @llvm.dbg.declare(metadata %pair* %slot, metadata !4, metadata !DIExpression()), !dbg !5
  %bytes = bitcast %pair* %slot to i8*
  call void @llvm.lifetime.start(i64 16, i8* %bytes)
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* %bytes, i8* %p, i64 16, i32 4, i1 false)
  call void @llvm.dbg.value(metadata i8* %p, i64 0, metadata !4, metadata !DIExpression()), !dbg !5
  ; An offset other than 0 has no meaning today, so the record is dropped.
  call void @llvm.dbg.value(metadata i8* %p, i64 8, metadata !4, metadata !DIExpression()), !dbg !5
  call void @llvm.dbg.addr(metadata i8* %p, metadata !4, metadata !DIExpression(DW_OP_LLVM_fragment, 0, 8)), !dbg !5
  %v = load i8, i8* %p, !tbaa !{!"char", !{!"root"}}
  %n = call i8 @llvm.ctlz.i8(i8 %v)
  ret void
}

declare void @llvm.dbg.declare(metadata, metadata, metadata)
declare void @llvm.dbg.value(metadata, i64, metadata, metadata)
declare void @llvm.lifetime.start(i64, i8* nocapture)
declare void @llvm.memcpy.p0i8.p0i8.i64(i8*, i8*, i64, i32, i1)
declare i8 @llvm.ctlz.i8(i8)

; CHECK: attributes [[ATTRIBUTES]] = { memory(argmem: read) }
; CHECK: [[G]] = !DIGlobalVariableExpression(var: !{{[0-9]+}}, expr: !DIExpression())
; CHECK: !{i32 8, !"PIC Level", i32 2}
; CHECK: spFlags: DISPFlagLocalToUnit | DISPFlagDefinition, unit: !{{[0-9]+}}, retainedNodes: [[KEPT:![0-9]+]])
; CHECK: [[KEPT]] = !{[[X]]}
; CHECK: [[TAG]] = !{[[CHAR:![0-9]+]], [[CHAR]], i64 0}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !8}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", isLocal: true, isDefinition: true, unit: !0, variables: !{!4})
!4 = !DILocalVariable(name: "x", scope: !3, type: !6)
!5 = !DILocation(line: 1, scope: !3)
!6 = !DIBasicType(name: "wide", size: 128)
!7 = !DIGlobalVariableExpression(var: !DIGlobalVariable(name: "g", type: !6))
!8 = !{i32 1, !"PIC Level", i32 2}
