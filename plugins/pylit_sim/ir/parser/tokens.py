"""The lexer, and a cursor over its tokens.

A token is just its text, and its first character tells its kind. Positions are worked out only for an error.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Collection
from itertools import islice
from typing import TypeVar

from pylit import Refusal
from pylit_sim.ir.spelling import unescaped

END = "\0"  # No token of the text, where NUL is white space.
LONGEST_NUMBER = 3000
DEEPEST_NESTING = 100
WIDEST_INTEGER = 1 << 23

# A label is tried before the number or word that it starts with. The bound keeps that from being quadratic.
_TOKEN = re.compile(
    r"""[ \t\r\n\0]*(?:(?:;[^\r\n]*|/\*.*?\*/)[ \t\r\n\0]*)*(
        [,=()\[\]{}]
      | [%@](?:\d+|[-\w$.]+|"[^"]*"?)
      | [a-zA-Z_]\w*(?::|[-$.][-\w$.]{0,2000}:)?
      | !(?:\d+|[-\w$.\\]+)
      | [-\d$.][-\w$.]{0,2000}:
      | 0x[KLMHR]?[0-9a-fA-F]+ | [-+]?\d+\.\d*(?:[eE][-+]?\d+)? | [-\#^]?\d+
      | "[^"]*(?:":?)?
      | \$(?:[-a-zA-Z$._][-\w$.]*|"[^"]*"?)
      | \.\.\. | /\*.* | . | \Z
    )""",
    re.VERBOSE | re.ASCII | re.DOTALL,
)
_is_integer = re.compile(r"-?[0-9]+|[us]0x[0-9a-fA-F]+").fullmatch
_LINE_END = re.compile(r"[\r\n]|\Z")
_UNCLOSED = {'"': "string constant", "@": "global variable name", "%": "global variable name"}
_T = TypeVar("_T")
_Self = TypeVar("_Self", bound="Cursor")


class ParseError(Exception):
    """Its text is the whole diagnostic: `file:line:column: error: cause`, the line, and a caret."""


class Cursor:
    def __init__(self, text: str, filename: str) -> None:
        self.text = text
        self.filename = filename
        self.tokens: list[str] = _TOKEN.findall(text)
        while self.tokens and not self.tokens[-1]:
            self.tokens.pop()
        self.tokens += [END] * 8  # Room to look ahead.
        self.at = 0
        self.depth = 0

    def peek(self, ahead: int = 0) -> str:
        return self.tokens[self.at + ahead]

    def take(self) -> str:
        self.at += 1
        return self.tokens[self.at - 1]

    def accept(self, token: str) -> bool:
        if self.tokens[self.at] == token:
            self.at += 1
            return True
        return False

    def accept_any(self, tokens: Collection[str]) -> str:
        """The next token if it is one of these, or else an empty string."""
        token = self.tokens[self.at]
        if token in tokens:
            self.at += 1
            return token
        return ""

    def expect(self, token: str, where: str = "", message: str = "") -> None:
        if self.tokens[self.at] != token:
            raise self.error(message or f"expected '{token}' {where}".rstrip())
        self.at += 1

    def expect_any(self, tokens: Collection[str], message: str) -> str:
        if self.tokens[self.at] not in tokens:
            raise self.error(message)
        return self.take()

    def comma(self, where: str) -> None:
        if self.tokens[self.at] != ",":
            raise self.error(f"expected ',' {where}")
        self.at += 1

    def separated(self: _Self, item: Callable[[_Self], _T], closer: str = "") -> list[_T]:
        """Items between commas; none if `closer` comes next. The closer is left in place."""
        if self.tokens[self.at] == closer:
            return []
        items = [item(self)]
        while self.tokens[self.at] == ",":
            self.at += 1
            items.append(item(self))
        return items

    def parenthesised(self: _Self, item: Callable[[_Self], _T], where: str = "") -> _T:
        self.expect("(", where)
        result = item(self)
        self.expect(")", where)
        return result

    def at_string(self) -> bool:
        token = self.tokens[self.at]
        return token[0] == '"' == token[-1] and len(token) > 1

    def string(self) -> str:
        if not self.at_string():
            raise self.error("expected string constant")
        return unescaped(self.take()[1:-1])

    def at_integer(self) -> bool:
        return _is_integer(self.tokens[self.at]) is not None

    def integer(self, message: str = "expected integer") -> int:
        token = self.tokens[self.at]
        if not _is_integer(token):
            raise self.error(message)
        if len(token) > LONGEST_NUMBER:
            raise self.refusal(f"a number of more than {LONGEST_NUMBER} digits")
        self.at += 1
        if token[0] not in "us":
            return int(token)
        value = int(token[1:], 16)
        return value - (1 << value.bit_length()) if token[0] == "s" and value else value

    def unsigned(self, bits: int = 32) -> int:
        if self.tokens[self.at][0] in "-s":
            raise self.error("expected integer")
        value = self.integer()
        if value >> bits and bits < 64:
            raise self.error(f"expected {bits}-bit integer (too large)", self.at - 1)
        return min(value, (1 << bits) - 1)

    def name(self, at: int) -> str | int:
        """The name or the number in a token such as `%x`, `@"x"`, `!0` or `#0`."""
        text = self.tokens[at][1:]
        if text.isdigit():
            number = int(text[:20])
            if number >> 32 and self.tokens[at][0] == "!":
                raise self.error("expected 32-bit integer (too large)", at, inset=1)
            if number >> 32:
                raise self.refusal("a value number of more than 32 bits, which LLVM cuts short,")
            return number
        if text and text[0] != '"':
            return text
        if not text or _lexical_fault(self.tokens[at]):
            raise self.error(_lexical_fault(self.tokens[at]) or "expected a name", at)
        return unescaped(text[1:-1])

    def descend(self) -> None:
        """Enter a nested constant or node. The caller lowers `depth` again."""
        self.depth += 1
        if self.depth > DEEPEST_NESTING:
            raise self.refusal(f"nesting constants or inline metadata more than {DEEPEST_NESTING} deep")

    def refusal(self, construct: str) -> Refusal:
        return Refusal(f"{self._locate(self.at)[0]}: {construct} is not simulated")

    def error(self, message: str, at: int | None = None, inset: int = 0) -> ParseError:
        """An error at the token with this index, or at the next token; `inset` characters into it."""
        fault = _lexical_fault(self.tokens[self.at])
        if fault:
            message, at = fault, None
        place, line, column = self._locate(self.at if at is None else at, inset)
        indent = " " * len(line[:column].expandtabs())
        return ParseError(f"{place}: error: {message}\n{line.expandtabs()}\n{indent}^")

    def _locate(self, at: int, inset: int = 0) -> tuple[str, str, int]:
        """`file:line:column`, the line's text and the offset in it."""
        text = self.text
        found = next(islice(_TOKEN.finditer(text), at, None), None)
        offset = found.start(1) + inset if found else len(text)
        start = max(text.rfind("\n", 0, offset), text.rfind("\r", 0, offset)) + 1
        end = next(_LINE_END.finditer(text, offset)).start()
        number = text.count("\n", 0, offset) + 1
        return f"{self.filename}:{number}:{offset - start + 1}", text[start:end], offset - start


def is_attachment(token: str) -> bool:
    """Whether the token is a metadata name, such as `!dbg`."""
    return token[0] == "!" and len(token) > 1 and not token[1].isdigit()


def _lexical_fault(token: str) -> str:
    first = token[0]
    if first in '"@%$' and '"' in token:
        if token.count('"') == 1:
            return "end of file in " + _UNCLOSED.get(first, "COMDAT variable name")
        if (first != '"' or token[-1] == ":") and "\0" in unescaped(token):
            return "NUL character is not allowed in names"
    elif token == "\x1b":
        return "unexpected escape character, as from a terminal's colour codes"
    elif token.startswith("/*"):
        return "unterminated comment"
    elif (
        first == "i" and token[1:].isdigit() and (len(token) > 20 or not 0 < int(token[1:]) <= WIDEST_INTEGER)
    ):
        return "bitwidth for integer type out of range"
    return ""
