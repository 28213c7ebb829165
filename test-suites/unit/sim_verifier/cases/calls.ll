;--- attributes
declare void @g(ptr)
declare void @v(i32, ...)
declare amdgpu_kernel void @kernel()
declare void @llvm.immediate(i32 immarg range(i32 0, 4))
declare void @inalloca(ptr inalloca(i32))
define void @f(ptr %p, i32 %x) {
  %a = alloca i32
  call void @g(ptr zeroext %p)
  call void @g(ptr %p) speculatable
  call void @g(ptr immarg %p)
  call void @g(ptr elementtype(i32) %p)
  call void @g(ptr preallocated(i32) %p)
  call void @g(ptr %p) preallocated(i32)
  call void @inalloca(ptr inalloca(i32) %a)
  call void @llvm.immediate(i32 %x)
  call void @llvm.immediate(i32 4)
  call void @llvm.immediate(i64 4)
  call void (i32, ...) @v(i32 0, ptr sret(i32) %p)
  call void (i32, ...) @v(i32 nest 0, ptr nest %p)
  call void (i32, ...) @v(i32 0, ptr nest %p, ptr nest %p)
  call void (i32, ...) @v(i32 0, ptr inalloca(i32) %p, i32 0)
  call void (i32, ...) @v(i32 0, ptr returned %p)
  call void %p(token none)
  call void %p(metadata !"a")
  %t = call token %p()
  call amdgpu_kernel void @kernel()
  call void @g(ptr @llvm.immediate)
  ret void
}
;--- musttail
declare i32 @one(i32)
declare i32 @none()
declare tailcc void @tail(ptr inreg)
declare swifttailcc void @swift(ptr)
define i32 @count(i32 %x) { %r = musttail call i32 @none() ret i32 %r }
define i32 @type(i64 %x) { %r = musttail call i32 @one(i32 0) ret i32 %r }
define i64 @result(i32 %x) { %r = musttail call i32 @one(i32 0) ret i64 0 }
define fastcc i32 @convention() { %r = musttail call i32 @none() ret i32 %r }
define i32 @abi(i32 inreg %x) { %r = musttail call i32 @one(i32 0) ret i32 %r }
define i32 @unused() { %r = musttail call i32 @none() ret i32 0 }
define i32 @late() { %r = musttail call i32 @none() %s = add i32 %r, 1 ret i32 %s }
define i32 @cast() { %r = musttail call i32 @none() %s = bitcast i32 0 to i32 ret i32 %s }
define void @assembly() { musttail call void asm "", ""() ret void }
define tailcc void @inreg() { musttail call tailcc void @tail(ptr inreg null) ret void }
define swifttailcc void @byref(ptr byref(i8) %p) { musttail call swifttailcc void @swift(ptr null) ret void }
define tailcc void @varargs(...) { musttail call tailcc void (...) @tail(...) ret void }
;--- bundles
declare void @g()
declare ptr @h()
declare ptr @other(ptr)
define void @f(ptr %p, i32 %x) {
  call void @g() [ "deopt"(), "deopt"() ]
  call void @g() [ "gc-transition"(), "gc-transition"() ]
  call void @g() [ "gc-live"(), "gc-live"() ]
  call void @g() [ "funclet"() ]
  call void @g() [ "funclet"(i32 0) ]
  call void @g() [ "cfguardtarget"() ]
  call void @g() [ "cfguardtarget"(ptr %p), "cfguardtarget"(ptr %p) ]
  call void %p() [ "ptrauth"(i32 0) ]
  call void %p() [ "ptrauth"(i32 %x, i64 0) ]
  call void %p() [ "ptrauth"(i32 0, i32 0) ]
  call void %p() [ "ptrauth"(i32 0, i64 0), "ptrauth"(i32 0, i64 0) ]
  call void @g() [ "ptrauth"(i32 0, i64 0) ]
  call void %p() [ "kcfi"() ]
  call void %p() [ "kcfi"(i64 0) ]
  call void %p() [ "kcfi"(i32 0), "kcfi"(i32 0) ]
  call void @g() [ "preallocated"() ]
  call void @g() [ "preallocated"(i32 0) ]
  call void @g() [ "clang.arc.attachedcall"(ptr @other) ]
  %a = call ptr @h() [ "clang.arc.attachedcall"(ptr @other) ]
  %b = call ptr @h() [ "clang.arc.attachedcall"(i32 0) ]
  ret void
}
;--- assembly
define void @f(ptr %p) {
  call void asm "", "=*m"(i32 0)
  call void asm "", "=*m"(ptr %p)
  call void asm "", "r"(ptr elementtype(i32) %p)
  call void asm "", "!i"()
  ret void
}
;--- assembly-goto
define void @f(ptr %p) {
  callbr void asm "", "!i,!i"() to label %a [label %b]
a:
  callbr void asm unwind "", "!i"() to label %b [label %b]
b:
  callbr void %p() to label %d []
d:
  ret void
}
;--- convergence
declare void @g() convergent
declare void @plain()
define void @bundles() convergent {
  %t = call token @llvm.experimental.convergence.entry()
  call void @plain() [ "convergencectrl"(token %t) ]
  call void @g() [ "convergencectrl"(token none) ]
  call void @g() [ "convergencectrl"() ]
  %l = call token @llvm.experimental.convergence.loop()
  call void @g()
  ret void
}
define void @nesting() {
  %a = call token @llvm.experimental.convergence.anchor()
  %b = call token @llvm.experimental.convergence.anchor()
  call void @g() [ "convergencectrl"(token %a) ]
  call void @g() [ "convergencectrl"(token %b) ]
  ret void
}
define void @cycle(i1 %c) {
entry:
  %a = call token @llvm.experimental.convergence.anchor()
  br label %loop
loop:
  call void @g() [ "convergencectrl"(token %a) ]
  br label %loop
}
define void @heart(i1 %c) {
entry:
  %a = call token @llvm.experimental.convergence.anchor()
  br label %loop
loop:
  br label %body
body:
  %h = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %a) ]
  br label %loop
}

