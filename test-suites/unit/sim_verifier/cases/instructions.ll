;--- memory
define void @f(ptr %p, <2 x ptr> %v) {
  %a = load atomic i7, ptr %p seq_cst, align 1
  %b = load atomic i24, ptr %p seq_cst, align 4
  %c = load atomic { i32 }, ptr %p seq_cst, align 4
  %d = load atomic <2 x i32>, ptr %p seq_cst, align 8
  store atomic [1 x i8] zeroinitializer, ptr %p seq_cst, align 1
  store atomic x86_fp80 0xK00000000000000000000, ptr %p seq_cst, align 16
  %e = cmpxchg ptr %p, float 0.0, float 0.0 seq_cst seq_cst
  %g = cmpxchg ptr %p, i24 0, i24 0 seq_cst seq_cst, align 4
  %h = alloca target("amdgcn.named.barrier", 0)
  ret void
}
;--- amdgpu-alloca
target triple = "amdgcn-amd-amdhsa"
define void @f() {
  %a = alloca i32
  %b = alloca i32, addrspace(5)
  ret void
}
;--- casts
define void @f(ptr %p, <2 x ptr> %v) {
  %a = ptrtoaddr ptr %p to i32
  %b = ptrtoaddr <2 x ptr> %v to <2 x i64>
  ret void
}
@g = global i32 ptrtoaddr (ptr @f to i32)
;--- ranges
define void @f(ptr %p) {
  store i8 0, ptr %p, !range !{i8 0, i8 1}
  %a = load i8, ptr %p, !range !{i8 0}
  %b = load i8, ptr %p, !range !{}
  %c = load i8, ptr %p, !range !{i16 0, i16 1}
  %d = load i8, ptr %p, !range !{i8 0, i16 1}
  %e = load i8, ptr %p, !range !{i8 1, i8 1}
  %f = load i8, ptr %p, !range !{i8 0, i8 0}
  %g = load i8, ptr %p, !range !{i8 0, i8 4, i8 2, i8 6}
  %h = load i8, ptr %p, !range !{i8 4, i8 6, i8 0, i8 2}
  %i = load i8, ptr %p, !range !{i8 0, i8 2, i8 2, i8 4}
  %j = load i8, ptr %p, !range !{i8 1, i8 2, i8 4, i8 6, i8 8, i8 1}
  %k = load i8, ptr %p, !range !{i8 1, i8 3, i8 4, i8 6, i8 8, i8 2}
  %l = load i8, ptr %p, !range !{float 0.0, i8 1}
  %m = load <2 x i8>, ptr %p, !range !{i8 -3, i8 -1, i8 1, i8 2}
  %n = load i8, ptr %p, !noalias.addrspace !{i64 0, i64 1}
  %o = add i8 0, 0, !noalias.addrspace !{i32 0, i32 1}
  ret void
}
;--- pointer-facts
declare ptr @g()
define void @f(ptr %p) {
  %a = load i8, ptr %p, !nonnull !{}
  %b = call ptr @g(), !nonnull !{}
  %c = load ptr, ptr %p, !nonnull !{i8 1}
  %d = load i8, ptr %p, !dereferenceable !{i64 1}
  %e = call ptr @g(), !dereferenceable !{i64 1}
  %f = load ptr, ptr %p, !dereferenceable_or_null !{}
  %g = load ptr, ptr %p, !dereferenceable !{i32 1}
  %h = load ptr, ptr %p, !align !{i64 3}
  %i = load ptr, ptr %p, !align !{i64 8589934592}
  %j = call ptr @g(), !invariant.group !{}
  %k = load ptr, ptr %p, !nofree !{}
  %l = inttoptr i64 0 to ptr, !nofree !{i32 1}
  %m = load ptr, ptr %p, !captures !{!"address"}
  store i8 0, ptr %p, !captures !{!"address"}
  store ptr %p, ptr %p, !captures !{}
  store ptr %p, ptr %p, !captures !{i32 1}
  store ptr %p, ptr %p, !captures !{!"other"}
  %n = load i8, ptr %p, !nofpclass !{i32 1}
  %o = load i8, ptr %p, !noundef !{i32 1}
  %q = load i8, ptr %p, !alloc_token !{}
  %r = call ptr @g(), !alloc_token !{}
  %s = call ptr @g(), !alloc_token !{i32 1, i1 true}
  %t = call ptr @g(), !alloc_token !{!"a", !"b"}
  ret void
}
;--- fpmath
define void @f(float %x) {
  %a = add i32 1, 1, !fpmath !{float 1.0}
  %b = fadd float %x, %x, !fpmath !{}
  %c = fadd float %x, %x, !fpmath !{double 1.0}
  %d = fadd float %x, %x, !fpmath !{float -1.0}
  %e = fadd float %x, %x, !fpmath !{i32 1}
  %f = fadd float %x, %x, !fpmath !{float 0x7FF0000000000000}
  ret void
}
;--- profiles
declare void @g()
define void @f(i1 %c) personality ptr null {
entry:
  %a = add i32 1, 1, !prof !{!"branch_weights", i32 1, i32 1}
  %b = select i1 %c, i32 1, i32 2, !prof !{!"branch_weights", i32 1}
  %d = select i1 %c, i32 1, i32 2, !prof !{!"branch_weights", i32 1, !"a"}
  %e = select i1 %c, i32 1, i32 2, !prof !{!"branch_weights", i32 1, null}
  %f = select i1 %c, i32 1, i32 2, !prof !{!"branch_weights", !"expected", i32 1, i32 2}
  %g = select i1 %c, i32 1, i32 2, !prof !{!"other", i32 1}
  %h = select i1 %c, i32 1, i32 2, !prof !{!"branch_weights"}
  %i = select i1 %c, i32 1, i32 2, !prof !{i32 1, i32 1}
  %j = select i1 %c, i32 1, i32 2, !prof !{null, i32 1}
  %k = select i1 %c, i32 1, i32 2, !prof !{!"unknown"}
  %l = add i32 1, 1, !prof !{!"unknown", !"pass"}
  %m = add i32 1, 1, !prof !{!"VP", i32 0, i64 1, i64 1, i64 1}
  %n = add i32 1, 1, !prof !{}
  call void @g(), !prof !{!"VP", i32 9, i64 1, i64 1, i64 1}
  call void @g(), !prof !{!"VP", i32 0, i64 1, i64 1}
  call void @g(), !prof !{!"VP", !"a", i64 1, i64 1, i64 1}
  call void @g(), !prof !{!"VP", i32 0, i64 1}
  invoke void @g() to label %next unwind label %pad, !prof !{!"branch_weights", i32 1, i32 1, i32 1}
next:
  br i1 %c, label %next, label %next, !prof !{!"branch_weights", i32 1}
pad:
  %p = landingpad i32 cleanup
  br label %next, !llvm.loop !0
}
!0 = distinct !{!0, !{!"llvm.loop.estimated_trip_count", i64 1}, !{!"llvm.loop.estimated_trip_count"}}
;--- memory-profiles
declare void @g()
define void @f() {
  %a = add i32 1, 1, !memprof !{}
  %b = add i32 1, 1, !callsite !{i64 1}
  %c = add i32 1, 1, !callee_type !{}
  call void @g(), !memprof !{}
  call void @g(), !memprof !{!{!"a"}}
  call void @g(), !memprof !{!{null, !"cold"}}
  call void @g(), !memprof !{!{!"a", !"cold"}}
  call void @g(), !memprof !{!{!{}, !"cold"}}
  call void @g(), !memprof !{!{!{i64 1}, i64 1}}
  call void @g(), !memprof !{!{!{i64 1}, !"cold", !"hot"}}
  call void @g(), !memprof !{!{!{i64 1}, !"cold", !{i64 1}}}
  call void @g(), !memprof !{!{!{i64 1}, !"cold", !{i64 1, !"a"}}}
  call void @g(), !callsite !{!"a"}
  call void @g(), !callee_type !{!"a"}
  call void @g(), !callee_type !{!{i64 1, !"a.generalized"}}
  call void @g(), !callee_type !{!{i64 0}}
  call void @g(), !callee_type !{!{i64 0, !"a"}}
  ret void
}
;--- lists
define void @f(ptr %p) {
  store i8 0, ptr %p, !annotation !{}
  store i8 0, ptr %p, !annotation !{i32 1}
  store i8 0, ptr %p, !annotation !{!"a", !{!"b", !"c"}}
  store i8 0, ptr %p, !llvm.access.group !{!{}}
  store i8 0, ptr %p, !llvm.access.group !{!"a"}
  store i8 0, ptr %p, !alias.scope !{!"a"}
  store i8 0, ptr %p, !noalias !{!{!"a"}}
  store i8 0, ptr %p, !noalias !{!{i32 1, !{!"d"}}}
  store i8 0, ptr %p, !noalias !{!{!"a", !{!"d"}, i32 1}}
  store i8 0, ptr %p, !noalias !{!{!"a", !"d"}}
  store i8 0, ptr %p, !noalias !{!{!"a", !{}}}
  store i8 0, ptr %p, !noalias !{!{!"a", !{i32 1}}}
  store i8 0, ptr %p, !noalias !{!{!"a", !{!"d", i32 1}}}
  store i8 0, ptr %p, !mmra !{!"a"}
  store i8 0, ptr %p, !mmra !{!{!"a", !"b"}, !{!"c"}}
  %a = add i32 1, 1, !mmra !{!"a", !"b"}
  ret void
}
;--- tbaa
define void @f(ptr %p) {
  %a = add i32 1, 1, !tbaa !{!1, !1, i64 0}
  store i8 0, ptr %p, !tbaa !{!1, !1, i64 0, i64 0, i64 0}
  store i8 0, ptr %p, !tbaa !{!1, !1, i64 0, !"a"}
  store i8 0, ptr %p, !tbaa !{!1, !1, i64 0, i64 2}
  store i8 0, ptr %p, !tbaa !{!1, !1, !"a"}
  store i8 0, ptr %p, !tbaa !{!1, null, i64 0}
  store i8 0, ptr %p, !tbaa !{!1, !0, i64 0}
  store i8 0, ptr %p, !tbaa !{!1, !1, i64 4}
  store i8 0, ptr %p, !tbaa !{!2, !1, i32 4}
  store i8 0, ptr %p, !tbaa !{!2, !1, i64 0}
  store i8 0, ptr %p, !tbaa !{!2, !3, i64 4}
  store i8 0, ptr %p, !tbaa !{!4, !1, i64 0}
  store i8 0, ptr %p, !tbaa !{!{!"s", !1, i64 0, !1}, !1, i64 0}
  store i8 0, ptr %p, !tbaa !{!{i32 1, !1, i64 0}, !1, i64 0}
  store i8 0, ptr %p, !tbaa !{!{!"s", !"a", i64 0, !1, !"b", !1, i32 4}, !1, i64 0}
  store i8 0, ptr %p, !tbaa !{!{!"s", !1, i64 4, !1, i64 0}, !1, i64 0}
  store i8 0, ptr %p, !tbaa !{!{!"s", i32 1}, !1, i64 0}
  store i8 0, ptr %p, !tbaa !{!5, !5, i64 0}
  store i8 0, ptr %p, !tbaa !{!5, !5, i64 0, !"a"}
  store i8 0, ptr %p, !tbaa !{!{!0, i64 4, !"s", !5}, !5, i64 0, i64 4}
  store i8 0, ptr %p, !tbaa !{!{!0, !"a", !"s"}, !5, i64 0, i64 4}
  store i8 0, ptr %p, !tbaa !{!{!0, i64 4, !"s", !5, i64 0, !"a"}, !5, i64 0, i64 4}
  store i8 0, ptr %p, !tbaa !{!{!0, i64 8, !"s", !5, i64 0, i64 4, !5, i64 4, i64 4}, !5, i64 4, i64 4}
  ret void
}
!0 = !{!"root"}
!1 = !{!"char", !0, i64 0}
!2 = !{!"struct", !1, i64 4}
!3 = !{!"int", !0, i64 0}
!4 = !{!"cycle", !4, i64 0}
!5 = !{!0, i64 4, !"int"}

