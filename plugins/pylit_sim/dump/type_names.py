"""Spells a type entry as a C++ declaration with no name, such as `int (*)[3]`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from pylit_sim.dump import forms
from pylit_sim.dump.cursor import MASK64, DumpError, to_signed
from pylit_sim.dump.entries import Entry
from pylit_sim.dump.names import CALLING_CONVENTIONS, LANGUAGES

MAX_NAME_LENGTH = 1 << 20
_SIGILS = {"pointer_type": "*", "reference_type": "&", "rvalue_reference_type": "&&"}
_QUALIFIERS = {"const_type": "const", "volatile_type": "volatile"}
_REFERENCE_QUALIFIERS = {"reference": "&", "rvalue_reference": "&&"}
_SCOPED = {
    "structure_type",
    "class_type",
    "union_type",
    "namespace",
    "enumeration_type",
    "typedef",
}
_OUTERMOST_SCOPES = {"compile_unit", "type_unit", "skeleton_unit", "subprogram", "lexical_block"}
_ONE_BASED_LANGUAGES = ("Ada", "Cobol", "Fortran", "Pascal", "Modula", "PLI", "Julia")
_INTEGER_LITERALS = {
    "short": "(short){}",
    "unsigned short": "(unsigned short){}",
    "int": "{}",
    "long": "{}L",
    "long long": "{}LL",
    "unsigned int": "{}U",
    "unsigned long": "{}UL",
    "unsigned long long": "{}ULL",
}
_CHARACTER_ESCAPES = dict(zip("\\'\a\b\f\n\r\t\v", "\\'abfnrtv", strict=True))
_CONVENTION_ATTRIBUTES = {
    "BORLAND_stdcall": "stdcall",
    "BORLAND_msfastcall": "fastcall",
    "BORLAND_thiscall": "thiscall",
    "BORLAND_pascal": "pascal",
    "LLVM_vectorcall": "vectorcall",
    "LLVM_Win64": "ms_abi",
    "LLVM_X86_64SysV": "sysv_abi",
    "LLVM_AAPCS": 'pcs("aapcs")',
    "LLVM_AAPCS_VFP": 'pcs("aapcs-vfp")',
    "LLVM_IntelOclBicc": "intel_ocl_bicc",
    "LLVM_Swift": "swiftcall",
    "LLVM_PreserveMost": "preserve_most",
    "LLVM_PreserveAll": "preserve_all",
    "LLVM_PreserveNone": "preserve_none",
    "LLVM_X86RegCall": "regcall",
    "LLVM_M68kRTD": "m68k_rtd",
}


class _Declarator(NamedTuple):
    """The text on each side of the place where a variable's name would go."""

    left: str
    right: str = ""
    ends_in_word: bool = True

    @property
    def spaced(self) -> str:
        return self.left + " " if self.ends_in_word else self.left


def _definition(entry: Entry | None) -> Entry | None:
    """A declaration that stands for a type unit's type gives way to that type."""
    return (entry.follow("signature") or entry) if entry else None


def _target(entry: Entry, attribute: str = "type") -> Entry | None:
    return _definition(entry.follow(attribute))


def _strip(entry: Entry | None, tags: tuple[str, ...]) -> tuple[list[str], Entry | None]:
    """Look through a chain of entries with these tags."""
    seen: dict[Entry, str] = {}
    while entry and entry.tag in tags and entry not in seen:
        seen[entry] = entry.tag
        entry = _target(entry)
    return list(seen.values()), entry


def _qualifiers(entry: Entry | None) -> tuple[list[str], Entry | None]:
    tags, inner = _strip(entry, tuple(_QUALIFIERS))
    return [word for tag, word in _QUALIFIERS.items() if tag in tags], inner


