"""How to read a tool's output: where its functions are, which lines to check, which names to capture.

A plugin's `pylit_update_styles` hook gives subclasses of `Style`.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

NOTHING = re.compile(r"(?!)")
HEAD, TAIL = "<head>", "<tail>"
"""The names of the sections before the first function and after the last."""


def title(name: str) -> str:
    """How to speak of a section."""
    return {HEAD: "the output", TAIL: "the end of the output"}.get(name, f"the function '{name}'")


def numbered(names: Iterable[str]) -> Iterator[str]:
    """What each function goes by. Where names repeat, as in the parts of a split input: f, f#2, f#3."""
    seen: Counter[str] = Counter()
    for name in names:
        seen[name] += 1
        yield name if seen[name] == 1 else f"{name}#{seen[name]}"


class Value(NamedTuple):
    """A name in a line that may change for no good reason, such as `%5`. Checks capture it."""

    start: int
    end: int
    sigil: str
    """What the name starts with. Where it is defined, as a block label is, the line may leave this out."""
    name: str
    variable: str
    """What to call its capture."""
    regex: str = ".*"
    """Matches the name."""
    captures_sigil: bool = False
    """`[[X:%.*]]` and not `%[[X:.*]]`."""
    is_global: bool = False
    """It means the same in every function."""

    @property
    def identity(self) -> str:
        return self.sigil + self.name


class Function(NamedTuple):
    """Lines of the output, by index: it takes up `start` to `end`, and `head` names it."""

    name: str
    start: int
    head: int
    end: int
    label: tuple[int, int]
    """The columns of the head that make its LABEL."""

    def moved(self, lines: int) -> Function:
        return self._replace(start=self.start + lines, head=self.head + lines, end=self.end + lines)


class Place(NamedTuple):
    """Checks go after this line of the test, and start with this comment sign."""

    line: int
    lead: str


def numbered_as_placed(labels: Sequence[tuple[str, int]], places: Mapping[str, Place]) -> list[str]:
    """As `numbered`, for the names in LABELs, with their lines. One that has no checks yet is passed over."""
    counted = list(numbered(name for name, _ in labels))
    namesakes: dict[str, list[str]] = {}
    for name in places:
        namesakes.setdefault(name.partition("#")[0], []).append(name)
    placed = []
    for (name, line), fallback in zip(labels, counted, strict=True):
        below = (each for each in namesakes.get(name, ()) if places[each].line >= line)
        placed.append(next(below, fallback))
    return placed if len(set(placed)) == len(placed) else counted


class Need(Enum):
    """When a line of the output gets a check. One that has a check already keeps it."""

    ALWAYS = auto()
    AT_FIRST = auto()  # when its section gets its first checks
    IF_CAPTURED = auto()  # when it defines a value that an earlier check has captured
    NEVER = auto()


class Line(NamedTuple):
    text: str
    checked: str
    """The start of `text` that a new check covers."""
    need: Need


class Section(NamedTuple):
    name: str
    lines: list[Line]
    head: int | None = None
    label: tuple[int, int] = (0, 0)


