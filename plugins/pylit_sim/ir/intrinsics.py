"""The target-independent intrinsics: their signatures, mangled names and attributes."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from pylit_sim.ir import types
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
_TARGET_PREFIXES = tuple(f"llvm.{target}." for target in _TARGETS.split())
_OVERLOADS: dict[str, Callable[[Type], bool]] = {
    "INT": lambda type_: isinstance(type_.scalar, IntType),
    "FP": lambda type_: isinstance(type_.scalar, FloatType),
    "PTR": lambda type_: isinstance(type_, PointerType),
    "VEC": lambda type_: isinstance(type_, VectorType),
    "ANY": lambda type_: True,
}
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
        entries = [entry.partition(" ") for entry in params[1:-1].split(", ") if entry]
        self._params = [pattern for pattern, _, _ in entries if pattern != "..."]
        self._vararg = len(entries) > len(self._params)
        if result.startswith("{"):
            self._results, result_attributes = result[1:-1].split(), ""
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
    return pattern in _OVERLOADS or pattern.endswith(".pointers")


def _is_decided(pattern: str, results: list[tuple[str, Type]]) -> bool:
    """Whether the pattern of a result can be judged without the parameters."""
    return pattern[0] != "T" or any(_is_overload(other) for other, _ in results)


def _fits(pattern: str, actual: Type, overloads: Sequence[Type]) -> bool:
    if pattern in _OVERLOADS:
        return _OVERLOADS[pattern](actual)
    if pattern[0] != "T":
        return actual.keyword == pattern
    index, relation = int(pattern[1]), pattern[2:]
    if index >= len(overloads):
        return False
    model = overloads[index]
    if not relation:
        return actual is model
    if relation == ".i1":
        return actual is types.like(model, types.I1)
    if not isinstance(model, VectorType):
        return False
    if relation == ".element":
        return actual is model.element
    if relation == ".pointers":
        return isinstance(actual.scalar, PointerType) and actual is types.like(model, actual.scalar)
    count, rest = divmod(model.count, int(relation[1:]))
    return not rest and actual is types.vector_type(model.element, count, model.scalable)


def mangled_type(type_: Type) -> str:
    """A type as it appears in the name of an intrinsic: `v4f32`."""
    return types.type_text(type_, _mangled_pieces)


def _mangled_pieces(type_: Type) -> Sequence[str | Type]:
    if isinstance(type_, PointerType):
        return (f"p{type_.address_space}",)
    if isinstance(type_, VectorType):
        return (f"{'nx' * type_.scalable}v{type_.count}", type_.element)
    if isinstance(type_, ArrayType):
        return (f"a{type_.count}", type_.element)
    if isinstance(type_, StructType):
        if type_.name is None:
            return ("sl_", *type_.elements, "s")
        return ("s_", type_.name if isinstance(type_.name, str) else "", "s")
    if isinstance(type_, FunctionType):
        return ("f_", *type_.parts(), "vararg" * type_.vararg, "f")
    if isinstance(type_, TargetType):
        parameters: list[str | Type] = [*type_.types, *map(str, type_.integers)]
        return ("t", type_.name, *(piece for part in parameters for piece in ("_", part)), "t")
    return (_MANGLED_KEYWORDS.get(type_.keyword, type_.keyword),)


@cache
def _entries() -> dict[str, tuple[str, str]]:
    """The signature and the function attributes of each name in the table."""
    entries, attributes = {}, ""
    for line in filter(None, TABLE.replace("\n    ", " ").split("\n")):
        if line.startswith("#"):
            attributes = line[2:].replace("QUIET", "nocallback nofree nosync nounwind")
            continue
        names, signature = line.split(": ")
        for stem, endings in re.findall(r"([\w.]+)(?:\[(.*?)\])?", names):
            for ending in endings.split(" "):
                entries[f"llvm.{stem}{ending}"] = (signature, attributes)
    return entries


@cache
def _intrinsic(name: str) -> Intrinsic:
    return Intrinsic(name, *_entries()[name])


def lookup(name: str) -> Intrinsic | None:
    """The intrinsic that a function of this name declares, whatever type suffixes the name has."""
    if not name.startswith("llvm."):
        return None
    entries = _entries()
    stem = name[:100]  # No name in the table is nearly as long.
    while stem and stem not in entries:
        stem = stem.rpartition(".")[0]
    return _intrinsic(stem) if stem and (stem == name or _intrinsic(stem).is_overloaded) else None


def belongs_to_target(name: str) -> bool:
    """Whether the name is that of a single target's intrinsic, which `lookup` does not know."""
    return name.startswith(_TARGET_PREFIXES)
