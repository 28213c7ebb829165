; A target's intrinsic gets its full name and its attributes from the table, and its calls are checked.
; RUN: split-file %s %t
; RUN: opt -S %t/valid.ll | FileCheck %s
; RUN: not llvm-as %t/invalid.ll -o /dev/null 2>&1 | FileCheck %s --check-prefix=INVALID

; CHECK:      ; Function Attrs: nounwind{{$}}
; CHECK-NEXT: declare void @llvm.x86.sse2.pause()
; CHECK:      ; Function Attrs: {{.*}}memory(none)
; CHECK-NEXT: declare <4 x i32> @llvm.aarch64.neon.smull.v4i32(<4 x i16>, <4 x i16>)

; INVALID: immarg operand has non-immediate parameter
; INVALID: Intrinsic requires elementtype attribute on first argument.

;--- valid.ll
declare void @llvm.x86.sse2.pause()
declare <4 x i32> @llvm.aarch64.neon.smull(<4 x i16>, <4 x i16>)

;--- invalid.ll
define void @f(<4 x float> %v, i32 %mode, ptr %p) {
  call <4 x float> @llvm.x86.sse41.round.ps(<4 x float> %v, i32 %mode)
  call i64 @llvm.aarch64.ldxr.p0(ptr %p)
  ret void
}
