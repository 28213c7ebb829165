"""Intrinsics: their signatures, mangled names and attributes."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from typing import NamedTuple

from pylit import Refusal
from pylit_sim.ir import target_intrinsics, types
from pylit_sim.ir.intrinsics_table import TABLE
from pylit_sim.ir.types import (
    ArrayType,
    FloatType,
    FunctionType,
    IntType,
    PointerType,
    StructType,
    TargetType,
    Type,
    VectorType,
)

_TARGETS = "aarch64 amdgcn arm bpf dx hexagon loongarch mips nvvm ppc r600 riscv s390 spv ve wasm x86 xcore"
_TARGET_PREFIX = re.compile(rf"llvm\.({_TARGETS.replace(' ', '|')})\.")
OVERLOADS: dict[str, Callable[[Type], bool]] = {
    "INT": lambda type_: isinstance(type_.scalar, IntType),
    "FP": lambda type_: isinstance(type_.scalar, FloatType),
    "PTR": lambda type_: isinstance(type_, PointerType),
    "VEC": lambda type_: isinstance(type_, VectorType),
    "ANY": lambda type_: True,
}
_TYPE_SUFFIXES = re.compile(r"(\.((nx)?v|a|i|b?f|p)\d\w*)*(\.(sl?_|taarch64).*)?")
_COMMA = re.compile(r", (?![^(]*\))")  # not one inside an attribute
_NARROWER: dict[Type, Type] = {types.DOUBLE: types.FLOAT, types.FLOAT: types.HALF}
_MANGLED_KEYWORDS = {
    "void": "isVoid", "metadata": "Metadata", "half": "f16", "bfloat": "bf16", "float": "f32",
    "double": "f64", "x86_fp80": "f80", "fp128": "f128", "ppc_fp128": "ppcf128", "x86_amx": "x86amx",
}  # fmt: skip


class AttributeTexts(NamedTuple):
    """Attributes as they are written in a declaration."""

    function: str
    result: str
    params: Sequence[str]


class Intrinsic:
    """`name` has no type suffixes: "llvm.memcpy"."""

    def __init__(self, name: str, signature: str, function_attributes: str) -> None:
        self.name = name
        params, _, result = signature.partition(" -> ")
        entries = [entry.partition(" ") for entry in _COMMA.split(params[1:-1]) if entry]
        self._params = [pattern for pattern, _, _ in entries if pattern != "..."]
        self._vararg = len(entries) > len(self._params)
        if result.startswith("{"):
            members, _, result_attributes = result[1:].partition("}")
            self._results = members.split()
        else:
            pattern, _, result_attributes = result.partition(" ")
            self._results = [pattern or "void"]
        param_attributes = [attributes for _, _, attributes in entries[: len(self._params)]]
        self._attributes = AttributeTexts(function_attributes, result_attributes, param_attributes)
        self.is_overloaded = any(map(_is_overload, self._results + self._params))

    def attributes(self, type_: FunctionType) -> AttributeTexts:
        """The attributes of a declaration whose type fits."""
        result, scalar = self._attributes.result, type_.result.scalar
        if "T0" in result:  # the range of a three-way comparison, which needs room for 2
            result = result.replace("T0", scalar.keyword) if types.primitive_bits(scalar) > 2 else ""
        return self._attributes._replace(result=result)

    def mismatch(self, type_: FunctionType) -> str | None:
        """LLVM's complaint about a declaration of this type; None if the type fits."""
        results, params = self._pair_up(type_)
        overloads = [actual for pattern, actual in results + params if _is_overload(pattern)]
        if not results or not all(
            _fits(*pair, overloads) for pair in results if _is_decided(pair[0], results)
        ):
            return "Intrinsic has incorrect return type!"
        if len(type_.params) > len(self._params) or not all(_fits(*pair, overloads) for pair in params):
            return "Intrinsic has incorrect argument type!"
        if not all(_fits(*pair, overloads) for pair in results):
            return "Intrinsic has incorrect return type!"
        if len(type_.params) < len(self._params) or type_.vararg != self._vararg:
            subject = "Intrinsic" if type_.vararg else "Callsite"
            return f"{subject} was not defined with variable arguments!"
        return None

    def mangled_name(self, type_: FunctionType) -> str | None:
        """The name with a suffix for each overloaded type; None if the type does not fit."""
        if self.mismatch(type_):
            return None
        results, params = self._pair_up(type_)
        suffixes = [mangled_type(actual) for pattern, actual in results + params if _is_overload(pattern)]
        return ".".join([self.name, *suffixes])

    def _pair_up(self, type_: FunctionType) -> tuple[list[tuple[str, Type]], list[tuple[str, Type]]]:
        """Patterns with their types, for the results (none, if their number is wrong) and the parameters."""
        result = type_.result
        results: Sequence[Type] = [result]
        if len(self._results) > 1:
            is_plain = isinstance(result, StructType) and result.name is None and not result.packed
            results = result.parts() if is_plain and len(result.parts()) == len(self._results) else ()
        return (
            list(zip(self._results, results, strict=False)),
            list(zip(self._params, type_.params, strict=False)),
        )


def _is_overload(pattern: str) -> bool:
    return pattern in OVERLOADS or pattern.endswith(".pointers")


def _is_decided(pattern: str, results: list[tuple[str, Type]]) -> bool:
    """Whether the pattern of a result can be judged without the parameters."""
    return pattern[0] != "T" or any(_is_overload(other) for other, _ in results)


