"""What tells one of LLVM's update scripts from another."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from pylit_authoring.update.checks import Check
from pylit_authoring.update.escaping import Escaper, finish
from pylit_authoring.update.marker import Settings
from pylit_authoring.update.style import NOTHING, Place, Style


class Body(NamedTuple):
    """What one block of checks is about: a function, or the globals of one kind."""

    name: str
    lines: Sequence[str]
    """As the tool printed them."""
    head: Sequence[str]
    patterns: Sequence[str]
    """Escaped, scrubbed and filtered, with their indentation. Values still have their own names."""


class Known(NamedTuple):
    """The variables that a new block has to go by."""

    globals: Mapping[str, str]
    """Those that earlier blocks define, by the name of their value."""
    former: Sequence[Check]
    """The checks that it replaces. Their variables keep their names."""
    place: Place


class Separator(Enum):
    """Where a function's blocks of checks get an empty comment."""

    AFTER = auto()
    BETWEEN = auto()
    NOWHERE = auto()


class Script:
    style: Style
    """Reads the output that the script is for."""
    separator = Separator.AFTER
    name_in_label = NOTHING
    preamble = NOTHING
    """Matches a check that belongs to the LABEL after it."""
    own_regexes = NOTHING
    """Matches each `{{regex}}` that the script writes. Any other is a person's."""

    def __init__(self, settings: Settings, escaper: Escaper) -> None:
        self.settings, self._escaper = settings, escaper

    def recognises(self, output: str) -> bool:
        return self.style.recognises(output)

    def bodies(self, lines: Sequence[str]) -> Iterator[Body]:
        """In the order of the output. Globals are named HEAD or TAIL, by where their checks go."""
        raise NotImplementedError

    def agreed(self, bodies: Sequence[Body]) -> Body | None:
        """The body to check if several runs share a prefix. None if they differ too much."""
        first = bodies[0]
        return first if all((x.head, x.patterns) == (first.head, first.patterns) for x in bodies) else None

    def checks(self, body: Body, known: Known) -> list[Check]:
        raise NotImplementedError

    def places(self, source: Sequence[str], names: Sequence[str]) -> dict[str, Place]:
        """In LLVM IR, after the first line of a function and the comments that follow it."""
        places = self.style.places_of(names, source)
        for name, (line, lead) in places.items():
            if lead.strip() == ";" and not source[line - 1].startswith("body:"):
                line = next(n for n in range(line, 0, -1) if source[n - 1].startswith("define "))
                while line < len(source) and source[line].lstrip()[:1] in ("", ";"):
                    line += 1
                places[name] = Place(line, lead)
        return places

    def escaped(self, line: str) -> str:
        text = line.strip(" \t")
        pattern = finish(self._escaper.escape(text))
        for regex in self.settings.replace_value_regex:
            pattern = regex.sub(lambda found: "{{" + found.re.pattern + "}}", pattern)
        return line[: len(line) - len(line.lstrip(" \t"))] + pattern if text else ""

    def filtered(self, patterns: Sequence[str]) -> list[str]:
        return [patterns[index] for index in self.settings.filtered(patterns)]

    def consecutive(self, patterns: Sequence[str], starts_loose: bool = False) -> list[Check]:
        """A NEXT for each line, but a plain check after a blank one. Under a filter all are plain."""
        checks = []
        is_loose = starts_loose
        for pattern in patterns:
            if pattern and self.settings.filters:
                checks.append(indented("", 2, pattern))
            elif pattern:
                checks.append(indented("", 7, pattern) if is_loose else indented("-NEXT", 2, pattern))
            is_loose = not pattern
        return checks


def indented(suffix: str, margin: int, pattern: str) -> Check:
    """A check whose pattern keeps its indentation, after a margin of so many blanks."""
    text = pattern.lstrip()
    return Check(suffix, text, margin=" " * margin + pattern[: len(pattern) - len(text)])
