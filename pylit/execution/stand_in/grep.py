"""What a call of grep looks for, if its flags are among those that only select lines by a pattern."""

from __future__ import annotations

import os
import re
from getopt import GetoptError, gnu_getopt
from typing import NamedTuple

from pylit.execution.stand_in.wording import Wording, of_regex, of_text

# In a basic regex these are text, and operators after a backslash: the reverse of an extended one.
_REVERSED = re.compile(rb"\\?[(){}|+?]|\\.")
_GNU_ESCAPE = re.compile(rb"\\[a-zA-Z<>]|\\.")


class Search(NamedTuple):
    wordings: list[Wording]
    ignores_case: bool
    only_counts: bool


def understood(arguments: list[str]) -> Search | None:
    try:
        options, operands = gnu_getopt(arguments, "EFace:hiqswx")
    except GetoptError:
        return None
    flags = {flag for flag, _ in options}
    given = [value for flag, value in options if flag == "-e"]
    given, files = (given, operands) if given else (operands[:1], operands[1:])
    if len(files) > 1:
        return None  # It would put their names before the lines.
    wordings = []
    for pattern in os.fsencode("\n".join(given)).split(b"\n"):
        wordings += of_text(pattern) if "-F" in flags else of_regex(_as_posix(pattern, "-E" in flags))
    return Search(wordings, "-i" in flags, "-c" in flags)


def _as_posix(pattern: bytes, is_extended: bool) -> bytes:
    """An extended regex that matches at least what the pattern does."""
    if not is_extended:
        pattern = _REVERSED.sub(_reverse, pattern)
    return _GNU_ESCAPE.sub(lambda found: b"(.*)" if re.search(rb"[\w<>]", found[0]) else found[0], pattern)


def _reverse(found: re.Match[bytes]) -> bytes:
    if len(found[0]) == 1:
        return b"\\" + found[0]
    return found[0][1:] if found[0][1:] in b"(){}|+?" else found[0]
