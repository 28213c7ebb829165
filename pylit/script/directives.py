"""Read a test file's directives: RUN, DEFINE, REDEFINE, REQUIRES, UNSUPPORTED, XFAIL and the rest."""

from __future__ import annotations

import os
import re
import stat
import sys
from collections.abc import Iterator, Sequence

from pylit.script import features

KEYWORDS = ("RUN:", "XFAIL:", "REQUIRES:", "UNSUPPORTED:", "ALLOW_RETRIES:", "END.", "DEFINE:", "REDEFINE:")

_ENCODING = sys.getfilesystemencoding()  # A command's arguments then get the very bytes of the file.
_LINE_NUMBER = re.compile(r"%\(line(?: *([+-]) *(\d{1,18}))?\)")


class ScriptError(ValueError):
    """The test file is malformed, which makes the test UNRESOLVED."""

    def __init__(self, cause: str, line: int = 0, keyword: str = "") -> None:
        """With a `keyword`, the message also names the directive. Line 0 is the file as a whole."""
        super().__init__(f"{cause}\nin {keyword} directive on test line {line}" if keyword else cause)
        self.cause = cause
        self.line = line


class Step:
    """A RUN, DEFINE or REDEFINE directive, joined with its continuation lines."""

    __slots__ = ("first_line", "keyword", "last_line", "text")

    def __init__(self, keyword: str, line: int, text: str) -> None:
        self.keyword = keyword
        self.first_line = self.last_line = line
        self.text = text

    @property
    def is_continued(self) -> bool:
        return self.text.endswith("\\")

    @property
    def location(self) -> str:
        if self.first_line == self.last_line:
            return f"at line {self.first_line}"
        return f"from line {self.first_line} to {self.last_line}"

    def extend(self, line: int, text: str) -> None:
        self.last_line = line
        if self.keyword == "RUN:":
            self.text = self.text[:-1] + text
        elif text.strip():
            self.text = f"{self.text[:-1].rstrip()} {text.lstrip()}"
        else:
            raise ValueError("Substitution's continuation is empty")

    def definition(self) -> tuple[str, str]:
        """The name and value of a DEFINE or REDEFINE."""
        name, equals, value = self.text.partition("=")
        if not equals:
            raise ValueError("Substitution's definition does not contain '='")
        if not re.fullmatch(r"%\{[_a-zA-Z][-_:0-9a-zA-Z]*\}", name.strip()):
            raise ValueError(
                f"Substitution name '{name.strip()}' is malformed as it must start with '%{{', it must end "
                "with '}', and the rest must start with a letter or underscore and contain only "
                "alphanumeric characters, hyphens, underscores, and colons"
            )
        return name.strip(), value.strip()


class Script:
    """All that a test file's directives say."""

    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.conditions: dict[str, list[str]] = {"REQUIRES:": [], "UNSUPPORTED:": [], "XFAIL:": []}
        self.retries: list[int] = []

    def add(self, line: int, keyword: str, text: str) -> None:
        """Take in one directive line."""
        try:
            if keyword in self.conditions:
                add_conditions(self.conditions[keyword], text, allow_star=keyword == "XFAIL:")
            elif keyword == "ALLOW_RETRIES:":
                self.retries.append(parse_integer(text))
            else:
                add_step(self.steps, line, keyword, text)
        except ValueError as error:
            raise ScriptError(str(error), line, keyword) from None

    def validate(self, needs_run_line: bool = True) -> None:
        if needs_run_line and not any(step.keyword == "RUN:" for step in self.steps):
            raise ScriptError("Test has no 'RUN:' line")
        for step in self.steps:
            if step.is_continued:
                cause = f"Test has unterminated '{step.keyword}' directive (with '\\') {step.location}"
                raise ScriptError(cause, step.first_line)
        for keyword, items in self.conditions.items():
            if items and items[-1].endswith("\\"):
                raise ScriptError(f"Test has unterminated '{keyword}' lines (with '\\')")
        if len(self.retries) > 1:
            raise ScriptError("Test has more than one ALLOW_RETRIES lines")


def read_source(path: str) -> bytes:
    try:
        if stat.S_ISFIFO(os.stat(path).st_mode):  # Opening it would wait for a writer.
            raise ScriptError(f"Cannot read {path}: it is a FIFO")
        with open(path, "rb") as file:
            source = file.read()
    except OSError as error:
        raise ScriptError(f"Cannot read {path}: {error.strerror}") from None
    # Also where only a part of the file is, as after PowerShell's `>>`. Those lines would silently not run.
    if b"\0" in source and source.replace(b"\0", b"").count(b"RUN:") > source.count(b"RUN:"):
        raise ScriptError(f"Test has a 'RUN:' line that cannot be read: {path} is saved as UTF-16, not UTF-8")
    # With bare CRs the whole file would be one line, and all but its first command would be lost.
    return source if b"\n" in source.rstrip() else source.replace(b"\r", b"\n")


def parse_script(source: bytes, needs_run_line: bool = True) -> Script:
    script = Script()
    for line, keyword, text in scan(source, KEYWORDS):
        if keyword != "END.":
            script.add(line, keyword, text)
        elif not text:
            break
    script.validate(needs_run_line)
    return script


def scan(source: bytes, keywords: Sequence[str], trim: str | None = None) -> Iterator[tuple[int, str, str]]:
    """Each line that holds a keyword: its number, the first keyword on it, and the text after that.

    The text loses all white space at its end, or only the characters of `trim`.
    """
    # `bytes.find` for each keyword is many times faster than one regex with alternatives.
    found = []
    for keyword in keywords:
        needle = keyword.encode()
        position = source.find(needle)
        while position >= 0:
            found.append((position, position + len(needle), keyword))
            position = source.find(needle, position + 1)
    line, counted, line_end = 1, 0, -1
    for start, end, keyword in sorted(found):
        if start > line_end:
            line += source.count(b"\n", counted, start)
            counted, line_end = start, source.find(b"\n", end) % (len(source) + 1)
            yield line, keyword, source[end:line_end].decode(_ENCODING, "surrogateescape").rstrip(trim)


def add_step(steps: list[Step], line: int, keyword: str, text: str) -> None:
    """Start a step, or continue the last."""
    if "%(line" in text:
        text = _LINE_NUMBER.sub(lambda found: str(line + int(found[1] + found[2] if found[1] else 0)), text)
    if steps and steps[-1].keyword == keyword and steps[-1].is_continued:
        steps[-1].extend(line, text)
    else:
        steps.append(Step(keyword, line, text))
    if keyword != "RUN:" and not steps[-1].is_continued:
        steps[-1].definition()


def add_conditions(items: list[str], text: str, allow_star: bool = True) -> None:
    """Add a line's comma-separated feature expressions."""
    new = [item.strip() for item in text.split(",") if item.strip()]
    if new and items and items[-1].endswith("\\"):
        new[0] = items.pop()[:-1] + new[0]
    for item in new:
        if not item.endswith("\\") and not (allow_star and item == "*"):
            features.evaluate(item, ())
    items += new


def parse_integer(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise ValueError(f"INTEGER parser requires the input to be an integer (got {text})") from None
