"""Find and start programs, and run a chain of them joined by OS pipes."""

from __future__ import annotations

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import BinaryIO, NamedTuple, Protocol

from pylit.shell.pump import Pump
from pylit.shell.streams import Capture, Spool, descriptor_of, temporary_file
from pylit.tools.context import ShellState, UsageError

# Limits cannot be set between fork and exec without running Python there, so a small program sets them.
_WITH_LIMITS = """
import os, resource, signal, sys
for name, soft in (item.split("=") for item in sys.argv[1].split()):
    limit = getattr(resource, name)
    try:
        resource.setrlimit(limit, (int(soft), resource.getrlimit(limit)[1]))
    except (ValueError, OSError, OverflowError) as error:
        print(f"cannot set {name} to {soft}: {error}", file=sys.stderr, flush=True)
        os.abort()
for ignored in (signal.SIGPIPE, signal.SIGXFSZ):
    signal.signal(ignored, signal.SIG_DFL)
os.execv(sys.argv[2], sys.argv[3:])
"""


class Process(Protocol):
    def poll(self) -> int | None: ...

    def wait(self) -> int: ...


Spawn = Callable[[str, Sequence[str], tuple[int, int, int], ShellState], Process]
"""Starts a program, given its file, its argv and the descriptors for its three streams."""


class Program(NamedTuple):
    """One process of a chain. A stream that is None is the pipe to or from its neighbour."""

    executable: str
    argv: Sequence[str]
    state: ShellState
    stdin: BinaryIO | None
    stdout: BinaryIO | None
    stderr: BinaryIO | None


def find_executable(name: str, state: ShellState, default_path: str) -> str:
    if "/" in name or os.sep in name:
        if os.path.isfile(state.path(name)):
            return state.path(name)
        folders = [""]
    else:
        folders = state.env.get("PATH", default_path).split(os.pathsep)
    suffixes = ["", *state.env.get("PATHEXT", ".exe").split(";")] if os.name == "nt" else [""]
    for folder in folders:
        for suffix in suffixes:
            path = os.path.join(state.cwd, folder, name + suffix)
            if os.access(path, os.X_OK) and os.path.isfile(path):
                return path
    raise UsageError(f"{name!r}: command not found")


def spawn(
    executable: str,
    argv: Sequence[str],
    streams: tuple[int, int, int],
    state: ShellState,
    keep_descriptors: bool = False,
) -> Process:
    if state.limits:
        limits = " ".join(f"{name}={value}" for name, value in state.limits.items())
        executable, argv = sys.executable, [sys.executable, "-ISc", _WITH_LIMITS, limits, executable, *argv]
    if os.name == "nt":
        argv = [os.devnull if argument == "/dev/null" else argument for argument in argv]
    return subprocess.Popen(
        argv,
        executable=executable,
        stdin=streams[0],
        stdout=streams[1],
        stderr=streams[2],
        close_fds=not keep_descriptors,
        cwd=state.cwd,
        env=state.env,
        umask=-1 if state.umask is None else state.umask,
    )


class Leftovers(Capture):
    """Swallows what a stage left unread, so that the stage before it can finish and give its status.

    Closing the pipe at once would make `tool | head -1` fail or pass by timing. Only a writer that shows
    no sign of ending, such as `yes`, is cut off.
    """

    def __init__(self) -> None:
        super().__init__(0)
        self._start = time.monotonic()

    def is_endless(self) -> bool:
        return self.size > 256 << 20 or (self.size > 1 << 16 and time.monotonic() - self._start > 2)

    def swallow(self, stream: BinaryIO) -> None:
        while not self.is_endless() and (data := stream.read(1 << 16)):
            self.write(data)


class Chain:
    """Programs that run at the same time, each reading from the one before."""

    def __init__(self, start: Spawn) -> None:
        self.statuses: list[int | None] = []
        self._spawn = start
        self._pump = Pump()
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
            self._pump.run_until(lambda: not any(isinstance(sink, Spool) for sink in self._pump.sinks()))
        finally:
            self._pump.disconnect()
            for descriptor in self._pipes.values():
                os.close(descriptor)

    def _start(self, place: int, program: Program, is_last: bool) -> None:
        with ExitStack() as parents_copies:

            def owned(descriptor: int) -> int:
                parents_copies.callback(os.close, descriptor)
                return descriptor

            def source(stream: BinaryIO) -> int:
                if (descriptor := descriptor_of(stream)) is not None:
                    return descriptor
                if not (content := stream.read()):
                    return owned(os.open(os.devnull, os.O_RDONLY))
                file = parents_copies.enter_context(temporary_file(content))
                file.seek(0)
                return file.fileno()

            def sink(stream: BinaryIO | None) -> int:
                if stream is None:
                    return onward
                stream.flush()
                descriptor = descriptor_of(stream)
                return owned(self._pump.connect(stream)) if descriptor is None else descriptor

            if not is_last:
                self._pipes[place + 1], onward = os.pipe()
                owned(onward)
            stdin = self._pipes[place] if program.stdin is None else source(program.stdin)
            stdout = sink(program.stdout)
            stderr = stdout if program.stderr is program.stdout else sink(program.stderr)
            try:
                process = self._spawn(
                    program.executable, program.argv, (stdin, stdout, stderr), program.state
                )
            except (OSError, ValueError) as error:
                raise UsageError(f"Could not create process ({program.executable}) due to {error}") from None
            self._processes.append(process)

    def _finish(self, place: int) -> None:
        process = self._processes[place]
        self._pump.run_until(lambda: process.poll() is not None)
        self.statuses[place] = process.wait()
        if place:
            leftovers = Leftovers()
            self._pump.add(self._pipes.pop(place), leftovers.stream)
            writer = self._processes[place - 1]
            self._pump.run_until(lambda: leftovers.is_endless() or writer.poll() is not None)
            self._pump.disconnect(leftovers.stream)
