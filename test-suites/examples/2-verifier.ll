; The verifier rejects a use that its definition does not dominate.
;
; RUN: not llvm-as %s -o /dev/null 2>&1 | FileCheck %s

; CHECK:      Instruction does not dominate all uses!
; CHECK-NEXT:   %doubled = add i32 %x, %x
; CHECK-NEXT:   ret i32 %doubled

define i32 @maybe_double(i32 %x, i1 %wanted) {
entry:
  br i1 %wanted, label %double, label %done
double:
  %doubled = add i32 %x, %x
  br label %done
done:
  ret i32 %doubled
}
