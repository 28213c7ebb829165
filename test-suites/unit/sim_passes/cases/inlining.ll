;--- constants always-inline
@table = constant [3 x i32] [i32 5, i32 6, i32 7]
@text = constant [4 x i8] c"abcd"
@pair = global { i32, i64 } zeroinitializer
declare void @use(...)
define internal void @f(i32 %n, i64 %i, double %x, ptr %p) alwaysinline {
  %sum = add nsw i32 %n, 2147483647
  %quotient = sdiv i32 -9, %n
  %shifted = shl i32 1, 40
  %wide = sext i32 %quotient to i64
  %less = icmp slt i32 %quotient, %n
  %chosen = select i1 %less, i32 1, i32 2
  %most = call i32 @llvm.smax.i32(i32 %n, i32 -3)
  %checked = call { i32, i1 } @llvm.umul.with.overflow.i32(i32 %n, i32 -1)
  %overflowed = extractvalue { i32, i1 } %checked, 1
  %built = insertvalue { i32, i1 } poison, i32 %n, 0
  %place = getelementptr inbounds [3 x i32], ptr @table, i64 0, i64 %i
  %entry = load i32, ptr %place
  %letters = load i16, ptr @text
  %member = getelementptr { i32, i64 }, ptr %p, i32 0, i32 1
  %missing = icmp eq ptr %p, null
  %real = sitofp i32 %n to double
  %product = fmul double %real, %x
  %narrow = fptrunc double %product to float
  %whole = fptosi double %product to i8
  %above = fcmp ogt double %x, %real
  call void (...) @use(i32 %sum, i32 %shifted, i64 %wide, i32 %chosen, i32 %most, i1 %overflowed)
  call void (...) @use({ i32, i1 } %built, i32 %entry, i16 %letters, ptr %member, i1 %missing)
  call void (...) @use(float %narrow, i8 %whole, i1 %above)
  ret void
}
define void @g() {
  call void @f(i32 2, i64 1, double 1.25, ptr @pair)
  ret void
}
;--- identities always-inline
declare void @use(...)
define internal void @f(i32 %x, i32 %y, i32 %zero, i1 %c, ptr %p, float %v, { i8, i8 } %two) alwaysinline {
  %same = add i32 %zero, %x
  %nothing = mul i32 %x, %zero
  %difference = sub i32 %x, %y
  %more = add i32 %x, 9
  %back = sub i32 %more, 9
  %halved = ashr exact i32 %x, 1
  %doubled = shl i32 %halved, 1
  %flag = zext i1 %c to i32
  %again = icmp ne i32 %flag, %zero
  %small = icmp ult i32 %flag, 2
  %narrow = trunc i32 %flag to i1
  %either = select i1 %c, i32 %x, i32 %y
  %start = getelementptr i8, ptr %p, i32 %zero
  %missing = icmp eq ptr %p, null
  %end = getelementptr i8, ptr %p, i64 6
  %high = ptrtoint ptr %end to i64
  %low = ptrtoint ptr %p to i64
  %length = sub i64 %high, %low
  %scaled = fmul float %v, 1.0
  %first = extractvalue { i8, i8 } %two, 0
  %rebuilt = insertvalue { i8, i8 } %two, i8 %first, 0
  %stays = icmp eq i32 %more, 12345
  call void (...) @use(i32 %same, i32 %nothing, i32 %difference, i32 %back, i32 %doubled, i1 %again, i1 %small)
  call void (...) @use(i1 %narrow, i32 %either, ptr %start, i1 %missing, i64 %length, float %scaled)
  call void (...) @use({ i8, i8 } %rebuilt, i1 %stays)
  ret void
}
define void @g(i32 %x, i1 %c, float %v, { i8, i8 } %two) {
  %slot = alloca i64
  call void @f(i32 %x, i32 %x, i32 0, i1 %c, ptr %slot, float %v, { i8, i8 } %two)
  ret void
}
;--- branches always-inline
declare void @use(i32)
define linkonce_odr i32 @f(i32 %k, i1 %c) alwaysinline {
entry:
  switch i32 %k, label %other [ i32 0, label %zero
                                i32 1, label %other ]
zero:
  br i1 %c, label %other, label %early
early:
  ret i32 -1
other:
  %v = phi i32 [ 7, %zero ], [ %k, %entry ], [ %k, %entry ]
  call void @use(i32 %v)
  ret i32 %v
}
define internal void @stop() alwaysinline {
  unreachable
}
define i32 @g(i32 %n, i1 %c) {
entry:
  %a = call i32 @f(i32 0, i1 true)
  %b = call i32 @f(i32 0, i1 %c)
  %d = call i32 @f(i32 %n, i1 %c)
  %ab = add i32 %a, %b
  %all = add i32 %ab, %d
  call void @stop()
  ret i32 %all
}
;--- stack always-inline
declare void @use(ptr)
define internal void @f(ptr byval([3 x i64]) align 8 %copy, i32 %n) alwaysinline {
  %unused = alloca i8
  %slot = alloca i32
  %growing = alloca i8, i32 %n
  tail call void @use(ptr %copy)
  call void @use(ptr %slot)
  call void @use(ptr %growing)
  ret void
}
define void @g(ptr %p, i32 %n) {
  call void @f(ptr byval([3 x i64]) align 8 %p, i32 %n)
  ret void
}
;--- exceptions always-inline
declare i32 @may_throw()
declare i32 @personality(...)
define internal i32 @f() alwaysinline personality ptr @personality {
entry:
  %a = call i32 @may_throw()
  %b = invoke i32 @may_throw() to label %done unwind label %inner
done:
  ret i32 %b
inner:
  %e = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %e
}
define i32 @g() personality ptr @personality {
entry:
  %r = invoke i32 @f() to label %next unwind label %outer
next:
  %s = invoke i32 @may_throw() to label %done unwind label %outer
done:
  ret i32 %r
outer:
  %step = phi i32 [ 1, %entry ], [ 2, %next ]
  %e = landingpad { ptr, i32 } catch ptr null
  ret i32 %step
}
;--- attributes always-inline
declare ptr @find(ptr, ptr)
define internal ptr @f(ptr %p, ptr %q) alwaysinline sspstrong "no-jump-tables"="true" "min-legal-vector-width"="128" {
  %r = tail call ptr @find(ptr dereferenceable(4) %p, ptr %q)
  ret ptr %r
}
define ptr @g(ptr %p, ptr %q) ssp mustprogress "no-nans-fp-math"="true" "min-legal-vector-width"="64" {
  %r = tail call nonnull dereferenceable(8) ptr @f(ptr dereferenceable(16) %p, ptr readonly %q) nounwind
  ret ptr %r
}
;--- alias-scopes always-inline
declare void @keep(ptr)
define internal void @f(ptr noalias %to, ptr noalias %from) alwaysinline {
  %v = load ptr, ptr %from, !alias.scope !0
  store i8 0, ptr %v
  call void @keep(ptr %to)
  store i8 1, ptr %v
  store ptr %v, ptr %to
  ret void
}
define void @g(ptr %a, ptr %b) {
  call void @f(ptr %a, ptr %b), !noalias !0
  ret void
}
!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
;--- what-stays always-inline
$alone = comdat any
$shared = comdat any
@address = global ptr @held
@partner = linkonce_odr global i8 0, comdat($shared)
define linkonce_odr void @alone() alwaysinline comdat { ret void }
define linkonce_odr void @shared() alwaysinline comdat { ret void }
define internal void @held() alwaysinline { ret void }
define internal void @refused() alwaysinline { ret void }
define internal void @recurs() alwaysinline { call void @recurs() ret void }
define internal void @collected() alwaysinline gc "one" { ret void }
define internal void @asked() { ret void }
define void @g() gc "other" {
  call void @alone()
  call void @shared()
  call void @held()
  call void @refused() noinline
  call void @recurs()
  call void @collected()
  call void @asked() alwaysinline
  ret void
}
;--- locations always-inline
declare void @use(i32)
define internal void @plain() alwaysinline {
  call void @use(i32 0)
  ret void
}
define internal void @inner(i32 %n) alwaysinline !dbg !4 {
entry:
    #dbg_value(i32 %n, !7, !DIExpression(), !DILocation(line: 1, scope: !4))
  br label %loop
loop:
  call void @plain(), !dbg !DILocation(line: 2, scope: !4)
  br i1 poison, label %loop, label %done, !llvm.loop !8
done:
  ret void
}
define internal void @middle() alwaysinline !dbg !5 {
  call void @inner(i32 3), !dbg !DILocation(line: 11, scope: !5)
  ret void
}
define void @outer() !dbg !6 {
  call void @middle(), !dbg !DILocation(line: 21, scope: !6)
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "inner", type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = distinct !DISubprogram(name: "middle", type: !3, spFlags: DISPFlagDefinition, unit: !0)
!6 = distinct !DISubprogram(name: "outer", type: !3, spFlags: DISPFlagDefinition, unit: !0)
!7 = !DILocalVariable(name: "n", arg: 1, scope: !4)
!8 = distinct !{!8, !9, !10}
!9 = !DILocation(line: 3, scope: !4)
!10 = !{!"llvm.loop.vectorize.followup_all", !9, !{!"llvm.loop.isvectorized"}}
;--- small-callees cgscc(inline)
declare void @use(i32)
define internal void @leaf(i32 %n) { call void @use(i32 %n) ret void }
define void @kept() noinline { ret void }
define weak void @replaceable() { ret void }
define void @top() { call void @middle() call void @kept() call void @replaceable() ret void }
define void @middle() { call void @leaf(i32 1) call void @leaf(i32 2) ret void }
define internal void @unreached() { call void @middle() ret void }
