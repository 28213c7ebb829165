"""Reads and prints memory operands, such as `(load (s32) from %ir.p + 4, addrspace 1)`."""

from __future__ import annotations

import re
from collections.abc import Callable

from pylit import Refusal
from pylit_sim.mir.model import MemoryOperand, Pointer, Position

_FLAGS = (
    "volatile",
    "non-temporal",
    "dereferenceable",
    "invariant",
    '"amdgpu-noclobber"',
    '"amdgpu-last-use"',
)
_HEAD = re.compile(
    rf"""(?P<flags>(?:(?:{"|".join(_FLAGS)})\s+)*)
    (?P<direction>load\s+store|load|store)\s*
    (?P<ordering>(?:(?:syncscope\("[^"]*"\)|unordered|monotonic|acquire|release|acq_rel|seq_cst)\s+)*)
    (?:(?P<bytes>\d{{1,9}})|unknown-size
      |\((?P<type>(?P<vector><(?P<lanes>\d{{1,9}})\ x\ )?(?P<scalar>[sp]\d{{1,9}})(?(vector)>))\))
    (?:\s+(?:from|into|on)\s+(?P<pointer>`[^`]*`|[%@][\w.$-]*(?:"[^"]*")?|[a-z][\w -]*?(?:"[^"]*")?)
      (?:\s+(?P<offset>[-+]\s*\d{{1,19}}))?)?""",
    re.VERBOSE,
)
_POINTER_BITS = {2: 32, 3: 32, 5: 32, 6: 32, 7: 160, 8: 128, 9: 192}
_PREPOSITIONS = {"load": "from", "store": "into", "load store": "on"}


def parse_memory(parts: list[str], position: Position, resolve: Callable[[str], Pointer]) -> MemoryOperand:
    """`parts` are what the commas between the parentheses separate."""
    head = _HEAD.fullmatch(parts[0]) if parts else None
    if head is None:
        raise position.error(f"malformed memory operand '({', '.join(parts)})'")
    if head["pointer"] and not head["pointer"].startswith(("%ir.", "@", "`")):
        raise Refusal(f"memory operands that name '{head['pointer']}' are not simulated")
    pointer = resolve(head["pointer"]) if head["pointer"] else None
    type_ = head["type"] or (f"s{8 * int(head['bytes'])}" if head["bytes"] else "")
    size = _size(head["scalar"] or type_, int(head["lanes"] or 1)) if type_ else None
    offset = int("".join((head["offset"] or "0").split()))
    base_align = 1 << ((size or 1) - 1).bit_length()
    address_space = pointer.address_space if pointer else 0
    metadata = []
    for part in parts[1:]:
        if re.fullmatch(r"!(tbaa|alias\.scope|noalias|range|noalias\.addrspace) !\d+", part):
            metadata.append(part)
            continue
        found = re.fullmatch(r"(align|basealign|addrspace)\s+(\d{1,10})", part)
        if found is None:
            raise position.error(f"expected 'align', 'addrspace' or metadata, not '{part}'")
        number = int(found[2])
        if found[1] == "addrspace":
            address_space = number
        elif number.bit_count() != 1:
            raise position.error(f"expected a power-of-2 literal after '{found[1]}'")
        elif found[1] == "align" and offset % number:
            raise position.error("specified alignment is more aligned than offset")
        else:
            base_align = number
    flags = tuple(flag for flag in _FLAGS if flag in head["flags"].split())
    direction, ordering = (" ".join(head[name].split()) for name in ("direction", "ordering"))
    return MemoryOperand(
        flags, direction, ordering, type_, size, pointer, offset, base_align, tuple(metadata), address_space
    )


def _size(scalar: str, lanes: int) -> int:
    bits = int(scalar[1:]) if scalar[0] == "s" else _POINTER_BITS.get(int(scalar[1:]), 64)
    return (bits * lanes + 7) // 8


def memory_text(memory: MemoryOperand) -> str:
    words = [
        *memory.flags,
        memory.direction,
        memory.ordering,
        f"({memory.type})" if memory.type else "unknown-size",
    ]
    if memory.pointer:
        words += [_PREPOSITIONS[memory.direction], memory.pointer.text]
    if memory.offset:
        words += ["+" if memory.offset > 0 else "-", str(abs(memory.offset))]
    parts = [" ".join(filter(None, words))]
    if memory.align != memory.size:
        parts.append(f"align {memory.align}")
    if memory.align != memory.base_align:
        parts.append(f"basealign {memory.base_align}")
    parts += memory.metadata
    if memory.address_space:
        parts.append(f"addrspace {memory.address_space}")
    return f"({', '.join(parts)})"
