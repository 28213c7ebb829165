"""Run one file's RUN lines: read the directives, substitute, run, and retry or update if asked."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

from pylit import results
from pylit.plugins import call_hook
from pylit.results import Result
from pylit.script.directives import Script, ScriptError, parse_script, read_source
from pylit.script.paths import Paths
from pylit.script.substitutions import Command, Expander, Substitution
from pylit.shell import external
from pylit.shell.commands import Commands
from pylit.shell.interpreter import DEFAULT_OUTPUT_LIMIT, Shell
from pylit.shell.outcome import ScriptRun
from pylit.suite.toolbox import toolbox_for
from pylit.tools.context import ShellState, Tool, ToolSpec

if TYPE_CHECKING:
    from pylit.suite.lit_config import LitConfig
    from pylit.suite.test import Test


def execute(
    test: Test,
    lit_config: LitConfig,
    external_shell: bool = False,
    extra_substitutions: Sequence[Substitution] = (),
    preamble: Sequence[str] = (),
) -> Result:
    if test.config.unsupported:
        return Result(results.UNSUPPORTED, "Test is unsupported")
    try:
        script = parse_script(read_source(test.getSourcePath()), needs_run_line=not preamble)
        if reason := apply_conditions(test, script):
            return reason
        if lit_config.noExecute:
            return Result(results.PASS)
        commands = expand(test, script, lit_config, extra_substitutions, preamble)
    except ScriptError as error:
        return Result(results.UNRESOLVED, str(error))
    return run_with_retries(test, lit_config, commands, external_shell)


def apply_conditions(test: Test, script: Script) -> Result | None:
    """Put the script's conditions on the test. The result, if they keep it from running."""
    test.requires += script.conditions["REQUIRES:"]
    test.unsupported += script.conditions["UNSUPPORTED:"]
    test.xfails += script.conditions["XFAIL:"]
    if script.retries:
        test.allowed_retries = script.retries[0]
    if test.exclude_xfail and test.isExpectedToFail():
        return Result(results.EXCLUDED, "excluding XFAIL tests")
    if missing := test.getMissingRequiredFeatures():
        reason = f"Test requires the following unavailable features: {', '.join(missing)}"
    elif unsupported := test.getUnsupportedFeatures():
        reason = f"Test does not support the following features and/or targets: {', '.join(unsupported)}"
    elif not test.isWithinFeatureLimits():
        limits = ", ".join(test.config.limit_to_features)
        reason = f"Test does not require any of the features specified in limit_to_features: {limits}"
    else:
        return None
    return Result(results.UNSUPPORTED, reason)


def temp_paths(test: Test) -> tuple[str, str]:
    """The test's `Output` folder, and the stem of its files there."""
    folder, name = os.path.split(test.getExecPath())
    return os.path.join(folder, "Output"), os.path.join(folder, "Output", name)


def expand(
    test: Test,
    script: Script,
    lit_config: LitConfig,
    extra_substitutions: Sequence[Substitution] = (),
    preamble: Sequence[str] = (),
) -> list[Command]:
    """The script's commands after substitution. Raises `ScriptError`."""
    config = test.config
    answers = call_hook(toolbox_for(config, lit_config).plugins, "pylit_substitutions", test=test)
    expander = Expander(
        [*extra_substitutions, *config.substitutions, *(pair for answer in answers for pair in answer)],
        config.available_features,
        config.recursiveExpansionLimit,
        Paths(test.getSourcePath(), *temp_paths(test)),
    )
    commands = [Command("preamble command line", expander.expand(text)) for text in preamble]
    return commands + expander.commands(script.steps)


def run_with_retries(
    test: Test, lit_config: LitConfig, commands: Sequence[Command], external_shell: bool = False
) -> Result:
    allowed = max(0, test.allowed_retries) + 1
    updates: list[str | None] = []
    for attempt in range(1, allowed + 1):
        if attempt > 1:
            lit_config.restart_clock()
        result = result_of(run_commands(test, lit_config, commands, external_shell), test, lit_config)
        result.attempts, result.max_allowed_attempts = attempt, allowed
        if result.code is results.FAIL and lit_config.update_tests and not test.isExpectedToFail():
            updates.append(_update(test, result, commands, lit_config))
        if result.code is not results.FAIL:
            break
    if result.code is results.PASS and result.attempts > 1:
        result.code = results.FIXED if any(updates) else results.FLAKYPASS
    result.test_updater_outputs = updates
    return result


