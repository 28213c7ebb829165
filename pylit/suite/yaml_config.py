"""Read `pylit.yaml` into a config.

It works on YAML's nodes, not on the objects built from them: nodes know their line, keep `010` and `no` as
the text that was written, and cannot make anything run.
"""

from __future__ import annotations

import difflib
import math
import os
import re
from collections.abc import Callable, Sequence

import yaml

from pylit.suite.config import TestingConfig


class ConfigError(Exception):
    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


def load(
    config: TestingConfig, source: bytes, path: str, folder: str, plugin_keys: Sequence[str] = ()
) -> list[ConfigError]:
    """Apply the settings in `source`, which was read from `path`. Its relative paths start at `folder`.

    Raises `ConfigError`, and returns those that are only worth a warning.
    """
    root, warnings = _parse(source), list[ConfigError]()
    for key, node in _mapping(root, "the file") if root else ():
        value = _Value(key.value, node, folder)
        config.pylit_places[key.value] = f"{path}:{key.start_mark.line + 1}: "
        if key.value in _SETTINGS:
            _SETTINGS[key.value](config, value)
        elif key.value in plugin_keys:
            getattr(config, key.value).extend(value.texts())
        else:
            known = sorted([*_SETTINGS, *plugin_keys])
            nearest = difflib.get_close_matches(key.value.lower(), known, n=1)
            advice = f"did you mean {nearest[0]!r}?" if nearest else f"the keys are: {', '.join(known)}"
            raise _error(key, f"unknown key {key.value!r}; {advice}")
        warnings += value.warnings
    return warnings


def _parse(source: bytes) -> yaml.Node | None:
    try:
        root: yaml.Node | None = yaml.compose(source, yaml.SafeLoader)
    except yaml.MarkedYAMLError as error:
        hint = " (text that starts with % needs quotes)" if "'%'" in str(error.problem) else ""
        if "\N{NO-BREAK SPACE}".encode() in source:
            hint += " (the file has a no-break space, which YAML does not take for a space)"
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        # The slip is often where the construct began, as with a bracket that is never closed.
        start = error.context_mark.line + 1 if error.context_mark else line
        context = f"{error.context} on line {start}" if start != line else error.context
        problem = ", ".join(filter(None, (context, error.problem)))
        raise ConfigError(line, f"not valid YAML: {problem}{hint}") from None
    except yaml.reader.ReaderError as error:
        line = source.count(b"\n", 0, error.position) + 1
        raise ConfigError(line, f"the file is not UTF-8 text: {error.reason}") from None
    except RecursionError:
        raise ConfigError(1, "the YAML is nested too deeply") from None
    except (ValueError, OverflowError) as error:  # from an escape such as "\UFFFFFFFF"
        raise ConfigError(1, f"not valid YAML: {error}") from None
    return root


def _as_written(text: str) -> str:
    """A command gets the file's own bytes, as from a RUN line, also where the locale is not UTF-8."""
    return os.fsdecode(text.encode("utf-8", "replace"))


def _error(node: yaml.Node, message: str) -> ConfigError:
    return ConfigError(node.start_mark.line + 1, message)


def _mapping(node: yaml.Node, what: str) -> list[tuple[yaml.Node, yaml.Node]]:
    if isinstance(node, yaml.ScalarNode) and not node.value:
        return []
    if not isinstance(node, yaml.MappingNode):
        raise _error(node, f"{what} must be a mapping of `key: value` lines")
    seen = set()
    for key, _ in node.value:
        if not isinstance(key, yaml.ScalarNode) or not key.value:
            raise _error(key, f"each key in {what} must be a word")
        if key.value in seen:
            raise _error(key, f"the key {key.value!r} appears twice")
        seen.add(key.value)
    return list(node.value)


