"""How one compiler's expected diagnostics are written, and how it reports those that are wrong."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

NO_DIAGNOSTICS = "no-diagnostics"
"""The severity of a comment that says that none are expected."""


class Expectation(NamedTuple):
    """One directive in a comment. Lines and columns count from 1."""

    prefix: str
    severity: str
    text: str
    is_regex: bool
    place: str
    """What follows `@`, such as `+1`; or nothing."""
    times: str
    """Such as `2` or `1+`; or nothing."""
    line: int
    column: int
    origin: int
    """The line at which its comment starts. The compiler counts from there."""
    target: int | None
    """The line of this file that it is about. None if it is about another file, or any line."""
    found: re.Match[str]
    comment: tuple[int, int]
    """The offsets of its whole comment."""


class Missing(NamedTuple):
    """A diagnostic that was expected, and not given. `path` and `line` are those of its comment."""

    path: str
    line: int
    severity: str
    text: str
    target: int | None = None
    """The line that it was expected at, if the report says."""
    seen_as: str = ""
    """The severity that it came with instead, if the report gives no more than that."""


class Seen(NamedTuple):
    """A diagnostic that was given, and not expected. With no place, `path` is empty and `line` is 0."""

    path: str
    line: int
    severity: str
    message: str


class Report(NamedTuple):
    missing: Sequence[Missing] = ()
    """One that was expected twice more than it was given is here twice."""
    seen: Sequence[Seen] = ()
    lacks_directives: bool = False
    """The compiler wants at least a `no-diagnostics` comment."""

    def __bool__(self) -> bool:
        return bool(self.missing or self.seen or self.lacks_directives)


class Dialect(ABC):
    directive: re.Pattern[str]
    """Finds a directive of any prefix in a comment, with the groups `prefix`, `severity` and `text`.

    It may have the groups `regex` (as for `-re`), `place` (after `@`) and `times`. Without `times`, one
    directive stands for all the diagnostics of its line that it matches.
    """
    comment = re.compile(r"//.*")
    """Finds a comment. A match in which the group `code` takes part, such as a string, is passed over."""
    opener = "//"
    """Starts a new comment."""
    prefers_own_line = False
    """Where a test has no example to follow, a new comment goes above its line and not at the end of it."""
    has_regexes = False
    """Whether `write` can give a directive in whose text `{{.*}}` is a regex."""
    below = ""
    """The place that means the next line without a directive, if there is one."""
    anywhere = ""
    """The place that accepts a diagnostic in another file, if there is one."""
    nowhere = ""
    """The place of a diagnostic that has none."""
    refusals = re.compile(r"(?!)")
    """Finds a message that tells of a fault in the test or the machine, and must not come to be expected."""

    @abstractmethod
    def prefixes(self, argv: Sequence[str]) -> Sequence[str]:
        """Those of the comments that this command checks. None, if it is no such command."""

    @abstractmethod
    def report(self, stderr: str) -> Report:
        """Paths are as the compiler prints them. For standard input, that is `<stdin>`."""

    def ignores(self, argv: Sequence[str], severity: str) -> bool:
        """Whether this command is silent about unexpected diagnostics of that severity."""
        return False

    def write(self, prefix: str, severity: str, text: str, is_regex: bool, place: str, times: str) -> str:
        if severity == NO_DIAGNOSTICS:
            return f"{prefix}-{severity}"
        name = f"{prefix}-{severity}-re" if is_regex else f"{prefix}-{severity}"
        return " ".join(filter(None, [f"{name}@{place}" if place else name, times, "{{" + text + "}}"]))

    def named_places(self, source: str, origins: Sequence[int]) -> Mapping[tuple[int, str], int]:
        """For places that are no numbers: from an origin (or 0, for any) and the place, to its line."""
        return {}

    def comments(self, source: str) -> Iterator[re.Match[str]]:
        return (found for found in self.comment.finditer(source) if not found.groupdict().get("code"))

    def read(self, source: str) -> list[Expectation]:
        """The directives of all prefixes, in order."""
        starts = [0, *(found.end() for found in re.finditer("\n", source))]
        directives = [
            (bisect_right(starts, comment.start()), comment, found)
            for comment in self.comments(source)
            for found in self.directive.finditer(source, *comment.span())
        ]
        named = self.named_places(source, [origin for origin, _, _ in directives])
        expectations = []
        for origin, comment, found in directives:
            parts = found.groupdict(default="")
            place, line = parts.get("place", ""), bisect_right(starts, found.start())
            target = named.get((origin, place)) or named.get((0, place))
            if re.fullmatch(r"[-+]\d{1,9}|", place):
                target = origin + int(place or 0)
            elif re.fullmatch(r"\d{1,9}", place):
                target = int(place)
            expectations.append(
                Expectation(
                    parts["prefix"],
                    parts["severity"],
                    parts["text"],
                    bool(parts.get("regex")),
                    place,
                    parts.get("times", ""),
                    line,
                    found.start() - starts[line - 1] + 1,
                    origin,
                    target,
                    found,
                    comment.span(),
                )
            )
        return expectations
