"""What earlier runs left at `%t`. An audited test runs without that, as it would in a fresh checkout."""

from __future__ import annotations

import os
import shutil
import tempfile
from bisect import bisect_left
from contextlib import suppress
from functools import cache

from pylit import TestScript


class Leftovers:
    def __init__(self, script: TestScript) -> None:
        self._folder = script.output_folder
        self._stem = os.path.basename(script.test.getExecPath()) + ".tmp"
        self._stash: str | None = None
        self.paths: list[str] = []

    def set_aside(self) -> None:
        for name in _beginning_with(self._stem, _first_listing(self._folder)):
            path = os.path.join(self._folder, name)
            with suppress(OSError):  # What is gone needs no moving, and what cannot be moved must stay.
                self._stash = self._stash or tempfile.mkdtemp(prefix=".audit-", dir=self._folder)
                os.rename(path, os.path.join(self._stash, name))
                self.paths.append(path)

    def put_back(self) -> bool:
        """In place of what this run has made. Returns whether there was anything."""
        if not (self._stash and self.paths):
            return False
        made = tempfile.mkdtemp(dir=self._stash)
        for name in _beginning_with(self._stem, sorted(os.listdir(self._folder))):
            os.rename(os.path.join(self._folder, name), os.path.join(made, name))
        for path in self.paths:
            os.rename(os.path.join(self._stash, os.path.basename(path)), path)
        return True

    def discard(self) -> None:
        if self._stash:
            shutil.rmtree(self._stash, ignore_errors=True)


@cache
def _first_listing(folder: str) -> list[str]:
    """Thousands of tests may share a folder. What they add to it is no leftover, so one look will do."""
    return sorted(os.listdir(folder)) if os.path.isdir(folder) else []


def _beginning_with(stem: str, names: list[str]) -> list[str]:
    return names[bisect_left(names, stem) : bisect_left(names, stem + "\U0010ffff")]
