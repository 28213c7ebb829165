"""The kinds of specialised metadata node and their fields, for the parser, the printer and the verifier.

A field is written `name:type=default`. After the type, `!` makes it required, `+` forbids null or an empty
string, and `*` prints it even when it has its default. The types, and what `MDNode.fields` holds:

| Type | Value |
|---|---|
| md | any metadata, or None |
| str | a string; empty if absent |
| text | a string, or None if absent |
| bool | a bool |
| u8 ... u64, i32, int | an integer |
| bound, size | metadata, None, or an integer (signed for a bound) |
| the keys of `ENUMERATIONS` and `FLAG_SETS` | an integer |

The old `isLocal`, `isDefinition`, `isOptimized` and `virtuality` of a DISubprogram are bits of `spFlags`.
"""

from __future__ import annotations

import re
from typing import Any, NamedTuple

from pylit_sim.ir import dwarf_names as names


class Enumeration(NamedTuple):
    values: dict[str, int]
    limit: int
    noun: str  # what messages call it
    prefix: str = ""


ENUMERATIONS = {
    "tag": Enumeration(names.TAGS, 0xFFFF, "DWARF tag", "DW_TAG_"),
    "encoding": Enumeration(names.ENCODINGS, 0xFF, "DWARF type attribute encoding", "DW_ATE_"),
    "language": Enumeration(names.LANGUAGES, 0xFFFF, "DWARF language", "DW_LANG_"),
    "lname": Enumeration(names.LANGUAGE_NAMES, 0xFFFFFFFF, "DWARF source language name", "DW_LNAME_"),
    "cc": Enumeration(names.CALLING_CONVENTIONS, 0xFF, "DWARF calling convention", "DW_CC_"),
    "virtuality": Enumeration(names.VIRTUALITIES, 2, "DWARF virtuality code", "DW_VIRTUALITY_"),
    "macinfo": Enumeration(names.MACRO_TYPES, 0xFF, "DWARF macinfo type", "DW_MACINFO_"),
    "enumkind": Enumeration(names.ENUM_KINDS, 1, "DWARF enum kind code", "DW_APPLE_ENUM_KIND_"),
    "emission": Enumeration(names.EMISSION_KINDS, 3, "emission kind"),
    "nametable": Enumeration(names.NAME_TABLE_KINDS, 3, "nameTable kind"),
    "fixedpoint": Enumeration(names.FIXED_POINT_KINDS, 2, "fixed-point kind"),
    "checksum": Enumeration(names.CHECKSUM_KINDS, 3, "checksum kind", "CSK_"),
}
FLAG_SETS = {"flags": names.FLAGS, "spflags": names.SUBPROGRAM_FLAGS}


class Field(NamedTuple):
    name: str
    type: str
    default: Any
    required: bool
    never_empty: bool
    always_printed: bool


class NodeKind:
    """`fields` are in the order in which they print; `operands` name those that may hold nodes."""

    def __init__(self, fields: str, operands: str = "") -> None:
        self.fields = {field.name: field for field in map(_field, fields.split())}
        self.defaults = {name: field.default for name, field in self.fields.items()}
        self.required = frozenset(name for name, field in self.fields.items() if field.required)
        holders = [name for name, field in self.fields.items() if field.type in ("md", "bound", "size")]
        self.operands = tuple(dict.fromkeys([*operands.split(), *holders]))


_FIELD = re.compile(r"(\w+):(\w+)([!+*]*)=?(\w*)")
_EMPTY = {"md": None, "bound": None, "text": None, "str": "", "bool": False}
_WORDS = {"None": None, "true": True}


def _field(text: str) -> Field:
    name, type_, marks, word = _FIELD.findall(text)[0]
    default: Any = _EMPTY.get(type_, 0)
    if word:
        default = _WORDS[word] if word in _WORDS else ENUMERATIONS[type_].values[word]
    return Field(name, type_, default, "!" in marks, "+" in marks, "*" in marks)


