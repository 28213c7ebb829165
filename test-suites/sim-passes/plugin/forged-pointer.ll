; RUN: not llvm-as -o /dev/null %s 2>&1 | FileCheck %s
; RUN: not opt -disable-output %s 2>&1 | FileCheck %s

; CHECK:      Pointers may not be made from integers
; CHECK-NEXT: %pointer = inttoptr i64 %x to ptr
define ptr @forge(i64 %x) {
  %pointer = inttoptr i64 %x to ptr
  ret ptr %pointer
}
