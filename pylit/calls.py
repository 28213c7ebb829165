"""What a test's commands did, as data. The transcript, the failure view and the updaters all read this."""

from __future__ import annotations

import io
import os
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, BinaryIO, Literal, NamedTuple, cast

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

KILLED = -9

READER_GONE = -13  # the status of a writer that died of SIGPIPE


class TimeIsUp(BaseException):
    """Raised in a worker when its test's time is over, so that it can report the output so far."""


class Sink(io.BufferedIOBase):
    """A stream that takes output and has no file descriptor."""

    def writable(self) -> bool:
        return True

    @property
    def stream(self) -> BinaryIO:
        return cast(BinaryIO, self)


class Capture(Sink):
    """Keeps the first and the last `limit` bytes, so that no output can exhaust the memory."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.size = 0
        self._head = bytearray()
        self._tail = bytearray()

    def write(self, data: ReadableBuffer, /) -> int:
        view = memoryview(data)
        room = self.limit - len(self._head)
        self.size += len(view)
        if room:
            self._head += view[:room]
        if len(view) > room:
            self._tail += view[max(room, len(view) - self.limit) :]
            del self._tail[: max(0, len(self._tail) - self.limit)]
        return len(view)

    @property
    def head(self) -> bytes:
        return bytes(self._head)

    @property
    def tail(self) -> bytes:
        """The end of what came after the head."""
        return bytes(self._tail)

    def text(self) -> str:
        left_out = self.size - len(self._head) - len(self._tail)
        gap = f"\n... {left_out} bytes left out ...\n".encode() if left_out else b""
        return (self._head + gap + self._tail).decode("utf-8", "replace")


class Command(NamedTuple):
    """A RUN line after substitution."""

    label: str  # such as "RUN: at line 3"
    text: str
    line: int = 0


class Wrapper(NamedTuple):
    """What stands before a command. `=` is the assignments in `NAME=value command`."""

    kind: Literal["not", "not --crash", "!", "env", "="]
    is_program: bool = False
    """It is the program of that name, where lit's shell has a builtin with rules of its own."""

    @property
    def negates(self) -> bool:
        return self.kind not in ("env", "=")


class FileStart(NamedTuple):
    """The first bytes of a file, as it was at some moment."""

    path: str
    data: bytes
    size: int


class Discrepancy(NamedTuple):
    """A place at which a command found something other than the test expects. It is for the failure view."""

    path: str
    line: int
    headline: str
    expected: str = ""
    seen: str = ""


class Call:
    """One command of a pipeline. In a plan, what only a run can tell keeps its default."""

    wrappers: Sequence[Wrapper] = ()
    """The outermost is first."""
    executable: str | None = None
    """The program's file. It is None for an in-process tool, and for a command that was not found."""
    piped_from: Call | None = None
    stdin_file: str | None = None
    stdout_file: str | None = None
    stderr_file: str | None = None
    appended_files: Sequence[str] = ()
    """Those of its redirections that keep what the file held."""
    stderr_joins_stdout = False
    may_fail = False
    """A `||` or `;` follows, so the test goes on if it fails."""
    is_in_negated_pipeline = False
    """Under bash, `!` covers the whole pipeline."""
    own_status: int | None = None
    """The command's, before the wrappers have their say. A negative one is death by that signal."""
    status: int | None = None
    """What the shell saw. It is None until the call has ended."""
    is_missing = False
    """No program or tool has that name."""
    timed_out = False
    written: Sequence[FileStart] = ()
    """If it failed, what its redirections held before a later command could overwrite them."""

    def __init__(
        self, words: Sequence[str], line: int, cwd: str, env: Mapping[str, str], output_limit: int
    ) -> None:
        self.words = list(words)
        """As written, with the wrappers, and before globs and the like are expanded."""
        self.argv = self.words
        """What the program or tool is given."""
        self.line = line
        self.cwd = cwd
        self.env = env
        self.stdout = Capture(output_limit)
        """What reached the log, and not a pipe or a file."""
        self.stderr = Capture(output_limit)
        self.attachments: list[object] = []
        """What an in-process tool left for those who read the trace."""

    @property
    def name(self) -> str:
        return os.path.basename(self.argv[0])

    @property
    def is_negated(self) -> bool:
        return self.is_in_negated_pipeline or any(wrapper.negates for wrapper in self.wrappers)

    @property
    def written_files(self) -> list[str]:
        return list(dict.fromkeys(filter(None, (self.stdout_file, self.stderr_file))))

    def path(self, name: str) -> str:
        """The file that an argument names."""
        return os.path.normpath(os.path.join(self.cwd, name))


class RunLine(NamedTuple):
    """A RUN line that was started. Under real bash it has one call, which stands for all of it."""

    command: Command
    calls: list[Call]


class Trace(NamedTuple):
    """One run of a script."""

    exit_code: int
    lines: Sequence[RunLine] = ()
    last_pipeline: Sequence[Call] = ()
    timed_out: bool = False
    unresolved: bool = False
    """A line did not parse, a file could not be opened or a tool refused: there is no verdict."""
    problem: str = ""
    """What went wrong outside any call."""
    unparsed: Command | None = None
    real_bash: str | None = None
    """If real bash ran the script, the construct that made it so."""

    @property
    def calls(self) -> list[Call]:
        return [call for line in self.lines for call in line.calls]

    @property
    def failed_line(self) -> int:
        """The line of the RUN directive at which the script stopped, or 0."""
        if self.unparsed:
            return self.unparsed.line
        return self.lines[-1].command.line if self.exit_code and self.lines else 0
