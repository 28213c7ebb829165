"""The numbers that identify a type unit, and that pair a split unit with its skeleton."""

from __future__ import annotations

from collections.abc import Iterator
from hashlib import md5
from typing import Any

from pylit_sim.dwarf.assembly import signed, sleb, uleb
from pylit_sim.dwarf.constants import ATTRIBUTES, FORMS, TAGS
from pylit_sim.dwarf.entries import AddressList, Block, Entry, block_size
from pylit_sim.dwarf.operations import Field
from pylit_sim.dwarf.units import Unit

# The attributes that count, in their order (DWARF 5, section 7.32).
_HASHED = """
    name accessibility address_class allocated artificial associated binary_scale bit_offset bit_size
    bit_stride byte_size byte_stride const_expr const_value containing_type count data_bit_offset
    data_location data_member_location decimal_scale decimal_sign default_value digit_count discr discr_list
    discr_value encoding enum_class endianity explicit is_optional location lower_bound mutable ordering
    picture_string prototyped small segment string_length threads_scaled upper_bound use_location use_UTF8
    variable_parameter virtuality visibility vtable_elem_location type linkage_name reference rvalue_reference
""".split()  # noqa: SIM905
_POINTERS = ("pointer_type", "reference_type", "rvalue_reference_type", "ptr_to_member_type")


def _low_half(data: bytes) -> int:
    return int.from_bytes(md5(data, usedforsecurity=False).digest()[8:], "little")


def type_signature(identifier: str) -> int:
    return _low_half(identifier.encode("latin-1"))


def unit_signature(unit: Unit) -> int:
    """The standard's digest of a type, taken of the file's name and the whole unit."""
    flattener, pieces = _Flattener(unit), [unit.settings.split_file.encode("latin-1")]
    stack = [flattener.entry(unit.root)]
    while stack:
        piece = next(stack[-1], None)
        if piece is None:
            stack.pop()
        elif isinstance(piece, Entry):
            stack.append(flattener.entry(piece))
        else:
            pieces.append(piece)
    return _low_half(b"".join(pieces))


def _is_type(entry: Entry) -> bool:
    return entry.tag.endswith("_type") or entry.tag in ("typedef", "template_alias")


class _Flattener:
    """Gives bytes, and entries that are to be flattened in their place."""

    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self._numbers = {unit.root: 1}
        lists = unit.file.location_lists
        self._lists: dict[object, AddressList] = {
            **dict(enumerate(lists)),
            **{each.label: each for each in lists},
        }
        self._texts = unit.file.strings.indexed_texts()

    def _text(self, value: str | int) -> bytes:
        return (value if isinstance(value, str) else self._texts[value]).encode("latin-1") + b"\0"

    def _name(self, entry: Entry) -> bytes:
        name = entry.value("name")
        return b"" if name is None or self._text(name) == b"\0" else self._text(name)

    def entry(self, entry: Entry) -> Iterator[bytes | Entry]:
        yield b"D" + uleb(TAGS[entry.tag])
        attributes = {name: (form, value) for name, form, value in entry.attributes}
        for name in filter(attributes.__contains__, _HASHED):
            form, value = attributes[name]
            if isinstance(value, Entry):
                yield from self._reference(entry, name, value)
            else:
                yield b"A" + uleb(ATTRIBUTES[name]) + self._value(name, form, value)
        for child in entry.children:
            is_nested = _is_type(child) or (child.tag == "subprogram" and _is_type(entry))
            yield self._nested(child) if is_nested and self._name(child) else child
        yield b"\0"

    def _nested(self, entry: Entry) -> bytes:
        return b"S" + uleb(TAGS[entry.tag]) + self._name(entry)

    def _reference(self, entry: Entry, attribute: str, other: Entry) -> Iterator[bytes | Entry]:
        code = uleb(ATTRIBUTES[attribute])
        if entry.tag in _POINTERS and attribute == "type" and self._name(other):
            yield b"N" + code + self._context(other) + b"E" + self._name(other)
        elif other in self._numbers:
            yield b"R" + code + uleb(self._numbers[other])
        else:
            self._numbers[other] = len(self._numbers) + 1
            yield b"T" + code
            yield other

    def _context(self, entry: Entry) -> bytes:
        scopes, scope = [], entry.parent
        while scope and scope.parent:
            scopes.append(b"C" + uleb(TAGS[scope.tag]) + self._name(scope))
            scope = scope.parent
        return b"".join(reversed(scopes))

    def _value(self, attribute: str, form: str, value: Any) -> bytes:
        if "str" in form:
            return uleb(FORMS["string"]) + self._text(value)
        if form.startswith("flag"):
            return uleb(FORMS["flag"]) + uleb(value)
        if attribute == "location" and form in ("loclistx", "sec_offset", "data4", "data8"):
            items = self._lists[value].items
            return uleb(FORMS["block"]) + b"".join(self._block(block or ()) for _, block in items)
        if isinstance(value, int):
            return uleb(FORMS["sdata"]) + sleb(signed(value, 64))
        return (
            uleb(FORMS["block"])
            + uleb(block_size(value, self._unit.platform.address_size))
            + self._block(value)
        )

    def _block(self, block: Block) -> bytes:
        parts = [part for part in block if isinstance(part, (Field, Entry))]
        return b"".join(part.data if isinstance(part, Field) else self._nested(part) for part in parts)
