; An Apple triple gives a Mach-O file, with Apple's four accelerator tables before DWARF 5.

; RUN: %object -mtriple=x86_64-apple-macosx | llvm-dwarfdump - | FileCheck %s -DFORMAT="64-bit x86-64"
; RUN: %object -mtriple=i386-apple-darwin | llvm-dwarfdump - | FileCheck %s -DFORMAT="32-bit i386"
; RUN: %object -mtriple=arm64-apple-ios | llvm-dwarfdump - | FileCheck %s -DFORMAT=arm64
; RUN: %object -mtriple=thumbv7-apple-ios | llvm-dwarfdump - | FileCheck %s -DFORMAT=arm --check-prefixes=CHECK,THUMB
; CHECK: file format Mach-O [[FORMAT]]{{$}}
; CHECK: DW_AT_name ("count")
;; Data lies after the code, and not at 0 as in ELF.
; CHECK: DW_AT_location (DW_OP_addr 0x{{[1-9a-f]}}
; CHECK: DW_AT_name ("-[Box(Sizing) grow:]")
; THUMB: DW_AT_APPLE_isa (0x01)

; RUN: %object -mtriple=arm64-apple-ios > %t
; RUN: llvm-dwarfdump --verify --quiet %t
; RUN: llvm-dwarfdump --debug-info --apple-names --apple-types --apple-namespaces --apple-objc %t \
; RUN:   | FileCheck %s --check-prefix=TABLES --implicit-check-not=String:
; TABLES:     [[SPACE:0x[0-9a-f]+]]: DW_TAG_namespace
; TABLES:     [[COUNT:0x[0-9a-f]+]]: DW_TAG_variable
; TABLES:     [[INT:0x[0-9a-f]+]]: DW_TAG_base_type
; TABLES:     [[METHOD:0x[0-9a-f]+]]: DW_TAG_subprogram
; TABLES:     .apple_names contents:
; TABLES-DAG:   String: {{.*}} "count"{{[[:space:]]+}}Data 0 [{{[[:space:]]+}}Atom[0]: [[COUNT]]
; TABLES-DAG:   String: {{.*}} "_Zcount"{{[[:space:]]+}}Data 0 [{{[[:space:]]+}}Atom[0]: [[COUNT]]
; TABLES-DAG:   String: {{.*}} "grow:"{{[[:space:]]+}}Data 0 [{{[[:space:]]+}}Atom[0]: [[METHOD]]
; TABLES-DAG:   String: {{.*}} "-[Box(Sizing) grow:]"
; TABLES:     .apple_types contents:
; TABLES:       String: {{.*}} "int"
; TABLES:       Atom[0]: [[INT]]
; TABLES-NEXT:  Atom[1]: 0x0024 (DW_TAG_base_type)
; TABLES:     .apple_namespaces contents:
; TABLES:       String: {{.*}} "(anonymous namespace)"
; TABLES:       Atom[0]: [[SPACE]]
; TABLES:     .apple_objc contents:
; TABLES-DAG:   String: {{.*}} "Box"
; TABLES-DAG:   String: {{.*}} "Box(Sizing)"

; RUN: %object -mtriple=arm64-apple-ios -dwarf-version=5 | llvm-dwarfdump --all - \
; RUN:   | FileCheck %s --check-prefix=V5 --implicit-check-not=.apple_
; V5: .debug_names contents:
; V5: "grow:"

;; Offsets are differences of labels, and symbols have an underscore.
; RUN: llc -mtriple=x86_64-apple-macosx -o - %s | FileCheck %s --check-prefix=LISTING
; LISTING:      {{^}}_grow: ## @grow
; LISTING:      L_OBJC_IMAGE_INFO:
; LISTING-NEXT: .long 0
; LISTING-NEXT: .long 64
; LISTING:      .section __DWARF,__debug_info,regular,debug
; LISTING-NEXT: Lsection_info:
; LISTING:      [[SET:Lset[0-9]+]] = Lline_table_start0-Lsection_line ## DW_AT_stmt_list
; LISTING-NEXT: .long [[SET]]
; LISTING:      .subsections_via_symbols

@count = global i32 1, !dbg !5

define void @grow() !dbg !8 { ret void, !dbg !DILocation(line: 1, scope: !8) }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1, !20, !21}
!20 = !{i32 1, !"Objective-C Image Info Section", !"__DATA,__objc_imageinfo,regular,no_dead_strip"}
!21 = !{i32 1, !"Objective-C Class Properties", i32 64}
!0 = distinct !DICompileUnit(language: DW_LANG_ObjC_plus_plus, file: !2, emissionKind: FullDebug, globals: !{!5})
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !DIFile(filename: "a.mm", directory: "/src")
!3 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!5 = !DIGlobalVariableExpression(var: !6, expr: !DIExpression())
!6 = distinct !DIGlobalVariable(name: "count", linkageName: "_Zcount", scope: !DINamespace(scope: null), type: !3)
!8 = distinct !DISubprogram(name: "-[Box(Sizing) grow:]", type: !DISubroutineType(types: !{}), unit: !0, spFlags: DISPFlagDefinition)
