"""What the two kinds of accelerator table have in common: names, sorted into buckets by their hashes."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

from pylit_sim.dwarf.assembly import Assembly, Symbol
from pylit_sim.dwarf.entries import Entry
from pylit_sim.dwarf.units import IndexedName


class HashedName(NamedTuple):
    bucket: int
    hash: int
    name: str
    entries: list[Entry]
    label: Symbol  # of its rows


def hash_table(
    assembly: Assembly, rows: Iterable[IndexedName], stem: str, hash_of: Callable[[str], int]
) -> tuple[int, list[HashedName]]:
    """The number of buckets, and the names in the order of the table."""
    entries: dict[str, dict[Entry, None]] = {}
    for row in rows:
        entries.setdefault(row.name, {})[row.entry] = None
    hashes = {name: hash_of(name) for name in entries}
    count = len(set(hashes.values()))
    if count > 16:
        count //= 4 if count > 1024 else 2
    count = max(count, 1)
    names = [
        HashedName(code % count, code, name, list(entries[name]), assembly.label(stem))
        for name, code in hashes.items()
    ]
    return count, sorted(names, key=lambda name: name[:2])
