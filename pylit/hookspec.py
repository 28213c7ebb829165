"""The plugin contract. A plugin is a module or object with some of these functions, marked `@hookimpl`.

An implementation names only the arguments that it uses. Plugins come from the `pylit` entry-point group,
from `--plugin`, and from a suite's `plugins` setting. Those of a suite are loaded with its config, too late
for `pylit_add_options`, and their tools, substitutions and `pylit_finish_test` apply to that suite alone.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import pluggy

if TYPE_CHECKING:
    from argparse import ArgumentParser
    from collections.abc import Iterable, Sequence

    from pylit.report.reporter import Reporter
    from pylit.results import Result
    from pylit.suite.lit_config import LitConfig
    from pylit.suite.test import Test
    from pylit.tools.context import ToolSpec

hookimpl = pluggy.HookimplMarker("pylit")
hookspec = pluggy.HookspecMarker("pylit")


@hookspec
def pylit_add_options(parser: ArgumentParser) -> None:
    """Add flags to the `pylit` command. Their values are in `lit_config.options`."""


@hookspec
def pylit_tools() -> Iterable[ToolSpec] | None:
    """Offer in-process tools. Of two with one name, the plugin that was loaded later wins."""


@hookspec
def pylit_substitutions(test: Test) -> Iterable[tuple[str, str]] | None:
    """Give (regex, replacement) pairs for a test's RUN lines. They apply after the config's own."""


@hookspec(firstresult=True)
def pylit_take_over(tests: Sequence[Test], lit_config: LitConfig) -> int | None:
    """Use the selected tests otherwise, as `--lint` does. Return the exit code, or None to run them."""


@hookspec
def pylit_reporters(lit_config: LitConfig) -> Iterable[Reporter] | None:
    """Give the reporters that follow this run. Called in the main process, before any worker starts."""


@hookspec(firstresult=True)
def pylit_finish_test(test: Test, result: Result, lit_config: LitConfig) -> Result | None:
    """See a test in its worker just after it ran, and perhaps replace its result, as `--update-tests` does.

    `result.code` is FAIL or PASS even where the test is marked XFAIL; the mark is applied afterwards.
    """
