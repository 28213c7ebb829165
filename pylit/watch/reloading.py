"""Undo what configs and plugins did to this process, so that they load again as in a new one."""

from __future__ import annotations

import os
import sys
from importlib import invalidate_caches
from pathlib import PurePath

from pylit import plugins

_KEPT = {"__main__", "lit", "pyfilecheck", "pylit", "pylit_authoring", "pylit_sim", *sys.stdlib_module_names}
_INSTALLED = {"site-packages", "dist-packages"}


class ProcessState:
    """It is taken before any config has run."""

    def __init__(self) -> None:
        self.cwd = os.getcwd()
        self._environment = dict(os.environ)
        self._search_path = list(sys.path)

    def restore(self) -> None:
        os.chdir(self.cwd)
        os.environ.clear()
        os.environ.update(self._environment)
        sys.path[:] = self._search_path
        for name in project_modules():
            del sys.modules[name]
        invalidate_caches()
        plugins.forget_loaded()


def project_modules() -> dict[str, str]:
    """The file of each loaded module that the user may be editing, such as a plugin or a config's helper."""
    files = {}
    for name, module in sys.modules.items():
        file = PurePath(getattr(module, "__dict__", {}).get("__file__") or "")
        is_source = file.suffix == ".py"  # A compiled module cannot be loaded twice.
        if is_source and name.partition(".")[0] not in _KEPT and _INSTALLED.isdisjoint(file.parts):
            files[name] = os.path.realpath(file)
    return files
