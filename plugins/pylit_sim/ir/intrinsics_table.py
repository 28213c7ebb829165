"""The target-independent intrinsics, as data. `intrinsics.py` reads it.

A line that starts with # gives the function attributes of the entries below it, where QUIET stands for
`nocallback nofree nosync nounwind`. An entry is `names: (parameters) -> result`, and goes on in indented
lines. Names lack the `llvm.` prefix, and `a.[b c]` stands for `a.b a.c`. Attributes follow their type.

INT, FP, PTR, VEC and ANY are overloaded types (INT and FP may also be vectors), numbered from 0 with the
result first. T0 repeats the first of them. T0.element is its element type, T0.i1 has its shape with i1
elements, T0/2 has half its length, and T0.pointers is an overloaded vector of as many pointers. T0.wide and
T0.narrow have elements of twice and half the width, T0.bits has integers of the same width, and T0*2 splits
each element in two. A type of several words is written as in a mangled name: v4i32.
"""

TABLE = """
# QUIET speculatable willreturn memory(none)
tan asin acos atan sinh cosh tanh: (T0) -> FP
atan2: (T0, T0) -> FP
sincos sincospi modf: (T0) -> {FP T0}
ctlz cttz abs: (T0, i1 immarg) -> INT
sshl.sat ushl.sat: (T0, T0) -> INT
smul.fix umul.fix smul.fix.sat umul.fix.sat: (T0, T0, i32 immarg) -> INT
strip.invariant.group: (T0) -> PTR
threadlocal.address: (T0 nonnull) -> PTR nonnull
objectsize: (PTR, i1 immarg, i1 immarg, i1 immarg) -> INT
dbg.label: (metadata)
dbg.declare dbg.value: (metadata, metadata, metadata)
dbg.assign: (metadata, metadata, metadata, metadata, metadata, metadata)
vscale: () -> INT
type.test public.type.test: (ptr, metadata) -> i1
preserve.static.offset: (ptr readnone) -> ptr
vector.reduce.[add mul and or xor smax smin umax umin fmax fmin fmaximum fminimum]: (VEC) -> T0.element
vector.reduce.[fadd fmul]: (T0.element, VEC) -> T0.element
vector.reverse: (T0) -> VEC
vector.splice.left vector.splice.right: (T0, T0, i32 immarg) -> VEC
vector.insert: (T0, VEC, i64 immarg) -> VEC
vector.extract: (VEC, i64 immarg) -> VEC
vector.partial.reduce.add: (T0, VEC) -> VEC
get.active.lane.mask: (INT, T1) -> VEC
experimental.get.vector.length: (INT, i32 immarg, i1 immarg) -> i32
experimental.cttz.elts: (VEC, i1 immarg) -> INT
experimental.vector.extract.last.active: (VEC, T0.i1, T0.element) -> T0.element
experimental.vector.match: (VEC, VEC, T0.i1) -> T0.i1
matrix.transpose: (T0, i32 immarg, i32 immarg) -> VEC
matrix.multiply: (VEC, VEC, i32 immarg, i32 immarg, i32 immarg) -> VEC
vp.[bitreverse bswap ctpop fneg fabs sqrt ceil floor round roundeven roundtozero rint nearbyint]
    experimental.vp.reverse: (T0, T0.i1, i32) -> VEC
vp.[add sub mul and or xor shl ashr lshr smax smin umax umin sadd.sat uadd.sat ssub.sat usub.sat fadd fsub
    fmul fdiv frem copysign minnum maxnum minimum maximum]: (T0, T0, T0.i1, i32) -> VEC
vp.[fma fmuladd fshl fshr]: (T0, T0, T0, T0.i1, i32) -> VEC
vp.abs: (T0, i1, T0.i1, i32) -> VEC
vp.[ctlz cttz]: (T0, i1 immarg, T0.i1, i32) -> VEC
vp.[trunc zext sext fptrunc fpext fptoui fptosi uitofp sitofp ptrtoint inttoptr lrint llrint]: (VEC, T0.i1,
    i32) -> VEC
vp.cttz.elts: (VEC, i1 immarg, T1.i1, i32) -> INT
vp.[icmp fcmp]: (VEC, T0, metadata, T0.i1, i32) -> T0.i1
vp.is.fpclass: (VEC, i32 immarg, T0.i1, i32) -> T0.i1
vp.[select merge]: (T0.i1, T0, T0, i32) -> VEC
vp.reduce.[add mul and or xor smax smin umax umin fadd fmul fmax fmin fmaximum fminimum]: (T0.element, VEC,
    T0.i1, i32) -> T0.element
experimental.vp.splice: (T0, T0, i32 immarg, T0.i1, i32, i32) -> VEC
vector.interleave2: (T0/2, T0/2) -> VEC
vector.deinterleave2: (VEC) -> {T0/2 T0/2}
vector.interleave3: (T0/3, T0/3, T0/3) -> VEC
vector.deinterleave3: (VEC) -> {T0/3 T0/3 T0/3}
vector.interleave4: (T0/4, T0/4, T0/4, T0/4) -> VEC
vector.deinterleave4: (VEC) -> {T0/4 T0/4 T0/4 T0/4}
vector.interleave5: (T0/5, T0/5, T0/5, T0/5, T0/5) -> VEC
vector.deinterleave5: (VEC) -> {T0/5 T0/5 T0/5 T0/5 T0/5}
vector.interleave6: (T0/6, T0/6, T0/6, T0/6, T0/6, T0/6) -> VEC
vector.deinterleave6: (VEC) -> {T0/6 T0/6 T0/6 T0/6 T0/6 T0/6}
vector.interleave7: (T0/7, T0/7, T0/7, T0/7, T0/7, T0/7, T0/7) -> VEC
vector.deinterleave7: (VEC) -> {T0/7 T0/7 T0/7 T0/7 T0/7 T0/7 T0/7}
vector.interleave8: (T0/8, T0/8, T0/8, T0/8, T0/8, T0/8, T0/8, T0/8) -> VEC
vector.deinterleave8: (VEC) -> {T0/8 T0/8 T0/8 T0/8 T0/8 T0/8 T0/8 T0/8}

# nounwind
eh.dwarf.cfa: (i32) -> ptr
swift.async.context.addr objc.autoreleasePoolPush: () -> ptr
objc.clang.arc.use: (...)
objc.[initWeak storeWeak] coro.async.context.alloc: (ptr, ptr) -> ptr
gcroot clear_cache objc.[copyWeak moveWeak storeStrong]: (ptr, ptr)
debugtrap eh.unwind.init eh.sjlj.setup.dispatch: ()
read_volatile_register: (metadata) -> INT
eh.return.i32: (i32, ptr)
eh.return.i64: (i64, ptr)
eh.sjlj.setjmp objc.[sync.enter sync.exit]: (ptr) -> i32
eh.sjlj.functioncontext coro.async.context.dealloc objc.[autoreleasePoolPop destroyWeak release]: (ptr)
objc.[autorelease autoreleaseReturnValue retain retainAutorelease retainAutoreleaseReturnValue
    retain.autorelease]: (ptr returned) -> ptr
objc.[loadWeak loadWeakRetained retainAutoreleasedReturnValue claimAutoreleasedReturnValue retainBlock
    unsafeClaimAutoreleasedReturnValue retainedObject unretainedObject unretainedPointer]: (ptr) -> ptr
instrprof.cover instrprof.increment instrprof.timestamp: (ptr, i64, i32, i32)
instrprof.increment.step: (ptr, i64, i32, i32, i64)
instrprof.callsite: (ptr, i64, i32, i32, ptr)
instrprof.value.profile: (ptr, i64, i64, i32, i32)
instrprof.mcdc.parameters: (ptr, i64, i32)
instrprof.mcdc.tvbitmap.update: (ptr, i64, i32, ptr)
coro.alloca.free: (token)
hwasan.check.memaccess hwasan.check.memaccess.shortgranules: (ptr, ptr, i32 immarg)
asan.check.memaccess: (ptr, i32 immarg)
coro.id.retcon coro.id.retcon.once: (i32, i32, ptr, ptr, ptr, ptr) -> token
coro.id.async: (i32, i32, i32, ptr) -> token
coro.alloc: (token) -> i1
coro.begin: (token, ptr writeonly) -> ptr
coro.begin.custom.abi: (token, ptr writeonly, i32) -> ptr
coro.end: (ptr, i1, token)
coro.end.results: (...) -> token
coro.end.async: (ptr, i1, ...)
coro.suspend: (token, i1) -> i8
coro.suspend.retcon: (...) -> ANY
coro.alloca.alloc: (INT, i32) -> token
coro.alloca.get: (token) -> ptr

# QUIET nocreateundeforpoison speculatable willreturn memory(none)
sqrt sin cos exp exp2 exp10 log log2 log10 fabs floor ceil trunc rint nearbyint round roundeven canonicalize
    arithmetic.fence: (T0) -> FP
pow copysign minnum maxnum minimum maximum minimumnum maximumnum: (T0, T0) -> FP
fma fmuladd: (T0, T0, T0) -> FP
powi ldexp: (T0, INT) -> FP
frexp: (T0) -> {FP INT}
lround llround lrint llrint fptosi.sat fptoui.sat: (FP) -> INT
fptrunc.round: (FP, metadata) -> FP
is.fpclass: (FP, i32 immarg) -> T0.i1
bswap ctpop bitreverse: (T0) -> INT
smax smin umax umin sadd.sat uadd.sat ssub.sat usub.sat clmul: (T0, T0) -> INT
fshl fshr: (T0, T0, T0) -> INT
scmp ucmp: (INT, T1) -> INT range(T0 -1, 2)
sadd.with.overflow uadd.with.overflow ssub.with.overflow usub.with.overflow smul.with.overflow
    umul.with.overflow: (T0, T0) -> {INT T0.i1}
ptrmask: (T0, INT) -> ANY

# QUIET strictfp willreturn memory(inaccessiblemem: readwrite)
experimental.constrained.[sqrt sin cos tan asin acos atan sinh cosh tanh exp exp2 log log2 log10 rint
    nearbyint]: (T0, metadata, metadata) -> FP
experimental.constrained.[fadd fsub fmul fdiv frem pow atan2]: (T0, T0, metadata, metadata) -> FP
experimental.constrained.[fma fmuladd]: (T0, T0, T0, metadata, metadata) -> FP
experimental.constrained.[ceil floor round roundeven trunc]: (T0, metadata) -> FP
experimental.constrained.[maxnum minnum maximum minimum]: (T0, T0, metadata) -> FP
experimental.constrained.powi: (T0, i32, metadata, metadata) -> FP
experimental.constrained.ldexp: (T0, INT, metadata, metadata) -> FP
experimental.constrained.[fptosi fptoui lround llround]: (FP, metadata) -> INT
experimental.constrained.[lrint llrint]: (FP, metadata, metadata) -> INT
experimental.constrained.[sitofp uitofp]: (INT, metadata, metadata) -> FP
experimental.constrained.fptrunc: (FP, metadata, metadata) -> FP
experimental.constrained.fpext: (FP, metadata) -> FP
experimental.constrained.[fcmp fcmps]: (FP, T0, metadata, metadata) -> T0.i1

# QUIET willreturn memory(none)
convert.to.fp16: (FP) -> i16
convert.from.fp16: (i16) -> FP
expect: (T0, T0) -> INT
expect.with.probability: (T0, T0, double immarg) -> INT
sdiv.fix udiv.fix sdiv.fix.sat udiv.fix.sat: (T0, T0, i32 immarg) -> INT
thread.pointer addressofreturnaddress sponentry: () -> PTR
frameaddress: (i32 immarg) -> PTR
returnaddress: (i32 immarg) -> ptr
localaddress: () -> ptr
localrecover: (ptr, ptr, i32 immarg) -> ptr
eh.recoverfp: (ptr, ptr) -> ptr
donothing: ()
ssa.copy: (T0 returned) -> ANY
type.checked.load type.checked.load.relative: (ptr, i32, metadata) -> {ptr i1}
preserve.array.access.index preserve.struct.access.index: (PTR, i32 immarg, i32 immarg) -> PTR
preserve.union.access.index: (PTR, i32 immarg) -> PTR
protected.field.ptr: (T0, i64, i1 immarg) -> PTR
ptrauth.sign: (i64, i32 immarg, i64) -> i64
ptrauth.strip: (i64, i32 immarg) -> i64
ptrauth.blend ptrauth.sign.generic: (i64, i64) -> i64
experimental.gc.result: (token) -> ANY
experimental.gc.relocate: (token, i32 immarg, i32 immarg) -> ANY
experimental.gc.get.pointer.base: (PTR readnone captures(none)) -> PTR
experimental.gc.get.pointer.offset: (PTR readnone captures(none)) -> i64
vector.partial.reduce.fadd: (T0, FP) -> FP
stepvector: () -> VEC
experimental.vector.compress: (T0, T0.i1, T0) -> VEC
loop.dependence.raw.mask loop.dependence.war.mask: (ptr, ptr, i64 immarg) -> VEC
vp.[sdiv udiv srem urem]: (T0, T0, T0.i1, i32) -> VEC

# QUIET willreturn memory(inaccessiblemem: readwrite)
fake.use objc.clang.arc.noop.use: (...)
sideeffect reset.fpenv reset.fpmode: ()
allow.ubsan.check: (i8 immarg) -> i1 noundef
allow.runtime.check: (metadata) -> i1 noundef
allow.sanitize.address allow.sanitize.thread allow.sanitize.memory allow.sanitize.hwaddress: () -> i1 noundef
experimental.noalias.scope.decl: (metadata)
get.fpenv get.fpmode: () -> INT
set.fpenv set.fpmode: (INT)
get.rounding: () -> i32
set.rounding: (i32)
pseudoprobe: (i64, i64, i32, i64)
var.annotation: (PTR, PTR, T1, i32, T1)
ptr.annotation: (T0, PTR, T1, i32, T1) -> PTR
annotation: (T0, PTR, T1, i32) -> INT

# QUIET willreturn
va_start va_end stackrestore: (PTR)
va_copy: (PTR, T0)
stacksave stackaddress: () -> PTR
stackguard: () -> ptr
localescape: (...)
stackprotector: (ptr, ptr)
reloc.none: (metadata)
get.dynamic.area.offset: () -> INT
pcmarker: (i32)
readcyclecounter readsteadycounter: () -> i64
call.preallocated.setup: (i32 immarg) -> token
call.preallocated.arg: (token, i32 immarg) -> ptr
call.preallocated.teardown: (token)
vp.scatter: (VEC, T0.pointers, T0.i1, i32)

# nounwind memory(none)
eh.sjlj.lsda coro.frame coro.noop: () -> ptr
seh.scope.begin seh.scope.end: ()
coro.is_in_ramp: () -> i1
coro.size coro.align: () -> INT
eh.sjlj.callsite: (i32 immarg)
eh.typeid.for: (PTR) -> i32
eh.exceptionpointer: (token) -> PTR
eh.exceptioncode: (token) -> i32
coro.prepare.async coro.prepare.retcon: (ptr) -> ptr
ptrauth.auth: (i64, i32 immarg, i64) -> i64
ptrauth.resign: (i64, i32 immarg, i64, i32 immarg, i64) -> i64
coro.promise: (ptr captures(none), i32, i1) -> ptr

#
coro.async.size.replace: (ptr, ptr)
coro.await.suspend.void coro.await.suspend.handle: (ptr, ptr, ptr)
coro.await.suspend.bool: (ptr, ptr, ptr) -> i1
coro.resume coro.destroy: (ptr)
icall.branch.funnel: (...)
experimental.deoptimize: (...) -> ANY
experimental.guard: (i1, ...)
experimental.patchpoint.void: (i64 immarg, i32 immarg, ptr, i32 immarg, ...)
experimental.patchpoint: (i64 immarg, i32 immarg, ptr, i32 immarg, ...) -> ANY
experimental.gc.statepoint: (i64 immarg, i32 immarg, PTR, i32 immarg, i32 immarg, ...) -> token

# QUIET willreturn memory(argmem: readwrite)
lifetime.start lifetime.end: (PTR captures(none))
invariant.start: (i64 immarg, PTR captures(none)) -> ptr
invariant.end: (ptr, i64 immarg, PTR captures(none))
init.trampoline: (ptr writeonly captures(none), ptr readnone, ptr readnone)
experimental.vector.histogram.[add uadd.sat umax umin]: (VEC, INT, T0.i1)

# QUIET willreturn memory(argmem: read)
adjust.trampoline: (ptr) -> ptr
load.relative: (ptr, INT) -> ptr
coro.id: (i32, ptr readnone, ptr readonly captures(none), ptr) -> token
coro.subfn.addr: (ptr readonly captures(none), i8) -> ptr
masked.load: (PTR captures(none), T0.i1, T0) -> VEC
matrix.column.major.load: (ptr captures(none), INT, i1 immarg, i32 immarg, i32 immarg) -> VEC
vp.load: (PTR captures(none), T0.i1, i32) -> VEC
vp.load.ff: (PTR captures(none), T0.i1, i32) -> {VEC i32}
experimental.vp.strided.load: (PTR captures(none), INT, T0.i1, i32) -> VEC

# QUIET noduplicate willreturn
set.loop.iterations: (INT)
start.loop.iterations: (T0) -> INT
test.set.loop.iterations loop.decrement: (INT) -> i1
test.start.loop.iterations: (T0) -> {INT i1}
loop.decrement.reg: (T0, T0) -> INT

# QUIET willreturn memory(argmem: write)
masked.store: (VEC, PTR captures(none), T0.i1)
masked.compressstore: (VEC, ptr captures(none), T0.i1)
matrix.column.major.store: (VEC, ptr writeonly captures(none), INT, i1 immarg, i32 immarg, i32 immarg)
vp.store: (VEC, PTR captures(none), T0.i1, i32)
experimental.vp.strided.store: (VEC, PTR captures(none), INT, T0.i1, i32)

# nomerge nounwind
coro.async.resume: () -> ptr
callbr.landingpad: (T0) -> ANY
coro.save: (ptr) -> token
coro.suspend.async: (i32, ptr, ptr, ...) -> ANY

# convergent QUIET willreturn memory(none)
is.constant: (ANY) -> i1
experimental.convergence.[entry anchor loop]: () -> token

# QUIET willreturn memory(read)
read_register: (metadata) -> INT
masked.gather: (T0.pointers, T0.i1, T0) -> VEC
masked.expandload: (ptr captures(none), T0.i1, T0) -> VEC
vp.gather: (T0.pointers, T0.i1, i32) -> VEC

# nocallback nofree nounwind willreturn memory(argmem: readwrite)
memcpy memcpy.inline: (PTR noalias writeonly captures(none), PTR noalias readonly captures(none), INT, i1
    immarg)
memmove: (PTR writeonly captures(none), PTR readonly captures(none), INT, i1 immarg)

# nocallback nofree nounwind willreturn memory(argmem: write)
memset memset.inline: (PTR writeonly captures(none), i8, INT, i1 immarg)
experimental.memset.pattern: (PTR writeonly captures(none), ANY, INT, i1 immarg)

# nosync nounwind willreturn memory(argmem: readwrite)
memcpy.element.unordered.atomic memmove.element.unordered.atomic: (PTR writeonly captures(none), PTR readonly
    captures(none), INT, i32 immarg)

# QUIET speculatable willreturn memory(inaccessiblemem: readwrite)
launder.invariant.group: (T0) -> PTR
experimental.widenable.condition: () -> i1 noundef

# nounwind memory(argmem: read)
gcread: (ptr, ptr) -> ptr
coro.free: (token, ptr readonly captures(none)) -> ptr

# nounwind memory(argmem: readwrite)
gcwrite: (ptr, ptr captures(none), ptr captures(none))
coro.done: (ptr readonly captures(none)) -> i1

# cold noreturn nounwind memory(inaccessiblemem: write)
trap: ()
ubsantrap: (i8 immarg)

# nounwind willreturn memory(write)
seh.try.begin seh.try.end: ()

# nounwind memory(write)
xray.customevent: (ptr readonly captures(none), i64)
xray.typedevent: (i64, ptr readonly captures(none), i64)

# nosync nounwind willreturn memory(argmem: write)
memset.element.unordered.atomic: (PTR writeonly captures(none), i8, INT, i32 immarg)

# QUIET willreturn memory(argmem: readwrite, inaccessiblemem: readwrite)
prefetch: (PTR readonly captures(none), i32 immarg, i32 immarg, i32 immarg)

# QUIET willreturn memory(inaccessiblemem: write)
assume: (i1 noundef)

# QUIET noduplicate willreturn memory(inaccessiblemem: readwrite)
codeview.annotation: (metadata)

# nocallback nounwind
write_register: (metadata, INT)

# noreturn nounwind
eh.sjlj.longjmp: (ptr)

# nocallback nofree nosync willreturn
experimental.stackmap: (i64 immarg, i32 immarg, ...)

# QUIET willreturn memory(write)
masked.scatter: (VEC, T0.pointers, T0.i1)
"""
