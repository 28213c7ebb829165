"""Where pytest's own walk over the folders goes, and where it does not."""

from __future__ import annotations

from fnmatch import fnmatch
from pathlib import Path

# pytest does not enter these unless told to, but in a suite they are ordinary names.
_SKIPPED_BY_DEFAULT = (
    "*.egg",
    ".*",
    "__pycache__",
    "_darcs",
    "build",
    "CVS",
    "dist",
    "node_modules",
    "venv",
    "{arch}",
)


class Walk:
    """The paths that pytest meets under a root. A symlink to a test or to its folder is another test."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._real_root = root.resolve()
        self._folders: dict[Path, Path | None] = {}

    def spelling_of(self, file: Path) -> Path | None:
        folder = self._folder(file.parent)
        return folder / file.name if folder and _fits_node_id(file.name) and file.is_file() else None

    def _folder(self, folder: Path) -> Path | None:
        if folder not in self._folders:
            above = None if folder.parent == folder else self._folder(folder.parent)
            if above is None:
                self._folders[folder] = self._root if folder.resolve() == self._real_root else None
            else:
                is_met = _fits_node_id(folder.name) and not is_skipped_by_default(folder)
                self._folders[folder] = above / folder.name if is_met else None
        return self._folders[folder]


def is_skipped_by_default(folder: Path) -> bool:
    is_environment = any((folder / name).exists() for name in ("pyvenv.cfg", "conda-meta/history"))
    return is_environment or any(fnmatch(folder.name, pattern) for pattern in _SKIPPED_BY_DEFAULT)


def _fits_node_id(name: str) -> bool:
    """--lf passes over a file whose path it cannot read back from a node id."""
    return "::" not in name and name.isprintable()
