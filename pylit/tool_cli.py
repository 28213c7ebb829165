"""The `pylit-tool` command: run one in-process tool from a shell, or write launchers for all of them."""

from __future__ import annotations

import os
import sys
from collections.abc import Mapping, Sequence
from functools import partial

from pylit import system
from pylit.plugins import PluginError, Plugins, all_tools, tool_table
from pylit.shell import launchers
from pylit.shell.commands import Commands
from pylit.shell.stage import Caller
from pylit.tools.context import Refusal, ShellState, ToolContext, ToolSpec, UsageError

_FLAGS = ("--link", "--no-builtin", "--plugin", "--refusals", "--stand-in", "--toolchain")
_HELP = """\
usage: pylit-tool [options] NAME [ARGS ...]
       pylit-tool [options] --link DIR

Run a built-in tool, or a plugin's. A refusal exits with 125, or under lit or `not` by SIGTERM.

options:
  --link DIR         write launchers into DIR, to put on the PATH of lit or of a shell
  --toolchain NAME   also use this toolchain's tools, in --link and under `not` and `env`
  --stand-in NAME    as --toolchain, for tests of the real tools: invented output is a refusal
  --plugin MODULE    load a plugin from a module or a .py file
  --no-builtin NAME  run NAME from PATH, not the in-process tool
  --refusals FILE    add a line to FILE when a tool refuses

tools: {}
"""


def console_main() -> int:
    # By hand, because all that follows the tool's name is the tool's, and argparse is slow to start.
    arguments = sys.argv[1:]
    given: dict[str, list[str]] = {flag: [] for flag in _FLAGS}
    while arguments and arguments[0].partition("=")[0] in given:
        flag, equals, value = arguments.pop(0).partition("=")
        if not equals and not arguments:
            return _error(f"{flag} needs a value")
        given[flag].append(value if equals else arguments.pop(0))
    try:
        return _dispatch(arguments, given)
    except (PluginError, OSError) as error:
        return _error(str(error))
    except KeyboardInterrupt:
        return 130


def _dispatch(command: list[str], given: dict[str, list[str]]) -> int:
    loader = Plugins(given["--plugin"])
    plugins = loader.including()
    choice = "--stand-in" if given["--stand-in"] else "--toolchain"
    toolchain = given[choice][-1] if given[choice] else "native"
    tools = tool_table(plugins, None if toolchain == "native" else toolchain, given["--no-builtin"])
    if given["--link"]:
        flags = [f"{choice}={toolchain}", *(f"--plugin={name}" for name in loader.names)]
        flags += [f"--no-builtin={name}" for name in given["--no-builtin"]]
        launchers.write(given["--link"][-1], tools.values(), flags)
        return 0
    nameable: dict[str, ToolSpec] = {spec.name: spec for spec in all_tools(plugins)} | tools
    if not command or command[0] in ("-h", "--help"):
        print(_HELP.format(" ".join(sorted(nameable))), end="")
        return 0 if command else 2
    if command[0] not in nameable:
        return _error(f"there is no tool {command[0]!r}; the tools are: {' '.join(sorted(nameable))}")
    return _call(
        command, nameable[command[0]], tools, plugins, given["--refusals"], bool(given["--stand-in"])
    )


def _call(
    command: list[str],
    tool: ToolSpec,
    tools: Mapping[str, ToolSpec],
    plugins: Sequence[object],
    refusal_files: list[str],
    stands_in: bool,
) -> int:
    state = ShellState(os.getcwd(), launchers.callers_environment())
    start = partial(system.spawn, keep_descriptors=True)  # for `<(...)` and `3>file`
    commands = Commands(
        tools, plugins, caller=Caller.PROGRAM, suite_env=state.env, start=start, stands_in=stands_in
    )
    context = ToolContext(command, sys.stdin.buffer, sys.stdout.buffer, sys.stderr.buffer, state, commands)
    try:
        status = commands.run(context, first=tool)
    except UsageError as error:
        return context.fail(str(error), 127)
    except Refusal as refusal:
        message = f"{command[0]}: refused: {refusal}"
        for path in refusal_files:
            with open(path, "ab") as file:
                file.write(os.fsencode(message) + b"\n")
        is_crash = not refusal_files and _may_be_negated()
        status = context.fail(message, launchers.REFUSED_AS_CRASH if is_crash else launchers.REFUSED)
    if system.is_crash(status) or status > 0xFF:
        sys.stdout.flush()
        sys.stderr.flush()
        system.exit_as(status)
    return status


def _may_be_negated() -> bool:
    """Whether a `not` may be waiting, which takes any exit code for an answer, but no crash."""
    parent = system.parents_command()
    if not parent or "--crash" in parent:
        return False
    return system.program_name(parent[0]) == "not" or "LIT_CURRENT_TESTCASE" in os.environ


def _error(message: str) -> int:
    print(f"pylit-tool: error: {message}", file=sys.stderr, flush=True)
    if _may_be_negated():  # A tool that never ran has not failed as expected.
        system.exit_as(launchers.REFUSED_AS_CRASH)
    return 2
