"""`%if condition %{ text %} %else %{ text %}` in a RUN line."""

import re
from collections.abc import Collection

from pylit.script import features

MAX_NESTING = 100


def resolve(line: str, available: Collection[str]) -> str:
    """The line with each conditional replaced by the branch that applies."""
    return _text(line, 0, available, 0)[0]


def _text(line: str, position: int, available: Collection[str], depth: int) -> tuple[str, int]:
    """Resolve up to the `%}` that closes the branch, or the end of the line; and say where that is."""
    if depth > MAX_NESTING:
        raise ValueError(f"%if is nested more than {MAX_NESTING} deep")
    boundary = re.compile(r"%if |%\}" if depth else "%if ")
    pieces = []
    while True:
        found = boundary.search(line, position)
        end = found.start() if found else len(line)
        pieces.append(line[position:end])
        if found is None or found[0] == "%}":
            return "".join(pieces), end
        chosen, position = _conditional(line, found.end(), available, depth)
        pieces.append(chosen)


def _conditional(line: str, position: int, available: Collection[str], depth: int) -> tuple[str, int]:
    def branch(start: int, keyword: str) -> tuple[str, int]:
        text, end = _text(line, start, available, depth + 1)
        if end == len(line):
            raise ValueError(f"'%}}' is missing for {keyword} substitution")
        return text, end + 2

    opening = line.find("%{", position)
    if opening < 0:
        raise ValueError("'%{' is missing for %if substitution")
    condition = line[position:opening]
    if_true, position = branch(opening + 2, "%if")
    if_false = ""
    if found := re.compile(r"\s*%else\s*(%\{)?").match(line, position):
        if not found[1]:
            raise ValueError("'%{' is missing for %else substitution")
        if_false, position = branch(found.end(), "%else")
    return if_true if features.evaluate(condition, available) else if_false, position
