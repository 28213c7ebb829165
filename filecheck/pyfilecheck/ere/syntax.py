"""Parse a POSIX extended regex into a tree.

Counted repetitions of anything longer than a byte are written out here, so the tree has only
choices and one-or-more loops.
"""

from __future__ import annotations

import re

from ..errors import MAX_NESTING, MAX_REGEX_STEPS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import TypeAlias

    Node: TypeAlias = "bytes | Run | Anchor | Backreference | Group | Choice | Loop"

UNBOUNDED = 1 << 62
WORD_BYTES = frozenset(b"_0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz")
_MAX_COUNT = 255
NEWLINE = 10
_ALL_BUT_NEWLINE = frozenset(range(256)) - {NEWLINE}
_QUANTIFIERS = {b"*": (0, UNBOUNDED), b"+": (1, UNBOUNDED), b"?": (0, 1)}

_BAD_REPETITION = "repetition-operator operand invalid"
_BAD_COUNT = "invalid repetition count(s)"
_BAD_PARENTHESES = "parentheses not balanced"
_BAD_BRACKETS = "brackets ([ ]) not balanced"
_BAD_RANGE = "invalid character range"
_BAD_CLASS = "invalid character class"
_BAD_ELEMENT = "invalid collating element"

_CLASSES: dict[bytes, Callable[[bytes], bool]] = {
    b"alnum": bytes.isalnum,
    b"alpha": bytes.isalpha,
    b"blank": lambda byte: byte in b" \t",
    b"cntrl": lambda byte: b"\0" < byte < b" " or byte == b"\x7f",
    b"digit": bytes.isdigit,
    b"graph": lambda byte: b"!" <= byte <= b"~",
    b"lower": bytes.islower,
    b"print": lambda byte: b" " <= byte <= b"~",
    b"punct": lambda byte: b"!" <= byte <= b"~" and not byte.isalnum(),
    b"space": bytes.isspace,
    b"upper": bytes.isupper,
    b"xdigit": lambda byte: byte in b"0123456789abcdefABCDEF",
}


class RegexError(Exception):
    """The text is not a regex; the argument says why."""


class RegexOverLimit(RegexError):
    """It may be one, but is too large or too deep."""


class Run:
    """From `least` to `most` bytes, each one of `members`."""

    __slots__ = ("_scanner", "least", "members", "most")

    def __init__(self, members: frozenset[int], least: int = 1, most: int = 1) -> None:
        self.members = _ALL_BUT_NEWLINE if members == _ALL_BUT_NEWLINE else members
        self.least = least
        self.most = most
        self._scanner: re.Pattern[bytes] | None = None

    def reach(self, text: bytes, start: int, stop: int) -> int:
        """Where the members that begin at `start` end."""
        if self.members is _ALL_BUT_NEWLINE:
            end = text.find(b"\n", start, stop)
            return stop if end < 0 else end
        if self._scanner is None:
            self._scanner = re.compile(python_class(self.members) + b"*")
        found = self._scanner.match(text, start, stop)
        return found.end() if found else start


class Anchor:
    """`^`, `$`, or the start (`<`) or end (`>`) of a word."""

    __slots__ = ("symbol",)

    def __init__(self, symbol: str) -> None:
        self.symbol = symbol

    def holds(self, text: bytes, position: int, start: int, stop: int) -> bool:
        """Whether it holds at `position` of a search from `start` to `stop`."""
        if self is LINE_START:
            return position == start or text[position - 1] == NEWLINE
        if self is LINE_END:
            return position == stop or text[position] == NEWLINE
        word_before = position > start and text[position - 1] in WORD_BYTES
        word_after = position < stop and text[position] in WORD_BYTES
        return word_before != word_after and word_after == (self is WORD_START)


LINE_START, LINE_END, WORD_START, WORD_END = map(Anchor, "^$<>")


class Backreference:
    __slots__ = ("number",)

    def __init__(self, number: int) -> None:
        self.number = number


class Group:
    __slots__ = ("body", "number")

    def __init__(self, number: int, body: list[Node]) -> None:
        self.number = number
        self.body = body


class Choice:
    __slots__ = ("branches",)

    def __init__(self, *branches: list[Node]) -> None:
        self.branches = branches


class Loop:
    """The body, once or more."""

    __slots__ = ("body",)

    def __init__(self, body: list[Node]) -> None:
        self.body = body


