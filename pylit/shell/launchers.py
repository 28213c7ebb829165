"""Small scripts that let bash and other programs call the in-process tools."""

from __future__ import annotations

import os
import shlex
import subprocess
from collections.abc import Iterable, Sequence

from pylit.files import replace_file
from pylit.interpreter import python_command

_MARK = "Written by pylit"


def write(folder: str, names: Iterable[str], flags: Sequence[str] = ()) -> None:
    """Write a launcher for each tool. `flags` are those of `pylit-tool`. No other file is overwritten."""
    os.makedirs(folder, exist_ok=True)
    start = python_command("pylit.tool_cli", "console_main", isolated=True)
    for name in names:
        command = [*start, *flags, name]
        if os.name == "nt":
            path, text = (
                os.path.join(folder, name + ".cmd"),
                f"@rem {_MARK}\n@{subprocess.list2cmdline(command)} %*\n",
            )
        else:
            path, text = (
                os.path.join(folder, name),
                f'#!/bin/sh\n# {_MARK}\nexec {shlex.join(command)} "$@"\n',
            )
        if os.path.lexists(path) and not _is_launcher(path):
            raise FileExistsError(f"{path} exists and is not one of pylit's launchers")
        replace_file(path, os.fsencode(text))
        os.chmod(path, 0o755)


def _is_launcher(path: str) -> bool:
    if os.path.islink(path) or not os.path.isfile(path):
        return False
    with open(path, "rb") as file:
        return _MARK.encode() in file.read(64)