class Style:
    function = NOTHING
    """Matches the line that starts a function, up to the end of its LABEL or around a group `label`.

    The group `name` is the function's name.
    """
    function_end = NOTHING
    """Matches the line after a function's body. Without it, a function lasts until the next."""
    body_start = NOTHING
    """Finds the label of a function's first block. The lines between its head and that are not checked."""
    before_function = NOTHING
    """Finds a line that belongs to the function after it, in the output or in a check."""
    name_in_label = NOTHING
    """Finds the group `name` in the text of a LABEL."""
    notable = re.compile("")
    """Matches the lines outside functions that are worth a check."""
    message = NOTHING
    """Matches what the tool says beside its result, such as an error. It is checked wherever it stands."""
    tail = NOTHING
    """Matches the lines that follow all functions, and define values that those use."""
    comment = NOTHING
    """Finds the end of a line that is left unchecked."""
    incidental = NOTHING
    """Finds the end of a line that new checks may leave out, if runs that must share them disagree."""
    checks_signature = False
    """Whether the rest of a function's head is checked, after its LABEL."""
    extensible = NOTHING
    """Finds the end of a line that could go on to mean something else, as 1 does in 10. It is anchored."""
    checks_blank_lines = True
    anchors_lines = False
    """Whether a check must match its whole line, and no other lines may come before or after."""

    def recognises(self, output: str) -> bool:
        return any(map(self.function.match, output.split("\n")))

    def values(self, line: str) -> list[Value]:
        """The names in a line, from left to right."""
        return []

    def fixed_names(self, lines: Sequence[str]) -> Collection[str]:
        """The identities of the values that are better written out than captured."""
        return ()

    def places(self, source: Sequence[str]) -> dict[str, Place]:
        """Where each function's checks belong among the lines of the test. The others go at its end."""
        return {}

    def places_of(self, names: Sequence[str], source: Sequence[str]) -> dict[str, Place]:
        """As `places`, for a style that needs the names of the functions that the tool printed."""
        return self.places(source)

    def functions(self, lines: Sequence[str]) -> Iterator[Function]:
        heads = [(n, found) for n, line in enumerate(lines) if (found := self.function.match(line))]
        limits = [*(head for head, _ in heads[1:]), len(lines)]
        for (head, found), limit in zip(heads, limits, strict=False):
            indent = len(lines[head]) - len(lines[head].lstrip())
            ends = (n for n in range(head + 1, limit) if self.function_end.match(lines[n], indent))
            start = head - 1 if head and self.before_function.search(lines[head - 1]) else head
            label = found.span("label") if "label" in found.re.groupindex else (indent, found.end())
            yield Function(found["name"], start, head, next(ends, limit), label)

    def sections(self, lines: Sequence[str]) -> list[Section]:
        """All the lines, cut into the head, the functions and the tail."""
        functions = list(self.functions(lines))
        after = functions[-1].end if functions else 0
        tail = next((n for n in range(after, len(lines)) if self.tail.match(lines[n])), len(lines))
        cuts = [*(function.start for function in functions), tail]
        outside = Need.AT_FIRST if functions else Need.ALWAYS
        sections = [Section(HEAD, [self.outside(line, outside) for line in lines[: cuts[0]]])]
        for function, limit in zip(functions, cuts[1:], strict=True):
            own = self.function_lines(lines, function, limit)
            sections.append(Section(function.name, own, function.head - function.start, function.label))
        return [*sections, Section(TAIL, [self._line(line, Need.IF_CAPTURED) for line in lines[tail:]])]

    def essentials(self, section: Section) -> Section:
        """The section with nothing incidental left to check."""
        lines = []
        for line in section.lines:
            found = self.incidental.search(line.checked)
            checked = line.checked[: found.start()] if found else line.checked
            lines.append(Line(line.text, checked, Need.NEVER if found and not checked else line.need))
        return section._replace(lines=lines)

    def function_lines(self, lines: Sequence[str], function: Function, limit: int) -> list[Line]:
        _, start, head, end, _ = function
        first_block = next((n for n in range(head + 1, end) if self.body_start.search(lines[n])), None)
        body = first_block or head + 1
        found = [self._line(lines[n], Need.ALWAYS if n == head else Need.NEVER) for n in range(start, body)]
        found += [
            self._line(lines[n], Need.AT_FIRST if n == first_block else Need.ALWAYS) for n in range(body, end)
        ]
        for n in range(end, limit):
            closes = n == end and lines[n].strip() == "}"
            found.append(self._line(lines[n], Need.AT_FIRST) if closes else self.outside(lines[n]))
        return found

    def outside(self, text: str, need: Need = Need.AT_FIRST) -> Line:
        return self._line(text, need if self.notable.match(text) else Need.NEVER)

    def _line(self, text: str, need: Need) -> Line:
        if need is not Need.ALWAYS and self.message.match(text):
            return Line(text, text, Need.ALWAYS)
        comment = self.comment.search(text)
        checked = text[: comment.start()] if comment else text
        if not checked.strip() and (comment or not self.checks_blank_lines):
            return Line(text, text, Need.NEVER)
        return Line(text, checked, need)


class PlainText(Style):
    """For output that no other style recognises."""

    anchors_lines = True
