"""Parse a RUN line. The grammar is lit's, with `$(...)` added: no variables, comments or loops."""

from __future__ import annotations

import os
import re
from typing import NamedTuple

MAX_NESTING = 50

_ON_WINDOWS = os.name == "nt"  # There a backslash outside quotes is part of a path.
_SPACE = re.compile(r"\s*")  # As in lit, a pasted no-break space parts words too.
_OPERATOR = re.compile(r"&&|\|\||&>|[;|&]|[0-9]*(?:>>|>&|<<|<&|[<>])")
_SIMPLE_WORD = re.compile(r"""([^\s;|&<>'"\\$()*?]+)(?:\s+|\Z)""")
_UNQUOTED = re.compile(r"""[^\s;|&<>'"\\$()]+""")
# lit keeps the backslash that starts a word, and suites rely on it, as in `grep \.text`.
# Where it leads to a quote it must escape, as in bash: `script.quoting` counts on that to keep paths quoted.
_LEADING_BACKSLASH = re.compile(r"""\\(?![;|&<>]|\\*['"])[^\s\\]?""")
_SHELLS = frozenset({"sh", "ash", "bash", "dash", "ksh", "zsh"})
_MAX_SHELL_FLAGS = 8
_DOUBLE_QUOTED = re.compile(r'\\(["\\$])|([^"\\$]+|.)', re.DOTALL)


class ShellSyntaxError(ValueError):
    pass


class Part(NamedTuple):
    """A piece of a word: text, or a `$(...)`, whose source is then the text."""

    text: str
    quoted: bool
    command: CommandList | None = None


Word = str | list[Part]
"""Most words are plain strings, with nothing left to expand."""


class Redirect(NamedTuple):
    descriptor: int | None
    operator: str
    target: Word


class SimpleCommand(NamedTuple):
    words: list[Word]
    redirects: list[Redirect]


class Pipeline(NamedTuple):
    operator: str  # "&&", "||" or ";", which joins it to the one before
    commands: list[SimpleCommand]


CommandList = list[Pipeline]


def parse(text: str) -> CommandList:
    if "\0" in text:
        raise ShellSyntaxError("the command holds a NUL byte")
    return _Parser(text).command_list()


def word_text(word: Word) -> str:
    """The word without its quotes, and with nothing expanded."""
    return word if isinstance(word, str) else "".join(part.text for part in word)


def _takes_script(words: list[Word]) -> bool:
    """Whether the next word is the script of `sh -c`. As in lit, its `$(...)` is then left to that shell."""
    flag = word_text(words[-1]) if words else ""
    if not (flag.startswith("-") and flag[1:].isalpha() and "c" in flag):
        return False
    return any(os.path.basename(word_text(word)) in _SHELLS for word in words[-_MAX_SHELL_FLAGS:])


class _Parser:
    def __init__(self, text: str, position: int = 0, depth: int = 0) -> None:
        self._text = text
        self._position = position
        self._depth = depth  # of `$(`

    def command_list(self) -> CommandList:
        pipelines = [Pipeline(";", [])]
        while True:
            command, operator = self._simple_command()
            pipelines[-1].commands.append(command)
            if not operator:
                return pipelines
            if operator == "&":
                raise ShellSyntaxError("the internal shell cannot run a command in the background with '&'")
            if operator != "|":
                pipelines.append(Pipeline(operator, []))

    def _simple_command(self) -> tuple[SimpleCommand, str]:
        """The command, and the operator after it."""
        command, operator, text = SimpleCommand([], []), "", self._text
        while not operator and not self._at_end():
            while simple := _SIMPLE_WORD.match(text, self._position):
                command.words.append(simple[1])
                self._position = simple.end()
            if found := _OPERATOR.match(text, self._position):
                self._position = found.end()
                if "<" in found[0] or ">" in found[0]:
                    command.redirects.append(self._redirect(found[0]))
                else:
                    operator = found[0]
            elif not self._at_end():
                command.words.append(self._word(is_script=_takes_script(command.words)))
        if not command.words or command.words[0] == "":
            raise ShellSyntaxError(
                f"a command is missing {f'before {operator!r}' if operator else 'at the end'}"
            )
        return command, operator

    def _at_end(self) -> bool:
        """Skip blanks, and say whether the command list ends here."""
        self._position = _SPACE.match(self._text, self._position).end()  # type: ignore[union-attr]
        following = self._text[self._position : self._position + 1]
        return not following or (following == ")" and self._depth > 0)

    def _redirect(self, token: str) -> Redirect:
        operator = token.lstrip("0123456789")
        number = token[: -len(operator)]
        if self._at_end() or self._text[self._position] in ";|&<>":
            raise ShellSyntaxError(f"a file name is missing after {token!r}")
        return Redirect(int(number[:9]) if number else None, operator, self._word())

    def _word(self, is_script: bool = False) -> Word:
        parts: list[Part] = []
        text = self._text
        if kept := _LEADING_BACKSLASH.match(text, self._position):
            parts.append(Part(kept[0], quoted=True))
            self._position = kept.end()
        while self._position < len(text):
            character = text[self._position]
            if run := _UNQUOTED.match(text, self._position):
                parts.append(Part(run[0], quoted=False))
                self._position = run.end()
            elif character == "'":
                parts.append(self._single_quoted())
            elif character == '"':
                parts += self._double_quoted(is_script)
            elif character == "\\" and not _ON_WINDOWS:
                parts.append(Part(text[self._position + 1 : self._position + 2], quoted=True))
                self._position = min(self._position + 2, len(text))
            elif substitution := self._substitution(quoted=False):
                parts.append(substitution)
            elif character in "$(\\" or (character == ")" and not self._depth):
                parts.append(Part(character, quoted=True))
                self._position += 1
            else:
                break
        expands = any(p.command or (not p.quoted and ("*" in p.text or "?" in p.text)) for p in parts)
        return parts if expands else word_text(parts)

    def _single_quoted(self) -> Part:
        start = self._position + 1
        end = self._text.find("'", start)
        if end < 0:
            raise ShellSyntaxError("a single quote is never closed")
        self._position = end + 1
        return Part(self._text[start:end], quoted=True)

    def _double_quoted(self, is_script: bool) -> list[Part]:
        parts = [Part("", quoted=True)]
        self._position += 1
        while not self._text.startswith('"', self._position):
            if not is_script and (substitution := self._substitution(quoted=True)):
                parts.append(substitution)
            elif found := _DOUBLE_QUOTED.match(self._text, self._position):
                parts.append(Part(found[1] or found[2], quoted=True))
                self._position = found.end()
            else:
                raise ShellSyntaxError("a double quote is never closed")
        self._position += 1
        return parts

    def _substitution(self, quoted: bool) -> Part | None:
        """A `$(...)` that starts here. `$((`, `$()` and a `$(` that no `)` follows are text, as in lit."""
        start, text = self._position, self._text
        if (
            not text.startswith("$(", start)
            or text.startswith(("(", ")"), start + 2)
            or text.find(")", start) < 0
        ):
            return None
        if self._depth == MAX_NESTING:
            raise ShellSyntaxError(f"'$(' is nested more than {MAX_NESTING} deep")
        inner = _Parser(text, start + 2, self._depth + 1)
        command = inner.command_list()
        if inner._position == len(text):
            raise ShellSyntaxError("a '$(' is never closed")
        self._position = inner._position + 1
        return Part(text[start : self._position], quoted, command)
