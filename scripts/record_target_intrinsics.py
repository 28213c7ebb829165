"""Write the tables in pylit_sim/ir/target_intrinsics from the answers of an installed LLVM 22.

    python scripts/record_target_intrinsics.py /usr/lib/llvm-22

LLVM's C interface gives each intrinsic's name, and its declaration for overloaded types of our choice. Those
are vectors that can be told apart, so the declaration shows how each type depends on them. `opt` then shows
which kinds of type each overload takes, since it renames a declaration only if that fits.
"""

from __future__ import annotations

import ctypes
import itertools
import re
import subprocess
import sys
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from pylit_sim.ir import intrinsics, target_intrinsics, types
from pylit_sim.ir.module import Function
from pylit_sim.ir.parser import parse_module
from pylit_sim.ir.printer import Printer
from pylit_sim.ir.types import DOUBLE, I64, PTR, StructType, Type, vector_type

LAST_INTRINSIC = "llvm.xcore.zext"
# LLVM's verifier has a rule for each of these that ours lacks.
OWN_RULES = re.compile(
    r"llvm\.(aarch64\.(range\.)?prefetch|amdgcn\.(cs\.chain|call\.whole\.wave|unreachable"
    r"|init\.exec\.from\.input|set\.inactive\.chain\.arg|s\.prefetch\.data|cooperative\.|.*f8f6f4))"
)
RELATIONS = ["", ".element", ".wide", ".narrow", "*2", "*4", "/2", "/4", ".half", ".float", ".double"]
RELATIONS += [f".i{bits}" for bits in (1, 8, 16, 32, 64)]
MARKS = (101, 103, 107, 109, 113, 127, 131, 137)
INTEGER_PROBES = [vector_type(types.int_type(8 * mark), 16 * mark) for mark in MARKS]
FLOAT_PROBES = [vector_type(DOUBLE, 16 * mark) for mark in MARKS]
SAMPLES = (vector_type(I64, 8), vector_type(DOUBLE, 8), PTR, I64, DOUBLE, vector_type(PTR, 8))


class Library:
    """The few functions of LLVM's C interface that are needed."""

    def __init__(self, root: Path) -> None:
        self._library = ctypes.CDLL(str(root / "lib/libLLVM.so"))

    def _pointer(self, function: str, *arguments: object) -> ctypes.c_void_p:
        call = getattr(self._library, function)
        call.restype = ctypes.c_void_p
        return ctypes.c_void_p(call(*arguments))

    def names(self) -> Iterator[tuple[int, str]]:
        for number in itertools.count(1):
            text = self._pointer("LLVMIntrinsicGetName", number, ctypes.byref(ctypes.c_size_t()))
            name = ctypes.string_at(text).decode()
            yield number, name
            if name == LAST_INTRINSIC:
                return

    def _vector(self, vector: types.VectorType) -> ctypes.c_void_p:
        if vector.element is DOUBLE:
            element = self._pointer("LLVMDoubleType")
        else:
            element = self._pointer("LLVMIntType", types.primitive_bits(vector.element))
        return self._pointer("LLVMVectorType", element, vector.count)

    def signature(self, number: int, probes: Sequence[types.VectorType]) -> types.FunctionType:
        module = self._pointer("LLVMModuleCreateWithName", b"")
        overloads = (ctypes.c_void_p * len(probes))(*map(self._vector, probes))
        count = len(probes) if self._library.LLVMIntrinsicIsOverloaded(number) else 0
        self._pointer("LLVMGetIntrinsicDeclaration", module, number, overloads, ctypes.c_size_t(count))
        text = ctypes.string_at(self._pointer("LLVMPrintModuleToString", module))
        return parse_module(text.replace(b"@llvm.", b"@")).functions[0].value_type


class Slot(NamedTuple):
    """A result or a parameter: a fixed type, or one that is related to an overload."""

    type: Type
    overload: int | None = None
    relation: str = ""

    def filled(self, overloads: Sequence[Type]) -> Type | None:
        if self.overload is None:
            return self.type
        return intrinsics.related_type(overloads[self.overload], self.relation)


class Shape(NamedTuple):
    name: str
    slots: list[Slot]
    result_count: int
    vararg: bool

    @property
    def overload_count(self) -> int:
        return len({slot.overload for slot in self.slots} - {None})

    def filled(self, overloads: Sequence[Type]) -> types.FunctionType | None:
        parts = [part for slot in self.slots if (part := slot.filled(overloads))]
        if len(parts) < len(self.slots):
            return None
        results, params = parts[: self.result_count], parts[self.result_count :]
        result = types.struct_type(results) if results[1:] else results[0]
        return types.function_type(result, params, self.vararg)


def parts_of(type_: types.FunctionType) -> list[Type]:
    results = type_.result.parts() if isinstance(type_.result, StructType) else [type_.result]
    return [*results, *type_.params]


def slot_for(type_: Type) -> Slot:
    for (index, probe), relation in itertools.product(enumerate(INTEGER_PROBES), RELATIONS):
        if intrinsics.related_type(probe, relation) is type_:
            return Slot(type_, index, relation)
    return Slot(type_)


def shape_of(library: Library, number: int, name: str) -> Shape:
    type_ = library.signature(number, INTEGER_PROBES)
    slots = list(map(slot_for, parts_of(type_)))
    if all(slot.relation != ".wide" for slot in slots):  # Only integers can be widened.
        for index, part in enumerate(parts_of(library.signature(number, FLOAT_PROBES))):
            if slots[index].overload is not None and not slots[index].relation and part not in FLOAT_PROBES:
                slots[index] = slots[index]._replace(relation=".bits")
    return Shape(name, slots, len(slots) - len(type_.params), type_.vararg)


