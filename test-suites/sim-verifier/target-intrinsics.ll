; The simulator has no table of a target's intrinsics, and says so.
; RUN: llvm-as %s -o /dev/null 2>&1 | FileCheck %s

; CHECK: warning: the simulator cannot check calls to target intrinsics: llvm.x86.sse2.pause

declare void @llvm.x86.sse2.pause()

define void @f() {
  call void @llvm.x86.sse2.pause()
  ret void
}
