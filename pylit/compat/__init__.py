"""The `lit.*` names that existing configs import.

The package `lit` beside this file is imported under that top-level name, and only in pylit's own
processes. Its modules import each other relatively, and keep lit's spelling of every public name.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType

_HERE = os.path.dirname(__file__)


class _Finder:
    """Finds `lit` ahead of any installed one. The package's own path then finds its submodules."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return PathFinder.find_spec(name, [_HERE]) if name == "lit" else None


def install() -> None:
    """Make `import lit` give this layer. Calling it again does nothing."""
    if _Finder in sys.meta_path:
        return
    loaded = sys.modules.get("lit")
    if loaded and not (loaded.__file__ or "").startswith(_HERE):
        _take_modules()
    sys.meta_path.insert(0, _Finder)


def uninstall() -> None:
    """Forget this layer, so that `import lit` means what it does without pylit."""
    if _Finder in sys.meta_path:
        sys.meta_path.remove(_Finder)
        _take_modules()


@contextmanager
def contained() -> Iterator[None]:
    """For a host such as pytest: whatever is installed inside, its own `lit` is back afterwards."""
    was_installed = _Finder in sys.meta_path
    uninstalled = {} if was_installed else _take_modules()
    try:
        yield
    finally:
        if not was_installed:
            uninstall()
            sys.modules.update(uninstalled)


def _take_modules() -> dict[str, ModuleType]:
    return {name: sys.modules.pop(name) for name in list(sys.modules) if name.partition(".")[0] == "lit"}