class _Value:
    """One setting's value, read as the type that its key needs."""

    def __init__(self, key: str, node: yaml.Node, folder: str) -> None:
        self._key = key
        self._node = node
        self._folder = folder
        self.warnings: list[ConfigError] = []

    def warn(self, message: str) -> None:
        self.warnings.append(self.error(message))

    def error(self, message: str) -> ConfigError:
        return _error(self._node, message)

    def _text(self, node: yaml.Node, expected: str) -> str:
        if not isinstance(node, yaml.ScalarNode) or "\0" in node.value:
            raise _error(node, f"{self._key!r} must be {expected}")
        return _as_written(node.value)

    def text(self) -> str:
        return self._text(self._node, "one word or string")

    def texts(self) -> list[str]:
        nodes = self._node.value if isinstance(self._node, yaml.SequenceNode) else [self._node]
        return [text for node in nodes if (text := self._text(node, "a list of strings"))]

    def names(self, forbidden: str, advice: str) -> list[str]:
        """A name with one of these characters would match nothing, and tests would silently not run."""
        for name in self.texts():
            if not set(name).isdisjoint(forbidden):
                raise self.error(f"{name!r} cannot be one of the {self._key}: {advice}")
        return self.texts()

    def pairs(self) -> list[tuple[str, str]]:
        entries = _mapping(self._node, repr(self._key))
        return [(_as_written(key.value), self._text(node, "a mapping to strings")) for key, node in entries]

    def truth(self) -> bool:
        text = self._text(self._node, "true or false")
        if text.lower() not in ("true", "false"):
            raise self.error(f"{self._key!r} must be true or false, not {text!r}")
        return text.lower() == "true"

    def seconds(self) -> float:
        text = self._text(self._node, "a number of seconds")
        if not re.fullmatch(r"[0-9]+(\.[0-9]*)?", text) or not math.isfinite(float(text)):
            raise self.error(f"{self._key!r} must be a number of seconds, not {text!r}")
        return float(text)

    def path(self, name: str) -> str:
        return os.path.normpath(os.path.join(self._folder, name))


def _set_suffixes(config: TestingConfig, value: _Value) -> None:
    config.suffixes = value.names("*/, ", "write a list of endings, as in [.ll, .mir]")


def _add_excludes(config: TestingConfig, value: _Value) -> None:
    config.excludes.update(value.names("*/", "give the name of a file or folder, not a path or a pattern"))
    for name in (each for each in value.texts() if ", " in each):
        value.warn(f"{name!r} is one name; for several, write a list, as in [{name}]")


def _add_features(config: TestingConfig, value: _Value) -> None:
    config.available_features.update(value.names(", ", "write a list of words, as in [asserts, x86]"))


def _add_substitutions(config: TestingConfig, value: _Value) -> None:
    # Before the built-in ones, which a value may then use.
    config.substitutions[:0] = [(_pattern(name), text) for name, text in value.pairs()]


def _pattern(name: str) -> str:
    """Names are literal, and match whole: `opt` is not found in `-opt`, `opt.ll` or `bin/opt`."""
    if re.fullmatch(r"%\{[_a-zA-Z][-:\w]*\}", name):
        return name  # as it is, so that REDEFINE finds it
    if name.startswith("%"):
        return re.escape(name) + (r"\b" if re.search(r"\w\Z", name) else "")
    return rf"(?<![-\w./%]){re.escape(name)}(?![-\w./])"


def _set_environment(config: TestingConfig, value: _Value) -> None:
    for name, text in value.pairs():
        if "=" in name.removeprefix("=") or "\0" in name:  # Windows has such names as `=C:`.
            raise value.error(f"{name!r} cannot name a variable; write `NAME: value`")
        config.environment[name] = text


def _add_path(config: TestingConfig, value: _Value) -> None:
    folders = [value.path(name) for name in value.texts()]
    if folders and not any(map(os.path.isdir, folders)):  # No error: --path may give the tools, as in CI.
        value.warn(f"there is no folder {' or '.join(folders)}, so tools are taken from the rest of PATH")
    config.environment["PATH"] = os.pathsep.join([*folders, config.environment["PATH"]])


def _add_plugins(config: TestingConfig, value: _Value) -> None:
    config.pylit_plugins += [value.path(name) if name.endswith(".py") else name for name in value.texts()]


_SETTINGS: dict[str, Callable[[TestingConfig, _Value], None]] = {
    "name": lambda config, value: setattr(config, "name", value.text() or config.name),
    "suffixes": _set_suffixes,
    "excludes": _add_excludes,
    "features": _add_features,
    "substitutions": _add_substitutions,
    "environment": _set_environment,
    "path": _add_path,
    "timeout": lambda config, value: setattr(config, "maxIndividualTestTime", value.seconds()),
    "toolchain": lambda config, value: setattr(config, "pylit_toolchain", value.text()),
    "preload": lambda config, value: config.pylit_preload.extend(value.texts()),
    "no_preload": lambda config, value: setattr(config, "pylit_no_preload", value.truth()),
    "plugins": _add_plugins,
}
