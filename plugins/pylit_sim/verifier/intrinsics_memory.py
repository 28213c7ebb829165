"""Intrinsics that work on memory and pointers, and the assumptions made about them."""

from __future__ import annotations

from collections.abc import Sequence

from pylit_sim.ir import types
from pylit_sim.ir.attributes import POSITIONS
from pylit_sim.ir.instructions import Alloca, Call
from pylit_sim.ir.module import Function, GlobalValue
from pylit_sim.ir.types import IntType, PointerType, primitive_bits
from pylit_sim.ir.typing_rules import lanes
from pylit_sim.ir.values import ConstantInt, Poison, Value
from pylit_sim.verifier.context import Body, IntrinsicRule
from pylit_sim.verifier.queries import (
    address_space,
    immediate,
    integer,
    is_pointer,
    is_power_of_two,
    strip_casts,
)
from pylit_sim.verifier.report import Fault, require

_NUMERIC_ATTRIBUTES = (
    "alignstack", "allockind", "allocsize", "captures", "dereferenceable_or_null", "memory", "nofpclass",
    "uwtable", "vscale_range",
)  # fmt: skip


def _check_atomic_elements(body: Body, call: Call, name: str) -> None:
    size = immediate(call, 3)
    message = "element size of the element-wise atomic memory intrinsic must be a power of 2"
    require(is_power_of_two(size), message, call)
    for index, role in enumerate(
        ("destination",) if name.startswith("memset") else ("destination", "source")
    ):
        align = call.attributes.param(index).get("align", 0)
        require(align >= size, f"incorrect alignment of the {role} argument", call)


def _check_pattern(body: Body, call: Call, name: str) -> None:
    require(types.is_sized(call.operands[1].type), "unsized types cannot be used as memset patterns", call)


def _check_lifetime(body: Body, call: Call, name: str) -> None:
    message = "llvm.lifetime.start/end can only be used on alloca or poison"
    require(isinstance(call.operands[0], (Alloca, Poison)), message, call)


def _check_prefetch(body: Body, call: Call, name: str) -> None:
    for index, (noun, limit) in enumerate((("rw", 1), ("locality", 3), ("cache type", 1)), 1):
        require(immediate(call, index) <= limit, f"{noun} argument to llvm.prefetch must be 0-{limit}", call)


def _check_pointer_mask(body: Body, call: Call, name: str) -> None:
    pointer, mask = (argument.type for argument in call.args)
    title = "llvm.ptrmask intrinsic"
    require(is_pointer(pointer), f"{title} first argument must be pointer or vector of pointers", call)
    is_same_form = bool(lanes(pointer)) == bool(lanes(mask))
    require(is_same_form, f"{title} arguments must be both scalars or both vectors", call)
    require(lanes(pointer) == lanes(mask), f"{title} arguments must have the same number of elements", call)
    is_wide_enough = primitive_bits(mask.scalar) == body.context.layout.index_bits(address_space(pointer))
    message = f"{title} second argument bitwidth must match pointer index type size of first argument"
    require(is_wide_enough, message, call)


def _check_thread_local(body: Body, call: Call, name: str) -> None:
    variable = call.operands[0]
    if not isinstance(variable, GlobalValue):
        raise Fault("llvm.threadlocal.address first argument must be a GlobalValue")
    require(variable.thread_local, "llvm.threadlocal.address operand isThreadLocal() must be true")


def _check_dynamic_area(body: Body, call: Call, name: str) -> None:
    layout = body.context.layout
    message = "get_dynamic_area_offset result type must be scalar integer matching alloca address space width"
    require(call.type is types.int_type(layout.pointer_bits(layout.alloca_address_space)), message, call)


def _check_stack_protector(body: Body, call: Call, name: str) -> None:
    message = "llvm.stackprotector parameter #2 must resolve to an alloca."
    require(isinstance(strip_casts(call.operands[1]), Alloca), message, call)


def _check_trampoline(body: Body, call: Call, name: str) -> None:
    message = "llvm.init_trampoline parameter #2 must resolve to a function."
    require(isinstance(strip_casts(call.operands[1]), Function), message, call)


def _check_element_type(call: Call, index: int) -> None:
    message = f"Intrinsic requires elementtype attribute on {('first', 'second')[index]} argument."
    require("elementtype" in call.attributes.param(index), message, call)


def _check_preserved_access(body: Body, call: Call, name: str) -> None:
    _check_element_type(call, 0)


def _check_exclusive_access(body: Body, call: Call, name: str) -> None:
    _check_element_type(call, 0 if ".ld" in name else 1)


def _check_assume(body: Body, call: Call, name: str) -> None:
    if call.bundle_sizes:
        message = "assume with operand bundles must have i1 true condition"
        require(integer(call.operands[0]) == 1, message, call)
    for tag, inputs in call.bundles:
        if tag == "separate_storage":
            require(len(inputs) == 2, "separate_storage assumptions should have 2 arguments", call)
            message = "arguments to separate_storage assumptions should be pointers"
            require(all(isinstance(each.type, PointerType) for each in inputs), message, call)
        elif tag in ("align", "dereferenceable"):
            _check_pointer_assumption(call, tag, inputs)
        else:
            _check_attribute_assumption(call, tag, inputs)


def _check_pointer_assumption(call: Call, tag: str, inputs: Sequence[Value]) -> None:
    if tag == "align":
        require(len(inputs) in (2, 3), "alignment assumptions should have 2 or 3 arguments", call)
    else:
        require(len(inputs) == 2, "dereferenceable assumptions should have 2 arguments", call)
    wanted = (
        (PointerType, "first argument should be a pointer"),
        (IntType, "second argument should be an integer"),
        (IntType, "third argument should be an integer if present"),
    )
    for value, (kind, message) in zip(inputs, wanted, strict=False):
        require(isinstance(value.type, kind), message, call)


def _check_attribute_assumption(call: Call, tag: str, inputs: Sequence[Value]) -> None:
    require(tag == "ignore" or tag in POSITIONS, "tags must be valid attribute names", call)
    require(len(inputs) <= 2, "too many arguments", call)
    if tag in _NUMERIC_ATTRIBUTES:
        require(len(inputs) == 2, "this attribute should have 2 arguments", call)
        message = "the second argument should be a constant integral value"
        require(isinstance(inputs[1], ConstantInt), message, call)
    elif "p" in POSITIONS.get(tag, ""):
        require(len(inputs) == 1, "this attribute should have one argument", call)
    elif tag != "ignore":
        require(not inputs, "this attribute has no argument", call)


RULES: dict[str, IntrinsicRule] = {
    **dict.fromkeys(
        ("aarch64.ldxr", "aarch64.ldaxr", "aarch64.stxr", "aarch64.stlxr"), _check_exclusive_access
    ),
    **dict.fromkeys(("arm.ldrex", "arm.ldaex", "arm.strex", "arm.stlex"), _check_exclusive_access),
    **{f"mem{action}.element.unordered.atomic": _check_atomic_elements for action in ("cpy", "move", "set")},
    **{f"preserve.{kind}.access.index": _check_preserved_access for kind in ("array", "struct")},
    **dict.fromkeys(("lifetime.start", "lifetime.end"), _check_lifetime),
    "experimental.memset.pattern": _check_pattern,
    "prefetch": _check_prefetch,
    "ptrmask": _check_pointer_mask,
    "threadlocal.address": _check_thread_local,
    "get.dynamic.area.offset": _check_dynamic_area,
    "stackprotector": _check_stack_protector,
    "init.trampoline": _check_trampoline,
    "assume": _check_assume,
}
