"""Whether LLVM may have a rule for an instruction, where we have none.

Whatever its rule, the instruction must then always equal a constant, or a value that it is computed from. So
it is run on sample inputs. One sample that tells it from each of those proves that LLVM keeps it.
"""

from __future__ import annotations

import math
import random
from collections.abc import Sequence

from pylit_sim.ir import floats
from pylit_sim.ir.instructions import (
    FLOAT_BINARY,
    INTEGER_BINARY,
    Call,
    Compare,
    GetElementPtr,
    Instruction,
    Phi,
)
from pylit_sim.ir.layout import DataLayout
from pylit_sim.ir.module import BasicBlock, GlobalValue
from pylit_sim.ir.types import FloatType, IntType, PointerType, VectorType
from pylit_sim.ir.typing_rules import splat_integer
from pylit_sim.ir.values import ConstantExpr, ConstantFloat, ConstantInt, ConstantZero, Undef, Value
from pylit_sim.passes.calls import intrinsic_name
from pylit_sim.passes.facts import is_plainly_nonnull, promises
from pylit_sim.passes.pointers import gep_offset, is_identified_object
from pylit_sim.passes.simplify import arithmetic
from pylit_sim.verifier.queries import has_opcode

_SAMPLES = 400
_DEPTH = 6  # as far as LLVM's analyses look
_CASTS = ("trunc", "zext", "sext", "ptrtoint", "ptrtoaddr", "inttoptr")  # LLVM only undoes one by another.
_OPERATIONS = {*INTEGER_BINARY, *_CASTS, "icmp", "select", "getelementptr", "phi"}


