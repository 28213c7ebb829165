"""Cut a RUN line into words and operators. This is the one place that tracks quotes.

lit's dialect is lit's own, with `$(...)`, backticks and `|&` added. In bash's dialect, what the parser has no
meaning for is still cut as bash would, so that a substituted path can be quoted wherever it stands.
"""

from __future__ import annotations

import os
import re
from typing import NamedTuple

MAX_NESTING = 50

_OPERATOR = re.compile(r"&&|\|\||\|&|&>|[;|&]|[0-9]*(?:>>|>&|<<|<&|[<>])")
_SHELLS = frozenset({"sh", "ash", "bash", "dash", "ksh", "zsh"})
_MAX_SHELL_FLAGS = 8
# lit keeps the backslash that starts a word, and suites rely on it, as in `grep \.text`.
# Where it leads to a quote, an operator or a substituted path it escapes, as in bash.
_LEADING_BACKSLASH = re.compile(r"""\\(?![;|&<>]|\\*['"\U0010ff00-\U0010ffef])[^\s\\]?""")


class Dialect:
    def __init__(self, is_bash: bool, blanks: str, never_plain: str, escaped_in_quotes: str) -> None:
        self.is_bash = is_bash
        self.backslash_escapes = is_bash or os.sep != "\\"
        """Outside quotes. In lit's shell it does not where it parts the folders of a path."""
        self.escaped_in_quotes = escaped_in_quotes
        self.blanks = re.compile(rf"[{blanks}]*")
        special = rf"""{blanks};|&<>'"\\$()`"""
        self.unquoted = re.compile(rf"[^{special}]+")
        self.plain_word = re.compile(rf"([^{special}{never_plain}]+)(?:[{blanks}]+|\Z)")


# As in lit, a pasted no-break space parts words too.
LIT = Dialect(False, r"\s", "*?", '"\\$')
BASH = Dialect(True, r" \t", r"*?\[{~#\n", '"\\$`')
_DOUBLE_QUOTED = re.compile(r'[^"\\$`]+')


class ShellSyntaxError(ValueError):
    pass


class Operator(NamedTuple):
    text: str


class Part(NamedTuple):
    """A piece of a word: text, or a command substitution, whose source is then the text."""

    text: str
    quote: str = ""
    """What keeps it from being special: a single quote, a double quote or a backslash."""
    tokens: list[Token] | None = None
    """Those of the command that is substituted."""


Word = str | list[Part]
"""Most words are plain strings, in which nothing is quoted or special."""
Token = Word | Operator


class Stretch(NamedTuple):
    """Where a piece of text stands in the line, and inside what."""

    start: int
    end: int
    quote: str
    is_in_backticks: bool


def tokenize(text: str, dialect: Dialect = LIT) -> list[Token]:
    if "\0" in text:
        raise ShellSyntaxError("the command holds a NUL byte")
    return Lexer(text, dialect).tokens()


def word_text(word: Word) -> str:
    """The word without its quotes, and with nothing expanded."""
    return word if isinstance(word, str) else "".join(part.text for part in word)


