;--- signatures
declare i32 @llvm.sqrt.i32(i32)
declare float @llvm.sqrt.f32(double)
declare void @llvm.trap(...)
declare void @llvm.fake.use()
declare i1 @llvm.vector.reduce.add.v2i32(<2 x i32>)
declare i32 @llvm.ctpop.i32(i32)
declare void @llvm.debugtrap(i32)
define void @f() {
  %a = call i32 @llvm.sqrt.i32(i32 0)
  %b = call float @llvm.sqrt.f32(double 0.0)
  call void (...) @llvm.trap()
  call void @llvm.fake.use()
  %c = call i1 @llvm.vector.reduce.add.v2i32(<2 x i32> poison)
  %d = call i64 @llvm.ctpop.i32(i32 0)
  call void @llvm.debugtrap(i32 0)
  ret void
}
;--- scalars
define void @f(ptr %p, i32 %x, float %y) {
  %a = call i8 @llvm.bswap.i8(i8 0)
  %b = call i32 @llvm.smul.fix.i32(i32 0, i32 0, i32 32)
  %c = call i32 @llvm.umul.fix.i32(i32 0, i32 0, i32 33)
  %d = call i1 @llvm.scmp.i1.i32(i32 0, i32 0)
  %e = call <2 x i8> @llvm.ucmp.v2i8.i32(i32 0, i32 0)
  %f = call <2 x i32> @llvm.lround.v2i32.f32(float %y)
  %g = call <2 x i32> @llvm.lrint.v2i32.v3f32(<3 x float> poison)
  %h = call i1 @llvm.is.fpclass.f32(float %y, i32 1024)
  %i = call half @llvm.fptrunc.round.f16.f32(float %y, metadata !"round.dynamic")
  %j = call half @llvm.fptrunc.round.f16.f32(float %y, metadata i32 0)
  call void @llvm.prefetch.p0(ptr %p, i32 2, i32 0, i32 0)
  call void @llvm.prefetch.p0(ptr %p, i32 0, i32 4, i32 0)
  call void @llvm.prefetch.p0(ptr %p, i32 0, i32 0, i32 2)
  %k = call ptr @llvm.ptrmask.p0.i32(ptr %p, i32 0)
  %l = call i32 @llvm.ptrmask.i32.i64(i32 0, i64 0)
  %m = call ptr @llvm.ptrmask.p0.v2i64(ptr %p, <2 x i64> poison)
  %n = call <3 x ptr> @llvm.ptrmask.v3p0.v2i64(<3 x ptr> poison, <2 x i64> poison)
  %o = call ptr @llvm.threadlocal.address.p0(ptr %p)
  %q = call ptr @llvm.threadlocal.address.p0(ptr @f)
  %r = call i32 @llvm.get.dynamic.area.offset.i32()
  %s = call <2 x i32> @llvm.fptosi.sat.v2i32.f32(float %y)
  call void @llvm.va_start.p0(ptr %p)
  call void @llvm.lifetime.start.p0(ptr %p)
  call void @llvm.stackprotector(ptr %p, ptr %p)
  call void @llvm.init.trampoline(ptr %p, ptr %p, ptr %p)
  call void @llvm.memcpy.element.unordered.atomic.p0.p0.i32(ptr %p, ptr %p, i32 4, i32 3)
  call void @llvm.memcpy.element.unordered.atomic.p0.p0.i32(ptr %p, ptr %p, i32 4, i32 4)
  call void @llvm.memcpy.element.unordered.atomic.p0.p0.i32(ptr align 4 %p, ptr align 2 %p, i32 4, i32 4)
  call void @llvm.experimental.memset.pattern.p0.tfoot.i32(ptr %p, target("foo") poison, i32 4, i1 0)
  %t = call ptr @llvm.preserve.array.access.index.p0.p0(ptr %p, i32 0, i32 0)
  call void @llvm.reloc.none(metadata !{})
  %u = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr @f)
  call void @llvm.gcroot(ptr %p, ptr null)
  %v = call ptr @llvm.gcread(ptr %p, ptr %p)
  %w = call i32 @llvm.eh.exceptioncode(token none)
  ret void
}
;--- assumptions
define void @f(ptr %p, i1 %c) {
  call void @llvm.assume(i1 true) [ "other"() ]
  call void @llvm.assume(i1 true) [ "ignore"(i32 1, i32 2, i32 3) ]
  call void @llvm.assume(i1 %c) [ "nonnull"(ptr %p) ]
  call void @llvm.assume(i1 true) [ "nonnull"() ]
  call void @llvm.assume(i1 true) [ "nonnull"(ptr %p, i32 1, i32 1) ]
  call void @llvm.assume(i1 true) [ "cold"(ptr %p) ]
  call void @llvm.assume(i1 true) [ "align"(ptr %p) ]
  call void @llvm.assume(i1 true) [ "align"(i32 1, i32 1) ]
  call void @llvm.assume(i1 true) [ "align"(ptr %p, ptr %p) ]
  call void @llvm.assume(i1 true) [ "align"(ptr %p, i32 1, ptr %p) ]
  call void @llvm.assume(i1 true) [ "dereferenceable"(ptr %p) ]
  call void @llvm.assume(i1 true) [ "dereferenceable"(ptr %p, float 1.0) ]
  call void @llvm.assume(i1 true) [ "dereferenceable_or_null"(ptr %p) ]
  call void @llvm.assume(i1 true) [ "dereferenceable_or_null"(ptr %p, i1 %c) ]
  call void @llvm.assume(i1 true) [ "separate_storage"(ptr %p) ]
  call void @llvm.assume(i1 true) [ "separate_storage"(ptr %p, i1 %c) ]
  ret void
}
;--- constrained
define void @f(float %x, <2 x float> %v) strictfp {
  %a = call float @llvm.experimental.constrained.fadd.f32(float %x, float %x, metadata !"a", metadata !"fpexcept.strict")
  %b = call float @llvm.experimental.constrained.sqrt.f32(float %x, metadata !"round.dynamic", metadata !"a")
  %c = call i1 @llvm.experimental.constrained.fcmp.f32(float %x, float %x, metadata !"true", metadata !"fpexcept.strict")
  %d = call i32 @llvm.experimental.constrained.fptosi.i32.v2f32(<2 x float> %v, metadata !"fpexcept.strict")
  %e = call <3 x i32> @llvm.experimental.constrained.fptoui.v3i32.v2f32(<2 x float> %v, metadata !"fpexcept.strict")
  %f = call <2 x float> @llvm.experimental.constrained.sitofp.v2f32.i32(i32 0, metadata !"round.dynamic", metadata !"fpexcept.strict")
  %g = call half @llvm.experimental.constrained.fpext.f16.f32(float %x, metadata !"fpexcept.strict")
  %h = call double @llvm.experimental.constrained.fptrunc.f64.f32(float %x, metadata !"round.dynamic", metadata !"fpexcept.strict")
  %i = call <2 x i32> @llvm.experimental.constrained.lround.v2i32.v2f32(<2 x float> %v, metadata !"fpexcept.strict")
  %j = call <2 x i32> @llvm.experimental.constrained.lrint.v2i32.v2f32(<2 x float> %v, metadata !"round.dynamic", metadata !"fpexcept.strict")
  ret void
}
;--- vectors
define void @f(<4 x i32> %i, <4 x float> %f, <4 x i1> %m, ptr %p) {
  %a = call float @llvm.vector.reduce.add.v4f32(<4 x float> %f)
  %b = call i32 @llvm.vector.reduce.fmax.v4i32(<4 x i32> %i)
  %c = call i32 @llvm.vector.reduce.fadd.v4i32(i32 0, <4 x i32> %i)
  %d = call <2 x i32> @llvm.vector.extract.v2i32.v4i32(<4 x i32> %i, i64 1)
  %e = call <2 x i32> @llvm.vector.extract.v2i32.v4i32(<4 x i32> %i, i64 4)
  %g = call <2 x i32> @llvm.vector.extract.v2i32.v4f32(<4 x float> %f, i64 0)
  %h = call <4 x i32> @llvm.vector.insert.v4i32.v4i32(<4 x i32> %i, <4 x i32> %i, i64 4)
  %j = call <4 x i32> @llvm.vector.splice.left.v4i32(<4 x i32> %i, <4 x i32> %i, i32 4)
  %k = call <4 x i32> @llvm.vector.splice.right.v4i32(<4 x i32> %i, <4 x i32> %i, i32 5)
  %l = call <4 x i1> @llvm.stepvector.v4i1()
  %n = call <4 x i8> @llvm.get.active.lane.mask.v4i8.i32(i32 0, i32 0)
  %o = call i32 @llvm.experimental.get.vector.length.i32(i32 0, i32 0, i1 true)
  %q = call <3 x i32> @llvm.vector.partial.reduce.add.v3i32.v4i32(<3 x i32> poison, <4 x i32> %i)
  %r = call <4 x i1> @llvm.experimental.vector.match.v4i32.v4f32(<4 x i32> %i, <4 x float> %f, <4 x i1> %m)
  %s = call <4 x i1> @llvm.experimental.vector.match.v4f32.v4f32(<4 x float> %f, <4 x float> %f, <4 x i1> %m)
  %t = call <4 x i1> @llvm.experimental.vector.match.v4i32.nxv4i32(<4 x i32> %i, <vscale x 4 x i32> poison, <4 x i1> %m)
  %u = call <4 x i32> @llvm.vp.trunc.v4i32.v4i32(<4 x i32> %i, <4 x i1> %m, i32 4)
  %v = call <4 x i32> @llvm.vp.zext.v4i32.v4f32(<4 x float> %f, <4 x i1> %m, i32 4)
  %w = call <4 x i32> @llvm.vp.sext.v4i32.v4i32(<4 x i32> %i, <4 x i1> %m, i32 4)
  %x = call <4 x i32> @llvm.vp.fptosi.v4i32.v4i32(<4 x i32> %i, <4 x i1> %m, i32 4)
  %y = call <4 x i32> @llvm.vp.uitofp.v4i32.v4i32(<4 x i32> %i, <4 x i1> %m, i32 4)
  %z = call <4 x i32> @llvm.vp.fptrunc.v4i32.v4i32(<4 x i32> %i, <4 x i1> %m, i32 4)
  %aa = call <4 x i32> @llvm.vp.fpext.v4i32.v4i32(<4 x i32> %i, <4 x i1> %m, i32 4)
  %ab = call <4 x float> @llvm.vp.fpext.v4f32.v4f32(<4 x float> %f, <4 x i1> %m, i32 4)
  %ac = call <4 x float> @llvm.vp.fptrunc.v4f32.v4f32(<4 x float> %f, <4 x i1> %m, i32 4)
  %ad = call <4 x i32> @llvm.vp.ptrtoint.v4i32.v4i32(<4 x i32> %i, <4 x i1> %m, i32 4)
  %ae = call <4 x i32> @llvm.vp.inttoptr.v4i32.v4i32(<4 x i32> %i, <4 x i1> %m, i32 4)
  %af = call <4 x i32> @llvm.vp.trunc.v4i32.v4f32(<4 x float> %f, <4 x i1> %m, i32 4)
  %ag = call <4 x i1> @llvm.vp.icmp.v4i32(<4 x i32> %i, <4 x i32> %i, metadata !"oeq", <4 x i1> %m, i32 4)
  %ah = call <4 x i32> @llvm.experimental.vp.splice.v4i32(<4 x i32> %i, <4 x i32> %i, i32 4, <4 x i1> %m, i32 4, i32 4)
  %ai = call <4 x i32> @llvm.matrix.transpose.v4i32(<4 x i32> %i, i32 3, i32 2)
  %aj = call <4 x i32> @llvm.matrix.multiply.v4i32.v4i32.v4i32(<4 x i32> %i, <4 x i32> %i, i32 1, i32 2, i32 2)
  %ak = call <4 x i32> @llvm.matrix.multiply.v4i32.v4i32.v4i32(<4 x i32> %i, <4 x i32> %i, i32 2, i32 2, i32 1)
  %al = call <4 x i32> @llvm.matrix.multiply.v4i32.v4f32.v4i32(<4 x float> %f, <4 x i32> %i, i32 2, i32 2, i32 2)
  %am = call <4 x i32> @llvm.matrix.multiply.v4i32.v4i32.v4f32(<4 x i32> %i, <4 x float> %f, i32 2, i32 2, i32 2)
  %an = call <4 x i32> @llvm.matrix.column.major.load.v4i32.i64(ptr %p, i64 1, i1 false, i32 2, i32 2)
  %ao = call <4 x ptr> @llvm.matrix.transpose.v4p0(<4 x ptr> poison, i32 2, i32 2)
  %ap = call <4 x i32> @llvm.matrix.column.major.load.v4i32.i128(ptr %p, i128 2, i1 false, i32 2, i32 2)
  ret void
}
;--- statepoints
declare void @g(i32)
declare i32 @v(...)
define void @no_gc() {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void (i32)) @g, i32 1, i32 0, i32 0, i32 0, i32 0)
  ret void
}
define void @f(ptr %p) gc "statepoint-example" {
  %a = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 -1, ptr elementtype(void (i32)) @g, i32 1, i32 0, i32 0, i32 0, i32 0)
  %b = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr @g, i32 1, i32 0, i32 0, i32 0, i32 0)
  %c = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(i32) @g, i32 1, i32 0, i32 0, i32 0, i32 0)
  %d = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void (i32)) @g, i32 0, i32 0, i32 0, i32 0)
  %e = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(i32 (...)) @v, i32 0, i32 0, i32 0, i32 0)
  %f = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void (i32)) @g, i32 1, i32 4, i32 0, i32 0, i32 0)
  %g = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void (i32)) @g, i32 1, i32 0, i64 0, i32 0, i32 0)
  %h = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void (i32)) @g, i32 1, i32 0, i32 0, i32 1, i32 0, i32 0)
  %i = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void (i32)) @g, i32 1, i32 0, i32 0, i32 0, i32 1, i32 0)
  %j = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void (i32)) @g, i32 1, i32 0, i32 0, i32 0, i32 0, i32 0)
  %k = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void (i32)) @g, i32 1, i32 0, i32 0, i32 0, i32 0) memory(read)
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void (i32)) @g, i32 1, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr %p, i32 0) ]
  %l = call i32 @llvm.experimental.gc.result.i32(token %t)
  %o = call ptr @llvm.experimental.gc.relocate.p0(token %t, i32 1, i32 1)
  %q = call <2 x ptr> @llvm.experimental.gc.relocate.v2p0(token %t, i32 0, i32 0)
  %r = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t, i32 0, i32 0)
  %s = call i32 @llvm.experimental.gc.result.i32(token none)
  %u = call i32 @llvm.eh.exceptioncode(token %t)
  ret void
}
;--- preallocated
declare void @none()
declare void @one(ptr preallocated(i32))
define void @f() {
  %a = call token @llvm.call.preallocated.setup(i32 1)
  %x = call ptr @llvm.call.preallocated.arg(token %a, i32 1) preallocated(i32)
  %b = call token @llvm.call.preallocated.setup(i32 1)
  %y = call ptr @llvm.call.preallocated.arg(token %b, i32 0)
  call void @none() [ "preallocated"(token %b) ]
  %c = call token @llvm.call.preallocated.setup(i32 2)
  call void @one(ptr preallocated(i32) %x) [ "preallocated"(token %c) ]
  %d = call token @llvm.call.preallocated.setup(i32 1)
  call void @one(ptr preallocated(i32) %x) [ "preallocated"(token %d) ]
  call void @one(ptr preallocated(i32) %x) [ "preallocated"(token %d) ]
  %z = call ptr @llvm.call.preallocated.arg(token none, i32 0) preallocated(i32)
  call void @llvm.call.preallocated.teardown(token none)
  ret void
}
;--- scope-declarations
define void @f() {
  call void @llvm.experimental.noalias.scope.decl(metadata !"a")
  ret void
}
define void @g() {
  call void @llvm.experimental.noalias.scope.decl(metadata !{})
  ret void
}
;--- frames
define void @f(ptr %p) personality ptr null {
  %a = alloca i32
  call void (...) @llvm.localescape(ptr %p)
  call void (...) @llvm.localescape(ptr %a)
  call void (...) @llvm.localescape(ptr %a)
  %b = call ptr @llvm.localrecover(ptr @f, ptr %p, i32 3)
  %c = call ptr @llvm.localrecover(ptr %p, ptr %p, i32 0)
  call void (i1, ...) @llvm.experimental.guard(i1 true)
  %d = call i32 (...) @llvm.experimental.deoptimize.i32() [ "deopt"() ]
  call void (...) @llvm.experimental.deoptimize.isVoid() [ "deopt"() ]
  invoke void @llvm.trap() to label %next unwind label %pad
next:
  call void (...) @llvm.localescape(ptr %a)
  ret void
pad:
  %l = landingpad i32 cleanup
  ret void
}

