; Variables get their sections, their directives and their initial values.

; RUN: llc -mtriple=x86_64-linux -o - %s | FileCheck %s --check-prefixes=CHECK,ELF,STATIC
; RUN: llc -mtriple=x86_64-linux -relocation-model=pic -o - %s | FileCheck %s --check-prefixes=CHECK,ELF,PIC
; RUN: llc -mtriple=x86_64-apple-macosx -o - %s | FileCheck %s --check-prefixes=CHECK,MACHO
; RUN: llc -mtriple=aarch64 -data-sections -o - %s | FileCheck %s --check-prefix=APART

; CHECK:      -- End function
; ELF:        .type answer,@object # @answer
; ELF-NEXT:   .data
; MACHO:      .section __DATA,__data
; CHECK-NEXT: .globl {{_?}}answer
; CHECK-NEXT: .p2align 2, 0x0
; CHECK-NEXT: answer:
; CHECK-NEXT: .long 42 {{#+}} 0x2a
; APART:      .section .data.answer,"aw",@progbits
; APART:      .word 42 // 0x2a
@answer = global i32 42

; CHECK:      record:
; CHECK-NEXT: .byte 255
; CHECK-NEXT: .{{zero|space}} 7
; CHECK-NEXT: .quad {{_?}}answer+2
; CHECK-NEXT: .quad 0x4202a05f20000000 {{#+}} double 1.0E+10
; CHECK-NEXT: .long 0x3dcccccd {{#+}} float 0.100000001
; CHECK-NEXT: .{{zero|space}} 3,97
; CHECK-NEXT: .{{zero|space}} 1
; CHECK-NEXT: .quad 0x8000000000000000 {{#+}} x86_fp80 1
; CHECK-NEXT: .short 0x3fff
@record = global {i8, ptr, double, float, [3 x i8], x86_fp80} {
  i8 -1, ptr getelementptr (i8, ptr @answer, i32 2), double 1.0e10, float 0x3FB99999A0000000, [3 x i8] c"aaa",
  x86_fp80 0xK3FFF8000000000000000
}

; ELF:        .local buffer
; ELF-NEXT:   .comm buffer,40,16
; MACHO:      .zerofill __DATA,__bss,_buffer,40,4
@buffer = internal global [10 x i32] zeroinitializer

; ELF:        .comm tentative,4,4
; MACHO:      .comm _tentative,4,2
@tentative = common global i32 0

; ELF:        .section .rodata.str1.1,"aMS",@progbits,1
; MACHO:      .section __TEXT,__cstring,cstring_literals
; CHECK:      .asciz "a\"\n\001"
@text = private unnamed_addr constant [5 x i8] c"a\22\0A\01\00"

;; The loader must be able to write an address, though not a distance.
; STATIC:     .section .rodata,"a",@progbits
; PIC:        .section .data.rel.ro,"aw",@progbits
; MACHO:      .section __DATA,__const
; CHECK:      pointer:
; PIC:        .section .rodata,"a",@progbits
; CHECK:      .long {{_?}}buffer-{{_?}}distance
@pointer = constant ptr @answer
@distance = internal constant i32 trunc (i64 sub (i64 ptrtoint (ptr @buffer to i64), i64 ptrtoint (ptr @distance to i64)) to i32)

; ELF:        .section .tdata,"awT",@progbits
; MACHO:      _own$tlv$init:
; CHECK:      .short 7
; MACHO:      _own:
; MACHO-NEXT: .quad __tlv_bootstrap
@own = thread_local global i16 7

; ELF:        .hidden replaceable
; ELF:        .weak replaceable
; MACHO:      .private_extern _replaceable
; MACHO:      .weak_definition _replaceable
@replaceable = weak hidden global i8 1

; ELF:        .section .rodata.cst8,"aM",@progbits,8
; MACHO:      .section __TEXT,__literal8,8byte_literals
; CHECK-COUNT-2: .long 3
@pair = private unnamed_addr constant <2 x i32> splat (i32 3)

; CHECK:      labels:
; CHECK-NEXT: .quad {{\.?}}Ltmp0
@labels = global ptr blockaddress(@jump, %there)
define void @jump(ptr %to) {
  indirectbr ptr %to, [label %there]
there:
  ret void
}

; ELF:        .section .init_array.200,"aw",@init_array
; MACHO:      .section __DATA,__mod_init_func,mod_init_funcs
; CHECK:      .quad {{_?}}start
@llvm.global_ctors = appending global [1 x {i32, ptr, ptr}] [{i32, ptr, ptr} {i32 200, ptr @start, ptr null}]
declare void @start()
