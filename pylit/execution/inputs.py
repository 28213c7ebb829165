"""The files and programs on which a test's last run depended, for `--watch`."""

from __future__ import annotations

import glob
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from pylit import system
from pylit.calls import Call, Trace
from pylit.execution.test_script import TestScript
from pylit.script.directives import ScriptError
from pylit.suite.lit_config import LitConfig
from pylit.suite.test import Test

_LONGEST_PATH = 4096
# A word may hold names, as the script of `sh -c`, a list of files and `%{readfile:...}` do.
_NAME_IN_WORD = re.compile(r"""'([^']+)'|([^\s;|&<>(){}`'"=,:]+)""")


class Inputs(NamedTuple):
    files: frozenset[str]
    """Folders too, and files that it looked for in vain."""
    programs: frozenset[str]


def inputs_of(trace: Trace | None, test: Test, lit_config: LitConfig) -> Inputs:
    script = TestScript(test, lit_config)
    calls = trace.calls if trace else []
    if trace and trace.real_bash:
        with suppress(ScriptError):
            calls += script.plan().calls
    written = {path for call in calls for path in call.written_files}
    own = (script.output_folder, script.scratch_folder, "/dev/", "/proc/")
    sources = os.path.join(test.suite.source_root, "")

    def is_input(path: str) -> bool:
        if path.startswith(own) or path in written:
            return False
        # A folder elsewhere, such as a system root, is too large to watch.
        return os.path.isfile(path) or os.path.join(path, "").startswith(sources)

    in_bash = bool(trace and trace.real_bash)
    started = [call for call in calls if in_bash or call.executable or call.is_missing or call.status is None]
    programs = {path for call in started for path in _programs(call) if not path.startswith(own)}
    if not script.exists:  # as in GoogleTest
        programs.add(test.getFilePath())
    files = {path for call in calls for path in _named(call) if is_input(path)}
    if os.path.islink(test.getFilePath()):
        files.add(os.path.realpath(test.getFilePath()))
    return Inputs(_with_targets(files), _with_targets(programs))


def _named(call: Call) -> Iterator[str]:
    if call.stdin_file:
        yield os.path.normpath(call.stdin_file)
    for word in _words(call):
        # A path may follow a flag, as in `-Idir`, `--file=name` and `@name`.
        start = word.find(os.sep) if word.startswith(("-", "@")) else -1
        for name in {word, word.rpartition("=")[2], word.removeprefix("@"), word[max(start, 0) :]}:
            path = call.path(name)
            if name and (os.path.isabs(name) or os.path.isfile(path)):
                yield path
            while os.path.isabs(name) and glob.has_magic(path) and not os.path.exists(path):
                path, last = os.path.split(path)
                if glob.has_magic(last):
                    yield path  # A new file may match.
                elif not last:
                    break


def _words(call: Call) -> set[str]:
    """The arguments as they were written and as they were passed, and the names inside them."""
    words = {*call.words[1:], *call.argv[1:]}
    words.update("".join(found) for word in list(words) for found in _NAME_IN_WORD.findall(word))
    return {word for word in words if len(word) < _LONGEST_PATH and "\0" not in word}


def _programs(call: Call) -> list[str]:
    """With each place where a build could put one that would be found first."""
    name, search_path = call.argv[0], call.env.get("PATH", "")
    folders = search_path.split(os.pathsep)
    suffixes = ("", *system.program_suffixes(call.env))
    searched = [""] if os.path.dirname(name) else folders
    places = [call.path(os.path.join(folder, name + suffix)) for folder in searched for suffix in suffixes]
    if found := call.executable or system.find_program(name, call.cwd, search_path, call.env):
        # It may start others from PATH, as `timeout`, `xargs` and a shell do.
        names = (word for word in _words(call) if os.path.dirname(word) in ("", *folders))
        others = (system.find_program(each, call.cwd, search_path, call.env) for each in names)
        earlier = takewhile(lambda place: not os.path.exists(place), places)
        return [os.path.normpath(path) for path in (*earlier, found, *others) if path]
    return places


def _with_targets(paths: set[str]) -> frozenset[str]:
    """A build may replace a link, or the file that it leads to."""
    return frozenset(paths.union(map(os.path.realpath, paths)))
