; Printed exactly as LLVM prints it, so it must come back unchanged, also through bitcode.
; RUN: %{replace} '^;.*\n' '' %s > %t
; RUN: opt -S < %s > %t.out && %{replace} '^;.*\n' '' %t.out | diff %t -
; RUN: llvm-as < %s | llvm-dis > %t.out && %{replace} '^;.*\n' '' %t.out | diff %t -
source_filename = "<stdin>"

declare i32 @personality(...)

declare x86_stdcallcc noundef i32 @callee(i32 signext, ptr byval(i64) align 8, ...)

declare float @half(float)

define void @arithmetic(i32 %a, float %f, <4 x i32> %v, { i32, [2 x ptr] } %s, ptr %p, i1 %c) {
  %1 = add nuw nsw i32 %a, 1
  %2 = sdiv exact i32 %1, -7
  %3 = or disjoint i32 %2, %a
  %4 = fadd fast float %f, 1.500000e+00
  %5 = fneg nnan nsz float %4
  %6 = icmp samesign ult i32 %3, 9
  %7 = fcmp ninf uno float %5, 0x7FF8000000000000
  %8 = select i1 %6, i1 %7, i1 false
  %9 = trunc nuw i32 %a to i8
  %10 = zext nneg i8 %9 to i64
  %11 = inttoptr i64 %10 to ptr
  %12 = addrspacecast ptr %11 to ptr addrspace(3)
  %13 = ptrtoaddr ptr %p to i64
  %14 = extractelement <4 x i32> %v, i64 2
  %15 = insertelement <4 x i32> %v, i32 %14, i32 0
  %16 = shufflevector <4 x i32> %v, <4 x i32> %15, <2 x i32> <i32 7, i32 poison>
  %17 = extractvalue { i32, [2 x ptr] } %s, 1, 0
  %18 = insertvalue { i32, [2 x ptr] } %s, ptr %17, 1, 1
  %19 = freeze i32 %a
  %20 = va_arg ptr %p, double
  ret void
}

define void @memory(ptr %p, i64 %n, <2 x i64> %offsets) {
  %slots = alloca [3 x i16], i64 %n, align 16, addrspace(5)
  %a = load volatile i32, ptr %p, align 2, !range !0
  %b = load atomic i64, ptr %p syncscope("agent") acquire, align 8
  store atomic volatile i32 %a, ptr %p release, align 4
  fence syncscope("singlethread") seq_cst
  %pair = cmpxchg weak volatile ptr %p, i64 %b, i64 0 acq_rel monotonic, align 8
  %old = atomicrmw fmax ptr %p, double 2.000000e+00 monotonic, align 8
  %field = getelementptr inbounds nuw { i8, [4 x i32] }, ptr %p, i64 0, i32 1, i64 %n
  %lanes = getelementptr i8, ptr %p, <2 x i64> %offsets
  ret void
}

define i32 @control(i32 %x, ptr %p) {
entry:
  switch i32 %x, label %jump [
    i32 0, label %call
    i32 -1, label %done
  ]

jump:                                             ; preds = %entry
  indirectbr ptr blockaddress(@control, %call), [label %call, label %done]

call:                                             ; preds = %jump, %entry
  %r = tail call x86_stdcallcc noundef i32 (i32, ptr, ...) @callee(i32 signext %x, ptr byval(i64) align 8 %p, i8 1) #0 [ "deopt"(i32 %x), "mine"() ]
  %h = notail call afn float @half(float 2.500000e-01)
  callbr void asm sideeffect "jmp $0", "!i,~{memory}"()
          to label %done [label %"no way"]

"no way":                                         ; preds = %call
  unreachable

done:                                             ; preds = %call, %jump, %entry
  %result = phi i32 [ 0, %entry ], [ 1, %jump ], [ %r, %call ]
  ret i32 %result
}

define void @landing() personality ptr @personality {
  invoke void @landing()
          to label %1 unwind label %2

1:                                                ; preds = %0
  ret void

2:                                                ; preds = %0
  %3 = landingpad { ptr, i32 }
          cleanup
          catch ptr null
          filter [0 x ptr] zeroinitializer
  resume { ptr, i32 } %3
}

define void @funclets() personality ptr @personality {
entry:
  invoke void @landing()
          to label %exit unwind label %dispatch

dispatch:                                         ; preds = %entry
  %switch = catchswitch within none [label %handler] unwind label %cleanup

handler:                                          ; preds = %dispatch
  %catch = catchpad within %switch [ptr null, i32 64]
  catchret from %catch to label %exit

cleanup:                                          ; preds = %dispatch
  %pad = cleanuppad within none []
  cleanupret from %pad unwind to caller

exit:                                             ; preds = %handler, %entry
  ret void
}

attributes #0 = { nounwind }

!0 = !{i32 0, i32 10}