def accepted(root: Path, trials: Iterable[tuple[Shape, Sequence[Type]]]) -> dict[str, Function]:
    """The declarations that LLVM takes, by the name that it gives them."""
    lines = []
    for serial, (shape, overloads) in enumerate(trials):
        if type_ := shape.filled(overloads):
            params = [*map(str, type_.params), *(["..."] if type_.vararg else [])]
            suffix = f".trial{serial}" if overloads else ""
            lines.append(f"declare {type_.result} @{shape.name}{suffix}({', '.join(params)})")
    command = [str(root / "bin/opt"), "-S", "-disable-verify"]
    text = subprocess.run(command, input="\n".join(lines).encode(), capture_output=True, check=True).stdout
    module = parse_module(text.replace(b"@llvm.", b"@_llvm."))
    return {function.name[1:]: function for function in module.functions}


def mangled(shape: Shape, overloads: Sequence[Type]) -> str:
    return ".".join([shape.name, *map(intrinsics.mangled_type, overloads)])


def variations(overloads: Sequence[Type], index: int) -> list[list[Type]]:
    return [[*overloads[:index], sample, *overloads[index + 1 :]] for sample in SAMPLES]


def overload_kind(shape: Shape, base: Sequence[Type], index: int, taken: dict[str, Function]) -> str | None:
    """The kind that takes just the samples that LLVM takes."""
    trials = [trial for trial in variations(base, index) if shape.filled(trial)]
    for kind, fits in intrinsics.OVERLOADS.items():
        if all(fits(trial[index]) == (mangled(shape, trial) in taken) for trial in trials):
            return kind
    return None


def entry(shape: Shape, base: Sequence[Type], taken: dict[str, Function]) -> tuple[str, str] | None:
    """An intrinsic's function attributes and its signature, if the notation can say them."""
    patterns, declared = [], 0
    for slot in shape.slots:
        if slot.overload is None:
            keyword = slot.type.keyword
            patterns.append(keyword if keyword and " " not in keyword else intrinsics.mangled_type(slot.type))
        elif slot.overload == declared and not slot.relation:
            patterns.append(overload_kind(shape, base, declared, taken) or "")
            declared += 1
        else:
            patterns.append(f"T{slot.overload}{slot.relation}")
    function = taken[mangled(shape, base)]
    attributes, text = function.attributes, Printer(parse_module(b"")).attributes
    params = [
        f"{p} {text(attributes.param(n))}".strip() for n, p in enumerate(patterns[shape.result_count :])
    ]
    results = " ".join(patterns[: shape.result_count])
    result = f"{{{results}}}" if shape.result_count > 1 else results
    result = f"{result} {text(attributes.result)}".strip()
    signature = f"({', '.join([*params, '...'] if shape.vararg else params)}) -> {result}"
    signature = signature.removesuffix(" -> void")
    if intrinsics.Intrinsic(shape.name, signature, "").mangled_name(function.value_type) != function.name[1:]:
        return None
    return text(attributes.function).replace("nocallback nofree nosync nounwind", "QUIET"), signature


def compact(names: list[str]) -> Iterator[str]:
    """As in `a.[b c]` for `a.b a.c`."""
    endings = defaultdict(list)
    for name in names:
        stem, dot, ending = name.rpartition(".") if name.count(".") < 2 else name.partition(".")
        endings[stem + dot].append(ending)
    for stem, group in endings.items():
        yield f"{stem}[{' '.join(group)}]" if stem and group[1:] else " ".join(stem + each for each in group)


def table(root: Path, shapes: list[Shape]) -> str:
    def guesses(shape: Shape) -> Iterator[Sequence[Type]]:
        return itertools.product(SAMPLES[:3], repeat=shape.overload_count)

    taken = accepted(root, ((shape, guess) for shape in shapes for guess in guesses(shape)))
    fitting = [(shape, [g for g in guesses(shape) if mangled(shape, g) in taken]) for shape in shapes]
    bases = [(shape, found[0]) for shape, found in fitting if found]
    trials = ((shape, v) for shape, base in bases for n in range(len(base)) for v in variations(base, n))
    taken |= accepted(root, trials)
    groups: defaultdict[str, defaultdict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for shape, base in bases:
        if found := entry(shape, base, taken):
            groups[found[0]][found[1]].append(shape.name.split(".", 2)[2])
    lines = []
    for attributes, signatures in sorted(groups.items()):
        lines.append("")
        for line in (f"# {attributes}", *(f"{' '.join(compact(n))}: {s}" for s, n in signatures.items())):
            lines += textwrap.wrap(line, 110, subsequent_indent="    ", break_on_hyphens=False)
    return "\n".join(lines)


def main() -> None:
    root = Path(sys.argv[1])
    library = Library(root)
    names = list(library.names())
    for target in target_intrinsics.RECORDED:
        own = [(number, name) for number, name in names if intrinsics.target_of(name) == target]
        text = table(root, [shape_of(library, *each) for each in own if not OWN_RULES.match(each[1])])
        heading = f"The {target} intrinsics of LLVM 22, written by scripts/{Path(__file__).name}."
        path = Path(target_intrinsics.__file__).with_name(f"{target}.py")
        path.write_text(f'"""{heading}"""\n\nTABLE = """{text}\n"""\n')


if __name__ == "__main__":
    main()
