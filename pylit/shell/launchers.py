"""Small programs that let bash and other programs call the in-process tools."""

from __future__ import annotations

import os
import signal
from collections.abc import Iterable, Sequence

from pylit import system
from pylit.files import replace_file
from pylit.tools import is_own
from pylit.tools.context import ToolSpec

REFUSED, REFUSED_AS_CRASH = 125, -signal.SIGTERM
"""The statuses with which `pylit-tool`, and so a launcher, ends after a refusal."""

_MARK = "Written by pylit"
# Python would change the first in the C locale, and with it how gcc quotes a name. Under the second, a
# sanitizer's runtime would report Python's leaks as the test's.
_HIDDEN = {"LC_CTYPE": "PYLIT_LC_CTYPE", "LD_PRELOAD": "PYLIT_LD_PRELOAD"}


def write(folder: str, tools: Iterable[ToolSpec], flags: Sequence[str] = ()) -> dict[str, str]:
    """Write a launcher for each tool, and give their paths. `flags` are those of `pylit-tool`.

    No other file is overwritten.
    """
    os.makedirs(folder, exist_ok=True)
    paths = {}
    for tool in (tool for tool in tools if tool.on_path):
        name, content = system.launcher_file(tool.name, call_of(tool, flags), _MARK, _HIDDEN)
        path = paths[tool.name] = os.path.join(folder, name)
        if os.path.lexists(path) and not is_launcher(path):
            raise FileExistsError(f"{path} exists and is not one of pylit's launchers")
        replace_file(path, content)
        os.chmod(path, 0o755)
    return paths


def callers_environment() -> dict[str, str]:
    """In a launched tool: the environment as it was before the launcher."""
    environment = dict(os.environ)
    for name, alias in _HIDDEN.items():
        if value := environment.pop(alias, None):
            environment[name] = value
        elif value is not None:
            environment.pop(name, None)
    return environment


def is_launcher(path: str) -> bool:
    if os.path.islink(path) or not os.path.isfile(path) or not os.access(path, os.R_OK):
        return False
    with open(path, "rb") as file:
        return system.has_launcher_comment(file, _MARK)


def has_refused(program: str, status: int) -> bool:
    return status in (REFUSED, REFUSED_AS_CRASH) and (
        system.program_name(program) == "pylit-tool" or is_launcher(program)
    )


def call_of(tool: ToolSpec, flags: Sequence[str] = ()) -> system.PythonCall:
    """`-I` keeps a test's PYTHONPATH and the like from changing the tool."""
    if tool.name == "FileCheck" and is_own(tool):
        # Scripts call it all the time, and its own command starts in a third of the time.
        return system.PythonCall("pyfilecheck.cli", "console_main", "IS", [tool.name])
    return system.PythonCall("pylit.tool_cli", "console_main", "I", ["pylit-tool", *flags, tool.name])
