"""Decides whether two accesses through the same address can become one, and with which operands."""

from __future__ import annotations

from typing import NamedTuple

from pylit_sim.mir.formats import buffer_formats
from pylit_sim.mir.model import Instruction
from pylit_sim.mir.opcodes import Opcode, find_opcode, widened
from pylit_sim.mir.subtargets import Subtarget

_DS_OFFSET_LIMIT = 255
_IMAGE_MODES = ("cpol", "d16", "unorm", "da", "r128", "a16")


class Plan(NamedTuple):
    opcode: Opcode
    immediates: dict[str, int]
    """The operands that differ from those of the earlier instruction."""
    base_offset: int = 0
    """Bytes to add to the address first, if the offsets do not fit the instruction."""


def offset(access: Instruction) -> int:
    """As LLVM 22 reads it, unsigned: a negative offset is no neighbour of 0."""
    return access.number("offset") & 0xFFFFFFFF


def place(access: Instruction) -> int:
    """Where an access's data lies in the merged data."""
    return access.number("dmask") or offset(access)


def width(access: Instruction) -> int:
    return access.number("dmask").bit_count() if access.opcode.unit == "image" else access.opcode.dwords


def plan_merge(earlier: Instruction, later: Instruction, subtarget: Subtarget) -> Plan | None:
    low, high = sorted((earlier, later), key=place)
    unit = low.opcode.unit
    if low.opcode.family.replace("GLOBAL", "FLAT") != high.opcode.family.replace("GLOBAL", "FLAT"):
        return None
    if unit == "ds":
        return _ds_pair(low, high, subtarget)
    if unit == "image":
        return _image_channels(low, high)
    if unit != "typed" and low.number("cpol") != high.number("cpol"):
        return None
    if unit == "scalar":
        return _scalar_run(low, high, earlier.memory[0].align, subtarget)
    total = width(low) + width(high)
    if total > 4 or (total == 3 and subtarget.generation < 7):
        return None
    if unit == "typed":
        return _typed_run(low, high, subtarget)
    if not _adjacent(low, high, 4):
        return None
    # A flat instruction reaches global memory too, so a mixed pair becomes flat.
    family = high.opcode if high.opcode.unit == "flat" else low.opcode
    return Plan(widened(family, total), {"offset": offset(low)})


def _adjacent(low: Instruction, high: Instruction, element: int) -> bool:
    start = offset(low)
    return start % element == 0 and start + width(low) * element == offset(high)


def _scalar_run(low: Instruction, high: Instruction, align: int, subtarget: Subtarget) -> Plan | None:
    total = width(low) + width(high)
    if total not in (2, 4, 8) and (total != 3 or subtarget.generation < 12):
        return None
    # Scalar tuples are aligned, so the wider part must come first. Offsets count dwords before gfx8.
    if width(low) < width(high) or not _adjacent(low, high, 4 if subtarget.generation >= 8 else 1):
        return None
    may_fault_midway = subtarget.xnack and align < 4 * total
    return Plan(widened(low.opcode, total, "_ec" if may_fault_midway else ""), {"offset": offset(low)})


def _typed_run(low: Instruction, high: Instruction, subtarget: Subtarget) -> Plan | None:
    formats = buffer_formats(subtarget.generation)
    first, second = formats[low.number("format")], formats[high.number("format")]
    if (first.bits, first.number_kind) != (second.bits, second.number_kind):
        return None
    element, total = first.bits // 8, width(low) + width(high)
    components = 4 if total == 3 and element < 4 else total  # Only 32-bit formats have three components.
    wanted = first._replace(components=components)
    number = next((number for number, known in formats.items() if known == wanted), None)
    if number is None or not _adjacent(low, high, element) or offset(low) % min(element * components, 4):
        return None
    return Plan(widened(low.opcode, total), {"offset": offset(low), "format": number})


def _image_channels(low: Instruction, high: Instruction) -> Plan | None:
    if any(low.number(mode) != high.number(mode) for mode in _IMAGE_MODES):
        return None
    if any(access.number(status) for access in (low, high) for status in ("tfe", "lwe")):
        return None
    below, above = low.number("dmask"), high.number("dmask")
    if not 0 < below < above & -above or above > 15:
        return None
    return Plan(widened(low.opcode, width(low) + width(high)), {"dmask": below | above})


def _ds_pair(low: Instruction, high: Instruction, subtarget: Subtarget) -> Plan | None:
    if low.opcode.effect == "store" and "a" in (low.data_bank, high.data_bank):
        return None
    element = 4 * low.opcode.dwords
    (first, first_rest), (second, second_rest) = (divmod(offset(access), element) for access in (low, high))
    if first_rest or second_rest or first == second:
        return None
    encoding = _ds_encoding(first, second)
    if encoding is None:
        return None
    base, stride = encoding
    verb = "READ" if low.opcode.effect == "load" else "WRITE"
    spacing = "ST64" if stride == 64 else ""
    generation = "_gfx9" if subtarget.generation >= 9 else ""
    name = f"DS_{verb}2{spacing}_B{8 * element}{generation}"
    offsets = {"offset0": (first - base) // stride, "offset1": (second - base) // stride, "gds": 0}
    return Plan(find_opcode(name), offsets, base * element)


def _ds_encoding(first: int, second: int) -> tuple[int, int] | None:
    """A base and a stride from which two 8-bit offsets reach both elements. No base is best."""
    for stride in (64, 1):
        if first % stride == second % stride == 0 and second // stride <= _DS_OFFSET_LIMIT:
            return 0, stride
    for stride in (64, 1):
        reach = _DS_OFFSET_LIMIT * stride
        if (second - first) % stride == 0 and second - first <= reach:
            return _roundest(second - reach, first) | first % stride, stride
    return None


def _roundest(least: int, most: int) -> int:
    """The number in the range with the most trailing zeros, which other pairs are likeliest to share."""
    while most and most & (most - 1) >= least:
        most &= most - 1
    return most
