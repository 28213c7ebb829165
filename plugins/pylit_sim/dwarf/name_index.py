"""DWARF 5's index of names, .debug_names."""

from __future__ import annotations

from collections.abc import Sequence

from pylit_sim.dwarf.apple_format import name_hash
from pylit_sim.dwarf.assembly import Section, Span, signed, uleb
from pylit_sim.dwarf.constants import FORMS, INDEX_ATTRIBUTES, TAGS
from pylit_sim.dwarf.entries import Entry
from pylit_sim.dwarf.hash_tables import HashedName, hash_table
from pylit_sim.dwarf.units import Shared, Unit

_AUGMENTATION = b"LLVM0700"
_SIZES = {"flag_present": 0, "data1": 1, "data2": 2, "data4": 4, "ref4": 4}
_Shape = tuple[str, tuple[tuple[str, str], ...]]  # a tag, and columns with their forms


def write_name_index(shared: Shared, units: Sequence[Unit]) -> None:
    if indexed := [unit for unit in units if unit.is_indexed]:
        _Index(shared, indexed).write()


def _hash(name: str) -> int:
    text = name.encode("latin-1").decode(errors="surrogateescape")
    return name_hash("".join(map(_folded, text)).encode(errors="surrogateescape"))


def _folded(letter: str) -> str:
    """Unicode's simple case folding, in which a letter stays one letter. The Turkish i's are plain ones."""
    if letter in "\u0130\u0131":
        return "i"
    return next((each for each in (letter.casefold(), letter.lower()) if len(each) == 1), letter)


def _index_form(count: int) -> str:
    return "data1" if count <= 1 << 8 else "data2" if count <= 1 << 16 else "data4"


class _Index:
    def __init__(self, shared: Shared, units: Sequence[Unit]) -> None:
        self._shared = shared
        self._assembly = assembly = shared.assembly
        self._section: Section = assembly.debug_section("debug_names")
        self._units = {unit: number for number, unit in enumerate(units)}
        self._type_units = {unit: number for number, unit in enumerate(shared.type_units)}
        self._bucket_count, self._names = hash_table(assembly, shared.indexed, "names", _hash)
        for name in self._names:
            name.entries.sort(key=lambda entry: entry.position)
        self._indexed = {row.entry for row in shared.indexed}
        self._pool_start = assembly.label("names_entries")
        self._codes: dict[_Shape, int] = {}
        self._positions: dict[Entry, int] = {}  # of the first row of each, which its children's lead to
        position = 0
        for name in self._names:
            for entry in name.entries:
                shape = self._shape(entry)
                self._positions.setdefault(entry, position)
                code = self._codes.setdefault(shape, len(self._codes) + 1)
                position += len(uleb(code)) + sum(_SIZES[form] for _, form in shape[1])
            position += 1

    def _shape(self, entry: Entry) -> _Shape:
        unit, columns = entry.unit, []
        if unit.is_type_unit:
            columns.append(("type_unit", _index_form(len(self._type_units))))
        elif len(self._units) > 1:
            columns.append(("compile_unit", _index_form(len(self._units))))
        columns.append(("die_offset", "ref4"))
        if entry.parent and not entry.parent.has("declaration"):
            columns.append(("parent", "ref4" if entry.parent in self._indexed else "flag_present"))
        return entry.tag, tuple(columns)

    def write(self) -> None:
        section, abbreviations = self._section, self._assembly.span("names_abbrev")
        with section.measured("names", "Header: unit length"):
            self._write_header(abbreviations)
            self._write_units()
            self._write_hashes()
            section.place(abbreviations.start)
            self._write_abbreviations()
            section.place(abbreviations.end)
            section.place(self._pool_start)
            for name in self._names:
                self._write_rows(name)
            section.align(4)

    def _write_header(self, abbreviations: Span) -> None:
        section, is_split = self._section, bool(self._shared.settings.split_file)
        section.integer(2, 5, "Header: version")
        section.integer(2, 0, "Header: padding")
        counts = {
            "compilation unit": len(self._units),
            "local type unit": 0 if is_split else len(self._type_units),
            "foreign type unit": len(self._type_units) if is_split else 0,
            "bucket": self._bucket_count,
            "name": len(self._names),
        }
        for subject, count in counts.items():
            section.integer(4, count, f"Header: {subject} count")
        section.distance(4, abbreviations, "Header: abbreviation table size")
        section.integer(4, len(_AUGMENTATION), "Header: augmentation string size")
        section.raw(_AUGMENTATION, "Header: augmentation string")

    def _write_units(self) -> None:
        for unit, number in self._units.items():
            self._section.offset((unit.skeleton or unit).label, f"Compilation unit {number}")
        for unit, number in self._type_units.items():
            if unit.file.suffix:
                self._section.integer(8, unit.signature or 0, f"Type unit {number}")
            else:
                self._section.offset(unit.label, f"Type unit {number}")

    def _write_hashes(self) -> None:
        section, names, strings = self._section, self._names, self._shared.object_file.strings
        firsts = {name.bucket: number for number, name in reversed([*enumerate(names, 1)])}
        for bucket in range(self._bucket_count):
            section.integer(4, firsts.get(bucket, 0), f"Bucket {bucket}")
        for name in names:
            section.integer(4, signed(name.hash, 32), f"Hash in Bucket {name.bucket}")
        for name in names:
            section.known_offset(strings.label(name.name), f"String in Bucket {name.bucket}: {name.name}")
        for name in names:
            rows = Span(self._pool_start, name.label)
            section.distance(section.offset_size, rows, f"Offset in Bucket {name.bucket}")

    def _write_abbreviations(self) -> None:
        section = self._section
        for (tag, columns), code in self._codes.items():
            section.uleb(code, "Abbrev code")
            section.uleb(TAGS[tag], "DW_TAG_" + tag)
            for column, form in columns:
                section.uleb(INDEX_ATTRIBUTES[column], "DW_IDX_" + column)
                section.uleb(FORMS[form], "DW_FORM_" + form)
            section.uleb(0, "End of abbrev")
            section.uleb(0, "End of abbrev")
        section.uleb(0, "End of abbrev list")

    def _write_rows(self, name: HashedName) -> None:
        section = self._section
        section.place(name.label)
        for entry in name.entries:
            shape = self._shape(entry)
            section.uleb(self._codes[shape], "Abbreviation code")
            for column, form in shape[1]:
                self._write_cell(entry, column, form)
        section.integer(1, 0, "End of list: " + name.name)

    def _write_cell(self, entry: Entry, column: str, form: str) -> None:
        section, comment = self._section, "DW_IDX_" + column
        if form == "flag_present":
            self._assembly.comment(comment)
        elif column == "parent" and entry.parent:
            section.integer(4, self._positions[entry.parent], comment)
        elif column == "die_offset":
            section.integer(4, entry.position, comment)
        else:
            numbers = self._type_units if column == "type_unit" else self._units
            section.integer(_SIZES[form], numbers[entry.unit], comment)
