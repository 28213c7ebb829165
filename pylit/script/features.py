"""Feature expressions, as in `REQUIRES: x86 && !(windows || target={{.*}}-darwin)`."""

import re
from collections.abc import Collection, Iterator

MAX_NESTING = 100

_TOKEN = re.compile(r"\s*([()!]|&&|\|\||(?:[-+=._a-zA-Z0-9]+|\{\{.+?\}\})+)\s*")
_OPERATORS = ("(", ")", "!", "&&", "||")


def evaluate(expression: str, features: Collection[str]) -> bool:
    """Raises ValueError if the expression is malformed."""
    try:
        return Expression(expression, features).parseAll()
    except ValueError as error:
        shown = expression if len(expression) <= 500 else expression[:500] + "..."
        raise ValueError(f"{error}\nin expression: {shown!r}") from None


def names_in(expression: str) -> list[str]:
    return [token for token in _tokens(expression) if token not in (*_OPERATORS, "true")]


def _tokens(expression: str) -> list[str]:
    tokens, position = [], 0
    while position < len(expression):
        found = _TOKEN.match(expression, position)
        if found is None:
            raise ValueError(f"couldn't parse text: {expression[position:]!r}")
        tokens.append(found[1])
        position = found.end()
    return tokens


class Expression:
    """Recursive descent: each step leaves its answer in `value`. Formats override steps by lit's names.

    Both sides of an operator are always read, so that any fault is found.
    """

    END = ""

    def __init__(self, string: str, variables: Collection[str]) -> None:
        self.tokens = self.tokenize(string)
        self.variables = variables
        self.token = self.END
        self.value = False
        self._depth = 0

    @staticmethod
    def tokenize(string: str) -> Iterator[str]:
        return iter([*_tokens(string), Expression.END])

    @staticmethod
    def isMatchExpression(token: str) -> bool:
        return token != Expression.END and token not in _OPERATORS

    def quote(self, token: str) -> str:
        return "<end of expression>" if token == self.END else repr(token)

    def accept(self, token: str) -> bool:
        if self.token != token:
            return False
        self.token = next(self.tokens, self.END)
        return True

    def expect(self, token: str) -> None:
        if not self.accept(token):
            raise ValueError(f"expected: {self.quote(token)}\nhave: {self.quote(self.token)}")

    def parseAll(self) -> bool:
        self.token = next(self.tokens)
        self.parseOR()
        self.expect(self.END)
        return self.value

    def parseOR(self) -> None:
        self.parseAND()
        while self.accept("||"):
            so_far = self.value
            self.parseAND()
            self.value = so_far or self.value

    def parseAND(self) -> None:
        self.parseNOT()
        while self.accept("&&"):
            so_far = self.value
            self.parseNOT()
            self.value = so_far and self.value

    def parseNOT(self) -> None:
        negated = False
        while self.accept("!"):
            negated = not negated
        if self.accept("("):
            self._parse_group()
        elif self.isMatchExpression(self.token):
            self.parseMATCH()
        else:
            raise ValueError(f"expected: '!', '(', '{{{{', or identifier\nhave: {self.quote(self.token)}")
        if negated:
            self.value = not self.value

    def parseMATCH(self) -> None:
        self.value = self._is_available(self.token)
        self.token = next(self.tokens)

    def _parse_group(self) -> None:
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise ValueError(f"parentheses are nested more than {MAX_NESTING} deep")
        self.parseOR()
        self.expect(")")
        self._depth -= 1

    def _is_available(self, name: str) -> bool:
        if "{{" not in name:
            return name == "true" or name in self.variables
        pieces = re.split(r"\{\{(.+?)\}\}", name)  # Every second piece is a regex.
        try:
            pattern = re.compile("".join(f"(?:{p})" if n % 2 else re.escape(p) for n, p in enumerate(pieces)))
        except (re.error, RecursionError, OverflowError) as error:
            raise ValueError(f"bad regex in {name!r}: {error}") from None
        return any(pattern.fullmatch(feature) for feature in (*self.variables, "true"))
