"""Run a chain of programs that are joined by OS pipes."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from functools import partial
from typing import BinaryIO, NamedTuple

from pylit.shell.pump import Pump
from pylit.shell.streams import Leftovers, Spool, await_writer, descriptor_of, temporary_file
from pylit.system import Process, pipe

Start = Callable[[tuple[int, int, int]], Process]
"""Starts one program, given the descriptors for its three streams."""


class Program(NamedTuple):
    """One process of a chain. A stream that is None is the pipe to or from its neighbour."""

    start: Start
    stdin: BinaryIO | None
    stdout: BinaryIO | None
    stderr: BinaryIO | None


class Ended(NamedTuple):
    """Stands for a process that could not be started, and for which the shell has a status."""

    status: int

    def poll(self) -> int:
        return self.status

    def wait(self) -> int:
        return self.status


class Chain:
    """Programs that run at the same time, each reading from the one before."""

    def __init__(self, as_bash: bool = False) -> None:
        self.statuses: list[int | None] = []
        self.pump = Pump()
        """After a run it holds the pipes that the programs' children keep open. The caller closes them."""
        self._as_bash = as_bash
        self._processes: list[Process] = []
        self._pipes: dict[int, int] = {}  # the reading end before each program, by its place in the chain

    @property
    def started(self) -> int:
        return len(self._processes)

    def run(self, programs: Sequence[Program]) -> None:
        self.statuses = [None] * len(programs)
        try:
            for place, program in enumerate(programs):
                self._start(place, program, is_last=place == len(programs) - 1)
            for place in reversed(range(len(programs))):
                self._finish(place)
            # A spool stands for a pipe, which ends only when all its writers are gone.
            self.pump.drain({sink for sink in self.pump.sinks() if isinstance(sink, Spool)})
            self.pump.carry()
        except BaseException:
            self.pump.disconnect()
            raise
        finally:
            for descriptor in self._pipes.values():
                os.close(descriptor)

    def _start(self, place: int, program: Program, is_last: bool) -> None:
        ours: list[int] = []  # to be closed once the program has its copies
        try:
            onward = -1
            if not is_last:
                self._pipes[place + 1], onward = pipe()
                ours.append(onward)
            stdin = self._pipes[place] if program.stdin is None else _source(program.stdin, ours)
            stdout = onward if program.stdout is None else self._sink(program.stdout, ours)
            if program.stderr is program.stdout:
                stderr = stdout
            else:
                stderr = onward if program.stderr is None else self._sink(program.stderr, ours)
            self._processes.append(program.start((stdin, stdout, stderr)))
        finally:
            for descriptor in ours:
                os.close(descriptor)

    def _sink(self, stream: BinaryIO, ours: list[int]) -> int:
        if (descriptor := descriptor_of(stream)) is not None:
            stream.flush()
            return descriptor
        ours.append(self.pump.connect(stream))
        return ours[-1]

    def _finish(self, place: int) -> None:
        process = self._processes[place]
        self.pump.run_until(lambda: process.poll() is not None)
        self.statuses[place] = process.wait()
        if place and self._as_bash:
            await_writer(self._pipes[place], partial(self._has_ended, place - 1))
            os.close(self._pipes.pop(place))
        elif place:
            leftovers = Leftovers()
            self.pump.add(self._pipes.pop(place), leftovers.stream)
            writer = self._processes[place - 1]
            self.pump.run_until(lambda: leftovers.is_endless() or writer.poll() is not None)
            self.pump.disconnect(leftovers.stream)

    def _has_ended(self, place: int) -> bool:
        self.pump.carry()  # It may be waiting to write to its stderr.
        return self._processes[place].poll() is not None


def _source(stream: BinaryIO, ours: list[int]) -> int:
    if (descriptor := descriptor_of(stream)) is not None:
        return descriptor
    if content := stream.read():
        with temporary_file(content) as file:
            file.seek(0)
            ours.append(os.dup(file.fileno()))
    else:  # An empty pipe, as under lit. Many programs take a device for a terminal.
        reading, writing = pipe()
        os.close(writing)
        ours.append(reading)
    return ours[-1]
