"""Arguments that come as text: FILECHECK_OPTS and `@file`."""

from __future__ import annotations

import codecs
import os
import re

from .errors import MAX_NESTING, NO_CHECK_FILE, UsageError

# Unlike in a shell, a backslash escapes within either kind of quotes, and a quote may stay open.
_QUOTED = r"""'(?:\\.|[^'])*'?|"(?:\\.|[^"])*"?"""
_WORD = re.compile(rf"(?:\\.|{_QUOTED}|[^ \t\r\n])+", re.S)
_PIECE = re.compile(r"""\\(.)|'((?:\\.|[^'])*)'?|"((?:\\.|[^"])*)"?""", re.S)


def split_words(text: str) -> list[str]:
    return [unquoted for word in _WORD.findall(text) if (unquoted := _PIECE.sub(_unquote, word))]


def _unquote(piece: re.Match[str]) -> str:
    return piece[1] or re.sub(r"\\(.)", r"\1", piece[2] or piece[3] or "", flags=re.S)


def expand_response_files(args: list[str], cwd: str, within: tuple[str, ...] = ()) -> list[str]:
    """Replace each `@file` by the words in that file. If there is no such file, it stays as it is."""
    expanded = []
    for arg in args:
        path = os.path.abspath(os.path.join(cwd, arg[1:]))
        if not (arg.startswith("@") and os.path.exists(path)):
            expanded.append(arg)
            continue
        if path in within or len(within) > MAX_NESTING:
            raise UsageError(f"recursive expansion of: '{path}'\n{NO_CHECK_FILE}")
        # As an argument, a word ends at its first NUL.
        words = [word.partition("\0")[0] for word in split_words(_read_response_file(path))]
        expanded += expand_response_files(words, cwd, (*within, path))
    return expanded


def _read_response_file(path: str) -> str:
    try:
        with open(path, "rb") as file:
            data = file.read()
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            return data.decode("utf-16")
    except OSError as error:
        raise UsageError(f"cannot not open file '{path}': {error.strerror}\n{NO_CHECK_FILE}") from None
    except UnicodeError:
        raise UsageError(f"Could not convert UTF16 to UTF8\n{NO_CHECK_FILE}") from None
    return data.decode("utf-8-sig", "surrogateescape")