;--- constant-tile
define void @f(ptr %p) {
  call void @llvm.x86.tilestored64.internal(i16 1, i16 1, ptr %p, i64 1, x86_amx poison)
  ret void
}

;--- roots
define void @f(ptr %p) gc "shadow-stack" {
  %slot = alloca i8
  call void @llvm.gcroot(ptr %slot, ptr %p)
  call void @llvm.gcroot(ptr %slot, ptr null)
  ret void
}

;--- statepoint-arguments
declare token @llvm.experimental.gc.statepoint.p0(i64, i32, ptr, i32, i32, ...)
define void @f(ptr %p, i32 %n) gc "statepoint-example" {
  call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) %p, i32 0, i32 0, i32 %n, i32 0)
  call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) %p, i32 -1, i32 0, i32 0, i32 0)
  call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void (i8, ...)) %p, i32 0, i32 0, i32 0, i32 0)
  call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void (ptr, ...)) %p, i32 1, i32 0, ptr sret(i8) %p, i32 0, i32 0)
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) %p, i32 0, i32 0, i32 0, i32 0)
  catchret from %t to label %next
next:
  ret void
}

;--- relocations
declare token @llvm.experimental.gc.statepoint.p0(i64, i32, ptr, i32, i32, ...)
define void @f(ptr %p) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) %p, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr %p) ]
  call i8 @llvm.experimental.gc.relocate.i8(token %t, i32 0, i32 0)
  call ptr @llvm.experimental.gc.relocate.p0(token %t, i32 0, i32 0)
  call ptr @llvm.experimental.gc.relocate.p0(token none, i32 0, i32 0)
  call ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p0(ptr %p)
  ret void
}

