"""The internal shell's parser."""

from __future__ import annotations

from pylit.compat import UnpatchableClass
from pylit.shell import syntax
from pylit.shell.lexer import word_text

from .ShCommands import Command, Pipeline, Seq


class ShParser(metaclass=UnpatchableClass):
    def __init__(self, data: str, win32Escapes: bool = False, pipefail: bool = False) -> None:
        self.data = data
        self.pipefail = pipefail

    def parse(self) -> Seq | Pipeline:
        """Raises ValueError if the line is malformed."""
        first, *others = syntax.parse(self.data)
        tree: Seq | Pipeline = self._pipeline(first)
        for pipeline in others:
            tree = Seq(tree, pipeline.operator, self._pipeline(pipeline))
        return tree

    def _pipeline(self, pipeline: syntax.Pipeline) -> Pipeline:
        return Pipeline([_command(command) for command in pipeline.commands], False, self.pipefail)


def _command(command: syntax.SimpleCommand) -> Command:
    return Command(
        [word_text(word) for word in (*command.assignments, *command.words)],
        [
            ((operator,) if descriptor is None else (operator, descriptor), word_text(target))
            for descriptor, operator, target in command.redirects
        ],
    )