;--- rare-attachments
define void @f(ptr %p) {
  %a = load ptr, ptr %p, !align !{}
  %b = load ptr, ptr %p, !align !{i32 4}
  %c = inttoptr <1 x i64> poison to <1 x ptr>, !nofree !{}
  store i8 0, ptr %p, !annotation !DIExpression()
  store i8 0, ptr %p, !mmra !DIExpression()
  %d = load i8, ptr %p, !range !{i8 0, float 1.0}
  ret void
}

;--- rare-profiles
define void @f(ptr %p) {
  call void %p(), !prof !{!"VP", i32 0, i64 1, i64 2}
  ret void
}
define void @g() !prof !{!"unknown", i32 1} {
  ret void
}

;--- rare-tbaa
define void @f(ptr %p) {
  store i8 0, ptr %p, !tbaa !{}
  store i8 0, ptr %p, !tbaa !{!2, !1, i64 0}
  ret void
}
!0 = !{!"root"}
!1 = !{!"char", !0}
!2 = !{!"pair", !1, i64 0, !1, i32 1}

;--- unsized-memory
%opaque = type opaque
define void @f(ptr %p) {
  %a = alloca %opaque, align 1
  %b = load { %opaque }, ptr %p, align 1
  %c = getelementptr %opaque, ptr %p
  ret void
}

;--- unpaired-value-profile
define void @f(ptr %p) {
  call void %p(), !prof !{!"VP", i32 0, i64 1, i64 2, i64 1, i64 3}
  ret void
}
