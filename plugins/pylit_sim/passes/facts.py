"""Cheap proofs about values. Each looks only a bounded distance, and False means "not proved"."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from pylit_sim.ir.attributes import NO_ATTRIBUTES, Attributes
from pylit_sim.ir.instructions import BINARY, CASTS, Alloca, Call, Compare, Instruction, Phi
from pylit_sim.ir.module import BasicBlock, Function, GlobalAlias, GlobalValue
from pylit_sim.ir.types import PointerType, VectorType
from pylit_sim.ir.values import (
    Argument,
    Constant,
    ConstantExpr,
    ConstantFloat,
    ConstantInt,
    ConstantZero,
    Poison,
    Undef,
    Value,
    is_null,
)
from pylit_sim.passes.calls import attributes_of, falls_through, intrinsic_name
from pylit_sim.passes.editor import FunctionEditor, Use

_MAX_DEPTH = 6
_MAX_SCAN = 32  # instructions, uses or operands
_WELL_DEFINED = frozenset(("noundef", "dereferenceable", "dereferenceable_or_null"))
_POISONOUS_FLAGS = frozenset(
    ("nuw", "nsw", "exact", "disjoint", "nneg", "samesign", "inbounds", "nusw", "nnan", "ninf")
)
_PROPAGATING = frozenset((*BINARY, *CASTS, "icmp", "fcmp", "fneg", "getelementptr"))
_TOTAL = (_PROPAGATING - {"fptosi", "fptoui", "addrspacecast"}) | {"select", "extractvalue", "insertvalue"}
# The operand that makes an instruction undefined behaviour by being poison.
_CRITICAL_OPERAND = {
    **dict.fromkeys(("load", "cmpxchg", "atomicrmw", "br", "switch"), 0),
    **dict.fromkeys(("store", "udiv", "sdiv", "urem", "srem"), 1),
}


def is_same_address(value: Value) -> bool:
    """Whether this is a cast or a GEP that points where its first operand does."""
    if not isinstance(value, (Instruction, ConstantExpr)):
        return False
    if value.opcode == "getelementptr":
        return all(isinstance(index, ConstantInt) and is_null(index) for index in value.operands[1:])
    return value.opcode in ("bitcast", "addrspacecast") and isinstance(value.type, PointerType)


def strip_pointer_casts(value: Value) -> Value:
    for _ in range(_MAX_SCAN):
        if not isinstance(value, (Instruction, ConstantExpr)) or not is_same_address(value):
            break
        value = value.operands[0]
    return value


def promises(value: Value) -> Attributes:
    """The attributes of an argument or a call's result, or the like-named metadata of a load."""
    if isinstance(value, Argument):
        return value.parent.attributes.param(value.index)
    if isinstance(value, Call):
        return attributes_of(value).result
    return value.metadata if isinstance(value, Instruction) and value.opcode == "load" else NO_ATTRIBUTES


def _nearby_uses(editor: FunctionEditor, value: Value) -> Iterator[Use]:
    return islice(editor.uses(value), _MAX_SCAN)


def is_plainly_defined(value: Value) -> bool:
    """Whether it shows in the value itself that it is neither undef nor poison."""
    if isinstance(value, Constant):
        return not isinstance(value, Undef) and _is_defined_constant(value)
    is_frozen = isinstance(value, Instruction) and value.opcode in ("alloca", "freeze")
    return is_frozen or not _WELL_DEFINED.isdisjoint(promises(value))


def is_plainly_nonnull(value: Value) -> bool:
    """Whether a pointer cannot be null, wherever it is used."""
    for _ in range(_MAX_DEPTH):
        if isinstance(value, (Instruction, ConstantExpr)) and "inbounds" in value.flags:
            value = value.operands[0]
    if not isinstance(value.type, PointerType) or value.type.address_space:
        return False
    if isinstance(value, GlobalValue):
        return value.linkage != "extern_weak"
    return isinstance(value, Alloca) or not {"nonnull", "dereferenceable", "byval"}.isdisjoint(
        promises(value)
    )


def is_never_poison(editor: FunctionEditor, value: Value, block: BasicBlock | None = None) -> bool:
    """Whether a value cannot be poison, on entry to a block if one is given."""
    return _PoisonProof(editor).holds(value, block, _MAX_DEPTH)


class _PoisonProof:
    def __init__(self, editor: FunctionEditor) -> None:
        self._editor = editor
        self._budget = _MAX_SCAN**2  # Wide PHIs would make a search that is only bounded in depth explode.

    def holds(self, value: Value, block: BasicBlock | None, depth: int) -> bool:
        self._budget -= 1
        if depth == 0 or self._budget < 0:
            return False
        if isinstance(value, Constant) and not isinstance(value, ConstantExpr):
            return _is_defined_constant(value)
        if not _WELL_DEFINED.isdisjoint(promises(value)):
            return True
        base = strip_pointer_casts(value)
        if isinstance(base, (Alloca, ConstantZero)) or (
            isinstance(base, GlobalValue) and _is_defined_constant(base)
        ):
            return True
        return (
            self._follows_from_operands(value, block, depth - 1)
            or _poison_is_fatal(self._editor, value)
            or (block is not None and _was_branched_on(self._editor, value, block))
        )

    def _follows_from_operands(self, value: Value, block: BasicBlock | None, depth: int) -> bool:
        if not isinstance(value, (Instruction, ConstantExpr)) or not _POISONOUS_FLAGS.isdisjoint(value.flags):
            return False
        if isinstance(value, Phi):
            edges = zip(value.operands, value.blocks, strict=True)
            return all(operand is value or self.holds(operand, source, depth) for operand, source in edges)
        if value.opcode == "freeze":
            return True
        return _is_total(value) and all(self.holds(operand, block, depth) for operand in value.operands)


