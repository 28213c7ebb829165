"""Attributes, attribute groups and calling conventions."""

from __future__ import annotations

from typing import Any

from pylit_sim.ir.attributes import (
    ACCESSES,
    ALLOC_KINDS,
    FLOAT_CLASSES,
    NO_ATTRIBUTES,
    POSITIONS,
    TYPE_ATTRIBUTES,
    Attributes,
    Memory,
)
from pylit_sim.ir.calling_conventions import CONVENTION_KEYWORDS, convention_name
from pylit_sim.ir.parser.types import TypeParser
from pylit_sim.ir.types import IntType
from pylit_sim.ir.upgrade.spellings import OLD_MEMORY_ATTRIBUTES, OLD_VALUE_ATTRIBUTES
from pylit_sim.ir.values import ConstantInt

_POSITION_NOUNS = {"f": "functions", "p": "parameters", "r": "return values"}
_VALUE_KEYWORDS = frozenset((*POSITIONS, *OLD_VALUE_ATTRIBUTES))
_MEMORY_LOCATIONS = frozenset(Memory._fields) - {"other"}
_CAPTURES = ("none", "address", "address_is_null", "provenance", "read_provenance")
_ACCESS_KIND = "access kind (none, read, write, readwrite)"


class AttributeParser(TypeParser):
    def __init__(self, text: str, filename: str) -> None:
        super().__init__(text, filename)
        self._groups: dict[str | int, dict[str, Any]] = {}
        # Groups are defined last, so the sets that name them are completed last.
        self._sets_with_groups: list[tuple[dict[str, Any], list[str | int]]] = []
        self._single_groups: dict[str, Attributes] = {}
        self.builtin_at = 0

    def calling_convention(self) -> str:
        token = self.peek()
        if token in CONVENTION_KEYWORDS:
            self.at += 1
            return "" if token == "ccc" else token
        if self.accept("cc"):
            return convention_name(self.unsigned())
        if token.startswith("cc") and token[2:].isdigit():
            self.at += 1
            return convention_name(int(token[2:12]))
        if not self.accept("riscv_vls_cc"):
            return ""
        name = f"riscv_vls_cc({self.parenthesised(self.unsigned) if self.peek() == '(' else 128})"
        if name not in CONVENTION_KEYWORDS:
            raise self.error("unknown RISC-V ABI VLEN")
        return name

    def alignment(self) -> int:
        """The number after `align`."""
        start = self.at
        is_parenthesised = self.accept("(")
        align = self.unsigned(64)
        if is_parenthesised and not self.accept(")"):
            raise self.error("expected ')'", start)
        if align.bit_count() != 1:
            raise self.error("alignment is not a power of two", start)
        if align > 1 << 32:
            raise self.error("huge alignments are not supported yet", start)
        return align

    def value_attributes(self, position: str) -> Attributes:
        """The attributes of a parameter ("p") or of a result ("r")."""
        token = self.tokens[self.at]
        if token not in _VALUE_KEYWORDS and token[0] != '"':
            return NO_ATTRIBUTES
        found: dict[str, Any] = {}
        while self.tokens[self.at] in _VALUE_KEYWORDS or self.at_string():
            if self.tokens[self.at] in OLD_VALUE_ATTRIBUTES:
                found.update(OLD_VALUE_ATTRIBUTES[self.take()])
            else:
                self._attribute(found, position)
        return found

    def function_attributes(self) -> Attributes:
        """Attributes and references to groups. The result is complete only after `resolve_groups`."""
        token, after = self.tokens[self.at : self.at + 2]
        if not _starts_function_attribute(token):
            return NO_ATTRIBUTES
        is_single_group = token[0] == "#" and not _starts_function_attribute(after)
        if is_single_group and token in self._single_groups:
            self.at += 1
            return self._single_groups[token]
        found: dict[str, Any] = {}
        self._sets_with_groups.append((found, self._function_attribute_list(found, in_group=False)))
        if is_single_group:
            self._single_groups[token] = found
        return found

    def attribute_group(self) -> None:
        start = self.at
        self.at += 1
        if self.peek()[0] != "#" or self.peek() == "#":
            raise self.error("expected attribute group id")
        group = self._groups[self.name(self.at)] = {}  # A second definition replaces the first.
        self.at += 1
        self.expect("=", "here")
        self.expect("{", "here")
        self._function_attribute_list(group, in_group=True)
        self.expect("}", message="unterminated attribute group")
        if not group:
            raise self.error("attribute group has no attributes", start)

    def resolve_groups(self) -> None:
        for attributes, groups in self._sets_with_groups:
            for group in groups:
                attributes.update(self._groups.get(group, ()))

    def _function_attribute_list(self, found: dict[str, Any], in_group: bool) -> list[str | int]:
        groups = []
        memory = None
        while _starts_function_attribute(token := self.peek()):
            if token[0] == "#":
                if in_group:
                    raise self.error("cannot have an attribute group reference in an attribute group")
                groups.append(self.name(self.at))
                self.at += 1
            elif token in OLD_MEMORY_ATTRIBUTES:
                allowed = OLD_MEMORY_ATTRIBUTES[self.take()]
                memory = Memory(*map(int.__and__, memory or allowed, allowed))
            elif in_group and token in ("align", "alignstack"):
                self.at += 1
                self.expect("=", "here")
                found[token] = self.alignment()
            else:
                if token == "builtin":
                    self.builtin_at = self.at
                self._attribute(found, "f")
        if memory:
            found["memory"] = memory
        return groups

    def _attribute(self, found: dict[str, Any], position: str) -> None:
        start = self.at
        if self.tokens[start][0] == '"':
            key = f'"{self.string()}"'
            found[key] = self.string() if self.accept("=") else ""
            return
        name = self.take()
        if name in TYPE_ATTRIBUTES:
            found[name] = self.parenthesised(self.type)
        else:
            argument = _ARGUMENTS.get(name)
            found[name] = argument(self) if argument else True
        if position not in POSITIONS[name] and name != "align":
            raise self.error(f"this attribute does not apply to {_POSITION_NOUNS[position]}", start)

    def _stack_alignment(self) -> int:
        align = self.parenthesised(self.unsigned)
        if align.bit_count() != 1:
            raise self.error("stack alignment is not a power of two", self.at - 2)
        return align

    def _dereferenceable(self) -> int:
        size = self.parenthesised(lambda: self.unsigned(64))
        if not size:
            raise self.error("dereferenceable bytes must be non-zero", self.at - 2)
        return size

    def _one_or_two_numbers(self) -> tuple[int, int | None]:
        return self.parenthesised(lambda: (self.unsigned(), self.unsigned() if self.accept(",") else None))

    def _allocsize(self) -> tuple[int, int | None]:
        size, count = self._one_or_two_numbers()
        if size == count:
            raise self.error("'allocsize' indices can't refer to the same parameter", self.at - 2)
        return size, count

    def _vscale_range(self) -> tuple[int, int]:
        least, most = self._one_or_two_numbers()
        return least, least if most is None else most

    def _uwtable(self) -> str:
        if self.peek() != "(":
            return "async"
        return self.parenthesised(lambda: self.expect_any(("sync", "async"), "expected unwind table kind"))

    def _allockind(self) -> tuple[str, ...]:
        self.expect("(")
        start = self.at
        if not self.at_string():
            raise self.error("expected allockind value")
        words = self.string().split(",")
        for word in words:
            if word not in ALLOC_KINDS:
                raise self.error(f"unknown allockind {word}", start)
        self.expect(")")
        return tuple(kind for kind in ALLOC_KINDS if kind in words)

    def _nofpclass(self) -> int:
        self.expect("(")
        if self.peek().isdecimal():
            mask = self.unsigned(64)
            if not 0 < mask <= FLOAT_CLASSES["all"]:
                raise self.error("invalid mask value for 'nofpclass'")
            self.expect(")")
            return mask
        mask = 0
        while not mask or not self.accept(")"):
            mask |= FLOAT_CLASSES[self.expect_any(FLOAT_CLASSES, "expected nofpclass test mask")]
        return mask

    def _labelled(self, label: str) -> bool:
        """Take `label:`, where a space may come before the colon."""
        if self.accept(label + ":"):
            return True
        if not self.accept(label):
            return False
        self.expect(":", "" if label == "ret" else "after location")
        return True

    def _memory(self) -> Memory:
        self.expect("(")
        memory, seen_location = Memory.everywhere(0), False
        while True:
            location = self.peek().removesuffix(":")
            if location in _MEMORY_LOCATIONS and self._labelled(location):
                seen_location = True
                access = self.expect_any(ACCESSES, f"expected {_ACCESS_KIND}")
                memory = memory._replace(**{location: ACCESSES.index(access)})
            else:
                message = f"expected memory location (argmem, inaccessiblemem, errnomem) or {_ACCESS_KIND}"
                memory = Memory.everywhere(ACCESSES.index(self.expect_any(ACCESSES, message)))
                if seen_location:
                    raise self.error("default access kind must be specified first")
            if self.accept(")"):
                return memory
            self.expect(",", message="unterminated memory attribute")

    def _captures(self) -> tuple[tuple[str, ...], ...]:
        self.expect("(")
        lists: list[list[str]] = [[]]
        while True:
            if self._labelled("ret"):
                if len(lists) == 2:
                    raise self.error("duplicate 'ret' location")
                lists.append([])
            if lists[-1] and "none" in (self.peek(), *lists[-1]):
                raise self.error("cannot use 'none' with other component", self.at + (self.peek() == "none"))
            choices = "'none', 'address', 'address_is_null', 'provenance' or 'read_provenance'"
            lists[-1].append(self.expect_any(_CAPTURES, f"expected one of {choices}"))
            if self.accept(")"):
                return _strongest_captures(lists[0]), _strongest_captures(lists[-1])
            self.expect(",", "or ')'")

    def _range(self) -> tuple[IntType, int, int]:
        self.expect("(")
        start = self.at
        type_ = self.type()
        if not isinstance(type_, IntType):
            raise self.error("the range must have integer type!", start)
        lower = self._range_limit(type_)
        self.expect(",")
        upper = self._range_limit(type_)
        if lower == upper != 0:
            raise self.error("the range represent the empty set but limits aren't 0!")
        self.expect(")")
        return type_, lower, upper

    def _range_limit(self, type_: IntType) -> int:
        limit = self.integer()
        if (limit if limit >= 0 else ~limit * 2 + 1).bit_length() > type_.bits:
            raise self.error("integer is too large for the bit width of specified type", self.at - 1)
        return ConstantInt(type_, limit).value

    def _initializes(self) -> tuple[tuple[int, int], ...]:
        ranges = self.parenthesised(lambda: self.separated(self._initialized_range))
        limits = [limit for pair in ranges for limit in pair]
        if limits != sorted(set(limits)):
            raise self.error("Invalid (unordered or overlapping) range list")
        return tuple(ranges)

    def _initialized_range(self) -> tuple[int, int]:
        self.expect("(")
        start = self.integer()
        self.expect(",")
        end = self.integer()
        if start == end:
            raise self.error("the range should not represent the full or empty set!")
        self.expect(")")
        return start, end


_ARGUMENTS = {
    "align": AttributeParser.alignment,
    "alignstack": AttributeParser._stack_alignment,
    "allockind": AttributeParser._allockind,
    "allocsize": AttributeParser._allocsize,
    "captures": AttributeParser._captures,
    "dereferenceable": AttributeParser._dereferenceable,
    "dereferenceable_or_null": AttributeParser._dereferenceable,
    "initializes": AttributeParser._initializes,
    "memory": AttributeParser._memory,
    "nofpclass": AttributeParser._nofpclass,
    "range": AttributeParser._range,
    "uwtable": AttributeParser._uwtable,
    "vscale_range": AttributeParser._vscale_range,
}


def _starts_function_attribute(token: str) -> bool:
    if token[0] in '#"':
        return token != "#" and token[-1] != ":"
    return token in POSITIONS or token in OLD_MEMORY_ATTRIBUTES


def _strongest_captures(words: list[str]) -> tuple[str, ...]:
    pairs = (("address", "address_is_null"), ("provenance", "read_provenance"))
    return tuple(
        strong if strong in words else weak for strong, weak in pairs if strong in words or weak in words
    )
