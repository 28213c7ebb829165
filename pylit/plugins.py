"""Load plugins, and call their hooks."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from importlib import import_module
from typing import Any

import pluggy

from pylit import hookspec
from pylit.tools.context import ToolSpec

BUNDLED = ("pylit.tools", "pylit.report", "pylit_sim", "pylit_authoring", "pylit_authoring.update_hooks")
"""Listed here and not as entry points, which a vendored copy has none of."""


class PluginError(Exception):
    pass


def call_hook(plugins: Sequence[object], name: str, /, **arguments: object) -> Any:
    """Each plugin's answer that is not None, the last plugin's first. Plugins may invent hooks."""
    hook = getattr(_manager(tuple(plugins)).hook, name, None)
    return [] if hook is None else hook(**arguments)


@lru_cache(maxsize=64)
def _manager(plugins: tuple[object, ...]) -> pluggy.PluginManager:
    manager = pluggy.PluginManager("pylit")
    manager.add_hookspecs(hookspec)
    for number, plugin in enumerate(plugins):
        try:
            manager.register(plugin, f"{getattr(plugin, '__name__', plugin)}#{number}")
        except pluggy.PluginValidationError as error:
            raise PluginError(str(error)) from None
    return manager


def _check_hook_names(plugins: tuple[object, ...]) -> None:
    """Nothing calls a hook that is misspelt or not marked, and a run could pass without its checks."""
    manager = _manager(plugins)
    known = {name for name in vars(hookspec) if name.startswith("pylit_")}
    known.update(name for answer in call_hook(plugins, "pylit_own_hooks") for name in answer)
    for plugin in plugins:
        hooks = {caller.name for caller in manager.get_hookcallers(plugin) or ()}
        label = f"the plugin {getattr(plugin, '__file__', None) or plugin!r}"
        for name in sorted(known.intersection(dir(plugin)) - hooks):
            raise PluginError(f"{name} in {label} is not marked with @pylit.hookimpl")
        for name in sorted(hooks - known):
            if meant := _similar_hook(name, known):
                raise PluginError(
                    f"unknown hook {name!r} in {label}; did you mean {meant!r}? "
                    "If a plugin has invented it, give its name in pylit_own_hooks"
                )


def _similar_hook(name: str, known: Collection[str]) -> str | None:
    import difflib

    by_stem = {each.removeprefix("pylit_"): each for each in known}
    stem = re.sub(r"^(py[a-z]{2,4}_|pylit|pytest|lit_?)", "", name.lower())
    return next((by_stem[each] for each in difflib.get_close_matches(stem, by_stem, 1, 0.7)), None)


class Plugins:
    """The plugins of a whole run, to which each suite may add its own."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self.names = tuple(os.path.abspath(name) if name.endswith(".py") else name for name in names)
        self._loaded: dict[tuple[str, ...], tuple[object, ...]] = {}

    def __reduce__(self) -> tuple[type[Plugins], tuple[tuple[str, ...]]]:
        return Plugins, (self.names,)  # Modules do not pickle; a spawned worker loads them again.

    def config_keys(self) -> list[str]:
        return [key for answer in call_hook(self.including(), "pylit_config_keys") for key in answer]

    def including(self, more: Iterable[str] = ()) -> tuple[object, ...]:
        """The run's plugins, then those that `more` names by module or by the path of a `.py` file."""
        key = tuple(more)
        if key not in self._loaded:
            names = (*BUNDLED, *_entry_points(), *self.names, *key)
            self._loaded[key] = tuple(dict.fromkeys(map(_load, names)))
            _check_hook_names(self._loaded[key])
        return self._loaded[key]


def tool_table(
    plugins: Sequence[object], toolchain: str | None, without: Collection[str]
) -> dict[str, ToolSpec]:
    """The harness's tools and those of the toolchain, by name."""
    specs = all_tools(plugins)
    chosen = [spec for spec in specs if toolchain is not None and spec.toolchain == toolchain]
    if toolchain is not None and not chosen:
        known = sorted({"native", *(spec.toolchain for spec in specs if spec.toolchain)})
        raise PluginError(f"unknown toolchain {toolchain!r}; the toolchains are: {', '.join(known)}")
    chosen += [spec for spec in specs if spec.toolchain is None]
    return {spec.name: spec for spec in chosen if spec.name not in without}


def all_tools(plugins: Sequence[object]) -> list[ToolSpec]:
    return [spec for answer in reversed(call_hook(plugins, "pylit_tools")) for spec in answer]


@lru_cache(maxsize=None)  # noqa: UP033
def _load(name: str) -> object:
    try:
        if name.endswith(".py"):
            return _load_file(name)
        module, _, attribute = name.partition(":")
        return getattr(import_module(module), attribute) if attribute else import_module(module)
    except Exception as error:
        raise PluginError(f"cannot load the plugin {name!r}: {type(error).__name__}: {error}") from None


def forget_loaded() -> None:
    """The next `Plugins` loads each again."""
    _load.cache_clear()


def _load_file(path: str) -> object:
    import zlib
    from importlib.util import module_from_spec, spec_from_file_location

    spec = spec_from_file_location(f"pylit_plugin_{zlib.crc32(os.fsencode(path)):08x}", path)
    assert spec is not None and spec.loader is not None
    module = sys.modules[spec.name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@lru_cache(maxsize=1)
def _entry_points() -> tuple[str, ...]:
    # Importing `importlib.metadata` is a quarter of a small run, so look first whether it has work.
    if not any(map(_announces_plugin, sys.path)):
        return ()
    from importlib.metadata import entry_points

    return tuple(sorted(point.value for point in entry_points(group="pylit")))


def _announces_plugin(folder: str) -> bool:
    for name in os.listdir(folder) if os.path.isdir(folder) and os.access(folder, os.R_OK) else ():
        path = os.path.join(folder, name, "entry_points.txt") if name.endswith("-info") else ""
        if path and os.access(path, os.R_OK):
            with open(path, "rb") as file:
                if b"[pylit]" in file.read():
                    return True
    return False
