;--- signatures
declare void @takes_token(token)
declare token @returns_token()
declare void @takes_metadata(metadata)
declare void @takes_amx(x86_amx)
declare x86_amx @returns_amx()
declare fastcc void @fast(...)
declare amdgpu_kernel i32 @kernel()
declare amdgpu_ps void @shader(ptr sret(i32))
declare amdgpu_kernel void @byval(ptr byval(i32))
declare x86_intrcc void @interrupt(ptr)
declare void @personality() personality ptr null
declare !prof !0 void @profile()
define void @llvm.defined() { ret void }
define void @naked(i32 %x) naked { %y = add i32 %x, 1 ret void }
!0 = !{}
;--- parameter-attributes
%T = type opaque
declare void @a(ptr zeroext)
declare void @b(i32 nonnull noalias)
declare void @c(i32 zeroext signext)
declare void @d(ptr readnone readonly)
declare void @e(ptr readonly writeonly)
declare void @f(ptr byval(i32) sret(i32))
declare void @g(ptr inalloca(i32) readonly)
declare void @h(ptr byval(%T))
declare void @i(ptr byval([4294967296 x i8]))
declare void @j(ptr nest, ptr nest)
declare i32 @k(i32 returned, i32 returned)
declare i32 @l(ptr returned)
declare void @m(i32, i32, ptr sret(i32))
declare void @n(ptr sret(i32), ptr sret(i32))
declare void @o(ptr swifterror, ptr swifterror)
declare void @p(ptr inalloca(i32), i32)
declare void @q(i32 immarg)
declare void @llvm.r(i32 immarg inreg)
declare void @s(i32 range(i8 0, 1))
declare void @t(i32 nofpclass(nan))
declare void @u(ptr writable readonly)
declare void @v(ptr writable) memory(read)
declare void @w(ptr allocalign)
declare void @x(<2 x ptr> align 4 nonnull)
declare void @y(ptr byval(target("spirv.Image")), ptr byval(target("unknown")))
declare void @z(ptr elementtype(i32))
declare noundef void @aa()
declare void @ac(ptr sret(i32) returned)
declare void @ad(ptr readnone writeonly)
declare void @ae(ptr readnone writable)
declare void @af(ptr preallocated(%T))
declare void @ag(ptr byref([4294967296 x i8]))
declare void @ah(i32 noext zeroext)
declare void @ai([2 x float] nofpclass(nan), { float, float } nofpclass(nan), { float, i32 } nofpclass(nan))
;--- function-attributes
declare void @a() noinline alwaysinline
declare void @b() optnone
declare void @c() optnone noinline optsize
declare void @d() optnone noinline minsize
declare void @e() optnone noinline optdebug
declare void @f() optdebug optsize
declare void @g() optdebug minsize
declare void @h() jumptable
declare void @i(ptr) allocsize(0)
declare void @j(i32) allocsize(0, 1)
declare void @k() allockind("alloc,free")
declare void @l() allockind("free,zeroed")
declare void @m() allockind("alloc,zeroed,uninitialized")
declare void @n() vscale_range(3, 4)
declare void @o() vscale_range(4, 2)
declare void @p() "frame-pointer"="some"
declare void @q() "warn-stack-size"="-1"
declare void @r() "sign-return-address"="some"
declare void @s() "sign-return-address"="all" "sign-return-address-key"="c_key"
declare void @t() "sign-return-address-key"="a_key"
declare void @u() "branch-target-enforcement"="some"
declare void @v() "no-jump-tables"="some"
declare void @w() "denormal-fp-math"="some"
declare void @x() "vector-function-abi-variant"="some"
declare void @y() "aarch64_in_za" "aarch64_out_za"
declare void @z() "alloc-variant-zeroed"="y"
declare void @aa() "branch-protection-pauth-lr"="some" "guarded-control-stack"="some"
declare void @ab() "modular-format"="printf,1"
declare void @ac() "modular-format"="printf,x,2,f,g"
declare void @ad() "modular-format"="printf,1,9,f,g"
declare void @ae() "target-features"="sse,+avx,"
declare void @af() "patchable-function-entry-section"
declare void @ag() hot cold
declare void @ah() "unsafe-fp-math"="some" "no-nans-fp-math"="some" "less-precise-fpmad"="some" "approx-func-fp-math"="some"
;--- attachments
define void @a() !prof !{!"function_entry_count"} { ret void }
define void @b() !prof !{i32 1, i32 1} { ret void }
define void @c() !prof !{null, i32 1} { ret void }
define void @d() !prof !{!"other", i32 1} { ret void }
define void @e() !prof !{!"function_entry_count", !"a"} { ret void }
define void @f() !prof !{!"function_entry_count", null} { ret void }
define void @g() !prof !0 !prof !0 { ret void }
define void @h() !kcfi_type !{i64 1} { ret void }
define void @i() !kcfi_type !{} { ret void }
define void @j() !kcfi_type !{null} { ret void }
define void @k() !prof !{!"unknown"} { ret void }
define void @l() !prof !{!"unknown", !"pass"} { ret void }
define void @m() !prof !{!"unknown", !""} { ret void }
define void @n() !prof !{!"unknown", !"a", !"b"} { ret void }
!0 = !{!"function_entry_count", i64 1}
;--- blocks
define void @entry_loop() {
entry:
  br label %entry
}
define void @entry_address() {
entry:
  store ptr blockaddress(@entry_address, %entry), ptr null
  ret void
}
define void @phis(i1 %c) {
entry:
  br i1 %c, label %late, label %short
late:
  %a = add i32 1, 1
  %b = phi i32 [ 0, %entry ]
  br i1 %c, label %twice, label %twice
short:
  %d = phi i32 [ 0, %entry ], [ 1, %late ]
  br label %wrong
wrong:
  %e = phi i32 [ 0, %entry ]
  ret void
twice:
  %f = phi i32 [ 0, %late ], [ 1, %late ]
  %g = phi token [ none, %late ], [ none, %late ]
  ret void
}
;--- dominance
declare i32 @callee()
define void @f(i1 %c) personality ptr null {
entry:
  %early = add i32 %late, 1
  %late = add i32 %late, 1
  br i1 %c, label %left, label %join
left:
  %x = invoke i32 @callee() to label %join unwind label %pad
join:
  %fine = phi i32 [ %x, %left ], [ 0, %entry ]
  %bad = phi i32 [ 0, %left ], [ %x, %entry ]
  %y = add i32 %x, %dead
  ret void
pad:
  %z = phi i32 [ %x, %left ]
  %l = landingpad i32 cleanup
  %w = add i32 %dead, 1
  ret void
unreachable:
  %dead = add i32 %dead, %y
  ret void
}
;--- swifterror
declare void @plain(ptr)
declare void @takes(ptr swifterror)
define void @f(ptr swifterror %e, ptr %p) {
  %a = alloca swifterror i32
  %b = alloca swifterror ptr, i32 2
  %c = alloca swifterror ptr
  %d = alloca swifterror ptr
  %o = alloca ptr
  %x = getelementptr i8, ptr %e, i32 1
  store ptr %c, ptr %p
  call void @plain(ptr %d)
  call void @takes(ptr swifterror %o)
  call void @takes(ptr swifterror %p)
  call void @takes(ptr swifterror null)
  ret void
}

