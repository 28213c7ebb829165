;--- linkage
@common_init = common global i32 1
@common_const = common constant i32 0
$c = comdat any
@common_comdat = common global i32 0, comdat($c)
@appending = appending global i32 0
@declared_comdat = external global i32, comdat($c)
@available_comdat = available_externally global i32 0, comdat($c)
@exported = hidden dllexport global i32 0
@imported = dllimport global i32 0
@imported_protected = external protected dllimport global i32
@scalable = external global <vscale x 1 x i32>
@opaque = global target("unknown") poison
@huge = global [18446744073709551615 x i64] zeroinitializer
declare void @g() comdat($c)
;--- intrinsic-arrays
@a = global i32 0
@0 = global i32 0
@llvm.used = appending global [2 x ptr] [ptr @a, ptr @0]
@llvm.compiler.used = appending global [1 x ptr] [ptr null]
@llvm.global_ctors = global [0 x { i32, ptr, ptr }] zeroinitializer
@llvm.global_dtors = appending global [1 x { i64, ptr, ptr }] zeroinitializer
;--- intrinsic-array-shapes
@llvm.used = appending global [1 x ptr] zeroinitializer
@llvm.compiler.used = appending global [1 x i32] [i32 1]
@llvm.global_ctors = appending global [1 x { i32, ptr, i8 }] zeroinitializer
@llvm.global_dtors = appending global [0 x { i32, ptr, ptr }] zeroinitializer
@user = global ptr @llvm.global_dtors
;--- aliases
@declared = external global i32
@defined = global i32 0
@to_declared = alias i32, ptr @declared
@weak = weak alias i32, ptr @defined
@to_weak = alias i32, ptr @weak
@one = alias i32, ptr @two
@two = alias i32, ptr @one
@available = available_externally alias i32, ptr @defined
@null = alias i32, ptr null
@offset = alias i32, getelementptr (i8, ptr @declared, i64 4)
;--- ifuncs
declare ptr @declared()
define i32 @number() { ret i32 0 }
define ptr @good() { ret ptr null }
@variable = global i32 0
@a = ifunc void (), ptr @declared
@b = ifunc void (), ptr @number
@c = ifunc void (), ptr @variable
@d = available_externally ifunc void (), ptr @good
@e = ifunc void (), ptr @good, !dbg !0
@f = ifunc void (), ptr @good, !prof !0
!0 = !{}
;--- private-comdat-on-windows
target triple = "x86_64-pc-windows-msvc"
$v = comdat any
@v = private global i32 0, comdat
;--- associated-and-absolute
@a = global i32 0, !associated !{ptr @a}
@b = global i32 0, !associated !{i32 1}
@c = global i32 0, !associated !{}
@d = global i32 0, !associated !{null}
@e = global i32 0, !associated !{!"a"}
@f = external global i8, !absolute_symbol !{i32 0, i32 1}
@g = external global i8, !absolute_symbol !{i64 -1, i64 -1}
@h = external global i8, !absolute_symbol !{i64 0, i64 0}
@i = global i32 0, !implicit.ref !{ptr @i}
@j = global i32 0, !implicit.ref !{i32 1}
@k = global i32 0, !implicit.ref !{}
@l = global i32 0, !implicit.ref !{!"a"}
@m = external global i32, !implicit.ref !{ptr @a}
;--- module-flags
!llvm.module.flags = !{!0, !1, !2, !3, !4, !5, !6, !7, !8, !9, !10, !11, !12, !13, !14, !15, !16, !17}
!0 = !{i32 1}
!1 = !{!"a", !"a", i32 1}
!2 = !{i32 99, !"a", i32 1}
!3 = !{i32 1, i32 1, i32 1}
!4 = !{i32 3, !"b", i32 1}
!5 = !{i32 3, !"c", !{i32 1, i32 1}}
!6 = !{i32 3, !"d", !{!"missing", i32 1}}
!7 = !{i32 1, !"twice", i32 1}
!8 = !{i32 1, !"twice", i32 2}
!9 = !{i32 3, !"e", !{!"twice", i32 3}}
!10 = !{i32 5, !"append", i32 1}
!11 = !{i32 7, !"max", !"a"}
!12 = !{i32 8, !"min", i32 -1}
!13 = !{i32 1, !"wchar_size", !"a"}
!14 = !{i32 1, !"SemanticInterposition", !"a"}
!15 = !{i32 5, !"CG Profile", !{!"a", !{null, null}, !{i32 1, null, i64 1}, !{null, null, !"a"}, !{null, null, null}}}
!16 = !{i32 1, !"aarch64-elf-pauthabi-version", i32 1}
!17 = !{i32 6, !"Linker Options", !{}}
;--- named-metadata
!llvm.dbg.other = !{}
!llvm.ident = !{!0}
!llvm.commandline = !{!1}
!llvm.errno.tbaa = !{}
!0 = !{i32 1}
!1 = !{!"a", !"b"}
;--- deoptimize-conventions
declare i8 @llvm.experimental.deoptimize.i8(...)
declare fastcc i32 @llvm.experimental.deoptimize.i32(...)

;--- rare-linkage
@g = global i8 0
@a = extern_weak ifunc void (), ptr @g

;--- rare-types
@g = external global target("nowhere")
@llvm.global_ctors = appending global [1 x { i32, ptr }] zeroinitializer
@llvm.used = appending global [1 x ptr] [ptr inttoptr (i64 1 to ptr)], section "llvm.metadata"

;--- appending-ifunc
@i = appending ifunc void (), ptr @resolver
define ptr @resolver() { ret ptr null }

;--- hidden-import
@g = external hidden dllimport global i8
