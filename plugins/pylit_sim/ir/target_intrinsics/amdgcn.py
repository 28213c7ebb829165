"""The amdgcn intrinsics of LLVM 22, written by scripts/record_target_intrinsics.py."""

TABLE = """
# QUIET speculatable willreturn memory(none)
addrspacecast.nonnull: (PTR) -> PTR
alignbyte: (i32, i32, i32) -> i32
cluster.[id.x id.y id.z workgroup.id.x workgroup.id.y workgroup.id.z workgroup.max.id.x workgroup.max.id.y
    workgroup.max.id.z] groupstaticsize lds.kernel.id wave.id workgroup.[id.x id.y id.z]: () -> i32 noundef
dispatch.id s.getpc: () -> i64 noundef
dispatch.ptr queue.ptr: () -> p4 noundef nonnull align 4
implicit.buffer.ptr implicitarg.ptr kernarg.segment.ptr: () -> p4 noundef align 4
interp.[inreg.p10 inreg.p2]: (float, float, float) -> float
interp.[inreg.p10.f16 p10.rtz.f16]: (float, float, float, i1 immarg) -> float
interp.[inreg.p2.f16 p2.rtz.f16]: (float, float, float, i1 immarg) -> half
interp.mov: (i32 immarg, i32 immarg, i32 immarg, i32) -> float
interp.p1: (float, i32 immarg, i32 immarg, i32) -> float
interp.p1.f16: (float, i32 immarg, i32 immarg, i1 immarg, i32) -> float
interp.p2: (float, float, i32 immarg, i32 immarg, i32) -> float
interp.p2.f16: (float, float, i32 immarg, i32 immarg, i1 immarg, i32) -> half
lds.param.load: (i32 immarg, i32 immarg, i32) -> float
reloc.constant: (metadata) -> i32
wavefrontsize: () -> i32 noundef range(i32 32, 65)
workitem.[id.x id.y id.z]: () -> i32 noundef range(i32 0, 1024)

# QUIET speculatable willreturn memory(read)
lds.direct.load: (i32) -> ANY

# QUIET willreturn
buffer.[wbinvl1 wbinvl1.sc wbinvl1.vol] s.[dcache.inv dcache.inv.vol]: ()
image.[sample.c.cd.1d.nortn sample.c.d.1d.nortn]: (i32 immarg, float, FP, T0, FP, ANY, ANY, i1 immarg, i32
    immarg, i32 immarg)
image.[sample.c.cd.1darray.nortn sample.c.cd.cl.1d.nortn sample.c.d.1darray.nortn sample.c.d.cl.1d.nortn]:
    (i32 immarg, float, FP, T0, FP, T1, ANY, ANY, i1 immarg, i32 immarg, i32 immarg)
image.[sample.c.cd.2d.nortn sample.c.d.2d.nortn]: (i32 immarg, float, FP, T0, T0, T0, FP, T1, ANY, ANY, i1
    immarg, i32 immarg, i32 immarg)
image.[sample.c.cd.2darray.nortn sample.c.cd.cl.2d.nortn sample.c.cd.cube.nortn sample.c.d.2darray.nortn
    sample.c.d.cl.2d.nortn sample.c.d.cube.nortn]: (i32 immarg, float, FP, T0, T0, T0, FP, T1, T1, ANY, ANY,
    i1 immarg, i32 immarg, i32 immarg)
image.[sample.c.cd.3d.nortn sample.c.d.3d.nortn]: (i32 immarg, float, FP, T0, T0, T0, T0, T0, FP, T1, T1, ANY,
    ANY, i1 immarg, i32 immarg, i32 immarg)
image.[sample.c.cd.cl.1darray.nortn sample.c.d.cl.1darray.nortn]: (i32 immarg, float, FP, T0, FP, T1, T1, ANY,
    ANY, i1 immarg, i32 immarg, i32 immarg)
image.[sample.c.cd.cl.2darray.nortn sample.c.cd.cl.cube.nortn sample.c.d.cl.2darray.nortn
    sample.c.d.cl.cube.nortn]: (i32 immarg, float, FP, T0, T0, T0, FP, T1, T1, T1, ANY, ANY, i1 immarg, i32
    immarg, i32 immarg)
image.[sample.c.cd.cl.3d.nortn sample.c.d.cl.3d.nortn]: (i32 immarg, float, FP, T0, T0, T0, T0, T0, FP, T1,
    T1, T1, ANY, ANY, i1 immarg, i32 immarg, i32 immarg)
image.[sample.c.cd.cl.o.1d.nortn sample.c.cd.o.1darray.nortn sample.c.d.cl.o.1d.nortn
    sample.c.d.o.1darray.nortn]: (i32 immarg, i32, float, FP, T0, FP, T1, ANY, ANY, i1 immarg, i32 immarg, i32
    immarg)
image.[sample.c.cd.cl.o.1darray.nortn sample.c.d.cl.o.1darray.nortn]: (i32 immarg, i32, float, FP, T0, FP, T1,
    T1, ANY, ANY, i1 immarg, i32 immarg, i32 immarg)
image.[sample.c.cd.cl.o.2d.nortn sample.c.cd.o.2darray.nortn sample.c.cd.o.cube.nortn sample.c.d.cl.o.2d.nortn
    sample.c.d.o.2darray.nortn sample.c.d.o.cube.nortn]: (i32 immarg, i32, float, FP, T0, T0, T0, FP, T1, T1,
    ANY, ANY, i1 immarg, i32 immarg, i32 immarg)
image.[sample.c.cd.cl.o.2darray.nortn sample.c.cd.cl.o.cube.nortn sample.c.d.cl.o.2darray.nortn
    sample.c.d.cl.o.cube.nortn]: (i32 immarg, i32, float, FP, T0, T0, T0, FP, T1, T1, T1, ANY, ANY, i1 immarg,
    i32 immarg, i32 immarg)
image.[sample.c.cd.cl.o.3d.nortn sample.c.d.cl.o.3d.nortn]: (i32 immarg, i32, float, FP, T0, T0, T0, T0, T0,
    FP, T1, T1, T1, ANY, ANY, i1 immarg, i32 immarg, i32 immarg)
image.[sample.c.cd.o.1d.nortn sample.c.d.o.1d.nortn]: (i32 immarg, i32, float, FP, T0, FP, ANY, ANY, i1
    immarg, i32 immarg, i32 immarg)
image.[sample.c.cd.o.2d.nortn sample.c.d.o.2d.nortn]: (i32 immarg, i32, float, FP, T0, T0, T0, FP, T1, ANY,
    ANY, i1 immarg, i32 immarg, i32 immarg)
image.[sample.c.cd.o.3d.nortn sample.c.d.o.3d.nortn]: (i32 immarg, i32, float, FP, T0, T0, T0, T0, T0, FP, T1,
    T1, ANY, ANY, i1 immarg, i32 immarg, i32 immarg)
image.[sample.c.l.1d.nortn sample.c.lz.1darray.nortn sample.c.lz.2d.nortn]: (i32 immarg, float, FP, T0, ANY,
    ANY, i1 immarg, i32 immarg, i32 immarg)
image.[sample.c.l.1darray.nortn sample.c.l.2d.nortn sample.c.lz.2darray.nortn sample.c.lz.3d.nortn
    sample.c.lz.cube.nortn]: (i32 immarg, float, FP, T0, T0, ANY, ANY, i1 immarg, i32 immarg, i32 immarg)
image.[sample.c.l.2darray.nortn sample.c.l.3d.nortn sample.c.l.cube.nortn]: (i32 immarg, float, FP, T0, T0,
    T0, ANY, ANY, i1 immarg, i32 immarg, i32 immarg)
image.[sample.c.l.o.1d.nortn sample.c.lz.o.1darray.nortn sample.c.lz.o.2d.nortn]: (i32 immarg, i32, float, FP,
    T0, ANY, ANY, i1 immarg, i32 immarg, i32 immarg)
image.[sample.c.l.o.1darray.nortn sample.c.l.o.2d.nortn sample.c.lz.o.2darray.nortn sample.c.lz.o.3d.nortn
    sample.c.lz.o.cube.nortn]: (i32 immarg, i32, float, FP, T0, T0, ANY, ANY, i1 immarg, i32 immarg, i32
    immarg)
image.[sample.c.l.o.2darray.nortn sample.c.l.o.3d.nortn sample.c.l.o.cube.nortn]: (i32 immarg, i32, float, FP,
    T0, T0, T0, ANY, ANY, i1 immarg, i32 immarg, i32 immarg)
image.sample.c.lz.1d.nortn: (i32 immarg, float, FP, ANY, ANY, i1 immarg, i32 immarg, i32 immarg)
image.sample.c.lz.o.1d.nortn: (i32 immarg, i32, float, FP, ANY, ANY, i1 immarg, i32 immarg, i32 immarg)
image.[sample.cd.1d.nortn sample.d.1d.nortn]: (i32 immarg, FP, T0, FP, ANY, ANY, i1 immarg, i32 immarg, i32
    immarg)
image.[sample.cd.1darray.nortn sample.cd.cl.1d.nortn sample.d.1darray.nortn sample.d.cl.1d.nortn]: (i32
    immarg, FP, T0, FP, T1, ANY, ANY, i1 immarg, i32 immarg, i32 immarg)
image.[sample.cd.2d.nortn sample.d.2d.nortn]: (i32 immarg, FP, T0, T0, T0, FP, T1, ANY, ANY, i1 immarg, i32
    immarg, i32 immarg)
image.[sample.cd.2darray.nortn sample.cd.cl.2d.nortn sample.cd.cube.nortn sample.d.2darray.nortn
    sample.d.cl.2d.nortn sample.d.cube.nortn]: (i32 immarg, FP, T0, T0, T0, FP, T1, T1, ANY, ANY, i1 immarg,
    i32 immarg, i32 immarg)
image.[sample.cd.3d.nortn sample.d.3d.nortn]: (i32 immarg, FP, T0, T0, T0, T0, T0, FP, T1, T1, ANY, ANY, i1
    immarg, i32 immarg, i32 immarg)
image.[sample.cd.cl.1darray.nortn sample.d.cl.1darray.nortn]: (i32 immarg, FP, T0, FP, T1, T1, ANY, ANY, i1
    immarg, i32 immarg, i32 immarg)
image.[sample.cd.cl.2darray.nortn sample.cd.cl.cube.nortn sample.d.cl.2darray.nortn sample.d.cl.cube.nortn]:
    (i32 immarg, FP, T0, T0, T0, FP, T1, T1, T1, ANY, ANY, i1 immarg, i32 immarg, i32 immarg)
image.[sample.cd.cl.3d.nortn sample.d.cl.3d.nortn]: (i32 immarg, FP, T0, T0, T0, T0, T0, FP, T1, T1, T1, ANY,
    ANY, i1 immarg, i32 immarg, i32 immarg)
image.[sample.cd.cl.o.1d.nortn sample.cd.o.1darray.nortn sample.d.cl.o.1d.nortn sample.d.o.1darray.nortn]:
    (i32 immarg, i32, FP, T0, FP, T1, ANY, ANY, i1 immarg, i32 immarg, i32 immarg)
image.[sample.cd.cl.o.1darray.nortn sample.d.cl.o.1darray.nortn]: (i32 immarg, i32, FP, T0, FP, T1, T1, ANY,
    ANY, i1 immarg, i32 immarg, i32 immarg)
image.[sample.cd.cl.o.2d.nortn sample.cd.o.2darray.nortn sample.cd.o.cube.nortn sample.d.cl.o.2d.nortn
    sample.d.o.2darray.nortn sample.d.o.cube.nortn]: (i32 immarg, i32, FP, T0, T0, T0, FP, T1, T1, ANY, ANY,
    i1 immarg, i32 immarg, i32 immarg)
image.[sample.cd.cl.o.2darray.nortn sample.cd.cl.o.cube.nortn sample.d.cl.o.2darray.nortn
    sample.d.cl.o.cube.nortn]: (i32 immarg, i32, FP, T0, T0, T0, FP, T1, T1, T1, ANY, ANY, i1 immarg, i32
    immarg, i32 immarg)
image.[sample.cd.cl.o.3d.nortn sample.d.cl.o.3d.nortn]: (i32 immarg, i32, FP, T0, T0, T0, T0, T0, FP, T1, T1,
    T1, ANY, ANY, i1 immarg, i32 immarg, i32 immarg)
image.[sample.cd.o.1d.nortn sample.d.o.1d.nortn]: (i32 immarg, i32, FP, T0, FP, ANY, ANY, i1 immarg, i32
    immarg, i32 immarg)
image.[sample.cd.o.2d.nortn sample.d.o.2d.nortn]: (i32 immarg, i32, FP, T0, T0, T0, FP, T1, ANY, ANY, i1
    immarg, i32 immarg, i32 immarg)
image.[sample.cd.o.3d.nortn sample.d.o.3d.nortn]: (i32 immarg, i32, FP, T0, T0, T0, T0, T0, FP, T1, T1, ANY,
    ANY, i1 immarg, i32 immarg, i32 immarg)
image.[sample.l.1d.nortn sample.lz.1darray.nortn sample.lz.2d.nortn]: (i32 immarg, FP, T0, ANY, ANY, i1
    immarg, i32 immarg, i32 immarg)
image.[sample.l.1darray.nortn sample.l.2d.nortn sample.lz.2darray.nortn sample.lz.3d.nortn
    sample.lz.cube.nortn]: (i32 immarg, FP, T0, T0, ANY, ANY, i1 immarg, i32 immarg, i32 immarg)
image.[sample.l.2darray.nortn sample.l.3d.nortn sample.l.cube.nortn]: (i32 immarg, FP, T0, T0, T0, ANY, ANY,
    i1 immarg, i32 immarg, i32 immarg)
image.[sample.l.o.1d.nortn sample.lz.o.1darray.nortn sample.lz.o.2d.nortn]: (i32 immarg, i32, FP, T0, ANY,
    ANY, i1 immarg, i32 immarg, i32 immarg)
image.[sample.l.o.1darray.nortn sample.l.o.2d.nortn sample.lz.o.2darray.nortn sample.lz.o.3d.nortn
    sample.lz.o.cube.nortn]: (i32 immarg, i32, FP, T0, T0, ANY, ANY, i1 immarg, i32 immarg, i32 immarg)
image.[sample.l.o.2darray.nortn sample.l.o.3d.nortn sample.l.o.cube.nortn]: (i32 immarg, i32, FP, T0, T0, T0,
    ANY, ANY, i1 immarg, i32 immarg, i32 immarg)
image.sample.lz.1d.nortn: (i32 immarg, FP, ANY, ANY, i1 immarg, i32 immarg, i32 immarg)
image.sample.lz.o.1d.nortn: (i32 immarg, i32, FP, ANY, ANY, i1 immarg, i32 immarg, i32 immarg)
pops.exiting.wave.id: () -> i32
s.[decperflevel incperflevel sethalt sleep]: (i32 immarg)
s.getreg: (i32 immarg) -> i32
s.memtime: () -> i64
s.[monitor.sleep nop setprio setprio.inc.wg ttracedata.imm]: (i16 immarg)
s.setreg: (i32 immarg, i32)
s.ttracedata: (i32)

# QUIET willreturn memory(argmem: read)
raw.ptr.buffer.load: (p8 readonly captures(none), i32, i32, i32 immarg) -> ANY
raw.ptr.buffer.load.format: (p8 readonly captures(none), i32, i32, i32 immarg) -> FP
raw.ptr.tbuffer.load: (p8 readonly captures(none), i32, i32, i32 immarg, i32 immarg) -> ANY
struct.[ptr.buffer.load ptr.buffer.load.format]: (p8 readonly captures(none), i32, i32, i32, i32 immarg) ->
    ANY
struct.ptr.tbuffer.load: (p8 readonly captures(none), i32, i32, i32, i32 immarg, i32 immarg) -> ANY

# QUIET willreturn memory(argmem: readwrite, inaccessiblemem: readwrite)
s.buffer.prefetch.data: (p8, i32 immarg, i32)

# QUIET willreturn memory(argmem: write)
raw.ptr.buffer.store: (ANY, p8 writeonly captures(none), i32, i32, i32 immarg)
raw.ptr.buffer.store.format: (FP, p8 writeonly captures(none), i32, i32, i32 immarg)
raw.ptr.tbuffer.store: (ANY, p8 writeonly captures(none), i32, i32, i32 immarg, i32 immarg)
struct.[ptr.buffer.store ptr.buffer.store.format]: (ANY, p8 writeonly captures(none), i32, i32, i32, i32
    immarg)
struct.ptr.tbuffer.store: (ANY, p8 writeonly captures(none), i32, i32, i32, i32 immarg, i32 immarg)

# QUIET willreturn memory(inaccessiblemem: read)
live.mask: () -> i1 noundef

# QUIET willreturn memory(inaccessiblemem: write)
exp: (i32 immarg, i32 immarg, ANY, T0, T0, T0, i1 immarg, i1 immarg)
exp.compr: (i32 immarg, i32 immarg, VEC, T0, i1 immarg, i1 immarg)
exp.row: (i32 immarg, i32 immarg, ANY, T0, T0, T0, i1 immarg, i32)

# QUIET willreturn memory(none)
cvt.f16.fp8: (i32, i32 immarg) -> half
cvt.[f32.bf8 f32.fp8 f32.fp8.e5m3]: (i32, i32 immarg) -> float
dead: () -> ANY
image.[getresinfo.1d getresinfo.1darray getresinfo.2d getresinfo.2darray getresinfo.2darraymsaa
    getresinfo.2dmsaa getresinfo.3d getresinfo.cube]: (i32 immarg, INT, ANY, i32 immarg, i32 immarg) -> FP
ps.live: () -> i1
s.buffer.load: (v4i32, i32, i32 immarg) -> ANY

# QUIET willreturn memory(read)
image.bvh.intersect.ray: (INT, float, v3f32, VEC, T1, v4i32) -> v4i32
image.[gather4.2d gather4.lz.2d sample.l.1d sample.lz.1darray sample.lz.2d]: (i32 immarg, FP, T1, ANY, ANY, i1
    immarg, i32 immarg, i32 immarg) -> ANY
image.[gather4.2darray gather4.cl.2d gather4.cube gather4.l.2d gather4.lz.2darray gather4.lz.cube
    sample.l.1darray sample.l.2d sample.lz.2darray sample.lz.3d sample.lz.cube]: (i32 immarg, FP, T1, T1, ANY,
    ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY
image.gather4.b.2d: (i32 immarg, FP, FP, T2, ANY, ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY
image.[gather4.b.2darray gather4.b.cl.2d gather4.b.cube]: (i32 immarg, FP, FP, T2, T2, ANY, ANY, i1 immarg,
    i32 immarg, i32 immarg) -> ANY
image.[gather4.b.cl.2darray gather4.b.cl.cube]: (i32 immarg, FP, FP, T2, T2, T2, ANY, ANY, i1 immarg, i32
    immarg, i32 immarg) -> ANY
image.[gather4.b.cl.o.2d gather4.b.o.2darray gather4.b.o.cube]: (i32 immarg, i32, FP, FP, T2, T2, ANY, ANY, i1
    immarg, i32 immarg, i32 immarg) -> ANY
image.[gather4.b.cl.o.2darray gather4.b.cl.o.cube]: (i32 immarg, i32, FP, FP, T2, T2, T2, ANY, ANY, i1 immarg,
    i32 immarg, i32 immarg) -> ANY
image.gather4.b.o.2d: (i32 immarg, i32, FP, FP, T2, ANY, ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY
image.[gather4.c.2d gather4.c.lz.2d sample.c.l.1d sample.c.lz.1darray sample.c.lz.2d]: (i32 immarg, float, FP,
    T1, ANY, ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY
image.[gather4.c.2darray gather4.c.cl.2d gather4.c.cube gather4.c.l.2d gather4.c.lz.2darray gather4.c.lz.cube
    sample.c.l.1darray sample.c.l.2d sample.c.lz.2darray sample.c.lz.3d sample.c.lz.cube]: (i32 immarg, float,
    FP, T1, T1, ANY, ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY
image.gather4.c.b.2d: (i32 immarg, FP, float, FP, T2, ANY, ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY
image.[gather4.c.b.2darray gather4.c.b.cl.2d gather4.c.b.cube]: (i32 immarg, FP, float, FP, T2, T2, ANY, ANY,
    i1 immarg, i32 immarg, i32 immarg) -> ANY
image.[gather4.c.b.cl.2darray gather4.c.b.cl.cube]: (i32 immarg, FP, float, FP, T2, T2, T2, ANY, ANY, i1
    immarg, i32 immarg, i32 immarg) -> ANY
image.[gather4.c.b.cl.o.2d gather4.c.b.o.2darray gather4.c.b.o.cube]: (i32 immarg, i32, FP, float, FP, T2, T2,
    ANY, ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY
image.[gather4.c.b.cl.o.2darray gather4.c.b.cl.o.cube]: (i32 immarg, i32, FP, float, FP, T2, T2, T2, ANY, ANY,
    i1 immarg, i32 immarg, i32 immarg) -> ANY
image.gather4.c.b.o.2d: (i32 immarg, i32, FP, float, FP, T2, ANY, ANY, i1 immarg, i32 immarg, i32 immarg) ->
    ANY
image.[gather4.c.cl.2darray gather4.c.cl.cube gather4.c.l.2darray gather4.c.l.cube sample.c.l.2darray
    sample.c.l.3d sample.c.l.cube]: (i32 immarg, float, FP, T1, T1, T1, ANY, ANY, i1 immarg, i32 immarg, i32
    immarg) -> ANY
image.[gather4.c.cl.o.2d gather4.c.l.o.2d gather4.c.lz.o.2darray gather4.c.lz.o.cube gather4.c.o.2darray
    gather4.c.o.cube sample.c.l.o.1darray sample.c.l.o.2d sample.c.lz.o.2darray sample.c.lz.o.3d
    sample.c.lz.o.cube]: (i32 immarg, i32, float, FP, T1, T1, ANY, ANY, i1 immarg, i32 immarg, i32 immarg) ->
    ANY
image.[gather4.c.cl.o.2darray gather4.c.cl.o.cube gather4.c.l.o.2darray gather4.c.l.o.cube
    sample.c.l.o.2darray sample.c.l.o.3d sample.c.l.o.cube]: (i32 immarg, i32, float, FP, T1, T1, T1, ANY,
    ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY
image.[gather4.c.lz.o.2d gather4.c.o.2d sample.c.l.o.1d sample.c.lz.o.1darray sample.c.lz.o.2d]: (i32 immarg,
    i32, float, FP, T1, ANY, ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY
image.[gather4.cl.2darray gather4.cl.cube gather4.l.2darray gather4.l.cube sample.l.2darray sample.l.3d
    sample.l.cube]: (i32 immarg, FP, T1, T1, T1, ANY, ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY
image.[gather4.cl.o.2d gather4.l.o.2d gather4.lz.o.2darray gather4.lz.o.cube gather4.o.2darray gather4.o.cube
    sample.l.o.1darray sample.l.o.2d sample.lz.o.2darray sample.lz.o.3d sample.lz.o.cube]: (i32 immarg, i32,
    FP, T1, T1, ANY, ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY
image.[gather4.cl.o.2darray gather4.cl.o.cube gather4.l.o.2darray gather4.l.o.cube sample.l.o.2darray
    sample.l.o.3d sample.l.o.cube]: (i32 immarg, i32, FP, T1, T1, T1, ANY, ANY, i1 immarg, i32 immarg, i32
    immarg) -> ANY
image.[gather4.lz.o.2d gather4.o.2d sample.l.o.1d sample.lz.o.1darray sample.lz.o.2d]: (i32 immarg, i32, FP,
    T1, ANY, ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY
image.load.1d: (i32 immarg, INT, ANY, i32 immarg, i32 immarg) -> ANY
image.[load.1darray load.2d load.mip.1d]: (i32 immarg, INT, T1, ANY, i32 immarg, i32 immarg) -> ANY
image.[load.2darray load.2dmsaa load.3d load.cube load.mip.1darray load.mip.2d msaa.load.2dmsaa
    msaa.load.x.2dmsaa]: (i32 immarg, INT, T1, T1, ANY, i32 immarg, i32 immarg) -> ANY
image.[load.2darraymsaa load.mip.2darray load.mip.3d load.mip.cube msaa.load.2darraymsaa
    msaa.load.x.2darraymsaa]: (i32 immarg, INT, T1, T1, T1, ANY, i32 immarg, i32 immarg) -> ANY
image.[sample.c.cd.1d sample.c.d.1d]: (i32 immarg, float, FP, T1, FP, ANY, ANY, i1 immarg, i32 immarg, i32
    immarg) -> ANY
image.[sample.c.cd.1darray sample.c.cd.cl.1d sample.c.d.1darray sample.c.d.cl.1d]: (i32 immarg, float, FP, T1,
    FP, T2, ANY, ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY
image.[sample.c.cd.2d sample.c.d.2d]: (i32 immarg, float, FP, T1, T1, T1, FP, T2, ANY, ANY, i1 immarg, i32
    immarg, i32 immarg) -> ANY
image.[sample.c.cd.2darray sample.c.cd.cl.2d sample.c.cd.cube sample.c.d.2darray sample.c.d.cl.2d
    sample.c.d.cube]: (i32 immarg, float, FP, T1, T1, T1, FP, T2, T2, ANY, ANY, i1 immarg, i32 immarg, i32
    immarg) -> ANY
image.[sample.c.cd.3d sample.c.d.3d]: (i32 immarg, float, FP, T1, T1, T1, T1, T1, FP, T2, T2, ANY, ANY, i1
    immarg, i32 immarg, i32 immarg) -> ANY
image.[sample.c.cd.cl.1darray sample.c.d.cl.1darray]: (i32 immarg, float, FP, T1, FP, T2, T2, ANY, ANY, i1
    immarg, i32 immarg, i32 immarg) -> ANY
image.[sample.c.cd.cl.2darray sample.c.cd.cl.cube sample.c.d.cl.2darray sample.c.d.cl.cube]: (i32 immarg,
    float, FP, T1, T1, T1, FP, T2, T2, T2, ANY, ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY
image.[sample.c.cd.cl.3d sample.c.d.cl.3d]: (i32 immarg, float, FP, T1, T1, T1, T1, T1, FP, T2, T2, T2, ANY,
    ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY
image.[sample.c.cd.cl.o.1d sample.c.cd.o.1darray sample.c.d.cl.o.1d sample.c.d.o.1darray]: (i32 immarg, i32,
    float, FP, T1, FP, T2, ANY, ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY
image.[sample.c.cd.cl.o.1darray sample.c.d.cl.o.1darray]: (i32 immarg, i32, float, FP, T1, FP, T2, T2, ANY,
    ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY
image.[sample.c.cd.cl.o.2d sample.c.cd.o.2darray sample.c.cd.o.cube sample.c.d.cl.o.2d sample.c.d.o.2darray
    sample.c.d.o.cube]: (i32 immarg, i32, float, FP, T1, T1, T1, FP, T2, T2, ANY, ANY, i1 immarg, i32 immarg,
    i32 immarg) -> ANY
image.[sample.c.cd.cl.o.2darray sample.c.cd.cl.o.cube sample.c.d.cl.o.2darray sample.c.d.cl.o.cube]: (i32
    immarg, i32, float, FP, T1, T1, T1, FP, T2, T2, T2, ANY, ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY
image.[sample.c.cd.cl.o.3d sample.c.d.cl.o.3d]: (i32 immarg, i32, float, FP, T1, T1, T1, T1, T1, FP, T2, T2,
    T2, ANY, ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY
image.[sample.c.cd.o.1d sample.c.d.o.1d]: (i32 immarg, i32, float, FP, T1, FP, ANY, ANY, i1 immarg, i32
    immarg, i32 immarg) -> ANY
image.[sample.c.cd.o.2d sample.c.d.o.2d]: (i32 immarg, i32, float, FP, T1, T1, T1, FP, T2, ANY, ANY, i1
    immarg, i32 immarg, i32 immarg) -> ANY
image.[sample.c.cd.o.3d sample.c.d.o.3d]: (i32 immarg, i32, float, FP, T1, T1, T1, T1, T1, FP, T2, T2, ANY,
    ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY
image.sample.c.lz.1d: (i32 immarg, float, FP, ANY, ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY
image.sample.c.lz.o.1d: (i32 immarg, i32, float, FP, ANY, ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY
image.[sample.cd.1d sample.d.1d]: (i32 immarg, FP, T1, FP, ANY, ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY
image.[sample.cd.1darray sample.cd.cl.1d sample.d.1darray sample.d.cl.1d]: (i32 immarg, FP, T1, FP, T2, ANY,
    ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY
image.[sample.cd.2d sample.d.2d]: (i32 immarg, FP, T1, T1, T1, FP, T2, ANY, ANY, i1 immarg, i32 immarg, i32
    immarg) -> ANY
image.[sample.cd.2darray sample.cd.cl.2d sample.cd.cube sample.d.2darray sample.d.cl.2d sample.d.cube]: (i32
    immarg, FP, T1, T1, T1, FP, T2, T2, ANY, ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY
image.[sample.cd.3d sample.d.3d]: (i32 immarg, FP, T1, T1, T1, T1, T1, FP, T2, T2, ANY, ANY, i1 immarg, i32
    immarg, i32 immarg) -> ANY
image.[sample.cd.cl.1darray sample.d.cl.1darray]: (i32 immarg, FP, T1, FP, T2, T2, ANY, ANY, i1 immarg, i32
    immarg, i32 immarg) -> ANY
image.[sample.cd.cl.2darray sample.cd.cl.cube sample.d.cl.2darray sample.d.cl.cube]: (i32 immarg, FP, T1, T1,
    T1, FP, T2, T2, T2, ANY, ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY
image.[sample.cd.cl.3d sample.d.cl.3d]: (i32 immarg, FP, T1, T1, T1, T1, T1, FP, T2, T2, T2, ANY, ANY, i1
    immarg, i32 immarg, i32 immarg) -> ANY
image.[sample.cd.cl.o.1d sample.cd.o.1darray sample.d.cl.o.1d sample.d.o.1darray]: (i32 immarg, i32, FP, T1,
    FP, T2, ANY, ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY
image.[sample.cd.cl.o.1darray sample.d.cl.o.1darray]: (i32 immarg, i32, FP, T1, FP, T2, T2, ANY, ANY, i1
    immarg, i32 immarg, i32 immarg) -> ANY
image.[sample.cd.cl.o.2d sample.cd.o.2darray sample.cd.o.cube sample.d.cl.o.2d sample.d.o.2darray
    sample.d.o.cube]: (i32 immarg, i32, FP, T1, T1, T1, FP, T2, T2, ANY, ANY, i1 immarg, i32 immarg, i32
    immarg) -> ANY
image.[sample.cd.cl.o.2darray sample.cd.cl.o.cube sample.d.cl.o.2darray sample.d.cl.o.cube]: (i32 immarg, i32,
    FP, T1, T1, T1, FP, T2, T2, T2, ANY, ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY
image.[sample.cd.cl.o.3d sample.d.cl.o.3d]: (i32 immarg, i32, FP, T1, T1, T1, T1, T1, FP, T2, T2, T2, ANY,
    ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY
image.[sample.cd.o.1d sample.d.o.1d]: (i32 immarg, i32, FP, T1, FP, ANY, ANY, i1 immarg, i32 immarg, i32
    immarg) -> ANY
image.[sample.cd.o.2d sample.d.o.2d]: (i32 immarg, i32, FP, T1, T1, T1, FP, T2, ANY, ANY, i1 immarg, i32
    immarg, i32 immarg) -> ANY
image.[sample.cd.o.3d sample.d.o.3d]: (i32 immarg, i32, FP, T1, T1, T1, T1, T1, FP, T2, T2, ANY, ANY, i1
    immarg, i32 immarg, i32 immarg) -> ANY
image.sample.lz.1d: (i32 immarg, FP, ANY, ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY
image.sample.lz.o.1d: (i32 immarg, i32, FP, ANY, ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY
raw.[buffer.load buffer.load.format]: (v4i32, i32, i32, i32 immarg) -> ANY
raw.tbuffer.load: (v4i32, i32, i32, i32 immarg, i32 immarg) -> ANY
struct.[buffer.load buffer.load.format]: (v4i32, i32, i32, i32, i32 immarg) -> ANY
struct.tbuffer.load: (v4i32, i32, i32, i32, i32 immarg, i32 immarg) -> ANY

# QUIET willreturn memory(write)
image.store.1d: (FP, i32 immarg, INT, ANY, i32 immarg, i32 immarg)
image.[store.1darray store.2d store.mip.1d]: (FP, i32 immarg, INT, T1, ANY, i32 immarg, i32 immarg)
image.[store.2darray store.2dmsaa store.3d store.cube store.mip.1darray store.mip.2d]: (FP, i32 immarg, INT,
    T1, T1, ANY, i32 immarg, i32 immarg)
image.[store.2darraymsaa store.mip.2darray store.mip.3d store.mip.cube]: (FP, i32 immarg, INT, T1, T1, T1,
    ANY, i32 immarg, i32 immarg)
raw.buffer.store: (ANY, v4i32, i32, i32, i32 immarg)
raw.buffer.store.format: (FP, v4i32, i32, i32, i32 immarg)
raw.tbuffer.store: (ANY, v4i32, i32, i32, i32 immarg, i32 immarg)
struct.[buffer.store buffer.store.format]: (ANY, v4i32, i32, i32, i32, i32 immarg)
struct.tbuffer.store: (ANY, v4i32, i32, i32, i32, i32 immarg, i32 immarg)

# cold convergent nocallback nofree noreturn nounwind
endpgm: ()

# convergent QUIET willreturn
image.sample.1d.nortn: (i32 immarg, FP, ANY, ANY, i1 immarg, i32 immarg, i32 immarg)
image.[sample.1darray.nortn sample.2d.nortn sample.cl.1d.nortn]: (i32 immarg, FP, T0, ANY, ANY, i1 immarg, i32
    immarg, i32 immarg)
image.[sample.2darray.nortn sample.3d.nortn sample.cl.1darray.nortn sample.cl.2d.nortn sample.cube.nortn]:
    (i32 immarg, FP, T0, T0, ANY, ANY, i1 immarg, i32 immarg, i32 immarg)
image.sample.b.1d.nortn: (i32 immarg, FP, FP, ANY, ANY, i1 immarg, i32 immarg, i32 immarg)
image.[sample.b.1darray.nortn sample.b.2d.nortn sample.b.cl.1d.nortn]: (i32 immarg, FP, FP, T1, ANY, ANY, i1
    immarg, i32 immarg, i32 immarg)
image.[sample.b.2darray.nortn sample.b.3d.nortn sample.b.cl.1darray.nortn sample.b.cl.2d.nortn
    sample.b.cube.nortn]: (i32 immarg, FP, FP, T1, T1, ANY, ANY, i1 immarg, i32 immarg, i32 immarg)
image.[sample.b.cl.2darray.nortn sample.b.cl.3d.nortn sample.b.cl.cube.nortn]: (i32 immarg, FP, FP, T1, T1,
    T1, ANY, ANY, i1 immarg, i32 immarg, i32 immarg)
image.[sample.b.cl.o.1d.nortn sample.b.o.1darray.nortn sample.b.o.2d.nortn]: (i32 immarg, i32, FP, FP, T1,
    ANY, ANY, i1 immarg, i32 immarg, i32 immarg)
image.[sample.b.cl.o.1darray.nortn sample.b.cl.o.2d.nortn sample.b.o.2darray.nortn sample.b.o.3d.nortn
    sample.b.o.cube.nortn]: (i32 immarg, i32, FP, FP, T1, T1, ANY, ANY, i1 immarg, i32 immarg, i32 immarg)
image.[sample.b.cl.o.2darray.nortn sample.b.cl.o.3d.nortn sample.b.cl.o.cube.nortn]: (i32 immarg, i32, FP, FP,
    T1, T1, T1, ANY, ANY, i1 immarg, i32 immarg, i32 immarg)
image.sample.b.o.1d.nortn: (i32 immarg, i32, FP, FP, ANY, ANY, i1 immarg, i32 immarg, i32 immarg)
image.sample.c.1d.nortn: (i32 immarg, float, FP, ANY, ANY, i1 immarg, i32 immarg, i32 immarg)
image.[sample.c.1darray.nortn sample.c.2d.nortn sample.c.cl.1d.nortn]: (i32 immarg, float, FP, T0, ANY, ANY,
    i1 immarg, i32 immarg, i32 immarg)
image.[sample.c.2darray.nortn sample.c.3d.nortn sample.c.cl.1darray.nortn sample.c.cl.2d.nortn
    sample.c.cube.nortn]: (i32 immarg, float, FP, T0, T0, ANY, ANY, i1 immarg, i32 immarg, i32 immarg)
image.sample.c.b.1d.nortn: (i32 immarg, FP, float, FP, ANY, ANY, i1 immarg, i32 immarg, i32 immarg)
image.[sample.c.b.1darray.nortn sample.c.b.2d.nortn sample.c.b.cl.1d.nortn]: (i32 immarg, FP, float, FP, T1,
    ANY, ANY, i1 immarg, i32 immarg, i32 immarg)
image.[sample.c.b.2darray.nortn sample.c.b.3d.nortn sample.c.b.cl.1darray.nortn sample.c.b.cl.2d.nortn
    sample.c.b.cube.nortn]: (i32 immarg, FP, float, FP, T1, T1, ANY, ANY, i1 immarg, i32 immarg, i32 immarg)
image.[sample.c.b.cl.2darray.nortn sample.c.b.cl.3d.nortn sample.c.b.cl.cube.nortn]: (i32 immarg, FP, float,
    FP, T1, T1, T1, ANY, ANY, i1 immarg, i32 immarg, i32 immarg)
image.[sample.c.b.cl.o.1d.nortn sample.c.b.o.1darray.nortn sample.c.b.o.2d.nortn]: (i32 immarg, i32, FP,
    float, FP, T1, ANY, ANY, i1 immarg, i32 immarg, i32 immarg)
image.[sample.c.b.cl.o.1darray.nortn sample.c.b.cl.o.2d.nortn sample.c.b.o.2darray.nortn sample.c.b.o.3d.nortn
    sample.c.b.o.cube.nortn]: (i32 immarg, i32, FP, float, FP, T1, T1, ANY, ANY, i1 immarg, i32 immarg, i32
    immarg)
image.[sample.c.b.cl.o.2darray.nortn sample.c.b.cl.o.3d.nortn sample.c.b.cl.o.cube.nortn]: (i32 immarg, i32,
    FP, float, FP, T1, T1, T1, ANY, ANY, i1 immarg, i32 immarg, i32 immarg)
image.sample.c.b.o.1d.nortn: (i32 immarg, i32, FP, float, FP, ANY, ANY, i1 immarg, i32 immarg, i32 immarg)
image.[sample.c.cl.2darray.nortn sample.c.cl.3d.nortn sample.c.cl.cube.nortn]: (i32 immarg, float, FP, T0, T0,
    T0, ANY, ANY, i1 immarg, i32 immarg, i32 immarg)
image.[sample.c.cl.o.1d.nortn sample.c.o.1darray.nortn sample.c.o.2d.nortn]: (i32 immarg, i32, float, FP, T0,
    ANY, ANY, i1 immarg, i32 immarg, i32 immarg)
image.[sample.c.cl.o.1darray.nortn sample.c.cl.o.2d.nortn sample.c.o.2darray.nortn sample.c.o.3d.nortn
    sample.c.o.cube.nortn]: (i32 immarg, i32, float, FP, T0, T0, ANY, ANY, i1 immarg, i32 immarg, i32 immarg)
image.[sample.c.cl.o.2darray.nortn sample.c.cl.o.3d.nortn sample.c.cl.o.cube.nortn]: (i32 immarg, i32, float,
    FP, T0, T0, T0, ANY, ANY, i1 immarg, i32 immarg, i32 immarg)
image.sample.c.o.1d.nortn: (i32 immarg, i32, float, FP, ANY, ANY, i1 immarg, i32 immarg, i32 immarg)
image.[sample.cl.2darray.nortn sample.cl.3d.nortn sample.cl.cube.nortn]: (i32 immarg, FP, T0, T0, T0, ANY,
    ANY, i1 immarg, i32 immarg, i32 immarg)
image.[sample.cl.o.1d.nortn sample.o.1darray.nortn sample.o.2d.nortn]: (i32 immarg, i32, FP, T0, ANY, ANY, i1
    immarg, i32 immarg, i32 immarg)
image.[sample.cl.o.1darray.nortn sample.cl.o.2d.nortn sample.o.2darray.nortn sample.o.3d.nortn
    sample.o.cube.nortn]: (i32 immarg, i32, FP, T0, T0, ANY, ANY, i1 immarg, i32 immarg, i32 immarg)
image.[sample.cl.o.2darray.nortn sample.cl.o.3d.nortn sample.cl.o.cube.nortn]: (i32 immarg, i32, FP, T0, T0,
    T0, ANY, ANY, i1 immarg, i32 immarg, i32 immarg)
image.sample.o.1d.nortn: (i32 immarg, i32, FP, ANY, ANY, i1 immarg, i32 immarg, i32 immarg)

# convergent QUIET willreturn memory(none)
image.getlod.1d: (i32 immarg, FP, ANY, ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY
image.[getlod.1darray getlod.2d]: (i32 immarg, FP, T1, ANY, ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY
image.[getlod.2darray getlod.3d getlod.cube]: (i32 immarg, FP, T1, T1, ANY, ANY, i1 immarg, i32 immarg, i32
    immarg) -> ANY
s.bitreplicate: (i32) -> i64
s.[quadmask wqm]: (INT) -> INT
wave.shuffle: (T0, i32) -> ANY

# convergent QUIET willreturn memory(read)
image.sample.1d: (i32 immarg, FP, ANY, ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY
image.[sample.1darray sample.2d sample.cl.1d]: (i32 immarg, FP, T1, ANY, ANY, i1 immarg, i32 immarg, i32
    immarg) -> ANY
image.[sample.2darray sample.3d sample.cl.1darray sample.cl.2d sample.cube]: (i32 immarg, FP, T1, T1, ANY,
    ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY
image.sample.b.1d: (i32 immarg, FP, FP, ANY, ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY
image.[sample.b.1darray sample.b.2d sample.b.cl.1d]: (i32 immarg, FP, FP, T2, ANY, ANY, i1 immarg, i32 immarg,
    i32 immarg) -> ANY
image.[sample.b.2darray sample.b.3d sample.b.cl.1darray sample.b.cl.2d sample.b.cube]: (i32 immarg, FP, FP,
    T2, T2, ANY, ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY
image.[sample.b.cl.2darray sample.b.cl.3d sample.b.cl.cube]: (i32 immarg, FP, FP, T2, T2, T2, ANY, ANY, i1
    immarg, i32 immarg, i32 immarg) -> ANY
image.[sample.b.cl.o.1d sample.b.o.1darray sample.b.o.2d]: (i32 immarg, i32, FP, FP, T2, ANY, ANY, i1 immarg,
    i32 immarg, i32 immarg) -> ANY
image.[sample.b.cl.o.1darray sample.b.cl.o.2d sample.b.o.2darray sample.b.o.3d sample.b.o.cube]: (i32 immarg,
    i32, FP, FP, T2, T2, ANY, ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY
image.[sample.b.cl.o.2darray sample.b.cl.o.3d sample.b.cl.o.cube]: (i32 immarg, i32, FP, FP, T2, T2, T2, ANY,
    ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY
image.sample.b.o.1d: (i32 immarg, i32, FP, FP, ANY, ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY
image.sample.c.1d: (i32 immarg, float, FP, ANY, ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY
image.[sample.c.1darray sample.c.2d sample.c.cl.1d]: (i32 immarg, float, FP, T1, ANY, ANY, i1 immarg, i32
    immarg, i32 immarg) -> ANY
image.[sample.c.2darray sample.c.3d sample.c.cl.1darray sample.c.cl.2d sample.c.cube]: (i32 immarg, float, FP,
    T1, T1, ANY, ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY
image.sample.c.b.1d: (i32 immarg, FP, float, FP, ANY, ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY
image.[sample.c.b.1darray sample.c.b.2d sample.c.b.cl.1d]: (i32 immarg, FP, float, FP, T2, ANY, ANY, i1
    immarg, i32 immarg, i32 immarg) -> ANY
image.[sample.c.b.2darray sample.c.b.3d sample.c.b.cl.1darray sample.c.b.cl.2d sample.c.b.cube]: (i32 immarg,
    FP, float, FP, T2, T2, ANY, ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY
image.[sample.c.b.cl.2darray sample.c.b.cl.3d sample.c.b.cl.cube]: (i32 immarg, FP, float, FP, T2, T2, T2,
    ANY, ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY
image.[sample.c.b.cl.o.1d sample.c.b.o.1darray sample.c.b.o.2d]: (i32 immarg, i32, FP, float, FP, T2, ANY,
    ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY
image.[sample.c.b.cl.o.1darray sample.c.b.cl.o.2d sample.c.b.o.2darray sample.c.b.o.3d sample.c.b.o.cube]:
    (i32 immarg, i32, FP, float, FP, T2, T2, ANY, ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY
image.[sample.c.b.cl.o.2darray sample.c.b.cl.o.3d sample.c.b.cl.o.cube]: (i32 immarg, i32, FP, float, FP, T2,
    T2, T2, ANY, ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY
image.sample.c.b.o.1d: (i32 immarg, i32, FP, float, FP, ANY, ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY
image.[sample.c.cl.2darray sample.c.cl.3d sample.c.cl.cube]: (i32 immarg, float, FP, T1, T1, T1, ANY, ANY, i1
    immarg, i32 immarg, i32 immarg) -> ANY
image.[sample.c.cl.o.1d sample.c.o.1darray sample.c.o.2d]: (i32 immarg, i32, float, FP, T1, ANY, ANY, i1
    immarg, i32 immarg, i32 immarg) -> ANY
image.[sample.c.cl.o.1darray sample.c.cl.o.2d sample.c.o.2darray sample.c.o.3d sample.c.o.cube]: (i32 immarg,
    i32, float, FP, T1, T1, ANY, ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY
image.[sample.c.cl.o.2darray sample.c.cl.o.3d sample.c.cl.o.cube]: (i32 immarg, i32, float, FP, T1, T1, T1,
    ANY, ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY
image.sample.c.o.1d: (i32 immarg, i32, float, FP, ANY, ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY
image.[sample.cl.2darray sample.cl.3d sample.cl.cube]: (i32 immarg, FP, T1, T1, T1, ANY, ANY, i1 immarg, i32
    immarg, i32 immarg) -> ANY
image.[sample.cl.o.1d sample.o.1darray sample.o.2d]: (i32 immarg, i32, FP, T1, ANY, ANY, i1 immarg, i32
    immarg, i32 immarg) -> ANY
image.[sample.cl.o.1darray sample.cl.o.2d sample.o.2darray sample.o.3d sample.o.cube]: (i32 immarg, i32, FP,
    T1, T1, ANY, ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY
image.[sample.cl.o.2darray sample.cl.o.3d sample.cl.o.cube]: (i32 immarg, i32, FP, T1, T1, T1, ANY, ANY, i1
    immarg, i32 immarg, i32 immarg) -> ANY
image.sample.o.1d: (i32 immarg, i32, FP, ANY, ANY, i1 immarg, i32 immarg, i32 immarg) -> ANY

# convergent nocallback nocreateundeforpoison nofree nosync nounwind willreturn memory(none)
cvt.[scale.pk16.bf16.bf6 scale.pk16.bf16.fp6]: (v3i32, i32, i32 immarg range(i32 0, 16)) -> v16bf16
cvt.[scale.pk16.f16.bf6 scale.pk16.f16.fp6]: (v3i32, i32, i32 immarg range(i32 0, 16)) -> v16f16
cvt.[scale.pk16.f32.bf6 scale.pk16.f32.fp6]: (v3i32, i32, i32 immarg range(i32 0, 16)) -> v16f32
cvt.[scale.pk8.bf16.bf8 scale.pk8.bf16.fp8]: (v2i32, i32, i32 immarg range(i32 0, 16)) -> v8bf16
cvt.scale.pk8.bf16.fp4: (i32, i32, i32 immarg range(i32 0, 16)) -> v8bf16
cvt.[scale.pk8.f16.bf8 scale.pk8.f16.fp8]: (v2i32, i32, i32 immarg range(i32 0, 16)) -> v8f16
cvt.scale.pk8.f16.fp4: (i32, i32, i32 immarg range(i32 0, 16)) -> v8f16
cvt.[scale.pk8.f32.bf8 scale.pk8.f32.fp8]: (v2i32, i32, i32 immarg range(i32 0, 16)) -> v8f32
cvt.scale.pk8.f32.fp4: (i32, i32, i32 immarg range(i32 0, 16)) -> v8f32
mfma.[f32.16x16x16bf16.1k f32.4x4x4bf16.1k]: (v4i16, v4i16, v4f32, i32 immarg, i32 immarg, i32 immarg) ->
    v4f32
mfma.[f32.16x16x16f16 f32.4x4x4f16]: (v4f16, v4f16, v4f32, i32 immarg, i32 immarg, i32 immarg) -> v4f32
mfma.[f32.16x16x1f32 f32.32x32x2f32]: (float, float, v16f32, i32 immarg, i32 immarg, i32 immarg) -> v16f32
mfma.[f32.16x16x2bf16 f32.32x32x4bf16]: (v2i16, v2i16, v16f32, i32 immarg, i32 immarg, i32 immarg) -> v16f32
mfma.f32.16x16x32.bf16: (v8bf16, v8bf16, v4f32, i32 immarg, i32 immarg, i32 immarg) -> v4f32
mfma.[f32.16x16x32.bf8.bf8 f32.16x16x32.bf8.fp8 f32.16x16x32.fp8.bf8 f32.16x16x32.fp8.fp8]: (i64, i64, v4f32,
    i32 immarg, i32 immarg, i32 immarg) -> v4f32
mfma.f32.16x16x32.f16: (v8f16, v8f16, v4f32, i32 immarg, i32 immarg, i32 immarg) -> v4f32
mfma.[f32.16x16x4bf16.1k f32.32x32x8bf16.1k]: (v4i16, v4i16, v16f32, i32 immarg, i32 immarg, i32 immarg) ->
    v16f32
mfma.[f32.16x16x4f16 f32.32x32x8f16]: (v4f16, v4f16, v16f32, i32 immarg, i32 immarg, i32 immarg) -> v16f32
mfma.[f32.16x16x4f32 f32.4x4x1f32]: (float, float, v4f32, i32 immarg, i32 immarg, i32 immarg) -> v4f32
mfma.f32.16x16x8.xf32: (v2f32, v2f32, v4f32, i32 immarg, i32 immarg, i32 immarg) -> v4f32
mfma.[f32.16x16x8bf16 f32.4x4x2bf16]: (v2i16, v2i16, v4f32, i32 immarg, i32 immarg, i32 immarg) -> v4f32
mfma.f32.32x32x16.bf16: (v8bf16, v8bf16, v16f32, i32 immarg, i32 immarg, i32 immarg) -> v16f32
mfma.[f32.32x32x16.bf8.bf8 f32.32x32x16.bf8.fp8 f32.32x32x16.fp8.bf8 f32.32x32x16.fp8.fp8]: (i64, i64, v16f32,
    i32 immarg, i32 immarg, i32 immarg) -> v16f32
mfma.f32.32x32x16.f16: (v8f16, v8f16, v16f32, i32 immarg, i32 immarg, i32 immarg) -> v16f32
mfma.f32.32x32x1f32: (float, float, v32f32, i32 immarg, i32 immarg, i32 immarg) -> v32f32
mfma.f32.32x32x2bf16: (v2i16, v2i16, v32f32, i32 immarg, i32 immarg, i32 immarg) -> v32f32
mfma.f32.32x32x4.xf32: (v2f32, v2f32, v16f32, i32 immarg, i32 immarg, i32 immarg) -> v16f32
mfma.f32.32x32x4bf16.1k: (v4i16, v4i16, v32f32, i32 immarg, i32 immarg, i32 immarg) -> v32f32
mfma.f32.32x32x4f16: (v4f16, v4f16, v32f32, i32 immarg, i32 immarg, i32 immarg) -> v32f32
mfma.f64.16x16x4f64: (double, double, v4f64, i32 immarg, i32 immarg, i32 immarg) -> v4f64
mfma.f64.4x4x4f64: (double, double, double, i32 immarg, i32 immarg, i32 immarg) -> double
mfma.[i32.16x16x16i8 i32.4x4x4i8]: (i32, i32, v4i32, i32 immarg, i32 immarg, i32 immarg) -> v4i32
mfma.i32.16x16x32.i8: (i64, i64, v4i32, i32 immarg, i32 immarg, i32 immarg) -> v4i32
mfma.[i32.16x16x4i8 i32.32x32x8i8]: (i32, i32, v16i32, i32 immarg, i32 immarg, i32 immarg) -> v16i32
mfma.i32.16x16x64.i8: (v4i32, v4i32, v4i32, i32 immarg, i32 immarg, i32 immarg) -> v4i32
mfma.i32.32x32x16.i8: (i64, i64, v16i32, i32 immarg, i32 immarg, i32 immarg) -> v16i32
mfma.i32.32x32x32.i8: (v4i32, v4i32, v16i32, i32 immarg, i32 immarg, i32 immarg) -> v16i32
mfma.i32.32x32x4i8: (i32, i32, v32i32, i32 immarg, i32 immarg, i32 immarg) -> v32i32
smfmac.[f32.16x16x128.bf8.bf8 f32.16x16x128.bf8.fp8 f32.16x16x128.fp8.bf8 f32.16x16x128.fp8.fp8]: (v4i32,
    v8i32, v4f32, i32, i32 immarg, i32 immarg) -> v4f32
smfmac.f32.16x16x32.bf16: (v4i16, v8i16, v4f32, i32, i32 immarg, i32 immarg) -> v4f32
smfmac.f32.16x16x32.f16: (v4f16, v8f16, v4f32, i32, i32 immarg, i32 immarg) -> v4f32
smfmac.f32.16x16x64.bf16: (v8bf16, v16bf16, v4f32, i32, i32 immarg, i32 immarg) -> v4f32
smfmac.[f32.16x16x64.bf8.bf8 f32.16x16x64.bf8.fp8 f32.16x16x64.fp8.bf8 f32.16x16x64.fp8.fp8]: (v2i32, v4i32,
    v4f32, i32, i32 immarg, i32 immarg) -> v4f32
smfmac.f32.16x16x64.f16: (v8f16, v16f16, v4f32, i32, i32 immarg, i32 immarg) -> v4f32
smfmac.f32.32x32x16.bf16: (v4i16, v8i16, v16f32, i32, i32 immarg, i32 immarg) -> v16f32
smfmac.f32.32x32x16.f16: (v4f16, v8f16, v16f32, i32, i32 immarg, i32 immarg) -> v16f32
smfmac.f32.32x32x32.bf16: (v8bf16, v16bf16, v16f32, i32, i32 immarg, i32 immarg) -> v16f32
smfmac.[f32.32x32x32.bf8.bf8 f32.32x32x32.bf8.fp8 f32.32x32x32.fp8.bf8 f32.32x32x32.fp8.fp8]: (v2i32, v4i32,
    v16f32, i32, i32 immarg, i32 immarg) -> v16f32
smfmac.f32.32x32x32.f16: (v8f16, v16f16, v16f32, i32, i32 immarg, i32 immarg) -> v16f32
smfmac.[f32.32x32x64.bf8.bf8 f32.32x32x64.bf8.fp8 f32.32x32x64.fp8.bf8 f32.32x32x64.fp8.fp8]: (v4i32, v8i32,
    v16f32, i32, i32 immarg, i32 immarg) -> v16f32
smfmac.i32.16x16x128.i8: (v4i32, v8i32, v4i32, i32, i32 immarg, i32 immarg) -> v4i32
smfmac.i32.16x16x64.i8: (v2i32, v4i32, v4i32, i32, i32 immarg, i32 immarg) -> v4i32
smfmac.i32.32x32x32.i8: (v2i32, v4i32, v16i32, i32, i32 immarg, i32 immarg) -> v16i32
smfmac.i32.32x32x64.i8: (v4i32, v8i32, v16i32, i32, i32 immarg, i32 immarg) -> v16i32

# convergent nocallback nocreateundeforpoison nofree nounwind willreturn memory(none)
ballot: (i1) -> INT
inverse.ballot: (INT) -> i1
readfirstlane: (T0) -> ANY
wmma.[bf16.16x16x16.bf16 bf16.16x16x16.bf16.tied]: (INT, T1, T0, i1 immarg) -> INT
wmma.[f16.16x16x128.bf8.bf8 f16.16x16x128.bf8.fp8 f16.16x16x128.fp8.bf8 f16.16x16x128.fp8.fp8
    f16.16x16x64.bf8.bf8 f16.16x16x64.bf8.fp8 f16.16x16x64.fp8.bf8 f16.16x16x64.fp8.fp8 f32.16x16x128.bf8.bf8
    f32.16x16x128.bf8.fp8 f32.16x16x128.fp8.bf8 f32.16x16x128.fp8.fp8 f32.16x16x64.bf8.bf8
    f32.16x16x64.bf8.fp8 f32.16x16x64.fp8.bf8 f32.16x16x64.fp8.fp8]: (INT, T1, i16 immarg, T0, i1 immarg, i1
    immarg) -> FP
wmma.[f16.16x16x16.f16 f16.16x16x16.f16.tied]: (FP, T1, T0, i1 immarg) -> FP
wmma.[f32.16x16x16.bf16 f32.16x16x16.bf8.bf8 f32.16x16x16.bf8.fp8 f32.16x16x16.fp8.bf8 f32.16x16x16.fp8.fp8]:
    (INT, T1, T0) -> FP
wmma.f32.16x16x16.f16: (FP, T1, T0) -> FP
wmma.f32.32x16x128.f4: (INT, INT, i16 immarg, T0) -> FP
wmma.[i32.16x16x16.iu4 i32.16x16x16.iu8 i32.16x16x32.iu4]: (i1 immarg, INT, i1 immarg, T1, T0, i1 immarg) ->
    INT
wmma.i32.16x16x64.iu8: (i1 immarg, INT, i1 immarg, T1, T0, i1 immarg, i1 immarg, i1 immarg) -> INT
wmma.scale.f32.32x16x128.f4: (INT, INT, i16 immarg, T0, i32 immarg, i32 immarg, i32, i32 immarg, i32 immarg,
    i32, i1 immarg, i1 immarg) -> FP
wmma.scale16.f32.32x16x128.f4: (INT, INT, i16 immarg, T0, i32 immarg, i32 immarg, i64, i32 immarg, i32 immarg,
    i64, i1 immarg, i1 immarg) -> FP

# convergent nocallback nofree nounwind speculatable willreturn memory(none)
strict.[wqm wwm] wwm: (T0) -> ANY

# convergent nocallback nofree nounwind willreturn
iglp.opt s.barrier.signal sched.barrier: (i32 immarg)
init.exec: (i64 immarg)
s.[barrier cluster.barrier] wave.barrier: ()
s.[barrier.init barrier.signal.var]: (p3, i32)
s.[barrier.join wakeup.barrier]: (p3)
s.[barrier.leave barrier.wait]: (i16 immarg)
s.barrier.signal.isfirst: (i32 immarg) -> i1
s.get.barrier.state: (i32) -> i32
s.get.named.barrier.state: (p3) -> i32
sched.group.barrier: (i32 immarg, i32 immarg, i32 immarg)

# convergent nocallback nofree nounwind willreturn memory(argmem: read)
cluster.[load.b128 load.b32 load.b64]: (p1 readonly captures(none), i32 immarg, i32) -> ANY
ds.[load.tr16.b128 load.tr4.b64 load.tr6.b96 load.tr8.b64 read.tr16.b64 read.tr4.b64 read.tr6.b96
    read.tr8.b64]: (p3 captures(none)) -> ANY
flat.[load.monitor.b128 load.monitor.b32 load.monitor.b64]: (ptr readonly captures(none), i32 immarg) -> ANY
global.[load.monitor.b128 load.monitor.b32 load.monitor.b64]: (p1 readonly captures(none), i32 immarg) -> ANY
global.[load.tr.b128 load.tr.b64 load.tr4.b64 load.tr6.b96]: (p1 captures(none)) -> ANY

# convergent nocallback nofree nounwind willreturn memory(argmem: readwrite)
ds.[append consume]: (PTR align 4 captures(none), i1 immarg) -> i32

# convergent nocallback nofree nounwind willreturn memory(argmem: readwrite, inaccessiblemem: readwrite)
tensor.[load.to.lds store.from.lds]: (v4i32, v8i32, v4i32, v4i32, i32 immarg)
tensor.[load.to.lds.d2 store.from.lds.d2]: (v4i32, v8i32, i32 immarg)

# convergent nocallback nofree nounwind willreturn memory(inaccessiblemem: readwrite)
ds.[gws.barrier gws.sema.br]: (i32, i32)
ds.[gws.sema.p gws.sema.release.all gws.sema.v]: (i32)

# convergent nocallback nofree nounwind willreturn memory(inaccessiblemem: write)
ds.gws.init: (i32, i32)

# convergent nocallback nofree nounwind willreturn memory(none)
ds.[bpermute bpermute.fi.b32 permute] permlane.idx.gen: (i32, i32) -> i32
ds.swizzle: (i32, i32 immarg) -> i32
fcmp: (FP, T1, i32 immarg) -> INT
icmp: (INT, T1, i32 immarg) -> INT
mov.dpp: (T0, i32 immarg, i32 immarg, i32 immarg, i1 immarg) -> INT
mov.dpp8 wave.[reduce.add reduce.and reduce.fadd reduce.fmax reduce.fmin reduce.fsub reduce.max reduce.min
    reduce.or reduce.sub reduce.umax reduce.umin reduce.xor]: (T0, i32 immarg) -> ANY
permlane.[bcast down up xor]: (i32, i32, i32) -> i32
permlane16 permlanex16: (T0, T0, i32, i32, i1 immarg, i1 immarg) -> ANY
permlane16.swap permlane32.swap: (i32, i32, i1 immarg, i1 immarg) -> {i32 i32}
permlane16.var permlanex16.var: (i32, i32, i32, i1 immarg, i1 immarg) -> i32
permlane64: (T0) -> ANY
readlane: (T0, i32) -> ANY
set.inactive: (T0, T0) -> ANY
update.dpp: (T0, T0, i32 immarg, i32 immarg, i32 immarg, i1 immarg) -> ANY
wmma.[bf16.16x16x32.bf16 f16.16x16x32.f16 f32.16x16x32.bf16 f32.16x16x32.f16 f32.16x16x4.f32]: (i1 immarg, FP,
    i1 immarg, T1, i16 immarg, T0, i1 immarg, i1 immarg) -> FP
wmma.bf16f32.16x16x32.bf16: (i1 immarg, FP, i1 immarg, T1, i16 immarg, FP, i1 immarg, i1 immarg) -> FP
wqm.vote: (i1) -> i1
writelane: (T0, i32, T0) -> ANY

# convergent nocreateundeforpoison nounwind willreturn memory(none)
swmmac.bf16.16x16x32.bf16: (INT, INT, T0, INT) -> INT
swmmac.[bf16.16x16x64.bf16 bf16f32.16x16x64.bf16 f16.16x16x64.f16 f32.16x16x64.bf16 f32.16x16x64.f16]: (i1
    immarg, FP, i1 immarg, FP, T0, INT, i1 immarg, i1 immarg) -> FP
swmmac.[f16.16x16x128.bf8.bf8 f16.16x16x128.bf8.fp8 f16.16x16x128.fp8.bf8 f16.16x16x128.fp8.fp8
    f32.16x16x128.bf8.bf8 f32.16x16x128.bf8.fp8 f32.16x16x128.fp8.bf8 f32.16x16x128.fp8.fp8]: (INT, INT, T0,
    INT, i1 immarg, i1 immarg) -> FP
swmmac.[f16.16x16x32.f16 f32.16x16x32.f16]: (FP, FP, T0, INT) -> FP
swmmac.[f32.16x16x32.bf16 f32.16x16x32.bf8.bf8 f32.16x16x32.bf8.fp8 f32.16x16x32.fp8.bf8
    f32.16x16x32.fp8.fp8]: (INT, INT, T0, INT) -> FP
swmmac.i32.16x16x128.iu8: (i1 immarg, INT, i1 immarg, INT, T0, INT, i1 immarg, i1 immarg, i1 immarg) -> INT
swmmac.[i32.16x16x32.iu4 i32.16x16x32.iu8 i32.16x16x64.iu4]: (i1 immarg, INT, i1 immarg, INT, T0, INT, i1
    immarg) -> INT

# convergent nounwind
init.whole.wave: () -> i1

# convergent nounwind willreturn memory(argmem: readwrite)
ds.atomic.barrier.arrive.rtn.b64: (p3 captures(none), i64) -> i64

# convergent nounwind willreturn memory(argmem: readwrite, inaccessiblemem: readwrite)
ds.atomic.async.barrier.arrive.b64: (p3)

# nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
add.[max.i32 max.u32 min.i32 min.u32] sdot4 sdot8 udot4 udot8: (i32, i32, i32, i1 immarg) -> i32
ashr.[pk.i8.i32 pk.u8.i32]: (i32, i32, i32) -> i16
bitop3: (T0, T0, T0, i32 immarg) -> INT
class: (FP, i32) -> i1
cos exp2 fract log rcp rsq sin sqrt tanh frexp.mant log.clamp rsq.clamp: (T0) -> FP
cubeid cubema cubesc cubetc fma.legacy: (float, float, float) -> float
cvt.f16.bf8: (i32, i32 immarg) -> half
cvt.off.f32.i4: (i32) -> float
cvt.[pk.bf8.f16 pk.fp8.f16]: (v2f16) -> i16
cvt.[pk.bf8.f32 pk.fp8.f32 pk.fp8.f32.e5m3]: (float, float, i32, i1 immarg) -> i32
cvt.[pk.f16.bf8 pk.f16.fp8]: (i16) -> v2f16
cvt.[pk.f32.bf8 pk.f32.fp8]: (i32, i1 immarg) -> v2f32
cvt.[pk.i16 pk.u16]: (i32, i32) -> v2i16
cvt.pk.u8.f32: (float, i32, i32) -> i32
cvt.[pknorm.i16 pknorm.u16]: (float, float) -> v2i16
cvt.pkrtz: (float, float) -> v2f16
cvt.[scalef32.2xpk16.bf6.f32 scalef32.2xpk16.fp6.f32]: (v16f32, v16f32, float) -> v6i32
cvt.[scalef32.f16.bf8 scalef32.f16.fp8]: (v2f16, i32, float, i32 immarg range(i32 0, 4), i1 immarg) -> v2f16
cvt.[scalef32.f32.bf8 scalef32.f32.fp8]: (i32, float, i32 immarg range(i32 0, 4)) -> float
cvt.[scalef32.pk.bf16.bf8 scalef32.pk.bf16.fp8]: (i32, float, i1 immarg) -> v2bf16
cvt.scalef32.pk.bf16.fp4: (i32, float, i32 immarg range(i32 0, 4)) -> v2bf16
cvt.[scalef32.pk.bf8.bf16 scalef32.pk.fp8.bf16]: (v2i16, v2bf16, float, i1 immarg) -> v2i16
cvt.[scalef32.pk.bf8.f16 scalef32.pk.fp8.f16]: (v2i16, v2f16, float, i1 immarg) -> v2i16
cvt.[scalef32.pk.bf8.f32 scalef32.pk.fp8.f32]: (v2i16, float, float, float, i1 immarg) -> v2i16
cvt.[scalef32.pk.f16.bf8 scalef32.pk.f16.fp8]: (i32, float, i1 immarg) -> v2f16
cvt.scalef32.pk.f16.fp4: (i32, float, i32 immarg range(i32 0, 4)) -> v2f16
cvt.[scalef32.pk.f32.bf8 scalef32.pk.f32.fp8]: (i32, float, i1 immarg) -> v2f32
cvt.scalef32.pk.f32.fp4: (i32, float, i32 immarg range(i32 0, 4)) -> v2f32
cvt.scalef32.pk.fp4.bf16: (i32, v2bf16, float, i32 immarg range(i32 0, 4)) -> i32
cvt.scalef32.pk.fp4.f16: (i32, v2f16, float, i32 immarg range(i32 0, 4)) -> i32
cvt.scalef32.pk.fp4.f32: (i32, float, float, float, i32 immarg range(i32 0, 4)) -> i32
cvt.[scalef32.pk16.bf6.bf16 scalef32.pk16.fp6.bf16]: (v16bf16, float) -> v3i32
cvt.[scalef32.pk16.bf6.f16 scalef32.pk16.fp6.f16]: (v16f16, float) -> v3i32
cvt.[scalef32.pk16.bf6.f32 scalef32.pk16.fp6.f32]: (v16f32, float) -> v3i32
cvt.[scalef32.pk32.bf16.bf6 scalef32.pk32.bf16.fp6]: (v6i32, float) -> v32bf16
cvt.[scalef32.pk32.bf6.bf16 scalef32.pk32.fp6.bf16]: (v32bf16, float) -> v6i32
cvt.[scalef32.pk32.bf6.f16 scalef32.pk32.fp6.f16]: (v32f16, float) -> v6i32
cvt.[scalef32.pk32.f16.bf6 scalef32.pk32.f16.fp6]: (v6i32, float) -> v32f16
cvt.[scalef32.pk32.f32.bf6 scalef32.pk32.f32.fp6]: (v6i32, float) -> v32f32
cvt.[scalef32.pk8.bf8.bf16 scalef32.pk8.fp8.bf16]: (v8bf16, float) -> v2i32
cvt.[scalef32.pk8.bf8.f16 scalef32.pk8.fp8.f16]: (v8f16, float) -> v2i32
cvt.[scalef32.pk8.bf8.f32 scalef32.pk8.fp8.f32]: (v8f32, float) -> v2i32
cvt.scalef32.pk8.fp4.bf16: (v8bf16, float) -> i32
cvt.scalef32.pk8.fp4.f16: (v8f16, float) -> i32
cvt.scalef32.pk8.fp4.f32: (v8f32, float) -> i32
cvt.[scalef32.sr.bf8.bf16 scalef32.sr.fp8.bf16]: (i32, bfloat, i32, float, i32 immarg range(i32 0, 4)) -> i32
cvt.[scalef32.sr.bf8.f16 scalef32.sr.fp8.f16]: (i32, half, i32, float, i32 immarg range(i32 0, 4)) -> i32
cvt.[scalef32.sr.bf8.f32 scalef32.sr.fp8.f32]: (i32, float, i32, float, i32 immarg range(i32 0, 4)) -> i32
cvt.scalef32.sr.pk.fp4.bf16: (i32, v2bf16, i32, float, i32 immarg range(i32 0, 4)) -> i32
cvt.scalef32.sr.pk.fp4.f16: (i32, v2f16, i32, float, i32 immarg range(i32 0, 4)) -> i32
cvt.scalef32.sr.pk.fp4.f32: (i32, v2f32, i32, float, i32 immarg range(i32 0, 4)) -> i32
cvt.[scalef32.sr.pk16.bf6.bf16 scalef32.sr.pk16.fp6.bf16]: (v16bf16, i32, float) -> v3i32
cvt.[scalef32.sr.pk16.bf6.f16 scalef32.sr.pk16.fp6.f16]: (v16f16, i32, float) -> v3i32
cvt.[scalef32.sr.pk16.bf6.f32 scalef32.sr.pk16.fp6.f32]: (v16f32, i32, float) -> v3i32
cvt.[scalef32.sr.pk32.bf6.bf16 scalef32.sr.pk32.fp6.bf16]: (v32bf16, i32, float) -> v6i32
cvt.[scalef32.sr.pk32.bf6.f16 scalef32.sr.pk32.fp6.f16]: (v32f16, i32, float) -> v6i32
cvt.[scalef32.sr.pk32.bf6.f32 scalef32.sr.pk32.fp6.f32]: (v32f32, i32, float) -> v6i32
cvt.[scalef32.sr.pk8.bf8.bf16 scalef32.sr.pk8.fp8.bf16]: (v8bf16, i32, float) -> v2i32
cvt.[scalef32.sr.pk8.bf8.f16 scalef32.sr.pk8.fp8.f16]: (v8f16, i32, float) -> v2i32
cvt.[scalef32.sr.pk8.bf8.f32 scalef32.sr.pk8.fp8.f32]: (v8f32, i32, float) -> v2i32
cvt.scalef32.sr.pk8.fp4.bf16: (v8bf16, i32, float) -> i32
cvt.scalef32.sr.pk8.fp4.f16: (v8f16, i32, float) -> i32
cvt.scalef32.sr.pk8.fp4.f32: (v8f32, i32, float) -> i32
cvt.sr.bf16.f32: (v2bf16, float, i32, i1 immarg) -> v2bf16
cvt.[sr.bf8.f16 sr.fp8.f16]: (half, i32, i32, i32 immarg range(i32 0, 4)) -> i32
cvt.[sr.bf8.f32 sr.fp8.f32 sr.fp8.f32.e5m3]: (float, i32, i32, i32 immarg) -> i32
cvt.sr.f16.f32: (v2f16, float, i32, i1 immarg) -> v2f16
cvt.sr.pk.bf16.f32: (float, float, i32) -> v2bf16
cvt.sr.pk.f16.f32: (float, float, i32) -> v2f16
div.fixup fmad.ftz fmed3: (T0, T0, T0) -> FP
div.fmas: (T0, T0, T0, i1) -> FP
div.scale: (T0, T0, i1 immarg) -> {FP i1}
dot4.[f32.bf8.bf8 f32.bf8.fp8 f32.fp8.bf8 f32.fp8.fp8]: (i32, i32, float) -> float
fdiv.fast fmul.legacy: (float, float) -> float
fdot2: (v2f16, v2f16, float, i1 immarg) -> float
fdot2.bf16.bf16: (v2bf16, v2bf16, bfloat) -> bfloat
fdot2.f16.f16: (v2f16, v2f16, half) -> half
fdot2.f32.bf16 fdot2c.f32.bf16: (v2bf16, v2bf16, float, i1 immarg) -> float
frexp.exp: (FP) -> INT
is.[private shared]: (ptr) -> i1
lerp msad.u8 sad.[hi.u8 u16 u8]: (i32, i32, i32) -> i32
make.buffer.rsrc: (PTR readnone, i16, i64, i32) -> PTR
mqsad.pk.u16.u8 qsad.pk.u16.u8: (i64, i32, i64) -> i64
mqsad.u32.u8: (i64, i32, v4i32) -> v4i32
mul.[i24 u24]: (i32, i32) -> INT
mulhi.[i24 u24]: (i32, i32) -> i32
perm.pk16.b4.u4: (i32, i32, v2i32) -> v2i32
perm.pk16.b6.u4: (i32, i64, v2i32) -> v3i32
perm.pk16.b8.u4: (i64, i64, v2i32) -> v4i32
pk.[add.max.i16 add.max.u16 add.min.i16 add.min.u16]: (v2i16, v2i16, v2i16, i1 immarg) -> v2i16
rcp.legacy rsq.legacy: (float) -> float
sat.[pk4.i4.i8 pk4.u4.u8]: (i32) -> i16
sbfe ubfe: (T0, i32, i32) -> INT
sdot2 udot2: (v2i16, v2i16, i32, i1 immarg) -> i32
sffbh: (T0) -> INT
sudot4 sudot8: (i1 immarg, i32, i1 immarg, i32, i32, i1 immarg) -> i32
trig.preop: (T0, i32) -> FP

# nocallback nocreateundeforpoison nofree nosync nounwind willreturn memory(none)
mbcnt.[hi lo]: (i32, i32) -> i32
prng.b32: (i32) -> i32

# nocallback nofree nounwind
kill: (i1)

# nocallback nofree nounwind memory(inaccessiblemem: write)
wqm.demote: (i1)

# nocallback nofree nounwind speculatable willreturn memory(none)
perm: (i32, i32, i32) -> i32
softwqm wqm: (T0) -> ANY

# nocallback nofree nounwind willreturn
ds.[add.gs.reg.rtn sub.gs.reg.rtn]: (i32, i32 immarg) -> INT
ds.[bvh.stack.push4.pop1.rtn bvh.stack.rtn]: (i32, i32, v4i32, i32 immarg) -> {i32 i32}
ds.bvh.stack.push8.pop1.rtn: (i32, i32, v8i32, i32 immarg) -> {i32 i32}
ds.bvh.stack.push8.pop2.rtn: (i32, i32, v8i32, i32 immarg) -> {i64 i32}
ds.[ordered.add ordered.swap]: (p2 captures(none), i32, i32 immarg, i32 immarg, i1 immarg, i32 immarg, i1
    immarg, i1 immarg) -> i32
else: (INT) -> {i1 INT}
end.cf: (INT)
global.load.lds: (p1 captures(none), p3 captures(none), i32 immarg, i32 immarg, i32 immarg)
if: (i1) -> {i1 INT}
image.[atomic.add.1d atomic.and.1d atomic.dec.1d atomic.inc.1d atomic.or.1d atomic.smax.1d atomic.smin.1d
    atomic.sub.1d atomic.umax.1d atomic.umin.1d atomic.xor.1d]: (T0, INT, ANY, i32 immarg, i32 immarg) -> INT
image.[atomic.add.1darray atomic.add.2d atomic.and.1darray atomic.and.2d atomic.dec.1darray atomic.dec.2d
    atomic.inc.1darray atomic.inc.2d atomic.or.1darray atomic.or.2d atomic.smax.1darray atomic.smax.2d
    atomic.smin.1darray atomic.smin.2d atomic.sub.1darray atomic.sub.2d atomic.umax.1darray atomic.umax.2d
    atomic.umin.1darray atomic.umin.2d atomic.xor.1darray atomic.xor.2d]: (T0, INT, T1, ANY, i32 immarg, i32
    immarg) -> INT
image.[atomic.add.2darray atomic.add.2dmsaa atomic.add.3d atomic.add.cube atomic.and.2darray atomic.and.2dmsaa
    atomic.and.3d atomic.and.cube atomic.dec.2darray atomic.dec.2dmsaa atomic.dec.3d atomic.dec.cube
    atomic.inc.2darray atomic.inc.2dmsaa atomic.inc.3d atomic.inc.cube atomic.or.2darray atomic.or.2dmsaa
    atomic.or.3d atomic.or.cube atomic.smax.2darray atomic.smax.2dmsaa atomic.smax.3d atomic.smax.cube
    atomic.smin.2darray atomic.smin.2dmsaa atomic.smin.3d atomic.smin.cube atomic.sub.2darray
    atomic.sub.2dmsaa atomic.sub.3d atomic.sub.cube atomic.umax.2darray atomic.umax.2dmsaa atomic.umax.3d
    atomic.umax.cube atomic.umin.2darray atomic.umin.2dmsaa atomic.umin.3d atomic.umin.cube atomic.xor.2darray
    atomic.xor.2dmsaa atomic.xor.3d atomic.xor.cube]: (T0, INT, T1, T1, ANY, i32 immarg, i32 immarg) -> INT
image.[atomic.add.2darraymsaa atomic.and.2darraymsaa atomic.dec.2darraymsaa atomic.inc.2darraymsaa
    atomic.or.2darraymsaa atomic.smax.2darraymsaa atomic.smin.2darraymsaa atomic.sub.2darraymsaa
    atomic.umax.2darraymsaa atomic.umin.2darraymsaa atomic.xor.2darraymsaa]: (T0, INT, T1, T1, T1, ANY, i32
    immarg, i32 immarg) -> INT
image.[atomic.add.flt.1d atomic.fmax.1d atomic.fmin.1d atomic.max.flt.1d atomic.min.flt.1d
    atomic.pk.add.bf16.1d atomic.pk.add.f16.1d]: (T0, INT, ANY, i32 immarg, i32 immarg) -> FP
image.[atomic.add.flt.1darray atomic.add.flt.2d atomic.fmax.1darray atomic.fmax.2d atomic.fmin.1darray
    atomic.fmin.2d atomic.max.flt.1darray atomic.max.flt.2d atomic.min.flt.1darray atomic.min.flt.2d
    atomic.pk.add.bf16.1darray atomic.pk.add.bf16.2d atomic.pk.add.f16.1darray atomic.pk.add.f16.2d]: (T0,
    INT, T1, ANY, i32 immarg, i32 immarg) -> FP
image.[atomic.add.flt.2darray atomic.add.flt.2dmsaa atomic.add.flt.3d atomic.add.flt.cube atomic.fmax.2darray
    atomic.fmax.2dmsaa atomic.fmax.3d atomic.fmax.cube atomic.fmin.2darray atomic.fmin.2dmsaa atomic.fmin.3d
    atomic.fmin.cube atomic.max.flt.2darray atomic.max.flt.2dmsaa atomic.max.flt.3d atomic.max.flt.cube
    atomic.min.flt.2darray atomic.min.flt.2dmsaa atomic.min.flt.3d atomic.min.flt.cube
    atomic.pk.add.bf16.2darray atomic.pk.add.bf16.2dmsaa atomic.pk.add.bf16.3d atomic.pk.add.bf16.cube
    atomic.pk.add.f16.2darray atomic.pk.add.f16.2dmsaa atomic.pk.add.f16.3d atomic.pk.add.f16.cube]: (T0, INT,
    T1, T1, ANY, i32 immarg, i32 immarg) -> FP
image.[atomic.add.flt.2darraymsaa atomic.fmax.2darraymsaa atomic.fmin.2darraymsaa atomic.max.flt.2darraymsaa
    atomic.min.flt.2darraymsaa atomic.pk.add.bf16.2darraymsaa atomic.pk.add.f16.2darraymsaa]: (T0, INT, T1,
    T1, T1, ANY, i32 immarg, i32 immarg) -> FP
image.atomic.cmpswap.1d: (T0, T0, INT, ANY, i32 immarg, i32 immarg) -> INT
image.[atomic.cmpswap.1darray atomic.cmpswap.2d]: (T0, T0, INT, T1, ANY, i32 immarg, i32 immarg) -> INT
image.[atomic.cmpswap.2darray atomic.cmpswap.2dmsaa atomic.cmpswap.3d atomic.cmpswap.cube]: (T0, T0, INT, T1,
    T1, ANY, i32 immarg, i32 immarg) -> INT
image.atomic.cmpswap.2darraymsaa: (T0, T0, INT, T1, T1, T1, ANY, i32 immarg, i32 immarg) -> INT
image.atomic.swap.1d: (T0, INT, ANY, i32 immarg, i32 immarg) -> ANY
image.[atomic.swap.1darray atomic.swap.2d]: (T0, INT, T1, ANY, i32 immarg, i32 immarg) -> ANY
image.[atomic.swap.2darray atomic.swap.2dmsaa atomic.swap.3d atomic.swap.cube]: (T0, INT, T1, T1, ANY, i32
    immarg, i32 immarg) -> ANY
image.atomic.swap.2darraymsaa: (T0, INT, T1, T1, T1, ANY, i32 immarg, i32 immarg) -> ANY
loop: (INT) -> i1
raw.atomic.buffer.load: (v4i32, i32, i32, i32 immarg) -> ANY
raw.[buffer.atomic.add buffer.atomic.and buffer.atomic.cond.sub.u32 buffer.atomic.dec buffer.atomic.inc
    buffer.atomic.or buffer.atomic.smax buffer.atomic.smin buffer.atomic.sub buffer.atomic.sub.clamp.u32
    buffer.atomic.swap buffer.atomic.umax buffer.atomic.umin buffer.atomic.xor]: (T0, v4i32, i32, i32, i32
    immarg) -> ANY
raw.buffer.atomic.cmpswap: (T0, T0, v4i32, i32, i32, i32 immarg) -> INT
raw.[buffer.atomic.fadd buffer.atomic.fmax buffer.atomic.fmin]: (T0, v4i32, i32, i32, i32 immarg) -> FP
raw.buffer.load.lds: (v4i32, p3 captures(none), i32 immarg, i32, i32, i32 immarg, i32 immarg)
s.[dcache.wb dcache.wb.vol]: ()
s.get.waveid.in.workgroup: () -> i32 noundef
s.memrealtime: () -> i64
s.[wait.bvhcnt wait.dscnt wait.expcnt wait.kmcnt wait.loadcnt wait.samplecnt wait.storecnt]: (i16 immarg)
s.waitcnt: (i32 immarg)
struct.atomic.buffer.load: (v4i32, i32, i32, i32, i32 immarg) -> ANY
struct.[buffer.atomic.add buffer.atomic.and buffer.atomic.cond.sub.u32 buffer.atomic.dec buffer.atomic.inc
    buffer.atomic.or buffer.atomic.smax buffer.atomic.smin buffer.atomic.sub buffer.atomic.sub.clamp.u32
    buffer.atomic.swap buffer.atomic.umax buffer.atomic.umin buffer.atomic.xor]: (T0, v4i32, i32, i32, i32,
    i32 immarg) -> ANY
struct.buffer.atomic.cmpswap: (T0, T0, v4i32, i32, i32, i32, i32 immarg) -> INT
struct.[buffer.atomic.fadd buffer.atomic.fmax buffer.atomic.fmin]: (T0, v4i32, i32, i32, i32, i32 immarg) ->
    FP
struct.buffer.load.lds: (v4i32, p3 captures(none), i32 immarg, i32, i32, i32, i32 immarg, i32 immarg)

# nocallback nofree nounwind willreturn memory(argmem: readwrite)
flat.[atomic.fmax.num atomic.fmin.num] global.[atomic.fmax.num atomic.fmin.num]: (PTR captures(none), FP) ->
    FP
global.atomic.ordered.add.b64: (p1 captures(none), i64) -> i64
load.to.lds: (PTR readonly captures(none), p3 writeonly captures(none), i32 immarg, i32 immarg, i32 immarg)
raw.ptr.atomic.buffer.load: (p8 captures(none), i32, i32, i32 immarg) -> ANY
raw.[ptr.buffer.atomic.add ptr.buffer.atomic.and ptr.buffer.atomic.cond.sub.u32 ptr.buffer.atomic.dec
    ptr.buffer.atomic.inc ptr.buffer.atomic.or ptr.buffer.atomic.smax ptr.buffer.atomic.smin
    ptr.buffer.atomic.sub ptr.buffer.atomic.sub.clamp.u32 ptr.buffer.atomic.swap ptr.buffer.atomic.umax
    ptr.buffer.atomic.umin ptr.buffer.atomic.xor]: (T0, p8 captures(none), i32, i32, i32 immarg) -> ANY
raw.ptr.buffer.atomic.cmpswap: (T0, T0, p8 captures(none), i32, i32, i32 immarg) -> INT
raw.[ptr.buffer.atomic.fadd ptr.buffer.atomic.fmax ptr.buffer.atomic.fmin]: (T0, p8 captures(none), i32, i32,
    i32 immarg) -> FP
raw.ptr.buffer.load.lds: (p8 readonly captures(none), p3 writeonly captures(none), i32 immarg, i32, i32, i32
    immarg, i32 immarg)
struct.ptr.atomic.buffer.load: (p8 captures(none), i32, i32, i32, i32 immarg) -> ANY
struct.[ptr.buffer.atomic.add ptr.buffer.atomic.and ptr.buffer.atomic.cond.sub.u32 ptr.buffer.atomic.dec
    ptr.buffer.atomic.inc ptr.buffer.atomic.or ptr.buffer.atomic.smax ptr.buffer.atomic.smin
    ptr.buffer.atomic.sub ptr.buffer.atomic.sub.clamp.u32 ptr.buffer.atomic.swap ptr.buffer.atomic.umax
    ptr.buffer.atomic.umin ptr.buffer.atomic.xor]: (T0, p8 captures(none), i32, i32, i32, i32 immarg) -> ANY
struct.ptr.buffer.atomic.cmpswap: (T0, T0, p8 captures(none), i32, i32, i32, i32 immarg) -> INT
struct.[ptr.buffer.atomic.fadd ptr.buffer.atomic.fmax ptr.buffer.atomic.fmin]: (T0, p8 captures(none), i32,
    i32, i32, i32 immarg) -> FP
struct.ptr.buffer.load.lds: (p8 readonly captures(none), p3 writeonly captures(none), i32 immarg, i32, i32,
    i32, i32 immarg, i32 immarg)

# nocallback nofree nounwind willreturn memory(argmem: readwrite, inaccessiblemem: readwrite)
cluster.[load.async.to.lds.b128 load.async.to.lds.b32 load.async.to.lds.b64 load.async.to.lds.b8]: (p1
    readonly captures(none), p3 writeonly captures(none), i32 immarg, i32 immarg, i32)
flat.prefetch: (ptr captures(none), i32 immarg)
global.[load.async.to.lds.b128 load.async.to.lds.b32 load.async.to.lds.b64 load.async.to.lds.b8]: (p1 readonly
    captures(none), p3 writeonly captures(none), i32 immarg, i32 immarg)
global.prefetch: (p1 captures(none), i32 immarg)
global.[store.async.from.lds.b128 store.async.from.lds.b32 store.async.from.lds.b64 store.async.from.lds.b8]:
    (p1 writeonly captures(none), p3 readonly captures(none), i32 immarg, i32 immarg)

# nocallback nofree nounwind willreturn memory(inaccessiblemem: readwrite)
s.[wait.asynccnt wait.tensorcnt]: (i16 immarg)

# nocallback nofree nounwind willreturn memory(none)
if.break: (i1, T0) -> INT

# nocallback nofree nounwind willreturn memory(read)
image.bvh.dual.intersect.ray: (i64, float, i8, v3f32, v3f32, v2i32, v4i32) -> {v10i32 v3f32 v3f32}
image.bvh8.intersect.ray: (i64, float, i8, v3f32, v3f32, i32, v4i32) -> {v10i32 v3f32 v3f32}

# nocallback nounwind
s.sendmsghalt: (i32 immarg, i32)

# nocallback nounwind willreturn
s.sendmsg: (i32 immarg, i32)
s.sendmsg.rtn: (i32 immarg) -> INT

# nounwind speculatable memory(none)
cluster.[workgroup.flat.id workgroup.max.flat.id]: () -> i32

# nounwind willreturn
s.sleep.var: (i32)
s.wait.event.export.ready: ()
"""
