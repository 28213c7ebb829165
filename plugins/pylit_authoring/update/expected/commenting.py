"""Change the directives in a test's comments, and no code. Those that count lines stay right."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from pylit_authoring.diagnostics import Expectation
from pylit_authoring.update.expected.source import Source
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
    def __init__(self, source: Source) -> None:
        self._source, self._dialect = source, source.dialect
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
            if isinstance(x.place, int) and not old.place and not self._source.stands_alone(old.origin)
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
        while self._source.stands_alone(line) and not re.match(r"(?:.|//)--- ", self._source.line(line)):
            line += 1
        self._above[self._source.free_line(line)] += wishes

    def result(self) -> str:
        # What a place says changes no line break, so a first pass tells where each line ends up.
        draft = sorted(self._edits(self._source.line_at))
        ends = [edit.end for edit in draft]
        gains = [
            0,
            *accumulate(x.text.count("\n") - self._source.text.count("\n", x.start, x.end) for x in draft),
        ]
        parts, position = [], 0
        for start, end, text in sorted(
            self._edits(lambda at: self._source.line_at(at) + gains[bisect_right(ends, at)])
        ):
            parts += [self._source.text[position:start], text]
            position = max(position, end)
        new = "".join([*parts, self._source.text[position:]])
        if self._source.code_of(new) != self._source.code_of(self._source.text):
            raise NotUpdated("its comments cannot be changed without changing its code")
        return new

    def _habit(self, line: int) -> str:
        """Where the nearest directive stands: trailing, above or below."""
        examples = (each for each in self._source.expectations if each.target and each.text)
        nearest = min(examples, key=lambda each: abs(each.origin - line), default=None)
        if nearest is None or nearest.target is None:
            return "above" if self._dialect.prefers_own_line else "trailing"
        if nearest.target == nearest.origin:
            return "trailing"
        return "above" if nearest.target > nearest.origin else "below"

    def _can_trail(self, line: int) -> bool:
        text, comment = self._source.line(line), self._source.comment_at.get(line)
        if not text.strip() or _TAKES_NO_COMMENT.match(text) or {line, line + 1} & self._source.continuing:
            return False
        if self._dialect.prefers_own_line:  # and a line has room for just one
            return comment is None and line not in self._trailing
        return comment is None or self._ends_in_directive(line)

    def _ends_in_directive(self, line: int) -> bool:
        end = self._source.start_of(line) + len(self._source.line(line).rstrip())
        return any(
            x.found.end() == end and self._replaced.get(x, True) for x in self._source.directives_at[line]
        )

    def _slot_for(self, line: int) -> int:
        """Beyond the directives that are there already, so that their offsets stay as they are."""
        step = (
            1 if self._habit(line) == "below" and not _TAKES_NO_COMMENT.match(self._source.line(line)) else -1
        )
        slot = line + step
        while self._source.stands_alone(slot) and any(
            x.target == line for x in self._source.directives_at[slot]
        ):
            slot += step
        return self._source.free_line(
            slot if step == 1 and slot <= self._source.line_count else min(slot + 1, line)
        )

    def _edits(self, numbering: _Numbering) -> Iterator[_Edit]:
        for _, each in groupby(self._source.expectations, lambda expectation: expectation.comment):
            yield from self._edits_of_comment(list(each), numbering)
        for line, wishes in self._trailing.items():
            text = " ".join(self._written(wish, "") for wish in wishes)
            end = self._source.start_of(line) + len(self._source.line(line))
            text = text if self._ends_in_directive(line) else self._comment(text)
            yield _Edit(end, end, text if self._source.line(line)[-1].isspace() else " " + text)
        for slot, wishes in self._above.items():
            start, lines = self._source.start_of(slot), []
            for number, wish in enumerate(wishes):
                origin = numbering(start) - len(wishes) + number
                place = self._new_place(wish, slot, origin, numbering)
                code = self._source.line(wish.place) if isinstance(wish.place, int) else ""
                indent = code[: len(code) - len(code.lstrip())]
                lines.append(indent + self._comment(self._written(wish, place)) + self._source.newline)
            yield _Edit(start, start, "".join(lines))

    def _new_place(self, wish: Wish, slot: int, origin: int, numbering: _Numbering) -> str:
        if not isinstance(wish.place, int):
            return wish.place or ""
        below = self._dialect.below
        is_next = slot <= wish.place and all(self._source.directives_at[n] for n in range(slot, wish.place))
        if below and is_next and not self._source.directives_at[wish.place]:
            places = Counter(
                x.place == below for x in self._source.expectations if x.target and x.target > x.origin
            )
            if places[True] >= places[False]:
                return below
        return f"{self._new_line(wish.place, numbering) - origin:+d}"

    def _new_line(self, line: int, numbering: _Numbering) -> int:
        start = self._source.start_of(line)
        return numbering(start) + line - self._source.line_at(start)

    def _comment(self, text: str) -> str:
        """In C89 a test has only block comments."""
        has_only_blocks = self._source.comment_at and all(
            x[0].startswith("/*") for x in self._source.comment_at.values()
        )
        return f"/* {text} */" if has_only_blocks else f"{self._dialect.opener} {text}"

    def _written(self, wish: Wish, place: str) -> str:
        text = self._dialect.write(wish.prefix, wish.severity, *wish.phrase, place, wish.times)
        return text.replace("@", " @", 1) if place and self._spaces_places else text

    @cached_property
    def _spaces_places(self) -> bool:
        spaced = Counter(f" @{x.place}" in x.found[0] for x in self._source.expectations if x.place)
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
        source, (start, end) = self._source.text, directives[0].comment
        first, last = directives[0].found.start(), directives[-1].found.end()
        between = (source[a.found.end() : b.found.start()] for a, b in pairwise(directives))
        if re.search(r"\w", source[start:first] + source[last:end] + "".join(between)):
            start, end = first, last
        line = self._source.line_at(start)
        line_start, next_line = (
            self._source.start_of(line),
            self._source.start_of(self._source.line_at(end - 1) + 1),
        )
        before, after = source[line_start:start], source[end:next_line]
        if not (before + after).strip() and line not in self._source.continuing:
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
