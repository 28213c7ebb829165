"""The substitutions that name a test's own paths: `%s`, `%t`, `%S` and their variants."""

import os
from collections.abc import Callable

from pylit import system


def _slashes(path: str) -> str:
    return path.replace("\\", "/")


def _root(path: str) -> str:
    return os.path.splitdrive(path)[0] + os.sep


_FORMS: dict[str, Callable[[str], str]] = {
    "%#": str,
    "%/#": _slashes,
    "%:#": system.without_root,
    "%{#:real}": os.path.realpath,
    "%{/#:real}": lambda path: _slashes(os.path.realpath(path)),
    "%{/#:regex_replacement}": lambda path: _slashes(path).replace("&", r"\&").replace("@", r"\@"),
}

# For each name, the path that it starts from and what it does to it.
_NAMES: dict[str, tuple[str, Callable[[str], str]]] = {
    "%{pathsep}": ("s", lambda _: os.pathsep),
    "%{fs-sep}": ("s", lambda _: os.sep),
    "%{fs-src-root}": ("s", _root),
    "%{fs-tmp-root}": ("t", _root),
    "%{s:basename}": ("s", os.path.basename),
    "%{s:stem}": ("s", lambda path: os.path.splitext(os.path.basename(path))[0]),
    "%{t:stem}": ("base", os.path.basename),
    "%basename_t": ("base", os.path.basename),
    "%/et": ("t", lambda path: path.replace("\\", "\\" * 8)),
    **{form.replace("#", letter): (letter, change) for letter in "sSptT" for form, change in _FORMS.items()},
}

NAMES = tuple(_NAMES)
TEMP_FOLDER_NAMES = frozenset(name for name, (start, _) in _NAMES.items() if start == "T")


class Paths:
    """Values are worked out on demand, since a test uses two or three of the forty."""

    def __init__(self, source: str, temp_folder: str, temp_base: str, forward_slashes: bool = False) -> None:
        """`forward_slashes` puts them in place of the system's own separator."""
        self._separator = "/" if forward_slashes else os.sep
        folder = os.path.dirname(source)
        self._paths = {"s": source, "S": folder, "p": folder}
        self._paths |= {"t": temp_base + ".tmp", "T": temp_folder, "base": temp_base}

    def get(self, name: str) -> str | None:
        if name not in _NAMES:
            return None
        start, change = _NAMES[name]
        return change(self._paths[start]).replace(os.sep, self._separator)
