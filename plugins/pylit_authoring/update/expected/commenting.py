"""Change the directives in a test's comments, and no code. Those that count lines stay right."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from pylit_authoring.diagnostics import Dialect, Expectation
from pylit_authoring.text import BOM
from pylit_authoring.update.expected.wording import Phrase
from pylit_authoring.update.refusal import NotUpdated

# A comment after one of these would be part of a message, or be skipped with the lines that follow.
_TAKES_NO_COMMENT = re.compile(r"\s*#\s*(?:if|el|endif|error|warning|line|include|import|\d)")


class Wish(NamedTuple):
    """A directive as it is to be."""

    prefix: str
    severity: str
    phrase: Phrase
    place: int | str | None
    """A line of the file as it was, or a place as it is written. None keeps that of the old directive."""
    times: str

    @staticmethod
    def of(old: Expectation) -> Wish:
        return Wish(old.prefix, old.severity, Phrase(old.text, old.is_regex), None, old.times)


class _Edit(NamedTuple):
    start: int
    end: int
    text: str


_Numbering = Callable[[int], int]
"""From an offset in the old text to the number of its line in the new."""


class Commenter:
    def __init__(self, dialect: Dialect, source: str) -> None:
        self._dialect = dialect
        self._bom = BOM if source.startswith(BOM) else ""
        self._source = source = source.removeprefix(BOM)
        self.expectations = dialect.read(source)
        self._starts = [0, *(found.end() for found in re.finditer(r"\n(?=[\s\S])", source)), len(source)]
        self._newline = "\r\n" if source.partition("\n")[0].endswith("\r") else "\n"
        self._replaced: dict[Expectation, Sequence[Wish]] = {}
        self._trailing: dict[int, list[Wish]] = defaultdict(list)
        self._above: dict[int, list[Wish]] = defaultdict(list)
        """By the line that they come before."""

    def has_replaced(self, old: Expectation) -> bool:
        return old in self._replaced

    def replace(self, old: Expectation, new: Sequence[Wish]) -> None:
        # A comment at the end of its line follows the diagnostic to another.
        leaving = [
            x
            for x in new
            if isinstance(x.place, int) and not old.place and not self._stands_alone(old.origin)
        ]
        self._replaced[old] = [wish for wish in new if wish not in leaving]
        self.add(leaving)

    def add(self, wishes: Sequence[Wish]) -> None:
        for wish in wishes:
            line = wish.place
            if not isinstance(line, int):
                self.add_at_top([wish], 1)
            elif self._habit(line) == "trailing" and self._can_trail(line):
                self._trailing[line].append(wish)
            else:
                self._above[self._slot_for(line)].append(wish)

    def add_at_top(self, wishes: Sequence[Wish], line: int) -> None:
        """After the comments that begin at this line, such as the RUN lines."""
        while self._stands_alone(line) and not re.match(r"(?:.|//)--- ", self._line(line)):
            line += 1
        self._above[self._free_line(line)] += wishes

    def is_conditional(self, line: int) -> bool:
        """Whether the preprocessor may skip it."""
        return 0 < line < len(self._depths) and self._depths[line] > 0

    def result(self) -> str:
        # What a place says changes no line break, so a first pass tells where each line ends up.
        draft = sorted(self._edits(self._line_at))
        ends = [edit.end for edit in draft]
        gains = [0, *accumulate(x.text.count("\n") - self._source.count("\n", x.start, x.end) for x in draft)]
        parts, position = [], 0
        for start, end, text in sorted(
            self._edits(lambda at: self._line_at(at) + gains[bisect_right(ends, at)])
        ):
            parts += [self._source[position:start], text]
            position = max(position, end)
        new = "".join([*parts, self._source[position:]])
        if self._code_of(new) != self._code_of(self._source):
            raise NotUpdated("its comments cannot be changed without changing its code")
        return self._bom + new

    def _code_of(self, source: str) -> list[str]:
        return self._dialect.comment.sub(lambda found: found.groupdict().get("code") or " ", source).split()

    def _line(self, number: int) -> str:
        is_there = 0 < number < len(self._starts)
        return (
            self._source[self._starts[number - 1] : self._starts[number]].rstrip("\r\n") if is_there else ""
        )

    def _line_at(self, offset: int) -> int:
        return bisect_right(self._starts, offset, hi=len(self._starts) - 1)

    def _start_of(self, line: int) -> int:
        return self._starts[max(min(line, len(self._starts)), 1) - 1]

    @cached_property
    def _depths(self) -> list[int]:
        lines = (re.match(r"\s*#\s*(?:(if)|endif)", self._line(n)) for n in range(len(self._starts)))
        return list(accumulate(0 if not found else 1 if found[1] else -1 for found in lines))

    @cached_property
    def _comment_at(self) -> dict[int, re.Match[str]]:
        """For each line, the last comment that starts in it."""
        return {self._line_at(found.start()): found for found in self._dialect.comments(self._source)}

    @cached_property
    def _continuing(self) -> set[int]:
        """The lines that go on with a comment, a string or a macro."""
        lines = {n + 1 for n in range(1, len(self._starts)) if self._line(n).rstrip().endswith("\\")}
        for found in self._dialect.comment.finditer(self._source):
            if "\n" in found[0]:
                lines.update(range(self._line_at(found.start()) + 1, self._line_at(found.end() - 1) + 1))
        return lines

    def _habit(self, line: int) -> str:
        """Where the nearest directive stands: trailing, above or below."""
        examples = (each for each in self.expectations if each.target and each.text)
        nearest = min(examples, key=lambda each: abs(each.origin - line), default=None)
        if nearest is None or nearest.target is None:
            return "above" if self._dialect.prefers_own_line else "trailing"
        if nearest.target == nearest.origin:
            return "trailing"
        return "above" if nearest.target > nearest.origin else "below"

    def _stands_alone(self, line: int) -> bool:
        """Whether the line starts with a comment."""
        comment = self._comment_at.get(line)
        return comment is not None and not self._source[self._start_of(line) : comment.start()].strip()

    def _can_trail(self, line: int) -> bool:
        text, comment = self._line(line), self._comment_at.get(line)
        if not text.strip() or _TAKES_NO_COMMENT.match(text) or {line, line + 1} & self._continuing:
            return False
        if self._dialect.prefers_own_line:  # and a line has room for just one
            return comment is None and line not in self._trailing
        return comment is None or self._ends_in_directive(line)

    def _ends_in_directive(self, line: int) -> bool:
        end = self._start_of(line) + len(self._line(line).rstrip())
        return any(x.found.end() == end and self._replaced.get(x, True) for x in self._directives_at[line])

    @cached_property
    def _directives_at(self) -> dict[int, list[Expectation]]:
        by_origin = groupby(self.expectations, lambda each: each.origin)
        return defaultdict(list, {origin: list(each) for origin, each in by_origin})

    def _slot_for(self, line: int) -> int:
        """Beyond the directives that are there already, so that their offsets stay as they are."""
        step = 1 if self._habit(line) == "below" and not _TAKES_NO_COMMENT.match(self._line(line)) else -1
        slot = line + step
        while self._stands_alone(slot) and any(x.target == line for x in self._directives_at[slot]):
            slot += step
        return self._free_line(slot if step == 1 and slot < len(self._starts) else min(slot + 1, line))

    def _free_line(self, line: int) -> int:
        """This line or an earlier one, before which a comment can be put."""
        line = max(min(line, len(self._starts) - (not self._source.endswith("\n"))), 1)
        while line in self._continuing:
            line -= 1
        return line

    def _edits(self, numbering: _Numbering) -> Iterator[_Edit]:
        for _, each in groupby(self.expectations, lambda expectation: expectation.comment):
            yield from self._edits_of_comment(list(each), numbering)
        for line, wishes in self._trailing.items():
            text = " ".join(self._written(wish, "") for wish in wishes)
            end = self._start_of(line) + len(self._line(line))
            text = text if self._ends_in_directive(line) else self._comment(text)
            yield _Edit(end, end, text if self._line(line)[-1].isspace() else " " + text)
        for slot, wishes in self._above.items():
            start, lines = self._start_of(slot), []
            for number, wish in enumerate(wishes):
                origin = numbering(start) - len(wishes) + number
                place = self._new_place(wish, slot, origin, numbering)
                code = self._line(wish.place) if isinstance(wish.place, int) else ""
                indent = code[: len(code) - len(code.lstrip())]
                lines.append(indent + self._comment(self._written(wish, place)) + self._newline)
            yield _Edit(start, start, "".join(lines))

    def _new_place(self, wish: Wish, slot: int, origin: int, numbering: _Numbering) -> str:
        if not isinstance(wish.place, int):
            return wish.place or ""
        below = self._dialect.below
        is_next = slot <= wish.place and all(self._directives_at[n] for n in range(slot, wish.place))
        if below and is_next and not self._directives_at[wish.place]:
            places = Counter(x.place == below for x in self.expectations if x.target and x.target > x.origin)
            if places[True] >= places[False]:
                return below
        return f"{self._new_line(wish.place, numbering) - origin:+d}"

    def _new_line(self, line: int, numbering: _Numbering) -> int:
        start = self._start_of(line)
        return numbering(start) + line - self._line_at(start)

    def _comment(self, text: str) -> str:
        """In C89 a test has only block comments."""
        has_only_blocks = self._comment_at and all(x[0].startswith("/*") for x in self._comment_at.values())
        return f"/* {text} */" if has_only_blocks else f"{self._dialect.opener} {text}"

    def _written(self, wish: Wish, place: str) -> str:
        text = self._dialect.write(wish.prefix, wish.severity, *wish.phrase, place, wish.times)
        return text.replace("@", " @", 1) if place and self._spaces_places else text

    @cached_property
    def _spaces_places(self) -> bool:
        spaced = Counter(f" @{x.place}" in x.found[0] for x in self.expectations if x.place)
        return spaced[True] > spaced[False] or (not spaced and bool(self._dialect.below))

    def _edits_of_comment(self, directives: Sequence[Expectation], numbering: _Numbering) -> Iterator[_Edit]:
        staying = [index for index, old in enumerate(directives) if self._replaced.get(old, True)]
        if not staying:
            yield self._without_all(directives)
            return
        for index, old in enumerate(directives):
            start, end = old.found.span()
            if index in staying:
                wishes = self._replaced.get(old) or [Wish.of(old)]
                text = " ".join(self._rewritten(old, wish, numbering) for wish in wishes)
                if text != old.found[0]:
                    yield _Edit(start, end, text)
            elif index < staying[-1]:
                yield _Edit(start, directives[index + 1].found.start(), "")
            else:
                yield _Edit(directives[index - 1].found.end(), end, "")

    def _without_all(self, directives: Sequence[Expectation]) -> _Edit:
        """The comment goes too unless it says more, and so does a line that is left empty."""
        source, (start, end) = self._source, directives[0].comment
        first, last = directives[0].found.start(), directives[-1].found.end()
        between = (source[a.found.end() : b.found.start()] for a, b in pairwise(directives))
        if re.search(r"\w", source[start:first] + source[last:end] + "".join(between)):
            start, end = first, last
        line = self._line_at(start)
        line_start, next_line = self._start_of(line), self._start_of(self._line_at(end - 1) + 1)
        before, after = source[line_start:start], source[end:next_line]
        if not (before + after).strip() and line not in self._continuing:
            return _Edit(line_start, next_line, "")
        if after.strip() and not before.strip():
            return _Edit(start, end + len(after) - len(after.lstrip()), "")
        return _Edit(line_start + len(before.rstrip()), end, " " if after[:1].isalnum() else "")

    def _rewritten(self, old: Expectation, wish: Wish, numbering: _Numbering) -> str:
        """In the old spacing, unless it gains or loses a part."""
        place = self._changed_place(old, wish, numbering)
        if (old.is_regex, bool(old.place), bool(old.times)) != (
            wish.phrase.is_regex,
            bool(place),
            bool(wish.times),
        ):
            return self._written(wish, place)
        parts = {"prefix": wish.prefix, "severity": wish.severity, "text": wish.phrase.text}
        parts |= {"place": place, "times": wish.times}
        text, offset = old.found[0], old.found.start()
        for name in sorted(
            (x for x in parts if old.found.groupdict().get(x)), key=old.found.start, reverse=True
        ):
            text = text[: old.found.start(name) - offset] + parts[name] + text[old.found.end(name) - offset :]
        return text

    def _changed_place(self, old: Expectation, wish: Wish, numbering: _Numbering) -> str:
        if isinstance(wish.place, str):
            return wish.place
        target = wish.place or old.target
        if target is None or (wish.place is None and not re.fullmatch(r"[-+]?\d+", old.place)):
            return old.place
        if old.place.isdigit():
            return str(self._new_line(target, numbering))
        offset = self._new_line(target, numbering) - numbering(old.comment[0])
        is_same = old.place.lstrip("+-").isdigit() and int(old.place) == offset
        return old.place if is_same else f"{offset:+d}"