class Lexer:
    def __init__(self, text: str, dialect: Dialect) -> None:
        self.stretches: list[Stretch] = []
        """Those that are inside quotes or backticks, or after a backslash."""
        self._text = text
        self._dialect = dialect
        self._position = 0
        self._closers: list[str] = []  # of the substitutions and parentheses that are open

    def tokens(self) -> list[Token]:
        """Up to the end of the line, or of the substitution."""
        tokens: list[Token] = []
        text, plain_word = self._text, self._dialect.plain_word
        while not self._at_end():
            while not self._closers and (plain := plain_word.match(text, self._position)):
                tokens.append(plain[1])
                self._position = plain.end()
            operator = _OPERATOR.match(text, self._position)
            if operator and not (operator[0][0].isdigit() and self._awaits_target(tokens)):
                tokens.append(Operator(operator[0]))
                self._position = operator.end()
            elif not self._at_end():
                tokens.append(self._word(is_script=not self._dialect.is_bash and _takes_script(tokens)))
        return tokens

    def _awaits_target(self, tokens: list[Token]) -> bool:
        """Whether a number here belongs to the redirection before it, as in `2>&1>file`."""
        last = tokens[-1] if tokens else None
        endings = (">&", "<&") if self._dialect.is_bash else (">&", "<&", ">", "<")
        return isinstance(last, Operator) and last.text.endswith(endings)

    def _at_end(self) -> bool:
        """Skip blanks, and say whether the list of tokens ends here."""
        self._position = self._dialect.blanks.match(self._text, self._position).end()  # type: ignore[union-attr]
        return self._position >= len(self._text) or self._at_closer()

    def _at_closer(self) -> bool:
        return bool(self._closers) and self._text[self._position] == self._closers[-1]

    def _word(self, is_script: bool) -> list[Part]:
        parts: list[Part] = []
        text, escapes = self._text, self._dialect.backslash_escapes
        if escapes and not self._dialect.is_bash and (kept := _LEADING_BACKSLASH.match(text, self._position)):
            parts.append(Part(kept[0], "\\"))
            self._position = kept.end()
        while self._position < len(text) and not self._at_closer():
            character = text[self._position]
            if run := self._dialect.unquoted.match(text, self._position):
                parts.append(self._take(run.end(), ""))
            elif character == "'":
                parts.append(self._single_quoted())
            elif character == '"':
                parts += self._double_quoted(is_script)
            elif character == "\\" and escapes:
                self._position += 1
                parts.append(self._take(min(self._position + 1, len(text)), "\\"))
            elif substitution := self._substitution(""):
                parts.append(substitution)
            elif character in "$()`\\":
                parts.append(self._take(self._position + 1, ""))
            else:
                break
        return parts

    def _take(self, end: int, quote: str) -> Part:
        start, self._position = self._position, end
        if quote or self._closers:
            self.stretches.append(Stretch(start, end, quote, "`" in self._closers))
        return Part(self._text[start:end], quote)

    def _single_quoted(self) -> Part:
        self._position += 1
        end = self._text.find("'", self._position)
        part = self._take(len(self._text) if end < 0 else end, "'")
        if end < 0:
            raise ShellSyntaxError("a single quote is never closed")
        self._position += 1
        return part

    def _double_quoted(self, is_script: bool) -> list[Part]:
        parts, text = [Part("", '"')], self._text
        self._position += 1
        while not text.startswith('"', self._position):
            if self._position == len(text):
                raise ShellSyntaxError("a double quote is never closed")
            following = text[self._position + 1 : self._position + 2]
            if run := _DOUBLE_QUOTED.match(text, self._position):
                parts.append(self._take(run.end(), '"'))
            elif text[self._position] == "\\" and following and following in self._dialect.escaped_in_quotes:
                self._position += 1
                parts.append(self._take(self._position + 1, "\\"))
            elif not is_script and (substitution := self._substitution('"')):
                parts.append(substitution)
            else:
                parts.append(self._take(self._position + 1, '"'))
        self._position += 1
        return parts

    def _substitution(self, quote: str) -> Part | None:
        """One that starts here."""
        start, text = self._position, self._text
        opener = "$(" if text.startswith("$(", start) else text[start]
        if not self._opens(opener, quote):
            return None
        if len(self._closers) == MAX_NESTING:
            raise ShellSyntaxError(f"'{opener}' is nested more than {MAX_NESTING} deep")
        self._closers.append("`" if opener == "`" else ")")
        self._position += len(opener)
        tokens = self.tokens()
        if self._position == len(text):
            raise ShellSyntaxError(f"a '{opener}' is never closed")
        self._closers.pop()
        self._position += 1
        return Part(text[start : self._position], quote, tokens)

    def _opens(self, opener: str, quote: str) -> bool:
        after, text = self._position + len(opener), self._text
        if self._dialect.is_bash:
            return opener in ("$(", "`") or (opener == "(" and not quote)
        # What cannot be a command is text, as all of these are in lit.
        if opener == "`":
            return not quote and "`" not in self._closers and self._has_closing_backtick(after)
        return opener == "$(" and not text.startswith(("(", ")"), after) and text.find(")", after) >= 0

    def _has_closing_backtick(self, position: int) -> bool:
        """Whether one follows that is not in quotes, with something before it."""
        ahead = Lexer(self._text, self._dialect)
        ahead._position, ahead._closers = position, [*self._closers, "`"]
        try:
            return bool(ahead.tokens()) and ahead._position < len(self._text)
        except ShellSyntaxError:
            return False


def _takes_script(tokens: list[Token]) -> bool:
    """Whether the next word is the script of `sh -c`. As in lit, its `$(...)` is then left to that shell."""
    words = []
    for token in reversed(tokens[-_MAX_SHELL_FLAGS:]):
        if isinstance(token, Operator):
            break
        words.append(word_text(token))
    if not (words and words[0].startswith("-") and words[0][1:].isalpha() and "c" in words[0]):
        return False
    return any(os.path.basename(word) in _SHELLS for word in words)
