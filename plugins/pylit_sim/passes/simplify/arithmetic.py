"""Integer operations on numbers, which are unsigned here. A result of None is poison, or undefined."""

from __future__ import annotations

import operator
from collections.abc import Callable, Collection, Sequence

_WRAPPING = {"add": operator.add, "sub": operator.sub, "mul": operator.mul, "shl": operator.lshift}
_BITWISE = {"and": operator.and_, "or": operator.or_, "xor": operator.xor}
ORDERS: dict[str, Callable[[float, float], bool]] = {
    "eq": operator.eq,
    "ne": operator.ne,
    "lt": operator.lt,
    "le": operator.le,
    "gt": operator.gt,
    "ge": operator.ge,
}


def signed(value: int, bits: int) -> int:
    return value - (1 << bits) if value >> bits - 1 else value


def compare(predicate: str, left: int, right: int, bits: int) -> bool:
    if predicate[0] == "s":
        left, right = signed(left, bits), signed(right, bits)
    return ORDERS[predicate[-2:]](left, right)


def binary(opcode: str, left: int, right: int, bits: int, flags: Collection[str] = ()) -> int | None:
    if opcode in ("shl", "lshr", "ashr") and right >= bits:
        return None
    if opcode in _BITWISE:
        return None if "disjoint" in flags and left & right else _BITWISE[opcode](left, right)
    if opcode in _WRAPPING:
        exact: int = _WRAPPING[opcode](left, right)
        result = exact % (1 << bits)
        exact_signed = _WRAPPING[opcode](
            signed(left, bits), right if opcode == "shl" else signed(right, bits)
        )
        wraps = ("nuw" in flags and result != exact) or (
            "nsw" in flags and signed(result, bits) != exact_signed
        )
        return None if wraps else result
    if opcode in ("lshr", "ashr"):
        quotient, rest = divmod(signed(left, bits) if opcode == "ashr" else left, 1 << right)
    else:
        if opcode[0] == "s":
            left, right = signed(left, bits), signed(right, bits)
        if right == 0 or (right == -1 and left == -(1 << bits - 1)):
            return None
        quotient = abs(left) // abs(right) if (left < 0) == (right < 0) else -(abs(left) // abs(right))
        rest = left - quotient * right
    if "exact" in flags and rest:
        return None
    return (rest if opcode.endswith("rem") else quotient) % (1 << bits)


def cast(opcode: str, value: int, source_bits: int, bits: int, flags: Collection[str] = ()) -> int | None:
    result = (signed(value, source_bits) if opcode == "sext" else value) % (1 << bits)
    is_poison = (
        ("nneg" in flags and signed(value, source_bits) < 0)
        or ("nuw" in flags and result != value)
        or ("nsw" in flags and signed(result, bits) != signed(value, source_bits))
    )
    return None if is_poison else result


def _saturated(value: int, bits: int) -> int:
    return max(-(1 << bits - 1), min(value, (1 << bits - 1) - 1))


# Each takes the width and the arguments.
_INTRINSICS: dict[str, Callable[..., int | None]] = {
    "llvm.umin": lambda bits, a, b: min(a, b),
    "llvm.umax": lambda bits, a, b: max(a, b),
    "llvm.smin": lambda bits, a, b: min(signed(a, bits), signed(b, bits)),
    "llvm.smax": lambda bits, a, b: max(signed(a, bits), signed(b, bits)),
    "llvm.abs": lambda bits, a, strict: None if strict and a == 1 << bits - 1 else abs(signed(a, bits)),
    "llvm.ctpop": lambda bits, a: a.bit_count(),
    "llvm.ctlz": lambda bits, a, strict: None if strict and not a else bits - a.bit_length(),
    "llvm.cttz": lambda bits, a, strict: (a & -a).bit_length() - 1 if a else None if strict else bits,
    "llvm.bswap": lambda bits, a: int.from_bytes(a.to_bytes(bits // 8, "big"), "little"),
    "llvm.fshl": lambda bits, a, b, n: (a << bits | b) << n % bits >> bits,
    "llvm.fshr": lambda bits, a, b, n: (a << bits | b) >> n % bits,
    "llvm.uadd.sat": lambda bits, a, b: min(a + b, (1 << bits) - 1),
    "llvm.usub.sat": lambda bits, a, b: max(a - b, 0),
    "llvm.sadd.sat": lambda bits, a, b: _saturated(signed(a, bits) + signed(b, bits), bits),
    "llvm.ssub.sat": lambda bits, a, b: _saturated(signed(a, bits) - signed(b, bits), bits),
}
INTRINSICS = frozenset(_INTRINSICS)


def intrinsic(name: str, arguments: Sequence[int], bits: int) -> int | None:
    result = _INTRINSICS[name](bits, *arguments)
    return None if result is None else result % (1 << bits)
