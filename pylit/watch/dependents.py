"""Which tests depend on which files."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from contextlib import suppress
from typing import NamedTuple

from pylit import system
from pylit.execution.inputs import Inputs
from pylit.results import Result

Key = tuple[str, str]
"""A test's name and file. It outlasts the `Test`, which is made anew when a config changes."""

_CLOCK_SECONDS = 0.02  # A file's time may lag behind the clock.
# A file that changes while its test runs was saved by the user, or written by the test. One that is known as
# an input counts as saved, but only so many times in a row: the test may have taken to writing it.
_TRUST = 3
# What editors, file managers and pylit itself leave in a folder. A `.clang-tidy` is an input.
_LITTER = re.compile(
    r"\.(#.*|.*(\.sw[a-px]x?|-swp|~)|goutputstream-.*|DS_Store|lit_test_times\.txt|pylit-.*\.partial)"
)


class _LastRun(NamedTuple):
    paths: tuple[str, ...]
    start: float
    end: float


class Dependents:
    def __init__(self) -> None:
        self.programs: set[str] = set()
        """With their libraries."""
        self._by_path: defaultdict[str, set[Key]] = defaultdict(set)
        self._runs: dict[Key, _LastRun] = {}
        self._trust: dict[str, int] = {}
        self._libraries: dict[tuple[str, str], list[str]] = {}

    def __contains__(self, path: str) -> bool:
        return bool(self._by_path.get(path))

    def note(self, key: Key, result: Result, env: dict[str, str]) -> Iterable[str]:
        """Take in a test's run, and give the paths that it depends on."""
        before = self._runs[key].paths if key in self._runs else ()
        inputs = next((each for each in result.attachments if isinstance(each, Inputs)), None)
        paths = before  # A worker that was lost has told nothing.
        if inputs is not None:
            programs = [path for each in inputs.programs for path in (each, *self._libraries_of(each, env))]
            self.programs.update(programs)
            paths = (*inputs.files, *programs)
        for path in before:
            self._by_path[path].discard(key)
        for path in paths:
            self._by_path[path].add(key)
        start = result.start or 0
        self._runs[key] = _LastRun(paths, start, start + (result.elapsed or 0))
        return paths

    def of(self, path: str) -> set[Key]:
        """The tests that named it, or a folder that holds it. None, if one of them wrote it."""
        keys = set(self._by_path.get(path, ()))
        if path in self.programs:
            self._libraries = {each: found for each, found in self._libraries.items() if each[0] != path}
            if not os.path.exists(path):
                return set()  # The build that removed it will bring it back.
            self._trust.setdefault(path, 1)
        elif not _LITTER.fullmatch(os.path.basename(path)):
            keys.update(key for each in _upwards(path) for key in self._by_path.get(each, ()))
        if not self.is_written_by(path, keys):
            if keys and os.path.exists(path):
                self._trust[path] = _TRUST
            return keys
        if not self._trust.get(path):
            return set()
        self._trust[path] -= 1
        return keys

    def known_in(self, folders: Set[str]) -> list[str]:
        return [path for path, keys in self._by_path.items() if keys and os.path.dirname(path) in folders]

    def note_unchanged(self, paths: Iterable[str], ran: Set[Key]) -> None:
        """A file that all its tests have left alone is not their output."""
        self._trust.update((path, _TRUST) for path in paths if self._by_path[path] <= ran)

    def is_written_by(self, path: str, keys: Iterable[Key]) -> bool:
        """Whether it last changed while one of those tests ran. For a file that is gone, its folder tells."""
        for each in _upwards(path):
            with suppress(OSError):
                changed = os.lstat(each).st_ctime
                runs = filter(None, map(self._runs.get, keys))
                return any(run.start - _CLOCK_SECONDS <= changed <= run.end for run in runs)
        return False

    def _libraries_of(self, program: str, env: dict[str, str]) -> list[str]:
        key = program, env.get("LD_LIBRARY_PATH", "")
        if key not in self._libraries:
            self._libraries[key] = system.libraries_of(program, env) if os.path.exists(program) else []
        return self._libraries[key]


def _upwards(path: str) -> Iterator[str]:
    yield path
    while (parent := os.path.dirname(path)) != path:
        yield (path := parent)
