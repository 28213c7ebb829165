; Printed exactly as LLVM prints it, so it must come back unchanged, also through bitcode.
; RUN: %{replace} '^;.*\n' '' %s > %t
; RUN: opt -S < %s > %t.out && %{replace} '^;.*\n' '' %t.out | diff %t -
; RUN: llvm-as < %s | llvm-dis > %t.out && %{replace} '^;.*\n' '' %t.out | diff %t -
source_filename = "<stdin>"
target datalayout = "e-p1:32:32-i64:64"

module asm ".globl start"

%0 = type { i8 }
%list = type { ptr, %0, %"two words" }
%"two words" = type <{ i1, [2 x <2 x half>] }>
%hidden = type opaque

$group = comdat largest

@0 = private unnamed_addr constant [4 x i8] c"a\22\\\00", align 1
@head = weak_odr hidden thread_local(initialexec) global %list { ptr @head, %0 { i8 -1 }, %"two words" undef }, section ".data", comdat($group), align 8
@far = external dllimport addrspace(1) externally_initialized global %hidden, code_model "large", no_sanitize_address #0
@floats = global { half, bfloat, float, double, x86_fp80, fp128, ppc_fp128 } { half 0xH3C00, bfloat 0xRC000, float 0x36A0000000000000, double 1.000000e+100, x86_fp80 0xK3FFF8000000000000000, fp128 0xL00000000000000003FFF000000000000, ppc_fp128 0xM3FF00000000000000000000000000001 }
@wide = global i128 -170141183460469231731687303715884105728
@vectors = global { <2 x i8>, <2 x i1>, <2 x ptr> } { <2 x i8> splat (i8 3), <2 x i1> <i1 true, i1 poison>, <2 x ptr> zeroinitializer }
@offset = global i32 trunc (i64 sub nsw (i64 ptrtoint (ptr @wide to i64), i64 ptrtoint (ptr @0 to i64)) to i32)
@inside = global ptr getelementptr inbounds inrange(-8, 8) ([4 x i8], ptr @0, i64 0, i64 2)
@wrapped = global [3 x ptr] [ptr dso_local_equivalent @resolver, ptr no_cfi @resolver, ptr ptrauth (ptr @resolver, i32 1, i64 42)]

@near = internal alias i8, getelementptr (i8, ptr @wide, i64 1)

@chosen = ifunc void (), ptr @resolver

; Function Attrs: noinline alignstack(8) uwtable(sync)
define linkonce_odr dso_local cc42 nonnull ptr @resolver() local_unnamed_addr #1 section ".text" comdat($group) align 16 gc "shadow-stack" prefix i32 1 prologue i8 2 {
  ret ptr @resolver
}

; Function Attrs: memory(read, argmem: readwrite) vscale_range(1,16)
declare range(i8 -4, 4) i8 @attributes(ptr captures(address, ret: provenance) dereferenceable(16) initializes((0, 4), (8, 12)), float nofpclass(nan pinf), target("spirv.Image", i8, 3), <vscale x 2 x i64>) #2

; Function Attrs: allockind("alloc,zeroed") allocsize(0,1)
declare ptr @allocate(i64, i64) #3

attributes #0 = { "bss-section"="zeros" }
attributes #1 = { noinline alignstack=8 uwtable(sync) "no-value" }
attributes #2 = { memory(read, argmem: readwrite) vscale_range(1,16) }
attributes #3 = { allockind("alloc,zeroed") allocsize(0,1) "alloc-family"="mine" }
