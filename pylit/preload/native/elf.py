"""What a 64-bit ELF file asks of the dynamic loader."""

from __future__ import annotations

import os
import struct
from collections.abc import Iterator
from functools import lru_cache
from typing import BinaryIO, NamedTuple

from pylit.preload.native.inputs import Identity, identity_of

MAGIC = b"\x7fELF\2"
ENTRY_SIZE = 24
"""Of a symbol, and of a relocation."""

_SECTION = struct.Struct("4xIQQQQI4xQ8x")
_CONTENT, _RELOCATIONS, _DYNAMIC, _SYMBOLS = 1, 4, 6, 11
_WRITABLE, _MAPPED, _EXECUTABLE, _THREAD_LOCAL = 1, 2, 4, 0x400
_FIXED_ADDRESS = 2  # ET_EXEC
_INDIRECT_FUNCTIONS = {binding << 4 | 10 for binding in (1, 2)}  # STT_GNU_IFUNC, global or weak
_NAMING_TAGS = {1, 15, 29}  # DT_NEEDED, DT_RPATH, DT_RUNPATH
_FLAG_TAGS = {30, 0x6FFFFFFB}  # DT_FLAGS, DT_FLAGS_1
# These only say where the file's own tables are: of symbols, relocations, constructors and versions.
_TABLE_TAGS = {0, *range(2, 14), *range(17, 29), 32, 33, 35, 36, 37}
_TABLE_TAGS |= {0x6FFFFEF5, 0x6FFFFFF0, 0x6FFFFFF9, *range(0x6FFFFFFC, 0x70000000)}
_LONGEST_NAME = 1 << 14

Needs = tuple[tuple[int, bytes | int], ...]


class Elf(NamedTuple):
    has_fixed_address: bool
    code_and_constants: list[range]
    """Their places in the file."""
    code_shift: int
    """How much further its code lies from its start in memory than in the file."""
    dynamic: dict[int, int]
    exports_indirect_functions: bool
    needs: Needs | None
    """Its libraries, where it looks for them, and its flags. None if it asks for more, such as an auditor."""
    thread_locals: tuple[tuple[int, int], ...]
    """The size and alignment of each section of them. Since glibc 2.41, the `rseq` area lies behind these."""


class _Section(NamedTuple):
    kind: int
    flags: int
    address: int
    offset: int
    size: int
    link: int
    alignment: int


def read(path: str) -> Elf | None:
    """None if it lacks the sections that tell."""
    return _read(path, identity_of(os.stat(path)))


def has_relocation(path: str, kind: int) -> bool:
    with open(path, "rb") as file:
        tables = [each for each in _sections(file) if each.kind == _RELOCATIONS]
        return any(kind in _content(file, table)[8::ENTRY_SIZE] for table in tables)


@lru_cache(maxsize=256)
def _read(path: str, _identity: Identity) -> Elf | None:
    with open(path, "rb") as file:
        sections = _sections(file) if file.read(len(MAGIC)) == MAGIC else []
        by_kind = {section.kind: section for section in sections}
        if _DYNAMIC not in by_kind or _SYMBOLS not in by_kind:
            return None
        entries = list(struct.iter_unpack("2Q", _content(file, by_kind[_DYNAMIC])))
        needs = tuple(_needs(file, entries, names=sections[by_kind[_DYNAMIC].link]))
        kinds = _content(file, by_kind[_SYMBOLS])[4::ENTRY_SIZE]
        return Elf(
            has_fixed_address=os.pread(file.fileno(), 1, 16)[0] == _FIXED_ADDRESS,
            code_and_constants=[
                range(each.offset, each.offset + each.size)
                for each in sections
                if each.kind == _CONTENT and each.flags & (_WRITABLE | _MAPPED) == _MAPPED
            ],
            code_shift=next((each.address - each.offset for each in sections if each.flags & _EXECUTABLE), 0),
            dynamic=dict(entries),
            exports_indirect_functions=any(kind in kinds for kind in _INDIRECT_FUNCTIONS),
            needs=needs if len(needs) == sum(tag not in _TABLE_TAGS for tag, _ in entries) else None,
            thread_locals=tuple(
                (each.size, each.alignment) for each in sections if each.flags & _THREAD_LOCAL
            ),
        )


def _needs(
    file: BinaryIO, entries: list[tuple[int, int]], names: _Section
) -> Iterator[tuple[int, bytes | int]]:
    for tag, value in entries:
        if tag in _FLAG_TAGS:
            yield tag, value
        elif tag in _NAMING_TAGS:
            name, ending, _ = os.pread(file.fileno(), _LONGEST_NAME, names.offset + value).partition(b"\0")
            if ending:
                yield tag, name


def _sections(file: BinaryIO) -> list[_Section]:
    offset, count = struct.unpack("40xQ12xH2x", os.pread(file.fileno(), 64, 0))
    return [
        *map(_Section._make, _SECTION.iter_unpack(os.pread(file.fileno(), count * _SECTION.size, offset)))
    ]


def _content(file: BinaryIO, section: _Section) -> bytes:
    return os.pread(file.fileno(), section.size, section.offset)
