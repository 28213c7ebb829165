"""What a tool is, and what it is given when a RUN line calls it."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from importlib import import_module
from typing import BinaryIO, NamedTuple, Protocol, cast

from pylit.calls import Call
from pylit.inventions import Invention, Marked

STREAM_NAMES = {
    name: number
    for number, word in enumerate(("stdin", "stdout", "stderr"))
    for name in (f"/dev/{word}", f"/dev/fd/{number}", f"/proc/self/fd/{number}")
}
"""Files that stand for a command's own streams. Opening one would reach the worker's."""
_MOST_LINKS = 40  # as on Linux


class Refusal(Exception):
    """The tool lacks this flag, pass, target or construct, and has no answer to give.

    The test is UNRESOLVED, even under `not`, `!` or XFAIL.
    """


class UsageError(Exception):
    """The command cannot be run as written. The test fails with status 127, even under `not` or `||`."""


class ShellState:
    """What a process would inherit. Each test has its own, so nothing leaks between tests."""

    __slots__ = ("cwd", "directory_stack", "env", "in_pipeline", "limits", "umask")

    def __init__(self, cwd: str, env: Mapping[str, str]) -> None:
        self.cwd = cwd
        self.env = dict(env)
        self.directory_stack: list[str] = []
        self.umask: int | None = None  # None: the runner's own
        self.limits: dict[str, int] = {}  # by the name of the `resource` constant
        self.in_pipeline = False

    def copy(self, env: Mapping[str, str] | None = None) -> ShellState:
        other = ShellState(self.cwd, self.env if env is None else env)
        other.directory_stack = list(self.directory_stack)
        other.umask = self.umask
        other.limits = dict(self.limits)
        other.in_pipeline = self.in_pipeline
        return other

    def path(self, name: str) -> str:
        if name == "/dev/null":
            return os.devnull
        return name if name in STREAM_NAMES else os.path.join(self.cwd, name)

    def stream_named(self, name: str) -> int | None:
        """The number of the command's own stream that the name stands for, itself or through links."""
        path = self.path(name)
        for _ in range(_MOST_LINKS):
            if os.path.normpath(path) in STREAM_NAMES or not os.path.islink(path):
                break
            path = os.path.join(os.path.dirname(path), os.readlink(path))
        return STREAM_NAMES.get(name, STREAM_NAMES.get(os.path.normpath(path)))

    def open(self, name: str, mode: str) -> BinaryIO:
        path = self.path(name)
        if self.umask is None or mode == "rb" or os.path.exists(path):
            return cast(BinaryIO, open(path, mode))
        file = open(path, mode)  # noqa: SIM115
        os.chmod(path, 0o666 & ~self.umask)
        return cast(BinaryIO, file)


class Host(Protocol):
    """What the shell does for its tools."""

    plugins: Sequence[object]
    records_inputs: bool
    stands_in: bool
    keeps_matches: bool

    def is_tool(self, name: str, state: ShellState) -> bool: ...

    def run(self, context: ToolContext) -> int: ...


