"""Prints units and entries."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from operator import getitem
from typing import NamedTuple

from pylit_sim.dump import forms
from pylit_sim.dump.abbreviations import Abbreviation, Field, Raw
from pylit_sim.dump.cursor import MASK64, Address, hexadecimal, quoted
from pylit_sim.dump.entries import Entry
from pylit_sim.dump.expressions import Expressions
from pylit_sim.dump.forms import Value
from pylit_sim.dump.languages import edition
from pylit_sim.dump.line_text import string_origin
from pylit_sim.dump.list_text import attribute_locations
from pylit_sim.dump.lists import listed_ranges
from pylit_sim.dump.names import APPLE_PROPERTIES, ENUMERATIONS
from pylit_sim.dump.options import Options
from pylit_sim.dump.type_names import TypeNames
from pylit_sim.dump.units import Unit

LOCATION_LISTS = {
    *("location", "string_length", "return_addr", "data_member_location", "frame_base", "static_link"),
    *("segment", "use_location", "vtable_elem_location"),
}
EXPRESSIONS = {
    *LOCATION_LISTS,
    *("byte_size", "bit_offset", "bit_size", "byte_stride", "bit_stride"),
    *("lower_bound", "upper_bound", "count"),
    *("allocated", "associated", "data_location", "rank", "call_value", "call_origin", "call_target"),
    *("call_target_clobbered", "call_data_location", "call_data_value"),
    *("GNU_call_site_value", "GNU_call_site_target", "GNU_call_site_target_clobbered"),
}
FILE_INDEXES = ("decl_file", "call_file")
_DECIMAL = ("decl_line", "decl_column", "call_line", "call_column", "language_version")
_NAMED_REFERENCES = ("specification", "abstract_origin", "call_origin", "import")
_REMARKED = {*_NAMED_REFERENCES, "type", "containing_type", "APPLE_property"}
_UNUSED = "%.0s"  # takes an argument of `%`, and prints nothing
_HEX_SIZES = {"flag": 1, "data1": 1, "data2": 2, "data4": 4, "data8": 8, "ref_sig8": 8}
_MARGIN = len("0x00000000: ")


class _Texts(dict[Raw, str]):
    """One attribute's text for each of its values. Most values recur, and are described once."""

    def __init__(self, field: Field, describe: Callable[[Value], str]) -> None:
        self._field, self._describe = field, describe

    def __missing__(self, raw: Raw) -> str:
        text = self[raw] = self._describe(self._field.value(raw))
        return text


class _Template(NamedTuple):
    """How the entries of one unit that share an abbreviation and an indentation are printed."""

    text: str
    """With a `%` place for the offset, the parent's offset and each attribute."""
    columns: list[_Texts]
    end_address: int | None
    """The position of a DW_AT_high_pc that is stored as a size and shown as an address."""


