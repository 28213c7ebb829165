"""`echo`. Suites rely on three dialects: bash's, lit's own, and in lit's pipelines the system's."""

from __future__ import annotations

import re
import sys

from pylit.tools.context import ToolContext

_NAMED = {"a": "\a", "b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t", "v": "\v", "\\": "\\"}
_LIT_NAMED = {**_NAMED, "'": "'", '"': '"'}
_SYSTEM_NAMED = {**_NAMED, "e": "\x1b"}
_BASH_NAMED = {**_SYSTEM_NAMED, "E": "\x1b"}

_LIT_ESCAPE = (
    r"\\(?:([0-7]{1,3})|(x[0-9a-fA-F]{1,2}|u[0-9a-fA-F]{4}|U00(?:0[0-9a-fA-F]|10)[0-9a-fA-F]{4})|(.))"
)
_SYSTEM_ESCAPE = rb"\\(?:(0?[0-7]{1,3})|x([0-9a-fA-F]{1,2})|(.))"
_BASH_ESCAPE = rb"\\(?:(0[0-7]{0,3})|x([0-9a-fA-F]{1,2})|(.))"


def echo(context: ToolContext) -> int:
    return _echo(context, (_SYSTEM_ESCAPE, _SYSTEM_NAMED) if context.state.in_pipeline else None)


def bash_echo(context: ToolContext) -> int:
    return _echo(context, (_BASH_ESCAPE, _BASH_NAMED))


def _echo(context: ToolContext, dialect: tuple[bytes, dict[str, str]] | None) -> int:
    """No `dialect` is lit's."""
    words = context.argv[1:]
    newline, escapes = True, False
    while words and (_is_system_flag(words[0]) if dialect else words[0] in ("-n", "-e")):
        for letter in words.pop(0)[1:]:
            if letter == "n":
                newline = False
            else:
                escapes = letter == "e"
    ending = b"\n" if newline else b""
    if not escapes:
        output = _as_written(" ".join(words)) + ending
    elif dialect:
        output = _expand_bytes(_as_written(" ".join(words)), ending, *dialect)
    else:
        output = b" ".join(map(_expand_as_lit, words)) + ending
    context.stdout.write(output)
    return 0


def _as_written(text: str) -> bytes:
    """A stray byte of the RUN line comes back as it was, which with `os.fsencode` it would not on Windows."""
    return text.encode(sys.getfilesystemencoding(), "surrogateescape")


def _is_system_flag(word: str) -> bool:
    return len(word) > 1 and word[0] == "-" and not word[1:].strip("neE")


def _expand_as_lit(word: str) -> bytes:
    """Python's escapes: a number is a code point, which is written in UTF-8."""

    def expand(match: re.Match[str]) -> str:
        octal, hexadecimal, letter = match.groups()
        if letter:
            return _LIT_NAMED.get(letter, match[0])
        code = int(octal, 8) if octal else int(hexadecimal[1:], 16)
        return match[0] if 0xD800 <= code <= 0xDFFF else chr(code)

    return _as_written(re.sub(_LIT_ESCAPE, expand, word))


def _expand_bytes(text: bytes, ending: bytes, escape: bytes, named: dict[str, str]) -> bytes:
    r"""GNU's and bash's escapes: a number is a byte, and `\c` ends the output."""
    output = bytearray()
    position = 0
    for match in re.finditer(escape, text):
        output += text[position : match.start()]
        position = match.end()
        octal, hexadecimal, letter = match.groups()
        if letter == b"c":
            return bytes(output)
        if letter:
            output += named.get(chr(letter[0]), "").encode() or match[0]
        else:
            output.append(int(octal, 8) & 0xFF if octal else int(hexadecimal, 16))
    return bytes(output) + text[position:] + ending
