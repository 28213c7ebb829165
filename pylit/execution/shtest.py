"""What `ShTest` does: heed the test's conditions, attempt it, and retry or update it if asked."""

from __future__ import annotations

import re
from collections.abc import Sequence

from pylit import results
from pylit.calls import Command
from pylit.execution.attempt import Attempt
from pylit.execution.clock import restart_clock
from pylit.execution.services import Services
from pylit.results import Result
from pylit.script import features
from pylit.script.directives import Script, ScriptError
from pylit.suite.formats import ShTest
from pylit.suite.lit_config import LitConfig
from pylit.suite.test import Test


class _Executor:
    """lit's formats are given only a test and `lit_config`, so this rides on the latter."""

    def __init__(self, services: Services) -> None:
        self.services = services

    def __call__(self, test: Test, lit_config: LitConfig, format: ShTest) -> Result:
        return execute(Attempt(test, lit_config, self.services, format))


def provide(lit_config: LitConfig, services: Services) -> None:
    lit_config._execute_script = _Executor(services)


def services_of(lit_config: LitConfig) -> Services:
    executor = lit_config._execute_script
    assert isinstance(executor, _Executor)
    return executor.services


def execute(attempt: Attempt) -> Result:
    if attempt.test.config.unsupported:
        return _skip(attempt.test, "Test is unsupported", is_certain=False)
    try:
        if reason := apply_conditions(attempt.test, attempt.script):
            return reason
        if attempt.lit_config.noExecute:
            return Result(results.PASS)
        commands = attempt.commands()
    except ScriptError as error:
        return Result(results.UNRESOLVED, str(error))
    if not attempt.test.suite.has_config and (line := _dropped_for_unknown_feature(attempt, commands)):
        return _skip(attempt.test, f"An %if drops the whole RUN line at line {line}", is_certain=False)
    result = run_with_retries(attempt, commands)
    if result.code is results.FAIL and (condition := _expected_for_unknown_feature(attempt.test)):
        return _skip(attempt.test, f"{result.output}It is expected to fail if {condition}", is_certain=False)
    return result


def _expected_for_unknown_feature(test: Test) -> str | None:
    if test.suite.has_config or "*" in test.xfails:
        return None
    try:
        holding = list(test.xfails_that_hold())
    except ValueError:  # The test's result will say so.
        return None
    return None if any(_is_settled(each, test) for each in holding) else next(iter(holding), None)


def _dropped_for_unknown_feature(attempt: Attempt, commands: Sequence[Command]) -> int | None:
    empty = {command.line for command in commands if not command.text}
    for step in attempt.script.steps:
        conditions = re.findall(r"%if (.*?)%\{", step.text) if step.first_line in empty else ()
        if not all(_is_settled(condition, attempt.test) for condition in conditions):
            return step.first_line
    return None


def apply_conditions(test: Test, script: Script) -> Result | None:
    """Put the script's conditions on this run's copy of a test. The result, if they keep it from running."""
    test.requires += script.conditions["REQUIRES:"]
    test.unsupported += script.conditions["UNSUPPORTED:"]
    test.xfails += script.conditions["XFAIL:"]
    if script.retries:
        test.allowed_retries = script.retries[0]
    if test.exclude_xfail and test.isExpectedToFail():
        return Result(results.EXCLUDED, "excluding XFAIL tests")
    if causes := test.getMissingRequiredFeatures():
        reason = f"Test requires the following unavailable features: {', '.join(causes)}"
    elif causes := test.getUnsupportedFeatures():
        reason = f"Test does not support the following features and/or targets: {', '.join(causes)}"
    elif not test.isWithinFeatureLimits():
        limits = ", ".join(test.config.limit_to_features)
        reason = f"Test does not require any of the features specified in limit_to_features: {limits}"
    else:
        return None
    return _skip(test, reason, is_certain=any(_is_settled(cause, test) for cause in causes))


def _is_settled(expression: str, test: Test) -> bool:
    """Whether a config that adds features would leave the expression's value as it is."""
    known = test.config.available_features
    return all(name in known or name.startswith("system-") for name in features.names_in(expression))


def _skip(test: Test, reason: str, is_certain: bool) -> Result:
    """A suite that has lost its config must not come out green, with all its tests skipped."""
    if is_certain or test.suite.has_config:
        return Result(results.UNSUPPORTED, reason)
    return Result(
        results.UNRESOLVED,
        f"{reason}\nBut no config says what is available: there is no lit.cfg.py or pylit.yaml in or above "
        f"{test.suite.source_root}. If the suite needs none, add an empty pylit.yaml.\n",
    )


def run_with_retries(attempt: Attempt, commands: Sequence[Command]) -> Result:
    test, allowed = attempt.test, max(0, attempt.test.allowed_retries) + 1
    updates: list[str | None] = []
    failed = None
    for number in range(1, allowed + 1):
        if number > 1:
            restart_clock()
        result = attempt.result_of(attempt.run(commands))
        result.attempts, result.max_allowed_attempts = number, allowed
        if result.code is results.FAIL and attempt.lit_config.update_tests and not test.isExpectedToFail():
            updates.append(_update(attempt, result, commands))
        if result.code is not results.FAIL:
            break
        failed = result
    if result.code is results.PASS and failed:
        result.code = results.FIXED if any(updates) else results.FLAKYPASS
        if result.code is results.FLAKYPASS:
            result.failed_attempt = failed
    result.test_updater_outputs = updates
    return result


def _update(attempt: Attempt, result: Result, script: Sequence[Command]) -> str | None:
    from pylit.execution.updaters import run_updaters

    assert result.trace is not None
    try:
        return run_updaters(attempt, result.trace, script)
    except Exception:
        import traceback

        result.code = results.UNRESOLVED
        result.output += f"Exception occurred in test updater:\n{traceback.format_exc()}"
        return None
