"""A failure's explanation as plain data. It is bounded in size, and all its text is printable."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

Range = tuple[int, int]


class Part(NamedTuple):
    text: str
    is_marked: bool = False


class Row(NamedTuple):
    """One quoted line, under a label such as `input 12`."""

    label: str
    parts: Sequence[Part]
    is_expectation: bool = False


class Place(NamedTuple):
    shown: str = ""
    """`file:line` as it is printed, or whatever stands for that."""
    path: str = ""
    line: int = 0


NOWHERE = Place()


class Finding(NamedTuple):
    place: Place
    headline: str
    rows: Sequence[Row] = ()
    notes: Sequence[str] = ()


class Link(NamedTuple):
    """The characters from `start` to `end` of one line of the input."""

    line: int
    start: int
    end: int


class ListedCheck(NamedTuple):
    line: int
    """0 for one that --implicit-check-not added."""
    text: str
    status: str
    """passed, failed or skipped."""
    links: Sequence[Link]
    """What it matched; if it failed, what it was compared with."""
    captures: Sequence[str]


class Listing(NamedTuple):
    """The checks and the input, to be shown side by side. Either may be an excerpt."""

    check_file: str
    checks: Sequence[ListedCheck]
    check_count: int
    lines: Sequence[tuple[int, str]]
    line_count: int


class Culprit(NamedTuple):
    """The tool to look at."""

    command: str
    """For a shell, with the stages that feed it."""
    argv: Sequence[str]
    cwd: str
    env: dict[str, str]
    stdin_file: str | None
    feed: str
    """A shell command that writes its input, or nothing."""


class Diagnosis(NamedTuple):
    findings: Sequence[Finding]
    """Causes come before their effects."""
    listing: Listing | None = None
    is_abridged: bool = False
    """It had a listing, for which the report had no room."""
    run_line: Place = NOWHERE
    saved_input: str = ""
    """The file that holds what FileCheck read."""
    culprit: Culprit | None = None
