"""What a command's name means in one test, and the three ways in which a tool's call ends."""

from __future__ import annotations

import errno
import os
from collections.abc import Mapping, Sequence

from pylit.shell.process import Chain, Program, Spawn, find_executable, spawn
from pylit.tools import SHELL_BUILTINS
from pylit.tools.context import Refusal, ToolContext, ToolSpec, UsageError

_CRASHED = -6  # as if by SIGABRT
_READER_GONE = -13  # as if by SIGPIPE


class Commands:
    """A bare name is a tool if there is one, and else a program on PATH. A path always runs that file."""

    def __init__(
        self,
        tools: Mapping[str, ToolSpec],
        plugins: Sequence[object] = (),
        default_path: str = os.defpath,
        start: Spawn | None = None,
    ) -> None:
        self.tools = tools
        self.plugins = plugins
        self.default_path = default_path  # for a command whose environment has no PATH
        self.spawn = start or spawn
        self.attachments: list[object] | None = None

    def run(self, context: ToolContext) -> int:
        name = context.argv[0]
        if name in self.tools:
            return call_tool(self.tools[name], context)
        executable = find_executable(name, context.state, self.default_path)
        chain = Chain(self.spawn)
        chain.run(
            [Program(executable, context.argv, context.state, context.stdin, context.stdout, context.stderr)]
        )
        assert chain.statuses[0] is not None
        return chain.statuses[0]


def call_tool(spec: ToolSpec, context: ToolContext) -> int:
    """The tool's exit code, or a negative one if it crashed. A refusal passes through."""
    if spec.name not in SHELL_BUILTINS and spec.name not in ("not", "!") and not os.path.isdir(context.cwd):
        raise UsageError(f"Cannot run {spec.name!r}: the working directory {context.cwd!r} does not exist")
    try:
        tool = spec.load()
    except Exception as error:
        # Not a crash: under `!` or `not --crash`, a tool that never ran would pass.
        raise Refusal(f"the tool {spec.name!r} cannot be loaded: {type(error).__name__}: {error}") from None
    try:
        status = tool(context)
        context.stdout.flush()
        context.stderr.flush()
    except (Refusal, UsageError):
        raise
    except BrokenPipeError:
        return _READER_GONE
    except SystemExit as request:
        if request.code is None or isinstance(request.code, int):
            return request.code or 0
        return context.fail(str(request.code))
    except Exception as error:
        if isinstance(error, OSError) and error.errno == errno.ENOSPC:
            raise  # A full disk is neither an answer nor a crash.
        import traceback

        context.stderr.write(traceback.format_exc().encode("utf-8", "backslashreplace"))
        return _CRASHED
    if not isinstance(status, int):
        raise Refusal(f"the tool {spec.name!r} returned {status!r}, not an exit code")
    return status
