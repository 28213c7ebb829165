"""What the attributes of a call and its callee say about the inlined code, and about the caller."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from pylit import Refusal
from pylit_sim.ir.attributes import AttributeList, Attributes
from pylit_sim.ir.instructions import Call, Instruction
from pylit_sim.ir.module import Function
from pylit_sim.ir.types import IntType
from pylit_sim.ir.values import Argument, Constant
from pylit_sim.passes.calls import attributes_of, falls_through
from pylit_sim.passes.pointers import underlying_objects

_IF_BOTH = ('"less-precise-fpmad"', '"no-infs-fp-math"', '"no-nans-fp-math"', '"no-signed-zeros-fp-math"')
_IF_EITHER = (
    "noimplicitfloat",
    "speculative_load_hardening",
    "null_pointer_is_valid",
    '"no-jump-tables"',
    '"profile-sample-accurate"',
)
_STACK_PROTECTORS = ("ssp", "sspstrong", "sspreq")
_VECTOR_WIDTH, _PROBE, _PROBE_SIZE = '"min-legal-vector-width"', '"probe-stack"', '"stack-probe-size"'
_SIZES = ("dereferenceable", "dereferenceable_or_null", "align")  # The larger says more.
_UNDEFINED_IF_FALSE = ("dereferenceable", "dereferenceable_or_null", "noalias", "noundef")
_POISON_IF_FALSE = ("nonnull", "align", "range")
_PASSED_ON = (*_SIZES, "nonnull", "range", "nofpclass")
_LONGEST_WAY_TO_RETURN = 4


def merge_function_attributes(caller: Function, callee: Function) -> None:
    own, other = dict(caller.attributes.function), callee.attributes.function
    for name in _IF_BOTH:
        if own.get(name) == "true" and other.get(name) != "true":
            own[name] = "false"
    if "mustprogress" not in other:
        own.pop("mustprogress", None)
    own |= {name: other[name] for name in _IF_EITHER if other.get(name) in (True, "true")}
    if any(name in own for name in _STACK_PROTECTORS):
        strongest = [name for name in _STACK_PROTECTORS if own.pop(name, None) or name in other][-1]
        own[strongest] = True
    if _PROBE in other:
        own.setdefault(_PROBE, other[_PROBE])
    if _PROBE_SIZE in other:
        own[_PROBE_SIZE] = min(
            (each[_PROBE_SIZE] for each in (own, other) if _PROBE_SIZE in each), key=_number
        )
    if _VECTOR_WIDTH in own and _VECTOR_WIDTH in other:
        own[_VECTOR_WIDTH] = max(own[_VECTOR_WIDTH], other[_VECTOR_WIDTH], key=_number)
    else:
        own.pop(_VECTOR_WIDTH, None)
    caller.attributes = caller.attributes._replace(function=own)


def _number(text: str) -> int:
    return int(text) if text.isdecimal() else 0


def _strengthened(own: Attributes, promised: Attributes) -> dict[str, Any]:
    result = dict(own)
    for name, value in promised.items():
        if name in _SIZES:
            value = max(value, own.get(name, 0))
        elif name == "nofpclass":
            value |= own.get(name, 0)
        elif name == "range" and name in own:
            value = _common_range(own[name], value)
        result[name] = value
    return result


def _common_range(one: tuple[IntType, int, int], other: tuple[IntType, int, int]) -> tuple[IntType, int, int]:
    type_, lower, upper = one[0], max(one[1], other[1]), min(one[2], other[2])
    if one == other:
        return one
    if not (one[1] < one[2] and other[1] < other[2] and lower < upper):
        raise Refusal("inlining a call whose range wraps, or misses that of an inner call, is not simulated")
    return type_, lower, upper


def pass_on_result_attributes(
    call: Call, callee: Function, copies: Mapping[Instruction, Instruction]
) -> None:
    """A call whose result is returned at once keeps what the outer call promised of it."""
    promised = attributes_of(call).result
    for block in callee.blocks if promised else ():
        last = block.instructions[-1]
        inner = last.operands[0] if last.opcode == "ret" and last.operands else None
        if not isinstance(inner, Call) or inner.parent is not block or inner not in copies:
            continue
        between = block.instructions[block.instructions.index(inner) + 1 : -1]
        if len(between) > _LONGEST_WAY_TO_RETURN or not all(map(falls_through, between)):
            continue
        use_count = sum(each.operands.count(inner) for each in callee.instructions())
        is_only_returned = use_count == 1 and "noundef" not in attributes_of(inner).result
        may_be_poison = "noundef" in promised or is_only_returned
        names = (*_UNDEFINED_IF_FALSE, *_POISON_IF_FALSE) if may_be_poison else _UNDEFINED_IF_FALSE
        new = copies[inner]
        assert isinstance(new, Call)
        added = {name: promised[name] for name in names if name in promised}
        new.attributes = new.attributes._replace(result=_strengthened(new.attributes.result, added))


def pass_on_argument_attributes(call: Call, copies: Mapping[Instruction, Instruction]) -> None:
    """Inner calls that are given an argument keep what the outer call promised of it."""
    if not any(
        name in own for own in call.attributes.params for name in (*_PASSED_ON, "readonly", "readnone")
    ):
        return
    for inner, new in copies.items():
        if isinstance(inner, Call) and isinstance(new, Call):
            params = [_argument_attributes(call, inner, new, index) for index in range(len(inner.args))]
            new.attributes = AttributeList(new.attributes.function, new.attributes.result, params)


def _argument_attributes(call: Call, inner: Call, new: Call, index: int) -> Attributes:
    own, source = new.attributes.param(index), inner.operands[index]
    known = attributes_of(new).param(index)
    if "byval" in known or isinstance(new.operands[index], Constant):
        return own
    if isinstance(source, Argument):
        promised = call.attributes.param(source.index)
        own = _strengthened(own, {name: promised[name] for name in _PASSED_ON if name in promised})
    else:
        source, *others = underlying_objects(source)
        if others or not isinstance(source, Argument):
            return own
    access = {name for name in ("readnone", "readonly") if name in call.attributes.param(source.index)}
    access |= own.keys() & {"readnone", "readonly", "writeonly"}
    if "readnone" in access or access == {"readonly", "writeonly"}:
        access = {"readnone"}
    dropped = {"readonly", "writeonly", "writable"} if access & {"readnone", "readonly"} else set()
    return {
        **{name: value for name, value in own.items() if name not in dropped},
        **dict.fromkeys(access, True),
    }