;--- misplaced-group
declare void @f() #0
declare void @g(ptr byval(target("nowhere")))
attributes #0 = { "alloc-variant-zeroed"="" }

;--- vscale-range
declare void @f() vscale_range(0, 1)
declare void @g() vscale_range(1, 3)

;--- rare-strings
declare void @f(ptr) "modular-format"="printf,1,x,a,b"
declare void @g() "target-features"="+a,,+b"
declare void @h() "aarch64_zt0_undef"

;--- zeroed-variants
declare ptr @a() allockind("alloc") "alloc-family"="one" "alloc-variant-zeroed"="other"
declare ptr @b() allockind("alloc") "alloc-variant-zeroed"="other"
declare ptr @other(i8) allockind("alloc,zeroed") "alloc-family"="two"

;--- builtin-in-a-group
declare void @f() #0
attributes #0 = { builtin }

;--- gpu-conventions
target datalayout = "A5"
define amdgpu_kernel void @f(ptr addrspace(5) byref(i8) %p) { ret void }
define amdgpu_gfx_whole_wave void @g(i8 %x) { ret void }
define amdgpu_gfx_whole_wave void @h(i1 inreg %x) { ret void }

;--- kcfi-operands
define void @f() !kcfi_type !{!"a"} { ret void }
define void @g() !kcfi_type !{ptr null} { ret void }

;--- byval-target-type
declare void @f(ptr byval(target("amdgcn.named.barrier", 0)))