;--- relocations-after-unwinding
define void @shared(ptr %p) gc "statepoint-example" personality ptr null {
  invoke void %p() to label %next unwind label %pad
next:
  invoke void %p() to label %done unwind label %pad
pad:
  %t = landingpad token cleanup
  call ptr @llvm.experimental.gc.relocate.p0(token %t, i32 0, i32 0)
  ret void
done:
  ret void
}
define void @plain(ptr %p) gc "statepoint-example" personality ptr null {
  invoke void %p() to label %done unwind label %pad
pad:
  %t = landingpad token cleanup
  call ptr @llvm.experimental.gc.relocate.p0(token %t, i32 0, i32 0)
  ret void
done:
  ret void
}

;--- lane-counts
define void @f() {
  call <2 x i8> @llvm.scmp.v2i8.v4i8(<4 x i8> poison, <4 x i8> poison)
  call <4 x i8> @llvm.vector.insert.v4i8.v2i16(<4 x i8> poison, <2 x i16> poison, i64 0)
  call <4 x i8> @llvm.vector.insert.v4i8.v2i8(<4 x i8> poison, <2 x i8> poison, i64 1)
  call <2 x i8> @llvm.vp.trunc.v2i8.v4i16(<4 x i16> poison, <2 x i1> poison, i32 0)
  ret void
}