def unsigned_bounds(value: Value, depth: int = _DEPTH) -> tuple[int, int]:
    """The least and the greatest value of an integer, as far as its making plainly says."""
    assert isinstance(value.type, IntType)
    most = (1 << value.type.bits) - 1
    if isinstance(value, ConstantInt):
        return value.unsigned, value.unsigned
    if (bounds := _promised_range(value)) and bounds[0] <= bounds[1]:
        return bounds
    if not isinstance(value, Instruction) or not depth:
        return 0, most
    operation = intrinsic_name(value) or value.opcode
    if operation == "zext":
        return unsigned_bounds(value.operands[0], depth - 1)
    if operation == "ptrtoint":
        return int(is_plainly_nonnull(value.operands[0]) and value.type.bits >= 64), most
    if operation == "add" and "nuw" in value.flags:
        return max(unsigned_bounds(operand, depth // 2)[0] for operand in value.operands), most
    constant = value.operands[1] if value.operands[1:] else None
    if not isinstance(constant, ConstantInt):
        return 0, most
    number = constant.unsigned
    if operation in ("and", "llvm.umin"):
        return 0, number
    if operation in ("or", "llvm.umax"):
        return number, most
    if operation in ("lshr", "udiv", "urem"):
        limit = (
            number - 1 if operation == "urem" else arithmetic.binary(operation, most, number, value.type.bits)
        )
        return 0, most if limit is None or limit < 0 else limit
    return 0, most


def _promised_range(value: Value) -> tuple[int, int] | None:
    """The first and the last value of a `range` attribute or attachment, which may wrap."""
    promised = promises(value).get("range")
    if promised is None or not isinstance(value.type, IntType):
        return None
    if isinstance(promised, tuple):
        _, lower, upper = promised
    else:
        lower, upper = promised.elements[0].value, promised.elements[-1].value
    return lower % (1 << value.type.bits), (upper - 1) % (1 << value.type.bits)


def looks_redundant(layout: DataLayout, instruction: Instruction, predecessors: Sequence[BasicBlock]) -> bool:
    if instruction.opcode == "sub" and all(has_opcode(each, "ptrtoint") for each in instruction.operands):
        return False  # LLVM knows only the constant distances.
    if _is_computable(instruction) and instruction.opcode not in _CASTS:
        return _Experiment(layout, instruction, predecessors).finds_no_difference()
    operands = instruction.args if isinstance(instruction, Call) else instruction.operands
    if instruction.opcode == "extractelement":
        return isinstance(operands[0], Instruction) and operands[0].opcode in (
            "insertelement",
            "shufflevector",
        )
    if intrinsic_name(instruction).endswith(".with.overflow"):
        is_difference = "sub" in instruction.operands[-1].name and operands[0] is operands[1]
        return is_difference or ("mul" in instruction.operands[-1].name and 0 in map(splat_integer, operands))
    if (name := intrinsic_name(instruction)) and isinstance(instruction.type.scalar, FloatType):
        return _may_be_idle_math(name, operands)
    if instruction.opcode in FLOAT_BINARY or instruction.opcode == "fcmp":
        return _has_special_float(instruction)
    if isinstance(instruction.type, VectorType) and instruction.opcode in INTEGER_BINARY:
        return any(isinstance(operand, Undef) for operand in operands)
    return instruction.opcode == "select" and any(isinstance(operand, Undef) for operand in operands)


def _may_be_idle_math(name: str, arguments: Sequence[Value]) -> bool:
    """As in `fabs(fabs(x))`, `floor(sitofp(n))` and `maxnum(x, x)`."""
    if name in ("llvm.fma", "llvm.fmuladd", "llvm.sqrt"):
        return any(isinstance(each, Undef) for each in arguments)
    is_repeated = any(intrinsic_name(each) == name for each in arguments if isinstance(each, Instruction))
    is_whole = any(has_opcode(each, "sitofp", "uitofp") for each in arguments) and len(arguments) == 1
    return is_repeated or is_whole or len(set(arguments)) < len(arguments)


def _has_special_float(operation: Instruction) -> bool:
    left, right = operation.operands
    numbers = [floats.to_float(each) for each in (left, right) if isinstance(each, ConstantFloat)]
    if isinstance(left, Undef) or isinstance(right, Undef) or any(map(math.isnan, numbers)):
        return True
    has_known_sign = any(
        isinstance(each, Instruction) and (each.opcode == "uitofp" or intrinsic_name(each) == "llvm.fabs")
        for each in (left, right)
    )
    is_special = any(number == 0 or math.isinf(number) for number in numbers)
    if isinstance(operation, Compare):
        is_trivial = operation.predicate in ("true", "false") or any(map(math.isinf, numbers))
        is_reflexive = left is right and operation.predicate in ("ueq", "uge", "ule", "one", "ogt", "olt")
        is_about_sign = any(n < 0 or (n == 0 and operation.predicate[1:] in ("lt", "ge")) for n in numbers)
        return is_trivial or is_reflexive or (has_known_sign and is_about_sign)
    return (is_special or left is right) and (bool(operation.flags) or has_known_sign)


def _is_computable(value: Value) -> bool:
    if not isinstance(value, (Instruction, ConstantExpr)) or not isinstance(
        value.type, (IntType, PointerType)
    ):
        return False
    if isinstance(value, Call):
        return intrinsic_name(value) in arithmetic.INTRINSICS
    is_scalar = not any(isinstance(each.type, (FloatType, VectorType)) for each in value.operands)
    return value.opcode in _OPERATIONS and is_scalar


class _Experiment:
    def __init__(self, layout: DataLayout, subject: Instruction, predecessors: Sequence[BasicBlock]) -> None:
        self._layout = layout
        self._subject = subject
        self._random = random.Random(0)
        self._values: dict[Value, int | None] = {}  # in the present sample
        self._inputs: list[Value] = []  # those of them that were free to choose
        self._seen: list[int] = [0, 1, -1]  # Inputs are drawn from near the numbers that the code holds.
        # The branch that alone leads to the block tells LLVM something too.
        jump = predecessors[0].instructions[-1] if len(predecessors) == 1 else None
        self._guard = jump if jump and jump.opcode == "br" and jump.operands else None

    def finds_no_difference(self) -> bool:
        results: set[int] = set()
        twins: set[Value] | None = None
        for _ in range(_SAMPLES):
            self._begin_sample()
            result = self._value(self._subject, _DEPTH)
            parts = [value for value in self._values if value.type is self._subject.type]
            if result is None or not self._passes_guard():
                continue
            results.add(result)
            candidates = set(parts) - {self._subject} if twins is None else twins
            twins = {value for value in candidates if self._value(value, 0) in (result, None)}
            if len(results) > 1 and not twins:
                return False
        return True

    def _begin_sample(self) -> None:
        """Chance seldom makes two sums equal, so every other sample moves one input by what they differed."""
        last, inputs = self._values, self._inputs
        self._values, self._inputs = {}, []
        tests = [each for each in last if isinstance(each, Compare)]
        if not tests or not inputs or self._random.getrandbits(1):
            return
        left, right = (last.get(operand) or 0 for operand in self._random.choice(tests).operands)
        moved = self._random.choice(inputs)
        step = self._random.choice((left - right, right - left))
        self._values = {each: last[each] for each in inputs}
        self._values[moved] = self._allowed(moved, (last[moved] or 0) + step)

    def _passes_guard(self) -> bool:
        if self._guard is None:
            return True
        wanted = self._guard.targets[0] is self._subject.parent
        return self._value(self._guard.operands[0], 1) == wanted

    def _bits(self, value: Value) -> int:
        return self._layout.size_in_bits(value.type)

    def _value(self, value: Value, depth: int) -> int | None:
        if value not in self._values:
            if depth and isinstance(value, (Instruction, ConstantExpr)) and _is_computable(value):
                self._values[value] = self._drawn(value)  # for a PHI that leads back to itself
                self._values[value] = self._computed(value, depth - 1)
            else:
                self._values[value] = self._input(value)
        return self._values[value]

    def _input(self, value: Value) -> int | None:
        if isinstance(value, Undef):
            return None
        if isinstance(value, (ConstantInt, ConstantZero)):
            number = value.unsigned if isinstance(value, ConstantInt) else 0
            if number not in self._seen:
                self._seen += (number, -number)
            return number
        if is_identified_object(value) and (is_plainly_nonnull(value) or isinstance(value, GlobalValue)):
            return self._random.randrange(1, 1 << self._bits(value) - 13) << 12
        self._inputs.append(value)
        return self._drawn(value)

    def _drawn(self, value: Value) -> int:
        bits, draw = self._bits(value), self._random
        others = [each for each in self._values.values() if each is not None]
        near = draw.choice(draw.choice((self._seen, others or self._seen)))
        edge = 1 << draw.choice((bits - 1, draw.randrange(bits)))
        number = draw.choice(
            (
                near,
                near,
                near + 1,
                near - 1,
                near * draw.choice(self._seen),
                near + draw.choice(self._seen),
                edge,
                edge - 1,
                draw.getrandbits(bits),
            )
        )
        return self._allowed(value, number)

    def _allowed(self, value: Value, number: int) -> int:
        """The number, or another if the value is promised not to be that."""
        bits = self._bits(value)
        if bounds := _promised_range(value):
            first, last = bounds
            number = first + (number - first) % (1 << bits) % ((last - first) % (1 << bits) + 1)
        return number % (1 << bits) or int(is_plainly_nonnull(value))

    def _computed(self, value: Instruction | ConstantExpr, depth: int) -> int | None:
        opcode, bits = value.opcode, self._bits(value)
        if isinstance(value, Phi):
            return self._value(self._random.choice(value.operands), min(depth, 1)) if value.operands else None
        operands = value.args if isinstance(value, Call) else value.operands
        results = [self._value(operand, depth) for operand in operands]
        if opcode == "select":
            return None if results[0] is None else results[1 if results[0] else 2]
        numbers = [result for result in results if result is not None]
        if len(numbers) < len(results):
            return None
        if isinstance(value, Call):
            return arithmetic.intrinsic(intrinsic_name(value), numbers, bits)
        if isinstance(value, Compare):
            return int(arithmetic.compare(value.predicate, numbers[0], numbers[1], self._bits(operands[0])))
        if opcode in _CASTS:
            return arithmetic.cast(opcode, numbers[0], self._bits(operands[0]), bits, value.flags)
        if isinstance(value, (GetElementPtr, ConstantExpr)) and opcode == "getelementptr":
            return self._address(value, numbers[0])
        return arithmetic.binary(opcode, numbers[0], numbers[1], bits, value.flags)

    def _address(self, gep: GetElementPtr | ConstantExpr, base: int) -> int | None:
        offset = gep_offset(
            self._layout, gep, lambda index: arithmetic.signed(self._values[index] or 0, self._bits(index))
        )
        if offset is None:
            return self._input(gep)
        limit = 1 << self._bits(gep)
        is_astray = not 0 < base + offset < limit or base == 0
        return None if gep.flags and offset and is_astray else (base + offset) % limit
