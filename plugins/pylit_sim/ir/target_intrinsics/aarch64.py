"""The aarch64 intrinsics of LLVM 22, written by scripts/record_target_intrinsics.py."""

TABLE = """
# QUIET speculatable willreturn memory(none)
sve.[abs brka brkb cls clz cnot neg not rbit revb revd revh revw sqabs sqneg sxtb sxth sxtw urecpe ursqrte
    uxtb uxth uxtw]: (T0, T0.i1, T0) -> VEC
sve.[adclb adclt bcax bsl bsl1n bsl2n eor3 eorbt eortb nbsl saba sbclb sbclt sclamp sqrdmlah sqrdmlsh uaba
    uclamp]: (T0, T0, T0) -> VEC
sve.[add add.u addp and and.u and.z asr asr.u bic bic.u bic.z brkn.z brkpa.z brkpb.z clasta clastb eor eor.u
    eor.z histcnt lsl lsl.u lsr lsr.u mul mul.u nand.z nor.z orn.z orr orr.u orr.z sabd sabd.u sdiv sdiv.u
    sdivr sel shadd shsub shsub.u shsubr smax smax.u smaxp smin smin.u sminp smulh smulh.u splice sqadd sqrshl
    sqrshl.u sqshl sqshl.u sqsub sqsub.u sqsubr srhadd srshl srshl.u sub sub.u subr suqadd uabd uabd.u udiv
    udiv.u udivr uhadd uhsub uhsub.u uhsubr umax umax.u umaxp umin umin.u uminp umulh umulh.u uqadd uqrshl
    uqrshl.u uqshl uqshl.u uqsub uqsub.u uqsubr urhadd urshl urshl.u usqadd]: (T0.i1, T0, T0) -> VEC
sve.[addhnb raddhnb rsubhnb subhnb]: (VEC, T0) -> T0*2
sve.[addhnt raddhnt rsubhnt subhnt]: (T0*2, VEC, T0) -> T0*2
sve.[adrb adrd adrh adrw bdep.x bext.x bgrp.x histseg pmul pmullb.pair pmullt.pair sqadd.x sqdmulh sqrdmulh
    sqsub.x trn1 trn1q trn2 trn2q uqadd.x uqsub.x uzp1 uzp1q uzp2 uzp2q uzpq1 uzpq2 zip1 zip1q zip2 zip2q
    zipq1 zipq2]: (T0, T0) -> VEC
sve.[aesd aese]: (nxv16i8, nxv16i8) -> nxv16i8
sve.[aesimc aesmc]: (nxv16i8) -> nxv16i8
sve.[andqv eorqv orqv smaxqv sminqv umaxqv uminqv]: (T1.i1, VEC) -> VEC
sve.[andv eorv lasta lastb orv smaxv sminv umaxv uminv]: (T0.i1, VEC) -> T0.element
sve.[asr.wide lsl.wide lsr.wide]: (T0.i1, T0, nxv2i64) -> VEC
sve.[asrd sqshlu srshr urshr]: (T0.i1, T0, i32 immarg) -> VEC
sve.[brka.z brkb.z compact expand pfirst pnext]: (T0.i1, T0) -> VEC
sve.[cadd.x ext extq mul.lane sli sqcadd.x sqdmulh.lane sqrdmulh.lane sri srsra ssra ursra usra xar]: (T0, T0,
    i32 immarg) -> VEC
sve.[cdot sdot.lane sudot.lane udot.lane usdot.lane]: (T0, T0*4, T0*4, i32 immarg) -> VEC
sve.cdot.lane: (T0, T0*4, T0*4, i32 immarg, i32 immarg) -> VEC
sve.[clasta.n clastb.n]: (T0.i1, T0.element, VEC) -> T0.element
sve.[cmla.lane.x sqrdcmlah.lane.x]: (T0, T0, T0, i32 immarg, i32 immarg) -> VEC
sve.[cmla.x mla.lane mls.lane sqrdcmlah.x sqrdmlah.lane sqrdmlsh.lane]: (T0, T0, T0, i32 immarg) -> VEC
sve.[cmpeq cmpge cmpgt cmphi cmphs cmpne match nmatch]: (T0.i1, VEC, T0) -> T0.i1
sve.[cmpeq.wide cmpge.wide cmpgt.wide cmphi.wide cmphs.wide cmple.wide cmplo.wide cmpls.wide cmplt.wide
    cmpne.wide]: (T0.i1, VEC, nxv2i64) -> T0.i1
sve.cnt: (T0.bits, T0.i1, VEC) -> T0.bits
sve.[cntb cntd cnth cntw]: (i32 immarg) -> i64
sve.[cntp firstp lastp]: (VEC, T0) -> i64
sve.convert.from.svbool: (nxv16i1) -> ANY
sve.convert.to.svbool: (ANY) -> nxv16i1
sve.dup: (T0, T0.i1, T0.element) -> VEC
sve.dup.laneq: (T0, i32 immarg) -> VEC
sve.dup.x: (T0.element) -> VEC
sve.dupq.lane: (T0, i64) -> VEC
sve.index: (T0.element, T0.element) -> VEC
sve.insr: (T0, T0.element) -> VEC
sve.[luti2.lane luti4.lane]: (T0, nxv16i8, i32 immarg) -> VEC
sve.luti4.lane.x2: (T0, T0, nxv16i8, i32 immarg) -> VEC
sve.[mad mla mla.u mls mls.u msb]: (T0.i1, T0, T0, T0) -> VEC
sve.pmov.to.pred.lane: (VEC, i32 immarg) -> T0.i1
sve.pmov.to.pred.lane.zero: (VEC) -> T0.i1
sve.pmov.to.vector.lane.merging: (T0, T0.i1, i32 immarg) -> VEC
sve.pmov.to.vector.lane.zeroing: (T0.i1) -> VEC
sve.[ptest.any ptest.first ptest.last]: (VEC, T0) -> i1
sve.[punpkhi punpklo]: (VEC) -> T0/2
sve.rax1: (nxv2i64, nxv2i64) -> nxv2i64
sve.[rev.b16 rev.b32 rev.b64]: (nxv16i1) -> nxv16i1
sve.[rshrnb shrnb sqrshrnb sqrshrunb sqshrnb sqshrunb uqrshrnb uqshrnb]: (VEC, i32 immarg) -> T0*2
sve.[rshrnt shrnt sqrshrnt sqrshrunt sqshrnt sqshrunt uqrshrnt uqshrnt]: (T0*2, VEC, i32 immarg) -> T0*2
sve.[sabalb sabalt sdot.x2 smlalb smlalt smlslb smlslt sqdmlalb sqdmlalbt sqdmlalt sqdmlslb sqdmlslbt sqdmlslt
    uabalb uabalt udot.x2 umlalb umlalt umlslb umlslt]: (T0, T0*2, T0*2) -> VEC
sve.[sabdlb sabdlt saddlb saddlbt saddlt smullb smullt sqdmullb sqdmullt ssublb ssublbt ssublt ssubltb uabdlb
    uabdlt uaddlb uaddlt umullb umullt usublb usublt]: (T0*2, T0*2) -> VEC
sve.[sadalp uadalp]: (T0.i1, T0, T0*2) -> VEC
sve.[saddv uaddv]: (T0.i1, VEC) -> i64
sve.[saddwb saddwt ssubwb ssubwt uaddwb uaddwt usubwb usubwt]: (T0, T0*2) -> VEC
sve.[sdot smmla udot ummla usdot usmmla]: (T0, T0*4, T0*4) -> VEC
sve.[sdot.lane.x2 smlalb.lane smlalt.lane smlslb.lane smlslt.lane sqdmlalb.lane sqdmlalt.lane sqdmlslb.lane
    sqdmlslt.lane udot.lane.x2 umlalb.lane umlalt.lane umlslb.lane umlslt.lane]: (T0, T0*2, T0*2, i32 immarg)
    -> VEC
sve.[sm4e sm4ekey]: (nxv4i32, nxv4i32) -> nxv4i32
sve.[smullb.lane smullt.lane sqdmullb.lane sqdmullt.lane umullb.lane umullt.lane]: (T0*2, T0*2, i32 immarg) ->
    VEC
sve.[sqdecb.n32 sqdecd.n32 sqdech.n32 sqdecw.n32 sqincb.n32 sqincd.n32 sqinch.n32 sqincw.n32 uqdecb.n32
    uqdecd.n32 uqdech.n32 uqdecw.n32 uqincb.n32 uqincd.n32 uqinch.n32 uqincw.n32]: (i32, i32 immarg, i32
    immarg) -> i32
sve.[sqdecb.n64 sqdecd.n64 sqdech.n64 sqdecw.n64 sqincb.n64 sqincd.n64 sqinch.n64 sqincw.n64 uqdecb.n64
    uqdecd.n64 uqdech.n64 uqdecw.n64 uqincb.n64 uqincd.n64 uqinch.n64 uqincw.n64]: (i64, i32 immarg, i32
    immarg) -> i64
sve.[sqdecd sqdech sqdecw sqincd sqinch sqincw uqdecd uqdech uqdecw uqincd uqinch uqincw]: (T0, i32 immarg,
    i32 immarg) -> VEC
sve.[sqdecp sqincp uqdecp uqincp]: (T0, T0.i1) -> VEC
sve.[sqdecp.n32 sqincp.n32 uqdecp.n32 uqincp.n32]: (i32, VEC) -> i32
sve.[sqdecp.n64 sqincp.n64 uqdecp.n64 uqincp.n64]: (i64, VEC) -> i64
sve.[sqxtnb sqxtunb uqxtnb]: (VEC) -> T0*2
sve.[sqxtnt sqxtunt uqxtnt]: (T0*2, VEC) -> T0*2
sve.[sshllb sshllt ushllb ushllt]: (T0*2, i32 immarg) -> VEC
sve.[sunpkhi sunpklo uunpkhi uunpklo]: (T0*2) -> VEC
sve.[tbl tblq]: (T0, T0.bits) -> VEC
sve.[tbl2 tbx tbxq]: (T0, T0, T0.bits) -> VEC
sve.[trn1.b16 trn1.b32 trn1.b64 trn2.b16 trn2.b32 trn2.b64 uzp1.b16 uzp1.b32 uzp1.b64 uzp2.b16 uzp2.b32
    uzp2.b64 zip1.b16 zip1.b32 zip1.b64 zip2.b16 zip2.b32 zip2.b64]: (nxv16i1, nxv16i1) -> nxv16i1
sve.[whilege whilegt whilehi whilehs whilele whilelo whilels whilelt]: (INT, T1) -> VEC
sve.[whilerw.b whilerw.d whilerw.h whilerw.s whilewr.b whilewr.d whilewr.h whilewr.s]: (PTR, T1) -> VEC

# QUIET willreturn
gcspopm: (i64) -> i64
gcsss: (ptr) -> ptr
get.[fpcr fpsr] sme.get.tpidr2: () -> i64
hint: (i32)
irg: (ptr, i64) -> ptr
irg.sp: (i64) -> ptr
rndr rndrrs: () -> {i64 i1}
set.[fpcr fpsr] sme.set.tpidr2: (i64)
space: (i32, i64) -> i64

# QUIET willreturn memory(argmem: read)
neon.[ld1x2 ld2 ld2r]: (PTR) -> {VEC T0}
neon.[ld1x3 ld3 ld3r]: (PTR) -> {VEC T0 T0}
neon.[ld1x4 ld4 ld4r]: (PTR) -> {VEC T0 T0 T0}
neon.ld2lane: (T0, T0, i64, PTR) -> {VEC T0}
neon.ld3lane: (T0, T0, T0, i64, PTR) -> {VEC T0 T0}
neon.ld4lane: (T0, T0, T0, T0, i64, PTR) -> {VEC T0 T0 T0}
sve.[ld1 ld1ro ld1rq ldnt1]: (T0.i1, ptr) -> VEC
sve.[ld1.gather ld1.gather.index ldnt1.gather ldnt1.gather.index]: (T0.i1, ptr, T0.i64) -> VEC
sve.[ld1.gather.sxtw ld1.gather.sxtw.index ld1.gather.uxtw ld1.gather.uxtw.index ldnt1.gather.uxtw]: (T0.i1,
    ptr, T0.i32) -> VEC
sve.[ld1.pn.x2 ldnt1.pn.x2]: (taarch64.svcountt, ptr) -> {VEC T0}
sve.[ld1.pn.x4 ldnt1.pn.x4]: (taarch64.svcountt, ptr) -> {VEC T0 T0 T0}
sve.[ld1q.gather.index ld1q.gather.vector.offset]: (nxv1i1, ptr, nxv2i64) -> VEC
sve.[ld1udq ld1uwq]: (nxv1i1, ptr) -> VEC
sve.[ld2.sret ld2q.sret]: (T0.i1, ptr) -> {VEC T0}
sve.[ld3.sret ld3q.sret]: (T0.i1, ptr) -> {VEC T0 T0}
sve.[ld4.sret ld4q.sret]: (T0.i1, ptr) -> {VEC T0 T0 T0}

# QUIET willreturn memory(argmem: readwrite)
sve.prf: (VEC, ptr, i32 immarg)
sve.[st1 stnt1]: (VEC, T0.i1, ptr captures(none))
sve.[st2 st2q]: (VEC, T0, T0.i1, ptr captures(none))
sve.[st3 st3q]: (VEC, T0, T0, T0.i1, ptr captures(none))
sve.[st4 st4q]: (VEC, T0, T0, T0, T0.i1, ptr captures(none))

# QUIET willreturn memory(argmem: readwrite, inaccessiblemem: readwrite)
sme.[ld1b.horiz ld1b.vert st1b.horiz st1b.vert]: (nxv16i1, ptr, i32 immarg, i32)
sme.[ld1d.horiz ld1d.vert st1d.horiz st1d.vert]: (nxv2i1, ptr, i32 immarg, i32)
sme.[ld1h.horiz ld1h.vert st1h.horiz st1h.vert]: (nxv8i1, ptr, i32 immarg, i32)
sme.[ld1q.horiz ld1q.vert st1q.horiz st1q.vert]: (nxv1i1, ptr, i32 immarg, i32)
sme.[ld1w.horiz ld1w.vert st1w.horiz st1w.vert]: (nxv4i1, ptr, i32 immarg, i32)
sme.[ldr str]: (i32, ptr, i32)
sme.[ldr.zt str.zt]: (i32, ptr)
sve.[ldff1 ldnf1]: (T0.i1, ptr) -> VEC
sve.[ldff1.gather ldff1.gather.index]: (T0.i1, ptr, T0.i64) -> VEC
sve.ldff1.gather.scalar.offset: (T0.i1, VEC, i64) -> VEC
sve.[ldff1.gather.sxtw ldff1.gather.sxtw.index ldff1.gather.uxtw ldff1.gather.uxtw.index]: (T0.i1, ptr,
    T0.i32) -> VEC
sve.[prfb.gather.index prfb.gather.sxtw.index prfb.gather.uxtw.index prfd.gather.index prfd.gather.sxtw.index
    prfd.gather.uxtw.index prfh.gather.index prfh.gather.sxtw.index prfh.gather.uxtw.index prfw.gather.index
    prfw.gather.sxtw.index prfw.gather.uxtw.index]: (T0.i1, ptr captures(none), VEC, i32 immarg)
sve.[prfb.gather.scalar.offset prfd.gather.scalar.offset prfh.gather.scalar.offset prfw.gather.scalar.offset]:
    (T0.i1, VEC, i64, i32 immarg)

# QUIET willreturn memory(argmem: write)
mops.memset.tag: (ptr writeonly captures(none), i8, i64) -> ptr
neon.[st1x2 st2]: (VEC, T0, PTR captures(none))
neon.[st1x3 st3]: (VEC, T0, T0, PTR captures(none))
neon.[st1x4 st4]: (VEC, T0, T0, T0, PTR captures(none))
neon.st2lane: (VEC, T0, i64, PTR captures(none))
neon.st3lane: (VEC, T0, T0, i64, PTR captures(none))
neon.st4lane: (VEC, T0, T0, T0, i64, PTR captures(none))
settag settag.zero: (ptr writeonly captures(none), i64)
stgp: (ptr writeonly captures(none), i64, i64)
sve.[st1.pn.x2 stnt1.pn.x2]: (VEC, T0, taarch64.svcountt, ptr)
sve.[st1.pn.x4 stnt1.pn.x4]: (VEC, T0, T0, T0, taarch64.svcountt, ptr)
sve.[st1.scatter st1.scatter.index stnt1.scatter stnt1.scatter.index]: (VEC, T0.i1, ptr, T0.i64)
sve.[st1.scatter.sxtw st1.scatter.sxtw.index st1.scatter.uxtw st1.scatter.uxtw.index stnt1.scatter.uxtw]:
    (VEC, T0.i1, ptr, T0.i32)
sve.[st1dq st1wq]: (VEC, nxv1i1, ptr)
sve.[st1q.scatter.index st1q.scatter.vector.offset]: (VEC, nxv1i1, ptr, nxv2i64)

# QUIET willreturn memory(inaccessiblemem: read)
neon.[fp8.cvtl1 fp8.cvtl2]: (VEC) -> VEC
neon.fp8.fcvtn: (VEC, T1) -> VEC
neon.[fp8.fcvtn2 fp8.fdot2 fp8.fdot4]: (T0, VEC, T1) -> VEC
neon.[fp8.fdot2.lane fp8.fdot4.lane]: (T0, VEC, v16i8, i32 immarg) -> VEC
neon.[fp8.fmlalb fp8.fmlallbb fp8.fmlallbt fp8.fmlalltb fp8.fmlalltt fp8.fmlalt]: (T0, v16i8, v16i8) -> VEC
neon.[fp8.fmlalb.lane fp8.fmlallbb.lane fp8.fmlallbt.lane fp8.fmlalltb.lane fp8.fmlalltt.lane
    fp8.fmlalt.lane]: (T0, v16i8, v16i8, i32 immarg) -> VEC
sme.[luti2.lane.zt luti4.lane.zt]: (i32 immarg, nxv16i8, i32 immarg) -> VEC
sme.[luti2.lane.zt.x2 luti4.lane.zt.x2]: (i32 immarg, nxv16i8, i32 immarg) -> {VEC T0}
sme.[luti2.lane.zt.x4 luti4.lane.zt.x4]: (i32 immarg, nxv16i8, i32 immarg) -> {VEC T0 T0 T0}
sme.luti4.zt.x4: (i32 immarg, nxv16i8, nxv16i8) -> {VEC T0 T0 T0}
sme.[read.hor.vg2 read.ver.vg2]: (i32, i32) -> {VEC T0}
sme.[read.hor.vg4 read.ver.vg4]: (i32, i32) -> {VEC T0 T0 T0}
sme.[read.horiz read.vert readq.horiz readq.vert]: (T0, T0.i1, i32 immarg, i32) -> VEC
sme.read.vg1x2: (i32) -> {VEC T0}
sme.read.vg1x4: (i32) -> {VEC T0 T0 T0}
sve.[fp8.cvt.x2 fp8.cvtn fp8.cvtnb]: (VEC, T0) -> nxv16i8
sve.[fp8.cvt.x4 fp8.cvtn.x4]: (nxv4f32, nxv4f32, nxv4f32, nxv4f32) -> nxv16i8
sve.[fp8.cvt1 fp8.cvt2 fp8.cvtlt1 fp8.cvtlt2]: (nxv16i8) -> VEC
sve.[fp8.cvt1.x2 fp8.cvt2.x2 fp8.cvtl1.x2 fp8.cvtl2.x2]: (nxv16i8) -> {VEC T0}
sve.fp8.cvtnt: (nxv16i8, VEC, T0) -> nxv16i8
sve.[fp8.fdot fp8.fmlalb fp8.fmlallbb fp8.fmlallbt fp8.fmlalltb fp8.fmlalltt fp8.fmlalt fp8.fmmla]: (T0,
    nxv16i8, nxv16i8) -> VEC
sve.[fp8.fdot.lane fp8.fmlalb.lane fp8.fmlallbb.lane fp8.fmlallbt.lane fp8.fmlalltb.lane fp8.fmlalltt.lane
    fp8.fmlalt.lane]: (T0, nxv16i8, nxv16i8, i32 immarg) -> VEC
sve.rdffr: () -> nxv16i1
sve.rdffr.z: (nxv16i1) -> nxv16i1

# QUIET willreturn memory(inaccessiblemem: readwrite)
sme.[add.za16.vg1x2 add.za32.vg1x2 add.za64.vg1x2 fmlal.single.vg2x1 fmlsl.single.vg2x1 smla.za32.single.vg4x1
    smla.za64.single.vg4x1 smlal.single.vg2x1 smls.za32.single.vg4x1 smls.za64.single.vg4x1 smlsl.single.vg2x1
    sub.za16.vg1x2 sub.za32.vg1x2 sub.za64.vg1x2 umla.za32.single.vg4x1 umla.za64.single.vg4x1
    umlal.single.vg2x1 umls.za32.single.vg4x1 umls.za64.single.vg4x1 umlsl.single.vg2x1
    usmla.za32.single.vg4x1]: (i32, VEC, T0)
sme.[add.za16.vg1x4 add.za32.vg1x4 add.za64.vg1x4 fdot.za32.vg1x2 fmla.vg1x2 fmlal.vg2x2 fmls.vg1x2
    fmlsl.vg2x2 sdot.za32.vg1x2 sdot.za64.vg1x2 smla.za32.vg4x2 smla.za64.vg4x2 smlal.vg2x2 smls.za32.vg4x2
    smls.za64.vg4x2 smlsl.vg2x2 sub.za16.vg1x4 sub.za32.vg1x4 sub.za64.vg1x4 udot.za32.vg1x2 udot.za64.vg1x2
    umla.za32.vg4x2 umla.za64.vg4x2 umlal.vg2x2 umls.za32.vg4x2 umls.za64.vg4x2 umlsl.vg2x2 usdot.za32.vg1x2
    usmla.za32.vg4x2]: (i32, VEC, T0, T0, T0)
sme.[addha addva]: (i32 immarg, T0.i1, T0.i1, VEC)
sme.[bmopa.za32 bmops.za32 mopa mopa.nonwide mopa.wide mops mops.nonwide mops.wide smopa.wide smopa.za32
    smops.wide smops.za32 sumopa.wide sumops.wide umopa.wide umopa.za32 umops.wide umops.za32 usmopa.wide
    usmops.wide]: (i32 immarg, T0.i1, T0.i1, VEC, T0)
sme.[fdot.lane.za32.vg1x2 fmla.lane.vg1x2 fmlal.lane.vg2x2 fmls.lane.vg1x2 fmlsl.lane.vg2x2
    fvdot.lane.za32.vg1x2 sdot.lane.za32.vg1x2 sdot.lane.za64.vg1x2 smla.za32.lane.vg4x2 smla.za64.lane.vg4x2
    smlal.lane.vg2x2 smls.za32.lane.vg4x2 smls.za64.lane.vg4x2 smlsl.lane.vg2x2 sudot.lane.za32.vg1x2
    sumla.za32.lane.vg4x2 svdot.lane.za32.vg1x2 udot.lane.za32.vg1x2 udot.lane.za64.vg1x2 umla.za32.lane.vg4x2
    umla.za64.lane.vg4x2 umlal.lane.vg2x2 umls.za32.lane.vg4x2 umls.za64.lane.vg4x2 umlsl.lane.vg2x2
    usdot.lane.za32.vg1x2 usmla.za32.lane.vg4x2 uvdot.lane.za32.vg1x2]: (i32, VEC, T0, T0, i32 immarg)
sme.[fdot.lane.za32.vg1x4 fmla.lane.vg1x4 fmlal.lane.vg2x4 fmls.lane.vg1x4 fmlsl.lane.vg2x4
    sdot.lane.za32.vg1x4 sdot.lane.za64.vg1x4 smla.za32.lane.vg4x4 smla.za64.lane.vg4x4 smlal.lane.vg2x4
    smls.za32.lane.vg4x4 smls.za64.lane.vg4x4 smlsl.lane.vg2x4 sudot.lane.za32.vg1x4 sumla.za32.lane.vg4x4
    suvdot.lane.za32.vg1x4 svdot.lane.za32.vg1x4 svdot.lane.za64.vg1x4 udot.lane.za32.vg1x4
    udot.lane.za64.vg1x4 umla.za32.lane.vg4x4 umla.za64.lane.vg4x4 umlal.lane.vg2x4 umls.za32.lane.vg4x4
    umls.za64.lane.vg4x4 umlsl.lane.vg2x4 usdot.lane.za32.vg1x4 usmla.za32.lane.vg4x4 usvdot.lane.za32.vg1x4
    uvdot.lane.za32.vg1x4 uvdot.lane.za64.vg1x4]: (i32, VEC, T0, T0, T0, T0, i32 immarg)
sme.[fdot.single.za32.vg1x2 fmla.single.vg1x2 fmlal.single.vg2x2 fmls.single.vg1x2 fmlsl.single.vg2x2
    sdot.single.za32.vg1x2 sdot.single.za64.vg1x2 smla.za32.single.vg4x2 smla.za64.single.vg4x2
    smlal.single.vg2x2 smls.za32.single.vg4x2 smls.za64.single.vg4x2 smlsl.single.vg2x2
    sudot.single.za32.vg1x2 sumla.za32.single.vg4x2 udot.single.za32.vg1x2 udot.single.za64.vg1x2
    umla.za32.single.vg4x2 umla.za64.single.vg4x2 umlal.single.vg2x2 umls.za32.single.vg4x2
    umls.za64.single.vg4x2 umlsl.single.vg2x2 usdot.single.za32.vg1x2 usmla.za32.single.vg4x2]: (i32, VEC, T0,
    T0)
sme.[fdot.single.za32.vg1x4 fmla.single.vg1x4 fmlal.single.vg2x4 fmls.single.vg1x4 fmlsl.single.vg2x4
    sdot.single.za32.vg1x4 sdot.single.za64.vg1x4 smla.za32.single.vg4x4 smla.za64.single.vg4x4
    smlal.single.vg2x4 smls.za32.single.vg4x4 smls.za64.single.vg4x4 smlsl.single.vg2x4
    sudot.single.za32.vg1x4 sumla.za32.single.vg4x4 udot.single.za32.vg1x4 udot.single.za64.vg1x4
    umla.za32.single.vg4x4 umla.za64.single.vg4x4 umlal.single.vg2x4 umls.za32.single.vg4x4
    umls.za64.single.vg4x4 umlsl.single.vg2x4 usdot.single.za32.vg1x4 usmla.za32.single.vg4x4]: (i32, VEC, T0,
    T0, T0, T0)
sme.[fdot.za32.vg1x4 fmla.vg1x4 fmlal.vg2x4 fmls.vg1x4 fmlsl.vg2x4 sdot.za32.vg1x4 sdot.za64.vg1x4
    smla.za32.vg4x4 smla.za64.vg4x4 smlal.vg2x4 smls.za32.vg4x4 smls.za64.vg4x4 smlsl.vg2x4 udot.za32.vg1x4
    udot.za64.vg1x4 umla.za32.vg4x4 umla.za64.vg4x4 umlal.vg2x4 umls.za32.vg4x4 umls.za64.vg4x4 umlsl.vg2x4
    usdot.za32.vg1x4 usmla.za32.vg4x4]: (i32, VEC, T0, T0, T0, T0, T0, T0, T0)
sme.[fmlal.lane.vg2x1 fmlsl.lane.vg2x1 smla.za32.lane.vg4x1 smla.za64.lane.vg4x1 smlal.lane.vg2x1
    smls.za32.lane.vg4x1 smls.za64.lane.vg4x1 smlsl.lane.vg2x1 sumla.za32.lane.vg4x1 umla.za32.lane.vg4x1
    umla.za64.lane.vg4x1 umlal.lane.vg2x1 umls.za32.lane.vg4x1 umls.za64.lane.vg4x1 umlsl.lane.vg2x1
    usmla.za32.lane.vg4x1]: (i32, VEC, T0, i32 immarg)
sme.[fp8.fdot.lane.za16.vg1x2 fp8.fdot.lane.za32.vg1x2 fp8.fmlal.lane.za16.vg2x2 fp8.fmlall.lane.za32.vg4x2
    fp8.fvdot.lane.za16.vg1x2 fp8.fvdotb.lane.za32.vg1x4 fp8.fvdott.lane.za32.vg1x4]: (i32, nxv16i8, nxv16i8,
    nxv16i8, i32 immarg)
sme.[fp8.fdot.lane.za16.vg1x4 fp8.fdot.lane.za32.vg1x4 fp8.fmlal.lane.za16.vg2x4 fp8.fmlall.lane.za32.vg4x4]:
    (i32, nxv16i8, nxv16i8, nxv16i8, nxv16i8, nxv16i8, i32 immarg)
sme.[fp8.fdot.multi.za16.vg1x2 fp8.fdot.multi.za32.vg1x2 fp8.fmlal.multi.za16.vg2x2
    fp8.fmlall.multi.za32.vg4x2]: (i32, nxv16i8, nxv16i8, nxv16i8, nxv16i8)
sme.[fp8.fdot.multi.za16.vg1x4 fp8.fdot.multi.za32.vg1x4 fp8.fmlal.multi.za16.vg2x4
    fp8.fmlall.multi.za32.vg4x4]: (i32, nxv16i8, nxv16i8, nxv16i8, nxv16i8, nxv16i8, nxv16i8, nxv16i8,
    nxv16i8)
sme.[fp8.fdot.single.za16.vg1x2 fp8.fdot.single.za32.vg1x2 fp8.fmlal.single.za16.vg2x2
    fp8.fmlall.single.za32.vg4x2]: (i32, nxv16i8, nxv16i8, nxv16i8)
sme.[fp8.fdot.single.za16.vg1x4 fp8.fdot.single.za32.vg1x4 fp8.fmlal.single.za16.vg2x4
    fp8.fmlall.single.za32.vg4x4]: (i32, nxv16i8, nxv16i8, nxv16i8, nxv16i8, nxv16i8)
sme.[fp8.fmlal.lane.za16.vg2x1 fp8.fmlall.lane.za32.vg4x1]: (i32, nxv16i8, nxv16i8, i32 immarg)
sme.[fp8.fmlal.za16.vg2x1 fp8.fmlall.za32.vg4x1]: (i32, nxv16i8, nxv16i8)
sme.[fp8.fmop4a.za16.1x1 fp8.fmop4a.za32.1x1 mop4a.1x1 mop4a.wide.1x1 mop4s.1x1 mop4s.wide.1x1 smop4a.wide.1x1
    smop4a.za64.wide.1x1 smop4s.wide.1x1 smop4s.za64.wide.1x1 sumop4a.wide.1x1 sumop4a.za64.wide.1x1
    sumop4s.wide.1x1 sumop4s.za64.wide.1x1 umop4a.wide.1x1 umop4a.za64.wide.1x1 umop4s.wide.1x1
    umop4s.za64.wide.1x1 usmop4a.wide.1x1 usmop4a.za64.wide.1x1 usmop4s.wide.1x1 usmop4s.za64.wide.1x1]: (i32
    immarg, VEC, T0)
sme.[fp8.fmop4a.za16.1x2 fp8.fmop4a.za16.2x1 fp8.fmop4a.za32.1x2 fp8.fmop4a.za32.2x1 mop4a.1x2 mop4a.2x1
    mop4a.wide.1x2 mop4a.wide.2x1 mop4s.1x2 mop4s.2x1 mop4s.wide.1x2 mop4s.wide.2x1 smop4a.wide.1x2
    smop4a.wide.2x1 smop4a.za64.wide.1x2 smop4a.za64.wide.2x1 smop4s.wide.1x2 smop4s.wide.2x1
    smop4s.za64.wide.1x2 smop4s.za64.wide.2x1 sumop4a.wide.1x2 sumop4a.wide.2x1 sumop4a.za64.wide.1x2
    sumop4a.za64.wide.2x1 sumop4s.wide.1x2 sumop4s.wide.2x1 sumop4s.za64.wide.1x2 sumop4s.za64.wide.2x1
    umop4a.wide.1x2 umop4a.wide.2x1 umop4a.za64.wide.1x2 umop4a.za64.wide.2x1 umop4s.wide.1x2 umop4s.wide.2x1
    umop4s.za64.wide.1x2 umop4s.za64.wide.2x1 usmop4a.wide.1x2 usmop4a.wide.2x1 usmop4a.za64.wide.1x2
    usmop4a.za64.wide.2x1 usmop4s.wide.1x2 usmop4s.wide.2x1 usmop4s.za64.wide.1x2 usmop4s.za64.wide.2x1]: (i32
    immarg, VEC, T0, T0)
sme.[fp8.fmop4a.za16.2x2 fp8.fmop4a.za32.2x2 mop4a.2x2 mop4a.wide.2x2 mop4s.2x2 mop4s.wide.2x2 smop4a.wide.2x2
    smop4a.za64.wide.2x2 smop4s.wide.2x2 smop4s.za64.wide.2x2 sumop4a.wide.2x2 sumop4a.za64.wide.2x2
    sumop4s.wide.2x2 sumop4s.za64.wide.2x2 umop4a.wide.2x2 umop4a.za64.wide.2x2 umop4s.wide.2x2
    umop4s.za64.wide.2x2 usmop4a.wide.2x2 usmop4a.za64.wide.2x2 usmop4s.wide.2x2 usmop4s.za64.wide.2x2]: (i32
    immarg, VEC, T0, T0, T0)
sme.[fp8.fmopa.za16 fp8.fmopa.za32]: (i32 immarg, nxv16i1, nxv16i1, nxv16i8, nxv16i8)
sme.[ftmopa.za16 ftmopa.za32 stmopa.za32 sutmopa.za32 ustmopa.za32 utmopa.za32]: (i32 immarg, VEC, T0, T0,
    nxv16i8, i32 immarg)
sme.[readz.horiz readz.q.horiz readz.q.vert readz.vert]: (i32 immarg, i32) -> VEC
sme.[readz.horiz.x2 readz.vert.x2]: (i32 immarg, i32) -> {VEC T0}
sme.[readz.horiz.x4 readz.vert.x4]: (i32 immarg, i32) -> {VEC T0 T0 T0}
sme.readz.x2: (i32) -> {VEC T0}
sme.readz.x4: (i32) -> {VEC T0 T0 T0}
sme.[write.horiz write.vert writeq.horiz writeq.vert]: (i32 immarg, i32, T0.i1, VEC)
sme.write.lane.zt: (i32 immarg, VEC, i32 immarg)

# QUIET willreturn memory(inaccessiblemem: write)
set.fpmr: (i64)
sme.[add.write.single.za.vg1x2 sub.write.single.za.vg1x2]: (i32, VEC, T0, T0)
sme.[add.write.single.za.vg1x4 sub.write.single.za.vg1x4]: (i32, VEC, T0, T0, T0, T0)
sme.[add.write.za.vg1x2 sub.write.za.vg1x2 write.vg1x4]: (i32, VEC, T0, T0, T0)
sme.[add.write.za.vg1x4 sub.write.za.vg1x4]: (i32, VEC, T0, T0, T0, T0, T0, T0, T0)
sme.[write.hor.vg2 write.ver.vg2]: (i32 immarg, i32, VEC, T0)
sme.[write.hor.vg4 write.ver.vg4]: (i32 immarg, i32, VEC, T0, T0, T0)
sme.write.vg1x2: (i32, VEC, T0)
sme.write.zt: (i32 immarg, VEC)
sme.[za.disable za.enable] sve.setffr: ()
sme.[zero zero.zt]: (i32 immarg)
sme.[zero.za64.vg1x2 zero.za64.vg1x4 zero.za64.vg2x1 zero.za64.vg2x2 zero.za64.vg2x4 zero.za64.vg4x1
    zero.za64.vg4x2 zero.za64.vg4x4]: (i32)
sve.wrffr: (nxv16i1)

# QUIET willreturn memory(none)
addg: (ptr, i64) -> ptr
chkfeat: (i64) -> i64
cls crypto.sha1h: (i32) -> i32
cls64: (i64) -> i32
crc32b crc32cb crc32ch crc32cw crc32h crc32w: (i32, i32) -> i32
crc32cx crc32x: (i32, i64) -> i32
crypto.[aesd aese]: (v16i8, v16i8) -> v16i8
crypto.[aesimc aesmc]: (v16i8) -> v16i8
crypto.[bcaxs bcaxu eor3s eor3u] neon.[vcmla.rot0 vcmla.rot180 vcmla.rot270 vcmla.rot90] sve.fclamp: (T0, T0,
    T0) -> VEC
crypto.[rax1 sha512su0]: (v2i64, v2i64) -> v2i64
crypto.[sha1c sha1m sha1p]: (v4i32, i32, v4i32) -> v4i32
crypto.[sha1su0 sha256h sha256h2 sha256su1]: (v4i32, v4i32, v4i32) -> v4i32
crypto.[sha1su1 sha256su0]: (v4i32, v4i32) -> v4i32
crypto.[sha512h sha512h2 sha512su1]: (v2i64, v2i64, v2i64) -> v2i64
crypto.xar: (v2i64, v2i64, i64 immarg) -> v2i64
fjcvtzs: (double) -> i32
frint32x frint32z frint64x frint64z neon.[frecpe frecpx frint32x frint32z frint64x frint64z frsqrte]: (T0) ->
    FP
gmi: (ptr, i64) -> i64
neon.abs: (T0) -> ANY
neon.[addhn raddhn rsubhn subhn]: (T0.wide, T0.wide) -> VEC
neon.[bfdot fmlal fmlal2 fmlsl fmlsl2 fmmla sdot smmla udot ummla usdot usmmla] sve.fmmla: (T0, VEC, T1) ->
    VEC
neon.[bfmlalb bfmlalt bfmmla]: (v4f32, v8bf16, v8bf16) -> v4f32
neon.[cls urecpe ursqrte] sve.[frecpe.x frsqrte.x]: (T0) -> VEC
neon.[fabd faddp famax famin fmaxnmp fmaxp fminnmp fminp pmul sabd shadd shsub smax smaxp smin sminp srhadd
    uabd uhadd uhsub umax umaxp umin uminp urhadd vcadd.rot270 vcadd.rot90] sve.[frecps.x frsqrts.x]: (T0, T0)
    -> VEC
neon.[facge facgt]: (FP, T1) -> INT
neon.[faddv fmaxnmv fmaxv fminnmv fminv]: (VEC) -> FP
neon.[fcvtas fcvtau fcvtms fcvtmu fcvtns fcvtnu fcvtps fcvtpu fcvtzs fcvtzu]: (FP) -> INT
neon.[fcvtxn saddlp uaddlp]: (VEC) -> VEC
neon.[fmax fmaxnm fmin fminnm fmulx frecps frsqrts] sisd.fabd: (T0, T0) -> FP
neon.fp8.fscale sve.[ftsmul.x ftssel.x]: (T0, T0.bits) -> VEC
neon.[pmull smull sqdmull umull]: (T0.narrow, T0.narrow) -> VEC
neon.pmull64: (i64, i64) -> v16i8
neon.[rshrn sqrshrn sqrshrun sqshrn sqshrun uqrshrn uqshrn]: (T0.wide, i32 immarg) -> INT
neon.[saddlv saddv smaxv sminv uaddlv uaddv umaxv uminv]: (VEC) -> INT
neon.[scalar.sqxtn scalar.sqxtun scalar.uqxtn]: (ANY) -> ANY
neon.shll: (T0.narrow) -> VEC
neon.[sqabs sqneg]: (T0) -> INT
neon.[sqadd sqdmulh sqrdmulh sqrshl sqshl sqshlu sqsub srshl sshl suqadd uqadd uqrshl uqshl uqsub urshl ushl
    usqadd] sdiv udiv: (T0, T0) -> INT
neon.[sqdmulh.lane sqdmulh.laneq sqrdmulh.lane sqrdmulh.laneq]: (T0, INT, i32) -> INT
neon.sqdmulls.scalar: (i32, i32) -> i64
neon.[sqrdmlah sqrdmlsh]: (T0, T0, T0) -> INT
neon.[sqxtn sqxtun uqxtn]: (T0.wide) -> INT
neon.[sshll ushll]: (T0.narrow, i32) -> VEC
neon.tbl1: (v16i8, T0) -> VEC
neon.tbl2: (v16i8, v16i8, T0) -> VEC
neon.tbl3: (v16i8, v16i8, v16i8, T0) -> VEC
neon.tbl4: (v16i8, v16i8, v16i8, v16i8, T0) -> VEC
neon.tbx1: (T0, v16i8, T0) -> VEC
neon.tbx2: (T0, v16i8, v16i8, T0) -> VEC
neon.tbx3: (T0, v16i8, v16i8, v16i8, T0) -> VEC
neon.tbx4: (T0, v16i8, v16i8, v16i8, v16i8, T0) -> VEC
neon.vcopy.lane: (VEC, i64, T0, i64) -> VEC
neon.[vcvtfp2fxs vcvtfp2fxu]: (FP, i32 immarg) -> INT
neon.vcvtfp2hf: (v4f32) -> v4i16
neon.[vcvtfxs2fp vcvtfxu2fp]: (INT, i32 immarg) -> FP
neon.vcvthf2fp: (v4i16) -> v4f32
neon.vluti2.lane: (VEC, v8i8, i32 immarg) -> VEC
neon.vluti2.laneq: (VEC, v16i8, i32 immarg) -> VEC
neon.vluti4q.lane: (T0, v8i8, i32 immarg) -> VEC
neon.vluti4q.lane.x2: (T0, T0, v8i8, i32 immarg) -> VEC
neon.vluti4q.laneq: (T0, v16i8, i32 immarg) -> VEC
neon.vluti4q.laneq.x2: (T0, T0, v16i8, i32 immarg) -> VEC
neon.[vsli vsri] sve.[fmul.lane ftmad.x]: (T0, T0, i32 immarg) -> VEC
sisd.fcvtxn: (double) -> float
sme.cntsd: () -> i64
sme.[famax.x2 famin.x2] sve.[bfclamp.single.x2 fclamp.single.x2 fmax.x2 fmaxnm.x2 fmin.x2 fminnm.x2 fmul.x2
    sclamp.single.x2 smax.x2 smin.x2 sqdmulh.vgx2 srshl.x2 uclamp.single.x2 umax.x2 umin.x2 urshl.x2]: (T0,
    T0, T0, T0) -> {VEC T0}
sme.[famax.x4 famin.x4] sve.[fmax.x4 fmaxnm.x4 fmin.x4 fminnm.x4 fmul.x4 smax.x4 smin.x4 sqdmulh.vgx4 srshl.x4
    umax.x4 umin.x4 urshl.x4]: (T0, T0, T0, T0, T0, T0, T0, T0) -> {VEC T0 T0 T0}
sme.fp8.scale.single.x2 sve.fscale.single.x2: (T0, T0, T0.bits) -> {VEC T0}
sme.fp8.scale.single.x4 sve.fscale.single.x4: (T0, T0, T0, T0, T0.bits) -> {VEC T0 T0 T0}
sme.fp8.scale.x2 sve.fscale.x2: (T0, T0, T0.bits, T0.bits) -> {VEC T0}
sme.fp8.scale.x4 sve.fscale.x4: (T0, T0, T0, T0, T0.bits, T0.bits, T0.bits, T0.bits) -> {VEC T0 T0 T0}
sme.in.streaming.mode: () -> i1
subp: (ptr, ptr) -> i64
sve.[add.single.x2 fmax.single.x2 fmaxnm.single.x2 fmin.single.x2 fminnm.single.x2 fmul.single.x2
    smax.single.x2 smin.single.x2 sqdmulh.single.vgx2 srshl.single.x2 umax.single.x2 umin.single.x2
    urshl.single.x2]: (T0, T0, T0) -> {VEC T0}
sve.[add.single.x4 fmax.single.x4 fmaxnm.single.x4 fmin.single.x4 fminnm.single.x4 fmul.single.x4
    smax.single.x4 smin.single.x4 sqdmulh.single.vgx4 srshl.single.x4 umax.single.x4 umin.single.x4
    urshl.single.x4]: (T0, T0, T0, T0, T0) -> {VEC T0 T0 T0}
sve.[aesd.lane.x2 aesdimc.lane.x2 aese.lane.x2 aesemc.lane.x2]: (nxv16i8, nxv16i8, nxv16i8, i32 immarg) ->
    {nxv16i8 nxv16i8}
sve.[aesd.lane.x4 aesdimc.lane.x4 aese.lane.x4 aesemc.lane.x4]: (nxv16i8, nxv16i8, nxv16i8, nxv16i8, nxv16i8,
    i32 immarg) -> {nxv16i8 nxv16i8 nxv16i8 nxv16i8}
sve.[bfclamp.single.x4 fclamp.single.x4 sclamp.single.x4 uclamp.single.x4]: (T0, T0, T0, T0, T0, T0) -> {VEC
    T0 T0 T0}
sve.[bfcvt.x2 bfcvtn.x2]: (nxv4f32, nxv4f32) -> nxv8bf16
sve.[bfdot bfmlalb bfmlalt bfmlslb bfmlslt bfmmla]: (nxv4f32, nxv8bf16, nxv8bf16) -> nxv4f32
sve.[bfdot.lane.v2 bfmlalb.lane.v2 bfmlalt.lane.v2 bfmlslb.lane bfmlslt.lane]: (nxv4f32, nxv8bf16, nxv8bf16,
    i32 immarg) -> nxv4f32
sve.[cntp.c16 cntp.c32 cntp.c64 cntp.c8]: (taarch64.svcountt, i32 immarg) -> i64
sve.[fabd fabd.u fadd fadd.u faddp famax famax.u famin famin.u fdiv fdiv.u fdivr fmax fmax.u fmaxnm fmaxnm.u
    fmaxnmp fmaxp fmin fmin.u fminnm fminnm.u fminnmp fminp fmul fmul.u fmulx fmulx.u fsub fsub.u fsubr]:
    (T0.i1, T0, T0) -> VEC
sve.[fabs fneg frecpx frint32x frint32z frint64x frint64z frinta frinti frintm frintn frintp frintx frintz
    fsqrt]: (T0, T0.i1, T0) -> VEC
sve.[facge facgt fcmpeq fcmpge fcmpgt fcmpne fcmpuo]: (T0.i1, VEC, T0) -> T0.i1
sve.fadda: (T0.i1, T0.element, VEC) -> T0.element
sve.[faddv fmaxnmv fmaxv fminnmv fminv]: (T0.i1, VEC) -> T0.element
sve.fcadd: (T0.i1, T0, T0, i32 immarg) -> VEC
sve.fcmla: (T0.i1, T0, T0, T0, i32 immarg) -> VEC
sve.fcmla.lane: (T0, T0, T0, i32 immarg, i32 immarg) -> VEC
sve.[fcvt scvtf ucvtf]: (T0, T0.i1, VEC) -> VEC
sve.[fcvt.bf16f32.v2 fcvtnt.bf16f32.v2 fcvtnt.z.bf16f32]: (nxv8bf16, nxv4i1, nxv4f32) -> nxv8bf16
sve.[fcvt.f16f32 fcvtnt.f16f32 fcvtnt.z.f16f32]: (nxv8f16, nxv4i1, nxv4f32) -> nxv8f16
sve.fcvt.f16f64: (nxv8f16, nxv2i1, nxv2f64) -> nxv8f16
sve.[fcvt.f32f16 fcvtlt.f32f16]: (nxv4f32, nxv4i1, nxv8f16) -> nxv4f32
sve.[fcvt.f32f64 fcvtnt.f32f64 fcvtnt.z.f32f64 fcvtx.f32f64 fcvtxnt.f32f64 fcvtxnt.z.f32f64]: (nxv4f32,
    nxv2i1, nxv2f64) -> nxv4f32
sve.fcvt.f64f16: (nxv2f64, nxv2i1, nxv8f16) -> nxv2f64
sve.[fcvt.f64f32 fcvtlt.f64f32]: (nxv2f64, nxv2i1, nxv4f32) -> nxv2f64
sve.[fcvt.widen.x2 fcvtl.widen.x2 sunpk.x2 uunpk.x2]: (T0*2) -> {VEC T0}
sve.[fcvt.x2 fcvtn.x2 sqcvt.x2 sqcvtn.x2 sqcvtu.x2 sqcvtun.x2 uqcvt.x2 uqcvtn.x2]: (VEC, T0) -> T0*2
sve.[fcvtzs fcvtzu]: (T0.bits, T0.i1, VEC) -> VEC
sve.[fcvtzs.i32f16 fcvtzu.i32f16]: (nxv4i32, nxv4i1, nxv8f16) -> nxv4i32
sve.[fcvtzs.i32f64 fcvtzu.i32f64]: (nxv4i32, nxv2i1, nxv2f64) -> nxv4i32
sve.[fcvtzs.i64f16 fcvtzu.i64f16]: (nxv2i64, nxv2i1, nxv8f16) -> nxv2i64
sve.[fcvtzs.i64f32 fcvtzu.i64f32]: (nxv2i64, nxv2i1, nxv4f32) -> nxv2i64
sve.[fcvtzs.x2 fcvtzu.x2 scvtf.x2 ucvtf.x2]: (VEC, T1) -> {VEC T0}
sve.[fcvtzs.x4 fcvtzu.x4 scvtf.x4 ucvtf.x4]: (VEC, T1, T1, T1) -> {VEC T0 T0 T0}
sve.[fdot.lane.x2 fmlalb.lane fmlalt.lane fmlslb.lane fmlslt.lane]: (T0, T0*2, T0*2, i32 immarg) -> VEC
sve.[fdot.x2 fmlalb fmlalt fmlslb fmlslt]: (T0, T0*2, T0*2) -> VEC
sve.fexpa.x: (T0.bits) -> VEC
sve.flogb: (T0.bits, T0.i1, VEC) -> T0.bits
sve.[fmad fmla fmla.u fmls fmls.u fmsb fnmad fnmla fnmla.u fnmls fnmls.u fnmsb]: (T0.i1, T0, T0, T0) -> VEC
sve.[fmaxnmqv fmaxqv fminnmqv fminqv]: (T1.i1, VEC) -> VEC
sve.[fmla.lane fmls.lane]: (T0, T0, T0, i32 immarg) -> VEC
sve.[frinta.x2 frintm.x2 frintn.x2 frintp.x2 uzp.x2 uzpq.x2 zip.x2 zipq.x2]: (T0, T0) -> {VEC T0}
sve.[frinta.x4 frintm.x4 frintn.x4 frintp.x4 uzp.x4 uzpq.x4 zip.x4 zipq.x4]: (T0, T0, T0, T0) -> {VEC T0 T0
    T0}
sve.fscale: (T0.i1, T0, T0.bits) -> VEC
sve.pext: (taarch64.svcountt, i32 immarg) -> VEC
sve.pext.x2: (taarch64.svcountt, i32 immarg) -> {VEC T0}
sve.pmlal.pair.x2: (nxv2i64, nxv2i64, nxv2i64, nxv2i64) -> {nxv2i64 nxv2i64}
sve.pmull.pair.x2: (nxv2i64, nxv2i64) -> {nxv2i64 nxv2i64}
sve.psel: (nxv16i1, VEC, i32) -> nxv16i1
sve.ptrue: (i32 immarg) -> VEC
sve.[ptrue.c16 ptrue.c32 ptrue.c64 ptrue.c8]: () -> taarch64.svcountt
sve.[scvtf.f16i32 ucvtf.f16i32]: (nxv8f16, nxv4i1, nxv4i32) -> nxv8f16
sve.[scvtf.f16i64 ucvtf.f16i64]: (nxv8f16, nxv2i1, nxv2i64) -> nxv8f16
sve.[scvtf.f32i64 ucvtf.f32i64]: (nxv4f32, nxv2i1, nxv2i64) -> nxv4f32
sve.[scvtf.f64i32 ucvtf.f64i32]: (nxv2f64, nxv2i1, nxv4i32) -> nxv2f64
sve.sel.x2: (taarch64.svcountt, T0, T0, T0, T0) -> {VEC T0}
sve.sel.x4: (taarch64.svcountt, T0, T0, T0, T0, T0, T0, T0, T0) -> {VEC T0 T0 T0}
sve.[sqcvt.x4 sqcvtn.x4 sqcvtu.x4 sqcvtun.x4 uqcvt.x4 uqcvtn.x4]: (VEC, T0, T0, T0) -> T0*4
sve.[sqrshr.x2 sqrshrn.x2 sqrshru.x2 sqrshrun.x2 uqrshr.x2 uqrshrn.x2]: (VEC, T0, i32 immarg) -> T0*2
sve.[sqrshr.x4 sqrshrn.x4 sqrshru.x4 sqrshrun.x4 uqrshr.x4 uqrshrn.x4]: (VEC, T0, T0, T0, i32 immarg) -> T0*4
sve.[sunpk.x4 uunpk.x4]: (T0*2, T0*2) -> {VEC T0 T0 T0}
sve.[whilege.c16 whilege.c32 whilege.c64 whilege.c8 whilegt.c16 whilegt.c32 whilegt.c64 whilegt.c8 whilehi.c16
    whilehi.c32 whilehi.c64 whilehi.c8 whilehs.c16 whilehs.c32 whilehs.c64 whilehs.c8 whilele.c16 whilele.c32
    whilele.c64 whilele.c8 whilelo.c16 whilelo.c32 whilelo.c64 whilelo.c8 whilels.c16 whilels.c32 whilels.c64
    whilels.c8 whilelt.c16 whilelt.c32 whilelt.c64 whilelt.c8]: (i64, i64, i32 immarg) -> taarch64.svcountt
sve.[whilege.x2 whilegt.x2 whilehi.x2 whilehs.x2 whilele.x2 whilelo.x2 whilels.x2 whilelt.x2]: (i64, i64) ->
    {VEC T0}
tagp: (T0, ptr, i64 immarg) -> PTR

# QUIET willreturn memory(read)
ldg: (ptr, ptr) -> ptr
sve.[ld1.gather.scalar.offset ldnt1.gather.scalar.offset]: (T0.i1, VEC, i64) -> VEC
sve.ld1q.gather.scalar.offset: (nxv1i1, VEC, i64) -> VEC

# QUIET willreturn memory(write)
stg: (ptr, ptr)
sve.[st1.scatter.scalar.offset stnt1.scatter.scalar.offset]: (VEC, T0.i1, VEC, i64)
sve.st1q.scatter.scalar.offset: (VEC, nxv1i1, VEC, i64)

# cold noreturn nounwind
break hlt: (i32 immarg)

# nofree nounwind willreturn
dmb dsb isb: (i32)
ldaxp ldxp: (ptr) -> {i64 i64}
ldaxr ldxr: (PTR) -> i64
stlxp stxp: (i64, i64, ptr) -> i32
stlxr stxr: (i64, PTR) -> i32

# nounwind
clrex: ()
ld64b: (ptr) -> {i64 i64 i64 i64 i64 i64 i64 i64}
st64b: (ptr, i64, i64, i64, i64, i64, i64, i64, i64)
st64bv st64bv0: (ptr, i64, i64, i64, i64, i64, i64, i64, i64) -> i64

# nounwind memory(none)
crypto.[sm3partw1 sm3partw2 sm3ss1]: (v4i32, v4i32, v4i32) -> v4i32
crypto.[sm3tt1a sm3tt1b sm3tt2a sm3tt2b]: (v4i32, v4i32, v4i32, i64 immarg) -> v4i32
crypto.[sm4e sm4ekey]: (v4i32, v4i32) -> v4i32
"""
