"""The wasm intrinsics of LLVM 22, written by scripts/record_target_intrinsics.py."""

TABLE = """
# QUIET speculatable willreturn memory(none)
alltrue anytrue bitmask: (VEC) -> i32
avgr.unsigned pmax pmin relaxed.[max min]: (T0, T0) -> VEC
bitselect relaxed.[laneselect madd nmadd]: (T0, T0, T0) -> VEC
dot: (v8i16, v8i16) -> v4i32
extadd.[pairwise.signed pairwise.unsigned]: (T0*2) -> VEC
extract.lane.f16x8: (v8f16, i32) -> float
narrow.[signed unsigned]: (VEC, T1) -> VEC
q15mulr.sat.signed relaxed.q15mulr.signed: (v8i16, v8i16) -> v8i16
relaxed.dot.bf16x8.add.f32: (v8i16, v8i16, v4f32) -> v4f32
relaxed.dot.i8x16.i7x16.add.signed: (v16i8, v16i8, v4i32) -> v4i32
relaxed.dot.i8x16.i7x16.signed: (v16i8, v16i8) -> v8i16
relaxed.swizzle swizzle: (v16i8, v16i8) -> v16i8
relaxed.[trunc.signed trunc.unsigned]: (v4f32) -> v4i32
relaxed.[trunc.signed.zero trunc.unsigned.zero]: (v2f64) -> v4i32
replace.lane.f16x8: (v8f16, i32, float) -> v8f16
shuffle: (v16i8, v16i8, i32 immarg, i32 immarg, i32 immarg, i32 immarg, i32 immarg, i32 immarg, i32 immarg,
    i32 immarg, i32 immarg, i32 immarg, i32 immarg, i32 immarg, i32 immarg, i32 immarg, i32 immarg, i32
    immarg) -> v16i8
splat.f16x8: (float) -> v8f16
tls.[align size]: () -> INT
trunc.[saturate.signed saturate.unsigned]: (FP) -> INT

# QUIET willreturn
catch: (i32 immarg) -> ptr
get.ehselector: (token) -> i32
get.exception: (token) -> ptr
memory.grow: (i32, T0) -> INT
table.copy: (p1, p1, i32, i32, i32)
table.fill.exnref: (p1, i32, i32)
table.fill.externref: (p1, i32, p10, i32)
table.fill.funcref: (p1, i32, p20, i32)
table.grow.exnref: (p1, i32) -> i32
table.grow.externref: (p1, p10, i32) -> i32
table.grow.funcref: (p1, p20, i32) -> i32

# QUIET willreturn memory(argmem: read)
loadf16.f32: (ptr) -> float

# QUIET willreturn memory(none)
landingpad.index: (token, i32 immarg)
lsda: () -> ptr
ref.is_null.exn: () -> i32
ref.is_null.extern: (p10) -> i32
ref.is_null.func: (p20) -> i32
ref.null.exn: ()
ref.null.extern: () -> p10
ref.null.func: () -> p20
ref.test.func: (ptr, ...) -> i32

# QUIET willreturn memory(read)
memory.size: (i32) -> INT
table.get.exnref: (i32) -> p1
table.get.externref: (p1, i32) -> p10
table.get.funcref: (p1, i32) -> p20
table.size: (p1) -> i32
tls.base: () -> ptr

# QUIET willreturn memory(write)
table.set.exnref: (p1, i32)
table.set.externref: (p1, i32, p10)
table.set.funcref: (p1, i32, p20)

# noreturn
rethrow: ()
throw: (i32 immarg, ptr)

# nounwind memory(argmem: readwrite, inaccessiblemem: readwrite)
memory.atomic.wait32: (ptr readonly captures(none), i32, i64) -> i32
memory.atomic.wait64: (ptr readonly captures(none), i64, i64) -> i32

# nounwind memory(argmem: write)
storef16.f32: (float, ptr)

# nounwind memory(inaccessiblemem: readwrite)
memory.atomic.notify: (ptr captures(none), i32) -> i32

# nounwind memory(none)
trunc.[signed unsigned]: (FP) -> INT
"""
