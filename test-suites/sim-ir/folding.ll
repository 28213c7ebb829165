; Constants take their canonical form as they are read.
; RUN: opt -S < %s | FileCheck %s --match-full-lines

; CHECK: @wrapped = global i8 44
@wrapped = global i8 add (i8 200, i8 100)
; CHECK: @bits = global i32 1065353216
@bits = global i32 bitcast (float 1.0 to i32)
; CHECK: @start = global ptr @bits
@start = global ptr getelementptr (i32, ptr @bits, i64 0)
; CHECK: @address = global i64 0
@address = global i64 ptrtoint (ptr null to i64)
; CHECK: @text = global [2 x i8] c"h\FF"
@text = global [2 x i8] [i8 104, i8 -1]
; CHECK: @zeros = global { i1, double } zeroinitializer
@zeros = global { i1, double } { i1 false, double 0.0 }
; CHECK: @negative_zero = global { double } { double -0.000000e+00 }
@negative_zero = global { double } { double -0.0 }
; CHECK: @same = global <2 x i16> splat (i16 5)
@same = global <2 x i16> <i16 5, i16 5>
; CHECK: @picked = global <2 x i8> <i8 4, i8 1>
@picked = global <2 x i8> shufflevector (<2 x i8> <i8 1, i8 2>, <2 x i8> <i8 3, i8 4>, <2 x i32> <i32 3, i32 0>)
; CHECK: @tenth = global double 1.000000e-01
@tenth = global double 0x3FB999999999999A
; CHECK: @third = global double 0x3FD5555555555555
@third = global double 0.3333333333333333