;--- callbr-of-intrinsics
define void @f() {
  callbr void @llvm.amdgcn.kill(i1 true) [ "deopt"() ] to label %a [label %z]
a:
  callbr void @llvm.donothing() to label %b [label %z]
b:
  callbr void @llvm.amdgcn.kill(i1 true) to label %c []
c:
  callbr void @llvm.amdgcn.kill(i1 true) to label %z [label %d]
d:
  ret void
z:
  unreachable
}

;--- huge-alignment
define void @f(ptr %p) {
  call void %p(<2147483649 x i16> poison)
  ret void
}

;--- musttail-varargs
define void @f(ptr %p) {
  musttail call void (ptr, ...) %p(ptr %p)
  ret void
}

;--- convergence-intrinsics
declare void @g() convergent
define void @plain() {
  %t = call token @llvm.experimental.convergence.entry()
  ret void
}
define void @late() convergent {
  br label %next
next:
  %t = call token @llvm.experimental.convergence.entry()
  ret void
}
define void @preceded() convergent {
  %a = call token @llvm.experimental.convergence.anchor()
  %t = call token @llvm.experimental.convergence.entry()
  ret void
}
define void @given_a_token() convergent {
  %a = call token @llvm.experimental.convergence.anchor()
  %b = call token @llvm.experimental.convergence.anchor() [ "convergencectrl"(token %a) ]
  ret void
}
define void @two_bundles() convergent {
  %a = call token @llvm.experimental.convergence.anchor()
  call void @g() [ "convergencectrl"(token %a), "convergencectrl"(token %a) ]
  ret void
}

;--- two-hearts
define void @f() convergent {
  %a = call token @llvm.experimental.convergence.anchor()
  br label %loop
loop:
  %b = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %a) ]
  %c = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %a) ]
  br label %loop
}
