"""Expand a command's words when it is about to run: `$(...)`, globs and `%{readfile:...}`."""

from __future__ import annotations

import os
import re
from collections.abc import Callable

from pylit import system
from pylit.shell.lexer import Dialect, Part, Word, word_text
from pylit.tools.context import ShellState, UsageError

READFILE = r"%\{readfile:([^}]*)\}"

OutputOf = Callable[[Part], str]
"""What a command substitution stands for."""


def expand(word: Word, cwd: str, dialect: Dialect, output_of: OutputOf) -> list[str]:
    if isinstance(word, str):
        return [word]
    fields: list[list[Part]] = [[]]
    for part in word:
        if part.tokens is None:
            fields[-1].append(part)
        elif part.quote:
            fields[-1].append(Part(output_of(part), '"'))
        else:
            for number, piece in enumerate(re.split(r"[ \t\r\n]+", output_of(part))):
                if number:
                    fields.append([])
                if piece:
                    fields[-1].append(Part(piece, '"'))
    return [name for field in fields if field for name in _matching_files(field, cwd, dialect)]


def expand_whole(word: Word, output_of: OutputOf) -> str:
    """As for an assignment: one word, and no glob."""
    if isinstance(word, str):
        return word
    return "".join(part.text if part.tokens is None else output_of(part) for part in word)


def is_glob(parts: list[Part]) -> bool:
    return any(not part.quote and ("*" in part.text or "?" in part.text) for part in parts)


def _matching_files(parts: list[Part], cwd: str, dialect: Dialect) -> list[str]:
    """A pattern that matches nothing stands for itself. In lit's shell, matches are absolute paths."""
    if not is_glob(parts):
        return [word_text(parts)]
    import glob

    pattern = "".join(glob.escape(part.text) if part.quote else part.text for part in parts)
    if dialect.is_bash:  # In the C locale it matches and sorts bytes.
        found = sorted(glob.glob(os.fsencode(pattern), root_dir=os.fsencode(cwd)))
        return list(map(os.fsdecode, found)) or [word_text(parts)]
    return sorted(glob.glob(os.path.join(glob.escape(cwd), pattern))) or [word_text(parts)]


def read_files(argument: str, state: ShellState) -> str:
    if "%{readfile:" not in argument:
        return argument
    return re.sub(READFILE, lambda found: file_text(found[1], state), argument)


def file_text(name: str, state: ShellState) -> str:
    try:
        with state.open(name, "rb") as file:
            content = file.read()
    except FileNotFoundError:
        raise UsageError(
            f"File specified in readfile substitution does not exist: {state.path(name)}"
        ) from None
    except OSError as error:
        raise UsageError(
            f"Cannot read {state.path(name)} for a readfile substitution: {error.strerror}"
        ) from None
    if b"\0" in content:
        raise UsageError(f"Cannot use {state.path(name)} for a readfile substitution: it holds a NUL byte")
    return with_plain_newlines(system.as_text(content))


def with_plain_newlines(text: str) -> str:
    """As lit sees a file or a program's output, which it reads in text mode."""
    return text.replace("\r\n", "\n").replace("\r", "\n")
