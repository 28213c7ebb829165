"""Apple's accelerator tables: .apple_names, .apple_objc, .apple_namespaces and .apple_types."""

from __future__ import annotations

from itertools import groupby

from pylit_sim.dwarf.apple_format import ATOMS, EMPTY_BUCKET, MAGIC, name_hash
from pylit_sim.dwarf.assembly import Section, Span, signed
from pylit_sim.dwarf.constants import FORMS, TAGS
from pylit_sim.dwarf.entries import Entry
from pylit_sim.dwarf.hash_tables import HashedName, hash_table
from pylit_sim.dwarf.units import Shared

_LABEL_STEMS = {"names": "Names", "objc": "ObjC", "namespaces": "namespac", "types": "types"}
_COLUMNS = {"die_offset": 4}  # atoms, with their sizes
_TYPE_COLUMNS = {"die_offset": 4, "die_tag": 2, "type_type_flags": 1}
_VERSION, _BERNSTEIN = 1, 0


def write_apple_tables(shared: Shared) -> None:
    assembly = shared.assembly
    for table, stem in _LABEL_STEMS.items():
        rows = (row for row in shared.indexed if row.table == table)
        bucket_count, names = hash_table(assembly, rows, stem, lambda name: name_hash(name.encode("latin-1")))
        groups = [list(group) for _, group in groupby(names, lambda name: name.hash)]
        section, columns = (
            assembly.debug_section("apple_" + table),
            _TYPE_COLUMNS if table == "types" else _COLUMNS,
        )
        _write_header(section, bucket_count, len(groups), columns)
        _write_hashes(section, bucket_count, [group[0] for group in groups])
        for group in groups:
            for name in group:
                section.place(name.label)
                section.known_offset(shared.object_file.strings.label(name.name), name.name)
                section.integer(4, len(name.entries), "Num DIEs")
                for entry in sorted(name.entries, key=_offset):
                    for size, value in zip(
                        columns.values(), (_offset(entry), TAGS[entry.tag], 0), strict=False
                    ):
                        section.integer(size, value)
            section.integer(4, 0)


def _offset(entry: Entry) -> int:
    return entry.unit.position + entry.position


def _write_header(section: Section, bucket_count: int, hash_count: int, columns: dict[str, int]) -> None:
    section.integer(4, MAGIC, "Header Magic")
    section.integer(2, _VERSION, "Header Version")
    section.integer(2, _BERNSTEIN, "Header Hash Function")
    section.integer(4, bucket_count, "Header Bucket Count")
    section.integer(4, hash_count, "Header Hash Count")
    section.integer(4, 8 + 4 * len(columns), "Header Data Length")
    section.integer(4, 0, "HeaderData Die Offset Base")
    section.integer(4, len(columns), "HeaderData Atom Count")
    for atom, size in columns.items():
        section.integer(2, ATOMS[atom], "DW_ATOM_" + atom.replace("type_type", "type"))
        section.integer(2, FORMS[f"data{size}"], f"DW_FORM_data{size}")


def _write_hashes(section: Section, bucket_count: int, names: list[HashedName]) -> None:
    """`names` has one for each hash."""
    firsts = {name.bucket: number for number, name in reversed([*enumerate(names)])}
    for bucket in range(bucket_count):
        section.integer(4, signed(firsts.get(bucket, EMPTY_BUCKET), 32), f"Bucket {bucket}")
    for name in names:
        section.integer(4, signed(name.hash, 32), f"Hash in Bucket {name.bucket}")
    for name in names:
        section.distance(
            section.offset_size, Span(section.start, name.label), f"Offset in Bucket {name.bucket}"
        )
