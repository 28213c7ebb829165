"""Parse a numeric block, `[[#%format, NAME: == expression]]`, of which every part is optional."""

from __future__ import annotations

from .blocks import Block, read_name
from .errors import MAX_DIGITS, MAX_NESTING, OVER_LIMIT, PatternError
from .numeric import FUNCTIONS, UNSIGNED, Expression, Format, Reference
from .source import decode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

    from .blocks import Declarations

    # An operand's text, for messages, and the format that its variables give it.
    Operand = tuple[bytes, Format | None]

_BAD_FORMAT = "invalid matching format specification in expression"
_RADIX_PREFIXES = {b"0x": 16, b"0X": 16, b"0b": 2, b"0B": 2, b"0o": 8}
_CONFLICTED = Format("u")  # Stands for a conflict that has been reported once already.


def parse_numeric_block(source: bytes, declared: Declarations, line: int | None) -> Block:
    """Parse `[[#...]]` or the old form `[[@LINE+1]]`, brackets and all."""
    return _Parser(source, declared, line).block()


class _Parser:
    def __init__(self, text: bytes, declared: Declarations, line: int | None) -> None:
        self.text = text
        self.old_form = not text.startswith(b"[[#")
        self.at = 2 if self.old_form else 3
        self.end = len(text) - 2
        self.declared = declared
        self.line = line
        self.expression = Expression()
        self.conflicts: list[tuple[int, str]] = []
        self.depth = 0

    def fail(self, message: str, offset: int | None = None) -> NoReturn:
        raise PatternError((self.at if offset is None else offset, message), spaced=True)

    def exceed(self, what: str, offset: int) -> NoReturn:
        raise PatternError((offset, f"limit exceeded: {what}"), cause=OVER_LIMIT)

    def peek(self) -> bytes:
        """The next byte that is not a blank; empty at the end."""
        while self.at < self.end and self.text[self.at] in b" \t":
            self.at += 1
        return self.text[self.at : min(self.at + 1, self.end)]

    def take(self, expected: bytes) -> bool:
        found = self.text.startswith(expected, self.at, self.end)
        if found:
            self.at += len(expected)
        return found

    def narrow(self, start: int, end: int) -> None:
        """Go on with `text[start:end]`, less the blanks around it."""
        self.at, self.end = start, end
        self.peek()
        self.end = self.at + len(self.text[self.at : end].rstrip(b" \t"))

    def block(self) -> Block:
        text, start, end = self.text, self.at, self.end
        block = Block(text)
        block.use = text[start:end]
        explicit, precision = None, 0
        comma = text.find(b",", start, end)
        if comma >= 0 and b"(" not in text[start:comma]:
            self.narrow(start, comma)
            explicit, precision = self.format()
            start = comma + 1
        colon = text.find(b":", start, end)
        self.narrow(max(start, colon + 1), end)
        implicit = self.constraint(end)
        if self.conflicts and not explicit:
            raise PatternError(*self.conflicts, spaced=True)
        block.format = explicit or implicit or Format("u", precision)
        if self.expression.terms:
            block.expression = self.expression
        else:
            block.use = None
        if colon >= 0:
            self.at, self.end = start, colon
            self.definition(block, block.format)
        return block

    def format(self) -> tuple[Format | None, int]:
        if not self.take(b"%"):
            self.fail(_BAD_FORMAT)
        flag = self.at
        prefixed = self.take(b"#")
        precision = self.digits(10) if self.take(b".") else 0
        if precision is None or precision >= 1 << 32:
            self.fail("invalid precision in format specifier")
        if precision > MAX_DIGITS:
            self.exceed(f"a precision of more than {MAX_DIGITS} digits", flag)
        conversion = chr(self.text[self.at]) if self.at < self.end else ""
        if conversion not in ("", "u", "d", "x", "X"):
            self.fail("invalid format specifier in expression")
        self.at += len(conversion)
        if prefixed and conversion not in ("x", "X"):
            self.fail("alternate form only supported for hex values", flag)
        if self.peek():
            self.fail(_BAD_FORMAT)
        return Format(conversion, precision, prefixed) if conversion else None, precision

    def definition(self, block: Block, format: Format) -> None:
        self.peek()
        start = self.at
        name, self.at = read_name(self.text, start, self.end)
        if name.startswith("@"):
            self.fail("definition of pseudo numeric variable unsupported", start)
        if name in self.declared.strings:
            self.fail(f"string variable with name '{name}' already exists", start)
        if self.peek():
            self.fail("unexpected characters after numeric variable name")
        if self.declared.numbers.setdefault(name, (format, self.line))[0] != format:
            self.fail("format different from previous variable definition")
        block.defines = name

    def constraint(self, block_end: int) -> Format | None:
        constrained = self.take(b"==")
        if not self.peek():
            if constrained:
                self.fail("empty numeric expression should not have a constraint", block_end)
            return None
        start = self.at
        left = self.operand("operand" if constrained else "matching constraint or operand")
        while self.at < self.end:
            left = self.operation(left, start)
            if self.old_form and self.at < self.end:
                rest = decode(self.text[self.at : self.end])
                self.fail(f"unexpected characters at end of expression '{rest}'")
        return left[1]

    def operation(self, left: Operand, start: int) -> Operand:
        """`+ operand` or `- operand`. Messages quote the result from `start`."""
        sign = self.peek()
        if sign not in (b"+", b"-"):
            self.fail(f"unsupported operation '{decode(sign)}'")
        self.at += 1
        if not self.peek():
            self.fail("missing operand in expression")
        right = self.literal(10, "operand") if self.old_form else self.operand()
        return self.apply(b"add" if sign == b"+" else b"sub", left, right, start, self.at)

    def apply(self, function: bytes, left: Operand, right: Operand, start: int, end: int) -> Operand:
        self.expression.terms.append(FUNCTIONS[function])
        (left_text, left_format), (right_text, right_format) = left, right
        if left_format is _CONFLICTED or right_format is _CONFLICTED:
            return b"", _CONFLICTED
        if not (left_format and right_format) or left_format == right_format:
            return self.text[start:end], left_format or right_format
        message = (
            f"implicit format conflict between '{decode(left_text)}' (%{left_format.conversion}) and "
            f"'{decode(right_text)}' (%{right_format.conversion}), need an explicit format specifier"
        )
        self.conflicts.append((start, message))
        return b"", _CONFLICTED

    def operand(self, expected: str = "operand") -> Operand:
        start = self.at
        if self.take(b"("):
            return self.parenthesized()
        try:
            name, self.at = read_name(self.text, start, self.end)
        except PatternError:
            return self.literal(None, expected)
        after_name = self.at
        if self.peek() == b"(":
            return self.call(name, start)
        self.at = after_name
        return self.variable(name, start)

    def variable(self, name: str, start: int) -> Operand:
        if name.startswith("@") and name != "@LINE":
            self.fail(f"invalid pseudo numeric variable '{name}'", start)
        format, _ = self.declared.numbers.setdefault(name, (UNSIGNED, None))
        if self.declared.is_first_defined_on(name, self.line):
            self.fail(f"numeric variable '{name}' defined earlier in the same CHECK directive", start)
        self.expression.terms.append(Reference(name, start))
        return name.encode(), format

    def literal(self, radix: int | None, expected: str) -> Operand:
        start = self.at
        negative = self.take(b"-")
        unsigned = self.at
        value = self.digits(radix or self.radix())
        # LLVM reads a radix prefix with no digits as zero, unless it ends the expression.
        if value is None and self.at in (unsigned, self.end):
            self.fail(f"invalid {expected} format", start)
        value = value or 0
        self.expression.terms.append(-value if negative else value)
        return b"", None

    def radix(self) -> int:
        ahead = self.text[self.at : min(self.at + 2, self.end)]
        if ahead in _RADIX_PREFIXES and self.take(ahead):
            return _RADIX_PREFIXES[ahead]
        return 8 if len(ahead) == 2 and ahead.isdigit() and self.take(b"0") else 10

    def digits(self, radix: int) -> int | None:
        start = self.at
        allowed = b"0123456789abcdefABCDEF" if radix == 16 else b"0123456789"[:radix]
        while self.at < self.end and self.text[self.at] in allowed:
            self.at += 1
        if self.at - start > MAX_DIGITS:
            self.exceed(f"a number of more than {MAX_DIGITS} digits", start)
        return int(self.text[start : self.at], radix) if self.at > start else None

    def descend(self) -> None:
        self.depth += 1
        if self.depth > MAX_NESTING:
            self.exceed(f"parentheses nested more than {MAX_NESTING} deep", self.at)

    def parenthesized(self) -> Operand:
        self.descend()
        if not self.peek():
            self.fail("missing operand in expression")
        inner = self.operand()
        while self.peek() not in (b"", b")"):
            inner = self.operation(inner, self.at)
        if not self.take(b")"):
            self.fail("missing ')' at end of nested expression")
        self.depth -= 1
        return inner

    def call(self, name: str, start: int) -> Operand:
        if self.old_form:
            self.fail("unexpected function call", start)
        if name.encode() not in FUNCTIONS:
            self.fail(f"call to undefined function '{name}'", start)
        self.descend()
        self.at += 1
        arguments = []
        while self.peek() not in (b"", b")"):
            arguments.append(self.argument())
            if not self.take(b","):
                break
            if self.peek() == b")":
                self.fail("missing argument")
        if not self.take(b")"):
            self.fail("missing ')' at end of call expression")
        if len(arguments) != 2:
            self.fail(f"function '{name}' takes 2 arguments but {len(arguments)} given", start)
        self.depth -= 1
        # LLVM's messages quote what follows a call in place of the call.
        return self.apply(name.encode(), arguments[0], arguments[1], self.at, self.end)

    def argument(self) -> Operand:
        if self.peek() == b",":
            self.fail("missing argument")
        start = self.at
        value = self.operand()
        while self.peek() not in (b"", b",", b")"):
            value = self.operation(value, start)
        return value
