"""Run the stages of one pipeline.

Neighbouring programs form one segment, joined by OS pipes; each in-process tool is a segment of its own.
Where all that follows reads its whole input, segments run one after the other in this thread, with a spool
between them: `opt | FileCheck` needs no thread. The segments before that point each get a pipe and a thread.
"""

from __future__ import annotations

import io
import os
import threading
from contextlib import ExitStack, suppress
from typing import BinaryIO, cast

from pylit.shell.commands import Commands
from pylit.shell.process import Chain, Leftovers, Program, find_executable
from pylit.shell.stage import Stage
from pylit.shell.streams import Spool
from pylit.tools.context import ShellState, ToolContext


class StageFault(Exception):
    """A stage has no exit code to give. The cause is a `Refusal`, a `UsageError` or a `RedirectError`."""

    def __init__(self, stage: Stage, cause: Exception) -> None:
        self.stage = stage
        self.cause = cause


class _Segment:
    def __init__(self, first: Stage, commands: Commands, state: ShellState) -> None:
        self.stages = [first]
        self.tool = commands.tools.get(first.argv[0])
        self.fault: StageFault | None = None
        self._commands = commands
        self._state = state
        self._current = first

    def run(self, stdin: BinaryIO, stdout: BinaryIO) -> None:
        try:
            with ExitStack() as files:
                if self.tool is None:
                    self._run_programs(stdin, stdout, files)
                else:
                    self._run_tool(stdin, stdout, files)
        except Exception as cause:
            self.fault = StageFault(self._current, cause)

    def run_between_pipes(self, stdin: BinaryIO, stdout: BinaryIO) -> None:
        self.run(stdin, stdout)
        with suppress(BrokenPipeError):
            stdout.close()
        _release(stdin)

    def _run_tool(self, stdin: BinaryIO, stdout: BinaryIO, files: ExitStack) -> None:
        stage = self.stages[0]
        source, out, err = cast(list[BinaryIO], stage.streams(stdin, stdout, self._state, files))
        stage.status = self._commands.run(
            ToolContext(stage.argv, source, out, err, self._state, self._commands)
        )

    def _run_programs(self, stdin: BinaryIO, stdout: BinaryIO, files: ExitStack) -> None:
        programs = []
        for stage in self.stages:
            self._current = stage
            executable = find_executable(stage.argv[0], self._state, self._commands.default_path)
            source = stdin if stage is self.stages[0] else None
            sink = stdout if stage is self.stages[-1] else None
            streams = stage.streams(source, sink, self._state, files)
            programs.append(Program(executable, stage.argv, self._state, *streams))
        chain = Chain(self._commands.spawn)
        try:
            chain.run(programs)
        finally:
            self._current = self.stages[min(chain.started, len(self.stages) - 1)]
            for stage, status in zip(self.stages, chain.statuses, strict=True):
                stage.status = status


def run_pipeline(stages: list[Stage], stdout: BinaryIO, commands: Commands, state: ShellState) -> None:
    """Sets each stage's status, or raises `StageFault`."""
    segments = _segments(stages, commands, state)
    in_turn = len(segments) - 1
    while in_turn and (tool := segments[in_turn].tool) and tool.reads_all_input:
        in_turn -= 1

    stdin: BinaryIO = io.BytesIO()
    threads = []
    for segment in segments[:in_turn]:
        reading, writing = os.pipe()
        streams = (stdin, open(writing, "wb"))  # noqa: SIM115
        threads.append(threading.Thread(target=segment.run_between_pipes, args=streams, daemon=True))
        threads[-1].start()
        stdin = open(reading, "rb")  # noqa: SIM115
    for segment in segments[in_turn:]:
        spool = None if segment is segments[-1] else Spool()
        segment.run(stdin, stdout if spool is None else spool.stream)
        _release(stdin)
        if spool is None or segment.fault:
            break
        stdin = spool.reader()
    for thread in threads:
        thread.join()
    for segment in segments:
        if segment.fault:
            raise segment.fault


def _segments(stages: list[Stage], commands: Commands, state: ShellState) -> list[_Segment]:
    segments: list[_Segment] = []
    for stage in stages:
        if segments and segments[-1].tool is None and stage.argv[0] not in commands.tools:
            segments[-1].stages.append(stage)
            continue
        # As in a POSIX shell, `cd` in a pipeline lasts only for its stage.
        own_state = state.copy() if len(stages) > 1 else state
        own_state.in_pipeline = len(stages) > 1
        segments.append(_Segment(stage, commands, own_state))
    return segments


def _release(stdin: BinaryIO) -> None:
    if not stdin.closed and not stdin.seekable():
        Leftovers().swallow(stdin)
    stdin.close()
