"""The arm intrinsics of LLVM 22, written by scripts/record_target_intrinsics.py."""

TABLE = """
# QUIET willreturn
sadd16 sadd8 sasx ssax ssub16 ssub8 uadd16 uadd8 uasx usax usub16 usub8: (i32, i32) -> i32
set.fpscr: (i32)

# QUIET willreturn memory(argmem: read)
mve.vld2q neon.vld1x2: (PTR) -> {VEC T0}
mve.vld4q neon.vld1x4: (PTR) -> {VEC T0 T0 T0}
neon.vld1: (PTR, i32) -> VEC
neon.vld1x3: (PTR) -> {VEC T0 T0}
neon.[vld2 vld2dup]: (PTR, i32) -> {VEC T0}
neon.vld2lane: (PTR, T0, T0, i32, i32) -> {VEC T0}
neon.[vld3 vld3dup]: (PTR, i32) -> {VEC T0 T0}
neon.vld3lane: (PTR, T0, T0, T0, i32, i32) -> {VEC T0 T0}
neon.[vld4 vld4dup]: (PTR, i32) -> {VEC T0 T0 T0}
neon.vld4lane: (PTR, T0, T0, T0, T0, i32, i32) -> {VEC T0 T0 T0}

# QUIET willreturn memory(argmem: write)
mve.vst2q neon.vst2: (PTR, VEC, T1, i32)
mve.vst4q neon.vst4: (PTR, VEC, T1, T1, T1, i32)
neon.vst1: (PTR, VEC, i32)
neon.vst1x2: (PTR captures(none), VEC, T1)
neon.vst1x3: (PTR captures(none), VEC, T1, T1)
neon.vst1x4: (PTR captures(none), VEC, T1, T1, T1)
neon.vst2lane: (PTR, VEC, T1, i32, i32)
neon.vst3: (PTR, VEC, T1, T1, i32)
neon.vst3lane: (PTR, VEC, T1, T1, i32, i32)
neon.vst4lane: (PTR, VEC, T1, T1, T1, i32, i32)

# QUIET willreturn memory(none)
cde.cx1: (i32 immarg, i32 immarg) -> i32
cde.[cx1a cx2]: (i32 immarg, i32, i32 immarg) -> i32
cde.cx1d: (i32 immarg, i32 immarg) -> {i32 i32}
cde.[cx1da cx3d]: (i32 immarg, i32, i32, i32 immarg) -> {i32 i32}
cde.[cx2a cx3]: (i32 immarg, i32, i32, i32 immarg) -> i32
cde.cx2d: (i32 immarg, i32, i32 immarg) -> {i32 i32}
cde.cx2da: (i32 immarg, i32, i32, i32, i32 immarg) -> {i32 i32}
cde.cx3a: (i32 immarg, i32, i32, i32, i32 immarg) -> i32
cde.cx3da: (i32 immarg, i32, i32, i32, i32, i32 immarg) -> {i32 i32}
cde.vcx1: (i32 immarg, i32 immarg) -> FP
cde.[vcx1a vcx2]: (i32 immarg, T0, i32 immarg) -> FP
cde.vcx1q: (i32 immarg, i32 immarg) -> v16i8
cde.[vcx1q.predicated vcx1qa.predicated]: (i32 immarg, T0, i32 immarg, VEC) -> VEC
cde.[vcx1qa vcx2q]: (i32 immarg, v16i8, i32 immarg) -> v16i8
cde.[vcx2a vcx3]: (i32 immarg, T0, T0, i32 immarg) -> FP
cde.[vcx2q.predicated vcx2qa.predicated]: (i32 immarg, T0, v16i8, i32 immarg, VEC) -> VEC
cde.[vcx2qa vcx3q]: (i32 immarg, v16i8, v16i8, i32 immarg) -> v16i8
cde.vcx3a: (i32 immarg, T0, T0, T0, i32 immarg) -> FP
cde.[vcx3q.predicated vcx3qa.predicated]: (i32 immarg, T0, v16i8, v16i8, i32 immarg, VEC) -> VEC
cde.vcx3qa: (i32 immarg, v16i8, v16i8, v16i8, i32 immarg) -> v16i8
cls sxtb16 uxtb16 neon.sha1h: (i32) -> i32
cls64: (i64) -> i32
crc32b crc32cb crc32ch crc32cw crc32h crc32w qadd qadd16 qadd8 qasx qsax qsub qsub16 qsub8 shadd16 shadd8
    shasx shsax shsub16 shsub8 smuad smuadx smulbb smulbt smultb smultt smulwb smulwt smusd smusdx ssat ssat16
    sxtab16 uhadd16 uhadd8 uhasx uhsax uhsub16 uhsub8 uqadd16 uqadd8 uqasx uqsax uqsub16 uqsub8 usad8 usat
    usat16 uxtab16 mve.[sqrshr sqshl srshr uqrshl uqshl urshr]: (i32, i32) -> i32
mve.[abd.predicated hadd.predicated hsub.predicated max.predicated min.predicated mulh.predicated
    qadd.predicated qsub.predicated rhadd.predicated rmulh.predicated]: (T0, T0, i32, VEC, T0) -> VEC
mve.[abs.predicated cls.predicated clz.predicated mvn.predicated neg.predicated qabs.predicated
    qneg.predicated vrinta.predicated vrintm.predicated vrintn.predicated vrintp.predicated vrintx.predicated
    vrintz.predicated]: (T0, VEC, T0) -> VEC
mve.[add.predicated and.predicated bic.predicated eor.predicated mul.predicated orn.predicated orr.predicated
    qdmulh.predicated qrdmulh.predicated sub.predicated]: (T0, T0, VEC, T0) -> VEC
mve.addlv: (VEC, i32) -> i64
mve.addlv.predicated: (VEC, i32, VEC) -> i64
mve.addv: (VEC, i32) -> i32
mve.addv.predicated: (VEC, i32, VEC) -> i32
mve.[asrl lsll sqshll srshrl uqshll urshrl]: (i32, i32, i32) -> {i32 i32}
mve.[cmp.eq cmp.ge cmp.gt cmp.le cmp.lt cmp.ne] neon.[vacge vacgt]: (VEC, T1) -> VEC
mve.fma neon.[vbsl vqrdmlah vqrdmlsh vshiftins]: (T0, T0, T0) -> VEC
mve.fma.predicated: (T0, T0, T0, VEC) -> VEC
mve.[maxav minav]: (i32, VEC) -> i32
mve.[maxav.predicated minav.predicated]: (i32, VEC, VEC) -> i32
mve.[maxnmav maxnmv minnmav minnmv]: (T0, VEC) -> FP
mve.[maxnmav.predicated maxnmv.predicated minnmav.predicated minnmv.predicated]: (T0, VEC, VEC) -> FP
mve.[maxv minv]: (i32, VEC, i32) -> i32
mve.[maxv.predicated minv.predicated]: (i32, VEC, i32, VEC) -> i32
mve.mull.int.predicated: (VEC, T1, i32, i32, VEC, T0) -> VEC
mve.[mull.poly.predicated vqdmull.predicated]: (VEC, T1, i32, VEC, T0) -> VEC
mve.pred.i2v: (i32) -> VEC
mve.pred.v2i: (VEC) -> i32
mve.[shl.imm.predicated vqshlu.imm.predicated vrev.predicated]: (T0, i32, VEC, T0) -> VEC
mve.[shr.imm.predicated vqshl.imm.predicated vrshr.imm.predicated]: (T0, i32, i32, VEC, T0) -> VEC
mve.[sqrshrl uqrshll]: (i32, i32, i32, i32) -> {i32 i32}
mve.vabav: (i32, i32, VEC, T0) -> i32
mve.vabav.predicated: (i32, i32, VEC, T0, VEC) -> i32
mve.[vabd vhadd vhsub vmulh vqdmlah vqdmlash vqrdmlah vqrdmlash vrhadd vrmulh vsli vsri]: (T0, T0, i32) -> VEC
mve.[vadc vsbc]: (T0, T0, i32) -> {VEC i32}
mve.[vadc.predicated vsbc.predicated]: (T0, T0, T0, i32, VEC) -> {VEC i32}
mve.[vadd vmaxnm vminnm vmul vqdmulh vqrdmulh vsub] neon.[vabds vabdu vcadd.rot270 vcadd.rot90 vhadds vhaddu
    vhsubs vhsubu vmaxnm vmaxs vmaxu vminnm vmins vminu vmulp vpadd vpmaxs vpmaxu vpmins vpminu vqdmulh
    vqrdmulh vqrshifts vqrshiftu vqshifts vqshiftsu vqshiftu vrecps vrhadds vrhaddu vrshifts vrshiftu vrsqrts
    vshifts vshiftu]: (T0, T0) -> VEC
mve.[vbrsr vqshlu.imm]: (T0, i32) -> VEC
mve.[vbrsr.predicated vmla.n.predicated vmlas.n.predicated vqdmlah.predicated vqdmlash.predicated
    vqrdmlah.predicated vqrdmlash.predicated vsli.predicated vsri.predicated]: (T0, T0, i32, VEC) -> VEC
mve.vcaddq: (i32, i32, T0, T0) -> VEC
mve.vcaddq.predicated: (i32, i32, T0, T0, T0, VEC) -> VEC
mve.[vcls vrinta vrintm vrintp vrintx vrintz] neon.[vabs vcls vqabs vqneg vrecpe vrsqrte]: (T0) -> VEC
mve.vcmlaq: (i32, T0, T0, T0) -> VEC
mve.[vcmlaq.predicated vcmulq.predicated]: (i32, T0, T0, T0, VEC) -> VEC
mve.vcmulq: (i32, T0, T0) -> VEC
mve.vctp16: (i32) -> v8i1
mve.vctp32: (i32) -> v4i1
mve.vctp64: (i32) -> v2i1
mve.vctp8: (i32) -> v16i1
mve.vcvt.fix: (i32, VEC, i32) -> VEC
mve.vcvt.fix.predicated: (i32, T0, VEC, i32, VEC) -> VEC
mve.[vcvt.fp.int vcvt.int.fp]: (VEC, i32) -> VEC
mve.vcvt.fp.int.predicated: (VEC, i32, VEC, T0) -> VEC
mve.vcvt.narrow: (v8f16, v4f32, i32) -> v8f16
mve.vcvt.narrow.predicated: (v8f16, v4f32, i32, v4i1) -> v8f16
mve.vcvt.widen: (v8f16, i32) -> v4f32
mve.vcvt.widen.predicated: (v4f32, v8f16, i32, v4i1) -> v4f32
mve.[vcvta vcvtm vcvtn vcvtp]: (i32, VEC) -> VEC
mve.[vcvta.predicated vcvtm.predicated vcvtn.predicated vcvtp.predicated]: (i32, T0, VEC, VEC) -> VEC
mve.[vddup vidup]: (i32, i32) -> {VEC i32}
mve.[vddup.predicated vidup.predicated]: (T0, i32, i32, VEC) -> {VEC i32}
mve.[vdwdup viwdup]: (i32, i32, i32) -> {VEC i32}
mve.[vdwdup.predicated viwdup.predicated]: (T0, i32, i32, i32, VEC) -> {VEC i32}
mve.[vmaxa.predicated vmaxnma.predicated vmina.predicated vminnma.predicated]: (T0, T0, VEC) -> VEC
mve.vmldava: (i32, i32, i32, i32, VEC, T0) -> i32
mve.vmldava.predicated: (i32, i32, i32, i32, VEC, T0, VEC) -> i32
mve.[vmlldava vrmlldavha]: (i32, i32, i32, i32, i32, VEC, T0) -> {i32 i32}
mve.[vmlldava.predicated vrmlldavha.predicated]: (i32, i32, i32, i32, i32, VEC, T0, VEC) -> {i32 i32}
mve.vmovl.predicated: (VEC, i32, i32, VEC, T0) -> VEC
mve.vmovn.predicated: (T0, VEC, i32, VEC) -> VEC
mve.vmull: (VEC, T1, i32, i32) -> VEC
mve.[vmull.poly vqdmull]: (VEC, T1, i32) -> VEC
mve.vqdmlad: (T0, T0, T0, i32, i32, i32) -> VEC
mve.vqdmlad.predicated: (T0, T0, T0, i32, i32, i32, VEC) -> VEC
mve.[vqmovn vshl.vector]: (T0, VEC, i32, i32, i32) -> VEC
mve.vqmovn.predicated: (T0, VEC, i32, i32, i32, VEC) -> VEC
mve.[vqshl.imm vrshr.imm]: (T0, i32, i32) -> VEC
mve.vreinterpretq neon.[vcvtas vcvtau vcvtms vcvtmu vcvtns vcvtnu vcvtps vcvtpu vpaddls vpaddlu]: (VEC) -> VEC
mve.vshl.scalar: (T0, i32, i32, i32, i32) -> VEC
mve.vshl.scalar.predicated: (T0, i32, i32, i32, i32, VEC) -> VEC
mve.vshl.vector.predicated: (T0, VEC, i32, i32, i32, VEC, T0) -> VEC
mve.vshlc: (T0, i32, i32) -> {i32 VEC}
mve.vshlc.predicated: (T0, i32, i32, VEC) -> {i32 VEC}
mve.vshll.imm: (VEC, i32, i32, i32) -> VEC
mve.vshll.imm.predicated: (VEC, i32, i32, i32, VEC, T0) -> VEC
mve.vshrn: (T0, VEC, i32, i32, i32, i32, i32, i32) -> VEC
mve.vshrn.predicated: (T0, VEC, i32, i32, i32, i32, i32, i32, VEC) -> VEC
neon.[aesd aese]: (v16i8, v16i8) -> v16i8
neon.[aesimc aesmc]: (v16i8) -> v16i8
neon.[bfdot sdot smmla udot ummla usdot usmmla]: (T0, VEC, T1) -> VEC
neon.[bfmlalb bfmlalt bfmmla]: (v4f32, v8bf16, v8bf16) -> v4f32
neon.[sha1c sha1m sha1p]: (v4i32, i32, v4i32) -> v4i32
neon.[sha1su0 sha256h sha256h2 sha256su1]: (v4i32, v4i32, v4i32) -> v4i32
neon.[sha1su1 sha256su0]: (v4i32, v4i32) -> v4i32
neon.vcvtbfp2bf: (float) -> bfloat
neon.vcvtfp2bf: (v4f32) -> VEC
neon.[vcvtfp2fxs vcvtfp2fxu]: (FP, i32) -> INT
neon.vcvtfp2hf: (v4f32) -> v4i16
neon.[vcvtfxs2fp vcvtfxu2fp]: (INT, i32) -> FP
neon.vcvthf2fp: (v4i16) -> v4f32
neon.[vmullp vmulls vmullu vqdmull]: (T0.narrow, T0.narrow) -> VEC
neon.[vpadals vpadalu]: (T0, VEC) -> VEC
neon.[vqmovns vqmovnsu vqmovnu]: (T0.wide) -> VEC
neon.[vqrshiftns vqrshiftnsu vqrshiftnu vqshiftns vqshiftnsu vqshiftnu vraddhn vrshiftn vrsubhn]: (T0.wide,
    T0.wide) -> VEC
neon.vtbl1: (v8i8, v8i8) -> v8i8
neon.[vtbl2 vtbx1]: (v8i8, v8i8, v8i8) -> v8i8
neon.[vtbl3 vtbx2]: (v8i8, v8i8, v8i8, v8i8) -> v8i8
neon.[vtbl4 vtbx3]: (v8i8, v8i8, v8i8, v8i8, v8i8) -> v8i8
neon.vtbx4: (v8i8, v8i8, v8i8, v8i8, v8i8, v8i8) -> v8i8
smlabb smlabt smlad smladx smlatb smlatt smlawb smlawt smlsd smlsdx usada8: (i32, i32, i32) -> i32
smlald smlaldx smlsld smlsldx: (i32, i32, i64) -> i64
vcvtr vcvtru: (FP) -> float

# QUIET willreturn memory(read)
get.fpscr: () -> i32
mve.vldr.gather.base: (VEC, i32) -> VEC
mve.vldr.gather.base.predicated: (VEC, i32, VEC) -> VEC
mve.vldr.gather.base.wb: (T1, i32) -> {VEC VEC}
mve.vldr.gather.base.wb.predicated: (T1, i32, VEC) -> {VEC VEC}
mve.vldr.gather.offset: (PTR, VEC, i32, i32, i32) -> VEC
mve.vldr.gather.offset.predicated: (PTR, VEC, i32, i32, i32, VEC) -> VEC
sel: (i32, i32) -> i32

# QUIET willreturn memory(write)
mve.vstr.scatter.base: (VEC, i32, VEC)
mve.vstr.scatter.base.predicated: (VEC, i32, VEC, VEC)
mve.vstr.scatter.base.wb: (T0, i32, VEC) -> VEC
mve.vstr.scatter.base.wb.predicated: (T0, i32, VEC, VEC) -> VEC
mve.vstr.scatter.offset: (PTR, VEC, VEC, i32, i32)
mve.vstr.scatter.offset.predicated: (PTR, VEC, VEC, i32, i32, VEC)

# nounwind
cdp cdp2: (i32 immarg, i32 immarg, i32 immarg, i32 immarg, i32 immarg, i32 immarg)
clrex gnu.eabi.mcount: ()
dbg dmb dsb hint isb undefined: (i32)
ldaex ldrex: (PTR) -> i32
ldaexd ldrexd: (ptr) -> {i32 i32}
ldc ldc2 ldc2l ldcl stc stc2 stc2l stcl: (i32 immarg, i32 immarg, ptr)
mcr mcr2: (i32 immarg, i32 immarg, i32, i32 immarg, i32 immarg, i32 immarg)
mcrr mcrr2: (i32 immarg, i32 immarg, i32, i32, i32 immarg)
mrc mrc2: (i32 immarg, i32 immarg, i32 immarg, i32 immarg, i32 immarg) -> i32
mrrc mrrc2: (i32 immarg, i32 immarg, i32 immarg) -> {i32 i32}
space: (i32 immarg, i32) -> i32
stlex strex: (i32, PTR) -> i32
stlexd strexd: (i32, i32, ptr) -> i32

# nounwind memory(none)
cmse.[tt tta ttat ttt]: (ptr) -> i32
"""
