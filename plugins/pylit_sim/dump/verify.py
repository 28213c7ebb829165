"""--verify: checks that the units, entries and line tables of a file are consistent."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise

from pylit import Refusal
from pylit_sim.dump import forms
from pylit_sim.dump.abbreviations import read_abbreviations
from pylit_sim.dump.apple_tables import APPLE_SECTIONS, apple_table_faults
from pylit_sim.dump.cursor import Cursor, DumpError, Section
from pylit_sim.dump.debug_info import DebugInfo
from pylit_sim.dump.entries import FUNCTION_TAGS, Entry
from pylit_sim.dump.entry_text import FILE_INDEXES, EntryPrinter
from pylit_sim.dump.expressions import Expressions
from pylit_sim.dump.forms import Value
from pylit_sim.dump.lists import Resolver, location_items, ranges_of
from pylit_sim.dump.options import Options
from pylit_sim.dump.package_index import PACKAGE_INDEXES, PackageIndex
from pylit_sim.dump.units import Unit
from pylit_sim.dump.verify_names import name_index_faults

_ROOT_TAGS = {
    "compile": ("compile_unit", "partial_unit"),
    "split_compile": ("compile_unit",),
    "type": ("type_unit",),
    "split_type": ("type_unit",),
    "partial": ("partial_unit",),
    "skeleton": ("skeleton_unit",),
}
_ALL_CALLS = (
    *("call_all_calls", "call_all_source_calls", "call_all_tail_calls"),
    *("GNU_all_call_sites", "GNU_all_source_call_sites", "GNU_all_tail_call_sites"),
)
_OPTIONAL_CHECKS = ("debug-cu-index", "debug-tu-index", "debug-info", "debug-line", "debug-str-offsets")
_OTHER_TYPE_TAGS = ("typedef", "template_alias", "generic_subrange")
_COMPLETED_TAGS = {
    ("inlined_subroutine", "subprogram"),
    ("variable", "member"),
    ("GNU_call_site", "subprogram"),
}

_Span = tuple[str, int, int]
"""A section's label, a start and an end."""


class _Warning(str):
    """A fault that leaves the file sound."""


class Verifier:
    def __init__(self, info: DebugInfo) -> None:
        self._info = info
        self.errors = 0

    def report(self, chosen: Collection[str] = ()) -> Iterator[str]:
        """`chosen` has the flags of the sections to check, or is empty for all. Some are always checked."""
        info = self._info
        chosen = chosen or _OPTIONAL_CHECKS
        yield "Verifying .debug_abbrev...\n"
        yield from self._counted(_abbreviation_faults(info))
        for name in PACKAGE_INDEXES:
            for section in info.file.sections(name) if name[1:].replace("_", "-") in chosen else ():
                yield f"Verifying {name}...\n"
                yield from self._counted(_package_faults(section))
        if "debug-info" in chosen:
            yield from self._units()
        if "debug-line" in chosen:
            yield "Verifying .debug_line...\n"
            yield from self._counted(_line_faults(info))
        if "debug-str-offsets" in chosen:
            yield "Verifying .debug_str_offsets...\n"
            yield from self._counted(_string_offset_faults(info))
        for name in APPLE_SECTIONS:
            for section in info.file.sections(name):
                yield f"Verifying {name}...\n"
                yield from self._counted(apple_table_faults(section, info))
        if info.file.sections(".debug_names"):
            yield "Verifying .debug_names...\n"
            yield from self._counted(name_index_faults(info))
        yield "Errors detected.\n" if self.errors else "No errors.\n"

    def _units(self) -> Iterator[str]:
        yield "Verifying .debug_info Unit Header Chain...\nVerifying .debug_types Unit Header Chain...\n"
        yield from self._counted(_header_faults(self._info))
        for title, suffix in (("non-dwo", ""), ("dwo", ".dwo")):
            yield f"Verifying {title} Units...\n"
            units = self._info.units(".debug_info" + suffix) + self._info.units(".debug_types" + suffix)
            for number, unit in enumerate(units, 1):
                name = "" if unit.root.name is None else f', "{unit.root.name}"'
                yield f"Verifying unit: {number} / {len(units)}{name}\n"
                yield from self._counted(_unit_faults(unit))

    def _counted(self, faults: Iterable[str]) -> Iterator[str]:
        try:
            for fault in faults:
                if isinstance(fault, _Warning):
                    yield f"warning: {fault}\n"
                else:
                    self.errors += 1
                    yield f"error: {fault}\n"
        except DumpError as error:
            self.errors += 1
            yield f"error: {error}\n"