class ToolContext:
    """One call of a tool. A tool uses this in place of the process's cwd, environment and streams."""

    __slots__ = ("_host", "argv", "call", "state", "stderr", "stdin", "stdout")

    def __init__(
        self,
        argv: Sequence[str],
        stdin: BinaryIO,
        stdout: BinaryIO,
        stderr: BinaryIO,
        state: ShellState,
        host: Host,
        call: Call | None = None,
    ) -> None:
        self.argv = list(argv)
        self.call = call or Call(argv, 0, state.cwd, state.env, 0)
        """The record of this call in the test's trace."""
        self.stdin = stdin
        self.stdout = stdout
        self.stderr = stderr
        self.state = state
        self._host = host

    @property
    def cwd(self) -> str:
        return self.state.cwd

    @property
    def env(self) -> Mapping[str, str]:
        return self.state.env

    @property
    def plugins(self) -> Sequence[object]:
        """The plugins of the test's suite, for `pylit.call_hook`."""
        return self._host.plugins

    @property
    def records_inputs(self) -> bool:
        """Whether a reporter wants to know what a failing tool read. It goes in `call.attachments`."""
        return self._host.records_inputs

    @property
    def stands_in(self) -> bool:
        """Whether the test was written for real tools, whose place this toolchain has taken."""
        return self._host.stands_in

    def mark(
        self, name: str, output: bytes, inventions: Sequence[Invention], source: str | None = None
    ) -> None:
        """Say what is of the tool's own making in the `output` that it wrote to `name`.

        With a `source`, the output shows that input, and takes over its marks too. Unless the tool stands
        in, this does nothing.
        """
        if self.stands_in:
            self.call.attachments.append(Marked(name, output, inventions, source))

    @property
    def keeps_matches(self) -> bool:
        """Whether a plugin wants to know what each check matched."""
        return self._host.keeps_matches

    def path(self, name: str) -> str:
        """`name` as seen from the test's working directory."""
        return self.state.path(name)

    def open(self, name: str, mode: str = "rb") -> AbstractContextManager[BinaryIO]:
        """Open a file in a binary mode. `-`, `/dev/stdout` and their kin are the call's own streams."""
        if name == "-":
            return nullcontext(self.stdin if mode == "rb" else self.stdout)
        if (stream := self.state.stream_named(name)) is not None:
            return nullcontext((self.stdin, self.stdout, self.stderr)[stream])
        return self.state.open(name, mode)

    def read(self, name: str) -> bytes:
        with self.open(name) as file:
            return file.read()

    def write(self, name: str, data: bytes) -> None:
        with self.open(name, "wb") as file:
            file.write(data)

    def fail(self, message: str, code: int = 1) -> int:
        """Write a line to stderr and give back `code`, as in `return context.fail("no input")`."""
        self.stderr.write(os.fsencode(message) + b"\n")
        return code

    def fail_for_flag(self, message: str, code: int = 1) -> int:
        """As `fail`, for a flag that the tool lacks. No `not`, `!` or `||` can turn that into a pass."""
        self.fail(message)
        self.forbid_recovery(message)
        return code

    def forbid_recovery(self, message: str) -> None:
        """The tool has failed without doing its job. If the test would go on, end it here."""
        if self.call.is_negated or self.call.may_fail:
            said = "" if self.call.stderr.size else message.rstrip() + "\n"  # It may have gone down a pipe.
            raise UsageError(
                f"{said}{self.call.name} did not take its arguments, so its failure proves nothing"
            )

    def is_tool(self, name: str) -> bool:
        """Whether `run` serves this name in-process, and not from PATH."""
        return self._host.is_tool(name, self.state)

    def run(self, argv: Sequence[str], env: Mapping[str, str] | None = None) -> int:
        """Run another command on this call's streams. A negative result is death by that signal.

        With no `env` it shares this call's state, so that `cd` takes effect.
        """
        state = self.state if env is None else self.state.copy(env)
        return self._host.run(ToolContext(argv, self.stdin, self.stdout, self.stderr, state, self._host))


Tool = Callable[[ToolContext], int]


class ToolSpec(NamedTuple):
    """A tool as a plugin announces it."""

    name: str
    function: Tool | str
    """The function, or "module:function" to import it when a RUN line first names it."""
    toolchain: str | None = None
    """The toolchain it belongs to. None makes it a harness tool, which every suite sees."""
    reads_all_input: bool = False
    """It never stops reading stdin halfway, so the stage before it may finish first. That saves a thread."""
    on_path: bool = True
    """Child processes find a launcher for it on PATH. False for a tool that every system has."""

    def load(self) -> Tool:
        if not isinstance(self.function, str):
            return self.function
        module, _, name = self.function.partition(":")
        return cast(Tool, getattr(import_module(module), name))
