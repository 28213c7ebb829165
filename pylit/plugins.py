"""Load plugins, and call their hooks."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

import pluggy

from pylit import hookspec
from pylit.tools.context import ToolSpec

if TYPE_CHECKING:
    from pylit.suite.lit_config import LitConfig
    from pylit.suite.test import Test

BUNDLED = ("pylit.tools", "pylit.report", "pylit_sim", "pylit_authoring", "pylit_authoring.update_hooks")
"""Listed here and not as entry points, which a vendored copy has none of."""


class PluginError(Exception):
    pass


def call_hook(plugins: Sequence[object], name: str, /, **arguments: object) -> Any:
    """Each plugin's answer that is not None, the last plugin's first. Plugins may invent hooks."""
    hook = getattr(_manager(tuple(plugins)).hook, name, None)
    return [] if hook is None else hook(**arguments)


def ask(plugins: Sequence[object], name: str, /, **arguments: object) -> Any:
    """`call_hook` where no one test is concerned, so that a fault in a plugin ends the run."""
    with _faults_raised(f"the hook {name} failed"):
        return call_hook(plugins, name, **arguments)


def gather(plugins: Sequence[object], name: str, /, **arguments: object) -> list[Any]:
    """`ask` for a hook that returns several things. The first plugin's come first."""
    with _faults_raised(f"the hook {name} failed"):  # An answer may be a generator.
        answers = call_hook(plugins, name, **arguments)
        for answer in answers:
            if isinstance(answer, str | ToolSpec) or not isinstance(answer, Iterable):
                raise PluginError(f"the hook {name} must return a list, not one {type(answer).__name__}")
        return [item for answer in reversed(answers) for item in answer]


def take_over(plugins: Sequence[object], tests: Sequence[Test], lit_config: LitConfig) -> int | None:
    """The exit code, if a plugin has used the tests otherwise than by running them."""
    answer = ask(plugins, "pylit_take_over", tests=tests, lit_config=lit_config)
    if answer is None or (isinstance(answer, int) and not isinstance(answer, bool)):
        return answer
    # False, as from `return options.mine and ...`, would pass every run with no test.
    raise PluginError(f"the hook pylit_take_over must return an exit code or None, not {answer!r}")


@contextmanager
def _faults_raised(problem: str) -> Iterator[None]:
    try:
        yield
    except (PluginError, MemoryError):
        raise
    except Exception as error:
        from pylit.suite.config import describe_fault  # pylit-tool starts without the configs' modules.

        raise PluginError(f"{problem}\n{describe_fault(error)}") from None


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
    known.update(gather(plugins, "pylit_own_hooks"))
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
        return gather(self.including(), "pylit_config_keys")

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
    specs = gather(plugins, "pylit_tools")
    for spec in specs:
        if not isinstance(spec, ToolSpec):
            raise PluginError(f"the hook pylit_tools must return pylit.ToolSpec objects, not {spec!r}")
    return specs


@lru_cache(maxsize=None)  # noqa: UP033
def _load(name: str) -> object:
    problem = f"cannot load the plugin {name!r}"
    try:
        with _faults_raised(problem):
            if name.endswith(".py"):
                return _load_file(name)
            module, _, attribute = name.partition(":")
            return getattr(import_module(module), attribute) if attribute else import_module(module)
    except SystemExit as ending:
        if ending.code:
            raise
        raise PluginError(f"{problem}: it calls sys.exit when it is imported") from None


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
