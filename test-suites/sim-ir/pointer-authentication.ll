; The fields count only with a key, and the tag decides whether the flags are printed.
; RUN: opt -S < %s | FileCheck %s --match-full-lines

!named = !{!0, !1, !2}

; CHECK: !0 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null)
!0 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, ptrAuthIsAddressDiscriminated: true)
; CHECK: !1 = {{.*}} baseType: null, ptrAuthIsAddressDiscriminated: false, ptrAuthIsaPointer: false, ptrAuthAuthenticatesNullValues: false)
!1 = !DIDerivedType(tag: DW_TAG_LLVM_ptrauth_type, baseType: null, ptrAuthExtraDiscriminator: 12)
; CHECK: !2 = {{.*}} ptrAuthKey: 2, ptrAuthIsAddressDiscriminated: false, ptrAuthExtraDiscriminator: 12, {{.*}}
!2 = !DIDerivedType(tag: DW_TAG_LLVM_ptrauth_type, baseType: null, ptrAuthKey: 2, ptrAuthExtraDiscriminator: 12)
