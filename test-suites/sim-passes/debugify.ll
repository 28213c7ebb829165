; RUN: opt -disable-output -passes='debugify,function(mem2reg,dce),check-debugify' %s 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not=WARNING
; CHECK:      WARNING: Missing line 1
; CHECK-NEXT: WARNING: Missing line 2
; CHECK-NEXT: WARNING: Missing line 3
; CHECK-NEXT: CheckModuleDebugify: PASS

; RUN: opt -S -passes=debugify %s -o %t.ll
; RUN: %{replace} 'value.i32 .value' 'value(double 0.0' %t.ll \
; RUN:   | opt -disable-output -passes=check-debugify 2>&1 | FileCheck %s --check-prefix=DAMAGED
; DAMAGED:      ERROR: dbg.value operand has size 64, but its variable has size 32: #dbg_value(double
; DAMAGED-NEXT: WARNING: Missing variable 2
; DAMAGED-NEXT: CheckModuleDebugify: FAIL

; RUN: opt -disable-output -passes=check-debugify,debugify,debugify %s 2>&1 | FileCheck %s --check-prefix=SKIP
; SKIP:      CheckModuleDebugify: Skipping module without debugify metadata
; SKIP-NEXT: ModuleDebugify: Skipping module with debug info

define i32 @f(i32 %x) {
  %slot = alloca i32
  store i32 %x, ptr %slot
  %value = load i32, ptr %slot
  ret i32 %value
}
