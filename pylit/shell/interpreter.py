"""The internal shell: run a test's commands in order, with lit's meaning or with bash's."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Sequence
from typing import BinaryIO

from pylit import system
from pylit.calls import KILLED, Call, Command, FileStart, RunLine, TimeIsUp, Trace
from pylit.shell import lexer, syntax, words
from pylit.shell.commands import Commands
from pylit.shell.lexer import Part, word_text
from pylit.shell.pipeline import CallFault, run_pipeline
from pylit.shell.pump import Pump
from pylit.shell.stage import Caller, RedirectError, Stage
from pylit.shell.streams import Spool
from pylit.tools import bash
from pylit.tools.context import Refusal, ShellState, UsageError

DEFAULT_OUTPUT_LIMIT = 10240


class Shell:
    def __init__(
        self,
        commands: Commands,
        state: ShellState,
        pipefail: bool = True,
        output_limit: int = DEFAULT_OUTPUT_LIMIT,
        is_lit_suite: bool = False,
        forgives: Callable[[Call], bool] | None = None,
    ) -> None:
        self._forgives = forgives
        self._commands = commands
        self._dialect = lexer.BASH if commands.caller is Caller.BASH else lexer.LIT
        self._state = state
        self._pipefail = pipefail
        self._output_limit = output_limit
        self._is_lit_suite = is_lit_suite
        self._lines: list[RunLine] = []
        self._last_pipeline: list[Call] = []
        self._lingering: list[Pump] = []
        self._held_folder: system.HeldFolder | None = None
        self._held_as = state.cwd

    def run(self, lines: Sequence[Command], parsed: Sequence[syntax.CommandList] | None = None) -> Trace:
        """Run each line until one fails. Nothing runs unless all of them parse."""
        if parsed is None:
            parsed = []
            for line in lines:
                try:
                    parsed.append(syntax.parse(line.text, self._dialect) if line.text else [])
                except lexer.ShellSyntaxError as error:
                    return Trace(1, unresolved=True, problem=f"{error}\n", unparsed=line)
        if self._dialect.is_bash:
            bash.enter(self._state)
        status, timed_out, unresolved = 0, False, False
        try:
            for line, pipelines in zip(lines, parsed, strict=True):
                self._begin(line, pipelines)
                if status := self._run_list(pipelines, None):
                    break
        except CallFault as fault:
            status, unresolved = self._note_fault(fault)
        except TimeIsUp:
            status, timed_out = KILLED, True
            self._note_timeout()
        finally:
            self._close()
        if self._dialect.is_bash and status < 0 and not timed_out:
            status = 128 - status
        return Trace(status, self._lines, self._last_pipeline, timed_out, unresolved)

    def _begin(self, line: Command, pipelines: syntax.CommandList) -> None:
        self._lines.append(RunLine(line, []))
        if "%{readfile:" not in line.text:
            return
        # The names come from the parsed words, since in the text they may be quoted.
        arguments = (word_text(w) for pipeline in pipelines for c in pipeline.commands for w in c.words)
        names = (name for argument in arguments for name in re.findall(words.READFILE, argument))
        try:
            text = re.sub(
                words.READFILE, lambda m: words.file_text(next(names, m[1]), self._state), line.text
            )
        except UsageError as error:
            self._lines[-1].calls.append(call := self._new_call(["@echo", line.text]))
            raise CallFault(call, error) from None
        self._lines[-1] = RunLine(line._replace(text=text), [])

    def _run_list(self, pipelines: syntax.CommandList, stdout: BinaryIO | None) -> int:
        status = 0
        for pipeline in pipelines:
            if pipeline.operator == ";" or (pipeline.operator == "&&") == (status == 0):
                self._await_output()
                if self._is_lit_suite and _is_ambiguous(pipeline):
                    status = self._run_both_readings(pipeline, stdout)
                else:
                    status = self._run_pipeline(pipeline, stdout, self._output_of)
        return status

    def _run_pipeline(
        self, pipeline: syntax.Pipeline, stdout: BinaryIO | None, output_of: words.OutputOf
    ) -> int:
        stages: list[Stage] = []
        for command in pipeline.commands:
            stages.append(self._prepare(command, pipeline, stages[-1].call if stages else None, output_of))
        calls = self._last_pipeline = [stage.call for stage in stages]
        self._lines[-1].calls.extend(calls)
        try:
            run_pipeline(stages, stdout or calls[-1].stdout.stream, self._commands, self._lingering)
        finally:
            for call in calls:
                if call.status != 0:
                    call.written = [start for path in call.written_files if (start := self._start_of(path))]
        if self._dialect.is_bash:
            self._stay_in_folder()
        statuses = [call.status or 0 for call in (calls if self._pipefail else calls[-1:])]
        status = next(filter(None, reversed(statuses)), 0)
        if status and self._forgives and any(call.status and self._forgives(call) for call in calls):
            status = 0
        return int(status == 0) if pipeline.is_negated else status

    def _run_both_readings(self, pipeline: syntax.Pipeline, stdout: BinaryIO | None) -> int:
        """To lit, `"$(x)"` is text. A negated command passes on most wrong arguments, so both must pass."""

        def as_text(part: Part) -> str:
            return part.text if part.quote else self._output_of(part)

        status_as_text = self._run_pipeline(pipeline, None, as_text)
        status = self._run_pipeline(pipeline, stdout, self._output_of)
        if status == 0 and status_as_text != 0:
            reason = (
                'this fails if "$(...)" is text, as it is to lit, and passes if it is a command. '
                "Put text in single quotes, and a command in `backticks` or out of quotes."
            )
            raise CallFault(self._last_pipeline[-1], Refusal(reason))
        return status

    def _prepare(
        self,
        command: syntax.SimpleCommand,
        pipeline: syntax.Pipeline,
        writer: Call | None,
        output_of: words.OutputOf,
    ) -> Stage:
        state = self._state
        if len(pipeline.commands) > 1:  # As in a POSIX shell, `cd` in a pipeline lasts only for its stage.
            state = state.copy()
            state.in_pipeline = True
        call = self._new_call([word_text(word) for word in (*command.assignments, *command.words)])
        call.piped_from, call.may_fail = writer, pipeline.may_fail
        call.is_in_negated_pipeline = pipeline.is_negated
        stage = Stage(call, state, self._commands.caller)
        try:
            call.argv = self._arguments(command.words, output_of)
            if not call.argv:
                raise UsageError("The command is empty after expansion")
            for descriptor, operator, word in command.redirects:
                targets = self._expand(word, output_of)
                if len(targets) != 1:
                    raise UsageError("Unsupported: glob in redirect expanded to multiple files")
                stage.redirect(descriptor, operator, targets[0])
            settings = [words.expand_whole(word, output_of) for word in command.assignments]
            self._commands.bind(stage, [words.read_files(setting, state) for setting in settings])
            if call.is_missing and stage.caller is Caller.LIT:
                raise UsageError(f"{call.argv[0]!r}: command not found")
        except (UsageError, Refusal) as error:
            self._lines[-1].calls.append(call)
            raise CallFault(call, error) from None
        return stage

    def _new_call(self, shown: list[str]) -> Call:
        state = self._state
        return Call(shown, self._lines[-1].command.line, state.cwd, state.env, self._output_limit)

    def _arguments(self, written: Sequence[lexer.Word], output_of: words.OutputOf) -> list[str]:
        arguments = []
        for word in written:
            if isinstance(word, str) and "%{" not in word:
                arguments.append(word)
            else:
                arguments += [words.read_files(each, self._state) for each in self._expand(word, output_of)]
        return arguments

    def _expand(self, word: lexer.Word, output_of: words.OutputOf) -> list[str]:
        return words.expand(word, self._state.cwd, self._dialect, output_of)

    def _output_of(self, substitution: Part) -> str:
        outer, self._state = self._state, self._state.copy()
        spool = Spool()
        try:
            status = self._run_list(syntax.command_list(substitution.tokens or ()), spool.stream)
        except CallFault as fault:
            if isinstance(fault.cause, UsageError):  # Under lit, `"$(CC)"` was text.
                advice = f"It is inside {_form_of(substitution)}. If that is text, use single quotes."
                fault.cause = UsageError(f"{fault.cause}\n{advice}")
            raise
        self._state = outer
        if status:
            # A POSIX shell would go on, and `not grep "$(cat missing)"` would check nothing.
            raise UsageError(f"The command in '{_form_of(substitution)}' failed with exit status {status}")
        with spool.reader() as output:
            return system.as_text(output.read().replace(b"\0", b"")).rstrip("\r\n")

    def _await_output(self) -> None:
        """lit goes on only when the last command's output has ended. bash does not wait."""
        for pump in self._lingering:
            pump.carry()
            if not self._dialect.is_bash:
                last = self._last_pipeline[-1]
                pump.drain({last.stdout.stream, last.stderr.stream})

    def _stay_in_folder(self) -> None:
        state = self._state
        if state.cwd != self._held_as:  # after a `cd`
            if self._held_folder:
                self._held_folder.close()
            self._held_folder = system.HeldFolder(state.cwd)
        if self._held_folder:
            state.cwd = self._held_as = self._held_folder.path()

    def _start_of(self, path: str) -> FileStart | None:
        if not (os.path.isfile(path) and os.access(path, os.R_OK)):
            return None
        with open(path, "rb") as file:
            size = os.path.getsize(path)
            return FileStart(path, file.read(min(size, self._output_limit)), size)

    def _note_fault(self, fault: CallFault) -> tuple[int, bool]:
        """The script's exit code, and whether the test is left with no verdict."""
        call, cause = fault.call, fault.cause
        if not isinstance(cause, (UsageError, Refusal, RedirectError, OSError)):
            raise cause
        message = f"refused: {cause}" if isinstance(cause, Refusal) else str(cause)
        call.stderr.write(os.fsencode(message) + b"\n")
        call.status = 127
        if call not in self._last_pipeline:  # It failed before its pipeline could start.
            self._last_pipeline = [call]
        calls = self._lines[-1].calls
        calls[:] = [each for each in calls if each.status is not None]
        return call.status, not isinstance(cause, UsageError)

    def _note_timeout(self) -> None:
        for call in self._lines[-1].calls if self._lines else ():
            if call.status is None:
                call.status, call.timed_out = KILLED, True

    def _close(self) -> None:
        for pump in self._lingering:
            pump.disconnect()
        if self._held_folder:
            self._held_folder.close()


def _form_of(substitution: Part) -> str:
    return "`...`" if substitution.text.startswith("`") else "$(...)"


def _is_ambiguous(pipeline: syntax.Pipeline) -> bool:
    """Whether it has both a negation and a substitution in double quotes."""
    written = [word for command in pipeline.commands for word in command.words]
    parts = (part for word in written if not isinstance(word, str) for part in word)
    if not any(part.quote and part.tokens is not None for part in parts):
        return False
    texts = map(word_text, written)
    return any(system.program_name(x) in ("not", "!") or "-implicit-check-not" in x for x in texts)