def _abbreviation_faults(info: DebugInfo) -> Iterator[str]:
    tables = set()
    for suffix in ("", ".dwo"):
        cursor = Cursor(info.file.section(".debug_abbrev" + suffix))
        while cursor.more:
            tables.add((suffix, cursor.offset))
            for abbreviation in read_abbreviations(cursor):
                if not cursor.more:
                    yield "The last table of abbreviations has no terminator."
                names = sorted(field.name for field in abbreviation.fields)
                for repeated in (first for first, second in pairwise(names) if first == second):
                    yield f"Abbreviation declaration contains multiple DW_AT_{repeated} attributes."
    for unit in info.all_units():
        if (unit.suffix, unit.abbreviation_offset) not in tables:
            yield f"The unit at {unit.offset:#010x} has an invalid offset into the .debug_abbrev section."


def _header_faults(info: DebugInfo) -> Iterator[str]:
    for unit in info.all_units():
        if unit.is_type_unit and unit.offset + unit.type_offset not in unit.entries:
            yield f"the type unit at {unit.offset:#010x} has no entry at its type_offset"
        # LLVM checks the bytes of the file here, to which no relocation has been applied.
        stored = Cursor(unit.section.as_stored(), unit.abbreviation_field, offset_size=unit.offset_size)
        if (offset := stored.section_offset()) not in (0, unit.abbreviation_offset) and not unit.suffix:
            yield f"the unit at {unit.offset:#010x} stores {offset:#x} under a relocation"


def _package_faults(section: Section) -> Iterator[str]:
    index = PackageIndex(section)
    # Type units of one .dwo file share its other sections.
    for column in index.columns if "_cu_" in section.name else {"info", "types"}.intersection(index.columns):
        spans = [
            ("", row.parts[column].start, row.parts[column].stop) for row in index.rows if row.parts[column]
        ]
        if _overlap(spans) or len(set(spans)) < len(spans):
            yield f"overlapping index entries for column DW_SECT_{column.upper()}"


def _unit_faults(unit: Unit) -> Iterator[str]:
    if unit.root.tag not in _ROOT_TAGS.get(unit.kind, ()):
        yield f"Compilation unit type (DW_UT_{unit.kind}) and root DIE (DW_TAG_{unit.root.tag}) do not match."
    if unit.root.tag == "skeleton_unit" and unit.root.abbreviation.has_children:
        yield "Skeleton compilation unit has children."
    if unit.root.abbreviation.has_children and all(child.tag for child in unit.root.children):
        yield f"The unit at {unit.offset:#010x} ends before its list of entries does."
    printer = EntryPrinter(Options())
    for entry in unit.entries.values():
        faults = [
            fault for name, value in entry.attributes for fault in _attribute_faults(entry, name, value)
        ]
        for fault in (*faults, *_call_site_faults(entry), *_range_faults(entry)):
            yield f"{fault}\n{''.join(printer.selected(entry))}"


def _attribute_faults(entry: Entry, name: str, value: Value) -> Iterator[str]:
    unit = entry.unit
    text = unit.string(value) or ""  # Raises if the offset or the index is out of bounds.
    if name == "name" and text.startswith("_STN|"):
        raise Refusal("--verify cannot check mangled template names")
    target = unit.referenced(value)
    if value.form in (*forms.UNIT_REFERENCES, "ref_addr") and target is None:
        yield f"invalid DIE reference 0x{value.number:08x} in DW_AT_{name}:"
    elif (
        name == "type" and target and not target.tag.endswith("_type") and target.tag not in _OTHER_TYPE_TAGS
    ):
        yield f"DIE has DW_AT_type with incompatible tag DW_TAG_{target.tag}"
    elif name in ("specification", "abstract_origin") and target:
        if entry.tag != target.tag and (entry.tag, target.tag) not in _COMPLETED_TAGS:
            yield (
                f"DIE with tag DW_TAG_{entry.tag} has DW_AT_{name} that points to DIE with"
                f" incompatible tag DW_TAG_{target.tag}"
            )
    elif name == "stmt_list" and not (unit.is_section_offset(value) and unit.line_table):
        yield f"DW_AT_stmt_list offset is beyond .debug_line bounds: 0x{value.number:08x}"
    elif name in (*FILE_INDEXES, "decl_line", "call_line") and value.form not in forms.CONSTANTS - {"sdata"}:
        yield f"DIE has DW_AT_{name} with invalid encoding"
    elif (
        name in FILE_INDEXES
        and (unit.is_type_unit or not unit.suffix)
        and unit.file_name(value.number) is None
    ):
        yield f"DIE has DW_AT_{name} with an invalid file index {value.number}"
    elif name == "location":
        yield from _location_faults(unit, value)


def _location_faults(unit: Unit, value: Value) -> Iterator[str]:
    expressions = [value.data]
    if unit.is_section_offset(value):
        resolver = Resolver(unit, unit.base_address)
        for item in location_items(unit, value):
            span = resolver.step(item)
            if item.operands and not unit.suffix and (span if item.covers_code else resolver.base) is None:
                yield "a location list entry has no address:"
            expressions.append(item.expression)
    elif value.form not in forms.BLOCKS:
        yield f"Unsupported DW_AT_location encoding: DW_FORM_{value.form}"
    reader = Expressions(unit.info.file, Options(), unit)
    for text in map(reader.text, expressions):
        if "<decoding error>" in text or "<invalid base_type" in text:
            yield "DIE contains invalid DWARF expression:"


