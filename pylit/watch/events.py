"""Which files change in a set of folders that may grow."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Collection, Generator, Iterable, Iterator

import watchfiles

_QUIET_MILLISECONDS = 20  # An editor's save is several events.
_WAKE_MILLISECONDS = 100
_LOOK_SECONDS = 1.0  # between two looks at whether each path still leads to the folder that is watched


class Events:
    """Events are kept while nobody asks for them, so none is lost during a run."""

    def __init__(self) -> None:
        self._watched: dict[str, object] = {}  # with the identity of each
        self._next_look = 0.0
        self._missing: set[str] = set()  # to be watched once they exist, as after a clean build
        self._batches: Generator[set[tuple[watchfiles.Change, str]], None, None] | None = None
        self._kept: set[str] = set()
        self._lost: set[str] = set()  # since the last wait

    def add(self, folders: Collection[str]) -> set[str]:
        """Gives those that were not watched before. Raises OSError where the system can watch no more."""
        wanted = set(folders).difference(self._watched)
        new = set(filter(os.path.isdir, wanted))
        self._missing = (self._missing | wanted) - new
        if new:
            self._forget(self._replaced())
            self._watched |= {folder: _identity(folder) for folder in new}
            old, self._batches = self._batches, _watch(self._watched)
            # The first wait starts the new watch, and only then may the old one end.
            for batches in filter(None, (self._batches, old)):
                self._kept.update(path for _, path in next(batches, ()))
            if old is not None:
                old.close()
        return new

    def wait(self, known_in: Callable[[set[str]], Iterable[str]]) -> set[str]:
        """The paths that changed. After a short while it returns with none.

        The files of a folder that has gone cannot be listed, so `known_in` names those that matter.
        """
        batch = next(self._batches, set()) if self._batches else set()
        # A folder that was removed has lost its watch, even if another has taken its name.
        self._forget({path for change, path in batch if change is watchfiles.Change.deleted})
        if time.monotonic() >= self._next_look:
            self._forget(self._replaced())
            self._next_look = time.monotonic() + _LOOK_SECONDS
        changed = {path for _, path in batch}.union(files_in(self.add(self._missing)), self._kept)
        changed.update(known_in(self._lost) if self._lost else ())
        self._kept, self._lost = set(), set()
        return changed

    def close(self) -> None:
        if self._batches is not None:
            self._batches.close()

    def _replaced(self) -> set[str]:
        """No event tells a folder that one above it was moved, or that a link to it now leads elsewhere."""
        return {folder for folder, identity in self._watched.items() if _identity(folder) != identity}

    def _forget(self, paths: set[str]) -> None:
        for folder in paths & self._watched.keys():
            del self._watched[folder]
            self._missing.add(folder)
            self._lost.add(folder)


def _identity(folder: str) -> object:
    try:
        status = os.stat(folder)
    except OSError:
        return None
    return status.st_dev, status.st_ino


def files_in(folders: Iterable[str]) -> Iterator[str]:
    for folder in folders:
        _, _, names = next(os.walk(folder), ("", [], []))
        yield from (os.path.join(folder, name) for name in names)


def _watch(folders: Collection[str]) -> Generator[set[tuple[watchfiles.Change, str]], None, None]:
    return watchfiles.watch(
        *folders,
        watch_filter=None,
        debounce=_WAKE_MILLISECONDS,
        step=_QUIET_MILLISECONDS,
        rust_timeout=_WAKE_MILLISECONDS,
        yield_on_timeout=True,
        recursive=False,
        ignore_permission_denied=True,
    )
