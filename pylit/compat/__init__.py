"""The `lit.*` names that existing configs import.

The package `lit` beside this file is imported under that top-level name, and only in pylit's own
processes. Its modules import each other relatively, and keep lit's spelling of every public name.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType

_HERE = os.path.dirname(__file__)

# lit runs tests through these, and through all of `lit.TestRunner`. pylit does not, so a patch would be lost.
_BYPASSED = {
    "lit.BooleanExpression": ("BooleanExpression",),
    "lit.ShUtil": ("ShParser",),
    "lit.Test": ("Result", "Test", "TestSuite"),
    "lit.TestRunner": (),
    "lit.util": ("executeCommand", "which"),
}


def _refuse_patch(owner: ModuleType | type, name: str, value: object) -> None:
    is_code = callable(value) or isinstance(value, classmethod | property)
    if is_code and value is not getattr(owner, name, None):
        raise AttributeError(
            f"pylit would not call a replacement for {owner.__name__}.{name}; "
            "subclass the test format, and override its `execute`"
        )


class UnpatchableClass(type):
    """The metaclass of those that only custom formats use. A suite may still patch its own subclasses."""

    def __setattr__(cls, name: str, value: object) -> None:
        if cls.__module__ in (*_BYPASSED, "lit._keywords"):
            _refuse_patch(cls, name, value)
        super().__setattr__(name, value)


class _Unpatchable(ModuleType):
    def __setattr__(self, name: str, value: object) -> None:
        if self.__name__ == "lit.TestRunner" or name in _BYPASSED[self.__name__]:
            _refuse_patch(self, name, value)
        super().__setattr__(name, value)

    def __reduce__(self) -> tuple[Callable[[str], ModuleType], tuple[str]]:
        return import_module, (self.__name__,)  # cloudpickle does this only for plain modules.


class _UnpatchableLoader(SourceFileLoader):
    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _Unpatchable(spec.name)


class _Finder:
    """Finds `lit` ahead of any installed one. The package's own path then finds its submodules."""

    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None = None, target: object = None) -> ModuleSpec | None:
        if name in _BYPASSED and (spec := PathFinder.find_spec(name, path)) and spec.origin:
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
