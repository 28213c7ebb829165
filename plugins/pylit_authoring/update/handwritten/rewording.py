"""Write out the least change to a pattern that makes it true of one line."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from pylit_authoring.update.handwritten.fitting import Edit, Fit, Fitter
from pylit_authoring.update.handwritten.output import Output, Range, Scope
from pylit_authoring.update.handwritten.spelling import Speller
from pylit_authoring.update.handwritten.steps import Step
from pylit_authoring.update.handwritten.tokens import Token, neighbours


class Wording(NamedTuple):
    pattern: bytes
    cost: float
    loss: float
    """The share of the old pattern that is gone, from 0 to 1."""
    is_drastic: bool
    """A word is gone, or has given way to one that is nothing like it."""
    keeps_word: bool
    """A word, a number, a variable or a narrow regex of the old pattern stays as it is, if it has any."""


class Rewording:
    def __init__(
        self, output: Output, speller: Speller, step: Step, tokens: Sequence[Token], line: Range, scope: Scope
    ) -> None:
        self._output, self._speller, self._step, self._tokens = output, speller, step, tokens
        self._line, self._scope = line, scope

    def wordings(self, whole_line: bool, most_loss: float, most_cost: float = math.inf) -> Iterator[Wording]:
        """The best first."""
        fitter = Fitter(self._output, self._speller, self._step, self._tokens, self._line, self._scope)
        for fit in fitter.fits(whole_line, most_loss, most_cost):
            parts = list(self._parts(fit))
            pattern = b"".join(filter(None, parts))
            if not self._output.keeps_margins:
                pattern = pattern.strip()
            if pattern and None not in parts and self._speller.is_safe(pattern):
                yield self._wording(self._speller.finished(pattern), fit)

    def _wording(self, pattern: bytes, fit: Fit) -> Wording:
        edits = (edit for edit in fit.edits if edit.kind != "insert")
        fates = [
            edit.kind
            for edit, token in zip(edits, self._tokens, strict=True)
            if token.kind == "word" or token.weight >= 1
        ]
        loss = sum(edit.loss for edit in fit.edits) / (sum(token.weight for token in self._tokens) or 1)
        return Wording(pattern, fit.cost, loss, _is_drastic(fit.edits), "keep" in fates or not fates)

    def _parts(self, fit: Fit) -> Iterator[bytes | None]:
        """Each run of tokens that all stay or all change. None for one that would only loosen the pattern."""
        first, start = 0, self._line.start + fit.start
        for stays, group in groupby(fit.edits, lambda edit: edit.kind in ("keep", "rebind")):
            edits = list(group)
            after, end = (
                first + sum(edit.kind != "insert" for edit in edits),
                self._line.start + edits[-1].end,
            )
            tokens = self._tokens[first:after]
            if stays:
                yield b"".join(edit.block or token.text for edit, token in zip(edits, tokens, strict=True))
            elif start == end and any(token.kind != "blank" for token in tokens):
                yield self._anchor(first, after, start)
            elif _is_drastic(edits):
                yield self._text(self._widened(Range(start, end), first == 0, after == len(self._tokens)))
            else:
                yield self._text(Range(start, end))
            first, start = after, end

    def _widened(self, part: Range, leftwards: bool, rightwards: bool) -> Range:
        """A new operand at the edge of the pattern is checked whole."""
        text, (start, end) = self._output.text, part
        while leftwards and start > self._line.start and text[start - 1] not in b" \t,([":
            start -= 1
        while rightwards and end < self._line.end and text[end] not in b" \t,()]":
            end += 1
        return Range(start, end)

    def _text(self, part: Range) -> bytes:
        if self._step.is_literal:
            return self._output.text[part.start : part.end]
        return self._speller.text(part, self._scope)

    def _anchor(self, first: int, after: int, offset: int) -> bytes | None:
        """What says that the tokens from `first` to `after` are gone, and not just unchecked."""
        before, behind = neighbours(self._tokens, first, after)
        if any(token and token.is_wildcard for token in (before, behind)):
            return None
        if (before and behind) or self._output.options.match_full_lines:
            return b""
        if self._step.is_literal:
            return None
        line = self._output.line_at(offset)
        if before:
            return b"{{$}}" if offset == line.end else None
        return None if self._output.text[line.start : offset].strip() else b"{{^ *}}"


def _is_drastic(edits: Sequence[Edit]) -> bool:
    return any(edit.is_drastic for edit in edits)
