"""Find the function of a C, C++ or Rust test that a symbol of the output was compiled from."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pylit_authoring.update.volatile import without_hashes

_NO_CODE = re.compile(
    r"""//.*|/\*[\s\S]*?\*/|"(?:[^"\\\n]|\\[\s\S])*"|'(?:[^'\\\n]|\\.[^'\n]{0,8})'"""
    r"|^[ \t]*#(?!\[)(?:.*\\\n)*.*|\b(?:public|private|protected):",
    re.MULTILINE,
)
_RUST_FUNCTION = re.compile(r"\bfn\s+(\w+)")
_C_FUNCTION = re.compile(r"\b(operator)\b|(\w+)\s*(?:<[^()]*>\s*)?\(")
_NO_FUNCTIONS = {"__attribute__", "__declspec", "alignas", "decltype", "noexcept", "requires"}
_SCOPE = re.compile(r"\b(?:namespace|class|struct|union|extern|impl|mod|trait)\b[^(]*$|\bimpl\b")
_LIBRARY = re.compile(
    r"_*(?:ZN?K?St|(?:ZN|R[A-Za-z_]*?Cs[0-9A-Za-z]*_|ZN\d+_\$LT\$)\d?(?:core|alloc|std)[\d.])"
)


class _Definition(NamedTuple):
    name: str
    line: int
    """The number of lines before it."""
    words: set[str]
    """Those of its header, and of the scopes around it."""


def lines_before(symbols: Sequence[str], source: Sequence[str]) -> dict[str, int]:
    """For each symbol that the source defines, the number of lines before that definition."""
    by_name: dict[str, list[_Definition]] = {}
    for definition in _definitions("\n".join(source)):
        by_name.setdefault(definition.name, []).append(definition)
    found: dict[str, int] = {}
    claimed: set[int] = set()
    for symbol in symbols:
        *scopes, name = [symbol] if symbol in by_name else path_of(symbol)
        # Overloads are printed in their order; a template's instances share one definition.
        ranks = [(-len(x.words & {*scopes}), x.line in claimed, x.line) for x in by_name.get(name, ())]
        if ranks:
            found[symbol] = min(ranks)[-1]
            claimed.add(found[symbol])
    return found


def is_from_library(symbol: str) -> bool:
    """Whether it is the standard library's, compiled into the test because it is generic or inline."""
    return bool(_LIBRARY.match(symbol))


def _definitions(source: str) -> Iterator[_Definition]:
    code = _NO_CODE.sub(lambda found: re.sub(r".", " ", found[0]), source)
    scopes: list[set[str]] = []
    start = depth = line = counted = 0  # `depth` counts the braces that are open inside a body.
    for found in re.finditer(r"\[[^][{}]*\]|[{};]", code):
        sign, header = found[0], code[start : found.start()]
        if len(sign) > 1:  # The `;` of Rust's `[u8; 4]` ends nothing.
            continue
        if depth:
            depth += (sign == "{") - (sign == "}")
        elif sign == "}":
            del scopes[-1:]
        elif sign == "{":
            words = set(re.findall(r"\w+", header))
            name = _function_name(header)
            if name is None and _SCOPE.search(header):
                scopes.append(words)
            else:
                depth = 1
            if name is not None:
                first = found.start() - len(header.lstrip())
                line, counted = line + code.count("\n", counted, first), first
                yield _Definition(name, line, words.union(*scopes))
        start = found.end()


def _function_name(header: str) -> str | None:
    if found := _RUST_FUNCTION.search(header):
        return found[1]
    header = re.sub(r"__attribute__\s*\(\(.*?\)\)+|#?\[.*?\]+", "", header)
    names = [operator or name for operator, name in _C_FUNCTION.findall(header) if name not in _NO_FUNCTIONS]
    # A word in capitals before the function's name is a macro.
    return (
        None
        if _SCOPE.search(header)
        else min(names, key=lambda name: len(name) > 2 and name.isupper(), default=None)
    )


def path_of(symbol: str) -> list[str]:
    """The scopes and the name in a symbol, as clang and rustc mangle it."""
    symbol = without_hashes(symbol.strip('"').partition("#")[0])
    if symbol.startswith("?"):
        return symbol.lstrip("?$").partition("@@")[0].split("@")[::-1]
    start = re.match(r"_*(?:ZL?(?=[N\d])|Z(?=[a-z]{2})|R(?=[IN]))", symbol)
    if start is None:
        return [symbol]
    is_rust = start[0].endswith("R")
    names, depth, position = [], 0, start.end()
    token = re.compile(r"[SsB][\da-zA-Z]*?_|([1-9]\d*)_?|." if is_rust else r"S[\dA-Z]*_|S.|[CD]\d|(\d+)|.")
    while found := token.match(symbol, position):
        if symbol.startswith("17hE", position):  # what is left of a hash
            break
        position = found.end() + int(found[1] or 0)
        if found[1] and (depth <= 1 or is_rust):
            names.append(symbol[found.end() : position])
        elif found[0].islower() and depth <= 1 and not is_rust:
            return [*names, "operator"]
        depth += (found[0] in ("N", "I")) - (found[0] == "E")
        if not is_rust and depth <= 0:
            break
    return names or [symbol]