class TypeNames:
    def __init__(self) -> None:
        self._known: dict[Entry, _Declarator] = {}

    def name(self, entry: Entry | None) -> str:
        declarator = self._declarator(_definition(entry))
        return declarator.left + declarator.right

    def _declarator(self, entry: Entry | None) -> _Declarator:
        if entry is None:
            return _Declarator("void")
        if entry not in self._known:
            self._known[entry] = _Declarator("<recursive type>")
            self._known[entry] = declarator = self._spell(entry)
            if len(declarator.left) + len(declarator.right) > MAX_NAME_LENGTH:
                raise DumpError(f"the name of the type at {entry.offset:#x} is too long to print")
        return self._known[entry]

    def _spell(self, entry: Entry) -> _Declarator:
        match entry.tag:
            case tag if tag in _SIGILS:
                return self._pointer(_SIGILS[tag], _target(entry))
            case "ptr_to_member_type":
                owner = _target(entry, "containing_type")
                return self._pointer(f"{self.name(owner)}::*" if owner else "*", _target(entry), member=True)
            case "const_type" | "volatile_type":
                return self._qualified(entry)
            case "array_type":
                element = self._declarator(_target(entry))
                bounds = "".join(
                    _dimension(child) for child in entry.children if child.tag == "subrange_type"
                )
                return element._replace(right=bounds + element.right)
            case "subroutine_type":
                return self._function(entry, [], member=False)
            case "LLVM_ptrauth_type":
                inner = self._declarator(_target(entry))
                return _Declarator(inner.spaced + _pointer_authentication(entry), inner.right)
        return self._named(entry)

    def _pointer(self, sigil: str, target: Entry | None, member: bool = False) -> _Declarator:
        words, bare = _qualifiers(target)
        if member and bare and bare.tag == "subroutine_type":
            inner = self._function(bare, words, member=True)
        else:
            inner = self._declarator(target)
        if bare and bare.tag in ("subroutine_type", "array_type"):
            left = inner.left if member else inner.spaced
            return _Declarator(f"{left}({sigil}", ")" + inner.right, False)
        return _Declarator(inner.spaced + sigil, inner.right, False)

    def _qualified(self, entry: Entry) -> _Declarator:
        words, bare = _qualifiers(entry)
        if bare and bare.tag == "subroutine_type":
            return self._function(bare, words, member=False)
        inner = self._declarator(bare)
        element = _strip(bare, ("array_type",))[1]
        if element and element.tag in ("pointer_type", "ptr_to_member_type"):
            return _Declarator(inner.left + " ".join(words), inner.right)
        return inner._replace(left=" ".join([*words, inner.left]))

    def _function(self, entry: Entry, words: list[str], member: bool) -> _Declarator:
        parameters = [c for c in entry.children if c.tag in ("formal_parameter", "unspecified_parameters")]
        if member and parameters and parameters[0].get("artificial"):
            this = _target(parameters.pop(0))
            if this and this.tag == "pointer_type":
                words = sorted({*words, *_qualifiers(_target(this))[0]})
        listed = ", ".join(
            self.name(_target(p)) if p.tag == "formal_parameter" else "..." for p in parameters
        )
        convention = _CONVENTION_ATTRIBUTES.get(CALLING_CONVENTIONS[entry.number("calling_convention") or 0])
        trailing = [f"__attribute__(({convention}))"] if convention else []
        trailing += words + [sigil for name, sigil in _REFERENCE_QUALIFIERS.items() if entry.get(name)]
        result = self._declarator(_target(entry))
        return _Declarator(result.spaced, " ".join([f"({listed})", *trailing]) + result.right, False)

    def _named(self, entry: Entry) -> _Declarator:
        name = entry.string("name")
        if name is None and entry.tag == "namespace":
            name = "(anonymous namespace)"
        elif name is None:
            name = entry.tag.removesuffix("_type") + " " if entry.tag.endswith("_type") else ""
        elif entry.tag == "unspecified_type" and name == "decltype(nullptr)":
            name = "std::nullptr_t"
        else:
            name = self._with_arguments(entry, name)
        scope = entry.parent if entry.tag in _SCOPED else None
        if scope and scope.tag not in _OUTERMOST_SCOPES:
            name = f"{self.name(scope)}::{name}"
        return _Declarator(name)

    def _with_arguments(self, entry: Entry, name: str) -> str:
        """Put back the arguments that -gsimple-template-names leaves out of a name."""
        if name.startswith("_STN|"):
            name = name.split("|")[1]
        if name.endswith(">") or not any("template_" in c.tag and "param" in c.tag for c in entry.children):
            return name
        arguments = ", ".join(self._arguments(entry))
        return f"{name}<{arguments} >" if arguments.endswith(">") else f"{name}<{arguments}>"

    def _arguments(self, entry: Entry) -> Iterator[str]:
        for child in entry.children:
            match child.tag:
                case "GNU_template_parameter_pack":
                    yield from self._arguments(child)
                case "template_type_parameter":
                    yield self.name(_strip(_target(child), ("typedef",))[1])
                case "GNU_template_template_param":
                    yield child.string("GNU_template_name") or ""
                case "template_value_parameter":
                    yield self._literal(_qualifiers(_target(child))[1], child.get("const_value"))

    def _literal(self, kind: Entry | None, value: forms.Value | None) -> str:
        if kind is None or value is None:
            return ""
        bits = {"data1": 8, "data2": 16, "data4": 32}.get(value.form, 64)
        signed, name = to_signed(value.number, bits), kind.string("name") or ""
        if kind.tag == "enumeration_type":
            return f"({self.name(kind)}){signed}"
        if name == "bool":
            return "true" if value.number else "false"
        if name in ("char", "signed char", "unsigned char"):
            return ("" if name == "char" else f"({name})") + _character(signed)
        return _INTEGER_LITERALS.get(name, "").format(value.number & MASK64 if "unsigned" in name else signed)