def python_class(members: Iterable[int]) -> bytes:
    """A set of bytes in the syntax of Python's `re`, as ranges, which compile faster."""
    present = set(members)
    firsts = sorted(byte for byte in present if byte - 1 not in present)
    lasts = sorted(byte for byte in present if byte + 1 not in present)
    ranges = b"".join(b"\\x%02x-\\x%02x" % pair for pair in zip(firsts, lasts, strict=True))
    return b"[%s]" % (ranges or b"^\\x00-\\xff")


class Regex:
    """A parsed regex. With `fold_case` it is meant for text that has been put in lower case."""

    def __init__(self, source: bytes, fold_case: bool) -> None:
        self._source = source
        self._fold_case = fold_case
        self._at = 0
        self._size = 0
        self._closed_groups: set[int] = set()
        self.group_count = 0
        self.referenced_groups: set[int] = set()
        self.nodes = self._alternatives(depth=0)

    def _peek(self, ahead: int = 0) -> bytes:
        return self._source[self._at + ahead : self._at + ahead + 1]

    def _take(self, expected: bytes) -> bool:
        found = self._source.startswith(expected, self._at)
        if found:
            self._at += len(expected)
        return found

    def _next(self, error_at_end: str) -> bytes:
        byte = self._peek()
        if not byte:
            raise RegexError(error_at_end)
        self._at += 1
        return byte

    def _alternatives(self, depth: int) -> list[Node]:
        branches = [self._branch(depth)]
        while self._take(b"|"):
            branches.append(self._branch(depth))
        if len(branches) == 1:
            return branches[0]
        singles = [_single_byte(branch) for branch in branches]
        if all(singles):
            return [Run(frozenset().union(*singles))]
        return [Choice(*branches)]

    def _branch(self, depth: int) -> list[Node]:
        enders = (b"", b"|", b")") if depth else (b"", b"|")
        nodes: list[Node] = []
        while self._peek() not in enders:
            for node in self._repeated_atom(depth):
                if isinstance(node, bytes) and nodes and isinstance(nodes[-1], bytes):
                    nodes[-1] += node
                else:
                    nodes.append(node)
        if not nodes:  # As `a{0}` leaves none, it counts as empty too.
            raise RegexError("empty (sub)expression")
        return nodes

    def _at_quantifier(self) -> bool:
        return self._peek() in _QUANTIFIERS or (self._peek() == b"{" and self._peek(1).isdigit())

    def _repeated_atom(self, depth: int) -> list[Node]:
        if self._at_quantifier():
            raise RegexError(_BAD_REPETITION)
        size_before = self._size
        atom = self._atom(depth)
        self._size += 1
        if not self._at_quantifier():
            return [atom]
        if atom is LINE_START:
            raise RegexError(_BAD_REPETITION)
        least, most = _QUANTIFIERS.get(self._next(_BAD_REPETITION)) or self._bounds()
        if members := _single_byte([atom]):
            return [Run(members, least, most)] if most else []
        copies = max(1, least if most == UNBOUNDED else most)
        self._size += (self._size - size_before) * (copies - 1)
        if self._size > MAX_REGEX_STEPS:
            raise RegexOverLimit(f"more than {MAX_REGEX_STEPS} elements once its repetitions are written out")
        return _written_out(atom, least, most)

    def _bounds(self) -> tuple[int, int]:
        least = most = self._count()
        if self._take(b","):
            most = self._count() if self._peek().isdigit() else UNBOUNDED
            if least > most:
                raise RegexError(_BAD_COUNT)
        if not self._take(b"}"):
            raise RegexError(_BAD_COUNT if b"}" in self._source[self._at :] else "braces not balanced")
        return least, most

    def _count(self) -> int:
        count = 0
        while self._peek().isdigit():
            count = count * 10 + int(self._next(_BAD_COUNT))
            if count > _MAX_COUNT:
                raise RegexError(_BAD_COUNT)
        return count

    def _atom(self, depth: int) -> Node:
        byte = self._next(_BAD_REPETITION)
        if byte == b"(":
            return self._group(depth + 1)
        if byte == b")":
            raise RegexError(_BAD_PARENTHESES)
        if byte == b"[":
            return self._bracket()
        if byte == b".":
            return Run(_ALL_BUT_NEWLINE)
        if byte in b"^$":
            return LINE_START if byte == b"^" else LINE_END
        if byte == b"\\":
            byte = self._next("trailing backslash (\\)")
            if byte in b"123456789":
                return self._backreference(int(byte))
        return byte.lower() if self._fold_case else byte

    def _backreference(self, number: int) -> Backreference:
        if number not in self._closed_groups:
            raise RegexError("invalid backreference number")
        self.referenced_groups.add(number)
        return Backreference(number)

    def _group(self, depth: int) -> Group:
        if depth > MAX_NESTING:
            raise RegexOverLimit(f"parentheses nested more than {MAX_NESTING} deep")
        if not self._peek():
            raise RegexError(_BAD_PARENTHESES)
        self.group_count += 1
        group = Group(self.group_count, [])
        if self._peek() != b")":
            group.body = self._alternatives(depth)
        if not self._take(b")"):
            raise RegexError(_BAD_PARENTHESES)
        self._closed_groups.add(group.number)
        return group

    def _bracket(self) -> Node:
        if self._take(b"[:<:]]"):
            return WORD_START
        if self._take(b"[:>:]]"):
            return WORD_END
        negated = self._take(b"^")
        members = set(b"]" if self._take(b"]") else b"-" if self._take(b"-") else b"")
        while not self._take(b"]"):
            if self._take(b"-]"):
                members.update(b"-")
                break
            members.update(self._bracket_term())
        if self._fold_case:
            members = set(bytes(members).lower())
        if negated:
            return Run(_ALL_BUT_NEWLINE - members)
        return bytes(members) if len(members) == 1 else Run(frozenset(members))

    def _bracket_term(self) -> Iterable[int]:
        if self._peek() == b"-":
            raise RegexError(_BAD_RANGE)
        if self._take(b"[:"):
            return self._named_class()
        if self._take(b"[="):
            if self._peek() in (b"-", b"]"):
                raise RegexError(_BAD_ELEMENT)
            return [self._collating_element(b"=]")]
        first = last = self._range_end()
        if self._peek() == b"-" and self._peek(1) not in (b"", b"]"):
            self._at += 1
            last = self._range_end()
        # LLVM orders bytes as signed characters.
        first, last = (first ^ 128) - 128, (last ^ 128) - 128
        if first > last:
            raise RegexError(_BAD_RANGE)
        return [byte & 255 for byte in range(first, last + 1)]

    def _range_end(self) -> int:
        return self._collating_element(b".]") if self._take(b"[.") else self._next(_BAD_BRACKETS)[0]

    def _named_class(self) -> list[int]:
        name = b""
        while self._peek().isalpha():
            name += self._next(_BAD_BRACKETS)
        if not self._peek() and (not name or name in _CLASSES):
            raise RegexError(_BAD_BRACKETS)
        if name not in _CLASSES or not self._take(b":]"):
            raise RegexError(_BAD_CLASS)
        return [byte for byte in range(128) if _CLASSES[name](bytes([byte]))]

    def _collating_element(self, closer: bytes) -> int:
        from .names import CHARACTERS

        end = self._source.find(closer, self._at)
        if end < 0:
            raise RegexError(_BAD_BRACKETS)
        name, self._at = self._source[self._at : end], end + len(closer)
        if len(name) != 1 and name not in CHARACTERS:
            raise RegexError(_BAD_ELEMENT)
        return CHARACTERS.get(name, name[0])


def _single_byte(nodes: list[Node]) -> frozenset[int]:
    """The bytes that `nodes` matches if it always takes exactly one; otherwise none."""
    node = nodes[0] if len(nodes) == 1 else None
    if isinstance(node, bytes) and len(node) == 1:
        return frozenset(node)
    if isinstance(node, Run) and node.least == node.most == 1:
        return node.members
    return frozenset()


def _written_out(atom: Node, least: int, most: int) -> list[Node]:
    """`atom{least,most}` as copies. Their order decides what a capture after them gets."""
    if most == 0:
        return []
    if least == 0:
        return [Choice(_written_out(atom, 1, most), [])]
    if most == UNBOUNDED:
        return [*[atom] * (least - 1), Loop([atom])]
    return [*[atom] * (least - 1), *[Choice([atom], [])] * (most - least), atom]
