"""The text of a directive, for a message that the compiler gave."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

import pyfilecheck
from pylit_authoring.diagnostics import Dialect, Expectation
from pylit_authoring.diagnostics.verdicts import accepts, as_pattern
from pylit_authoring.text import decode, encode
from pylit_authoring.update.escaping import Escaper
from pylit_authoring.update.handwritten.output import Output, Range
from pylit_authoring.update.handwritten.rewording import Rewording
from pylit_authoring.update.handwritten.spelling import Speller
from pylit_authoring.update.handwritten.steps import Step
from pylit_authoring.update.handwritten.tokens import tokens_of

# What would end a directive or its comment, or mean a line break.
_UNQUOTABLE = re.compile(r"\{\{+|\}\}+|\*/|\\n")
_FEWEST_COMMON_WORDS = 3


class Phrase(NamedTuple):
    text: str
    is_regex: bool = False

    def accepts(self, message: str) -> bool:
        return accepts(self.text, self.is_regex, message)


class Phraser:
    def __init__(self, dialect: Dialect, folders: Collection[str]) -> None:
        self._dialect = dialect
        self._escaper = Escaper(["CHECK"], folders, keeps_blanks=True)

    def new(self, message: str) -> Phrase:
        """All of the message that can be quoted, and that is the same in any folder."""
        text = max(_UNQUOTABLE.split(message), key=len).strip().lstrip("{").rstrip("}")
        text = _from_pattern(self._escaper.escape(text))
        # As in `(lambda at /src/a.cpp:3:10)`, whose numbers would change with each line above it.
        text = re.sub(r"(\{\{\.\*\}\})[^:()']*:\d+:\d+", r"\1", text)
        if "{{" in text and not self._dialect.has_regexes:
            return Phrase(max(re.split(r"\{\{.*?\}\}", text), key=len).strip())
        return Phrase(text, "{{" in text)

    def reworded(self, old: Expectation, message: str) -> Phrase | None:
        """It covers about as much of the message as the old text. None if a regex would be lost."""
        if accepts(old.text, old.is_regex, message):
            return Phrase(old.text, old.is_regex)
        text = old.text.strip()
        if (old.is_regex or "{{" not in text) and not re.search(r"[\n\r]|\\n", text):
            phrase = self._with_least_change(text, message, old.is_regex)
            if phrase and phrase.accepts(message):
                return phrase
        return None if old.is_regex else self.new(message)

    def common(self, messages: Sequence[str]) -> Phrase | None:
        """The longest run of words that they all have."""
        words = messages[0].split(" ")
        for message in messages[1:]:
            start, _, size = SequenceMatcher(None, words, message.split(" "), False).find_longest_match()
            words = words[start : start + size]
        return self.new(" ".join(words)) if len(words) >= _FEWEST_COMMON_WORDS else None

    def _with_least_change(self, text: str, message: str, is_regex: bool) -> Phrase | None:
        output = Output(pyfilecheck.Options(strict_whitespace=True), b"", encode(message), ())
        step = Step("plain", encode(as_pattern(text)))
        try:
            tokens = tokens_of(step.pieces)
        except pyfilecheck.CheckSyntaxError:
            return None
        speller, line = Speller(output, self._escaper, ()), Range(0, len(output.text))
        wordings = Rewording(output, speller, step, tokens, line, {}).wordings(False, 1 if is_regex else 0.5)
        for wording in wordings:
            new = _from_pattern(decode(wording.pattern))
            is_quotable = not _UNQUOTABLE.search(re.sub(r"\{\{.*?\}\}", "", new) if is_regex else new)
            return Phrase(new, is_regex) if is_quotable and (is_regex or new.strip("{}") == new) else None
        return None


def _from_pattern(pattern: str) -> str:
    return re.sub(r"\{\{((?:\\\[)+)\}\}", lambda found: found[1].replace("\\", ""), pattern)
