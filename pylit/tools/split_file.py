"""`split-file`: write each `#--- NAME` part of a file to a file of its own, as LLVM's does."""

from __future__ import annotations

import codecs
import errno
import os
import re
import stat
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from pylit import system
from pylit.tools.context import ToolContext
from pylit.tools.files import make_folders

_SEPARATOR = re.compile(rb"^(?:.|//)--- (.*?)(?:\r?\n|\Z)", re.MULTILINE)

_HELP = """\
OVERVIEW: Split input into multiple parts separated by regex '^(.|//)--- ' and extract the part specified by \
'^(.|//)--- <part>'

USAGE: split-file [options] filename directory

OPTIONS:

Generic Options:

  --help             - Display available options
  --version          - Display the version of this program

split-file Options:

  --leading-lines    - Preserve line numbers
  --no-leading-lines - Don't preserve line numbers (default)
"""
_BOOLEANS = {"true": True, "1": True, "": True, "false": False, "0": False}


class SplitPart(NamedTuple):
    """What `split-file` writes to the file `name`: the bytes from `start` to `end`."""

    name: str
    separator: str
    line: int
    """The separator's."""
    start: int
    end: int

    def path_in(self, folder: str) -> str:
        return os.path.normpath(os.path.join(folder, self.name.lstrip("/")))


def split_parts(text: bytes) -> Iterator[SplitPart]:
    # As in LLVM, the lines end at a NUL byte, but a part that has begun by then runs to the end of the file.
    lines = text.partition(b"\0")[0]
    separators = list(_separators(lines))
    is_last_empty = bool(separators) and separators[-1].end() == len(lines)
    ends = [*(match.start() for match in separators[1:]), len(lines if is_last_empty else text)]
    line, position = 1, 0
    for match, end in zip(separators, ends, strict=False):
        line += text.count(b"\n", position, match.start())
        position = match.start()
        separator = system.as_text(text[position : match.end(1)])
        yield SplitPart(system.as_text(match[1]), separator, line, match.end(), end)


def _separators(text: bytes) -> Iterator[re.Match[bytes]]:
    """To find the dashes first is many times as fast as to try the regex everywhere."""
    position = 0
    while (dashes := text.find(b"--- ", position)) >= 0:
        if separator := _SEPARATOR.match(text, text.rfind(b"\n", 0, dashes) + 1):
            yield separator
        position = text.find(b"\n", dashes) + 1 or len(text)


def knows_flags(arguments: Sequence[str], env: Mapping[str, str], cwd: str) -> bool:
    """Whether ours answers as LLVM's would. The help and the version are each program's own."""
    flags = (argument for argument in arguments if argument.startswith(("-", "@")))
    return all(flag in ("-", "--leading-lines", "--no-leading-lines") for flag in flags)


def split_file(context: ToolContext) -> int:
    operands: list[str] = []
    leading_lines = False
    arguments = iter(context.argv[1:])
    for argument in arguments:
        flag, _, value = argument.partition("=")
        if argument == "--":
            operands += arguments
        elif argument == "-" or not argument.startswith("-"):
            operands.append(argument)
        elif flag in ("--leading-lines", "--no-leading-lines") and value.lower() in _BOOLEANS:
            # As in LLVM, --no-leading-lines only states the default.
            leading_lines = _BOOLEANS[value.lower()] if flag == "--leading-lines" else leading_lines
        elif flag in ("-h", "--help", "--help-hidden", "--help-list", "--help-list-hidden"):
            context.stdout.write(_HELP.encode())
            return 0
        elif flag == "--version":
            context.stdout.write(b"split-file (pylit), compatible with LLVM 22\n")
            return 0
        else:
            return context.fail_for_flag(
                f"split-file: Unknown command line argument '{argument}'.  Try: 'split-file --help'"
            )
    if len(operands) > 2:
        return context.fail(
            "split-file: Too many positional arguments specified!\n"
            "Can specify at most 2 positional arguments: See: split-file --help"
        )
    source, folder = [*operands, "", ""][:2]
    if not source:
        return _error(context, "input filename is not specified")
    if not folder:
        return _error(context, "output directory is not specified")
    try:
        return _split(context, source, folder, leading_lines)
    except OSError as error:
        return _error(context, f"{source}: {error.strerror}")


def _split(context: ToolContext, source: str, folder: str, leading_lines: bool) -> int:
    text = context.read(source)
    root = context.path(folder)
    if os.path.exists(root) and not (os.path.isfile(root) or os.path.isdir(root)):
        return _error(context, f"{folder}: output cannot be a special file")
    try:  # As in LLVM, a file, a link or an empty folder makes way. That fails for `.`.
        (os.rmdir if stat.S_ISDIR(os.lstat(root).st_mode) else os.unlink)(root)
    except OSError as error:
        if error.errno not in (errno.ENOENT, errno.ENOTEMPTY, errno.EEXIST):
            return _error(context, f"{folder}: {error.strerror}")
    if text.startswith(codecs.BOM_UTF8) and _SEPARATOR.match(text.removeprefix(codecs.BOM_UTF8)):
        context.fail(f"{source}:1: warning: a byte order mark hides this separator, as it does from LLVM")
    parts = list(split_parts(text))
    problems = list(_check_names(parts))
    for line, problem in problems:
        context.fail(f"{source}:{line}: error: {problem}")
    if len(problems) == len(parts):
        is_hidden = _SEPARATOR.search(re.sub(rb"\r\n?", b"\n", text.partition(b"\0")[0]))
        cause = ": its lines end in bare carriage returns" if is_hidden else ""
        return _error(context, f"{source}: no part separator was found{cause}")
    if problems:
        return 1
    newline = _line_ending(text) if leading_lines else b""
    for part in parts:
        path = os.path.join(root, part.name.lstrip("/"))
        make_folders(os.path.dirname(path), context.state.umask, 0o770)
        blank_lines = part.line if text.endswith(b"\n", 0, part.start) else part.line - 1
        context.write(path, newline * blank_lines + text[part.start : part.end])
    return 0


def _line_ending(text: bytes) -> bytes:
    """As in LLVM, the first carriage return decides, even a stray one."""
    found = re.search(rb"\r\n|\n\r(?!\n)|\r", text)
    return found[0] if found else b"\n"


def _check_names(parts: list[SplitPart]) -> Iterator[tuple[int, str]]:
    seen = set()
    for part in parts:
        if not part.name:
            yield part.line, "empty part name"
        elif part.name != part.name.strip(" \t\r\v\f"):
            yield part.line, "part name cannot have leading or trailing space"
        elif part.name in seen:
            yield part.line, f"'{part.separator}' occurs more than once"
        seen.add(part.name)


def _error(context: ToolContext, message: str) -> int:
    return context.fail(f"split-file: error: {message}")
