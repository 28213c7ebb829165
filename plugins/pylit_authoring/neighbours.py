"""Which other tests give a file to FileCheck or a compiler. They count even where they were not selected."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from functools import lru_cache

from pylit import ScriptError, Test, TestScript
from pylit_authoring.calls import Call, find_calls

_RUN_TEXT = re.compile(rb"RUN:.*|DEFINE:.*")


def other_users(path: str, script: TestScript) -> Iterator[tuple[str, Call]]:
    """Each other test that checks with `path`, and its call.

    The search covers the folder that holds both `path` and this test, with all below it.
    """
    test, name = script.test, os.fsencode(os.path.basename(path))
    root, own = test.suite.source_root, test.getSourcePath()
    inside = path.startswith(os.path.join(root, ""))
    folder = os.path.commonpath([os.path.dirname(own), os.path.dirname(path)]) if inside else root
    for other, commands in _commands_below(folder):
        # A test names a file outright, or by way of its own name, as in `%s` and `%s.expected`.
        stem = os.path.splitext(other)[0]
        if other == own or not (name in commands or path.startswith(stem + ".") or path == other):
            continue
        neighbour = Test(test.suite, os.path.relpath(other, root).split(os.sep), test.config)
        try:
            calls = find_calls(TestScript(neighbour, script.lit_config))
        except ScriptError:
            continue
        yield from (
            (other, call) for call in calls if os.path.realpath(call.check_path) == os.path.realpath(path)
        )


def is_named_beside(script: TestScript, flag: bytes) -> bool:
    """Whether another test of its folder names this one in RUN lines that have `flag`."""
    own = script.test.getSourcePath()
    name = b"/" + os.fsencode(os.path.basename(own))
    others = _commands_below(os.path.dirname(own))
    return any(other != own and name in commands and flag in commands for other, commands in others)


@lru_cache(maxsize=16)
def _commands_below(folder: str) -> list[tuple[str, bytes]]:
    """Each file that has RUN lines, with their text."""
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name != "Output" and not name.startswith(".")]
        paths = (os.path.join(parent, name) for name in sorted(names))
        for path in filter(_is_readable, paths):
            with open(path, "rb") as file:
                if commands := _RUN_TEXT.findall(file.read()):
                    found.append((path, b"\n".join(commands)))
    return found


def _is_readable(path: str) -> bool:
    return os.path.isfile(path) and os.access(path, os.R_OK)
