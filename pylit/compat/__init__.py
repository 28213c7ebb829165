"""The `lit.*` names that existing configs import.

The package `lit` beside this file is imported under that top-level name, and only in pylit's own
processes. Its modules import each other relatively, and keep lit's spelling of every public name.
"""

from __future__ import annotations

import os
import sys
from importlib.machinery import ModuleSpec, PathFinder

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
        for name in [name for name in sys.modules if name.partition(".")[0] == "lit"]:
            del sys.modules[name]
    sys.meta_path.insert(0, _Finder)
