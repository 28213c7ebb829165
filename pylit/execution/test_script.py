"""A test's script, for plugins that read it or run it again in their own way."""

from __future__ import annotations

import copy
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property

from pylit.calls import Call, Command, Trace
from pylit.execution.attempt import Attempt
from pylit.execution.clock import restart_clock
from pylit.execution.running import run_format
from pylit.execution.shtest import services_of
from pylit.results import Result
from pylit.script import directives, features
from pylit.script.substitutions import PathText
from pylit.shell.bash_subset import NeedsBash
from pylit.shell.plan import plan
from pylit.suite.formats import ShTest
from pylit.suite.lit_config import LitConfig
from pylit.suite.test import Test
from pylit.tools.context import ShellState, Tool

_OUTPUT_TO_READ = 1 << 24


class TestScript:
    """The directives of a test file. What is malformed raises `ScriptError` when it is first needed."""

    __test__ = False  # for pytest, which goes by the name

    KEYWORDS = directives.KEYWORDS

    def __init__(self, test: Test, lit_config: LitConfig) -> None:
        self.test = test
        self.lit_config = lit_config
        self._attempt = Attempt(test, lit_config, services_of(lit_config), test.config.test_format)

    @property
    def exists(self) -> bool:
        """False where the test's format does not run RUN lines."""
        return isinstance(self.test.config.test_format, ShTest)

    @property
    def plugins(self) -> tuple[object, ...]:
        """The plugins of the test's suite, for `pylit.call_hook`."""
        return self._attempt.toolbox.plugins

    @property
    def output_folder(self) -> str:
        """Where `%t` is."""
        return self._attempt.output_folder

    @property
    def scratch_folder(self) -> str:
        """A folder that all workers share, and that is removed when the run ends."""
        scratch = self._attempt.services.toolboxes.scratch
        assert scratch is not None
        return scratch.folder()

    @property
    def source(self) -> bytes:
        return self._attempt.source

    @cached_property
    def directives(self) -> list[tuple[int, str, str]]:
        """The line, the keyword and the text of each directive, as written."""
        return list(directives.scan(self.source, self.KEYWORDS))

    @cached_property
    def commands(self) -> list[Command]:
        """The `text` and `line` of each RUN directive, after substitution."""
        return self._attempt.commands()

    def features(self) -> Iterator[tuple[int, str]]:
        """Each feature that a REQUIRES, UNSUPPORTED or XFAIL names, with its line."""
        for line, keyword, text in self.directives:
            if keyword in self._attempt.script.conditions:
                for expression in text.rstrip("\\").split(","):
                    try:
                        names = features.names_in(expression.strip())
                    except ValueError:  # `*`, or half of a continued expression
                        continue
                    yield from ((line, name) for name in names)

    def plan(self) -> Trace:
        """The calls that the script would make. Nothing runs, and globs and `$(...)` stay as they are."""
        return plan(
            self.commands, ShellState(os.path.dirname(self.output_folder), self.test.config.environment)
        )

    def need_of_bash(self) -> NeedsBash | None:
        """What keeps a test of a bash suite in real bash."""
        try:
            if self._attempt.format.execute_external:
                self._attempt.parse_as_bash(self.commands)
        except NeedsBash as need:
            return need
        return None

    def run(
        self,
        tools: Mapping[str, Tool],
        source_copy: str | None = None,
        forgives: Callable[[Call], bool] | None = None,
    ) -> Trace:
        """Run the script in the worker, with its full timeout. What needs real bash gets lit's meaning.

        `tools` stand in for the commands of those names, and the file `source_copy` for `%s`.
        The script goes on after a failed call that it `forgives`, and keeps much more of the output.
        """
        attempt, as_bash = self._attempt, None
        # Not in `%s.expected`, which names another file.
        commands = attempt.commands([(r"%/?s(?![-\w.])", PathText(source_copy))] if source_copy else ())
        if attempt.format.execute_external:
            with suppress(NeedsBash):
                as_bash = attempt.parse_as_bash(commands)
        restart_clock()
        limit = _OUTPUT_TO_READ if forgives else None
        return attempt.run_in_worker(commands, as_bash, tools, output_limit=limit, forgives=forgives)

    def execute(self) -> Result:
        """Run the test as usual, from its file as it is now, with its full timeout and with no updater."""
        lit_config = copy.copy(self.lit_config)
        lit_config.update_tests = False
        restart_clock()
        return run_format(self.test.for_one_run(), lit_config)
