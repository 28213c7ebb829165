; RUN: opt -S -passes=mem2reg %s | FileCheck %s

declare void @escape(ptr)

; CHECK-LABEL: @loop(
; CHECK-NEXT: entry:
; CHECK-NEXT:   br label %head
; CHECK:      head:
; CHECK-NEXT:   %sum.0 = phi i32 [ 0, %entry ], [ %added, %head ], [ poison, %dead ]
; CHECK-NEXT:   %added = add i32 %sum.0, %step
; CHECK:      dead:
; CHECK-NEXT:   store i32 1, ptr poison
define i32 @loop(i32 %step, i1 %again) {
entry:
  %sum = alloca i32
  store i32 0, ptr %sum
  br label %head
head:
  %old = load i32, ptr %sum
  %added = add i32 %old, %step
  store i32 %added, ptr %sum
  br i1 %again, label %head, label %exit
dead:
  store i32 1, ptr %sum
  br label %head
exit:
  ret i32 %added
}

; CHECK-LABEL: @kept(
; CHECK-NEXT: %escapes = alloca
; CHECK-NEXT: %volatile = alloca
; CHECK-NEXT: %punned = alloca
define void @kept() {
  %escapes = alloca i32
  %volatile = alloca i32
  %punned = alloca i32
  call void @escape(ptr %escapes)
  store volatile i32 0, ptr %volatile
  store i8 0, ptr %punned
  ret void
}

; CHECK-LABEL: @not_optimized(
; CHECK-NEXT: alloca
define void @not_optimized() noinline optnone {
  %unused = alloca i32
  ret void
}

; CHECK-LABEL: @hints(
; CHECK-NEXT: call void @llvm.assume(i1 true) [ "ignore"(ptr poison, i64 4), "nonnull"(ptr %p) ]
; CHECK-NEXT: ret void
define void @hints(ptr %p) {
  %slot = alloca i32
  call void @llvm.lifetime.start.p0(ptr %slot)
  %same = getelementptr i32, ptr %slot, i64 0
  call void @llvm.assume(i1 true) [ "align"(ptr %same, i64 4), "nonnull"(ptr %p) ]
  ret void
}

; Undef may become a value only if that cannot be poison.
; CHECK-LABEL: @maybe_unset(
; CHECK:      %a.0 = phi i32 [ %any, %set ], [ undef, %entry ]
; CHECK-NEXT: %sum = add i32 %a.0, %defined
define i32 @maybe_unset(i1 %c, i32 %any, i32 noundef %defined) {
entry:
  %a = alloca i32
  %b = alloca i32
  br i1 %c, label %set, label %join
set:
  store i32 %any, ptr %a
  store i32 %defined, ptr %b
  br label %join
join:
  %first = load i32, ptr %a
  %second = load i32, ptr %b
  %sum = add i32 %first, %second
  ret i32 %sum
}

; CHECK-LABEL: @promises(
; CHECK-NEXT: store i1 true, ptr poison
; CHECK-NEXT: [[TEST:%.+]] = icmp ne ptr %any, null
; CHECK-NEXT: call void @llvm.assume(i1 [[TEST]])
; CHECK-NEXT: ret ptr %known
define ptr @promises(ptr %any, ptr nonnull %known) {
  %unset = alloca ptr
  %slot = alloca ptr
  %undefined = load ptr, ptr %unset, !noundef !{}
  store ptr %any, ptr %slot
  %unproved = load ptr, ptr %slot, !noundef !{}, !nonnull !{}
  store ptr %known, ptr %slot
  %proved = load ptr, ptr %slot, !noundef !{}, !nonnull !{}
  ret ptr %proved
}
