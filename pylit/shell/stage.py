"""One command of a pipeline while it runs: its redirections, and what its name turned out to mean."""

from __future__ import annotations

import os
from contextlib import ExitStack, suppress
from enum import Enum
from typing import BinaryIO, NamedTuple, cast

from pylit.calls import Call
from pylit.shell import wrappers
from pylit.shell.streams import OpenFolder
from pylit.tools.context import ShellState, ToolSpec, UsageError


class Caller(Enum):
    """Who starts a command. That decides what its name means, and what happens if it cannot be started."""

    LIT = "lit's shell"
    BASH = "bash"
    ENV = "the system's env"
    PROGRAM = "another program, such as LLVM's not"


class RedirectError(Exception):
    """A file cannot be opened, so the command never ran."""


class OpenFile(NamedTuple):
    descriptor: int
    name: str
    mode: str


class Duplicate(NamedTuple):
    descriptor: int
    source: int


Streams = list[BinaryIO | None]


class Stage:
    def __init__(self, call: Call, state: ShellState, caller: Caller) -> None:
        self.call = call
        self.state = state
        self.caller = caller
        self._is_bash = caller is Caller.BASH  # `caller` changes under a wrapper.
        self.tool: ToolSpec | None = None
        """None is the program `call.executable`."""
        self.redirections: list[OpenFile | Duplicate] = []
        self._leads_to: list[str | int] = [0, 1, 2]  # a file, or one of the streams that the stage was given

    def redirect(self, descriptor: int | None, operator: str, target: str) -> None:
        if operator == "<" and descriptor in (None, 0):
            self._add(OpenFile(0, target, "rb"))
        elif operator in (">", ">>") and descriptor in (None, 1, 2):
            self._add(OpenFile(descriptor or 1, target, "wb" if operator == ">" else "ab"))
            if operator == ">>":
                self.call.appended_files = [*self.call.appended_files, self.state.path(target)]
        elif operator == ">&" and descriptor in (None, 1, 2) and target in ("1", "2"):
            self._add(Duplicate(descriptor or 1, int(target)))
        elif operator in (">&", "&>") and descriptor is None:
            self._add(OpenFile(1, target, "wb"))
            self._add(Duplicate(2, 1))
        else:
            raise UsageError(
                f"Unsupported redirect: {'' if descriptor is None else descriptor}{operator}{target}"
            )

    def _add(self, redirection: OpenFile | Duplicate) -> None:
        if (
            isinstance(redirection, OpenFile)
            and (stream := self.state.stream_named(redirection.name)) is not None
        ):
            redirection = Duplicate(redirection.descriptor, stream)
        self.redirections.append(redirection)
        ends, call = self._leads_to, self.call
        is_file = isinstance(redirection, OpenFile)
        ends[redirection[0]] = self.state.path(str(redirection[1])) if is_file else ends[int(redirection[1])]
        call.stdin_file, call.stdout_file, call.stderr_file = (
            x if isinstance(x, str) else None for x in ends
        )
        call.stderr_joins_stdout = ends[2] in (1, ends[1])

    def streams(self, stdin: BinaryIO | None, stdout: BinaryIO | None, files: ExitStack) -> Streams:
        """The three streams after the redirections, which apply from left to right."""
        streams: Streams = [stdin, stdout, self.call.stderr.stream]
        for redirection in self.redirections:
            if isinstance(redirection, Duplicate):
                streams[redirection.descriptor] = streams[redirection.source]
            else:
                streams[redirection.descriptor] = files.enter_context(self._open(redirection))
        return streams

    def _open(self, file: OpenFile) -> BinaryIO:
        try:
            stream = self.state.open(file.name, file.mode)
        except OSError as error:
            if self._is_bash and isinstance(error, IsADirectoryError) and file.mode == "rb":
                return cast(BinaryIO, OpenFolder(os.open(self.state.path(file.name), os.O_RDONLY)))
            verb = "write" if file.descriptor else "read"
            raise RedirectError(f"Cannot {verb} {self.state.path(file.name)!r}: {error.strerror}") from None
        if self._is_bash and file.mode == "ab" and stream.seekable():
            stream.seek(0)  # bash leaves it there, and LLVM's tools count an object's offsets from it.
        return stream

    def end(self, status: int, stderr: BinaryIO | None) -> None:
        """Record the command's status, and that which its wrappers make of it."""
        call = self.call
        call.own_status = call.status = status
        if call.wrappers:
            call.status, message = wrappers.verdict(status, call.wrappers)
            if message:
                with suppress(BrokenPipeError):
                    (stderr := stderr or call.stderr.stream).write(os.fsencode(message))
                    stderr.flush()
