"""`--update-tests` for a test that fails in `diff`: the actual output becomes the reference."""

from __future__ import annotations

import os
from collections.abc import Sequence
from getopt import GetoptError
from typing import NamedTuple

from pylit.calls import Call
from pylit.execution.attempt import temp_paths
from pylit.files import replace_file
from pylit.results import Result
from pylit.suite.test import Test
from pylit.tools.diff import parse_arguments
from pylit.tools.split_file import split_parts


class _Slice(NamedTuple):
    """The part of `container` that `split-file` wrote to a file."""

    container: str
    name: str
    leading_lines: bool


def diff_test_updater(result: Result, test: Test, commands: Sequence[str]) -> str | None:
    """What was done about the failure, or None if it is not `diff`'s."""
    calls = result.trace.calls if result.trace else []
    if not calls or not (files := _compared_files(calls[-1])):
        return None
    first, second = files
    try:
        slices = _slices(calls)
        ranks = [_rank(path, slices, temp_paths(test)[1] + ".tmp") for path in (first, second)]
        if ranks[0] == ranks[1]:
            return f"update-diff-test: could not deduce source and target from {first} and {second}"
        actual, reference = (first, second) if ranks[0] < ranks[1] else (second, first)
        with open(actual, "rb") as file:
            content = file.read()
        if part := slices.get(reference):
            return f"update-diff-test: {_replace_slice(part, actual, content)}"
        replace_file(reference, content)
    except OSError as error:
        return f"update-diff-test: could not update: {error}"
    return f"update-diff-test: copied {actual} to {reference}"


def _compared_files(call: Call) -> list[str] | None:
    """Those of a `diff` that found them different. A reference that does not exist yet counts."""
    if call.argv[0] != "diff" or call.is_negated or call.own_status not in (1, 2):
        return None
    try:
        flags, operands = parse_arguments(call.argv[1:])
    except GetoptError:
        return None
    files = [call.path(name) for name in operands]
    if len(files) != 2 or "-" in operands or "-r" in flags or any(map(os.path.isdir, files)):
        return None
    # `diff` says nothing on stderr about files that it could compare.
    return None if call.stderr.size and all(map(os.path.exists, files)) else files


def _slices(calls: Sequence[Call]) -> dict[str, _Slice]:
    """By the path that each was written to."""
    slices = {}
    for call in calls:
        operands = [call.path(word) for word in call.argv[1:] if not word.startswith("-")]
        if call.name == "split-file" and len(operands) == 2:
            container, folder = operands
            with open(container, "rb") as file:
                for part in split_parts(file.read()):
                    slices[part.path_in(folder)] = _Slice(
                        container, part.name, "--leading-lines" in call.argv
                    )
    return slices


def _rank(path: str, slices: dict[str, _Slice], temp_prefix: str) -> tuple[bool, bool, bool]:
    """Of two files, the one that ranks higher is the reference."""
    return path.endswith(".expected"), not path.startswith(os.path.normpath(temp_prefix)), path in slices


def _replace_slice(target: _Slice, actual: str, content: bytes) -> str:
    with open(target.container, "rb") as file:
        text = file.read()
    part = next(part for part in split_parts(text) if part.name == target.name)
    place = f"slice {target.name} in {target.container}"
    head, tail = text[: part.start], text[part.end :]
    # `split-file` could not give such content back, and the slices after it would change.
    if target.leading_lines or any(split_parts(content)) or (tail and content[-1:] not in b"\n"):
        return f"could not copy {actual} to {place}: split-file would not reproduce it"
    replace_file(target.container, head + (b"" if head.endswith(b"\n") else b"\n") + content + tail)
    return f"copied {actual} to {place}"
