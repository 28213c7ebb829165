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
from pylit_sim.ir.parser.state import Parser
from pylit_sim.ir.parser.types import read_type
from pylit_sim.ir.types import IntType
from pylit_sim.ir.upgrade.spellings import OLD_MEMORY_ATTRIBUTES, OLD_VALUE_ATTRIBUTES
from pylit_sim.ir.values import ConstantInt

_POSITION_NOUNS = {"f": "functions", "p": "parameters", "r": "return values"}
_VALUE_KEYWORDS = frozenset((*POSITIONS, *OLD_VALUE_ATTRIBUTES))
_MEMORY_LOCATIONS = frozenset(Memory._fields) - {"other"}
_CAPTURES = ("none", "address", "address_is_null", "provenance", "read_provenance")
_ACCESS_KIND = "access kind (none, read, write, readwrite)"


def read_calling_convention(parser: Parser) -> str:
    token = parser.peek()
    if token in CONVENTION_KEYWORDS:
        parser.at += 1
        return "" if token == "ccc" else token
    if parser.accept("cc"):
        return convention_name(parser.unsigned())
    if token.startswith("cc") and token[2:].isdigit():
        parser.at += 1
        return convention_name(int(token[2:12]))
    if not parser.accept("riscv_vls_cc"):
        return ""
    name = f"riscv_vls_cc({parser.parenthesised(Parser.unsigned) if parser.peek() == '(' else 128})"
    if name not in CONVENTION_KEYWORDS:
        raise parser.error("unknown RISC-V ABI VLEN")
    return name


def read_alignment(parser: Parser) -> int:
    """The number after `align`."""
    start = parser.at
    is_parenthesised = parser.accept("(")
    align = parser.unsigned(64)
    if is_parenthesised and not parser.accept(")"):
        raise parser.error("expected ')'", start)
    if align.bit_count() != 1:
        raise parser.error("alignment is not a power of two", start)
    if align > 1 << 32:
        raise parser.error("huge alignments are not supported yet", start)
    return align


def read_value_attributes(parser: Parser, position: str) -> Attributes:
    """The attributes of a parameter ("p") or of a result ("r")."""
    token = parser.tokens[parser.at]
    if token not in _VALUE_KEYWORDS and token[0] != '"':
        return NO_ATTRIBUTES
    found: dict[str, Any] = {}
    while parser.tokens[parser.at] in _VALUE_KEYWORDS or parser.at_string():
        if parser.tokens[parser.at] in OLD_VALUE_ATTRIBUTES:
            found.update(OLD_VALUE_ATTRIBUTES[parser.take()])
        else:
            _attribute(parser, found, position)
    return found


def read_function_attributes(parser: Parser) -> Attributes:
    """Attributes and references to groups. The result is complete only after `resolve_groups`."""
    token, after = parser.tokens[parser.at : parser.at + 2]
    if not _starts_function_attribute(token):
        return NO_ATTRIBUTES
    is_single_group = token[0] == "#" and not _starts_function_attribute(after)
    if is_single_group and token in parser.groups.single:
        parser.at += 1
        return parser.groups.single[token]
    found: dict[str, Any] = {}
    parser.groups.users.append((found, _function_attribute_list(parser, found, in_group=False)))
    if is_single_group:
        parser.groups.single[token] = found
    return found


def read_attribute_group(parser: Parser) -> None:
    start = parser.at
    parser.at += 1
    if parser.peek()[0] != "#" or parser.peek() == "#":
        raise parser.error("expected attribute group id")
    group = parser.groups.defined[parser.name(parser.at)] = {}  # A second definition replaces the first.
    parser.at += 1
    parser.expect("=", "here")
    parser.expect("{", "here")
    _function_attribute_list(parser, group, in_group=True)
    parser.expect("}", message="unterminated attribute group")
    if not group:
        raise parser.error("attribute group has no attributes", start)


def resolve_groups(parser: Parser) -> None:
    for attributes, groups in parser.groups.users:
        for group in groups:
            attributes.update(parser.groups.defined.get(group, ()))


def _function_attribute_list(parser: Parser, found: dict[str, Any], in_group: bool) -> list[str | int]:
    groups = []
    memory = None
    while _starts_function_attribute(token := parser.peek()):
        if token[0] == "#":
            if in_group:
                raise parser.error("cannot have an attribute group reference in an attribute group")
            groups.append(parser.name(parser.at))
            parser.at += 1
        elif token in OLD_MEMORY_ATTRIBUTES:
            allowed = OLD_MEMORY_ATTRIBUTES[parser.take()]
            memory = Memory(*map(int.__and__, memory or allowed, allowed))
        elif in_group and token in ("align", "alignstack"):
            parser.at += 1
            parser.expect("=", "here")
            found[token] = read_alignment(parser)
        else:
            _attribute(parser, found, "f")
    if memory:
        found["memory"] = memory
    return groups


def _attribute(parser: Parser, found: dict[str, Any], position: str) -> None:
    start = parser.at
    if parser.tokens[start][0] == '"':
        key = f'"{parser.string()}"'
        found[key] = parser.string() if parser.accept("=") else ""
        return
    name = parser.take()
    if name in TYPE_ATTRIBUTES:
        found[name] = parser.parenthesised(read_type)
    else:
        argument = _ARGUMENTS.get(name)
        found[name] = argument(parser) if argument else True
    if position not in POSITIONS[name] and name != "align":
        raise parser.error(f"this attribute does not apply to {_POSITION_NOUNS[position]}", start)


def _stack_alignment(parser: Parser) -> int:
    align = parser.parenthesised(Parser.unsigned)
    if align.bit_count() != 1:
        raise parser.error("stack alignment is not a power of two", parser.at - 2)
    return align


