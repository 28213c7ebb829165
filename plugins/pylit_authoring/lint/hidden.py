"""Directives that look right in an editor, and that lit or FileCheck never reads."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from pylit import TestScript
from pylit_authoring.findings import Finding, ReportedFile
from pylit_authoring.lint.lookalikes import LOOKALIKES, name_of, plain
from pylit_authoring.text import counted, encode

_KEYWORD = re.compile("|".join(keyword for keyword in TestScript.KEYWORDS if keyword.endswith(":")))
_AFTER_BARE_CR = re.compile(rf"(?:{_KEYWORD.pattern})[^\r\n]*\r(?!\n).*?({_KEYWORD.pattern}).*".encode())
_WORD_AND_COLON = re.compile(rf"(?<![-\w])[A-Za-z][-\w{LOOKALIKES}]*[:\uff1a]", re.ASCII)


def stray_ends(script: TestScript, file: ReportedFile) -> Iterator[Finding]:
    """lit stops at any line that ends in `END.`, and takes only the first keyword of a line."""
    for index, (line, keyword, text) in enumerate(script.directives):
        if keyword != "END.":
            continue
        written = file.lines[line - 1]
        column = written.index(keyword) + 1
        fix = "reword the line, or write 'END' without its full stop"
        if text:
            if lost := _KEYWORD.search(text):
                yield Finding(line, column, "stray-end", f"'END.' hides the '{lost[0]}' on its line", fix)
            continue
        dropped = sum(later != "END." for _, later, _ in script.directives[index:])
        # Standing alone, it is meant.
        if dropped and re.search(r"\w", written[: column - 1].removeprefix("REM ").removeprefix("dnl ")):
            message = f"lit stops reading at this 'END.', and drops {counted(dropped, 'later directive')}"
            yield Finding(line, column, "stray-end", message, fix)
        return


def bare_returns(path: str) -> Iterator[Finding]:
    """It reads the file itself: pylit mends a test that has no other line ends, but lit does not."""
    source = Path(path).read_bytes()
    if b"\r" not in source:
        return
    for found in _AFTER_BARE_CR.finditer(source):
        line = source.count(b"\n", 0, found.start()) + 1
        column = found.start(1) - source.rfind(b"\n", 0, found.start())
        message = (
            f"to lit a bare CR ends no line, so '{found[1].decode()}' is part of the directive before it"
        )
        yield Finding(line, column, "hidden-character", message, "end the line with LF or CRLF")


def disguised(file: ReportedFile, is_directive: Callable[[str], bool]) -> Iterator[Finding]:
    """Directives with a character in them that cannot be seen, or that only looks like a dash or a colon."""
    if file.source.isascii():
        return
    for line, text in enumerate(file.lines, 1):
        for found in () if text.isascii() else _WORD_AND_COLON.finditer(text):
            meant = plain(found[0]).replace(" ", "")
            if is_directive(meant[:-1]):
                if odd := next((character for character in found[0] if not character.isascii()), None):
                    message = f"'{meant}' has {name_of(odd)} in it, so the line is ignored"
                    column = len(encode(text[: found.start()])) + 1
                    yield Finding(line, column, "hidden-character", message, f"write '{meant}'")
                break
