"""Small questions about IR that many rules ask."""

from __future__ import annotations

from typing import TypeGuard

from pylit_sim.ir import intrinsics
from pylit_sim.ir.instructions import Call, Instruction
from pylit_sim.ir.metadata import TUPLE, MDNode
from pylit_sim.ir.module import Function, GlobalAlias, GlobalValue
from pylit_sim.ir.types import (
    TOKEN,
    FloatType,
    IntType,
    PointerType,
    TargetType,
    Type,
    contained_types,
)
from pylit_sim.ir.values import ConstantExpr, ConstantInt, ConstantZero, MetadataValue, Value, is_null

MAXIMUM_ALIGNMENT = 1 << 32
# Where a target extension type may live, and whether it is token-like; by name, or else by namespace.
_TARGET_TYPES = {
    "dx.": ("global", "stack", "token"),
    "spirv.": ("global", "stack"),
    **dict.fromkeys(("spirv.Literal", "spirv.IntegralConstant"), ()),
    **dict.fromkeys(("dx.Padding", "spirv.Padding", "amdgcn.named.barrier"), ("global",)),
    **dict.fromkeys(("aarch64.svcount", "riscv.vector.tuple", "llvm.test.vectorelement"), ("stack",)),
}


def is_integer(type_: Type) -> bool:
    """True also for vectors, as are `is_float` and `is_pointer`."""
    return isinstance(type_.scalar, IntType)


def is_float(type_: Type) -> bool:
    return isinstance(type_.scalar, FloatType)


def is_pointer(type_: Type) -> bool:
    return isinstance(type_.scalar, PointerType)


def is_token_like(type_: Type) -> bool:
    """Whether a value of this type must always be traceable to its definition."""
    return type_ is TOKEN or (isinstance(type_, TargetType) and "token" in _abilities(type_))


def address_space(type_: Type) -> int:
    return type_.scalar.address_space if isinstance(type_.scalar, PointerType) else 0


def is_power_of_two(number: int) -> bool:
    return number > 0 and not number & number - 1


def fits_global(root: Type) -> bool:
    """Whether no target extension type forbids a global of this type."""
    return all("global" in _abilities(type_) for type_ in contained_types(root))


def fits_stack(root: Type) -> bool:
    return all("stack" in _abilities(type_) for type_ in contained_types(root))


def _abilities(type_: Type) -> tuple[str, ...]:
    if not isinstance(type_, TargetType):
        return ("global", "stack")
    name = type_.name if type_.name in _TARGET_TYPES else type_.name.partition(".")[0] + "."
    return _TARGET_TYPES.get(name, ())


def has_opcode(value: object, *opcodes: str) -> TypeGuard[Instruction]:
    return isinstance(value, Instruction) and value.opcode in opcodes


def is_none_token(value: Value) -> bool:
    return isinstance(value, ConstantZero)


def is_kind(metadata: object, *kinds: str) -> TypeGuard[MDNode]:
    return isinstance(metadata, MDNode) and metadata.kind in kinds


def is_tuple(metadata: object) -> TypeGuard[MDNode]:
    return isinstance(metadata, MDNode) and metadata.kind == TUPLE


def integer(value: object, bits: int = 0) -> int | None:
    """The unsigned value of an integer constant, which must be `bits` wide if that is given."""
    return value.unsigned if isinstance(value, ConstantInt) and bits in (0, value.type.bits) else None


def immediate(call: Call, index: int) -> int:
    """The unsigned value of an argument that is known to be an integer constant."""
    return integer(call.operands[index]) or 0


def signed_immediate(call: Call, index: int) -> int:
    argument = call.operands[index]
    return argument.value if isinstance(argument, ConstantInt) else 0


def string_argument(value: Value) -> str | None:
    """The text of a `metadata !"text"` argument."""
    return value.metadata if isinstance(value, MetadataValue) and isinstance(value.metadata, str) else None


def called_function(call: Call) -> Function | None:
    """The callee of a direct call whose type agrees with the callee's."""
    callee = call.operands[-1]
    return callee if isinstance(callee, Function) and callee.value_type is call.function_type else None


def is_intrinsic(value: object) -> bool:
    return isinstance(value, Function) and value.name.startswith("llvm.")


def intrinsic_name(value: object) -> str:
    """The known intrinsic that a value is or calls, without `llvm.` and type suffixes; or else empty."""
    function = called_function(value) if isinstance(value, Call) else value
    intrinsic = intrinsics.lookup(function.name) if isinstance(function, Function) else None
    return intrinsic.name[len("llvm.") :] if intrinsic else ""


def has_function_attribute(call: Call, name: str) -> bool:
    """Whether the call or its callee has the attribute."""
    callee = call.callee
    return name in call.attributes.function or (
        isinstance(callee, Function) and name in callee.attributes.function
    )


def has_parameter_attribute(call: Call, index: int, name: str) -> bool:
    callee = called_function(call)
    return name in call.attributes.param(index) or (
        callee is not None and name in callee.attributes.param(index)
    )


def bundle_inputs(call: Call, tag: str) -> list[list[Value]]:
    return [list(bundle.inputs) for bundle in call.bundles if bundle.tag == tag]


def is_interposable(value: GlobalValue) -> bool:
    """Whether the linker may put another definition in this one's place."""
    return value.linkage in ("weak", "linkonce", "common", "extern_weak")


def is_declaration_for_linker(value: GlobalValue) -> bool:
    return value.is_declaration or value.linkage == "available_externally"


def strip_casts(value: Value, *, offsets: bool = False, aliases: bool = False) -> Value:
    """The pointer under casts and zero offsets; and, if asked, under `inbounds` offsets and aliases."""
    seen = set()
    while id(value) not in seen:
        seen.add(id(value))
        if isinstance(value, (Instruction, ConstantExpr)):
            is_transparent = value.opcode in ("bitcast", "addrspacecast") or (
                value.opcode == "getelementptr"
                and ("inbounds" in value.flags if offsets else all(map(is_null, value.operands[1:])))
            )
            if is_transparent:
                value = value.operands[0]
        elif aliases and isinstance(value, GlobalAlias) and value.keyword == "alias":
            value = value.target
    return value
