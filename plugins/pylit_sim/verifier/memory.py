"""Instructions that allocate, address and access memory."""

from __future__ import annotations

from pylit_sim.ir import types, typing_rules
from pylit_sim.ir.instructions import (
    FLOAT_ATOMIC_OPERATIONS,
    Alloca,
    Call,
    GetElementPtr,
    MemoryAccess,
)
from pylit_sim.ir.types import FloatType, IntType, PointerType, StructType, Type
from pylit_sim.ir.typing_rules import lanes
from pylit_sim.ir.values import Value
from pylit_sim.verifier.context import Body
from pylit_sim.verifier.instructions import InstructionRule
from pylit_sim.verifier.queries import (
    fits_stack,
    has_parameter_attribute,
    integer,
    is_float,
    is_integer,
    is_pointer,
    is_power_of_two,
)
from pylit_sim.verifier.report import Fault, require

_SCALARS = (IntType, PointerType, FloatType)
_FORBIDDEN_ORDERING = {"load": "release", "store": "acquire"}


def _check_alloca(body: Body, alloca: Alloca) -> None:
    context, type_ = body.context, alloca.allocated_type
    require(body.context.holds(types.is_sized, type_), "Cannot allocate unsized type", alloca)
    require(context.holds(fits_stack, type_), "Alloca has illegal target extension type", alloca)
    count = alloca.operands[0]
    require(isinstance(count.type, IntType), "Alloca array size must have integer type", alloca)
    if "swifterror" in alloca.flags:
        require(isinstance(type_, PointerType), "swifterror alloca must have pointer type", alloca)
        require(integer(count) == 1, "swifterror alloca must not be array allocation", alloca)
        context.run(check_swifterror_uses, body, alloca)
    if context.module.triple.startswith(("amdgcn", "r600")):
        require(alloca.type is types.pointer_type(5), "alloca on amdgpu must be in addrspace(5)", alloca)


def check_swifterror_uses(body: Body, slot: Value) -> None:
    for user in body.users(slot):
        message = "swifterror value can only be loaded and stored from, or as a swifterror argument!"
        require(user.opcode in ("load", "store", "call", "invoke"), message, slot, user)
        if user.opcode == "store":
            message = "swifterror value should be the second operand when used by stores"
            require(user.operands[1] is slot, message, slot, user)
        elif isinstance(user, Call):
            message = "swifterror value when used in a callsite should be marked with swifterror attribute"
            for index in (index for index, argument in enumerate(user.args) if argument is slot):
                require(has_parameter_attribute(user, index, "swifterror"), message, slot, user)


def _check_access(body: Body, access: MemoryAccess) -> None:
    """A load or a store."""
    opcode = access.opcode
    type_ = access.type if opcode == "load" else access.operands[0].type
    if not isinstance(access.operands[-1].type, PointerType):
        raise Fault(f"{opcode.title()} operand must be a pointer.", access)
    if not isinstance(type_, _SCALARS) and not body.context.holds(types.is_sized, type_):
        raise Fault(f"{'loading' if opcode == 'load' else 'storing'} unsized types is not allowed", access)
    if access.ordering:
        forbidden = _FORBIDDEN_ORDERING[opcode]
        message = f"{opcode.title()} cannot have {forbidden.title()} ordering"
        require(access.ordering not in (forbidden, "acq_rel"), message, access)
        message = f"atomic {opcode} operand must have integer, pointer, floating point, or vector type!"
        require(isinstance(type_.scalar, _SCALARS), message, type_, access)
        _check_atomic_size(body, type_, access)


def _check_atomic_size(body: Body, type_: Type, access: MemoryAccess) -> None:
    bits = body.context.layout.size_in_bits(type_)
    require(bits >= 8, "atomic memory access' size must be byte-sized", type_, access)
    require(
        is_power_of_two(bits), "atomic memory access' operand must have a power-of-two size", type_, access
    )


def _check_exchange(body: Body, exchange: MemoryAccess) -> None:
    type_ = exchange.operands[1].type
    message = "cmpxchg operand must have integer or pointer type"
    require(isinstance(type_, (IntType, PointerType)), message, type_, exchange)
    _check_atomic_size(body, type_, exchange)


def _check_update(body: Body, update: MemoryAccess) -> None:
    require(update.ordering != "unordered", "atomicrmw instructions cannot be unordered.", update)
    type_ = update.operands[1].type
    if update.operation == "xchg":
        fits, wanted = isinstance(type_, _SCALARS), "integer or floating point"
    elif update.operation in FLOAT_ATOMIC_OPERATIONS:
        fits = is_float(type_) and not types.is_scalable(type_)
        wanted = "floating-point or fixed vector of floating-point"
    else:
        fits, wanted = isinstance(type_, IntType), "integer"
    require(fits, f"atomicrmw {update.operation} operand must have {wanted} type!", update, type_)
    _check_atomic_size(body, type_, update)


def _check_fence(body: Body, fence: MemoryAccess) -> None:
    message = "fence instructions may only have acquire, release, acq_rel, or seq_cst ordering."
    require(fence.ordering not in ("", "unordered", "monotonic"), message, fence)


def _check_address(body: Body, address: GetElementPtr) -> None:
    base, *indices = address.operands
    source = address.source_type
    require(is_pointer(base.type), "GEP base pointer is not a vector or a vector of pointers", address)
    require(body.context.holds(types.is_sized, source), "GEP into unsized type!", address)
    if isinstance(source, StructType) and body.context.holds(types.is_scalable, source):
        raise Fault("getelementptr cannot target structure that contains scalable vectortype", address)
    for index in indices:
        if not isinstance(index.type, IntType):
            require(is_integer(index.type), "GEP indexes must be integers", address)
            require(lanes(index.type) == lanes(address.type), "Invalid GEP index vector width", address)
    if len(indices) > 1 and typing_rules.indexed_type(source, indices) is None:
        raise Fault("Invalid indices for GEP pointer type!", address)
    if address.type is not base.type and address.type is not typing_rules.gep_result(address.operands):
        raise Fault("GEP is not of right type for indices!", address)


RULES: dict[str, InstructionRule] = {
    "alloca": _check_alloca,
    "load": _check_access,
    "store": _check_access,
    "cmpxchg": _check_exchange,
    "atomicrmw": _check_update,
    "fence": _check_fence,
    "getelementptr": _check_address,
}
