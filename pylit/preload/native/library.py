"""All the preloaded programs of one worker."""

from __future__ import annotations

import os
import re
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from pylit.preload.native.errors import Gone
from pylit.preload.native.findings import Findings
from pylit.preload.native.image import Image
from pylit.preload.native.launcher import Launcher
from pylit.preload.native.lease import Sweeper
from pylit.preload.native.loading import LOADERS_VARIABLES, Loader, kin_of
from pylit.preload.native.program import OffTheClock, Program
from pylit.system import Launch, Process
from pylit.system.posix.workers import Fork

MOST_BYTES = 150_000_000

_REFUSAL_SECONDS = 60  # A worker can outlive the reason, such as a library that a build had yet to make.
_INHERITED = re.compile(rb"\n(?:Umask|[UG]id|Groups|SigBlk|SigIgn|Cap|NoNewPrivs|Seccomp|Cpus_allowed).*")
_WORD_ENDS = re.compile(r"""[\s'"=;&|<>()]""")  # An argument may be a script, as for `sh -c`.

_Key = tuple[str, tuple[tuple[str, str], ...]]
"""A program's file, and the variables that its loader reads."""


class Library:
    def __init__(
        self, tell: Callable[[str, str], None], off_the_clock: OffTheClock, shared_folder: str | None
    ) -> None:
        self._tell = tell
        self._off_the_clock = off_the_clock
        self._launcher = Launcher(self.images)
        self._programs: dict[_Key, Program] = {}
        self._findings = Findings(shared_folder)
        self._refused_until: dict[_Key, float] = {}
        self._test: str | None = None
        self._inherited: object = None
        self._sweeper = Sweeper(self._sweep)
        self._used = 0.0

    def images(self) -> list[Image]:
        with self._sweeper.lock:
            return [image for program in self._programs.values() for image in program.images()]

    def start(self, launch: Launch, file: str, test: str, at_once: bool, settled: float) -> Process | None:
        """A copy, or None. `Gone` also means None, and that the program may have changed.

        `file` is where the executable leads. All links to it share images, as `ld.lld` and `wasm-ld` do.
        """
        with self._sweeper.lock:
            return self._start(launch, file, test, at_once, settled)

    def _start(self, launch: Launch, file: str, test: str, at_once: bool, settled: float) -> Process | None:
        variables = _loaders_variables(launch)
        key = file, tuple(variables.items())
        if key not in self._programs or not self._programs[key].pays:
            self.make_way(launch.argv[1:])  # It may be `cp` or a shell.
        if key in self._refused_until and time.monotonic() < self._refused_until[key]:
            return None
        try:
            if test != self._test:
                self._begin_test(test)
            self._sweeper.ensure_running()
            if key not in self._programs:
                loader = Loader(self._launcher, self._findings, file, variables, settled)
                self._programs[key] = Program(
                    loader,
                    self._findings,
                    at_once,
                    self._room,
                    partial(self._tell, file),
                    self._off_the_clock,
                )
            program = self._programs[key]
            pid = program.start(launch, test)
            self._used = program.lease.used = time.monotonic()
            if pid is None:
                return None
            return _Tool(pid, self._note_use) if program.pays else Fork(pid)
        except BaseException as error:  # A timeout can strike anywhere, and leave an image halfway.
            if key in self._programs:
                self._programs.pop(key).close()
            self._launcher.channel.clear()
            if not isinstance(error, Exception):
                self.close()
            if not isinstance(error, Exception) or isinstance(error, Gone | ChildProcessError):
                raise
            self._refused_until[key] = time.monotonic() + _REFUSAL_SECONDS
            self._tell(file, f"is not preloaded: {error}")
            return None

    def loading_seconds(self, launch: Launch, file: str) -> float:
        """What the program's kin take to be loaded. Zero if none is known."""
        with suppress(Exception):  # As in `start`: a file that we cannot make sense of may still run.
            if course := self._findings.get(kin_of(file, _loaders_variables(launch))):
                return float(course.cpu_seconds)
        return 0

    def make_way(self, arguments: Sequence[str]) -> None:
        """A command that names a preloaded program, as `cp` would, may be about to write to it."""
        names = {word.rpartition("/")[2] for word in (*arguments, *_WORD_ENDS.split(" ".join(arguments)))}
        with self._sweeper.lock:
            for program in self._programs.values():
                if not names.isdisjoint(program.names):
                    program.close()

    def close(self) -> None:
        with self._sweeper.lock:
            for program in self._programs.values():
                program.close()
            self._launcher.channel.close()

    def _begin_test(self, test: str) -> None:
        self._test = test
        # A test format may have changed something of the worker's that a new process would inherit.
        if (inherited := _inherited_state()) != self._inherited:
            self._inherited = inherited
            self.close()

    def _note_use(self) -> None:
        """While the worker uses some tools, even for one long call, it keeps the images of the others."""
        self._used = time.monotonic()

    def _sweep(self) -> bool:
        for program in self._programs.values():
            if program.lease.has_run_out(self._used):
                program.close()
        return bool(self.images())

    def _room(self) -> int:
        return MOST_BYTES - sum(image.size for image in self.images())


class _Tool(Fork):
    """A call of a tool, as opposed to one of a shell or the like, which might go on to write to a tool."""

    def __init__(self, pid: int, note_use: Callable[[], None]) -> None:
        super().__init__(pid)
        self._note_use = note_use

    def poll(self) -> int | None:
        self._note_use()
        return super().poll()


def _loaders_variables(launch: Launch) -> dict[str, str]:
    return {name: launch.env[name] for name in launch.env if name.startswith(LOADERS_VARIABLES)}


def _inherited_state() -> object:
    with open("/proc/self/status", "rb", 0) as status, open("/proc/self/limits", "rb", 0) as limits:
        return _INHERITED.findall(status.read(8192)), limits.read(8192), os.nice(0), os.getpgrp()
