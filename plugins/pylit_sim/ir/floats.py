"""Floating-point constants: between bit patterns, Python floats and IR text."""

from __future__ import annotations

import math
import struct

from pylit_sim.ir.types import BFLOAT, DOUBLE, FLOAT, FP128, HALF, PPC_FP128, X86_FP80, FloatType
from pylit_sim.ir.values import ConstantFloat

HEX_LETTERS = {"H": HALF, "R": BFLOAT, "K": X86_FP80, "L": FP128, "M": PPC_FP128}
_LETTER_OF = {type_: letter for letter, type_ in HEX_LETTERS.items()}
# The widths of the exponent and of the fraction.
_FORMATS = {HALF: (5, 10), BFLOAT: (8, 7), FLOAT: (8, 23), DOUBLE: (11, 52), FP128: (15, 112)}
_WORD = (1 << 64) - 1


def double_bits(number: float) -> int:
    return int.from_bytes(struct.pack("<d", number), "little")


def _double(bits: int) -> float:
    return float(struct.unpack("<d", bits.to_bytes(8, "little"))[0])


def converted(bits: int, source: FloatType, target: FloatType) -> int | None:
    """The same number, or NaN payload, in another IEEE format; None if it would lose anything."""
    (exponent_bits, fraction_bits), (new_exponent_bits, new_fraction_bits) = (
        _FORMATS[source],
        _FORMATS[target],
    )
    fraction = bits & (1 << fraction_bits) - 1
    exponent = bits >> fraction_bits & (1 << exponent_bits) - 1
    new_exponent, infinite = 0, (1 << new_exponent_bits) - 1
    shift = new_fraction_bits - fraction_bits
    if exponent == (1 << exponent_bits) - 1:
        new_exponent = infinite
    elif exponent or fraction:
        fraction |= bool(exponent) << fraction_bits
        rebiased = max(exponent, 1) - (1 << exponent_bits - 1) + (1 << new_exponent_bits - 1)
        normalised = max(rebiased - (fraction_bits + 1 - fraction.bit_length()), 1)
        if normalised >= infinite:
            return None
        shift += rebiased - normalised
        new_exponent = normalised - 1  # The fraction's leading one, if it has one, carries into it.
    if shift < 0 and fraction & (1 << -shift) - 1:
        return None
    fraction = fraction << shift if shift >= 0 else fraction >> -shift
    return (bits >> source.bits - 1 << target.bits - 1) + (new_exponent << new_fraction_bits) + fraction


def to_float(constant: ConstantFloat) -> float:
    """The constant's value; for the types wider than a double, its leading 53 bits or so."""
    type_, bits = constant.type, constant.bits
    if type_ is PPC_FP128:
        return _double(bits & _WORD)
    if type_.bits <= 64:
        return _double(converted(bits, type_, DOUBLE) or 0)
    exponent = (bits >> type_.bits - 16 & 0x7FFF) - 16383
    fraction = (bits & _WORD >> 1) / 2**63 if type_ is X86_FP80 else (bits & (1 << 112) - 1) / 2**112
    if exponent == 16384 and fraction:
        return math.nan
    size = math.inf if exponent > 1023 else math.ldexp(1 + fraction, exponent)
    return -size if bits >> type_.bits - 1 else size


def from_hex(type_: FloatType, digits: str) -> int:
    """The bits that the digits after `0xH`, `0xK` and their kin stand for."""
    if type_ is X86_FP80:
        return int(digits[:4], 16) << 64 | int(digits[4:] or "0", 16)
    if type_.bits == 128:  # The low word is written first.
        low, high = (digits[:16], digits[16:]) if len(digits) >= 16 else ("0", digits)
        return int(high or "0", 16) << 64 | int(low, 16)
    return int(digits, 16) & 0xFFFF


def float_text(constant: ConstantFloat) -> str:
    type_, bits = constant.type, constant.bits
    if type_.bits == 128:
        bits = (bits & _WORD) << 64 | bits >> 64
    if type_ in _LETTER_OF:
        return f"0x{_LETTER_OF[type_]}{bits:0{type_.bits // 4}X}"
    bits = converted(bits, type_, DOUBLE) or 0
    number = _double(bits)
    short = f"{number:.5e}".replace("e", "0e")
    return short if math.isfinite(number) and float(short) == number else f"0x{bits:X}"
