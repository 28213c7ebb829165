"""The x86 intrinsics of LLVM 22, written by scripts/record_target_intrinsics.py."""

TABLE = """
# QUIET willreturn memory(argmem: read)
avx.maskload.pd: (ptr, v2i64) -> v2f64
avx.maskload.pd.256: (ptr, v4i64) -> v4f64
avx.maskload.ps: (ptr, v4i32) -> v4f32
avx.maskload.ps.256: (ptr, v8i32) -> v8f32
avx2.maskload.d: (ptr, v4i32) -> v4i32
avx2.maskload.d.256: (ptr, v8i32) -> v8i32
avx2.maskload.q: (ptr, v2i64) -> v2i64
avx2.maskload.q.256: (ptr, v4i64) -> v4i64
vbcstnebf162ps128 vbcstnesh2ps128 vcvtneebf162ps128 vcvtneeph2ps128 vcvtneobf162ps128 vcvtneoph2ps128: (ptr)
    -> v4f32
vbcstnebf162ps256 vbcstnesh2ps256 vcvtneebf162ps256 vcvtneeph2ps256 vcvtneobf162ps256 vcvtneoph2ps256: (ptr)
    -> v8f32

# QUIET willreturn memory(argmem: readwrite)
avx512.[mask.pmov.db.mem.128 mask.pmov.dw.mem.128 mask.pmovs.db.mem.128 mask.pmovs.dw.mem.128
    mask.pmovus.db.mem.128 mask.pmovus.dw.mem.128]: (ptr, v4i32, i8)
avx512.[mask.pmov.db.mem.256 mask.pmov.dw.mem.256 mask.pmovs.db.mem.256 mask.pmovs.dw.mem.256
    mask.pmovus.db.mem.256 mask.pmovus.dw.mem.256]: (ptr, v8i32, i8)
avx512.[mask.pmov.db.mem.512 mask.pmov.dw.mem.512 mask.pmovs.db.mem.512 mask.pmovs.dw.mem.512
    mask.pmovus.db.mem.512 mask.pmovus.dw.mem.512]: (ptr, v16i32, i16)
avx512.[mask.pmov.qb.mem.128 mask.pmov.qd.mem.128 mask.pmov.qw.mem.128 mask.pmovs.qb.mem.128
    mask.pmovs.qd.mem.128 mask.pmovs.qw.mem.128 mask.pmovus.qb.mem.128 mask.pmovus.qd.mem.128
    mask.pmovus.qw.mem.128]: (ptr, v2i64, i8)
avx512.[mask.pmov.qb.mem.256 mask.pmov.qd.mem.256 mask.pmov.qw.mem.256 mask.pmovs.qb.mem.256
    mask.pmovs.qd.mem.256 mask.pmovs.qw.mem.256 mask.pmovus.qb.mem.256 mask.pmovus.qd.mem.256
    mask.pmovus.qw.mem.256]: (ptr, v4i64, i8)
avx512.[mask.pmov.qb.mem.512 mask.pmov.qd.mem.512 mask.pmov.qw.mem.512 mask.pmovs.qb.mem.512
    mask.pmovs.qd.mem.512 mask.pmovs.qw.mem.512 mask.pmovus.qb.mem.512 mask.pmovus.qd.mem.512
    mask.pmovus.qw.mem.512]: (ptr, v8i64, i8)
avx512.[mask.pmov.wb.mem.128 mask.pmovs.wb.mem.128 mask.pmovus.wb.mem.128]: (ptr, v8i16, i8)
avx512.[mask.pmov.wb.mem.256 mask.pmovs.wb.mem.256 mask.pmovus.wb.mem.256]: (ptr, v16i16, i16)
avx512.[mask.pmov.wb.mem.512 mask.pmovs.wb.mem.512 mask.pmovus.wb.mem.512]: (ptr, v32i16, i32)

# QUIET willreturn memory(none)
addcarry.32 subborrow.32: (i8, i32, i32) -> {i8 i32}
addcarry.64 subborrow.64: (i8, i64, i64) -> {i8 i64}
aesni.[aesdec aesdeclast aesenc aesenclast] avx2.[psllv.q psrlv.q] avx512.[psra.q.128 psrav.q.128]
    sse2.[psll.q psrl.q] sse4a.insertq xop.[vpshaq vpshlq]: (v2i64, v2i64) -> v2i64
aesni.[aesdec.256 aesdeclast.256 aesenc.256 aesenclast.256] avx2.[psllv.q.256 psrlv.q.256]
    avx512.[permvar.di.256 psrav.q.256] vsha512msg2: (v4i64, v4i64) -> v4i64
aesni.[aesdec.512 aesdeclast.512 aesenc.512 aesenclast.512] avx512.[permvar.di.512 psllv.q.512 psrav.q.512
    psrlv.q.512]: (v8i64, v8i64) -> v8i64
aesni.aesimc avx512.conflict.q.128: (v2i64) -> v2i64
aesni.aeskeygenassist: (v2i64, i8 immarg) -> v2i64
avx.[addsub.pd.256 hadd.pd.256 hsub.pd.256 max.pd.256 min.pd.256]: (v4f64, v4f64) -> v4f64
avx.[addsub.ps.256 hadd.ps.256 hsub.ps.256 max.ps.256 min.ps.256]: (v8f32, v8f32) -> v8f32
avx.blendv.pd.256 fma.vfmaddsub.pd.256: (v4f64, v4f64, v4f64) -> v4f64
avx.blendv.ps.256 fma.vfmaddsub.ps.256: (v8f32, v8f32, v8f32) -> v8f32
avx.cmp.pd.256: (v4f64, v4f64, i8 immarg) -> v4f64
avx.[cmp.ps.256 dp.ps.256]: (v8f32, v8f32, i8 immarg) -> v8f32
avx.cvt.pd2.ps.256: (v4f64) -> v4f32
avx.[cvt.pd2dq.256 cvtt.pd2dq.256]: (v4f64) -> v4i32
avx.[cvt.ps2dq.256 cvtt.ps2dq.256]: (v8f32) -> v8i32
avx.movmsk.pd.256: (v4f64) -> i32
avx.movmsk.ps.256: (v8f32) -> i32
avx.[ptestc.256 ptestnzc.256 ptestz.256]: (v4i64, v4i64) -> i32
avx.[rcp.ps.256 rsqrt.ps.256] xop.vfrcz.ps.256: (v8f32) -> v8f32
avx.round.pd.256: (v4f64, i32 immarg) -> v4f64
avx.round.ps.256: (v8f32, i32 immarg) -> v8f32
avx.vpermilvar.pd: (v2f64, v2i64) -> v2f64
avx.vpermilvar.pd.256 avx512.permvar.df.256: (v4f64, v4i64) -> v4f64
avx.vpermilvar.ps: (v4f32, v4i32) -> v4f32
avx.vpermilvar.ps.256 avx2.permps: (v8f32, v8i32) -> v8f32
avx.[vtestc.pd vtestnzc.pd vtestz.pd] sse2.[comieq.sd comige.sd comigt.sd comile.sd comilt.sd comineq.sd
    ucomieq.sd ucomige.sd ucomigt.sd ucomile.sd ucomilt.sd ucomineq.sd]: (v2f64, v2f64) -> i32
avx.[vtestc.pd.256 vtestnzc.pd.256 vtestz.pd.256]: (v4f64, v4f64) -> i32
avx.[vtestc.ps vtestnzc.ps vtestz.ps] sse.[comieq.ss comige.ss comigt.ss comile.ss comilt.ss comineq.ss
    ucomieq.ss ucomige.ss ucomigt.ss ucomile.ss ucomilt.ss ucomineq.ss]: (v4f32, v4f32) -> i32
avx.[vtestc.ps.256 vtestnzc.ps.256 vtestz.ps.256]: (v8f32, v8f32) -> i32
avx10.fpclass.bf16.128: (v8bf16, i32 immarg) -> v8i1
avx10.fpclass.bf16.256: (v16bf16, i32 immarg) -> v16i1
avx10.fpclass.bf16.512: (v32bf16, i32 immarg) -> v32i1
avx10.[mask.getexp.bf16.128 mask.rcp.bf16.128 mask.rsqrt.bf16.128]: (v8bf16, v8bf16, i8) -> v8bf16
avx10.[mask.getexp.bf16.256 mask.rcp.bf16.256 mask.rsqrt.bf16.256]: (v16bf16, v16bf16, i16) -> v16bf16
avx10.[mask.getexp.bf16.512 mask.rcp.bf16.512 mask.rsqrt.bf16.512]: (v32bf16, v32bf16, i32) -> v32bf16
avx10.[mask.getmant.bf16.128 mask.reduce.bf16.128 mask.rndscale.bf16.128]: (v8bf16, i32 immarg, v8bf16, i8) ->
    v8bf16
avx10.[mask.getmant.bf16.256 mask.reduce.bf16.256 mask.rndscale.bf16.256]: (v16bf16, i32 immarg, v16bf16, i16)
    -> v16bf16
avx10.[mask.getmant.bf16.512 mask.reduce.bf16.512 mask.rndscale.bf16.512]: (v32bf16, i32 immarg, v32bf16, i32)
    -> v32bf16
avx10.mask.scalef.bf16.128: (v8bf16, v8bf16, v8bf16, i8) -> v8bf16
avx10.mask.scalef.bf16.256: (v16bf16, v16bf16, v16bf16, i16) -> v16bf16
avx10.mask.scalef.bf16.512: (v32bf16, v32bf16, v32bf16, i32) -> v32bf16
avx10.mask.vcvt2ps2phx.128: (v4f32, v4f32, v8f16, i8) -> v8f16
avx10.mask.vcvt2ps2phx.256: (v8f32, v8f32, v16f16, i16) -> v16f16
avx10.mask.vcvt2ps2phx.512: (v16f32, v16f32, v32f16, i32, i32 immarg) -> v32f16
avx10.[mask.vcvtbiasph2bf8128 mask.vcvtbiasph2bf8s128 mask.vcvtbiasph2hf8128 mask.vcvtbiasph2hf8s128]: (v16i8,
    v8f16, v16i8, i8) -> v16i8
avx10.[mask.vcvtbiasph2bf8256 mask.vcvtbiasph2bf8s256 mask.vcvtbiasph2hf8256 mask.vcvtbiasph2hf8s256]: (v32i8,
    v16f16, v16i8, i16) -> v16i8
avx10.[mask.vcvtbiasph2bf8512 mask.vcvtbiasph2bf8s512 mask.vcvtbiasph2hf8512 mask.vcvtbiasph2hf8s512]: (v64i8,
    v32f16, v32i8, i32) -> v32i8
avx10.mask.vcvthf82ph128: (v16i8, v8f16, i8) -> v8f16
avx10.mask.vcvthf82ph256: (v16i8, v16f16, i16) -> v16f16
avx10.mask.vcvthf82ph512: (v32i8, v32f16, i32) -> v32f16
avx10.[mask.vcvtph2bf8128 mask.vcvtph2bf8s128 mask.vcvtph2hf8128 mask.vcvtph2hf8s128]: (v8f16, v16i8, i8) ->
    v16i8
avx10.[mask.vcvtph2bf8256 mask.vcvtph2bf8s256 mask.vcvtph2hf8256 mask.vcvtph2hf8s256]: (v16f16, v16i8, i16) ->
    v16i8
avx10.[mask.vcvtph2bf8512 mask.vcvtph2bf8s512 mask.vcvtph2hf8512 mask.vcvtph2hf8s512]: (v32f16, v32i8, i32) ->
    v32i8
avx10.[mask.vcvtph2ibs128 mask.vcvtph2iubs128 mask.vcvttph2ibs128 mask.vcvttph2iubs128]
    avx512fp16.[mask.vcvtph2uw.128 mask.vcvtph2w.128 mask.vcvttph2uw.128 mask.vcvttph2w.128]: (v8f16, v8i16,
    i8) -> v8i16
avx10.[mask.vcvtph2ibs256 mask.vcvtph2iubs256 mask.vcvttph2ibs256 mask.vcvttph2iubs256]
    avx512fp16.[mask.vcvtph2uw.256 mask.vcvtph2w.256 mask.vcvttph2uw.256 mask.vcvttph2w.256]: (v16f16, v16i16,
    i16) -> v16i16
avx10.[mask.vcvtph2ibs512 mask.vcvtph2iubs512 mask.vcvttph2ibs512 mask.vcvttph2iubs512]
    avx512fp16.[mask.vcvtph2uw.512 mask.vcvtph2w.512 mask.vcvttph2uw.512 mask.vcvttph2w.512]: (v32f16, v32i16,
    i32, i32 immarg) -> v32i16
avx10.[mask.vcvtps2ibs128 mask.vcvtps2iubs128 mask.vcvttps2dqs.128 mask.vcvttps2ibs128 mask.vcvttps2iubs128
    mask.vcvttps2udqs.128] avx512.[mask.cvtps2dq.128 mask.cvtps2udq.128 mask.cvttps2udq.128]: (v4f32, v4i32,
    i8) -> v4i32
avx10.[mask.vcvtps2ibs256 mask.vcvtps2iubs256 mask.vcvttps2dqs.256 mask.vcvttps2ibs256 mask.vcvttps2iubs256
    mask.vcvttps2udqs.256] avx512.[mask.cvtps2dq.256 mask.cvtps2udq.256 mask.cvttps2udq.256]: (v8f32, v8i32,
    i8) -> v8i32
avx10.[mask.vcvtps2ibs512 mask.vcvtps2iubs512 mask.vcvttps2dqs.round.512 mask.vcvttps2ibs512
    mask.vcvttps2iubs512 mask.vcvttps2udqs.round.512] avx512.[mask.cvtps2dq.512 mask.cvtps2udq.512
    mask.cvttps2dq.512 mask.cvttps2udq.512]: (v16f32, v16i32, i16, i32 immarg) -> v16i32
avx10.[mask.vcvttpd2dqs.128 mask.vcvttpd2udqs.128] avx512.[mask.cvtpd2dq.128 mask.cvtpd2udq.128
    mask.cvttpd2dq.128 mask.cvttpd2udq.128]: (v2f64, v4i32, i8) -> v4i32
avx10.[mask.vcvttpd2dqs.256 mask.vcvttpd2udqs.256] avx512.[mask.cvtpd2udq.256 mask.cvttpd2udq.256]: (v4f64,
    v4i32, i8) -> v4i32
avx10.[mask.vcvttpd2dqs.round.512 mask.vcvttpd2udqs.round.512] avx512.[mask.cvtpd2dq.512 mask.cvtpd2udq.512
    mask.cvttpd2dq.512 mask.cvttpd2udq.512]: (v8f64, v8i32, i8, i32 immarg) -> v8i32
avx10.[mask.vcvttpd2qqs.128 mask.vcvttpd2uqqs.128] avx512.[mask.cvtpd2qq.128 mask.cvtpd2uqq.128
    mask.cvttpd2qq.128 mask.cvttpd2uqq.128]: (v2f64, v2i64, i8) -> v2i64
avx10.[mask.vcvttpd2qqs.256 mask.vcvttpd2uqqs.256] avx512.[mask.cvtpd2qq.256 mask.cvtpd2uqq.256
    mask.cvttpd2qq.256 mask.cvttpd2uqq.256]: (v4f64, v4i64, i8) -> v4i64
avx10.[mask.vcvttpd2qqs.round.512 mask.vcvttpd2uqqs.round.512] avx512.[mask.cvtpd2qq.512 mask.cvtpd2uqq.512
    mask.cvttpd2qq.512 mask.cvttpd2uqq.512]: (v8f64, v8i64, i8, i32 immarg) -> v8i64
avx10.[mask.vcvttps2qqs.128 mask.vcvttps2uqqs.128] avx512.[mask.cvtps2qq.128 mask.cvtps2uqq.128
    mask.cvttps2qq.128 mask.cvttps2uqq.128]: (v4f32, v2i64, i8) -> v2i64
avx10.[mask.vcvttps2qqs.256 mask.vcvttps2uqqs.256] avx512.[mask.cvtps2qq.256 mask.cvtps2uqq.256
    mask.cvttps2qq.256 mask.cvttps2uqq.256]: (v4f32, v4i64, i8) -> v4i64
avx10.[mask.vcvttps2qqs.round.512 mask.vcvttps2uqqs.round.512] avx512.[mask.cvtps2qq.512 mask.cvtps2uqq.512
    mask.cvttps2qq.512 mask.cvttps2uqq.512]: (v8f32, v8i64, i8, i32 immarg) -> v8i64
avx10.mask.vminmaxpd.round avx512.mask.range.pd.512: (v8f64, v8f64, i32 immarg, v8f64, i8, i32 immarg) ->
    v8f64
avx10.mask.vminmaxpd128 avx512.mask.range.pd.128: (v2f64, v2f64, i32 immarg, v2f64, i8) -> v2f64
avx10.mask.vminmaxpd256 avx512.mask.range.pd.256: (v4f64, v4f64, i32 immarg, v4f64, i8) -> v4f64
avx10.mask.vminmaxph.round: (v32f16, v32f16, i32 immarg, v32f16, i32, i32 immarg) -> v32f16
avx10.mask.vminmaxph128: (v8f16, v8f16, i32 immarg, v8f16, i8) -> v8f16
avx10.mask.vminmaxph256: (v16f16, v16f16, i32 immarg, v16f16, i16) -> v16f16
avx10.mask.vminmaxps.round avx512.mask.range.ps.512: (v16f32, v16f32, i32 immarg, v16f32, i16, i32 immarg) ->
    v16f32
avx10.mask.vminmaxps128 avx512.mask.range.ps.128: (v4f32, v4f32, i32 immarg, v4f32, i8) -> v4f32
avx10.mask.vminmaxps256 avx512.mask.range.ps.256: (v8f32, v8f32, i32 immarg, v8f32, i8) -> v8f32
avx10.mask.vminmaxsd.round avx512.mask.getmant.sd: (v2f64, v2f64, i32 immarg, v2f64, i8, i32 immarg) -> v2f64
avx10.mask.vminmaxsh.round avx512fp16.mask.getmant.sh: (v8f16, v8f16, i32 immarg, v8f16, i8, i32 immarg) ->
    v8f16
avx10.mask.vminmaxss.round avx512.mask.getmant.ss: (v4f32, v4f32, i32 immarg, v4f32, i8, i32 immarg) -> v4f32
avx10.[vaddbf16128 vdivbf16128 vmaxbf16128 vminbf16128 vmulbf16128 vsubbf16128]: (v8bf16, v8bf16) -> v8bf16
avx10.[vaddbf16256 vdivbf16256 vmaxbf16256 vminbf16256 vmulbf16256 vsubbf16256]: (v16bf16, v16bf16) -> v16bf16
avx10.[vaddbf16512 vdivbf16512 vmaxbf16512 vminbf16512 vmulbf16512 vsubbf16512]: (v32bf16, v32bf16) -> v32bf16
avx10.[vaddpd256 vminmaxpd256]: (v4f64, v4f64, i32 immarg) -> v4f64
avx10.[vaddph256 vminmaxph256]: (v16f16, v16f16, i32 immarg) -> v16f16
avx10.[vaddps256 vminmaxps256]: (v8f32, v8f32, i32 immarg) -> v8f32
avx10.[vcomisbf16eq vcomisbf16ge vcomisbf16gt vcomisbf16le vcomisbf16lt vcomisbf16neq]: (v8bf16, v8bf16) ->
    i32
avx10.[vcvt2ph2bf8128 vcvt2ph2bf8s128 vcvt2ph2hf8128 vcvt2ph2hf8s128]: (v8f16, v8f16) -> v16i8
avx10.[vcvt2ph2bf8256 vcvt2ph2bf8s256 vcvt2ph2hf8256 vcvt2ph2hf8s256]: (v16f16, v16f16) -> v32i8
avx10.[vcvt2ph2bf8512 vcvt2ph2bf8s512 vcvt2ph2hf8512 vcvt2ph2hf8s512]: (v32f16, v32f16) -> v64i8
avx10.[vcvtbf162ibs128 vcvtbf162iubs128 vcvttbf162ibs128 vcvttbf162iubs128]: (v8bf16) -> v8i16
avx10.[vcvtbf162ibs256 vcvtbf162iubs256 vcvttbf162ibs256 vcvttbf162iubs256]: (v16bf16) -> v16i16
avx10.[vcvtbf162ibs512 vcvtbf162iubs512 vcvttbf162ibs512 vcvttbf162iubs512]: (v32bf16) -> v32i16
avx10.[vcvttsd2sis vcvttsd2usis] avx512.[cvttsd2si cvttsd2usi vcvtsd2si32 vcvtsd2usi32]: (v2f64, i32 immarg)
    -> i32
avx10.[vcvttsd2sis64 vcvttsd2usis64] avx512.[cvttsd2si64 cvttsd2usi64 vcvtsd2si64 vcvtsd2usi64]: (v2f64, i32
    immarg) -> i64
avx10.[vcvttss2sis vcvttss2usis] avx512.[cvttss2si cvttss2usi vcvtss2si32 vcvtss2usi32]: (v4f32, i32 immarg)
    -> i32
avx10.[vcvttss2sis64 vcvttss2usis64] avx512.[cvttss2si64 cvttss2usi64 vcvtss2si64 vcvtss2usi64]: (v4f32, i32
    immarg) -> i64
avx10.vdpphps.128: (v4f32, v8f16, v8f16) -> v4f32
avx10.vdpphps.256: (v8f32, v16f16, v16f16) -> v8f32
avx10.vdpphps.512: (v16f32, v32f16, v32f16) -> v16f32
avx10.[vfmadd132bf16128 vfmadd213bf16128 vfmadd231bf16128 vfmsub132bf16128 vfmsub213bf16128 vfmsub231bf16128
    vfnmadd132bf16128 vfnmadd213bf16128 vfnmadd231bf16128 vfnmsub132bf16128 vfnmsub213bf16128
    vfnmsub231bf16128]: (v8bf16, v8bf16, v8bf16) -> v8bf16
avx10.[vfmadd132bf16256 vfmadd213bf16256 vfmadd231bf16256 vfmsub132bf16256 vfmsub213bf16256 vfmsub231bf16256
    vfnmadd132bf16256 vfnmadd213bf16256 vfnmadd231bf16256 vfnmsub132bf16256 vfnmsub213bf16256
    vfnmsub231bf16256]: (v16bf16, v16bf16, v16bf16) -> v16bf16
avx10.[vfmadd132bf16512 vfmadd231bf16512 vfmsub132bf16512 vfmsub213bf16512 vfmsub231bf16512 vfnmadd132bf16512
    vfnmadd213bf16512 vfnmadd231bf16512 vfnmsub132bf16512 vfnmsub213bf16512 vfnmsub231bf16512]: (v32bf16,
    v32bf16, v32bf16) -> v32bf16
avx10.vminmaxbf16128: (v8bf16, v8bf16, i32 immarg) -> v8bf16
avx10.vminmaxbf16256: (v16bf16, v16bf16, i32 immarg) -> v16bf16
avx10.vminmaxbf16512: (v32bf16, v32bf16, i32 immarg) -> v32bf16
avx10.vminmaxpd128 sse41.round.sd: (v2f64, v2f64, i32 immarg) -> v2f64
avx10.vminmaxph128: (v8f16, v8f16, i32 immarg) -> v8f16
avx10.vminmaxps128 sse41.round.ss: (v4f32, v4f32, i32 immarg) -> v4f32
avx10.vmpsadbw.512: (v64i8, v64i8, i8 immarg) -> v32i16
avx10.[vpdpbssd.512 vpdpbssds.512 vpdpbsud.512 vpdpbsuds.512 vpdpbuud.512 vpdpbuuds.512] avx512.[vpdpbusd.512
    vpdpbusds.512]: (v16i32, v64i8, v64i8) -> v16i32
avx10.[vpdpwsud.512 vpdpwsuds.512 vpdpwusd.512 vpdpwusds.512 vpdpwuud.512 vpdpwuuds.512] avx512.[vpdpwssd.512
    vpdpwssds.512]: (v16i32, v32i16, v32i16) -> v16i32
avx2.mpsadbw: (v32i8, v32i8, i8 immarg) -> v16i16
avx2.[packssdw packusdw]: (v8i32, v8i32) -> v16i16
avx2.[packsswb packuswb]: (v16i16, v16i16) -> v32i8
avx2.[pavg.b pshuf.b psign.b] avx512.[permvar.qi.256 pmultishift.qb.256] vgf2p8mulb.256: (v32i8, v32i8) ->
    v32i8
avx2.[pavg.w phadd.sw phadd.w phsub.sw phsub.w pmul.hr.sw pmulh.w pmulhu.w psign.w] avx512.[permvar.hi.256
    psllv.w.256 psrav.w.256 psrlv.w.256]: (v16i16, v16i16) -> v16i16
avx2.pblendvb avx512.vpermi2var.qi.256: (v32i8, v32i8, v32i8) -> v32i8
avx2.[permd phadd.d phsub.d psign.d psllv.d.256 psrav.d.256 psrlv.d.256] vsm4key4256 vsm4rnds4256: (v8i32,
    v8i32) -> v8i32
avx2.pmadd.ub.sw: (v32i8, v32i8) -> v16i16
avx2.pmadd.wd: (v16i16, v16i16) -> v8i32
avx2.pmovmskb: (v32i8) -> i32
avx2.psad.bw: (v32i8, v32i8) -> v4i64
avx2.[psll.d psra.d psrl.d]: (v8i32, v4i32) -> v8i32
avx2.[psll.q psrl.q] avx512.psra.q.256 vsha512msg1: (v4i64, v2i64) -> v4i64
avx2.[psll.w psra.w psrl.w]: (v16i16, v8i16) -> v16i16
avx2.[pslli.d psrai.d psrli.d]: (v8i32, i32) -> v8i32
avx2.[pslli.q psrli.q] avx512.psrai.q.256: (v4i64, i32) -> v4i64
avx2.[pslli.w psrai.w psrli.w]: (v16i16, i32) -> v16i16
avx2.[psllv.d psrav.d psrlv.d] sha1msg1 sha1msg2 sha1nexte sha256msg1 sha256msg2 vsm4key4128 vsm4rnds4128
    sse2.[psll.d psra.d psrl.d] ssse3.[phadd.d.128 phsub.d.128 psign.d.128] xop.[vpshad vpshld]: (v4i32,
    v4i32) -> v4i32
avx2.[vpdpbssd.128 vpdpbssds.128 vpdpbsud.128 vpdpbsuds.128 vpdpbuud.128 vpdpbuuds.128] avx512.[vpdpbusd.128
    vpdpbusds.128]: (v4i32, v16i8, v16i8) -> v4i32
avx2.[vpdpbssd.256 vpdpbssds.256 vpdpbsud.256 vpdpbsuds.256 vpdpbuud.256 vpdpbuuds.256] avx512.[vpdpbusd.256
    vpdpbusds.256]: (v8i32, v32i8, v32i8) -> v8i32
avx2.[vpdpwsud.128 vpdpwsuds.128 vpdpwusd.128 vpdpwusds.128 vpdpwuud.128 vpdpwuuds.128] avx512.[vpdpwssd.128
    vpdpwssds.128]: (v4i32, v8i16, v8i16) -> v4i32
avx2.[vpdpwsud.256 vpdpwsuds.256 vpdpwusd.256 vpdpwusds.256 vpdpwuud.256 vpdpwuuds.256] avx512.[vpdpwssd.256
    vpdpwssds.256]: (v8i32, v16i16, v16i16) -> v8i32
avx512.[add.pd.512 div.pd.512 max.pd.512 min.pd.512 mul.pd.512 sub.pd.512]: (v8f64, v8f64, i32 immarg) ->
    v8f64
avx512.[add.ps.512 div.ps.512 max.ps.512 min.ps.512 mul.ps.512 sub.ps.512]: (v16f32, v16f32, i32 immarg) ->
    v16f32
avx512.conflict.d.128: (v4i32) -> v4i32
avx512.conflict.d.256: (v8i32) -> v8i32
avx512.conflict.d.512: (v16i32) -> v16i32
avx512.conflict.q.256: (v4i64) -> v4i64
avx512.conflict.q.512: (v8i64) -> v8i64
avx512.[cvtsi2sd64 cvtusi642sd]: (v2f64, i64, i32 immarg) -> v2f64
avx512.[cvtsi2ss32 cvtusi2ss]: (v4f32, i32, i32 immarg) -> v4f32
avx512.[cvtsi2ss64 cvtusi642ss]: (v4f32, i64, i32 immarg) -> v4f32
avx512.dbpsadbw.128: (v16i8, v16i8, i32 immarg) -> v8i16
avx512.dbpsadbw.256: (v32i8, v32i8, i32 immarg) -> v16i16
avx512.dbpsadbw.512: (v64i8, v64i8, i32 immarg) -> v32i16
avx512.fpclass.pd.128: (v2f64, i32 immarg) -> v2i1
avx512.fpclass.pd.256: (v4f64, i32 immarg) -> v4i1
avx512.fpclass.pd.512: (v8f64, i32 immarg) -> v8i1
avx512.fpclass.ps.128: (v4f32, i32 immarg) -> v4i1
avx512.fpclass.ps.256: (v8f32, i32 immarg) -> v8i1
avx512.fpclass.ps.512: (v16f32, i32 immarg) -> v16i1
avx512.kadd.b: (v8i1, v8i1) -> v8i1
avx512.kadd.d: (v32i1, v32i1) -> v32i1
avx512.kadd.q: (v64i1, v64i1) -> v64i1
avx512.kadd.w: (v16i1, v16i1) -> v16i1
avx512.[ktestc.b ktestz.b]: (v8i1, v8i1) -> i32
avx512.[ktestc.d ktestz.d]: (v32i1, v32i1) -> i32
avx512.[ktestc.q ktestz.q]: (v64i1, v64i1) -> i32
avx512.[ktestc.w ktestz.w]: (v16i1, v16i1) -> i32
avx512.[mask.add.sd.round mask.div.sd.round mask.getexp.sd mask.max.sd.round mask.min.sd.round
    mask.mul.sd.round mask.scalef.sd mask.sqrt.sd mask.sub.sd.round]: (v2f64, v2f64, v2f64, i8, i32 immarg) ->
    v2f64
avx512.[mask.add.ss.round mask.div.ss.round mask.getexp.ss mask.max.ss.round mask.min.ss.round
    mask.mul.ss.round mask.scalef.ss mask.sqrt.ss mask.sub.ss.round] avx512fp16.[mask.vfcmadd.csh
    mask.vfcmul.csh mask.vfmadd.csh mask.vfmul.csh maskz.vfcmadd.csh maskz.vfmadd.csh]: (v4f32, v4f32, v4f32,
    i8, i32 immarg) -> v4f32
avx512.mask.cmp.pd.128: (v2f64, v2f64, i32 immarg, v2i1) -> v2i1
avx512.mask.cmp.pd.256: (v4f64, v4f64, i32 immarg, v4i1) -> v4i1
avx512.mask.cmp.pd.512: (v8f64, v8f64, i32 immarg, v8i1, i32 immarg) -> v8i1
avx512.mask.cmp.ps.128: (v4f32, v4f32, i32 immarg, v4i1) -> v4i1
avx512.mask.cmp.ps.256: (v8f32, v8f32, i32 immarg, v8i1) -> v8i1
avx512.mask.cmp.ps.512: (v16f32, v16f32, i32 immarg, v16i1, i32 immarg) -> v16i1
avx512.mask.cmp.sd: (v2f64, v2f64, i32 immarg, i8, i32 immarg) -> i8
avx512.mask.cmp.ss: (v4f32, v4f32, i32 immarg, i8, i32 immarg) -> i8
avx512.[mask.compress mask.expand]: (T0, T0, T0.i1) -> VEC
avx512.mask.cvtpd2ps: (v2f64, v4f32, i8) -> v4f32
avx512.mask.cvtpd2ps.512: (v8f64, v8f32, i8, i32 immarg) -> v8f32
avx512.mask.cvtps2pd.512: (v8f32, v8f64, i8, i32 immarg) -> v8f64
avx512.[mask.cvtqq2ps.128 mask.cvtuqq2ps.128]: (v2i64, v4f32, i8) -> v4f32
avx512.mask.cvtsd2ss.round: (v4f32, v2f64, v4f32, i8, i32 immarg) -> v4f32
avx512.mask.cvtss2sd.round: (v2f64, v4f32, v2f64, i8, i32 immarg) -> v2f64
avx512.[mask.fixupimm.pd.128 maskz.fixupimm.pd.128]: (v2f64, v2f64, v2i64, i32 immarg, i8) -> v2f64
avx512.[mask.fixupimm.pd.256 maskz.fixupimm.pd.256]: (v4f64, v4f64, v4i64, i32 immarg, i8) -> v4f64
avx512.[mask.fixupimm.pd.512 maskz.fixupimm.pd.512]: (v8f64, v8f64, v8i64, i32 immarg, i8, i32 immarg) ->
    v8f64
avx512.[mask.fixupimm.ps.128 maskz.fixupimm.ps.128]: (v4f32, v4f32, v4i32, i32 immarg, i8) -> v4f32
avx512.[mask.fixupimm.ps.256 maskz.fixupimm.ps.256]: (v8f32, v8f32, v8i32, i32 immarg, i8) -> v8f32
avx512.[mask.fixupimm.ps.512 maskz.fixupimm.ps.512]: (v16f32, v16f32, v16i32, i32 immarg, i16, i32 immarg) ->
    v16f32
avx512.[mask.fixupimm.sd maskz.fixupimm.sd]: (v2f64, v2f64, v2i64, i32 immarg, i8, i32 immarg) -> v2f64
avx512.[mask.fixupimm.ss maskz.fixupimm.ss]: (v4f32, v4f32, v4i32, i32 immarg, i8, i32 immarg) -> v4f32
avx512.mask.fpclass.sd: (v2f64, i32 immarg, i8) -> i8
avx512.mask.fpclass.ss: (v4f32, i32 immarg, i8) -> i8
avx512.[mask.getexp.pd.128 rcp14.pd.128 rsqrt14.pd.128]: (v2f64, v2f64, i8) -> v2f64
avx512.[mask.getexp.pd.256 rcp14.pd.256 rsqrt14.pd.256]: (v4f64, v4f64, i8) -> v4f64
avx512.mask.getexp.pd.512: (v8f64, v8f64, i8, i32 immarg) -> v8f64
avx512.[mask.getexp.ps.128 rcp14.ps.128 rsqrt14.ps.128]: (v4f32, v4f32, i8) -> v4f32
avx512.[mask.getexp.ps.256 rcp14.ps.256 rsqrt14.ps.256]: (v8f32, v8f32, i8) -> v8f32
avx512.mask.getexp.ps.512: (v16f32, v16f32, i16, i32 immarg) -> v16f32
avx512.[mask.getmant.pd.128 mask.reduce.pd.128 mask.rndscale.pd.128]: (v2f64, i32 immarg, v2f64, i8) -> v2f64
avx512.[mask.getmant.pd.256 mask.reduce.pd.256 mask.rndscale.pd.256]: (v4f64, i32 immarg, v4f64, i8) -> v4f64
avx512.[mask.getmant.pd.512 mask.reduce.pd.512 mask.rndscale.pd.512]: (v8f64, i32 immarg, v8f64, i8, i32
    immarg) -> v8f64
avx512.[mask.getmant.ps.128 mask.reduce.ps.128 mask.rndscale.ps.128]: (v4f32, i32 immarg, v4f32, i8) -> v4f32
avx512.[mask.getmant.ps.256 mask.reduce.ps.256 mask.rndscale.ps.256]: (v8f32, i32 immarg, v8f32, i8) -> v8f32
avx512.[mask.getmant.ps.512 mask.reduce.ps.512 mask.rndscale.ps.512]: (v16f32, i32 immarg, v16f32, i16, i32
    immarg) -> v16f32
avx512.[mask.pmov.db.128 mask.pmovs.db.128 mask.pmovus.db.128]: (v4i32, v16i8, i8) -> v16i8
avx512.[mask.pmov.db.256 mask.pmovs.db.256 mask.pmovus.db.256]: (v8i32, v16i8, i8) -> v16i8
avx512.[mask.pmov.db.512 mask.pmovs.db.512 mask.pmovus.db.512]: (v16i32, v16i8, i16) -> v16i8
avx512.[mask.pmov.dw.128 mask.pmovs.dw.128 mask.pmovus.dw.128]: (v4i32, v8i16, i8) -> v8i16
avx512.[mask.pmov.dw.256 mask.pmovs.dw.256 mask.pmovus.dw.256]: (v8i32, v8i16, i8) -> v8i16
avx512.[mask.pmov.dw.512 mask.pmovs.dw.512 mask.pmovus.dw.512]: (v16i32, v16i16, i16) -> v16i16
avx512.[mask.pmov.qb.128 mask.pmovs.qb.128 mask.pmovus.qb.128]: (v2i64, v16i8, i8) -> v16i8
avx512.[mask.pmov.qb.256 mask.pmovs.qb.256 mask.pmovus.qb.256]: (v4i64, v16i8, i8) -> v16i8
avx512.[mask.pmov.qb.512 mask.pmovs.qb.512 mask.pmovus.qb.512]: (v8i64, v16i8, i8) -> v16i8
avx512.[mask.pmov.qd.128 mask.pmovs.qd.128 mask.pmovus.qd.128]: (v2i64, v4i32, i8) -> v4i32
avx512.[mask.pmov.qw.128 mask.pmovs.qw.128 mask.pmovus.qw.128]: (v2i64, v8i16, i8) -> v8i16
avx512.[mask.pmov.qw.256 mask.pmovs.qw.256 mask.pmovus.qw.256]: (v4i64, v8i16, i8) -> v8i16
avx512.[mask.pmov.qw.512 mask.pmovs.qw.512 mask.pmovus.qw.512]: (v8i64, v8i16, i8) -> v8i16
avx512.[mask.pmov.wb.128 mask.pmovs.wb.128 mask.pmovus.wb.128]: (v8i16, v16i8, i8) -> v16i8
avx512.[mask.pmovs.qd.256 mask.pmovus.qd.256]: (v4i64, v4i32, i8) -> v4i32
avx512.[mask.pmovs.qd.512 mask.pmovus.qd.512]: (v8i64, v8i32, i8) -> v8i32
avx512.[mask.pmovs.wb.256 mask.pmovus.wb.256]: (v16i16, v16i8, i16) -> v16i8
avx512.[mask.pmovs.wb.512 mask.pmovus.wb.512]: (v32i16, v32i8, i32) -> v32i8
avx512.[mask.range.sd mask.reduce.sd mask.rndscale.sd]: (v2f64, v2f64, v2f64, i8, i32 immarg, i32 immarg) ->
    v2f64
avx512.[mask.range.ss mask.reduce.ss mask.rndscale.ss]: (v4f32, v4f32, v4f32, i8, i32 immarg, i32 immarg) ->
    v4f32
avx512.[mask.scalef.pd.128 rcp14.sd rsqrt14.sd]: (v2f64, v2f64, v2f64, i8) -> v2f64
avx512.mask.scalef.pd.256: (v4f64, v4f64, v4f64, i8) -> v4f64
avx512.mask.scalef.pd.512: (v8f64, v8f64, v8f64, i8, i32 immarg) -> v8f64
avx512.[mask.scalef.ps.128 rcp14.ss rsqrt14.ss] avx512fp16.[mask.vfcmadd.cph.128 mask.vfcmul.cph.128
    mask.vfmadd.cph.128 mask.vfmul.cph.128 maskz.vfcmadd.cph.128 maskz.vfmadd.cph.128]: (v4f32, v4f32, v4f32,
    i8) -> v4f32
avx512.mask.scalef.ps.256 avx512fp16.[mask.vfcmadd.cph.256 mask.vfcmul.cph.256 mask.vfmadd.cph.256
    mask.vfmul.cph.256 maskz.vfcmadd.cph.256 maskz.vfmadd.cph.256]: (v8f32, v8f32, v8f32, i8) -> v8f32
avx512.mask.scalef.ps.512 avx512fp16.[mask.vfcmadd.cph.512 mask.vfcmul.cph.512 mask.vfmadd.cph.512
    mask.vfmul.cph.512 maskz.vfcmadd.cph.512 maskz.vfmadd.cph.512]: (v16f32, v16f32, v16f32, i16, i32 immarg)
    -> v16f32
avx512.mask.vcvtph2ps.512: (v16i16, v16f32, i16, i32 immarg) -> v16f32
avx512.mask.vcvtps2ph.128: (v4f32, i32 immarg, v8i16, i8) -> v8i16
avx512.mask.vcvtps2ph.256: (v8f32, i32 immarg, v8i16, i8) -> v8i16
avx512.mask.vcvtps2ph.512: (v16f32, i32 immarg, v16i16, i16) -> v16i16
avx512.[packssdw.512 packusdw.512]: (v16i32, v16i32) -> v32i16
avx512.[packsswb.512 packuswb.512]: (v32i16, v32i16) -> v64i8
avx512.[pavg.b.512 permvar.qi.512 pmultishift.qb.512 pshuf.b.512] vgf2p8mulb.512: (v64i8, v64i8) -> v64i8
avx512.[pavg.w.512 permvar.hi.512 pmul.hr.sw.512 pmulh.w.512 pmulhu.w.512 psllv.w.512 psrav.w.512
    psrlv.w.512]: (v32i16, v32i16) -> v32i16
avx512.[permvar.df.512 vpermilvar.pd.512]: (v8f64, v8i64) -> v8f64
avx512.[permvar.hi.128 psllv.w.128 psrav.w.128 psrlv.w.128] sse2.[pavg.w pmulh.w pmulhu.w psll.w psra.w
    psrl.w] ssse3.[phadd.sw.128 phadd.w.128 phsub.sw.128 phsub.w.128 pmul.hr.sw.128 psign.w.128] xop.[vpshaw
    vpshlw]: (v8i16, v8i16) -> v8i16
avx512.[permvar.qi.128 pmultishift.qb.128] sse2.pavg.b ssse3.[pshuf.b.128 psign.b.128] vgf2p8mulb.128
    xop.[vpshab vpshlb]: (v16i8, v16i8) -> v16i8
avx512.[permvar.sf.512 vpermilvar.ps.512]: (v16f32, v16i32) -> v16f32
avx512.[permvar.si.512 psllv.d.512 psrav.d.512 psrlv.d.512] vsm4key4512 vsm4rnds4512: (v16i32, v16i32) ->
    v16i32
avx512.pmaddubs.w.512: (v64i8, v64i8) -> v32i16
avx512.pmaddw.d.512: (v32i16, v32i16) -> v16i32
avx512.psad.bw.512: (v64i8, v64i8) -> v8i64
avx512.[psll.d.512 psra.d.512 psrl.d.512]: (v16i32, v4i32) -> v16i32
avx512.[psll.q.512 psra.q.512 psrl.q.512]: (v8i64, v2i64) -> v8i64
avx512.[psll.w.512 psra.w.512 psrl.w.512]: (v32i16, v8i16) -> v32i16
avx512.[pslli.d.512 psrai.d.512 psrli.d.512]: (v16i32, i32) -> v16i32
avx512.[pslli.q.512 psrai.q.512 psrli.q.512]: (v8i64, i32) -> v8i64
avx512.[pslli.w.512 psrai.w.512 psrli.w.512]: (v32i16, i32) -> v32i16
avx512.psrai.q.128 sse2.[pslli.q psrli.q]: (v2i64, i32) -> v2i64
avx512.pternlog.d.128 vsm3rnds2: (v4i32, v4i32, v4i32, i32 immarg) -> v4i32
avx512.pternlog.d.256: (v8i32, v8i32, v8i32, i32 immarg) -> v8i32
avx512.pternlog.d.512: (v16i32, v16i32, v16i32, i32 immarg) -> v16i32
avx512.pternlog.q.128: (v2i64, v2i64, v2i64, i32 immarg) -> v2i64
avx512.pternlog.q.256: (v4i64, v4i64, v4i64, i32 immarg) -> v4i64
avx512.pternlog.q.512: (v8i64, v8i64, v8i64, i32 immarg) -> v8i64
avx512.[rcp14.pd.512 rsqrt14.pd.512]: (v8f64, v8f64, i8) -> v8f64
avx512.[rcp14.ps.512 rsqrt14.ps.512]: (v16f32, v16f32, i16) -> v16f32
avx512.[sitofp.round uitofp.round]: (INT, i32 immarg) -> FP
avx512.sqrt.pd.512: (v8f64, i32 immarg) -> v8f64
avx512.sqrt.ps.512: (v16f32, i32 immarg) -> v16f32
avx512.vcomi.sd: (v2f64, v2f64, i32 immarg, i32 immarg) -> i32
avx512.vcomi.ss: (v4f32, v4f32, i32 immarg, i32 immarg) -> i32
avx512.vfmadd.f32: (float, float, float, i32 immarg) -> float
avx512.vfmadd.f64: (double, double, double, i32 immarg) -> double
avx512.[vfmadd.pd.512 vfmaddsub.pd.512]: (v8f64, v8f64, v8f64, i32 immarg) -> v8f64
avx512.[vfmadd.ps.512 vfmaddsub.ps.512]: (v16f32, v16f32, v16f32, i32 immarg) -> v16f32
avx512.vp2intersect.d.128: (v4i32, v4i32) -> {v4i1 v4i1}
avx512.vp2intersect.d.256: (v8i32, v8i32) -> {v8i1 v8i1}
avx512.vp2intersect.d.512: (v16i32, v16i32) -> {v16i1 v16i1}
avx512.vp2intersect.q.128: (v2i64, v2i64) -> {v2i1 v2i1}
avx512.vp2intersect.q.256: (v4i64, v4i64) -> {v4i1 v4i1}
avx512.vp2intersect.q.512: (v8i64, v8i64) -> {v8i1 v8i1}
avx512.vpermi2var.d.128 sha256rnds2 vsm3msg1 vsm3msg2 xop.[vpmacsdd vpmacssdd]: (v4i32, v4i32, v4i32) -> v4i32
avx512.vpermi2var.d.256: (v8i32, v8i32, v8i32) -> v8i32
avx512.vpermi2var.d.512: (v16i32, v16i32, v16i32) -> v16i32
avx512.vpermi2var.hi.128 xop.[vpmacssww vpmacsww]: (v8i16, v8i16, v8i16) -> v8i16
avx512.vpermi2var.hi.256: (v16i16, v16i16, v16i16) -> v16i16
avx512.vpermi2var.hi.512: (v32i16, v32i16, v32i16) -> v32i16
avx512.vpermi2var.pd.128: (v2f64, v2i64, v2f64) -> v2f64
avx512.vpermi2var.pd.256: (v4f64, v4i64, v4f64) -> v4f64
avx512.vpermi2var.pd.512: (v8f64, v8i64, v8f64) -> v8f64
avx512.vpermi2var.ps.128: (v4f32, v4i32, v4f32) -> v4f32
avx512.vpermi2var.ps.256: (v8f32, v8i32, v8f32) -> v8f32
avx512.vpermi2var.ps.512: (v16f32, v16i32, v16f32) -> v16f32
avx512.[vpermi2var.q.128 vpmadd52h.uq.128 vpmadd52l.uq.128]: (v2i64, v2i64, v2i64) -> v2i64
avx512.[vpermi2var.q.256 vpmadd52h.uq.256 vpmadd52l.uq.256]: (v4i64, v4i64, v4i64) -> v4i64
avx512.[vpermi2var.q.512 vpmadd52h.uq.512 vpmadd52l.uq.512]: (v8i64, v8i64, v8i64) -> v8i64
avx512.vpermi2var.qi.128 sse41.pblendvb xop.vpperm: (v16i8, v16i8, v16i8) -> v16i8
avx512.vpermi2var.qi.512: (v64i8, v64i8, v64i8) -> v64i8
avx512.vpshufbitqmb.128: (v16i8, v16i8) -> v16i1
avx512.vpshufbitqmb.256: (v32i8, v32i8) -> v32i1
avx512.vpshufbitqmb.512: (v64i8, v64i8) -> v64i1
avx512bf16.cvtne2ps2bf16.128: (v4f32, v4f32) -> v8bf16
avx512bf16.cvtne2ps2bf16.256: (v8f32, v8f32) -> v16bf16
avx512bf16.cvtne2ps2bf16.512: (v16f32, v16f32) -> v32bf16
avx512bf16.cvtneps2bf16.256 vcvtneps2bf16256: (v8f32) -> v8bf16
avx512bf16.cvtneps2bf16.512: (v16f32) -> v16bf16
avx512bf16.dpbf16ps.128: (v4f32, v8bf16, v8bf16) -> v4f32
avx512bf16.dpbf16ps.256: (v8f32, v16bf16, v16bf16) -> v8f32
avx512bf16.dpbf16ps.512: (v16f32, v32bf16, v32bf16) -> v16f32
avx512bf16.mask.cvtneps2bf16.128: (v4f32, v8bf16, v4i1) -> v8bf16
avx512fp16.[add.ph.512 div.ph.512 max.ph.512 min.ph.512 mul.ph.512 sub.ph.512]: (v32f16, v32f16, i32 immarg)
    -> v32f16
avx512fp16.fpclass.ph.128: (v8f16, i32 immarg) -> v8i1
avx512fp16.fpclass.ph.256: (v16f16, i32 immarg) -> v16i1
avx512fp16.fpclass.ph.512: (v32f16, i32 immarg) -> v32i1
avx512fp16.[mask.add.sh.round mask.div.sh.round mask.getexp.sh mask.max.sh.round mask.min.sh.round
    mask.mul.sh.round mask.scalef.sh mask.sqrt.sh mask.sub.sh.round]: (v8f16, v8f16, v8f16, i8, i32 immarg) ->
    v8f16
avx512fp16.mask.cmp.ph.128: (v8f16, v8f16, i32 immarg, v8i1) -> v8i1
avx512fp16.mask.cmp.ph.256: (v16f16, v16f16, i32 immarg, v16i1) -> v16i1
avx512fp16.mask.cmp.ph.512: (v32f16, v32f16, i32 immarg, v32i1, i32 immarg) -> v32i1
avx512fp16.mask.cmp.sh: (v8f16, v8f16, i32 immarg, i8, i32 immarg) -> i8
avx512fp16.mask.fpclass.sh: (v8f16, i32 immarg, i8) -> i8
avx512fp16.[mask.getexp.ph.128 mask.rcp.ph.128 mask.rsqrt.ph.128]: (v8f16, v8f16, i8) -> v8f16
avx512fp16.[mask.getexp.ph.256 mask.rcp.ph.256 mask.rsqrt.ph.256]: (v16f16, v16f16, i16) -> v16f16
avx512fp16.mask.getexp.ph.512: (v32f16, v32f16, i32, i32 immarg) -> v32f16
avx512fp16.[mask.getmant.ph.128 mask.reduce.ph.128 mask.rndscale.ph.128]: (v8f16, i32 immarg, v8f16, i8) ->
    v8f16
avx512fp16.[mask.getmant.ph.256 mask.reduce.ph.256 mask.rndscale.ph.256]: (v16f16, i32 immarg, v16f16, i16) ->
    v16f16
avx512fp16.[mask.getmant.ph.512 mask.reduce.ph.512 mask.rndscale.ph.512]: (v32f16, i32 immarg, v32f16, i32,
    i32 immarg) -> v32f16
avx512fp16.[mask.rcp.ph.512 mask.rsqrt.ph.512]: (v32f16, v32f16, i32) -> v32f16
avx512fp16.[mask.rcp.sh mask.rsqrt.sh mask.scalef.ph.128]: (v8f16, v8f16, v8f16, i8) -> v8f16
avx512fp16.[mask.reduce.sh mask.rndscale.sh]: (v8f16, v8f16, v8f16, i8, i32 immarg, i32 immarg) -> v8f16
avx512fp16.mask.scalef.ph.256: (v16f16, v16f16, v16f16, i16) -> v16f16
avx512fp16.mask.scalef.ph.512: (v32f16, v32f16, v32f16, i32, i32 immarg) -> v32f16
avx512fp16.[mask.vcvtdq2ph.128 mask.vcvtudq2ph.128]: (v4i32, v8f16, i8) -> v8f16
avx512fp16.mask.vcvtpd2ph.128: (v2f64, v8f16, i8) -> v8f16
avx512fp16.mask.vcvtpd2ph.256: (v4f64, v8f16, i8) -> v8f16
avx512fp16.mask.vcvtpd2ph.512: (v8f64, v8f16, i8, i32 immarg) -> v8f16
avx512fp16.[mask.vcvtph2dq.128 mask.vcvtph2udq.128 mask.vcvttph2dq.128 mask.vcvttph2udq.128]: (v8f16, v4i32,
    i8) -> v4i32
avx512fp16.[mask.vcvtph2dq.256 mask.vcvtph2udq.256 mask.vcvttph2dq.256 mask.vcvttph2udq.256]: (v8f16, v8i32,
    i8) -> v8i32
avx512fp16.[mask.vcvtph2dq.512 mask.vcvtph2udq.512 mask.vcvttph2dq.512 mask.vcvttph2udq.512]: (v16f16, v16i32,
    i16, i32 immarg) -> v16i32
avx512fp16.mask.vcvtph2pd.128: (v8f16, v2f64, i8) -> v2f64
avx512fp16.mask.vcvtph2pd.256: (v8f16, v4f64, i8) -> v4f64
avx512fp16.mask.vcvtph2pd.512: (v8f16, v8f64, i8, i32 immarg) -> v8f64
avx512fp16.mask.vcvtph2psx.128: (v8f16, v4f32, i8) -> v4f32
avx512fp16.mask.vcvtph2psx.256: (v8f16, v8f32, i8) -> v8f32
avx512fp16.mask.vcvtph2psx.512: (v16f16, v16f32, i16, i32 immarg) -> v16f32
avx512fp16.[mask.vcvtph2qq.128 mask.vcvtph2uqq.128 mask.vcvttph2qq.128 mask.vcvttph2uqq.128]: (v8f16, v2i64,
    i8) -> v2i64
avx512fp16.[mask.vcvtph2qq.256 mask.vcvtph2uqq.256 mask.vcvttph2qq.256 mask.vcvttph2uqq.256]: (v8f16, v4i64,
    i8) -> v4i64
avx512fp16.[mask.vcvtph2qq.512 mask.vcvtph2uqq.512 mask.vcvttph2qq.512 mask.vcvttph2uqq.512]: (v8f16, v8i64,
    i8, i32 immarg) -> v8i64
avx512fp16.mask.vcvtps2phx.128: (v4f32, v8f16, i8) -> v8f16
avx512fp16.mask.vcvtps2phx.256: (v8f32, v8f16, i8) -> v8f16
avx512fp16.mask.vcvtps2phx.512: (v16f32, v16f16, i16, i32 immarg) -> v16f16
avx512fp16.[mask.vcvtqq2ph.128 mask.vcvtuqq2ph.128]: (v2i64, v8f16, i8) -> v8f16
avx512fp16.[mask.vcvtqq2ph.256 mask.vcvtuqq2ph.256]: (v4i64, v8f16, i8) -> v8f16
avx512fp16.mask.vcvtsd2sh.round: (v8f16, v2f64, v8f16, i8, i32 immarg) -> v8f16
avx512fp16.mask.vcvtsh2sd.round: (v2f64, v8f16, v2f64, i8, i32 immarg) -> v2f64
avx512fp16.mask.vcvtsh2ss.round: (v4f32, v8f16, v4f32, i8, i32 immarg) -> v4f32
avx512fp16.mask.vcvtss2sh.round: (v8f16, v4f32, v8f16, i8, i32 immarg) -> v8f16
avx512fp16.[max.ph.128 min.ph.128]: (v8f16, v8f16) -> v8f16
avx512fp16.[max.ph.256 min.ph.256]: (v16f16, v16f16) -> v16f16
avx512fp16.sqrt.ph.512: (v32f16, i32 immarg) -> v32f16
avx512fp16.vcomi.sh: (v8f16, v8f16, i32 immarg, i32 immarg) -> i32
avx512fp16.[vcvtsh2si32 vcvtsh2usi32 vcvttsh2si32 vcvttsh2usi32]: (v8f16, i32 immarg) -> i32
avx512fp16.[vcvtsh2si64 vcvtsh2usi64 vcvttsh2si64 vcvttsh2usi64]: (v8f16, i32 immarg) -> i64
avx512fp16.[vcvtsi2sh vcvtusi2sh]: (v8f16, i32, i32 immarg) -> v8f16
avx512fp16.[vcvtsi642sh vcvtusi642sh]: (v8f16, i64, i32 immarg) -> v8f16
avx512fp16.vfmadd.f16: (half, half, half, i32 immarg) -> half
avx512fp16.[vfmadd.ph.512 vfmaddsub.ph.512]: (v32f16, v32f16, v32f16, i32 immarg) -> v32f16
avx512fp16.vfmaddsub.ph.128: (v8f16, v8f16, v8f16) -> v8f16
avx512fp16.vfmaddsub.ph.256: (v16f16, v16f16, v16f16) -> v16f16
bmi.[bextr.32 bzhi.32 pdep.32 pext.32] sse42.crc32.32.32: (i32, i32) -> i32
bmi.[bextr.64 bzhi.64 pdep.64 pext.64] sse42.crc32.64.64: (i64, i64) -> i64
cast.tile.to.vector: (x86_amx) -> VEC
cast.vector.to.tile: (VEC) -> x86_amx
fma.vfmaddsub.pd sse41.blendvpd: (v2f64, v2f64, v2f64) -> v2f64
fma.vfmaddsub.ps sse41.blendvps: (v4f32, v4f32, v4f32) -> v4f32
mmx.[packssdw packsswb packuswb padd.b padd.d padd.q padd.w padds.b padds.w paddus.b paddus.w pand pandn
    pavg.b pavg.w pcmpeq.b pcmpeq.d pcmpeq.w pcmpgt.b pcmpgt.d pcmpgt.w pmadd.wd pmaxs.w pmaxu.b pmins.w
    pminu.b pmulh.w pmulhu.w pmull.w pmulu.dq por psad.bw psll.d psll.q psll.w psra.d psra.w psrl.d psrl.q
    psrl.w psub.b psub.d psub.q psub.w psubs.b psubs.w psubus.b psubus.w punpckhbw punpckhdq punpckhwd
    punpcklbw punpckldq punpcklwd pxor] ssse3.[phadd.d phadd.sw phadd.w phsub.d phsub.sw phsub.w pmadd.ub.sw
    pmul.hr.sw pshuf.b psign.b psign.d psign.w]: (v1i64, v1i64) -> v1i64
mmx.palignr.b: (v1i64, v1i64, i8 immarg) -> v1i64
mmx.pextr.w: (v1i64, i32 immarg) -> i32
mmx.pinsr.w: (v1i64, i32, i32 immarg) -> v1i64
mmx.pmovmskb: (v1i64) -> i32
mmx.[pslli.d pslli.q pslli.w psrai.d psrai.w psrli.d psrli.q psrli.w]: (v1i64, i32) -> v1i64
pclmulqdq: (v2i64, v2i64, i8 immarg) -> v2i64
pclmulqdq.256: (v4i64, v4i64, i8 immarg) -> v4i64
pclmulqdq.512: (v8i64, v8i64, i8 immarg) -> v8i64
sha1rnds4: (v4i32, v4i32, i8 immarg) -> v4i32
sse.[cmp.ps cmp.ss] sse41.[dpps insertps]: (v4f32, v4f32, i8 immarg) -> v4f32
sse.[cvtpd2pi cvttpd2pi]: (v2f64) -> v1i64
sse.cvtpi2pd: (v1i64) -> v2f64
sse.cvtpi2ps: (v4f32, v1i64) -> v4f32
sse.[cvtps2pi cvttps2pi]: (v4f32) -> v1i64
sse.[cvtss2si cvttss2si movmsk.ps]: (v4f32) -> i32
sse.[cvtss2si64 cvttss2si64]: (v4f32) -> i64
sse.[max.ps max.ss min.ps min.ss] sse3.[addsub.ps hadd.ps hsub.ps]: (v4f32, v4f32) -> v4f32
sse.pshuf.w: (v1i64, i8 immarg) -> v1i64
sse.[rcp.ps rcp.ss rsqrt.ps rsqrt.ss] xop.[vfrcz.ps vfrcz.ss]: (v4f32) -> v4f32
sse2.[cmp.pd cmp.sd] sse41.dppd: (v2f64, v2f64, i8 immarg) -> v2f64
sse2.[cvtpd2dq cvttpd2dq]: (v2f64) -> v4i32
sse2.cvtpd2ps: (v2f64) -> v4f32
sse2.[cvtps2dq cvttps2dq]: (v4f32) -> v4i32
sse2.[cvtsd2si cvttsd2si movmsk.pd]: (v2f64) -> i32
sse2.[cvtsd2si64 cvttsd2si64]: (v2f64) -> i64
sse2.cvtsd2ss: (v4f32, v2f64) -> v4f32
sse2.[max.pd max.sd min.pd min.sd] sse3.[addsub.pd hadd.pd hsub.pd]: (v2f64, v2f64) -> v2f64
sse2.packssdw.128 sse41.packusdw: (v4i32, v4i32) -> v8i16
sse2.[packsswb.128 packuswb.128]: (v8i16, v8i16) -> v16i8
sse2.pmadd.wd: (v8i16, v8i16) -> v4i32
sse2.pmovmskb.128: (v16i8) -> i32
sse2.psad.bw: (v16i8, v16i8) -> v2i64
sse2.[pslli.d psrai.d psrli.d]: (v4i32, i32) -> v4i32
sse2.[pslli.w psrai.w psrli.w]: (v8i16, i32) -> v8i16
sse41.mpsadbw: (v16i8, v16i8, i8 immarg) -> v8i16
sse41.phminposuw: (v8i16) -> v8i16
sse41.[ptestc ptestnzc ptestz]: (v2i64, v2i64) -> i32
sse41.round.pd: (v2f64, i32 immarg) -> v2f64
sse41.round.ps: (v4f32, i32 immarg) -> v4f32
sse42.crc32.32.16: (i32, i16) -> i32
sse42.crc32.32.8: (i32, i8) -> i32
sse42.[pcmpestri128 pcmpestria128 pcmpestric128 pcmpestrio128 pcmpestris128 pcmpestriz128]: (v16i8, i32,
    v16i8, i32, i8 immarg) -> i32
sse42.pcmpestrm128: (v16i8, i32, v16i8, i32, i8 immarg) -> v16i8
sse42.[pcmpistri128 pcmpistria128 pcmpistric128 pcmpistrio128 pcmpistris128 pcmpistriz128]: (v16i8, v16i8, i8
    immarg) -> i32
sse42.pcmpistrm128 vgf2p8affineinvqb.128 vgf2p8affineqb.128: (v16i8, v16i8, i8 immarg) -> v16i8
sse4a.extrq: (v2i64, v16i8) -> v2i64
sse4a.extrqi: (v2i64, i8 immarg, i8 immarg) -> v2i64
sse4a.insertqi: (v2i64, v2i64, i8 immarg, i8 immarg) -> v2i64
ssse3.[pabs.b pabs.d pabs.w]: (v1i64) -> v1i64
ssse3.pmadd.ub.sw.128: (v16i8, v16i8) -> v8i16
tbm.bextri.u32: (i32, i32 immarg) -> i32
tbm.bextri.u64: (i64, i64 immarg) -> i64
vcvtneps2bf16128: (v4f32) -> v8bf16
vcvtps2ph.128: (v4f32, i32 immarg) -> v8i16
vcvtps2ph.256: (v8f32, i32 immarg) -> v8i16
vgf2p8affineinvqb.256 vgf2p8affineqb.256: (v32i8, v32i8, i8 immarg) -> v32i8
vgf2p8affineinvqb.512 vgf2p8affineqb.512: (v64i8, v64i8, i8 immarg) -> v64i8
vsha512rnds2: (v4i64, v4i64, v2i64) -> v4i64
xop.[vfrcz.pd vfrcz.sd]: (v2f64) -> v2f64
xop.vfrcz.pd.256: (v4f64) -> v4f64
xop.vpermil2pd: (v2f64, v2f64, v2i64, i8 immarg) -> v2f64
xop.vpermil2pd.256: (v4f64, v4f64, v4i64, i8 immarg) -> v4f64
xop.vpermil2ps: (v4f32, v4f32, v4i32, i8 immarg) -> v4f32
xop.vpermil2ps.256: (v8f32, v8f32, v8i32, i8 immarg) -> v8f32
xop.[vphaddbd vphaddubd]: (v16i8) -> v4i32
xop.[vphaddbq vphaddubq]: (v16i8) -> v2i64
xop.[vphaddbw vphaddubw vphsubbw]: (v16i8) -> v8i16
xop.[vphadddq vphaddudq vphsubdq]: (v4i32) -> v2i64
xop.[vphadduwd vphaddwd vphsubwd]: (v8i16) -> v4i32
xop.[vphadduwq vphaddwq]: (v8i16) -> v2i64
xop.[vpmacsdqh vpmacsdql vpmacssdqh vpmacssdql]: (v4i32, v4i32, v2i64) -> v2i64
xop.[vpmacsswd vpmacswd vpmadcsswd vpmadcswd]: (v8i16, v8i16, v4i32) -> v4i32

# QUIET willreturn memory(read)
avx.ldu.dq.256 avx10.vmovrsb256: (ptr) -> v32i8
avx10.vmovrsb128 sse3.ldu.dq: (ptr) -> v16i8
avx10.vmovrsb512: (ptr) -> v64i8
avx10.vmovrsd128: (ptr) -> v4i32
avx10.vmovrsd256: (ptr) -> v8i32
avx10.vmovrsd512: (ptr) -> v16i32
avx10.vmovrsq128: (ptr) -> v2i64
avx10.vmovrsq256: (ptr) -> v4i64
avx10.vmovrsq512: (ptr) -> v8i64
avx10.vmovrsw128: (ptr) -> v8i16
avx10.vmovrsw256: (ptr) -> v16i16
avx10.vmovrsw512: (ptr) -> v32i16
avx2.gather.d.d: (v4i32, ptr, v4i32, v4i32, i8 immarg) -> v4i32
avx2.gather.d.d.256: (v8i32, ptr, v8i32, v8i32, i8 immarg) -> v8i32
avx2.gather.d.pd: (v2f64, ptr, v4i32, v2f64, i8 immarg) -> v2f64
avx2.gather.d.pd.256: (v4f64, ptr, v4i32, v4f64, i8 immarg) -> v4f64
avx2.gather.d.ps: (v4f32, ptr, v4i32, v4f32, i8 immarg) -> v4f32
avx2.gather.d.ps.256: (v8f32, ptr, v8i32, v8f32, i8 immarg) -> v8f32
avx2.gather.d.q: (v2i64, ptr, v4i32, v2i64, i8 immarg) -> v2i64
avx2.gather.d.q.256: (v4i64, ptr, v4i32, v4i64, i8 immarg) -> v4i64
avx2.gather.q.d: (v4i32, ptr, v2i64, v4i32, i8 immarg) -> v4i32
avx2.gather.q.d.256: (v4i32, ptr, v4i64, v4i32, i8 immarg) -> v4i32
avx2.gather.q.pd: (v2f64, ptr, v2i64, v2f64, i8 immarg) -> v2f64
avx2.gather.q.pd.256: (v4f64, ptr, v4i64, v4f64, i8 immarg) -> v4f64
avx2.gather.q.ps: (v4f32, ptr, v2i64, v4f32, i8 immarg) -> v4f32
avx2.gather.q.ps.256: (v4f32, ptr, v4i64, v4f32, i8 immarg) -> v4f32
avx2.gather.q.q: (v2i64, ptr, v2i64, v2i64, i8 immarg) -> v2i64
avx2.gather.q.q.256: (v4i64, ptr, v4i64, v4i64, i8 immarg) -> v4i64
avx512.gather.dpd.512: (v8f64, ptr, v8i32, i8, i32 immarg) -> v8f64
avx512.gather.dpi.512: (v16i32, ptr, v16i32, i16, i32 immarg) -> v16i32
avx512.gather.dpq.512: (v8i64, ptr, v8i32, i8, i32 immarg) -> v8i64
avx512.gather.dps.512: (v16f32, ptr, v16i32, i16, i32 immarg) -> v16f32
avx512.gather.qpd.512: (v8f64, ptr, v8i64, i8, i32 immarg) -> v8f64
avx512.gather.qpi.512: (v8i32, ptr, v8i64, i8, i32 immarg) -> v8i32
avx512.gather.qpq.512: (v8i64, ptr, v8i64, i8, i32 immarg) -> v8i64
avx512.gather.qps.512: (v8f32, ptr, v8i64, i8, i32 immarg) -> v8f32
avx512.gather3div2.df: (v2f64, ptr, v2i64, i8, i32 immarg) -> v2f64
avx512.gather3div2.di: (v2i64, ptr, v2i64, i8, i32 immarg) -> v2i64
avx512.gather3div4.df: (v4f64, ptr, v4i64, i8, i32 immarg) -> v4f64
avx512.gather3div4.di: (v4i64, ptr, v4i64, i8, i32 immarg) -> v4i64
avx512.gather3div4.sf: (v4f32, ptr, v2i64, i8, i32 immarg) -> v4f32
avx512.gather3div4.si: (v4i32, ptr, v2i64, i8, i32 immarg) -> v4i32
avx512.gather3div8.sf: (v4f32, ptr, v4i64, i8, i32 immarg) -> v4f32
avx512.gather3div8.si: (v4i32, ptr, v4i64, i8, i32 immarg) -> v4i32
avx512.gather3siv2.df: (v2f64, ptr, v4i32, i8, i32 immarg) -> v2f64
avx512.gather3siv2.di: (v2i64, ptr, v4i32, i8, i32 immarg) -> v2i64
avx512.gather3siv4.df: (v4f64, ptr, v4i32, i8, i32 immarg) -> v4f64
avx512.gather3siv4.di: (v4i64, ptr, v4i32, i8, i32 immarg) -> v4i64
avx512.gather3siv4.sf: (v4f32, ptr, v4i32, i8, i32 immarg) -> v4f32
avx512.gather3siv4.si: (v4i32, ptr, v4i32, i8, i32 immarg) -> v4i32
avx512.gather3siv8.sf: (v8f32, ptr, v8i32, i8, i32 immarg) -> v8f32
avx512.gather3siv8.si: (v8i32, ptr, v8i32, i8, i32 immarg) -> v8i32
avx512.mask.gather.dpd.512: (v8f64, ptr, v8i32, v8i1, i32 immarg) -> v8f64
avx512.mask.gather.dpi.512: (v16i32, ptr, v16i32, v16i1, i32 immarg) -> v16i32
avx512.mask.gather.dpq.512: (v8i64, ptr, v8i32, v8i1, i32 immarg) -> v8i64
avx512.mask.gather.dps.512: (v16f32, ptr, v16i32, v16i1, i32 immarg) -> v16f32
avx512.mask.gather.qpd.512: (v8f64, ptr, v8i64, v8i1, i32 immarg) -> v8f64
avx512.mask.gather.qpi.512: (v8i32, ptr, v8i64, v8i1, i32 immarg) -> v8i32
avx512.mask.gather.qpq.512: (v8i64, ptr, v8i64, v8i1, i32 immarg) -> v8i64
avx512.mask.gather.qps.512: (v8f32, ptr, v8i64, v8i1, i32 immarg) -> v8f32
avx512.mask.gather3div2.df: (v2f64, ptr, v2i64, v2i1, i32 immarg) -> v2f64
avx512.mask.gather3div2.di: (v2i64, ptr, v2i64, v2i1, i32 immarg) -> v2i64
avx512.mask.gather3div4.df: (v4f64, ptr, v4i64, v4i1, i32 immarg) -> v4f64
avx512.mask.gather3div4.di: (v4i64, ptr, v4i64, v4i1, i32 immarg) -> v4i64
avx512.mask.gather3div4.sf: (v4f32, ptr, v2i64, v2i1, i32 immarg) -> v4f32
avx512.mask.gather3div4.si: (v4i32, ptr, v2i64, v2i1, i32 immarg) -> v4i32
avx512.mask.gather3div8.sf: (v4f32, ptr, v4i64, v4i1, i32 immarg) -> v4f32
avx512.mask.gather3div8.si: (v4i32, ptr, v4i64, v4i1, i32 immarg) -> v4i32
avx512.mask.gather3siv2.df: (v2f64, ptr, v4i32, v2i1, i32 immarg) -> v2f64
avx512.mask.gather3siv2.di: (v2i64, ptr, v4i32, v2i1, i32 immarg) -> v2i64
avx512.mask.gather3siv4.df: (v4f64, ptr, v4i32, v4i1, i32 immarg) -> v4f64
avx512.mask.gather3siv4.di: (v4i64, ptr, v4i32, v4i1, i32 immarg) -> v4i64
avx512.mask.gather3siv4.sf: (v4f32, ptr, v4i32, v4i1, i32 immarg) -> v4f32
avx512.mask.gather3siv4.si: (v4i32, ptr, v4i32, v4i1, i32 immarg) -> v4i32
avx512.mask.gather3siv8.sf: (v8f32, ptr, v8i32, v8i1, i32 immarg) -> v8f32
avx512.mask.gather3siv8.si: (v8i32, ptr, v8i32, v8i1, i32 immarg) -> v8i32

# nounwind
aesdec128kl aesdec256kl aesenc128kl aesenc256kl: (v2i64, ptr) -> {i8 v2i64}
aesdecwide128kl aesdecwide256kl aesencwide128kl aesencwide256kl: (ptr, v2i64, v2i64, v2i64, v2i64, v2i64,
    v2i64, v2i64, v2i64) -> {i8 v2i64 v2i64 v2i64 v2i64 v2i64 v2i64 v2i64 v2i64}
atomic.[add.cc and.cc or.cc sub.cc xor.cc]: (ptr, INT, i32 immarg) -> i8
atomic.[btc btr bts]: (ptr, i8 immarg) -> INT
atomic.[btc.rm btr.rm bts.rm]: (ptr, INT) -> i8
avx.[vzeroall vzeroupper] clui saveprevssp serialize setssbsy stui tilerelease wbinvd wbnoinvd xend xresldtrk
    xsusldtrk mmx.emms sse.sfence sse2.[lfence mfence pause]: ()
avx512.mask.scatter.dpd.512: (ptr, v8i1, v8i32, v8f64, i32 immarg)
avx512.mask.scatter.dpi.512: (ptr, v16i1, v16i32, v16i32, i32 immarg)
avx512.mask.scatter.dpq.512: (ptr, v8i1, v8i32, v8i64, i32 immarg)
avx512.mask.scatter.dps.512: (ptr, v16i1, v16i32, v16f32, i32 immarg)
avx512.mask.scatter.qpd.512: (ptr, v8i1, v8i64, v8f64, i32 immarg)
avx512.mask.scatter.qpi.512: (ptr, v8i1, v8i64, v8i32, i32 immarg)
avx512.mask.scatter.qpq.512: (ptr, v8i1, v8i64, v8i64, i32 immarg)
avx512.mask.scatter.qps.512: (ptr, v8i1, v8i64, v8f32, i32 immarg)
avx512.mask.scatterdiv2.df: (ptr, v2i1, v2i64, v2f64, i32 immarg)
avx512.mask.scatterdiv2.di: (ptr, v2i1, v2i64, v2i64, i32 immarg)
avx512.mask.scatterdiv4.df: (ptr, v4i1, v4i64, v4f64, i32 immarg)
avx512.mask.scatterdiv4.di: (ptr, v4i1, v4i64, v4i64, i32 immarg)
avx512.mask.scatterdiv4.sf: (ptr, v2i1, v2i64, v4f32, i32 immarg)
avx512.mask.scatterdiv4.si: (ptr, v2i1, v2i64, v4i32, i32 immarg)
avx512.mask.scatterdiv8.sf: (ptr, v4i1, v4i64, v4f32, i32 immarg)
avx512.mask.scatterdiv8.si: (ptr, v4i1, v4i64, v4i32, i32 immarg)
avx512.mask.scattersiv2.df: (ptr, v2i1, v4i32, v2f64, i32 immarg)
avx512.mask.scattersiv2.di: (ptr, v2i1, v4i32, v2i64, i32 immarg)
avx512.mask.scattersiv4.df: (ptr, v4i1, v4i32, v4f64, i32 immarg)
avx512.mask.scattersiv4.di: (ptr, v4i1, v4i32, v4i64, i32 immarg)
avx512.mask.scattersiv4.sf: (ptr, v4i1, v4i32, v4f32, i32 immarg)
avx512.mask.scattersiv4.si: (ptr, v4i1, v4i32, v4i32, i32 immarg)
avx512.mask.scattersiv8.sf: (ptr, v8i1, v8i32, v8f32, i32 immarg)
avx512.mask.scattersiv8.si: (ptr, v8i1, v8i32, v8i32, i32 immarg)
avx512.scatter.dpd.512: (ptr, i8, v8i32, v8f64, i32 immarg)
avx512.scatter.dpi.512: (ptr, i16, v16i32, v16i32, i32 immarg)
avx512.scatter.dpq.512: (ptr, i8, v8i32, v8i64, i32 immarg)
avx512.scatter.dps.512: (ptr, i16, v16i32, v16f32, i32 immarg)
avx512.scatter.qpd.512: (ptr, i8, v8i64, v8f64, i32 immarg)
avx512.scatter.qpi.512: (ptr, i8, v8i64, v8i32, i32 immarg)
avx512.scatter.qpq.512: (ptr, i8, v8i64, v8i64, i32 immarg)
avx512.scatter.qps.512: (ptr, i8, v8i64, v8f32, i32 immarg)
avx512.scatterdiv2.df: (ptr, i8, v2i64, v2f64, i32 immarg)
avx512.scatterdiv2.di: (ptr, i8, v2i64, v2i64, i32 immarg)
avx512.scatterdiv4.df: (ptr, i8, v4i64, v4f64, i32 immarg)
avx512.scatterdiv4.di: (ptr, i8, v4i64, v4i64, i32 immarg)
avx512.scatterdiv4.sf: (ptr, i8, v2i64, v4f32, i32 immarg)
avx512.scatterdiv4.si: (ptr, i8, v2i64, v4i32, i32 immarg)
avx512.scatterdiv8.sf: (ptr, i8, v4i64, v4f32, i32 immarg)
avx512.scatterdiv8.si: (ptr, i8, v4i64, v4i32, i32 immarg)
avx512.scattersiv2.df: (ptr, i8, v4i32, v2f64, i32 immarg)
avx512.scattersiv2.di: (ptr, i8, v4i32, v2i64, i32 immarg)
avx512.scattersiv4.df: (ptr, i8, v4i32, v4f64, i32 immarg)
avx512.scattersiv4.di: (ptr, i8, v4i32, v4i64, i32 immarg)
avx512.scattersiv4.sf: (ptr, i8, v4i32, v4f32, i32 immarg)
avx512.scattersiv4.si: (ptr, i8, v4i32, v4i32, i32 immarg)
avx512.scattersiv8.sf: (ptr, i8, v8i32, v8f32, i32 immarg)
avx512.scattersiv8.si: (ptr, i8, v8i32, v8i32, i32 immarg)
cldemote clflushopt clrssbsy clwb clzero fxrstor fxrstor64 fxsave fxsave64 ldtilecfg llwpcb prefetchrs
    rstorssp sttilecfg umonitor ldtilecfg.internal seh.[ehguard ehregnode] sse.ldmxcsr sse2.clflush: (ptr)
directstore32: (ptr, i32)
directstore64: (ptr, i64)
encodekey128: (i32, v2i64) -> {i32 v2i64 v2i64 v2i64 v2i64 v2i64 v2i64}
encodekey256: (i32, v2i64, v2i64) -> {i32 v2i64 v2i64 v2i64 v2i64 v2i64 v2i64 v2i64}
enqcmd enqcmds: (ptr, ptr) -> i8
flags.read.u32 rdfsbase.32 rdgsbase.32 rdpid rdpkru xbegin xtest: () -> i32
flags.read.u64 rdfsbase.64 rdgsbase.64 rdtsc: () -> i64
flags.write.u32 incsspd ptwrite32 wrpkru wrfsbase.32 wrgsbase.32: (i32)
flags.write.u64 incsspq ptwrite64 senduipi wrfsbase.64 wrgsbase.64: (i64)
int tilezero xabort: (i8 immarg)
invpcid wrssd wrussd: (i32, ptr)
loadiwkey: (v2i64, v2i64, v2i64, i32)
lwpins32: (i32, i32, i32 immarg) -> i8
lwpins64: (i64, i32, i32 immarg) -> i8
lwpval32: (i32, i32, i32 immarg)
lwpval64: (i64, i32, i32 immarg)
mmx.maskmovq: (v1i64, v1i64, ptr)
mmx.movnt.dq: (ptr, v1i64)
monitorx xrstor xrstor64 xrstors xrstors64 xsave xsave64 xsavec xsavec64 xsaveopt xsaveopt64 xsaves xsaves64
    sse3.monitor: (ptr, i32, i32)
movdir64b: (ptr, ptr)
mwaitx xsetbv: (i32, i32, i32)
rdpmc rdpru xgetbv: (i32) -> i64
rdrand.16 rdseed.16: () -> {i16 i32}
rdrand.32 rdseed.32: () -> {i32 i32}
rdrand.64 rdseed.64 rdtscp: () -> {i64 i32}
rdsspd: (i32) -> i32
rdsspq: (i64) -> i64
slwpcb: () -> ptr
sse2.maskmov.dqu: (v16i8, v16i8, ptr)
sse3.mwait: (i32, i32)
tcmmimfp16ps tcmmrlfp16ps tdpbf16ps tdpbf8ps tdpbhf8ps tdpbssd tdpbsud tdpbusd tdpbuud tdpfp16ps tdphbf8ps
    tdphf8ps tmmultf32ps: (i8 immarg, i8 immarg, i8 immarg)
tcmmimfp16ps.internal tcmmrlfp16ps.internal tdpbf16ps.internal tdpbf8ps.internal tdpbhf8ps.internal
    tdpbssd.internal tdpbsud.internal tdpbusd.internal tdpbuud.internal tdpfp16ps.internal tdphbf8ps.internal
    tdphf8ps.internal tmmultf32ps.internal: (i16, i16, i16, x86_amx, x86_amx, x86_amx) -> x86_amx
tcvtrowd2ps: (i8 immarg, i32) -> v16f32
tcvtrowd2ps.internal: (i16, i16, x86_amx, i32) -> v16f32
tcvtrowd2psi: (i8 immarg, i32 immarg) -> v16f32
tcvtrowps2bf16h tcvtrowps2bf16l: (i8 immarg, i32) -> v32bf16
tcvtrowps2bf16h.internal tcvtrowps2bf16l.internal: (i16, i16, x86_amx, i32) -> v32bf16
tcvtrowps2bf16hi tcvtrowps2bf16li: (i8 immarg, i32 immarg) -> v32bf16
tcvtrowps2phh tcvtrowps2phl: (i8 immarg, i32) -> v32f16
tcvtrowps2phh.internal tcvtrowps2phl.internal: (i16, i16, x86_amx, i32) -> v32f16
tcvtrowps2phhi tcvtrowps2phli: (i8 immarg, i32 immarg) -> v32f16
testui: () -> i8
tileloadd64 tileloaddrs64 tileloaddrst164 tileloaddt164 tilestored64: (i8 immarg, ptr, i64)
tileloadd64.internal tileloaddrs64.internal tileloaddrst164.internal tileloaddt164.internal: (i16, i16, ptr,
    i64) -> x86_amx
tilemovrow: (i8 immarg, i32) -> v16i32
tilemovrow.internal: (i16, i16, x86_amx, i32) -> v16i32
tilemovrowi: (i8 immarg, i32 immarg) -> v16i32
tilestored64.internal: (i16, i16, ptr, i64, x86_amx)
tilezero.internal: (i16, i16) -> x86_amx
tpause umwait: (i32, i32, i32) -> i8
wrssq wrussq: (i64, ptr)

# nounwind memory(argmem: readwrite)
aadd32 aand32 aor32 axor32: (ptr, i32)
aadd64 aand64 aor64 axor64: (ptr, i64)
avx.maskstore.pd: (ptr, v2i64, v2f64)
avx.maskstore.pd.256: (ptr, v4i64, v4f64)
avx.maskstore.ps: (ptr, v4i32, v4f32)
avx.maskstore.ps.256: (ptr, v8i32, v8f32)
avx2.maskstore.d: (ptr, v4i32, v4i32)
avx2.maskstore.d.256: (ptr, v8i32, v8i32)
avx2.maskstore.q: (ptr, v2i64, v2i64)
avx2.maskstore.q.256: (ptr, v4i64, v4i64)
cmpccxadd32: (ptr, i32, i32, i32 immarg) -> i32
cmpccxadd64: (ptr, i64, i64, i32 immarg) -> i64

# nounwind memory(argmem: write)
sse.stmxcsr: (ptr)

# nounwind memory(inaccessiblemem: readwrite)
urdmsr: (i64) -> i64
uwrmsr: (i64, i64)

# nounwind memory(none)
seh.lsda: (ptr) -> ptr

# nounwind memory(read)
movrsdi: (ptr) -> i64
movrshi: (ptr) -> i16
movrsqi: (ptr) -> i8
movrssi: (ptr) -> i32
"""
