"""The `target datalayout` string."""

from __future__ import annotations

from typing import NamedTuple


class LayoutError(Exception):
    """The string is malformed."""


class PointerSpec(NamedTuple):
    bits: int
    abi_align: int
    preferred_align: int
    index_bits: int


_ADDRESS_SPACE_ROLES = {
    "A": "alloca_address_space",
    "P": "program_address_space",
    "G": "global_address_space",
}


class LayoutSpec:
    """Alignments are in bytes, as (ABI, preferred), keyed by a type's width in bits."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.alloca_address_space = self.program_address_space = self.global_address_space = 0
        self.integers = {1: (1, 1), 8: (1, 1), 16: (2, 2), 32: (4, 4), 64: (4, 8)}
        self.floats = {16: (2, 2), 32: (4, 4), 64: (8, 8), 128: (16, 16)}
        self.vectors = {64: (8, 8), 128: (16, 16)}
        self.aggregate = (1, 8)
        self._pointers = {0: PointerSpec(64, 8, 8, 64)}
        for specification in text.split("-") if text else ():
            self._read(specification)

    def pointer(self, address_space: int) -> PointerSpec:
        return self._pointers.get(address_space, self._pointers[0])

    def _read(self, specification: str) -> None:
        if not specification:
            raise LayoutError("empty specification is not allowed")
        letter, rest = specification[0], specification[1:]
        parts = rest.split(":")
        if specification.startswith("ni"):
            self._read_non_integral(parts)
        elif letter in "ifv":
            self._read_primitive(letter, parts)
        elif letter == "a":
            self._read_aggregate(parts)
        elif letter == "p":
            self._read_pointer(parts)
        elif letter in "eE":
            _require(not rest, "malformed specification, must be just 'e' or 'E'")
        elif letter == "n":
            for part in parts:
                _size(part)
        elif letter == "S":
            _require_form(bool(rest), "S<size>")
            _alignment(rest, "stack natural")
        elif letter == "F":
            _require_form(bool(rest), "F<type><abi>")
            _require(rest[0] in "in", f"unknown function pointer alignment type '{rest[0]}'")
            _alignment(rest[1:], "ABI")
        elif letter in _ADDRESS_SPACE_ROLES:
            _require_form(bool(rest), f"{letter}<address space>")
            setattr(self, _ADDRESS_SPACE_ROLES[letter], _address_space(rest))
        elif letter == "m":
            _require_form(rest.startswith(":") and len(rest) > 1, "m:<mangling>")
            _require(len(rest) == 2 and rest[1] in "elomxwa", "unknown mangling mode")
        else:
            _require(letter == "s", f"unknown specifier '{letter}'")

    def _read_non_integral(self, parts: list[str]) -> None:
        _require_form(parts[0] == "i" and len(parts) > 1, "ni:<address space>[:<address space>]...")
        _require(0 not in map(_address_space, parts[1:]), "address space 0 cannot be non-integral")

    def _read_primitive(self, letter: str, parts: list[str]) -> None:
        _require_form(2 <= len(parts) <= 3, f"{letter}<size>:<abi>[:<pref>]")
        bits, alignments = _size(parts[0]), _alignments(parts[1:])
        _require((letter, bits) != ("i", 8) or alignments[0] == 1, "i8 must be 8-bit aligned")
        {"i": self.integers, "f": self.floats, "v": self.vectors}[letter][bits] = alignments

    def _read_aggregate(self, parts: list[str]) -> None:
        _require_form(2 <= len(parts) <= 3, "a:<abi>[:<pref>]")
        _require(not parts[0].strip("0"), "size must be zero")
        self.aggregate = _alignments(["8" if parts[1] == "0" else parts[1], *parts[2:]])

    def _read_pointer(self, parts: list[str]) -> None:
        _require_form(3 <= len(parts) <= 5, "p[<n>]:<size>:<abi>[:<pref>[:<idx>]]")
        number = parts[0].lstrip("ue")
        address_space = _address_space(number) if number else 0
        bits, alignments = _size(parts[1], "pointer size"), _alignments(parts[2:4])
        index_bits = _size(parts[4], "index size") if len(parts) == 5 else bits
        _require(index_bits <= bits, "index size cannot be larger than the pointer size")
        self._pointers[address_space] = PointerSpec(bits, *alignments, index_bits)


def _require(condition: bool, message: str) -> None:
    if not condition:
        raise LayoutError(message)


def _require_form(condition: bool, form: str) -> None:
    _require(condition, f'malformed specification, must be of the form "{form}"')


def _number(text: str, what: str, least: int, bits: int) -> int:
    _require(bool(text), f"{what} component cannot be empty")
    fits = text.isascii() and text.isdigit() and len(text) < 20 and least <= int(text) < 1 << bits
    kind = f"non-zero {bits}-bit" if least else f"{bits}-bit"
    _require(fits, f"{what} must be a {kind} integer")
    return int(text)


def _size(text: str, what: str = "size") -> int:
    return _number(text, what, 1, 24)


def _address_space(text: str) -> int:
    return _number(text, "address space", 0, 24)


def _alignment(text: str, what: str) -> int:
    bits = _number(text, f"{what} alignment", 0, 16)
    _require(bits != 0, f"{what} alignment must be non-zero")
    _require(
        bits >= 8 and bits.bit_count() == 1, f"{what} alignment must be a power of two times the byte width"
    )
    return bits // 8


def _alignments(parts: list[str]) -> tuple[int, int]:
    abi = _alignment(parts[0], "ABI")
    preferred = _alignment(parts[1], "preferred") if len(parts) > 1 else abi
    _require(preferred >= abi, "preferred alignment cannot be less than the ABI alignment")
    return abi, preferred
