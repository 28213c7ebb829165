"""Which files change in a set of folders that may grow."""

from __future__ import annotations

import os
from collections.abc import Collection, Generator, Iterable, Iterator

import watchfiles

_QUIET_MILLISECONDS = 20  # An editor's save is several events.
_WAKE_MILLISECONDS = 100


class Events:
    """Events are kept while nobody asks for them, so none is lost during a run."""

    def __init__(self) -> None:
        self._watched: set[str] = set()
        self._missing: set[str] = set()  # to be watched once they exist, as after a clean build
        self._batches: Generator[set[tuple[watchfiles.Change, str]], None, None] | None = None
        self._kept: set[str] = set()

    def add(self, folders: Collection[str]) -> set[str]:
        """Gives those that were not watched before. Raises OSError where the system can watch no more."""
        wanted = set(folders) - self._watched
        new = set(filter(os.path.isdir, wanted))
        self._missing = (self._missing | wanted) - new
        if new:
            self._forget({folder for folder in self._watched if not os.path.isdir(folder)})
            self._watched |= new
            old, self._batches = self._batches, _watch(self._watched)
            # The first wait starts the new watch, and only then may the old one end.
            for batches in filter(None, (self._batches, old)):
                self._kept.update(path for _, path in next(batches, ()))
            if old is not None:
                old.close()
        return new

    def wait(self) -> set[str]:
        """The paths that changed. After a short while it returns with none."""
        batch = next(self._batches, set()) if self._batches else set()
        # A folder that was removed has lost its watch, even if another has taken its name.
        self._forget({path for change, path in batch if change is watchfiles.Change.deleted})
        changed = {path for _, path in batch}.union(files_in(self.add(self._missing)), self._kept)
        self._kept = set()
        return changed

    def close(self) -> None:
        if self._batches is not None:
            self._batches.close()

    def _forget(self, paths: set[str]) -> None:
        self._missing |= paths & self._watched
        self._watched -= paths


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
