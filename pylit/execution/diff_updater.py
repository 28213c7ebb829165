"""`--update-tests` for a test that fails in `diff`: the actual output becomes the reference."""

from __future__ import annotations

import glob
import os
import re
from collections.abc import Sequence
from getopt import GetoptError
from itertools import takewhile
from typing import NamedTuple

from pylit.calls import Call
from pylit.execution.attempt import temp_paths
from pylit.files import replace_file
from pylit.script.directives import KEYWORDS, scan
from pylit.suite.test import Test
from pylit.tools.diff import parse_arguments
from pylit.tools.split_file import split_parts

_READ_NO_INPUT = ("chmod", "cmp", "diff", "echo", "FileCheck", "ls", "rm", "test", "touch")
_OUTPUT_FLAGS = ("-o=", "--output=", "of=")
_IGNORE_LINE_ENDS = frozenset({"--strip-trailing-cr", "-b", "-w"})


class _Slice(NamedTuple):
    """The part of `container` that `split-file` wrote to a file."""

    container: str
    name: str
    leading_lines: bool


def update_reference(calls: Sequence[Call], test: Test) -> str | None:
    """What was done about the failure, or None if it is not `diff`'s."""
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
        part = slices.get(reference)
        if objection := (None if part else _objection(reference, test)) or _other_use(reference, calls):
            return f"update-diff-test: could not copy {actual} to {reference}: {objection}"
        content = _with_line_ends_of(part.container if part else reference, content, calls[-1])
        if part:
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


def _objection(reference: str, test: Test) -> str | None:
    """Why the file must not be written, though it stands where a reference would."""
    if not os.path.exists(reference):
        is_pattern = glob.has_magic(reference.removeprefix(os.path.dirname(test.getSourcePath())))
        return "no file matches that pattern" if is_pattern else None
    if not os.path.isfile(reference):
        return "it is not a regular file"
    if os.path.samefile(reference, test.getSourcePath()):
        return "it is the test itself"
    return "it is another test" if _is_test(os.path.realpath(reference), test) else None


def _other_use(reference: str, calls: Sequence[Call]) -> str | None:
    """A test that expects its input back unchanged would lose it, and then pass on what was left."""
    for call in calls:
        words = call.argv[1:-1] if call.name in ("cp", "mv") else call.argv[1:]
        names = [word for flag, word in zip(["", *words], words, strict=False) if flag != "-o"]
        names += [piece for word in names for piece in word.split()]  # as in the script of `sh -c`
        names += [word.partition("=")[2] for word in names if not word.startswith(_OUTPUT_FLAGS)]
        is_read = reference in map(call.path, [*names, call.stdin_file or ""])
        if is_read and call.name == "diff" and call.own_status == 0:
            return f"the diff on line {call.line} found it right"
        if is_read and call.name not in _READ_NO_INPUT:
            return f"it is the input of {call.name} on line {call.line}"
    return None


def _is_test(path: str, beside: Test) -> bool:
    suffixes = beside.config.suffixes or {os.path.splitext(beside.getSourcePath())[1]}
    way = path.removeprefix(beside.suite.source_root).split(os.sep)
    if not path.endswith(tuple(suffixes)) or not {*beside.config.excludes, "Output"}.isdisjoint(way):
        return False
    with open(path, "rb") as file:
        return b"RUN:" in file.read()


def _with_line_ends_of(path: str, content: bytes, diff: Call) -> bytes:
    """A file keeps its own, unless they are part of what is compared."""
    if _IGNORE_LINE_ENDS.isdisjoint(parse_arguments(diff.argv[1:])[0]) or not os.path.exists(path):
        return content
    with open(path, "rb") as file:
        ending = re.search(rb"\r?\n", file.readline())
    return re.sub(rb"(?<!\r)\r?\n", ending[0], content) if ending else content


def _replace_slice(target: _Slice, actual: str, content: bytes) -> str:
    with open(target.container, "rb") as file:
        text = file.read()
    part = next(part for part in split_parts(text) if part.name == target.name)
    place = f"slice {target.name} in {target.container}"
    head, tail = text[: part.start], text[part.end :]
    # `split-file` could not give such content back, and the slices after it would change.
    hides_the_rest = tail and (content[-1:] not in b"\n" or b"\0" in content)
    if target.leading_lines or any(split_parts(content)) or hides_the_rest:
        return f"could not copy {actual} to {place}: split-file would not reproduce it"
    updated = head + (b"" if head.endswith(b"\n") else b"\n") + content + tail
    if _directives(updated) != _directives(text):
        return f"could not copy {actual} to {place}: that would change the test's own directives"
    replace_file(target.container, updated)
    return f"copied {actual} to {place}"


def _directives(source: bytes) -> list[tuple[str, str]]:
    found = ((keyword, text) for _, keyword, text in scan(source, KEYWORDS))
    return list(takewhile(lambda each: each != ("END.", ""), found))
