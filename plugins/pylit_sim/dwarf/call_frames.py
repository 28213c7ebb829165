"""Call frame information: .eh_frame and .debug_frame."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pylit_sim.dwarf.assembly import Assembly, Relocation, Section, Span, sleb, uleb
from pylit_sim.dwarf.frame_opcodes import INSTRUCTIONS, PACKED, PC_RELATIVE, SIGNED

_CODES = {name: code for code, (name, _) in INSTRUCTIONS.items()}
_PACKED_CODES = {name: code << 6 for code, (name, _) in PACKED.items()}
_PACKED_LIMIT = 1 << 6
_FOUR_BYTES = 3  # in a pointer's encoding
_DEBUG_FRAME_VERSIONS = {2: 1, 3: 3, 4: 4, 5: 4}  # by the version of DWARF


class Rule(NamedTuple):
    """What a `.cfi_` directive says: def_cfa, def_cfa_register, def_cfa_offset, offset or restore."""

    name: str
    register: int | None = None
    offset: int | None = None


class Frame(NamedTuple):
    """Some code, and the rules that begin to hold at offsets in its section."""

    span: Span
    rules: Sequence[tuple[int, Rule]]


class Convention(NamedTuple):
    """What holds when any function is entered."""

    return_address: int  # its column
    rules: Sequence[Rule]


def write_eh_frame(section: Section, convention: Convention, frames: Sequence[Frame]) -> None:
    """For unwinding at run time: its pointers count from their own places."""
    platform = section.platform
    size = platform.address_size if platform.is_macho else 4
    encoding = PC_RELATIVE if platform.is_macho else PC_RELATIVE | SIGNED | _FOUR_BYTES
    section.alignment = platform.address_size
    start = _begin_record(section, 4)
    section.raw(bytes(4) + b"\1zR\0" + _factors(section) + bytes((convention.return_address, 1, encoding)))
    _end_record(section, start, 4, [(0, rule) for rule in convention.rules], 0)
    for span, rules in frames:
        start = _begin_record(section, 4)
        section.integer(4, start)
        section.relocate(Relocation(section.size, size, span.start, kind="relative"), "")
        section.integer(size, span.size)
        section.uleb(0)
        _end_record(section, start, 4, rules, span.start.offset)


def write_debug_frame(
    assembly: Assembly, version: int, convention: Convention, frames: Sequence[Frame]
) -> None:
    section = assembly.debug_section("debug_frame")
    offset_size, address_size = section.offset_size, section.platform.address_size
    section.alignment = address_size
    start = _begin_record(section, offset_size)
    section.integer(offset_size, -1)
    section.raw(bytes((_DEBUG_FRAME_VERSIONS[version], 0)))
    if version >= 4:
        section.raw(bytes((address_size, 0)))
    section.raw(_factors(section) + uleb(convention.return_address))
    _end_record(section, start, offset_size, [(0, rule) for rule in convention.rules], 0)
    for span, rules in frames:
        start = _begin_record(section, offset_size)
        section.offset(section.start)
        section.address(span.start)
        section.integer(address_size, span.size)
        _end_record(section, start, offset_size, rules, span.start.offset)


def _factors(section: Section) -> bytes:
    return uleb(section.platform.instruction_unit) + sleb(-section.platform.address_size)


def _begin_record(section: Section, length_size: int) -> int:
    """Leave room for the length. Gives the offset that it counts from."""
    if length_size == 8:
        section.length_mark()
    section.skip(length_size)
    return section.size


def _end_record(
    section: Section, start: int, length_size: int, rules: Sequence[tuple[int, Rule]], address: int
) -> None:
    for offset, rule in rules:
        _advance(section, (offset - address) // section.platform.instruction_unit)
        section.raw(_encode(rule, section.platform.address_size))
        address = offset
    section.align(section.alignment)  # with DW_CFA_nop
    section.data[start - length_size : start] = section.platform.encode(section.size - start, length_size)


def _advance(section: Section, distance: int) -> None:
    if distance >= _PACKED_LIMIT:
        size = next(size for size in (1, 2, 4) if not distance >> 8 * size)
        section.integer(1, _CODES[f"advance_loc{size}"])
        section.integer(size, distance)
    elif distance:
        section.integer(1, _PACKED_CODES["advance_loc"] | distance)


def _encode(rule: Rule, word: int) -> bytes:
    name, register, offset = rule
    if name == "offset" and offset is not None:
        offset //= -word
    operands = [uleb(operand) for operand in (register, offset) if operand is not None]
    if name not in _PACKED_CODES:
        return bytes((_CODES[name],)) + b"".join(operands)
    if register is not None and register < _PACKED_LIMIT:
        return bytes((_PACKED_CODES[name] | register,)) + b"".join(operands[1:])
    return bytes((_CODES[name + "_extended"],)) + b"".join(operands)
