"""The calls of FileCheck in a test's RUN lines, found without running them."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import pyfilecheck
import pylit
from pylit import SplitPart, TestScript, split_parts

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
    for call in script.plan().calls:
        if is_filecheck(call) and (options := read_options(call.argv[1:], call.env, call.cwd)):
            path = call.path(options.check_file)
            calls.append(Call(call.argv[0], options, path, call.line, call.may_fail or call.is_negated))
    return calls


def is_filecheck(call: pylit.Call) -> bool:
    return bool(_PROGRAM.fullmatch(call.name))


def read_options(arguments: Sequence[str], env: Mapping[str, str], cwd: str) -> pyfilecheck.Options | None:
    """None unless FileCheck would go on to read a check file."""
    try:
        options = pyfilecheck.parse_command_line(arguments, env, cwd)
        options.validate()
    except pyfilecheck.UsageError:
        return None
    return options if options.check_file else None


def is_made_by_test(path: str, script: TestScript) -> bool:
    return path.startswith(script.output_folder + os.sep)


def in_place(part: SplitPart, source: bytes) -> bytes:
    """The part's text, after enough empty lines to keep its line numbers."""
    return b"\n" * part.line + source[part.start : part.end]


def part_named(path: str, source: bytes) -> SplitPart | None:
    """The part of a test that `split-file` would write to `path`."""
    parts = _parts_by_path(source)
    endings = (path[index:] for index, character in enumerate(path) if character == os.sep)
    return next((parts[ending] for ending in endings if ending in parts), None)


@lru_cache(maxsize=1)
def _parts_by_path(source: bytes) -> dict[str, SplitPart]:
    return {part.path_in(os.sep): part for part in reversed(list(split_parts(source))) if part.name}
