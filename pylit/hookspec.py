"""The plugin contract. A plugin is a module or object with some of these functions, marked `@hookimpl`.

An implementation names only the arguments that it uses. Plugins come from the `pylit` entry-point group,
from `--plugin`, and from a suite's `plugins` setting. Those of a suite are loaded with its config, too late
to add flags or keys, and their tools, substitutions and `pylit_finish_test` apply to that suite alone.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from pylit.markers import hookspec

if TYPE_CHECKING:
    from argparse import Namespace
    from collections.abc import Callable, Iterable, Sequence

    from pylit.calls import Call, Discrepancy
    from pylit.flags import FlagParser
    from pylit.reporter import Reporter
    from pylit.results import Result
    from pylit.suite.lit_config import LitConfig
    from pylit.suite.test import Test
    from pylit.tools.context import ToolSpec


@hookspec
def pylit_add_options(parser: FlagParser) -> None:
    """Add flags to the `pylit` command. Their values are in `lit_config.options`."""


@hookspec
def pylit_adjust_options(options: Namespace, parser: FlagParser) -> None:
    """Let one flag imply another, or call `parser.error`. Afterwards no value can be changed."""


@hookspec
def pylit_config_keys() -> Iterable[str] | None:
    """Name keys for `pylit.yaml`. Each is a list of words, and the attribute of that name on every config."""


@hookspec
def pylit_own_hooks() -> Iterable[str] | None:
    """Name the hooks that you have invented, so that a plugin which misspells one is told so."""


@hookspec
def pylit_tools() -> Iterable[ToolSpec] | None:
    """Offer in-process tools. Of two with one name, the plugin that was loaded later wins."""


@hookspec(firstresult=True)
def pylit_describe_toolchain(toolchain: str) -> str | None:
    """Say what kind of tools a toolchain of yours has, for the line that announces it in every report."""


@hookspec
def pylit_substitutions(test: Test) -> Iterable[tuple[str, str]] | None:
    """Give (regex, replacement) pairs for a test's RUN lines. They apply after the config's own."""


@hookspec(firstresult=True)
def pylit_take_over(tests: Sequence[Test], lit_config: LitConfig) -> int | None:
    """Use the selected tests otherwise than by running them. Return the exit code, or None to run them."""


@hookspec
def pylit_reporters(lit_config: LitConfig, plugins: Sequence[object]) -> Iterable[Reporter] | None:
    """Give the reporters that follow this run. Called in the main process, before any worker starts."""


@hookspec(firstresult=True)
def pylit_run_test(test: Test, run: Callable[[], Result], lit_config: LitConfig) -> Result | None:
    """Do something around a test in its worker. Return the result of `run()`, or None without calling it."""


@hookspec(firstresult=True)
def pylit_finish_test(test: Test, result: Result, lit_config: LitConfig) -> Result | None:
    """See a test in its worker just after it ran, and perhaps replace its result.

    `result.trace` has its calls. `result.code` is FAIL or PASS even where the test is marked XFAIL; the mark
    is applied afterwards.
    """


@hookspec(firstresult=True)
def pylit_explain_failure(test: Test, call: Call, lit_config: LitConfig) -> Sequence[Discrepancy] | None:
    """Say what a command that failed found wrong. The failure view shows that in place of its output."""
