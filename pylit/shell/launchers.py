"""Small scripts that let bash and other programs call the in-process tools."""

from __future__ import annotations

import os
import shlex
import subprocess
from collections.abc import Iterable, Sequence

from pylit.files import replace_file
from pylit.interpreter import python_command
from pylit.tools.context import ToolSpec

_MARK = "Written by pylit"
_CALLERS_LOCALE = "PYLIT_LC_CTYPE"


def write(folder: str, tools: Iterable[ToolSpec], flags: Sequence[str] = ()) -> None:
    """Write a launcher for each tool. `flags` are those of `pylit-tool`. No other file is overwritten."""
    os.makedirs(folder, exist_ok=True)
    for name, command in ((tool.name, _command(tool, flags)) for tool in tools if tool.on_path):
        if os.name == "nt":
            path = os.path.join(folder, name + ".cmd")
            text = f"@rem {_MARK}\n@{subprocess.list2cmdline(command)} %*\n"
        else:
            path = os.path.join(folder, name)
            text = f'#!/bin/sh\n# {_MARK}\nexport {_CALLERS_LOCALE}="$LC_CTYPE"\n'
            text += f'exec {shlex.join(command)} "$@"\n'
        if os.path.lexists(path) and not _is_launcher(path):
            raise FileExistsError(f"{path} exists and is not one of pylit's launchers")
        replace_file(path, os.fsencode(text))
        os.chmod(path, 0o755)


def callers_environment() -> dict[str, str]:
    """In a launched tool. Python sets LC_CTYPE in the C locale, which would change how gcc quotes a name."""
    environment = dict(os.environ)
    if locale := environment.pop(_CALLERS_LOCALE, None):
        environment["LC_CTYPE"] = locale
    elif locale is not None:
        environment.pop("LC_CTYPE", None)
    return environment


def _command(tool: ToolSpec, flags: Sequence[str]) -> list[str]:
    """`-I` keeps a test's PYTHONPATH and the like from changing the tool."""
    if tool.function == "pylit.tools.filecheck:filecheck":
        # Bash suites call it all the time, and its own command starts in a third of the time.
        return [*python_command("pyfilecheck.cli", "console_main", "IS"), tool.name]
    return [*python_command("pylit.tool_cli", "console_main", "I"), "pylit-tool", *flags, tool.name]


def _is_launcher(path: str) -> bool:
    if os.path.islink(path) or not os.path.isfile(path):
        return False
    with open(path, "rb") as file:
        return _MARK.encode() in file.read(64)