def _is_defined_constant(value: Constant) -> bool:
    if isinstance(value, Undef):
        return not isinstance(value, Poison)
    if isinstance(value.type, VectorType):
        return not any(isinstance(element, (Poison, ConstantExpr)) for element in value.operands)
    if isinstance(value, (ConstantZero, GlobalValue)):
        return isinstance(value.type, PointerType) and not isinstance(value, GlobalAlias)
    return isinstance(value, (ConstantInt, ConstantFloat))


def _is_total(operation: Instruction | ConstantExpr) -> bool:
    """Whether the operation gives poison only when it is given poison."""
    if isinstance(operation, Call):
        attributes = attributes_of(operation)
        return "nocreateundeforpoison" in attributes.function and not attributes.result
    if operation.opcode in ("shl", "lshr", "ashr"):
        amount = operation.operands[1]
        return isinstance(amount, ConstantInt) and amount.unsigned < amount.type.bits
    return operation.opcode in _TOTAL


def _propagates(user: Instruction, index: int) -> bool:
    return user.opcode in _PROPAGATING or (user.opcode == "select" and index == 0)


def _is_critical(function: Function, user: Instruction, index: int) -> bool:
    """Whether poison in this operand is undefined behaviour."""
    if isinstance(user, Call):
        is_callee = index == len(user.operands) - 1
        return is_callee or not _WELL_DEFINED.isdisjoint(attributes_of(user).param(index))
    if user.opcode == "ret":
        return "noundef" in function.attributes.result
    return _CRITICAL_OPERAND.get(user.opcode) == index


def _poison_is_fatal(editor: FunctionEditor, value: Value) -> bool:
    """Whether the code that surely runs next would have undefined behaviour if the value were poison."""
    if not isinstance(value, (Instruction, Argument)):
        return False
    tainted = {value}
    start = value if isinstance(value, Instruction) else editor.function.blocks[0]
    for instruction in islice(_straight_line(editor, start), _MAX_SCAN - 1):
        places = [index for index, operand in enumerate(instruction.operands) if operand in tainted]
        if any(_is_critical(editor.function, instruction, index) for index in places):
            return True
        if not falls_through(instruction):
            break
        if any(_propagates(instruction, index) for index in places):
            tainted.add(instruction)
    return False


def _straight_line(editor: FunctionEditor, start: Instruction | BasicBlock) -> Iterator[Instruction]:
    """An instruction or a block's first, and all that follow until control flow forks."""
    block = start.parent if isinstance(start, Instruction) else start
    if isinstance(start, Instruction):
        yield start
    seen = set()
    while block not in seen:
        seen.add(block)
        for instruction in editor.instructions_after(start):
            if instruction.opcode != "phi" or start is not block:
                yield instruction
        if len(block.successors) != 1:
            return
        start = block = block.successors[0]


def _was_branched_on(editor: FunctionEditor, value: Value, block: BasicBlock) -> bool:
    """Whether a branch on the value, or on something computed directly from it, comes before the block."""
    conditions = [value, *(user for user, index in _nearby_uses(editor, value) if _propagates(user, index))]
    return any(
        user.opcode in ("br", "switch")
        and user.parent is not block
        and editor.dominators.dominates(user.parent, block)
        for condition in conditions
        for user, _ in _nearby_uses(editor, condition)
    )


def is_never_null(
    editor: FunctionEditor, value: Value, position: Instruction, depth: int = _MAX_DEPTH
) -> bool:
    """Whether a pointer cannot be null at an instruction."""
    if not isinstance(value.type, PointerType) or depth == 0:
        return False
    null_is_invalid = (
        not value.type.address_space and "null_pointer_is_valid" not in editor.function.attributes.function
    )
    promised = promises(value)
    if "nonnull" in promised:
        return True
    if isinstance(value, GlobalValue):
        return value.linkage != "extern_weak" and not value.type.address_space
    if isinstance(value, Alloca):
        return not value.type.address_space
    if isinstance(value, Phi) and depth > 1 and len(value.operands) <= _MAX_SCAN:
        edges = zip(value.operands, value.blocks, strict=True)
        if all(
            each is value or is_never_null(editor, each, source.instructions[-1], 1) for each, source in edges
        ):
            return True
    if null_is_invalid and ("dereferenceable" in promised or "byval" in promised):
        return True
    if isinstance(value, (Instruction, ConstantExpr)) and (
        value.opcode == "bitcast" or (null_is_invalid and "inbounds" in value.flags)
    ):
        return is_never_null(editor, value.operands[0], position, depth - 1)
    return any(
        _rules_out_null(editor, user, position)
        or (null_is_invalid and _dereferences(user, index) and editor.dominates(user, position))
        for user, index in _nearby_uses(editor, value)
    )


def _dereferences(user: Instruction, index: int) -> bool:
    return (user.opcode, index) in (("load", 0), ("store", 1))


def _rules_out_null(editor: FunctionEditor, test: Instruction, position: Instruction) -> bool:
    """Whether this compares with null, and only the answer "not null" leads to the position."""
    if not isinstance(test, Compare) or test.predicate not in ("eq", "ne") or not is_null(test.operands[1]):
        return False
    for user, _ in _nearby_uses(editor, test):
        if user.opcode == "br":
            if_not_null = user.targets[1 if test.predicate == "eq" else 0]
            if editor.edge_dominates(user.parent, if_not_null, position.parent):
                return True
        elif (
            intrinsic_name(user) == "llvm.assume"
            and test.predicate == "ne"
            and editor.dominates(user, position)
        ):
            return True
    return False
