"""Expand a command's words when it is about to run: `$(...)`, globs and `%{readfile:...}`."""

from __future__ import annotations

import os
import re
from collections.abc import Callable

from pylit.shell.syntax import CommandList, Part, Word, word_text
from pylit.tools.context import ShellState, UsageError

READFILE = r"%\{readfile:([^}]*)\}"


def expand(word: Word, state: ShellState, output_of: Callable[[CommandList], str]) -> list[str]:
    if isinstance(word, str):
        return [word]
    fields: list[list[Part]] = [[]]
    for part in word:
        if part.command is None:
            fields[-1].append(part)
        elif part.quoted:
            fields[-1].append(Part(output_of(part.command), quoted=True))
        else:
            for number, piece in enumerate(re.split(r"[ \t\r\n]+", output_of(part.command))):
                fields += [[]] * (number > 0)
                fields[-1] += [Part(piece, quoted=True)] * bool(piece)
    return [name for field in fields if field for name in _matching_files(field, state.cwd)]


def _matching_files(parts: list[Part], cwd: str) -> list[str]:
    """As in lit, matches are absolute paths, and a pattern that matches nothing stands for itself."""
    if not any(not part.quoted and ("*" in part.text or "?" in part.text) for part in parts):
        return [word_text(parts)]
    import glob

    pattern = "".join(glob.escape(part.text) if part.quoted else part.text for part in parts)
    return sorted(glob.glob(os.path.join(glob.escape(cwd), pattern))) or [word_text(parts)]


def read_files(argument: str, state: ShellState) -> str:
    if "%{readfile:" not in argument:
        return argument
    return re.sub(READFILE, lambda found: file_text(found[1], state), argument)


def file_text(name: str, state: ShellState) -> str:
    try:
        with state.open(name, "rb") as file:
            return os.fsdecode(file.read())
    except FileNotFoundError:
        raise UsageError(
            f"File specified in readfile substitution does not exist: {state.path(name)}"
        ) from None
    except OSError as error:
        raise UsageError(
            f"Cannot read {state.path(name)} for a readfile substitution: {error.strerror}"
        ) from None