;--- missing-funclet
declare i32 @__CxxFrameHandler3(...)
define void @f(ptr %p) personality ptr @__CxxFrameHandler3 {
  invoke void %p() to label %done unwind label %pad
pad:
  %c = cleanuppad within none []
  call ptr @llvm.objc.retain(ptr %p)
  unreachable
done:
  ret void
}

;--- runtime-calls
@info = constant i8 0
define i8 @f() personality ptr null {
  call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr @info)
  call anyregcc { i8 } (i64, i32, ptr, i32, ...) @llvm.experimental.patchpoint.sl_i8s(i64 0, i32 0, ptr null, i32 0)
  invoke void (i1, ...) @llvm.experimental.guard(i1 true) [ "deopt"() ] to label %next unwind label %pad
next:
  call i8 (...) @llvm.experimental.deoptimize.i8() [ "deopt"() ]
  ret i8 0
pad:
  landingpad i8 cleanup
  ret i8 0
}

;--- preallocated-tokens
define void @no_call() personality ptr null {
  %t = call token @llvm.call.preallocated.setup(i32 1)
  catchret from %t to label %next
next:
  ret void
}
define void @no_bundle(ptr %p) {
  %t = call token @llvm.call.preallocated.setup(i32 1)
  call void %p(ptr preallocated(i8) %p) [ "deopt"(token %t) ]
  ret void
}
define void @other_bundle(ptr %p) {
  %t = call token @llvm.call.preallocated.setup(i32 1)
  %u = call token @llvm.call.preallocated.setup(i32 1)
  call void %p(ptr preallocated(i8) %p) [ "deopt"(token %t), "preallocated"(token %u) ]
  ret void
}

;--- callbr-landing-pads
define void @no_callbr() {
  call i8 @llvm.callbr.landingpad.i8(i8 0)
  ret void
}
define void @places(i1 %c) {
  %r = callbr i8 asm "", "=r,!i"() to label %direct [label %indirect]
direct:
  call i8 @llvm.callbr.landingpad.i8(i8 %r)
  br i1 %c, label %later, label %merge
indirect:
  call void @llvm.donothing()
  call i8 @llvm.callbr.landingpad.i8(i8 %r)
  br label %merge
later:
  call i8 @llvm.callbr.landingpad.i8(i8 %r)
  ret void
merge:
  call i8 @llvm.callbr.landingpad.i8(i8 %r)
  ret void
}

;--- defined-intrinsic
define void @llvm.donothing() {
  ret void
}
define void @f() {
  call void @llvm.donothing()
  ret void
}
