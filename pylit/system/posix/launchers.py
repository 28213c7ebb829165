"""Files that run a Python function as a command."""

import os
import shlex
from collections.abc import Mapping
from typing import BinaryIO

from pylit.system.interpreter import PythonCall


def launcher_file(name: str, call: PythonCall, comment: str, hidden: Mapping[str, str]) -> tuple[str, bytes]:
    """Its name and content. `hidden` gives variables other names for the interpreter."""
    lines = ["#!/bin/sh", f"# {comment}"]
    lines += (f'export {alias}="${variable}"; unset {variable}' for variable, alias in hidden.items())
    return name, os.fsencode("\n".join([*lines, f'exec {shlex.join(call.command())} "$@"', ""]))


def has_launcher_comment(file: BinaryIO, comment: str) -> bool:
    return comment.encode() in file.read(64)