_BOUNDS = "lowerBound:bound upperBound:bound stride:bound"
NODE_KINDS = {
    "DILocation": NodeKind(
        "line:u32* column:u16 scope:md!+* inlinedAt:md isImplicitCode:bool atomGroup:u64 atomRank:u8"
    ),
    "DIAssignID": NodeKind(""),
    "GenericDINode": NodeKind("tag:tag!* header:str"),
    "DISubrange": NodeKind(f"count:bound+ {_BOUNDS}"),
    "DIGenericSubrange": NodeKind(f"count:bound {_BOUNDS}"),
    "DIEnumerator": NodeKind("name:str!* value:int!* isUnsigned:bool"),
    "DIBasicType": NodeKind(
        """tag:tag=DW_TAG_base_type name:str size:size align:u32 dataSize:u32 encoding:encoding
        num_extra_inhabitants:u32 flags:flags"""
    ),
    "DIFixedPointType": NodeKind(
        """tag:tag=DW_TAG_base_type name:str size:size align:u32 encoding:encoding flags:flags
        kind:fixedpoint* factor:i32 numerator:int denominator:int"""
    ),
    "DIStringType": NodeKind(
        """tag:tag=DW_TAG_string_type name:str stringLength:md stringLengthExpression:md
        stringLocationExpression:md size:size align:u32 encoding:encoding""",
        "size",
    ),
    "DISubrangeType": NodeKind(
        f"""name:str scope:md file:md line:u32 size:size align:u32 flags:flags baseType:md* {_BOUNDS}
        bias:bound""",
        "file scope size",
    ),
    "DIDerivedType": NodeKind(
        """tag:tag!* name:str scope:md file:md line:u32 baseType:md!* size:size align:u32 offset:size
        flags:flags extraData:md dwarfAddressSpace:u32=None annotations:md ptrAuthKey:u3
        ptrAuthIsAddressDiscriminated:bool ptrAuthExtraDiscriminator:u16 ptrAuthIsaPointer:bool
        ptrAuthAuthenticatesNullValues:bool""",
        "file scope size offset",
    ),
    "DICompositeType": NodeKind(
        """tag:tag!* name:str scope:md file:md line:u32 baseType:md size:size align:u32 offset:size
        num_extra_inhabitants:u32 flags:flags elements:md runtimeLang:language vtableHolder:md
        templateParams:md identifier:str discriminator:md dataLocation:md associated:md allocated:md
        rank:bound annotations:md specification:md enumKind:enumkind=None bitStride:md""",
        "file scope size offset",
    ),
    "DISubroutineType": NodeKind("flags:flags cc:cc types:md!*"),
    "DIFile": NodeKind("filename:str!* directory:str!* checksumkind:checksum checksum:str source:text"),
    "DICompileUnit": NodeKind(
        """language:language sourceLanguageName:lname sourceLanguageVersion:u32 file:md!+* producer:str
        isOptimized:bool* flags:str runtimeVersion:u32* splitDebugFilename:str emissionKind:emission*
        enums:md retainedTypes:md globals:md imports:md macros:md dwoId:u64 splitDebugInlining:bool=true
        debugInfoForProfiling:bool nameTableKind:nametable rangesBaseAddress:bool sysroot:str sdk:str"""
    ),
    "DISubprogram": NodeKind(
        """name:str linkageName:str scope:md* file:md line:u32 type:md scopeLine:u32 containingType:md
        virtualIndex:u32 thisAdjustment:i32 flags:flags spFlags:spflags* unit:md templateParams:md
        declaration:md retainedNodes:md thrownTypes:md annotations:md targetFuncName:str
        keyInstructions:bool""",
        "file scope type unit declaration retainedNodes containingType",
    ),
    "DILexicalBlock": NodeKind("scope:md!+* file:md line:u32 column:u16", "file"),
    "DILexicalBlockFile": NodeKind("scope:md!+* file:md discriminator:u32!*", "file"),
    "DICommonBlock": NodeKind("scope:md!* declaration:md* name:str file:md line:u32"),
    "DINamespace": NodeKind("name:str scope:md!* exportSymbols:bool"),
    "DIMacro": NodeKind("type:macinfo!* line:u32 name:str! value:str"),
    "DIMacroFile": NodeKind("type:macinfo=DW_MACINFO_start_file line:u32 file:md!* nodes:md"),
    "DIModule": NodeKind(
        "scope:md!* name:str! configMacros:str includePath:str apinotes:str file:md line:u32 isDecl:bool",
        "file",
    ),
    "DITemplateTypeParameter": NodeKind("name:str type:md!* defaulted:bool"),
    "DITemplateValueParameter": NodeKind(
        "tag:tag=DW_TAG_template_value_parameter name:str type:md defaulted:bool value:md!*"
    ),
    "DIGlobalVariable": NodeKind(
        """name:str+ linkageName:str scope:md* file:md line:u32 type:md isLocal:bool* isDefinition:bool*=true
        declaration:md templateParams:md align:u32 annotations:md"""
    ),
    # Only IR of 2015 gives a variable an `inlinedAt`.
    "DILocalVariable": NodeKind(
        """name:str arg:u16 scope:md!+* file:md line:u32 type:md flags:flags align:u32 annotations:md
        inlinedAt:md"""
    ),
    "DILabel": NodeKind(
        "scope:md!+* name:str! file:md! line:u32! column:u16 isArtificial:bool coroSuspendIdx:u32=None"
    ),
    "DIGlobalVariableExpression": NodeKind("var:md! expr:md!"),
    "DIObjCProperty": NodeKind("name:str file:md line:u32 setter:str getter:str attributes:u32 type:md"),
    "DIImportedEntity": NodeKind(
        "tag:tag!* name:str scope:md!* entity:md file:md line:u32 elements:md", "scope entity"
    ),
}