def _character(code: int) -> str:
    character = chr(code & 0xFF)
    if character in _CHARACTER_ESCAPES:
        return f"'\\{_CHARACTER_ESCAPES[character]}'"
    return f"'{character}'" if " " <= character <= "~" else f"'\\x{code & 0xFF:02x}'"


def _dimension(subrange: Entry) -> str:
    """`[3]`, or the half-open interval `[[1, 4)]` if it does not start where the language's arrays do."""
    lower, count, upper = (
        value.number if value and value.form in forms.CONSTANTS and value.form != "sdata" else None
        for value in map(subrange.get, ("lower_bound", "count", "upper_bound"))
    )
    language = LANGUAGES.get(subrange.unit.root.number("language") or 0)
    default = (
        None if language in (None, "Mips_Assembler") else int(str(language).startswith(_ONE_BASED_LANGUAGES))
    )
    if lower == default:
        lower = None
    if lower is None and count is None and upper is None:
        return "[]"
    if lower is None and default is not None:
        return f"[{count if count is not None else ((upper or 0) - default + 1) & MASK64}]"
    if count is not None:
        end = f"? + {count}" if lower is None else str(lower + count)
    else:
        end = "?" if upper is None else str(upper + 1)
    return f"[[{'?' if lower is None else lower}, {end})]"


def _pointer_authentication(entry: Entry) -> str:
    key, discriminated, extra = (
        entry.number(f"LLVM_ptrauth_{name}") or 0
        for name in ("key", "address_discriminated", "extra_discriminator")
    )
    modes: dict[int | None, list[str]] = {0: ["strip"], 1: ["strip"], 2: ["sign-and-strip"]}
    words = [
        name.replace("_", "-")
        for name in ("isa_pointer", "authenticates_null_values")
        if entry.number(f"LLVM_ptrauth_{name}")
    ]
    words += modes.get(entry.number("LLVM_ptrauth_authentication_mode"), [])
    return f"__ptrauth({key}, {discriminated}, 0x0{extra:x}" + (f', "{",".join(words)}")' if words else ")")
