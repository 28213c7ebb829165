"""The tools that change or show what the commands of a test inherit."""

import os

from pylit import system
from pylit.tools.context import ToolContext, UsageError

# For each flag of `ulimit`: the limit, and the size of its unit.
_LIMITS = {
    "-f": ("RLIMIT_FSIZE", 1),
    "-n": ("RLIMIT_NOFILE", 1),
    "-s": ("RLIMIT_STACK", 1024),
    "-v": ("RLIMIT_AS", 1024),
}


def _only_argument(context: ToolContext) -> str:
    if len(context.argv) != 2:
        raise UsageError(f"'{context.argv[0]}' supports only one argument")
    return context.argv[1]


def do_nothing(context: ToolContext) -> int:
    return 0


def print_environment(context: ToolContext) -> int:
    """`env` with no command. With one it is a wrapper, which the shell takes off."""
    env = context.env
    context.stdout.write(os.fsencode("".join(f"{name}={env[name]}\n" for name in sorted(env))))
    return 0


def lacks_command(context: ToolContext) -> int:
    """`not` and `!` with no command."""
    raise UsageError(f"Error: '{context.argv[0]}' requires a subcommand")


def cd(context: ToolContext) -> int:
    """As in lit, a folder that is missing fails the next program that has to run in it."""
    folder = _only_argument(context)
    context.state.cwd = folder if os.path.isabs(folder) else system.real_path(context.path(folder))
    return 0


def pushd(context: ToolContext) -> int:
    context.state.directory_stack.append(context.cwd)
    return cd(context)


def popd(context: ToolContext) -> int:
    if len(context.argv) != 1:
        raise UsageError("'popd' does not support arguments")
    if not context.state.directory_stack:
        raise UsageError("popd: directory stack empty")
    context.state.cwd = context.state.directory_stack.pop()
    return 0


def export(context: ToolContext) -> int:
    name, equals, value = _only_argument(context).partition("=")
    if equals:
        context.state.env = {**context.env, name: value}  # Earlier calls' records keep the old one.
    return 0


def _require_posix(context: ToolContext) -> None:
    if not system.HAS_POSIX_SHELL:
        raise UsageError(f"'{context.argv[0]}' not supported on this system")


def umask(context: ToolContext) -> int:
    _require_posix(context)
    try:
        context.state.umask = int(_only_argument(context), 8) & 0o777
    except ValueError as error:
        raise UsageError(f"Error: 'umask': {error}") from None
    return 0


def ulimit(context: ToolContext) -> int:
    """Limits bind the processes that the test starts, and not the in-process tools."""
    _require_posix(context)
    if len(context.argv) != 3:
        raise UsageError("'ulimit' requires two arguments")
    _, flag, amount = context.argv
    if flag not in _LIMITS:
        raise UsageError(f"'ulimit' does not support option: {flag}")
    name, unit = _LIMITS[flag]
    try:
        context.state.limits[name] = -1 if amount == "unlimited" else int(amount) * unit
    except ValueError as error:
        raise UsageError(f"Error: 'ulimit': {error}") from None
    return 0
