"""`--update-tests` for a test that fails in `diff`: the actual output becomes the reference."""

from __future__ import annotations

import os
import shlex
from collections.abc import Iterator, Sequence
from getopt import GetoptError
from typing import TYPE_CHECKING, NamedTuple

from pylit.files import replace_file
from pylit.suite.shtest import temp_paths
from pylit.tools.diff import parse_arguments
from pylit.tools.split_file import find_parts

if TYPE_CHECKING:
    from pylit.results import Result
    from pylit.suite.test import Test

_EXECUTED = "# executed command: "


class _Call(NamedTuple):
    argv: list[str]
    cwd: str

    def path(self, name: str) -> str:
        return os.path.normpath(os.path.join(self.cwd, name))


class _Slice(NamedTuple):
    """The part of `container` that `split-file` wrote to a file."""

    container: str
    name: str
    leading_lines: bool


def diff_test_updater(result: Result, test: Test, commands: Sequence[str]) -> str | None:
    """What was done about the failure, or None if it is not `diff`'s."""
    calls = list(_calls(result.output, os.path.dirname(test.getExecPath())))
    if not calls or calls[-1].argv[0] != "diff" or _is_misuse(result.output.rpartition("\n" + _EXECUTED)[2]):
        return None
    try:
        flags, operands = parse_arguments(calls[-1].argv[1:])
    except GetoptError:
        return None
    if len(operands) != 2 or "-" in operands or "-r" in flags:
        return None
    first, second = map(calls[-1].path, operands)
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


def _is_misuse(report: str) -> bool:
    """Whether `diff` failed without comparing. A reference that does not exist yet is created."""
    return "\n# .---command stderr" in report and "No such file" not in report


def _calls(transcript: str, cwd: str) -> Iterator[_Call]:
    """The commands that ran, each with its working directory."""
    stack: list[str] = []
    for line in transcript.split("\n"):
        if not line.startswith(_EXECUTED):
            continue
        try:
            call = _Call(shlex.split(line.removeprefix(_EXECUTED)), cwd)
        except ValueError:  # An argument holds a newline.
            call = _Call([""], cwd)
        yield call
        if call.argv[0] in ("cd", "pushd") and len(call.argv) == 2:
            stack += [cwd] if call.argv[0] == "pushd" else []
            cwd = call.path(call.argv[1])
        elif call.argv[0] == "popd" and stack:
            cwd = stack.pop()


def _slices(calls: Sequence[_Call]) -> dict[str, _Slice]:
    """By the path that each was written to."""
    slices = {}
    for call in calls:
        operands = [call.path(word) for word in call.argv[1:] if not word.startswith("-")]
        if os.path.basename(call.argv[0]) == "split-file" and len(operands) == 2:
            container, folder = operands
            with open(container, "rb") as file:
                for part in find_parts(file.read()):
                    path = os.path.normpath(os.path.join(folder, part.name.lstrip("/")))
                    slices[path] = _Slice(container, part.name, "--leading-lines" in call.argv)
    return slices


def _rank(path: str, slices: dict[str, _Slice], temp_prefix: str) -> tuple[bool, bool, bool]:
    """Of two files, the one that ranks higher is the reference."""
    return path.endswith(".expected"), not path.startswith(os.path.normpath(temp_prefix)), path in slices


def _replace_slice(target: _Slice, actual: str, content: bytes) -> str:
    with open(target.container, "rb") as file:
        text = file.read()
    part = next(part for part in find_parts(text) if part.name == target.name)
    place = f"slice {target.name} in {target.container}"
    head, tail = text[: part.start], text[part.end :]
    # `split-file` could not give such content back, and the slices after it would change.
    if target.leading_lines or any(find_parts(content)) or (tail and content[-1:] not in b"\n"):
        return f"could not copy {actual} to {place}: split-file would not reproduce it"
    replace_file(target.container, head + (b"" if head.endswith(b"\n") else b"\n") + content + tail)
    return f"copied {actual} to {place}"
