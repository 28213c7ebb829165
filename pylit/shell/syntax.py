"""Parse a RUN line's tokens. The grammar has no variables, comments or loops."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from pylit.shell.lexer import LIT, Dialect, Operator, ShellSyntaxError, Token, Word, tokenize, word_text

ASSIGNMENT = re.compile(r"([A-Za-z_][A-Za-z0-9_]*)=")


class Redirect(NamedTuple):
    descriptor: int | None
    operator: str
    target: Word


class SimpleCommand(NamedTuple):
    assignments: list[Word]
    """The `NAME=value` words before the command."""
    words: list[Word]
    redirects: list[Redirect]


class Pipeline(NamedTuple):
    operator: str  # "&&", "||" or ";", which joins it to the one before
    commands: list[SimpleCommand]
    is_negated: bool = False
    """bash's `!`. In lit's shell that is a wrapper of one command."""
    may_fail: bool = False
    """A `||` or `;` follows."""


CommandList = list[Pipeline]


def parse(text: str, dialect: Dialect = LIT) -> CommandList:
    return command_list(tokenize(text, dialect), dialect)


def command_list(tokens: Sequence[Token], dialect: Dialect = LIT) -> CommandList:
    pipelines = [Pipeline(";", [])]
    command = SimpleCommand([], [], [])
    remaining = iter(tokens)
    for token in remaining:
        if not isinstance(token, Operator):
            if command.words:
                command.words.append(token)
            elif dialect.is_bash and token == "!" and not pipelines[-1].commands and not any(command):
                pipelines[-1] = pipelines[-1]._replace(is_negated=not pipelines[-1].is_negated)
            else:
                (command.assignments if _is_assignment(token) else command.words).append(token)
        elif "<" in token.text or ">" in token.text:
            command.redirects.append(_redirect(token.text, next(remaining, None)))
        elif token.text == "&":
            raise ShellSyntaxError("the internal shell cannot run a command in the background with '&'")
        else:
            if token.text == "|&":
                command.redirects.append(Redirect(2, ">&", "1"))
            pipelines[-1].commands.append(_complete(command, f"before {token.text!r}"))
            command = SimpleCommand([], [], [])
            if token.text not in ("|", "|&"):
                pipelines.append(Pipeline(token.text, []))
    pipelines[-1].commands.append(_complete(command, "at the end"))
    for place in reversed(range(len(pipelines) - 1)):
        following = pipelines[place + 1]
        pipelines[place] = pipelines[place]._replace(
            may_fail=following.may_fail or following.operator != "&&"
        )
    return pipelines


def _is_assignment(word: Word) -> bool:
    if isinstance(word, str):
        return "=" in word and bool(ASSIGNMENT.match(word))
    return not word[0].quote and bool(ASSIGNMENT.match(word[0].text))


def _complete(command: SimpleCommand, place: str) -> SimpleCommand:
    if command.assignments and not command.words:  # With no variables, that can only be a command's name.
        command = SimpleCommand([], command.assignments, command.redirects)
    if not command.words or not word_text(command.words[0]):
        raise ShellSyntaxError(f"a command is missing {place}")
    for word in (*command.assignments, *command.words, *(each.target for each in command.redirects)):
        for part in () if isinstance(word, str) else word:
            if part.tokens is not None:
                command_list(part.tokens)  # Nothing runs unless all of the line parses.
    return command


def _redirect(token: str, target: Token | None) -> Redirect:
    operator = token.lstrip("0123456789")
    number = token[: -len(operator)]
    if target is None or isinstance(target, Operator):
        raise ShellSyntaxError(f"a file name is missing after {token!r}")
    return Redirect(int(number[:9]) if number else None, operator, target)
