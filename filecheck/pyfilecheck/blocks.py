"""The parts of a pattern that are not plain text: `{{regex}}`, `[[NAME]]` and `[[NAME:regex]]`."""

from __future__ import annotations

import re
from functools import lru_cache

from .ere.program import Fork, flatten
from .ere.syntax import Regex, RegexError, RegexOverLimit
from .errors import OVER_LIMIT, PatternError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .ere.program import Step
    from .numeric import Expression, Format

_NAME = re.compile(rb"[$@]?(?!\d)\w+")
_LINE_NUMBER = re.compile(rb"\[\[#@LINE(?:[-+]\d+)?\]\]")
_EMPTY_NAMES = {b"": "variable", b"$": "global variable", b"@": "pseudo variable"}


class Declarations:
    """The variables that the text parsed so far has named."""

    def __init__(self) -> None:
        self.strings: set[str] = set()
        self.numbers: dict[str, tuple[Format, int | None]] = {}
        """Each numeric variable's format, and the line of its first definition."""
        self.numeric_blocks: dict[bytes, Block] = {}
        """By their text. A variable keeps its format, so they mean the same on any later line."""

    def add_string(self, name: str) -> None:
        """Declare what `[[NAME:...]]` defines."""
        if name in self.numbers:
            raise PatternError((2, f"numeric variable with name '{name}' already exists"))
        self.strings.add(name)

    def is_first_defined_on(self, name: str, line: int | None) -> bool:
        """If so, a pattern on that line may not use the numeric variable."""
        return line is not None and self.numbers[name][1] == line


class Hole:
    """A regex, ready to be joined with others."""

    __slots__ = ("has_forks", "regex", "source", "steps")

    def __init__(self, source: bytes, fold_case: bool) -> None:
        self.source = source
        self.regex = Regex(source, fold_case)
        self.steps: list[Step] = flatten(self.regex.nodes)
        self.has_forks = any(isinstance(step, Fork) for step in self.steps)


class Block:
    """One bracketed part. It matches a `hole` or the value of what it `use`s, and may define a name."""

    __slots__ = ("defines", "expression", "format", "hole", "name", "source", "use")

    def __init__(self, source: bytes) -> None:
        self.source = source
        self.defines: str | None = None
        self.hole: Hole | None = None
        self.use: bytes | None = None
        """The text between the brackets, by which notes call the value."""
        self.name = ""
        """The string variable that it uses."""
        self.expression: Expression | None = None
        self.format: Format | None = None

    def used_names(self) -> list[str]:
        if self.expression:
            return [reference.name for reference in self.expression.references()]
        return [self.name] if self.name else []


_cached_hole = lru_cache(maxsize=1024)(Hole)


def read_hole(source: bytes, offset: int, fold_case: bool) -> Hole:
    try:
        return _cached_hole(source, fold_case)
    except RegexOverLimit as error:
        raise PatternError((offset, f"limit exceeded: {error}"), cause=OVER_LIMIT) from None
    except RegexError as error:
        raise PatternError((offset, f"invalid regex: {error}")) from None


def read_name(text: bytes, start: int, end: int) -> tuple[str, int]:
    """The variable name at `start`, and where it ends."""
    if found := _NAME.match(text, start, end):
        return found[0].decode(), found.end()
    if kind := _EMPTY_NAMES.get(text[start:end]):
        raise PatternError((end, f"empty {kind} name"), spaced=True)
    raise PatternError((start, "invalid variable name"), spaced=True)


def _read_line_number(source: bytes) -> Block:
    from .numeric_syntax import parse_numeric_block

    return parse_numeric_block(source, Declarations(), None)


@lru_cache(maxsize=8192)
def read_block(source: bytes, fold_case: bool) -> Block | None:
    """Parse a block, brackets and all. None for a numeric one that may name the file's variables."""
    if source.startswith(b"[[#"):
        return _read_line_number(source) if _LINE_NUMBER.fullmatch(source) else None
    block = Block(source)
    end = len(source) - 2
    if source.startswith(b"{{"):
        block.hole = read_hole(source[2:end], 2, fold_case)
        return block
    head, colon, regex = source[2:end].partition(b":")
    if (blank := head.replace(b"\t", b" ").find(b" ")) >= 0:
        raise PatternError((2 + blank, "unexpected whitespace"))
    name, after_name = read_name(source, 2, end)
    is_plain_name = after_name == 2 + len(head) and not name.startswith("@")
    if colon and not is_plain_name:
        raise PatternError((2, "invalid name in string variable definition"))
    if name.startswith("@"):
        return _read_line_number(source)
    if not is_plain_name:
        raise PatternError((2, "invalid name in string variable use"))
    if colon:
        block.defines = name
        block.hole = read_hole(regex, after_name + 1, fold_case) if regex else None
    else:
        block.use, block.name = head, name
    return block
