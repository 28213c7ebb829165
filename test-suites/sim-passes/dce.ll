; RUN: opt -S -passes=dce %s | FileCheck %s

@constant = constant i32 1
declare i32 @reads() memory(read) nounwind willreturn
declare i32 @may_hang() memory(none) nounwind
declare i32 @may_throw() memory(none) willreturn
declare ptr @allocate(i64) allockind("alloc,uninitialized")
declare void @release(ptr allocptr) allockind("free") willreturn
declare ptr @_Znwm(i64)
declare double @log(double) nounwind willreturn
declare float @expf(float) nounwind willreturn

; CHECK-LABEL: @removed(
; CHECK-NEXT: ret void
define void @removed(ptr %p, i32 %x) {
  %slot = alloca i32
  call void @llvm.lifetime.start.p0(ptr %slot)
  %loaded = load i32, ptr %p
  %quotient = sdiv i32 %x, %loaded
  load atomic i32, ptr @constant seq_cst, align 4
  call i32 @reads()
  call ptr @allocate(i64 1)
  call ptr @_Znwm(i64 1)
  call void @release(ptr null)
  call double @log(double 1.0)
  call float @expf(float 88.0)
  call ptr @llvm.stacksave.p0()
  call void @llvm.assume(i1 true)
  ret void
}

; CHECK-LABEL: @kept(
; CHECK-NEXT: alloca
; CHECK-NEXT: @llvm.lifetime.start
; CHECK-NEXT: load volatile
; CHECK-NEXT: load atomic
; CHECK-NEXT: @reads
; CHECK-NEXT: @may_hang
; CHECK-NEXT: @may_throw
; CHECK-NEXT: @_Znwm
; CHECK-NEXT: @release
; CHECK-NEXT: @log
; CHECK-NEXT: @expf
; CHECK-NEXT: @llvm.assume
define void @kept(ptr %p) {
  %slot = alloca i32
  call void @llvm.lifetime.start.p0(ptr %slot)
  load volatile i32, ptr %slot
  load atomic i32, ptr %p acquire, align 4
  call i32 @reads() [ "unknown"() ]
  call i32 @may_hang()
  call i32 @may_throw()
  call ptr @_Znwm(i64 1) nobuiltin
  call void @release(ptr %p)
  call double @log(double 0.0)
  call float @expf(float 89.0)
  call void @llvm.assume(i1 true) [ "nonnull"(ptr %p) ]
  ret void
}
