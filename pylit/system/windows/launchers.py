"""Files that run a Python function as a command. Windows looks only for `.exe` when it starts a process.

The form is that of the commands which pip installs: a small program that Python ships for the purpose, a
line that names the interpreter, and a zip archive with the script.
"""

from __future__ import annotations

import io
import os
import sys
import sysconfig
from collections.abc import Mapping
from functools import cache
from typing import BinaryIO

from pylit.system.interpreter import PythonCall

_STUBS = {"win32": "t32.exe", "win-amd64": "t64.exe", "win-arm64": "t64-arm.exe"}


def launcher_file(name: str, call: PythonCall, comment: str, hidden: Mapping[str, str]) -> tuple[str, bytes]:
    """Its name and content. No variable needs to be hidden from it here."""
    import zipfile

    script = io.BytesIO()
    with zipfile.ZipFile(script, "w") as archive:
        archive.writestr(zipfile.ZipInfo("__main__.py"), call.program())
        archive.comment = comment.encode()
    interpreter = f'#!"{sys.executable}" -{call.all_flags()}\n'
    return name + ".exe", _stub() + interpreter.encode() + script.getvalue()


def has_launcher_comment(file: BinaryIO, comment: str) -> bool:
    file.seek(max(0, file.seek(0, os.SEEK_END) - len(comment)))
    return file.read() == comment.encode()


@cache
def _stub() -> bytes:
    import glob
    import zipfile

    bundled = os.path.join(sysconfig.get_path("stdlib"), "ensurepip", "_bundled")
    for wheel in glob.glob("pip-*.whl", root_dir=bundled):
        with zipfile.ZipFile(os.path.join(bundled, wheel)) as archive:
            return archive.read(f"pip/_vendor/distlib/{_STUBS[sysconfig.get_platform()]}")
    raise FileNotFoundError(f"launchers need a Python with ensurepip, and {bundled} holds no pip")
