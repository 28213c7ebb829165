"""The lines of a text that hold something invented, and what a pattern could make of them."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator, Sequence

from pylit.execution.stand_in.places import LINE, Output, Stretch, line_at
from pylit.execution.stand_in.wording import Wording, as_words
from pylit.inventions import Invention

_Line = tuple[int, int]
_DIGITS = re.compile(rb"(?:0x)?[0-9a-fA-F]+")


class InventedLines:
    """A question is about a range of the text, and about the inventions of some kinds.

    Of several inventions that answer it, the one that its tool lists first is given.
    """

    def __init__(self, text: bytes, outputs: Sequence[Output], ignore_case: bool) -> None:
        self._text = text
        self._ignore_case = ignore_case
        self._inventions = [invention for output in outputs for invention in output.inventions]
        self._stretches: dict[_Line, list[Stretch]] = {}
        for output in outputs:
            for stretch in output.stretches_in(text):
                start, end, _ = stretch
                self._stretches.setdefault(line_at(text, start) if start < end else (start, end), []).append(
                    stretch
                )
        self._lines = sorted(self._stretches)

    def could_match(
        self, wordings: Sequence[Wording], start: int, end: int, kinds: Collection[str]
    ) -> Invention | None:
        """What the real tool could have printed otherwise, so that the pattern matched or ceased to."""
        found: set[Invention] = set()
        for line, stretches, wording in self._candidates(wordings, start, end, kinds):
            found.update(self._suppliers(wording, line, stretches))
            if wording.is_open:
                found.update(stretch.invention for stretch in stretches if stretch.invention.kind != "label")
            if self._inventions[0] in found:
                break
        return self._first(found)

    def spelled(
        self, wordings: Sequence[Wording], start: int, end: int, kinds: Collection[str]
    ) -> Invention | None:
        """As `could_match`, but only where the pattern spells out invented text that is there."""
        return self._first(
            invention
            for line, stretches, wording in self._candidates(wordings, start, end, kinds)
            for invention in self._suppliers(wording, line, stretches)
            if line[0] < line[1]
        )

    def having(self, wordings: Sequence[Wording]) -> bytes:
        """The lines, invented or not, that have the pattern's words."""
        lines = ((line, self._words(line)) for line in self._text.splitlines(keepends=True))
        return b"".join(
            line for line, words in lines if any(not self._absent(each, words) for each in wordings)
        )

    def filling(self, start: int, end: int) -> Invention | None:
        """An invention, if only invented lines lie between the line of `start` and that of `end`."""
        between = LINE.finditer(self._text, line_at(self._text, start)[1], line_at(self._text, end)[0])
        lines = {found.span(): self._stretches.get(found.span(), []) for found in between}
        if any(self._modelled(line, stretches).strip() for line, stretches in lines.items()):
            return None
        return self._first(stretch.invention for stretches in lines.values() for stretch in stretches)

    def end_of_next(self, position: int, kinds: Collection[str]) -> int:
        """The end of the first line after that of `position` which is not all invented."""
        for found in LINE.finditer(self._text, line_at(self._text, position)[1]):
            stretches = (s for s in self._stretches.get(found.span(), ()) if s.invention.kind in kinds)
            if self._modelled(found.span(), stretches).strip():
                return found.end()
        return len(self._text)

    def _first(self, inventions: Iterable[Invention]) -> Invention | None:
        return min(set(inventions), key=self._inventions.index, default=None)

    def _candidates(
        self, wordings: Sequence[Wording], start: int, end: int, kinds: Collection[str]
    ) -> Iterator[tuple[_Line, list[Stretch], Wording]]:
        """Each invented line in the range, with each wording whose every word the line has or could have."""
        first = bisect_left(self._lines, (line_at(self._text, start)[0], 0))
        for line in self._lines[first : bisect_left(self._lines, (end + 1, 0))]:
            stretches = [
                s for s in self._stretches[line] if s.invention.kind in kinds and s.meets(start, end)
            ]
            if not stretches:
                continue
            present = self._words(self._text[max(line[0], start) : min(line[1], end)])
            for wording in wordings:
                absent = self._absent(wording, present)
                if all(any(self._allows(stretch, word) for stretch in stretches) for word in absent):
                    yield line, stretches, wording

    def _suppliers(self, wording: Wording, line: _Line, stretches: list[Stretch]) -> list[Invention]:
        """The inventions that could supply a word which the rest of the line lacks."""
        needed = self._absent(wording, self._modelled(line, stretches))
        allowing = [stretch for stretch in stretches if any(self._allows(stretch, word) for word in needed)]
        return [stretch.invention for stretch in allowing or stretches] if needed else []

    def _modelled(self, line: _Line, stretches: Iterable[Stretch]) -> bytes:
        text = bytearray(self._text[line[0] : line[1]])
        for start, end, _ in stretches:
            text[start - line[0] : end - line[0]] = b" " * (end - start)
        return self._words(bytes(text))

    def _absent(self, wording: Wording, present: bytes) -> list[bytes]:
        return [word for word in wording.words if self._folded(word) not in present]

    def _words(self, text: bytes) -> bytes:
        return self._folded(b" %s " % as_words(text))

    def _folded(self, text: bytes) -> bytes:
        return text.lower() if self._ignore_case else text

    def _allows(self, stretch: Stretch, word: bytes) -> bool:
        spellings = [word.strip()]
        own = self._text[stretch.start : stretch.end]
        if _DIGITS.fullmatch(own) and _DIGITS.fullmatch(word.rstrip()):
            spellings.append(own + word.strip())  # It may be the end of such a number, as in `0x{{0*}}4`.
        case = re.IGNORECASE if self._ignore_case else 0
        return any(re.fullmatch(stretch.invention.words, spelling, case) for spelling in spellings)
