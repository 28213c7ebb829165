"""A test's script, for plugins that read it or run it again in their own way."""

from __future__ import annotations

import copy
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from pylit.script import directives, features
from pylit.script.directives import ScriptError as ScriptError
from pylit.script.substitutions import Command, PathText
from pylit.shell import syntax
from pylit.suite import shtest
from pylit.suite.formats import ShTest
from pylit.suite.toolbox import toolbox_for

if TYPE_CHECKING:
    from pylit.script.directives import Script
    from pylit.shell.outcome import ScriptRun
    from pylit.suite.lit_config import LitConfig
    from pylit.suite.test import Test
    from pylit.tools.context import Tool


class Invocation(NamedTuple):
    """One command of a RUN line: substituted and unquoted, with globs and `$(...)` left as they are."""

    argv: list[str]
    line: int
    may_fail: bool
    """A `||` or `;` follows, so the test goes on if it fails."""


class TestScript:
    """The directives of a test file. What is malformed raises `ScriptError` when it is first needed."""

    __test__ = False  # for pytest, which goes by the name

    KEYWORDS = directives.KEYWORDS

    def __init__(self, test: Test, lit_config: LitConfig) -> None:
        self.test = test
        self.lit_config = lit_config

    @property
    def exists(self) -> bool:
        """False where the test's format does not run RUN lines."""
        return isinstance(self.test.config.test_format, ShTest)

    @property
    def plugins(self) -> tuple[object, ...]:
        """The plugins of the test's suite, for `pylit.call_hook`."""
        return toolbox_for(self.test.config, self.lit_config).plugins

    @property
    def output_folder(self) -> str:
        """Where `%t` is."""
        return shtest.temp_paths(self.test)[0]

    @cached_property
    def source(self) -> bytes:
        return directives.read_source(self.test.getSourcePath())

    @cached_property
    def directives(self) -> list[tuple[int, str, str]]:
        """The line, the keyword and the text of each directive, as written."""
        return list(directives.scan(self.source, self.KEYWORDS))

    @cached_property
    def commands(self) -> list[Command]:
        """The `text` and `line` of each RUN directive, after substitution."""
        return self._expand(self.test)

    @cached_property
    def invocations(self) -> list[Invocation]:
        """The commands of each RUN line that the internal shell can parse."""
        return [invocation for command in self.commands for invocation in _invocations(command)]

    def features(self) -> Iterator[tuple[int, str]]:
        """Each feature that a REQUIRES, UNSUPPORTED or XFAIL names, with its line."""
        for line, keyword, text in self.directives:
            if keyword in self._script.conditions:
                for expression in text.rstrip("\\").split(","):
                    try:
                        names = features.names_in(expression.strip())
                    except ValueError:  # `*`, or half of a continued expression
                        continue
                    yield from ((line, name) for name in names)

    def run(self, tools: Mapping[str, Tool], source_copy: str | None = None) -> ScriptRun:
        """Run the script in the internal shell, with its full timeout.

        `tools` stand in for the commands of those names, and the file `source_copy` for `%s`.
        """
        test = self.test
        if source_copy is not None:
            test = copy.copy(test)
            test.config = copy.copy(test.config)
            # Not in `%s.expected`, which names another file.
            test.config.substitutions = [
                *test.config.substitutions,
                (r"%/?s(?![-\w.])", PathText(source_copy)),
            ]
        self.lit_config.restart_clock()
        return shtest.run_commands(self.test, self.lit_config, self._expand(test), tools=tools)

    @cached_property
    def _script(self) -> Script:
        return directives.parse_script(self.source, not self.test.config.test_format.preamble_commands)

    def _expand(self, test: Test) -> list[Command]:
        format = test.config.test_format
        return shtest.expand(
            test, self._script, self.lit_config, format.extra_substitutions, format.preamble_commands
        )


def _invocations(command: Command) -> Iterator[Invocation]:
    try:
        pipelines = syntax.parse(command.text)
    except syntax.ShellSyntaxError:
        return
    for number, pipeline in enumerate(pipelines, 1):
        may_fail = any(later.operator != "&&" for later in pipelines[number:])
        for words, _ in pipeline.commands:
            yield Invocation([syntax.word_text(word) for word in words], command.line, may_fail)
