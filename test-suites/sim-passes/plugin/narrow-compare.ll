; RUN: opt -S -passes=debugify,narrow-compare %s | FileCheck %s

; CHECK:      #dbg_value(i8 %x, {{.*}} DW_OP_LLVM_convert, 32, DW_ATE_signed, DW_OP_stack_value)
; CHECK-NEXT: %zero = icmp eq i8 %x, 0
define i1 @is_zero(i8 %x) {
  %wide = sext i8 %x to i32
  %zero = icmp eq i32 %wide, 0
  ret i1 %zero
}
