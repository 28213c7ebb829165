; Equal nodes are one node, however late the parser can tell.
; RUN: llvm-as < %s | llvm-dis | FileCheck %s --check-prefixes=CHECK,PLAIN
; RUN: opt -S < %s | FileCheck %s --check-prefixes=CHECK,MERGED

; CHECK: @g = global i8 0, !note !0
@g = global i8 0, !note !1

; CHECK: !chains = !{!0, !0}
!chains = !{!0, !1}
!0 = !{!2}
!1 = !{!3}
!2 = !{!4, i8 255}
!3 = !{!5, i8 -1}
!4 = !{}
!5 = !{}

; A node that holds itself is distinct.
; CHECK: !apart = !{!3, !4, !5}
!apart = !{!10, !11, !12}
!10 = distinct !{}
!11 = distinct !{}
!12 = !{!12}

; `opt` makes one type of those that share an identifier. In such a type, a name is one member.
; PLAIN:  !types = !{!6, !7, !8, !8}
; MERGED: !types = !{!6, !6, !7, !7}
!types = !{!20, !21, !22, !23}
!20 = !DICompositeType(tag: DW_TAG_structure_type, flags: DIFlagFwdDecl, identifier: "S")
!21 = !DICompositeType(tag: DW_TAG_structure_type, size: 8, identifier: "S")
!22 = !DIDerivedType(tag: DW_TAG_member, name: "m", scope: !21, line: 1, baseType: null)
!23 = !DIDerivedType(tag: DW_TAG_member, name: "m", scope: !21, line: 2, baseType: null)

; CHECK:       !5 = distinct !{!5}
; MERGED-NEXT: !6 = distinct !DICompositeType(tag: DW_TAG_structure_type, size: 8, identifier: "S")