class EntryPrinter:
    def __init__(self, options: Options) -> None:
        self.options = options
        self._with_forms = options.verbose or options.show_form
        self._types = TypeNames()
        self._texts: dict[tuple[Unit, Field, str], _Texts] = {}
        self._templates: dict[tuple[Unit, Abbreviation, int], _Template] = {}

    def unit(self, unit: Unit) -> Iterator[str]:
        yield self.unit_header(unit)
        if not self.options.summarize_types:
            yield from self._entries(unit.entries.values(), 0, self.options.child_depth)

    def selected(self, entry: Entry, indent: int = 0) -> Iterator[str]:
        """One entry, with as many of its parents and children as the options ask for."""
        options = self.options
        parents = list(islice(entry.ancestors(), options.parent_depth if options.show_parents else 0))
        entries = chain(reversed(parents), entry.tree() if options.show_children else [entry])
        return self._entries(entries, entry.depth - len(parents) - indent, entry.depth + options.child_depth)

    def unit_header(self, unit: Unit) -> str:
        if self.options.summarize_types and not unit.is_type_unit:
            return ""
        length = f"length = {hexadecimal(unit.length, unit.offset_size)}"
        fields = [length, f"format = DWARF{unit.offset_size * 8}", f"version = 0x{unit.version:04x}"]
        if unit.version >= 5:
            fields.append(f"unit_type = DW_UT_{unit.kind}")
        fields += [
            f"abbr_offset = 0x{unit.abbreviation_offset:04x}",
            f"addr_size = 0x{unit.address_size:02x}",
        ]
        if unit.is_type_unit:
            described = unit.entries.get(unit.offset + unit.type_offset)
            name = (described.name if described else None) or ""
            identity = f"name = '{name}', type_signature = 0x{unit.signature:016x}"
            if self.options.summarize_types:
                return f"{identity}, {length}\n"
            fields += [identity, f"type_offset = 0x{unit.type_offset:04x}"]
        elif unit.signature is not None:
            fields.append(f"DWO_id = 0x{unit.signature:016x}")
        kind = "Type" if unit.is_type_unit else "Compile"
        return f"0x{unit.offset:08x}: {kind} Unit: {', '.join(fields)} (next unit at 0x{unit.end:08x})\n"

    def _entries(self, entries: Iterable[Entry], leftmost: int, deepest: int) -> Iterator[str]:
        """Those down to the depth `deepest`. One at the depth `leftmost` is not indented."""
        for entry in entries:
            if entry.depth > deepest:
                continue
            key = entry.unit, entry.abbreviation, entry.depth - leftmost
            text, columns, end_address = self._templates.get(key) or self._template(*key)
            raw = entry.raw if end_address is None else _with_end_address(entry, end_address)
            parent = entry.parent
            yield text % (entry.offset, parent.offset if parent else 0, *map(getitem, columns, raw))

    def _template(self, unit: Unit, abbreviation: Abbreviation, level: int) -> _Template:
        options = self.options
        start = "\n0x%08x: " if options.show_addresses else _UNUSED
        lines = [start + "  " * level + self._heading(unit, abbreviation)]
        margin = " " * (_MARGIN + 2 * level + 2)
        columns = []
        for field in abbreviation.fields:
            lines.append(f"{margin}DW_AT_{field.name}%s")
            new_line = f"\n{margin}   " if field.name in (*LOCATION_LISTS, "ranges") else ""
            texts = _Texts(field, partial(self._after_name, unit, field.name, new_line))
            columns.append(self._texts.setdefault((unit, field, new_line), texts))
        end_address = None if self._with_forms else abbreviation.positions.get("high_pc")
        template = self._templates[unit, abbreviation, level] = _Template(
            "\n".join(lines) + "\n", columns, end_address
        )
        return template

    def _after_name(self, unit: Unit, name: str, new_line: str, value: Value) -> str:
        text = self.attribute(unit, name, new_line, value)
        return f" [DW_FORM_{value.form}]\t({text})" if self._with_forms else f"\t({text})"

    def _heading(self, unit: Unit, abbreviation: Abbreviation) -> str:
        if not abbreviation.tag:
            return "NULL" + _UNUSED
        heading = f"DW_TAG_{abbreviation.tag}"
        if self.options.verbose:
            heading += f" [{abbreviation.code}] {'*' if abbreviation.has_children else ' '}"
        shows_parent = self.options.verbose and not self.options.llvm5
        return heading + (
            " (0x%08x)" if shows_parent and abbreviation is not unit.root.abbreviation else _UNUSED
        )

    def attribute(self, unit: Unit, name: str, new_line: str, value: Value) -> str:
        options = self.options
        if name in LOCATION_LISTS and unit.is_section_offset(value):
            index = self.value(unit, value) if value.form == "loclistx" else ""
            return index + "".join(attribute_locations(unit, value, options, new_line))
        if value.form == "exprloc" or (name in EXPRESSIONS and value.form in forms.BLOCKS):
            return Expressions(unit.info.file, options, unit).text(value.data)
        if name == "ranges":
            text = self.value(unit, value)
            if not options.show_addresses:
                return text
            if value.form == "rnglistx":
                text += hexadecimal(
                    unit.part_start("rnglists") + unit.list_offset(value), 4
                )  # in DWARF64 too
            ranges = (options.interval(*found, unit.address_size) for found in listed_ranges(unit, value))
            return new_line.join([text, *ranges])
        if name == "high_pc" and not (options.show_addresses or options.show_form):
            return ""
        return (self.meaning(unit, name, value) or self.value(unit, value)) + self.remark(unit, name, value)

    def meaning(self, unit: Unit, name: str, value: Value) -> str | None:
        """What is printed in place of the number, if the attribute gives it a meaning."""
        if name == "low_pc" and (address := unit.address(value)) and address.value == unit.tombstone:
            return f"{self.value(unit, value)} (dead code)" if self.options.verbose else "dead code"
        if value.form not in forms.CONSTANTS:
            return None
        if name in FILE_INDEXES:
            path = unit.file_name(value.number)
            return None if path is None else f'"{path}"'
        if name in ENUMERATIONS:
            prefix, names = ENUMERATIONS[name]
            return prefix + names[value.number] if value.number in names else None
        if name == "language_version" and (language := unit.root.get("language_name")):
            title = edition(language.number, value.number)
            return f"{value.number} {title}" if self.options.verbose else title
        if name in _DECIMAL:
            return str(value.number)
        return None

    def remark(self, unit: Unit, name: str, value: Value) -> str:
        """What follows the value: mostly the name of the entry that it refers to."""
        if name == "APPLE_property_attribute":
            bits = [bit for bit in range(64) if value.number >> bit & 1]
            flags = [APPLE_PROPERTIES.get(bit, hex(1 << bit)) for bit in bits]
            return " (" + ", ".join(f"DW_APPLE_PROPERTY_{flag}" for flag in flags or ["0x0"]) + ")"
        target = unit.referenced(value) if name in _REMARKED else None
        text = None
        if target and name in _NAMED_REFERENCES:
            text = target.linkage_name or target.name
        elif target and target.tag and name in ("type", "containing_type"):
            text = self._types.name(target)
        elif target and name == "APPLE_property":
            text = target.string("APPLE_property_name")
        if text is None:
            return ""
        return f' "{text}"' if self.options.show_addresses else f'"{text}"'

    def value(self, unit: Unit, value: Value) -> str:
        """A value as its form alone describes it."""
        form, number = value.form, value.number
        if form in forms.STRINGS:
            text = quoted(unit.string(value) or "")
            if not self.options.verbose:
                return text
            indexed = f"indexed ({number:08x}) string = " if form in forms.INDEXED_STRINGS else ""
            return (indexed or string_origin(value, unit.offset_size)) + text
        if form in _HEX_SIZES and (form != "ref_sig8" or self.options.show_addresses):
            return hexadecimal(number, _HEX_SIZES[form])
        if form in forms.CONSTANTS:
            return str(number)
        match form:
            case "flag_present":
                return "true"
            case "data16":
                return value.data.hex(" ")
            case "loclistx":
                return f"indexed ({number:#x}) loclist = "
            case "rnglistx":
                return f"indexed ({number:#x}) rangelist = "
        if form in forms.BLOCKS:
            width = {"block1": 2, "block2": 4, "block4": 8}.get(form, 1)
            shown = value.data and self.options.show_addresses
            return f"<0x{len(value.data):0{width}x}> {value.data.hex(' ')} " if shown else ""
        if self.options.show_addresses:
            return self._place(unit, value)
        return "<unresolved>" if form in forms.INDEXED_ADDRESSES and not unit.address(value) else ""

    def _place(self, unit: Unit, value: Value) -> str:
        """An address or an offset, which --diff leaves out."""
        form, number, verbose = value.form, value.number, self.options.verbose
        if form in forms.UNIT_REFERENCES:
            absolute = f"0x{unit.offset + number & MASK64:08x}"
            width = {"ref1": 2, "ref2": 4, "ref4": 4, "ref8": 8}.get(form, 1)
            return f"cu + 0x{number:0{width}x} => {{{absolute}}}" if verbose else absolute
        if form in forms.INDEXED_ADDRESSES:
            address = unit.address(value)
            offset = f" + {value.displacement:#x}" if form == "LLVM_addrx_offset" else ""
            origin = f"indexed ({number:08x}){offset} address = " if verbose or not address else ""
            return origin + (self.address(unit, address) if address else "<unresolved>")
        match form:
            case "addr":
                return self.address(unit, Address(number, value.text))
            case "ref_addr":
                return f"0x{number:016x}"
            case "GNU_ref_alt":
                return f"<alt {number:#x}>"
            case "GNU_strp_alt":
                return f"alt indirect string, offset: {number:#x}"
        return hexadecimal(number, unit.offset_size)

    def address(self, unit: Unit, address: Address) -> str:
        return hexadecimal(address.value, unit.address_size) + self.options.label(address)


