"""Test formats."""

from typing import Any

from pylit.suite.formats import FileBasedTest, ShTest, TestFormat

from .. import submodule

__all__ = ["ExecutableTest", "FileBasedTest", "GoogleTest", "ShTest", "TestFormat"]

_LAZY = {"ExecutableTest": "base", "GoogleTest": "googletest"}


def __getattr__(name: str) -> Any:
    return getattr(submodule(__name__, _LAZY[name]), name) if name in _LAZY else submodule(__name__, name)
