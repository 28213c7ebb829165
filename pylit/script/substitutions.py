"""Turn a script's steps into commands, by applying DEFINE, REDEFINE, `%if` and the substitutions."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import Any

from pylit.calls import Command
from pylit.script import conditionals, paths
from pylit.script.directives import ScriptError, Step
from pylit.shell import lexer, quoting

MAX_COMMAND_LENGTH = 1 << 24

_PATH_NAME = re.compile(r"%(?:/et|[/:]?[sSptT]|basename_t|\{[-/:\w]+\})")

# lit substitutes in `%dbg(RUN: at line 1) COMMAND`. So a pattern such as " clang " finds a blank before the
# command, even in `RUN:clang` and in each later round, and `^` never matches there.
_END_OF_LABEL = ") "

Substitution = tuple[str, Any]
"""A regex, and the text that replaces it, or a `SubstituteCaptures`."""


class PathText(str):
    """A replacement that is a path: it is taken literally, and stays one word."""

    __slots__ = ()


class Expander:
    """Substitutions apply in order, each to the result of those before it; the test's paths come last."""

    def __init__(
        self,
        substitutions: Iterable[Substitution],
        features: Collection[str],
        recursion_limit: int | None = None,
        test_paths: paths.Paths | None = None,
        dialect: lexer.Dialect = lexer.LIT,
    ) -> None:
        self.substitutions = list(substitutions)
        self._features = features
        self._recursion_limit = recursion_limit
        self._paths = test_paths
        self._dialect = dialect

    def commands(self, steps: Iterable[Step]) -> list[Command]:
        commands = []
        for step in steps:
            try:
                if step.keyword == "RUN:":
                    label = f"RUN: at line {step.first_line}"
                    commands.append(Command(label, self.expand(step.text, is_labelled=True), step.first_line))
                else:
                    self._define(step)
            except ValueError as error:
                raise ScriptError(f"ValueError: {error}", step.first_line, step.keyword) from None
        return commands

    def expand(self, line: str, is_labelled: bool = False) -> str:
        lead = _END_OF_LABEL if is_labelled else ""
        result = self._once(lead + line)
        if self._recursion_limit is not None:
            previous, rounds = (lead + line).strip(), 0
            while result != previous and rounds < self._recursion_limit:
                previous, result, rounds = result, self._once(result), rounds + 1
            if result != previous:
                raise ValueError(
                    f"Recursive substitution of '{line}' did not complete "
                    f"in the provided recursion limit ({self._recursion_limit})"
                )
        return quoting.restore(result.removeprefix(lead.strip()).lstrip(), self._dialect)

    def _once(self, line: str) -> str:
        line = line.replace("%%", quoting.PERCENT)
        if "%if " in line:
            line = conditionals.resolve(line, self._features)
        for pattern, replacement in self.substitutions:
            literal = _literal_part(pattern)
            if literal in line:
                line = _replace(pattern, replacement, line, self._dialect).replace("%%", quoting.PERCENT)
        return _PATH_NAME.sub(self._path, line).strip()

    def _path(self, name: re.Match[str]) -> str:
        value = None if self._paths is None else self._paths.get(name[0])
        return name[0] if value is None else quoting.protect(value, self._dialect)

    def _define(self, step: Step) -> None:
        name, value = step.definition()
        entry = (name, value)
        if self._paths and name in paths.NAMES and all(name != known for known, _ in self.substitutions):
            self.substitutions.append((name, PathText(self._paths.get(name))))
        holders = [n for n, (pattern, _) in enumerate(self.substitutions) if name in str(pattern)]
        existing = "".join(f"\nExisting pattern: {self.substitutions[n][0]}" for n in holders)
        here = f"'{step.keyword}' directive {step.location}"
        if step.keyword == "DEFINE:":
            if holders:
                raise ValueError(
                    f"Substitution whose pattern contains '{name}' is already defined before {here}{existing}"
                )
            self.substitutions.insert(0, entry)
        elif not holders:
            raise ValueError(f"No substitution for '{name}' is defined before {here}")
        elif len(holders) > 1:
            raise ValueError(
                f"Multiple substitutions whose patterns contain '{name}' are defined before {here}{existing}"
            )
        elif self.substitutions[holders[0]][0] != name:
            raise ValueError(
                f"Existing substitution whose pattern contains '{name}' does not have the pattern "
                f"specified by {here}\nExpected pattern: {name}{existing}"
            )
        else:
            self.substitutions[holders[0]] = entry


@lru_cache(maxsize=4096)
def _literal_part(pattern: Any) -> str:
    """Text that every match of the pattern holds, or "". It spares most lines most of a suite's regexes."""
    if not isinstance(pattern, str):
        return ""
    # A name, perhaps between word boundaries and lookarounds, which is how tool substitutions are written.
    guards = r"(?:\\b|\(\?<?[!=](?:\\.|[^()\\\[]|\((?:\\.|[^()\\\[])*\))*\))*"
    found = re.fullmatch(rf"{guards}((?:[-\w%/:=@ ]|\\[-+.b]|\{{(?![\d,])|\}})+){guards}", pattern)
    return found[1].replace(r"\b", "").replace("\\", "") if found else ""


@lru_cache(maxsize=4096)
def _compiled(pattern: Any) -> re.Pattern[str]:
    return re.compile(pattern)


def _replace(pattern: Any, replacement: Any, line: str, dialect: lexer.Dialect) -> str:
    text = os.fspath(replacement) if isinstance(replacement, os.PathLike) else replacement
    text = quoting.protect(text, dialect) if isinstance(text, PathText) else text
    if isinstance(text, bytes) or not hasattr(text, "replace"):
        raise ValueError(f"cannot substitute {text!r} for {pattern!r}: it is not a string")
    try:
        if isinstance(text, str) and pattern == _literal_part(pattern):
            line = line.replace(pattern, text)
        else:
            # A backslash is text, except in a `SubstituteCaptures`, whose `replace` changes nothing.
            line = _compiled(pattern).sub(str(text.replace("\\", "\\\\")), line)
    except (re.error, IndexError) as error:
        raise ValueError(f"cannot substitute {str(replacement)!r} for {pattern!r}: {error}") from None
    if len(line) > MAX_COMMAND_LENGTH:
        raise ValueError(f"substitution makes the command longer than {MAX_COMMAND_LENGTH} characters")
    return line
