"""DWARF 5's index of names, .debug_names."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from pylit_sim.dwarf.assembly import Section, little_endian, uleb
from pylit_sim.dwarf.constants import FORMS, TAGS
from pylit_sim.dwarf.encoding import walk
from pylit_sim.dwarf.entries import Entry, Shared, Unit

_UNIT, _ENTRY, _PARENT = 1, 3, 4  # the columns of a row
_REFERENCE_SIZE = 4
_AUGMENTATION = b"LLVM0700"
_WITH_CODE = ("subprogram", "inlined_subroutine", "label")
_Shape = tuple[str, tuple[tuple[int, str], ...]]


def write_name_index(shared: Shared, units: Sequence[Unit]) -> None:
    rows: dict[str, list[Entry]] = {}
    for unit in units:
        entries = [entry for entry, is_end in walk(unit.root) if not is_end and _is_indexed(entry)]
        for entry in sorted(entries, key=lambda entry: entry.tag == "variable" or entry.tag in _WITH_CODE):
            for name in dict.fromkeys(_names(entry)):
                rows.setdefault(name, []).append(entry)
    hashes = {name: _hash(name) for name in rows}
    bucket_count = _bucket_count(len(set(hashes.values())))
    names = sorted(rows, key=lambda name: (hashes[name] % bucket_count, hashes[name]))
    buckets = {hashes[name] % bucket_count: number for number, name in reversed([*enumerate(names, 1)])}
    abbreviations, starts, pool = _encode_rows([rows[name] for name in names], units)
    section = shared.assembly.section(".debug_names")
    with section.measured("names", "Header: unit length"):
        section.integer(2, 5, "Header: version")
        section.integer(2, 0, "Header: padding")
        _write_words(
            section, [len(units), 0, 0, bucket_count, len(names), len(abbreviations), len(_AUGMENTATION)]
        )
        section.raw(_AUGMENTATION)
        for unit in units:
            section.offset(unit.label)
        _write_words(section, [buckets.get(bucket, 0) for bucket in range(bucket_count)])
        _write_words(section, [hashes[name] for name in names])
        for name in names:
            section.offset(shared.strings.label(name))
        for start in starts:
            section.integer(section.offset_size, start)
        section.raw(abbreviations + pool)
        section.raw(bytes(-section.size % 4))


def _write_words(section: Section, words: Sequence[int]) -> None:
    for word in words:
        section.integer(4, word)


def _is_indexed(entry: Entry) -> bool:
    """What a debugger may look up by name: code, static variables, types and namespaces."""
    if entry.has("declaration"):
        return False
    if entry.tag in _WITH_CODE:
        return entry.has("low_pc") or entry.has("ranges")
    if entry.tag == "variable":
        is_global = entry.node is not None and entry.node.kind == "DIGlobalVariable"
        return (
            is_global and (entry.has("const_value") or entry.has("location"))
        ) or entry in entry.unit.static_variables
    return entry.tag == "namespace" or entry.tag.endswith(("_type", "typedef", "template_alias", "namelist"))


def _names(entry: Entry) -> Iterator[str]:
    """Its own, and those of the entries that it completes."""
    if entry.tag == "namespace" and not entry.names:
        yield "(anonymous namespace)"
    origin = entry.value("abstract_origin") or entry
    for source in (entry, origin, origin.value("specification") or origin):
        yield from source.names


def _hash(name: str) -> int:
    value = 5381
    for byte in (
        name.encode("latin-1").decode(errors="surrogateescape").lower().encode(errors="surrogateescape")
    ):
        value = (value * 33 + byte) & 0xFFFFFFFF
    return value


def _bucket_count(hash_count: int) -> int:
    return (
        hash_count // 4 if hash_count > 1024 else hash_count // 2 if hash_count > 16 else max(hash_count, 1)
    )


def _encode_rows(rows: list[list[Entry]], units: Sequence[Unit]) -> tuple[bytes, list[int], bytes]:
    """The abbreviations, where each name's rows start, and the rows."""
    numbers = {unit: number for number, unit in enumerate(units)}
    unit_size = 0 if len(units) == 1 else 1 if len(units) <= 1 << 8 else 2 if len(units) <= 1 << 16 else 4
    indexed = {entry for entries in rows for entry in entries}
    codes: dict[_Shape, int] = {}
    positions: dict[Entry, int] = {}
    pool, starts, links = bytearray(), [], []
    for entries in rows:
        starts.append(len(pool))
        for entry in entries:
            positions.setdefault(entry, len(pool))
            columns = [(_UNIT, f"data{unit_size}")] * bool(unit_size) + [(_ENTRY, "ref4")]
            if entry.parent and not entry.parent.has("declaration"):
                columns.append((_PARENT, "ref4" if entry.parent in indexed else "flag_present"))
            pool += uleb(codes.setdefault((entry.tag, tuple(columns)), len(codes) + 1))
            pool += little_endian(numbers[entry.unit], unit_size) + little_endian(
                entry.position, _REFERENCE_SIZE
            )
            if entry.parent in indexed:
                links.append((len(pool), entry.parent))
                pool += bytes(_REFERENCE_SIZE)
        pool.append(0)
    for position, parent in links:
        pool[position : position + _REFERENCE_SIZE] = little_endian(positions[parent], _REFERENCE_SIZE)
    return b"".join(_abbreviation(shape, code) for shape, code in codes.items()) + b"\0", starts, bytes(pool)


def _abbreviation(shape: _Shape, code: int) -> bytes:
    tag, columns = shape
    pairs = [number for column, form in columns for number in (column, FORMS[form])]
    return b"".join(map(uleb, (code, TAGS[tag], *pairs, 0, 0)))
