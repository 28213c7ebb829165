"""The attributes of parameters and results, on functions and on calls."""

from __future__ import annotations

from collections.abc import Sequence

from pylit_sim.ir import types
from pylit_sim.ir.attributes import POSITIONS, Attributes
from pylit_sim.ir.instructions import Call
from pylit_sim.ir.module import Function
from pylit_sim.ir.types import (
    VOID,
    ArrayType,
    FunctionType,
    IntType,
    PointerType,
    StructType,
    Type,
    VectorType,
)
from pylit_sim.ir.values import InlineAsm, Value
from pylit_sim.verifier.context import Context
from pylit_sim.verifier.function_attributes import check_function_attributes
from pylit_sim.verifier.queries import fits_stack, is_float, is_intrinsic, is_pointer
from pylit_sim.verifier.report import Fault, require

_FOR_INTEGERS = ("allocalign", "signext", "zeroext")
_FOR_POINTERS = (
    "allocptr", "byref", "byval", "captures", "dead_on_return", "dead_on_unwind", "dereferenceable",
    "dereferenceable_or_null", "elementtype", "inalloca", "initializes", "nest", "noalias", "nonnull",
    "preallocated", "readnone", "readonly", "sret", "swifterror", "writable",
)  # fmt: skip
_INCOMPATIBLE = (
    ("inalloca", "readonly"), ("sret", "returned"), ("zeroext", "signext"), ("readnone", "readonly"),
    ("readnone", "writeonly"), ("readonly", "writeonly"), ("writable", "readnone"), ("writable", "readonly"),
)  # fmt: skip
_WAYS_TO_PASS = (("byval",), ("inalloca",), ("preallocated",), ("sret", "inreg"), ("nest",), ("byref",))
_ON_ONE_PARAMETER = {
    **{name: f"More than one parameter has attribute {name}!" for name in ("nest", "returned")},
    **{
        name: f"Cannot have multiple '{name}' parameters!"
        for name in ("sret", "swiftself", "swiftasync", "swifterror")
    },
}
# Whether these are allowed depends on the callee, or on the other parameters.
_TIED_TO_PLACE = frozenset((*_ON_ONE_PARAMETER, "immarg", "elementtype", "inalloca"))


def check_attribute_list(context: Context, type_: FunctionType, owner: Function | Call) -> None:
    """The attributes of a function or a call, leaving out those of variadic arguments."""
    attributes = owner.attributes
    if attributes.result:
        _check_position(context, attributes.result, "r", "function return values", owner)
        check_parameter(context, attributes.result, type_.result, owner)
    seen: set[str] = set()
    for index, (param, own) in enumerate(zip(type_.params, attributes.params, strict=False)):
        if _TIED_TO_PLACE.isdisjoint(own):
            check_parameter(context, own, param, owner)
        else:
            _check_tied_parameter(context, type_, index, seen, owner)
    if attributes.function:
        check_function_attributes(context, type_, attributes, owner)
        context.run_once(
            id(attributes.function), _check_position, context, attributes.function, "f", "functions!", owner
        )


def _check_tied_parameter(
    context: Context, type_: FunctionType, index: int, seen: set[str], owner: Function | Call
) -> None:
    own, callee = owner.attributes.params[index], owner.callee if isinstance(owner, Call) else owner
    if not is_intrinsic(callee):
        require("immarg" not in own, "immarg attribute only applies to intrinsics", owner)
        message = "Attribute 'elementtype' can only be applied to intrinsics and inline asm."
        require(isinstance(callee, InlineAsm) or "elementtype" not in own, message, owner)
    check_parameter(context, own, type_.params[index], owner)
    check_among_parameters(own, type_.params[index], type_.result, seen, owner)
    require(index < 2 or "sret" not in own, "Attribute 'sret' is not on first or second parameter!", owner)
    if "inalloca" in own:
        require(index == len(type_.params) - 1, "inalloca isn't on the last parameter!", owner)


def _check_position(context: Context, own: Attributes, position: str, noun: str, owner: Value) -> None:
    for name, value in own.items():
        if position not in POSITIONS.get(name, position):
            raise Fault(
                f"Attribute '{context.printer.attribute(name, value)}' does not apply to {noun}", owner
            )


def check_among_parameters(own: Attributes, type_: Type, result: Type, seen: set[str], owner: Value) -> None:
    """Some attributes may be on only one parameter. `seen` gathers those of the earlier ones."""
    for name, message in _ON_ONE_PARAMETER.items():
        if name in own:
            require(name not in seen, message, owner)
            seen.add(name)
    if "returned" in own:
        message = "Incompatible argument and return types for 'returned' attribute"
        require(_is_same_bits(type_, result), message, owner)


def _is_same_bits(one: Type, other: Type) -> bool:
    are_vectors = isinstance(one, VectorType) and isinstance(other, VectorType)
    return one is other or (are_vectors and types.primitive_bits(one) == types.primitive_bits(other))


def check_parameter(context: Context, own: Attributes, type_: Type, owner: Value) -> None:
    """The attributes of one parameter, argument or result."""
    if own:
        context.run_once((type_, *own.items()), _check_parameter, context, own, type_, owner)


def _check_parameter(context: Context, own: Attributes, type_: Type, owner: Value) -> None:
    _check_position(context, own, "p", "parameters", owner)
    if "immarg" in own:
        message = "Attribute 'immarg' is incompatible with other attributes except the 'range' attribute"
        require(own.keys() <= {"immarg", "range"}, message, owner)
    require(
        sum(any(name in own for name in way) for way in _WAYS_TO_PASS) <= 1,
        "Attributes 'byval', 'inalloca', 'preallocated', 'inreg', 'nest', 'byref', and 'sret' "
        "are incompatible!",
        owner,
    )
    for first, second in _INCOMPATIBLE:
        if first in own and second in own:
            quote = "" if first == "writable" else "'"
            raise Fault(f"Attributes {quote}{first} and {second}{quote} are incompatible!", owner)
    unfit = [name for name, value in own.items() if not _suits_type(name, value, type_)]
    if unfit:
        name = min(unfit, key=list(POSITIONS).index)
        text = context.printer.attribute(name, own[name])
        raise Fault(f"Attribute '{text}' applied to incompatible type!", owner)
    for name in ("byval", "byref", "inalloca", "preallocated"):
        if name in own:
            _check_pointee(context, name, own[name], owner)


def _suits_type(name: str, value: object, type_: Type) -> bool:
    if name in _FOR_POINTERS:
        return isinstance(type_, PointerType)
    if name in _FOR_INTEGERS:
        return isinstance(type_, IntType)
    if name == "align":
        return is_pointer(type_)
    if name == "range":
        return isinstance(value, Sequence) and value[0] is type_.scalar
    if name == "nofpclass":
        return _holds_floats(type_)
    return name != "noundef" or type_ is not VOID


def _holds_floats(type_: Type) -> bool:
    if isinstance(type_, StructType):
        return type_.name is None and len(set(type_.elements)) == 1 and is_float(type_.elements[0])
    while isinstance(type_, ArrayType):
        type_ = type_.element
    return is_float(type_)


def _check_pointee(context: Context, name: str, pointee: Type, owner: Value) -> None:
    require(types.is_sized(pointee), f"Attribute '{name}' does not support unsized types!", owner)
    if name == "byval":
        require(fits_stack(pointee), "'byval' argument has illegal target extension type", owner)
    require(context.layout.alloc_size(pointee) < 1 << 32, f"huge '{name}' arguments are unsupported", owner)
