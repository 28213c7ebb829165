"""Prints location lists and range lists."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from pylit_sim.dump.cursor import Address, Cursor, hexadecimal
from pylit_sim.dump.debug_info import DebugInfo
from pylit_sim.dump.expressions import Expressions
from pylit_sim.dump.forms import Value
from pylit_sim.dump.lists import Item, Resolver, location_items, read_classic, read_tagged
from pylit_sim.dump.options import Options, Request
from pylit_sim.dump.units import Unit

_SECTION_INDENT = "\n" + " " * 12


class _LocationPrinter:
    """An item is shown as its range, and as it is encoded if that is asked for or the range is unknown."""

    def __init__(self, info: DebugInfo, options: Options, sizes: Unit | Cursor, classic: bool) -> None:
        self._expressions = Expressions(info.file, options, sizes)
        self._options = options
        self._size = sizes.address_size
        self._classic = classic

    def lines(self, items: Iterable[Item], resolver: Resolver, indent: str, encoded: bool) -> Iterator[str]:
        for item in items:
            found = resolver.step(item)
            known = (
                found
                or item.kind in ("end_of_list", "default_location")
                or (not item.covers_code and resolver.base)
            )
            if (encoded or not known) and not (self._classic and item.kind == "end_of_list"):
                yield indent + self._encoding(item)
            if found or item.kind == "default_location":
                yield indent + ("          => " if encoded else "")
                yield self._options.interval(*found, self._size) if found else "<default>"
            if item.covers_code:
                yield ": " + self._expressions.text(item.expression)

    def _encoding(self, item: Item) -> str:
        operands = item.operands
        if self._classic and item.kind == "base_address":
            operands = ((1 << 8 * self._size) - 1, *operands)
        name = "" if self._classic else f"DW_LLE_{item.kind:16}"
        numbers = ", ".join(hexadecimal(operand, self._size) for operand in operands)
        return f"{name}({numbers}){item.section if self._options.verbose else ''}"


def attribute_locations(unit: Unit, value: Value, options: Options, indent: str) -> Iterator[str]:
    printer = _LocationPrinter(unit.info, options, unit, classic=unit.version < 5 and not unit.suffix)
    yield f"0x{unit.list_offset(value):08x}: "
    yield from printer.lines(location_items(unit, value), Resolver(unit, unit.base_address), indent, False)


def _location_lists(request: Request, cursor: Cursor) -> Iterator[str]:
    info, section, options, only = request
    name = section.name
    classic = name == ".debug_loc"
    printer = _LocationPrinter(info, options, cursor, classic)
    separator = ""
    indent = "\n" if only is not None and "lists" in name else _SECTION_INDENT
    if only is not None:
        cursor.offset = only
    while cursor.more or only is not None:
        yield f"{separator}0x{cursor.offset:08x}: "
        items = (
            read_classic(cursor, True) if classic else read_tagged(cursor, True, 5 if "lists" in name else 4)
        )
        yield from printer.lines(items, Resolver(None, None), indent, options.verbose)
        if only is None or "lists" in name:
            yield "\n"
        separator = "\n"
        if only is not None:
            return


def debug_loc(request: Request) -> Iterator[str]:
    is_split = request.section.name.endswith(".dwo")
    return _location_lists(request, Cursor(request.section, address_size=4) if is_split else request.cursor())


def _list_tables(request: Request, kind: str) -> Iterator[tuple[str, Cursor]]:
    """Each table's header as text, and a cursor over its lists."""
    outer, options = Cursor(request.section), request.options
    while outer.more:
        start = f"0x{outer.offset:08x}: " if options.verbose else ""
        cursor = outer.table()
        text = f"{start}{kind} list header: {cursor.describe_length()}, {cursor.read_table_header()}"
        count = cursor.unsigned(4)
        text += f", offset_entry_count = 0x{count:08x}\n"
        base = cursor.offset
        offsets = [
            cursor.hex_offset(offset) + (f" => 0x{base + offset:08x}\n" if options.verbose else "\n")
            for offset in (cursor.section_offset() for _ in range(count))
        ]
        yield text + (f"offsets: [\n{''.join(offsets)}]\n" if offsets else ""), cursor


def debug_loclists(request: Request) -> Iterator[str]:
    for header, cursor in _list_tables(request, "locations"):
        if request.only is None or cursor.offset <= request.only < cursor.end:
            yield header
            yield from _location_lists(request, cursor)


def debug_ranges(request: Request) -> Iterator[str]:
    cursor = request.cursor()
    width = cursor.address_size * 2
    while cursor.more:
        start = cursor.offset
        for item in read_classic(cursor, False):
            pair = ((1 << 4 * width) - 1, *item.operands)[-2:]
            text = (
                "<End of list>" if item.kind == "end_of_list" else f"{pair[0]:0{width}x} {pair[1]:0{width}x}"
            )
            yield f"{start:08x} {text}\n"


def debug_rnglists(request: Request) -> Iterator[str]:
    options = request.options
    units = [unit for unit in request.info.units(".debug_info") if not unit.is_type_unit]
    for header, cursor in _list_tables(request, "range"):
        yield header + "ranges:\n"
        items: list[Item] = []
        while cursor.more:
            items += read_tagged(cursor, False)
        width = max((len(item.kind) for item in items), default=0)
        resolver = Resolver(units[0] if units else None, Address(0))
        for item in items:
            text = _range_item(item, resolver, cursor.address_size, options.verbose)
            if options.verbose:
                yield f"0x{item.offset:08x}: [DW_RLE_{item.kind:{width}}]{text}\n"
            elif text:
                yield text + "\n"


def _range_item(item: Item, resolver: Resolver, size: int, verbose: bool) -> str:
    found = resolver.step(item)
    if item.kind == "end_of_list":
        resolver.base = Address(0)
        return "" if verbose else "<End of list>"
    resolver.base = resolver.base or Address(item.operands[0])
    encoded = ":  " + ", ".join(hexadecimal(operand, size) for operand in item.operands)
    if not item.covers_code:
        return encoded if verbose else ""
    text = Options().interval(*(found or (Address(0), item.operands[1])), size)
    if item.kind == "offset_pair" and resolver.base.value == (1 << 8 * size) - 1:
        text = "dead code"
    if not verbose:
        return text
    return f": {text}" if item.kind == "start_end" else f"{encoded} => {text}"
