"""`diff`, with the flags, output and messages of lit's."""

from __future__ import annotations

import os
import re
from getopt import GetoptError, gnu_getopt

from pylit.tools.context import ToolContext


def parse_arguments(arguments: list[str]) -> tuple[dict[str, str], list[str]]:
    """The flags with their values, and the operands. Raises `GetoptError`."""
    flags, operands = gnu_getopt(arguments, "bwruI:U:", ["strip-trailing-cr"])
    return dict(flags), operands


def diff(context: ToolContext) -> int:
    try:
        flags, operands = parse_arguments(context.argv[1:])
    except GetoptError as error:
        return context.fail_for_flag(f"Unsupported: 'diff': {error}")
    if not re.fullmatch(r"\+?[0-9]{1,18}", flags.get("-U", "3")):
        return context.fail_for_flag(f"Error: invalid '-U' argument: {flags['-U']}")
    if len(operands) != 2:
        return context.fail_for_flag("Error: missing or extra operand")
    if "-r" in flags and "-" in operands:
        return context.fail_for_flag("Error: cannot recursively compare '-'")
    left, right = (name if name == "-" else context.path(name) for name in operands)
    try:
        comparison = _Comparison(context, flags)
        same = comparison.trees(left, right) if "-r" in flags else comparison.files(left, right)
    except re.error as error:
        return context.fail_for_flag(f"Error: invalid '-I' argument: {flags['-I']}: {error}")
    except BrokenPipeError:
        raise
    except OSError as error:
        return context.fail(f"Error: 'diff' command failed, {error}")
    return 0 if same else 1


class _Comparison:
    """Its methods write the differences, and tell whether there were none."""

    def __init__(self, context: ToolContext, flags: dict[str, str]) -> None:
        self._context = context
        self._flags = flags
        self._ignored = re.compile(flags["-I"]) if "-I" in flags else None

    def files(self, left: str, right: str) -> bool:
        contents = self._context.read(left), self._context.read(right)
        if contents[0] == contents[1]:
            return True
        old, new = map(self._lines, contents)
        if old == new:
            return True
        import difflib

        unified = "-u" in self._flags or "-U" in self._flags or not all(map(_is_text, contents))
        render = difflib.unified_diff if unified else difflib.context_diff
        for line in render(old, new, left, right, n=int(self._flags.get("-U", 3))):
            raw = line.encode(errors="surrogateescape")
            self._context.stdout.write(raw.decode(errors="backslashreplace").encode())
        return False

    def _lines(self, content: bytes) -> list[str]:
        lines = re.findall(r"[^\n]*\n|[^\n]+", content.decode(errors="surrogateescape"))
        if self._ignored:
            lines = [line for line in lines if not self._ignored.match(line)]
        if "--strip-trailing-cr" in self._flags:
            lines = [line.replace("\r\n", "\n") for line in lines]
        if "-w" in self._flags or "-b" in self._flags:
            gap = "" if "-w" in self._flags else " "
            lines = [gap.join(line.split()) + "\n" for line in lines]
        return lines

    def trees(self, left: str, right: str) -> bool:
        same = True
        # An entry is a pair of paths to compare, or a line to print in its turn.
        pending: list[tuple[str, str] | str] = [(left, right)]
        while pending:
            entry = pending.pop()
            if isinstance(entry, str):
                self._context.stdout.write(os.fsencode(entry) + b"\n")
                same = False
            elif all(map(os.path.isdir, entry)):
                pending += reversed(_pair_entries(*entry))
            elif any(map(os.path.isdir, entry)):
                old, new = entry
                pending.append(f"File {old} is a {_kind(old)} while file {new} is a {_kind(new)}")
            else:
                same &= self.files(*entry)
        return same


def _pair_entries(left: str, right: str) -> list[tuple[str, str] | str]:
    in_left, in_right = set(os.listdir(left)), set(os.listdir(right))
    return [
        (os.path.join(left, name), os.path.join(right, name))
        if name in in_left and name in in_right
        else f"Only in {left if name in in_left else right}: {name}"
        for name in sorted(in_left | in_right)
    ]


def _kind(path: str) -> str:
    if os.path.isdir(path):
        return "directory"
    return "regular file" if os.path.getsize(path) else "regular empty file"


def _is_text(content: bytes) -> bool:
    try:
        content.decode()
    except UnicodeDecodeError:
        return False
    return True