def _dereferenceable(parser: Parser) -> int:
    size = parser.parenthesised(lambda _: parser.unsigned(64))
    if not size:
        raise parser.error("dereferenceable bytes must be non-zero", parser.at - 2)
    return size


def _one_or_two_numbers(parser: Parser) -> tuple[int, int | None]:
    return parser.parenthesised(
        lambda _: (parser.unsigned(), parser.unsigned() if parser.accept(",") else None)
    )


def _allocsize(parser: Parser) -> tuple[int, int | None]:
    size, count = _one_or_two_numbers(parser)
    if size == count:
        raise parser.error("'allocsize' indices can't refer to the same parameter", parser.at - 2)
    return size, count


def _vscale_range(parser: Parser) -> tuple[int, int]:
    least, most = _one_or_two_numbers(parser)
    return least, least if most is None else most


def _uwtable(parser: Parser) -> str:
    if parser.peek() != "(":
        return "async"
    return parser.parenthesised(lambda _: parser.expect_any(("sync", "async"), "expected unwind table kind"))


def _allockind(parser: Parser) -> tuple[str, ...]:
    parser.expect("(")
    start = parser.at
    if not parser.at_string():
        raise parser.error("expected allockind value")
    words = parser.string().split(",")
    for word in words:
        if word not in ALLOC_KINDS:
            raise parser.error(f"unknown allockind {word}", start)
    parser.expect(")")
    return tuple(kind for kind in ALLOC_KINDS if kind in words)


def _nofpclass(parser: Parser) -> int:
    parser.expect("(")
    if parser.peek().isdecimal():
        mask = parser.unsigned(64)
        if not 0 < mask <= FLOAT_CLASSES["all"]:
            raise parser.error("invalid mask value for 'nofpclass'")
        parser.expect(")")
        return mask
    mask = 0
    while not mask or not parser.accept(")"):
        mask |= FLOAT_CLASSES[parser.expect_any(FLOAT_CLASSES, "expected nofpclass test mask")]
    return mask


def _labelled(parser: Parser, label: str) -> bool:
    """Take `label:`, where a space may come before the colon."""
    if parser.accept(label + ":"):
        return True
    if not parser.accept(label):
        return False
    parser.expect(":", "" if label == "ret" else "after location")
    return True


def _memory(parser: Parser) -> Memory:
    parser.expect("(")
    memory, seen_location = Memory.everywhere(0), False
    while True:
        location = parser.peek().removesuffix(":")
        if location in _MEMORY_LOCATIONS and _labelled(parser, location):
            seen_location = True
            access = parser.expect_any(ACCESSES, f"expected {_ACCESS_KIND}")
            memory = memory._replace(**{location: ACCESSES.index(access)})
        else:
            message = f"expected memory location (argmem, inaccessiblemem, errnomem) or {_ACCESS_KIND}"
            memory = Memory.everywhere(ACCESSES.index(parser.expect_any(ACCESSES, message)))
            if seen_location:
                raise parser.error("default access kind must be specified first")
        if parser.accept(")"):
            return memory
        parser.expect(",", message="unterminated memory attribute")


def _captures(parser: Parser) -> tuple[tuple[str, ...], ...]:
    parser.expect("(")
    lists: list[list[str]] = [[]]
    while True:
        if _labelled(parser, "ret"):
            if len(lists) == 2:
                raise parser.error("duplicate 'ret' location")
            lists.append([])
        if lists[-1] and "none" in (parser.peek(), *lists[-1]):
            parser.accept("none")
            raise parser.error("cannot use 'none' with other component")
        choices = "'none', 'address', 'address_is_null', 'provenance' or 'read_provenance'"
        lists[-1].append(parser.expect_any(_CAPTURES, f"expected one of {choices}"))
        if parser.accept(")"):
            return _strongest_captures(lists[0]), _strongest_captures(lists[-1])
        parser.expect(",", "or ')'")


def _range(parser: Parser) -> tuple[IntType, int, int]:
    parser.expect("(")
    start = parser.at
    type_ = read_type(parser)
    if not isinstance(type_, IntType):
        raise parser.error("the range must have integer type!", start)
    lower = _range_limit(parser, type_)
    parser.expect(",")
    upper = _range_limit(parser, type_)
    if lower == upper != 0:
        raise parser.error("the range represent the empty set but limits aren't 0!")
    parser.expect(")")
    return type_, lower, upper


def _range_limit(parser: Parser, type_: IntType) -> int:
    limit = parser.integer()
    if (limit if limit >= 0 else ~limit * 2 + 1).bit_length() > type_.bits:
        raise parser.error("integer is too large for the bit width of specified type", parser.at - 1)
    return ConstantInt(type_, limit).value


def _initializes(parser: Parser) -> tuple[tuple[int, int], ...]:
    ranges = parser.parenthesised(lambda _: parser.separated(_initialized_range))
    limits = [limit for pair in ranges for limit in pair]
    if limits != sorted(set(limits)):
        raise parser.error("Invalid (unordered or overlapping) range list")
    return tuple(ranges)


def _initialized_range(parser: Parser) -> tuple[int, int]:
    parser.expect("(")
    start = parser.integer()
    parser.expect(",")
    end = parser.integer()
    if start == end:
        raise parser.error("the range should not represent the full or empty set!")
    parser.expect(")")
    return start, end


_ARGUMENTS = {
    "align": read_alignment,
    "alignstack": _stack_alignment,
    "allockind": _allockind,
    "allocsize": _allocsize,
    "captures": _captures,
    "dereferenceable": _dereferenceable,
    "dereferenceable_or_null": _dereferenceable,
    "initializes": _initializes,
    "memory": _memory,
    "nofpclass": _nofpclass,
    "range": _range,
    "uwtable": _uwtable,
    "vscale_range": _vscale_range,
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
