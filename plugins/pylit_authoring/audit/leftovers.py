"""What earlier runs left at `%t`. An audited test runs without that, as it would in a fresh checkout."""

from __future__ import annotations

import os
import shutil
from bisect import bisect_left
from contextlib import suppress
from functools import cache

from pylit import TestScript


class Leftovers:
    """The main process can make one too, to tidy up after a worker that was stopped."""

    def __init__(self, script: TestScript) -> None:
        name = os.path.basename(script.test.getExecPath())
        self._folder = script.output_folder
        self._stem = name + ".tmp"
        self._stash = os.path.join(self._folder, ".audit-" + name)
        self._old = os.path.join(self._stash, "old")
        self.paths: list[str] = []

    def set_aside(self) -> None:
        self.discard()  # what an audit that was killed had set aside
        for name in _beginning_with(self._stem, _first_listing(self._folder)):
            path = os.path.join(self._folder, name)
            with suppress(OSError):  # What is gone needs no moving, and what cannot be moved must stay.
                os.makedirs(self._old, exist_ok=True)
                os.rename(path, os.path.join(self._old, name))
                self.paths.append(path)

    def clear_new_files(self) -> None:
        """Those that this run has made."""
        for name in _beginning_with(self._stem, sorted(os.listdir(self._folder))):
            os.rename(os.path.join(self._folder, name), os.path.join(self._stash, name))

    def put_back(self) -> None:
        """Each file that this run has not made anew."""
        for name in os.listdir(self._old) if os.path.isdir(self._old) else ():
            if not os.path.lexists(path := os.path.join(self._folder, name)):
                os.rename(os.path.join(self._old, name), path)

    def discard(self) -> None:
        # Tests of error messages leave folders that their owner may not write to.
        for parent, folders, _ in os.walk(self._stash):
            for path in (os.path.join(parent, name) for name in folders):
                if not os.path.islink(path):
                    with suppress(OSError):
                        os.chmod(path, 0o700)
        shutil.rmtree(self._stash, ignore_errors=True)


@cache
def _first_listing(folder: str) -> list[str]:
    """Thousands of tests may share a folder. What they add to it is no leftover, so one look will do."""
    return sorted(os.listdir(folder)) if os.path.isdir(folder) else []


def _beginning_with(stem: str, names: list[str]) -> list[str]:
    return names[bisect_left(names, stem) : bisect_left(names, stem + "\U0010ffff")]
