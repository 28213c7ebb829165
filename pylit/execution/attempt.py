"""One execution of one test's script: read it, substitute, choose the shell, and run."""

from __future__ import annotations

import os
import shlex
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

from pylit import results, system
from pylit.calls import Call, Command, Trace
from pylit.execution import clock
from pylit.execution.services import Services
from pylit.plugins import call_hook
from pylit.results import Result
from pylit.script.directives import Script, parse_script, read_source
from pylit.script.paths import Paths
from pylit.script.substitutions import Expander, Substitution
from pylit.shell import bash_subset, lexer, real_bash, transcript
from pylit.shell.bash_subset import NeedsBash
from pylit.shell.commands import Commands
from pylit.shell.interpreter import DEFAULT_OUTPUT_LIMIT, Shell
from pylit.shell.stage import Caller
from pylit.shell.syntax import CommandList
from pylit.suite.formats import ShTest
from pylit.suite.lit_config import LitConfig
from pylit.suite.test import Test
from pylit.tools import LLVM_TOOLS
from pylit.tools.context import ShellState, Tool, ToolSpec


class Attempt:
    """What is malformed raises `ScriptError` when it is first needed."""

    def __init__(self, test: Test, lit_config: LitConfig, services: Services, format: ShTest) -> None:
        self.test = test
        self.lit_config = lit_config
        self.services = services
        self.format = format
        self.toolbox = services.toolboxes.of(test.config)
        self.output_folder, self.temp_base = temp_paths(test)
        self.time_limit = clock.limit_of(test, lit_config)

    @cached_property
    def source(self) -> bytes:
        return read_source(self.test.getSourcePath())

    @cached_property
    def script(self) -> Script:
        return parse_script(self.source, needs_run_line=not self.format.preamble_commands)

    def commands(self, last_substitutions: Sequence[Substitution] = ()) -> list[Command]:
        """The script's commands after substitution."""
        config = self.test.config
        answers = call_hook(self.toolbox.plugins, "pylit_substitutions", test=self.test)
        substitutions = [*self.format.extra_substitutions, *config.substitutions, *last_substitutions]
        forward_slashes = self.format.execute_external or bool(
            self.lit_config.params.get("use_normalized_slashes")
        )
        expander = Expander(
            substitutions + [pair for answer in answers for pair in answer],
            config.available_features,
            config.recursiveExpansionLimit,
            Paths(self.test.getSourcePath(), self.output_folder, self.temp_base, forward_slashes),
            lexer.BASH if self.format.execute_external else lexer.LIT,
        )
        preamble = [
            Command("preamble command line", expander.expand(x)) for x in self.format.preamble_commands
        ]
        return preamble + expander.commands(self.script.steps)

    def new_state(self, cwd: str | None = None) -> ShellState:
        state = ShellState(
            cwd or os.path.dirname(self.output_folder), self.toolbox.environment(self.test.config)
        )
        state.env["LIT_CURRENT_TESTCASE"] = self.test.getFullName()
        return state

    def parse_as_bash(self, commands: Sequence[Command]) -> list[CommandList]:
        """Raises `NeedsBash` unless the worker can run the commands with bash's meaning."""
        if self.lit_config.useValgrind:
            raise NeedsBash("--vg")
        if not system.HAS_POSIX_SHELL or not (bash := self.lit_config.getBashPath()):
            raise NeedsBash("this system's shell")
        if not real_bash.is_bash_itself(bash):
            raise NeedsBash(f"the suite's own shell, {bash}")
        return bash_subset.parse(commands, self.test.config.environment)

    def run(self, commands: Sequence[Command]) -> Trace:
        """In the shell that the format asks for. Real bash runs only what the worker cannot."""
        if self.lit_config.per_test_coverage:
            commands = [self._with_coverage(command, number) for number, command in enumerate(commands)]
        if not self.format.execute_external:
            return self._with_doubts(self.run_in_worker(commands))
        try:
            as_bash = self.parse_as_bash(commands)
        except NeedsBash as need:
            return self.run_in_real_bash(commands, need.description)
        return self._with_doubts(self.run_in_worker(commands, as_bash))

    def run_in_worker(
        self,
        commands: Sequence[Command],
        as_bash: Sequence[CommandList] | None = None,
        stand_ins: Mapping[str, Tool] | None = None,
        cwd: str | None = None,
        output_limit: int | None = None,
        forgives: Callable[[Call], bool] | None = None,
    ) -> Trace:
        """With lit's meaning, unless `as_bash` is given. `stand_ins` serve for commands of those names."""
        config, state, tools = self.test.config, self._prepared_state(cwd), self.toolbox.tools
        if stand_ins:
            tools = tools | {name: ToolSpec(name, tool) for name, tool in stand_ins.items()}
        folders = {os.path.basename(self.test.suite.source_root), *self.test.path_in_suite[:-1]}
        known = Commands(
            tools,
            self.toolbox.plugins,
            caller=Caller.LIT if as_bash is None else Caller.BASH,
            suite_env=dict(state.env),
            start=self.services.start,
            make_way=self.services.make_way,
            llvm_programs=self.services.toolboxes.llvm_programs,
            under_test=folders.intersection(LLVM_TOOLS),
            records_inputs=self.services.records_inputs,
            stands_in=self.toolbox.stands_in,
            keeps_matches=self.services.keeps_matches,
        )
        limit = output_limit or int(self.lit_config.params.get("output_limit", DEFAULT_OUTPUT_LIMIT))
        shell = Shell(known, state, config.pipefail, limit, self.test.suite.has_lit_config, forgives)
        return self._with_refusals(shell.run(commands, as_bash))

    def run_in_real_bash(
        self,
        commands: Sequence[Command],
        reason: str,
        cwd: str | None = None,
        output_limit: int = real_bash.OUTPUT_LIMIT,
    ) -> Trace:
        state, bash = self._prepared_state(cwd), self.lit_config.getBashPath()
        shell, pipefail = (
            [*self.lit_config.valgrindArgs, bash or "sh"],
            self.test.config.pipefail and bool(bash),
        )
        path = self.temp_base + ".script"
        self.services.make_way(real_bash.writing_parts(commands))
        trace = real_bash.run_script(shell, path, commands, pipefail, state, reason, output_limit)
        return self._with_refusals(trace)

    def output_of(self, trace: Trace) -> tuple[str, str]:
        return transcript.render(trace, bool(self.time_limit))

    def result_of(self, trace: Trace) -> Result:
        output = f"Exit Code: {trace.exit_code}\n"
        if trace.timed_out:
            code = results.TIMEOUT
            output += clock.timeout_message(self.time_limit)
        else:
            code = (
                results.UNRESOLVED if trace.unresolved else results.FAIL if trace.exit_code else results.PASS
            )
        output += "\n"
        for name, text in zip(("stdout", "stderr"), self.output_of(trace), strict=True):
            if text:
                output += f"Command Output ({name}):\n--\n{text}\n--\n"
        result = Result(code, output)
        result.trace = trace
        return result

    def _prepared_state(self, cwd: str | None) -> ShellState:
        if running := clock.RUNNING.get():
            running.start_step(self.time_limit)
        if not os.path.isdir(self.output_folder):
            os.makedirs(self.output_folder, exist_ok=True)
        return self.new_state(cwd)

    def _with_refusals(self, trace: Trace) -> Trace:
        refusals = self.toolbox.take_refusals()
        return trace._replace(unresolved=True, problem=trace.problem + refusals) if refusals else trace

    def _with_doubts(self, trace: Trace) -> Trace:
        if not self.toolbox.stands_in or trace.unresolved or trace.timed_out:
            return trace
        from pylit.execution.stand_in import doubt_about

        doubt = doubt_about(trace)
        return trace._replace(unresolved=True, problem=f"{trace.problem}{doubt}\n") if doubt else trace

    def _with_coverage(self, command: Command, number: int) -> Command:
        profile = shlex.quote(f"LLVM_PROFILE_FILE={'_'.join(self.test.path_in_suite)}-%p-%m{number}.profraw")
        return command._replace(text=f"export {profile}; {command.text}") if command.text else command


def temp_paths(test: Test) -> tuple[str, str]:
    """The test's `Output` folder, and the stem of its files there."""
    folder, name = os.path.split(test.getExecPath())
    output_folder = os.path.join(folder, "Output")
    return output_folder, os.path.join(output_folder, name)
