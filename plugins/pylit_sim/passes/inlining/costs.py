"""Whether `inline` takes a call. LLVM's cost model is not simulated, so only clear cases are decided."""

from __future__ import annotations

from pylit import Refusal
from pylit_sim.ir.instructions import Alloca, Call, Instruction
from pylit_sim.ir.module import Function
from pylit_sim.ir.types import FloatType, IntType, PointerType
from pylit_sim.passes.calls import LIFETIME_MARKERS, attributes_of, intrinsic_name
from pylit_sim.passes.pointers import is_static

_INSTRUCTION_COST, _CALL_COST = 5, 25
# LLVM's thresholds: for any call, for one that may be cold, and for one that leads to `unreachable`.
_THRESHOLD, _COLD_THRESHOLD, _LEAST_THRESHOLD = 225, 45, 1
_PROHIBITIVE = 1 << 32
_FREE = ("ret", "phi", "unreachable", "bitcast")
_COSTLY = ("switch", "sdiv", "udiv", "srem", "urem", "landingpad")
_REPLACEABLE = ("weak", "linkonce", "extern_weak")
# Attributes in which a caller and its callee may differ without LLVM minding.
_INDIFFERENT = {
    "alwaysinline", "inlinehint", "noinline", "nounwind", "uwtable", "mustprogress", "norecurse", "nofree",
    "nosync", "nocallback", "willreturn", "memory", "speculatable", "ssp", "sspstrong", "sspreq",
    '"frame-pointer"', '"min-legal-vector-width"',
}  # fmt: skip


def is_worth_inlining(call: Call, callee: Function) -> bool:
    caller, attributes = call.parent.parent, attributes_of(call).function
    if "noinline" in call.attributes.function:
        return False
    if "alwaysinline" in attributes:
        return True
    if "noinline" in attributes or callee.linkage in _REPLACEABLE or "optnone" in caller.attributes.function:
        return False
    own, other = caller.attributes.function, callee.attributes.function
    is_alike = all(own.get(name) == other.get(name) for name in (own.keys() | other.keys()) - _INDIFFERENT)
    costs = [_most_cost(instruction) for instruction in callee.instructions()]
    if not is_alike or sum(costs) - _call_cost(call) >= _threshold(call, callee):
        raise Refusal(
            f"the cost model that decides on inlining '@{callee.name}' into '@{caller.name}' is not simulated"
        )
    return True


def _threshold(call: Call, callee: Function) -> int:
    caller = call.parent.parent
    next_block = call.targets[0] if call.targets else call.parent
    words = {*attributes_of(call).function, *caller.attributes.function}
    has_profile = caller.attachments("prof") or callee.calling_convention == "coldcc"
    if next_block.instructions[-1].opcode == "unreachable" or has_profile or words & {"minsize", "cold"}:
        return _LEAST_THRESHOLD
    return _THRESHOLD if call.parent is caller.blocks[0] and "optsize" not in words else _COLD_THRESHOLD


def _call_cost(call: Call) -> int:
    return _CALL_COST + _INSTRUCTION_COST * (1 + len(call.args))


def _most_cost(instruction: Instruction) -> int:
    """No less than LLVM would count."""
    if isinstance(instruction, Alloca):
        is_in_frame = is_static(instruction) and instruction.parent is instruction.parent.parent.blocks[0]
        return 0 if is_in_frame else _PROHIBITIVE
    if isinstance(instruction, Call):
        if "noduplicate" in attributes_of(instruction).function:
            return _PROHIBITIVE
        return (
            0
            if intrinsic_name(instruction) in LIFETIME_MARKERS
            else _call_cost(instruction) + _INSTRUCTION_COST
        )
    if instruction.opcode in _FREE or (instruction.opcode == "br" and not instruction.operands):
        return 0
    if instruction.opcode in _COSTLY:
        return _CALL_COST * (1 + len(instruction.targets))
    is_plain = all(isinstance(each.type, (IntType, PointerType)) for each in instruction.operands)
    return (
        _INSTRUCTION_COST
        if is_plain and not isinstance(instruction.type, FloatType)
        else _INSTRUCTION_COST + _CALL_COST
    )
