"""Run a test in whatever format it has, and let the plugins see how it went."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from functools import partial

from pylit import results
from pylit.execution.shtest import services_of
from pylit.plugins import call_hook
from pylit.results import Result, ResultCode
from pylit.suite.formats import ShTest
from pylit.suite.lit_config import LitConfig
from pylit.suite.test import Test

_PLAIN_EXECUTE = ShTest.execute  # as it is before a config can replace it


def run_test(test: Test, lit_config: LitConfig) -> Result:
    """`test` is a copy for this run. A fault of a format or a plugin leaves the test UNRESOLVED."""
    if test.config.test_format is None:
        return Result(results.UNRESOLVED, "The suite's config sets no config.test_format")
    try:
        plugins = services_of(lit_config).toolboxes.of(test.config).plugins
        run = partial(run_format, test, lit_config)
        ask = partial(_result_from, plugins, test=test, lit_config=lit_config)
        result = ask("pylit_run_test", run=run) or run()
        return ask("pylit_finish_test", result=result) or result
    except OSError as error:
        return Result(results.UNRESOLVED, f"Cannot run the test: {error}\n")
    except (Exception, SystemExit):
        import traceback

        return Result(results.UNRESOLVED, f"Exception during script execution:\n{traceback.format_exc()}\n")


def _result_from(plugins: Sequence[object], hook: str, **arguments: object) -> Result | None:
    answer = call_hook(plugins, hook, **arguments)
    if answer and not isinstance(answer, Result):
        raise TypeError(f"the hook {hook} must return a pylit.Result or None, not {answer!r}")
    return answer or None


def run_format(test: Test, lit_config: LitConfig) -> Result:
    if getattr(test.config.test_format.execute, "__func__", None) is _PLAIN_EXECUTE:
        format: ShTest = test.config.test_format
        return format.execute(test, lit_config)
    # lit pickles the config for each test, so formats change it freely, as by adding a substitution.
    shared, suite = test.config, copy.copy(test.suite)
    test.config, test.suite = shared.copy_for_changes(lit_config), suite
    suite.config = test.config if suite.config is shared else suite.config.copy_for_changes(lit_config)
    answer = test.config.test_format.execute(test, lit_config)
    result = Result(*answer) if isinstance(answer, tuple) else answer
    if not isinstance(result, Result) or not isinstance(result.code, ResultCode):
        raise ValueError(f"unexpected result from test execution: {answer!r}")
    output: object = result.output or ""
    result.output = output.decode("utf-8", "replace") if isinstance(output, bytes) else str(output)
    return result