def _fits(pattern: str, actual: Type, overloads: Sequence[Type]) -> bool:
    if pattern in OVERLOADS:
        return OVERLOADS[pattern](actual)
    if pattern[0] != "T":
        return pattern in (actual.keyword, mangled_type(actual))
    index, relation = int(pattern[1]), pattern[2:]
    if index >= len(overloads):
        return False
    model = overloads[index]
    if relation == ".pointers":
        is_pointers = isinstance(model, VectorType) and isinstance(actual.scalar, PointerType)
        return is_pointers and actual is types.like(model, actual.scalar)
    return actual is related_type(model, relation)


def related_type(model: Type, relation: str) -> Type | None:
    """What the pattern `T0<relation>` stands for when T0 is the model; None if there is no such type."""
    if not relation:
        return model
    if relation[1:] in types.KEYWORD_TYPES:
        return types.like(model, types.KEYWORD_TYPES[relation[1:]])
    if relation[1] == "i" and relation[2:].isdigit():
        return types.like(model, types.int_type(int(relation[2:])))
    if relation in (".wide", ".narrow"):
        scalar = _resized(model.scalar, wider=relation == ".wide")
        is_allowed = isinstance(model, (IntType, VectorType))
        return types.like(model, scalar) if scalar and is_allowed else None
    return _related_to_vector(model, relation) if isinstance(model, VectorType) else None


def _related_to_vector(model: VectorType, relation: str) -> Type | None:
    if relation == ".element":
        return model.element
    if relation == ".bits":
        bits = types.primitive_bits(model.element)
        return types.like(model, types.int_type(bits)) if bits else None
    factor = int(relation[1:])
    if relation[0] == "/":
        count, rest = divmod(model.count, factor)
        return None if rest else types.vector_type(model.element, count, model.scalable)
    element = _resized(model.element, wider=False)
    if element and factor == 4:
        element = _resized(element, wider=False)
    return element and types.vector_type(element, model.count * factor, model.scalable)


def _resized(scalar: Type, wider: bool) -> Type | None:
    if not isinstance(scalar, IntType):
        return None if wider else _NARROWER.get(scalar)
    if wider:
        return types.int_type(scalar.bits * 2)
    return None if scalar.bits % 2 else types.int_type(scalar.bits // 2)


def mangled_type(type_: Type) -> str:
    """A type as it appears in the name of an intrinsic: `v4f32`."""
    return types.type_text(type_, _mangled_pieces)


def _mangled_pieces(type_: Type) -> Sequence[str | Type]:
    if isinstance(type_, PointerType):
        return (f"p{type_.address_space}",)
    if isinstance(type_, VectorType):
        return ("nxv" if type_.scalable else "v", str(type_.count), type_.element)
    if isinstance(type_, ArrayType):
        return (f"a{type_.count}", type_.element)
    if isinstance(type_, StructType):
        if type_.name is None:
            return ("sl_", *type_.elements, "s")
        return ("s_", type_.name if isinstance(type_.name, str) else "", "s")
    if isinstance(type_, FunctionType):
        return ("f_", *type_.parts(), "vararg" if type_.vararg else "", "f")
    if isinstance(type_, TargetType):
        parameters: list[str | Type] = [*type_.types, *map(str, type_.integers)]
        return ("t", type_.name, *(piece for part in parameters for piece in ("_", part)), "t")
    return (_MANGLED_KEYWORDS.get(type_.keyword, type_.keyword),)


@cache
def _entries(target: str) -> dict[str, tuple[str, str]]:
    """The signature and the function attributes of each name in a target's table, or in the common one."""
    table = TABLE
    if target:
        is_recorded = target in target_intrinsics.RECORDED
        table = import_module(f"{target_intrinsics.__name__}.{target}").TABLE if is_recorded else ""
    prefix = f"llvm.{target}." if target else "llvm."
    entries, attributes = {}, ""
    for line in filter(None, table.replace("\n    ", " ").split("\n")):
        if line.startswith("#"):
            attributes = line[2:].replace("QUIET", "nocallback nofree nosync nounwind")
            continue
        names, signature = line.split(": ", 1)
        for stem, endings in re.findall(r"([\w.]+)(?:\[(.*?)\])?", names):
            for ending in endings.split(" "):
                entries[prefix + stem + ending] = (signature, attributes)
    return entries


@cache
def _intrinsic(name: str) -> Intrinsic:
    return Intrinsic(name, *_entries(target_of(name))[name])


def lookup(name: str) -> Intrinsic | None:
    """The intrinsic that a function of this name declares, whatever type suffixes the name has."""
    if not name.startswith("llvm."):
        return None
    target = target_of(name)
    entries = _entries(target)
    stem = name[:100]  # No name in a table is nearly as long.
    while stem and stem not in entries:
        stem = stem.rpartition(".")[0]
    if not stem or (stem != name and not _intrinsic(stem).is_overloaded):
        return None
    # What follows the stem may be more of a name that the target's table lacks.
    return None if target and not _TYPE_SUFFIXES.fullmatch(name, len(stem)) else _intrinsic(stem)


def target_of(name: str) -> str:
    """As in `x86` for `llvm.x86.sse2.pause`; empty unless the name is that of one target's intrinsic."""
    found = _TARGET_PREFIX.match(name)
    return found[1] if found else ""


def require_known(name: str, type_: FunctionType) -> None:
    """Refuse a target's intrinsic that is not as its table has it.

    It is no fault that we could report: it may be an old form, which LLVM would upgrade.
    """
    if target_of(name):
        intrinsic = lookup(name)
        if intrinsic is None or intrinsic.mismatch(type_):
            raise Refusal(f"the target intrinsic '{name}' of type '{type_}' is not simulated")
