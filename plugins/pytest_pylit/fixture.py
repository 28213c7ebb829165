"""The `filecheck` fixture: `pyfilecheck.check`, with failures that point into the Python file."""

from __future__ import annotations

import ast
import inspect
import linecache
import re
import sys
import textwrap
import tokenize
from collections.abc import Callable, Iterable, Iterator
from typing import Any, AnyStr

import pyfilecheck


class FileCheck:
    def __init__(self, test_function: Callable[..., object]) -> None:
        self._test_function = inspect.unwrap(test_function)

    def __call__(
        self,
        output: AnyStr,
        checks: str | bytes | None = None,
        prefixes: str | Iterable[str] = (),
        **flags: Any,
    ) -> dict[str, AnyStr | int]:
        __tracebackhide__ = True
        prefixes = prefixes if isinstance(prefixes, str) else list(prefixes)
        if checks is None:
            lines, first_line = inspect.getsourcelines(self._test_function)
            path = inspect.getfile(self._test_function)
            _refuse_checks_around(path, range(first_line, first_line + len(lines)), prefixes)
            flags = {"file_name": path, "first_line": first_line, **flags}
            return pyfilecheck.check(output, _comments(lines), prefixes, **flags)
        try:
            return pyfilecheck.check(output, checks, prefixes, **flags)
        except pyfilecheck.CheckFailure as error:
            failure = error
        # To find where the checks are written takes long, so that waits until they have failed.
        caller = sys._getframe(1)
        path = caller.f_code.co_filename
        numbers = _source_lines(checks, linecache.getlines(path), caller.f_lineno)
        if numbers and flags.keys().isdisjoint(("file_name", "first_line", "file_lines")):
            pyfilecheck.check(output, checks, prefixes, file_name=path, file_lines=numbers, **flags)
        raise failure


def _comments(lines: list[str]) -> str:
    """The comments alone, each on its own line still: a directive in a string is not one of the test's."""
    kept = [""] * len(lines)
    for token in tokenize.generate_tokens(iter(textwrap.dedent("".join(lines)).splitlines(True)).__next__):
        if token.type == tokenize.COMMENT:
            kept[token.start[0] - 1] = token.string
    return "\n".join(kept) + "\n"


def _refuse_checks_around(path: str, function: range, prefixes: str | list[str]) -> None:
    """A check just above or below a function may be meant for it or for its neighbour, so neither guesses."""
    __tracebackhide__ = True
    names = "|".join(map(re.escape, pyfilecheck.Options(prefixes=prefixes).active_prefixes))
    directive = rf"#+\s*((?:{names})(?:-(?:NEXT|SAME|EMPTY|NOT|DAG|LABEL|COUNT-\d+))?(?:\{{LITERAL\}})?:)"
    for number, comment in _comments_around(linecache.getlines(path), function):
        if found := re.match(directive, comment):
            raise pyfilecheck.UsageError(
                f"{path}:{number}: error: this '{found[1]}' is outside the test function, so it would not be "
                "checked; indent it into the function's body, or put 'COM:' before it"
            )


def _comments_around(source: list[str], function: range) -> Iterator[tuple[int, str]]:
    """The numbered comments between a function and the code on either side of it."""
    depth = _indent(source[function.start - 1])
    for numbers in (range(function.start - 1, 0, -1), range(function.stop, len(source) + 1)):
        for number in numbers:
            line = source[number - 1]
            if not (text := line.strip()):
                continue
            ends_other_code = _indent(line) > depth or text.endswith(('"""', "'''"))
            if not text.startswith("#") or (number < function.start and ends_other_code):
                break
            yield number, text


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _source_lines(checks: str | bytes, source: list[str], call_line: int) -> dict[int, int]:
    """For each line of `checks` that is not blank, its line in the nearest literal that holds them all."""
    wanted = _filled_lines(checks)
    holders = [
        node
        for node in ast.walk(ast.parse("".join(source)))
        if isinstance(node, ast.JoinedStr)
        or (isinstance(node, ast.Constant) and isinstance(node.value, (str, bytes)))
    ]
    for node in sorted(holders, key=lambda node: abs(node.lineno - call_line)):
        own = _filled_lines(node.value if isinstance(node, ast.Constant) else _with_holes(node))  # type: ignore[arg-type]
        patterns = [".*".join(map(re.escape, text.split("\0"))) for text in own.values()]
        if len(own) == len(wanted) and all(map(re.fullmatch, patterns, wanted.values())):
            return dict(zip(wanted, _lines_holding(own.values(), source, node), strict=True))
    return {}


def _filled_lines(text: str | bytes) -> dict[int, str]:
    lines = (text.decode("utf-8", "replace") if isinstance(text, bytes) else text).split("\n")
    return {number: line.strip() for number, line in enumerate(lines, 1) if line.strip()}


def _with_holes(f_string: ast.JoinedStr) -> str:
    return "".join(str(part.value) if isinstance(part, ast.Constant) else "\0" for part in f_string.values)


def _lines_holding(texts: Iterable[str], source: list[str], literal: ast.expr) -> list[int]:
    """Search the literal's source for the plain start of each text, which no escape can have changed."""
    segment = "".join(source[literal.lineno - 1 : literal.end_lineno])
    numbers, position = [], 0
    for text in texts:
        start = re.split(r"""[^ -~]|[\\'"{}]""", text)[0]
        found = segment.find(start, position)
        position = position if found < 0 else found + len(start)
        numbers.append(literal.lineno + segment.count("\n", 0, position))
    return numbers
