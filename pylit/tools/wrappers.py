"""`not`, `!` and `env`: the tools that run another command. A chain of them is read as a whole."""

from __future__ import annotations

import os
import signal
from collections import deque

from pylit.tools import SHELL_BUILTINS
from pylit.tools.context import ToolContext, UsageError

_EXPECT_CRASH = "not --crash"


def run_wrapped(context: ToolContext) -> int:
    command = deque(context.argv)
    env = dict(context.env)
    wrappers: list[str] = []
    while command and command[0] in ("not", "!", "env") and context.is_tool(command[0]):
        wrappers.append(command.popleft())
        if wrappers[-1] == "env":
            _take_settings(command, env)
        elif wrappers[-1] == "not" and command and command[0] == "--crash":
            wrappers[-1] += " " + command.popleft()
            # Nobody reads the stack trace of an expected crash, and symbolizing it takes seconds.
            env |= {"LLVM_DISABLE_CRASH_REPORT": "1", "LLVM_DISABLE_SYMBOLIZATION": "1"}
    if command:
        _check_callable(command[0], wrappers, context)
        status = context.run(list(command), None if env == context.env else env)
    elif wrappers[-1] == "env":
        context.stdout.write(os.fsencode("".join(f"{name}={env[name]}\n" for name in sorted(env))))
        status = 0
    else:
        raise UsageError(f"Error: '{wrappers[-1].split()[0]}' requires a subcommand")
    return _outcome(status, wrappers, context)


def _take_settings(command: deque[str], env: dict[str, str]) -> None:
    while command:
        if command[0] == "-u":
            command.popleft()
            env.pop(command.popleft() if command else "", None)
        elif command[0] == "-i":
            command.popleft()
            env.clear()
        elif "=" in command[0]:
            name, _, value = command.popleft().partition("=")
            env[name] = value
        else:
            return


def _check_callable(name: str, wrappers: list[str], context: ToolContext) -> None:
    if (
        name in SHELL_BUILTINS
        and context.is_tool(name)
        and not (name == "echo" and context.state.in_pipeline)
    ):
        for wrapper in ("env", _EXPECT_CRASH):
            if wrapper in wrappers:
                raise UsageError(f"Error: '{wrapper}' cannot call '{name}'")


def _outcome(status: int, wrappers: list[str], context: ToolContext) -> int:
    if _is_crash(status) and "not" in wrappers and _EXPECT_CRASH not in wrappers:
        return 1  # However many times it is negated, a crash is not an answer.
    for wrapper in reversed(wrappers):
        if wrapper == _EXPECT_CRASH:
            if _is_crash(status):
                context.fail(f"error: {signal.strsignal(-status) if status < 0 else 'Crashed'}")
            status = int(not _is_crash(status))
        elif wrapper == "not":
            status = int(status == 0 or _is_crash(status))
        elif wrapper == "!":
            status = int(status == 0)
    return status


def _is_crash(status: int) -> bool:
    # On Windows, abort() exits with 3 and an unhandled exception with an NTSTATUS.
    return status < 0 or (os.name == "nt" and (status == 3 or status >= 0x80000000))