def _call_site_faults(entry: Entry) -> Iterator[str]:
    if entry.tag in ("call_site", "GNU_call_site"):
        function = next((parent for parent in entry.ancestors() if parent.tag in FUNCTION_TAGS), None)
        if function is None:
            yield "Call site entry not nested within a valid subprogram:"
        elif function.tag == "inlined_subroutine":
            yield "Call site entry nested within inlined subroutine:"
        elif not function.get(*_ALL_CALLS):
            yield "Subprogram with call site entry has no DW_AT_call attribute:"


def _spans(entry: Entry) -> list[_Span]:
    return sorted((start.section, start.value, end) for start, end in ranges_of(entry) if start.value != end)


def _overlap(spans: list[_Span]) -> bool:
    """Equal spans are allowed, since linkers fold identical functions."""
    return any(a != b and a[0] == b[0] and b[1] < a[2] for a, b in pairwise(sorted(spans)))


def _joined(spans: list[_Span]) -> list[_Span]:
    joined: list[_Span] = []
    for section, start, end in spans:
        if joined and joined[-1][0] == section and start <= joined[-1][2]:
            joined[-1] = section, joined[-1][1], max(end, joined[-1][2])
        else:
            joined.append((section, start, end))
    return joined


def _covers(outer: list[_Span], span: _Span) -> bool:
    index = bisect_right(outer, span[:2], key=lambda other: other[:2]) - 1
    return index >= 0 and outer[index][0] == span[0] and span[2] <= outer[index][2]


def _range_faults(entry: Entry) -> Iterator[str]:
    if entry.unit.suffix:
        return  # Its addresses are another unit's.
    own = _spans(entry)
    for _, start, end in own:
        if end < start:
            yield f"Invalid address range [0x{start:016x}, 0x{end:016x})"
    if _overlap(own):
        yield "DIE has overlapping ranges in DW_AT_ranges attribute:"
    children = [(child, _spans(child)) for child in entry.children]
    if _overlap([span for _, spans in children for span in _joined(spans)]):
        yield "DIEs have overlapping address ranges:"
    outer = _joined(own)
    has_ranges = own or ranges_of(entry)  # An empty range holds nothing.
    for child, spans in children:
        is_nested_function = child.tag == entry.tag == "subprogram"
        if has_ranges and not is_nested_function and not all(_covers(outer, span) for span in spans):
            yield f"DIE address ranges are not contained in its parent's ranges: 0x{child.offset:08x} in"


def _line_faults(info: DebugInfo) -> Iterator[str]:
    seen = set()
    for unit in info.units(".debug_info"):
        table = unit.line_table
        if unit.is_type_unit or table is None:
            continue
        where = f".debug_line[0x{table.offset:08x}]"
        if table.offset in seen:
            yield f"two compile unit DIEs have the same DW_AT_stmt_list section offset: 0x{table.offset:08x}"
            continue
        seen.add(table.offset)
        if table.cursor.offset != table.program_offset:
            yield f"{where}.prologue does not end where its length says"
        paths: dict[str | None, int] = {}
        for index, file in enumerate(table.files, table.first_index):
            first = paths.setdefault(unit.file_name(index), index)
            if first != index:
                yield _Warning(f"{where}.prologue.file_names[{index}] is a duplicate of file_names[{first}]")
            directory = file["directory_index"].number if "directory_index" in file else 0
            if directory > len(table.directories):
                yield f"{where}.prologue.file_names[{index}].dir_idx contains an invalid index: {directory}"
        previous = 0
        rows = list(table.rows())
        for number, row in enumerate(rows):
            if row.address < previous:
                yield f"{where} row[{number}] decreases in address from previous row"
            if table.file(row.file) is None and len(rows) > 1:
                yield f"{where}[{number}] has invalid file index {row.file}"
            previous = 0 if row.end_sequence else row.address


def _string_offset_faults(info: DebugInfo) -> Iterator[str]:
    """As in LLVM, of the offsets before relocation: with RELA they are all 0 in a sound object."""
    for suffix in ("", ".dwo"):
        section = info.file.section(".debug_str_offsets" + suffix)
        outer = Cursor(section.as_stored())
        strings = info.file.section(".debug_str" + suffix).data
        has_headers = not suffix or all(unit.version >= 5 for unit in info.units(".debug_info.dwo"))
        while outer.more:
            if has_headers and outer.offset in section.targets:
                yield f"{section.name}: the length of a table has a relocation"
            cursor = outer.table() if has_headers else outer
            if has_headers and (cursor.unsigned(2), cursor.unsigned(2))[0] != 5:
                yield f"{section.name}: invalid version"
            while cursor.more:
                offset = cursor.section_offset()
                if offset and (offset >= len(strings) or strings[offset - 1]):
                    yield f"{section.name}: {offset:#x} is not the start of a string"
