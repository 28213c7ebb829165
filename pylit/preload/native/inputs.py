"""The files that the dynamic loader read or looked for. An image is void once one of them changes."""

from __future__ import annotations

import os
import stat
import time

from pylit.preload.native.errors import Doubt, Gone

_NOT_PLAIN_FILES = (b"/proc/", b"/sys/", b"/dev/")
# Most libraries lie here, where no test or build writes. To check them for every call would cost much.
_SYSTEMS_FOLDERS = (b"/lib/", b"/lib64/", b"/usr/lib/", b"/usr/lib64/", b"/etc/")
_SYSTEMS_SECONDS = 0.1

Identity = tuple[int, int, int, int]


class Inputs:
    def __init__(self, settled: float) -> None:
        self._files: dict[bytes, Identity] = {}
        self._missing: set[bytes] = set()
        self._missing_in_cwd: set[bytes] = set()
        self._missing_folders: tuple[bytes, ...] = ()
        self._settled = settled
        self._checked = 0.0

    def add(self, path: bytes, cwd: str) -> None:
        """Call it before the path is used, so that a change in between shows later."""
        if path.startswith(_NOT_PLAIN_FILES):
            raise Doubt(f"it reads {os.fsdecode(path)} while it is loaded")
        if path.startswith(self._missing_folders):
            return
        folder = os.fsencode(cwd)
        if not _exists(os.path.join(folder, path)):
            # The loader tries each library in a dozen folders that are not there. One check will do for each.
            while not _exists(os.path.join(folder, parent := os.path.dirname(path))):
                path = parent
            (self._missing if os.path.isabs(path) else self._missing_in_cwd).add(path)
            self._missing_folders += (path + b"/",)
        elif not stat.S_ISDIR((status := os.stat(os.path.join(folder, path))).st_mode):
            if not os.path.isabs(path):
                raise Doubt(f"it loads {os.fsdecode(path)} from the working directory")
            if status.st_ctime > self._settled:
                raise Gone
            self._files.setdefault(path, identity_of(status))

    def are_unchanged(self) -> bool:
        now = time.monotonic()
        skipped = _SYSTEMS_FOLDERS if now - self._checked < _SYSTEMS_SECONDS else ()
        try:
            for path, identity in self._files.items():
                if not path.startswith(skipped) and identity_of(os.stat(path)) != identity:
                    return False
        except OSError:
            return False
        if any(_exists(path) for path in self._missing if not path.startswith(skipped)):
            return False
        if not skipped:
            self._checked = now
        return True

    def files(self) -> frozenset[tuple[bytes, Identity]]:
        return frozenset(self._files.items())

    def hold_in(self, cwd: str) -> bool:
        """An empty or relative entry in a search path, such as CMake leaves, makes the loader look there."""
        folder = os.fsencode(cwd) + b"/"
        return not any(_exists(folder + path) for path in self._missing_in_cwd)


def _exists(path: bytes) -> bool:
    return os.access(path, os.F_OK)


def identity_of(status: os.stat_result) -> Identity:
    return status.st_dev, status.st_ino, status.st_size, status.st_ctime_ns
