""".debug_cu_index and .debug_tu_index, which give each unit of a .dwp file its part of every section."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from pylit_sim.dump.cursor import Cursor, Section

PACKAGE_INDEXES = (".debug_cu_index", ".debug_tu_index")
_COLUMNS = {
    2: dict(enumerate(("info", "types", "abbrev", "line", "loc", "str_offsets", "macinfo", "macro"), 1)),
    5: {1: "info", 3: "abbrev", 4: "line", 5: "loclists", 6: "str_offsets", 7: "macro", 8: "rnglists"},
}


class Row(NamedTuple):
    slot: int
    signature: int
    parts: dict[str, range]
    """By the section's name without `.debug_` and `.dwo`."""


class PackageIndex:
    def __init__(self, section: Section) -> None:
        cursor = Cursor(section)
        self.version = cursor.unsigned(4)
        if self.version != 2:  # DWARF 5 made it two bytes, and padding.
            self.version = Cursor(section).unsigned(2)
        if self.version not in _COLUMNS:
            raise cursor.error(f"unsupported version {self.version}")
        columns, self.unit_count, self.slot_count = cursor.array(3, 4)
        signatures, numbers = cursor.array(self.slot_count, 8), cursor.array(self.slot_count, 4)
        kinds = cursor.array(columns, 4)
        self.columns = [_COLUMNS[self.version].get(kind, f"Unknown: {kind}") for kind in kinds]
        starts, sizes = (cursor.array(self.unit_count * columns, 4) for _ in range(2))
        if max(numbers, default=0) > self.unit_count:
            raise cursor.error("a slot names a unit that the index does not have")
        parts = [range(start, start + size) for start, size in zip(starts, sizes, strict=True)]
        self.rows = [
            Row(slot, signature, dict(zip(self.columns, parts[(n - 1) * columns : n * columns], strict=True)))
            for slot, (signature, n) in enumerate(zip(signatures, numbers, strict=True), 1)
            if n
        ]

    def lines(self) -> Iterator[str]:
        digits = {column: 16 if column in ("info", "types") else 8 for column in self.columns}
        names = (column.upper() if column.islower() else column for column in self.columns)
        titles = "".join(f" {name:{40 if name == 'INFO' else 24}}" for name in names)
        rules = "".join(" " + "-" * (2 * count + 8) for count in digits.values())
        yield f"version = {self.version}, units = {self.unit_count}, slots = {self.slot_count}\n\n"
        yield f"Index Signature         {titles}\n----- ------------------{rules}\n"
        for slot, signature, parts in self.rows:
            cells = (f"[0x{p.start:0{digits[c]}x}, 0x{p.stop:0{digits[c]}x}) " for c, p in parts.items())
            yield f"{slot:5} 0x{signature:016x} {''.join(cells)}\n"
