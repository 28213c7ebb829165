"""The calls of FileCheck in a test's RUN lines, found without running them."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import pyfilecheck
from pylit import TestScript

_PROGRAM = re.compile(r"(?:py)?filecheck(?:-\d+)?(?:\.exe)?", re.IGNORECASE)


class Call(NamedTuple):
    program: str
    options: pyfilecheck.Options
    check_path: str
    line: int
    may_fail: bool
    """It is negated, or the test goes on when it fails."""


def find_calls(script: TestScript) -> list[Call]:
    """Raises `ScriptError`."""
    calls = []
    cwd = os.path.dirname(script.output_folder)
    for argv, line, may_fail in script.invocations:
        if argv[0] in ("cd", "pushd") and len(argv) == 2:
            cwd = os.path.join(cwd, argv[1])
        at = _command_index(argv)
        if at < len(argv) and _PROGRAM.fullmatch(os.path.basename(argv[at])):
            options = read_options(argv[at + 1 :], script.test.config.environment, cwd)
            if options is not None:
                path = os.path.normpath(os.path.join(cwd, options.check_file))
                negated = not {"not", "!"}.isdisjoint(argv[:at])
                calls.append(Call(argv[at], options, path, line, may_fail or negated))
    return calls


def read_options(arguments: Sequence[str], env: Mapping[str, str], cwd: str) -> pyfilecheck.Options | None:
    """None unless FileCheck would go on to read a check file."""
    try:
        options = pyfilecheck.parse_command_line(arguments, env, cwd)
        options.validate()
    except pyfilecheck.UsageError:
        return None
    return options if options.check_file else None


def _command_index(argv: Sequence[str]) -> int:
    """Where the command starts, after `not`, `env` and their arguments."""
    index = 0
    while index < len(argv):
        word = argv[index]
        if os.path.basename(word) not in ("not", "!", "env") and not (
            index and ("=" in word or word[:1] == "-")
        ):
            break
        index += 2 if word == "-u" else 1
    return index


def is_made_by_test(path: str, script: TestScript) -> bool:
    return path.startswith(script.output_folder + os.sep)


class Part(NamedTuple):
    """What `split-file` writes to the file `name`: the bytes from `start` to `end`."""

    name: str
    start: int
    end: int

    def in_place(self, source: bytes) -> bytes:
        """Its text, after enough empty lines to keep its line numbers."""
        return b"\n" * source.count(b"\n", 0, self.start) + source[self.start : self.end]


def split_parts(source: bytes) -> Iterator[Part]:
    separators = list(re.finditer(rb"^(?:.|//)--- (\S.*?)\r?$\n?", source, re.MULTILINE))
    ends = [*(separator.start() for separator in separators[1:]), len(source)]
    for separator, end in zip(separators, ends, strict=False):
        yield Part(os.path.normpath(os.fsdecode(separator[1])), separator.end(), end)


def part_named(path: str, source: bytes) -> Part | None:
    """The part of a test that `split-file` would write to `path`."""
    parts = [part for part in split_parts(source) if path.endswith(os.sep + part.name)]
    return max(parts, key=lambda part: len(part.name), default=None)