def run_commands(
    test: Test,
    lit_config: LitConfig,
    commands: Sequence[Command],
    external_shell: bool = False,
    tools: Mapping[str, Tool] | None = None,
    cwd: str | None = None,
    output_limit: int | None = None,
) -> ScriptRun:
    """Run the commands once. In the internal shell, `tools` stand in for the commands of those names."""
    config, toolbox = test.config, toolbox_for(test.config, lit_config)
    temp_folder, temp_base = temp_paths(test)
    if not os.path.isdir(temp_folder):
        os.makedirs(temp_folder, exist_ok=True)
    state = ShellState(cwd or os.path.dirname(temp_folder), toolbox.environment(config))
    state.env["LIT_CURRENT_TESTCASE"] = test.getFullName()
    if lit_config.per_test_coverage:
        commands = [_with_coverage(command, number, test) for number, command in enumerate(commands)]
    if external_shell:
        bash = lit_config.getBashPath()
        text = external.script_text(commands, config.pipefail and bool(bash))
        run = external.run_script(
            [*lit_config.valgrindArgs, bash or "sh"], temp_base + ".script", text, state
        )
    else:
        table = toolbox.tools | {name: ToolSpec(name, tool) for name, tool in (tools or {}).items()}
        known = Commands(table, toolbox.plugins, state.env.get("PATH", os.defpath), lit_config.spawn)
        known.attachments = [] if lit_config.wants_attachments else None
        limit = output_limit or int(lit_config.params.get("output_limit", DEFAULT_OUTPUT_LIMIT))
        run = Shell(known, state, config.pipefail, limit, bool(lit_config.timeout_for(config))).run(commands)
    if refusals := toolbox.take_refusals():
        return run._replace(unresolved=True, stderr=run.stderr + refusals)
    return run


def result_of(run: ScriptRun, test: Test, lit_config: LitConfig) -> Result:
    output = f"Exit Code: {run.exit_code}\n"
    if run.timed_out:
        code = results.TIMEOUT
        output += f"Timeout: Reached timeout of {lit_config.timeout_for(test.config):g} seconds\n"
    else:
        code = results.UNRESOLVED if run.unresolved else results.FAIL if run.exit_code else results.PASS
    output += "\n"
    for name, text in (("stdout", run.stdout), ("stderr", run.stderr)):
        if text:
            output += f"Command Output ({name}):\n--\n{text}\n--\n"
    result = Result(code, output)
    if code is not results.PASS and lit_config.wants_attachments:
        result.attachments = [*run.attachments, run]  # The report plugin puts a diagnosis in its place.
    return result


def _with_coverage(command: Command, number: int, test: Test) -> Command:
    import shlex

    profile = shlex.quote(f"LLVM_PROFILE_FILE={'_'.join(test.path_in_suite)}-%p-%m{number}.profraw")
    return command._replace(text=f"export {profile}; {command.text}") if command.text else command


def _update(test: Test, result: Result, script: Sequence[Command], lit_config: LitConfig) -> str | None:
    """What the first of lit's test updaters that knows this failure did about it."""
    from pylit.suite.diff_updater import diff_test_updater

    updaters: list[Callable[..., str | None]] = [diff_test_updater, *lit_config.test_updaters]
    commands = [f"%dbg({command.label}) {command.text}" for command in script]
    for test_updater in updaters + list(getattr(test.config, "test_updaters", ())):
        try:
            update_output = test_updater(result, test, commands)
        except Exception:
            import traceback

            result.code = results.UNRESOLVED
            result.output += f"Exception occurred in test updater:\n{traceback.format_exc()}"
            return None
        if update_output:
            return str(update_output)
    return None
