"""The `lit.*` names that existing configs import.

The package `lit` beside this file is imported under that top-level name, and only in pylit's own
processes. Its modules import each other relatively, and keep lit's spelling of every public name.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType

_HERE = os.path.dirname(__file__)


class _Unpatchable(ModuleType):
    """lit runs each test through this module's functions. pylit does not, so a patch would be lost."""

    def __setattr__(self, name: str, value: object) -> None:
        if callable(value) and value is not vars(self).get(name):
            raise AttributeError(
                f"pylit would not call a replacement for {self.__name__}.{name}; "
                "subclass the test format, and override its `execute`"
            )
        super().__setattr__(name, value)


class _UnpatchableLoader(SourceFileLoader):
    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _Unpatchable(spec.name)


class _Finder:
    """Finds `lit` ahead of any installed one. The package's own path then finds its submodules."""

    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None = None, target: object = None) -> ModuleSpec | None:
        if name == "lit.TestRunner" and (spec := PathFinder.find_spec(name, path)) and spec.origin:
            spec.loader = _UnpatchableLoader(name, spec.origin)
            return spec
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
