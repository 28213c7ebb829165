"""Run the stages of one pipeline.

Neighbouring programs form one segment, joined by OS pipes; each in-process tool is a segment of its own.
Where all that follows reads its whole input, segments run one after the other in this thread, with a spool
between them: `opt | FileCheck` needs no thread. The segments before that point each get a pipe and a thread.
"""

from __future__ import annotations

import io
import os
import stat
import threading
from contextlib import ExitStack, suppress
from functools import partial
from typing import BinaryIO, cast

from pylit import system
from pylit.calls import READER_GONE, Call
from pylit.shell import launchers
from pylit.shell.chain import Chain, Ended, Program
from pylit.shell.commands import Commands
from pylit.shell.pump import Pump
from pylit.shell.stage import Caller, OpenFile, RedirectError, Stage, Streams
from pylit.shell.streams import Leftovers, Spool, await_writer, overflows_a_pipe
from pylit.tools.context import Refusal, ToolContext

_FITS_ANY_PIPE = 1000  # characters, of up to four bytes


class CallFault(Exception):
    """A call has no exit code to give. The cause is a `Refusal`, a `UsageError` or a `RedirectError`."""

    def __init__(self, call: Call, cause: Exception) -> None:
        self.call = call
        self.cause = cause


class _Segment:
    def __init__(self, first: Stage, commands: Commands, lingering: list[Pump]) -> None:
        self.stages = [first]
        self.tool = first.tool
        self.fault: CallFault | None = None
        self._commands = commands
        self._as_bash = commands.caller is Caller.BASH
        self._lingering = lingering
        self._current = first

    @property
    def is_brief(self) -> bool:
        """Whether it surely ends before anything reads its output."""
        stage = self.stages[0]
        is_echo = self.tool is not None and self.tool.name == "echo" and not self.tool.on_path
        return is_echo and not stage.redirections and len(" ".join(stage.call.argv)) < _FITS_ANY_PIPE

    def run(self, stdin: BinaryIO, stdout: BinaryIO) -> None:
        try:
            with ExitStack() as files:
                if self.tool is None:
                    self._run_programs(stdin, stdout, files)
                elif streams := self._streams(self._current, stdin, stdout, files):
                    stage, (source, out, err) = self._current, cast(list[BinaryIO], streams)
                    context = ToolContext(
                        stage.call.argv, source, out, err, stage.state, self._commands, stage.call
                    )
                    stage.end(self._commands.call_tool(self.tool, context), err)
        except Exception as cause:
            # A tool that has died of SIGPIPE may leave bytes that cannot be flushed.
            if not (isinstance(cause, BrokenPipeError) and self.tool and self._current.call.own_status):
                self.fault = CallFault(self._current.call, cause)

    def run_between_pipes(self, stdin: BinaryIO, stdout: BinaryIO) -> None:
        self.run(stdin, stdout)
        with suppress(BrokenPipeError):
            stdout.close()
        self.release(stdin)

    def release(self, stdin: BinaryIO) -> None:
        if not stdin.closed and not stdin.seekable():
            if self._as_bash:
                await_writer(stdin.fileno())
            else:
                Leftovers().swallow(stdin)
        stdin.close()

    def _streams(
        self, stage: Stage, stdin: BinaryIO | None, stdout: BinaryIO | None, files: ExitStack
    ) -> Streams | None:
        """None where bash could not open a file. To bash that is a status; under lit there is no verdict."""
        try:
            return stage.streams(stdin, stdout, files)
        except RedirectError as error:
            if not self._as_bash:
                raise
            stage.call.stderr.write(os.fsencode(f"{error}\n"))
            stage.call.status = 1
            return None

    def _run_programs(self, stdin: BinaryIO, stdout: BinaryIO, files: ExitStack) -> None:
        programs = []
        for stage in self.stages:
            self._current = stage
            source = stdin if stage is self.stages[0] else None
            sink = stdout if stage is self.stages[-1] else None
            if streams := self._streams(stage, source, sink, files):
                programs.append(Program(partial(self._commands.start_program, stage), *streams))
            else:
                programs.append(Program(lambda _: Ended(1), source, sink, sink))
        chain = Chain(self._as_bash)
        try:
            chain.run(programs)
        finally:
            self._current = self.stages[min(chain.started, len(self.stages) - 1)]
            for stage, program, status in zip(self.stages, programs, chain.statuses, strict=True):
                if status is not None and stage.call.status is None:
                    stage.end(status, program.stderr)
        if chain.pump.sinks():
            self._lingering.append(chain.pump)
        for stage in self.stages:
            if launchers.has_refused(stage.call.executable or "", stage.call.own_status or 0):
                self._current = stage
                raise Refusal("the tool that pylit-tool ran has no answer")


def run_pipeline(stages: list[Stage], stdout: BinaryIO, commands: Commands, lingering: list[Pump]) -> None:
    """Sets each call's status, or raises `CallFault`. Pipes that children keep open go in `lingering`."""
    # Each end of a FIFO waits for the other, so there no stage may wait for another to start or end.
    all_at_once = len(stages) > 1 and any(map(_names_fifo, stages))
    if commands.make_way and (written := [path for stage in stages for path in stage.call.written_files]):
        commands.make_way(written)
    segments: list[_Segment] = []
    for stage in stages:
        if segments and not all_at_once and _can_be_chained(segments[-1].stages[-1], stage):
            segments[-1].stages.append(stage)
        else:
            segments.append(_Segment(stage, commands, lingering))
    in_turn = len(segments) - 1
    while in_turn and not all_at_once and (tool := segments[in_turn].tool) and tool.reads_all_input:
        in_turn -= 1

    stdin: BinaryIO = io.BytesIO()
    threads = []
    for segment in segments[:in_turn]:
        reading, writing = system.pipe()
        streams = (stdin, system.pipe_stream(writing, "wb"))
        if segment is segments[0] and segment.is_brief:
            segment.run_between_pipes(*streams)
        else:
            threads.append(threading.Thread(target=segment.run_between_pipes, args=streams, daemon=True))
            threads[-1].start()
        stdin = system.pipe_stream(reading, "rb")
    writer = None
    for segment in segments[in_turn:]:
        spool = None if segment is segments[-1] else Spool()
        segment.run(stdin, stdout if spool is None else spool.stream)
        if writer and commands.caller is Caller.BASH and overflows_a_pipe(stdin):
            writer.end(READER_GONE, None)
        segment.release(stdin)
        if spool is None or segment.fault:
            break
        stdin, writer = spool.reader(), segment.stages[-1]
    for thread in threads:
        thread.join()
    for segment in segments:
        if segment.fault:
            raise segment.fault


def _can_be_chained(writer: Stage, reader: Stage) -> bool:
    # LLVM's `not` has a last word to write when its command has ended, and for that the pipe must be ours.
    call = writer.call
    writes_late = call.stderr_joins_stdout and any(
        each.kind == "not --crash" or (each.kind == "not" and each.is_program) for each in call.wrappers
    )
    return writer.tool is None and reader.tool is None and not writes_late


def _names_fifo(stage: Stage) -> bool:
    """Among the files that the worker itself opens for the stage."""
    names = [each.name for each in stage.redirections if isinstance(each, OpenFile)]
    if stage.tool is not None and stage.tool.reads_all_input:
        names += (word.rpartition("=")[2] for word in stage.call.argv[1:] if word[:1] != "-" or "=" in word)
    for name in names:
        path = stage.state.path(name)
        if os.access(path, os.F_OK) and stat.S_ISFIFO(os.stat(path).st_mode):
            return True
    return False
