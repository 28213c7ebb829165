"""Feature expressions, as in `REQUIRES: x86 && !(windows || target={{.*}}-darwin)`."""

import re
from collections.abc import Collection

MAX_NESTING = 100

_TOKEN = re.compile(r"\s*([()!]|&&|\|\||(?:[-+=._a-zA-Z0-9]+|\{\{.+?\}\})+)\s*")
_OPERATORS = ("(", ")", "!", "&&", "||")
_END = ""


def evaluate(expression: str, features: Collection[str]) -> bool:
    """Raises ValueError if the expression is malformed."""
    try:
        return _Evaluation(expression, features).whole()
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


def _describe(token: str) -> str:
    return repr(token) if token else "<end of expression>"


class _Evaluation:
    """Recursive descent. Both sides of an operator are always read, so that any fault is found."""

    def __init__(self, expression: str, features: Collection[str]) -> None:
        self._pending = [_END, *reversed(_tokens(expression))]
        self._features = features

    def whole(self) -> bool:
        value = self._alternatives(0)
        self._expect(_END)
        return value

    def _take(self, token: str) -> bool:
        if self._pending[-1] != token:
            return False
        self._pending.pop()
        return True

    def _expect(self, token: str) -> None:
        if not self._take(token):
            raise ValueError(f"expected: {_describe(token)}\nhave: {_describe(self._pending[-1])}")

    def _alternatives(self, depth: int) -> bool:
        if depth > MAX_NESTING:
            raise ValueError(f"parentheses are nested more than {MAX_NESTING} deep")
        value = self._conjunction(depth)
        while self._take("||"):
            value |= self._conjunction(depth)
        return value

    def _conjunction(self, depth: int) -> bool:
        value = self._operand(depth)
        while self._take("&&"):
            value &= self._operand(depth)
        return value

    def _operand(self, depth: int) -> bool:
        negated = False
        while self._take("!"):
            negated = not negated
        if self._take("("):
            value = self._alternatives(depth + 1)
            self._expect(")")
            return value != negated
        token = self._pending.pop()
        if token == _END or token in _OPERATORS:
            raise ValueError(f"expected: '!', '(', '{{{{', or identifier\nhave: {_describe(token)}")
        return self._is_available(token) != negated

    def _is_available(self, name: str) -> bool:
        if "{{" not in name:
            return name == "true" or name in self._features
        pieces = re.split(r"\{\{(.+?)\}\}", name)  # Every second piece is a regex.
        try:
            pattern = re.compile("".join(f"(?:{p})" if n % 2 else re.escape(p) for n, p in enumerate(pieces)))
        except (re.error, RecursionError, OverflowError) as error:
            raise ValueError(f"bad regex in {name!r}: {error}") from None
        return any(pattern.fullmatch(feature) for feature in (*self._features, "true"))
