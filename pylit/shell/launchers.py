"""Small scripts that let bash and other programs call the in-process tools."""

from __future__ import annotations

import os
import shlex
import subprocess
import sys
from collections.abc import Iterable, Sequence

from pylit.files import replace_file

_MARK = "Written by pylit"


def write(folder: str, names: Iterable[str], flags: Sequence[str] = ()) -> None:
    """Write a launcher for each tool. `flags` are those of `pylit-tool`. No other file is overwritten."""
    os.makedirs(folder, exist_ok=True)
    # The launcher finds pylit where this process did, whatever the test's environment says.
    search_path = [os.path.abspath(entry) for entry in sys.path]
    program = (
        f"import sys; sys.path[:] = {search_path!r}; import pylit.tool_cli as t; sys.exit(t.console_main())"
    )
    isolation = "-ISc" if sys.flags.no_site else "-Ic"
    for name in names:
        command = [sys.executable, isolation, program, *flags, name]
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
