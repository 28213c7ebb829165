"""The internal shell: run a test's commands in order, and keep a transcript."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from typing import BinaryIO

from pylit.shell import syntax, transcript, words
from pylit.shell.commands import Commands
from pylit.shell.outcome import KILLED, ScriptRun, TimeIsUp
from pylit.shell.pipeline import StageFault, run_pipeline
from pylit.shell.stage import RedirectError, Stage
from pylit.shell.streams import Spool
from pylit.tools.context import Refusal, ShellState, UsageError

DEFAULT_OUTPUT_LIMIT = 10240


class Shell:
    def __init__(
        self,
        commands: Commands,
        state: ShellState,
        pipefail: bool = True,
        output_limit: int = DEFAULT_OUTPUT_LIMIT,
        has_timeout: bool = False,
    ) -> None:
        self._commands = commands
        self._state = state
        self._pipefail = pipefail
        self._output_limit = output_limit
        self._has_timeout = has_timeout
        self._log: list[str | Stage] = []
        self._last_pipeline: list[Stage] = []

    def run(self, lines: Sequence[tuple[str, str, int]]) -> ScriptRun:
        """Run each (label, command, line number) until one fails. Nothing runs unless all of them parse."""
        parsed = []
        for label, text, _ in lines:
            try:
                parsed.append(syntax.parse(text) if text else [])
            except syntax.ShellSyntaxError as error:
                message = f"# shell parser error on {label}: {text}\n"
                return ScriptRun(1, message, f"{error}\n", unresolved=True)
        status, line, timed_out, unresolved = 0, 0, False, False
        try:
            for (label, text, line), command in zip(lines, parsed, strict=True):  # noqa: B007
                self._announce(label, text, command)
                if status := self._run_list(command, None):
                    break
        except StageFault as fault:
            status, unresolved = self._note_fault(fault)
        except TimeIsUp:
            status, timed_out = KILLED, True
            self._note_timeout()
        log = "".join(
            x if isinstance(x, str) else transcript.describe(x, self._has_timeout) for x in self._log
        )
        stages = [entry for entry in self._log if isinstance(entry, Stage)]
        attachments = self._commands.attachments or ()
        return ScriptRun(
            status,
            log,
            "",
            timed_out,
            unresolved,
            stages,
            self._last_pipeline,
            attachments,
            line if status else 0,
        )

    def _announce(self, label: str, text: str, command: syntax.CommandList) -> None:
        if not text:
            self._log.append(f"# {label} has no command after substitutions\n")
            return
        self._log.append(f"# {label}\n")
        if "%{readfile:" in text:
            text = self._with_files_read(text, command)
        self._log.append(text + "\n")

    def _with_files_read(self, text: str, command: syntax.CommandList) -> str:
        # The names come from the parsed words, since in the text they may be quoted.
        arguments = (syntax.word_text(w) for pipeline in command for c in pipeline.commands for w in c.words)
        names = (name for argument in arguments for name in re.findall(words.READFILE, argument))
        try:
            return re.sub(words.READFILE, lambda m: words.file_text(next(names, m[1]), self._state), text)
        except UsageError as error:
            stage = Stage(["@echo", text], self._output_limit)
            self._log.append(stage)
            raise StageFault(stage, error) from None

    def _run_list(self, command: syntax.CommandList, stdout: BinaryIO | None) -> int:
        status = 0
        for operator, pipeline in command:
            if operator == ";" or (operator == "&&") == (status == 0):
                status = self._run_pipeline(pipeline, stdout)
        return status

    def _run_pipeline(self, pipeline: list[syntax.SimpleCommand], stdout: BinaryIO | None) -> int:
        stages = [self._prepare(command) for command in pipeline]
        self._log += stages
        self._last_pipeline = stages
        try:
            run_pipeline(stages, stdout or stages[-1].stdout.stream, self._commands, self._state)
        finally:
            for stage in stages:
                if stage.status != 0:
                    transcript.note_redirected_output(stage)
        statuses = [stage.status or 0 for stage in (stages if self._pipefail else stages[-1:])]
        return next(filter(None, reversed(statuses)), 0)

    def _prepare(self, command: syntax.SimpleCommand) -> Stage:
        stage = Stage([syntax.word_text(word) for word in command.words], self._output_limit)
        try:
            stage.argv = [
                words.read_files(x, self._state) for word in command.words for x in self._expand(word)
            ]
            if not stage.argv:
                raise UsageError("The command is empty after expansion")
            for descriptor, operator, word in command.redirects:
                targets = self._expand(word)
                if len(targets) != 1:
                    raise UsageError("Unsupported: glob in redirect expanded to multiple files")
                stage.redirect(descriptor, operator, targets[0])
        except UsageError as error:
            self._log.append(stage)
            raise StageFault(stage, error) from None
        return stage

    def _expand(self, word: syntax.Word) -> list[str]:
        return words.expand(word, self._state, self._output_of)

    def _output_of(self, command: syntax.CommandList) -> str:
        outer, self._state = self._state, self._state.copy()
        spool = Spool()
        try:
            status = self._run_list(command, spool.stream)
        except StageFault as fault:
            if isinstance(fault.cause, UsageError):  # Under lit, `"$(CC)"` was text.
                fault.cause = UsageError(
                    f"{fault.cause}\nIt is inside $(...). If that is text, use single quotes."
                )
            raise
        self._state = outer
        if status:
            # A POSIX shell would go on, and `not grep "$(cat missing)"` would check nothing.
            raise UsageError(f"The command in '$(...)' failed with exit status {status}")
        with spool.reader() as output:
            return os.fsdecode(output.read().replace(b"\0", b"")).rstrip("\r\n")

    def _note_fault(self, fault: StageFault) -> tuple[int, bool]:
        """The script's exit code, and whether the test is left with no verdict."""
        stage, cause = fault.stage, fault.cause
        if not isinstance(cause, (UsageError, Refusal, RedirectError, OSError)):
            raise cause
        message = f"refused: {cause}" if isinstance(cause, Refusal) else str(cause)
        stage.stderr.write(os.fsencode(message) + b"\n")
        stage.status = 127
        if stage not in self._last_pipeline:  # It failed before its pipeline could start.
            self._last_pipeline = [stage]
        self._log = [x for x in self._log if isinstance(x, str) or x.status is not None]
        return stage.status, not isinstance(cause, UsageError)

    def _note_timeout(self) -> None:
        for entry in self._log:
            if isinstance(entry, Stage) and entry.status is None:
                entry.status, entry.timed_out = KILLED, True
