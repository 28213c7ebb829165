"""One command of a pipeline: its arguments, its redirections, and the record of how it went."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import ExitStack
from typing import BinaryIO, NamedTuple

from pylit.shell.streams import Capture
from pylit.tools.context import STREAM_NAMES, ShellState, UsageError


class RedirectError(Exception):
    """A file cannot be opened. The command never ran, so the test has no verdict."""


class OpenFile(NamedTuple):
    descriptor: int
    name: str
    mode: str


class Duplicate(NamedTuple):
    descriptor: int
    source: int


Redirection = OpenFile | Duplicate
Streams = list[BinaryIO | None]


class Stage:
    def __init__(self, argv: Sequence[str], output_limit: int) -> None:
        self.argv = list(argv)
        self.shown_argv = self.argv  # as written, before globs and the like are expanded
        self.redirections: list[Redirection] = []
        self.stdout = Capture(output_limit)
        self.stderr = Capture(output_limit)
        self.written_files: list[str] = []
        self.redirected_output = ""  # for the transcript
        self.status: int | None = None  # None until it has ended
        self.timed_out = False

    def redirect(self, descriptor: int | None, operator: str, target: str) -> None:
        if operator == "<" and descriptor in (None, 0):
            self.redirections.append(OpenFile(0, target, "rb"))
        elif operator in (">", ">>") and descriptor in (None, 1, 2):
            self.redirections.append(OpenFile(descriptor or 1, target, "wb" if operator == ">" else "ab"))
        elif operator == ">&" and descriptor in (None, 1, 2) and target in ("1", "2"):
            self.redirections.append(Duplicate(descriptor or 1, int(target)))
        elif operator in (">&", "&>") and descriptor is None:
            self.redirections += [OpenFile(1, target, "wb"), Duplicate(2, 1)]
        else:
            raise UsageError(
                f"Unsupported redirect: {'' if descriptor is None else descriptor}{operator}{target}"
            )

    def streams(
        self, stdin: BinaryIO | None, stdout: BinaryIO | None, state: ShellState, files: ExitStack
    ) -> Streams:
        """The three streams after the redirections, which apply from left to right."""
        streams: Streams = [stdin, stdout, self.stderr.stream]
        for redirection in self.redirections:
            if isinstance(redirection, Duplicate):
                streams[redirection.descriptor] = streams[redirection.source]
            elif redirection.name in STREAM_NAMES:
                streams[redirection.descriptor] = streams[STREAM_NAMES[redirection.name]]
            else:
                streams[redirection.descriptor] = files.enter_context(self._open(redirection, state))
        return streams

    def _open(self, file: OpenFile, state: ShellState) -> BinaryIO:
        if file.descriptor:
            self.written_files.append(state.path(file.name))
        try:
            return state.open(file.name, file.mode)
        except OSError as error:
            verb = "write" if file.descriptor else "read"
            raise RedirectError(f"Cannot {verb} {state.path(file.name)!r}: {error.strerror}") from None