def _with_end_address(entry: Entry, position: int) -> tuple[Raw, ...]:
    unit, raw = entry.unit, entry.raw
    start, size = unit.address(entry.get("low_pc")), entry.abbreviation.fields[position].value(raw[position])
    if size.form not in forms.CONSTANTS or start is None or start.value == unit.tombstone:
        return raw
    return (*raw[:position], Value("addr", start.value + size.number), *raw[position + 1 :])


class Llvm5Printer(EntryPrinter):
    """LLVM 5 always showed forms, and printed expressions as bytes and lists as bare offsets."""

    def __init__(self, options: Options) -> None:
        super().__init__(options._replace(verbose=True))

    def unit_header(self, unit: Unit) -> str:
        header = super().unit_header(unit).replace(f", format = DWARF{unit.offset_size * 8}", "", 1)
        return header.replace(", ", " ", 3 if unit.version < 5 else 4)

    def attribute(self, unit: Unit, name: str, new_line: str, value: Value) -> str:
        if name in EXPRESSIONS or name in ("type", "containing_type", "import"):
            return self.value(unit, value)
        if name == "ranges":
            size = unit.address_size
            ranges = (
                f"[{hexadecimal(start.value, size)} - {hexadecimal(end, size)})"
                for start, end in listed_ranges(unit, value)
            )
            return new_line.join([self.value(unit, value), *ranges])
        return super().attribute(unit, name, new_line, value)

    def address(self, unit: Unit, address: Address) -> str:
        return hexadecimal(address.value, 8)


def entry_printer(options: Options) -> EntryPrinter:
    return Llvm5Printer(options) if options.llvm5 else EntryPrinter(options)
