"""Make any text safe to show, and short enough."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from pylit.report.failure.model import Part, Place, Range, Row

ROW_LIMIT = 400
ELLIPSIS = "..."
_FIRST_LINES, _LAST_LINES = 9, 3
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")


def decode(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")


def printable(text: str) -> str:
    """Spell out what would act on a terminal or would not be seen: controls, stray bytes, odd spaces."""
    return text if text.isprintable() else "".join(c if c.isprintable() else _spelt(c) for c in text)


def _spelt(character: str) -> str:
    is_stray_byte = "\udc80" <= character <= "\udcff"
    return f"\\x{ord(character) & 0xFF:02x}" if is_stray_byte else ascii(character)[1:-1]


def brief(text: str, limit: int = ROW_LIMIT) -> str:
    return printable(text[:limit]) + (ELLIPSIS if len(text) > limit else "")


def output_lines(output: str) -> list[str]:
    """A tool's output without its colours. The lines are not yet printable."""
    return [line.removesuffix("\r") for line in _COLOUR.sub("", output).rstrip().split("\n")]


def excerpt(label: str, output: str) -> list[Row]:
    """The start of a tool's output, where a compiler names the fault, and the end, where a traceback does."""
    lines = output_lines(output) if output.strip() else []
    if (left_out := len(lines) - _FIRST_LINES - _LAST_LINES) > 1:
        lines[_FIRST_LINES:-_LAST_LINES] = [f"{ELLIPSIS} {left_out} more lines {ELLIPSIS}"]
    return [
        Row("" if number else label, [Part(brief(line[: ROW_LIMIT + 1].expandtabs()))])
        for number, line in enumerate(lines)
    ]


def marked(text: str, marks: Iterable[Range] = ()) -> list[Part]:
    """`marks` are in order and do not overlap."""
    parts, position = [], 0
    for start, end in marks:
        parts += [Part(text[position:start]), Part(text[start:end], True)]
        position = end
    clipped = clip([*parts, Part(text[position:])], ROW_LIMIT)
    return [Part(printable(part.text), part.is_marked) for part in clipped]


def clip(parts: Sequence[Part], width: int) -> list[Part]:
    """At most `width` characters, chosen so that the first mark is among them."""
    length = sum(len(part.text) for part in parts)
    first = next((number for number, part in enumerate(parts) if part.is_marked), 0)
    focus = sum(len(part.text) for part in parts[:first])
    start = 0 if focus < width * 2 // 3 else max(0, min(focus - width // 3, length - width))
    before, after = ELLIPSIS if start else "", ELLIPSIS if length > start + width else ""
    low, high = start + len(before), start + width - len(after)
    kept, offset = [Part(before)], 0
    for text, is_marked in parts:
        kept.append(Part(text[max(0, low - offset) : max(0, high - offset)], is_marked))
        offset += len(text)
    kept.append(Part(after))
    runs = groupby((part for part in kept if part.text), key=lambda part: part.is_marked)
    return [Part("".join(part.text for part in run), is_marked) for is_marked, run in runs]


def short_path(path: str) -> str:
    """Relative to the working directory, if it is inside that."""
    return os.path.normpath(path).removeprefix(os.path.join(os.getcwd(), ""))


def place_of(path: str, line: int = 0) -> Place:
    shown = brief(short_path(path))
    return Place(f"{shown}:{line}" if line else shown, path, line)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"
