"""Prints units and entries."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from pylit_sim.dump import forms
from pylit_sim.dump.cursor import MASK64, Address, hexadecimal, quoted
from pylit_sim.dump.expressions import Expressions
from pylit_sim.dump.forms import Value
from pylit_sim.dump.line_text import string_origin
from pylit_sim.dump.list_text import attribute_locations
from pylit_sim.dump.lists import listed_ranges
from pylit_sim.dump.names import APPLE_PROPERTIES, ENUMERATIONS
from pylit_sim.dump.options import Options
from pylit_sim.dump.type_names import TypeNames
from pylit_sim.dump.units import Entry, Unit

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
_HEX_SIZES = {"flag": 1, "data1": 1, "data2": 2, "data4": 4, "data8": 8, "ref_sig8": 8}
_MARGIN = len("0x00000000: ")


class EntryPrinter:
    def __init__(self, options: Options) -> None:
        self.options = options
        self._types = TypeNames()

    def unit(self, unit: Unit) -> Iterator[str]:
        yield self.unit_header(unit)
        if not (unit.is_type_unit and self.options.summarize_types):
            yield from self._tree(unit.root, 0, self.options.child_depth)

    def selected(self, entry: Entry) -> Iterator[str]:
        """One entry, with as many of its parents and children as the options ask for."""
        options = self.options
        parents = list(islice(entry.ancestors(), options.parent_depth if options.show_parents else 0))
        for level, parent in enumerate(reversed(parents)):
            yield from self._tree(parent, level, 0)
        yield from self._tree(entry, len(parents), options.child_depth if options.show_children else 0)

    def unit_header(self, unit: Unit) -> str:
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

    def _tree(self, root: Entry, level: int, depth: int) -> Iterator[str]:
        pending = [(root, 0)]
        while pending:
            entry, below = pending.pop()
            yield from self._entry(entry, 2 * (level + below))
            if below < depth:
                pending += [(child, below + 1) for child in reversed(entry.children)]

    def _entry(self, entry: Entry, indent: int) -> Iterator[str]:
        options = self.options
        start = f"\n0x{entry.offset:08x}: " if options.show_addresses else ""
        yield f"{start}{'':{indent}}{self.heading(entry) if entry.tag else 'NULL'}\n"
        margin = " " * (_MARGIN + indent + 2)
        for name, value in entry.attributes:
            form = f" [DW_FORM_{value.form}]" if options.verbose or options.show_form else ""
            yield f"{margin}DW_AT_{name}{form}\t("
            yield from self.attribute(entry, name, value, f"\n{margin}   ")
            yield ")\n"

    def heading(self, entry: Entry) -> str:
        if not self.options.verbose:
            return f"DW_TAG_{entry.tag}"
        parent = f" (0x{entry.parent.offset:08x})" if entry.parent and not self.options.llvm5 else ""
        return (
            f"DW_TAG_{entry.tag} [{entry.abbreviation.code}] {' *'[entry.abbreviation.has_children]}{parent}"
        )

    def attribute(self, entry: Entry, name: str, value: Value, new_line: str) -> Iterator[str]:
        unit, options = entry.unit, self.options
        if name in LOCATION_LISTS and unit.is_section_offset(value):
            if value.form == "loclistx":
                yield self.value(unit, value)
            yield from attribute_locations(unit, value, options, new_line)
        elif value.form == "exprloc" or (name in EXPRESSIONS and value.form in forms.BLOCKS):
            yield Expressions(unit.info.file, options, unit).text(value.data)
        elif name == "ranges":
            yield self.value(unit, value)
            if options.show_addresses:
                if value.form == "rnglistx":
                    yield hexadecimal(unit.list_offset(value), 4)  # in DWARF64 too
                for found in listed_ranges(unit, value):
                    yield new_line + options.interval(*found, unit.address_size)
        else:
            meaning = self.meaning(entry, name, value)
            yield self.value(unit, value) if meaning is None else meaning
            yield self.remark(entry, name, value)

    def meaning(self, entry: Entry, name: str, value: Value) -> str | None:
        """What is printed in place of the number, if the attribute gives it a meaning."""
        unit, options = entry.unit, self.options
        if name == "low_pc" and (address := unit.address(value)) and address.value == unit.tombstone:
            return f"{self.value(unit, value)} (dead code)" if options.verbose else "dead code"
        if value.form not in forms.CONSTANTS:
            return None
        if name in FILE_INDEXES:
            path = unit.file_name(value.number)
            return None if path is None else f'"{path}"'
        if name in ENUMERATIONS:
            prefix, names = ENUMERATIONS[name]
            return prefix + names[value.number] if value.number in names else None
        if name in _DECIMAL:
            return str(value.number)
        if name == "high_pc" and not (options.verbose or options.show_form):
            start = unit.address(entry.get("low_pc"))
            if not options.show_addresses:
                return ""
            if start and start.value != unit.tombstone:
                return hexadecimal(start.value + value.number, unit.address_size)
        return None

    def remark(self, entry: Entry, name: str, value: Value) -> str:
        """What follows the value: mostly the name of the entry that it refers to."""
        if name == "APPLE_property_attribute":
            bits = [bit for bit in range(64) if value.number >> bit & 1]
            flags = [APPLE_PROPERTIES.get(bit, hex(1 << bit)) for bit in bits]
            return " (" + ", ".join(f"DW_APPLE_PROPERTY_{flag}" for flag in flags or ["0x0"]) + ")"
        target = entry.unit.referenced(value)
        text = None
        if target and name in _NAMED_REFERENCES:
            text = target.linkage_name or target.name
        elif target and target.tag and name in ("type", "containing_type"):
            text = self._types.name(target)
        elif target and name == "APPLE_property":
            text = target.string("APPLE_property_name")
        return "" if text is None else f'{" " * self.options.show_addresses}"{text}"'

    def value(self, unit: Unit, value: Value) -> str:
        """A value as its form alone describes it."""
        form, number = value.form, value.number
        if form in forms.STRINGS:
            indexed = f"indexed ({number:08x}) string = " if form in forms.INDEXED_STRINGS else ""
            origin = indexed or string_origin(value, unit.offset_size)
            return origin * self.options.verbose + quoted(unit.string(value) or "")
        if form in _HEX_SIZES and (form != "ref_sig8" or self.options.show_addresses):
            return hexadecimal(number, _HEX_SIZES[form])
        if form in forms.CONSTANTS:
            return str(number)
        match form:
            case "flag_present":
                return "true"
            case "data16":
                return f"{value.data.hex(' ')}"
            case "loclistx":
                return f"indexed ({number:#x}) loclist = "
            case "rnglistx":
                return f"indexed ({number:#x}) rangelist = "
        if form in forms.BLOCKS:
            width = {"block1": 2, "block2": 4, "block4": 8}.get(form, 1)
            shown = value.data and self.options.show_addresses
            return f"<0x{len(value.data):0{width}x}> {value.data.hex(' ')} " if shown else ""
        return self._place(unit, value) if self.options.show_addresses else ""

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


class Llvm5Printer(EntryPrinter):
    """LLVM 5 always showed forms, and printed expressions as bytes and lists as bare offsets."""

    def __init__(self, options: Options) -> None:
        super().__init__(options._replace(verbose=True))

    def unit_header(self, unit: Unit) -> str:
        header = super().unit_header(unit).replace(f", format = DWARF{unit.offset_size * 8}", "", 1)
        return header.replace(", ", " ", 3 if unit.version < 5 else 4)

    def attribute(self, entry: Entry, name: str, value: Value, new_line: str) -> Iterator[str]:
        if name in EXPRESSIONS:
            yield self.value(entry.unit, value)
        elif name in FILE_INDEXES or name in ("type", "containing_type", "import"):
            yield self.meaning(entry, name, value) or self.value(entry.unit, value)
        elif name == "ranges":
            yield self.value(entry.unit, value)
            for start, end in listed_ranges(entry.unit, value):
                size = entry.unit.address_size
                yield f"{new_line}[{hexadecimal(start.value, size)} - {hexadecimal(end, size)})"
        else:
            yield from super().attribute(entry, name, value, new_line)

    def address(self, unit: Unit, address: Address) -> str:
        return hexadecimal(address.value, 8)


def entry_printer(options: Options) -> EntryPrinter:
    return Llvm5Printer(options) if options.llvm5 else EntryPrinter(options)
