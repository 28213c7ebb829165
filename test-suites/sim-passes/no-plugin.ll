; The rule that plugin/ adds does not reach this suite.
; RUN: opt -S -passes=verify %s | FileCheck %s

; CHECK: inttoptr
define ptr @forge(i64 %x) {
  %pointer = inttoptr i64 %x to ptr
  ret ptr %pointer
}
